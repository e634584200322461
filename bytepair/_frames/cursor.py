"""A position in the original of a compressed file."""

import io
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import Decoded, decode_frames
from bytepair._frames.reader import PAST_THE_END, FrameReader, read_frames
from bytepair._frames.seek import StreamMap
from bytepair._frames.settings import Settings
from bytepair._system.buffers import Bytes
from bytepair._system.sources import FileSource


class Cursor(io.RawIOBase):
    """A raw reader that holds one chunk. No read spans two, so an error hides no verified byte."""

    closed = False  # BufferedReader asks for every line, and a plain attribute answers fastest

    def __init__(self, source: FileSource, settings: Settings) -> None:
        self.source, self._coder = source, ChunkCoder(settings)
        self._chunk, self._chunk_start, self.position = b"", 0, 0
        self._map: StreamMap | None = None
        # The chunks after the one in hand; None once the source has been moved.
        self._chunks: Iterator[Decoded] | None = self._decode(FrameReader(settings.vocabulary))

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open, since a BufferedReader flushes its raw file when it is collected."""

    def tell(self) -> int:
        return self.position

    def readinto(self, buffer: Any) -> int:
        piece = self.take(len(buffer))
        buffer[: len(piece)] = piece
        return len(piece)

    def take(self, size: int) -> Bytes:
        """Up to `size` bytes of one chunk; none only at the end."""
        if self.position == self._chunk_start + len(self._chunk):
            if self._chunks is None:
                vocabulary = self._coder.settings.vocabulary
                self._chunks = self._decode(self._mapped().reader_at(self.position, vocabulary))
            if following := next(self._chunks, None):
                self._chunk_start, self._chunk = following[0].start, following[1]
        start = self.position - self._chunk_start
        piece = memoryview(self._chunk)[start : start + size]
        self.position += len(piece)
        return self._chunk if len(piece) == len(self._chunk) else piece  # whole, it needs no copy

    def read_up_to(self, size: int) -> bytes:
        """Fewer than `size` bytes only at the end. It reserves no more memory than it fills."""
        pieces = []
        while size and (piece := self.take(size)):
            pieces.append(piece)
            size -= len(piece)
        return b"".join(pieces)

    def move_to(self, offset: int, whence: int = io.SEEK_SET) -> int | None:
        """Seek, but not past either end. The new position, or None if a pipe has passed it."""
        if whence != io.SEEK_SET:
            offset += self.position if whence == io.SEEK_CUR else self._size()
        offset = max(offset, 0)
        if self._reader.stream and self._reader.between_streams and self.source.seekable:
            self._chunks = None  # they have met the end, but a stream may have been appended since
        if self._chunk_start <= offset <= self._chunk_start + len(self._chunk):
            self.position = offset
        elif self.source.seekable:
            self._chunk, self._chunk_start = b"", self._mapped().clamp(offset)
            self.position = self._chunk_start
        elif offset < self.position:
            return None
        else:
            while self.position < offset and self.take(min(offset - self.position, sys.maxsize)):
                pass
        return self.position

    def forget_progress(self) -> None:
        """Drop all that an exception may have left half done. The chunk in hand is verified."""
        self._chunks = self._map = None

    def _size(self) -> int:
        """In a source that cannot seek, this moves to the end."""
        if self.source.seekable:
            return self._mapped().clamp()
        self.move_to(PAST_THE_END)
        return self.position

    def _decode(self, reader: FrameReader) -> Iterator[Decoded]:
        frames = read_frames(self.source, reader, self.position, self._coder.settings.threads > 1)
        self._reader = reader
        # One frame may be all that a seek wants, so only the second sets the threads to work.
        return decode_frames(chain(islice(frames, 1), [None], frames), self._coder)

    def _mapped(self) -> StreamMap:
        self._chunks = None
        self._map = self._map or StreamMap(self.source)
        return self._map
