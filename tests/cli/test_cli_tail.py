"""`bytepair tail`."""

import io
import os
import random
from unittest.mock import Mock

import pytest
from processes import MIB, PATIENCE, fails, put, read_until, succeeds
from support import LOG, noise, run, split_stream
from systems import CLOSED_PIPE_STATUS, on_posix

import bytepair
from bytepair import BytepairCompressor, Vocabulary, compress
from bytepair._cli.commands.tail import last_lines
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import Input
from bytepair._frames.settings import checked_settings
from bytepair._system import sleep_while_read

NUMBERS = b"".join(b"%d\n" % number for number in range(1, 101))


def last(data, count):
    return b"".join(io.BytesIO(data).readlines()[-count:]) if count else b""


def tail_of(packed, count):
    """With the number of bytes that it read."""
    put("a", packed)
    with Input("a") as source:
        pieces = list(last_lines(Content(source, checked_settings()), count))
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
        except bytepair.TruncatedError:
            pass
        count = rng.choice([0, 1, 2, 7, 99])
        assert tail_of(packed, count)[0] == last(original, count)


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
    fails(run("tail", "v"), "not bytepair data")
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


@on_posix("poll")
def test_only_a_pipe_can_lose_its_reader(monkeypatch):
    """macOS gives back whichever events were asked for on a regular file."""
    poll = Mock(**{"poll.return_value": [(1, 0xFFFF)]})
    monkeypatch.setattr("select.poll", lambda: poll)
    monkeypatch.setattr("signal.raise_signal", raised := Mock())
    with open("out", "wb") as file:
        sleep_while_read(file.fileno(), 0)
    raised.assert_not_called()
