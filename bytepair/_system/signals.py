"""Cleaning up, promptly, when a signal ends the command."""

import signal
from _queue import SimpleQueue
from _thread import LockType, allocate_lock, get_ident, stack_size, start_new_thread
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from typing import TypeVar

from bytepair._system import FATAL_SIGNALS, STOP_SIGNALS, pass_on_signal

Result = TypeVar("Result")

# A signal that comes just before a wait, or goes to another thread, does not end the wait.
POLL_SECONDS = 0.05
_HELPER_STACK_SIZE = 512 << 10
_cleaning_threads: list[int] = []  # the main thread, while it is in a block
_clean_ups: list[Callable[[], object]] = []


@contextmanager
def before_dying(clean_up: Callable[[], object]) -> Iterator[None]:
    """Within the block, a fatal signal runs `clean_up` and then does what it did before.

    Setting the handlers is slow, so an inner block uses those of the outermost.
    """
    with nullcontext() if _clean_ups else _handling_fatal_signals():
        _clean_ups.append(clean_up)
        try:
            yield
        finally:
            _clean_ups.pop()


@contextmanager
def _handling_fatal_signals() -> Iterator[None]:
    def handle(number: int, _: object) -> None:
        try:
            with ExitStack() as innermost_first:
                for clean_up in _clean_ups:
                    innermost_first.callback(clean_up)
        finally:
            signal.signal(number, previous[number])
            pass_on_signal(number)

    previous = {int(number): signal.getsignal(number) for number in FATAL_SIGNALS}
    for number, handler in previous.items():
        if handler is not signal.SIG_IGN:
            signal.signal(number, handle)
    _cleaning_threads.append(get_ident())
    try:
        yield
    finally:
        _cleaning_threads.pop()
        for number, handler in previous.items():
            signal.signal(number, handler)


@contextmanager
def postponing_stops() -> Iterator[list[int]]:
    """A signal to stop is put in the list, and acts when the block ends. A second acts at once."""

    def postpone(number: int, _: object) -> None:
        received.append(number)
        restore()

    def restore() -> None:
        for number, handler in previous.items():
            signal.signal(number, handler)

    received: list[int] = []
    previous = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    for number, handler in previous.items():
        if handler is not signal.SIG_IGN:
            signal.signal(number, postpone)
    try:
        yield received
    finally:
        restore()
        if received:
            pass_on_signal(received[0])


def wait_for_release(lock: LockType) -> None:
    """In short waits, so that a signal's handler runs promptly."""
    while not lock.acquire(timeout=POLL_SECONDS):
        pass


@cache
def _calls_for_helper() -> SimpleQueue[Callable[[], None]]:
    """One thread with a small stack serves all, so that it costs next to no memory."""
    calls = SimpleQueue[Callable[[], None]]()

    def serve() -> None:
        while True:
            calls.get()()

    usual_size = stack_size(_HELPER_STACK_SIZE)
    try:
        start_new_thread(serve, ())
    finally:
        stack_size(usual_size)
    return calls


def responsively(slow_call: Callable[[], Result]) -> Result:
    """Python runs no handler during a call to C, so within before_dying another thread makes it."""
    if get_ident() not in _cleaning_threads:
        return slow_call()
    outcomes: list[Result | BaseException] = []
    (unfinished := allocate_lock()).acquire()

    def call() -> None:
        try:
            outcomes.append(slow_call())
        except BaseException as error:
            outcomes.append(error)
        unfinished.release()

    try:
        _calls_for_helper().put(call)
    except RuntimeError:  # there is no thread to be had
        return slow_call()
    wait_for_release(unfinished)
    if isinstance(outcome := outcomes[0], BaseException):
        raise outcome
    return outcome
