"""A tokenizer's speed beside that of tiktoken, gigatoken and rustbpe, on one thread.

Files are cut into documents. Encoders are loaded for each run, so no cache knows the text.
"""

import os
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest import mock

import gigatoken
import rustbpe
import tiktoken
from measuring import table
from tiktoken.load import load_tiktoken_bpe
from tiktoken_ext import openai_public

import bytepair

DOCUMENT_SIZE, RUNS = 20_000, 3
CHARACTERS_A_TOKEN, MIN_TOKENS, MAX_TOKENS = 500, 300, 16_384
SPLITS = {"cl100k_base": "gpt4", "o200k_base": "gpt4o"}
PEERS = ("tiktoken", "encode_many"), ("gigatoken", "encode_many"), ("rustbpe", "train")
Job = Callable[[], object]


def jobs_for(ranks: str, documents: list[str]) -> dict[str, Job]:
    name = Path(ranks).stem
    with mock.patch.object(
        openai_public, "load_tiktoken_bpe", return_value=load_tiktoken_bpe(ranks)
    ):
        definition = getattr(openai_public, name)()
    by_tiktoken = tiktoken.Encoding(**definition).encode_ordinary
    by_gigatoken = gigatoken.Tokenizer.from_tiktoken(ranks).encode
    size = min(max(sum(map(len, documents)) // CHARACTERS_A_TOKEN, MIN_TOKENS), MAX_TOKENS)
    return {
        "encode_many": partial(bytepair.Tokenizer.load(ranks).encode_many, documents),
        "tiktoken": lambda: [by_tiktoken(document) for document in documents],
        "gigatoken": lambda: [by_gigatoken(document) for document in documents],
        "train": partial(bytepair.Tokenizer.train, documents, size, split=SPLITS[name]),
        "rustbpe": lambda: rustbpe.Tokenizer().train_from_iterator(
            iter(documents), size, pattern=definition["pat_str"]
        ),
    }


def best_seconds(ranks: str, text: str) -> dict[str, float]:
    documents = [
        text[start : start + DOCUMENT_SIZE] for start in range(0, len(text), DOCUMENT_SIZE)
    ]
    times: dict[str, list[float]] = {}
    for _ in range(RUNS):
        for name, job in jobs_for(ranks, documents).items():
            started = time.perf_counter()
            job()
            times.setdefault(name, []).append(time.perf_counter() - started)
    return {name: min(seconds) for name, seconds in times.items()}


def tokenizers_table(corpus: Path) -> str:
    os.environ["RAYON_NUM_THREADS"] = "1"
    rows = []
    for ranks in sorted((corpus / "tokenizers").glob("*.tiktoken")):
        totals: Counter[str] = Counter()
        for path in (corpus / "text").iterdir():
            totals.update(best_seconds(str(ranks), path.read_text("utf-8", "replace")))
        rows.append([f"`{ranks.stem}`", *(totals[peer] / totals[ours] for peer, ours in PEERS)])
    return table(("Model", *(f"`{ours}` ÷ {peer}" for peer, ours in PEERS)), rows)
