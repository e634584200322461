"""The lock by which a file's writer shows that it is alive, and keeps other writers out."""

import errno
import io
import os
import stat
import time
from _weakref import ref
from contextlib import suppress
from functools import partial
from typing import IO

from bytepair._system import call_in_forked_child, identity, set_writer_lock

PATIENCE_SECONDS = 5.0
_RETRY_SECONDS = 0.01


class WriterLock:
    """An advisory lock. On anything but a regular file, it holds only within this process."""

    def __init__(self, file: IO[bytes], owns_file: bool = False) -> None:
        self.file, self.owns_file = file, owns_file
        self.descriptor: int | None = None  # of a regular file
        self.is_held = False
        # Whether holding it proves that no other writer is alive.
        self.excludes_all = isinstance(file, io.BytesIO)
        self._key: object = id(file)
        with suppress(AttributeError, OSError):
            status = os.fstat(descriptor := file.fileno())
            if stat.S_ISREG(status.st_mode):
                self.descriptor, self._key = descriptor, identity(status)

    def try_acquire(self) -> bool:
        # The entry goes with this object, even if Ctrl-C keeps release() from running.
        entry = ref(self, partial(_holders.pop, self._key))
        if _holders.setdefault(self._key, entry) is not entry:
            return False
        self.is_held = True
        if self.descriptor is not None:
            is_granted = set_writer_lock(self.descriptor, True)
            self.excludes_all = bool(is_granted)
            if is_granted is False:
                self.is_held = False
                del _holders[self._key]
        return self.is_held

    def acquire(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.is_held or self.try_acquire()):
            if time.monotonic() > deadline:
                cause = "another writer has the file, so nothing was written"
                raise OSError(errno.EBUSY, cause, getattr(self.file, "name", None))
            time.sleep(_RETRY_SECONDS)

    def release(self) -> None:
        if self.is_held:
            self.is_held = False
            if self.descriptor is not None and not self.file.closed:
                set_writer_lock(self.descriptor, False)
            _holders.pop(self._key, None)


def _leave_locks_to_parent() -> None:
    """A child that kept a locked file open would make its dead parent seem alive."""
    for entry in list(_holders.values()):
        if (lock := entry()) is not None and lock.owns_file:
            lock.file.close()
    _holders.clear()


# This process's locks, by file. The system's cannot part two writers that share an open file.
_holders: "dict[object, ref[WriterLock]]" = {}
call_in_forked_child(_leave_locks_to_parent)
