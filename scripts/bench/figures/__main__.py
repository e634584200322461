"""Measure bytepair beside its peers, and write the results into the manual.

    python scripts/bench/figures CORPUS LARGE [TABLE...]

Each table replaces what lies between `<!-- figures: TABLE -->` and `<!-- end -->` in README.md or
docs/benchmarks.md. That page describes the two folders, and what else must be installed.
"""

import argparse
import os
import platform
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import zstandard
from large import Large
from losses import losses_table
from measuring import keep_freed_memory
from memory import memory_table
from others import other_data_table, records_table
from searches import searches_table

PAGES = "README.md", "docs/benchmarks.md"


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"The machine has {os.cpu_count()} cores of {model[1] if model else platform.machine()},"
        f" Python {platform.python_version()} and"
        f" libzstd {'.'.join(map(str, zstandard.ZSTD_VERSION))}."
    )


def tokenizers(corpus: Path) -> str:
    from tokenizer_peers import tokenizers_table  # only this table needs those packages

    return tokenizers_table(corpus)


def tables_of(corpus: Path, large: Large, root: Path) -> dict[str, Callable[[], str]]:
    def plotted() -> str:
        (root / "docs/bench.png").write_bytes(large.plot())
        return large.summary_table()

    return {
        "machine": machine,
        "large": plotted,
        "headline": large.headline_table,
        "shapes": large.shapes_table,
        "files": large.files_table,
        "searches": lambda: searches_table(large),
        "others": lambda: other_data_table(corpus, large.runs),
        "losses": lambda: losses_table(large),
        "records": lambda: records_table(corpus),
        "tokenizers": lambda: tokenizers(corpus),
        "memory": lambda: memory_table(large),
    }


def write_table(root: Path, name: str, table: str) -> None:
    start, end = f"<!-- figures: {name} -->\n", "<!-- end -->"
    for page in map(root.joinpath, PAGES):
        before, found, rest = page.read_text(encoding="utf-8").partition(start)
        if found:
            page.write_text(f"{before}{start}{table}\n{rest[rest.index(end) :]}", encoding="utf-8")
            return
    sys.exit(f"no page has a place for the table '{name}'")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("tables", nargs="*", help="the default is all")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[3])
    parser.add_argument("--runs", type=int, default=5, help="each time is the least of so many")
    parser.add_argument("--searched", type=int, default=10**9, help="bytes of each log to search")
    options = parser.parse_args()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    keep_freed_memory()
    with tempfile.TemporaryDirectory() as scratch:
        large = Large(options.large, Path(scratch), options.runs, options.searched)
        tables = tables_of(options.corpus, large, options.root)
        if unknown := set(options.tables) - set(tables):
            parser.error(f"{unknown.pop()} is not one of: {', '.join(tables)}")
        for name in options.tables or tables:
            print(table := tables[name](), end="\n\n", flush=True)
            write_table(options.root, name, table)


if __name__ == "__main__":
    main()
