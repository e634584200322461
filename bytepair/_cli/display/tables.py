"""Drawing with rich on standard output. Strings are never read as markup."""

from collections.abc import Iterable
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from bytepair._cli.display.messages import emit

_UNLIMITED_WIDTH = 1000


def new_table(*columns: str, text_columns: int = 1) -> Table:
    """The first columns hold text, and the others numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, column in enumerate(columns):
        table.add_column(
            column, justify="left" if number < text_columns else "right", overflow="fold"
        )
    return table


def _console(width: int | None = None) -> Console:
    return Console(width=width, markup=False, emoji=False, highlight=False)


def fits(table: Table) -> bool:
    """Whether show() would keep each row on one line."""
    console = _console()
    unlimited = console.options.update_width(_UNLIMITED_WIDTH)
    return not console.is_terminal or (
        console.measure(table, options=unlimited).maximum <= console.width
    )


def _rendered(console: Console, *parts: RenderableType, **options: Any) -> str:
    with console.capture() as captured:
        for part in parts:
            console.print(part, **options)
    return captured.get()


def show_under_headings(table: Table, headings: Iterable[str]) -> None:
    """Each row under a line of its own, which may be of any length."""
    lines = _rendered(_console(_UNLIMITED_WIDTH), table).splitlines()
    titles, rule, *rows = (f"  {line}\n" for line in lines)
    emit(titles + rule + "".join(f"{a}\n{b}" for a, b in zip(headings, rows, strict=True)))


def show(*parts: RenderableType) -> None:
    # A program that reads this wants each row on one line.
    emit(_rendered(_console(None if _console().is_terminal else _UNLIMITED_WIDTH), *parts))


def show_unwrapped(part: RenderableType) -> None:
    """With no line ending after it, so that the next part goes on from there."""
    emit(_rendered(_console(), part, end="", soft_wrap=True))
