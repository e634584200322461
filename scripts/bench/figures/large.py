"""The large logs, tables and JSON: sizes, and speeds of writing, reading and searching."""

from functools import cache, cached_property
from pathlib import Path
from statistics import geometric_mean

from measuring import LONG, UNSHAPED, least_times, overall, packed_by, race, ratio_of, row_of, table

from bytepair._cli.commands.bench.measure import Result, Row
from bytepair._cli.commands.bench.plot import draw_plot
from bytepair._foreign.members import decode_members

KINDS = {"logs": "Logs", "tables": "Tables", "json": "JSON"}
NAMES = *(f"bytepair -{level}" for level in (2, 4, 5, 7, 9)), "zstd -3", LONG, "gzip -6", "xz -6"
HEADLINE = "bytepair -4", "bytepair -7", "zstd -3", LONG, "gzip -6", "xz -6"
WORD = "zqxneedle"
LAST_LINE = f"\n{WORD}\n".encode()


@cache
def original_of(path: Path) -> bytes:
    return b"".join(decode_members("zstd", [path.read_bytes()]))


def search_command(codec: str, file: str) -> str:
    if (program := codec.split()[0]) == "bytepair":
        return f"bytepair grep -a {WORD} {file}"
    return f"{program} -dc <{file} | rg -a {WORD}"


class Large:
    """The folder has a folder of zstd files for each kind. Each measurement is made once."""

    def __init__(self, folder: Path, scratch: Path, runs: int, searched_size: int) -> None:
        self.scratch, self.runs, self.searched_size = scratch, runs, searched_size
        self.paths = {kind: sorted((folder / kind).glob("*.zst")) for kind in KINDS}

    @cached_property
    def by_kind(self) -> dict[str, list[Result]]:
        names = *NAMES, UNSHAPED
        return {
            kind: [
                race(path.with_suffix(""), original_of(path), names, self.runs) for path in paths
            ]
            for kind, paths in self.paths.items()
        }

    @property
    def results(self) -> list[Result]:
        return [result for results in self.by_kind.values() for result in results]

    @cached_property
    def search_speeds(self) -> dict[str, float]:
        """In MB/s, for a word in the last line of each log, which is first repeated."""
        speeds = []
        for log in map(original_of, self.paths["logs"]):
            copies = max(self.searched_size // len(log), 1)
            for number, name in enumerate(NAMES):
                packed, last_line = (packed_by(name, text)[0] for text in (log, LAST_LINE))
                (self.scratch / str(number)).write_bytes(packed * copies + last_line)
            commands = [search_command(name, str(number)) for number, name in enumerate(NAMES)]
            times = least_times(commands, self.scratch, min(self.runs, 2))
            speeds.append([copies * len(log) / 1e6 / time for time in times])
        return dict(zip(NAMES, map(geometric_mean, zip(*speeds, strict=True)), strict=True))

    def _row(self, codec: str, by_kind: bool) -> list[str | float]:
        ratio, *speeds = overall(self.results, codec)
        kinds = [overall(results, codec)[0] for results in self.by_kind.values()] * by_kind
        worst = min(ratio_of(result, codec) / ratio_of(result, LONG) for result in self.results)
        return [codec, ratio, *kinds, worst, *speeds, self.search_speeds[codec]]

    def summary_table(self) -> str:
        heads = "Codec", "Ratio", *KINDS.values(), "Worst", "Write", "Read", "Search"
        return table(heads, (self._row(codec, by_kind=True) for codec in NAMES))

    def headline_table(self) -> str:
        heads = (
            "Codec",
            "Ratio",
            "Worst ratio ÷ zstd -19's",
            "Write MB/s",
            "Read MB/s",
            "Search MB/s",
        )
        return table(heads, (self._row(codec, by_kind=False) for codec in HEADLINE))

    def shapes_table(self) -> str:
        rows = ([codec, *overall(self.results, codec)] for codec in ("bytepair -7", UNSHAPED))
        return table(("Codec", "Ratio", "Write", "Read"), rows)

    def files_table(self) -> str:
        codecs = "bytepair -4", "bytepair -7", LONG, "xz -6"
        rows = [
            [f"`{result.name}`", *(ratio_of(result, codec) for codec in codecs), read_gain(result)]
            for result in self.results
        ]
        return table(("File", *codecs, "Reading"), rows)

    def plot(self) -> bytes:
        size, rows = sum(result.size for result in self.results), []
        for codec in NAMES:
            ratio, *speeds = overall(self.results, codec)
            rows.append(Row(codec, round(size / ratio), *(size / 1e6 / speed for speed in speeds)))
        return draw_plot(Result("Large logs, tables and JSON", None, size, rows), "png")


def read_gain(result: Result) -> float:
    """Level 7's speed of reading, over zstd's."""
    theirs, ours = (row_of(result, codec).decompress_seconds for codec in (LONG, "bytepair -7"))
    return theirs / ours
