"""A writer of bodies of fields that checks nothing, so that it can break any rule."""

from dataclasses import dataclass, field

from forge_bits import BitWriter, varint
from forge_shaped import stored

ZERO, OWN, LINKED = range(3)
SAME, NEW = 0, 1
FRESH = 191  # a row is this plus its number of fresh pieces


def signed(value):
    return (value + 2**63) % 2**64 - 2**63


def through_picture(number, picture, trim=0):
    rest, text = abs(number), bytearray(picture)
    for at in reversed(range(len(picture))):
        if picture[at] == ord("0"):
            rest, digit = divmod(rest, 10)
            text[at] += digit
    for _ in range(trim):
        if text.endswith(b"0"):
            text.pop()
    if trim and picture[len(text) - 1] != ord("0"):
        text.pop()
    return b"-" * (number < 0) + (b"%d" % rest if rest else b"") + text


@dataclass
class Column:
    """`count`, `entries` and `modes` override the head."""

    picture: bytes = b"0"
    trim: int = 0
    step: int = 1
    base: int = 0
    origin: int = ZERO
    parent: int = ZERO
    bits: int = 1
    distance: int = 1  # back to the link
    dictionary: tuple = ()
    symbols: bytearray = field(default_factory=bytearray)
    raw: BitWriter = field(default_factory=BitWriter)
    count: int | None = None
    entries: int | None = None
    modes: int | None = None

    def differences(self, *differences):
        for difference in map(signed, differences):
            m = max(difference, -1 - difference)
            top = m.bit_length() - 1
            width = 0 if m < 32 else top - 2 if top < 16 else top
            bucket = m if m < 32 else 4 * (width + 4) + (m >> width) if top < 16 else width + 60
            self.symbols.append(2 + 2 * bucket + (difference < 0))
            self.raw.field(m, width)
        return self

    def head(self):
        entries = len(self.dictionary) if self.entries is None else self.entries
        modes = self.origin + 4 * self.parent + 16 * (self.bits - 1)
        head = varint(len(self.symbols) if self.count is None else self.count) + varint(entries)
        head += bytes([modes if self.modes is None else self.modes])
        if LINKED in (self.origin, self.parent):
            head += varint(self.distance)
        if entries:
            return head
        head += varint(max(2 * self.base, -1 - 2 * self.base)) + varint(self.step)
        return head + bytes([self.trim, len(self.picture)]) + self.picture

    def written(self, value):
        if self.dictionary:
            return self.dictionary[value - 1]
        return through_picture(signed(value * self.step), self.picture, self.trim)


@dataclass
class FieldsBody:
    """A piece is its column's number and its tail. `cuts` comes between pieces and entries."""

    columns: list
    fresh: list = field(default_factory=list)
    templates: list = field(default_factory=list)
    rows: bytes = b""
    lead: bytes = b""
    mark: int = 0
    cuts: bytes = b""

    def text(self):
        mark = bytes([self.mark])
        text = [mark, bytes([len(self.columns)]), *(column.head() for column in self.columns)]
        text += [varint(len(self.rows)), bytes([len(self.templates), *map(len, self.templates)])]
        text.append(self.lead)
        for pieces in *self.templates, self.fresh:
            text += [mark + bytes([number ^ self.mark]) + tail for number, tail in pieces]
        text.append(self.cuts)
        text += [mark + entry for column in self.columns for entry in column.dictionary]
        return b"".join(text)

    def finish(self, part=stored, fill="1", text=None):
        text = self.text() if text is None else text
        parts = [text, *(bytes(column.symbols) for column in self.columns), bytes(self.rows)]
        raw = BitWriter().raw("".join(column.raw.text for column in self.columns))
        raw_bytes = raw.finish(fill) if raw.text else b""
        return b"\0" + varint(len(text)) + b"".join(map(part, parts)) + raw_bytes


def random_picture(rng):
    """With a trim that suits it."""
    middle = [*b"0" * rng.choice([0, 1, 4, rng.randrange(18)])]
    middle += rng.choices(b".:- 7\0\xff", k=rng.choice([0, 1, 1, 2, rng.randrange(13)]))
    rng.shuffle(middle)
    picture = bytes([48, *middle, 48]) if rng.random() < 0.8 else b"0"
    last_run = len(picture) - len(picture.rstrip(b"0"))
    return picture, rng.choice([0, 1, last_run - 1, last_run]) if picture.strip(b"0") else 0


