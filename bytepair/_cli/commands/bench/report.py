"""Results as tables or as JSON."""

import json
from typing import Any

import zstandard

from bytepair import __version__, _core
from bytepair._cli.commands.bench.measure import Result
from bytepair._cli.display.messages import emit, printable
from bytepair._cli.display.tables import new_table, show


def _as_json(result: Result) -> dict[str, Any]:
    keys = "ratio", "compress_mb_per_s", "decompress_mb_per_s"
    rows = [
        {**row._asdict(), **dict(zip(keys, result.figures(row), strict=True))}
        for row in result.rows
    ]
    return {"name": result.name, "note": result.note, "size": result.size, "results": rows}


def _show_table(result: Result) -> None:
    table = new_table("Codec", "Size", "Ratio", "Compress MB/s", "Decompress MB/s")
    for row in result.rows:
        ratio, *speeds = result.figures(row)
        cells = (f"{speed:,.1f}" for speed in speeds)
        table.add_row(row.codec, f"{row.compressed_size:,}", f"{ratio:.2f}", *cells)
    note = f" ({result.note})" if result.note else ""
    show(f"{printable(result.name)}: {result.size:,} bytes{note}", table, "")


def show_results(results: list[Result], total: Result, threads: int, as_json: bool) -> None:
    setting = {
        "bytepair": __version__,
        "kernel": _core.kernel_names()[0],
        "zstd": ".".join(map(str, zstandard.ZSTD_VERSION)),
        "threads": threads,
    }
    if as_json:
        report = {**setting, "files": list(map(_as_json, results)), "total": _as_json(total)}
        emit(json.dumps(report, indent=2) + "\n")
        return
    for result in [*results, total] if len(results) > 1 else results:
        _show_table(result)
    show(
        ", ".join(f"{key} {value}" for key, value in setting.items())
        + "; every round trip verified"
    )
