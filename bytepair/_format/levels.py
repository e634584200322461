"""What each level means."""

from typing import NamedTuple

from bytepair import _core

MIB = 1 << 20
DEFAULT_LEVEL = 2
# However many threads decode, the originals of the frames in hand add up to no more than this.
MAX_DECODING_QUEUE = 128 * MIB


def decoding_memory(chunk_size: int) -> int:
    """The most that one thread needs: for a shaped frame, and for a chunk that waits to be read."""
    return 18 * chunk_size + 22 * MIB


class Level(NamedTuple):
    chunk_size: int
    # The most bytes of memory that one thread and its queue need, for each byte of a chunk.
    memory_factor: int
    is_classic: bool


# The table is in bytepair/_native/common/levels.c.
LEVELS = {row[0]: Level(*row[1:]) for row in _core.levels()}
LAST_CLASSIC_LEVEL = max(number for number, level in LEVELS.items() if level.is_classic)