def random_column(rng, number, count, modes=None):
    """`modes` is whether it has a dictionary, its `from` and its `parent`."""
    choices = 3 if number > 1 else 2
    has_dictionary = rng.random() < 0.3
    origin, parent = rng.randrange(2 if has_dictionary else choices), rng.randrange(choices)
    has_dictionary, origin, parent = modes or (has_dictionary, origin, parent)
    column = Column(origin=origin, parent=parent, distance=rng.randrange(1, max(number, 2)))
    column.bits = rng.randint(1, min(12, count.bit_length() + 3)) if parent else 1
    if has_dictionary:
        longest = rng.choice([3, 17, 40, 150])
        sizes = [rng.randrange(longest) for _ in range(rng.randint(1, min(count, 30)))]
        column.dictionary = [bytes(rng.choices(b"abcdefgh", k=size)) for size in sizes]
    else:
        column.picture, column.trim = random_picture(rng)
        column.step = rng.choice([1, 1, 1, 0, 25, 1000, rng.getrandbits(64)])
        column.base = rng.choice([0, 0, 7, -300, signed(rng.getrandbits(64))])
    return column


def random_fields(rng, column_count, row_count, modes=None, longest_tail=20):
    """A valid body, and its chunk. `modes` is for every column but the first."""

    def pieces(numbers):
        return [
            (n, bytes(rng.choices(b" ,xyz\n", k=rng.randint(2, longest_tail)))) for n in numbers
        ]

    numbers = range(1, column_count + 1)
    templates = [pieces(numbers)] + [pieces(rng.choices(numbers, k=k)) for k in (1, 3, 9, 40)]
    body = FieldsBody([], [], templates, bytearray([0]), b"lead" * 20, rng.choice([0, 1, 200, 255]))
    sequence = templates[0].copy()
    # Each template is used, so that there are no more pieces than fields.
    kinds = [0, 1, 2, 3, 4, FRESH + 1, FRESH + 5, FRESH + 64]
    for row in 1, 2, 3, 4, *rng.choices(kinds, k=row_count):
        fresh = pieces(rng.choices(numbers, k=max(0, row - FRESH)))
        body.rows.append(row)
        body.fresh += fresh
        sequence += fresh or templates[row]
    body.fresh += (left := pieces(rng.choices(numbers, k=row_count)))
    sequence += left
    order = [number for number, _ in sequence]
    body.columns = [
        random_column(rng, n, order.count(n), modes if n > 1 else None) for n in numbers
    ]
    fields = random_values(rng, body.columns, order)
    chunk = body.lead + b"".join(f + tail for f, (_, tail) in zip(fields, sequence, strict=True))
    # The text may be only half as large again as the chunk.
    filler = b"." * max(0, 2 * len(body.text()) - 3 * len(chunk))
    body.lead = filler + body.lead
    return body, filler + chunk


def random_rounds(rng, column_count, lengths):
    """Like random_fields, but the columns take turns. Each stretch starts with any of them."""
    order = [*range(1, column_count + 1)]
    for length in lengths:
        first = rng.randrange(column_count)
        order += [(first + turn) % column_count + 1 for turn in range(length)]
    columns = [random_column(rng, n, order.count(n)) for n in range(1, column_count + 1)]
    body = FieldsBody(columns, [(number, b" <-> ") for number in order])
    fields = list(random_values(rng, columns, order))
    body.lead = b"." * 2 * sum(len(s.head()) + len(b".".join(s.dictionary)) + 4 for s in columns)
    return body, body.lead + b"".join(field + b" <-> " for field in fields)


def random_values(rng, columns, order):
    """Gives the columns their symbols, and yields the fields in order."""
    last, news, guesses = [0] * 256, [0] * 256, {}
    widths = [rng.choice([2, 5, 12, 30, 40, 64]) for _ in range(256)]
    for number in order:
        column = columns[number - 1]
        stands_for = 0, last[number], last[number - column.distance]
        slot = number, stands_for[column.parent] % 2**column.bits
        if news[number] < len(column.dictionary):
            value = news[number] = news[number] + 1
            column.symbols.append(NEW)
        elif rng.random() < 0.3:
            value = guesses.get(slot) or last[number]
            column.symbols.append(SAME)
        elif column.dictionary:
            value = rng.randint(1, len(column.dictionary))
            column.differences(value - stands_for[column.origin])
        else:
            difference = rng.getrandbits(rng.randint(0, widths[number])) ^ -rng.getrandbits(1)
            value = (stands_for[column.origin] + column.base + difference) % 2**64
            column.differences(difference)
        last[number] = value
        if column.parent:
            guesses[slot] = value
        yield column.written(value)
