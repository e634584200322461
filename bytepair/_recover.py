"""Saving every frame that verifies from a damaged file, in one pass."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from zlib_ng.zlib_ng import crc32

from bytepair._codecs import Frame, decode_frame
from bytepair._container import (
    END,
    FRAME_KINDS,
    MAGIC,
    MAX_CHUNK_SIZE,
    MAX_HEADER_SIZE,
    MIN_HEADER_SIZE,
    RECORD_SIZE,
    SYNC,
    VERSION,
    VOCABULARY,
    Header,
    Record,
    parse_header,
    parse_record,
)
from bytepair._errors import BytepairError
from bytepair._levels import LEVELS, MIB
from bytepair._reader import Feed, FrameReader, check_vocabulary
from bytepair._vocabulary import Vocabulary

# Whatever could be a header or a record. Matching the fixed bytes here keeps most false marks out
# of the slow checks.
_CANDIDATE = re.compile(
    re.escape(MAGIC + bytes([VERSION])) + rb"[\0\1]\0[\0-\x1a]|"
    + re.escape(SYNC) + rb".{23}(?:[\0-\4].{3}[\0-\4][\1-\4\xfd\xfe]|.{5}\xff)",
    re.DOTALL,
)  # fmt: skip

# Forged records can claim overlapping bodies, which would take quadratic time to check. So the
# bytes examined in vain may reach this allowance, plus this multiple of the bytes passed.
_WASTE_ALLOWANCE = 512 * MIB
_WASTE_FACTOR = 8
_WASTE_PER_RECORD = 1024
_USUAL_CHUNK_LIMIT = max(level.chunk_size for level in LEVELS.values())


class _Window:
    """The input, read once, from the oldest position that is still needed."""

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

    def find(self, position: int, stop: int) -> tuple[int, Header | Record] | None:
        """The first valid header or record that starts in this range."""
        while True:
            # A record is looked at only once all of it is in, but no more input is waited for.
            self._load_until(position + RECORD_SIZE)
            limit = min(stop, self.end if self._ended else self.end - RECORD_SIZE + 1)
            if position >= limit:
                return None
            span = position - self._start, limit - self._start + RECORD_SIZE
            match = _CANDIDATE.search(self._data, *span)
            if match is None or self._start + match.start() >= limit:
                position = limit
                continue
            position = self._start + match.start()
            if (found := self._parse(position)) is not None:
                return position, found
            position += 1

    def _parse(self, position: int) -> Header | Record | None:
        data = self.get(position, max(RECORD_SIZE, MAX_HEADER_SIZE))
        try:
            if data.startswith(SYNC):
                return parse_record(data, position)
            return parse_header(data, position) if len(data) >= MIN_HEADER_SIZE else None
        except BytepairError:
            return None


class _Audit:
    """Passes input through, and shows it to the ordinary reader, whose verdict is the last word."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._feed: Feed | None = Feed(FrameReader(decoding=False))
        self.fault: str | None = None

    def read(self, size: int) -> bytes:
        piece = self._read(size)
        if (feed := self._feed) is not None:
            try:
                feed.push(piece)
                while feed.next_event() is not None:
                    pass
                if not piece:
                    feed.reader.finish(feed.unread())
            except BytepairError as error:
                self._feed, self.fault = None, str(error)
        return piece


class _OpenStream(NamedTuple):
    tag: int
    chunk_limit: int


