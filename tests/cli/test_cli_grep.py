"""`bytepair grep`, beside the system's grep on the originals."""

import gzip
import os
import shlex
import shutil

import pytest
from processes import (
    MIB,
    Terminal,
    execute,
    fails,
    finish,
    get,
    need,
    plant,
    put,
    read_until,
    shell,
    succeeds,
)
from support import BYTEPAIR, ENVIRONMENT, LOG, run
from systems import CLOSED_PIPE_STATUS, need_posix, on_linux

from bytepair import BytepairCompressor, Vocabulary, compress
from bytepair._cli.commands import grep
from bytepair._cli.commands.grep.request import Request

TEXTS = {
    "a.bpe": b"one\ntwo\n-x\nthree",
    "b": b"Twelve\n",
    "t/$(x) &|\\1.bpe": b"two\n",
    "t/u/c": b"",
}


@pytest.fixture(autouse=True)
def with_grep():
    need("grep")


@pytest.mark.parametrize(
    "form",
    [
        *("tw a.bpe", "-in '^tw' a.bpe b t/*.bpe", "tw a.bpe b -hc", "-Hb --max 1 o a.bpe"),
        *("-L two a.bpe b", "-10 -e -x a.bpe", "-nA1 -- -x a.bpe", "nothing a.bpe b"),
        *("-f <(printf one) --file=<(echo lve) b a.bpe", "--label=in -n two - b <a.bpe"),
        *("-rn two t", "-rl e", "-rc --include='*.bpe' --exclude-dir=t o .", "-qs two no a.bpe"),
        *("-s two no a.bpe", "-c '' <(cat b) <(cat a.bpe)"),
        *("-f <(printf one) -e lve -f <(printf thr) b a.bpe", "-1n2 --fixed -e -x a.bpe b"),
        *("-A1 -i tw t/u/c a.bpe t/u/c b a.bpe", "-A0 --color=always e b a.bpe"),
    ],
)
def test_it_prints_what_grep_prints(form):
    outcomes = []
    for program, pack in ("grep", bytes), ("bytepair grep", lambda d: compress(d, chunk_size=5)):
        plant({name: pack(data) if ".bpe" in name else data for name, data in TEXTS.items()})
        result = shell(f"{program} {form}")
        lines = result.stdout.splitlines()
        outcomes.append(
            (result.returncode, sorted(lines) if "-r" in form else lines, result.stderr)
        )
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    "name, data, words",
    [
        ("a.bpe", b"two\n", "not bytepair data"),
        ("a.BPE", b"", "empty"),
        ("a", gzip.compress(b"two\n")[:-1], "a: the gzip data is cut short"),
        ("a", compress(b"PK\3\4two\n"), "a: it holds zip data"),
        ("a", compress(b"one\n")[:-1], "ends inside a stream"),
        ("a", compress(b"one\n").replace(b"one", b"two"), "damaged"),
    ],
    ids=["plain", "empty", "gzip", "zip", "cut", "damaged"],
)
def test_bad_data_is_never_no_match(name, data, words):
    plant({name: data, "b": b"two\n"})
    result = run("grep", "-sc", "two", name, "b")
    fails(result, words, status=2)
    assert result.stdout == b"b:1\n"


def test_the_matches_before_the_damage_are_shown():
    result = run("grep", "o", stdin=compress(b"one\ntwo\n", chunk_size=4).replace(b"two", b"too"))
    fails(result, "damaged", status=2)
    assert result.stdout == b"one\n"


@pytest.mark.parametrize(
    "form, words",
    [
        ("", "needs a PATTERN"),
        ("-e", "-e needs a value"),
        ("--files-wit x", "could be --files-with-matches or --files-without-match"),
        ("-d re x", "-d takes read, recurse or skip"),
        ("-D v.bpv x", "-D takes read or skip"),
        ("--exclude-from=missing x", "missing: No such file"),
        ("x missing", "missing: No such file"),
        ("x .", ". is a directory"),
        ("-f missing", "missing: No such file"),
        ("-n-e x", "a dash cannot stand among"),
    ],
)
def test_errors_are_exit_2(form, words):
    fails(run("grep", *shlex.split(form)), words, status=2)


def test_a_bad_pattern_is_reported_once_and_so_is_a_missing_grep():
    plant(TEXTS)
    result = run("grep", "-E", "(", "b", "b")
    assert result.returncode == 2 and result.stderr.count(b"\n") == 1
    fails(execute(BYTEPAIR, "grep", "x", "b", PATH=os.getcwd()), "no grep", status=2)


def test_grep_or_its_reader_may_stop_early(start):
    put("a", compress(b"line\n" * MIB))
    assert succeeds(run("grep", "-l", "line", "a", "a")) == b"a\na\n"
    process = start("grep", "line", "a", "a")
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (CLOSED_PIPE_STATUS, b"")


