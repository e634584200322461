"""The command's peak memory on one thread, from GNU time."""

import random
from pathlib import Path

from large import Large, original_of
from measuring import run, table

LEVELS = 2, 4, 5, 7, 9
HARD_SIZE, HARD_ALPHABET = 16 << 20, 200


def hard_inputs(size: int) -> list[bytes]:
    """Noise that shrinks a little, and noise that repeats, make the most tokens."""
    noise = bytes(random.Random(0).choices(range(HARD_ALPHABET), k=size))
    return [noise, noise[: size // 4] * 4]


def peaks(original: bytes, level: int, scratch: Path) -> list[int]:
    """In MiB: to write, and to read."""
    (scratch / "original").write_bytes(original)
    commands = f"c -{level} -T1 <original >packed", "d -T1 <packed >/dev/null"
    timed = (f"env time -f %M -o peak bytepair {command} && cat peak" for command in commands)
    return [round(int(run(command, scratch)[0]) / 1024) for command in timed]


def memory_table(large: Large) -> str:
    texts = [original_of(path) for paths in large.paths.values() for path in paths]
    sets = texts, hard_inputs(min(HARD_SIZE, max(map(len, texts))))
    rows = []
    for level in LEVELS:
        measured = ([peaks(data, level, large.scratch) for data in inputs] for inputs in sets)
        highest = (max(column) for results in measured for column in zip(*results, strict=True))
        rows.append([str(level), *highest])
    return table(("Level", "Write text", "Read text", "Write hard data", "Read hard data"), rows)
