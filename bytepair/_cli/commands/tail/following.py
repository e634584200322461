"""One operand of tail, whose file may be rewritten or replaced while it is followed."""

import os
import stat
from collections.abc import Iterator
from itertools import takewhile

from bytepair._cli.commands.advice import offering_recovery
from bytepair._cli.commands.tail.ends import Amount, end_of
from bytepair._cli.display.messages import EXPECTED_ERRORS, Failures, complain, describe
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import STANDARD, Input, display_name
from bytepair._cli.files.portions import BYTES
from bytepair._cli.table.commands import Tail
from bytepair._frames.settings import Settings
from bytepair._system import identity

_EVERYTHING = Amount(1, BYTES, is_from_start=True)
_MARK_SIZE = 4096


class _RewrittenError(Exception):
    """The file no longer holds what was read from it."""


class _WatchedInput(Input):
    """It keeps the first and the furthest bytes that were read, and sees that they are still there.

    Sizes and times cannot tell a file that has grown from one that was written again, and longer.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.may_shrink = True
        self.forget()

    def forget(self) -> None:
        self._first, self._furthest, self._furthest_end = b"", b"", 0

    def read_some(self, size: int) -> bytes:
        if not self.is_regular:
            return super().read_some(size)
        start = self._file.tell() - self._origin
        end = start + len(piece := super().read_some(size))
        self.check_unchanged()  # after the read, so that no byte of a new file is taken for the old
        self.seek(end)
        if start <= len(self._first) < end:
            self._first = (self._first[:start] + piece[:_MARK_SIZE])[:_MARK_SIZE]
        if piece and end >= self._furthest_end:
            before = self._furthest if start == self._furthest_end else b""
            self._furthest, self._furthest_end = (before + piece[-_MARK_SIZE:])[-_MARK_SIZE:], end
        return piece

    def check_unchanged(self) -> None:
        """This moves the position."""
        furthest_start = self._furthest_end - len(self._furthest)
        for start, mark in (0, self._first), (furthest_start, self._furthest):
            self.seek(start)
            if super().read_some(len(mark)) != mark:
                raise _RewrittenError


class TailedName:
    def __init__(self, name: str, command: Tail, settings: Settings, failures: Failures) -> None:
        self.name, self._settings, self._failures = name, settings, failures
        self._vocabulary = command.vocabulary
        self._follows = command.follow or command.follow_name
        self._follows_name = command.follow_name and name != STANDARD
        self._source: Input | None = None
        self._pieces: Iterator[bytes] = iter(())
        self._last_complaint = ""

    @property
    def may_have_more(self) -> bool:
        return self._source is not None or self._follows_name

    def open(self, amount: Amount) -> bool:
        """Begin with the file that has the name now. False if there is none to be read."""
        try:
            source = (_WatchedInput if self._follows else Input)(self.name)
        except EXPECTED_ERRORS as error:
            if (line := describe(error, display_name(self.name))) != self._last_complaint:
                self._failures.report(error, display_name(self.name))
            self._last_complaint = line
            return False
        self._close()
        self._source, self._pieces, self._last_complaint = source, self._read(source, amount), ""
        self._follows_name &= source.is_regular
        return True

    def news(self) -> Iterator[bytes]:
        """What has come since the last call."""
        is_replaced = self._follows_name and self._is_replaced()
        yield from takewhile(bool, self._pieces)  # the old file's last lines come first
        if is_replaced and self.open(_EVERYTHING):
            complain(f"{self.name} is a new file, so it is read from its start")
            yield from takewhile(bool, self._pieces)

    def _is_replaced(self) -> bool:
        """An empty file does not count, since the writer may still be using the old one."""
        try:
            status = os.stat(self.name)
        except OSError:
            return False
        old = self._source and identity(os.fstat(self._source.descriptor))
        return stat.S_ISREG(status.st_mode) and status.st_size > 0 and identity(status) != old

    def _read(self, source: Input, amount: Amount) -> Iterator[bytes]:
        may_be_cut = self._follows_name
        while True:
            try:
                yield from self._read_until_failure(source, amount, may_be_cut)
                break
            except _RewrittenError:
                assert isinstance(source, _WatchedInput)
                complain(f"{source.name} was truncated or rewritten, so it is read from its start")
                source.forget()
                source.seek(0)
                amount, may_be_cut = _EVERYTHING, True
                yield b""
        self._close()

    def _read_until_failure(
        self, source: Input, amount: Amount, may_be_cut: bool
    ) -> Iterator[bytes]:
        try:
            source.refuse_terminal()
            with offering_recovery(source, self._vocabulary):
                follows = self._follows and source.is_regular
                yield from end_of(Content(source, self._settings), amount, follows, may_be_cut)
        except EXPECTED_ERRORS as error:
            self._failures.report(error, source.name)
            while self._follows_name and isinstance(source, _WatchedInput):  # a good file may come
                yield b""
                source.check_unchanged()

    def _close(self) -> None:
        if self._source is not None:
            self._source.close()
            self._source = None
