"""Time the command beside the zstd and lz4 programs, and the library beside its limits.

    python scripts/bench_programs.py FILE...

The files are joined and repeated to 1 GiB, in a temporary folder. Each figure is the best of three
runs, which are interleaved.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from zlib_ng.zlib_ng import crc32

import bytepair

SIZE = 1 << 30
PROGRAMS = ("bytepair -T1", "bytepair -T2", "zstd -3 -T1", "zstd -3 -T2", "lz4 -1")
WAYS = {
    "Compress file": "{0} <original >packed",
    "Compress pipe": "cat original | {0} | cat >/dev/null",
    "Decompress file": "{0} -d <packed >restored",
    "Decompress pipe": "cat packed | {0} -d | cat >/dev/null",
}


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def show_limits(text: bytes) -> None:
    """A chunk at a time, from a large buffer, as the decoder works."""
    chunks = [text[start : start + (1 << 20)] for start in range(0, len(text), 1 << 20)]
    packed = list(map(bytepair.compress, chunks))
    for name, function, pieces in (
        ("memcpy", bytearray, chunks),
        ("CRC-32", crc32, chunks),
        ("bytepair.decompress", bytepair.decompress, packed),
    ):
        best = sum(min(seconds(partial(function, piece)) for _ in range(20)) for piece in pieces)
        print(f"{name}: {len(text) / best / 1e6:,.0f} MB/s")


def show_programs(folder: Path) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell = partial(subprocess.run, cwd=folder, env={**os.environ, "PATH": path}, check=True)
    times: dict[tuple[str, str], list[float]] = {}
    sizes = {}
    for _ in range(3):
        for program in PROGRAMS:
            for way, template in WAYS.items():
                command = ["bash", "-o", "pipefail", "-c", template.format(program)]
                times.setdefault((program, way), []).append(seconds(partial(shell, command)))
            sizes[program] = (folder / "packed").stat().st_size
            shell(["bash", "-c", "cmp original restored && rm packed restored"])
    print(f"\n| MB/s | Ratio | {' | '.join(WAYS)} |\n|---|{'--:|' * (len(WAYS) + 1)}")
    for program in PROGRAMS:
        speeds = " | ".join(f"{SIZE / min(times[program, way]) / 1e6:,.0f}" for way in WAYS)
        print(f"| `{program}` | {SIZE / sizes[program]:.2f} | {speeds} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    joined = b"".join(Path(name).read_bytes() for name in sys.argv[1:])
    show_limits(joined)
    with tempfile.TemporaryDirectory() as temporary:
        Path(temporary, "original").write_bytes((joined * (SIZE // len(joined) + 1))[:SIZE])
        show_programs(Path(temporary))
