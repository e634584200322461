"""NFC as Unicode 17.0 defines it, whichever version `unicodedata` has.

A segment is a base and the characters that combine with it. _native/tokenizer/nfc.c finds those
that may change. It passes no character that is later than 17.0, so a newer Python changes nothing.
"""

import re
import unicodedata
from itertools import groupby

from bytepair._tokenizer.nfc_additions import COMBINING_CLASSES, COMPOSITIONS, DECOMPOSITIONS

# unicodedata sorts a run of marks in quadratic time, so it is given no longer segment than this.
_LONGEST_QUICK = 64
_RECENT = {
    *COMBINING_CLASSES,
    *DECOMPOSITIONS,
    *(part for pair in COMPOSITIONS for part in pair if part > "\uffff"),
}
_HAS_RECENT = re.compile(f"[{''.join(sorted(_RECENT))}]").search


def normalize_segments(joined: bytes) -> bytes:
    """Both are UTF-8, with a zero byte after each segment."""
    text = joined.decode()
    segments = text.split("\0")
    if max(map(len, segments)) <= _LONGEST_QUICK and not _HAS_RECENT(text):
        return unicodedata.normalize("NFC", text).encode()
    return "\0".join(map(normalized, segments)).encode()


def normalized(text: str) -> str:
    if len(text) <= _LONGEST_QUICK and not _HAS_RECENT(text):
        return unicodedata.normalize("NFC", text)
    return _composed(_decomposed(text))


def _combining_class(character: str) -> int:
    return COMBINING_CLASSES.get(character) or unicodedata.combining(character)


def _decomposed(text: str) -> list[str]:
    parts = "".join(DECOMPOSITIONS.get(c) or unicodedata.normalize("NFD", c) for c in text)
    runs = groupby(parts, lambda character: _combining_class(character) == 0)
    return [character for _, run in runs for character in sorted(run, key=_combining_class)]


def _composite(pair: str) -> str | None:
    whole = COMPOSITIONS.get(pair) or unicodedata.normalize("NFC", pair)
    return whole if len(whole) == 1 else None


def _composed(characters: list[str]) -> str:
    """A character may join the last starter unless one between them has as high a class."""
    kept: list[str] = []
    starter: int | None = None
    highest_between = -1
    for character in characters:
        its_class = _combining_class(character)
        is_blocked = highest_between >= its_class
        if (
            starter is not None
            and not is_blocked
            and (whole := _composite(kept[starter] + character))
        ):
            kept[starter] = whole
            continue
        if its_class == 0:
            starter = len(kept)
        highest_between = its_class or -1
        kept.append(character)
    return "".join(kept)
