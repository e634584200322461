import http.server
import io
import pickle
import threading
import zipfile

import fsspec
import pandas as pd
import pytest
from support import noise, text

from bytepair import BytepairError, TruncatedError, compress, decompress

ORIGINAL = text(100_000)
PACKED = compress(ORIGINAL, chunk_size=10_000)


@pytest.fixture(params=["file", "memory"])
def folder(request, tmp_path):
    """A URL without `bytepair::`, which holds a.bpe."""
    url = f"{request.param}://{tmp_path}"
    put(f"{url}/a.bpe", PACKED)
    yield url
    fsspec.filesystem(request.param).rm(url, recursive=True)


def put(url, content, mode="wb", **options):
    with fsspec.open(url, mode, **options) as file:
        file.write(content)


def get(url, mode="rb", **options):
    with fsspec.open(url, mode, **options) as file:
        return file.read()


def test_sizes_and_ranges_are_the_original_s(folder):
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/a.bpe")
    assert fs.size(path) == len(ORIGINAL)
    assert fs.cat(path) == ORIGINAL
    assert fs.cat_file(path, 55_555, 66_666) == ORIGINAL[55_555:66_666]
    assert fs.cat_file(path, -100, -10) == ORIGINAL[-100:-10]
    assert fs.tail(path, 7) == ORIGINAL[-7:]
    blocks = [fs.read_block(path, start, 25_000, b"\n") for start in range(0, 100_000, 25_000)]
    assert b"".join(blocks) == ORIGINAL


def test_open_files_do_not_disturb_each_other(folder):
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/a.bpe")
    with fs.open(path) as one, fs.open(path) as other:
        start = one.read(15_000)
        assert other.size == fs.size(path) == len(ORIGINAL)
        assert other.read() == start + one.read() == ORIGINAL


def test_writing_and_appending(folder):
    url = f"{folder}/new/b.bpe"
    put(f"bytepair::{url}", ORIGINAL, level=1, chunk_size=5000, threads=2)
    assert get(url) == compress(ORIGINAL, 1, chunk_size=5000)
    put(f"bytepair::{url}", "é", "at", encoding="utf-8")
    assert decompress(get(url)) == ORIGINAL + "é".encode()
    with pytest.raises(FileExistsError):
        put(f"bytepair::{url}", b"", "xb")


@pytest.mark.parametrize("options", [{"level": 0}, {"mode": "r+b"}])
def test_misuse_touches_nothing(folder, options):
    with pytest.raises(ValueError):
        put(f"bytepair::{folder}/a.bpe", b"", **options)
    assert get(f"{folder}/a.bpe") == PACKED


def test_a_cut_file_has_no_size_and_takes_no_more(folder):
    put(f"{folder}/cut.bpe", PACKED[:-1])
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/cut.bpe")
    with pytest.raises(TruncatedError, match=r"cut\.bpe"):
        fs.size(path)
    with pytest.raises(BytepairError, match="recover"):
        fs.open(path, "ab")
    assert get(f"{folder}/cut.bpe") == PACKED[:-1]


def test_listings_give_original_sizes_and_bear_other_files(folder):
    put(f"{folder}/cut.bpe", PACKED[:-1])
    put(f"{folder}/notes.txt", b"plain")
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}")
    expected = {f"{path}/a.bpe": len(ORIGINAL), f"{path}/cut.bpe": None, f"{path}/notes.txt": 5}
    assert sorted(fs.ls(path, detail=False)) == list(expected)
    for found in fs.find(path, detail=True), fs.glob(f"{path}/*", detail=True):
        assert {name: entry["size"] for name, entry in found.items()} == expected


def test_globs(folder):
    with fsspec.open_files(f"bytepair::{folder}/parts/*.bpe", "wb", num=3) as files:
        for number, file in enumerate(files):
            file.write(b"part %d" % number)
    with fsspec.open_files(f"bytepair::{folder}/parts/*.bpe") as files:
        assert [file.read() for file in files] == [b"part 0", b"part 1", b"part 2"]


def test_copies_within_keep_the_bytes_and_copies_across_convert(folder, tmp_path):
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}")
    fs.copy(f"{path}/a.bpe", f"{path}/b.bpe")
    fs.mv(f"{path}/b.bpe", f"{path}/c.bpe")
    assert get(f"{folder}/c.bpe") == PACKED
    fs.get(f"{path}/c.bpe", str(tmp_path / "plain"))
    assert (tmp_path / "plain").read_bytes() == ORIGINAL
    fs.put(str(tmp_path / "plain"), f"{path}/d.bpe")
    assert get(f"{folder}/d.bpe") == compress(ORIGINAL)
    fs.rm(f"{path}/d.bpe")
    assert not fs.exists(f"{path}/d.bpe") and not fs.exists(f"{path}/b.bpe")


def test_a_transaction_commits_or_discards(tmp_path):
    fs = fsspec.filesystem("bytepair")
    with fs.transaction:
        fs.pipe_file(f"{tmp_path}/kept.bpe", b"kept")
        assert not list(tmp_path.iterdir())
    with pytest.raises(KeyError), fs.transaction:
        fs.pipe_file(f"{tmp_path}/dropped.bpe", b"dropped")
        raise KeyError
    assert [decompress(path.read_bytes()) for path in tmp_path.iterdir()] == [b"kept"]


def test_an_unopened_file_pickles_with_its_options(folder):
    lazy = fsspec.open(f"bytepair::{folder}/b.bpe", "wb", chunk_size=10_000)
    with pickle.loads(pickle.dumps(lazy)) as file:
        file.write(ORIGINAL)
    assert get(f"{folder}/b.bpe") == PACKED


def test_longer_chains(folder):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("inner.bpe", PACKED)
    put(f"bytepair::{folder}/outer.zip.bpe", archive.getvalue())
    assert get(f"bytepair::zip://inner.bpe::bytepair::{folder}/outer.zip.bpe") == ORIGINAL


def test_a_plain_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put("bytepair::a.bpe", b"here")
    assert get("bytepair::a.bpe") == decompress((tmp_path / "a.bpe").read_bytes()) == b"here"


def test_pandas_by_url(folder):
    table = pd.DataFrame({"number": range(100), "word": ["é", "b"] * 50})
    table.to_csv(f"bytepair::{folder}/t.csv.bpe", index=False, storage_options={"level": 3})
    assert get(f"{folder}/t.csv.bpe") == compress(table.to_csv(index=False).encode(), 3)
    pd.testing.assert_frame_equal(pd.read_csv(f"bytepair::{folder}/t.csv.bpe"), table)


def test_a_seek_over_http_fetches_little():
    pytest.importorskip("aiohttp")
    original, sent = noise(8 << 20), []
    packed = compress(original, chunk_size=1 << 17)

    class Ranges(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self, status=200, size=None):
            self.send_response(status)
            self.send_header("Content-Length", size or len(packed))
            self.end_headers()

        def do_GET(self):
            first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
            sent.append(packed[first : last + 1])
            self.do_HEAD(206, len(sent[-1]))
            self.wfile.write(sent[-1])

    with http.server.HTTPServer(("127.0.0.1", 0), Ranges) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            fs, path = fsspec.url_to_fs(f"bytepair::http://127.0.0.1:{server.server_port}/a.bpe")
            assert fs.size(path) == len(original)
            assert fs.cat_file(path, 5_000_000, 5_000_100) == original[5_000_000:5_000_100]
        finally:
            server.shutdown()
    assert sum(map(len, sent)) < 500_000
