"""unbpe and its C library, crossed with the Python library.

One file holds both, since each test process that needs them has to build them.
With BYTEPAIR_EXHAUSTIVE set, all golden files but the largest are cut and flipped at every place.
"""

import io
import os
import random
import re
import subprocess
import zlib

import pytest
from forge_bits import flip_bit
from forgeries import forgeries
from hypothesis import given, settings
from manual import code
from processes import PATIENCE, Terminal, get, limit, limits_memory, need, put
from standalone import (
    DAMAGED,
    END,
    NEEDS_VOCABULARY,
    NOT_BYTEPAIR,
    READ_FAILED,
    SOURCE,
    TOO_NEW,
    TRUNCATED,
)
from support import (
    BIN,
    IS_EXHAUSTIVE,
    PROSE,
    SAMPLES,
    TESTDATA,
    forge_stream,
    noise,
    split_stream,
    text,
)
from systems import CLOSED_PIPE_STATUS, IS_WINDOWS, on_linux, on_posix, on_windows
from verdicts import cuts_and_flips

import bytepair
from bytepair import BytepairError, compress
from bytepair._errors import TruncatedError
from bytepair._format.container import SKIPPABLE, STORED
from bytepair._format.levels import LEVELS

GOLDEN = {path.name: path.read_bytes() for path in sorted((TESTDATA / "golden").glob("*.bpe"))}
PACKED = compress(PROSE, chunk_size=4096)


def by_python(packed):
    """What the Python library hands out, and the error that stops it."""
    chunks = []
    try:
        chunks.extend(iter(bytepair.open(io.BytesIO(packed)).read1, b""))
    except BytepairError as error:
        return b"".join(chunks), error
    return b"".join(chunks), None


def cross(library, packed):
    """The same bytes and the same verdict, for a fault at the same place."""
    original, error = by_python(packed)
    outcome = library.decode(packed)
    gives_the_same = outcome.original == original
    assert gives_the_same
    if error is None:
        assert outcome[1:] == (END, "")
        return
    place = r"at offset \d+|vocabulary [0-9a-f]{16}"
    assert re.findall(place, outcome.message) == re.findall(place, str(error))
    if isinstance(error, TruncatedError):
        assert outcome.result == TRUNCATED
    elif "needs" in str(error):
        assert outcome.result == (TOO_NEW if "newer" in str(error) else NEEDS_VOCABULARY)
    else:
        assert outcome.result == (DAMAGED if packed.startswith(b"\x89BPE") else NOT_BYTEPAIR)


def stored(chunk):
    return STORED, chunk, len(chunk), zlib.crc32(chunk)


def changes_of(name, packed):
    """The time to try every place grows with the square of a file's size."""
    if name in ("skippable.bpe", "chunk-limit-1.bpe") or (IS_EXHAUSTIVE and len(packed) < 40_000):
        yield from cuts_and_flips(packed)
        return
    rng = random.Random(name)
    cuts, flips = (3000, 10_000) if IS_EXHAUSTIVE else (3, 10)
    yield from (packed[: rng.randrange(len(packed))] for _ in range(cuts))
    yield from (flip_bit(packed, rng.randrange(8 * len(packed))) for _ in range(flips))


@pytest.mark.parametrize("name", GOLDEN)
def test_golden_files_with_cuts_and_flips(library, name):
    cross(library, GOLDEN[name])
    for changed in changes_of(name, GOLDEN[name]):
        cross(library, changed)


def test_forgeries_whose_checks_were_repaired(library):
    @settings(max_examples=20_000 if IS_EXHAUSTIVE else 200)
    @given(forgeries())
    def check(forgery):
        cross(library, forgery[0])

    check()


def test_padding(library):
    one = compress(b"one")
    for zeros in 1, *(units * 512 - len(one) + by for units in (1, 128, 129) for by in (-1, 0, 1)):
        for rest in b"", one, b"x":
            cross(library, one + bytes(zeros) + rest)
    cross(library, bytes(512) + one)


