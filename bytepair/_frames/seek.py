"""Finding streams and frames in a file without decoding it."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from zlib_ng.zlib_ng import crc32

from bytepair._errors import BytepairError, DamageError
from bytepair._format.container import (
    END,
    INDEX,
    MAX_HEADER_SIZE,
    MAX_PADDING,
    MIN_HEADER_SIZE,
    PADDING_UNIT,
    RECORD_SIZE,
    Record,
    parse_header,
    parse_record,
)
from bytepair._format.index import ENTRY, MAX_ENTRIES, TRAILER, StreamLedger
from bytepair._format.summary import SUMMARY_SIZE
from bytepair._frames.reader import PAST_THE_END, FrameReader, read_events
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary


def _require(condition: bool) -> None:
    if not condition:
        raise DamageError("no valid end record")


def _stream_ending_at(source: FileSource, padded_end: int) -> StreamLedger:
    end = padded_end
    if source.read_at(end - 1, 1) == b"\0":
        tail = source.read_at(max(end - MAX_PADDING, 0), min(end, MAX_PADDING))
        end -= len(tail) - len(tail.rstrip(b"\0"))
    _require(end >= RECORD_SIZE)
    last = parse_record(source.read_at(end - RECORD_SIZE, RECORD_SIZE), end - RECORD_SIZE)
    position = end - last.stream_size
    _require(
        last.kind == END and position >= 0 and last.stream_size >= MIN_HEADER_SIZE + RECORD_SIZE
    )
    _require(end == padded_end or (padded_end - position) % PADDING_UNIT == 0)

    start = source.read_at(position, MAX_HEADER_SIZE + 2 * RECORD_SIZE + SUMMARY_SIZE)
    _require(len(start) >= MIN_HEADER_SIZE)  # the file may have shrunk
    stream = StreamLedger(parse_header(start, position), position)
    # A stream with no index has one frame at most, before which may be its summary.
    while not stream.frame_count and len(data := start[stream.size :][:RECORD_SIZE]) == RECORD_SIZE:
        record = parse_record(data, position + stream.size, stream.header.chunk_limit)
        if record.kind == END:
            break
        stream.add(record)
    if last != stream.end():
        _read_index(source, stream, last)
    stream.size = last.stream_size
    return stream


def _read_index(source: FileSource, stream: StreamLedger, last: Record) -> None:
    body_end = stream.position + last.stream_size - RECORD_SIZE
    trailer = source.read_at(body_end - TRAILER.size, TRAILER.size)
    _require(len(trailer) == TRAILER.size)
    frame_count, kinds, entry_count = TRAILER.unpack(trailer)
    body_size = entry_count * ENTRY.size + TRAILER.size
    position = body_end - body_size - RECORD_SIZE
    _require(0 < entry_count <= MAX_ENTRIES and position > stream.position)
    data = source.read_at(position, RECORD_SIZE + body_size)
    body = data[RECORD_SIZE:]
    right = Record(last.offset, stream.header.tag, crc32(body), 0, body_size, INDEX)
    _require(last.tag == right.tag and data[:RECORD_SIZE] == right.pack())
    entries = list(ENTRY.iter_unpack(body[: -TRAILER.size]))
    offsets, positions = zip(*entries, strict=True)
    # Each entry is checked against its frame when it is used.
    _require(offsets[0] == 0 and list(offsets) == sorted(offsets) and offsets[-1] < last.offset)
    _require(max(positions) < position - stream.position)
    # Callers take the size on trust, so it must be one that this many bytes could hold.
    _require(last.offset <= last.stream_size // RECORD_SIZE * stream.header.chunk_limit)
    stream.original_size, stream.entries = last.offset, entries
    stream.frame_count, stream.kinds = frame_count, kinds


def streams_from_end(source: FileSource, end: int | None = None) -> Iterator[StreamLedger]:
    """The streams before position `end`, last first, found by their end records and indexes."""
    end = source.size() if end is None else end
    _require(end > 0)
    while end > 0:
        stream = _stream_ending_at(source, end)
        yield stream
        end = stream.position


class StreamMap:
    """Where a seekable file's frames are: by its indexes or, failing that, by walking its records.

    Every method may move the source.
    """

    def __init__(self, source: FileSource) -> None:
        self._source = source
        self._read_indexes()

    def _read_indexes(self) -> None:
        self._file_size = self._source.size()
        self._walker: FrameReader | None = None
        try:
            self._streams = list(streams_from_end(self._source))[::-1]
        except BytepairError:
            self._streams = []
            self._walker = FrameReader(decoding=False)
        self._starts = [0, *accumulate(stream.original_size for stream in self._streams[:-1])]

    def clamp(self, offset: int = PAST_THE_END) -> int:
        """The offset, or the size of the original if that is less."""
        self._walk_past(offset - 1)
        return min(offset, self._known_size())

    def reader_at(self, offset: int, vocabulary: Vocabulary | None) -> FrameReader:
        """Move the source to a frame at or before `offset` of the original, with a reader."""
        self._walk_past(offset - 1)
        reader = FrameReader(vocabulary)
        if offset > 0:
            number = bisect_right(self._starts, offset - 1) - 1
            stream, start = self._streams[number], self._starts[number]
            entries = [(0, stream.header.size), *stream.entries[1:]]  # any summary comes first
            nearest = bisect_right(entries, offset - start, key=lambda entry: entry[0]) - 1
            reader.resume(stream, start, *entries[nearest])
        self._source.seek(reader.position)
        return reader

    def _known_size(self) -> int:
        return self._starts[-1] + self._streams[-1].original_size if self._streams else 0

    def _walk_past(self, offset: int) -> None:
        if offset < self._known_size():
            return
        if self._walker is None and self._source.size() > self._file_size:
            self._read_indexes()  # a stream has been appended since
        if (walker := self._walker) is None:
            return
        self._source.seek(walker.position)
        for _ in read_events(self._source, walker, PAST_THE_END):
            if walker.stream is not None and walker.stream not in self._streams[-1:]:
                self._starts[len(self._streams) :] = [walker.stream_start]
                self._streams.append(walker.stream)
            if offset < self._known_size():
                return
        self._walker, self._file_size = None, walker.position
