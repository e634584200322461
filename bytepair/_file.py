"""File objects, in the manner of gzip.open and lzma.open."""

import io
import operator
import os
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import partial
from typing import IO, TYPE_CHECKING, Any, Literal, NoReturn, TypedDict, Unpack, get_args, overload

from bytepair._errors import BytepairError
from bytepair._format.levels import MIB
from bytepair._frames.cursor import Cursor
from bytepair._frames.live import AppendingSink, StreamSink, TextAppender
from bytepair._frames.settings import UNSTATED_LEVEL, checked_settings
from bytepair._frames.writer import FrameWriter
from bytepair._system.buffers import Buffer, byte_view
from bytepair._system.locks import ReaderLock, StickyErrorLock, Unpicklable
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary

PathOrFile = str | bytes | os.PathLike[str] | os.PathLike[bytes] | IO[bytes] | io.IOBase
BinaryMode = Literal["r", "rb", "w", "wb", "x", "xb", "a", "ab"]
TextMode = Literal["rt", "wt", "xt", "at"]

_PATH_TYPES = str, bytes, os.PathLike
_BUFFER_SIZE = 32 << 10


def _size_argument(size: int | None) -> int:
    size = -1 if size is None else operator.index(size)
    return size if 0 <= size <= sys.maxsize else sys.maxsize


def _unbuffered(reader: "io.BufferedReader[Cursor]") -> Cursor:
    """The cursor, moved back over what the buffer has read ahead. That lies within its chunk."""
    unread = reader.read(reader.raw.position - reader.tell())
    reader.raw.position -= len(unread)
    return reader.raw


def _open_without_truncating(path: str | bytes, flags: int) -> int:
    return os.open(path, flags & ~os.O_TRUNC, 0o666)


def _write_buffer(writer: FrameWriter, data: Buffer) -> int:
    with byte_view(data) as view:
        return writer.write(view)


class _BoundAttribute(property):
    """A method that each instance supplies. It can be called through the class too."""

    def __call__(self, instance: object) -> object:
        return self.__get__(instance)()


