import array
import copy
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import noise, text

from bytepair import (
    BytepairCompressor,
    BytepairDecompressor,
    BytepairError,
    TruncatedError,
    compress,
    decompress,
)

ORIGINAL = text(2500) + noise(500)
PACKED = compress(ORIGINAL, chunk_size=700)


@given(st.integers(1, 4000), st.integers(1, 4000))
def test_any_input_step_and_max_length(step, max_length):
    decompressor, output, position = BytepairDecompressor(), b"", 0
    packed = PACKED + b"after"
    while not decompressor.eof:
        size = step if decompressor.needs_input else 0
        piece = decompressor.decompress(packed[position : position + size], max_length)
        position += size
        assert len(piece) <= max_length
        assert len(piece) == max_length or decompressor.needs_input or decompressor.eof
        output += piece
    assert output == ORIGINAL
    assert decompressor.unused_data + packed[position:] == b"after"


def test_max_length_zero_only_takes_input():
    decompressor = BytepairDecompressor()
    assert decompressor.decompress(PACKED, 0) == b""
    assert not decompressor.needs_input and not decompressor.eof
    with pytest.raises(ValueError, match="still waiting"):
        decompressor.finish()
    assert decompressor.decompress(b"", max_length=len(ORIGINAL)) == ORIGINAL
    assert decompressor.eof


def test_max_length_bounds_memory_by_a_frame():
    packed, decompressor = compress(bytes(32 << 20)), BytepairDecompressor()
    tracemalloc.start()
    try:
        assert decompressor.decompress(packed, 10) == bytes(10)
        assert tracemalloc.get_traced_memory()[1] < 3 << 20
    finally:
        tracemalloc.stop()


def test_a_decompressor_reads_one_stream():
    decompressor = BytepairDecompressor()
    assert decompressor.decompress(PACKED * 2) == ORIGINAL
    assert (decompressor.eof, decompressor.needs_input) == (True, False)
    assert decompressor.unused_data == PACKED
    with pytest.raises(EOFError):
        decompressor.decompress(b"")


@pytest.mark.parametrize("threads", [1, 2])
def test_flush_makes_all_input_decodable(threads):
    compressor = BytepairCompressor(threads=threads, chunk_size=40_000)
    decompressor = BytepairDecompressor()
    for message in b"a", text(80_000), b"", text(100_001):
        assert decompressor.decompress(compressor.compress(message) + compressor.flush()) == message
        assert compressor.flush() == b""
    assert decompressor.decompress(compressor.finish()) == b""
    assert decompressor.eof


def test_no_call_follows_finish():
    compressor = BytepairCompressor()
    assert compressor.finish() == compress(b"")
    for call in compressor.finish, compressor.flush, lambda: compressor.compress(b""):
        with pytest.raises(ValueError, match="finished"):
            call()


def test_a_data_error_is_raised_again():
    decompressor = BytepairDecompressor()
    for data in b"no bytepair data at all", PACKED, b"":
        with pytest.raises(BytepairError, match="not bytepair data"):
            decompressor.decompress(data)
    with pytest.raises(BytepairError, match="not bytepair data"):
        decompressor.finish()


def test_misuse_leaves_the_objects_working():
    compressor, decompressor = BytepairCompressor(), BytepairDecompressor()
    for call in compress, decompress, compressor.compress, decompressor.decompress:
        for wrong in "text", 3, None, memoryview(b"abcd")[::2]:
            with pytest.raises(TypeError):
                call(wrong)
    assert decompressor.decompress(compressor.compress(b"x") + compressor.finish()) == b"x"


@pytest.mark.parametrize(
    "buffer",
    [
        array.array("d", range(500)),
        np.arange(600, dtype=">i4").reshape(20, 30),
        np.ones(300, dtype="i2,c16"),
        np.zeros((0, 3)),
        np.array(1.5),
        memoryview(ORIGINAL)[100:],
    ],
    ids=["array", "matrix", "records", "empty", "scalar", "slice"],
)
def test_any_contiguous_buffer(buffer):
    compressor = BytepairCompressor(chunk_size=1001)
    expected = compress(buffer.tobytes(), chunk_size=1001)
    assert compress(buffer, chunk_size=1001) == expected
    assert compressor.compress(buffer) + compressor.finish() == expected


def test_compressed_data_may_have_wide_items():
    words = array.array("I", compress(noise(20)))
    assert decompress(words) == BytepairDecompressor().decompress(words) == noise(20)


def test_a_buffer_is_free_once_the_call_returns():
    buffer, compressor = bytearray(noise(200_000)), BytepairCompressor(threads=2, chunk_size=40_000)
    packed = compressor.compress(buffer)
    buffer.clear()
    assert decompress(packed + compressor.finish()) == noise(200_000)


@pytest.mark.parametrize("kind", [BytepairCompressor, BytepairDecompressor])
@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy])
def test_objects_cannot_be_pickled(kind, duplicate):
    with pytest.raises(TypeError, match="cannot pickle"):
        duplicate(kind())


@pytest.mark.parametrize("packed", [b"", b"junk", PACKED[:-1] + b"?"])
def test_errors_can_be_pickled(packed):
    with pytest.raises(BytepairError) as raised:
        decompress(packed)
    restored = pickle.loads(pickle.dumps(raised.value))
    assert (type(restored), restored.args) == (raised.type, raised.value.args)
    assert isinstance(restored, EOFError) == isinstance(restored, TruncatedError) == (not packed)
