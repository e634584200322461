"""What recovery knows of the stream that it is in, and which records can be that stream's.

A tag is the check of the first chunk, so streams that begin alike share one.
"""

from collections import OrderedDict

from bytepair._format.container import INDEX, RECORD_SIZE, Header, NewerHeader, Record
from bytepair._format.levels import LEVELS

_USUAL_CHUNK_LIMIT = max(level.chunk_size for level in LEVELS.values())
# A repeat of a frame older than these is taken for another stream's: saved twice, but never lost.
_REMEMBERED_FRAMES = 4096


class OpenStream:
    def __init__(self, position: int, first: Header | NewerHeader | Record) -> None:
        self.first, self.tag = first, first.tag
        self.chunk_limit = _USUAL_CHUNK_LIMIT
        if isinstance(first, Header):
            self.chunk_limit = first.chunk_limit
        elif isinstance(first, Record) and first.holds_data:
            self.chunk_limit = max(first.original_size, _USUAL_CHUNK_LIMIT)
        self.start = self.frames_end = position  # in the input
        self.next_offset = 0  # in the original
        self.known_size = 0  # the original is at least this long, as frames that failed claim
        self.recent_frames: OrderedDict[Record, None] = OrderedDict()
        self.had_strays = False
        self._saw_index = False

    def goes_on_with(self, record: Record) -> bool:
        if record.tag != self.tag:
            return False
        if self._saw_index:
            return not record.holds_data and record.offset == self.next_offset
        return record.offset >= self.next_offset

    def add(self, position: int, record: Record) -> None:
        self._saw_index |= record.kind == INDEX
        if record.holds_data:
            self.next_offset = record.offset + record.original_size
            self.frames_end = position + RECORD_SIZE + record.body_size
            self.recent_frames[record] = None
            if len(self.recent_frames) > _REMEMBERED_FRAMES:
                self.recent_frames.popitem(last=False)

    def surplus(self, position: int, end: Record) -> int:
        """How many bytes since the header the end record does not account for."""
        if self.had_strays or not isinstance(self.first, Header):
            return 0
        return position + RECORD_SIZE - self.start - end.stream_size


class Latecomers:
    """Frames with the open stream's tag, for offsets that it has passed.

    They are strays, or else a second stream whose header was lost with the end of the first.
    """

    def __init__(self, stream: OpenStream) -> None:
        self._stream = stream
        self._all_are_repeats = True
        self._last: Record | None = None
        self._start = self._end = 0  # in the input

    def consider(self, position: int, record: Record) -> None:
        if record.tag == self._stream.tag and record.holds_data:
            if self._last is None:
                self._start = position
            self._last, self._end = record, position + RECORD_SIZE + record.body_size
            self._all_are_repeats &= record in self._stream.recent_frames

    def may_own(self, position: int, record: Record) -> bool:
        """Whether a record that suits the open stream could equally be the next of these frames."""
        stream, last = self._stream, self._last
        if last is None:
            return False
        breaks_their_order = record.offset != last.offset + last.original_size
        if position == self._end and breaks_their_order and record.offset == stream.next_offset:
            return False
        # A second copy of the stream needs a hole for the first one's end, and as much room again.
        follow_a_hole = self._start - stream.frames_end >= RECORD_SIZE
        has_room = position - stream.frames_end >= RECORD_SIZE + stream.frames_end - stream.start
        return not self._all_are_repeats or (follow_a_hole and has_room)
