"""The names that a tokenizer.json gives to tokens: a visible character stands for each byte."""

from codecs import charmap_build, charmap_decode, charmap_encode
from itertools import count


def _alphabet() -> str:
    """Visible Latin-1 stands for itself, and the rest moves past 255."""
    moved = count(256)
    visible = {*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)}
    return "".join(chr(byte if byte in visible else next(moved)) for byte in range(256))


_ALPHABET = _alphabet()
_BYTE_OF = charmap_build(_ALPHABET)


def name_of(token: bytes) -> str:
    return charmap_decode(token, "strict", _ALPHABET)[0]


def token_named(name: str) -> bytes:
    """The token's bytes, or none if the name has a character outside the alphabet."""
    try:
        return charmap_encode(name, "strict", _BYTE_OF)[0]
    except UnicodeEncodeError:
        return b""
