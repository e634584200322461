"""grep's command line, taken apart: what goes to grep, and what we must do in its place.

getopt refuses an option that it does not know, and the options differ from one grep to the next.
"""

from collections.abc import Iterator

from bytepair._cli.commands.grep.options import (
    FILE_RULES,
    SEE_HELP,
    WITH_VALUES,
    completions,
    long_option,
)
from bytepair._cli.commands.grep.window import window_between
from bytepair._cli.display.messages import UsageError
from bytepair._cli.table.commands import Grep
from bytepair._cli.table.values import split_cluster

_OWN_FIELDS = Grep.fields()
_FOLDER_ACTIONS = "read", "recurse", "skip"
_BINARY_FILES = {"-a": "text", "-I": "without-match"}
_DEVICE_ACTIONS = "read", "skip"


class Request:
    def __init__(self, arguments: list[str]) -> None:
        # Every option, by its letter if it has one, with its last value or None.
        self.given: dict[str, str | None] = {}
        self.options: list[str] = []  # the words that go to grep as they are; no pattern is here
        self.patterns: list[str] = []
        self.pattern_files: list[str] = []
        self.operands: list[str] = []
        self.own = Grep()  # bytepair's options
        self.file_rules: list[tuple[str, str]] = []  # --include and its kin, with their values
        self.folder_action = "read"
        self.shows_names: bool | None = None  # None leaves it to the number of files
        self.binary_files = "binary"  # the last word of --binary-files, -a and -I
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
        if not self.has_any("-e", "-f", "-V", "--help"):
            if not self.operands:
                raise UsageError(f"grep needs a PATTERN; {SEE_HELP}")
            self.patterns.append(self.operands.pop(0))
        self.window = window_between(self.own.since, self.own.until)
        if self.window and "-z" in self.given:
            raise UsageError("--since and --until need lines that end with a newline, so not -z")

    def has_any(self, *options: str) -> bool:
        return not self.given.keys().isdisjoint(options)

    @property
    def context(self) -> int | None:
        """The most lines shown on one side of a match. Ask only once grep has taken the options."""
        sides = (self.given.get(option, self.given.get("-C")) for option in ("-A", "-B"))
        return max((int(lines) for lines in sides if lines is not None), default=None)

    @property
    def prints_lines(self) -> bool:
        return not self.has_any("-c", "-l", "-L", "-q")

    @property
    def takes_zeros_as_text(self) -> bool:
        return self.binary_files == "text" or "-z" in self.given

    def _take_long(self, word: str, rest: Iterator[str]) -> None:
        typed, equals, value = word.partition("=")
        option = long_option(typed)
        if option in WITH_VALUES:
            self._take(option, value if equals else _value_of(word, rest))
        elif option is not None and not equals:
            self._take(option)
        elif option == "--color":
            self._take(option, value)
        else:  # it is for grep to know, or to refuse
            self.given[word] = None
            self.options.append(word)

    def _take_cluster(self, word: str, rest: Iterator[str]) -> None:
        for option, value in split_cluster(word, WITH_VALUES):
            if option == "--":
                raise UsageError(f"a dash cannot stand among grep's options; {SEE_HELP}")
            if option[1] in "0123456789":
                self._take("-C", option[1:])
            elif option in WITH_VALUES:
                self._take(option, value or _value_of(option, rest))
            else:
                self._take(option)

    def _take(self, option: str, value: str | None = None) -> None:
        self.given[option] = value
        if option in ("--binary-files", *_BINARY_FILES):
            self.binary_files = value or _BINARY_FILES.get(option, "")
        if field := _OWN_FIELDS.get(option):
            setattr(self.own, field, value is None or Grep.options[field].value_of(value))
        elif option in ("-r", "-R"):
            self.folder_action = "recurse"
        elif option in ("-H", "-h"):
            self.shows_names = option == "-H"
        elif value is None:
            self.options.append(option)
        elif option == "-e":
            self.patterns.append(value)
        elif option == "-f":
            self.pattern_files.append(value)
        elif option in FILE_RULES:
            self.file_rules.append((option, value))
        elif option == "-d":
            if len(actions := completions(value, _FOLDER_ACTIONS)) != 1:
                raise UsageError(f"-d takes read, recurse or skip, not '{value}'")
            self.folder_action = actions[0]
        elif option == "-D":
            if value not in _DEVICE_ACTIONS:
                raise UsageError(f"-D takes read or skip, not '{value}'; {SEE_HELP}")
        elif option != "--label":
            self.options += [f"{option}={value}"] if option[1] == "-" else [option, value]


def _value_of(option: str, rest: Iterator[str]) -> str:
    if (value := next(rest, None)) is None:
        raise UsageError(f"{option} needs a value; {SEE_HELP}")
    return value
