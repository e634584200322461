"""Parsers of the words of a command line."""

import re
from collections.abc import Container, Iterator

_UNITS = {"": 0, "K": 10, "M": 20, "G": 30, "T": 40}


def split_cluster(word: str, with_values: Container[str]) -> Iterator[tuple[str, str]]:
    """Each option in a word such as -19cT2, with any attached value. Digits make one option."""
    letters = word[1:]
    while letters:
        length = max(len(letters) - len(letters.lstrip("0123456789")), 1)
        option, letters = f"-{letters[:length]}", letters[length:]
        value, letters = (letters, "") if option in with_values else ("", letters)
        yield option, value


def parse_size(text: str) -> int:
    match = re.fullmatch(r"(-?[0-9]{1,20})(?:([KMGT])(?:i?B)?)?", text, re.IGNORECASE | re.ASCII)
    if match is None:
        raise ValueError(f"takes sizes such as 4096, 64K or 8M, not '{text}'")
    return int(match[1]) << _UNITS[(match[2] or "").upper()]


def parse_range(text: str) -> tuple[int, int | None]:
    first, colon, last = text.partition(":")
    start = parse_size(first) if first else 0
    stop = parse_size(last) if last else None
    if not colon or (stop is not None and stop < max(start, 0)):
        raise ValueError(f"takes START:END, with END not negative or before START: '{text}'")
    return start, stop
