"""Help pages, from the typer commands. The manual page is made of the same pages.

typer's own layout shows Python's types, and leaves the text a third of a narrow terminal.
"""

import inspect
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from bytepair._cli.arguments import CAT, FILTER
from bytepair._cli.defaults import LEVEL_VARIABLE, THREADS_VARIABLE

Rows = list[tuple[str, str]]
_Function = TypeVar("_Function", bound=Callable[..., Any])

ENVIRONMENT = [
    (LEVEL_VARIABLE, "The level, where no option gives one."),
    (THREADS_VARIABLE, "The number of threads, where no option gives one."),
]
_CAT_OPTIONS = {"recursive", "threads", "vocabulary", "span", "file_format", "version"}
_HELP = "-h, --help", "Show this help."
_TEXT_COLUMN = 26
_MIN_WIDTH, _MAX_WIDTH = 50, 100


class Page(NamedTuple):
    usages: list[str]
    paragraphs: list[str]
    sections: dict[str, Rows]
    examples: list[str]


def _paragraphs(command: Any) -> list[str]:
    return [" ".join(text.split()) for text in inspect.cleandoc(command.help).split("\n\n")]


def _option_rows(parameters: Iterable[object]) -> Rows:
    rows = []
    for option in parameters:
        if isinstance(option, TyperOption) and not option.hidden:
            short = [name for name in option.opts if not name.startswith("--")]
            long = [name for name in option.opts if name.startswith("--")]
            value = "" if option.is_flag else f" {option.metavar or 'VALUE'}"
            text = (option.help or "") + " Required." * option.required
            rows.append((", ".join(short + long[:1]) + value, text))
    return rows


def command_page(name: str, command: Any) -> Page:
    operands = [p.metavar or "" for p in command.params if isinstance(p, TyperArgument)]
    rows = _option_rows(command.params)
    rows.append(("--help", _HELP[1]) if name == "grep" else _HELP)  # -h is grep's own
    usage = " ".join(["bytepair", name, "[OPTIONS]", *operands])
    return Page([usage], _paragraphs(command), {"Options": rows}, _examples(command))


def top_page(top: Any) -> Page:
    commands = [(name, _paragraphs(c)[0]) for name, c in top.commands.items() if not c.hidden]
    own = _option_rows(p for p in top.params if p.name != "version")
    sections = {
        "Commands": commands,
        "Options without a command": [*_option_rows(top.commands[FILTER].params), *own, _HELP],
        "Environment": ENVIRONMENT,
    }
    usages = ["bytepair COMMAND [OPTIONS] [OPERAND...]", "bytepair [-1..-9|-d|-t|-l] [FILE...]"]
    return Page(usages, _paragraphs(top), sections, _examples(top))


def cat_page(top: Any) -> Page:
    rows = _option_rows(p for p in top.commands[FILTER].params if p.name in _CAT_OPTIONS)
    text = "Decompress each FILE, or standard input, to standard output."
    examples = [f"{CAT} app.log.bpe | less", f"{CAT} --range -4K: app.log.bpe"]
    return Page([f"{CAT} [OPTIONS] [FILE...]"], [text], {"Options": [*rows, _HELP]}, examples)


def _examples(command: Any) -> list[str]:
    return list(filter(None, (command.epilog or "").splitlines()))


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


def _help_for(context: Any) -> str:
    root = context.find_root()
    if root.info_name == CAT:
        page = cat_page(root.command)
    elif context is root or context.info_name == FILTER:
        page = top_page(root.command)
    else:
        page = command_page(context.info_name, context.command)
    width = min(max(shutil.get_terminal_size().columns, _MIN_WIDTH), _MAX_WIDTH)
    return "\n".join(_lines(page, width - 1))


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _help_for(ctx)


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _help_for(ctx)


class App(typer.Typer):
    """Its commands all show these pages."""

    def __init__(self) -> None:
        settings = {"help_option_names": ["-h", "--help"]}
        super().__init__(cls=_Group, context_settings=settings, pretty_exceptions_enable=False)

    def command(self, name: str | None = None, **options: Any) -> Callable[[_Function], _Function]:
        return super().command(name, cls=_Command, **options)
