"""Streams in the format of Gage's 1994 program: see docs/format-1994.md."""

from collections.abc import Callable, Iterator
from functools import partial

from bytepair import _core
from bytepair._errors import BytepairError, TruncatedError
from bytepair._format.container import MAX_CHUNK_SIZE
from bytepair._format.levels import MIB
from bytepair._system.buffers import Bytes
from bytepair._system.pool import ordered_map

CHUNK_SIZE = MIB  # of input for each write of blocks

Read = Callable[[int], bytes]
Write = Callable[[Bytes], object]


def _encode(chunk: bytes, level: int) -> bytes:
    # Each block that shrinks saves a byte or more, and adds at most one six-byte plain head.
    blocks = _core.Workspace().gage_encode(chunk, level, 2 * len(chunk) + 1024)
    assert blocks is not None
    return blocks


def _chunks(read_exactly: Read) -> Iterator[bytes]:
    yield (chunk := read_exactly(CHUNK_SIZE))  # even the empty file has a block
    while len(chunk) == CHUNK_SIZE and (chunk := read_exactly(CHUNK_SIZE)):
        yield chunk


def compress_1994(read_exactly: Read, write: Write, level: int, threads: int) -> None:
    encode = partial(_encode, level=level)
    for blocks in ordered_map(encode, _chunks(read_exactly), threads, CHUNK_SIZE):
        write(blocks)


def decompress_1994(read_some: Read, write: Write) -> None:
    workspace, unread, position = _core.Workspace(), memoryview(b""), 0
    while True:
        try:
            sizes = workspace.gage_measure(unread)
        except ValueError as cause:
            raise BytepairError(f"invalid block at offset {position}: {cause}") from None
        if sizes is None:
            if not (piece := read_some(MIB)):
                break
            unread = memoryview(b"".join((unread, piece)))
            continue
        block_size, original_size = sizes
        if original_size > MAX_CHUNK_SIZE:
            raise BytepairError(f"the block at offset {position} expands past the limit, 64 MiB")
        original = _core.Draft(original_size)
        workspace.gage_decode(unread, original)
        write(original.finish())
        unread, position = unread[block_size:], position + block_size
    if unread:
        raise TruncatedError(f"the input ends inside the block at offset {position}")
    if position == 0:
        raise TruncatedError("the input is empty: no block at offset 0")
