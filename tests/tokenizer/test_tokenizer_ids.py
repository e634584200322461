"""The ids are those of tiktoken and of Hugging Face's tokenizers, whole or streamed."""

import itertools
import random

import pytest
import tokenizers
from peers import (
    ATOMS,
    BYTES,
    CL100K_PATTERN,
    LLAMA3_PATTERN,
    O200K_PATTERN,
    QWEN_PATTERN,
    added,
    assert_reads_change_nothing,
    assert_same_ids,
    awkward_strings,
    both_from_json,
    byte_level,
    digits,
    document,
    hugging_face,
    openai,
    sequence,
    spanning_merges,
    split_on,
    streamed,
    tokens_of,
    write_json,
    write_tiktoken,
)

from bytepair import Tokenizer, Vocabulary
from bytepair._tokenizer.patterns import _KNOWN

ONLY_BYTES = byte_level(use_regex=False)
STEPS = {
    "gpt2": byte_level(),
    "no split": ONLY_BYTES,
    "prefix space": byte_level(add_prefix_space=True),
    "prefix space alone": byte_level(add_prefix_space=True, use_regex=False),
    "each digit": sequence(digits(True), byte_level()),
    "digit runs": sequence(digits(False), byte_level()),
    "digits alone": sequence(sequence(digits(False)), ONLY_BYTES),
    "digits, gpt4": sequence(digits(False), split_on(LLAMA3_PATTERN), ONLY_BYTES),
    "gpt4, digits": sequence(split_on(LLAMA3_PATTERN), digits(True), ONLY_BYTES),
    "gpt4, gpt2": sequence(split_on(LLAMA3_PATTERN), byte_level()),
    "qwen": sequence(split_on(QWEN_PATTERN), ONLY_BYTES),
    "digits, gpt4o": sequence(digits(True), split_on(O200K_PATTERN), ONLY_BYTES),
    "inverted": sequence(split_on(LLAMA3_PATTERN, "Removed", invert=True), ONLY_BYTES),
    **{
        f"pattern {number}": sequence(split_on(pattern), ONLY_BYTES)
        for number, pattern in enumerate([*_KNOWN, CL100K_PATTERN])
    },
}
MARKERS = ["<a>", "<a><b>", "a>", "ab", "b", "  ", " a", "\n", "中文", "the end", "1 2", "'"]


@pytest.mark.parametrize("name", STEPS)
def test_each_pre_tokenizer_in_both_versions_of_the_file(name, tmp_path):
    ours, theirs = both_from_json(tmp_path, document(STEPS[name], spanning_merges()))
    texts = ["", *awkward_strings(1500)]
    assert_same_ids(ours, theirs, texts)
    assert_reads_change_nothing(ours, texts[:300], seed=1)
    rewritten = tokenizers.Tokenizer.from_file(str(tmp_path / "tokenizer.json")).to_str()
    (tmp_path / "new.json").write_text(rewritten, encoding="utf-8")
    assert_same_ids(Tokenizer.load(tmp_path / "new.json"), theirs, texts[:300])


@pytest.mark.parametrize("name", [name for name in STEPS if name.startswith("pattern")])
def test_long_stretches_of_ascii_which_are_split_64_bytes_at_a_time(name, tmp_path):
    ours, theirs = both_from_json(tmp_path, document(STEPS[name], spanning_merges()))
    rng = random.Random(0)
    atoms = [atom for atom in ATOMS if atom.isascii()]
    alphabets = [rng.sample(atoms, rng.choice([2, 3, 5, 30])) for _ in range(500)]
    alphabets += [[*"/\n\r! a"], [*"aAsL' "]] * 30
    alphabets += [[*map(chr, range(128))]] * 20 + [[*atoms, "ſ", "\x85", "²"]] * 50
    texts = ["".join(rng.choices(alphabet, k=rng.randrange(60, 300))) for alphabet in alphabets]
    assert_same_ids(ours, theirs, texts)


def test_every_short_text_is_split_as_o200k_splits_it(tmp_path):
    """Each text is a token too, so the ids show exactly where the words end."""
    alphabet = "sS中\u0301'1/! \n"
    texts = ["".join(each) for n in range(1, 5) for each in itertools.product(alphabet, repeat=n)]
    tokens = dict.fromkeys([*BYTES, *(text.encode() for text in texts)])
    ranks = {token: rank for rank, token in enumerate(tokens)}
    ours = Tokenizer.load(write_tiktoken(tmp_path, ranks), split="gpt4o")
    theirs = openai(ranks, "gpt4o")
    assert [text for text in texts if ours.encode(text) != theirs(text)] == []
    assert_reads_change_nothing(ours, [f"{text}1" for text in texts if len(text) < 4], seed=3)


def test_the_syntax_of_a_pattern_decides_its_meaning(tmp_path):
    ids = {}
    for syntax in "oniguruma", "fancy_regex":
        step = split_on({"pattern": CL100K_PATTERN, "syntax": syntax})
        content = document(step, [(b"3", b"4")], byte_level=True) | {"version": "2.0"}
        ours, theirs = both_from_json(tmp_path, content)
        assert (ids.setdefault(syntax, ours.encode("1234"))) == theirs("1234")
    assert ids["oniguruma"] != ids["fancy_regex"]


