"""Published models, beside their owners' code. These download, so they need BYTEPAIR_MODELS=1."""

import base64
import functools
import os

import pytest
from manual import code
from peers import (
    COMBINING,
    assert_same_ids,
    awkward_strings,
    characters,
    hugging_face,
    openai,
    published,
    streamed,
    write_tiktoken,
)
from processes import put, shell
from support import PROSE, public_folder

from bytepair import Tokenizer

pytestmark = pytest.mark.skipif(
    "BYTEPAIR_MODELS" not in os.environ, reason="BYTEPAIR_MODELS is not set"
)

CL100K, GPT2, SMOL = "cl100k_base", "openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"
O200K, PYTHIA, MODERN_BERT = "o200k_base", "EleutherAI/pythia-70m", "answerdotai/ModernBERT-base"
SPLITS = {CL100K: "gpt4", O200K: "gpt4o"}
MARKERS = [
    "[MASK]",
    "|||IP_ADDRESS|||",
    "<|endoftext|>",
    "<|fim_prefix|>",
    "<|endofprompt|>",
    "<|im_start|>",
    "<mask>",
    "<|1.00|>",
]


def download(name):
    from huggingface_hub import hf_hub_download

    return hf_hub_download(name, "tokenizer.json")


@functools.cache
def ours_and_theirs(name):
    if name not in SPLITS:
        return Tokenizer.load(download(name)), hugging_face(download(name))
    path = public_folder("BYTEPAIR_CORPUS") / f"tokenizers/{name}.tiktoken"
    lines = map(bytes.split, path.read_bytes().splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    return Tokenizer.load(path), openai(ranks, SPLITS[name], published(name)["special_tokens"])


def spelled_part(tokenizer):
    """A function that drops the characters with a byte that has no token."""
    missing = set(range(256)) - {token[0] for token in tokenizer._model.tokens if len(token) == 1}

    def keep(text):
        for character in set(text) if missing else ():
            if missing.intersection(character.encode()):
                with pytest.raises(ValueError, match="no token for the byte"):
                    tokenizer.encode(character)
                text = text.replace(character, "")
        return text

    return keep


@pytest.mark.parametrize(
    "name",
    [
        O200K,
        CL100K,
        GPT2,
        SMOL,
        PYTHIA,
        MODERN_BERT,
        "FacebookAI/roberta-base",
        "openai/whisper-tiny",
    ],
)
def test_awkward_strings(name):
    ours, theirs = ours_and_theirs(name)
    texts = [*awkward_strings(3000, 7, COMBINING), *awkward_strings(10_000, 7, MARKERS)]
    texts = list(map(spelled_part(ours), texts))
    assert_same_ids(ours, theirs, texts)
    joined = "".join(texts[2000:5000])
    assert streamed(ours, joined.encode(), iter(lambda: 7, 0), True) == theirs(joined, True)


@pytest.mark.parametrize("name", [O200K, CL100K, GPT2, SMOL, PYTHIA, MODERN_BERT])
def test_the_corpus(name):
    paths = sorted(public_folder("BYTEPAIR_CORPUS").glob("*/*"))
    assert len(paths) > 50
    ours, theirs = ours_and_theirs(name)
    keep = spelled_part(ours)
    texts = ((path.name, keep(path.read_bytes().decode(errors="replace"))) for path in paths)
    assert [file for file, text in texts if ours.encode(text) != theirs(text)] == []


@pytest.mark.parametrize("name", [O200K, PYTHIA, MODERN_BERT])
def test_every_code_point(name):
    ours, theirs = ours_and_theirs(name)
    keep = spelled_part(ours)
    texts = (keep("".join(f"a{c} {c}B{c}'s\n" for c in characters(plane))) for plane in range(17))
    assert [plane for plane, text in enumerate(texts) if ours.encode(text) != theirs(text)] == []


@pytest.mark.parametrize(("name", "size"), [(CL100K, 100_277), (O200K, 200_019)])
def test_a_tiktoken_file_saved_for_the_library(name, size, tmp_path):
    ours, _ = ours_and_theirs(name)
    ours.save(tmp_path / "tokenizer.json")
    texts = awkward_strings(5000, 8, MARKERS)
    assert_same_ids(ours, hugging_face(tmp_path / "tokenizer.json"), texts)
    assert len(ours) == size


def test_r50k_base_is_recognised(tmp_path):
    """It holds GPT-2's tokens, so it can be made from them."""
    gpt2, theirs = ours_and_theirs(GPT2)
    ranks = {gpt2.decode_bytes([rank]): rank for rank in range(50256)}
    ours = Tokenizer.load(write_tiktoken(tmp_path, ranks))
    assert_same_ids(ours, theirs, awkward_strings(5000, 9, MARKERS))


def test_the_manual_s_download(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put("story.txt", PROSE)
    result = shell(code("tokenizer.md#published-models", "sh"))
    assert result.returncode == 0, result.stderr
    assert int(result.stdout.split()[-1]) == Tokenizer.load(download(GPT2)).count(PROSE)


def test_another_kind_of_model_is_refused():
    with pytest.raises(ValueError, match="WordPiece"):
        Tokenizer.load(download("google-bert/bert-base-uncased"))
