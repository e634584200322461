"""The embedded decoder, built for this machine, against the library and the reference."""

import ctypes
import os
import random
import struct
import subprocess
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import pytest
from manual import code
from processes import need
from support import PROSE, SAMPLES, forge_stream, noise, split_stream, text
from systems import on_posix

import bytepair
from bytepair._reference import classic, container
from bytepair._reference.cursor import Cursor

EMBEDDED = Path(bytepair.__file__).with_name("embedded")
SOURCE = EMBEDDED / "bytepair_embedded.c"
CC = ["cc", "-std=c99", "-O1", "-pedantic", "-Wall", "-Wextra", "-Werror", "-I", EMBEDDED]

OK, NEEDS_INPUT, OUTPUT_FULL, FRAME_VERIFIED = range(4)
INVALID, UNSUPPORTED, TRUNCATED = -1, -2, -3
STORED, CLASSIC, SKIPPABLE = 1, 2, 0xFD
STATE_LIMIT = 700
GUARD = b"\xa5" * 8


class Buffers(ctypes.Structure):
    _fields_ = [
        ("in_", ctypes.c_char_p),
        ("in_size", ctypes.c_size_t),
        ("out", ctypes.c_void_p),
        ("out_size", ctypes.c_size_t),
    ]


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    """BYTEPAIR_EMBEDDED names a library that is already built."""
    if "BYTEPAIR_EMBEDDED" in os.environ:
        return ctypes.CDLL(os.environ["BYTEPAIR_EMBEDDED"])
    need("cc")
    path = tmp_path_factory.mktemp("embedded") / "decoder.so"
    subprocess.run([*CC, "-ffreestanding", "-shared", "-fPIC", "-o", path, SOURCE], check=True)
    return ctypes.CDLL(str(path))


def decode(embedded, packed, sizes=(0, 1, 2, 7, 100, 5000)):
    """The last status, the output, and the output's size each time a frame was verified."""
    rng = random.Random(crc32(packed))
    state = ctypes.create_string_buffer(rng.randbytes(STATE_LIMIT) + GUARD)
    embedded.bytepair_init(state)
    buffers, position, output, verified = Buffers(), 0, bytearray(), []
    while True:
        room = rng.choice(sizes)
        out = ctypes.create_string_buffer(bytes(room) + GUARD)
        buffers.out, buffers.out_size = ctypes.addressof(out), room
        status = embedded.bytepair_decode(state, ctypes.byref(buffers))
        assert out.raw[room:-1] == state.raw[STATE_LIMIT:-1] == GUARD
        output += out.raw[: room - buffers.out_size]
        if status == FRAME_VERIFIED:
            verified.append(len(output))
        elif status == OUTPUT_FULL:
            assert buffers.out_size == 0
        elif status == NEEDS_INPUT:
            assert buffers.in_size == 0
            if position == len(packed):
                return embedded.bytepair_finish(state), bytes(output), verified
            piece = packed[position : position + rng.choice(sizes)]
            buffers.in_, buffers.in_size = piece, len(piece)
            position += len(piece)
        else:
            assert status < 0
            assert embedded.bytepair_decode(state, ctypes.byref(buffers)) == status
            assert embedded.bytepair_finish(state) == status
            return status, bytes(output), verified


def original_or_none(decompress, packed):
    try:
        return decompress(packed)
    except bytepair.BytepairError:
        return None


def agreed(embedded, packed):
    """The original, or None if the file is refused. All three decoders must say the same."""
    status, output, _ = decode(embedded, packed)
    expected = original_or_none(bytepair.decompress, packed)
    assert original_or_none(container.decompress, packed) == expected, packed.hex()
    assert (output if status == OK else None) == expected, packed.hex()
    return expected


def stored(chunk):
    return STORED, chunk, len(chunk), crc32(chunk)


def coded(body, chunk):
    return CLASSIC, body, len(chunk), crc32(chunk)


def skippable(body):
    return SKIPPABLE, body, 0, crc32(body)


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def resealed(pieces):
    """A stream's pieces joined, with the header's, the records' and the end's checks repaired."""
    header, *records, end = pieces
    end = end[:19] + struct.pack("<I", crc32(b"".join(r[7:32] for r in records))) + end[23:]
    records = [r[:3] + struct.pack("<I", crc32(r[7:32])) + r[7:] for r in [*records, end]]
    return b"".join([header[:12], struct.pack("<I", crc32(header[:12])), *records])


def rearranged(header, *pieces):
    """As `resealed`, and with the end record's stream size repaired too."""
    *records, end = pieces
    stream_size = struct.pack("<Q", len(header) + sum(map(len, pieces)))
    return resealed([header, *records, end[:23] + stream_size + end[31:]])


