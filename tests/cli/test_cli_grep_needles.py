"""Thinning and the sieve, which must save work and change nothing that grep says."""

import os
import random
import re
import shutil

import pytest
from logs import cut_at, lines_of, random_borders, random_streams, summarised, timed_log
from processes import MIB, execute, need, need_gnu_grep, put
from structured import random_log, random_table
from support import split_stream

from bytepair import compress
from bytepair._cli.commands.grep import program
from bytepair._cli.commands.grep.needle import needle_for, required_text
from bytepair._cli.commands.grep.request import Request

SEEDS = range(int(os.environ.get("BYTEPAIR_GREP_SEEDS", 3)))
LINES = lines_of(timed_log(random.Random(1), 12_500, traces=0))
CHUNKS = [b"".join(LINES[at : at + 1250]) for at in range(0, 12_500, 1250)]  # of about 64 KiB


@pytest.fixture(autouse=True)
def with_gnu_grep():
    need_gnu_grep()


def compare(search, words, locale="C", threads=1):
    """The files are `plain` and `packed`."""
    ours = search(*words, "packed", locale=locale, threads=threads)
    theirs = execute("grep", *words, "plain", LC_ALL=locale)
    assert (ours.status, ours.output) == (theirs.returncode, theirs.stdout), (words, locale)
    assert ours.messages.replace(b"packed", b"plain") == theirs.stderr, (words, locale)
    return ours


def plant_chunks(chunks):
    put("plain", b"".join(chunks))
    put("packed", summarised(chunks))


def decoded_late(searched, chunks):
    """The numbers of the decoded frames, but for those that grep's first read could reach."""
    starts = [sum(map(len, chunks[:count])) for count in range(len(chunks))]
    return [number for number in range(4, len(chunks)) if starts[number] in searched.decoded]


@pytest.mark.parametrize(
    "syntax, pattern, text",
    [
        *(("-G", "timeout", "timeout"), ("-F", "a.b*|[", "a.b*|["), ("-G", "ab", "")),
        *(("-G", "^error$", "error"), ("-G", ".a.c.", "a\nc"), ("-G", r"1\.2\.3", "1.2.3")),
        *(("-G", "colou*r", "colo"), ("-E", "colou?r", "colo"), ("-G", "colou?r", "colou?r")),
        *(("-G", r"colou\?r", "colo"), ("-E", r"f\(x\)", "f(x)"), ("-G", "f(x)", "f(x)")),
        *(("-E", "abcd{0,2}efghi", "efghi"), ("-G", r"abcd\{0\}", "abc"), ("-E", "abcd{", "abc")),
        *(("-E", "[0-9]+ retries", " retries"), ("-G", "[]x[:alpha:]]abc", "abc")),
        *(("-E", "abcd(longer)*", "abc"), ("-G", r"\bword\b", "word"), ("-E", "abcd$*", "abc")),
        *(("-E", "one|two", ""), ("-G", r"one\|two", ""), ("-F", "one\ntwo", "")),
        *(("-G", "naïve", "naïve"), ("-G", "café*", "caf"), ("-G", "x" * 99, "x" * 64)),
    ],
)
def test_the_text_that_a_pattern_requires(syntax, pattern, text):
    assert required_text(pattern.encode(), syntax, False) == text.encode()


def test_every_line_that_a_random_pattern_selects_holds_its_text():
    rng, with_text = random.Random(1), 0
    lines = ["".join(rng.choices("aaabb.(+{é ", k=rng.randrange(9))) for _ in range(3000)]
    put("lines", "\n".join(lines).encode())
    marks = [*".*+?^$(){}[]é ", "{0}", "{,1}", "[ab]", "[^]a]", "[\\]", r"\{0,1\}", r"\(b\)"]
    marks += [f"\\{character}" for character in ".+?(){}bwW<1'"]
    for _ in range(100 * len(SEEDS)):
        pattern = "".join(rng.choices(["a", "b", "aa"] * 20 + marks, k=rng.randint(3, 6)))
        syntax = rng.choice(["-G", "-E"])
        if text := required_text(pattern.encode(), syntax, False):
            form = re.compile(b".".join(map(re.escape, text.split(b"\n"))))
            selected = execute("grep", syntax, "-e", pattern, "lines", LC_ALL="C").stdout
            assert all(map(form.search, selected.splitlines())), (syntax, pattern)
            with_text += bool(selected)
    assert with_text > 30


