"""Passing grep's output on, where one grep for each file cannot print what one for all would."""

import io
import os
import re
from collections.abc import Callable, Iterator
from functools import partial, reduce
from threading import Thread

from bytepair._system import sleep_while_read
from bytepair._system.atomic import blaming
from bytepair._system.sinks import write_all

_READ_SIZE = 64 << 10

Edit = Callable[[bytes], bytes]  # of whole lines


def renaming(old: bytes, new: bytes, line_end: bytes) -> Edit:
    """Changes the name with which each line starts."""
    # The separator of groups ends with a newline, even where lines end with a zero byte.
    start = re.compile(rb"(?<![^%b])((?:--\n)?)%b" % (line_end, re.escape(old)))
    return partial(start.sub, lambda match: match[1] + new)


class Relay:
    """Copies what is written to `writing_end` to standard output, on a thread of its own.

    `separator` goes before the first byte, and the `edits` are made in turn.
    """

    def __init__(self, separator: bytes, edits: list[Edit], line_end: bytes) -> None:
        self._separator, self._edits, self._line_end = separator, edits, line_end
        self._error: BaseException | None = None
        self._reading_end, self.writing_end = os.pipe()
        self._thread = Thread(target=self._copy, name="bytepair", daemon=True)
        self._thread.start()

    def finish(self, is_separator_due: bool) -> None:
        """Call it once grep has ended. A separator that is due is printed even with no output."""
        os.close(self.writing_end)
        self._thread.join()
        if isinstance(self._error, BrokenPipeError):
            sleep_while_read(1, 0)  # SIGPIPE is ignored while grep is fed, so end by it now
        if self._error is not None:
            raise self._error
        if is_separator_due:
            self._print(b"")

    def _copy(self) -> None:
        try:
            with io.FileIO(self._reading_end) as pipe:
                pieces = iter(partial(pipe.read, _READ_SIZE), b"")
                for piece in self._whole_lines(pieces) if self._edits else pieces:
                    self._print(reduce(lambda lines, edit: edit(lines), self._edits, piece))
        except BaseException as error:
            self._error = error

    def _whole_lines(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        unfinished: list[bytes] = []
        for piece in pieces:
            lines, line_end, rest = piece.rpartition(self._line_end)
            if line_end:
                yield b"".join([*unfinished, lines, line_end])
                unfinished.clear()
            unfinished.append(rest)
        if rest := b"".join(unfinished):
            yield rest

    def _print(self, data: bytes) -> None:
        separator, self._separator = self._separator, b""
        with blaming("standard output"), io.FileIO(1, "w", closefd=False) as output:
            write_all(output, separator + data)
