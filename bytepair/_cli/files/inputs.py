"""Reading an operand."""

import io
import os
import stat
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Self, TypeVar

from bytepair import _core
from bytepair._cli.display.messages import Refusal, naming
from bytepair._format.container import MAGIC, SIGNATURE_SIZE
from bytepair._format.levels import MIB
from bytepair._system import (
    READ_PATIENCE,
    descriptor_named,
    identity,
    is_terminal,
    open_input,
    widen_pipe,
)
from bytepair._system.atomic import blaming
from bytepair._system.pool import responsively
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary

Identity = Hashable
Result = TypeVar("Result")
STANDARD = "-"  # standard input or output


class FolderRefusal(Refusal):
    """The input is a folder. A command that has -r catches this, to offer it."""


def display_name(name: str) -> str:
    return "standard input" if name == STANDARD else name


def _statuses(names: Iterable[str | None], standard: int) -> Iterator[os.stat_result]:
    for name in filter(None, names):
        with suppress(OSError):
            yield os.stat(standard if name == STANDARD else name)


def output_identities(names: Iterable[str | None]) -> set[Identity]:
    """The identity of each of these outputs that exists."""
    return set(map(identity, _statuses(names, standard=1)))


def input_identities(names: Iterable[str | None]) -> set[Identity]:
    """The identity of each of these inputs that writing could destroy."""
    statuses, safe = _statuses(names, standard=0), (stat.S_IFCHR, stat.S_IFSOCK)
    return {identity(status) for status in statuses if stat.S_IFMT(status.st_mode) not in safe}


def is_bytepair_file(name: str) -> bool | None:
    """None unless the name is that of a regular file with something in it."""
    if name == STANDARD or not os.path.isfile(name) or descriptor_named(name) is not None:
        return None
    with open(name, "rb") as file:
        start = file.read(len(MAGIC))
    return start == MAGIC if start else None


def load_vocabulary(path: str | None) -> Vocabulary | None:
    with naming(path or ""):
        return None if path is None else Vocabulary.load(path)


class Input(FileSource):
    """A named file or standard input."""

    _file: io.FileIO

    def __init__(self, name: str, is_walked: bool = False) -> None:
        """What a walk found must still be a regular file, and not a link that took its place."""
        self.operand, self.name = name, display_name(name)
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
        self._buffer = memoryview(_core.Draft(0 if self.is_regular else MIB))
        self.bytes_read = 0
        self.may_shrink = False
        self._largest_size = self.status.st_size
        if stat.S_ISFIFO(self.status.st_mode):
            widen_pipe(self.descriptor)

    def read_some(self, size: int) -> bytes:
        if self.is_regular:
            # A read reserves all that it asks for, so it asks for no more than there can be.
            size = min(size, max(self.status.st_size, MIB))
            piece = self._attempt(partial(super().read_some, size))
            self._check_not_cut_short()
        else:
            # The file's own read() reserves the size and then shrinks to fit. On a long pipe, that
            # fragments the heap.
            fill = partial(self._file.readinto, self._buffer[:size])
            piece = bytes(self._buffer[: self._attempt(partial(self._when_ready, fill))])
        self.bytes_read += len(piece)
        return piece

    def _check_not_cut_short(self) -> None:
        """Files such as those of /proc give a size that is wrong, but never one that falls."""
        if (now := os.fstat(self.descriptor).st_size) < self._largest_size and not self.may_shrink:
            raise Refusal(f"{self.name} was cut short while it was read")
        self._largest_size = now

    def _attempt(self, read: Callable[[], Result]) -> Result:
        """A signal does not always end a read that waits, so this thread makes no such read."""
        with blaming(self.name):
            if self.is_regular or self.has_input_within(READ_PATIENCE):
                return read()
            return responsively(read)

    def signature(self) -> bytes:
        """Enough of a regular file's start to tell its format. The file is left at its start."""
        start = self.read(SIGNATURE_SIZE)
        self.rewind()
        return start

    def rewind(self) -> None:
        self.seek(0)
        self.bytes_read = 0

    def refuse_terminal(self, advice: str = "") -> None:
        if is_terminal(self.descriptor):
            raise Refusal(f"compressed data is not read from a terminal{advice}")

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
