"""Files that are still being written, or whose writer died. These are all the rules:

1. Every writer of a regular file holds its WriterLock while it has a stream open there.
2. A file with no end record is *live* while that lock is held, and otherwise *cut*. Commands that
   look into a log read a live file up to its last whole frame, and fail at the end of a cut one.
3. An appender takes the lock, and then ends a cut stream if its last frame is whole. It refuses,
   and changes nothing, if a frame is torn, if the file needs another vocabulary, or if the file
   has no end and no lock can show that its writer is dead.
4. An append that fails is cut back to its last flush, or else to the old end, and its stream is
   ended. With no room for the end it leaves whole frames, which rule 3 ends.
"""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from bytepair._errors import BytepairError, TruncatedError
from bytepair._frames.ending import missing_end
from bytepair._frames.reader import FrameReader
from bytepair._frames.seek import streams_from_end
from bytepair._frames.settings import Settings
from bytepair._frames.writer import FrameWriter
from bytepair._system import can_seek, has_writer, is_open_for_writing, version
from bytepair._system.buffers import Bytes
from bytepair._system.reopening import name_of, reader_of
from bytepair._system.sinks import flush_all, write_all
from bytepair._system.sources import FileSource
from bytepair._system.writer_lock import WriterLock


class Snapshot:
    """A regular file's size at one moment, and whether it was live then."""

    def __init__(self, descriptor: int) -> None:
        self.size, self.is_live = -1, False
        # A writer may finish between the two checks, so repeat until the size holds still.
        while not self.is_live and self.size != (size := os.fstat(descriptor).st_size):
            self.size = size
            # An appender takes no lock before its first frame.
            self.is_live = has_writer(descriptor) or (not size and is_open_for_writing(descriptor))

    @contextmanager
    def allowing_no_end(self, reader: FrameReader) -> Iterator[None]:
        """Within the block, a missing end is no error in a stream that is live, or began since."""
        try:
            yield
        except TruncatedError:
            if not (self.is_live or reader.header_position >= self.size > 0):
                raise


class StreamSink:
    """Takes one stream to a file. Call close() whether or not the stream was finished."""

    def __init__(self, file: IO[bytes], owns_file: bool = False) -> None:
        self.file, self.lock = file, WriterLock(file, owns_file)

    def claim(self) -> None:
        """Become the file's one writer. The first write does this."""
        if self.lock.descriptor is not None:
            self.lock.acquire()

    def write(self, data: Bytes) -> None:
        self.claim()
        write_all(self.file, bytes(data))  # some files take no other type

    def flush(self, is_finished: bool = False) -> None:
        """Keep all that was written, which must end with a whole frame."""
        if hasattr(self.file, "flush"):
            flush_all(self.file)

    def close(self) -> None:
        self.lock.release()


class AppendingSink(StreamSink):
    """Adds the stream after those that the file holds."""

    # The _state() after the last finished append, so that `c -c * >> FILE` checks FILE only once.
    _known_whole: object = None

    def __init__(self, file: IO[bytes], settings: Settings, owns_file: bool = False) -> None:
        super().__init__(file, owns_file)
        self._settings = settings
        self._start = 0  # the position of this stream in the file
        self._kept: int | None = None  # the size that a failure cuts the file back to
        # Refuse early if possible. A live file has no end to check, so claim() checks again.
        if self.lock.try_acquire():
            try:
                self._go_to_end()
            finally:
                self.lock.release()

    def claim(self) -> None:
        if not self.lock.is_held:
            self.lock.acquire()
            if (end := self._go_to_end()) is not None:
                self._start = self._kept = end

    def write(self, data: Bytes) -> None:
        try:
            super().write(data)
        except OSError:
            self.close()  # now, since the owner may be killed, or may never close its file
            raise

    def flush(self, is_finished: bool = False) -> None:
        super().flush()
        if self._kept is not None:
            self._kept = None if is_finished else self.file.tell()
            if is_finished:
                AppendingSink._known_whole = self._state()

    def close(self) -> None:
        try:
            self._cut_back()
        finally:
            super().close()

    def follows_text(self) -> bool:
        """Claim the file, and tell whether the streams before this one hold anything."""
        self.claim()
        with suppress(BytepairError), self._source() as source:
            if source is not None and self._start:
                return any(stream.original_size for stream in streams_from_end(source))
        return self._start > 0

    def _state(self) -> object:
        descriptor = self.lock.descriptor
        return descriptor and (version(os.fstat(descriptor)), self._settings.vocabulary)

    def _go_to_end(self) -> int | None:
        """The size of the file, once its last stream is ended. None if it cannot seek."""
        try:
            if not can_seek(self.file):
                return None
            self.file.seek(0, io.SEEK_END)
        except (AttributeError, ValueError):  # gzip's writers can seek, but not from the end
            return None
        # A buffer would keep the bytes of a failed write, and write them after the cut.
        if type(self.file) in (io.BufferedWriter, io.BufferedRandom):
            self.file = self.file.raw  # type: ignore[attr-defined]
        if self.file.tell() and (self._state() or object()) != self._known_whole:
            self._end_last_stream(0)
        return self.file.tell()

    def _end_last_stream(self, start: int) -> None:
        """Look only at the streams from position `start` on."""
        with self._source(start) as source:
            if source is None:
                return
            end = missing_end(source, self._settings, name_of(self.file), self.lock.excludes_all)
        size = self.file.tell()
        try:
            write_all(self.file, end)
            super().flush()  # while the lock is held
        except OSError:
            self._truncate(size)
            raise

    def _cut_back(self) -> None:
        kept, self._kept = self._kept, None
        # An error here must not hide the one that ended the append.
        with suppress(AttributeError, OSError, ValueError, BytepairError):
            if kept is not None and kept <= self.file.seek(0, io.SEEK_END):
                self._truncate(kept)
                if kept > self._start:
                    self.lock.excludes_all = True  # the stream to be ended is this writer's own
                    self._end_last_stream(self._start)

    def _truncate(self, size: int) -> None:
        self.file.truncate(size)
        self.file.seek(size)

    @contextmanager
    def _source(self, start: int = 0) -> Iterator[FileSource | None]:
        """What the file holds from `start`, if that can be read. It is left at its end."""
        with reader_of(self.file) as reader:
            try:
                if reader is not None:
                    reader.seek(start)
                yield None if reader is None else FileSource(reader)
            finally:
                self.file.seek(0, io.SEEK_END)


class TextAppender(FrameWriter):
    """Drops the byte order mark that a text encoder writes first, if the file has text already."""

    def __init__(self, sink: AppendingSink, settings: Settings) -> None:
        super().__init__(sink.write, settings)
        self._follows_text = sink.follows_text
        self.byte_order_mark = b""

    def _submit_chunks(self, window: memoryview, is_last: bool) -> int:
        mark, self.byte_order_mark = self.byte_order_mark, b""
        is_dropped = mark and window[: len(mark)] == mark and self._follows_text()
        start = len(mark) if is_dropped else 0
        return start + (super()._submit_chunks(window[start:], is_last) if window[start:] else 0)
