"""Add to testdata/golden/pickles/ whichever of the pickles below it lacks.

A pickle names the method that loads it, so run this with the release whose names are to be kept.
"""

import json
import pickle
from pathlib import Path

import bytepair

GOLDEN = Path(__file__).resolve().parents[2] / "testdata/golden"


def normalizing_tokenizer() -> bytepair.Tokenizer:
    """It has Qwen's split and normalizer, and a token for 12, which that split never gives."""
    document = json.loads(bytepair.Tokenizer.train(["é12"], 258)._json())
    pattern = document["pre_tokenizer"]["pretokenizers"][0]["pattern"]
    pattern["Regex"] = pattern["Regex"].replace("{1,3}", "")
    document["normalizer"] = {"type": "NFC"}
    return bytepair.Tokenizer._from_source(json.dumps(document).encode(), None, None)


def objects() -> dict[str, object]:
    return {
        "vocabulary": bytepair.Vocabulary.load(GOLDEN / "logs.bpv"),
        "tokenizer": bytepair.Tokenizer.train(["the other theme"], 260, special=["<s>"]),
        "tokenizer-gpt4o": bytepair.Tokenizer.train(["it's camelCase"], 267, split="gpt4o"),
        "tokenizer-nfc": normalizing_tokenizer(),
    }


if __name__ == "__main__":
    (GOLDEN / "pickles").mkdir(exist_ok=True)
    for name, value in objects().items():
        if not (path := GOLDEN / "pickles" / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(value))
            print(f"added {path.name}")
