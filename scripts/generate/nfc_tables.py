"""Write nfc_tables.c and nfc_additions.py. It needs Python 3.11, and unicodedata2==17.0.0.

The version is that of the normalizer in tokenizers. Another would change ids. The additions are
what it has beyond the `unicodedata` of the oldest Python that bytepair runs on.
"""

import sys
import textwrap
import unicodedata
from pathlib import Path

import unicodedata2

PACKAGE = Path(__file__).resolve().parents[2] / "bytepair"
VERSION, OLDEST_VERSION = "17.0.0", "14.0.0"
HEADING = f"Written by scripts/generate/nfc_tables.py, from Unicode {VERSION}."

# These are as in nfc_tables.h.
PLAIN, BASE, JOINER, UNSTABLE = range(4)
ROLE_BITS, HIGHEST_RANK = 2, 63
PAGE_SIZE, PAGE_COUNT = 128, 0x5F5

CHARACTERS = list(map(chr, range(sys.maxunicode + 1)))
CLASSES = sorted(set(map(unicodedata2.combining, CHARACTERS)))


def nfc(text: str) -> str:
    return str(unicodedata2.normalize("NFC", text))


def nfd(text: str) -> str:
    return str(unicodedata2.normalize("NFD", text))


def composites() -> dict[str, str]:
    """The character that NFC makes of each pair."""
    found = {}
    for character in CHARACTERS:
        if (parts := nfd(character)) != character and nfc(character) == character:
            if unicodedata2.name(character, "").startswith("HANGUL SYLLABLE"):
                pair = nfc(parts[:-1]) + parts[-1]
            else:
                codes = unicodedata2.decomposition(character).split()
                pair = "".join(chr(int(code, 16)) for code in codes)
            found[pair] = character
    return found


def entry(character: str, firsts: set[str], seconds: set[str]) -> int:
    parts = nfd(character)
    rank = CLASSES.index(unicodedata2.combining(parts[0]))
    is_base, joins = character in firsts or parts != character, parts[0] in seconds
    if joins and is_base:
        return HIGHEST_RANK << ROLE_BITS | UNSTABLE
    if nfc(character) != character:
        return rank << ROLE_BITS | UNSTABLE
    return rank << ROLE_BITS | (JOINER if joins else BASE if is_base else PLAIN)


def wrapped(numbers: list[int]) -> str:
    return textwrap.fill(", ".join(map(str, numbers)), 93)


def c_source(pairs: dict[str, str]) -> str:
    firsts, seconds = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    entries = [entry(character, firsts, seconds) for character in CHARACTERS]
    assert len(CLASSES) <= HIGHEST_RANK
    assert not any(entries[PAGE_SIZE * PAGE_COUNT :])
    pages: dict[bytes, int] = {}
    numbers = [
        pages.setdefault(bytes(entries[start : start + PAGE_SIZE]), len(pages))
        for start in range(0, PAGE_SIZE * PAGE_COUNT, PAGE_SIZE)
    ]
    rows = ",\n".join("{" + wrapped(list(page.rstrip(b"\0")) or [0]) + "}" for page in pages)
    return (
        f"/* {HEADING} */\n"
        '#include "nfc_tables.h"\n\n'
        "/* clang-format off */\n"
        "const uint8_t nfc_page_numbers[NFC_PAGES] = {\n"
        f"{textwrap.indent(wrapped(numbers), '    ')},\n}};\n\n"
        "const uint8_t nfc_pages[][NFC_PAGE_SIZE] = {\n"
        f"{textwrap.indent(rows, '    ')},\n}};\n"
    )


def python_source(pairs: dict[str, str]) -> str:
    def table(name: str, items: dict[str, str] | dict[str, int]) -> str:
        lines = "".join(f"    {key!a}: {value!a},\n" for key, value in items.items())
        return f"{name} = {{\n{lines}}}\n".replace("'", '"')

    recent = [each for each in CHARACTERS if unicodedata.category(each) == "Cn"]
    classes = {each: number for each in recent if (number := unicodedata2.combining(each))}
    decompositions = {each: nfd(each) for each in recent if nfd(each) != each}
    compositions = {pair: whole for pair, whole in pairs.items() if whole in decompositions}
    return (
        f'"""What NFC has gained since Unicode {OLDEST_VERSION}.\n\n{HEADING}\n"""\n\n'
        + table("COMBINING_CLASSES", classes)
        + table("DECOMPOSITIONS", decompositions)
        + table("COMPOSITIONS", compositions)
    )


if __name__ == "__main__":
    for module, version in (unicodedata2, VERSION), (unicodedata, OLDEST_VERSION):
        if module.unidata_version != version:
            sys.exit(f"{module.__name__} must have Unicode {version}, not {module.unidata_version}")
    all_pairs = composites()
    (PACKAGE / "_native/tokenizer/nfc_tables.c").write_text(c_source(all_pairs))
    (PACKAGE / "_tokenizer/nfc_additions.py").write_text(python_source(all_pairs))
