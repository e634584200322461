"""What grep is to search in a file: its original if it is compressed, and otherwise itself."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import Input
from bytepair._format.container import MAGIC, SIGNATURE_SIZE, check_magic, has_suffix, other_format
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.reader import FrameReader, read_frames
from bytepair._frames.settings import Settings
from bytepair._system.buffers import Bytes
from bytepair._system.sources import Source


class _Rejoined(Source):
    """A source with its first bytes put back."""

    def __init__(self, start: bytes, rest: Input) -> None:
        self._start, self._rest = start, rest

    def read(self, size: int) -> Bytes:
        piece, self._start = self._start[:size], self._start[size:]
        return piece + self._rest.read(size - len(piece))

    def pauses_within(self, size: int) -> bool:
        return self._rest.pauses_within(max(size - len(self._start), 0))


def content_of(source: Input, settings: Settings) -> Iterator[Bytes] | None:
    """None if it is a plain file that grep can read for itself."""
    start, reader = b"", FrameReader(settings.vocabulary)
    live_end = source.allowing_live_end(reader)
    # No magic number holds a newline, and a live log may have no more than one short line.
    while len(start) < SIGNATURE_SIZE and b"\n" not in start:
        if not (piece := source.read_some(SIGNATURE_SIZE - len(start))):
            break
        start += piece
    if start.startswith(MAGIC) or has_suffix(source.name):
        check_magic(start, 0)

        def chunks() -> Iterator[Bytes]:
            rest = _Rejoined(start, source)
            frames = read_frames(rest, reader, tell_pauses=settings.threads > 1)
            with live_end:
                yield from (chunk for _, chunk in decode_frames(frames, ChunkCoder(settings)))

        return chunks()
    if name := other_format(start):
        raise Refusal(f"{source.name} is {name} data, which bytepair cannot search")
    if source.is_regular and source.seekable:
        source.seek(0)
        return None
    return chain([start], iter(partial(source.read_some, MIB), b"") if start else ())
