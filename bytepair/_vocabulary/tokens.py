"""The bytes that tokens stand for."""

import operator
from collections.abc import Iterable
from itertools import islice

from bytepair._errors import UnusableInputError

# bytes.join() takes 80 bytes of memory for each part, so a long list is joined in slices.
_IDS_PER_JOIN = 1 << 14


def spell_tokens(merges: Iterable[tuple[int, int]]) -> list[bytes]:
    """By id: the 256 bytes, and then for each merge its two parts joined."""
    tokens = [bytes([byte]) for byte in range(256)]
    for left, right in merges:
        tokens.append(tokens[left] + tokens[right])
    return tokens


def join_tokens(spellings: dict[int, bytes], ids: Iterable[int], hint: str = "") -> bytes:
    tokens, pieces = map(spellings.__getitem__, map(operator.index, ids)), []
    try:
        while some := list(islice(tokens, _IDS_PER_JOIN)):
            pieces.append(b"".join(some))
    except KeyError as error:
        raise UnusableInputError(f"no token has the id {error.args[0]}{hint}") from None
    return b"".join(pieces)
