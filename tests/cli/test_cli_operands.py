"""Which files a command line means."""

import os
import re

import pytest
from processes import PACKED, Terminal, any_shell, execute, fails, folder, get, need, put, succeeds
from support import LOG, PROSE, noise, run, text
from systems import IS_WINDOWS, NAMES_ARE_ANY_BYTES, need_link

from bytepair import __version__, compress, decompress
from bytepair._format.levels import LEVELS
from bytepair._system import TAR_PROGRAM_OPTION


def offers(line):
    return re.findall("`([^`]*)`", line)


def test_one_operand_names_the_output_and_is_kept():
    put("a", PROSE)
    assert succeeds(run("c", "a")) == b""
    assert folder() == {"a": PROSE, "a.bpe": PACKED}
    os.unlink("a")
    assert succeeds(run("d", "a.bpe")) == b""
    assert folder() == {"a": PROSE, "a.bpe": PACKED}


def test_a_terminal_does_not_change_the_destination():
    put("a.bpe", PACKED)
    with Terminal() as terminal:
        succeeds(run("d", "a.bpe", stdout=terminal.device))
        assert terminal.rest() == b""
    assert get("a") == PROSE


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_gives_the_librarys_bytes_by_file_and_by_pipe(level):
    data = text(150_000) + noise(50_000)
    put("a", data)
    succeeds(run("compress", f"-{level}", "--chunk-size", "64K", "-T2", "a", "b"))
    assert get("b") == compress(data, level, chunk_size=65536)
    assert succeeds(run(f"-{level}", stdin=data)) == compress(data, level)
    assert succeeds(run("decompress", "-T2", stdin=get("b"))) == data


@pytest.mark.parametrize("size", [0, 1, (1 << 20) - 1, 1 << 20, (1 << 20) + 1])
def test_sizes_beside_a_chunk_boundary(size):
    data = text(size)
    packed = succeeds(run(stdin=data))
    assert packed == compress(data)
    assert succeeds(run("-d", stdin=packed)) == data


@pytest.mark.parametrize("form", ["c", "c - -", "-", "-cf", "c -o -"])
def test_standard_input_goes_to_standard_output(form):
    assert succeeds(run(*form.split(), stdin=PROSE)) == PACKED
    assert folder() == {}


def test_standard_input_is_read_from_where_it_stands():
    put("a", b"skipped" + PACKED)
    for arguments, expected in (["d"], PROSE), (["d", "--range=-5:"], PROSE[-5:]):
        with open("a", "rb", 0) as file:
            file.seek(7)
            assert succeeds(run(*arguments, stdin=file)) == expected


def test_with_c_t_or_m_every_operand_is_an_input():
    put("a", PROSE)
    put("b", LOG)
    assert decompress(succeeds(run("c", "-c", "a", "b"))) == PROSE + LOG
    succeeds(run("c", "-m", "a", "b"))
    assert succeeds(run("-t", "a.bpe", "b.bpe")) == b""
    assert succeeds(run("-dc", "a.bpe", "-", "b.bpe", stdin=PACKED)) == PROSE + PROSE + LOG
    assert succeeds(execute("bytepaircat", "a.bpe", "b.bpe")) == PROSE + LOG
    assert folder() == {"a": PROSE, "b": LOG, "a.bpe": PACKED, "b.bpe": compress(LOG)}


@pytest.mark.parametrize("form", [["a"], ["a", "a.bpe"], ["a", "-o", "a.bpe"]])
def test_an_existing_output_needs_force(form):
    put("a", PROSE)
    put("a.bpe", compress(b"old"))
    fails(run("c", *form, stdin=b"y\n"), "a.bpe already exists; -f replaces it")
    assert folder() == {"a": PROSE, "a.bpe": compress(b"old")}
    succeeds(run("c", "-f", *form))
    assert folder() == {"a": PROSE, "a.bpe": PACKED}


@pytest.mark.parametrize("first, second", [("a.log", "b.log"), ("-a 1", "-b's")])
def test_a_glob_of_two_does_not_destroy_the_second_and_the_offers_work(first, second):
    put(first, PROSE)
    put(second, LOG)
    both, replace = offers(fails(run("c", "-f", "--", first, second), "not a bytepair file"))
    assert folder() == {first: PROSE, second: LOG}
    succeeds(any_shell(f"{both} && {replace}"))
    assert (get(f"{second}.bpe"), get(second)) == (compress(LOG), PACKED)


def test_decompressing_a_glob_of_two_does_not_destroy_the_second():
    put("a.bpe", PACKED)
    put("b.bpe", compress(LOG))
    fails(run("d", "-f", "a.bpe", "b.bpe"), "`bytepair d -m a.bpe b.bpe`")
    assert folder() == {"a.bpe": PACKED, "b.bpe": compress(LOG)}


