"""Vocabularies: loading one, finding token ids, training, and decoding bare records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import pairwise
from zlib import crc32

from bytepair._errors import TruncatedError
from bytepair._reference.bits import CLASSES, Bits, Model, read_array, read_member, read_model
from bytepair._reference.cursor import Cursor, require

MAGIC = b"\x89BPV"
MAX_FILE_SIZE = 8 * 2**20
MAX_TOKEN_COUNT = 2**20
MAX_TOKEN_SIZE = 128
BYTE_TOKENS = [bytes([value]) for value in range(256)]
PLAIN_MARK = b"\xff"

Pair = tuple[int, int]


@dataclass(frozen=True)
class Vocabulary:
    id: bytes
    merges: list[Pair]  # the parts of each token from 256 on
    model: Model
    lists: list[list[bytes]]


def load(data: bytes) -> Vocabulary:
    """Read a .bpv file. Raises BytepairError if it breaks any rule."""
    require(len(data) <= MAX_FILE_SIZE, "the vocabulary is over 8 MiB")
    file = Cursor(data, TruncatedError("the vocabulary is cut short"))
    require(file.take(4) == MAGIC, "this is not a bytepair vocabulary")
    require(file.integer(4) == 1, "the version needs a newer decoder")
    token_count = file.integer(4)
    body_size = file.integer(4)
    bits = Bits(file.take(body_size))
    actual_check = crc32(file.since(0))
    require(file.integer(4) == actual_check, "the vocabulary fails its check")
    require(file.at_end(), "something follows the vocabulary's check")
    require(256 <= token_count <= MAX_TOKEN_COUNT, "the token count is out of range")

    merges = [read_merge(bits, token) for token in range(256, token_count)]
    classes = read_array(bits, token_count, CLASSES)
    model = read_model(bits, extra=0, longest=12)
    require(bits.at_end(), "something follows the model")

    lists: list[list[bytes]] = [[] for _ in range(model.list_count)]
    for token, token_class in zip(spell_tokens(merges), classes, strict=True):
        lists[model.list_number(token[0], token_class)].append(token)
    for code in model.codes:
        has_word, has_member = list(map(bool, code.lengths)), list(map(bool, lists))
        require(has_word == has_member, "a code does not match the lists")
        require(code.fullness <= Fraction(255, 256), "a code leaves no room for eight one bits")
    return Vocabulary(sha256(data).digest()[:8], merges, model, lists)


def read_merge(bits: Bits, token: int) -> Pair:
    width = (token - 1).bit_length()
    left, right = bits.field(width), bits.field(width)
    require(left < token and right < token, "a token is not made of earlier ones")
    return left, right


def spell_tokens(merges: list[Pair]) -> list[bytes]:
    tokens = list(BYTE_TOKENS)
    for left, right in merges:
        tokens.append(tokens[left] + tokens[right])
        require(len(tokens[-1]) <= MAX_TOKEN_SIZE, "a token is too long")
    require(len(set(tokens)) == len(tokens), "two tokens have the same bytes")
    return tokens


def encode(data: bytes, merges: list[Pair]) -> list[int]:
    """The token ids of some bytes."""
    token_of = {pair: token for token, pair in enumerate(merges, 256)}
    ids = list(data)
    while choices := [
        (token_of[pair], place) for place, pair in enumerate(pairwise(ids)) if pair in token_of
    ]:
        token, place = min(choices)
        ids[place : place + 2] = [token]
    return ids


def train(samples: Iterable[bytes], size: int) -> list[Pair]:
    """The merges of a vocabulary of `size` tokens, or of fewer if the pairs run out."""
    sequences = [list(sample) for sample in samples]
    tokens = list(BYTE_TOKENS)
    merges: list[Pair] = []
    while len(tokens) < size:
        counts = Counter(pair for ids in sequences for pair in pairwise(ids))
        taken = set(tokens)
        ranking = [
            (-count, left, right)
            for (left, right), count in counts.items()
            if len(joined := tokens[left] + tokens[right]) <= MAX_TOKEN_SIZE and joined not in taken
        ]
        if not ranking:
            break
        _, left, right = min(ranking)
        sequences = [replace_pair(ids, (left, right), len(tokens)) for ids in sequences]
        tokens.append(tokens[left] + tokens[right])
        merges.append((left, right))
    return merges


def replace_pair(ids: list[int], pair: Pair, token: int) -> list[int]:
    replaced: list[int] = []
    for right in ids:
        if replaced and (replaced[-1], right) == pair:
            replaced[-1] = token
        else:
            replaced.append(right)
    return replaced


def decode(record: bytes, vocabulary: Vocabulary) -> bytes:
    """The output of a bare record. Raises BytepairError if the record is invalid."""
    if record.startswith(PLAIN_MARK):
        return record[1:]
    bits = Bits(record)
    output = bytearray()
    while not bits.at_end():
        list_number = vocabulary.model.current_code(output).read(bits)
        output += read_member(bits, vocabulary.lists[list_number])
    return bytes(output)
