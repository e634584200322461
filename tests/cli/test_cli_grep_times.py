"""`bytepair grep --since --until`, beside a plain scan of every line."""

import gzip
import os
import random
import re
import shutil
from datetime import datetime, timedelta
from zlib import crc32

import pytest
from logs import (
    STAMP_FORMS,
    cut_at,
    lines_of,
    random_borders,
    random_streams,
    summarised,
    timed_lines,
    timed_log,
)
from processes import fails, finish, need, need_gnu_grep, put, read_until, shell, succeeds
from support import forge_stream, run, split_stream

from bytepair import BytepairCompressor, compress
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.display.messages import UsageError
from bytepair._format.container import SKIPPABLE, parse_record
from bytepair._format.summary import ONE_YEAR

LOG = timed_log(random.Random(2), 4000, traces=0)
WINDOW = "--since", "2026-03-01 05:00", "--until", "2026-03-01 05:01"
INSIDE = b"".join(line for time, line in timed_lines(LOG) if time // 100 == 202603010500)
SHORT = b"title\n2026-03-01 08:19:59 a\n2026-03-01 08:20:00 b\n trace\n2026-02-01 00:00:00 c\n"
SHORT += b"2026-03-01 08:20:59.9 d\n2026-03-01 08:21:00 e"


def is_between(time, since, until):
    """The bounds are datetimes or None."""
    first, last = (bound and int(f"{bound:%Y%m%d%H%M%S}") for bound in (since, until))
    if 0 < time < ONE_YEAR:
        if since and until and last - first >= ONE_YEAR:
            return True
        first, last = (bound and bound % ONE_YEAR for bound in (first, last))
        if since and until and first > last:
            return time >= first or time < last
    return (first or 1) <= time < (last or time + 1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("BYTEPAIR_GREP_SEEDS", 3))))
def test_random_windows_give_the_lines_of_a_full_scan(search, seed):
    """Each seed is 25 searches. Set BYTEPAIR_GREP_SEEDS to try more."""
    rng, start = random.Random(seed), datetime(2025, 12, 31, 21)
    forms = rng.sample(STAMP_FORMS, rng.choice([1, 1, 3]))
    data = b"title\n" + timed_log(rng, 2000, forms, start, rng.choice([0, 0.002, 0.002, 0.5]))
    data = data.replace(b"id=77", b"segfault")[: rng.choice([None, -1, -30])]
    files = {"a": random_streams(rng, data, random_borders(rng, data, 25)), "b": data}
    files["c"] = compress(gzip.compress(data), 4, chunk_size=999)
    for name, content in files.items():
        put(name, content)
    lines = timed_lines(data)
    for _ in range(25):
        since = start + timedelta(seconds=rng.randrange(-100, 20_000))
        until = since + timedelta(seconds=rng.choice([0, 10, 60, 3000, 9000, 400 * 86400]))
        since, until = rng.choice([(since, until)] * 4 + [(since, None), (None, until)])
        pattern, inverts = rng.choice(["", "", "oak", "segfault", "File"]), rng.random() < 0.1
        expected, offset = b"", 0
        for number, (time, line) in enumerate(lines, 1):
            if is_between(time, since, until) and (pattern.encode() in line) != inverts:
                expected += b"%d:%d:%b\n" % (number, offset, line.removesuffix(b"\n"))
            offset += len(line)
        options = rng.choice(["-nb", "-n", "-n", "-b", "-h"]) + "v" * inverts
        kept = rb"\1" * ("n" in options) + rb"\2" * ("b" in options)
        expected = re.sub(rb"(?m)^(\d+:)(\d+:)", kept, expected)
        words = [f"--since={since}"] * bool(since) + [f"--until={until}"] * bool(until)
        words += [options, pattern, rng.choice("aaaabc")]
        ours = search(*words, threads=rng.choice([1, 2]))
        assert (ours.status, ours.output) == (int(not expected), expected), words


