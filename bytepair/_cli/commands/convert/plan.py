"""The files that a job means, and where each goes. All are known before the first is written."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bytepair._cli.commands.convert.renaming import recompressed_name
from bytepair._cli.display.messages import Failures, LeftUndone, Refusal
from bytepair._cli.files.inputs import STANDARD, input_identities, output_identities
from bytepair._cli.files.walk import SEPARATORS, is_folder, walk
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, Job
from bytepair._format.container import SUFFIX, has_suffix
from bytepair._system import identity, is_device_name, real_folder
from bytepair._system.atomic import names_link


class Task(NamedTuple):
    name: str
    status: os.stat_result | None  # when the plan was made
    destination: str | None = None  # None if it has none, or none can be made of the name
    is_walked: bool = False
    # Under --output-dir: the folders to make, outermost first, each with the one that it mirrors.
    folders: tuple[tuple[str, str], ...] = ()
    # Earlier tasks whose destination is the same, or would be if the file system ignored case.
    namesakes: tuple["Task", ...] = ()
    skips_compressed: bool = False
    # These two are for --recompress.
    replaces_itself: bool = False
    may_be_done: bool = False  # its destination was a regular file before this run

    @property
    def size(self) -> int:
        return self.status.st_size if self.status else 0


class Plan:
    def __init__(self, job: Job, failures: Failures) -> None:
        self._job, self._failures = job, failures
        self._protected = [job.vocabulary]  # files that have no task, and must not be written over
        self.tasks = [task for operand in job.inputs for task in self._tasks_for(operand)]
        if job.recompresses:
            # A run that follows a killed one does the new work before it does the old again.
            self.tasks.sort(key=lambda task: task.replaces_itself)
        if job.writes and not job.to_stdout and len(self.tasks) > 1:
            self.tasks = list(self._with_namesakes(self.tasks))
        statuses = filter(None, (task.status for task in self.tasks if task.is_walked))
        named = (task.name for task in self.tasks if not task.is_walked)
        self.inputs = {*map(identity, statuses), *input_identities([*named, *self._protected])}

    def _tasks_for(self, operand: str) -> Iterator[Task]:
        job = self._job
        if job.recursive and is_folder(operand):
            if job.removes and not job.to_stdout and names_link(operand):
                link = Refusal(f"{operand} is a symbolic link, which --rm does not go through")
                self._failures.report(link)
            else:
                yield from self._tasks_under(operand)
            return
        status = None
        with suppress(OSError):  # opening it will say why
            status = None if operand == STANDARD else os.stat(operand)
        destination = self._destination(operand, os.path.basename(operand))
        yield from self._unless_passed_over(Task(operand, status, destination))

    def _tasks_under(self, top: str) -> Iterator[Task]:
        job = self._job
        is_copy = job.output_dir is not None
        left_out = output_identities([STANDARD, job.output_dir])
        if not (is_copy and job.action == COMPRESS):
            left_out |= input_identities([job.vocabulary])
        # As with `cp -r`, the mirror starts at the operand's last name, unless that is a dot.
        root = os.path.basename(top.rstrip(SEPARATORS))
        root = "" if root in (os.curdir, os.pardir) else root

        def leave_out(path: str, what: str) -> None:
            self._tell(f"{path} is {what}, so it is left out", is_asked_for=is_copy)

        for path, status in walk(top, left_out, self._failures.report, leaves_out=leave_out):
            mirrored = path
            if is_copy:
                mirrored = os.path.join(root, path.removeprefix(top).lstrip(SEPARATORS))
            destination = self._destination(path, mirrored, is_walked=True)
            folders = self._folders(path, mirrored, top_model=None if root else top)
            yield from self._unless_passed_over(Task(path, status, destination, True, folders))

    def _folders(
        self, path: str, mirrored: str, top_model: str | None
    ) -> tuple[tuple[str, str], ...]:
        if (output_dir := self._job.output_dir) is None:
            return ()
        folders = []
        while mirrored := os.path.dirname(mirrored):
            path = os.path.dirname(path)
            folders.append((os.path.join(output_dir, mirrored), path))
        if top_model is not None:
            folders.append((output_dir, top_model))
        return tuple(reversed(folders))

    def _unless_passed_over(self, task: Task) -> Iterator[Task]:
        job, name = self._job, task.name
        if task.status is None or stat.S_ISDIR(task.status.st_mode):
            yield task
        elif job.action != COMPRESS:
            needs_suffix = job.recursive and job.action == DECOMPRESS and not job.to_stdout
            if (task.is_walked or needs_suffix) and _stem(name) is None:
                is_asked_for = job.output_dir is not None or not task.is_walked
                self._tell(f"{name} does not end in {SUFFIX}, so it is left as it is", is_asked_for)
            else:
                yield task
        elif job.recompresses:
            yield from self._to_recompress(task)
        elif job.force or not job.sweeps or not is_in_place(job, task):
            yield task
        elif has_suffix(name):
            line = f"{name} already ends in {SUFFIX}; -f compresses it again"
            self._tell(line, is_asked_for=not task.is_walked)
        else:
            yield task._replace(skips_compressed=True)

    def _to_recompress(self, task: Task) -> Iterator[Task]:
        job, name, destination = self._job, task.name, task.destination
        if destination is None or destination == STANDARD:
            yield task
        elif job.named_output is not None or _place(destination) != _place(name):
            skips = job.sweeps and not job.force and is_in_place(job, task)
            is_there = os.path.isfile(destination) and not names_link(destination)
            yield task._replace(skips_compressed=skips, may_be_done=is_there)
        elif (job.remove or job.force) and not job.keep:
            yield task._replace(replaces_itself=True)
        else:
            self._protected.append(name)
            line = f"{name} would be replaced, which needs --rm or -f, and no -k"
            if job.sweeps:
                self._tell(line, is_asked_for=not task.is_walked)
            else:
                self._failures.report(Refusal(line))

    def _tell(self, line: str, is_asked_for: bool) -> None:
        self._failures.report(left_undone(self._job, line, is_asked_for))

    def _destination(self, name: str, mirrored: str, is_walked: bool = False) -> str | None:
        job = self._job
        if not job.writes:
            return None
        if job.named_output is not None:
            return job.named_output
        if job.to_stdout or name == STANDARD:
            return STANDARD
        if not is_walked and is_device_name(name):
            return None
        path = name
        if job.output_dir is not None:
            name = os.path.join(job.output_dir, mirrored)
        if job.recompresses:
            return recompressed_name(name, path, is_walked)
        if job.action == COMPRESS:
            return name + SUFFIX
        return os.path.join(os.curdir, STANDARD) if (stem := _stem(name)) == STANDARD else stem

    def _with_namesakes(self, tasks: list[Task]) -> Iterator[Task]:
        """It also drops a file that was reached twice, and one that -f will write over."""
        from bytepair._system.names import folded

        refreshes = self._job.action == COMPRESS and self._job.force and not self._job.recompress
        outputs = {_place(t.destination) for t in tasks if refreshes and t.destination}
        claims: dict[str, tuple[Task, ...]] = {}
        for task in tasks:
            if task.destination is None or task.destination == STANDARD:
                yield task
            elif not (outputs and task.is_walked and _place(task.name) in outputs):
                place = _place(task.destination)
                namesakes = claims.get(key := folded(place), ())
                if not any(_place(other.name) == _place(task.name) for other in namesakes):
                    claims[key] = (*namesakes, task)
                    yield task._replace(namesakes=namesakes) if namesakes else task


def left_undone(job: Job, line: str, is_asked_for: bool = True) -> LeftUndone:
    """A file that was only met on a walk is not asked for, and gets its note only with -v."""
    return LeftUndone(line) if not job.quiet and (is_asked_for or job.verbose) else LeftUndone()


def is_in_place(job: Job, task: Task) -> bool:
    """Whether the output is named after the input, and goes into the input's own folder."""
    if job.named_output is not None or task.destination in (None, STANDARD):
        return False
    folders = (os.path.dirname(path or "") for path in (task.name, task.destination))
    return len(set(map(real_folder, folders))) == 1


def _stem(name: str) -> str | None:
    has_stem = has_suffix(name) and len(os.path.basename(name)) > len(SUFFIX)
    return name[: -len(SUFFIX)] if has_stem else None


def _place(path: str) -> str:
    """The same for every way to spell one entry of one folder."""
    folder, name = os.path.split(path)
    return f"{real_folder(folder)}{os.sep}{name}"
