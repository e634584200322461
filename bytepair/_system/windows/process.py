"""The process: its signals, its command line and its children."""

import ctypes
import errno
import io
import os
import signal
import sys
from collections.abc import Callable

from bytepair._system.windows import api, streams

assert sys.platform == "win32"

STOP_SIGNALS = FATAL_SIGNALS = (signal.SIGINT, signal.SIGBREAK, signal.SIGTERM)
CAN_FORK = False
PROGRAMS_EXPAND_WILDCARDS = True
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


def physical_memory() -> int:
    status = api.MemoryStatus(ctypes.sizeof(api.MemoryStatus))
    api.GetMemoryStatus(ctypes.byref(status))
    return int(status.physical)


def restore_locale_variable() -> None:
    pass


def _program_on_path(name: str) -> str:
    """CreateProcess and shutil.which would look in the current folder first."""
    for folder in (entry.strip('"') for entry in os.get_exec_path()):
        if os.path.isabs(folder) and os.path.isfile(path := os.path.join(folder, f"{name}.exe")):
            return path
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def _quoted_for_program(word: str) -> str:
    """Always in quotes. Outside them, Cygwin's and MSYS2's programs act on ' * ? [ { and ~."""
    import re

    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + doubled.replace('"', '\\"') + '"'


class Child:
    def __init__(
        self,
        command: list[str],
        environment: dict[str, str],
        *,
        stdin: int,
        stdout: int | None,
        stderr: int | None = None,
    ) -> None:
        import subprocess

        process = subprocess.Popen(
            " ".join(map(_quoted_for_program, command)),
            executable=_program_on_path(command[0]),
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
        )
        self.kill, self.wait = process.kill, process.wait


def tar_owner(user: str | None, group: str | None) -> dict[str, object]:
    return {}
