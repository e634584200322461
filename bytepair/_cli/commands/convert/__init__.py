"""`c`, `d`, `test` and gzip's forms: files one after another, or many small ones side by side."""

import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from bytepair._cli.commands.convert.conversion import Conversion
from bytepair._cli.commands.convert.plan import Plan, Task
from bytepair._cli.commands.convert.reporting import Summary, Tally
from bytepair._cli.commands.convert.usage import check_usage
from bytepair._cli.commands.defaults import processes_for, settings_for
from bytepair._cli.display.messages import Failures, Refusal, describe
from bytepair._cli.files.inputs import display_name, load_vocabulary
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.table.commands import List
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, LIST, Job
from bytepair._format.levels import LAST_CLASSIC_LEVEL, MIB
from bytepair._frames.settings import Settings
from bytepair._system import CAN_FORK

# Work is counted in bytes that a fast level gets through in the same time.
_WORK_OF_A_FILE = 32 << 10
_WIDE_WORK_FACTOR = 8
_BATCH_WORK = MIB
_MIN_BATCHES = 4  # fewer take less time than starting the workers does


_Outcome = Summary | Refusal  # both hold only text and numbers, so a worker can send them


def run(job: Job) -> int:
    check_usage(job)
    if job.action == LIST:
        from bytepair._cli.commands import listing

        return listing.run(List(operands=job.inputs, recursive=job.recursive, verbose=job.verbose))
    settings, failures = settings_for(job, load_vocabulary(job.vocabulary)), Failures()
    if job.action == DECOMPRESS and job.to_stdout and job.recursive:
        refuse_printing_into([], walks=True)
    plan = Plan(job, failures)
    batches, others = _share_out(job, settings, plan.tasks)
    tally = Tally(job, is_sweep=bool(batches) or job.recursive)
    conversion = Conversion(job, settings, plan.inputs, tally)
    with (
        _started_in_workers(conversion, batches) as from_workers,
        tally.watching_all(sum(task.size for task in plan.tasks)),
    ):
        from_here = ((task, _attempt(conversion, task)) for task in others)
        for task, outcome in chain(from_workers, from_here):
            tally.add(task.size, outcome if isinstance(outcome, Summary) else None)
            if isinstance(outcome, Refusal):
                failures.report(outcome)
    tally.suggest_a_level(settings)
    return failures.status


def _share_out(
    job: Job, settings: Settings, tasks: list[Task]
) -> tuple[list[list[Task]], list[Task]]:
    """Batches of files that are too small for threads, and the tasks that must follow them."""
    may_share = CAN_FORK and not job.to_stdout and len(tasks) >= _MIN_BATCHES
    if not may_share or processes_for(job, settings) == 1:
        return [], tasks
    is_wide = job.action == COMPRESS and settings.level > LAST_CLASSIC_LEVEL
    batches: list[list[Task]] = []
    others, room = [], 0
    for task in tasks:
        is_regular = task.status is not None and stat.S_ISREG(task.status.st_mode)
        if not is_regular or task.size > 2 * settings.chunk_size or task.namesakes:
            others.append(task)
            continue
        if room <= 0:
            batches.append([])
            room = _BATCH_WORK
        batches[-1].append(task)
        room -= _WORK_OF_A_FILE + task.size * (_WIDE_WORK_FACTOR if is_wide else 1)
    return (batches, others) if len(batches) >= _MIN_BATCHES else ([], tasks)


def _attempt(conversion: Conversion, task: Task) -> _Outcome:
    try:
        conversion.run(task)
    except Refusal as refusal:
        return refusal
    except Exception as error:
        return Refusal(describe(error, display_name(task.name)))
    return conversion.tally.latest


@contextmanager
def _started_in_workers(
    conversion: Conversion, batches: list[list[Task]]
) -> Iterator[Iterable[tuple[Task, _Outcome]]]:
    """The workers are forked on entry, so no thread may have started, not even the bar's."""
    if not batches:
        yield ()
        return
    from bytepair._system.workers import workers

    def run_batch(number: int) -> list[_Outcome]:
        return [_attempt(alone, task) for task in batches[number]]

    def outcomes() -> Iterator[tuple[Task, _Outcome]]:
        for batch, results in zip(batches, team.map(range(len(batches))), strict=True):
            yield from zip(batch, results or map(_lost, batch), strict=True)
        team.stop()  # to free their memory for the threads that follow

    job, settings = conversion.job, conversion.coder.settings
    alone = Conversion(job, settings._replace(threads=1), conversion.inputs, conversion.tally)
    with workers(run_batch, min(processes_for(job, settings), len(batches))) as team:
        yield outcomes()


def _lost(task: Task) -> _Outcome:
    return Refusal(f"{task.name}: its process was killed, so it may not have been done")
