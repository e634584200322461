"""Reading a file's frames from its end, without an index, so that it need not be finished."""

import re
from collections.abc import Iterator

from bytepair._errors import DamageError
from bytepair._format.container import (
    END,
    MAX_CHUNK_SIZE,
    MAX_HEADER_SIZE,
    MAX_PADDING,
    RECORD_SIZE,
    SYNC,
    VOCABULARY,
    Frame,
    Header,
    Record,
    parse_header,
)
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import Decoded, decode_frames
from bytepair._frames.reader import FrameReader, check_vocabulary
from bytepair._frames.scanner import items_in
from bytepair._system.sources import FileSource

Located = tuple[int, Record]  # with its position in the file

_SHORT = 1 << 16
_ANY_RECORD = re.compile(re.escape(SYNC))
# A record whose body is _SHORT or longer, so that the upper half of its size is not zero.
_LONG_RECORD = re.compile(re.escape(SYNC) + rb"(?=.{26}(?!\0\0))", re.DOTALL)
# No record is further than this from the next, or from the end of the file.
_MAX_DISTANCE = RECORD_SIZE + MAX_CHUNK_SIZE + MAX_PADDING + MAX_HEADER_SIZE


def chunks_from_end(source: FileSource, size: int, coder: ChunkCoder) -> Iterator[Decoded] | None:
    """The whole frames in the first `size` bytes, last first, each with its verified chunk.

    None if the file can be read only from its start. A frame's `start` is within its own stream.
    """
    if size < MAX_HEADER_SIZE + RECORD_SIZE:
        return None
    first = parse_header(source.read_at(0, MAX_HEADER_SIZE), 0)
    if (last := _last_record(source, size, first)) is None:
        return None

    def frames() -> Iterator[Frame]:
        for position, record in _records_from(source, last):
            if not record.holds_data or position + RECORD_SIZE + record.body_size > size:
                continue
            if record.tag == first.tag and record.kind == VOCABULARY:
                check_vocabulary(first, coder.settings.vocabulary)
            # A reader that joins the stream here makes the checks that one frame allows.
            (reader := FrameReader(coder.settings.vocabulary)).join(record, position)
            reader.accept(record.pack())
            body = source.read_at(position + RECORD_SIZE, record.body_size)
            yield Frame(record, position, record.offset, body)

    return decode_frames(frames(), coder)


def _last_record(source: FileSource, size: int, first: Header) -> Located | None:
    """The last record in the first `size` bytes. None if only reading forwards can find it."""
    last = next(_lookalikes(source, size - _MAX_DISTANCE, size - RECORD_SIZE + 1), None)
    if last is None:
        return None
    # A .bpe file that was compressed again lies in a frame's body, with all its records valid.
    position, record = last
    reach = first.chunk_limit if record.tag == first.tag else MAX_CHUNK_SIZE
    near = position - RECORD_SIZE - _SHORT
    for search in (near, position), (position - RECORD_SIZE - reach, near, _LONG_RECORD):
        if any(_end_of(earlier) > position for earlier in _lookalikes(source, *search)):
            return None
    return last


def _records_from(source: FileSource, last: Located) -> Iterator[Located]:
    """That record and all before it, last first. Reading them forwards makes the full checks."""
    yield (following := last)
    for candidate in _lookalikes(source, 0, last[0]):
        if _leads_to(candidate, following):
            yield (following := candidate)
        elif following[0] - candidate[0] > _MAX_DISTANCE:
            break
    if following[0] > MAX_HEADER_SIZE:
        raise DamageError(f"damaged frame header before offset {following[0]}")


def _end_of(located: Located) -> int:
    position, record = located
    return position + RECORD_SIZE + (0 if record.kind == END else record.body_size)


def _leads_to(earlier: Located, later: Located) -> bool:
    record, (position, following) = earlier[1], later
    gap = position - _end_of(earlier)
    if record.kind == END:  # then come padding and the next stream's header
        return following.offset == 0 and 0 < gap <= MAX_PADDING + MAX_HEADER_SIZE
    is_next = record.offset + record.original_size == following.offset
    return gap == 0 and record.tag == following.tag and is_next


def _lookalikes(
    source: FileSource, start: int, stop: int, mark: re.Pattern[bytes] = _ANY_RECORD
) -> Iterator[Located]:
    """Whatever starts in this range and has a record's checks right, last first."""
    start, step = max(start, 0), _SHORT
    while stop > start:
        base = max(stop - step, start)
        data = source.read_at(base, stop - base + RECORD_SIZE - 1)
        found = reversed(list(items_in(data, base, 0, stop - base, mark)))
        yield from ((position, item) for position, item in found if isinstance(item, Record))
        stop, step = base, min(2 * step, MIB)