@pytest.mark.parametrize("seed", range(60))
def test_added_tokens_with_any_options(seed, tmp_path):
    rng = random.Random(seed)
    options = "single_word", "lstrip", "rstrip", "normalized", "special"
    contents = rng.sample(MARKERS, rng.randint(1, 6))
    markers = [added(text, **{key: rng.random() < 0.35 for key in options}) for text in contents]
    step = STEPS[rng.choice(["gpt2", "prefix space", "each digit", "inverted"])]
    ours, theirs = both_from_json(tmp_path, document(step, spanning_merges()[:300], markers))
    texts = list(awkward_strings(200, seed, [*contents, " ", "<b>"]))
    assert_same_ids(ours, theirs, texts)
    assert_reads_change_nothing(ours, texts[:40], seed)


def test_a_prefix_space_follows_a_stripped_line_ending(tmp_path):
    step = split_on({"pattern": LLAMA3_PATTERN, "syntax": "oniguruma"})
    content = document(step, [], [added("<a>", rstrip=True)], byte_level=True)
    content |= {"version": "2.0", "piece_normalizer": {"type": "PrefixSpace"}}
    ours, theirs = both_from_json(tmp_path, content)
    text = "<a>\nword and more"
    assert streamed(ours, text.encode(), itertools.repeat(1)) == theirs(text)


@pytest.mark.parametrize("split", ["gpt4o", "gpt4", "gpt2"])
def test_a_tiktoken_file_and_the_json_saved_from_it(split, tmp_path):
    ranks = {token: rank for rank, token in enumerate(tokens_of(spanning_merges()))}
    special = {"<|a|>": 2501, "<|é b|>": 2600}
    ours = Tokenizer.load(write_tiktoken(tmp_path, ranks), split=split, special=special)
    texts = list(awkward_strings(2000, 1, list(special)))
    assert_same_ids(ours, openai(ranks, split, special), texts)
    assert_reads_change_nothing(ours, texts[:300], seed=2)
    ours.save(tmp_path / "saved.json")
    assert_same_ids(ours, hugging_face(tmp_path / "saved.json"), texts)
    again = Tokenizer.load(tmp_path / "saved.json")
    assert_same_ids(again, openai(ranks, split, special), texts)
    assert len(ours) == len(again) == 2601
    assert ours.decode([2600]) == again.decode([2600]) == "<|é b|>"


def random_words(rng, letters):
    lengths = [*range(1, 20), 63, 64, 65, 300]
    return ["".join(rng.choices(letters, k=length)) for length in lengths for _ in range(5)]


@pytest.mark.parametrize("seed", range(20))
def test_ranks_that_no_training_would_give(seed, tmp_path):
    """Tokens may come before their parts, have several pairs of them, or have none."""
    rng = random.Random(seed)
    letters = rng.choice(["ab", "abc", "aé中"])
    source = "".join(rng.choices(letters, k=200)).encode()
    starts = rng.choices(range(150), k=120)
    tokens = sorted({source[at : at + rng.randint(2, 7)] for at in starts}) + BYTES
    rng.shuffle(tokens)
    ranks = {token: rank for rank, token in enumerate(tokens)}
    ours = Tokenizer.load(write_tiktoken(tmp_path, ranks), split="gpt4")
    words = random_words(rng, letters)
    assert_same_ids(ours, openai(ranks, "gpt4"), words)
    ours.save(tmp_path / "saved.json")
    assert_same_ids(Tokenizer.load(tmp_path / "saved.json"), openai(ranks, "gpt4"), words)


@pytest.mark.parametrize("ignore_merges", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_merges_that_no_training_would_give(seed, ignore_merges, tmp_path):
    rng = random.Random(seed)
    letters = rng.choice(["ab", "abc", "aé中"])
    parts, merges = [bytes([byte]) for byte in letters.encode()], []
    for _ in range(60):
        merges.append((rng.choice(parts), rng.choice(parts[:12])))
        parts.append(b"".join(merges[-1]))
    rng.shuffle(merges)
    tokens = list(dict.fromkeys([*tokens_of(merges), "中".encode(), b"aaa"]))
    rng.shuffle(tokens)
    content = document(merges=merges, tokens=tokens, ignore_merges=ignore_merges)
    assert_same_ids(*both_from_json(tmp_path, content), random_words(rng, letters))


def test_added_tokens_are_numbered_as_the_library_numbers_them(tmp_path):
    markers = [added("<a>", id=900), added(""), added("x", id=5), added("<b>"), added("<a>")]
    ours, theirs = both_from_json(tmp_path, document(added_tokens=markers))
    assert ours.encode("<b>x<a>") == theirs("<b>x<a>") == [257, ord("x"), 256]


def test_merges_written_as_strings(tmp_path):
    content = document(merges=[(b" ", b"a")])
    content["model"]["merges"] = ["Ġ a"]
    del content["model"]["type"]
    assert Tokenizer.load(write_json(tmp_path, content)).encode("a a") == [97, 256]


def test_the_export_of_a_vocabulary_loads(tmp_path):
    texts = [text.encode() for text in awkward_strings(300)]
    vocabulary = Vocabulary.train(texts, 500)
    vocabulary.export(tmp_path / "export.json")
    tokenizer = Tokenizer.load(tmp_path / "export.json")
    assert list(map(tokenizer.encode, texts)) == list(map(vocabulary.encode, texts))
