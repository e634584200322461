"""grep's command line, taken apart: what goes to grep, and what we must do in its place.

getopt needs a table of every option, and the options differ from one grep to the next.
"""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from bytepair._cli.display.messages import UsageError
from bytepair._cli.table.commands import Grep
from bytepair._cli.table.values import split_cluster

_OWN_FIELDS = Grep.fields()
_SHORT_WITH_VALUES = {f"-{letter}" for letter in "efmABCdDX"}
# The long options that take a value or that matter here, with their letters.
_LONG_WITH_VALUES = {
    "--regexp": "-e",
    "--file": "-f",
    "--max-count": "-m",
    "--directories": "-d",
    "--after-context": "-A",
    "--before-context": "-B",
    "--context": "-C",
    "--devices": "-D",
    **{name: name for name in ("--label", "--binary-files", "--group-separator")},
    **{name: name for name in Grep.options_with_values()},
    **{name: name for name in ("--include", "--exclude", "--exclude-dir", "--exclude-from")},
}
_LONG = {
    **{name: name for name in _OWN_FIELDS},
    **_LONG_WITH_VALUES,
    "--recursive": "-r",
    "--dereference-recursive": "-R",
    "--no-messages": "-s",
    "--quiet": "-q",
    "--silent": "-q",
    "--count": "-c",
    "--files-without-match": "-L",
    "--version": "-V",
    "--help": "--help",
    "--binary": "--binary",
}
_REFUSED = {
    "-R": "it follows no links, so use -r",
    "-d": "use -r to search folders",
    "--exclude-from": "use --exclude",
}
_SEE_HELP = "see `bytepair grep --help`"


class Request:
    def __init__(self, arguments: list[str]) -> None:
        self.options: list[str] = []  # for grep, with the patterns that are words
        self.pattern_files: list[str] = []
        self.operands: list[str] = []
        self.given: set[str] = set()  # the options, each by its letter if it has one
        self.own = Grep()  # bytepair's options
        self.label: str | None = None
        self._file_rules: list[tuple[str, bool]] = []  # a glob, and whether it includes
        self._excluded_folders: list[str] = []
        rest = iter(arguments)
        for word in rest:
            if word == "--":
                self.operands += rest
            elif word.startswith("--"):
                self._take_long(word, rest)
            elif word.startswith("-") and word != "-":
                self._take_cluster(word, rest)
            else:
                self.operands.append(word)
        if not self.given & {"-e", "-f", "-V", "--help"}:
            if not self.operands:
                raise UsageError(f"grep needs a PATTERN; {_SEE_HELP}")
            self.options += ["-e", self.operands.pop(0)]

    def takes_file(self, name: str) -> bool:
        """As in grep, the last rule that matches decides, and otherwise the first one's kind."""
        for glob, includes in reversed(self._file_rules):
            if fnmatchcase(name, glob):
                return includes
        return not (self._file_rules and self._file_rules[0][1])

    def takes_folder(self, name: str) -> bool:
        return not any(fnmatchcase(name, glob) for glob in self._excluded_folders)

    def _take_long(self, word: str, rest: Iterator[str]) -> None:
        name, equals, value = word.partition("=")
        meant = [name] if name in _LONG else [long for long in _LONG if long.startswith(name)]
        if len(meant) != 1 or (equals and meant[0] not in _LONG_WITH_VALUES):
            self.options.append(word)
        elif meant[0] in _LONG_WITH_VALUES:
            self._take(_LONG[meant[0]], value if equals else _value_of(word, rest))
        else:
            self._take(_LONG[meant[0]])

    def _take_cluster(self, word: str, rest: Iterator[str]) -> None:
        for option, value in split_cluster(word, _SHORT_WITH_VALUES):
            if option == "--":
                raise UsageError(f"a dash cannot stand among grep's options; {_SEE_HELP}")
            needs_value = option in _SHORT_WITH_VALUES
            self._take(option, value or _value_of(option, rest) if needs_value else None)

    def _take(self, option: str, value: str | None = None) -> None:
        self.given.add(option)
        if option in _REFUSED:
            raise UsageError(f"bytepair grep does not take {option}: {_REFUSED[option]}")
        if field := _OWN_FIELDS.get(option):
            setattr(self.own, field, value is None or Grep.options[field].value_of(value))
        elif value is None:
            self.options += [option] * (option != "-r")
        elif option == "-f":
            self.pattern_files.append(value)
        elif option == "--label":
            self.label = value
        elif option in ("--include", "--exclude"):
            self._file_rules.append((value, option == "--include"))
        elif option == "--exclude-dir":
            self._excluded_folders.append(value.rstrip("/"))
        else:
            self.options += [f"{option}={value}"] if option[1] == "-" else [option, value]


def _value_of(option: str, rest: Iterator[str]) -> str:
    if (value := next(rest, None)) is None:
        raise UsageError(f"{option} needs a value; {_SEE_HELP}")
    return value
