"""Where levels 4-9 end their chunks, when no chunk size is given."""

import io
import json
import random
from itertools import accumulate

import pytest
from structured import WORDS, machine_code, random_log
from support import SAMPLES, noise, text

import bytepair
from bytepair._format.levels import MIB
from bytepair._frames.reader import FrameReader, read_frames
from bytepair._frames.rsyncable import RsyncableWriter
from bytepair._frames.settings import checked_settings
from bytepair._system.sources import MemorySource


def chunk_ends(packed):
    frames = read_frames(MemorySource(memoryview(packed)), FrameReader(None))
    return [frame.end for frame in frames if frame]


def log(count, seed=0):
    rng = random.Random(seed)
    return b"".join(
        b"2026-03-01 10:%02d:%02d worker %s finished request %d in %d ms\n"
        % (n // 600 % 60, n // 10 % 60, rng.choice(WORDS), 81000 + n, rng.randrange(900))
        for n in range(count)
    )


def table(count):
    rng = random.Random(1)
    rows = ((n, rng.choice(WORDS).upper(), rng.uniform(0, 99), n // 7) for n in range(count))
    return b"id;tree;height;plot\n" + b"".join(b"%d;%s;%.3f;%d\n" % row for row in rows)


def records(count):
    rng = random.Random(2)
    rows = ({"sensor": f"unit-{rng.randrange(30)}", "volts": n % 50} for n in range(count))
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


MEMBERS = [log(4000), table(9000), records(6000), text(150_000)]


@pytest.mark.parametrize("level", [4, 7])
def test_unlike_files_joined_cost_what_they_do_apart(level):
    packed = bytepair.compress(b"".join(MEMBERS), level)
    borders = list(accumulate(map(len, MEMBERS)))
    ends = chunk_ends(packed)
    assert len(ends) == len(borders)
    assert all(abs(end - border) < 200 for end, border in zip(ends, borders, strict=True))
    assert len(packed) < 1.03 * sum(len(bytepair.compress(member, level)) for member in MEMBERS)


def test_no_cut_parts_a_file_from_its_copy():
    once = b"".join(MEMBERS)
    assert len(bytepair.compress(once * 2, 7)) < 1.5 * len(bytepair.compress(once, 7))


def test_one_sort_of_content_is_one_chunk():
    for data in random_log(random.Random(0), 9000), *MEMBERS:
        assert chunk_ends(bytepair.compress(data, 5)) == [len(data)]


def test_a_stated_chunk_size_is_exact():
    data = b"".join(MEMBERS)
    assert chunk_ends(bytepair.compress(data, 7, chunk_size=500_000)) == [500_000, len(data)]


@pytest.fixture(scope="module")
def long_input():
    return log(20_000) * 4 + table(9000) + log(20_000) * 3


def test_chunks_of_text_end_with_a_line(long_input):
    ends = chunk_ends(bytepair.compress(long_input, 4))
    assert len(ends) > 2 and {long_input[end - 1] for end in ends} == {ord("\n")}


@pytest.mark.parametrize("most", [70_000, 3 * MIB, 5 * MIB])
def test_the_cuts_do_not_depend_on_the_writes(long_input, most):
    rng, at = random.Random(most), 0
    with bytepair.open(file := io.BytesIO(), "wb", level=4, threads=2) as writer:
        while at < len(long_input):
            at += writer.write(bytearray(long_input[at : at + rng.randint(1, most)]))
    assert file.getvalue() == bytepair.compress(long_input, 4)


def test_rsyncable_chunks_are_cut_where_content_changes_too():
    writer = RsyncableWriter((pieces := []).append, checked_settings(7))
    writer.write(b"".join(MEMBERS))
    writer.finish()
    assert len(chunk_ends(b"".join(pieces))) == len(MEMBERS)


def test_machine_code_after_text_keeps_its_alignment():
    start = log(3000)
    start += b"\n" * (-len(start) % 16)
    code = machine_code(3, 300_000)
    first, last = chunk_ends(bytepair.compress(start + code, 5))
    assert first % 16 == 0 and abs(first - len(start)) < 200 and last == len(start + code)


def test_level_4_has_short_chunks_only_where_there_are_no_fields():
    assert (
        len(
            chunk_ends(
                bytepair.compress(SAMPLES["prose.txt"] * (3 * MIB // len(SAMPLES["prose.txt"])), 4)
            )
        )
        == 3
    )
    assert len(chunk_ends(bytepair.compress(log(50_000), 4))) == 1


STRAYS = {
    "control bytes": bytes(range(32)),
    "every byte": bytes(range(256)),
    "noise": noise(3000),
    "zeros and ones": b"\0\1" * 3000,
    "an open quote": b'"',
    "a long line": b"x" * 70_000,
}


@pytest.mark.parametrize("level", [4, 7])
@pytest.mark.parametrize("make", [log, table])
@pytest.mark.parametrize("name", STRAYS)
def test_one_stray_line_costs_little(name, make, level):
    clean = make(20_000)
    at, stray = clean.index(b"\n", len(clean) // 2) + 1, STRAYS[name] + b"\n"
    apart = len(bytepair.compress(clean, level)) + len(bytepair.compress(stray, level))
    assert len(bytepair.compress(clean[:at] + stray + clean[at:], level)) < 1.05 * apart
