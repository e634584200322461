"""Pipes and consoles. Windows has no call that waits for a pipe, so this asks again and again."""

import errno
import io
import msvcrt
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import byref
from ctypes.wintypes import DWORD
from typing import IO

from bytepair._system.windows import api

assert sys.platform == "win32"

READ_PATIENCE = 0.0  # waiting for input is slow here

_CLOSED_PIPE_STATUS = 141  # what a POSIX shell reports for a program that SIGPIPE ended
_POLL_SECONDS = 0.005
_SYSTEM_FILES = io.FileIO, io.BufferedReader, io.BufferedWriter, io.BufferedRandom

_ends_at_closed_pipe = False  # as if SIGPIPE had its default action


def is_terminal(descriptor: int) -> bool:
    """os.isatty is also true of NUL."""
    try:
        api.GetConsoleMode(msvcrt.get_osfhandle(descriptor), byref(DWORD()))
    except OSError:
        return False
    return True


def _descriptor_of(file: object) -> int | None:
    try:
        return file.fileno() if isinstance(file, _SYSTEM_FILES) else None
    except OSError:
        return None


def _is_pipe(descriptor: int | None) -> bool:
    try:
        return descriptor is not None and stat.S_ISFIFO(os.fstat(descriptor).st_mode)
    except OSError:
        return False


def can_seek(file: IO[bytes]) -> bool:
    """A pipe claims that it can, and then every seek succeeds and does nothing."""
    return file.seekable() and not _is_pipe(_descriptor_of(file))


def _has_input(descriptor: int) -> bool:
    if not _is_pipe(descriptor):
        return not is_terminal(descriptor) or bool(msvcrt.kbhit())  # a line has been begun
    try:
        api.PeekNamedPipe(
            msvcrt.get_osfhandle(descriptor), None, 0, None, byref(size := DWORD()), None
        )
    except OSError:  # a read will find the end, or the same error
        return True
    return size.value > 0


def wait_until_ready(descriptor: int, timeout: float | None = None, writing: bool = False) -> bool:
    try:
        msvcrt.get_osfhandle(descriptor)
    except OSError:  # a socket's number is no descriptor
        import select

        readers, writers = ([], [descriptor]) if writing else ([descriptor], [])
        return any(select.select(readers, writers, [], timeout))
    if writing:
        time.sleep(_POLL_SECONDS)
        return True
    deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
    while not _has_input(descriptor):
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def wait_until_read(descriptor: int) -> None:
    with suppress(OSError):  # the next write will find that the reader has gone
        os.fsync(descriptor)  # FlushFileBuffers, which on a pipe waits for the reader


def widen_pipe(descriptor: int) -> None:
    """A pipe's size is fixed by whoever makes it."""


def end_at_closed_pipes(wanted: bool) -> bool:
    """Returns what held before."""
    global _ends_at_closed_pipe
    before, _ends_at_closed_pipe = _ends_at_closed_pipe, wanted
    return before


@contextmanager
def surviving_closed_pipes() -> Iterator[None]:
    before = end_at_closed_pipes(False)
    try:
        yield
    finally:
        end_at_closed_pipes(before)


def _meet_closed_pipe() -> None:
    if _ends_at_closed_pipe:
        raise SystemExit(_CLOSED_PIPE_STATUS)
    raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def check_for_closed_pipe(file: object, error: OSError) -> None:
    """The C library mostly reports one as an invalid argument."""
    if error.errno in (errno.EINVAL, errno.EPIPE) and _is_pipe(_descriptor_of(file)):
        _meet_closed_pipe()


def die_if_pipe_closed(exit_code: int) -> None:
    if exit_code not in (0, 1) and api.is_pipe_closing(1):
        _meet_closed_pipe()


def sleep_while_read(descriptor: int, seconds: float) -> None:
    time.sleep(seconds)
    if api.is_pipe_closing(descriptor):
        _meet_closed_pipe()


def descriptor_named(path: str) -> int | None:
    return None
