"""Time the command beside zstd on a tree of 10,000 files of 20 kB, at the default levels.

    python scripts/bench/trees.py FILE...

The files are joined and cut into the small ones, in a folder under TMPDIR. Each figure is the best
of three runs, which are interleaved. Every run's round trip is checked.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COUNT, SIZE, PER_FOLDER = 10_000, 20_000, 100
BYTEPAIR = str(Path(sys.executable).parent / "bytepair")
PROGRAMS = {
    "bytepair -r": ([BYTEPAIR], ".bpe"),
    "bytepair -r -T1": ([BYTEPAIR, "-T1"], ".bpe"),
    "zstd -r": (["zstd"], ".zst"),
}
DEFAULTS = {k: v for k, v in os.environ.items() if not k.startswith(("BYTEPAIR_", "ZSTD_"))}


def seconds(command: list[str]) -> tuple[float, float]:
    """By the clock, and on all processors together."""
    before, started = os.times(), time.perf_counter()
    subprocess.run(command, env=DEFAULTS, check=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])


def main(text: bytes, tree: Path) -> None:
    text *= SIZE // len(text) + 2 if len(text) < 2 * SIZE else 1
    files = {}
    for number in range(COUNT):
        path = tree / str(number // PER_FOLDER) / f"{number}.log"
        start = number * SIZE % (len(text) - SIZE)
        files[path] = memoryview(text)[start : start + SIZE]
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(files[path])
    times: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for _ in range(3):
        for name, (program, suffix) in PROGRAMS.items():
            for way, flags, left_over in ("c", "-qr", ""), ("d", "-qdr", suffix):
                times.setdefault((name, way), []).append(seconds([*program, flags, str(tree)]))
                for path in files:
                    os.unlink(f"{path}{left_over}")
            if any(path.read_bytes() != content for path, content in files.items()):
                sys.exit(f"{name} did not restore the tree")
    print("| Seconds | Compress | Its processor time | Decompress | Its processor time |")
    print("|---|--:|--:|--:|--:|")
    for name in PROGRAMS:
        figures = (f"{figure:.2f}" for way in "cd" for figure in min(times[name, way]))
        print(f"| `{name}` | {' | '.join(figures)} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        main(b"".join(Path(name).read_bytes() for name in sys.argv[1:]), Path(temporary))
