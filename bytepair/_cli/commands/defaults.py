"""What a job leaves unsaid: its level and its threads, from the environment and the machine."""

import os

from bytepair._checks import MAX_THREADS
from bytepair._cli.display.messages import UsageError
from bytepair._cli.table.job import COMPRESS, LEVEL_VARIABLE, THREADS_VARIABLE, Job
from bytepair._format.levels import (
    DEFAULT_LEVEL,
    LAST_CLASSIC_LEVEL,
    LEVELS,
    MAX_DECODING_QUEUE,
    MIB,
)
from bytepair._frames.settings import Settings, checked_settings
from bytepair._system.resources import affordable_threads, usable_cores
from bytepair._vocabulary.vocabulary import Vocabulary

MAX_DEFAULT_THREADS = 8
MEMORY_BUDGET = 1024 * MIB
# Threads are chosen before any header is read, so this is for a full queue of the worst frames:
# shaped ones, at the bound in docs/limits.md.
_DECODING_MEMORY = 17 * MAX_DECODING_QUEUE


def settings_for(job: Job, vocabulary: Vocabulary | None = None) -> Settings:
    threads = stated_threads(job)
    if job.action != COMPRESS:  # tar passes its compression options when it extracts too
        settings = checked_settings(threads=threads or 1, vocabulary=vocabulary)
    else:
        settings = checked_settings(
            _level(job), threads or 1, job.chunk_size, vocabulary, not job.no_shapes
        )
    return settings._replace(threads=threads or _default_threads(job, settings))


def stated_threads(job: Job) -> int:
    """What -T or the variable asks for. 0 leaves the choice to the command."""
    if job.threads is not None:
        return job.threads
    return _from_environment(THREADS_VARIABLE, 0, MAX_THREADS) or 0


def threads_for_training() -> int:
    threads = min(usable_cores(), MAX_DEFAULT_THREADS)
    return stated_threads(Job()) or affordable_threads(threads, each=32 * MIB, shared=1024 * MIB)


def processes_for(job: Job, settings: Settings) -> int:
    """Unlike threads, processes that decode share no queue, so each may need all of one."""
    if job.action == COMPRESS or stated_threads(job):
        return settings.threads
    return affordable_threads(settings.threads, each=_DECODING_MEMORY, shared=0)


def _level(job: Job) -> int:
    if job.level is not None:
        return job.level
    level = _from_environment(LEVEL_VARIABLE, min(LEVELS), max(LEVELS)) or DEFAULT_LEVEL
    return DEFAULT_LEVEL if job.gage_format and level > LAST_CLASSIC_LEVEL else level


def _default_threads(job: Job, settings: Settings) -> int:
    threads = min(usable_cores(), MAX_DEFAULT_THREADS)
    if job.action != COMPRESS:
        return affordable_threads(threads, each=0, shared=_DECODING_MEMORY)
    each = LEVELS[settings.level].memory_factor * settings.chunk_size
    # The main thread reads the next chunk while the queue is full. Cutting it by content
    # holds as much again.
    shared = (4 if job.rsyncable else 2) * settings.chunk_size
    return affordable_threads(min(threads, MEMORY_BUDGET // each), each, shared)


def _from_environment(variable: str, lowest: int, highest: int) -> int | None:
    """None if it is unset or empty."""
    if not (text := os.environ.get(variable, "").strip()):
        return None
    if text.isascii() and text.isdigit() and len(text) < 10 and lowest <= int(text) <= highest:
        return int(text)
    raise UsageError(f"{variable} must be a number from {lowest} to {highest}, not '{text}'")
