"""Cleaning up when a signal ends the command."""

import signal
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from bytepair._system import FATAL_SIGNALS, STOP_SIGNALS, pass_on_signal

# A signal that comes just before a wait, or goes to another thread, does not end the wait.
POLL_SECONDS = 0.05
_clean_ups: list[tuple[int, Callable[[], object]]] = []  # each with its thread, the main one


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

    def handle(number: int, _: object) -> None:
        try:
            with ExitStack() as innermost_first:
                for _thread, each in _clean_ups:
                    innermost_first.callback(each)
        finally:
            signal.signal(number, previous[number])
            pass_on_signal(number)

    numbers = () if _clean_ups else FATAL_SIGNALS
    previous = {int(number): signal.getsignal(number) for number in numbers}
    _set_handlers(previous, handle)
    _clean_ups.append((get_ident(), clean_up))
    try:
        yield
    finally:
        _clean_ups.pop()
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
    return any(thread == get_ident() for thread, _ in _clean_ups)
