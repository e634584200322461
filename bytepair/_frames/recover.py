"""Saving every frame that verifies from a damaged file, in one pass."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from zlib_ng.zlib_ng import crc32

from bytepair._errors import BytepairError
from bytepair._format.container import (
    END,
    FRAME_KINDS,
    KINDS,
    MAX_CHUNK_SIZE,
    MAX_PADDING,
    MIN_HEADER_SIZE,
    RECORD_SIZE,
    VOCABULARY,
    Frame,
    Header,
    NewerHeader,
    Record,
)
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.open_stream import Latecomers, OpenStream
from bytepair._frames.reader import Feed, FrameReader, check_vocabulary
from bytepair._frames.scanner import Item, Scanner
from bytepair._frames.settings import checked_settings
from bytepair._vocabulary.vocabulary import Vocabulary

_COST_OF_A_RECORD = 1024  # parsing one, in bytes that could be scanned meanwhile
_SMALLEST_STREAM = MIN_HEADER_SIZE + 2 * RECORD_SIZE + 1  # of those with a frame


class _Budget:
    """Bytes examined in vain: a fixed allowance, plus a multiple of the bytes passed.

    Forged records can make the same bytes be examined again and again, in quadratic time.
    """

    spent = 0

    def lasts_at(self, position: int) -> bool:
        return self.spent <= 256 * MIB + 8 * position


class _Audit:
    """Shows the input to the ordinary reader too: a file that it refuses is never called whole."""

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
                    feed.finish()
            except BytepairError as error:
                self._feed, self.fault = None, str(error)
        return piece


class Recovery:
    """Iterating gives the saved chunks, as bytes, and between them what was wrong, as text."""

    def __init__(self, read_some: Callable[[int], bytes], vocabulary: Vocabulary | None) -> None:
        self._audit = _Audit(read_some)
        self._input = Scanner(self._audit.read)
        self._vocabulary = vocabulary
        self._coder = ChunkCoder(checked_settings(vocabulary=vocabulary))
        self._stream: OpenStream | None = None
        self._stream_count = 0
        # The position and record that began a run of newer frames, until the run is reported.
        self._newer: tuple[int, Record] | None = None
        self._saved = 0
        self._gap_start = 0  # in the input: where the last whole stream and its padding end
        self._verifying = _Budget()
        self._looking_ahead = _Budget()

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
            self._input.forget_before(position)
            found = self._input.find(position, position + MIB)
            if found is None:
                position += MIB
                if position >= self._input.end:
                    break
                continue
            position, item = found
            stream = self._stream
            if not (stream and isinstance(item, Record) and stream.goes_on_with(item)):
                if stream and (resumption := self._find_resumption(stream, position, item)):
                    yield (
                        f"left out frames at offsets {position} to {resumption}: they belong to"
                        " another stream, or are out of order"
                    )
                    position, stream.had_strays = resumption, True
                    continue
                yield from self._report_new_stream(position, item)
                stream = self._stream = OpenStream(position, item)
            if isinstance(item, Record):
                position = yield from self._take(stream, position, item)
            else:
                position += item.size if isinstance(item, Header) else 1
        if self._stream is not None:
            yield from self._report_missing_end(self._stream)
        elif self._stream_count:
            yield from self._report_junk(self._input.end)

    def _take(
        self, stream: OpenStream, position: int, record: Record
    ) -> Generator[bytes | str, None, int]:
        """Save or report one record of the open stream. Returns the position to go on from."""
        body_start = position + RECORD_SIZE
        if record.kind == END:
            yield from self._report_end(stream, position, record)
            self._stream, self._gap_start = None, self._skip_padding(body_start)
            return self._gap_start
        if record.kind not in KINDS:
            if record.offset > stream.next_offset:
                yield from self._report_gap(stream, record.offset)
            self._newer = self._newer or (position, record)
            stream.add(position, record)
        elif (chunk := self._verify(position, record)) is None:
            stream.known_size = max(stream.known_size, record.offset + record.original_size)
        else:
            yield from self._report_gap(stream, record.offset)
            yield chunk
            self._saved += len(chunk)
            stream.add(position, record)
            return body_start + record.body_size
        # Bytes may be missing from this body, so the next record could start inside it.
        return body_start

    def _skip_padding(self, position: int) -> int:
        if self._input.get(position, 1) != b"\0":
            return position
        data = self._input.get(position, MAX_PADDING)
        return position + len(data) - len(data.lstrip(b"\0"))

    def _find_resumption(self, stream: OpenStream, position: int, stranger: Item) -> int | None:
        """The position of the open stream's next record, if one comes soon after the stranger."""
        if not self._looking_ahead.lasts_at(position):
            return None
        start, stop = position, position + 2 * stream.chunk_limit + MIB
        latecomers = Latecomers(stream)
        found: tuple[int, Item] | None = position, stranger
        while found is not None:
            position, item = found
            if not isinstance(item, Record):
                if item.tag == stream.tag:
                    break  # the same data was compressed again, and its frames are its own
            elif not stream.goes_on_with(item):
                latecomers.consider(position, item)
            elif latecomers.may_own(position, item):
                break
            else:
                return position
            self._looking_ahead.spent += _COST_OF_A_RECORD
            # The open stream may itself be an inner file, and go on inside the frames of its outer.
            if isinstance(item, Record) and item.kind != END and self._verify(position, item):
                self._looking_ahead.spent += item.original_size
                position += RECORD_SIZE + item.body_size - 1
            found = self._input.find(position + 1, stop)
        self._looking_ahead.spent += min(stop, self._input.end) - start
        return None

    def _report_new_stream(self, position: int, item: Item) -> Iterator[str]:
        interrupted = self._stream is not None or (self._stream_count and isinstance(item, Record))
        if self._stream is None:
            yield from self._report_junk(position)
        else:
            yield from self._report_missing_end(self._stream)
        self._stream_count += 1
        if interrupted:
            yield (
                f"frames from offset {position} belong to another stream, number"
                f" {self._stream_count}; it starts at byte {self._saved} of the output"
            )
        if isinstance(item, Record):
            yield f"stream {self._stream_count}: its header is missing before offset {position}"
        elif isinstance(item, NewerHeader):
            yield f"stream {self._stream_count}: {item.cause}"
        else:
            try:
                check_vocabulary(item, self._vocabulary)
            except BytepairError as error:
                yield f"stream {self._stream_count}: {error}"

    def _verify(self, position: int, record: Record) -> bytes | None:
        """The record's chunk, which is empty unless it is a frame; None if it does not verify."""
        start = position + RECORD_SIZE
        if record.body_size > MAX_CHUNK_SIZE:
            return None
        # Bodies with no record in them cannot overlap, so they are always worth a try.
        if not self._verifying.lasts_at(start) and self._input.find(
            start, start + record.body_size
        ):
            return None
        body = self._input.get(start, record.body_size)
        if len(body) == record.body_size:
            if record.kind not in FRAME_KINDS:
                if crc32(body) == record.check:
                    return b""
            elif record.kind != VOCABULARY or self._vocabulary is not None:
                with suppress(BytepairError):
                    frame = Frame(record, position, 0, body)
                    return next(decode_frames(iter([frame]), self._coder))[1]
        self._verifying.spent += len(body)
        return None

    def _report_junk(self, position: int) -> Iterator[str]:
        """Bytes between streams are reported, since they may be all that is left of another."""
        if position > self._gap_start:
            yield f"no frame was found at offsets {self._gap_start} to {position}"

    def _report_gap(self, stream: OpenStream, offset: int) -> Iterator[str]:
        """Report all of the original that was not saved, up to this offset."""
        if self._newer is not None:
            (position, first), self._newer = self._newer, None
            yield (
                f"stream {self._stream_count}: frame kind {first.kind} at offset {position} needs"
                f" a newer bytepair; skipped {self._span(first.offset, stream.next_offset)}"
            )
        if offset > stream.next_offset:
            yield f"stream {self._stream_count}: lost {self._span(stream.next_offset, offset)}"
            stream.next_offset = offset

    def _span(self, start: int, stop: int) -> str:
        return (
            f"{start}:{stop} of the original ({stop - start} bytes),"
            f" at byte {self._saved} of the output"
        )

    def _report_end(self, stream: OpenStream, position: int, end: Record) -> Iterator[str]:
        yield from self._report_gap(stream, end.offset)
        if (surplus := stream.surplus(position, end)) >= _SMALLEST_STREAM:
            yield (
                f"stream {self._stream_count}: it is {surplus} bytes longer than its end says,"
                " so it may be parts of two streams that begin alike"
            )

    def _report_missing_end(self, stream: OpenStream) -> Iterator[str]:
        yield from self._report_gap(stream, stream.known_size)
        # A newer stream may have records that cannot even be found.
        if stream.next_offset or not isinstance(stream.first, NewerHeader):
            yield (
                f"stream {self._stream_count}: its end is missing, so anything from byte"
                f" {stream.next_offset} of the original on is lost"
            )
