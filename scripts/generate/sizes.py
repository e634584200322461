"""Compress the pinned inputs, print how each size has changed, and rewrite testdata/sizes.tsv.

The public files are measured if BYTEPAIR_CORPUS and BYTEPAIR_LARGE name their folders.
Sizes that are not measured keep their values.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

import bytepair

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests/helpers"))

from pinned import ORIGINAL, PINNED_LEVELS, inputs_at_hand, read_pins, write_pins


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the inputs with one of these in their name")
    parser.add_argument(
        "-l", "--level", type=int, choices=PINNED_LEVELS, action="append", help="may be repeated"
    )
    parser.add_argument("-n", "--dry-run", action="store_true", help="leave the table as it is")
    parser.add_argument("-T", "--threads", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    options, pins = parse_arguments(), read_pins()
    inputs = {
        name: read
        for name, read in inputs_at_hand().items()
        if any(word in name for word in options.words or [""])
    }
    if not inputs:
        sys.exit("No input has such a name. Are BYTEPAIR_CORPUS and BYTEPAIR_LARGE set?")

    growths = defaultdict(list)  # by folder and level
    print(f"{'file':44} {'level':>5} {'old':>11} {'new':>11} {'change':>8}")
    for name, read in inputs.items():
        original = read()
        if pins.get(name, {}).get(ORIGINAL) != len(original):
            pins[name] = {ORIGINAL: len(original)}  # other content, so no old size holds
        for level in PINNED_LEVELS:
            old = pins[name].get(level)
            if old and options.level and level not in options.level:
                continue
            new = len(bytepair.compress(original, level, threads=options.threads))
            pins[name][level] = new
            if old:
                growths[name.rpartition("/")[0], level].append(new / old)
                print(f"{name:44} {level:5} {old:11,} {new:11,} {new / old - 1:+8.2%}", flush=True)
            else:
                print(f"{name:44} {level:5} {'none':>11} {new:11,}", flush=True)

    print(f"\n{'folder':44} {'level':>5} {'best':>11} {'worst':>11} {'mean':>8}")
    for (folder, level), group in growths.items():
        best, worst, mean = min(group) - 1, max(group) - 1, geometric_mean(group) - 1
        print(f"{folder:44} {level:5} {best:+11.2%} {worst:+11.2%} {mean:+8.2%}")
    if not options.dry_run:
        write_pins(pins)


if __name__ == "__main__":
    main()
