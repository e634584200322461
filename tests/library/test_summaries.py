"""Summaries: what they say, which frames have them, and that all else works around them."""

import io
import random
import zlib
from functools import cache

import fsspec
import pytest
from bodies import KERNELS
from forge_fields import random_fields
from logs import STAMP_FORMS, cut_at, lines_of, random_borders, stamp_of, summarised, timed_log
from support import PROSE, TESTDATA, forge_stream, noise, split_stream

import bytepair
from bytepair import _core
from bytepair._format.container import SKIPPABLE, STORED
from bytepair._format.summary import ONE_YEAR, Summary
from bytepair._frames.reader import FrameReader, read_frames
from bytepair._frames.recover import Recovery
from bytepair._frames.seek import streams_from_end
from bytepair._system.sources import FileSource

LOG = timed_log(random.Random(1), 1500, traces=0)
CHUNKS = cut_at(LOG, [30_000, 60_000])


def frames_of(packed):
    return list(read_frames(FileSource(io.BytesIO(packed)), FrameReader()))


def check_summaries(packed):
    """Against the specification. Returns how many there are."""
    original, frames = bytepair.decompress(packed), [f for f in frames_of(packed) if f.summary]
    for frame in frames:
        first, end = (original.rfind(b"\n", 0, at) + 1 for at in (frame.start, frame.end))
        stamps = [stamp_of(line) for line in lines_of(original[first:end])]
        dated = [stamp for stamp in stamps if stamp >= ONE_YEAR] or [0]
        yearless = [stamp for stamp in stamps if 0 < stamp < ONE_YEAR] or [0]
        assert frame.summary == (
            *(first < frame.start, end < frame.end, stamps[0] > 0),
            *(frame.record.check, zlib.crc32(frame.body), len(stamps)),
            *(min(dated), max(dated), min(yearless), max(yearless)),
            next(filter(None, reversed(stamps)), 0),
        )
    return len(frames)


def test_the_golden_summaries_say_what_the_specification_does():
    assert check_summaries((TESTDATA / "golden/summaries.bpe").read_bytes()) == 4


@pytest.mark.parametrize("seed", range(3))
def test_written_summaries_say_what_the_specification_does(seed):
    rng = random.Random(seed)
    log = timed_log(rng, 600, rng.sample(STAMP_FORMS, 3), lateness=0.1)
    assert check_summaries(summarised(cut_at(log, random_borders(rng, log, 10)))) > 5


@pytest.mark.parametrize(
    "line, time",
    [
        *((b"2026-03-01T08:20:30.9Z", 20260301082030), (b"x2026/3/1 8:20", 20260301082000)),
        *((b"[01/MAR/2026:08:20:30 +0100]", 20260301082030), (b"Mar  1 08:20:60", 301082060)),
        *((b"01 Mar 26 08:20 CET", 20260301082000), (b"Mon, 01 Mar 99 08:20", 19990301082000)),
        *((b"2026.03.26 Mar 26 08:20", 326082000), (b"node12 Mar 26 08:20", 326082000)),
        *((b"86 Mar 26 08:20", 326082000), (b"      2 Mar 26 08:20", 326082000)),
        (b"12:30:00 Dec 31 23:59:59 2026-03-01 08:20:30", 1231235959),
        *((b"2026-03-01", 0), (b"2026-13-01 08:20", 0), (b"2026-03/01 08:20", 0)),
        *((b"12026-03-01 08:20", 0), (b"2026-03-01 24:00", 0), (b"Mab 1 08:20:30", 0)),
    ],
)
def test_the_first_timestamp_of_a_line(line, time):
    assert _core.Workspace().survey(line)[-1] == stamp_of(line) == time


def test_changed_timestamps_are_read_as_the_specification_says():
    rng = random.Random(1)
    for line in lines_of(timed_log(rng, 1500, STAMP_FORMS, traces=0)):
        at = rng.randrange(40)
        changed = line[:at] + bytes(rng.choices(b"0123569 :-/.TtM\0", k=rng.randrange(3)))
        changed += line[at + rng.randrange(3) :]
        # The line before is there for the reader to remember.
        expected = stamp_of(changed) or stamp_of(line)
        for kernel in KERNELS:
            assert _core.Workspace(kernel).survey(b"." * 20 + line + changed)[-1] == expected


@pytest.mark.parametrize("seed", range(4))
def test_the_sieve_rules_out_nothing_that_a_chunk_holds(seed):
    rng, workspaces, ruled_out = random.Random(seed), list(map(_core.Workspace, KERNELS)), 0
    for _ in range(10):
        forged, chunk = random_fields(rng, rng.randint(1, 6), rng.randrange(20), longest_tail=4)
        body = forged.finish()
        for _ in range(200):
            start = rng.randrange(len(chunk))
            text = chunk[start : start + rng.randint(1, 40)].partition(b"\n")[0] or b"absent"
            text = rng.choice([text, text, text[::-1]])
            needle = text, False, False, False
            if rng.choice(workspaces).rules_out(needle, body, len(chunk), False, False):
                assert text not in chunk
                ruled_out += 1
    assert ruled_out > 100


