"""`bytepair grep`, beside the system's grep on the originals."""

import gzip
import os
import shlex

import pytest
from processes import MIB, execute, fails, finish, need, plant, put, read_until, shell, succeeds
from support import BYTEPAIR, ENVIRONMENT, LOG, run
from systems import CLOSED_PIPE_STATUS

from bytepair import BytepairCompressor, Vocabulary, compress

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
        ("a", gzip.compress(b"two\n"), "a is gzip data"),
        ("a", compress(b"one\n")[:-1], "ends inside a stream"),
        ("a", compress(b"one\n").replace(b"one", b"two"), "damaged"),
    ],
    ids=["plain", "empty", "gzip", "cut", "damaged"],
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
        ("-R x .", "does not take -R"),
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
