"""Data that bytepair is not mainly for, and short records."""

from pathlib import Path

from measuring import overall, race, table

from bytepair._cli.commands.bench.records import measure_records
from bytepair._cli.commands.bench.samples import Sample

SETS = {"Small logs": "logs/*_2k.log", "Prose": "text/*.txt", "Binary": "binary/*"}
NAMES = "bytepair -2", "bytepair -4", "bytepair -9", "zstd -3", "zstd -19", "xz -6"


def other_data_table(corpus: Path, runs: int) -> str:
    rows = []
    for name, pattern in SETS.items():
        results = [race(path, path.read_bytes(), NAMES, runs) for path in corpus.glob(pattern)]
        for codec in NAMES:
            rows.append([name * (codec == NAMES[0]), codec, *overall(results, codec)])
    return table(("Data", "Codec", "Ratio", "Write", "Read"), rows)


def records_table(corpus: Path) -> str:
    paths = sorted((corpus / "records").iterdir())
    results = [measure_records(Sample(path.name, path.read_bytes())) for path in paths]
    rows = [[row.codec, *overall(results, row.codec)] for row in results[0].rows]
    return table(("Codec", "Ratio", "Write", "Read"), rows)