@pytest.mark.parametrize("command, data, old", [("c", PROSE, b""), ("d", PACKED, b"old")], ids="cd")
def test_force_replaces_what_could_be_an_earlier_output(command, data, old):
    put("a", data)
    put("b", old)
    succeeds(run(command, "-f", "a", "b"))
    assert {get("a"), get("b")} == {PROSE, PACKED}


def test_the_1994_format_may_replace_anything():
    put("a", PROSE)
    put("b", b"old")
    succeeds(run("c", "--format", "1994", "-f", "a", "b"))
    assert succeeds(run("d", "--format", "1994", "-c", "b")) == PROSE


@pytest.mark.parametrize(
    "form, words",
    [("c a b c", "`bytepair c -m a b c`"), ("a", "`bytepair c a`"), ("recover a ", "empty")],
)
def test_usage_errors_touch_nothing(form, words):
    put("a", PROSE)
    fails(run(*form.split(" ")), words, status=2)
    assert folder() == {"a": PROSE}


def test_multiple_goes_on_past_a_missing_input():
    put("a", PROSE)
    put("b", PROSE)
    fails(run("c", "-m", "a", "missing", "b"), "missing: No such file")
    assert folder() == {"a": PROSE, "b": PROSE, "a.bpe": PACKED, "b.bpe": PACKED}


def test_a_directory_is_refused_with_a_hint_that_works():
    need("tar")
    os.mkdir("src")
    [offer] = offers(fails(run("c", "src/"), f"tar {TAR_PROGRAM_OPTION} bytepair"))
    assert (os.listdir(), os.listdir("src")) == (["src"], [])
    succeeds(any_shell(offer))
    assert decompress(get("src.tar.bpe")).startswith(b"src/")


@pytest.mark.parametrize(
    "output", ["folder", "missing/out", "a/out", "x" * 300, "/dev/fd/" + "9" * 30]
)
def test_an_impossible_output_is_named(output):
    put("a", PROSE)
    os.mkdir("folder")
    fails(run("c", "-f", "a", output), f"{output}: ")
    assert (folder(), os.listdir("folder")) == ({"a": PROSE}, [])


@pytest.mark.parametrize("name", ["a.dat", ".bpe"])
def test_without_the_suffix_d_needs_an_output(name):
    put(name, PACKED)
    fails(run("d", name), "give an output name")
    assert succeeds(run("d", "-c", name)) == PROSE
    succeeds(run("d", name, "out"))
    assert folder() == {name: PACKED, "out": PROSE}


@pytest.mark.parametrize("program", ["gzip", "zstd", "xz", "bzip2", "lz4"])
def test_other_formats_are_named(program):
    need(program)
    put("a", PROSE)
    fails(run("d", stdin=succeeds(execute(program, "-c", "a"))), f"{program} data")


def test_a_symbolic_link_is_followed_but_not_removed():
    put("a", PROSE)
    need_link("a", "link")
    fails(run("c", "--rm", "link"), "symbolic link")
    assert sorted(os.listdir()) == ["a", "link"]
    succeeds(run("c", "link"))
    assert get("link.bpe") == PACKED


def test_the_options_that_tar_adds_d_to_are_ignored():
    assert succeeds(run("c", "-9", "--chunk-size", "1M", "-d", stdin=PACKED)) == PROSE


def test_odd_names_work_and_print_as_text():
    plain = ["-x", "./-", "c", "log[red].txt", "d[/x]", "é世"]
    odd = {name: name for name in plain} | {"\x9b2J": r"\x9b2J"}
    if not IS_WINDOWS:
        odd |= {"a:smile:": "a:smile:", "n" * 250: "n" * 250, "\x1b[2J\n": r"\x1b[2J\n"}
    if NAMES_ARE_ANY_BYTES:
        odd[os.fsdecode(b"\xff\xfe")] = r"\xff\xfe"
    names, shown = list(odd), list(odd.values())
    packed_names = [f"{name}.bpe" for name in names]
    os.mkdir("d[")
    errors = run("c", "-m", "--", *names).stderr.decode().splitlines()
    assert errors == [f"bytepair: {name}: No such file or directory" for name in shown]
    for name in names:
        put(name, PROSE)
    summaries = run("c", "-mv", "--rm", "--", *names).stderr.decode().splitlines()
    assert [line.rsplit(": ", 2)[0] for line in summaries] == shown
    rows = succeeds(run("list", "--", *packed_names)).decode().splitlines()[2:-1]
    assert [row.split()[0] for row in rows] == [f"{name}.bpe" for name in shown]
    succeeds(run("d", "-m", "--", *packed_names))
    assert {get(name) for name in names} == {PROSE}


def test_a_name_that_leaves_a_dash_is_not_standard_output():
    put("-.bpe", PACKED)
    assert succeeds(run("d", "--", "-.bpe")) == b""
    assert get("-") == PROSE


def test_version_and_help():
    assert succeeds(run("--version")) == f"bytepair {__version__}\n".encode()
    assert b"Examples" in succeeds(run("--help"))
    assert b"--flush-interval" in succeeds(run("c", "-h"))
