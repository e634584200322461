"""`bytepair explain`: the reference encoder's steps on a short text, and their undoing."""

import os
from collections.abc import Iterator
from itertools import count

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bytepair._cli.display.messages import UsageError, printable
from bytepair._cli.display.tables import new_table, show
from bytepair._cli.files.inputs import Input
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.table.commands import Explain
from bytepair._reference.classic import Step, pack_block, steps

# Every step shows the whole text, so more is unreadable. A text this short also runs out of
# repeated pairs before it runs out of unused values or reaches the depth limit.
MAX_TEXT_SIZE = 160

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


def run(command: Explain) -> int:
    text, file = command.text, command.file
    if text is not None and file is None:
        original = os.fsencode(text)
    elif file is not None and text is None:
        refuse_printing_into([file])
        with Input(file) as source:
            original = source.read(MAX_TEXT_SIZE + 1)
    else:
        raise UsageError("explain takes either TEXT or --file F")
    show(*explanation(original))
    return 0


def explanation(original: bytes) -> Iterator[RenderableType]:
    if len(original) > MAX_TEXT_SIZE:
        original = original[:MAX_TEXT_SIZE]
        yield f"The input is cut to its first {MAX_TEXT_SIZE} bytes. All below is about those.\n"
    taken = list(steps(original))
    notation = _Notation(original, taken)
    yield Text.assemble(("Original: ", "bold"), notation.text(original), "\n")
    if taken:
        if not original.isascii():
            yield "Pairs are pairs of bytes. Where one splits a character, its bytes are in hex.\n"
        yield Text("Compress: replace the most frequent pair, while any occurs twice.", "bold")
        yield _compression(taken, notation)
        yield Text("\nExpand: undo the rules, last first.", "bold")
        yield _expansion(taken, notation)
        yield ""
        yield from _sizes(original, taken)
    else:
        yield "No pair occurs twice, so there is nothing to replace."
        yield _size_line(0, len(original), len(original))


class _Notation:
    """Shows each rule's symbol as a coloured letter that the text, as shown, does not hold."""

    def __init__(self, original: bytes, taken: list[Step]) -> None:
        shown = printable(original.decode(errors="surrogateescape"))
        letters = (letter for letter in _capital_letters() if letter not in shown)
        self._letters = {step.symbol: next(letters) for step in taken}

    def text(self, symbols: bytes) -> Text:
        # A rule may take part of a character. The bytes that it leaves are shown as escapes.
        named = b"".join(
            self._letters[value].encode() if value in self._letters else bytes([value])
            for value in symbols
        )
        text = Text(printable(named.decode(errors="surrogateescape")))
        for number, letter in enumerate(self._letters.values()):
            text.highlight_words([letter], f"bold {_COLOURS[number % len(_COLOURS)]}")
        return text

    def pair(self, step: Step) -> Text:
        text = self.text(bytes(step.pair))
        text.plain = text.plain.replace(" ", "␣")
        return text

    def symbol(self, step: Step) -> Text:
        return self.text(bytes([step.symbol]))

    def rule(self, step: Step) -> Text:
        return Text.assemble(self.symbol(step), "=", self.pair(step))


def _capital_letters() -> Iterator[str]:
    yield from "ZYXWVUTSRQPONMLKJIHGFEDCBA"
    yield from filter(str.isupper, map(chr, count(ord("À"))))


def _compression(taken: list[Step], notation: _Notation) -> Table:
    table = new_table("Step", "Pair", "Count", "Symbol", "Text", "Table", text_columns=6)
    rules = [notation.rule(step) for step in taken]
    for number, step in enumerate(taken, 1):
        table.add_row(
            str(number),
            notation.pair(step),
            str(step.count),
            notation.symbol(step),
            notation.text(step.payload),
            Text(" ").join(rules[:number]),
        )
    return table


def _expansion(taken: list[Step], notation: _Notation) -> Table:
    table = new_table("Rule", "Text", text_columns=2)
    symbols = taken[-1].payload
    for step in reversed(taken):
        symbols = symbols.replace(bytes([step.symbol]), bytes(step.pair))
        table.add_row(notation.rule(step), notation.text(symbols))
    return table


def _sizes(original: bytes, taken: list[Step]) -> Iterator[RenderableType]:
    payload = taken[-1].payload
    block = pack_block({step.symbol: step.pair for step in taken}, payload)
    yield _size_line(2 * len(taken), len(payload), len(original))
    yield f"A real block also marks its symbols and its length: {len(block)} bytes in all."
    if len(block) >= len(original):
        yield "That saves nothing. A rule takes two bytes, so it pays from its third use."


def _size_line(table_size: int, payload_size: int, original_size: int) -> Text:
    return Text.assemble(
        ("Size: ", "bold"),
        f"table {table_size} + payload {payload_size} = {table_size + payload_size} bytes,"
        f" against {original_size} in the original.",
    )
