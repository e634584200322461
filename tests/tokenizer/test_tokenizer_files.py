"""What is refused when a tokenizer is loaded, and that nothing else can go wrong."""

import copy
import json
import os
import random
import time

import pytest
from peers import (
    BYTES,
    LLAMA3_PATTERN,
    added,
    byte_level,
    digits,
    document,
    sequence,
    split_on,
    tiktoken_content,
    write_json,
    write_tiktoken,
)
from systems import on_posix

from bytepair import BytepairError, Tokenizer, Vocabulary
from bytepair._tokenizer.model import Marker, Model, Option, Rule

RANKS = {token: rank for rank, token in enumerate([*BYTES, b"ab", b"abc"])}
LINES = tiktoken_content(RANKS)
NFC = {"type": "NFC"}
GOOD = document(
    sequence(digits(True), split_on(LLAMA3_PATTERN), byte_level(use_regex=False)),
    [(b"a", b"b"), (b"ab", b"c"), (b" ", b"a")],
    [added("<s>", special=True), added("<m>", lstrip=True, normalized=True)],
)


def changed(path, value):
    content = place = copy.deepcopy(GOOD)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        place = place[key]
    place[last] = value
    return content


def refusal(path, **options):
    with pytest.raises(BytepairError) as caught:
        Tokenizer.load(path, **options)
    assert isinstance(caught.value, ValueError)
    return str(caught.value)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("version", "3.0", 'version "3.0"'),
        ("model.type", "Unigram", 'model "Unigram"'),
        ("model", {"vocab": {}, "max_input_chars_per_word": 100}, "WordPiece"),
        ("model.dropout", 0.1, "dropout"),
        ("model.continuing_subword_prefix", "##", "continuing_subword_prefix"),
        ("model.end_of_word_suffix", "</w>", "end_of_word_suffix"),
        ("a_new_stage", {"type": "New"}, "a_new_stage"),
        ("normalizer", {"type": "NFKC"}, 'normalizer "NFKC"'),
        ("normalizer", NFC | {"stream_safe": True}, "stream_safe"),
        ("piece_normalizer", NFC, 'piece_normalizer "NFC"'),
        ("normalizer", {"type": "Sequence", "normalizers": [NFC, {"type": "Strip"}]}, "Strip"),
        ("piece_normalizer", {"type": "Metaspace"}, "Metaspace"),
        ("pre_tokenizer", None, "no ByteLevel"),
        ("pre_tokenizer", {"type": "Whitespace"}, "Whitespace"),
        ("pre_tokenizer", sequence(byte_level(), digits(True)), '"Digits" after ByteLevel'),
        ("pre_tokenizer.pretokenizers.1", split_on("[a-z]+"), 'pattern "[a-z]+"'),
        ("pre_tokenizer.pretokenizers.1.pattern", {"String": "-"}, 'string "-"'),
        ("pre_tokenizer.pretokenizers.1.behavior", "Removed", "Removed"),
        ("pre_tokenizer.pretokenizers.2.add_prefix_space", True, "add_prefix_space"),
        ("pre_tokenizer.pretokenizers.2.use_regex", True, "more than two"),
        ("added_tokens.0.greedy", True, "greedy"),
    ],
)
def test_what_would_change_the_ids_is_refused_by_name(path, value, words, tmp_path):
    message = refusal(write_json(tmp_path, changed(path, value)))
    assert message.startswith("unsupported tokenizer.json")
    assert words in message


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("normalizer", {"type": "Sequence", "normalizers": []}),
        ("post_processor", {"type": "RobertaProcessing", "sep": ["<s>", 1], "cls": ["<s>", 1]}),
        ("normalizer", {"type": "Sequence", "normalizers": [NFC, NFC]}),
        ("truncation", {"max_length": 1, "strategy": "LongestFirst", "stride": 0}),
        ("padding", {"strategy": {"Fixed": 64}}),
        ("model.dropout", 0.0),
        ("model.end_of_word_suffix", ""),
        ("model.unk_token", "<s>"),
    ],
)
def test_what_changes_no_id_of_the_text_is_accepted(path, value, tmp_path):
    assert Tokenizer.load(write_json(tmp_path, changed(path, value))).encode("abc a") == [257, 258]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("model", None, "has no model"),
        ("model.vocab", [], "vocab in the model is a list, not an object"),
        ("model.vocab", {}, "vocab is empty"),
        ("model.vocab.a", 98, "both have the id 98"),
        ("model.vocab.a", -1, 'the id of "a" is -1'),
        ("model.vocab.a", 1 << 20, "ids are from 0 to 1048575"),
        ("model.vocab.a", True, "is true"),
        ("model.vocab.a", 1.5, "is 1.5"),
        ("model.vocab.a", 259, "an id in use"),
        ("model.merges.1", "a b c", 'merge 1 is "a b c", not two tokens'),
        ("model.merges.1", ["a", ""], "not two tokens"),
        ("model.merges.1", ["a", 1], "not two tokens"),
        ("model.merges.1", ["b", "c"], 'merge 1 needs "bc"'),
        ("added_tokens.0", "<s>", "added token 0 is"),
        ("added_tokens.0.content", "x" * 257, "has 257 bytes"),
        ("added_tokens.0.content", "\ud800", "lone surrogate"),
        ("added_tokens.0.lstrip", "yes", "not true or false"),
    ],
)
def test_a_malformed_json_names_its_fault(path, value, words, tmp_path):
    assert words in refusal(write_json(tmp_path, changed(path, value)))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "it is empty"),
        (b"<!DOCTYPE html>\n", "not a tokenizer.json or a .tiktoken file"),
        (b"version https://git-lfs.github.com/spec/v1\n", "not a tokenizer.json"),
        (b"[1]", "the file is a list"),
        (b'{"model": {', "line 1 column 12"),
        (b'{"a": "\xff"}', "0xff"),
        (b"[" * 100_000, "nests too deep"),
        (b"[" + b"[]," * (1 << 22), "more values than the limit"),
        (LINES + b"YWE=\n", "line 259 is not a token"),
        (LINES + b"Y!WE= 300\n", "line 259 is not a token"),
        (LINES + b"YWE= 1048576\n", "rank on line 259"),
        (LINES + b"YWE= -1\n", "rank on line 259"),
        (LINES + b"YWE= 7\n", "line 259 repeats a rank"),
        (LINES + b"YWI= 300\n", "line 259 repeats a token"),
        (LINES + b"YWFh" * 21846 + b" 300\n", "token 300 has 65538 bytes"),
        (b"YQ== 0\nYWI= 1\n", "the byte 0x62"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_names_its_fault(content, words, tmp_path):
    (tmp_path / "file").write_bytes(content)
    assert words in refusal(tmp_path / "file")


@on_posix("/dev/zero")
def test_an_endless_file_is_refused():
    assert "64 MiB" in refusal("/dev/zero")


def test_a_vocabulary_is_named(tmp_path):
    Vocabulary.train([], 256).save(tmp_path / "words.bpv")
    assert "Vocabulary.load" in refusal(tmp_path / "words.bpv")


def test_a_byte_order_mark_and_windows_line_endings(tmp_path):
    for content, options in (json.dumps(GOOD, indent=1).encode(), {}), (LINES, {"split": "gpt2"}):
        (tmp_path / "file").write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
        assert Tokenizer.load(tmp_path / "file", **options).encode("abc") == [257]


def test_an_empty_token(tmp_path):
    (tmp_path / "file").write_bytes(LINES + b"= 258\n")
    tokenizer = Tokenizer.load(tmp_path / "file", split="gpt2", special={"<a b>": 259})
    assert tokenizer.decode([257, 258, 259]) == "abc<a b>"


def test_the_options_of_a_tiktoken_file(tmp_path):
    path = write_tiktoken(tmp_path, RANKS)
    assert "split='gpt4o', 'gpt4' or 'gpt2'" in refusal(path)
    assert "another token's" in refusal(path, split="gpt2", special={"<s>": 5})
    assert "ordinary token's name" in refusal(path, split="gpt2", special={"ab": 300})
    assert "has 0 bytes" in refusal(path, split="gpt2", special={"": 300})
    with pytest.raises(ValueError, match="'gpt4' or 'gpt2', not 'o200k'"):
        Tokenizer.load(path, split="o200k")
    with pytest.raises(TypeError, match="map tokens to ids"):
        Tokenizer.load(path, split="gpt2", special=["<s>"])
    with pytest.raises(ValueError, match="has its own"):
        Tokenizer.load(write_json(tmp_path, GOOD), split="gpt2")


def test_a_loaded_json_is_saved_as_it_was(tmp_path):
    path = write_json(tmp_path, changed("post_processor", {"type": "ByteLevel"}))
    Tokenizer.load(path).save(tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == path.read_bytes()


ODD_VALUES = [
    *(None, True, False, 0, -1, 7, 300, 1 << 70, 0.5, float("nan"), [], {}, [[]], ["a", "a"]),
    *("", " ", "a", "a b", "é", "\ud800", "Sequence", "Split", "Digits", "ByteLevel", "2.0"),
    *(byte_level(add_prefix_space=True), added("a", rstrip=True), {"pattern": LLAMA3_PATTERN}),
]


def mutate(rng, value):
    while value and isinstance(value, dict | list):
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if isinstance(value[key], dict | list) and rng.random() < 0.85:
            value = value[key]
            continue
        odd, choice = copy.deepcopy(rng.choice(ODD_VALUES)), rng.random()
        if choice < 0.6:
            value[key] = odd
        elif choice < 0.8 and isinstance(value, dict):
            value[str(odd)] = value.pop(key)
        else:
            del value[key]
        return


def forged_file(rng):
    content = copy.deepcopy(GOOD | {"normalizer": rng.choice([None, NFC])})
    for _ in range(rng.randint(0, 3)):
        mutate(rng, content)
    is_json = rng.random() < 0.7
    data = bytearray(json.dumps(content).encode() if is_json else LINES)
    for _ in range(rng.choice([0, 0, 0, 1] if is_json else [1, 2, 3])):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 9)] = rng.choices(
            b'AY=09 \n\r\0\xff"{[,', k=rng.randint(0, 3)
        )
    return bytes(data), None if is_json else "gpt4"


