"""Timing round trips."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import zstandard

from bytepair._cli.commands.bench.samples import Sample
from bytepair._cli.display.messages import Refusal
from bytepair._errors import BytepairError
from bytepair._in_memory import compress, decompress

_SECONDS_PER_TIMING = 0.3
_MAX_RUNS = 30


class Codec(NamedTuple):
    """Both functions take and give bytes, or both a list of records."""

    name: str
    compress: Callable[[Any], Any]
    decompress: Callable[[Any], Any]


class Row(NamedTuple):
    codec: str
    compressed_size: int
    compress_seconds: float
    decompress_seconds: float


class Result(NamedTuple):
    name: str
    note: str | None
    size: int
    rows: list[Row]

    def figures(self, row: Row) -> tuple[float, float, float]:
        """The ratio, and both speeds in MB/s."""
        megabytes = self.size / 1e6
        ratio = self.size / row.compressed_size
        return ratio, megabytes / row.compress_seconds, megabytes / row.decompress_seconds


def own_codecs(levels: list[int], threads: int, *, shapes: bool) -> list[Codec]:
    unpack = partial(decompress, threads=threads)
    pack = partial(compress, threads=threads, shapes=shapes)
    return [Codec(f"bytepair -{level}", partial(pack, level=level), unpack) for level in levels]


def _size_of(data: bytes | list[bytes]) -> int:
    return sum(map(len, data)) if isinstance(data, list) else len(data)


def _best_times(jobs: list[Callable[[], Any]], take: Callable[[int, Any], None]) -> list[float]:
    """Run the jobs in turn, so that noise falls on all alike, until each has had its time."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(_MAX_RUNS):
        for number, job in enumerate(jobs):
            if sum(times[number]) < _SECONDS_PER_TIMING:
                start = time.perf_counter()
                result = job()
                times[number].append(time.perf_counter() - start)
                take(number, result)
                del result
    return [min(runs) for runs in times]


def measure(sample: Sample, data: bytes | list[bytes], codecs: list[Codec]) -> Result:
    packed: list[Any] = [None] * len(codecs)
    compress_times = _best_times([partial(c.compress, data) for c in codecs], packed.__setitem__)

    def verify(number: int, restored: object) -> None:
        if restored != data:
            raise Refusal(f"{sample.name}: the round trip through {codecs[number].name} failed")

    try:
        jobs: list[Callable[[], Any]] = [
            partial(codec.decompress, output) for codec, output in zip(codecs, packed, strict=True)
        ]
        decompress_times = _best_times(jobs, verify)
    except (BytepairError, zstandard.ZstdError) as error:
        raise Refusal(f"{sample.name}: a round trip failed: {error}") from None
    names, sizes = (codec.name for codec in codecs), map(_size_of, packed)
    rows = list(map(Row, names, sizes, compress_times, decompress_times))
    return Result(sample.name, sample.note, _size_of(data), rows)


def total(results: list[Result]) -> Result:
    rows = []
    for of_one_codec in zip(*(result.rows for result in results), strict=True):
        names, sizes, compress_times, decompress_times = zip(*of_one_codec, strict=True)
        rows.append(Row(names[0], sum(sizes), sum(compress_times), sum(decompress_times)))
    return Result("Total", None, sum(result.size for result in results), rows)
