"""The script that writes the manual's tables, on a small, made-up corpus."""

import random
import re
import sys

import pytest
import zstandard
from logs import timed_log
from processes import execute, get, need, plant
from support import LOG, PROSE, ROOT, SAMPLES

from bytepair import compress

SCRIPT = ROOT / "scripts/bench/figures"
PAGES = "README.md", "docs/benchmarks.md"
TABLE = re.compile(r"<!-- figures: (\w+) -->\n(.*?)<!-- end -->", re.DOTALL)


def tables_in(root):
    return dict(TABLE.findall("".join((root / page).read_text("utf-8") for page in PAGES)))


def labels_of(table):
    return [line.split("|")[1:2] for line in table.splitlines()]


def test_the_manual_is_short():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    texts = [page.read_text("utf-8") for page in pages if not page.name.startswith("format")]
    assert len(" ".join(texts).split()) < 15_000


@pytest.mark.skipif(not SCRIPT.exists(), reason="a wheel's tests come without the scripts")
@pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")
def test_the_script_writes_the_tables_that_the_manual_has(tmp_path, monkeypatch):
    need("zstd", "xz", "gzip", "rg", "time")
    monkeypatch.chdir(tmp_path)
    log = timed_log(random.Random(0), 1500, traces=0)
    large = {"logs/a.log": log, "tables/b.csv": LOG[:9000], "json/c.json": SAMPLES["items.json"]}
    plant({f"large/{name}.zst": zstandard.compress(data) for name, data in large.items()})
    corpus = {"logs/a_2k.log": LOG[:4000], "text/b.txt": PROSE[:4000], "records/c": LOG[:30_000]}
    corpus["binary/d.bin"] = SAMPLES["readings.bin"][:4000]
    plant({f"corpus/{name}": data for name, data in corpus.items()})
    plant({page: (ROOT / page).read_bytes() for page in PAGES})
    before = tables_in(tmp_path)
    names = sorted(before.keys() - {"tokenizers"})  # which needs a published model
    options = "--root", ".", "--runs", "1", "--searched", "1"
    result = execute(sys.executable, SCRIPT, "corpus", "large", *names, *options)
    assert result.returncode == 0, result.stderr.decode()

    after = tables_in(tmp_path)
    assert after["tokenizers"] == before["tokenizers"] and get("docs/bench.png")
    for name in set(names) - {"machine", "files"}:
        assert labels_of(after[name]) == labels_of(before[name]) and after[name] != before[name]
    ratio = float(re.search(r"`a.log` \| ([\d.]+)", after["files"])[1])
    assert ratio == pytest.approx(len(log) / len(compress(log, 4)), rel=0.01)
