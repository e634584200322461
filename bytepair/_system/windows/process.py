"""The process: its signals, its command line and its children."""

import io
import os
import signal
import sys
from collections.abc import Callable

from bytepair._system.windows import streams

assert sys.platform == "win32"

STOP_SIGNALS = FATAL_SIGNALS = (signal.SIGINT, signal.SIGBREAK, signal.SIGTERM)
CAN_FORK = False
TAR_PROGRAM_OPTION = "--use-compress-program"  # to the tar of Windows, -I means something else

_CONTROL_C_EXIT = 0xC000013A - (1 << 32)


def prepare_command() -> None:
    """Python has made the standard descriptors binary. Text is made the same as on POSIX."""
    streams.end_at_closed_pipes(True)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")


def pass_on_signal(number: int) -> None:
    """The C library would exit with 3, and a batch file would take that for a plain failure."""
    if signal.getsignal(number) is signal.SIG_DFL:
        os._exit(_CONTROL_C_EXIT)
    signal.raise_signal(number)


def call_in_forked_child(function: Callable[[], None]) -> None:
    pass


def expand_wildcards(operand: str) -> list[str]:
    """No name can hold * or ?, so it does not matter that the quotes are gone. [ is no wildcard."""
    drive, path = os.path.splitdrive(operand)
    if "*" not in path and "?" not in path:
        return [operand]
    import glob

    names = glob.glob(drive + path.replace("[", "[[]"), include_hidden=True)
    operands = (os.path.join(os.curdir, n) if n.startswith("-") else n for n in sorted(names))
    return list(operands) or [operand]


def quoted_for_shell(word: str) -> str:
    """For cmd and PowerShell alike. Of what acts within quotes there, % and $ stay."""
    import subprocess

    quoted = subprocess.list2cmdline([word])
    is_plain = all(character.isalnum() or character in "-_.:\\/+" for character in word)
    return quoted if is_plain or quoted.startswith('"') else f'"{quoted}"'


class Child:
    def __init__(self, command: list[str], *, stdin: int, stdout: int | None) -> None:
        import subprocess

        process = subprocess.Popen(command, stdin=stdin, stdout=stdout)
        self.kill, self.wait = process.kill, process.wait


def tar_owner(user: str | None, group: str | None) -> dict[str, object]:
    return {}
