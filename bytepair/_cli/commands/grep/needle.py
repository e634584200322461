"""The text that every line must hold if grep is to select it. In doubt, there is none."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from bytepair._cli.commands.grep.options import FILE_RULES
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.table.commands import Grep

ANY_BYTE = b"\n"
_MIN_SIZE, _MAX_SIZE = 3, 64
# With only these, a line that lacks the needle bears on the output by its place alone.
_HARMLESS_OPTIONS = {
    *(f"-{letter}" for letter in "ABCDEFGHILRTZacdehilmnoqrswx"),
    *("--binary-files", "--color", "--group-separator", "--label", "--line-buffered"),
    *("--no-group-separator", "--no-ignore-case", "--null", *FILE_RULES, *Grep.fields()),
}
# grep -i finds these letters in some that are not ASCII, such as the Kelvin sign.
_WIDELY_FOLDED = b"iks"

# The tokens of a regular expression, which differ only in what a backslash does to + ? { } ( ).
_TOKEN = r"""(?x)
      (?P<repeat> \* | {operator}[+?] | {operator}\{{ [0-9,]+ {operator}\}} )
    | (?P<other>  \\[wWsS] | \[ \^?+ \]?+ (?: \[:[a-z]+:\] | [^][\\] )*+ \] )
    | (?P<anchor> (?: [$^] | \\[bB<>] ) (?! [*+?{{] | \\[+?{{] ) )
    | (?P<dot>    \. )
    | \\ (?P<escaped> [][.*^$\\/-] )
    | (?P<unknown> {operator}[(){{}}] | [][$^] | \\(?![+?(){{}}]) )
    | \\? (?P<literal> . )
"""


class Needle(NamedTuple):
    """A line with a doubtful byte is treated as if it held the text."""

    text: bytes
    folds_case: bool
    doubts_zero: bool
    doubts_non_ascii: bool


def needle_for(request: Request, doubts_zero: bool) -> Needle | None:
    """Call it once the environment is the one that grep will have."""
    given = request.given.keys()
    syntaxes = given & {"-E", "-F", "-G"}
    is_plain_search = given <= _HARMLESS_OPTIONS and not os.environ.get("GREP_OPTIONS")
    if not is_plain_search or len(request.patterns) != 1 or len(syntaxes) > 1:
        return None
    pattern, folds_case, locale = request.patterns[0], "-i" in given, _locale()
    is_bytewise = locale in ("c", "posix")
    # In some other encodings, a byte that looks like ASCII can be the end of a character.
    if not (pattern.isascii() or is_bytewise or locale.endswith(("utf-8", "utf8"))):
        return None
    text = required_text(os.fsencode(pattern), next(iter(syntaxes), "-G"), folds_case)
    is_vague = ANY_BYTE in text or (folds_case and any(c in text.lower() for c in _WIDELY_FOLDED))
    return Needle(text, folds_case, doubts_zero, is_vague and not is_bytewise) if text else None


def _locale() -> str:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_CTYPE", "LANG"))
    return next(filter(None, names), "").lower()


def required_text(pattern: bytes, syntax: str, folds_case: bool) -> bytes:
    """The best run of bytes and ANY_BYTEs that every match holds, or nothing."""
    if b"\n" in pattern or (syntax != "-F" and b"|" in pattern):
        return b""
    is_fixed = syntax == "-F" or not set(pattern) & set(b"\\[](){}.*+?^$")
    runs = [pattern] if is_fixed else list(_runs_in(pattern, is_extended=syntax == "-E"))
    if folds_case and not pattern.isascii():  # the locale decides what those letters match
        runs = [part for run in runs for part in re.split(rb"[\x80-\xff]", run)]
    runs = [run.lstrip(ANY_BYTE)[:_MAX_SIZE].rstrip(ANY_BYTE) for run in runs]
    long_runs = (run for run in runs if len(run) >= _MIN_SIZE)
    return max(long_runs, key=lambda run: len(run) - run.count(ANY_BYTE), default=b"")


def _runs_in(pattern: bytes, is_extended: bool) -> Iterator[bytes]:
    """It stops at a group, and at whatever greps might not all read alike."""
    run = b""
    for token in re.finditer(
        _TOKEN.format(operator="" if is_extended else r"\\").encode(), pattern
    ):
        kind = token.lastgroup
        if kind in ("literal", "escaped", "dot"):
            run += ANY_BYTE if kind == "dot" else token[kind]
            continue
        if kind in ("repeat", "unknown"):  # it may make the last character optional
            run = run[:-1] if run[-1:].isascii() else run.rstrip(bytes(range(0x80, 0x100)))
        if kind == "unknown":
            break
        yield run
        run = b""
    yield run
