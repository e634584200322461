"""Reading what `bytepair train` learns from."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain

from bytepair._cli.display.messages import Failures, Refusal, describe
from bytepair._cli.files.inputs import STANDARD, Input, display_name, output_identities
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.files.walk import is_folder, walk
from bytepair._errors import BytepairError
from bytepair._format.container import MAGIC, SIGNATURE_SIZE, Frame, compressed_format
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.reader import Feed, FrameReader
from bytepair._frames.settings import checked_settings
from bytepair._vocabulary.training import MAX_TRAINING_SIZE, split_lines


class _LimitRefusal(Refusal):
    """No later sample would fit either."""


class SampleFiles(Failures):
    """The operands, with each folder's files in its place. One of those may fail alone."""

    def __init__(self, operands: list[str], outputs: list[str | None]) -> None:
        super().__init__()
        self.names: list[str] = []
        self.walked: set[str] = set()
        # The outputs hold the samples' text, so they are no more open than any of these.
        self.made_from: set[str | int] = set()
        self._finished_bytes, self._has_read = 0, False
        self._source: Input | None = None
        left_out = output_identities([STANDARD, *outputs])
        for operand in operands:
            if is_folder(operand):
                found = [path for path, _ in walk(operand, left_out, self.report)]
                self.names += found
                self.walked.update(found)
                self.made_from.update(found, *(_folders_to(path, operand) for path in found))
            else:
                self.names.append(operand)
                with suppress(OSError):  # opening it will say why
                    if stat.S_ISREG(os.stat(file := 0 if operand == STANDARD else operand).st_mode):
                        self.made_from.add(file)
        refuse_printing_into(operands, walks=any(map(is_folder, operands)))
        if not self.names:
            raise Refusal(f"there is no file to train on in {', '.join(operands)}")

    def total_size(self) -> int | None:
        """None unless all are regular files."""
        with suppress(OSError):
            if STANDARD not in self.names and all(map(os.path.isfile, self.names)):
                return sum(map(os.path.getsize, self.names))
        return None

    def bytes_read(self) -> int:
        source = self._source
        return self._finished_bytes + (source.bytes_read if source else 0)

    def streamed(self) -> Iterator[Iterator[bytes]]:
        """Each file as reads, with no limit. Each must be read to its end before the next."""
        yield from map(self._reads, self.names)
        self.check_some_were_read()

    def _reads(self, name: str) -> Iterator[bytes]:
        with self.going_on_past(name):
            yield from self.original(name, sys.maxsize)

    def original(self, name: str, room: int) -> Iterator[bytes]:
        with Input(name, name in self.walked) as source:
            self._source = source
            try:
                yield from _original_reads(source, room)
            finally:
                self._source = None
                self._finished_bytes += source.bytes_read
        self._has_read = True

    @contextmanager
    def going_on_past(self, name: str) -> Iterator[None]:
        try:
            yield
        except (Refusal, BytepairError, OSError) as error:
            if name not in self.walked or isinstance(error, _LimitRefusal):
                raise Refusal(describe(error, display_name(name))) from None
            self.report(error, name)

    def check_some_were_read(self) -> None:
        if not self._has_read:
            raise Refusal("no sample could be read")


def _folders_to(path: str, top: str) -> Iterator[str]:
    yield top
    while len(path := os.path.dirname(path)) > len(top):
        yield path


def read_samples(files: SampleFiles, by_line: bool) -> Iterator[bytes]:
    """A vocabulary's samples: each whole, and up to their limit."""
    room = MAX_TRAINING_SIZE
    for name in files.names:
        with files.going_on_past(name):
            data = b"".join(files.original(name, room))
            room -= len(data)
            yield from split_lines(data) if by_line else [data]
    files.check_some_were_read()


def _original_reads(source: Input, room: int) -> Iterator[bytes]:
    start = source.read(MIB)
    if start.startswith(MAGIC):
        chunks, start = _decode(source, start, room), b""
        while len(start) < SIGNATURE_SIZE and (chunk := next(chunks, None)) is not None:
            start += chunk
        _refuse_compressed(start, f"the original of {source.name}")
        yield from filter(None, chain([start], chunks))
        return
    _refuse_compressed(start, source.name)
    # A short read is the end, and a terminal would wait for another.
    later = iter(partial(source.read, MIB), b"") if len(start) == MIB else ()
    for read in filter(None, chain([start], later)):
        _check_room(source, source.bytes_read, room)
        yield read


def _decode(source: Input, piece: bytes, room: int) -> Iterator[bytes]:
    feed, coder = Feed(FrameReader(decoding=False)), ChunkCoder(checked_settings())
    while piece:
        feed.push(piece)
        while (event := feed.next_event()) is not None:
            assert feed.reader.stream is not None
            if needed := feed.reader.stream.header.vocabulary_id:
                raise Refusal(
                    f"{source.name} needs vocabulary {needed}; decompress it with that first"
                )
            if isinstance(event, Frame):
                _check_room(source, event.end, room)
                yield coder.decode(event)
        piece = source.read_some(MIB)
    feed.finish()


def _refuse_compressed(start: bytes, name: str) -> None:
    if format_name := compressed_format(start):
        raise Refusal(f"{name} is {format_name} data; decompress it first")


def _check_room(source: Input, size: int, room: int) -> None:
    if size > room:
        raise _LimitRefusal(f"{source.name} takes the samples past the limit, 128 MiB")
