"""What the encoder shapes, and that it never has to throw a shaped body away."""

import json
import random
from base64 import b64encode
from itertools import pairwise

import pytest
from bodies import KERNELS, SHAPED, decode_everywhere, encode_shaped
from shapes import SHAPES
from structured import (
    ODD_CELLS,
    WORDS,
    array,
    machine_code,
    mixed_content,
    random_log,
    random_table,
)
from support import LOG, SAMPLES
from verdicts import all_give

from bytepair import BytepairError, _core, compress
from bytepair._reference.cursor import Cursor
from bytepair._reference.shaped.binary import parse_layout
from bytepair._reference.shaped.parts import read_part

SHAPED_LEVELS = range(4, 10)


def check_shaped(chunk, level):
    (body,) = {encode_shaped(chunk, level, kernel) for kernel in KERNELS}
    is_right = decode_everywhere(SHAPED, body, len(chunk)) == chunk
    assert is_right
    return body


def check_any_kind(chunk, level):
    workspace = _core.Workspace()
    kind, body = workspace.encode(chunk, level, 2 * len(chunk) + 999, True) or (None, None)
    assert workspace.false_shapes() == 0
    is_right = kind is None or decode_everywhere(kind, body, len(chunk)) == chunk
    assert is_right
    return kind


@pytest.mark.parametrize("make", [random_table, random_log])
@pytest.mark.parametrize("level", SHAPED_LEVELS)
def test_tables_and_logs_become_fields(make, level):
    for seed in range(10 * level, 10 * level + 8):
        rng = random.Random(seed)
        chunk = make(rng, rng.choice([300, 700]))
        assert check_shaped(chunk, level)[0] == 0
    all_give(SHAPED, encode_shaped(chunk, level), chunk)


@pytest.mark.parametrize("make", [random_table, random_log])
def test_a_chunk_that_is_judged_by_a_sample(make):
    chunk = make(random.Random(0), 6000)
    assert len(chunk) > 200_000 and check_shaped(chunk, 7)[0] == 0


@pytest.mark.parametrize("form", [b"%d", b"%05d", b"%d.25", b"-%d.5"])
def test_every_odd_cell_among_numbers(form):
    cells = [form % (7 * row) for row in range(20 * len(ODD_CELLS))]
    cells[::20] = ODD_CELLS
    check_shaped(b"".join(b"%d,%s,x\n" % row for row in enumerate(cells)), 5)


def test_a_chunk_may_begin_and_end_at_any_place_in_a_line():
    table = b"".join(b'%d,"a ""%d""",-%d.50\r\n' % (9 * n, n % 3, n) for n in range(100, 400))
    for cut in range(1, 25):
        check_shaped(table[cut:-cut], 5)


def test_a_table_wider_than_a_frame_has_columns():
    rows = [b",".join(b"%d" % (column * row) for column in range(300)) for row in range(60)]
    check_shaped(b"\n".join(rows), 5)


def test_the_mark_is_a_byte_that_the_chunk_lacks():
    check_shaped(LOG + bytes(range(255)), 5)
    assert check_any_kind(LOG + bytes(range(256)), 5) != SHAPED


@pytest.mark.parametrize(
    "unit",
    [b"7", b'"', b"'", b",", b"1,", b'1"', b'"1",', b",\n", b"1\n", b"-1.", b"0x1", b"{1", b">1</"],
)
@pytest.mark.parametrize("level", [4, 7])
def test_awkward_text_is_never_shaped_wrongly(unit, level):
    digits = random.Random(0).randbytes(9000).hex().encode()
    for chunk in unit * 40_000, unit.join(digits[at : at + 2] for at in range(0, 18_000, 2)):
        check_any_kind(chunk, level)


@pytest.mark.parametrize("name", [name for name in SHAPES if SHAPES[name]])
def test_what_is_awkward_for_pairs_is_never_shaped_wrongly(name):
    check_any_kind(SHAPES[name], 5)


