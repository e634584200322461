"""Seeded logs with timestamps, and a plain reading of docs/format.md's rules for them."""

import re
from datetime import datetime, timedelta
from itertools import pairwise
from unittest.mock import patch

from structured import WORDS

from bytepair import BytepairCompressor
from bytepair._frames import summarising

STAMP_FORMS = [
    *("%Y-%m-%dT%H:%M:%S.250Z", "%Y/%m/%d %H:%M:%S,123", "[%Y.%m.%d_%H:%M]"),
    *('{"at": "%Y-%m-%dt%H:%M:%S+01:00",', "10.0.0.1:80 - - [%d/%b/%Y:%H:%M:%S +0100]"),
    *("%d-%b-%Y %H:%M:%S", "<13>%b %d %H:%M:%S pm", "%Y-%m-%d %I:%M:%S.250 %p"),
    "%a, %d %b %y %H:%M:%S GMT",
]
_MONTHS = b"jan feb mar apr may jun jul aug sep oct nov dec".split()
_NAME = b"(?P<month>%b)" % b"|".join(_MONTHS)
_SHORT_DAY = rb"(?<![\w./:-])(?P<day>0[1-9]|[12]\d|3[01]) "
_DATES = [
    rb"(?<!\d)(?P<year>(?!0000)\d{4})(?P<s>[-/.])(?P<month>\d\d?)(?P=s)(?P<day>\d\d?)[T _]",
    rb"(?<!\d)(?P<day>\d\d?)(?P<s>[-/ ])%b(?P=s)(?P<year>(?!0000)\d{4})[: ]" % _NAME,
    rb"%b%b (?P<year>\d\d) " % (_SHORT_DAY, _NAME),
    rb"(?P<year>)%b  ?(?P<day>\d\d?) " % _NAME,
]
_CLOCK = rb"(?P<hour>[01]?\d|2[0-3])(?P<colon>:)(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d|60))?"
_CLOCK += rb"(?:(?(second)(?:[.,]\d{3})?) ?(?P<half>[ap])m(?![\w.-]))?"
_STAMPS = [re.compile(b"(?=%b%b)" % (date, _CLOCK), re.IGNORECASE) for date in _DATES]


def stamp_of(line):
    """The first timestamp as the number YYYYMMDDhhmmss, or 0."""
    found = []
    for match in (match for form in _STAMPS for match in form.finditer(line)):
        name = match["month"].lower()
        month = _MONTHS.index(name) + 1 if name in _MONTHS else int(name)
        if 1 <= month <= 12 and 1 <= int(match["day"]) <= 31:
            year = match["year"].decode()
            year = datetime.strptime(year, "%y").year if len(year) == 2 else int(year or 0)
            time = year * 100 + month
            for part in match.group("day", "hour", "minute", "second"):
                time = time * 100 + int(part or 0)
            if match["half"] and match["year"] and 1 <= (hour := int(match["hour"])) <= 12:
                time += (hour % 12 + 12 * (match["half"].lower() == b"p") - hour) * 10**4
            found.append((match.start("colon"), time))
    # Of two forms that share a clock, the earlier in _DATES counts.
    return min(found, default=(0, 0), key=lambda pair: pair[0])[1]


def lines_of(data):
    return re.findall(rb"[^\n]*\n|[^\n]+", data)


def timed_lines(data):
    """Each line with its time, which is 0 before the first timestamp."""
    time = 0
    return [(time := stamp_of(line) or time, line) for line in lines_of(data)]


def timed_log(
    rng, count, forms=STAMP_FORMS[:1], start=datetime(2026, 3, 1), lateness=0.0, traces=0.01
):
    """An entry each 10 seconds. `lateness` and `traces` are shares of the entries."""
    entries = []
    for number in range(count):
        delay = rng.randrange(count) if rng.random() < lateness else 0
        stamp = (start + timedelta(seconds=10 * (number - delay))).strftime(rng.choice(forms))
        numbers = rng.randrange(5000), rng.randrange(90), rng.randrange(100)
        entry = b"%b user=%b id=%d took %d.%02d ms\n" % (
            stamp.encode(),
            rng.choice(WORDS),
            *numbers,
        )
        depth = rng.choice([1, 2, 3, 300]) if rng.random() < traces else 0
        entries.append(entry + b"".join(b"\tat call(File.java:%d)\n" % n for n in range(depth)))
    return b"".join(entries)


def summarised(chunks, level=4):
    """A stream with a frame for each chunk, in which even small frames have summaries."""
    with patch.object(summarising, "MIN_BODY_SIZE", 0):
        compressor = BytepairCompressor(level)
        pieces = [compressor.compress(chunk) + compressor.flush() for chunk in chunks]
        return b"".join(pieces) + compressor.finish()


def cut_at(data, borders):
    places = sorted({0, *borders, len(data)})
    return [data[start:end] for start, end in pairwise(places)]


def random_borders(rng, data, count):
    """Some are at the ends of lines, some within lines, and some a few bytes after another."""
    borders = []
    for place in rng.sample(range(len(data)), count):
        borders.append(rng.choice([place, data.find(b"\n", place) + 1]))
        if rng.random() < 0.1:
            borders.append(min(borders[-1] + rng.choice([1, 3, 100]), len(data)))
    return borders


def random_streams(rng, data, borders):
    """Mostly with summaries. A stream may end at any border."""
    streams = [[]]
    for chunk in cut_at(data, borders):
        streams[-1].append(chunk)
        streams += [[]] * (rng.random() < 0.15)
    return b"".join(summarised(chunks, rng.choice([2, 4, 4, 4, 4, 5])) for chunks in streams)
