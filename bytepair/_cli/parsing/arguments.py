"""The step before typer: gzip's forms made regular, and the plainest forms recognised outright.

Importing typer takes many times as long as compressing a small file, and `sort` starts its
compressor dozens of times.
"""

import os
from itertools import islice, pairwise
from typing import Any

from bytepair._cli.table.commands import COMPLETION_OPTIONS, FILTER, Filter
from bytepair._cli.table.declaring import COMMANDS, Command, Option
from bytepair._cli.table.job import Job
from bytepair._cli.table.values import split_cluster
from bytepair._system import expand_wildcards, is_terminal

_TOP_LEVEL_OPTIONS = ("-h", "--help", *COMPLETION_OPTIONS)
_LEVEL_NAMES = {"--fast": "-1", "--best": "-9"}
OPTIONS_WITH_VALUES = Job.options_with_values()


def has_gzips_options(name: str) -> bool:
    """True of `c` and `d`, and of any word that names no command."""
    return name not in _TOP_LEVEL_OPTIONS and COMMANDS.get(name, Filter).options is Job.options


def normalise(arguments: list[str]) -> list[str]:
    """Name the command, split clusters such as -9cT2, and spell levels as --level."""
    first = arguments[0] if arguments else ""
    if first == "tail" and arguments[1:] and arguments[1][:1] == "-" and arguments[1][1:].isdigit():
        return [first, "-n", arguments[1][1:], *arguments[2:]]
    if not has_gzips_options(first):
        return arguments
    if (not arguments and is_terminal(0) and is_terminal(1)) or "_BYTEPAIR_COMPLETE" in os.environ:
        return ["--help"]  # typer answers a shell's request for completions before it looks here
    rest = iter(arguments)
    result = [next(rest) if first in COMMANDS else FILTER]
    for argument in rest:
        if argument == "--":
            return [*result, argument, *rest]
        for option, value in _split(argument):
            result += [option, *([value] if value else islice(rest, option in OPTIONS_WITH_VALUES))]
    return result


def with_wildcards_expanded(arguments: list[str]) -> list[str]:
    """For systems whose shell leaves that to the program. Only names of files are expanded."""
    if arguments[0] == "explain":
        return arguments
    with_values = COMMANDS.get(arguments[0], Filter).options_with_values()
    result, has_options = arguments[:1], True
    for previous, word in pairwise(arguments):
        has_options &= previous != "--"
        is_operand = not (has_options and (previous in with_values or word.startswith("-")))
        result += expand_wildcards(word) if is_operand else [word]
    return result


def _split(argument: str) -> list[tuple[str, str]]:
    """The options in an argument, each with any attached value; or else the argument itself."""
    argument = _LEVEL_NAMES.get(argument, argument)
    is_cluster = argument.startswith("-") and argument[1:2].isalnum()
    options = list(split_cluster(argument, OPTIONS_WITH_VALUES)) if is_cluster else []
    if not options or ("--", "") in options:  # typer names the nonsense of a dash in a cluster
        return [(argument, "")]
    return [("--level", o[1:]) if o[1] in "0123456789" else (o, value) for o, value in options]


def recognise(arguments: list[str]) -> Command | None:
    """The job that typer would build from these normalised arguments, or None if in any doubt."""
    if not has_gzips_options(arguments[0]):
        return None
    fields, rest = Job.fields(), iter(arguments[1:])
    given: dict[str, Any] = {"operands": []}
    for argument in rest:
        if argument == "-" or not argument.startswith("-"):
            given["operands"].append(argument)
        elif (field := fields.get(argument)) is None or field == "version":
            return None
        elif argument not in OPTIONS_WITH_VALUES:
            given[field] = True
        elif _is_plain(value := next(rest, ""), Job.options[field]):
            given[field] = value
        else:
            return None
    return COMMANDS.get(arguments[0], Filter).parsed(**given)


def _is_plain(value: str, option: Option) -> bool:
    """False for any value of which typer might complain."""
    if option.parse in (int, float):
        return value.isascii() and value.isdigit() and len(value) < 4
    return value != ""
