"""`bytepair tail`."""

import re
from contextlib import suppress

from bytepair._cli.commands.tail.ends import Amount
from bytepair._cli.commands.tail.following import TailedName
from bytepair._cli.display.messages import Failures, UsageError, printable
from bytepair._cli.files.inputs import STANDARD, display_name, input_identities, load_vocabulary
from bytepair._cli.files.outputs import Output, open_output
from bytepair._cli.files.portions import BYTES, LINES
from bytepair._cli.table.commands import Tail
from bytepair._cli.table.values import parse_size
from bytepair._frames.settings import checked_settings
from bytepair._system import sleep_while_read

_POLL_SECONDS = 0.1
_DEFAULT_LINES = "10"


def run(command: Tail) -> int:
    amount, names, failures = _amount(command), command.operands or (STANDARD,), Failures()
    settings = checked_settings(vocabulary=load_vocabulary(command.vocabulary))
    inputs = input_identities([*names, command.vocabulary])
    with open_output(STANDARD, False, inputs) as output:
        printer = _Printer(output, has_headings=len(names) > 1)
        tailed = [TailedName(name, command, settings, failures) for name in names]
        for each in tailed:
            if each.open(amount):
                printer.turn_to(each)
                printer.print_news(each)
        while tailed := [each for each in tailed if each.may_have_more]:
            sleep_while_read(1, _POLL_SECONDS)
            for each in tailed:
                printer.print_news(each)
    return failures.status


def _amount(command: Tail) -> Amount:
    if command.size is None:
        lines = _DEFAULT_LINES if command.lines is None else command.lines
        if (match := re.fullmatch(r"([+-]?)([0-9]{1,20})", lines)) is None:
            raise UsageError(f"-n takes a number of lines, such as 20 or +2, not '{lines}'")
        return Amount(int(match[2]), LINES, is_from_start=match[1] == "+")
    if command.lines is not None:
        raise UsageError("-n cannot go with -c")
    if match := re.fullmatch(r"([+-]?)(\w+)", command.size):
        with suppress(ValueError):
            return Amount(parse_size(match[2]), BYTES, is_from_start=match[1] == "+")
    raise UsageError(f"-c takes a size, such as 100, 4K or +2, not '{command.size}'")


class _Printer:
    """Among several files, a heading says whose lines follow."""

    def __init__(self, output: Output, has_headings: bool) -> None:
        self._output, self._has_headings = output, has_headings
        self._current: TailedName | None = None

    def turn_to(self, tailed: TailedName) -> None:
        if self._has_headings and tailed is not self._current:
            gap = "\n" * (self._current is not None)
            self._output.write(f"{gap}==> {printable(display_name(tailed.name))} <==\n".encode())
        self._current = tailed

    def print_news(self, tailed: TailedName) -> None:
        for piece in tailed.news():
            self.turn_to(tailed)
            self._output.write(piece)
