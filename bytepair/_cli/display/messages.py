"""Text for the user: one line for each error, and names that cannot act on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bytepair._errors import BytepairError
from bytepair._system.atomic import blaming
from bytepair._system.sinks import write_all


class UsageError(Exception):
    """The command line is wrong, and nothing was touched."""


class Refusal(Exception):
    """The command is well formed, but cannot or must not be done."""


class LeftUndone(Refusal):
    """A file was passed over on purpose. That is no failure, and with no text it is silent."""


EXPECTED_ERRORS = (Refusal, BytepairError, OSError, MemoryError)
_CLEAR_LINE = "\r\x1b[K"

bars_drawn: list[object] = []  # not empty while a progress bar is on the line that tell() needs


def printable(text: str) -> str:
    """The text with escapes for control characters and for bytes that are not UTF-8."""
    text = text.encode(errors=sys.getfilesystemencodeerrors()).decode(errors="backslashreplace")
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def describe(error: BaseException, name: str | None = None) -> str:
    """The cause, after the file that it concerns."""
    cause = str(error)
    if isinstance(error, Refusal):
        return cause
    if isinstance(error, MemoryError):
        cause = "out of memory"
    elif isinstance(error, OSError):
        cause, name = error.strerror or cause, error.filename or name
    elif not isinstance(error, BytepairError):  # a bug, whose traceback could show the user's data
        cause = f"unexpected {type(error).__name__}: {error}"
    return cause if name is None else f"{name}: {cause}"


@contextmanager
def naming(name: str) -> Iterator[None]:
    """The library's errors do not say which file they concern. Within the block, they do."""
    try:
        yield
    except BytepairError as error:
        raise Refusal(describe(error, name)) from None


def _write_text(descriptor: int, text: str, encoding: str) -> None:
    # Unbuffered, so that a full disk is noticed here and a non-blocking pipe is waited for.
    # For a Windows console, open() gives a file that takes UTF-8.
    with open(descriptor, "wb", buffering=0, closefd=False) as file:
        write_all(file, text.encode(encoding, "backslashreplace"))


def emit(text: str) -> None:
    """Write to standard output."""
    if sys.stdout is None:
        raise Refusal("standard output is closed")
    with blaming("standard output"):
        _write_text(1, text, sys.stdout.encoding)


def tell(line: str) -> None:
    """Write a line to standard error, if there is one."""
    if sys.stderr is not None:
        with suppress(OSError):
            _write_text(
                2, _CLEAR_LINE * len(bars_drawn) + printable(line) + "\n", sys.stderr.encoding
            )


def complain(line: str) -> None:
    tell(f"bytepair: {line}")


class Failures:
    """For a command that goes on past an input that fails."""

    def __init__(self) -> None:
        self.status = 0

    def report(self, error: BaseException, name: str | None = None) -> None:
        if not isinstance(error, LeftUndone):
            complain(describe(error, name))
            self.status = 1
        elif error.args:
            complain(str(error))


def format_size(size: float) -> str:
    for unit in ("B", "kB", "MB", "GB", "TB"):
        if size < 1000 or unit == "TB":
            break
        size /= 1000
    return f"{size:.0f} B" if unit == "B" else f"{size:.1f} {unit}"
