"""Timing codecs and commands, and writing figures as Markdown."""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import geometric_mean

import zstandard

from bytepair._cli.commands.bench.measure import Codec, Result, Row, own_codecs, total
from bytepair._cli.commands.bench.peers import peer_codecs

_MALLOC_THRESHOLDS = {-1: 1 << 30, -3: 32 << 20}  # M_TRIM_THRESHOLD, M_MMAP_THRESHOLD
_SLOW_SECONDS = 1  # a codec that takes longer writes a file only once
LONG, UNSHAPED = "zstd -19 --long", "bytepair -7 --no-shapes"
_LONG_OPTIONS = {"window_log": 27, "enable_ldm": True, "write_checksum": True}
_LONG_PARAMETERS = zstandard.ZstdCompressionParameters.from_level(19, **_LONG_OPTIONS)
CODECS = {
    codec.name: codec
    for codec in (
        *own_codecs(list(range(1, 10)), 1, shapes=True),
        own_codecs([7], 1, shapes=False)[0]._replace(name=UNSHAPED),
        *peer_codecs("zstd,gzip,xz", 1),
        Codec(
            LONG,
            zstandard.ZstdCompressor(compression_params=_LONG_PARAMETERS).compress,
            zstandard.ZstdDecompressor().decompress,
        ),
    )
}


def keep_freed_memory() -> None:
    """Or glibc maps each large result afresh, and page faults hide the codecs' differences."""
    for parameter, size in _MALLOC_THRESHOLDS.items():
        ctypes.CDLL(None).mallopt(parameter, size)


def _timed(work: Callable[[bytes], bytes], data: bytes) -> tuple[bytes, float]:
    start = time.perf_counter()
    return work(data), time.perf_counter() - start


@cache
def packed_by(codec: str, data: bytes) -> tuple[bytes, float]:
    """With the seconds that it took."""
    return _timed(CODECS[codec].compress, data)


def _one_run(codec: str, data: bytes) -> Row:
    packed, writing = packed_by(codec, data)
    if writing < _SLOW_SECONDS:
        writing = _timed(CODECS[codec].compress, data)[1]
    restored, reading = _timed(CODECS[codec].decompress, packed)
    if restored != data:
        sys.exit(f"the round trip through {codec} failed")
    return Row(codec, len(packed), writing, reading)


def race(path: Path, data: bytes, codecs: Sequence[str], runs: int) -> Result:
    """Each codec's best times. They take turns, so that noise falls on all alike."""
    turns = [[_one_run(codec, data) for codec in codecs] for _ in range(runs)]
    best = [Row(*map(min, zip(*rows, strict=True))) for rows in zip(*turns, strict=True)]
    return Result(path.name, None, len(data), best)


def row_of(result: Result, codec: str) -> Row:
    return next(row for row in result.rows if row.codec == codec)


def ratio_of(result: Result, codec: str) -> float:
    return result.size / row_of(result, codec).compressed_size


def overall(results: list[Result], codec: str) -> tuple[float, float, float]:
    """The geometric mean of the ratios, and the speeds of the whole, in MB/s."""
    whole = total(results)
    mean = geometric_mean(ratio_of(result, codec) for result in results)
    return mean, *whole.figures(row_of(whole, codec))[1:]


def run(command: str, folder: Path) -> tuple[bytes, float]:
    """A shell command's output, and the processor time of all its parts. It must succeed."""
    shell = ["bash", "-o", "pipefail", "-c", command]
    with subprocess.Popen(shell, cwd=folder, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {command}")
    return output, usage.ru_utime + usage.ru_stime


def least_times(commands: Sequence[str], folder: Path, runs: int) -> list[float]:
    """The commands take turns, and must all print the same."""
    results = [run(command, folder) for command in list(commands) * runs]
    if len({output for output, _ in results}) > 1:
        sys.exit(f"these did not print the same: {commands}")
    return [
        min(seconds for _, seconds in results[n :: len(commands)]) for n in range(len(commands))
    ]


def figure(value: float) -> str:
    """To about three digits."""
    is_whole = isinstance(value, int) or value >= 99.95
    return f"{value:,.{0 if is_whole else 1 if value >= 9.995 else 2}f}"


def table(heads: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    cells = list(rows)
    rule = "".join("---|" if isinstance(cell, str) else "--:|" for cell in cells[0])
    lines = [
        f"| {' | '.join(cell if isinstance(cell, str) else figure(cell) for cell in row)} |"
        for row in (heads, *cells)
    ]
    return "\n".join([lines[0], f"|{rule}", *lines[1:]])
