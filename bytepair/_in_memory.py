"""Compression in memory: all at once, or a piece at a time."""

import io
import operator
from collections.abc import Callable
from contextlib import closing
from functools import partial

from bytepair import _core
from bytepair._checks import checked_max_size
from bytepair._errors import BytepairError
from bytepair._format.container import Frame
from bytepair._format.levels import DEFAULT_LEVEL
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.reader import Feed, FrameReader, read_frames
from bytepair._frames.settings import UNSTATED_LEVEL, checked_settings
from bytepair._frames.writer import FrameWriter
from bytepair._system.buffers import Buffer, Bytes, byte_view
from bytepair._system.locks import StickyErrorLock, Unpicklable
from bytepair._system.sources import MemorySource
from bytepair._vocabulary.vocabulary import Vocabulary


def compress(
    data: Buffer,
    level: int = UNSTATED_LEVEL,
    *,
    threads: int = 1,
    chunk_size: int | None = None,
    vocabulary: Vocabulary | None = None,
    shapes: bool = True,
    compresslevel: int | None = None,
) -> bytes:
    """Return `data`, which is any contiguous buffer, as one stream.

    `level`, `threads`, `chunk_size`, `vocabulary`, `shapes` and `compresslevel` are as for open().
    """
    pieces: list[Bytes] = []
    settings = checked_settings(level, threads, chunk_size, vocabulary, shapes, compresslevel)
    with closing(FrameWriter(pieces.append, settings)) as writer, byte_view(data) as view:
        writer.write(view)
        writer.finish()
    return b"".join(pieces)


def decompress(
    data: Buffer,
    *,
    threads: int = 1,
    vocabulary: Vocabulary | None = None,
    max_size: int | None = None,
) -> bytes:
    """Return the original of every stream in `data`. `threads` and `vocabulary` are as for open().

    Raises BytepairError if the data is damaged or, before anything is decoded, if the original is
    longer than `max_size`; and TruncatedError if the data is empty or cut.
    """
    coder = ChunkCoder(checked_settings(threads=threads, vocabulary=vocabulary))
    frames, limit = [], checked_max_size(max_size)
    with byte_view(data) as view:
        for frame in filter(None, read_frames(MemorySource(view), FrameReader(vocabulary))):
            frames.append(frame)
            if frame.end > limit:
                where = f"the frame at offset {frame.position}"
                raise BytepairError(f"{where} takes the original past max_size, {limit}")
    original = _core.Draft(frames[-1].end if frames else 0)
    with memoryview(original) as whole:
        for _ in decode_frames(iter(frames), coder, lambda frame: whole[frame.start : frame.end]):
            pass
    return original.finish()


class BytepairCompressor(Unpicklable):
    """Compresses one stream a piece at a time. Join what its methods return, in order.

    `level`, `threads`, `chunk_size`, `vocabulary` and `shapes` are as for open().
    """

    def __init__(
        self,
        level: int = DEFAULT_LEVEL,
        *,
        threads: int = 1,
        chunk_size: int | None = None,
        vocabulary: Vocabulary | None = None,
        shapes: bool = True,
    ) -> None:
        self._pieces: list[Bytes] = []
        settings = checked_settings(level, threads, chunk_size, vocabulary, shapes)
        self._writer = FrameWriter(self._pieces.append, settings)
        self._lock = StickyErrorLock()

    def compress(self, data: Buffer) -> bytes:
        """Take `data`, the next input, and return whatever output is ready."""
        with byte_view(data) as view:
            return self._lock.call(self._output_of, partial(self._writer.write, view))

    def flush(self) -> bytes:
        """End the frame, so that all input so far can be decoded. The stream goes on."""
        return self._lock.call(self._output_of, self._writer.flush)

    def finish(self) -> bytes:
        """End the stream. No call may follow."""
        return self._lock.call(self._output_of, self._finish)

    def _finish(self) -> None:
        self._writer.finish()
        self._lock.error = ValueError("the stream is already finished")

    def _output_of(self, step: Callable[[], object]) -> bytes:
        step()
        output = b"".join(self._pieces)
        self._pieces.clear()
        return output


class BytepairDecompressor(Unpicklable):
    """Decompresses one stream a piece at a time, as lzma.LZMADecompressor does.

    `vocabulary` is the one that the stream was written with, if any.
    """

    def __init__(self, *, vocabulary: Vocabulary | None = None) -> None:
        self._coder = ChunkCoder(checked_settings(vocabulary=vocabulary))
        self._feed = Feed(FrameReader(vocabulary))
        self._lock = StickyErrorLock()
        self._chunk = memoryview(b"")  # decoded, and not returned yet
        self._frame: Frame | None = None  # complete, and not decoded yet
        self._eof = False

    @property
    def eof(self) -> bool:
        """Whether the end of the stream has been verified, and all output returned."""
        return self._eof

    @property
    def needs_input(self) -> bool:
        """Whether decompress() has nothing more to give until it gets more input."""
        return not (self._eof or self._chunk or self._frame)

    @property
    def unused_data(self) -> bytes:
        """What came after the end of the stream."""
        return self._feed.unread() if self._eof else b""

    def decompress(self, data: Buffer, max_length: int = -1) -> bytes:
        """Take `data`, and return verified output: up to `max_length` bytes, unless -1."""
        with byte_view(data) as view:
            max_length = operator.index(max_length)
            if self._eof:
                raise EOFError("already at the end of the stream")
            return self._lock.call(self._decompress, view, max_length)

    def finish(self) -> None:
        """Declare that there is no more input. Raises TruncatedError if the stream was cut."""
        self._lock.call(lambda: self._feed.finish() if self.needs_input else None)
        if not self._eof:
            raise ValueError("output is still waiting: call decompress() until it needs input")

    def _decompress(self, view: memoryview, max_length: int) -> bytes:
        self._feed.push(view)
        output = io.BytesIO()
        while self._find_output() and output.tell() != max_length:
            if self._frame is not None:
                self._chunk, self._frame = memoryview(self._coder.decode(self._frame)), None
            piece = self._chunk if max_length < 0 else self._chunk[: max_length - output.tell()]
            self._chunk = self._chunk[output.write(piece) :]
        return output.getvalue()

    def _find_output(self) -> bool:
        if self.needs_input:
            event = self._feed.next_event()
            if isinstance(event, Frame):
                self._frame = event
            else:
                self._eof = event is not None
        return bool(self._chunk or self._frame)
