"""What each level means, and the checks on the options that every writer takes."""

import operator
import sys
from typing import NamedTuple

from bytepair import _core
from bytepair._format.container import MAX_CHUNK_SIZE

MIB = 1 << 20
DEFAULT_LEVEL = 2
MAX_THREADS = 256
# However many threads decode, the originals of the frames in hand add up to no more than this.
MAX_DECODING_QUEUE = 64 * MIB


class Level(NamedTuple):
    chunk_size: int
    # The most that one thread needs, with its queue, for each byte of a chunk.
    memory_factor: int
    is_classic: bool


# The table is in bytepair/_native/common/levels.c.
LEVELS = {row[0]: Level(*row[1:]) for row in _core.levels()}
LAST_CLASSIC_LEVEL = max(number for number, level in LEVELS.items() if level.is_classic)


def checked_integer(name: str, value: int, lowest: int, highest: int) -> int:
    try:
        value = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not lowest <= value <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest}, not {value}")
    return value


def checked_threads(threads: int) -> int:
    return checked_integer("threads", threads, 1, MAX_THREADS)


def checked_level(level: int) -> int:
    return checked_integer("level", level, min(LEVELS), max(LEVELS))


def checked_chunk_size(chunk_size: int | None, level: int) -> int:
    if chunk_size is None:
        return LEVELS[level].chunk_size
    return checked_integer("chunk size", chunk_size, 1, MAX_CHUNK_SIZE)


def checked_max_size(max_size: int | None) -> int:
    return sys.maxsize if max_size is None else checked_integer("max_size", max_size, 0, 1 << 64)