@pytest.mark.parametrize("ends_at_lines", [True, False])
def test_frames_outside_the_window_are_not_even_read(search, ends_at_lines):
    borders = range(20_000, len(LOG), 20_000)
    chunks = cut_at(LOG, [LOG.index(b"\n", at) + 1 if ends_at_lines else at for at in borders])
    put("a", packed := summarised(chunks))
    result = search(*WINDOW, "", "a")
    assert result.output == INSIDE and len(result.decoded) == 2 - ends_at_lines
    pieces = split_stream(packed)
    for number in 2, -3:  # the first frame and the last
        pieces[number] = pieces[number][:40] + bytes(len(pieces[number]) - 40)
    put("a", b"".join(pieces))
    assert search(*WINDOW, "", "a")[:2] == (0, INSIDE)
    pieces[1] = pieces[1][:-1] + b"\xff"  # the first summary
    for damaged, words in (b"".join(pieces), b"damaged"), (packed[:-2000], b"ends inside"):
        put("a", damaged)
        result = search(*WINDOW, "", "a")
        assert result.status == 2 and words in result.messages


def test_a_border_may_fall_anywhere_in_a_late_line(search):
    lines, late = lines_of(LOG), b"at 2026-03-01 05:00:30 late\n"
    first, second, third = (b"".join(lines[at : at + 150]) for at in (0, 150, 300))
    for place in range(len(late)):
        chunks = [first + late[:place], late[place:] + b" trace\n" + second, third]
        for packed in summarised(chunks), summarised(chunks[:1]) + summarised(chunks[1:]):
            put("a", packed)
            assert search(*WINDOW, "-n", "", "a").output == b"151:" + late + b"152: trace\n"


def test_the_sieve_works_within_a_window(search):
    lines = lines_of(LOG)
    lines[2100] = lines[2100].replace(b"\n", b" segfault\n")
    put("a", summarised(b"".join(lines[at : at + 1000]) for at in range(0, len(lines), 1000)))
    result = search("--since=2026-01-01", "-n", "segfault", "a")
    assert result.output == b"2101:" + lines[2100] and len(result.decoded) == 1


def test_frames_that_are_ruled_out_do_not_bring_a_zero_byte_near_a_match(search):
    match, zero = b"2026-02-28 00:00 segfault\n", b"2026-03-02 00:00 \0\n"
    put("a", summarised([match, LOG, zero]))
    result = search("--since=2026-01-01", "segfault", "a")
    assert result.output == match and len(result.decoded) == 2


@pytest.mark.parametrize(
    "bounds, found",
    [
        ("--since 2026-03-01T08:20 --until 2026/3/1_8:21:00", "btd"),
        ("--since 01/MAR/2026:08:20:59", "de"),
        ("--until 2026-03-01", "c"),
        ("--since 2026-03-01 --until 2026-03-01", ""),
    ],
)
def test_bounds_may_be_spelled_as_logs_spell_them(search, bounds, found):
    put("a", SHORT.replace(b"trace", b"t"))
    output = search(*bounds.split(), "-o", ".$", "a").output
    assert output.decode().split() == list(found)


