"""Time bytepair's file objects beside the standard library's gzip, each on one thread.

The data is the given files, repeated up to the size. It needs about three times that size in
memory, and up to twice that size in the temporary folder. Times are the best of --repeats runs.
"""

import argparse
import gzip
import io
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bytepair

MIB = 1 << 20
READ_SIZE = 4096
# gzip decodes half of the file for an average read, so it gets few.
GZIP_READS, BYTEPAIR_READS = 4, 200

Opener = Callable[[str], Any]


def require(condition: bool) -> None:
    if not condition:
        raise SystemExit("what was read is not what was written")


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def write_lines(opener: Opener, data: bytes) -> None:
    with opener("wb") as file:
        for line in io.BytesIO(data):
            file.write(line)


def iterate_lines(opener: Opener, size: int) -> None:
    with opener("rb") as file:
        require(sum(map(len, file)) == size)


def read_pieces(opener: Opener, size: int) -> None:
    with opener("rb") as file:
        require(sum(map(len, iter(partial(file.read, MIB), b""))) == size)


def read_at(opener: Opener, data: bytes, offset: int) -> None:
    with opener("rb") as file:
        file.seek(offset)
        require(file.read(READ_SIZE) == data[offset : offset + READ_SIZE])


def mean_read(opener: Opener, data: bytes, count: int, start: int, end: int) -> float:
    """One read in each of `count` equal parts of a range. Each opens the file anew."""
    rng = random.Random(0)
    offsets = [start + int((end - start) * (part + rng.random()) / count) for part in range(count)]
    return statistics.fmean(seconds(partial(read_at, opener, data, at)) for at in offsets)


def report(name: str, ours: float, other_name: str, other: float) -> None:
    print(f"{name:<24}{ours * 1000:>12.3f}  {other_name:<14}{other * 1000:>12.3f}", end="")
    print(f"{other / ours:>14.2f}", flush=True)


def compare(data: bytes, folder: Path, level: int, gzip_level: int, repeats: int) -> None:
    ours: Opener = partial(bytepair.open, folder / "data.bpe", level=level)
    theirs: Opener = partial(gzip.open, folder / "data.gz", compresslevel=gzip_level)
    size = len(data)
    print(f"{size / MIB:g} MiB, bytepair level {level}, gzip level {gzip_level}")
    print(f"{'':<24}{'bytepair ms':>12}  {'beside':<14}{'ms':>12}{'times as fast':>14}")

    def best(work: Callable[..., object], *arguments: object) -> float:
        return seconds(partial(work, *arguments), repeats)

    report(
        "writing by line", best(write_lines, ours, data), "gzip", best(write_lines, theirs, data)
    )
    report(
        "iterating by line",
        best(iterate_lines, ours, size),
        "gzip",
        best(iterate_lines, theirs, size),
    )
    our_read = partial(mean_read, ours, data, BYTEPAIR_READS)
    their_read = mean_read(theirs, data, GZIP_READS, 0, size)
    report("a random 4 KiB read", our_read(0, size), "gzip", their_read)
    report(
        "  in the last tenth",
        our_read(size - size // 10, size),
        "the first",
        our_read(0, size // 10),
    )
    packed = (folder / "data.bpe").read_bytes()
    whole = best(bytepair.decompress, packed)
    report("reading in 1 MiB pieces", best(read_pieces, ours, size), "decompress", whole)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--size", type=int, default=1024, help="in MiB (default: 1024)")
    parser.add_argument("--level", type=int, default=2, help="bytepair's (default: 2)")
    parser.add_argument("--gzip-level", type=int, default=9, help="(default: 9, as in gzip.open)")
    parser.add_argument("--repeats", type=int, default=1, help="(default: 1)")
    options = parser.parse_args()
    sample, size = b"".join(path.read_bytes() for path in options.files), options.size * MIB
    if not sample or size <= 0 or options.repeats <= 0:
        parser.error("there is nothing to measure")
    data = (sample * -(-size // len(sample)))[:size]
    with tempfile.TemporaryDirectory() as folder:
        compare(data, Path(folder), options.level, options.gzip_level, options.repeats)


if __name__ == "__main__":
    main()
