"""`bytepair tail`."""

import gzip
import io
import os
import random
import zlib
from contextlib import suppress
from unittest.mock import Mock

import pytest
from packers import PACKERS
from processes import MIB, PATIENCE, execute, fails, need, plant, put, read_until, succeeds
from support import LOG, noise, run, split_stream
from systems import CLOSED_PIPE_STATUS, on_posix

import bytepair
from bytepair import BytepairCompressor, TruncatedError, Vocabulary, compress
from bytepair._cli.commands.tail.ends import Amount, end_of
from bytepair._cli.commands.tail.following import TailedName
from bytepair._cli.display.messages import Failures
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import Input
from bytepair._cli.files.portions import BYTES, LINES
from bytepair._cli.table.commands import Tail
from bytepair._frames.settings import checked_settings
from bytepair._system import sleep_while_read

NUMBERS = b"".join(b"%d\n" % number for number in range(1, 101))


def last(data, count):
    return b"".join(io.BytesIO(data).readlines()[-count:]) if count else b""


def tail_of(packed, count, unit=LINES, is_from_start=False):
    """With the number of bytes that it read. A cut file gives what it can."""
    put(name := "a.bpe" if packed[:1] == b"\x89" else "a", packed)
    pieces = []
    with Input(name) as source, suppress(TruncatedError):
        pieces += end_of(Content(source, checked_settings()), Amount(count, unit, is_from_start))
    return b"".join(pieces), source.bytes_read


def flushed(*pieces, **options):
    compressor = BytepairCompressor(**options)
    return b"".join(compressor.compress(piece) + compressor.flush() for piece in pieces)


@pytest.mark.parametrize(
    "form, count", [("", 10), ("-3", 3), ("-n 0", 0), ("-n999", 100), ("--lines +98", 3)]
)
def test_a_file_and_a_pipe(form, count):
    put("a", packed := compress(NUMBERS, chunk_size=7))
    assert succeeds(run("tail", *form.split(), "a")) == last(NUMBERS, count)
    assert succeeds(run("tail", *form.split(), stdin=packed)) == last(NUMBERS, count)


def test_any_streams_padding_and_cut():
    rng = random.Random(1)
    for _ in range(300):
        packed = b""
        for _ in range(rng.randint(1, 4)):
            data = bytes(rng.choices(b"ab\n", k=rng.choice([0, 1, 9, 60])))
            stream = compress(data, chunk_size=rng.choice([1, 5, 100]))
            packed += stream + bytes(-len(stream) % 512 * rng.randrange(2))
        packed = packed[: rng.choice([None, rng.randrange(len(packed.rstrip(b"\0")))])]
        if packed.endswith(b"\0"):  # padding is not written in parts
            continue
        original = b""
        try:
            with bytepair.open(io.BytesIO(packed)) as file:
                while piece := file.read1():
                    original += piece
        except TruncatedError:
            pass
        count = rng.choice([0, 1, 2, 7, 99])
        assert tail_of(packed, count)[0] == last(original, count)
        assert tail_of(packed, count, BYTES)[0] == original[max(len(original) - count, 0) :]


@pytest.mark.parametrize("cut", [0, 40, 700])
def test_only_the_end_is_read_of_a_finished_or_unfinished_log(cut):
    data = noise(8 * MIB) + b"\n" + NUMBERS
    unfinished = flushed(data, noise(800), chunk_size=4096)
    packed = unfinished[:-cut] if cut else compress(data, chunk_size=4096)
    lines, bytes_read = tail_of(packed, 10)
    assert lines == last(NUMBERS, 10) and bytes_read < MIB // 2


@pytest.mark.parametrize("size", [2000, 300_000])
def test_a_stored_bytepair_file_is_not_taken_for_the_log(size):
    inner = compress(noise(size) + b"\ninner\n")
    packed = flushed(b"outer\n", inner, level=4)
    assert packed.endswith(inner)
    assert tail_of(packed, 1)[0] == last(inner, 1)


@pytest.mark.parametrize("piece, at", [(-3, 10), (-3, -1), (-4, 10), (-1, 10)])
def test_damage_near_the_end_is_an_error(piece, at):
    pieces = list(map(bytearray, split_stream(compress(NUMBERS, chunk_size=16))))
    pieces[piece][at] ^= 1
    put("a", b"".join(pieces))
    fails(run("tail", "a"), "`bytepair recover a a.recovered`")


