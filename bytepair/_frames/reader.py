"""The one frame reader, and the two ways to feed it: by pulling and by pushing."""

from collections.abc import Callable, Iterator
from typing import NoReturn

from zlib_ng.zlib_ng import crc32

from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.container import (
    END,
    FRAME_KINDS,
    INDEX,
    KINDS,
    MAX_CHUNK_SIZE,
    MAX_PADDING,
    MIN_HEADER_SIZE,
    PADDING_UNIT,
    RECORD_SIZE,
    VOCABULARY,
    Frame,
    Header,
    Record,
    check_magic,
    header_size,
    parse_header,
    parse_record,
)
from bytepair._format.index import MAX_INDEX_SIZE, StreamLedger
from bytepair._format.summary import SUMMARY_SIZE, parse_summary
from bytepair._system.buffers import Bytes
from bytepair._system.sources import Source
from bytepair._vocabulary.vocabulary import Vocabulary

# An offset past any original. Reading frames from here skips every body.
PAST_THE_END = 1 << 128

Event = Frame | StreamLedger | None


class MissingVocabularyError(BytepairError):
    needed: str  # its id


def check_vocabulary(header: Header, vocabulary: Vocabulary | None) -> None:
    if header.vocabulary_id is None:
        return
    if vocabulary is None:
        error = MissingVocabularyError(
            f"needs vocabulary {header.vocabulary_id}, and none was given"
        )
        error.needed = header.vocabulary_id
        raise error
    if vocabulary.id != header.vocabulary_id:
        raise BytepairError(f"needs vocabulary {header.vocabulary_id}, not {vocabulary.id}")


class FrameReader:
    """Checks a file's structure, without I/O and without decoding.

    Give accept() exactly `wanted` bytes at a time. It returns each frame, and each stream at its
    end. When the input runs out, call finish().
    """

    def __init__(self, vocabulary: Vocabulary | None = None, *, decoding: bool = True) -> None:
        self._vocabulary = vocabulary
        self._decoding = decoding
        self.position = 0
        self.wanted = 1
        # The stream being read, or the last one; and the original size of those before it.
        self.stream: StreamLedger | None = None
        self.stream_start = 0
        self.between_streams = True
        self.header_position = 0  # where the last stream began, if that was seen
        # The frame whose body is wanted next, if one is.
        self.awaited: Frame | None = None
        self._step: Callable[..., Event] = self._accept_first_byte
        self._held = b""
        self._last_note = b""  # the last record's body, if that could be a summary
        self._saw_every_record = True
        self._saw_header = True

    @property
    def open_stream(self) -> StreamLedger | None:
        """The stream whose header has been read, and not yet its end."""
        is_open = not self.between_streams and self._step != self._accept_header
        return self.stream if is_open else None

    def resume(self, stream: StreamLedger, stream_start: int, offset: int, position: int) -> None:
        """Go on from an entry of the stream's index. That skips the checks over all its frames."""
        so_far = StreamLedger(stream.header, stream.position)
        self._begin(so_far, stream_start, from_start=position == so_far.size)
        so_far.original_size, so_far.size = offset, position
        self.position = stream.position + position

    def join(self, record: Record, position: int) -> None:
        """Go on from `record`, in a stream whose header is not known. Feed that record next."""
        vocabulary_id = None if self._vocabulary is None else self._vocabulary.id
        stream = StreamLedger(Header(MAX_CHUNK_SIZE, record.tag, vocabulary_id))
        self._begin(stream, 0, from_start=False)
        stream.original_size, stream.size = record.offset, position
        self.position, self._saw_header = position, False

    def accept(self, piece: Bytes) -> Event:
        """Take the `wanted` bytes, or an empty piece to skip the awaited frame's body."""
        position = self.position
        self.position += self.wanted
        return self._step(piece, position)

    def finish(self, rest: Bytes, skipped: int = 0) -> None:
        """End the input, which had only `rest` or `skipped` bytes more. Raises if it is cut."""
        end = self.position + len(rest) + skipped
        if end == 0:
            raise TruncatedError("the input is empty: no stream at offset 0")
        if self._step == self._accept_padding:
            self._refuse_padding()
        if self._step == self._accept_header:
            check_magic(self._held + rest, self.position - len(self._held))
        if not self.between_streams:
            raise TruncatedError(f"the input ends inside a stream, at offset {end}")

    def _expect(self, size: int, step: Callable[..., Event]) -> None:
        self.wanted, self._step = size, step

    def _accept_first_byte(self, piece: Bytes, position: int) -> Event:
        if piece[0] == 0 and self.stream is not None:
            if rest := -(self.position - self.stream.position) % PADDING_UNIT:
                self._expect(rest, self._accept_padding)
                return None
            return self._accept_padding(piece, position)
        self.between_streams, self.header_position = False, position
        self._held = bytes(piece)
        self._expect(MIN_HEADER_SIZE - 1, self._accept_header)
        return None

    def _accept_padding(self, piece: Bytes, position: int) -> Event:
        assert self.stream is not None
        if any(piece) or self.position - self.stream.position - self.stream.size > MAX_PADDING:
            self._refuse_padding()
        self._expect(1, self._accept_first_byte)
        return None

    def _refuse_padding(self) -> NoReturn:
        assert self.stream is not None
        end = self.stream.position + self.stream.size
        raise DamageError(f"what follows the stream is not bytepair data at offset {end}")

    def _accept_header(self, piece: Bytes, position: int) -> Event:
        self._held += piece
        position = self.position - len(self._held)
        if missing := header_size(self._held, position) - len(self._held):
            self.wanted = missing
            return None
        start = self.stream_start + (self.stream.original_size if self.stream else 0)
        self._begin(
            StreamLedger(parse_header(self._held, position), position), start, from_start=True
        )
        return None

    def _begin(self, stream: StreamLedger, stream_start: int, from_start: bool) -> None:
        if self._decoding:
            check_vocabulary(stream.header, self._vocabulary)
        self.stream, self.stream_start = stream, stream_start
        self._saw_every_record, self._saw_header = from_start, True
        self.between_streams, self._last_note = False, b""
        self._expect(RECORD_SIZE, self._accept_record)

    def _accept_record(self, piece: Bytes, position: int) -> Event:
        stream = self.stream
        assert stream is not None
        record = parse_record(piece, position, stream.header.chunk_limit)
        if not self._saw_header:
            # Without the header there is no id to compare. A wrong vocabulary fails the checksum.
            if record.kind == VOCABULARY and self._vocabulary is None:
                raise BytepairError("needs a vocabulary, and none was given")
            if record.kind == END and RECORD_SIZE < record.stream_size <= self.position:
                stream.position = self.position - record.stream_size
                stream.size = position - stream.position
        if fault := self._fault_in(record, stream):
            raise DamageError(f"the {KINDS[record.kind]} record at offset {position} {fault}")
        if record.kind == END:
            stream.size += RECORD_SIZE
            self.between_streams = True
            self._expect(1, self._accept_first_byte)
            return stream
        summary = parse_summary(self._last_note, record.check, record.original_size)
        self._frame = Frame(record, position, self.stream_start + record.offset, b"", summary)
        self.awaited = self._frame if record.kind in FRAME_KINDS else None
        self._expect(record.body_size, self._accept_body)
        return None

    def _fault_in(self, record: Record, stream: StreamLedger) -> str | None:
        if record.tag != stream.header.tag:
            return "belongs to another stream"
        if record.offset != stream.original_size:
            return (
                f"is out of order: it is for byte {record.offset} of the original,"
                f" and byte {stream.original_size} is next"
            )
        if record.kind == END:
            right = stream.end()
            if self._saw_every_record:
                matches = record == right and stream.has_index == stream.needs_index
            else:
                matches = record.stream_size == right.stream_size
        elif stream.has_index:
            return "comes after the index"
        elif record.kind == INDEX:
            matches = record.body_size <= MAX_INDEX_SIZE and (
                not self._saw_every_record or record == stream.index()[0]
            )
        elif record.kind == VOCABULARY and stream.header.vocabulary_id is None:
            return "is in a stream that names no vocabulary"
        else:
            return None
        return None if matches else "does not match the frames before it"

    def _accept_body(self, piece: Bytes, position: int) -> Event:
        assert self.stream is not None
        record, position, start, _, summary = self._frame
        if self.awaited is None and crc32(piece) != record.check:
            raise DamageError(f"damaged {KINDS[record.kind]} record at offset {position}")
        self.stream.add(record)
        self._expect(RECORD_SIZE, self._accept_record)
        is_frame, self.awaited = self.awaited is not None, None
        self._last_note = b"" if is_frame or len(piece) != SUMMARY_SIZE else bytes(piece)
        return Frame(record, position, start, piece, summary) if is_frame else None


