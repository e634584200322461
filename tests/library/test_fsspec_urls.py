import io
import os
import pickle
import zipfile

import fsspec
import pandas as pd
import pytest
from support import text
from systems import on_posix, url_path

from bytepair import BytepairError, TruncatedError, compress, decompress

ORIGINAL = text(100_000)
PACKED = compress(ORIGINAL, chunk_size=10_000)


@pytest.fixture(params=["file", "memory"])
def folder(request, tmp_path):
    """A URL without `bytepair::`, which holds a.bpe."""
    url = f"{request.param}://{url_path(tmp_path, request.param)}"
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


def test_a_torn_file_has_no_size_and_takes_no_more(folder):
    put(f"{folder}/cut.bpe", PACKED[:100])
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/cut.bpe")
    with pytest.raises(TruncatedError, match=r"cut\.bpe"):
        fs.size(path)
    with pytest.raises(BytepairError, match="cannot append"):
        fs.open(path, "ab")
    assert get(f"{folder}/cut.bpe") == PACKED[:100]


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


def test_a_recursive_get_copies_what_is_not_bytepair_data(folder, tmp_path_factory):
    stored = {"_SUCCESS": b"", "notes.txt": b"plain"}
    for name, content in {**stored, "0.part": PACKED, "a.bpe": PACKED}.items():
        put(f"{folder}/{name}", content)
    (fs, path), copy = fsspec.url_to_fs(f"bytepair::{folder}"), tmp_path_factory.mktemp("copy")
    fs.get(f"{path}/", str(copy), recursive=True)
    copied = {file.name: file.read_bytes() for file in copy.iterdir()}
    assert copied == {**stored, "0.part": ORIGINAL, "a.bpe": ORIGINAL}
    with pytest.raises(BytepairError):
        fs.get(f"{path}/notes.txt", str(copy / "alone"))
    for name, content in ("0.part", PACKED[:-1]), ("0.bpe", b"plain"):
        put(f"{folder}/{name}", content)
        with pytest.raises(BytepairError):
            fs.get(f"{path}/", str(copy), recursive=True)
        put(f"{folder}/{name}", PACKED)


def test_du_counts_the_stored_size_of_what_has_no_original(folder):
    stored = {"_SUCCESS": b"", "notes.txt": b"plain", "cut.bpe": PACKED[:-1]}
    for name, content in {**stored, "0.part": PACKED}.items():
        put(f"{folder}/{name}", content)
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}")
    assert fs.du(path) == 2 * len(ORIGINAL) + sum(map(len, stored.values()))
    assert fs.sizes([f"{path}/_SUCCESS", f"{path}/notes.txt"]) == [0, 5]
    plain = fsspec.url_to_fs(folder)[0]
    for name in stored:
        assert fs.checksum(f"{path}/{name}") == plain.checksum(f"{path}/{name}")
        assert fs.ukey(f"{path}/{name}") == plain.ukey(f"{path}/{name}")


@pytest.mark.parametrize(("name", "content"), [("cut", PACKED[:99]), ("text.bpe", b"plain")])
def test_what_begins_or_is_named_as_bytepair_data_must_be_whole(folder, name, content):
    put(f"{folder}/{name}", content)
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/{name}")
    with pytest.raises(BytepairError, match=name):
        fs.size(path)


@on_posix("FIFOs")
def test_links_and_pipes_stop_no_listing(tmp_path):
    (tmp_path / "a.bpe").write_bytes(PACKED)
    for name, destination in {"link": "a.bpe", "dangling": "gone", "loop": "loop.bpe"}.items():
        (tmp_path / f"{name}.bpe").symlink_to(destination)
    os.mkfifo(tmp_path / "pipe.bpe")
    fs = fsspec.filesystem("bytepair")
    expected = {"a": len(ORIGINAL), "link": len(ORIGINAL), "dangling": 0, "loop": 0, "pipe": 0}
    expected = {f"{tmp_path}/{name}.bpe": size for name, size in expected.items()}
    for entries in (
        fs.ls(tmp_path),
        fs.find(tmp_path, detail=True).values(),
        fs.glob(f"{tmp_path}/*", detail=True).values(),
        next(fs.walk(tmp_path, detail=True))[2].values(),
    ):
        assert {entry["name"]: entry["size"] for entry in entries} == expected
    assert fs.lexists(f"{tmp_path}/dangling.bpe")
    (tmp_path / "loop.bpe").unlink()
    assert fs.du(tmp_path) == 2 * len(ORIGINAL)


