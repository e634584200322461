"""Finding headers and records among arbitrary bytes."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from bytepair._errors import BytepairError
from bytepair._format.container import (
    MAGIC,
    MIN_HEADER_SIZE,
    RECORD_SIZE,
    SYNC,
    Header,
    NewerHeader,
    Record,
    parse_any_header,
    parse_record,
)
from bytepair._format.levels import MIB

Item = Header | NewerHeader | Record

# Whatever could be a header or a record, of this version or a later one. Matching the bytes that
# have few values here keeps most false marks out of the slow checks.
_CANDIDATE = re.compile(
    re.escape(MAGIC) + rb"[\1-\x7f]|"
    + re.escape(SYNC) + rb".{23}(?:[\0-\4].{3}[\0-\4][^\0]|.{5}\xff)",
    re.DOTALL,
)  # fmt: skip


def items_in(
    data: bytes | bytearray, base: int, start: int, stop: int, mark: re.Pattern[bytes] = _CANDIDATE
) -> Iterator[tuple[int, Item]]:
    """The valid headers and records that start in data[start:stop], where data[0] is at `base`."""
    while (match := mark.search(data, start, stop + RECORD_SIZE)) and match.start() < stop:
        position, start = base + match.start(), match.start() + 1
        head = bytes(data[match.start() : match.start() + RECORD_SIZE])  # a header is shorter
        with suppress(BytepairError):
            if head.startswith(SYNC):
                yield position, parse_record(head, position, allow_newer=True)
            elif len(head) >= MIN_HEADER_SIZE:
                yield position, parse_any_header(head, position)


class Scanner:
    """The input, read once and held from the oldest position that is still needed."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._data = bytearray()
        self._start = 0
        self._ended = False

    @property
    def end(self) -> int:
        return self._start + len(self._data)

    def _load_until(self, position: int) -> None:
        while self.end < position and not self._ended:
            piece = self._read(MIB)
            self._data += piece
            self._ended = not piece

    def get(self, position: int, size: int) -> bytes:
        self._load_until(position + size)
        with memoryview(self._data) as view:
            return bytes(view[position - self._start : position - self._start + size])

    def forget_before(self, position: int) -> None:
        count = min(position, self.end) - self._start
        del self._data[:count]
        self._start += count

    def find(self, position: int, stop: int) -> tuple[int, Item] | None:
        """The first valid header or record that starts in this range."""
        while True:
            # A record is looked at only once all of it is in, but no more input is waited for.
            self._load_until(position + RECORD_SIZE)
            limit = min(stop, self.end if self._ended else self.end - RECORD_SIZE + 1)
            if position >= limit:
                return None
            span = position - self._start, limit - self._start
            if found := next(items_in(self._data, self._start, *span), None):
                return found
            position = limit
