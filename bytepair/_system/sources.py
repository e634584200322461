"""Where bytes come from: memory, or a file that may return less than was asked."""

import io
import os
from collections.abc import Callable
from functools import partial
from typing import IO, Protocol, TypeVar

from bytepair._system import can_seek, wait_until_ready
from bytepair._system.buffers import Bytes, frozen
from bytepair._system.sinks import wait_for

Result = TypeVar("Result")

# Longer than a busy writer takes to refill a pipe.
PAUSE_SECONDS = 0.01
_PIECE_SIZE = 1 << 20  # a read reserves all that it asks for


def read_file(path: str | bytes | os.PathLike[str] | os.PathLike[bytes], limit: int) -> bytes:
    """All of a file, or enough to show that it is past the limit."""
    content = bytearray()
    with open(os.fspath(path), "rb") as file:
        while len(content) <= limit and (piece := file.read(_PIECE_SIZE)):
            content += piece
    return bytes(content)


class Source(Protocol):
    def read(self, size: int, /) -> Bytes:
        """The next `size` bytes, or fewer only at the end."""

    def skip(self, size: int, /) -> int:
        """Pass over `size` bytes, one or more, and return how many of them there were."""
        return len(self.read(size))

    def pauses_within(self, size: int, /) -> bool:
        """Whether reading `size` bytes might wait for a writer. That read must come next."""
        return False


class MemorySource(Source):
    def __init__(self, view: memoryview) -> None:
        self._view = view
        self._position = 0

    def read(self, size: int) -> Bytes:
        self._position += size
        return frozen(self._view, self._position - size, self._position)


class FileSource(Source):
    """A binary file, from where it stands now. Positions count from there."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._pieces: list[bytes] = []  # of the read in progress
        try:
            self.seekable = can_seek(file)
            self._origin = file.tell() if self.seekable else 0
        except (AttributeError, OSError):  # a member of a streamed tar has a seekable() that fails
            self.seekable = False

    def read(self, size: int) -> bytes:
        pieces, self._pieces = self._pieces, []
        size -= sum(map(len, pieces))
        while size and (piece := self.read_some(size)):
            pieces.append(piece)
            size -= len(piece)
        return b"".join(pieces)

    def read_some(self, size: int) -> bytes:
        return self._when_ready(partial(self._file.read, size))

    def _when_ready(self, read: Callable[[], Result | None]) -> Result:
        """A file that is set not to block gives None where it would have waited."""
        while (result := read()) is None:
            wait_for(self._file, writing=False)
        return result

    def skip(self, size: int) -> int:
        if not self.seekable:
            return super().skip(size)
        start = self._file.tell() - self._origin
        # A seek past the end succeeds, so only reading the last byte shows that it is there.
        return size if self.read_at(start + size - 1, 1) else max(self.size() - start, 0)

    def pauses_within(self, size: int) -> bool:
        # A buffered file's read() would wait for all that it is asked for.
        read = self._file.read1 if isinstance(self._file, io.BufferedReader) else self.read_some
        while size and not self.seekable:
            if not self.has_input_within(PAUSE_SECONDS):
                return True
            self._pieces.append(piece := read(size))
            size = size - len(piece) if piece else 0
        return False

    def has_input_within(self, seconds: float) -> bool:
        """False, too, for a file whose descriptor says nothing of what a read would do."""
        try:
            is_plain = isinstance(self._file, io.RawIOBase | io.BufferedReader)
            return is_plain and wait_until_ready(self._file.fileno(), seconds)
        except io.UnsupportedOperation:
            return False

    def seek(self, position: int) -> None:
        self._file.seek(self._origin + position)

    def read_at(self, position: int, size: int) -> bytes:
        self.seek(position)
        return self.read(size)

    def size(self) -> int:
        """This moves to the end."""
        self._file.seek(0, io.SEEK_END)
        return self._file.tell() - self._origin
