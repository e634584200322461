"""Help pages. typer's own show Python's types, and leave the text a third of a narrow terminal."""

import shutil
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from bytepair._cli.table.commands import CAT, COMPLETION_OPTIONS, Cat, Filter, Grep
from bytepair._cli.table.declaring import COMMANDS, REQUIRED, Option
from bytepair._cli.table.job import LEVEL_VARIABLE, THREADS_VARIABLE

Rows = list[tuple[str, str]]

_ENVIRONMENT = [
    (LEVEL_VARIABLE, "The level, where no option gives one."),
    (THREADS_VARIABLE, "The number of threads, where no option gives one."),
]
_TEXT_COLUMN = 26
_MIN_WIDTH, _MAX_WIDTH = 50, 100


class Page(NamedTuple):
    usages: list[str]
    paragraphs: list[str]
    sections: dict[str, Rows]
    examples: list[str]


def _row(option: Option) -> tuple[str, str]:
    """It shows no name after the first long one."""
    names = option.names[: 1 if option.names[0].startswith("--") else 2]
    term = f"{', '.join(names)} {option.metavar}".rstrip()
    return term, option.help + " Required." * (option.default is REQUIRED)


def page_of(name: str) -> Page:
    """The page of a command or of bytepaircat. Any other name gets the program's own."""
    command = Cat if name == CAT else COMMANDS.get(name, Filter)
    prose, *examples = (command.__doc__ or "").split("$ ")
    paragraphs = [" ".join(text.split()) for text in prose.strip().split("\n\n")]
    options = command.options.values()
    rows = [_row(option) for option in options if option.names and command.shows(option)]
    help_row = "--help" if command is Grep else "-h, --help", "Show this help."  # grep has a -h
    operands = " ".join(option.metavar for option in options if not option.names)
    usages = [f"{CAT if command is Cat else f'bytepair {name}'} [OPTIONS] {operands}"]
    sections = {"Options": [*rows, help_row]}
    if command is Filter:
        usages = ["bytepair COMMAND [OPTIONS] [OPERAND...]", "bytepair [-1..-9|-d|-t|-l] [FILE...]"]
        listed = dict.fromkeys(each.names[0] for each in COMMANDS.values())
        sections = {
            "Commands": [(each, page_of(each).paragraphs[0]) for each in listed],
            "Options without a command": [*rows, *COMPLETION_OPTIONS.items(), help_row],
            "Environment": _ENVIRONMENT,
        }
    return Page(usages, paragraphs, sections, [example.strip() for example in examples])


def _lines(page: Page, width: int) -> Iterator[str]:
    def wrap(text: str, room: int) -> list[str]:
        return textwrap.wrap(text, room, break_on_hyphens=False)

    for number, usage in enumerate(page.usages):
        yield f"{'   or' if number else 'Usage'}: {usage}"
    for paragraph in page.paragraphs:
        yield from ["", *wrap(paragraph, width)]
    for title, rows in page.sections.items():
        yield from ["", f"{title}:"]
        column = min(max(len(term) for term, _ in rows) + 4, _TEXT_COLUMN)
        for term, text in rows:
            lines, start = wrap(text, width - column), f"  {term}  "
            fits = lines and len(start) <= column
            yield start.ljust(column) + lines.pop(0) if fits else start.rstrip()
            yield from (" " * column + line for line in lines)
    if page.examples:
        yield from ["", "Examples:", *(f"  {line}" for line in page.examples)]


def help_text(name: str) -> str:
    width = min(max(shutil.get_terminal_size().columns, _MIN_WIDTH), _MAX_WIDTH)
    return "\n".join(_lines(page_of(name), width - 1))
