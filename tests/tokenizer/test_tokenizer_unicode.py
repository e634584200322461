"""Every code point is the kind of character that the peers take it for."""

import os
import sys
import unicodedata

import pytest
from peers import (
    BYTES,
    added,
    both_from_json,
    byte_level,
    characters,
    digits,
    document,
    hugging_face,
    openai,
    sequence,
    tokens_of,
    write_json,
    write_tiktoken,
)

from bytepair import Tokenizer

# Nothing is assigned between these, so only the longer run of the tests tries the rest.
PLANES = range(17) if "BYTEPAIR_MODELS" in os.environ else [0, 1, 2, 3, 14]
# A letter, a number and a mark each merge with the byte after them, if it is in the same word.
PROBES = [(probe, byte) for probe in (b"a", b"1", b"!") for byte in BYTES]
CASE_PROBES = [*PROBES, *((byte, b"B") for byte in BYTES)]


def probing(some_characters):
    return "".join(f"a{each}1{each}!{each}" for each in some_characters)


def agree(ours, theirs, text):
    """A bare bool, since pytest would take minutes to show how such lists differ."""
    return ours.encode(text) == theirs(text)


@pytest.mark.parametrize("plane", PLANES)
def test_letters_numbers_and_spaces(plane, tmp_path):
    text = probing(characters(plane))
    assert agree(*both_from_json(tmp_path, document(merges=PROBES)), text)
    ranks = {token: rank for rank, token in enumerate(tokens_of(PROBES))}
    ours = Tokenizer.load(write_tiktoken(tmp_path, ranks), split="gpt4")
    assert agree(ours, openai(ranks, "gpt4"), text)


@pytest.mark.parametrize("plane", PLANES)
def test_capitals_small_letters_and_marks(plane, tmp_path):
    """A small letter joins the a before it, a capital the Bb after it, and a mark joins both."""
    ranks = {token: rank for rank, token in enumerate(tokens_of(CASE_PROBES))}
    ours = Tokenizer.load(write_tiktoken(tmp_path, ranks), split="gpt4o")
    text = "".join(f"a{each}1{each}!!{each}\nA{each}Bb\n" for each in characters(plane))
    assert agree(ours, openai(ranks, "gpt4o"), text)
    if "BYTEPAIR_MODELS" in os.environ:
        ours.save(tmp_path / "saved.json")
        assert agree(ours, hugging_face(tmp_path / "saved.json"), text)


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="its Unicode is newer than the tables'")
def test_digits_and_stripped_spaces(tmp_path):
    """The library takes these from a later Unicode, so only characters that are assigned count."""
    assigned = [each for plane in (0, 1) for each in characters(plane)]
    assigned = [each for each in assigned if unicodedata.category(each) != "Cn"]
    step = sequence(digits(True), byte_level(use_regex=False))
    content = document(step, PROBES, [added("<x>", lstrip=True, rstrip=True)])
    text = "".join(f"a{each}<x>{each}" for each in assigned)
    assert agree(*both_from_json(tmp_path, content), text)


def test_word_characters(tmp_path):
    """tiktoken's engine gives \\w, which is what `single_word` looks for."""
    import tiktoken

    ranks = {token: rank for rank, token in enumerate(BYTES)}
    matcher = tiktoken.Encoding("w", pat_str=r"\w+", mergeable_ranks=ranks, special_tokens={})
    everything = [each for plane in PLANES for each in characters(plane)]
    expected = matcher.decode(matcher.encode_ordinary("".join(everything)))
    content = document(added_tokens=[added("<x>", single_word=True)])
    tokenizer = Tokenizer.load(write_json(tmp_path, content))
    ids = tokenizer.encode_many(f"{each}<x>" for each in everything)
    found = "".join(each for each, its in zip(everything, ids, strict=True) if its[-1] != 256)
    assert len(found) == len(expected) > 140_000
    assert set(found) == set(expected)


@pytest.mark.parametrize(
    "stray",
    [
        b"\x80",
        b"\xc1\x81",  # an overlong A
        b"\xe0\x83\xa9",  # an overlong é
        b"\xf0\x84\xb8\xad",  # an overlong 中
        b"\xe4\xb8",
        b"\xf0\xa0\x80",
        b"\xed\xa0\x80",
        b"\xf4\x90\x80\x80",
        b"\xf8\xa0\x80\x80",
    ],
)
def test_a_byte_that_is_no_character_splits_as_punctuation(stray, tmp_path):
    tokenizer = Tokenizer.load(write_json(tmp_path, document(merges=PROBES)))
    assert tokenizer.encode(b"a" + stray) == [*b"a", *stray]
    assert tokenizer.encode(b"1" + stray) == [*b"1", *stray]
    assert tokenizer.encode(b"!" + stray) == [256 + 2 * 256 + stray[0], *stray[1:]]
