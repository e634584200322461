"""The shape of logs and tables: a text whose pieces say where each column's fields go."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from bytepair._errors import BytepairError
from bytepair._reference.bits import Bits
from bytepair._reference.cursor import Cursor, require
from bytepair._reference.shaped.columns import Column, Head, raw_length, read_head
from bytepair._reference.shaped.parts import read_part

MAX_TEXT_SIZE = 2**26
MAX_GUESSES = 2**20
MAX_TEMPLATES = 192

Item = TypeVar("Item")


class Piece(NamedTuple):
    column: int
    tail: bytes


class Text(NamedTuple):
    heads: list[Head]
    row_count: int
    lead: bytes
    templates: list[list[Piece]]
    fresh: list[Piece]
    dictionaries: list[list[bytes]]  # as the heads


def decode(body: Cursor, original_size: int) -> bytes:
    text_size = body.varint()
    limit = min(original_size + original_size // 2, MAX_TEXT_SIZE)
    require(1 <= text_size <= limit, "the text has a wrong size")
    text = parse_text(read_part(body, text_size), original_size)
    symbols = [read_part(body, head.count) for head in text.heads]
    rows = read_part(body, text.row_count)
    raw = Bits(body.rest())
    columns = {
        head.number: Column(head, its_symbols, raw.take(raw_length(its_symbols)), dictionary)
        for head, its_symbols, dictionary in zip(
            text.heads, symbols, text.dictionaries, strict=True
        )
    }
    require(raw.at_end(), "something follows the raw bits")

    chunk, last = bytearray(text.lead), [0] * (len(columns) + 1)
    for piece in sequence_of(text, rows):
        chunk += columns[piece.column].next_field(last) + piece.tail
        require(len(chunk) <= original_size, "the pieces give too many bytes")
    for column in columns.values():
        require(column.given == column.head.count, "a column gives too few fields")
    require(len(chunk) == original_size, "the pieces give too few bytes")
    return bytes(chunk)


def parse_text(data: bytes, original_size: int) -> Text:
    text = Cursor(data, BytepairError("the text ends inside its header"))
    mark, column_count = text.integer(1), text.integer(1)
    require(column_count >= 1, "there are no columns")
    heads = [read_head(text, number) for number in range(1, column_count + 1)]
    field_count = sum(head.count for head in heads)
    require(field_count <= original_size // 2, "there are too many fields")
    require(sum(head.guess_count for head in heads) <= MAX_GUESSES, "there are too many guesses")
    row_count = text.varint()
    require(row_count <= field_count, "there are more rows than fields")
    template_sizes = list(text.take(text.integer(1)))
    require(len(template_sizes) <= MAX_TEMPLATES, "there are too many templates")
    require(all(template_sizes), "a template has no pieces")

    lead, *cuts = text.rest().split(bytes([mark]))
    piece_count = len(cuts) - sum(head.entries for head in heads)
    require(piece_count >= 0, "there are too few cuts for the dictionaries")
    require(piece_count <= field_count, "there are more pieces than fields")
    require(piece_count >= sum(template_sizes), "there are too few pieces for the templates")
    pieces = [parse_piece(cut, mark, column_count) for cut in cuts[:piece_count]]
    templates, fresh = deal(pieces, template_sizes), pieces[sum(template_sizes) :]
    dictionaries = deal(cuts[piece_count:], [head.entries for head in heads])
    return Text(heads, row_count, lead, templates, fresh, dictionaries)


def parse_piece(cut: bytes, mark: int, column_count: int) -> Piece:
    require(cut != b"" and cut[0] ^ mark <= column_count, "a piece names no column")
    return Piece(cut[0] ^ mark, cut[1:])


def deal(items: list[Item], sizes: list[int]) -> list[list[Item]]:
    """The first items, in groups of these sizes."""
    return [items[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def sequence_of(text: Text, rows: bytes) -> Iterator[Piece]:
    taken = 0
    for row in rows:
        if row < MAX_TEMPLATES:
            require(row < len(text.templates), "there is no such template")
            yield from text.templates[row]
        else:
            start, taken = taken, taken + row - (MAX_TEMPLATES - 1)
            require(taken <= len(text.fresh), "there are too few fresh pieces")
            yield from text.fresh[start:taken]
    yield from text.fresh[taken:]
