"""The names of grep's options. They are GNU grep's, and any other is passed on as it is."""

from collections.abc import Iterable

from bytepair._cli.display.messages import UsageError
from bytepair._cli.table.commands import Grep

SEE_HELP = "see `bytepair grep --help`"

_LETTERS = {
    "--after-context": "-A",
    "--basic-regexp": "-G",
    "--before-context": "-B",
    "--binary": "-U",
    "--byte-offset": "-b",
    "--context": "-C",
    "--count": "-c",
    "--dereference-recursive": "-R",
    "--devices": "-D",
    "--directories": "-d",
    "--extended-regexp": "-E",
    "--file": "-f",
    "--files-with-matches": "-l",
    "--files-without-match": "-L",
    "--fixed-regexp": "-F",
    "--fixed-strings": "-F",
    "--ignore-case": "-i",
    "--initial-tab": "-T",
    "--invert-match": "-v",
    "--line-number": "-n",
    "--line-regexp": "-x",
    "--max-count": "-m",
    "--no-filename": "-h",
    "--no-messages": "-s",
    "--null-data": "-z",
    "--only-matching": "-o",
    "--perl-regexp": "-P",
    "--quiet": "-q",
    "--recursive": "-r",
    "--regexp": "-e",
    "--silent": "-q",
    "--text": "-a",
    "--version": "-V",
    "--with-filename": "-H",
    "--word-regexp": "-w",
}
FILE_RULES = "--include", "--exclude", "--exclude-dir", "--exclude-from"
WITH_VALUES = {
    *(f"-{letter}" for letter in "efmABCdDX"),
    *("--binary-files", "--group-separator", "--label"),
    *FILE_RULES,
    *Grep.options_with_values(),
}
# --null is among these because its letter means something else to BSD's grep.
_LONG_FLAGS = (
    *("--color", "--help", "--line-buffered", "--no-group-separator", "--no-ignore-case"),
    *("--null", "--unix-byte-offsets"),
)
# Each long option's one name here, which is its letter if it has one: BusyBox knows no others.
_NAMES = {
    **{name: name for name in (*WITH_VALUES, *_LONG_FLAGS, *Grep.fields()) if name[1] == "-"},
    **_LETTERS,
    "--colour": "--color",
}


def long_option(typed: str) -> str | None:
    """The name of the option that this is, or is short for. None if it is not known."""
    candidates = completions(typed, _NAMES)
    if len(meant := {_NAMES[name] for name in candidates}) > 1:
        raise UsageError(f"{typed} is ambiguous: it could be {' or '.join(sorted(candidates))}")
    return meant.pop() if meant else None


def completions(typed: str, words: Iterable[str]) -> list[str]:
    found = [word for word in words if word.startswith(typed)]
    return [typed] if typed in found else found
