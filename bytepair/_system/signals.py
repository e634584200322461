"""Cleaning up when a signal ends the command."""

import signal
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from bytepair._system import FATAL_SIGNALS, STOP_SIGNALS, pass_on_signal

# A signal that comes just before a wait, or goes to another thread, does not end the wait.
POLL_SECONDS = 0.05
_cleaning_threads: list[int] = []  # the main thread, while it is within before_dying()
_clean_ups: list[Callable[[], object]] = []


def _set_handlers(previous: dict[int, Any], handler: Any = None) -> None:
    """Set `handler`, or else the previous handlers again. An ignored signal stays ignored."""
    for number, old in previous.items():
        if old is not signal.SIG_IGN:
            signal.signal(number, handler or old)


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
    _set_handlers(previous, handle)
    _cleaning_threads.append(get_ident())
    try:
        yield
    finally:
        _cleaning_threads.pop()
        _set_handlers(previous)


@contextmanager
def postponing_stops() -> Iterator[list[int]]:
    """A signal to stop is put in the list, and acts when the block ends. A second acts at once."""

    def postpone(number: int, _: object) -> None:
        received.append(number)
        _set_handlers(previous)

    received: list[int] = []
    previous = {int(number): signal.getsignal(number) for number in STOP_SIGNALS}
    _set_handlers(previous, postpone)
    try:
        yield received
    finally:
        _set_handlers(previous)
        if received:
            pass_on_signal(received[0])


def has_clean_ups() -> bool:
    """Whether this thread is within before_dying(), and so must stay free to run a handler."""
    return get_ident() in _cleaning_threads
