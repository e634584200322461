"""The one frame writer."""

from collections.abc import Callable, Iterable
from functools import partial

from zlib_ng.zlib_ng import crc32

from bytepair import _core
from bytepair._format.container import SKIPPABLE, Header, Record
from bytepair._format.index import StreamLedger
from bytepair._format.levels import LAST_CLASSIC_LEVEL
from bytepair._format.summary import Summary
from bytepair._frames.codecs import ChunkCoder, Encoded
from bytepair._frames.settings import Settings
from bytepair._frames.summarising import summarise, unfinished_line
from bytepair._system.buffers import Bytes, frozen
from bytepair._system.pool import OrderedPool

# A frame goes out in one write, so that a kill seldom tears it. A longer body is not worth a copy.
_MAX_JOINED_SIZE = 128 << 10

_Summarised = tuple[Encoded, Summary | None]


def _encode(coder: ChunkCoder, chunk: memoryview, line_before: bytes | None) -> _Summarised:
    frame = coder.encode(chunk)
    return frame, summarise(coder, chunk, frame, line_before)


class FrameWriter:
    """Cuts what it is given into chunks, and passes one stream's bytes to `emit`.

    After an error the stream has a gap, so the owner must call nothing but close().
    """

    def __init__(
        self, emit: Callable[[Bytes], object], settings: Settings, coder: ChunkCoder | None = None
    ) -> None:
        """Pass a `coder` to reuse its scratch memory over many short streams."""
        self._emit, self._settings = emit, settings
        self._coder = coder or ChunkCoder(settings)
        is_slow = settings.level > LAST_CLASSIC_LEVEL or settings.vocabulary is not None
        self._pool: OrderedPool[_Summarised] = OrderedPool(settings.threads, is_slow=is_slow)
        self._stream: StreamLedger | None = None
        # What the last chunk left of a line. With None, the next frame gets no summary.
        self._line_before: bytes | None = None if settings.level <= LAST_CLASSIC_LEVEL else b""
        # Chunks are cut from a window of `chunk_size` bytes, however those were split into writes.
        self._partial_window = bytearray()
        self._window_start = 0  # in the original
        self.room = settings.chunk_size  # how many more bytes complete the window
        self.size = 0  # the bytes of original that were written
        self._busy = False

    def write(self, data: Bytes) -> int:
        """Take `data`, which as a view must have items of one byte, and return its size."""
        size = len(data)
        # Python runs signal handlers only at calls and loops, and this branch has neither.
        if size < self.room and not self._busy:
            self._partial_window += data
            self.room -= size
            self.size += size
            return size
        self._become_busy()
        with memoryview(data) as view:
            start = 0
            while (stop := start + self.room) <= size:
                if self._partial_window:
                    self._partial_window += view[start:stop]
                    window, self._partial_window = memoryview(self._partial_window), bytearray()
                else:
                    window = memoryview(frozen(view, start, stop))
                rest = window[self._submit_chunks(window, is_last=False) :]
                if len(rest) > stop - start:
                    self._partial_window += rest
                start = stop + len(self._partial_window) - len(rest)
                self.room = self._settings.chunk_size - len(self._partial_window)
            self._partial_window += view[start:]
        self.room -= size - start
        self.size += size
        self._busy = False
        return size

    @property
    def size_emitted(self) -> int:
        """How much of what was written is in the frames emitted so far."""
        return self._stream.original_size if self._stream else 0

    def flush(self, is_last: bool = False) -> None:
        """End the frame, and emit all that was written."""
        self._become_busy()
        window, self._partial_window = memoryview(self._partial_window), bytearray()
        self.room = self._settings.chunk_size
        if window:
            self._submit_chunks(window, is_last=True)
        self._put_frames(self._pool.drain())
        self._busy = is_last

    def finish(self) -> None:
        self.flush(is_last=True)
        stream, header = self._begun(tag=0)
        self._emit(header + stream.ending())
        self.close()

    def close(self) -> None:
        """Release the threads. This does not end the stream."""
        self._pool.close()

    def _become_busy(self) -> None:
        # The file's lock is reentrant, so a signal handler could otherwise write in mid-frame.
        if self._busy:
            raise RuntimeError("reentrant call to a bytepair writer")
        self._busy = True

    def _chunk_ends(self, window: memoryview, offset: int, is_last: bool) -> list[int]:
        settings = self._settings
        if not settings.cuts_by_content:
            return [len(window)]
        return _core.cut_window(window, settings.level, settings.shapes, offset, is_last)

    def _submit_chunks(self, window: memoryview, is_last: bool) -> int:
        """Returns how much of the window they took."""
        start = 0
        for end in self._chunk_ends(window, self._window_start, is_last):
            self._submit(window[start:end])
            start = end
        self._window_start += start
        return start

    def _submit(self, chunk: memoryview) -> None:
        work = partial(_encode, self._coder, chunk, self._line_before)
        if self._settings.level > LAST_CLASSIC_LEVEL:
            self._line_before = unfinished_line(chunk)
        self._put_frames(self._pool.submit(work, len(chunk)))

    def _put_frames(self, frames: Iterable[_Summarised]) -> None:
        for (kind, body, size, check), summary in frames:
            stream, start = self._begun(tag=check)
            place = stream.original_size, stream.header.tag
            if summary is not None:
                note = summary.pack()
                stream.add(record := Record(*place, crc32(note), 0, len(note), SKIPPABLE))
                start += record.pack() + note
            stream.add(record := Record(*place, check, size, len(body), kind))
            if len(body) <= _MAX_JOINED_SIZE:
                self._emit(start + record.pack() + body)
            else:
                self._emit(start + record.pack())
                self._emit(body)

    def _begun(self, tag: int) -> tuple[StreamLedger, bytes]:
        """The ledger, and the header if that is not yet emitted. The first frame gives `tag`."""
        if self._stream is not None:
            return self._stream, b""
        chunk_size, vocabulary = self._settings.chunk_size, self._settings.vocabulary
        header = Header(chunk_size, tag, None if vocabulary is None else vocabulary.id)
        self._stream = StreamLedger(header)
        return self._stream, header.pack()