def runs_of(body, size):
    cursor = Cursor(body[2:], BytepairError())
    assert body[0] == 1
    return parse_layout(read_part(cursor, cursor.varint()), size)


@pytest.mark.parametrize("number", range(1, 5))
def test_machine_code_gets_its_filter(number):
    for level in SHAPED_LEVELS[1:]:  # level 4 gains too little on so few calls
        body = check_shaped(machine_code(number, 12_000 + level, seed=level), level)
        assert body[:2] == bytes([1, number])


@pytest.mark.parametrize(
    ("form", "stride", "level"),
    [
        ("<H", 2, 5),
        ("<BBB", 3, 6),
        ("<IHB", 7, 7),
        (">HH", 4, 8),
        ("<Q", 8, 9),
        ("<" + "I" * 9, 36, 8),
    ],
)
def test_arrays_get_planes(form, stride, level):
    chunk = array(form, 30_001, seed=level)
    runs = runs_of(check_shaped(chunk, level), len(chunk))
    assert stride in {len(run.modes) for run in runs}


@pytest.mark.parametrize("level", [5, 8])
def test_mixed_content_gets_bins(level):
    chunk = machine_code(3, 20_480) + mixed_content(100_000, seed=level) + array("<IH", 20_001)
    runs = runs_of(check_shaped(chunk, level), len(chunk))
    places = [run.place for run in runs]
    assert len(set(places)) > 3 and any(after < before for before, after in pairwise(places))


