"""Time the command and unbpe beside the zstd and xz programs.

    python scripts/bench/programs.py [--runs N] [--mib N] FILE...

The files are joined and repeated to 1 GiB, in a temporary folder. With several runs, which are
interleaved, each figure is the best. It needs make and a C compiler, for unbpe.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STANDALONE = Path(__file__).resolve().parents[2] / "bytepair/standalone"
SETTINGS = ("bytepair -2", "zstd -3", "bytepair -5", "zstd -9", "bytepair -7", "xz -1")
WRITES = {
    "Compress file": "{} <original >packed",
    "Compress pipe": "cat original | {} | cat >/dev/null",
}
READS = {
    "Decompress file": "{} <packed >restored",
    "Decompress pipe": "cat packed | {} | cat >/dev/null",
}


def run(folder: Path, command: str) -> float:
    """Returns the seconds that it took."""
    path = os.pathsep.join([str(folder), str(Path(sys.executable).parent), os.environ["PATH"]])
    started = time.perf_counter()
    shell = ["bash", "-o", "pipefail", "-c", command]
    subprocess.run(shell, cwd=folder, env={**os.environ, "PATH": path}, check=True)
    return time.perf_counter() - started


def time_reads(folder: Path, reader: str) -> dict[str, float]:
    # On a virtual machine, the first file to use some memory pays for mapping it.
    run(folder, "cp original restored && rm restored")
    times = {way: run(folder, template.format(reader)) for way, template in READS.items()}
    run(folder, "cmp original restored && rm restored")
    return times


def show_programs(folder: Path, size: int, runs: int) -> None:
    times: dict[str, list[dict[str, float]]] = {}
    ratios = {}
    for setting in SETTINGS * runs:
        for program in f"{setting} -T2", f"{setting} -T1":
            writes = {
                way: run(folder, template.format(program)) for way, template in WRITES.items()
            }
            times.setdefault(program, []).append(writes | time_reads(folder, f"{program} -d"))
            ratios[program] = f"{size / (folder / 'packed').stat().st_size:.2f}"
        if setting.startswith("bytepair"):
            times.setdefault(f"unbpe, of {setting}", []).append(time_reads(folder, "unbpe"))
    ways = [*WRITES, *READS]
    print(f"| MB/s | Ratio | {' | '.join(ways)} |\n|---|{'--:|' * (len(ways) + 1)}")
    for program, results in times.items():
        best = {way: min(result[way] for result in results) for way in results[0]}
        speeds = [f"{size / best[way] / 1e6:,.0f}" if way in best else "" for way in ways]
        print(f"| {program} | {ratios.get(program, '')} | {' | '.join(speeds)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--mib", type=int, default=1024)
    options = parser.parse_args()
    joined, size = b"".join(path.read_bytes() for path in options.files), options.mib << 20
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["make", "--silent", "-C", STANDALONE, f"OUT={folder}"], check=True)
        Path(folder, "original").write_bytes((joined * (size // len(joined) + 1))[:size])
        show_programs(Path(folder), size, options.runs)


if __name__ == "__main__":
    main()
