"""A position in the original of a compressed file."""

import io
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import Decoded, decode_frames
from bytepair._frames.reader import NO_BODIES, FrameReader, read_frames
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
        self._has_met_end: list[None] = []  # filled by the frames, which must not refer to self
        # What follows the chunk; None once the source has been moved.
        self._chunks: Iterator[Decoded] | None = self._decode(FrameReader(settings.vocabulary))

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        """There is nothing to close, and a buffer that is collected later still flushes this."""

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
        return self._chunk if len(piece) == len(self._chunk) else piece  # this saves a copy

    def move_to(self, offset: int) -> bool:
        """Go to the offset, or to the end if that comes first. False if a pipe has passed it."""
        if self._has_met_end and self.source.seekable:
            self._chunks = None  # a stream may have been appended since
        if self._chunk_start <= offset <= self._chunk_start + len(self._chunk):
            self.position = offset
        elif self.source.seekable:
            self._chunk, self._chunk_start = b"", self._mapped().clamp(offset)
            self.position = self._chunk_start
        elif offset < self.position:
            return False
        else:
            while self.position < offset and self.take(min(offset - self.position, sys.maxsize)):
                pass
        return True

    def forget_progress(self) -> None:
        """Drop all that an exception may have left half done. The chunk in hand is verified."""
        self._chunks = self._map = None

    def size(self) -> int:
        """In a source that cannot seek, this moves to the end."""
        if self.source.seekable:
            return self._mapped().clamp()
        self.move_to(NO_BODIES)
        return self.position

    def _decode(self, reader: FrameReader) -> Iterator[Decoded]:
        frames = read_frames(self.source, reader, self.position, self._coder.settings.threads > 1)
        self._has_met_end = []
        frames = chain(frames, map(self._has_met_end.append, [None]))
        # One frame may be all that a seek wants, so only the second sets the threads to work.
        return decode_frames(chain(islice(frames, 1), [None], frames), self._coder)

    def _mapped(self) -> StreamMap:
        self._chunks = None
        self._map = self._map or StreamMap(self.source)
        return self._map


class BufferedCursor:
    """Lines and short reads come from `buffer`. All else takes from the cursor, to save a copy."""

    BUFFER_SIZE = 32 << 10

    def __init__(self, source: FileSource, settings: Settings) -> None:
        self.cursor = Cursor(source, settings)
        self.buffer = io.BufferedReader(self.cursor, self.BUFFER_SIZE)

    def _unbuffered(self) -> Cursor:
        """What the buffer holds is always of the cursor's chunk, so it can be put back."""
        unread = self.buffer.read(self.cursor.position - self.buffer.tell())
        self.cursor.position -= len(unread)
        return self.cursor

    def read(self, size: int) -> bytes:
        cursor, pieces = self._unbuffered(), []
        while size and (piece := cursor.take(size)):
            pieces.append(piece)
            size -= len(piece)
        return b"".join(pieces)

    def read1(self, size: int) -> bytes:
        return bytes(self._unbuffered().take(size)) if size else b""

    def readinto(self, view: memoryview) -> int:
        cursor, filled = self._unbuffered(), 0
        while filled < len(view) and (piece := cursor.take(len(view) - filled)):
            view[filled : filled + len(piece)] = piece
            filled += len(piece)
        return filled

    def peek(self, size: int) -> bytes:
        data = self.read1(max(size, io.DEFAULT_BUFFER_SIZE))
        self.cursor.position -= len(data)
        return data

    def seek(self, offset: int, whence: int) -> int | None:
        """The new position, or None if that is behind in a source that cannot seek."""
        cursor = self._unbuffered()
        if whence != io.SEEK_SET:
            offset += cursor.position if whence == io.SEEK_CUR else cursor.size()
        return cursor.position if cursor.move_to(max(offset, 0)) else None