def test_the_index_and_the_vocabulary_must_be_called_for(library):
    header, first, second, index, end = split_stream(forge_stream([stored(b"a"), stored(b"b")]))
    for pieces in [first, second, end], [first, second, index, index, end], [second, first]:
        assert library.decode(header + b"".join(pieces)).result == DAMAGED
    assert "names no vocabulary" in library.decode(forge_stream([(4, b"a", 2, 0)])).message


def test_an_index_whose_spacing_has_grown(library):
    skipped = SKIPPABLE, (body := bytes(1 << 20)), 0, zlib.crc32(body)
    frames = [frame for _ in range(130) for frame in (stored(bytes(20_000)), stored(b"a"), skipped)]
    assert library.decode(forge_stream(frames)) == ((bytes(20_000) + b"a") * 130, END, "")


def test_the_checksum_of_every_length(library):
    chunks = [noise(size, size) for size in range(1, 530)]
    assert library.decode(forge_stream(map(stored, chunks))) == (b"".join(chunks), END, "")


def test_reads_that_are_short_or_fail(library):
    file = io.BytesIO(PACKED)
    assert library.decode_from(lambda size: file.read(min(size, 7))) == (PROSE, END, "")
    for size in 0, 5, 20, 100, len(PACKED) // 2, len(PACKED):
        file = io.BytesIO(PACKED[:size])
        outcome = library.decode_from(lambda size, file=file: file.read(size) or None)
        expected = by_python(PACKED[:size])[0], READ_FAILED, f"reading failed at offset {size}"
        assert outcome == expected


@on_posix("the example is built with cc")
def test_the_example_in_the_docs(built, tmp_path):
    need("cc")
    example = code("standalone.md#the-library", "c")
    assert example.count("\n") <= 22
    put(tmp_path / "example.c", example.encode())
    line = code("standalone.md#the-library", "sh").replace("-Ibytepair/standalone", "")
    words = [word.replace("bytepair/standalone", str(built)) for word in line.split()]
    subprocess.run([*words, f"-I{SOURCE}", "-Wall", "-Wextra", "-Werror"], cwd=tmp_path, check=True)
    program = tmp_path / "example"
    assert subprocess.check_output([program], input=PACKED) == PROSE
    cut = subprocess.run([program], input=PACKED[:-1], capture_output=True)
    assert cut.returncode == 1 and b"ends inside a stream" in cut.stderr


def succeeds(result):
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout


def fails(result, words, status=1):
    line = result.stderr.decode()
    assert result.returncode == status, line
    assert line.startswith("unbpe: ") and line.count("\n") == 1 and words in line, line
    return result.stdout


def test_command_reads_every_level_and_golden_file_joined(unbpe):
    packed = [compress(sample, level) for sample in SAMPLES.values() for level in LEVELS]
    packed += [file for file in GOLDEN.values() if by_python(file)[1] is None]
    put("all.bpe", joined := b"".join(packed))
    original = bytepair.decompress(joined)
    are_right = succeeds(unbpe("all.bpe")) == succeeds(unbpe(stdin=joined)) == original
    assert are_right
    assert succeeds(unbpe("-t", "all.bpe")) == b""


def test_command_goes_on_past_an_input_that_fails(unbpe):
    put("-a", compress(b"a\n\x1a\r\n"))
    result = unbpe("--", "-a", "missing", "-", "-a", stdin=compress(b"b"))
    assert fails(result, "missing: No such file") == b"a\n\x1a\r\nba\n\x1a\r\n"


def test_command_writes_only_what_it_has_verified(unbpe):
    header, first, second, *_ = split_stream(PACKED)
    damaged = flip_bit(PACKED, 8 * len(header + first + second) - 20)
    place = f"frame at offset {len(header + first)}"
    assert fails(unbpe(stdin=damaged), place) == PROSE[:4096]
    assert fails(unbpe("-t", stdin=damaged), place) == b""


