"""Work in several processes. Small files are mostly Python's work, which threads cannot share.

multiprocessing's pools hang when a worker is killed, or outlive a parent that is. Here each side
sees the end of the other's pipe.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from bytepair._system import surviving_closed_pipes
from bytepair._system.signals import POLL_SECONDS, before_dying

Item = TypeVar("Item")
Result = TypeVar("Result")


def _serve(work: Callable[[Item], Result], inherited: list[Connection], pipe: Connection) -> None:
    for parents_end in inherited:
        parents_end.close()
    # The block keeps the signal handlers in place from one file to the next.
    with suppress(EOFError, ConnectionError), before_dying(lambda: None):
        while True:
            pipe.send(work(pipe.recv()))


class Workers(Generic[Item, Result]):
    def __init__(self, work: Callable[[Item], Result]) -> None:
        self._work = work
        self._processes: dict[Connection, BaseProcess] = {}

    def add(self) -> None:
        context: Any = get_context("fork")  # Windows' types lack it
        ours, theirs = context.Pipe()
        inherited = [ours, *self._processes]
        process = context.Process(target=_serve, args=(self._work, inherited, theirs))
        with theirs:
            process.start()
        self._processes[ours] = process

    def map(self, items: Sequence[Item]) -> Iterator[Result | None]:
        """The results in order, with None for an item whose worker died."""
        idle, given = list(self._processes), 0
        busy: dict[Connection, int] = {}
        results: dict[int, Result | None] = {}
        for due, item in enumerate(items):
            while due not in results:
                while idle and given < len(items):
                    pipe = idle.pop()
                    with suppress(OSError), surviving_closed_pipes():
                        pipe.send(items[given])
                        busy[pipe], given = given, given + 1
                if not busy:  # no worker could be started, or none is left
                    results[due], given = self._work(item), given + 1
                    break
                ready = wait(list(busy), POLL_SECONDS)
                for pipe in [pipe for pipe in busy if pipe in ready]:
                    results[number := busy.pop(pipe)] = None
                    with suppress(EOFError, OSError):
                        results[number] = pipe.recv()
                        idle.append(pipe)
            yield results.pop(due)

    def stop(self) -> None:
        """Each worker removes its unfinished file before this returns."""
        for pipe, process in self._processes.items():
            process.terminate()
            pipe.close()
        for process in self._processes.values():
            process.join()


@contextmanager
def workers(work: Callable[[Item], Result], count: int) -> Iterator[Workers[Item, Result]]:
    """Up to `count` of them. They are forked: that needs CAN_FORK, and no thread started yet."""
    team = Workers(work)
    try:
        with suppress(OSError):  # the system has no more processes or descriptors to give
            for _ in range(count):
                team.add()
        with before_dying(team.stop):
            yield team
    finally:
        team.stop()