WORDS = b"the cat, the hat, the mat and the bat; " * 3
MIXED = forge_stream(
    [coded(classic.encode(WORDS) * 2, WORDS * 2), skippable(b"note"), stored(b"tail")],
    chunk_limit=256,
)
MIXED_ORIGINAL = WORDS * 2 + b"tail"


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("name", SAMPLES)
def test_samples(embedded, name, level):
    assert agreed(embedded, bytepair.compress(SAMPLES[name], level)) == SAMPLES[name]


@pytest.mark.parametrize("original", [b"", b"x", bytes(300_000), noise(5000)], ids=len)
def test_extremes(embedded, original):
    assert agreed(embedded, bytepair.compress(original)) == original


def test_a_byte_at_a_time(embedded):
    assert decode(embedded, MIXED, sizes=[1])[:2] == (OK, MIXED_ORIGINAL)


def test_each_frame_is_reported_once_it_is_verified(embedded):
    original = text(40_000) + noise(40_000)
    packed = bytepair.compress(original, chunk_size=16384)
    assert agreed(embedded, packed) == original
    assert decode(embedded, packed)[2] == [16384, 32768, 49152, 65536, 80_000]


def test_a_damaged_frame_is_not_reported_as_verified(embedded):
    status, output, verified = decode(embedded, MIXED.replace(b"tail", b"fail"))
    assert (status, output, verified) == (INVALID, WORDS * 2 + b"fail", [len(WORDS) * 2])


def test_every_cut(embedded):
    for size in range(len(MIXED)):
        assert agreed(embedded, MIXED[:size]) is None
        assert decode(embedded, MIXED[:size])[0] == TRUNCATED
        assert size == 0 or decode(embedded, MIXED + MIXED[:size])[0] == TRUNCATED


def test_every_flipped_bit(embedded):
    for bit in range(8 * len(MIXED)):
        assert agreed(embedded, flipped(MIXED, bit)) in (None, MIXED_ORIGINAL)


def test_every_flipped_bit_of_a_header_or_record_with_its_checks_repaired(embedded):
    pieces = split_stream(MIXED)
    assert resealed(pieces) == MIXED
    for number, piece in enumerate(pieces):
        for bit in range(8 * len(piece[:32])):
            forged = resealed([*pieces[:number], flipped(piece, bit), *pieces[number + 1 :]])
            assert agreed(embedded, forged) in (None, MIXED_ORIGINAL)


def test_the_end_record_covers_the_earlier_records(embedded):
    ours, theirs = (split_stream(forge_stream([stored(chunk)])) for chunk in (b"ours", b"else"))
    assert agreed(embedded, ours[0] + theirs[1] + ours[2]) is None


def test_the_index_must_be_in_its_place(embedded):
    header, first, note, second, index, end = split_stream(MIXED)
    late_note = note[:7] + end[7:15] + note[15:]
    early_index = index[:7] + second[7:15] + index[15:]
    early_end = end[:7] + second[7:15] + end[15:]
    start = header, first, note, second
    assert agreed(embedded, rearranged(*start, late_note, index, end)) == MIXED_ORIGINAL
    for pieces in [
        (*start, end),
        (*start, index, index, end),
        (*start, index, late_note, end),
        (header, first, early_index, second, end),
        (header, first, early_index, early_end),
    ]:
        assert agreed(embedded, rearranged(*pieces)) is None


def test_only_the_crc_of_an_index_is_checked(embedded):
    *start, index, end = split_stream(MIXED)
    body = flipped(index[32:], 0)
    forged = resealed(
        [*start, index[:19] + struct.pack("<I", crc32(body)) + index[23:32] + body, end]
    )
    assert decode(embedded, forged)[:2] == (OK, MIXED_ORIGINAL)
    assert original_or_none(bytepair.decompress, forged) is None
    assert original_or_none(container.decompress, forged) is None


def doubled(count):
    """A frame with a body of 10 + count bytes, and a chunk of twice count."""
    return coded(classic.pack_block({0: (1, 1)}, bytes(count)), b"\1\1" * count)


@pytest.mark.parametrize(
    ("frame", "original"),
    [
        (stored(b""), None),
        (stored(b"x" * 32), b"x" * 32),
        (stored(b"x" * 33), None),
        (skippable(b""), b""),
        (skippable(b"x" * 32), b""),
        (skippable(b"x" * 33), None),
        (coded(b"", b"x"), None),
        (doubled(10), None),
        (doubled(11), b"\1" * 22),
        (doubled(16), b"\1" * 32),
        (doubled(17), None),
    ],
)
def test_size_rules(embedded, frame, original):
    assert agreed(embedded, forge_stream([frame], chunk_limit=32)) == original


