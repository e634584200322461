"""The system's grep, run once for each input so that the runs print what one run would."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from bytepair._cli.commands.grep.pacing import Pieces
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.display.messages import EXPECTED_ERRORS, Refusal
from bytepair._system import (
    Child,
    die_if_pipe_closed,
    is_terminal,
    surviving_closed_pipes,
    wait_until_read,
    widen_pipe,
)
from bytepair._system.sinks import write_all

if TYPE_CHECKING:
    from bytepair._cli.commands.grep.numbering import Numbering
    from bytepair._cli.commands.grep.relay import Relay

SELECTED, NONE_SELECTED, TROUBLE = 0, 1, 2
_NAME_OF_INPUT = "(standard input)"
_COLOUR_ON_TERMINALS = None, "auto", "tty", "if-tty"


class Program:
    """`patterns` are the words that give grep its patterns."""

    def __init__(self, request: Request, patterns: list[str], shows_names: bool) -> None:
        self._request, self._shows_names = request, shows_names
        self._words = [*["-H"] * shows_names, *request.options, *patterns]
        self._environment = {**os.environ}  # a dict is quicker to pass on, for each file
        self._takes_label = True
        self.is_silent_without_match = False  # so no count, name or warning about the pattern
        self._may_be_binary = False  # whether the present input has held a zero byte
        self.has_selected = self.has_failed = False

    def accepts_request(self) -> bool:
        """A trial, so that a wrong pattern or option is reported once and not for each file."""
        line = b"\n"  # BusyBox compiles a pattern only when it has a line to match
        status, output = self._ask(["--label=trial", *self._words], line, is_silent=True)
        if status not in (SELECTED, NONE_SELECTED):
            self._takes_label = False
            status, output = self._ask(self._words, line)
        self.is_silent_without_match = status == NONE_SELECTED and not output
        return status in (SELECTED, NONE_SELECTED)

    def show_version(self) -> int:
        with io.FileIO(os.devnull) as null:
            return TROUBLE if self._start(self._words, null.fileno()).wait() else 0

    @property
    def can_read_for_itself(self) -> bool:
        """False while search_pieces() must see the data, to know if a separator is due."""
        return not self._separator_due()

    @property
    def minds_zeros(self) -> bool:
        """BusyBox's grep ends a line at a zero byte, even with -a."""
        return not (self._request.takes_zeros_as_text and self._takes_label)

    def search_file(self, label: str | None, descriptor: int) -> None:
        with self._running(label, descriptor):
            pass

    def search_pieces(
        self,
        label: str | None,
        pieces: Pieces,
        numbering: "Numbering | None" = None,
    ) -> None:
        first = next(pieces, b"")  # of a file that cannot be decoded, grep must say nothing
        reading_end, writing_end = os.pipe()
        widen_pipe(writing_end)
        with (
            io.FileIO(reading_end) as unread,
            io.FileIO(writing_end, "w") as pipe,
            self._running(label, reading_end, numbering) as process,
            pipe,  # closed before grep is waited for
        ):
            unread.close()
            try:
                self._feed(pipe, chain([first], pieces))
            except EXPECTED_ERRORS:
                # A count, or a name without a match, would be a claim about the whole file.
                if self._request.has_any("-c", "-L"):
                    process.kill()
                raise

    def _feed(self, pipe: io.FileIO, pieces: Pieces) -> None:
        """grep stops reading once it has its answer, as with -m and -q."""
        minds_zeros = bool(self._separator_due()) and not self._request.takes_zeros_as_text
        with suppress(BrokenPipeError), surviving_closed_pipes():
            for piece in pieces:
                if piece is None:
                    wait_until_read(pipe.fileno())
                    continue
                self._may_be_binary |= minds_zeros and b"\0" in piece
                write_all(pipe, piece)

    @contextmanager
    def _running(
        self, label: str | None, stdin: int, numbering: "Numbering | None" = None
    ) -> Iterator[Child]:
        if numbering and label is None:
            label = _NAME_OF_INPUT  # and not its translation, which could not be told in the output
        words, relay, status = self._words, self._relay_for(label, numbering), TROUBLE
        if label is not None and self._takes_label:
            words = [f"--label={label}", *words]
        if relay is not None:
            words = [*words, *self._terminal_options]
        self._may_be_binary = False
        try:
            process = self._start(words, stdin, relay.writing_end if relay else None)
            try:
                yield process
            finally:
                status = process.wait()
        finally:
            if relay is not None:
                # grep prints a separator before a line that it then holds back, as for -o or a
                # bad encoding, but not once it has taken the file for binary.
                relay.finish(is_separator_due=status == SELECTED and not self._may_be_binary)
            die_if_pipe_closed(status)
            self.has_selected |= status == SELECTED
            self.has_failed |= status not in (SELECTED, NONE_SELECTED)

    def _relay_for(self, label: str | None, numbering: "Numbering | None") -> "Relay | None":
        """None in the usual case, where grep can print for itself."""
        request, name = self._request, os.fsencode(label or "")
        prints_name = self._shows_names or request.has_any("-l", "-L")
        renames = label is not None and prints_name and not self._takes_label
        if not (renames or numbering or self._separator_due()):
            return None
        from bytepair._cli.commands.grep.relay import Relay, renaming

        line_end = b"\0" if "-z" in request.given else b"\n"
        edits = [renaming(os.fsencode(_NAME_OF_INPUT), name, line_end)] if renames else []
        if numbering:
            edits.append(partial(numbering.rewrite, name=name if prints_name else None))
        return Relay(self._separator_due(), edits, line_end)

    def _separator_due(self) -> bytes:
        """What goes before the next input's first line."""
        return self._separator if self.has_selected else b""

    @cached_property
    def _separator(self) -> bytes:
        """What grep puts between two groups of lines. Asking it gets the colours right too."""
        request = self._request
        if not request.prints_lines or (context := request.context) is None:
            return b""
        after = min(context, 1)  # with no lines of context, only some greps have groups
        styles = ("--color", "--group-separator=", "--no-group-separator")
        words = [word for word in request.options if word.startswith(styles)]
        words += [*self._terminal_options, "-A", str(after), "-e", "^$"]
        lines = io.BytesIO(self._ask(words, b"\na\nb\n\n")[1]).readlines()
        return b"".join(lines[1 + after : -1])

    @cached_property
    def _terminal_options(self) -> list[str]:
        """What makes a grep that writes to a pipe act as it would on our standard output."""
        if not (self._takes_label and is_terminal(1)):
            return []
        colour = self._request.given.get("--color", "never")
        has_colour = (colour and colour.lower()) in _COLOUR_ON_TERMINALS
        has_colour &= os.environ.get("TERM", "dumb") != "dumb"
        return ["--line-buffered", *["--color=always"] * has_colour]

    def _start(
        self, words: list[str], stdin: int, stdout: int | None = None, stderr: int | None = None
    ) -> Child:
        try:
            return Child(
                ["grep", *words], self._environment, stdin=stdin, stdout=stdout, stderr=stderr
            )
        except FileNotFoundError:
            raise Refusal("there is no grep program on the PATH") from None

    def _ask(self, words: list[str], lines: bytes, is_silent: bool = False) -> tuple[int, bytes]:
        """grep's status and output for a few bytes, which fit in any pipe."""
        stdin, feeding_end = os.pipe()
        with io.FileIO(feeding_end, "w") as pipe:
            pipe.write(lines)
        reading_end, stdout = os.pipe()
        with io.FileIO(reading_end) as answer:
            with io.FileIO(stdin), io.FileIO(stdout, "w"):
                process = self._start(words, stdin, stdout, stdout if is_silent else None)
            output = answer.readall()
        return process.wait(), output
