"""Reading what `bytepair train` learns from."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bytepair._cli.display.messages import Failures, Refusal, describe
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import (
    STANDARD,
    Input,
    display_name,
    input_identities,
    output_identities,
)
from bytepair._cli.files.outputs import Output, open_output, refuse_printing_into
from bytepair._cli.files.walk import is_folder, walk
from bytepair._cli.table.commands import Train
from bytepair._errors import BytepairError
from bytepair._frames.reader import MissingVocabularyError
from bytepair._frames.settings import checked_settings
from bytepair._system.atomic import Sync
from bytepair._vocabulary.training import MAX_TRAINING_SIZE, split_lines


class _LimitRefusal(Refusal):
    """No later sample would fit either."""


class SampleFiles(Failures):
    """The operands, with each folder's files in its place. One of those may fail alone."""

    def __init__(self, command: Train) -> None:
        super().__init__()
        self._force, operands = command.force, command.samples or (STANDARD,)
        self._names: list[str] = []
        self._walked: set[str] = set()
        # The outputs hold the samples' text, so they are no more open than any of these.
        self._made_from: set[str | int] = set()
        self.bytes_read, self._has_read = 0, False
        left_out = output_identities([STANDARD, command.output, command.export])
        for operand in operands:
            if is_folder(operand):
                found = [path for path, _ in walk(operand, left_out, self.report)]
                self._names += found
                self._walked.update(found)
                self._made_from.update(found, *(_folders_to(path, operand) for path in found))
            else:
                self._names.append(operand)
                if os.path.isfile(file := 0 if operand == STANDARD else operand):
                    self._made_from.add(file)
        refuse_printing_into(operands, walks=any(map(is_folder, operands)))
        if not self._names:
            raise Refusal(f"there is no file to train on in {', '.join(operands)}")

    @contextmanager
    def opening_output(self, name: str, what: str | None = None) -> Iterator[Output]:
        """Enter it before the work, so that a name that is taken is refused at once."""
        inputs = input_identities(self._names)
        with open_output(name, self._force, inputs, made_from=self._made_from) as output:
            if what and not self._force:
                output.refuse_terminal(what)
            output.sync = Sync.WHERE_POSSIBLE  # data is unreadable without its vocabulary
            yield output

    def total_size(self) -> int | None:
        """None unless all are regular files."""
        with suppress(OSError):
            if STANDARD not in self._names and all(map(os.path.isfile, self._names)):
                return sum(map(os.path.getsize, self._names))
        return None

    def streamed(self) -> Iterator[Iterator[bytes]]:
        """For a tokenizer: each file as reads, which must be taken before the next file's."""

        def reads(name: str) -> Iterator[bytes]:
            with self._going_on_past(name):
                yield from self._reads(name, sys.maxsize)

        yield from map(reads, self._names)
        self._check_some_were_read()

    def whole(self, by_line: bool) -> Iterator[bytes]:
        """For a vocabulary: each file or each line, up to the limit on them all."""
        room = MAX_TRAINING_SIZE
        for name in self._names:
            with self._going_on_past(name):
                data = b"".join(self._reads(name, room))
                room -= len(data)
                yield from split_lines(data) if by_line else [data]
        self._check_some_were_read()

    def _reads(self, name: str, room: int) -> Iterator[bytes]:
        with Input(name, name in self._walked) as source:
            before = self.bytes_read
            for read in _text_of(source):
                self.bytes_read = before + source.bytes_read
                if (room := room - len(read)) < 0:
                    raise _LimitRefusal(f"{source.name} takes the samples past the limit, 128 MiB")
                yield read
        self._has_read = True

    @contextmanager
    def _going_on_past(self, name: str) -> Iterator[None]:
        try:
            yield
        except (Refusal, BytepairError, OSError) as error:
            if name not in self._walked or isinstance(error, _LimitRefusal):
                raise Refusal(describe(error, display_name(name))) from None
            self.report(error, name)

    def _check_some_were_read(self) -> None:
        if not self._has_read:
            raise Refusal("no sample could be read")


def _folders_to(path: str, top: str) -> Iterator[str]:
    yield top
    while len(path := os.path.dirname(path)) > len(top):
        yield path


def _text_of(source: Input) -> Iterator[bytes]:
    try:
        yield from Content(source, checked_settings()).text(may_be_live=False)
    except MissingVocabularyError as error:
        line = f"{source.name} needs vocabulary {error.needed}; decompress it with that first"
        raise Refusal(line) from None
