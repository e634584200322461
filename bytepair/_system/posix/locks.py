"""Who else has a file."""

import errno
import fcntl
import os
import struct
import sys
from contextlib import suppress

assert sys.platform != "win32"

# On Linux a writer locks two bytes past any file's end, so `flock FILE COMMAND` still works. The
# open file's lock is shared with whoever inherits it, and the process's lock ends when any
# descriptor of the file is closed. Each covers the other's gap.
_PROCESS_BYTE, _OPEN_FILE_BYTE = 1 << 62, (1 << 62) + 1
_FLOCK = struct.Struct("hhqqi0q")


def _lock(descriptor: int, command: int, kind: int, byte: int) -> tuple[int, int, int]:
    """Lock, unlock or query one byte. A query gives a blocking lock's kind, start and process."""
    answer = fcntl.fcntl(descriptor, command, _FLOCK.pack(kind, os.SEEK_SET, byte, 1, 0))
    kind, _, start, _, process = _FLOCK.unpack(answer)
    return kind, start, process


def set_writer_lock(descriptor: int, wanted: bool) -> bool | None:
    """Take or drop the lock. False if another holds it; None if the file system has no locks."""
    try:
        if sys.platform == "linux":
            kind = fcntl.F_WRLCK if wanted else fcntl.F_UNLCK
            _lock(descriptor, fcntl.F_SETLK, kind, _PROCESS_BYTE)
            # The caller's own lockf() covers every byte, so it is made to give this one up.
            _lock(descriptor, fcntl.F_SETLK, fcntl.F_UNLCK, _OPEN_FILE_BYTE)
            _lock(descriptor, fcntl.F_OFD_SETLK, kind, _OPEN_FILE_BYTE)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if wanted else fcntl.LOCK_UN)
    except OSError as error:
        if error.errno not in (errno.EAGAIN, errno.EACCES):
            return None
        if sys.platform == "linux":
            _lock(descriptor, fcntl.F_SETLK, fcntl.F_UNLCK, _PROCESS_BYTE)
        return False
    return True


def has_writer(descriptor: int) -> bool:
    """Whether another open file is known to hold the writer's lock."""
    try:
        if sys.platform == "linux":
            kind, start, _ = _lock(descriptor, fcntl.F_OFD_GETLK, fcntl.F_RDLCK, _OPEN_FILE_BYTE)
            return kind != fcntl.F_UNLCK and start == _OPEN_FILE_BYTE
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        fcntl.flock(descriptor, fcntl.LOCK_UN)
    except OSError as error:
        return error.errno == errno.EAGAIN
    return False


def has_record_lock(descriptor: int) -> bool:
    """Whether this process is known to hold a lockf() on the start of the file."""
    if sys.platform == "linux":
        with suppress(OSError):
            return _lock(descriptor, fcntl.F_OFD_GETLK, fcntl.F_WRLCK, 0)[2] == os.getpid()
    return False


def is_open_for_writing(descriptor: int) -> bool:
    """Whether any program is known to have it so. Call it only with SIGIO ignored.

    The lease is given up at once, since it would hold up whoever opens the file next.
    """
    if sys.platform == "linux":
        try:
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return error.errno == errno.EAGAIN
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    return False