def orders(delimiter=b",", point=b".", quote=b"", end=b"\n"):
    rng, price = random.Random(0), 5000
    rows = [b"order day item price weight".split()]
    for order in range(10_000, 13_000):
        price += rng.randrange(-20, 21)
        day = b"2024-%02d-%02d" % (1 + order // 280 % 12, 1 + order // 10 % 28)
        cost, weight = b"%.2f" % (price / 100), b"%.1f" % rng.uniform(1, 4)
        numbers = [number.replace(b".", point) for number in (cost, weight)]
        rows.append([b"%d" % order, day, rng.choice(WORDS), *numbers])
    return b"".join(delimiter.join(quote + cell + quote for cell in row) + end for row in rows)


@pytest.mark.parametrize("level", [4, 5, 9])
def test_a_table_gains_about_as_much_however_it_is_saved(level):
    size = len(check_shaped(orders(), level))
    for variant in (
        b"\xef\xbb\xbf" + orders(end=b"\r\n"),
        orders(end=b"\r"),
        orders(b";", point=b","),
        orders(quote=b'"'),
        orders(b"\x01"),
        b"Orders of the year, by day\n\n" + orders(),
    ):
        assert len(check_shaped(variant, level)) < 1.2 * size, variant[:80]


@pytest.mark.parametrize("level", [4, 7])
@pytest.mark.parametrize(
    "form",
    [
        b"INSERT INTO orders VALUES(%s,'%s','%s',%s,%s);\n",
        b"<order><id>%s</id><day>%s</day><item>%s</item><at>%s</at><kg>%s</kg></order>\n",
        b'<order id="%s" day="%s" item="%s" at="%s" kg="%s"/>\n',
        b'{"id": %s, "day": "%s", "item": "%s", "at": %s, "kg": %s}, ',
    ],
)
def test_sql_xml_and_json_cost_little_more_than_their_table(form, level):
    rows = [tuple(line.split(b",")) for line in orders().splitlines()[1:]]
    text = b"".join(form % row for row in rows)
    assert len(check_shaped(text, level)) < 1.1 * len(check_shaped(orders(), level))


@pytest.mark.parametrize("level", [4, 7])
def test_a_body_does_not_depend_on_the_bytes_around_its_chunk(level):
    table = orders()[:-3]
    views = (memoryview(edge + table + edge)[64:-64] for edge in (b"7" * 64, b'",\n-' * 16))
    assert {encode_shaped(view, level) for view in views} == {check_shaped(table, level)}


def test_a_chunk_of_over_16_mib_is_one_shaped_frame():
    log = b"".join(b"%d [worker] %s done\n" % (7 * n, b"x" * 200) for n in range(80_000))
    assert len(log) > 16 << 20 and len(check_shaped(log, 4)) < 2000


@pytest.mark.parametrize("level", [4, 7])
def test_a_field_may_be_longer_than_64_kib(level):
    check_shaped(LOG + b'said "%s" and %s\n' % (b"ab" * 40_000, b"9" * 70_000) + LOG * 3, level)


def test_strings_whose_hashes_clash_lose_their_shape_and_nothing_else():
    """hash_padded gives 0 for every short text that starts with these bytes."""
    start, rng = (0x9E3779B97F4A7C15).to_bytes(8, "little"), random.Random(0)
    chunk = b"".join(
        b"%d\t%s%s\t%d\n" % (n, start, rng.choice(WORDS)[:3], 3 * n) for n in range(3000)
    )
    workspace = _core.Workspace()
    kind, body = workspace.encode(chunk, 4, len(chunk), True)
    assert workspace.false_shapes() == 1 and decode_everywhere(kind, body, len(chunk)) == chunk


def test_a_log_with_control_bytes_between_its_fields_is_not_taken_for_binary_data():
    assert len(check_shaped(LOG.replace(b" ", b"\x02"), 7)) < 1.1 * len(check_shaped(LOG, 7))


def test_a_null_does_not_part_the_later_fields_of_its_line_from_their_columns():
    def coded_size(missing):
        rng = random.Random(0)
        rows = (
            {name: rng.choice([missing, 1]) for name in ("north", "south", "east")}
            | {"id": 977 * n}
            for n in range(4000)
        )
        return len(check_shaped("\n".join(map(json.dumps, rows)).encode(), 7))

    assert coded_size(None) < 1.3 * coded_size(0)


def test_a_log_gains_about_as_much_with_any_line_end():
    size = len(check_shaped(LOG, 7))
    for end in b"\r\n", b"\r":
        assert len(check_shaped(LOG.replace(b"\n", end), 7)) < 1.05 * size


@pytest.mark.parametrize("level", [5, 9])
def test_a_column_that_repeats_itself_costs_little(level):
    rng = random.Random(0)
    cycle = [rng.randrange(32) for _ in range(300)]  # each step is five bits to an order-0 code
    rows = [b"%d,%d\n" % (row, cycle[row % 300]) for row in range(20_000)]
    assert len(check_shaped(b"".join(rows), level)) < 1500


def check_never_larger(data, level):
    assert len(compress(data, level)) <= 1.01 * len(compress(data, level, shapes=False))


@pytest.mark.parametrize("level", SHAPED_LEVELS)
def test_shaping_makes_no_sample_over_1_percent_larger(level):
    for data in *SAMPLES.values(), LOG * 2, LOG * 7:
        check_never_larger(data, level)


@pytest.mark.parametrize("level", [4, 5, 7])
@pytest.mark.parametrize("end", [b"\n", b";"])
def test_far_repeats_of_long_numbers_cost_about_as_little_as_in_a_plain_frame(level, end):
    """Shaped, each number would cost its raw bits every time."""
    rng = random.Random(0)
    pairs = (b"[%.15f,%.15f]" % (rng.uniform(1, 9), rng.uniform(1, 9)) for _ in range(9000))
    data = end.join(pairs) * 5
    assert len(compress(data, level)) < 1.05 * len(compress(data, level, shapes=False))


def test_digits_in_base_64_do_not_win_a_shape():
    rng = random.Random(0)
    words = (b"".join(rng.choices(WORDS, k=2))[rng.randrange(4) :] for _ in range(30_000))
    check_never_larger(b"".join(b"%s %d\n" % (b64encode(w), n) for n, w in enumerate(words)), 7)