@pytest.mark.parametrize(
    "words, variables",
    [
        *((f"{option} abc", {}) for option in ("-v", "-b", "-z", "-P", "-EF", "--new", "-e d -e")),
        ("-f list -e abc", {}),
        ("abc", {"GREP_OPTIONS": "-v"}),
        ("abcé", {"LC_ALL": "zh_CN.GBK"}),
    ],
)
def test_in_doubt_there_is_no_needle(monkeypatch, words, variables):
    assert needle_for(Request(["abc"]), True)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert needle_for(Request(words.split()), True) is None


@pytest.mark.parametrize(
    "place, options, decoded",
    [
        *((600, "-n", [6]), (600, "-C3", [6]), (0, "-n", [6]), (1250, "-c", [6, 7])),
        *((1, "-nB2", [5, 6]), (1249, "-nA2", [6, 7]), (600, "-C1300", [4, 5, 6, 7, 8, 9])),
    ],
)
def test_only_the_frames_near_a_match_are_decoded(search, place, options, decoded):
    lines = lines_of(CHUNKS[6])
    lines.insert(place, b"a segfault" + b"\n" * (place < 1250))
    plant_chunks(chunks := [*CHUNKS[:6], b"".join(lines), *CHUNKS[7:]])
    assert decoded_late(compare(search, [options, "segfault"]), chunks) == decoded


@pytest.mark.parametrize("pattern, is_ruled_out", [("id=123456789", True), ("id=5001 ", False)])
def test_a_number_is_ruled_out_by_its_length(search, pattern, is_ruled_out):
    plant_chunks(CHUNKS)
    assert bool(decoded_late(compare(search, [pattern]), CHUNKS)) != is_ruled_out


@pytest.mark.parametrize("is_one_stream", [True, False])
def test_a_border_may_fall_anywhere_in_a_matching_line(search, is_one_stream):
    line = b"one segfault two\n"
    before, after = summarised(CHUNKS[:4]), summarised(CHUNKS[6:7])
    put("plain", b"".join([*CHUNKS[:5], line, *CHUNKS[5:7]]))
    for place in range(len(line)):
        first, second = CHUNKS[4] + line[:place], line[place:] + CHUNKS[5]
        streams = [[first, second]] if is_one_stream else [[first], [second]]
        put("packed", b"".join([before, *map(summarised, streams), after]))
        assert compare(search, ["-n", "segfault"]).output.endswith(line)


@pytest.mark.parametrize("level", [2, 4])
def test_grep_is_given_little_of_a_file_with_no_summaries(search, monkeypatch, level):
    sizes, write_all = [], program.write_all
    monkeypatch.setattr(program, "write_all", lambda *a: (sizes.append(len(a[1])), write_all(*a)))
    put("plain", data := b"".join([*CHUNKS, b"segfault\n", *CHUNKS]))
    put("packed", compress(data, level, chunk_size=200_000))
    assert compare(search, ["-C2", "segfault"]).status == 0
    assert 0 < sum(sizes) < len(data) / 100


@pytest.mark.parametrize(
    "words, runs",
    [("segfault", 0), ("-l segfault", 0), ("-c segfault", 1), ("-L segfault", 1), ("panic", 1)],
)
def test_grep_is_not_started_for_a_short_file_that_cannot_match(search, monkeypatch, words, runs):
    labels, run = [], program.Program.search_pieces
    monkeypatch.setattr(program.Program, "search_pieces", lambda *a: (labels.append(a[1]), run(*a)))
    plant_chunks([b"one\nkernel pa", b"nic\ntwo\n"])
    ours, theirs = search(*words.split(), "packed"), execute("grep", *words.split(), "plain")
    assert ours.status == theirs.returncode
    assert ours.output == theirs.stdout.replace(b"plain", b"packed")
    assert len(labels) == runs


def test_a_warning_about_the_pattern_is_shown_though_nothing_matches(search):
    plant_chunks([b"one\n"])
    compare(search, ["-E", "*segfault"])


