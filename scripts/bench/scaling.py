"""Measure peak memory, and how time grows with ten times the input. Linux only.

    python scripts/bench/scaling.py FILE...

The files, joined, are the text that is streamed and trained on. The exit status is 1 if a process
passes its memory limit, or if ten times the input takes more than fifteen times as long.
"""

import random
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from pathlib import Path
from typing import IO

from bytepair import Vocabulary

BYTEPAIR = str(Path(sys.executable).with_name("bytepair"))
MIB = 1 << 20
MAX_GROWTH = 15


def start(
    arguments: list[str], report: Path, **streams: IO[bytes] | int | None
) -> subprocess.Popen[bytes]:
    """Under GNU time, since a direct child would inherit this process's peak memory."""
    return subprocess.Popen(["time", "-f", "%M", "-o", report, BYTEPAIR, *arguments], **streams)


def peak_mib(process: subprocess.Popen[bytes], report: Path) -> float:
    if process.wait():
        sys.exit(f"{process.args} failed")
    return int(report.read_text()) / 1024


def stream(data: bytes, size: int, level: int, threads: int, folder: Path) -> list[float]:
    """Seconds, and both peaks, for `bytepair c | bytepair d` on `size` bytes of repeated data."""
    started, pipe, checks = time.perf_counter(), subprocess.PIPE, [0, 0]
    packer = start(["c", f"-{level}", f"-T{threads}"], folder / "c", stdin=pipe, stdout=pipe)
    unpacker = start(["d", f"-T{threads}"], folder / "d", stdin=packer.stdout, stdout=pipe)

    def feed() -> None:
        with packer.stdin as stdin:
            for done in range(0, size, len(data)):
                piece = memoryview(data)[: size - done]
                checks[0] = zlib.crc32(piece, checks[0])
                stdin.write(piece)

    feeder = threading.Thread(target=feed)
    feeder.start()
    while piece := unpacker.stdout.read(MIB):
        checks[1] = zlib.crc32(piece, checks[1])
    feeder.join()
    if checks[0] != checks[1]:
        sys.exit("the round trip changed the data")
    seconds = time.perf_counter() - started
    return [seconds, peak_mib(packer, folder / "c"), peak_mib(unpacker, folder / "d")]


def train(text: bytes, size: int, folder: Path) -> list[float]:
    (folder / "text").write_bytes(text)
    arguments = ["train", "-qf", "--lines", "--size", str(size), "-o", str(folder / "v.bpv")]
    started = time.perf_counter()
    peak = peak_mib(start([*arguments, str(folder / "text")], folder / "t"), folder / "t")
    seconds = time.perf_counter() - started
    if len(Vocabulary.load(folder / "v.bpv")) != size:
        sys.exit("the vocabulary has another size")
    return [seconds, peak]


def encode_run(size: int) -> list[float]:
    vocabulary, times = Vocabulary.train([b"a" * 4096], 263), []
    for _ in range(3):
        started = time.perf_counter()
        vocabulary.encode(b"a" * size)
        times.append(time.perf_counter() - started)
    return [min(times)]


def hard_chunks() -> bytes:
    """Chunks that make the wide encoder keep the most: barely compressible, then seen twice."""
    noise = random.Random(0).randbytes(8 * MIB)
    narrowed = [noise.translate(bytes(v % n for v in range(256))) for n in (200, 64)]
    return narrowed[0] + b"".join(kind[: 4 * MIB] * 2 for kind in (noise, *narrowed))


def judge(name: str, tenth: list[float], whole: list[float], *limits: int) -> bool:
    growth = whole[0] / tenth[0]
    peaks = "".join(
        f"; {peak:.0f} MiB ({small:.0f} for a tenth, limit {limit})"
        for small, peak, limit in zip(tenth[1:], whole[1:], limits, strict=True)
    )
    print(f"{name}: {whole[0]:.2f} s, {growth:.1f} times a tenth's{peaks}", flush=True)
    return growth <= MAX_GROWTH and all(map(float.__lt__, whole[1:], map(float, limits)))


def main(folder: Path) -> bool:
    text = b"".join(Path(name).read_bytes() for name in sys.argv[1:])
    lines = text.splitlines(keepends=True)
    verdicts = []
    for name, data, size, level, threads, limits in (
        ("2 GiB of text, level 2, 2 threads", text, 2048 * MIB, 2, 2, (64, 64)),
        ("10 times the text, level 9", text, 10 * len(text), 9, 1, (384, 128)),
        ("320 MiB of hard chunks, level 9", hard_chunks(), 320 * MIB, 9, 1, (384, 128)),
    ):
        runs = (stream(data, part, level, threads, folder) for part in (size // 10, size))
        verdicts.append(judge(name, *runs, *limits))
    runs = train(b"".join(lines[::10]), 10_025, folder), train(text, 100_256, folder)
    verdicts.append(judge("training 100,256 tokens", *runs, 1024))
    verdicts.append(
        judge("encoding 4 MiB of one letter", encode_run(4 * MIB // 10), encode_run(4 * MIB))
    )
    return all(verdicts)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
