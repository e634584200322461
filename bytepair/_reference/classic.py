"""Classic frames: a decoder, and Gage's encoder, which replaces one pair at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from bytepair._errors import BytepairError
from bytepair._reference.cursor import Cursor, require

MAX_DEPTH = 32

# The encoder's own choices, which are Gage's. The format does not depend on them.
MAX_BLOCK_SIZE = 5000
MAX_VALUES_IN_USE = 200  # the rest are left for rules
MIN_PAYING_COUNT = 3  # a rule takes two bytes, and saves one each time it is used

Pair = tuple[int, int]
Table = dict[int, Pair]  # in rising order of symbol


class Literal:
    """What a symbol stands for until a rule says otherwise."""

    depth = 0
    length = 1

    def __init__(self, value: int) -> None:
        self.expansion = bytes([value])


class Joined:
    """What a rule stands for. It may be vast, so it is measured now but expanded on demand."""

    def __init__(self, left: "Literal | Joined", right: "Literal | Joined") -> None:
        self.left, self.right = left, right
        self.depth: int = 1 + max(left.depth, right.depth)
        self.length: int = left.length + right.length

    @cached_property
    def expansion(self) -> bytes:
        return self.left.expansion + self.right.expansion


def decode(body: bytes, original_size: int) -> bytes:
    """The chunk that a frame's body holds. Raises BytepairError if the body is invalid."""
    blocks = Cursor(body, BytepairError("the body ends inside a block"))
    chunk = bytearray()
    while True:
        chunk += read_block(blocks, room=original_size - len(chunk))
        if blocks.at_end():
            require(len(chunk) == original_size, "the blocks give too few bytes")
            return bytes(chunk)


def read_block(blocks: Cursor, room: int) -> bytes:
    payload_size = blocks.integer(3)
    require(payload_size >= 1, "a block has no payload")
    meanings: list[Literal | Joined] = [Literal(value) for value in range(256)]
    for symbol, (left, right) in read_table(blocks).items():
        meanings[symbol] = Joined(meanings[left], meanings[right])
    payload = [meanings[symbol] for symbol in blocks.take(payload_size)]
    require(all(meaning.depth <= MAX_DEPTH for meaning in payload), "a symbol is too deep")
    require(sum(meaning.length for meaning in payload) <= room, "the blocks give too many bytes")
    return b"".join(meaning.expansion for meaning in payload)


def read_table(blocks: Cursor) -> Table:
    table = {}
    for octet in set_bits(blocks.integer(4)):
        for member in set_bits(blocks.integer(1)):
            left, right = blocks.take(2)
            table[8 * octet + member] = left, right
    return table


def set_bits(number: int) -> list[int]:
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]


@dataclass(frozen=True)
class Step:
    """`symbol` took the place of `pair`, `count` times, which left `payload`."""

    pair: Pair
    count: int
    symbol: int
    payload: bytes


def steps(block: bytes) -> Iterator[Step]:
    """Replace the most frequent pair while one occurs twice and an unused value is left.

    A tie goes to the shallowest pair, which keeps a decoder's stack low, and then to the leftmost.
    """
    payload = block
    depths = [0] * 256
    for symbol in sorted(set(range(256)) - set(block)):
        ranking = [
            (-count, depth, payload.index(bytes(pair)), pair)
            for pair, count in count_pairs(payload).items()
            if count >= 2 and (depth := 1 + max(depths[pair[0]], depths[pair[1]])) <= MAX_DEPTH
        ]
        if not ranking:
            return
        negated_count, depths[symbol], _, pair = min(ranking)
        payload = payload.replace(bytes(pair), bytes([symbol]))
        yield Step(pair, -negated_count, symbol, payload)


def count_pairs(payload: bytes) -> Counter[Pair]:
    """How often each pair could be replaced: `aaa` holds `aa` only once."""
    counts = Counter(pairwise(payload))
    for left, right in counts:
        if left == right:
            counts[left, right] = payload.count(bytes([left, right]))
    return counts


def encode(chunk: bytes) -> bytes:
    """A frame's body. A frame may hold it only if it is smaller than the chunk."""
    return b"".join(encode_block(block) for block in split_into_blocks(chunk))


def split_into_blocks(chunk: bytes) -> Iterator[bytes]:
    start = 0
    in_use: set[int] = set()
    for end, value in enumerate(chunk, 1):
        in_use.add(value)
        if end - start == MAX_BLOCK_SIZE or len(in_use) == MAX_VALUES_IN_USE or end == len(chunk):
            yield chunk[start:end]
            start, in_use = end, set()


def encode_block(block: bytes) -> bytes:
    table, payload = {}, block
    for step in takewhile(lambda step: step.count >= MIN_PAYING_COUNT, steps(block)):
        table[step.symbol], payload = step.pair, step.payload
    return pack_block(table, payload)


def pack_block(table: Table, payload: bytes) -> bytes:
    octets, packed_table = 0, bytearray()
    for octet in range(32):
        if members := [member for member in range(8) if 8 * octet + member in table]:
            octets |= 1 << octet
            packed_table.append(sum(1 << member for member in members))
            for member in members:
                packed_table += bytes(table[8 * octet + member])
    head = len(payload).to_bytes(3, "little") + octets.to_bytes(4, "little")
    return head + packed_table + payload
