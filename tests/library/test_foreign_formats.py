"""The loop that decodes gzip, zstd, xz and bzip2, and the layers around it."""

import gzip
import lzma
import random
import struct
import sys
import zlib

import pytest
import zstandard
from packers import FOREIGN
from support import LOG, PROSE, noise, text

from bytepair import compress
from bytepair._errors import DamageError
from bytepair._foreign.members import MAX_PIECE_SIZE, ForeignDataError, decode_members
from bytepair._foreign.nesting import unwrap
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.settings import checked_settings

MIB = 1 << 20
each_format = pytest.mark.parametrize("name", FOREIGN)


def cut_up(data, size):
    return (data[start : start + size] for start in range(0, len(data), size))


def unwrapped(data, size=MIB):
    pieces = list(unwrap(cut_up(data, size), ChunkCoder(checked_settings())))
    assert all(pieces)
    return b"".join(pieces)


def skippable(body, kind=0):
    return struct.pack("<II", 0x184D2A50 + kind, len(body)) + body


@each_format
@pytest.mark.parametrize("size", [1, 7, 70_000])
def test_every_member_is_read_however_the_input_is_cut_up(name, size):
    parts = [b"", LOG[:3000], b"", noise(500), bytes(300_000), b"x"]
    assert unwrapped(b"".join(map(FOREIGN[name], parts)), size) == b"".join(parts)


def test_zstd_blocks_of_every_kind_and_skippable_frames():
    rng, original, packed = random.Random(1), b"", skippable(b"note", 15)
    for has_size in False, True:
        parts = [rng.choice([bytes, noise, text])(rng.choice([1, 99, 200_000])) for _ in range(40)]
        size = sum(map(len, parts)) if has_size else -1
        compressor = zstandard.ZstdCompressor().compressobj(size)
        for part in parts:
            packed += compressor.compress(part)
            packed += compressor.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
        packed += compressor.flush() + skippable(b"") + skippable(noise(100_000))
        original += b"".join(parts)
    assert unwrapped(packed) == unwrapped(packed, 1001) == original


@each_format
def test_a_cut_anywhere_is_an_error(name):
    first, second = FOREIGN[name](LOG[:200]), FOREIGN[name](PROSE[:200])
    for size in set(range(len(first + second))) - {len(first)}:
        with pytest.raises(ForeignDataError, match=r"cut short|what follows"):
            list(decode_members(name, [(first + second)[:size]]))


@each_format
def test_no_damaged_byte_changes_the_result_unnoticed(name):
    packed, errors = FOREIGN[name](LOG[:200]) + FOREIGN[name](PROSE[:200]), 0
    for at in range(len(packed)):
        damaged = packed[:at] + bytes([packed[at] ^ 0x10]) + packed[at + 1 :]
        try:
            assert b"".join(decode_members(name, [damaged])) == LOG[:200] + PROSE[:200]
        except ForeignDataError:
            errors += 1
    assert errors > 0.9 * len(packed)


@each_format
@pytest.mark.parametrize(
    "rubbish", [b"\n", b"some plain text follows", bytes(4) + b"x", compress(b"")]
)
def test_what_follows_the_last_member_is_an_error(name, rubbish):
    packed = FOREIGN[name](LOG)
    with pytest.raises(ForeignDataError, match=f"at offset {len(packed)} is not {name} data"):
        unwrapped(packed + rubbish)


@each_format
@pytest.mark.parametrize("zeros", [3, 8, 100_000])
def test_padding_is_allowed_where_the_formats_own_program_allows_it(name, zeros):
    packed = FOREIGN[name](b"line\n") + bytes(zeros)
    for copies in 1, 2:
        if name == "gzip" or (name == "xz" and zeros % 4 == 0):
            assert unwrapped(packed * copies, 999) == b"line\n" * copies
        else:
            with pytest.raises(ForeignDataError, match="what follows"):
                unwrapped(packed * copies, 999)


@each_format
def test_a_bomb_comes_in_bounded_pieces(name):
    sizes = list(map(len, decode_members(name, [FOREIGN[name](bytes(12 * MIB))])))
    assert sum(sizes) == 12 * MIB and max(sizes) <= MAX_PIECE_SIZE


def zstd_with_window(log):
    """One last, raw block."""
    return zstandard.FRAME_HEADER + bytes([0, log - 10 << 3, 1 << 3 | 1, 0, 0]) + b"x"


def xz_with_window(log):
    packed = bytearray(lzma.compress(b"x", preset=0))
    packed[16] = 2 * (log - 12)  # the dictionary's size, in the first block's header
    packed[20:24] = struct.pack("<I", zlib.crc32(packed[12:20]))
    return bytes(packed)


@pytest.mark.parametrize("with_window", [zstd_with_window, xz_with_window])
def test_windows_have_a_limit_that_is_lower_within_another_window(with_window):
    assert unwrapped(compress(gzip.compress(with_window(31)))) == b"x"
    assert unwrapped(zstandard.compress(with_window(27))) == b"x"
    with pytest.raises(ForeignDataError, match="needs a window of over 128 MiB"):
        unwrapped(zstandard.compress(with_window(28)))


def test_a_window_past_the_limit_is_named():
    with pytest.raises(ForeignDataError, match="needs a window of over 2,048 MiB"):
        unwrapped(zstd_with_window(32))


def test_layers_have_a_limit():
    packed = LOG
    for pack in [FOREIGN["xz"], compress, gzip.compress, compress]:
        packed = pack(packed)
        assert unwrapped(packed, 100) == LOG
    with pytest.raises(ForeignDataError, match="more than 4 times"):
        unwrapped(gzip.compress(packed))


@pytest.mark.parametrize(
    "data",
    [
        *(b"", b"B", b"BZh", b"BZh9 is a postcode\n", b"BZh91AY&SY starts a bzip2 file\n"),
        *(b"\x1f\x8b", b"\x1f\x8bx" * 9, b"\xfd7zXY" * 9, b"(\xb5/", b"P*M is text", b"\x89BP"),
    ],
)
def test_what_only_begins_like_a_magic_number_is_plain(data):
    assert unwrapped(data) == unwrapped(data, 1) == unwrapped(gzip.compress(data)) == data


def test_only_damage_to_the_outer_file_is_what_recover_mends():
    def damaged_after(piece):
        yield piece
        raise DamageError("outer")

    coder, given = ChunkCoder(checked_settings()), []
    for piece in compress(LOG)[:-1], gzip.compress(LOG)[:-1], b"B":
        with pytest.raises(DamageError, match="outer"):
            given += unwrap(damaged_after(piece), coder)
    assert b"".join(given) == LOG + LOG + b"B"
    with pytest.raises(ForeignDataError, match="in the bytepair data that it holds"):
        unwrapped(gzip.compress(compress(LOG)[:-1]))


def test_a_python_that_lacks_a_library_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "bz2", None)
    with pytest.raises(ForeignDataError, match="without support for bzip2"):
        unwrapped(FOREIGN["bzip2"](LOG))
