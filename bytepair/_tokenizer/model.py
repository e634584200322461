"""What a tokenizer is made of, whichever file it came from, and the limits on that."""

import json
import struct
from collections.abc import Iterator
from enum import IntEnum, IntFlag
from typing import NamedTuple

from bytepair import _core
from bytepair._errors import UnusableInputError
from bytepair._format.levels import MIB
from bytepair._tokenizer.nfc import normalize_segments
from bytepair._vocabulary.file import MAX_TOKENS

MAX_FILE_SIZE = 64 * MIB
MAX_MERGES = 1 << 21
LONGEST_TOKEN = 1 << 16
LONGEST_MARKER = 256

# The ids of the left part, the right part, and the token that they make.
MERGE = struct.Struct("=3I")


class Rule(IntEnum):
    """A way to split text. _native/tokenizer/split.h explains them."""

    NONE = 0
    EACH_DIGIT = 1
    DIGIT_RUNS = 2
    GPT2 = 3
    GPT4 = 4
    GPT4_TIKTOKEN = 5
    GPT4_LONG_NUMBERS = 6
    QWEN = 7
    GPT4O = 8


class Option(IntFlag):
    """How a marker is matched. _native/tokenizer/markers.h explains them."""

    SPECIAL = 1
    SINGLE_WORD = 2
    STRIPS_LEFT = 4
    STRIPS_RIGHT = 8
    SECOND_PASS = 16


class Marker(NamedTuple):
    """An added token: it is found in the text before that is split into words."""

    text: bytes
    id: int
    options: Option


class Model(NamedTuple):
    tokens: tuple[bytes, ...]  # by id; empty where no word can have that id
    merges: bytes  # a MERGE for each, by rank
    markers: tuple[Marker, ...]
    rules: tuple[Rule, Rule]  # the second splits what the first gives
    adds_space: bool = False
    whole_words: bool = False  # a word that is a token is that token, whatever the merges make
    unreachable: tuple[tuple[int, bytes], ...] = ()  # ids that decode, though no text gives them
    normalizes: bool = False  # to NFC

    def load(self) -> _core.LoadedTokenizer:
        return _core.LoadedTokenizer(
            self.tokens,
            self.merges,
            self.markers,
            self.rules,
            self.adds_space,
            self.whole_words,
            normalize_segments if self.normalizes else None,
        )

    def each_merge(self) -> Iterator[tuple[int, int, int]]:
        return MERGE.iter_unpack(self.merges)

    def id_count(self) -> int:
        return max([len(self.tokens), *(marker.id + 1 for marker in self.markers)])

    def spellings(self) -> dict[int, bytes]:
        """What each id decodes to."""
        spellings = {token_id: token for token_id, token in enumerate(self.tokens) if token}
        spellings.update(self.unreachable)
        # A marker may share its id with a token of other bytes, if its text is that token's name.
        merged = {token_id for _, _, token_id in self.each_merge()}
        for marker in self.markers:
            if marker.id not in merged and len(spellings.get(marker.id, b"")) != 1:
                spellings[marker.id] = marker.text
        return spellings


def quoted(value: object) -> str:
    """A short and printable form of something from a file."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, default=repr)
    return text if len(text) <= 200 else f"{text[:200]}..."


def checked_id(value: object, owner: object) -> int:
    if type(value) is not int or not 0 <= value < MAX_TOKENS:
        raise UnusableInputError(
            f"the id of {quoted(owner)} is {quoted(value)}; ids are from 0 to {MAX_TOKENS - 1}"
        )
    return value


def check_lengths(tokens: tuple[bytes, ...]) -> None:
    if len(longest := max(tokens, key=len)) > LONGEST_TOKEN:
        raise UnusableInputError(
            f"token {tokens.index(longest)} has {len(longest)} bytes; the limit is {LONGEST_TOKEN}"
        )


def name_clash(content: str) -> UnusableInputError:
    """A tokenizer.json could not tell the two tokens apart."""
    return UnusableInputError(f"the special token {content!r} is an ordinary token's name")


def marker_text(content: str) -> bytes:
    if not isinstance(content, str):
        raise TypeError(f"a special token must be a str, not {type(content).__name__}")
    try:
        text = content.encode()
    except UnicodeEncodeError:
        raise UnusableInputError(f"the token {quoted(content)} holds a lone surrogate") from None
    if not 1 <= len(text) <= LONGEST_MARKER:
        raise UnusableInputError(
            f"the token {quoted(content)} has {len(text)} bytes;"
            f" an added or special token has 1 to {LONGEST_MARKER}"
        )
    return text