@pytest.mark.parametrize(
    "words, message",
    [
        *((["--since", bad], "such as 2026-03-01") for bad in ("yesterday", "", "08:20", "Mar 1")),
        *(
            (["--until", bad], "such as")
            for bad in ("2026-02-29", "2026-13-01", "2026-03-01 24:00")
        ),
        (["--since", "2026-03-01 08:20:00.5"], "such as"),
        (["--since", "2026-03-01T08:20Z"], "use --since '2026-03-01 08:20'"),
        (["--until", "2026-03-01 08:20:00 +01:00"], "no time zone"),
        (["--since", "2026-03-02", "--until", "2026-03-01"], "is before --since"),
        (["--since", "2026-03-01", "-z"], "not -z"),
    ],
)
def test_a_bad_bound_is_a_usage_error(words, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        Request([*words, "x"])


def test_a_file_with_no_timestamp_is_an_error_unless_it_is_empty():
    need("grep")
    untimed = LOG.replace(b":", b"h")
    for name, data in {
        "a": summarised([untimed]),
        "b": b"x",
        "c": compress(b""),
        "d": SHORT,
    }.items():
        put(name, data)
    result = run("grep", "--since=2026-03-01", "-c", "", "a", "c", "d")
    fails(result, "a has no timestamp such as 2026-03-01T08:20:00, 01/Mar/2026:08:20:00", status=2)
    assert result.stdout == b"c:0\nd:5\n"
    fails(run("grep", "--since=2026-03-01", "", "b"), "b has no timestamp", status=2)


@pytest.mark.parametrize(
    "form",
    [
        *("-n '[ -~]' a", "-Hnb '[bd]$' 7:", "-nbo '[0-9]* [bd]' a a", "-nZH --color=always d a"),
        *(
            "-nb --color=always -A1 ' b' a 7:",
            "-Hn '[ -~]' <a",
            "-n ' d' $'1:\\n2' a",
            "-cn '[ -~]' a",
        ),
    ],
)
def test_numbers_and_offsets_are_the_files_in_every_style_of_output(form):
    """Lines outside the window are made so that grep does not select them anyway."""
    need_gnu_grep()
    timed = [(time // 100 == 202603010820, line) for time, line in timed_lines(SHORT)]
    blanked = b"".join(line if is_in else b"\1" * (len(line) - 1) + b"\n" for is_in, line in timed)
    outputs, window = [], "--since '2026-03-01 08:20' --until '2026-03-01 08:21'"
    for program, data in ("grep", blanked), (f"bytepair grep {window}", compress(SHORT)):
        for name in "a", "7:", "1:\n2":
            put(name, data)
        outputs.append(succeeds(shell(f"{program} {form}")))
    assert outputs[0] == outputs[1]


def test_busybox_numbers_lines_as_the_file_does(search, monkeypatch):
    need("busybox")
    os.mkdir("bin")
    os.symlink(shutil.which("busybox"), "bin/grep")
    monkeypatch.setenv("PATH", os.path.abspath("bin"))
    put("a", SHORT)
    assert (
        search("--since=2026-03-01 08:21", "-Hn", "e$", "a").output == b"a:7:" + SHORT[-21:] + b"\n"
    )


def test_a_window_of_a_pipe_is_printed_as_it_arrives(start):
    need("grep")
    process, compressor = start("grep", *WINDOW, "--line-buffered", "-n", ""), BytepairCompressor()
    for number, line in (2, b"2026-03-01 05:00:00 one\n"), (4, b"2026-03-01 05:00:01 two\n"):
        process.stdin.write(compressor.compress(b"2026-03-01 04:00\n" + line) + compressor.flush())
        read_until(process.stdout, (b"%d:%b" % (number, line)).__eq__)
    assert succeeds(finish(process, compressor.finish())) == b""
    assert succeeds(run("grep", *WINDOW, "", stdin=summarised(cut_at(LOG, [9999])))) == INSIDE


def test_tail_and_list_pass_over_summaries():
    put("a", summarised([LOG]) + summarised(cut_at(LOG, [len(LOG) - 9000])))
    assert succeeds(run("tail", "-n", "4100", "a")) == b"".join(lines_of(LOG * 2)[-4100:])
    assert succeeds(run("list", "a")).count(b"shaped") == 1


def test_summaries_that_lie_cannot_crash_a_search(search):
    rng, pieces = random.Random(1), split_stream(summarised(cut_at(LOG, range(0, 200_000, 40_000))))
    records = [(parse_record(piece[:32], 0), piece[32:]) for piece in pieces[1:-2]]
    for _ in range(20):
        forged = []
        for record, body in records:
            if record.kind == SKIPPABLE:
                at = rng.choice([4, 4, 13, rng.randrange(len(body))])
                lie = body[:at] + bytes([rng.choice([*range(8), 255])]) + body[at + 1 :]
                forged.append((SKIPPABLE, lie, 0, crc32(lie)))
            else:
                forged.append((record.kind, body, record.original_size, record.check))
        put("a", forge_stream(forged))
        words = rng.choice([[*WINDOW, ""], [*WINDOW, "-b", "oak"], ["-C1", "id=77 "]])
        result = search("-n", *words, "a")
        assert result.status < 2 and not result.messages
