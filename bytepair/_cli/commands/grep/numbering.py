"""Turning grep's line numbers and offsets, which are those of a window, into the file's."""

import re
import struct
from io import SEEK_END
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Self

from bytepair._format.levels import MIB

# Where a stretch of lines starts: in lines and bytes of the window, and then of the file.
_STRETCH = struct.Struct("=4Q")
_LINES, _BYTES, _IN_FILE = 0, 1, 2
_COLOURS = rb"(?:\x1b\[[0-9;]*[mK])*+"


class Numbering:
    """For one input. One thread adds each stretch before grep gets it, and another rewrites."""

    def __init__(self, has_numbers: bool, has_offsets: bool) -> None:
        self._units = [_LINES] * has_numbers + [_BYTES] * has_offsets  # in the order of the output
        # A disordered log has any number of stretches, and grep may print nothing for a long time.
        self._stretches = SpooledTemporaryFile(MIB)  # noqa: SIM115
        self._lock = Lock()
        self._added_count = self._read_count = self._line_count = self._size = 0
        self._present: tuple[int, ...] = 0, 0, 0, 0
        self._next: tuple[int, ...] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stretches.close()

    def add(self, lines_before: int, bytes_before: int, line_count: int, size: int) -> None:
        stretch = _STRETCH.pack(self._line_count, self._size, lines_before, bytes_before)
        with self._lock:
            self._stretches.seek(0, SEEK_END)
            self._stretches.write(stretch)
            self._added_count += 1
        self._line_count += line_count
        self._size += size

    def rewrite(self, lines: bytes, name: bytes | None) -> bytes:
        """`name` is what grep puts at the start of each line, if anything."""
        start = rb"(?m)^("
        if name is not None:
            start += _COLOURS + re.escape(name.rpartition(b"\n")[2]) + _COLOURS + rb"[-:\0]"
        number = rb"( *[0-9]+)(%b[-:]%b)" % (_COLOURS, _COLOURS)
        return re.sub(start + _COLOURS + b")" + number * len(self._units), self._rewritten, lines)

    def _rewritten(self, match: re.Match[bytes]) -> bytes:
        parts = list(match.groups())
        for place, unit in enumerate(self._units):
            printed = parts[1 + 2 * place]
            stretch = self._stretch_at(int(printed) - (unit == _LINES), unit)
            number = int(printed) - stretch[unit] + stretch[_IN_FILE + unit]
            parts[1 + 2 * place] = b"%*d" % (len(printed), number)
        return b"".join(parts)

    def _stretch_at(self, position: int, unit: int) -> tuple[int, ...]:
        """grep prints in order, so this only moves on."""
        while True:
            if self._next is None and self._read_count < self._added_count:
                with self._lock:
                    self._stretches.seek(self._read_count * _STRETCH.size)
                    self._next = _STRETCH.unpack(self._stretches.read(_STRETCH.size))
                self._read_count += 1
            if self._next is None or self._next[unit] > position:
                return self._present
            self._present, self._next = self._next, None
