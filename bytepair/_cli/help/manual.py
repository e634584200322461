"""The manual page, from the help pages. `python -m bytepair._cli.help.manual` prints it."""

import re
from collections.abc import Iterable, Iterator

from bytepair._cli.display.messages import emit
from bytepair._cli.help.pages import Page, Rows, page_of
from bytepair._cli.table.commands import CAT, FILTER

_ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "^": r"\(ha", "~": r"\(ti"}
_STATUSES = [
    ("0", "Success. For grep, a line was selected."),
    ("1", "Failure. For grep, no line was selected."),
    ("2", "A usage error, after which nothing has been touched. For grep, any error."),
]


def _escaped(text: str) -> str:
    """Keep roff from reading a request in it, or from changing characters that may be pasted."""
    return r"\&" + text.translate(str.maketrans(_ESCAPES))


def _prose(text: str) -> str:
    return re.sub(r"\\\(ga(.*?)\\\(ga", r"\\fB\1\\fR", _escaped(text))


def _rows(rows: Rows) -> Iterator[str]:
    for term, text in rows:
        yield from [".TP", rf"\fB{_escaped(term)}\fR", _prose(text)]


def _verbatim(lines: Iterable[str]) -> list[str]:
    return [".nf", *map(_escaped, lines), ".fi"]


def _paragraphs(page: Page) -> Iterator[str]:
    for paragraph in page.paragraphs:
        yield from [".PP", _prose(paragraph)]


def _subsection(page: Page) -> Iterator[str]:
    yield f'.SS "{_escaped(page.usages[0])}"'
    yield from _paragraphs(page)
    yield from _rows(page.sections["Options"])
    if page.examples:
        yield from [".PP", "Examples:", ".RS 2", *_verbatim(page.examples), ".RE"]


def manual_page() -> str:
    page, cat = page_of(FILTER), page_of(CAT)
    lines = [
        r".\" Made from the help by `python -m bytepair._cli.help.manual`. Do not edit it.",
        '.TH BYTEPAIR 1 "" bytepair "User Commands"',
        *(".nh", ".ad l"),
        *(".SH NAME", r"bytepair, bytepaircat \- compress files and pipes with byte pair encoding"),
        *(".SH SYNOPSIS", *_verbatim(page.usages + cat.usages)),
        *(".SH DESCRIPTION", *_paragraphs(page)),
        ".SH COMMANDS",
    ]
    for name, _ in page.sections["Commands"]:
        lines += _subsection(page_of(name))
    lines += _subsection(cat)
    for title, rows in {**page.sections, "Exit status": _STATUSES}.items():
        if title != "Commands":
            lines += [f'.SH "{title.upper()}"', *_rows(rows)]
    lines += [".SH EXAMPLES", *_verbatim(page.examples)]
    lines += ['.SH "SEE ALSO"', "gzip(1), zstd(1), grep(1), tail(1), tar(1)"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    emit(manual_page())
