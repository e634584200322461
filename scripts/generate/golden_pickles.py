"""Add to testdata/golden/pickles/ whichever of the pickles below it lacks.

A pickle names the method that loads it, so run this with the release whose names are to be kept.
"""

import pickle
from pathlib import Path

import bytepair

GOLDEN = Path(__file__).resolve().parents[2] / "testdata/golden"


def objects() -> dict[str, object]:
    return {
        "vocabulary": bytepair.Vocabulary.load(GOLDEN / "logs.bpv"),
        "tokenizer": bytepair.Tokenizer.train(["the other theme"], 260, special=["<s>"]),
    }


if __name__ == "__main__":
    (GOLDEN / "pickles").mkdir(exist_ok=True)
    for name, value in objects().items():
        if not (path := GOLDEN / "pickles" / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(value))
            print(f"added {path.name}")
