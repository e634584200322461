"""How symbols become values, and values become text, in the reference and every kernel."""

import random
from functools import partial
from itertools import accumulate, product

import pytest
import verdicts
from bodies import SHAPED
from forge_fields import (
    LINKED,
    NEW,
    OWN,
    SAME,
    ZERO,
    Column,
    FieldsBody,
    random_fields,
    random_picture,
    signed,
    through_picture,
)

gives, refused = partial(verdicts.all_give, SHAPED), partial(verdicts.all_refuse, SHAPED)
LEAD = b"." * 200
TAIL = b"  "


def body_of(*columns, order=None):
    order = order or [1] * len(columns[0].symbols)
    return FieldsBody(list(columns), [(number, TAIL) for number in order], lead=LEAD)


def fields_are(body, fields):
    gives(body, LEAD + b"".join(field + TAIL for field in fields))


def with_symbols(*symbols, **head):
    """A list stands for a difference."""
    column = Column(**head)
    for symbol in symbols:
        if isinstance(symbol, list):
            column.differences(*symbol)
        else:
            column.symbols.append(symbol)
    return column


@pytest.mark.parametrize(
    ("number", "picture", "trim", "text"),
    [
        (-1250, b"0.000", 0, b"-1.250"),
        (-1250, b"0.000", 3, b"-1.25"),
        (7000, b"0.000", 3, b"7"),
        (7000, b"0.000", 2, b"7.0"),
        (0, b"0.000", 3, b"0"),
        (100_000, b"0.000", 3, b"100"),
        (-5, b"0.000", 3, b"-0.005"),
        (-5, b"000", 0, b"-005"),
        (1_000_000, b"00:00:00", 2, b"100:00"),
        (10, b"0ab0", 1, b"1a"),
        (12, b"050", 0, b"152"),
        (-(2**63), b"0", 0, b"-9223372036854775808"),
        (2**63 - 1, b"0.0", 1, b"922337203685477580.7"),
        (1, b"0" * 19, 0, b"0000000000000000001"),
        (-(2**63), b"0" + b"_" * 12 + b"0", 0, b"-922337203685477580____________8"),
    ],
)
def test_pictures_by_hand(number, picture, trim, text):
    fields_are(body_of(Column(picture, trim).differences(number)), [text])


def check_picture(picture, trim, numbers):
    body = body_of(Column(picture, trim).differences(*numbers))
    fields_are(body, [through_picture(number, picture, trim) for number in numbers])


def test_every_picture_of_up_to_9_bytes_with_every_trim():
    numbers = [0, 7, 10, 1200, 90_000, 123_456_789, 10**9]
    for size in range(8):
        for middle in product(b"0.", repeat=size):
            picture = bytes([48, *middle, 48])
            last_run = len(picture) - len(picture.rstrip(b"0")) if 46 in middle else 0
            for trim in range(last_run + 1):
                check_picture(picture, trim, numbers)


@pytest.mark.parametrize("sign", [1, -1])
def test_random_pictures_with_numbers_of_every_length(sign):
    """A kernel's way of writing numbers depends on the largest, and on whether any is negative."""
    rng = random.Random(sign)
    for largest in [10**n - m for n in range(19) for m in (0, 1)] + [2**31 - 1, 2**31, 2**63 - 1]:
        for picture, trim in [(b"0", 0)] + [random_picture(rng) for _ in range(4)]:
            some = [rng.randint(0, largest) for _ in range(rng.randrange(12))]
            rounded = [n - n % 10 ** rng.randint(0, len(str(n))) for n in some]
            check_picture(picture, trim, [sign * largest, *some, *(sign * n for n in rounded)])


def test_both_ends_of_every_bucket():
    starts = [*range(32), *((4 + n) << w for w in range(3, 14) for n in range(4))]
    starts += [1 << w for w in range(16, 64)]
    magnitudes = sorted({*starts[:-1], *(start - 1 for start in starts[1:])})
    numbers = [number for m in magnitudes for number in (m, -1 - m)]
    column = Column().differences(*numbers)
    assert set(column.symbols) == set(range(2, 248))
    fields_are(body_of(column), [b"%d" % number for number in numbers])


@pytest.mark.parametrize("width", range(55, 63))
def test_wide_raw_fields_at_every_place_in_a_byte(width):
    numbers = [2 ** (width + 1) - 1, 40, 2**width + 1, 2 ** (width + 1) - 2] * 8
    fields_are(body_of(Column().differences(*numbers)), [b"%d" % number for number in numbers])


