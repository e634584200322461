"""The record that lets a search pass over the next frame. docs/format.md is the specification."""

import struct
from typing import NamedTuple

from bytepair._system.buffers import Bytes

# Times are the decimal number YYYYMMDDhhmmss, whose year is 0 if the log gives none. 0 is no time.
ONE_YEAR = 10**10

_NAME = b"bpS1"
_BODY = struct.Struct("<4sBIIIQQQQQ")
SUMMARY_SIZE = _BODY.size
_FLAG_COUNT = 3


class Summary(NamedTuple):
    """The times are those of the lines that end in the chunk, wherever the first of them began."""

    starts_within_line: bool
    ends_within_line: bool
    starts_with_stamp: bool
    chunk_check: int
    body_check: int
    line_count: int
    earliest: int
    latest: int
    earliest_yearless: int
    latest_yearless: int
    last: int

    def pack(self) -> bytes:
        flags = sum(self[bit] << bit for bit in range(_FLAG_COUNT))
        return _BODY.pack(_NAME, flags, *self[_FLAG_COUNT:])


def parse_summary(body: Bytes, chunk_check: int, chunk_size: int) -> Summary | None:
    """None unless this body of a skippable record is a summary, and could be that chunk's."""
    if len(body) != SUMMARY_SIZE:
        return None
    name, flags, *numbers = _BODY.unpack(body)
    summary = Summary._make([*(bool(flags >> bit & 1) for bit in range(_FLAG_COUNT)), *numbers])
    is_known = name == _NAME and not flags >> _FLAG_COUNT
    fits = summary.chunk_check == chunk_check and 0 < summary.line_count <= chunk_size
    return summary if is_known and fits else None