def test_the_copy_of_the_patterns_goes_even_if_the_reader_does(start):
    plant({"a": compress(b"line\n" * MIB), "patterns": b"line"})
    os.mkdir("temporary")
    variables = ENVIRONMENT | {"TMPDIR": os.path.abspath("temporary")}
    process = start("grep", "-f", "patterns", "a", env=variables)
    assert process.stdout.read(1) == b"l" and os.listdir("temporary")
    process.stdout.close()
    assert (process.wait(), os.listdir("temporary")) == (CLOSED_PIPE_STATUS, [])


@pytest.mark.parametrize("size", [1, MIB])
def test_the_reader_may_stop_while_a_later_file_is_relayed(start, size):
    plant({"a": b"line\n", "b": compress(b"line\n" * size)})
    need_posix("FIFOs")
    os.mkfifo("gate")
    process = start("grep", "-h", "-A1", "line", "a", "gate", "b")
    assert read_until(process.stdout, lambda data: len(data) >= 5).startswith(b"line\n")
    process.stdout.close()
    put("gate", b"")
    assert (process.wait(), process.stderr.read()) == (CLOSED_PIPE_STATUS, b"")


def test_a_terminal_has_its_colours_in_every_file(start):
    plant({"a": b"one\n", "b": b"one\n"})
    screens = []
    for program, *words in ["grep"], [BYTEPAIR, "grep"]:
        with Terminal() as terminal:
            options = {"program": program, "stdout": terminal.device, "env": terminal.environment}
            start(*words, "--color", "-A1", "n", "a", "b", **options)
            screens.append(terminal.rest())
    assert screens[0] == screens[1] and b"\x1b[36m\x1b[K--" in screens[0]


@on_linux("only it shows the environment as it was")
@pytest.mark.parametrize("variables", ["LANG=C", "LC_CTYPE=C", "LC_CTYPE=C.UTF-8", ""])
def test_grep_runs_in_the_users_locale_and_not_in_pythons(variables):
    put("a", "é\n".encode())
    theirs, ours = (
        succeeds(shell(f"env -uLANG -uLC_ALL -uLC_CTYPE {variables} {program} -o . a"))
        for program in ("grep", "bytepair grep")
    )
    assert ours == theirs


def test_where_programs_expand_wildcards_no_pattern_is_an_argument(monkeypatch):
    monkeypatch.setattr(grep, "PROGRAMS_EXPAND_WILDCARDS", True)
    with grep._pattern_words(Request(["-e", "a*", "-e", "", "-e", "é?"])) as (option, name):
        assert (option, get(name)) == ("-f", "a*\n\né?\n".encode())


@pytest.mark.parametrize(
    "form",
    [
        *("-n two a.bpe", "-i tw a.bpe b t/*.bpe", "-H -c two a.bpe", "-l two a.bpe b"),
        *("-L two a.bpe b", "-hA1 e a.bpe b", "-n -C1 e b a.bpe", "-A0 e b a.bpe", "-rn two t"),
        *("input s s", "input s", "-z -A1 . z z", "-o e - b <a.bpe", "-q two no a.bpe", "x b"),
    ],
)
def test_busybox_has_no_label_and_still_shows_names(form):
    need("busybox")
    os.mkdir("bin")
    os.symlink(shutil.which("busybox"), "bin/grep")
    texts = TEXTS | {"s": b"(standard input):x\n(standard input)\n", "z": b"a\nb\0\0\0c\0"}
    outcomes = []
    for program, pack in ("grep", bytes), ("bytepair grep", compress):
        plant({name: pack(data) if ".bpe" in name else data for name, data in texts.items()})
        result = shell(f'PATH="$PWD/bin:$PATH" {program} {form}')
        outcomes.append((result.returncode, result.stdout))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("odd_byte", [b"\0", b"\xff"])
def test_a_binary_file_in_small_chunks_is_as_the_plain_one(odd_byte):
    data, outcomes = b"one\n" * 5000 + b"two" + odd_byte, []
    for program, pack in ("grep", bytes), ("bytepair grep", lambda d: compress(d, chunk_size=4)):
        plant({"a": b"one two\n", "b": pack(data)})
        script = f"{program} one b; {program} -A1 two a b"
        outcomes.append(shell(script, LC_ALL="C.UTF-8").stdout)
    assert outcomes[0] == outcomes[1]


def test_a_live_stream_is_searched_as_it_arrives(start):
    process, compressor = start("grep", "--line-buffered", "o"), BytepairCompressor()
    for line in b"one\n", b"two\n":
        process.stdin.write(compressor.compress(line) + compressor.flush())
        read_until(process.stdout, line.__eq__)
    assert succeeds(finish(process, compressor.finish())) == b""


def test_a_vocabulary():
    (vocabulary := Vocabulary.train([LOG], 300)).save("v")
    put("a", compress(b"two\n", vocabulary=vocabulary))
    fails(run("grep", "two", "a"), vocabulary.id, status=2)
    assert succeeds(run("grep", "--vocabulary", "v", "two", "a")) == b"two\n"
