"""Jobs at which a peer does better. Each gives bytepair's cost, divided by the peer's."""

import random
from pathlib import Path
from statistics import geometric_mean

import zstandard
from large import Large, original_of
from measuring import least_times, packed_by, run, table

import bytepair
from bytepair._cli.commands.bench.records import DICTIONARY_SIZE, MAX_TOKENS

SMALL_FILE_SIZE, SMALL_FILES = 300, 4000
LINES_PER_CHANGE = 100


def size_by(codec: str, data: bytes) -> int:
    return len(packed_by(codec, data)[0])


def default_level(logs: list[bytes]) -> float:
    return geometric_mean(size_by("bytepair -2", log) / size_by("gzip -6", log) for log in logs)


def small_files(log: bytes) -> float:
    """Both train on the first half of a log's pieces, and make a checked file of each other."""
    starts = range(0, len(log), max(len(log) // SMALL_FILES, SMALL_FILE_SIZE))
    files = [log[start : start + SMALL_FILE_SIZE] for start in starts]
    training, files = files[: len(files) // 2], files[len(files) // 2 :]
    size = min(MAX_TOKENS, len(training) * SMALL_FILE_SIZE // 64)
    vocabulary = bytepair.Vocabulary.train(training, size)
    dictionary = zstandard.train_dictionary(DICTIONARY_SIZE, list(training))
    zstd = zstandard.ZstdCompressor(19, dictionary, write_checksum=True)
    ours = sum(len(bytepair.compress(file, 7, vocabulary=vocabulary)) for file in files)
    return ours / sum(len(zstd.compress(file)) for file in files)


def next_dump(old: bytes, scratch: Path) -> float:
    rng = random.Random(0)
    lines = (line for line in old.splitlines(keepends=True) if rng.randrange(LINES_PER_CHANGE))
    (scratch / "old").write_bytes(old)
    (scratch / "new").write_bytes(new := b"".join(lines))
    patch, _ = run("zstd -c --patch-from old new 2>/dev/null", scratch)
    return size_by("bytepair -7", new) / len(patch)


def start_up(log: bytes, large: Large) -> float:
    (large.scratch / "short").write_bytes(log[:2000])
    commands = [f"exec {program} <short >/dev/null" for program in ("bytepair c", "zstd")]
    ours, theirs = least_times(commands, large.scratch, 4 * large.runs)
    return ours / theirs


def losses_table(large: Large) -> str:
    logs, tables = (list(map(original_of, large.paths[kind])) for kind in ("logs", "tables"))
    dumps = geometric_mean(next_dump(old, large.scratch) for old in tables)
    rows: list[list[str | float]] = [
        ["Large logs at the default level", "Size", "gzip -6", default_level(logs)],
        [
            f"Files of {SMALL_FILE_SIZE} bytes of those logs, with a vocabulary",
            "Size",
            "zstd -19 with a dictionary",
            geometric_mean(map(small_files, logs)),
        ],
        [
            f"A large table again, less one line in {LINES_PER_CHANGE}, at level 7",
            "Size",
            "zstd --patch-from",
            dumps,
        ],
        ["Starting, to compress 2 kB", "Time", "zstd", start_up(logs[0], large)],
    ]
    return table(("Job", "Measure", "Peer", "bytepair ÷ peer"), rows)