def test_other_errors():
    (vocabulary := Vocabulary.train([LOG], 1000)).save("v")
    put("a", compress(lines := last(LOG, 3), vocabulary=vocabulary, chunk_size=100))
    fails(run("tail", "a"), vocabulary.id)
    assert succeeds(run("tail", "-n2", "-D", "v", "a")) == last(lines, 2)
    put("plain.bpe", NUMBERS)
    fails(run("tail", "plain.bpe"), "not bytepair data")
    fails(run("tail", "-c", "1x", "a"), "-c takes", status=2)
    fails(run("tail", "-c1", "-n1", "a"), "cannot go with", status=2)
    fails(run("tail", "-n", "x", "a"), "-n takes", status=2)


def test_follow_sees_flushes_streams_and_truncation_and_ends_with_its_reader(start):
    def see(text):
        read_until(process.stdout, text.__eq__)

    put("a", compress(NUMBERS, chunk_size=9))
    with bytepair.open("a", "a") as log:
        log.write(b"first\n")
        log.flush()
        process = start("tail", "-fn2", "a")
        see(b"100\nfirst\n")
        log.write(b"second\n")
        log.flush()
        see(b"second\n")
    with open("a", "ab", 0) as file:
        for byte in compress(b"third\n"):
            file.write(bytes([byte]))
    see(b"third\n")
    os.truncate("a", 0)
    read_until(process.stderr, lambda line: b"truncated" in line)
    put("a", flushed(b"again\n"))
    see(b"again\n")
    process.stdout.close()
    assert process.wait(PATIENCE) == CLOSED_PIPE_STATUS


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
@pytest.mark.parametrize("outer", [bytes, lambda data: compress(data, chunk_size=3)])
def test_every_format_alone_and_within_bytepair_data(pack, outer):
    packed = outer(pack(NUMBERS[:100]) + pack(NUMBERS[100:]))
    assert tail_of(packed, 3)[0] == b"98\n99\n100\n"
    assert tail_of(packed, 100, is_from_start=True)[0] == b"100\n"
    assert tail_of(packed, 5, BYTES)[0] == b"\n100\n"
    assert tail_of(packed, 2, BYTES, is_from_start=True)[0] == NUMBERS[1:]


@pytest.mark.parametrize("count", [0, 1, 30_000])
@pytest.mark.parametrize("ending", [b"", b"open"])
def test_only_the_end_of_a_plain_file_is_read(count, ending):
    data = NUMBERS * 10_000 + ending
    lines, bytes_read = tail_of(data, count)
    assert lines == last(data, count) and bytes_read < MIB // 2
    assert tail_of(data, count, BYTES)[0] == data[len(data) - count :]


def test_damage_at_the_start_does_not_hide_the_end():
    packed = compress(NUMBERS, chunk_size=16).replace(b"1\n2\n", b"1\n3\n", 1)
    assert tail_of(packed, 1)[0] == b"100\n"


def test_cut_gzip_data_gives_its_last_lines_and_fails():
    result = run("tail", "-n1", stdin=gzip.compress(NUMBERS)[:-1])
    fails(result, "standard input: the gzip data is cut short")
    assert result.stdout == b"100\n"


@pytest.mark.parametrize("form", ["-n2", "-c 5", "-c +290", "-c1K"])
def test_several_files_are_as_tail_prints_them(form):
    need("tail")
    texts = {"a.bpe": NUMBERS, "b": b"no end", "c": b"", "d.gz": NUMBERS}
    words = ["tail", *form.split(), "a.bpe", "b", "missing", "c", "d.gz"]
    plant(texts)
    theirs = execute(*words)
    plant({"a.bpe": compress(NUMBERS), "d.gz": gzip.compress(NUMBERS)})
    ours = run(*words)
    fails(ours, "missing: No such file")
    assert ours.stdout == theirs.stdout


