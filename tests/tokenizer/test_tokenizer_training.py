"""Training gives the merges of the plain algorithm, however the text comes."""

import random
from collections import Counter
from itertools import pairwise

import pytest
import regex
from peers import LLAMA3_PATTERN, TIKTOKEN_PATTERNS, assert_same_ids, awkward_strings, hugging_face
from support import LOG, PROSE, text

from bytepair import Tokenizer, _core
from bytepair._tokenizer import word_training
from bytepair._tokenizer.model import MERGE

PATTERNS = TIKTOKEN_PATTERNS | {"gpt4": LLAMA3_PATTERN}


def merged(word, pair, token):
    result = []
    for each in word:
        if result and (result[-1], each) == pair:
            result[-1] = token
        else:
            result.append(each)
    return tuple(result)


def plain_merges(texts, size, split):
    words = Counter(
        tuple(w.encode()) for text in texts for w in regex.findall(PATTERNS[split], text)
    )
    lengths = [1] * 256
    for token in range(256, size):
        pairs = Counter()
        for word, count in words.items():
            for left, right in pairwise(word):
                if lengths[left] + lengths[right] <= 128:
                    pairs[left, right] += count
        if not pairs:
            return
        best = min(pairs, key=lambda pair: (-pairs[pair], pair))
        lengths.append(lengths[best[0]] + lengths[best[1]])
        words = {merged(word, best, token): count for word, count in words.items()}
        yield (*best, token)


def merges_of(tokenizer):
    return list(tokenizer._model.each_merge())


@pytest.mark.parametrize("split", PATTERNS)
@pytest.mark.parametrize(
    ("texts", "size"),
    [
        (list(awkward_strings(150)), 400),
        (list(awkward_strings(20, seed=1)), 5000),
        (["a" * 1001, "abab" * 9, "aaa", " " * 300], 5000),
        (["the cat"] * 200_000 + ["a rare word", "a rarer one"] * 3 + ["once"], 275),
    ],
    ids=["awkward", "until the pairs run out", "runs", "rare pairs after common ones"],
)
def test_the_merges_are_the_plain_algorithm_s(texts, size, split):
    tokenizer = Tokenizer.train(texts, size, split=split)
    expected = list(plain_merges(texts, size, split))
    assert merges_of(tokenizer) == expected
    assert len(tokenizer) == 256 + len(expected)


@pytest.mark.parametrize("split", PATTERNS)
def test_the_library_loads_what_is_saved(split, tmp_path):
    special = ["<|endoftext|>", "<é>", "the end"]
    ours = Tokenizer.train([PROSE, *awkward_strings(500)], 1200, split=split, special=special)
    assert len(ours) == 1200
    assert ours.encode("".join(special), special=True) == [1197, 1198, 1199]
    ours.save(path := tmp_path / "tokenizer.json")
    texts = [PROSE.decode(), *awkward_strings(500, 1, special)]
    assert_same_ids(ours, hugging_face(path), texts)
    assert_same_ids(Tokenizer.load(path), hugging_face(path), texts)


def test_a_file_is_one_text_whatever_the_reads_and_threads(tmp_path, monkeypatch):
    data = text(200_000) + "<|end of text|>".join(awkward_strings(2000)).encode()
    (path := tmp_path / "text").write_bytes(data)
    special = ["<|end of text|>"]
    expected = merges_of(Tokenizer.train([data], 3000, special=special))
    monkeypatch.setattr(word_training, "READ_SIZE", 33_001)
    for threads in 1, 3:
        for source in path, data.decode():
            trained = Tokenizer.train(iter([source]), 3000, special=special, threads=threads)
            assert merges_of(trained) == expected


def test_special_tokens_in_the_text_part_it_and_are_not_learned():
    lines = LOG.decode().splitlines()
    joined = Tokenizer.train(["STOP".join(lines)], 501, special=["STOP"])
    assert merges_of(joined) == merges_of(Tokenizer.train(lines, 500))


def test_no_text_gives_the_bytes():
    tokenizer = Tokenizer.train([], 1000, special=["<s>"])
    assert tokenizer.encode("hi<s>", special=True) == [*b"hi", 256]
    assert len(tokenizer) == 257


def test_at_the_limit_rare_words_are_forgotten(monkeypatch):
    monkeypatch.setattr(word_training, "MAX_WORDS_WEIGHT", 20_000)
    monkeypatch.setattr(word_training, "READ_SIZE", 40_000)
    rng = random.Random(0)
    texts = [" common words " + "".join(rng.choices("ABCDEFGH", k=9)) for _ in range(20_000)]
    results = []
    for threads in 1, 3:
        with pytest.warns(RuntimeWarning, match=r"\d+ rare ones were forgotten"):
            results.append(Tokenizer.train(texts, 267, threads=threads))
    assert merges_of(results[0]) == merges_of(results[1])
    assert results[0].count(" common words") == 2
    trainer = word_training.WordTrainer(267, "gpt4", (), 1)
    trainer.count(map(trainer.reads_of, texts))
    held, forgotten = trainer.word_totals()
    assert 700 < held <= 20_000 // 14 + 2
    assert held + forgotten >= len(set(texts))


def test_counts_past_32_bits():
    splitter = Tokenizer.train([], 256)._loaded
    first, second = _core.WordCounts(1000), _core.WordCounts(1000)
    first.count(splitter, (b"xy",) * 3 + (b"cd",) * 2 + (b"ab",))
    for _ in range(25):
        second.add(first)
        first.add(second)
    merges = MERGE.iter_unpack(first.train(300, lambda size: None))
    assert [bytes(merge[:2]) for merge in merges] == [b"xy", b"cd", b"ab"]


def test_a_text_with_no_break_is_still_read():
    tokenizer = Tokenizer.train([b"a" * (6 << 20)], 300)
    assert tokenizer.count("a" * 1280) == 10


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"size": 256, "special": ["<s>"]}, ValueError, "size must be from 257"),
        ({"size": (1 << 20) + 1}, ValueError, "to 1048576"),
        ({"split": "words"}, ValueError, "'gpt4' or 'gpt2'"),
        ({"threads": 0}, ValueError, "threads"),
        ({"special": "<s>"}, TypeError, "not one str"),
        ({"special": [b"<s>"]}, TypeError, "must be a str"),
        ({"special": ["<s>", "<s>"]}, ValueError, "given twice"),
        ({"special": [""]}, ValueError, "has 0 bytes"),
        ({"special": ["é"]}, ValueError, "ordinary token's name"),
        ({"special": ["Ġthe"]}, ValueError, "ordinary token's name"),
        ({"texts": "a text"}, TypeError, "not one str"),
        ({"texts": [5]}, TypeError, "str or bytes, not int"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        Tokenizer.train(**{"texts": [PROSE], "size": 400, **options})
