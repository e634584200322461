"""Compressed data within compressed data, as in a.log.gz.bpe. Each layer is known by its start."""

from collections.abc import Generator, Iterator
from itertools import chain

from bytepair._errors import DamageError, TruncatedError
from bytepair._foreign.decoders import DECODERS
from bytepair._foreign.members import MAX_WINDOW, ForeignDataError, decode_members
from bytepair._format.container import SIGNATURE_SIZE, compressed_format, tells_format
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.reader import Feed, FrameReader

MAX_LAYERS = 4  # data can be made to hold itself
# For a layer within zstd or xz data, so that large windows cannot add up. xz -9 needs 64 MiB.
MAX_INNER_WINDOW = 128 * MIB


def unwrap(pieces: Iterator[bytes], coder: ChunkCoder, layers_off: int = 0) -> Iterator[bytes]:
    """What is left when no layer is. `layers_off` counts those that the caller has taken off."""
    max_window = MAX_WINDOW
    while True:
        start = yield from _start_of(pieces)
        pieces = chain([start] if start else [], pieces)
        if (name := compressed_format(start[:SIGNATURE_SIZE])) is None:
            yield from pieces
            return
        if (layers_off := layers_off + 1) > MAX_LAYERS:
            raise ForeignDataError(f"it is compressed more than {MAX_LAYERS} times over")
        if name == "bytepair":
            pieces = _decode_streams(pieces, coder)
        elif name in DECODERS:
            pieces = decode_members(name, pieces, max_window)
            max_window = MAX_INNER_WINDOW if name in ("zstd", "xz") else max_window
        else:
            raise ForeignDataError(f"it holds {name} data, which bytepair cannot read")


def _start_of(pieces: Iterator[bytes]) -> Generator[bytes, None, bytes]:
    """Returns enough pieces to tell the format, joined.

    It yields only the pauses, and before an error the few bytes of text that it was holding back.
    """
    start = b""
    try:
        while not tells_format(start) and (piece := next(pieces, None)) is not None:
            start += piece
            if not piece:
                yield b""
    except Exception:
        if start and compressed_format(start) is None:
            yield start
        raise
    return start


def _decode_streams(pieces: Iterator[bytes], coder: ChunkCoder) -> Iterator[bytes]:
    feed = Feed(FrameReader(coder.settings.vocabulary))
    for piece in chain(pieces, [None]):
        try:
            if piece is None:
                feed.finish()
            elif piece:
                feed.push(piece)
                yield from (chunk for _, chunk in decode_frames(feed.frames(), coder))
            else:
                yield b""
        except (DamageError, TruncatedError) as error:  # its offsets are not the file's
            raise ForeignDataError(f"in the bytepair data that it holds, {error}") from None
