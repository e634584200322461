"""Encoding and decoding as programs do it: any text, in batches, in threads and in workers."""

import pickle
import random
from array import array
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from doubles import run_python
from hypothesis import given
from hypothesis import strategies as st
from peers import (
    BYTES,
    added,
    awkward_strings,
    both_from_json,
    document,
    spanning_merges,
    write_json,
    write_tiktoken,
)
from support import LOG, PROSE, noise

from bytepair import BytepairError, Tokenizer

END = "<|endoftext|>"


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer.train([PROSE, LOG, "a" * 999, " " * 999], 1000, special=[END])


@given(st.binary())
def test_any_bytes_come_back(tokenizer, data):
    ids = tokenizer.encode(data)
    assert tokenizer.decode_bytes(ids) == data
    assert tokenizer.decode(ids) == data.decode(errors="replace")
    assert tokenizer.count(data) == len(ids)


@given(st.text())
def test_a_str_is_its_utf8(tokenizer, text):
    assert tokenizer.encode(text) == tokenizer.encode(text.encode())
    assert tokenizer.decode(tokenizer.encode(text)) == text


def test_surrogates(tokenizer):
    assert tokenizer.encode("a\ud800b\udcff") == tokenizer.encode("a\ufffdb\ufffd")
    assert tokenizer.encode("\ud83d\ude00") == tokenizer.encode("😀")


def test_a_special_token_stays_text_unless_it_is_asked_for(tokenizer):
    text = f"one{END}two"
    assert 999 not in tokenizer.encode(text)
    ids = tokenizer.encode(text, special=True)
    assert ids == [*tokenizer.encode("one"), 999, *tokenizer.encode("two")]
    assert tokenizer.decode(ids) == text
    assert tokenizer.encode_many([text], special=True) == [array("I", ids)]
    with pytest.raises(TypeError, match="True or False"):
        tokenizer.encode(text, special={END})


def test_buffers_and_arrays(tokenizer):
    ids = tokenizer.encode(PROSE)
    assert tokenizer.encode(bytearray(PROSE)) == tokenizer.encode(memoryview(PROSE)) == ids
    for given_ids in np.array(ids), array("H", ids), iter(ids):
        assert tokenizer.decode_bytes(given_ids) == PROSE


def test_misuse(tokenizer):
    for token_id in -1, 1000, 1 << 70:
        with pytest.raises(ValueError, match=f"no token has the id {token_id}"):
            tokenizer.decode([5, token_id])
    with pytest.raises(TypeError):
        tokenizer.decode([1.0])
    with pytest.raises(TypeError, match="str or bytes, not list"):
        tokenizer.encode(["a"])
    with pytest.raises(TypeError, match="text 1: a text must be str or bytes, not NoneType"):
        tokenizer.encode_many(["a", None])
    with pytest.raises(TypeError, match="not one str"):
        tokenizer.encode_many("abc")
    with pytest.raises(ValueError, match="threads"):
        tokenizer.encode_many([], threads=0)
    with pytest.raises(TypeError, match=r"train\(\) or load\(\)"):
        Tokenizer()


def test_a_byte_with_no_token_is_named(tmp_path):
    tokens = [token for token in BYTES if token != b"\4"]
    content = document(tokens=tokens, added_tokens=[added("<\4>")])
    tokenizer = Tokenizer.load(write_json(tmp_path, content))
    for call in tokenizer.encode, tokenizer.count:
        with pytest.raises(ValueError, match="no token for the byte 0x04"):
            call("a\4")
    with pytest.raises(ValueError, match=r"text 2: .* 0x04"):
        tokenizer.encode_many(["a", "b", "\4", "\4"])
    assert tokenizer.encode("<\4>") == [255]


@pytest.mark.parametrize("threads", [1, 3])
def test_many_texts_give_the_ids_of_single_calls(tokenizer, threads):
    texts = ["", *awkward_strings(500), *[PROSE, LOG.decode(), bytearray(b"x")] * 8, b""]
    many = tokenizer.encode_many(iter(texts), threads=threads)
    assert [ids.tolist() for ids in many] == list(map(tokenizer.encode, texts))
    assert {ids.itemsize for ids in many} == {4}
    assert tokenizer.encode_many([], threads=threads) == []


@pytest.mark.parametrize("unit", ["a", " ", "\n", " \n", "1", "中", "'", "<|endoftext|"])
def test_a_megabyte_of_one_thing(tokenizer, unit):
    """Quadratic time would not finish."""
    text = unit * ((1 << 20) // len(unit.encode()))
    (ids,) = tokenizer.encode_many([text], special=True)
    assert tokenizer.decode(ids) == text


def test_a_word_past_the_limit(tokenizer):
    with pytest.raises(BytepairError, match="a word is longer than the limit"):
        tokenizer.count(b"a" * ((64 << 20) + 1))


def test_the_cache_fills_and_starts_again(tmp_path):
    """There are more short words than it has slots, and more long ones than fit its spill."""
    ours, theirs = both_from_json(tmp_path, document(merges=spanning_merges()))
    letters = bytes(b"abcdefghijklmnopqrst"[byte % 20] for byte in range(256))
    source = noise(1 << 20).translate(letters).decode()
    for size in 5, 200:
        text = " ".join(source[at : at + size] for at in range(0, len(source), size))
        is_same = ours.encode(text) == theirs(text)
        assert is_same


def test_it_is_imported_only_on_use(tmp_path):
    program = """
        import sys, bytepair, bytepair._cli.commands.convert
        print("bytepair._tokenizer.tokenizer" in sys.modules, hasattr(bytepair, "Tokeniser"))
        from bytepair import *
        print(Tokenizer)
    """
    assert run_python(program, tmp_path) == "False False\n<class 'bytepair.Tokenizer'>\n"


def test_threads_share_one(tokenizer):
    rng = random.Random(1)
    texts = [noise(3000, seed) + PROSE[rng.randrange(5000) :] for seed in range(60)]
    expected = list(map(pickle.loads(pickle.dumps(tokenizer)).encode, texts))
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(tokenizer.encode, texts)) == expected


def test_each_kind_pickles_for_another_process(tokenizer, tmp_path):
    ranks = {token: rank for rank, token in enumerate([b"th", *BYTES])}
    kinds = [
        tokenizer,
        Tokenizer.load(write_json(tmp_path, document(merges=spanning_merges()))),
        Tokenizer.load(write_tiktoken(tmp_path, ranks), split="gpt2", special={END: 400}),
    ]
    (tmp_path / "pickle").write_bytes(pickle.dumps(kinds))
    (tmp_path / "tokenizer.json").unlink()
    program = f"""
        import pickle
        kinds = pickle.load(open("pickle", "rb"))
        print([each.encode("the {END}", special=True) for each in kinds])
    """
    expected = [each.encode(f"the {END}", special=True) for each in kinds]
    assert run_python(program, tmp_path).strip() == str(expected)
    assert b"bytepair._" not in (tmp_path / "pickle").read_bytes()