def test_a_file_that_cannot_be_opened_stops_no_listing(folder, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    fs, path = fsspec.url_to_fs(f"bytepair::{folder}")
    monkeypatch.setattr(type(fsspec.url_to_fs(folder)[0]), "_open", refuse)
    assert [entry["size"] for entry in fs.ls(path)] == [None]
    assert fs.du(path) == len(PACKED)


def test_a_listing_does_not_disturb_a_writer(folder):
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}")
    with fs.open(f"{path}/b.bpe", "wb") as file:
        file.write(b"one")
        file.flush()
        fs.ls(path)
        file.write(b"two")
    assert fs.cat_file(f"{path}/b.bpe") == b"onetwo"


def test_invalidate_cache_reaches_the_target(monkeypatch):
    calls = []
    monkeypatch.setattr(fsspec.filesystem("memory"), "invalidate_cache", lambda *a: calls.append(a))
    fs = fsspec.filesystem("bytepair", target_protocol="memory")
    fs.invalidate_cache("bytepair:///folder")
    fs.invalidate_cache()
    assert calls == [("/folder",), ()]


def test_a_full_name_leads_back_to_the_file(folder):
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/a.bpe")
    url = fs.unstrip_protocol(path)
    assert get(url) == fs.cat_file(url) == ORIGINAL
    fs.mv(url, url.replace("a.bpe", "b.bpe"))
    assert get(f"{folder}/b.bpe") == PACKED


@pytest.mark.parametrize("bounds", [(9, 3), (-3, -9), (0, -200_000), (-200_000, 5), (200_000, 5)])
def test_a_range_is_a_slice(folder, bounds):
    fs, path = fsspec.url_to_fs(f"bytepair::{folder}/a.bpe")
    assert fs.cat_file(path, *bounds) == ORIGINAL[slice(*bounds)]


def test_touch_can_keep_the_content(tmp_path):
    (path := tmp_path / "a.bpe").write_bytes(PACKED)
    os.utime(path, (0, 0))
    fsspec.filesystem("bytepair").touch(path, truncate=False)
    assert path.read_bytes() == PACKED and path.stat().st_mtime > 0


def test_an_appender_counts_from_the_original_s_start(folder):
    put(f"{folder}/a.bpe", PACKED * 2)
    with fsspec.open(f"bytepair::{folder}/a.bpe", "ab") as file:
        file.write(b"more")
        file.flush()
        assert file.tell() == file.size == 2 * len(ORIGINAL) + 4
        file.seek(2 * len(ORIGINAL) + 6)
    assert get(f"bytepair::{folder}/a.bpe") == ORIGINAL * 2 + b"more\0\0"


def test_appended_text_has_no_second_byte_order_mark(folder):
    put(f"{folder}/b.bpe", b"")
    for word in "one", "two":
        put(f"bytepair::{folder}/b.bpe", word, "at", encoding="utf-16")
    assert get(f"bytepair::{folder}/b.bpe") == "onetwo".encode("utf-16")


def test_an_appender_can_open_in_the_middle_of_another_s_stream(tmp_path):
    fs, path = fsspec.filesystem("bytepair"), tmp_path / "a.bpe"
    with fs.open(path, "ab") as first:
        first.write(b"one")
        first.flush()
        second = fs.open(path, "at")
    with second:
        second.write("two")
    assert fs.cat_file(path) == b"onetwo"