def test_a_forged_file_is_refused_or_works():
    """scripts/check/fuzz.sh runs this for as long as it is told to."""
    seconds = float(os.environ.get("BYTEPAIR_FUZZ_SECONDS", 0))
    rng, deadline = random.Random(None if seconds else 0), time.monotonic() + seconds
    tried = worked = 0
    while tried < 600 or time.monotonic() < deadline:
        content, split = forged_file(rng)
        tried += 1
        try:
            tokenizer = Tokenizer._from_source(content, split, None)
            ids = tokenizer.encode("abc ab<s> <m>e\u0301é12", special=True)
        except BytepairError as error:
            assert str(error).isprintable(), content
        else:
            assert "".join(tokenizer.decode(ids).split()).endswith("12"), content
            assert max(ids) < len(tokenizer), content
            worked += 1
    print(f"{tried} forged tokenizers, of which {worked} worked")
    assert tried / 10 < worked < tried * 0.9


@pytest.mark.parametrize("cut", [slice(1, None), slice(-1)])
def test_the_core_refuses_a_marker_that_would_cut_a_character(cut):
    """No file can hold one. Reading in pieces would give other ids than reading all at once."""

    def load(text):
        marker = Marker(text, 1, Option.SPECIAL)
        return Model((b"a",), b"", (marker,), (Rule.GPT4, Rule.GPT4)).load()

    whole = "人é\U0010ffff".encode()
    load(whole)
    with pytest.raises(ValueError):
        load(whole[cut])
