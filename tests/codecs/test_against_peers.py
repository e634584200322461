"""Kinds of text that merging pairs alone does badly on, and what the columns gain."""

import base64
import lzma
import random
import uuid

import pytest
import zstandard

import bytepair


def size(data, level, **options):
    packed = bytepair.compress(data, level, **options)
    assert bytepair.decompress(packed) == data
    return len(packed)


def made_up_words(rng, count):
    syllables = [c + v for c in "bdfgklmnprstv" for v in "aeiou"]
    return ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(count)]


def sorted_words(rng):
    stems = made_up_words(rng, 8000)
    forms = {stem + end for stem in stems for end in rng.choice([["", "s"], ["", "ed", "ing"]])}
    return "".join(f"{form}\n" for form in sorted(forms))


def dump_of_counters(rng):
    rows = ((at, (3 * at).to_bytes(4, "big") * 2) for at in range(0, 60_000, 8))
    return "".join(f"{at:06X}: {row.hex(' ').upper()}\r\n" for at, row in rows)


def uuids(rng):
    return "".join(f"{uuid.UUID(int=rng.getrandbits(128), version=4)}\n" for _ in range(5000))


def two_attachments(rng):
    parts = (base64.encodebytes(rng.randbytes(70_000 + n)).decode() for n in range(2))
    return "".join(f"--part\nContent-Type: image/png\n\n{part}" for part in parts)


def base_64_on_one_line(rng):
    return base64.b64encode(rng.randbytes(150_000)).decode()


def digits(rng):
    return "".join(rng.choices("0123456789", k=200_000))


def sentences(rng):
    words = made_up_words(rng, 2000)
    return "".join(" ".join(rng.choices(words, k=12)) + ".\n" for _ in range(3000))


KINDS = [sorted_words, dump_of_counters, uuids, two_attachments, base_64_on_one_line, digits]


@pytest.mark.parametrize("make", [*KINDS, sentences])
def test_level_7_ties_with_zstd_and_xz_and_the_levels_are_in_order(make):
    data = make(random.Random(5)).encode()
    sizes = [size(data, level) for level in range(4, 10)]
    assert sizes[7 - 4] <= 1.01 * min(len(zstandard.compress(data, 19)), len(lzma.compress(data)))
    assert all(higher <= 1.01 * min(sizes[: at + 1]) for at, higher in enumerate(sizes)), sizes


@pytest.mark.parametrize("level", [4, 7])
@pytest.mark.parametrize("form", ["%016x", "%d"])
def test_an_id_that_several_kinds_of_line_hold_is_stored_once(form, level):
    rng, lines, jobs = random.Random(0), [], []
    for _ in range(3000):
        jobs.append(form % rng.getrandbits(62))
        lines.append(f"created job {jobs[-1]}\n")
        for event in "scheduler started", "worker has finished":
            lines.append(f"{event} the job {rng.choice(jobs[-8:])}\n")
    assert size("".join(lines).encode(), level) < 1.6 * 8 * len(jobs)


@pytest.mark.parametrize("level", [4, 7])
@pytest.mark.parametrize("quote", "\"'")
def test_an_attribute_says_which_column_an_element_is_in(quote, level):
    rng, counters = random.Random(0), dict.fromkeys(["serial", "shelf", "page"], 0)
    by_attribute, by_tag = [], []
    for kind in rng.choices(list(counters), k=9000):
        counters[kind] += rng.randrange(2 * len(kind))
        by_attribute.append(f"<ref type={quote}{kind}{quote}>{counters[kind]}</ref>\n")
        by_tag.append(f"<{kind}>{counters[kind]}</{kind}>\n")
    sizes = [size("".join(lines).encode(), level) for lines in (by_attribute, by_tag)]
    assert sizes[0] < 1.05 * sizes[1]


@pytest.mark.parametrize("level", [4, 7])
def test_a_few_odd_values_do_not_spoil_a_step(level):
    rng = random.Random(0)
    even = [1000 * rng.randrange(10**4, 10**5) for _ in range(10_000)]
    odd = [number + (rng.randrange(1000) if rng.random() < 0.02 else 0) for number in even]
    tables = (b"".join(b"%d,%d\n" % row for row in enumerate(values)) for values in (even, odd))
    clean, spoiled = (size(table, level) for table in tables)
    assert spoiled < 1.1 * clean
