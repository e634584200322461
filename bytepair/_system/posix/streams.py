"""Pipes and terminals."""

import errno
import fcntl
import os
import select
import signal
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

assert sys.platform != "win32"

READ_PATIENCE = 0.05  # seconds to wait for input before another thread is left to do so

_PIPE_SIZE = 1 << 20
_MAX_LINKS = 40
_LONGEST_POLL_MILLISECONDS = 64


def is_terminal(descriptor: int) -> bool:
    return os.isatty(descriptor)


def can_seek(file: IO[bytes]) -> bool:
    return file.seekable()


def _defies_poll(descriptor: int) -> bool:
    """On macOS, poll does not support devices, and so terminals."""
    return sys.platform == "darwin" and stat.S_ISCHR(os.fstat(descriptor).st_mode)


def wait_until_ready(descriptor: int, timeout: float | None = None, writing: bool = False) -> bool:
    """Whether a read, or a write, would no longer block."""
    if _defies_poll(descriptor):
        readers, writers = ([], [descriptor]) if writing else ([descriptor], [])
        return any(select.select(readers, writers, [], timeout))
    poll = select.poll()
    poll.register(descriptor, select.POLLOUT if writing else select.POLLIN)
    return bool(poll.poll(None if timeout is None else timeout * 1000))


def wait_until_read(descriptor: int) -> None:
    """Wait until the pipe that this writes to is empty, or has no reader."""
    import termios

    (reader_leaves := select.poll()).register(descriptor, select.POLLHUP)
    milliseconds = 1
    # Linux gives the unread bytes in the first way, and macOS in the second.
    while any(fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4))) or os.fstat(descriptor).st_size:
        if reader_leaves.poll(milliseconds):
            return
        milliseconds = min(2 * milliseconds, _LONGEST_POLL_MILLISECONDS)


def widen_pipe(descriptor: int) -> None:
    """Let a whole chunk pass in one system call, where that is allowed."""
    if sys.platform == "linux":
        with suppress(OSError):
            if fcntl.fcntl(descriptor, fcntl.F_GETPIPE_SZ) < _PIPE_SIZE:
                fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)


@contextmanager
def surviving_closed_pipes() -> Iterator[None]:
    """Within the block, writing to a closed pipe raises BrokenPipeError."""
    previous = signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGPIPE, previous)


def check_for_closed_pipe(file: object, error: OSError) -> None:
    """After a failed write: if the pipe has no reader, do as SIGPIPE does. Here it already has."""


def die_if_pipe_closed(exit_code: int) -> None:
    """If a child that shares standard output died for want of a reader, do the same."""
    if exit_code == -signal.SIGPIPE:
        signal.raise_signal(signal.SIGPIPE)


def sleep_while_read(descriptor: int, seconds: float) -> None:
    """Sleep, but end as a write would if the descriptor is a pipe that loses its reader."""
    time.sleep(seconds)
    poll = select.poll()
    # macOS reports a hang-up only where some event is asked for.
    poll.register(descriptor, select.POLLOUT)
    is_pipe = stat.S_ISFIFO(os.fstat(descriptor).st_mode)
    if is_pipe and any(events & (select.POLLHUP | select.POLLERR) for _, events in poll.poll(0)):
        signal.raise_signal(signal.SIGPIPE)
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def descriptor_named(path: str) -> int | None:
    """The descriptor that a name such as /dev/stdout or /dev/fd/3 leads to, if it is one."""
    for _ in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        is_number = name.isdecimal() and len(name) < 10
        if is_number and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
