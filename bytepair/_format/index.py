"""What is known about a stream's frames: its totals, its sequence check and its index."""

import struct

from zlib_ng.zlib_ng import crc32

from bytepair._format.container import FRAME_KINDS, INDEX, RECORD_SIZE, Header, Record

MAX_ENTRIES = 8192
_MIN_SPACING = 16384
ENTRY = struct.Struct("<QQ")
TRAILER = struct.Struct("<QII")
MAX_INDEX_SIZE = MAX_ENTRIES * ENTRY.size + TRAILER.size


class StreamLedger:
    """Accounts for as much of a stream as has been seen. Writer and reader each keep one."""

    def __init__(self, header: Header, position: int = 0) -> None:
        self.header = header
        self.position = position
        self.size = header.size
        self.original_size = 0
        self.frame_count = 0
        self.kinds = 0  # bit k is set if a frame has kind k
        # The index: for some frames, (offset in the original, position in the stream).
        self.entries: list[tuple[int, int]] = []
        self._spacing = _MIN_SPACING
        self.has_index = False
        self._sequence_check = 0

    def add(self, record: Record) -> None:
        """Account for the next record and its body."""
        if record.kind in FRAME_KINDS:
            while self.size >= self._spacing * MAX_ENTRIES:
                self._spacing *= 2
                entries, self.entries = self.entries, []
                for entry in entries:
                    self._offer(*entry)
            self._offer(self.original_size, self.size)
            self.original_size += record.original_size
            self.frame_count += 1
            self.kinds |= 1 << record.kind
        self.has_index |= record.kind == INDEX
        self.size += RECORD_SIZE + record.body_size
        self._sequence_check = record.extend(self._sequence_check)

    def _offer(self, offset: int, position: int) -> None:
        if not self.entries or position // self._spacing > self.entries[-1][1] // self._spacing:
            self.entries.append((offset, position))

    @property
    def needs_index(self) -> bool:
        return self.frame_count > 1

    def index(self) -> tuple[Record, bytes]:
        """The index record and its body, for the frames so far."""
        body = b"".join([ENTRY.pack(*entry) for entry in self.entries])
        body += TRAILER.pack(self.frame_count, self.kinds, len(self.entries))
        return Record(self.original_size, self.header.tag, crc32(body), 0, len(body), INDEX), body

    def end(self) -> Record:
        """The end record that would come next."""
        return Record.end(
            self.original_size, self.header.tag, self._sequence_check, self.size + RECORD_SIZE
        )

    def ending(self) -> bytes:
        """The bytes that would end the stream here: its index if one is due, and its end record."""
        index = b""
        if self.needs_index and not self.has_index:
            record, body = self.index()
            self.add(record)
            index = record.pack() + body
        return index + self.end().pack()
