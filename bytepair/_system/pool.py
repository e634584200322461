"""Work on several threads, with results in order and memory bounded.

Only C's locks and queues are used. Ctrl-C can leave those of concurrent.futures held for ever.
"""

import sys
from _queue import SimpleQueue
from _thread import allocate_lock, stack_size, start_new_thread
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import cache, partial
from typing import Any, Generic, TypeVar

from bytepair._system.signals import POLL_SECONDS, has_clean_ups

Item = TypeVar("Item")
Result = TypeVar("Result")

# Smaller tasks take less time than handing them over does.
MIN_BACKGROUND_SIZE = 32 << 10
# Fast work, and slow work, on more bytes than this would delay a signal noticeably.
_BRIEF_FAST_SIZE, _BRIEF_SLOW_SIZE = 8 << 20, 128 << 10
_HELPER_STACK_SIZE = 512 << 10


class _Task(Generic[Result]):
    def __init__(self, work: Callable[[], Result], size: int = 0) -> None:
        self.work, self.size = work, size
        self.is_queued = False
        self.error: BaseException | None = None
        self.unfinished = allocate_lock()
        self.unfinished.acquire()

    def give_to(self, queue: "_Queue") -> None:
        self.is_queued = True
        queue.put(self)

    def run_if_still_queued(self) -> None:
        try:
            if self.is_queued:
                self._result = self.work()
        except BaseException as error:
            self.error = error
        self.unfinished.release()

    def result(self) -> Result:
        # When Python closes a forgotten file at exit, it has already frozen the threads.
        if not self.is_queued or sys.is_finalizing():
            return self.work()
        while not self.unfinished.acquire(timeout=POLL_SECONDS):
            pass
        if self.error is not None:
            raise self.error
        return self._result


_Queue = SimpleQueue[_Task[Any] | None]


def _serve(queue: _Queue) -> None:
    while task := queue.get():
        task.run_if_still_queued()
        del task  # free its buffers now, and not when the next task comes
    queue.put(None)  # pass the signal to stop on to the next thread


@cache
def _helper_queue() -> _Queue:
    """One thread with a small stack serves all, so that it costs next to no memory."""
    usual_size = stack_size(_HELPER_STACK_SIZE)
    try:
        start_new_thread(_serve, (queue := _Queue(),))
    finally:
        stack_size(usual_size)
    return queue


def responsively(slow_call: Callable[[], Result]) -> Result:
    """Python runs no handler during a call to C, so within before_dying another thread makes it."""
    task = _Task(slow_call)
    if has_clean_ups():
        with suppress(RuntimeError):  # there is no thread to be had
            task.give_to(_helper_queue())
    return task.result()


class OrderedPool(Generic[Result]):
    """Gives results in the order of submission. After an error, call nothing but close()."""

    def __init__(
        self, threads: int, max_pending_size: int = sys.maxsize, is_slow: bool = False
    ) -> None:
        self._pending: deque[_Task[Result]] = deque()
        self._queue = _Queue()
        self._threads, self._started = threads, 0
        self._max_pending_size = max_pending_size
        self._brief_size = _BRIEF_SLOW_SIZE if is_slow else _BRIEF_FAST_SIZE

    def submit(self, work: Callable[[], Result], size: int) -> Iterator[Result]:
        """Yield the results that are due, and start the work on `size` bytes."""
        if size > self._brief_size:
            work = partial(responsively, work)
        if self._threads == 1 or size < MIN_BACKGROUND_SIZE:
            yield from self.drain()
            yield work()
            return
        pending = self._pending
        while pending and not (pending[0].unfinished.locked() and self._has_room(size)):
            yield pending.popleft().result()
        pending.append(_Task(work, size))
        # No thread starts until there is a second task: one alone is quicker done inline.
        for task in pending if self._started or len(pending) > 1 else ():
            if not task.is_queued and self._has_worker():
                task.give_to(self._queue)

    def drain(self) -> Iterator[Result]:
        while self._pending:
            yield self._pending.popleft().result()

    def use_threads(self, threads: int) -> Iterator[Result]:
        """Change their number. If too many have started, yield all results and let them go."""
        if threads < self._started:
            yield from self.drain()
            self._queue.put(None)
            self._queue, self._started = _Queue(), 0
        self._threads = threads

    def close(self) -> None:
        """Drop what is pending and let the threads go."""
        self._queue.put(None)
        while self._pending:
            self._pending.pop().is_queued = False

    __del__ = close

    def _has_worker(self) -> bool:
        if self._started < min(self._threads, len(self._pending)) and not sys.is_finalizing():
            from threading import Thread  # this takes longer than compressing a small file does

            with suppress(RuntimeError):  # Python is shutting down, or has no thread to give
                Thread(target=_serve, args=[self._queue], name="bytepair", daemon=True).start()
                self._started += 1
        return self._started > 0

    def _has_room(self, size: int) -> bool:
        size += sum(task.size for task in self._pending)
        return len(self._pending) < 2 * self._threads and size <= self._max_pending_size


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int, size: int
) -> Iterator[Result]:
    """As map(), on several threads. Each item is work on about `size` bytes."""
    with closing(OrderedPool[Result](threads)) as pool:
        for item in items:
            yield from pool.submit(partial(work, item), size)
        yield from pool.drain()