@pytest.mark.parametrize("symbol", [248, 255])
def test_there_are_248_symbols(symbol):
    column = with_symbols(symbol)
    column.raw.field(0, 64)
    refused(body_of(column), 300, "no such symbol")


@pytest.mark.parametrize("base", [0, -1, 2**63 - 1, -(2**63)])
@pytest.mark.parametrize("step", [0, 1, 3, 2**63, 2**64 - 1])
def test_arithmetic_wraps(base, step):
    differences, value, fields = [0, 2**63 - 1, 2**63 - 1, -(2**63), -1], 0, []
    for difference in differences:
        value += base + difference
        fields.append(b"%d" % signed(value * step))
    fields_are(body_of(Column(origin=OWN, base=base, step=step).differences(*differences)), fields)


def test_same_with_no_slot_is_the_last_value_and_takes_no_base():
    fields_are(body_of(with_symbols(SAME, [5], SAME, base=10)), b"0 15 15".split())


def test_same_is_what_followed_the_last_value_before_unless_that_was_0():
    column = with_symbols([1, 2, 3, 0, 5], SAME, SAME, SAME, parent=OWN, bits=2)
    fields_are(body_of(column), b"1 2 3 0 5 2 3 3".split())


def test_a_link_is_to_the_latest_field_so_far():
    first = Column(step=2).differences(100, 200, 300)
    second = Column(origin=LINKED).differences(1, 2, 3, 4)
    body = body_of(first, second, order=[2, 1, 2, 2, 1, 1, 2])
    fields_are(body, b"1 200 102 103 400 600 304".split())


def test_a_linked_parent_chooses_the_slot():
    keys = Column().differences(1, 2, 1, 4)
    words = with_symbols(NEW, NEW, SAME, SAME, parent=LINKED, dictionary=[b"odd", b"even"])
    fields_are(body_of(keys, words, order=[1, 2] * 4), b"1 odd 2 even 1 odd 4 even".split())


def test_an_entry_may_be_used_before_its_new():
    column = with_symbols([2], NEW, NEW, dictionary=[b"a", b"b"])
    fields_are(body_of(column), [b"b", b"a", b"b"])


@pytest.mark.parametrize("value", [0, 3, -1, 2**32 + 1])
def test_an_entry_must_exist(value):
    column = with_symbols(NEW, NEW, [value], dictionary=[b"a", b"b"])
    refused(body_of(column), len(LEAD) + 9, "no such entry")


def test_a_column_has_as_many_news_as_entries():
    for symbols, dictionary in ([NEW, NEW], [b"a"]), ([NEW, SAME], [b"a", b"b"]), ([NEW, SAME], []):
        refused(body_of(with_symbols(*symbols, dictionary=dictionary)), len(LEAD) + 6, "NEWs")


@pytest.mark.parametrize("has_dictionary", [False, True])
@pytest.mark.parametrize("parent", [ZERO, OWN, LINKED])
def test_every_mode(has_dictionary, parent):
    for origin in [ZERO, OWN] if has_dictionary else [ZERO, OWN, LINKED]:
        rng = random.Random(3 * origin + parent)
        gives(*random_fields(rng, 5, 25, modes=(has_dictionary, origin, parent)))


@pytest.mark.parametrize("percent", [0, 1, 20, 45, 55, 100])
def test_raw_bits_in_any_share_of_the_fields(percent):
    rng = random.Random(percent)
    numbers = [
        rng.getrandbits(rng.choice([6, 20, 56]) if rng.randrange(100) < percent else 5)
        ^ -rng.getrandbits(1)
        for _ in range(2500)
    ]
    fields_are(body_of(Column().differences(*numbers)), [b"%d" % number for number in numbers])


@pytest.mark.parametrize("percent", [0, 1, 20, 45, 55])
@pytest.mark.parametrize("first", [-(10**6), 10**17])
def test_long_numbers_that_change_in_any_share_of_the_fields(first, percent):
    rng = random.Random(percent)
    steps = [first, *(rng.randrange(10**4) * (rng.randrange(100) < percent) for _ in range(2500))]
    column = Column(b"0-00 00:00.000", trim=3, origin=OWN).differences(*steps)
    fields_are(body_of(column), map(column.written, accumulate(steps)))
