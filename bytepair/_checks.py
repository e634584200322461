"""Checks on the numbers that callers pass."""

import operator
import sys

MAX_THREADS = 256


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


def checked_max_size(max_size: int | None) -> int:
    size = sys.maxsize if max_size is None else checked_integer("max_size", max_size, 0, 1 << 64)
    return min(size, sys.maxsize)