def read_events(
    source: Source,
    reader: FrameReader,
    start: int = 0,
    tell_pauses: bool = False,
    skips: Callable[[Frame], bool] | None = None,
) -> Iterator[Event]:
    """Every frame and stream. A frame has no body if it ends by offset `start`, or if it `skips`.

    With `tell_pauses`, None comes before the first read after a frame that might have to wait.
    """
    is_watching = False
    while True:
        if is_watching and source.pauses_within(reader.wanted):
            is_watching = False
            yield None
        if (frame := reader.awaited) and (frame.end <= start or (skips and skips(frame))):
            if (skipped := source.skip(reader.wanted)) < reader.wanted:
                reader.finish(b"", skipped)
                return
            event = reader.accept(b"")
        elif len(piece := source.read(reader.wanted)) == reader.wanted:
            event = reader.accept(piece)
        else:
            reader.finish(piece)
            return
        if event is not None:
            is_watching |= tell_pauses and isinstance(event, Frame) and event.end > start
            yield event


def read_frames(
    source: Source, reader: FrameReader, start: int = 0, tell_pauses: bool = False
) -> Iterator[Frame | None]:
    """The frames that hold the original from offset `start` on."""
    events = read_events(source, reader, start, tell_pauses)
    return (e for e in events if e is None or (isinstance(e, Frame) and e.body))


class Feed:
    """Drives a reader with input that arrives in pieces of any size."""

    def __init__(self, reader: FrameReader) -> None:
        self.reader = reader
        self._buffer = bytearray()

    def push(self, data: Bytes) -> None:
        self._buffer += data

    def next_event(self) -> Event:
        """The next frame or stream, or None if that needs more input."""
        while (size := self.reader.wanted) <= len(self._buffer):
            with memoryview(self._buffer) as view:
                piece = bytes(view[:size])
            del self._buffer[:size]
            if (event := self.reader.accept(piece)) is not None:
                return event
        return None

    def frames(self) -> Iterator[Frame]:
        """Those that are whole in what has been pushed."""
        return (event for event in iter(self.next_event, None) if isinstance(event, Frame))

    def unread(self) -> bytes:
        return bytes(self._buffer)

    def finish(self) -> None:
        self.reader.finish(self.unread())
