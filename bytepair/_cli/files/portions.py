"""The first or last lines or bytes of data that comes in pieces. An empty piece is a pause."""

import io
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bytepair._errors import BytepairError


class Unit(NamedTuple):
    ends_in: Callable[[bytes], int]  # how many units end in a piece
    after: Callable[[bytes, int], bytes]  # what follows that many of those ends
    is_open: Callable[[bytes], bool]  # whether a piece stops within a unit


def _after_lines(piece: bytes, count: int) -> bytes:
    deque(islice(lines := io.BytesIO(piece), count), maxlen=0)
    return lines.read()


LINES = Unit(lambda piece: piece.count(b"\n"), _after_lines, lambda piece: piece[-1:] != b"\n")
BYTES = Unit(len, lambda piece, count: piece[count:], lambda piece: False)


def without_first(count: int, unit: Unit, pieces: Iterable[bytes]) -> Iterator[bytes]:
    for piece in pieces:
        if count <= 0 or not piece:
            yield piece
            continue
        if (found := unit.ends_in(piece)) >= count and (rest := unit.after(piece, count)):
            yield rest
        count -= found


def only_last(count: int, unit: Unit, pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Of the pieces before the first pause. If the data is bad, they come before the error."""
    kept: deque[tuple[bytes, int]] = deque()
    ends, failure = 0, None
    try:
        for piece in pieces:
            if not piece:
                break
            if count:
                kept.append((piece, unit.ends_in(piece)))
                ends += kept[-1][1]
                while ends - kept[0][1] > count:
                    ends -= kept.popleft()[1]
    except BytepairError as error:
        failure = error
    if kept:
        surplus = ends + unit.is_open(kept[-1][0]) - count
        yield from without_first(surplus, unit, (piece for piece, _ in kept))
    if failure:
        raise failure