def test_random_tables_and_damaged_bodies_with_their_checks_repaired(embedded):
    rng, accepted = random.Random(0), 0
    for _ in range(1500):
        # Few symbols, so that rules often name themselves and later rules.
        symbols = rng.sample(range(256), 8)
        table = {symbol: tuple(rng.choices(symbols, k=2)) for symbol in symbols[:7]}
        body = classic.pack_block(table, bytes(rng.choices(symbols, k=30)))
        body = rng.choice([body, body * 2, flipped(body, rng.randrange(8 * len(body))), body[:-1]])
        blocks, chunk = Cursor(body, bytepair.BytepairError()), b""
        with suppress(bytepair.BytepairError):
            while True:
                chunk += classic.read_block(blocks, room=10_000)
        accepted += agreed(embedded, forge_stream([coded(body, chunk)])) is not None
    assert 300 < accepted < 1200


RUN = classic.encode(b"a" * 200)


@pytest.mark.parametrize(
    ("last_block", "output", "is_valid"),
    [
        (b"\1\0\0" + b"\1\0\0\x80" + b"\0\0" + b"x", b"x", True),
        (classic.pack_block({255: (255, 255)}, b"\xff"), b"\xff\xff", True),
        (classic.pack_block({}, b"\0"), b"\0", True),
        (classic.pack_block({}, b""), b"", False),
        (b"\1\0", b"", False),
    ],
    ids=["no members", "names itself", "forgets rules", "no payload", "cut head"],
)
def test_unusual_blocks(embedded, last_block, output, is_valid):
    chunk = b"a" * 200 + output
    packed = forge_stream([coded(RUN + last_block, chunk)])
    assert agreed(embedded, packed) == (chunk if is_valid else None)


@pytest.mark.parametrize("lean", [1, -1], ids=["left", "right"])
@pytest.mark.parametrize("depth", [32, 33])
def test_depth_limit(embedded, depth, lean):
    table = {symbol: (symbol - 1, 255)[::lean] for symbol in range(1, 41)}
    chunk = (b"\0" + b"\xff" * depth)[::lean] * 9
    packed = forge_stream([coded(classic.pack_block(table, bytes([depth]) * 9), chunk)])
    assert agreed(embedded, packed) == (chunk if depth == 32 else None)


def test_output_stops_at_the_declared_size(embedded):
    doubling = {symbol: (symbol - 1, symbol - 1) for symbol in range(1, 33)}
    packed = forge_stream([coded(classic.pack_block(doubling, b"\x20"), bytes(1000))])
    assert agreed(embedded, packed) is None
    assert decode(embedded, packed)[:2] == (INVALID, bytes(1000))


def test_concatenation_and_padding(embedded):
    fill = -len(MIXED) % 512
    for zeros in [0, fill, fill + 512, fill + 65024]:
        padded = MIXED + bytes(zeros)
        assert agreed(embedded, padded) == MIXED_ORIGINAL
        assert agreed(embedded, MIXED + padded + padded) == MIXED_ORIGINAL * 3
    for zeros in [1, fill - 1, fill + 1, 65536, fill + 65536]:
        assert agreed(embedded, MIXED + bytes(zeros)) is None
        assert agreed(embedded, MIXED + bytes(zeros) + MIXED) is None
    assert agreed(embedded, bytes(512) + MIXED) is None
    assert decode(embedded, MIXED + PROSE)[0] == INVALID


@pytest.mark.parametrize("kind", [0, 3, 4, 5, 0xFC])
def test_other_kinds_are_a_distinct_error(embedded, kind):
    header, frame, end = split_stream(forge_stream([coded(RUN, b"a" * 200)]))
    packed = resealed([header, frame[:31] + bytes([kind]) + frame[32:], end])
    assert decode(embedded, packed)[:2] == (UNSUPPORTED, b"")


def test_a_vocabulary_or_a_newer_version_is_a_distinct_error(embedded):
    for version_and_flags, vocabulary_id in [(b"\1\1\0", b"12345678"), (b"\2\0\0", b"")]:
        header = MIXED[:4] + version_and_flags + MIXED[7:12] + vocabulary_id
        packed = header + struct.pack("<I", crc32(header)) + MIXED[16:]
        assert decode(embedded, packed)[:2] == (UNSUPPORTED, b"")


@on_posix("the example is built with cc")
def test_the_documented_example(tmp_path):
    (tmp_path / "example.c").write_text(code("embedded.md#example", "c"))
    subprocess.run([*CC, "-o", "example", "example.c", SOURCE], cwd=tmp_path, check=True)
    packed = bytepair.compress(PROSE, 3, chunk_size=16384)
    whole = subprocess.run([tmp_path / "example"], input=packed, capture_output=True)
    assert (whole.returncode, whole.stdout) == (0, PROSE)
    cut = subprocess.run([tmp_path / "example"], input=packed[:-1], capture_output=True)
    assert (cut.returncode, cut.stderr) == (1, b"error -3: discard the output\n")
