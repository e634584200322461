"""What a job leaves unsaid: its level and its threads, from the environment and the machine."""

import os

from bytepair._checks import MAX_THREADS
from bytepair._cli.display.messages import UsageError
from bytepair._cli.table.job import COMPRESS, LEVEL_VARIABLE, THREADS_VARIABLE, Job
from bytepair._format.container import MAX_CHUNK_SIZE
from bytepair._format.levels import DEFAULT_LEVEL, LAST_CLASSIC_LEVEL, LEVELS, MIB, decoding_memory
from bytepair._frames.settings import Settings, checked_settings
from bytepair._system.resources import affordable_threads, usable_cores
from bytepair._vocabulary.vocabulary import Vocabulary

MAX_DEFAULT_THREADS = 8


def settings_for(job: Job, vocabulary: Vocabulary | None = None) -> Settings:
    stated = stated_threads(job)
    threads = stated or min(usable_cores(), MAX_DEFAULT_THREADS)
    if job.action != COMPRESS:  # tar passes its compression options when it extracts too
        settings = checked_settings(threads=threads, vocabulary=vocabulary)
        return settings._replace(fits_memory=not stated)
    settings = checked_settings(_level(job), threads, job.chunk_size, vocabulary, not job.no_shapes)
    if stated:
        return settings
    each = LEVELS[settings.level].memory_factor * settings.chunk_size
    # The main thread fills the next window while the queue is full.
    return settings._replace(threads=affordable_threads(threads, each, 2 * settings.chunk_size))


def stated_threads(job: Job) -> int:
    """What -T or the variable asks for. 0 leaves the choice to the command."""
    if job.threads is not None:
        return job.threads
    return _from_environment(THREADS_VARIABLE, 0, MAX_THREADS) or 0


def threads_for_training() -> int:
    threads = min(usable_cores(), MAX_DEFAULT_THREADS)
    return stated_threads(Job()) or affordable_threads(threads, each=32 * MIB, shared=1024 * MIB)


def processes_for(job: Job, settings: Settings) -> int:
    """Processes that decode start before any frame is seen, so each may meet the largest."""
    if job.action == COMPRESS or stated_threads(job):
        return settings.threads
    return affordable_threads(settings.threads, each=decoding_memory(MAX_CHUNK_SIZE), shared=0)


def _level(job: Job) -> int:
    if job.level is not None:
        return job.level
    level = _from_environment(LEVEL_VARIABLE, min(LEVELS), max(LEVELS)) or DEFAULT_LEVEL
    return DEFAULT_LEVEL if job.gage_format and level > LAST_CLASSIC_LEVEL else level


def _from_environment(variable: str, lowest: int, highest: int) -> int | None:
    """None if it is unset or empty."""
    if not (text := os.environ.get(variable, "").strip()):
        return None
    if text.isascii() and text.isdigit() and len(text) < 10 and lowest <= int(text) <= highest:
        return int(text)
    raise UsageError(f"{variable} must be a number from {lowest} to {highest}, not '{text}'")
