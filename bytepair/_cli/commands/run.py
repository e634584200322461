"""Running a job's tasks: one after another, or many small ones side by side."""

import stat
from functools import partial
from typing import NamedTuple

from bytepair._cli.commands.convert import Conversion
from bytepair._cli.commands.plan import Plan, Task
from bytepair._cli.commands.reporting import Summary, Tally, reporting, tallying
from bytepair._cli.defaults import processes_for, settings_for
from bytepair._cli.display.messages import EXPECTED_ERRORS, Failures, LeftUndone, Refusal, describe
from bytepair._cli.files.inputs import display_name, load_vocabulary
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.job import COMPRESS, DECOMPRESS, LIST, Job
from bytepair._cli.usage import check_usage
from bytepair._format.levels import LAST_CLASSIC_LEVEL, MIB
from bytepair._frames.settings import Settings
from bytepair._system import CAN_FORK

# Work is counted in bytes that a fast level gets through in the same time.
_WORK_OF_A_FILE = 32 << 10
_WIDE_WORK_FACTOR = 8
_BATCH_WORK = MIB
_MIN_BATCHES = 4  # fewer are done before the workers have started


class _Outcome(NamedTuple):
    error: Refusal | None  # it holds only text, so a worker can send it
    summary: Summary | None


def run_job(job: Job) -> int:
    check_usage(job)
    if job.action == LIST:
        from bytepair._cli.commands.listing import list_files

        return list_files(list(job.inputs), job.verbose, as_json=False, recursive=job.recursive)
    settings, failures = settings_for(job, load_vocabulary(job.vocabulary)), Failures()
    if job.action == DECOMPRESS and job.to_stdout and job.recursive:
        refuse_printing_into([], walks=True)
    plan = Plan(job, failures)
    conversion = Conversion(job, settings, plan.inputs)
    batches, others = _share_out(job, settings, plan.tasks)
    if batches or job.recursive:
        _sweep(conversion, batches, others, failures)
        return failures.status
    for task in others:
        with failures.reporting(display_name(task.name)):
            conversion.run(task, partial(reporting, job))
    return failures.status


def _share_out(
    job: Job, settings: Settings, tasks: list[Task]
) -> tuple[list[list[Task]], list[Task]]:
    """Batches of files that are too small for threads, and the tasks that must follow them."""
    if (
        not CAN_FORK
        or job.to_stdout
        or len(tasks) < _MIN_BATCHES
        or processes_for(job, settings) == 1
    ):
        return [], tasks
    is_wide = job.action == COMPRESS and settings.level > LAST_CLASSIC_LEVEL
    batches: list[list[Task]] = []
    others, room = [], 0
    for task in tasks:
        status = task.status
        if (
            status is None
            or not stat.S_ISREG(status.st_mode)
            or status.st_size > 2 * settings.chunk_size
            or task.rivals
        ):
            others.append(task)
            continue
        if room <= 0:
            batches.append([])
            room = _BATCH_WORK
        batches[-1].append(task)
        room -= _WORK_OF_A_FILE + status.st_size * (_WIDE_WORK_FACTOR if is_wide else 1)
    return (batches, others) if len(batches) >= _MIN_BATCHES else ([], tasks)


def _attempt(conversion: Conversion, tally: Tally, task: Task) -> _Outcome:
    try:
        conversion.run(task, tally.watching)
    except LeftUndone as note:
        return _Outcome(note, None)
    except EXPECTED_ERRORS as error:
        return _Outcome(Refusal(describe(error, display_name(task.name))), None)
    except Exception as error:  # in a worker this would print a traceback
        return _Outcome(Refusal(f"{task.name}: unexpected {type(error).__name__}: {error}"), None)
    return _Outcome(None, tally.latest)


def _sweep(
    conversion: Conversion, batches: list[list[Task]], others: list[Task], failures: Failures
) -> None:
    from bytepair._system.workers import workers

    job, alone = conversion.job, conversion.for_small_files()
    tasks = [*(task for batch in batches for task in batch), *others]
    tally = Tally(job, sum(task.status.st_size for task in tasks if task.status))

    def run_batch(number: int) -> list[_Outcome]:
        return [_attempt(alone, tally, task) for task in batches[number]]

    def record(task: Task, outcome: _Outcome) -> None:
        tally.add(task.status.st_size if task.status else 0, outcome.summary)
        if outcome.error is not None:
            failures.report(outcome.error)

    # The workers are forked before the bar's thread starts.
    count = min(processes_for(job, conversion.settings), len(batches))
    with workers(run_batch, count) as team, tallying(tally):
        for batch, outcomes in zip(batches, team.map(range(len(batches))), strict=True):
            for task, outcome in zip(batch, outcomes or map(_lost, batch), strict=True):
                record(task, outcome)
        team.stop()  # their memory is for the threads now
        for task in others:
            record(task, _attempt(conversion, tally, task))


def _lost(task: Task) -> _Outcome:
    line = f"{task.name}: its process was killed, so it may not have been done"
    return _Outcome(Refusal(line), None)