@pytest.mark.parametrize("options", ["-n", "-c", "-I", "-an", "-Ic", "-iC1"])
@pytest.mark.parametrize("zero_first", [True, False])
def test_a_zero_byte_far_from_a_match_is_as_in_the_plain_file(search, options, zero_first):
    first, second = b"a segfault\n", b"x\0y\n"
    first, second = (second, first) if zero_first else (first, second)
    plant_chunks([*CHUNKS[:4], first + CHUNKS[4], *CHUNKS[5:8], second + CHUNKS[8], CHUNKS[9]])
    compare(search, [options, "segfault"])


@pytest.mark.parametrize("words", ["-i SEGFAULT", "seg.ault", "-i -F éault", "-c segfault", "segé"])
def test_letters_that_are_not_ascii_match_as_the_locale_says(search, words):
    odd = ["a ſegfault\n".encode(), "segéault\n".encode(), "SEGÉAULT\n".encode(), b"segfault\xff\n"]
    plant_chunks([*CHUNKS[:4], *map(bytes.__add__, CHUNKS[4:], odd), *CHUNKS[8:]])
    for locale in "C", "C.UTF-8":
        compare(search, ["-a", *words.split()], locale)
        compare(search, words.split(), locale)


def test_busybox_counts_zeros_as_line_ends_even_in_text(search, monkeypatch):
    need("busybox")
    os.mkdir("bin")
    os.symlink(shutil.which("busybox"), "bin/grep")
    plant_chunks([*CHUNKS[:4], CHUNKS[4].replace(b"oak", b"\0"), b"segfault\n"])
    theirs = execute("bin/grep", "-an", "segfault", "plain").stdout
    monkeypatch.setenv("PATH", os.path.abspath("bin"))
    assert search("-an", "segfault", "packed").output == theirs


def test_damage_to_a_frame_that_would_be_ruled_out_is_reported(search):
    pieces = split_stream(summarised(CHUNKS))
    for number in range(13, 15):  # the seventh summary, and its frame
        for place in 40, len(pieces[number]) // 2, -2:
            damaged = bytearray(pieces[number])
            damaged[place] ^= 0x10
            put("packed", b"".join([*pieces[:number], damaged, *pieces[number + 1 :]]))
            result = search("-c", "segfault", "packed")
            assert (result.status, result.output) == (2, b"") and b"damaged" in result.messages


def test_a_search_stops_soon_after_its_answer(search):
    put("packed", compress(b"segfault\n" + CHUNKS[0] * 16, 1) * 200)
    result = search("-q", "segfault", "packed")
    assert result.status == 0 and max(result.decoded) < 150 * MIB


OPTIONS = [
    *("-i", "-w", "-x", "-n", "-n", "-n", "-o", "-c", "-q", "-a", "-I", "-m1", "-m3", "-E"),
    *("--color=always", "--group-separator=~", "-A1", "-B2", "-C0", "-C3", "-A400", "-B400"),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_patterns_cut_from_across_borders_give_greps_output(search, seed):
    """Each seed is 30 searches. Set BYTEPAIR_GREP_SEEDS to try more."""
    rng = random.Random(seed)
    data = rng.choice([timed_log, timed_log, random_log, random_table])(rng, 6000)
    for _ in range(6):
        place = rng.randrange(len(data))
        word = rng.choice([b"%x" % rng.getrandbits(40), "Kelviné".encode(), b"\n\n", b"x" * 9000])
        data = data[:place] + word + data[place:]
    borders = random_borders(rng, data, 30)
    put("plain", data)
    put("packed", random_streams(rng, data, borders))
    skipped = 0
    for _ in range(30):
        start = max(rng.choice([*borders, rng.randrange(len(data))]) - rng.randrange(40), 0)
        text = max(data[start : start + rng.randint(3, 70)].split(b"\n"), key=len)
        text = rng.choice([text, text, text, text[::-1], text.upper(), b"kelvin."])
        pattern = re.sub(rb"[][\\*+?(){}^$|]", b".", text)
        words = [*rng.sample(OPTIONS, rng.randrange(4)), "-e", os.fsdecode(pattern)]
        ours = compare(search, words, rng.choice(["C", "C.UTF-8"]), rng.choice([1, 2]))
        skipped += ours.status == 1 and len(ours.decoded) < len(cut_at(data, borders))
    assert skipped
