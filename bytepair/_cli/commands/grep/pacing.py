"""Timing the writes to grep, so that it takes for binary what it would in the plain file.

GNU grep reads a file 96 KiB at a time, and prints nothing of a read that holds a zero byte.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bytepair._cli.display.messages import EXPECTED_ERRORS
from bytepair._format.levels import MIB

FIRST_READ_SIZE = 128 << 10  # or more
# Each write wakes grep, but a match must not wait long to be shown.
_MAX_HELD_INPUT = 8 * MIB

# The writes to grep. None means that it must read all the earlier ones before the next is made.
Pieces = Iterator[bytes | None]


class Portion(NamedTuple):
    """The text that stands for `size` bytes of the input."""

    text: bytes
    size: int


def paced(portions: Iterator[Portion], may_gather: bool) -> Pieces:
    held: list[bytes] = []
    text_size = input_size = 0
    is_thinned = is_binary = False
    try:
        for portion in portions:
            if is_thinned and not is_binary and (is_binary := b"\0" in portion.text):
                # Thinning has brought matches near this zero that in the file are far from it.
                yield b"".join(held)
                yield None
                held, text_size, input_size = [], 0, 0
            is_thinned |= len(portion.text) < portion.size
            held.append(portion.text)
            text_size, input_size = text_size + len(portion.text), input_size + portion.size
            if text_size >= FIRST_READ_SIZE or input_size >= _MAX_HELD_INPUT or not may_gather:
                yield b"".join(held)
                held, text_size, input_size = [], 0, 0
    except EXPECTED_ERRORS:
        yield from filter(None, [b"".join(held)])
        raise
    yield b"".join(held)
