"""Time the training of a tokenizer on source code, and report its peak memory.

python scripts/bench/tokenizer.py FOLDER... [--size N] [--megabytes N] [--threads N]
"""

import argparse
import hashlib
import os
import resource
import time
from collections.abc import Iterator
from pathlib import Path

from bytepair._tokenizer.word_training import WordTrainer

SUFFIXES = (".c", ".go", ".h", ".hpp", ".js", ".md", ".pm", ".py", ".pyi", ".rs", ".rst", ".ts")


def source_files(folders: list[str], room: int) -> Iterator[Path]:
    """Copies are left out, so that the distinct words keep growing."""
    seen = set()
    for folder in folders:
        for parent, children, names in os.walk(folder):
            children.sort()
            for path in (Path(parent, name) for name in sorted(names) if name.endswith(SUFFIXES)):
                if not path.is_file():
                    continue
                content = path.read_bytes()
                if (digest := hashlib.sha256(content).digest()) not in seen:
                    seen.add(digest)
                    yield path
                    if (room := room - len(content)) <= 0:
                        return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--size", type=int, default=100_256)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    paths = list(source_files(options.folders, options.megabytes * 10**6))
    trainer = WordTrainer(options.size, "gpt4", (), options.threads)
    start = time.perf_counter()
    trainer.count(map(trainer.reads_of, paths))
    counted = time.perf_counter()
    model = trainer.train()
    merged = time.perf_counter()
    words, forgotten = trainer.word_totals()
    print(f"{trainer.bytes_read / 1e6:.0f} MB in {len(paths)} files, {model.id_count()} tokens")
    print(f"{words} distinct words, {forgotten} forgotten")
    print(f"counting {counted - start:.1f} s, merging {merged - counted:.1f} s")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")


if __name__ == "__main__":
    main()
