"""Commands that an error offers, for the user to paste."""

import os
from collections.abc import Sequence
from itertools import count

from bytepair._system import quoted_for_shell


def as_operand(name: str) -> str:
    """The name, spelt so that it cannot be taken for an option."""
    return f"./{name}" if name.startswith("-") and name != "-" else name


def command_line(*words: str, then: Sequence[str] = ()) -> str:
    """`then` is a second command, which runs however the first ends."""
    commands = (" ".join(map(quoted_for_shell, command)) for command in (words, then) if command)
    return f"`{'; '.join(commands)}`"


def free_name(stem: str, suffix: str) -> str:
    names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
