"""The times that --since and --until take in. A time is a number, as in _format/summary.py."""

import re
from typing import NamedTuple

from bytepair import _core
from bytepair._cli.display.messages import UsageError
from bytepair._format.summary import ONE_YEAR, Summary

_END_OF_TIME = 10_000 * ONE_YEAR
_BOUND = (
    r"(?ai)(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/ ][a-z]{3}[-/ ]\d{4})"
    r"(?:[T _:](?P<clock>\d\d?:\d\d(?::[0-5]\d)?)(?P<zone> ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?))?)?"
)


class Window(NamedTuple):
    """Each span is from a time up to another. A log without years may need two, at the new year."""

    dated: tuple[int, int]
    yearless: tuple[int, int] = 0, 0
    wrapped: tuple[int, int] = 0, 0

    def holds(self, time: int) -> bool:
        return self._meets(time, time)

    def meets(self, summary: Summary) -> bool:
        """Whether any of the timestamps that it covers may be in the window."""
        yearless = summary.earliest_yearless, summary.latest_yearless
        return self._meets(summary.earliest, summary.latest) or self._meets(*yearless)

    def _meets(self, earliest: int, latest: int) -> bool:
        return any(max(since, earliest) < min(until, latest + 1) for since, until in self)


def window_between(since: str | None, until: str | None) -> Window | None:
    if since is None and until is None:
        return None
    start = ONE_YEAR if since is None else _time_of(since, "--since")
    stop = _END_OF_TIME if until is None else _time_of(until, "--until")
    if stop < start:
        raise UsageError(f"--until '{until}' is before --since '{since}'")
    first, last = start % ONE_YEAR or 1, stop % ONE_YEAR or ONE_YEAR
    if since is not None and until is not None and stop - start >= ONE_YEAR:
        return Window((start, stop), (1, ONE_YEAR))
    if first > last:
        return Window((start, stop), (first, ONE_YEAR), (1, last))
    return Window((start, stop), (first, last))


def _time_of(bound: str, option: str) -> int:
    time, match = 0, re.fullmatch(_BOUND, bound.strip())
    if match and match["zone"]:
        raise UsageError(
            f"{option} takes no time zone, since times are compared as the log writes them:"
            f" use {option} '{match['date']} {match['clock']}'"
        )
    if match:
        stamp = f"{match['date']} {match['clock'] or '00:00'}"
        time = _core.Workspace().survey(stamp.encode())[-1]
    if time < ONE_YEAR or not _is_in_calendar(time):
        raise UsageError(
            f"{option} takes a date with an optional time, such as 2026-03-01 or"
            f" '2026-03-01 08:20:30', not '{bound}'"
        )
    return time


def _is_in_calendar(time: int) -> bool:
    year, month, day = time // ONE_YEAR, time // 10**8 % 100, time // 10**6 % 100
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return day <= (28 + is_leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31)
