"""The process: its signals, its command line and its children."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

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
PROGRAMS_EXPAND_WILDCARDS = False  # whether a child may take an argument such as a* for files
TAR_PROGRAM_OPTION = "-I"


def prepare_command() -> None:
    """Undo what Python sets up, so that Ctrl-C and a closed pipe end the process silently."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, a child has no exit status
    signal.signal(signal.SIGIO, signal.SIG_IGN)  # a broken lease sends it
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def pass_on_signal(number: int) -> None:
    """Do what the signal's present handler does, which by default is to die of it."""
    signal.raise_signal(number)


def call_in_forked_child(function: Callable[[], None]) -> None:
    os.register_at_fork(after_in_child=function)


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


def physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def restore_locale_variable() -> None:
    """Started in the C locale, Python sets LC_CTYPE to UTF-8, and a child would inherit that.

    Only Linux shows what the variable was before.
    """
    if "LC_CTYPE" in os.environ:
        with suppress(OSError), open("/proc/self/environ", "rb") as file:
            at_start = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0"))
            del os.environ["LC_CTYPE"]
            if b"LC_CTYPE" in at_start:
                os.environb[b"LC_CTYPE"] = at_start[b"LC_CTYPE"]


class Child:
    """A program on the PATH, as with subprocess.Popen, which takes several ms to import."""

    def __init__(
        self,
        command: list[str],
        environment: dict[str, str],
        *,
        stdin: int,
        stdout: int | None,
        stderr: int | None = None,
    ) -> None:
        redirections = [
            (os.POSIX_SPAWN_DUP2, descriptor, standard)
            for standard, descriptor in enumerate((stdin, stdout, stderr))
            if descriptor is not None
        ]
        self._id = os.posix_spawnp(
            command[0], command, environment, file_actions=redirections, setsigdef=[signal.SIGXFSZ]
        )  # Python ignores SIGXFSZ, and the child must not inherit that

    def kill(self) -> None:
        os.kill(self._id, signal.SIGKILL)

    def wait(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self._id, 0)[1])


def tar_owner(user: str | None, group: str | None) -> dict[str, object]:
    """The fields of a TarInfo for these names. As in shutil, an unknown name is ignored."""
    import grp
    import pwd

    fields: dict[str, object] = {}
    with suppress(KeyError):
        fields.update(uname=user, uid=pwd.getpwnam(user or "").pw_uid)
    with suppress(KeyError):
        fields.update(gname=group, gid=grp.getgrnam(group or "").gr_gid)
    return fields
