"""Command lines that name no command and are not gzip's forms either, and what they meant."""

import os

from bytepair._cli.commands.convert.usage import check_usage
from bytepair._cli.display.messages import UsageError
from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.parsing.arguments import normalise
from bytepair._cli.table.declaring import COMMANDS
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, Job
from bytepair._format.container import has_suffix
from bytepair._system.shell import command_line

# What other programs call our commands.
_SYNONYMS = {
    **dict.fromkeys(("x", "extract", "unpack", "unzip", "uncompress"), "d"),
    **dict.fromkeys(("l", "ls", "info"), "list"),
    **dict.fromkeys(("t", "check", "verify"), "test"),
    **dict.fromkeys(("pack", "zip"), "c"),
    "cat": "d -c",
    "version": "--version",
}


def check_gzips_form(job: Job, typed: list[str]) -> None:
    """A flag may stand for the command. A bare name may not, since it could be a misspelt one."""
    if job.operands == (STANDARD,):
        return
    check_usage(job)  # so that no offer holds a wrong option
    first = job.operands[0]
    is_bare = len(typed) - ("--" in typed) == len(job.operands)
    if typed[0] == first != STANDARD and not os.path.lexists(first):
        raise UsageError(_about_unknown_word(first, typed[1:]))
    if is_bare:
        raise UsageError(_about_bare_names(job))
    words = normalise(typed)
    is_after_dashes = "--" in words and len(words) - words.index("--") > len(job.operands)
    if first in COMMANDS and not is_after_dashes:
        raise UsageError(_about_late_command(job))


def _about_unknown_word(word: str, rest: list[str]) -> str:
    from difflib import get_close_matches

    if word == "help":
        topic = [name for name in rest[:1] if name in COMMANDS]
        return f"help is an option: use {command_line('bytepair', *topic, '--help')}"
    if guess := _SYNONYMS.get(word) or "".join(get_close_matches(word.lower(), COMMANDS, 1, 0.7)):
        offer = command_line("bytepair", *guess.split(), *rest)
        return f"'{word}' is not a command; did you mean {offer}?"
    return f"'{word}' is neither a command nor a file; see `bytepair --help`"


def _about_bare_names(job: Job) -> str:
    if plain := [name for name in job.operands if not has_suffix(name) or os.path.isdir(name)]:
        meant = job.for_each_of(*plain)
    else:
        meant = job.replace(action=DECOMPRESS).for_each_of(*job.operands)
    return f"the first argument is not a command; to {meant.action} files, use {meant.offer()}"


def _about_late_command(job: Job) -> str:
    command, *names = job.operands
    if issubclass(named := COMMANDS[command], Job):
        action = job.action if named.action == COMPRESS else named.action  # as with `c -d`
        meant = job.replace(action=action, operands=tuple(names), is_filter=False)
        has_only_inputs = len(names) > 2 or not named().writes
        offer = (meant.for_each_of(*names) if has_only_inputs else meant).offer()
    else:
        offer = f"the options that {command_line('bytepair', command, '--help')} shows"
    as_file = f"; for the file of that name, write {os.path.join(os.curdir, command)}"
    return f"the command must come first; use {offer}{as_file * os.path.exists(command)}"
