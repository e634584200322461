"""Reading an operand."""

import io
import os
import stat
import sys
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property, partial
from typing import Self, TypeVar

from bytepair import _core
from bytepair._cli.display.messages import Refusal, describe
from bytepair._errors import BytepairError
from bytepair._format.container import MAGIC
from bytepair._format.levels import MIB
from bytepair._frames.live import Snapshot
from bytepair._frames.reader import FrameReader
from bytepair._system import (
    SIGNALS_END_READS,
    descriptor_named,
    identity,
    is_terminal,
    open_input,
    version,
    widen_pipe,
)
from bytepair._system.atomic import blaming
from bytepair._system.signals import responsively
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary

Identity = Hashable
Result = TypeVar("Result")
STANDARD = "-"  # standard input or output


class FolderRefusal(Refusal):
    """A command that can take folders catches it, and says how."""


def display_name(name: str) -> str:
    return "standard input" if name == STANDARD else name


def output_identities(names: Iterable[str | None]) -> set[Identity]:
    """Of those of these outputs that exist."""
    found = set()
    for name in filter(None, names):
        with suppress(OSError):
            found.add(identity(os.stat(1 if name == STANDARD else name)))
    return found


def input_identities(names: Iterable[str | None]) -> set[Identity]:
    """Of those of these inputs that writing could destroy."""
    found = set()
    for name in filter(None, names):
        with suppress(OSError):
            status = os.stat(0 if name == STANDARD else name)
            if not (stat.S_ISCHR(status.st_mode) or stat.S_ISSOCK(status.st_mode)):
                found.add(identity(status))
    return found


def is_bytepair_file(name: str) -> bool | None:
    """None unless the name is that of a regular file with something in it."""
    if name == STANDARD or not os.path.isfile(name) or descriptor_named(name) is not None:
        return None
    with open(name, "rb") as file:
        start = file.read(len(MAGIC))
    return start == MAGIC if start else None


def load_vocabulary(path: str | None) -> Vocabulary | None:
    try:
        return None if path is None else Vocabulary.load(path)
    except BytepairError as error:
        raise Refusal(describe(error, path)) from None


class Input(FileSource):
    """A named file or standard input."""

    _file: io.FileIO

    def __init__(self, name: str, is_walked: bool = False) -> None:
        """What a walk found must still be a regular file, and not a link that took its place."""
        self.name = display_name(name)
        if name == STANDARD and sys.stdin is None:
            raise Refusal("standard input is closed")
        try:
            with blaming(self.name):
                file = (
                    io.FileIO(0, closefd=False)
                    if name == STANDARD
                    else open_input(name, follows_link=not is_walked)
                )
        except IsADirectoryError:
            raise FolderRefusal(f"{self.name} is a directory") from None
        super().__init__(file)
        self.descriptor = file.fileno()
        self.status = os.fstat(self.descriptor)
        self.is_regular = stat.S_ISREG(self.status.st_mode)
        if is_walked and not self.is_regular:
            file.close()
            raise Refusal(f"{name} is no longer a regular file")
        self.seekable &= not stat.S_ISCHR(self.status.st_mode)
        self.bytes_read = 0
        self.may_shrink = False
        self._largest_size = self.status.st_size
        if stat.S_ISFIFO(self.status.st_mode):
            widen_pipe(self.descriptor)

    def read_some(self, size: int) -> bytes:
        if not self.is_regular:
            # The file's own read() reserves all that it asks for and then shrinks to fit. On a long
            # pipe, that fragments the heap.
            return bytes(self._buffer[: self._fill(self._buffer[:size])])
        # It asks for no more than there can be.
        piece = self._attempt(partial(super().read_some, min(size, max(self.status.st_size, MIB))))
        self.bytes_read += len(piece)
        # Files such as those of /proc give a size that is wrong, but never one that falls.
        if (now := os.fstat(self.descriptor).st_size) < self._largest_size and not self.may_shrink:
            raise Refusal(f"{self.name} was cut short while it was read")
        self._largest_size = now
        return piece

    def read_chunk(self, size: int) -> bytes:
        """As read(), but with no pieces to join. It reserves the size, so that must be trusted."""
        if self.is_regular:
            return self.read(size)
        chunk, filled = _core.Draft(size), 0
        with memoryview(chunk) as view:
            while filled < size and (count := self._fill(view[filled:])):
                filled += count
            if filled < size:
                return bytes(view[:filled])
        return chunk.finish()

    @cached_property
    def _buffer(self) -> memoryview:
        return memoryview(_core.Draft(MIB))

    def _fill(self, view: memoryview) -> int:
        count = self._attempt(partial(self._when_ready, partial(self._file.readinto, view)))
        self.bytes_read += count
        return count

    def _attempt(self, read: Callable[[], Result]) -> Result:
        try:
            if SIGNALS_END_READS or self.is_regular or self.has_input_within(0):
                return read()
            return responsively(read)
        except OSError as error:
            error.filename = self.name
            raise

    def refuse_terminal(self, advice: str = "") -> None:
        if is_terminal(self.descriptor):
            raise Refusal(f"compressed data is not read from a terminal{advice}")

    def is_unchanged_at(self, path: str) -> bool:
        """Whether the path still names this file, as it was when it was opened."""
        return version(os.lstat(path)) == version(self.status)

    def allowing_live_end(self, reader: FrameReader) -> AbstractContextManager[None]:
        """Call it before the reader starts. Nothing says that a pipe's stream is live."""
        if not self.is_regular:
            return nullcontext()
        return Snapshot(self.descriptor).allowing_no_end(reader)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
