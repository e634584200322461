"""Whole searches of long logs, beside `zstd -dc | rg`."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from statistics import geometric_mean

import zstandard
from large import WORD, Large, original_of
from measuring import least_times, table

import bytepair

LEVELS = 2, 4, 7
STAMP = re.compile(rb"(?m)^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)")
# The pieces of a log, and the arguments of `bytepair grep` and of rg.
Search = tuple[Iterable[bytes], str, str]


def planted(word: str, log: bytes, copies: int) -> Search:
    """In the middle copy, the word takes the place of a number."""
    middle = len(log) // 2
    changed = log[:middle] + re.sub(rb"\d{4,}", word.encode(), log[middle:], count=1)
    return (changed if n == copies // 2 else log for n in range(copies)), word, word


def one_minute(log: bytes, copies: int) -> Search | None:
    """Each copy is given a day of its own. None unless the lines start with their times."""
    if not (stamp := STAMP.search(log, len(log) // 2)):
        return None
    days = [date(2031, 1, 1) + timedelta(n) for n in range(copies)]
    day, minute = days[copies // 2], stamp[2].decode()
    start = datetime.fromisoformat(f"{day} {minute}")
    window = f"--since '{start}' --until '{start + timedelta(minutes=1)}' ^{day}"
    return (
        (log.replace(stamp[1], str(other).encode()) for other in days),
        window,
        f"^{day}.{minute}",
    )


def most_lines(log: bytes, copies: int) -> Search:
    return [log] * copies, "-c '[0-9]'", "-c '[0-9]'"


SOUGHT = {
    "A word in one line": partial(planted, WORD),
    "A number of 11 digits in one line": partial(planted, "73912046581"),
    "One minute of many days": one_minute,
    "How many lines have a digit": most_lines,
}


def gains_of(search: Search, large: Large) -> list[float]:
    pieces, ours, theirs = search
    packers = [partial(bytepair.compress, level=level, threads=2) for level in LEVELS]
    pack = lru_cache(2)(lambda piece: [packer(piece) for packer in (*packers, zstandard.compress)])
    for name, parts in zip((*LEVELS, "zst"), zip(*map(pack, pieces), strict=True), strict=True):
        (large.scratch / str(name)).write_bytes(b"".join(parts))
    commands = [f"bytepair grep -a {ours} {level}" for level in LEVELS]
    commands.append(f"zstd -dc <zst | rg -a {theirs}")
    *times, peers_time = least_times(commands, large.scratch, min(large.runs, 3))
    return [peers_time / time for time in times]


def searches_table(large: Large) -> str:
    rows = []
    for sought, make in SOUGHT.items():
        logs = map(original_of, large.paths["logs"])
        searches = (make(log, max(large.searched_size // len(log), 1)) for log in logs)
        gains = [gains_of(search, large) for search in searches if search]
        rows.append([sought, *map(geometric_mean, zip(*gains, strict=True))])
    return table(("Sought", *(f"Level {level}" for level in LEVELS)), rows)
