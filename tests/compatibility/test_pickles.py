"""Pickles that releases wrote. Each names a public class, and a method that must stay."""

import pickle

from support import LOG, TESTDATA

from bytepair import Vocabulary

LOGS = Vocabulary.load(TESTDATA / "golden/logs.bpv")


def load(name):
    return pickle.loads((TESTDATA / "golden/pickles" / f"{name}.pickle").read_bytes())


def test_a_vocabulary():
    assert load("vocabulary") == LOGS
    assert load("vocabulary").decompress(LOGS.compress(LOG)) == LOG


def test_a_tokenizer():
    assert load("tokenizer").encode("the<s>", special=True) == [257, 259]


def test_a_tokenizer_with_the_split_of_gpt4o():
    tokenizer = load("tokenizer-gpt4o")
    words = [tokenizer.decode([token]) for token in tokenizer.encode("it's camelCase")]
    assert words == ["it's", " camel", "Case"]


def test_a_tokenizer_with_nfc_and_the_split_of_qwen():
    assert load("tokenizer-nfc").encode("e\u030112") == [257, *b"12"]
