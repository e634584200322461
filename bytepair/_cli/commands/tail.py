"""`bytepair tail`."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext

from bytepair._cli.commands import advice
from bytepair._cli.display.messages import Refusal, UsageError, complain, describe
from bytepair._cli.files.inputs import STANDARD, Input, input_identities, load_vocabulary
from bytepair._cli.files.outputs import open_output
from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.container import (
    MAX_HEADER_SIZE,
    RECORD_SIZE,
    VOCABULARY,
    Frame,
    parse_header,
    parse_record,
)
from bytepair._format.levels import MIB
from bytepair._frames.backwards import last_record, records_from
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.live import Snapshot
from bytepair._frames.reader import Feed, FrameReader, check_frame_vocabulary, check_vocabulary
from bytepair._frames.settings import checked_settings
from bytepair._system import sleep_while_read
from bytepair._vocabulary.vocabulary import Vocabulary

_POLL_SECONDS = 0.1


def tail(name: str, lines: str, follow: bool, vocabulary_path: str | None) -> int:
    if (match := re.fullmatch(r"([+-]?)([0-9]{1,20})", lines)) is None:
        raise UsageError(f"-n takes a number of lines, such as 20 or +2, not '{lines}'")
    vocabulary, count = load_vocabulary(vocabulary_path), int(match[2])
    inputs = input_identities([name, vocabulary_path])
    with Input(name) as source, open_output(STANDARD, False, inputs) as output:
        source.refuse_terminal()
        log = _Log(source, vocabulary)
        try:
            if match[1] == "+":
                pieces = _without_lines(log.read_all(follow), count - 1)
            else:
                pieces = log.read_last(count, follow)
            for piece in pieces:
                output.write(piece)
        except (DamageError, TruncatedError) as error:
            fault = describe(error, source.name)
            if not source.bytes_read:
                raise Refusal(fault) from None
            raise Refusal(advice.with_recovery(fault, name, vocabulary_path)) from None
        except BytepairError as error:
            raise Refusal(describe(error, source.name)) from None
    return 0


class _Log:
    def __init__(self, source: Input, vocabulary: Vocabulary | None) -> None:
        self._source, self._vocabulary = source, vocabulary
        self._coder = ChunkCoder(checked_settings(vocabulary=vocabulary))
        self._is_file = source.is_regular and source.seekable
        self._snapshot = Snapshot(source.descriptor) if self._is_file else None
        self._start_with(FrameReader(vocabulary))

    def read_all(self, follow: bool) -> Iterator[bytes]:
        yield from self._chunks()
        yield from self._what_follows(follow)

    def read_last(self, count: int, follow: bool) -> Iterator[bytes]:
        # What is written from now on must not add to the count.
        size = self._snapshot.size if self._snapshot else sys.maxsize
        start = self._seek_last_lines(count, size) if self._is_file else None
        if start is None:
            yield from _last_lines(self._chunks(size), count)
        else:
            chunks = self._chunks(size)
            yield next(chunks, b"")[start:]
            yield from chunks
        yield from self._what_follows(follow)

    def _start_with(self, reader: FrameReader) -> None:
        self._feed, self._position = Feed(reader), reader.position

    def _seek_last_lines(self, count: int, size: int) -> int | None:
        """Where they start in the next chunk, or None if the file must be read through."""
        source, vocabulary = self._source, self._vocabulary
        if size < MAX_HEADER_SIZE + RECORD_SIZE:
            return None
        first = parse_header(source.read_at(0, MAX_HEADER_SIZE), 0)
        if (last := last_record(source, size, first)) is None:
            return None
        is_at_end = True
        for position, record in records_from(source, last):
            if not record.holds_data or position + RECORD_SIZE + record.body_size > size:
                continue
            if record.tag == first.tag and record.kind == VOCABULARY and first.vocabulary_id:
                check_vocabulary(first, vocabulary)
            check_frame_vocabulary(record, vocabulary)
            parse_record(record.pack(), position)  # its kind may be too new
            body = source.read_at(position + RECORD_SIZE, record.body_size)
            if len(body) < record.body_size:
                raise TruncatedError("the file shrank while it was read")
            chunk = self._coder.decode(Frame(record, position, record.offset, body))
            start, count = _start_of_last_lines(chunk, count, is_at_end)
            if start is not None:
                (reader := FrameReader(vocabulary)).join(record, position)
                self._start_with(reader)
                return start
            is_at_end = False
        return 0

    def _chunks(self, stop: int = sys.maxsize) -> Iterator[bytes]:
        """Those of the frames that are whole by now, up to that position."""
        if self._is_file:
            self._source.seek(self._position)
        while piece := self._source.read_some(min(stop - self._position, MIB)):
            self._position += len(piece)
            self._feed.push(piece)
            while (event := self._feed.next_event()) is not None:
                if isinstance(event, Frame):
                    yield self._coder.decode(event)

    def _what_follows(self, follow: bool) -> Iterator[bytes]:
        snapshot, reader = self._snapshot, self._feed.reader
        if not (follow and snapshot and snapshot.size == 0):
            with snapshot.allowing_no_end(reader) if snapshot else nullcontext():
                self._feed.finish()
        # A writer that dies from now on may start again, and its stream then goes on to its end.
        self._source.may_shrink = True
        while follow and self._is_file:
            sleep_while_read(1, _POLL_SECONDS)
            if self._source.size() < self._position:
                complain(f"{self._source.name} was truncated, so it is read from its start")
                self._start_with(FrameReader(self._vocabulary))
            yield from self._chunks()


def _start_of_last_lines(chunk: bytes, count: int, is_at_end: bool) -> tuple[int | None, int]:
    """Where they start; or None, and how many must still start in earlier chunks."""
    if count == 0:
        return len(chunk), 0
    end = len(chunk) - is_at_end  # the last byte ends the last line, whatever it is
    if (found := chunk.count(b"\n", 0, end)) < count:
        return None, count - found
    for _ in range(count):
        end = chunk.rindex(b"\n", 0, end)
    return end + 1, 0


def _last_lines(chunks: Iterable[bytes], count: int) -> Iterator[bytes]:
    """Only the chunks that may hold them are kept."""
    kept: deque[tuple[bytes, int]] = deque()
    newlines = 0
    for chunk in chunks:
        kept.append((chunk, chunk.count(b"\n")))
        newlines += kept[-1][1]
        while newlines - kept[0][1] > count:
            newlines -= kept.popleft()[1]
    if kept and count:
        lines = newlines + (not kept[-1][0].endswith(b"\n"))
        yield from _without_lines((chunk for chunk, _ in kept), lines - count)


def _without_lines(chunks: Iterable[bytes], count: int) -> Iterator[bytes]:
    for chunk in chunks:
        if count <= 0:
            yield chunk
            continue
        if (found := chunk.count(b"\n")) >= count:
            yield chunk.split(b"\n", count)[-1]
        count -= found