def test_command_says_why_it_cannot_read(unbpe):
    os.mkdir("folder")
    fails(unbpe("folder"), "folder: Is a directory")
    fails(unbpe(os.devnull), "the input is empty")
    fails(unbpe(stdin=b"\x1f\x8b\x08"), "standard input: gzip data")
    fails(unbpe(stdin=GOLDEN["vocabulary-frame.bpe"]), "needs vocabulary 9578bdf3a3ff9e24")
    assert fails(unbpe("-", "-x", stdin=PACKED), "-x: there is no such option", status=2) == b""
    assert succeeds(unbpe("--help")).startswith(b"Usage: unbpe [-t] [FILE...]")


def test_the_package_installs_the_command():
    result = subprocess.run([BIN / "unbpe", "-dc"], input=compress(PROSE, 7), capture_output=True)
    assert succeeds(result) == PROSE


def test_command_takes_the_flags_of_gzip(unbpe):
    put("a.bpe", PACKED)
    for flags in "-d", "-dcfqk", "--decompress --stdout --force --quiet --keep":
        assert succeeds(unbpe(*flags.split(), "a.bpe")) == PROSE
    assert succeeds(unbpe("-qt", "a.bpe")) == b""
    assert os.listdir() == ["a.bpe"]
    fails(unbpe("-qf", stdin=PROSE), "not bytepair data")
    for wrong in "-dx", "--d", "-d-", "--keeps":
        assert fails(unbpe(wrong, "a.bpe"), f"{wrong}: there is no such", status=2) == b""


def test_command_takes_any_name_and_prints_it_as_text(unbpe):
    put("ж日😀.bpe", PACKED)
    assert succeeds(unbpe("ж日😀.bpe")) == PROSE
    fails(unbpe("ж\x1b[2J\n\x9b\u202e"), r"ж\x1b[2J\x0a\xc2\x9b\xe2\x80\xae: ")
    if not IS_WINDOWS:
        fails(unbpe(b"\xff\xc0\xaf\xe6\x97"), r"\xff\xc0\xaf\xe6\x97: ")


def test_command_does_not_append_to_its_input(unbpe):
    put("a.bpe", PACKED)
    put("earlier.bpe", PACKED)
    with open("a.bpe", "ab") as output:
        fails(unbpe("earlier.bpe", "a.bpe", stdout=output), "a.bpe: it is also the output")
    assert get("a.bpe") == PACKED


def test_command_passes_frames_on_at_once_and_ends_silently_with_its_reader(command):
    header, first, second, *_ = split_stream(PACKED)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write(header + first)
        process.stdin.flush()
        assert process.stdout.read(4096) == PROSE[:4096]
        process.stdout.close()
        process.stdin.write(second)
        process.stdin.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", CLOSED_PIPE_STATUS)


@on_windows
def test_command_expands_wildcards(unbpe):
    for name in "ab":
        put(f"{name}.bpe", compress(name.encode()))
    assert succeeds(unbpe("*.bpe")) == b"ab"


@on_posix("pipes that do not block")
def test_command_waits_for_descriptors_that_do_not_block(unbpe):
    original = text(3 << 20)
    result = unbpe(
        stdin=compress(original), preexec_fn=lambda: [os.set_blocking(d, False) for d in (0, 1)]
    )
    is_whole = succeeds(result) == original
    assert is_whole


@on_posix("pseudo-terminals")
def test_command_does_not_read_a_terminal(unbpe):
    with Terminal() as terminal:
        fails(unbpe(stdin=terminal.device), "not read from a terminal")
        terminal.screen.write(b"\x04")
        fails(unbpe("-f", stdin=terminal.device), "the input is empty")


@on_linux("/dev/full")
def test_command_reports_a_full_disk(unbpe):
    with open("/dev/full", "wb") as full:
        fails(unbpe(stdin=PACKED, stdout=full), "standard output: No space left")


@limits_memory
@pytest.mark.skipif("BYTEPAIR_EMULATOR" in os.environ, reason="the emulator needs memory too")
def test_command_needs_memory_only_for_a_frame(unbpe):
    small = limit("RLIMIT_AS", 32 << 20)
    succeeds(unbpe("-t", stdin=compress(text(1 << 20), 4) * 100, preexec_fn=small))
    fails(unbpe(stdin=forge_stream([(2, b"a", 1 << 26, 0)]), preexec_fn=small), "out of memory")
