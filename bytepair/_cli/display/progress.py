"""The progress bar, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bytepair._cli.display.messages import bars_drawn, printable
from bytepair._system import is_terminal
from bytepair._system.signals import before_dying

_DELAY_SECONDS = 0.5
_REFRESH_SECONDS = 0.1

# How much is done, and a few words to show beside the bar.
Reading = tuple[int, str]


@contextmanager
def progress_bar(
    label: str, total: int | None, take_reading: Callable[[], Reading], is_wanted: bool
) -> Iterator[None]:
    """Draw a bar if it is wanted, standard error is a terminal, and the block lasts long enough."""
    if not (is_wanted and is_terminal(2)):
        yield
        return
    import threading

    finished = threading.Event()

    def draw() -> None:
        if finished.wait(_DELAY_SECONDS):
            return
        from rich.console import Console
        from rich.progress import (
            BarColumn,
            Progress,
            TaskProgressColumn,
            TextColumn,
            TimeRemainingColumn,
        )

        time_left = [TimeRemainingColumn(compact=True), TextColumn("left,")] if total else []
        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            *time_left,
            TextColumn("{task.fields[note]}", markup=False),
            console=Console(stderr=True, emoji=False),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as progress:
            task = progress.add_task(printable(label), total=total, note="")
            console = progress.console  # an old Windows console would print the escape codes
            bars_drawn[:] = [task] * (console.is_interactive and not console.legacy_windows)
            while not finished.is_set():
                done, note = take_reading()
                progress.update(task, completed=done, note=note, refresh=True)
                finished.wait(_REFRESH_SECONDS)

    def stop() -> None:
        finished.set()
        thread.join(timeout=2)  # so that the cursor is shown again
        bars_drawn.clear()

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    with before_dying(stop):
        try:
            yield
        finally:
            stop()
