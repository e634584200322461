"""Locks that keep a file or a compressor safe from threads, forks and its own errors."""

import sys
from _queue import SimpleQueue
from _weakrefset import WeakSet
from functools import partial
from typing import NoReturn

from bytepair import _core
from bytepair._errors import NotBytesError
from bytepair._system import call_in_forked_child


class StickyErrorLock(_core.Lock):
    """A lock that, once an error has left call(), raises it at every later call().

    A forked child is refused: the lock's holder and the worker threads do not exist there, and
    the parent still owns the stream.
    """

    def __init__(self, is_reentrant: bool = False) -> None:
        self.is_reentrant = is_reentrant
        self._turns = SimpleQueue[None]()
        self.wake = partial(self._turns.put, None)
        _locks.add(self)

    def wait(self) -> None:
        if sys.is_finalizing():
            raise RuntimeError("Python has stopped the thread that was using this object")
        self._turns.get()

    def refuse(self) -> None:
        if isinstance(self.error, StopIteration | NotBytesError):  # neither has lost any data
            self.error = None
        if self.error is not None:
            raise self.error.with_traceback(None)


class ReaderLock(StickyErrorLock):
    """Raises Ctrl-C only once. Later reads raise OSError, since bytes may have been dropped."""

    def refuse(self) -> None:
        if self.error is not None and not isinstance(self.error, Exception):
            cause = type(self.error).__name__
            raise OSError(f"a read was interrupted by {cause}; seek() to go on")
        super().refuse()


def _mark_inherited() -> None:
    for lock in _locks:
        lock.is_inherited = True


_locks: WeakSet[StickyErrorLock] = WeakSet()
call_in_forked_child(_mark_inherited)


class Unpicklable:
    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(f"cannot pickle {type(self).__name__!r} object")
