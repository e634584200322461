"""The size that a better level would have given, for a user who chose none.

It samples the outputs. Unlike the inputs, they can all be read again, and from any offset.
"""

import io
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from statistics import fmean

from bytepair._cli.display.messages import EXPECTED_ERRORS
from bytepair._file import BytepairFile
from bytepair._format.levels import LEVELS, MIB
from bytepair._frames.settings import Settings
from bytepair._in_memory import compress

BETTER_LEVEL = 4
# Shorter pieces would underrate the better level, which gains more from a long chunk.
_PIECE_SIZE, _SAMPLE_SIZE = 2 * MIB, 6 * MIB
# Fractions of all that was written. However soon the sample is full, those taken are evenly spread.
_PLACES = [odd / 2**depth for depth in range(1, 6) for odd in range(1, 2**depth, 2)]


def size_at_better_level(outputs: Sequence[tuple[str, int]], settings: Settings) -> float | None:
    """`outputs` has each file's path and size. None if no sample could be read."""
    ends = list(accumulate(size for _, size in outputs))
    known: dict[tuple[str, int], float] = {}
    factors, room = [], _SAMPLE_SIZE
    for place in _PLACES:
        number = bisect_right(ends, position := place * ends[-1])
        path, size = outputs[number]
        with (
            suppress(*EXPECTED_ERRORS),  # another program may have taken the file away
            BytepairFile(path, vocabulary=settings.vocabulary) as file,
        ):
            length = file.seek(0, io.SEEK_END)
            middle = length * (1 - (ends[number] - position) / size)
            start = file.seek(max(min(int(middle) - _PIECE_SIZE // 2, length - _PIECE_SIZE), 0))
            if (path, start) not in known:
                piece = file.read(_PIECE_SIZE)
                known[path, start], room = _factor(piece, settings), room - len(piece)
            factors.append(known[path, start])
        if room <= 0:
            break
    return ends[-1] * fmean(factors) if factors else None


def _factor(piece: bytes, settings: Settings) -> float:
    """The piece's size at the better level, over its size as it was written."""
    options = settings._replace(threads=1).options()
    if options["chunk_size"] == LEVELS[settings.level].chunk_size:  # the user gave none
        options["chunk_size"] = None
    level = options.pop("level")
    return len(compress(piece, BETTER_LEVEL, **options)) / len(compress(piece, level, **options))