class Recovery:
    """Iterating gives the saved chunks, as bytes, and between them what was wrong, as text."""

    def __init__(self, read_some: Callable[[int], bytes], vocabulary: Vocabulary | None) -> None:
        self._audit = _Audit(read_some)
        self._window = _Window(self._audit.read)
        self._vocabulary = vocabulary
        self._stream: _OpenStream | None = None
        self._stream_count = 0
        self._next_offset = 0  # in the open stream's original
        self._known_size = 0  # of that original, going by frames that did not verify
        self._saved = 0
        self._wasted = 0

    def __iter__(self) -> Iterator[bytes | str]:
        reported = False
        for item in self._scan():
            reported |= isinstance(item, str)
            yield item
        if self._audit.fault is not None and not reported:
            yield self._audit.fault

    def _scan(self) -> Iterator[bytes | str]:
        position = 0
        while True:
            self._window.forget_before(position)
            found = self._window.find(position, position + MIB)
            if found is None:
                position += MIB
                if position >= self._window.end:
                    break
                continue
            position, item = found
            if not self._continues_stream(item):
                if (resumption := self._find_resumption(position, item)) is not None:
                    yield (
                        f"left out frames at offsets {position} to {resumption}: they belong to"
                        " another stream, or are out of order"
                    )
                    position = resumption
                    continue
                yield from self._begin_stream(position, item)
            if isinstance(item, Header):
                position += item.size
            elif item.kind == END:
                yield from self._report_gap(item.offset)
                self._stream = None
                position += RECORD_SIZE
            elif (chunk := self._verify(position, item)) is None:
                # Bytes may be missing from this body, so the next record could start inside it.
                self._known_size = max(self._known_size, item.offset + item.original_size)
                position += RECORD_SIZE
            else:
                yield from self._report_gap(item.offset)
                yield chunk
                self._saved += len(chunk)
                self._next_offset += len(chunk)
                position += RECORD_SIZE + item.body_size
        yield from self._report_missing_end()

    def _continues_stream(self, item: Header | Record) -> bool:
        return (
            self._stream is not None
            and isinstance(item, Record)
            and item.tag == self._stream.tag
            and item.offset >= self._next_offset
        )

    def _find_resumption(self, position: int, stranger: Header | Record) -> int | None:
        """Where the open stream goes on, if soon: what lies between is then an inner file."""
        stream = self._stream
        if stream is None or not self._can_waste(position):
            return None
        start, stop = position, position + 2 * stream.chunk_limit + MIB
        found: tuple[int, Header | Record] | None = position, stranger
        while found is not None:
            position, item = found
            if self._continues_stream(item):
                return position
            if isinstance(item, Header) and item.tag == stream.tag:
                break  # the same data was compressed again, and its frames are its own
            self._wasted += _WASTE_PER_RECORD
            found = self._window.find(position + 1, stop)
        self._wasted += min(stop, self._window.end) - start
        return None

    def _begin_stream(self, position: int, item: Header | Record) -> Iterator[str]:
        interrupted = self._stream is not None
        yield from self._report_missing_end()
        self._stream_count += 1
        self._next_offset = self._known_size = 0
        if interrupted:
            yield (
                f"frames from offset {position} belong to another stream, number"
                f" {self._stream_count}; it starts at byte {self._saved} of the output"
            )
        if isinstance(item, Record):
            self._stream = _OpenStream(item.tag, max(item.original_size, _USUAL_CHUNK_LIMIT))
            yield f"stream {self._stream_count}: its header is missing before offset {position}"
            return
        self._stream = _OpenStream(item.tag, item.chunk_limit)
        try:
            check_vocabulary(item, self._vocabulary)
        except BytepairError as error:
            yield f"stream {self._stream_count}: {error}"

    def _verify(self, position: int, record: Record) -> bytes | None:
        """The record's chunk, which is empty unless it is a frame; None if it does not verify."""
        if not self._can_waste(position) or record.body_size > MAX_CHUNK_SIZE:
            return None
        body = self._window.get(position + RECORD_SIZE, record.body_size)
        if len(body) == record.body_size:
            if record.kind not in FRAME_KINDS:
                if crc32(body) == record.check:
                    return b""
            elif record.kind != VOCABULARY or self._vocabulary is not None:
                with suppress(BytepairError):
                    return decode_frame(Frame(record, position, 0, body), self._vocabulary)
        self._wasted += len(body)
        return None

    def _can_waste(self, position: int) -> bool:
        return self._wasted <= _WASTE_ALLOWANCE + _WASTE_FACTOR * position

    def _report_gap(self, offset: int) -> Iterator[str]:
        if offset > self._next_offset:
            yield (
                f"stream {self._stream_count}: lost {self._next_offset}:{offset} of the original"
                f" ({offset - self._next_offset} bytes), at byte {self._saved} of the output"
            )
            self._next_offset = offset

    def _report_missing_end(self) -> Iterator[str]:
        if self._stream is not None:
            yield from self._report_gap(self._known_size)
            yield (
                f"stream {self._stream_count}: its end is missing, so anything from byte"
                f" {self._next_offset} of the original on is lost"
            )
