"""The header, pieces and rows of fields: each rule at its edge and past it, for all decoders."""

import random
from functools import partial

import pytest
import verdicts
from bodies import SHAPED, encode_wide
from forge_fields import (
    FRESH,
    LINKED,
    NEW,
    OWN,
    SAME,
    Column,
    FieldsBody,
    random_fields,
    random_rounds,
)
from forge_shaped import order0_bits, order0_part, stored, wide_part

gives, refused = partial(verdicts.all_give, SHAPED), partial(verdicts.all_refuse, SHAPED)
LEAD = b"So that the chunk is large enough for its header. " * 2


def zeros(count=1, **head):
    return Column(symbols=bytearray([SAME] * count), **head)


def in_turn(*columns, **options):
    """All of the first column's fields, then the second's, and so on, each before a comma."""
    fresh = [(n, b",") for n, column in enumerate(columns, 1) for _ in column.symbols]
    return FieldsBody(list(columns), **{"fresh": fresh, "lead": LEAD, **options})


def by_rows(count, **head):
    """So many zeros, each before a comma, with little text."""
    rows = b"\0" * (count // 64) + b"\1" * (count % 64)
    return FieldsBody([zeros(count, **head)], [], [[(1, b",")] * 64, [(1, b",")]], rows)


def test_lead_templates_and_fresh_pieces():
    numbers = Column().differences(1, 2, 3, 4, 5)
    words = Column(dictionary=[b"one", b""], symbols=bytearray([NEW, NEW])).differences(1)
    templates = [[(1, b" "), (2, b"\n")], [(1, b"!")], [(2, b"unused")]]
    fresh = [(1, b"a"), (2, b"b"), (1, b"")]
    for mark in 0, 1, 2, 255:
        rows = bytes([0, FRESH + 2, 1, 0])
        body = FieldsBody([numbers, words], fresh, templates, rows, LEAD, mark)
        gives(body, LEAD + b"1 one\n" + b"2a" + b"b" + b"3!" + b"4 one\n" + b"5")


def test_the_chunk_has_exactly_its_size():
    body, size = in_turn(zeros(2)), len(LEAD) + 4
    gives(body, LEAD + b"0,0,")
    refused(body, size + 1, "too few bytes")
    refused(body, size - 1, "too many bytes")
    refused(body, len(LEAD) - 1, "too many bytes")


def test_the_text_is_at_most_half_as_large_again():
    def with_unused(tail_size):
        templates = [[(1, b",")], [(1, b"x" * tail_size)]]
        return FieldsBody([zeros(2)], [], templates, bytes(2), LEAD + b".")

    size = len(LEAD) + 5
    room = size + size // 2 - len(with_unused(0).text())
    gives(with_unused(room), LEAD + b".0,0,")
    refused(with_unused(room + 1), size, "text has a wrong size")
    refused(with_unused(0).finish(text=b""), size, "text has a wrong size")


def test_a_header_that_is_cut_anywhere():
    body = in_turn(zeros(), zeros(parent=LINKED, base=999), templates=[[(1, b"")]])
    for size in range(1, body.text().index(LEAD)):
        refused(body.finish(text=body.text()[:size]), 99, "ends inside its header")


def test_from_1_to_255_columns():
    lead = LEAD * 60
    columns = [Column().differences(number) for number in range(255)]
    gives(in_turn(*columns, lead=lead), lead + b"".join(b"%d," % n for n in range(255)))
    refused(in_turn(), len(LEAD), "no columns")


def test_the_fields_are_at_most_half_the_chunk():
    gives(by_rows(300), b"0," * 300)
    refused(by_rows(300), 599, "too many fields")
    refused(in_turn(zeros(count=1), Column(count=50)), 101, "too many fields")
    refused(in_turn(zeros(), Column(count=2**64 - 1)), 200, "too many fields")


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        (Column(), "no fields"),
        (zeros(entries=2), "more entries than fields"),
        (zeros(modes=3), "no such from"),
        (zeros(modes=12), "no such from or parent"),
        (zeros(origin=LINKED, dictionary=[b"a"]), "come from a link"),
        (zeros(bits=2), "no parent has bits"),
        (zeros(parent=OWN, bits=5), "too many guesses"),
        (zeros(origin=LINKED, distance=0), "earlier column"),
        (zeros(parent=LINKED, distance=2), "earlier column"),
        (zeros(parent=LINKED, distance=2**32 + 1), "earlier column"),
        (zeros(step=2**64), "too large"),
        (zeros(picture=b""), "no 0 at one end"),
        (zeros(picture=b".0"), "no 0 at one end"),
        (zeros(picture=b"0."), "no 0 at one end"),
        (zeros(picture=b"0" * 20), "too long"),
        (zeros(picture=b"0" + b"." * 13 + b"0"), "too long"),
        (zeros(picture=b"0." * 127 + b"0"), "too long"),
        (zeros(picture=b"00", trim=1), "trim is too large"),
        (zeros(picture=b"000.00", trim=3), "trim is too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_heads(column, reason):
    refused(in_turn(zeros(), column, lead=LEAD * 9), 9 * len(LEAD) + 4, reason)


def test_the_first_column_has_no_link():
    refused(in_turn(zeros(origin=LINKED)), len(LEAD) + 2, "earlier column")


@pytest.mark.parametrize("bits", [12, 16])
def test_at_most_16_guesses_a_field(bits):
    count = 2**bits // 16
    gives(by_rows(count, parent=OWN, bits=bits), b"0," * count)
    refused(by_rows(count - 1, parent=OWN, bits=bits), 2 * count - 2, "too many guesses")


def test_the_most_guesses_of_all_columns():
    columns = [zeros(4096, parent=OWN, bits=16) for _ in range(16)] + [zeros()]
    body = FieldsBody(columns, [(17, b",")], [[(n, b",") for n in range(1, 17)]], bytes(4096))
    chunk = b"0," * (16 * 4096 + 1)
    gives(body, chunk)
    columns[-1].parent = OWN
    refused(body, len(chunk), "there are too many guesses")


def test_no_more_rows_than_fields():
    gives(in_turn(zeros(2), rows=bytes([FRESH + 1] * 2)), LEAD + b"0,0,")
    refused(in_turn(zeros(2), rows=bytes([FRESH + 1] * 3)), len(LEAD) + 4, "more rows")


def test_at_most_192_templates_of_1_to_255_pieces():
    templates = [[(1, b"<%d>" % number)] for number in range(191)] + [[(1, b"    ")] * 255]
    rows = bytes([191, 190, 191, 0])
    chunk = b"0    " * 255 + b"0<190>" + b"0    " * 255 + b"0<0>"
    gives(FieldsBody([zeros(512)], [], templates, rows), chunk)
    more = [*templates, [(1, b"")]]
    refused(FieldsBody([zeros(512)], [], more, rows), len(chunk), "too many templates")
    refused(in_turn(zeros(), templates=[[]]), len(LEAD) + 2, "no pieces")


def test_a_row_names_a_template_or_fresh_pieces_that_exist():
    gives(in_turn(zeros(64), rows=b"\xff"), LEAD + b"0," * 64)
    refused(in_turn(zeros(63), rows=b"\xff"), len(LEAD) + 126, "too few fresh")
    refused(in_turn(zeros(), rows=b"\0"), len(LEAD) + 2, "no such template")
    body = by_rows(300)
    body.rows = body.rows[:-1] + b"\2"
    refused(body, 600, "no such template")


@pytest.mark.parametrize("mark", [0, 3, 255])
def test_every_piece_names_a_column(mark):
    size, marks = len(LEAD) + 4, bytes([mark])
    for cuts in marks, marks + bytes([2 ^ mark]):
        refused(in_turn(zeros(2), fresh=[(1, b",")], mark=mark, cuts=cuts), size, "names no column")
    unused = in_turn(zeros(2), fresh=[], templates=[[(1, b",")], [(2, b"")]], rows=bytes(2))
    refused(unused, size, "names no column")


def test_the_cuts_suffice_and_are_not_too_many():
    size = len(LEAD) + 4
    refused(in_turn(zeros(2, entries=2), fresh=[(1, b",")]), size, "for the dictionaries")
    refused(in_turn(zeros(2), cuts=b"\0\1"), size, "more pieces than fields")
    refused(in_turn(zeros(2), cuts=b"\0\1" * 200), size + 400, "more pieces than fields")
    body = in_turn(zeros(2), fresh=[], templates=[[(1, b",")] * 2], rows=b"\0")
    gives(body, LEAD + b"0,0,")
    refused(body.finish(text=body.text()[:-3]), size, "for the templates")


def test_every_column_gives_exactly_its_count():
    size = len(LEAD) + 6
    refused(
        in_turn(zeros(), zeros(2), fresh=[(1, b",")] * 2 + [(2, b",")]), size, "too many fields"
    )
    refused(in_turn(zeros(4), fresh=[(1, b",")] * 3), size, "too few fields")
    refused(in_turn(zeros(), fresh=[]), len(LEAD), "too few fields")


def test_the_raw_bits_are_exactly_those_of_the_symbols():
    body = in_turn(Column().differences(40), Column().differences(5000))
    chunk = LEAD + b"40,5000,"
    gives(body, chunk)
    refused(body.finish(fill="0"), len(chunk), "something follows")
    refused(body.finish() + b"\xff", len(chunk), "something follows")
    refused(body.finish()[:-1], len(chunk), "ends too soon")
    refused(in_turn(zeros()).finish() + b"\xff", len(LEAD) + 2, "something follows")


def test_any_part_may_have_any_coding():
    """Each part repeats a long pattern, for which level 5 chooses a wide body."""
    numbers = list(range(50)) * 60
    templates = [[(1, b",")]] * 50
    body = FieldsBody([Column().differences(*numbers)], [], templates, bytes(numbers), LEAD * 30)

    def order0(data):
        return order0_part(
            order0_bits(data, [min(data.count(n), 3) for n in range(256)], 9).finish()
        )

    def wide(data):
        return wide_part(encode_wide(data, 5))

    for part in stored, order0, wide:
        gives(body.finish(part), LEAD * 30 + b"".join(b"%d," % n for n in numbers))


@pytest.mark.parametrize("longest_tail", [2, 16, 50, 300])
def test_short_and_long_tails(longest_tail):
    for seed in range(8):
        gives(*random_fields(random.Random(seed), 1 + seed % 3, 6, longest_tail=longest_tail))


@pytest.mark.parametrize(("column_count", "row_count"), [(3, 300), (70, 800), (255, 400)])
def test_values_and_links_last_from_block_to_block(column_count, row_count):
    """The kernels work on 256 fields a column at a time, but on 2,048 to 16,384 in all."""
    body, chunk = random_fields(random.Random(0), column_count, row_count, longest_tail=3)
    block = min(max(256 * column_count, 2048), 16_384)
    assert sum(len(column.symbols) for column in body.columns) > block
    gives(body, chunk)


@pytest.mark.parametrize("column_count", [1, 2, 7, 8, 9, 33, 255])
def test_columns_that_take_turns_for_a_while(column_count):
    """The kernels place whole rounds at once, where there are enough of them."""
    rng = random.Random(column_count)
    lengths = [rng.randrange(100 + 12 * column_count) for _ in range(12)]
    gives(*random_rounds(rng, column_count, [*lengths, 2100 + 10 * column_count]))


def test_the_longest_row_of_the_longest_numbers_ends_a_full_block():
    picture = b"0" * 7 + b".0" * 12
    column = Column(picture).differences(-(2**63))
    column.symbols += bytes([SAME] * 65)
    every = [(number, b"") for number in range(1, 256)]
    # The rows before the last of the block hold 16,383 fields.
    rows = bytes(64) + bytes([FRESH + 63, 0])
    field = b"-9223372.0.3.6.8.5.4.7.7.5.8.0.8"
    gives(FieldsBody([column] * 255, every, [every], rows), field * (66 * 255))
