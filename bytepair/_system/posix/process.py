"""The process: its signals, its command line and its children."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

assert sys.platform != "win32"

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)  # those that ask a program to end
FATAL_SIGNALS = (
    *STOP_SIGNALS,
    signal.SIGQUIT,
    signal.SIGPIPE,
    signal.SIGXCPU,
    signal.SIGALRM,
    signal.SIGUSR1,
    signal.SIGUSR2,
)
CAN_FORK = True
TAR_PROGRAM_OPTION = "-I"


def prepare_command() -> None:
    """Undo what Python sets up, so that Ctrl-C and a closed pipe end the process silently."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGIO, signal.SIG_IGN)  # a broken lease sends it
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def pass_on_signal(number: int) -> None:
    """Do what the signal's present handler does, which by default is to die of it."""
    signal.raise_signal(number)


def call_in_forked_child(function: Callable[[], None]) -> None:
    os.register_at_fork(after_in_child=function)


def fork_worker(serve: "Callable[[Connection], None]") -> "tuple[Connection, BaseProcess]":
    """Fork a process that serves one end of a new pipe, and return the other end with it."""
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()

    def run() -> None:
        ours.close()
        serve(theirs)

    process = multiprocessing.get_context("fork").Process(target=run)
    with theirs:
        process.start()
    return ours, process


def expand_wildcards(operand: str) -> list[str]:
    """The names that an operand stands for. Here the shell has seen to that."""
    return [operand]


def quoted_for_shell(word: str) -> str:
    import shlex

    if word.isprintable() and "`" not in word:
        return shlex.quote(word)
    # Only in this kind of quotes does a shell turn escapes back into their bytes.
    plain = set(range(32, 127)) - set(b"\\'`")
    escaped = (chr(byte) if byte in plain else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{''.join(escaped)}'"


@contextmanager
def file_for_children() -> Iterator[tuple[IO[bytes], str, list[int]]]:
    """A temporary file, the name by which a child opens it, and the descriptors that it needs."""
    from tempfile import TemporaryFile

    with TemporaryFile(buffering=0) as file:
        yield file, f"/dev/fd/{file.fileno()}", [file.fileno()]


def soft_limit(name: str) -> int | None:
    """That of the resource RLIMIT_<name>, if it has one."""
    import resource

    limit, _ = resource.getrlimit(getattr(resource, f"RLIMIT_{name}"))
    return None if limit == resource.RLIM_INFINITY else limit


def page_size() -> int:
    return os.sysconf("SC_PAGESIZE")


def user_number(name: str) -> int | None:
    import pwd

    with suppress(KeyError):
        return pwd.getpwnam(name).pw_uid
    return None


def group_number(name: str) -> int | None:
    import grp

    with suppress(KeyError):
        return grp.getgrnam(name).gr_gid
    return None
