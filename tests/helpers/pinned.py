"""The inputs whose compressed sizes are pinned, and the table that holds those sizes."""

import json
import os
import random
from functools import cache, partial
from pathlib import Path

import zstandard
from structured import WORDS, array, machine_code, random_log, random_table
from support import PROSE, SAMPLES, TESTDATA

TABLE = TESTDATA / "sizes.tsv"
PINNED_LEVELS = (2, 4, 7, 9)
ORIGINAL = 0  # among the levels, the key of the input's own size
# Public files are not part of the project. Each set is a folder that a variable names.
PUBLIC_SETS = {"corpus": "BYTEPAIR_CORPUS", "large": "BYTEPAIR_LARGE"}


def _prose(rng):
    words = PROSE.split()
    starts = (rng.randrange(len(words)) for _ in range(30_000))
    return b" ".join(b" ".join(words[start : start + 3]) for start in starts)


def _json(rng):
    orders = [
        {
            "id": 70_000 + number,
            "time": 1_700_000_000 + 60 * number + rng.randrange(60),
            "wood": rng.choice(WORDS).decode(),
            "price": rng.randrange(100, 9999) / 100,
            "at": [rng.randrange(51_000, 52_000) / 1000, rng.randrange(-900, 900) / 1000],
        }
        for number in range(5000)
    ]
    return json.dumps(orders, indent=1).encode()


_GENERATORS = {
    "array": lambda rng: array("<IHH", 400_000),
    "json": _json,
    "log": lambda rng: random_log(rng, 8000),
    "machine-code": lambda rng: machine_code(2, 400_000),
    "prose": _prose,
    "table": lambda rng: random_table(rng, 8000),
}


@cache
def _generate(name):
    return _GENERATORS[name](random.Random(name))


def _read(path):
    with zstandard.open(path) if path.suffix == ".zst" else path.open("rb") as file:
        return file.read()


def inputs_at_hand():
    """By name, a function that gives the content. A name's first part is its set."""
    inputs = {f"generated/{name}": partial(_generate, name) for name in _GENERATORS}
    inputs |= {f"samples/{name}": partial(SAMPLES.get, name) for name in SAMPLES}
    for public_set, variable in PUBLIC_SETS.items():
        if variable in os.environ:
            for path in sorted(Path(os.environ[variable]).glob("*/*")):
                name = f"{public_set}/{path.parent.name}/{path.name.removesuffix('.zst')}"
                inputs[name] = partial(_read, path)
    return inputs


def read_pins():
    """By name and then by level, a size in bytes."""
    _heading, *rows = (line.split("\t") for line in TABLE.read_text().splitlines())
    columns = (ORIGINAL, *PINNED_LEVELS)
    return {name: dict(zip(columns, map(int, sizes), strict=True)) for name, *sizes in rows}


def write_pins(pins):
    rows = [["file", "original", *(f"level {level}" for level in PINNED_LEVELS)]]
    for name, sizes in sorted(pins.items()):
        rows.append([name, *(str(sizes[column]) for column in (ORIGINAL, *PINNED_LEVELS))])
    TABLE.write_text("".join("\t".join(row) + "\n" for row in rows), newline="\n")
