"""One column of fields: its head, the values of its symbols, and how they are written."""

from dataclasses import dataclass

from bytepair._reference.bits import Bits
from bytepair._reference.cursor import Cursor, require

ZERO, ITSELF, LINK = 0, 1, 2  # what `from` and `parent` may stand for
SAME, NEW, FIRST_DIFFERENCE = 0, 1, 2
LAST_BUCKET = 122
MODULUS = 2**64


@dataclass(frozen=True)
class Picture:
    text: bytes
    trim: int

    @property
    def last_run(self) -> int:
        return len(self.text) - len(self.text.rstrip(b"0"))

    def write(self, number: int) -> bytes:
        digits = list(b"%0*d" % (self.text.count(b"0"), abs(number)))
        backwards = [digits.pop() if byte == ord("0") else byte for byte in reversed(self.text)]
        written = bytes(digits + backwards[::-1])
        dropped = min(self.trim, len(written) - len(written.rstrip(b"0")))
        if dropped == self.last_run:
            dropped += 1
        return b"-" * (number < 0) + written[: len(written) - dropped]


def read_picture(text: Cursor) -> Picture:
    trim = text.integer(1)
    picture = Picture(text.take(text.integer(1)), trim)
    zeros = picture.text.count(b"0")
    others = len(picture.text) - zeros
    require(picture.text[:1] == picture.text[-1:] == b"0", "a picture has no 0 at one end")
    require(zeros <= 19 and others <= 12, "a picture is too long")
    require(trim <= (picture.last_run if others else 0), "a trim is too large")
    return picture


@dataclass(frozen=True)
class Head:
    number: int
    count: int
    entries: int
    origin: int  # the format's `from`
    parent: int
    guess_count: int
    link: int
    base: int = 0
    step: int = 0
    picture: Picture | None = None  # None with a dictionary


def read_head(text: Cursor, number: int) -> Head:
    count, entries, modes = text.varint(), text.varint(), text.integer(1)
    origin, parent, bits = modes % 4, modes // 4 % 4, modes // 16 + 1
    require(count >= 1, "a column has no fields")
    require(entries <= count, "a column has more entries than fields")
    require(origin <= LINK and parent <= LINK, "there is no such from or parent")
    require(entries == 0 or origin != LINK, "a dictionary's values come from a link")
    require(parent != ZERO or bits == 1, "a column with no parent has bits")
    guess_count = 0 if parent == ZERO else 1 << bits
    require(guess_count <= 16 * count, "a column has too many guesses")
    link = 0
    if LINK in (origin, parent):
        link = number - text.varint()
        require(1 <= link < number, "a link is not to an earlier column")
    if entries:
        return Head(number, count, entries, origin, parent, guess_count, link)
    z, step = text.varint(), text.varint()
    base = -(z + 1) // 2 if z % 2 else z // 2
    return Head(number, count, 0, origin, parent, guess_count, link, base, step, read_picture(text))


def magnitudes(bucket: int) -> tuple[int, int]:
    """The least m of a bucket, and the width of the raw field that is added to it."""
    require(bucket <= LAST_BUCKET, "there is no such symbol")
    if bucket < 32:
        return bucket, 0
    if bucket < 76:
        return (4 + bucket % 4) << (bucket // 4 - 5), bucket // 4 - 5
    return 1 << (bucket - 60), bucket - 60


def raw_length(symbols: bytes) -> int:
    differences = (symbol for symbol in symbols if symbol >= FIRST_DIFFERENCE)
    return sum(magnitudes((symbol - FIRST_DIFFERENCE) // 2)[1] for symbol in differences)


class Column:
    """The fields that a column has yet to give, and what it remembers of the others."""

    def __init__(self, head: Head, symbols: bytes, raw: Bits, dictionary: list[bytes]) -> None:
        require(symbols.count(NEW) == head.entries, "a column's NEWs and entries differ in number")
        self.head = head
        self.symbols = symbols
        self.raw = raw
        self.dictionary = dictionary
        self.guesses = [0] * head.guess_count
        self.given = self.news = 0

    def next_field(self, last: list[int]) -> bytes:
        """`last` has the latest value of every column, by number. This one's is changed."""
        head = self.head
        value = last[head.number] = self.next_value(last)
        if head.picture is None:
            require(1 <= value <= head.entries, "there is no such entry")
            return self.dictionary[value - 1]
        number = value * head.step % MODULUS
        return head.picture.write(number - MODULUS if number >= MODULUS // 2 else number)

    def next_value(self, last: list[int]) -> int:
        head = self.head
        require(self.given < head.count, "a column gives too many fields")
        symbol = self.symbols[self.given]
        self.given += 1
        stands_for = {ZERO: 0, ITSELF: last[head.number], LINK: last[head.link]}
        slot = None if head.parent == ZERO else stands_for[head.parent] % head.guess_count
        if symbol == SAME:
            guess = 0 if slot is None else self.guesses[slot]
            value = guess or last[head.number]
        elif symbol == NEW:
            value = self.news = self.news + 1
        else:
            bucket, is_below = divmod(symbol - FIRST_DIFFERENCE, 2)
            least, width = magnitudes(bucket)
            m = least + self.raw.field(width)
            value = (stands_for[head.origin] + head.base + (-1 - m if is_below else m)) % MODULUS
        if slot is not None:
            self.guesses[slot] = value
        return value
