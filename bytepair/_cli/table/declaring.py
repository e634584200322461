"""What the table is made of: a class for each command, with a row for each option and operand."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, ClassVar, Self

from bytepair._cli.display.messages import UsageError

REQUIRED = ...  # a default, for what must be given
COMMANDS: dict[str, type["Command"]] = {}  # under each of their names, in the order of the help
_AnyValue: Any = object  # so that mypy lets a row stand for a value of its field's type


class Option(_AnyValue):  # type: ignore[misc]
    """`usage` is "-f --force" for a flag, "-o OUT" or "--format a|b" with a value, or an operand.

    A `default` of () collects every value given. `parse` may raise ValueError with what follows the
    option's name in the error. `spell` gives the words for a value in an offered command.
    """

    def __init__(
        self,
        usage: str,
        help: str = "",
        default: object = None,
        parse: Callable[[str], object] = str,
        spell: Callable[[Any], str] | None = None,
        hidden_in: str = "",  # the commands that accept it, and leave it out of their help
        for_tar: bool = False,  # whether it decides how data is coded, and so suits `tar -I`
    ) -> None:
        self.names = [word for word in usage.split() if word.startswith("-")]
        self.metavar = " ".join(usage.split()[len(self.names) :])
        assert default == () or "..." not in self.metavar, "only a default of () collects values"
        self.default = default if self.metavar else False
        self.help, self.parse, self.spell = help, parse, spell
        self.hidden_in, self.for_tar = hidden_in.split(), for_tar

    def value_of(self, given: Any) -> object:
        """`given` is text, a list of texts, or a value that needs no parsing."""
        if not isinstance(given, str):
            return tuple(given or ()) if self.default == () else given
        try:
            if "|" in self.metavar and given not in self.metavar.split("|"):
                raise ValueError(f"takes {self.metavar.replace('|', ' or ')}, not '{given}'")
            return self.parse(given)
        except ValueError as error:
            raise UsageError(f"{self.names[0]} {error}") from None

    def words_for(self, value: object) -> list[str]:
        if value == self.default:
            return []
        if self.spell:
            return [self.spell(value)]
        return [self.names[0], str(value)] if self.metavar else [self.names[0]]


class Command(SimpleNamespace):
    """A subclass declares a command, and an instance holds a value for each of its rows.

    The docstring is the help, with "$ " before each example. A class with no rows has its base's.
    `run` in `commands/<module>` takes the instance, and returns the exit status.
    """

    names: ClassVar[list[str]]
    module: ClassVar[str]
    options: ClassVar[dict[str, Option]] = {}
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls, names: str = "", module: str = "") -> None:
        rows = {field: row for field, row in vars(cls).items() if isinstance(row, Option)}
        cls.names, cls.options = names.split(), rows or cls.options
        cls.module = module or names.partition(" ")[0]
        cls._defaults = cls._defaults | {field: row.default for field, row in rows.items()}
        COMMANDS.update(dict.fromkeys(cls.names, cls))

    def __init__(self, **values: Any) -> None:
        super().__init__(**self._defaults | values)

    @classmethod
    def parsed(cls, **given: Any) -> Self:
        rows = cls.options.items()
        return cls(**{field: row.value_of(given[field]) for field, row in rows if field in given})

    @classmethod
    def fields(cls) -> dict[str, str]:
        """The field that each name of an option sets."""
        return {name: field for field, row in cls.options.items() for name in row.names}

    @classmethod
    def options_with_values(cls) -> set[str]:
        return {name for row in cls.options.values() if row.metavar for name in row.names}

    @classmethod
    def shows(cls, option: Option) -> bool:
        return set(cls.names).isdisjoint(option.hidden_in)

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)
