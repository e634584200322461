"""The one way to read what an input holds, whatever its format."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext

from bytepair._cli.files.inputs import Input
from bytepair._foreign.decoders import DECODERS
from bytepair._foreign.members import decode_members
from bytepair._foreign.nesting import unwrap
from bytepair._format.container import (
    RECORD_SIZE,
    SIGNATURE_SIZE,
    Frame,
    compressed_format,
    has_suffix,
    tells_format,
)
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.live import Snapshot
from bytepair._frames.reader import Feed, FrameReader, read_events
from bytepair._frames.settings import Settings
from bytepair._system.sources import PAUSE_SECONDS

_SMALL_SIZE = 16 << 10


class Content:
    """`format` names the compressed format that the input starts as, if any."""

    def __init__(self, source: Input, settings: Settings) -> None:
        self.source, self.coder = source, ChunkCoder(settings)
        self.snapshot = Snapshot(source.descriptor) if source.is_regular else None
        self._start, self._has_ended = b"", False
        while not tells_format(self._start):  # a live log may have no more than one short line
            self._start += (piece := source.read_some(SIGNATURE_SIZE - len(self._start)))
            if not piece:
                self._has_ended = not source.is_regular  # a terminal would wait for a second end
                break
        self.format = compressed_format(self._start)
        # A .bpe name on data that no decoder knows is damage, and must not pass for plain text.
        self.is_bytepair = self.format == "bytepair" or (
            has_suffix(source.operand) and self.format not in DECODERS
        )
        self.is_plain = self.format is None and not self.is_bytepair
        self.position = 0  # of the next byte that pieces() gives
        self._feed = Feed(FrameReader(settings.vocabulary))

    def text(self, may_be_live: bool = True) -> Iterator[bytes]:
        """What is left once every layer of compression is taken off."""
        return self.unwrapped(self.original(may_be_live) if self.is_bytepair else self.pieces())

    def unwrapped(self, outermost: Iterator[bytes]) -> Iterator[bytes]:
        """As text(), from the chunks of bytepair data or the pieces of any other."""
        return unwrap(outermost, self.coder, layers_off=int(self.is_bytepair))

    def decoded_once(self) -> Iterator[bytes]:
        """What was given to the last compressor; or the input itself, if no decoder knows it."""
        if self.format in DECODERS:
            return decode_members(self.format, self.pieces())
        return self.original(may_be_live=False) if self.is_bytepair else self.pieces()

    def pieces(self, stop: int = sys.maxsize) -> Iterator[bytes]:
        """The input's own bytes, as far as they have been written or up to position `stop`."""
        start, self._start = self._start, b""
        self.position += len(start)
        yield from filter(None, [start])
        while stop > self.position and not self._has_ended:
            if not (piece := self.source.read_some(min(stop - self.position, MIB))):
                return
            self.position += len(piece)
            yield piece

    def original(self, may_be_live: bool = True) -> Iterator[bytes]:
        """All the chunks of bytepair data."""
        yield from self.chunks()
        self.check_end(may_be_live)

    def chunks(self, stop: int = sys.maxsize) -> Iterator[bytes]:
        """The verified chunks of the whole frames in pieces(). A later call goes on from there."""
        return (chunk for _, chunk in decode_frames(self._frames(stop), self.coder))

    def check_end(self, may_be_live: bool = True) -> None:
        """Raise if the input stops inside a stream. Only a regular file can be seen to be live."""
        with self._allowing_no_end() if may_be_live else nullcontext():
            self._feed.finish()

    def frames(self, skips: Callable[[Frame], bool] | None = None) -> Iterator[Frame | None]:
        """All the frames of bytepair data. Those that it `skips` may come without their bodies."""
        # A small file is read sooner at once than record by record.
        if not (self.snapshot and self.snapshot.size > _SMALL_SIZE and self.source.seekable):
            yield from self._frames(sys.maxsize)
            self.check_end()
            return
        self.seek(0)
        with self._allowing_no_end():
            events = read_events(self.source, self._feed.reader, skips=skips)
            yield from (event for event in events if isinstance(event, Frame))

    def with_body(self, frame: Frame) -> Frame:
        """One that frames() has given, with its body read now if that was skipped."""
        if frame.body:
            return frame
        body = self.source.read_at(frame.position + RECORD_SIZE, frame.record.body_size)
        self.source.seek(self._feed.reader.position)
        return frame._replace(body=body)

    def go_to(self, reader: FrameReader) -> None:
        """Go on from where this reader stands."""
        self._feed = Feed(reader)
        self.seek(reader.position)

    def seek(self, position: int) -> None:
        """Make pieces() go on from here."""
        self._start, self.position = b"", position
        self.source.seek(position)

    def _allowing_no_end(self) -> AbstractContextManager[None]:
        return self.snapshot.allowing_no_end(self._feed.reader) if self.snapshot else nullcontext()

    def _frames(self, stop: int) -> Iterator[Frame | None]:
        source, has_threads = self.source, self.coder.settings.threads > 1
        for piece in self.pieces(stop):
            self._feed.push(piece)
            yield from self._feed.frames()
            if has_threads and not (source.is_regular or source.has_input_within(PAUSE_SECONDS)):
                yield None  # what the threads hold must not wait for the writer
