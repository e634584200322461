"""What each level means."""

from typing import NamedTuple

from bytepair import _core

MIB = 1 << 20
DEFAULT_LEVEL = 2
# However many threads decode, the originals of the frames in hand add up to no more than this.
MAX_DECODING_QUEUE = 64 * MIB


class Level(NamedTuple):
    chunk_size: int
    # The most bytes of memory that one thread and its queue need, for each byte of a chunk.
    memory_factor: int
    is_classic: bool


# The table is in bytepair/_native/common/levels.c.
LEVELS = {row[0]: Level(*row[1:]) for row in _core.levels()}
LAST_CLASSIC_LEVEL = max(number for number, level in LEVELS.items() if level.is_classic)
