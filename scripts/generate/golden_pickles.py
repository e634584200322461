"""Add to testdata/golden/pickles/ whichever of the pickles below it lacks.

A pickle names modules, so run this with the release whose names are to be kept.
"""

import pickle
from collections.abc import Callable
from pathlib import Path

import fsspec

import bytepair

GOLDEN = Path(__file__).resolve().parents[2] / "testdata/golden"


def error_from(call: Callable[..., object], argument: object) -> Exception:
    try:
        call(argument)
    except bytepair.BytepairError as error:
        return error
    raise AssertionError(f"{call} accepted {argument!r}")


def objects() -> dict[str, object]:
    vocabulary = bytepair.Vocabulary.load(GOLDEN / "logs.bpv")
    options = {"level": 3, "threads": 2, "chunk_size": 1000, "vocabulary": vocabulary}
    return {
        "vocabulary": vocabulary,
        "tokenizer": bytepair.Tokenizer.train(["the other theme"], 260, special=["<s>"]),
        "bytepair-error": error_from(bytepair.decompress, b"plain text"),
        "truncated-error": error_from(bytepair.decompress, b""),
        "damage-error": error_from(bytepair.decompress, bytepair.compress(b"")[:-1] + b"?"),
        "unusable-input-error": error_from(vocabulary.decode, [700]),
        "file-system": fsspec.filesystem("bytepair", target_protocol="memory", **options),
        "unopened-file": fsspec.open("bytepair::memory://pickled.bpe", "wb", **options),
        "public-names": {name: getattr(bytepair, name) for name in bytepair.__all__},
    }


if __name__ == "__main__":
    (GOLDEN / "pickles").mkdir(exist_ok=True)
    for name, value in objects().items():
        if not (path := GOLDEN / "pickles" / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(value))
            print(f"added {path.name}")