def test_a_heading_shows_whose_lines_follow(start):
    plant({"a": b"1\n", "b.bpe": compress(b"2\n")})
    process = start("tail", "-f", "a", "b.bpe")
    read_until(process.stdout, b"==> a <==\n1\n\n==> b.bpe <==\n2\n".__eq__)
    append("b.bpe", compress(b"3\n"))
    read_until(process.stdout, b"3\n".__eq__)
    append("a", b"4\n")
    read_until(process.stdout, b"\n==> a <==\n4\n".__eq__)


def append(name, data):
    with open(name, "ab") as file:
        file.write(data)


@pytest.fixture
def follow():
    """Gives a function that polls the file once, so that each change falls between two polls."""
    opened = []

    def follow(follow_name=False):
        command = Tail(follow=not follow_name, follow_name=follow_name)
        tailed = TailedName("log", command, checked_settings(), Failures())
        tailed.open(Amount(1, LINES, False))
        opened.append(tailed)
        return lambda: b"".join(tailed.news())

    yield follow
    for tailed in opened:
        tailed._close()


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
@pytest.mark.parametrize("is_empty", [False, True])
def test_every_format_is_followed_a_byte_at_a_time(follow, pack, is_empty):
    put("log", b"" if is_empty else pack(b"0\n1\n"))
    poll = follow()
    assert poll() == b"1\n" * (not is_empty)
    for line in b"2\n", b"3\n":
        seen = b""
        for byte in pack(line):
            append("log", bytes([byte]))
            seen += poll()
        assert seen == line


def test_a_flush_of_gzip_data_is_seen(follow):
    compressor = zlib.compressobj(wbits=31)
    put("log", b"")
    poll = follow()
    for line in b"a\n", b"b\n":
        append("log", compressor.compress(line) + compressor.flush(zlib.Z_SYNC_FLUSH))
        assert poll() == line


@pytest.mark.parametrize("pack", [bytes, compress, gzip.compress])
@pytest.mark.parametrize("new", [b"x\n", b"new\n", b"a longer line\n" * 9])
def test_a_rewritten_file_is_read_again_whatever_its_size(follow, capfd, pack, new):
    put("log", pack(b"old\n"))
    poll = follow()
    assert poll() == b"old\n"
    put("log", pack(new))
    assert poll() + poll() + poll() == new
    assert capfd.readouterr().err.count("truncated or rewritten") == 1


@pytest.mark.parametrize("changed", [0, -2])
def test_a_change_at_either_end_is_a_rewrite(follow, changed):
    put("log", data := bytearray(NUMBERS * 5000))
    poll = follow()
    assert poll() == b"100\n"
    data[changed] = ord("x")
    put("log", data)
    assert poll() + poll() == data


@on_posix("renaming over a file that is open")
def test_only_capital_f_follows_the_name_and_it_loses_no_line(follow, capfd):
    put("log", compress(b"1\n"))
    by_file, by_name = follow(), follow(follow_name=True)
    assert by_file() == by_name() == b"1\n"
    os.rename("log", "old")
    assert by_name() == b""
    put("log", b"")
    assert by_name() == b""
    append("old", compress(b"2\n"))
    append("log", compress(b"3\n4\n"))
    assert (by_file(), by_name()) == (b"2\n", b"2\n3\n4\n")
    assert capfd.readouterr().err == "bytepair: log is a new file, so it is read from its start\n"


def test_capital_f_outlasts_a_missing_a_damaged_and_a_cut_file(follow, capfd):
    poll = follow(follow_name=True)
    assert poll() + poll() == b""
    assert capfd.readouterr().err.count("No such file") == 1
    put("log", compress(b"one\n").replace(b"one", b"two"))
    assert poll() + poll() == b""
    assert capfd.readouterr().err.count("damaged") == 1
    put("log", flushed(b"cut\n"))
    assert poll() + poll() == b"cut\n"
    with bytepair.open("log", "a") as log:
        log.write(b"again\n")
    assert poll() == b"again\n"


@on_posix("poll")
def test_only_a_pipe_can_lose_its_reader(monkeypatch):
    """macOS gives back whichever events were asked for on a regular file."""
    poll = Mock(**{"poll.return_value": [(1, 0xFFFF)]})
    monkeypatch.setattr("select.poll", lambda: poll)
    monkeypatch.setattr("signal.raise_signal", raised := Mock())
    with open("out", "wb") as file:
        sleep_while_read(file.fileno(), 0)
    raised.assert_not_called()
