"""The NFC normalizer gives the ids of Hugging Face's tokenizers, on any Python."""

import itertools
import os
import random
import unicodedata

import pytest
from peers import (
    COMBINING,
    LLAMA3_PATTERN,
    O200K_PATTERN,
    QWEN_PATTERN,
    added,
    assert_reads_change_nothing,
    assert_same_ids,
    awkward_strings,
    both_from_json,
    byte_level,
    characters,
    digits,
    document,
    sequence,
    spanning_merges,
    split_on,
    streamed,
    write_json,
)

from bytepair import BytepairError, Tokenizer
from bytepair._tokenizer import model, nfc
from bytepair._tokenizer.nfc_additions import COMPOSITIONS

NFC = {"normalizer": {"type": "NFC"}}
ONLY_BYTES = byte_level(use_regex=False)
STEPS = {
    "gpt2": byte_level(),
    "prefix space": byte_level(add_prefix_space=True),
    "digits": sequence(digits(True), byte_level()),
    "gpt4": sequence(split_on(LLAMA3_PATTERN), ONLY_BYTES),
    "qwen": sequence(split_on(QWEN_PATTERN), ONLY_BYTES),
    "gpt4o": sequence(split_on(O200K_PATTERN), ONLY_BYTES),
}
MARKERS = ["<a>", "e", "e\u0301!", "é ", " é", "K", "a;", "\u0301", "가 가", "  ", "a b", "≯", "1`"]
# No later plane has a character that NFC touches.
PLANES = range(17) if "BYTEPAIR_MODELS" in os.environ else range(3)


def combining_strings(count, seed, more_atoms=()):
    rng = random.Random(seed)
    for _ in range(count):
        atoms = [*rng.sample(COMBINING, rng.choice([2, 4, 12])), *rng.sample(" \n1a'/!", 2)]
        atoms += [*more_atoms, *(unicodedata.normalize("NFD", atom) for atom in more_atoms)]
        yield "".join(rng.choices(atoms, k=rng.choice([2, 3, 5, 20])))


@pytest.fixture
def spellers(tmp_path):
    """Ours and theirs, with ids that are the bytes of the normal text."""
    return both_from_json(tmp_path, document(ONLY_BYTES) | NFC)


def differing(spellers, texts):
    """The texts that are normalized differently. They are joined, since that is quicker."""
    ours, theirs = spellers
    joined = "\0".join(texts)
    results = (bytes(encode(joined)).split(b"\0") for encode in (ours.encode, theirs))
    return [text for text, mine, its in zip(texts, *results, strict=True) if mine != its]


@pytest.mark.parametrize("plane", PLANES)
def test_every_code_point_alone_and_between_marks(plane, spellers):
    probes = [f"{c} a\u0345{c}\u0334 {c}\u0301" for c in characters(plane) if c != "\0"]
    assert differing(spellers, probes) == []


def test_every_composite_from_its_parts_and_with_one_more_mark(spellers):
    wholes = [c for plane in (0, 1) for c in characters(plane) if unicodedata.decomposition(c)]
    wholes += map(chr, range(0xAC00, 0xD7A4))
    parts = [unicodedata.normalize("NFD", whole) for whole in wholes]
    parts += [unicodedata.normalize("NFC", each[:-1]) + each[-1] for each in parts]
    marked = [whole + mark for whole in wholes for mark in "\u0323\u11a8"]
    assert differing(spellers, [*parts, *marked]) == []


def test_characters_that_python_may_not_know(spellers):
    parts = sorted({*"".join(COMPOSITIONS), *COMPOSITIONS.values(), "\u1ae0", "\U00010efd"})
    rng = random.Random(0)
    texts = list(map("".join, itertools.product(parts, repeat=2)))
    texts += ["".join(rng.choices(parts[at : at + 8], k=5)) for at in [*range(len(parts))] * 50]
    assert differing(spellers, texts) == []


def test_long_runs_of_marks_in_any_order(spellers):
    rng = random.Random(0)
    marks = [c for c in characters(0) if unicodedata.combining(c)]
    alphabets = [rng.sample(marks, 3) + rng.sample(marks[:50], 3) for _ in range(150)]
    texts = [rng.choice(COMBINING) + "".join(rng.choices(each, k=80)) for each in alphabets]
    assert differing(spellers, texts) == []


def test_the_route_for_long_runs_is_right_for_any_text():
    for text in combining_strings(1000, 0):
        assert nfc.normalized(text + " " * 99) == nfc.normalized(text) + " " * 99


def test_more_segments_than_one_call_takes(spellers):
    ours, _ = spellers
    assert bytes(ours.encode("e\u0301 " * 40_000)) == "é ".encode() * 40_000


def test_the_longest_run_of_marks(spellers):
    """unicodedata alone would take minutes to sort this."""
    ours, _ = spellers
    count = 1 << 18
    text = "!" + "\u0301" * count + "\u0316" * count
    assert bytes(ours.encode(text)).decode() == "!" + "\u0316" * count + "\u0301" * count
    with pytest.raises(BytepairError, match=r"text 1: a run of combining characters .* 1 MiB"):
        ours.encode_many(["e\u0301", text + "\u0301"])


