"""Write bytepair/_native/tokenizer/unicode_tables.c. It needs `pip install unicodedata2==16.0.0`.

The version is that of the regex engines in tiktoken and tokenizers. Another would change ids.
"""

import sys
import textwrap
from pathlib import Path

import unicodedata2

TARGET = Path(__file__).resolve().parents[2] / "bytepair/_native/tokenizer/unicode_tables.c"
VERSION = "16.0.0"

# These are as in characters.h.
OTHER, LETTER, NUMBER, SPACE, NEWLINE = range(5)
WORD_CHARACTER, UPPER, LOWER = 8, 16, 32
PAGE_SIZE, PAGE_COUNT = 256, 0xE02

# What the general categories do not tell: the controls that are White_Space, the two
# Join_Control characters, and the enclosed letters that are Alphabetic.
SPACING_CONTROLS = "\t\v\f\x85"
JOINERS = "\u200c\u200d"
ALPHABETIC_SYMBOLS = [(0x24B6, 0x24E9), (0x1F130, 0x1F149), (0x1F150, 0x1F169), (0x1F170, 0x1F189)]


def kind_of(character: str) -> int:
    if character in "\r\n":
        return NEWLINE
    if character in SPACING_CONTROLS:
        return SPACE
    return {"L": LETTER, "N": NUMBER, "Z": SPACE}.get(unicodedata2.category(character)[0], OTHER)


def is_word_character(character: str) -> bool:
    """Whether \\w matches it, as Unicode Technical Standard 18 defines that."""
    return (
        unicodedata2.category(character).startswith(("L", "M", "Nd", "Nl", "Pc"))
        or character in JOINERS
        or any(first <= ord(character) <= last for first, last in ALPHABETIC_SYMBOLS)
    )


def case_of(character: str) -> int:
    category = unicodedata2.category(character)
    if category.startswith(("Lm", "Lo", "M")):
        return UPPER | LOWER
    return {"Lu": UPPER, "Lt": UPPER, "Ll": LOWER}.get(category, 0)


def entry(code_point: int) -> str:
    character = chr(code_point)
    word_bit = WORD_CHARACTER * is_word_character(character)
    return chr(ord("@") + kind_of(character) + word_bit + case_of(character))


def source() -> str:
    entries = "".join(map(entry, range(sys.maxunicode + 1)))
    assert set(entries[PAGE_SIZE * PAGE_COUNT :]) == {"@"}
    pages: dict[str, int] = {}
    numbers = [
        pages.setdefault(entries[start : start + PAGE_SIZE], len(pages))
        for start in range(0, PAGE_SIZE * PAGE_COUNT, PAGE_SIZE)
    ]
    index = textwrap.fill(", ".join(map(str, numbers)), 96)
    rows = ",\n".join("\n".join(f'"{line}"' for line in textwrap.wrap(page, 86)) for page in pages)
    return (
        f"/* Written by scripts/generate/unicode_tables.py, from Unicode {VERSION}. */\n"
        '#include "characters.h"\n\n'
        "/* clang-format off */\n"
        "const uint8_t unicode_page_numbers[UNICODE_PAGES] = {\n"
        f"{textwrap.indent(index, '    ')},\n}};\n\n"
        "const uint8_t unicode_pages[][UNICODE_PAGE_SIZE + 1] = {\n"
        f"{textwrap.indent(rows, '    ')},\n}};\n"
    )


if __name__ == "__main__":
    if unicodedata2.unidata_version != VERSION:
        sys.exit(f"this needs Unicode {VERSION}, not {unicodedata2.unidata_version}")
    TARGET.write_text(source())
