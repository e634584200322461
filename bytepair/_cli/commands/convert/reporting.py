"""What `c`, `d` and `test` say of their progress."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import add
from typing import NamedTuple

from bytepair._cli.display.messages import format_size, tell
from bytepair._cli.display.progress import Reading, progress_bar
from bytepair._cli.files.inputs import STANDARD, Input
from bytepair._cli.files.outputs import NewFile, Output
from bytepair._cli.table.job import COMPRESS, LEVEL_VARIABLE, TEST, Job
from bytepair._frames.settings import Settings
from bytepair._system import is_terminal
from bytepair._system.reopening import name_of


class Sizes(NamedTuple):
    read: int = 0
    written: int = 0
    decoded: int = 0  # only --recompress has an original that is neither of the others

    def plus(self, other: "Sizes") -> "Sizes":
        return Sizes(*map(add, self, other))


class Summary(NamedTuple):
    sizes: Sizes
    line: str | None  # in a sweep it waits here, so that the lines come in the files' order
    path: str | None = None  # of an output whose summary is on the terminal, if it is a file


class Tally:
    """A sweep has one bar for all its files. Otherwise each file has its own."""

    def __init__(self, job: Job, is_sweep: bool = False) -> None:
        self._job, self._is_sweep, self._started = job, is_sweep, time.monotonic()
        self._may_draw = not job.quiet and is_terminal(2)
        has_new_files = job.writes and not job.to_stdout and job.inputs != (STANDARD,)
        self._draws_sweep = is_sweep and self._may_draw and (job.verbose or has_new_files)
        self._output: Output | None = None  # of the file in progress
        self._size_passed = self._files = 0
        self._total = Sizes()
        self._shown: list[tuple[str, int]] = []  # each Summary.path, with the bytes written to it
        self.latest = Summary(Sizes(), None)

    @contextmanager
    def watching_all(self, total_size: int) -> Iterator[None]:
        with progress_bar(f"{self._job.action}ing", total_size, self._reading, self._draws_sweep):
            yield
        if self._draws_sweep and self._job.recursive:
            files = f"{self._files:,} file{'s' * (self._files != 1)}"
            tell(f"{files}: {self._figures(self._total)}" if self._files else files)

    @contextmanager
    def watching(self, source: Input, output: Output) -> Iterator[None]:
        """The block transfers one file, whose summary is then `latest`."""
        job, alone = self._job, Tally(self._job)
        self._output = alone._output = output
        draws = self._may_draw and not self._is_sweep
        draws = draws and (job.verbose or _owns_the_terminal(job, source, output))
        total_size = source.status.st_size if source.is_regular else None
        with progress_bar(source.name, total_size, alone._reading, draws):
            yield
        sizes = Sizes(source.bytes_read, output.bytes_written, output.decoded_size)
        result = "OK" if job.action == TEST else output.name
        self._conclude(sizes, draws, lambda: f"{source.name}: {alone._figures(sizes)}: {result}")
        if (draws or self._draws_sweep) and _wants_a_suggestion(job):
            self.latest = self.latest._replace(path=_path_of(output))

    def note_removal(self, source: Input, copy: str) -> None:
        """As watching(), for an input that was removed since its copy was there already."""
        size, draws = source.status.st_size, self._may_draw and not self._is_sweep
        line = f"{source.name}: removed, saved {format_size(size)}: {copy} holds the same"
        self._conclude(Sizes(read=size), draws, lambda: line)

    def _conclude(self, sizes: Sizes, draws: bool, make_line: Callable[[], str]) -> None:
        job, line = self._job, None
        if draws or (job.verbose and not job.quiet) or (self._draws_sweep and not job.recursive):
            line = make_line()
        if line is not None and not self._is_sweep:
            tell(line)
        self.latest = Summary(sizes, line if self._is_sweep else None)

    def add(self, size: int, summary: Summary | None) -> None:
        """A file is over. It has no summary if it failed."""
        self._output = None
        self._size_passed += size
        if summary is not None:
            self._files += 1
            self._total = self._total.plus(summary.sizes)
            if summary.line is not None:
                tell(summary.line)
            if summary.path is not None:
                self._shown.append((summary.path, summary.sizes.written))

    def suggest_a_level(self, settings: Settings) -> None:
        """One line after the summaries, if they were on the terminal and no level was chosen."""
        if not self._shown:
            return
        from bytepair._cli.commands.convert.estimate import BETTER_LEVEL, size_at_better_level

        if (size := size_at_better_level(self._shown, settings)) is not None:
            tell(
                f"-{BETTER_LEVEL} would give about {format_size(size)}. Use -7 for archives;"
                f" {LEVEL_VARIABLE} keeps a choice."
            )

    def _reading(self) -> Reading:
        output = self._output  # once, since the bar's thread calls this
        sizes = Sizes(*output.progress, output.decoded_size) if output else Sizes()
        return self._size_passed + sizes.read, self._rates(self._total.plus(sizes))

    def _figures(self, sizes: Sizes) -> str:
        figures = f"{format_size(sizes.read)} -> {format_size(sizes.written)}, {self._rates(sizes)}"
        if not self._job.recompresses:
            return figures
        saved = sizes.read - sizes.written
        change = f"{'saved' if saved >= 0 else 'grew by'} {format_size(abs(saved))}"
        return f"{figures}, {change} ({abs(saved) / max(sizes.read, 1):.0%})"

    def _rates(self, sizes: Sizes) -> str:
        original, packed = sizes.written, sizes.read
        if self._job.action == COMPRESS:
            original, packed = sizes.decoded if self._job.recompress else sizes.read, sizes.written
        seconds = max(time.monotonic() - self._started, 1e-6)
        return f"{format_size(original / seconds)}/s, ratio {original / max(packed, 1):.2f}"


def _wants_a_suggestion(job: Job) -> bool:
    """A sample says nothing of the short frames that flushes make."""
    is_chosen = job.level is not None or bool(os.environ.get(LEVEL_VARIABLE, "").strip())
    return job.action == COMPRESS and not (is_chosen or job.gage_format or job.flush_interval)


def _path_of(output: Output) -> str | None:
    """None for a pipe or a device, which cannot be read again."""
    if isinstance(output, NewFile):
        return output.name
    return name_of(output.file) if _is_regular(output) else None


def _is_regular(output: Output) -> bool:
    return stat.S_ISREG(os.fstat(output.file.fileno()).st_mode)


def _owns_the_terminal(job: Job, source: Input, output: Output) -> bool:
    """Whether no other program, such as `less` or `tar -v`, is likely to be drawing there."""
    if isinstance(output, NewFile):
        return True
    # tar gives its compressor the archive as standard output, but never a file as input.
    return job.action != TEST and source.is_regular and _is_regular(output)