def test_stray_bytes_stay_and_keep_characters_apart(spellers):
    ours, _ = spellers
    mark = "\u0301".encode()
    for stray in b"\xff", b"\x80", b"\xcc", b"\xed\xa0\x80", b"\0":
        kept = b"a long line" + stray + mark + stray
        assert bytes(ours.encode(kept + b"e" + mark + stray)) == kept + "é".encode() + stray


def test_normal_text_never_reaches_python(monkeypatch, tmp_path):
    def refuse(segments):
        raise KeyboardInterrupt(segments)

    monkeypatch.setattr(model, "normalize_segments", refuse)
    tokenizer = Tokenizer.load(write_json(tmp_path, document() | NFC))
    text = "Déjà vu, Tiếng Việt, Ελλάδα, 한국어, がぎ, 红楼梦。 हिन्दी বাংলা தமிழ் ที่นี่ 👩‍👧 ❤️" * 99
    assert tokenizer.decode(tokenizer.encode(text)) == text
    for encode in tokenizer.count, lambda text: tokenizer.encode_many([text]):
        with pytest.raises(KeyboardInterrupt, match=r"b'e\\xcc\\x81\\x00'"):
            encode(text + "cafe\u0301 noir")


@pytest.mark.parametrize("name", STEPS)
def test_each_split_whole_and_in_pieces(name, tmp_path):
    ours, theirs = both_from_json(tmp_path, document(STEPS[name], spanning_merges()) | NFC)
    texts = [*combining_strings(600, 1), *awkward_strings(300, 1, COMBINING)]
    assert_same_ids(ours, theirs, texts)
    assert_reads_change_nothing(ours, texts[::3], seed=1)


@pytest.mark.parametrize("seed", range(40))
def test_added_tokens_are_found_before_or_after_normalizing(seed, tmp_path):
    rng = random.Random(seed)
    contents = rng.sample(MARKERS, rng.randint(1, 3))
    options = "single_word", "lstrip", "rstrip", "special"
    markers = [
        added(text, normalized=rng.random() < 0.6, **{key: rng.random() < 0.2 for key in options})
        for text in contents
    ]
    step = rng.choice(list(STEPS.values()))
    ours, theirs = both_from_json(tmp_path, document(step, spanning_merges()[:300], markers) | NFC)
    texts = list(combining_strings(100, seed, contents))
    assert_same_ids(ours, theirs, texts)
    assert_reads_change_nothing(ours, texts[:40], seed)


@pytest.mark.parametrize(
    ("marker", "written"),
    [("a K", "a \u212a"), ("a ;", "a \u037e"), ("a `", "a \u1fef"), ("éab cd", "e\u0301ab cd")],
)
def test_no_cut_falls_in_an_added_token_that_normalizing_makes(marker, written, tmp_path):
    content = document(added_tokens=[added(marker, normalized=True)]) | NFC
    tokenizer = Tokenizer.load(write_json(tmp_path, content))
    text = f"{written}{'.' * 30}".encode()
    assert streamed(tokenizer, text, itertools.repeat(1)) == [256, *b"." * 30]


def test_no_cut_follows_a_letter_that_normalizing_ends_with_a_mark(tmp_path):
    """The mark and the ! are then one word."""
    content = document(merges=[("\u093c".encode()[-1:], b"!")]) | NFC
    ours, theirs = both_from_json(tmp_path, content)
    text = "\u0958! and some more"
    assert 256 in theirs(text)
    assert streamed(ours, text.encode(), itertools.repeat(1)) == theirs(text)


def test_what_the_cuts_take_for_granted():
    """Nothing else becomes ASCII, and a character stays a letter, mark, number, space or none."""
    every = [c for plane in range(3) for c in characters(plane)]
    changed = {c: nfd for c in every if (nfd := unicodedata.normalize("NFD", c)) != c}
    assert {nfd for nfd in changed.values() if nfd.isascii()} == set("K;`")
    combining = {c for c in every if unicodedata.combining(c)}
    combining.update(*(parts[1:] for parts in changed.values()))
    assert {unicodedata.category(c)[0] for c in combining} == set("LM")
    for whole, parts in changed.items():
        first = unicodedata.category(parts[0])[0]
        assert first == unicodedata.category(whole)[0]
        assert len(parts) == 1 or first not in "NZ"


@pytest.mark.parametrize("name", STEPS)
def test_text_that_is_all_decomposed_is_still_cut(name, tmp_path):
    content = document(STEPS[name], added_tokens=[added(" " * 24, normalized=True)]) | NFC
    tokenizer = Tokenizer.load(write_json(tmp_path, content))
    read = unicodedata.normalize("NFD", "한국어 문장 " * 10).encode()
    assert len(list(tokenizer._pieces([read] * 20, False))) > 20


def test_threads_normalize_at_once(spellers):
    ours, _ = spellers
    texts = [f"{number} e\u0301" * 2000 for number in range(40)]
    expected = [f"{number} é".encode() * 2000 for number in range(40)]
    assert [bytes(list(ids)) for ids in ours.encode_many(texts, threads=3)] == expected


def test_added_tokens_that_normalize_alike_are_refused(tmp_path):
    markers = [added(text, normalized=True) for text in ("é!", "e\u0301!")]
    with pytest.raises(BytepairError, match="two added tokens that both normalize"):
        Tokenizer.load(write_json(tmp_path, document(added_tokens=markers) | NFC))