class BytepairFile(Unpicklable, io.BufferedIOBase):
    """A binary file that compresses what is written to it, or decompresses what is read.

    `mode` is "r", "w", "x" or "a", with or without "b". `file`, `level`, `threads`, `chunk_size`,
    `vocabulary`, `shapes` and `compresslevel` are as for open(). After an error, every call raises
    it again; but a reader whose data is not at fault can seek and go on.

    Threads may share it, and their calls take turns. With `threads` above 1 a reader decodes ahead,
    so it may meet a cut end early, but it never keeps a frame back while it waits for a pipe. A
    source that can neither seek nor be polled is read one frame at a time. A forked child cannot
    use the file, and closing it there leaves the parent's stream alone.

    An exception from a signal handler, as at Ctrl-C, leaves no lock held. The interrupted write is
    in the stream whole or not at all, and if the writer has failed, close() raises the exception
    again. An interrupted read may have lost bytes, so later reads may raise OSError until seek().
    A handler that itself uses a writer in the middle of a frame gets RuntimeError.
    """

    _reader: "io.BufferedReader[Cursor] | None" = None
    _writer: FrameWriter | None = None
    _owned_file: IO[bytes] | None = None
    _sink: StreamSink | None = None
    _is_finishing = False

    def __init__(
        self,
        file: PathOrFile,
        mode: str = "rb",
        level: int = UNSTATED_LEVEL,
        *,
        threads: int = 1,
        chunk_size: int | None = None,
        vocabulary: Vocabulary | None = None,
        shapes: bool = True,
        compresslevel: int | None = None,
    ) -> None:
        self._reading = mode in ("r", "rb")
        self._lock = ReaderLock() if self._reading else StickyErrorLock(is_reentrant=True)
        if mode not in get_args(BinaryMode):
            raise ValueError(f"invalid mode: {mode!r}")
        settings = checked_settings(level, threads, chunk_size, vocabulary, shapes, compresslevel)
        self._file, is_path = self._open(file, mode[0]), isinstance(file, _PATH_TYPES)
        if self._reading:
            self._reader = io.BufferedReader(Cursor(FileSource(self._file), settings), _BUFFER_SIZE)
            self._next_line = partial(self._lock.call, self._reader.__next__)
        elif mode[0] == "a":
            self._sink = AppendingSink(self._file, settings, is_path)
            self._writer = TextAppender(self._sink, settings)
        else:
            self._sink = StreamSink(self._file, is_path)
            if is_path and self._sink.lock.descriptor is not None:
                self._sink.claim()
                if self._file.seek(0, io.SEEK_END):  # empty it only now that it cannot be live
                    self._file.truncate(self._file.seek(0))
            self._writer = FrameWriter(self._sink.write, settings)

    def _open(self, file: Any, action: str) -> IO[bytes]:
        if isinstance(file, _PATH_TYPES):
            # Unbuffered, so that no error waits for close() and no child of a fork writes twice.
            self._owned_file = io.FileIO(os.fspath(file), action, opener=_open_without_truncating)
            return self._owned_file
        needed = "read" if action == "r" else "write"
        if isinstance(file, io.TextIOBase) or not hasattr(file, needed):
            raise TypeError(
                f"expected a path or a binary file to {needed}, not {type(file).__name__}"
            )
        return file  # type: ignore[no-any-return]

    @property
    def name(self) -> Any:
        """The name of the compressed file, if it has one."""
        return self._file.name

    @property
    def mode(self) -> str:
        return "rb" if self._reading else "wb"

    def readable(self) -> bool:
        self._check_open()
        return self._reading

    def writable(self) -> bool:
        return not self.readable()

    def seekable(self) -> bool:
        """As with gzip, a writer counts as seekable, though it can only go forwards."""
        return self.writable() or (self._reader or self._refuse()).raw.source.seekable

    def read(self, size: int | None = -1) -> bytes:
        """Read `size` bytes, or fewer only at the end; with no size, all that is left."""
        reader = self._reader or self._refuse()
        if type(size) is int and 0 <= size < _BUFFER_SIZE:
            return self._lock.call(reader.read, size)
        # The buffer would reserve `size` bytes at once, and copy even a whole chunk.
        size = _size_argument(size)
        return self._lock.call(lambda: _unbuffered(reader).read_up_to(size))

    def read1(self, size: int | None = -1) -> bytes:
        """Read up to `size` bytes, from one frame."""
        reader, size = self._reader or self._refuse(), _size_argument(size)
        return self._lock.call(lambda: bytes(_unbuffered(reader).take(size)) if size else b"")

    def readinto(self, buffer: Buffer) -> int:
        """Fill `buffer`, or part of it only at the end, and return the number of bytes."""
        with byte_view(buffer) as view:
            if memoryview(buffer).readonly:
                raise TypeError("readinto() needs a writable buffer")
            return self._lock.call((self._reader or self._refuse()).readinto, view)

    def peek(self, size: int = 0) -> bytes:
        """Some of the next bytes, without moving on. `size` is a hint, as in io.BufferedReader."""
        return self._lock.call((self._reader or self._refuse()).peek, _size_argument(size))

    def readline(self, size: int | None = -1) -> bytes:
        """Read a line with its newline, or only its first `size` bytes."""
        readline = (self._reader or self._refuse()).readline
        if size == -1:
            return self._lock.call(readline)
        return self._lock.call(readline, _size_argument(size))

    if not TYPE_CHECKING:
        # A method in Python would cost as much again as the line that it returns.
        __next__ = _BoundAttribute(operator.attrgetter("_next_line"))

    def write(self, data: Buffer) -> int:
        """Compress `data`, which is any contiguous buffer, and return its size in bytes."""
        writer = self._writer or self._refuse()
        if type(data) is bytes:
            return self._lock.call(writer.write, data)
        with byte_view(data) as view:
            return self._lock.call(writer.write, view)

    def flush(self) -> None:
        """End the frame, so that another reader can decode all that was written."""
        self._check_open()
        if self._writer is not None or not (self._reading or self._lock.is_inherited):
            self._lock.hold(self._flush)

    def _flush(self) -> None:
        if self._writer and self._sink:  # after close() there is nothing left to write
            self._lock.call(self._writer.flush)
            self._lock.call(self._sink.flush)

    def tell(self) -> int:
        """The offset in the original. In mode "a" it counts from the new stream's start."""
        if (writer := self._writer) is not None:
            return self._lock.call(lambda: writer.size)
        tell = (self._reader or self._refuse()).tell
        return (self._lock.hold if self._can_resume() else self._lock.call)(tell)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Go to `offset` in the original, counted from its start, here or its end by `whence`.

        A reader stops at either end. A writer goes only forwards, and fills the gap with zeros.
        """
        offset = operator.index(offset)
        if whence not in (io.SEEK_SET, io.SEEK_CUR, io.SEEK_END):
            raise ValueError(f"invalid whence: {whence!r}")
        if self.writable():
            return self._write_zeros(offset - self.tell() if whence == io.SEEK_SET else offset)
        reader = self._reader or self._refuse()
        if self._lock.error is not None:
            self._lock.hold(self._resume, reader.raw)
        position = self._lock.call(lambda: _unbuffered(reader).move_to(offset, whence))
        if position is None:
            raise io.UnsupportedOperation("the compressed file cannot seek backwards")
        return position

    def _can_resume(self) -> bool:
        error, reader = self._lock.error, self._reader or self._refuse()
        return reader.raw.source.seekable and not isinstance(error, BytepairError | None)

    def _resume(self, cursor: Cursor) -> None:
        if self._can_resume():
            cursor.forget_progress()
            self._lock.error = None

    def close(self) -> None:
        """End the stream, if writing. A second call waits for the first, and does nothing."""
        if self._reading or self._lock.is_inherited:
            # Skip the lock, which a read of a pipe may hold for ever. A fork's child ends nothing.
            self._reader = self._writer = self._sink = None
            vars(self).pop("_next_line", None)
            self._close()
        else:
            self._lock.hold(self._close)

    def _close(self) -> None:
        if self._is_finishing:  # a signal handler has called close() from within close()
            return
        writer, self._writer, self._is_finishing = self._writer, None, True
        try:
            if writer is not None:
                self._lock.call(self._finish, writer)
        finally:
            self._is_finishing = False
            with nullcontext() if self._owned_file is None else closing(self._owned_file):
                if writer is not None:
                    writer.close()
                if self._sink is not None:
                    self._sink.close()
                super().close()

    def _finish(self, writer: FrameWriter) -> None:
        writer.finish()
        assert self._sink is not None
        self._sink.flush(is_finished=True)
        self._lock.error = ValueError("I/O operation on closed file")

    def _write_zeros(self, count: int) -> int:
        if count < 0:
            raise io.UnsupportedOperation("a file that is being written cannot seek backwards")
        for done in range(0, count, MIB):
            self.write(bytes(min(count - done, MIB)))
        return self.tell()

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")

    def _refuse(self) -> NoReturn:
        if self._reader is None and self._writer is None:
            raise ValueError("I/O operation on closed file")
        wanted = "writing" if self._reading else "reading"
        raise io.UnsupportedOperation(f"the file is not open for {wanted}")

    _next_line: Callable[..., bytes] = _refuse


class _Options(TypedDict, total=False):
    threads: int
    chunk_size: int | None
    vocabulary: Vocabulary | None
    shapes: bool
    encoding: str | None
    errors: str | None
    newline: str | None
    compresslevel: int | None


@overload
def open(
    file: PathOrFile, mode: BinaryMode = "rb", level: int = ..., **_: Unpack[_Options]
) -> BytepairFile: ...
@overload
def open(
    file: PathOrFile, mode: TextMode, level: int = ..., **_: Unpack[_Options]
) -> io.TextIOWrapper: ...
@overload
def open(
    file: PathOrFile, mode: str, level: int = ..., **_: Unpack[_Options]
) -> BytepairFile | io.TextIOWrapper: ...
def open(
    file: PathOrFile,
    mode: str = "rb",
    level: int = UNSTATED_LEVEL,
    *,
    threads: int = 1,
    chunk_size: int | None = None,
    vocabulary: Vocabulary | None = None,
    shapes: bool = True,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    compresslevel: int | None = None,
) -> BytepairFile | io.TextIOWrapper:
    """Open a compressed file, and return a BytepairFile or, in text mode, an io.TextIOWrapper.

    `file` is a path, or a binary file object, which close() leaves open. `mode` is "r" to read, "w"
    to overwrite, "x" to create or "a" to append; alone, with "b", or with "t" for text.

    `level` is from 1 to 9: 1 to 3 decode fastest, and 4 to 9 give smaller files. `compresslevel` is
    gzip's name for it. `chunk_size` is the number of bytes in each frame, up to 64 MiB. By default
    the level and the content choose it. With `shapes`, levels from 4 on look for the fields of
    logs, tables and JSON. Reading needs none of these.

    `threads`, up to 256, work on frames side by side, and do not change the output. `vocabulary` is
    a trained Vocabulary; a file that was written with one needs it to be read.

    `encoding`, `errors` and `newline` are as for io.TextIOWrapper, and only for text modes. Mode
    "at" writes a byte order mark only at the start of the original.

    Appending checks the end of a file object only if that can be read, or comes from Python's
    open(), or wraps such a file.
    """
    settings = checked_settings(level, threads, chunk_size, vocabulary, shapes, compresslevel)
    if mode not in get_args(TextMode):
        if mode in get_args(BinaryMode) and (encoding, errors, newline) != (None, None, None):
            raise ValueError("encoding, errors and newline are for text modes")
        return BytepairFile(file, mode, **settings.options())
    text_options = io.text_encoding(encoding), errors, newline
    # A trial raises for a wrong option before the file is touched, and shows the byte order mark.
    with io.TextIOWrapper(trial := io.BytesIO(), *text_options, write_through=True) as text:
        text.write("")
        mark = trial.getvalue() if mode == "at" else b""
    settings = settings._replace(chunk_size=max(settings.chunk_size, len(mark)))
    binary = BytepairFile(file, mode[0], **settings.options())
    if isinstance(writer := binary._writer, TextAppender):
        writer.byte_order_mark = mark
    if writer is not None:
        # TextIOWrapper gathers writes, and drops them all if passing them on raises. Ctrl-C on
        # entry to a Python method would go unseen by the lock, and leave a gap in a valid stream.
        vars(binary)["write"] = partial(binary._lock.call, _write_buffer, writer)
    return io.TextIOWrapper(binary, *text_options)
