"""`bench`."""

import bz2
import gzip
import json
import sys

import pytest
from bodies import SHAPED
from processes import MIB, execute, fails, get, put, succeeds
from support import LOG, PROSE, frame_kinds, run

from bytepair import compress
from bytepair._cli.commands.bench.measure import Result, Row
from bytepair._cli.commands.bench.samples import (
    default_samples,
    read_sample,
    standard_library_sample,
)

ZSTD = ["zstd -1", "zstd -3", "zstd -9", "zstd -19"]
A, B = PROSE[:3000], LOG[:2000]


@pytest.fixture(autouse=True)
def small_files(in_empty_folder):
    put("a", A)
    put("b[red]", B)


def test_json_has_each_file_and_the_total():
    report = json.loads(succeeds(run("bench", "--json", "--levels=3,1-2", "-T2", "a", "b[red]")))
    assert (report["threads"], [file["size"] for file in report["files"]]) == (2, [3000, 2000])
    rows = report["total"]["results"]
    assert [row["codec"] for row in rows] == ["bytepair -1", "bytepair -2", "bytepair -3", *ZSTD]
    size = len(compress(A, 1)) + len(compress(B, 1))
    assert (rows[0]["compressed_size"], rows[0]["ratio"]) == (size, 5000 / size)
    assert rows[0]["compress_mb_per_s"] == pytest.approx(0.005 / rows[0]["compress_seconds"])


def test_the_table_has_each_file_and_the_total():
    table = succeeds(run("bench", "--levels", "2", "a", "b[red]")).decode()
    assert "b[red]: 2,000 bytes" in table and "Total: 5,000 bytes" in table
    assert table.count("bytepair -2") == table.count("zstd -19") == 3


def test_against_names_the_peers():
    against = ["--against", "xz, gzip,bzip2,xz"]
    report = json.loads(succeeds(run("bench", "--json", "--levels=2", *against, "a")))
    sizes = {row["codec"]: row["compressed_size"] for row in report["total"]["results"]}
    peers = ["xz -1", "xz -6", "gzip -1", "gzip -6", "gzip -9", "bzip2 -9"]
    assert list(sizes) == ["bytepair -2", *peers]
    assert (sizes["gzip -1"], sizes["bzip2 -9"]) == (len(gzip.compress(A, 1)), len(bz2.compress(A)))


def test_no_shapes():
    put("log", LOG)
    report = json.loads(succeeds(run("bench", "--json", "--levels=7", "--no-shapes", "log")))
    size = report["total"]["results"][0]["compressed_size"]
    assert size == len(compress(LOG, 7, shapes=False)) > len(compress(LOG, 7))


def test_plot():
    pytest.importorskip("matplotlib")
    assert run("bench", "--levels", "2", "--plot", "plot.svg", "a").returncode == 0
    assert b"Decompression speed" in get("plot.svg")


def test_labels_of_dots_in_one_place_do_not_overlap():
    plot = pytest.importorskip("bytepair._cli.commands.bench.plot")
    rows = [Row(f"bytepair -{level}", 500, 1, 1) for level in range(1, 10)]
    figure = plot.make_figure(Result("a", None, 1000, [*rows, Row("zstd -19", 100, 9, 9)]))
    for axes in figure.axes:
        boxes = [text.get_window_extent() for text in axes.texts if text.get_text()]
        assert [box.count_overlaps(boxes) for box in boxes] == [1] * 10  # each with itself


@pytest.mark.parametrize(
    "form, words, status",
    [
        ("--levels 2-x a", "--levels", 2),
        ("--levels 10 a", "level", 2),
        ("-", "is empty", 1),
        ("--against zstd,rar a", "not 'rar'", 2),
        ("--records --against xz a", "--against", 2),
    ],
)
def test_refusals(form, words, status):
    fails(run("bench", *form.split()), words, status)


def test_a_huge_file_is_sampled_from_end_to_end():
    with open("huge", "wb") as file:
        file.write(b"first")
        file.seek(1024 * MIB - 4)
        file.write(b"last")
    sample = read_sample("huge")
    assert (len(sample.data), sample.data[:5], sample.data[-4:]) == (16 * MIB, b"first", b"last")
    assert "sample" in sample.note and "1,073,741,824 bytes" in sample.note


def test_the_default_data_is_the_standard_library():
    data = standard_library_sample().data
    assert len(data) > 1_000_000 and b"\nimport sys\n" in data


def test_the_default_data_has_a_log_and_a_table_that_are_shaped():
    _, log, table = default_samples()
    assert (log.name, table.name) == ("A log", "A table")
    for sample in log, table:
        assert "made up" in sample.note and frame_kinds(compress(sample.data, 5)) == [SHAPED]


def test_a_failed_round_trip_is_exit_1():
    program = (
        "import sys, bytepair._in_memory, bytepair._cli\n"
        "bytepair._in_memory.decompress = lambda *_, **__: b'wrong'\n"
        "sys.exit(bytepair._cli.main())"
    )
    result = execute(sys.executable, "-c", program, "bench", "--levels", "2", "a")
    fails(result, "the round trip through bytepair -2 failed")
    assert result.stdout == b""