@cache
def long_log():
    return timed_log(random.Random(2), 15_000, traces=0)


@pytest.mark.parametrize(
    "make, level, has_summary",
    [
        *((long_log, 4, True), (long_log, 3, False), (lambda: LOG, 4, False)),
        (lambda: b"\x1f\x8b\x08" + long_log(), 4, False),
        (lambda: noise(50_000) + b"\n" + LOG[:30], 4, False),
        (lambda: noise(30_000) + PROSE, 4, False),
    ],
    ids=["log", "classic", "small", "gzip", "stored", "untimed"],
)
def test_only_large_frames_that_a_search_could_skip_have_summaries(make, level, has_summary):
    (frame,) = frames_of(packed := bytepair.compress(make(), level))
    assert bool(frame.summary) == has_summary
    assert len(packed) - 80 - len(frame.body) <= has_summary * len(frame.body) / 250


@pytest.mark.parametrize(
    "change",
    [
        *(lambda body: b"bpS2" + body[4:], lambda body: body + b"\0", lambda body: body[:-1]),
        lambda body: body[:4] + b"\x08" + body[5:],
        *(lambda body: body[:5] + b"else" + body[9:], lambda body: body[:16] + b"\1" + body[17:]),
    ],
    ids=["name", "longer", "shorter", "flag", "other frame", "line count"],
)
def test_a_summary_that_cannot_be_the_frames_is_ignored(change):
    check = zlib.crc32(b"x\n")
    right = Summary(False, False, False, check, check, 1, 0, 0, 0, 0, 0)

    def found(*bodies):
        notes = [(SKIPPABLE, body, 0, zlib.crc32(body)) for body in bodies]
        packed = forge_stream([*notes, *[(STORED, b"x\n", 2, check)] * 2])
        return [frame.summary for frame in frames_of(packed)]

    assert found(right.pack()) == [right, None]
    assert found(change(right.pack())) == found(right.pack(), b"") == [None, None]


@pytest.mark.parametrize("count", [1, 3])
def test_streams_with_summaries_are_found_from_their_ends_and_seek(tmp_path, count):
    original = b"".join(CHUNKS[:count]) * 2
    (path := tmp_path / "a.bpe").write_bytes(packed := summarised(CHUNKS[:count]) * 2)
    assert all(frame.summary for frame in frames_of(packed))
    streams = streams_from_end(FileSource(io.BytesIO(packed)))
    assert [stream.frame_count for stream in streams] == [count, count]
    bytepair.register()
    for opened in bytepair.open(path), fsspec.open(f"bytepair::{path.as_posix()}"):
        with opened as file:
            for start in len(original) - 50, 1, len(original) // 2 + 1, 0:
                file.seek(start)
                assert file.read(100) == original[start : start + 100]


@pytest.mark.parametrize("piece_count, chunk_count", [(4, 1), (5, 2), (None, 3)])
def test_a_stream_that_was_cut_after_a_summary_can_be_appended_to(
    tmp_path, piece_count, chunk_count
):
    path = tmp_path / "a.bpe"
    path.write_bytes(b"".join(split_stream(summarised(CHUNKS))[:piece_count]))
    with bytepair.open(path, "ab", level=4) as file:
        file.write(b"more\n")
    assert bytepair.decompress(path.read_bytes()) == b"".join(CHUNKS[:chunk_count]) + b"more\n"
    assert frames_of(path.read_bytes())[-1].summary is None


@pytest.mark.parametrize("number, saved", [(3, CHUNKS), (4, CHUNKS[::2])], ids=["summary", "frame"])
def test_recovery_loses_no_frame_to_a_damaged_summary(number, saved):
    pieces = split_stream(summarised(CHUNKS))
    pieces[number] = pieces[number][:40] + b"damage" + pieces[number][46:]
    items = list(Recovery(io.BytesIO(b"".join(pieces)).read, None))
    assert [item for item in items if item and isinstance(item, bytes)] == saved
    assert sum(isinstance(item, str) for item in items) == 1


@pytest.mark.parametrize(
    "line, clock",
    [
        (b"2026-03-01 8:20 PM", 202000),
        (b"2026-03-01 12:20:07am x", 2007),
        (b"01/Mar/2026 12:20:07,250 PM\r", 122007),
        (b"2026-03-01 08:20:07 pm-server", 82007),
        (b"2026-03-01 20:20:07 PM", 202007),
        (b"Mar  1 08:20:07 pm sshd", 82007),
    ],
)
def test_the_half_of_the_day(line, clock):
    for text in line, line + b"\n" + line + b"\n" * 40:
        assert _core.Workspace().survey(text)[-1] == stamp_of(line)
    assert stamp_of(line) % 10**6 == clock
