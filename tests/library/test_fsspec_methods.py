"""`bytepair::` over compressed files answers as the plain file system does over the originals."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

import fsspec
import pytest
from support import noise
from systems import url_path
from web import SERVER_KINDS, serving

from bytepair import compress, decompress

BIG = noise(200_000)  # several times what a remote file reads ahead
ORIGINALS = {"top/a.bpe": BIG, "top/b.bpe": b"one\ntwo\n", "top/sub/c.bpe": b"three"}


def read_at(fs, path, offsets, **options):
    with fs.open(path, **options) as file:
        return [(file.seek(offset), file.read(10), file.tell()) for offset in offsets], file.size


def sizes(entries):
    return {entry["name"]: (entry["type"], entry["size"]) for entry in entries}


def fetched(get, source, destination="out/got", **options):
    os.mkdir("out")
    get(source, destination, **options)
    files = {str(path): path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}
    assert files
    return files


def put(fs, target, **options):
    os.makedirs("source/inner")
    Path("source/inner/new.bpe").write_bytes(b"new")
    fs.put("source", target, **options)


def append(fs, path):
    with fs.open(path, "ab") as file:
        file.write(b"more")
        file.flush()
        return file.tell()


def write_in_transaction(fs, path):
    with fs.transaction:
        fs.pipe_file(path, b"new")


# Each case takes the file system and the path of "top".
WHOLE_READS = {
    "cat": lambda fs, top: fs.cat(f"{top}/a.bpe"),
    "cat-list": lambda fs, top: fs.cat([f"{top}/b.bpe", f"{top}/sub/c.bpe"]),
    "cat-glob": lambda fs, top: fs.cat(f"{top}/*.bpe"),
    "cat-missing": lambda fs, top: fs.cat_file(f"{top}/none.bpe"),
    "head": lambda fs, top: fs.head(f"{top}/b.bpe", 5),
    "read_text": lambda fs, top: fs.read_text(f"{top}/b.bpe"),
    "get": lambda fs, top: fetched(fs.get, f"{top}/a.bpe"),
    "get_file": lambda fs, top: fetched(fs.get_file, f"{top}/b.bpe"),
    "get-glob": lambda fs, top: fetched(fs.get, f"{top}/*.bpe", "out/"),
    "get_mapper": lambda fs, top: fs.get_mapper(top)["b.bpe"],
    "exists": lambda fs, top: [fs.exists(f"{top}/{name}") for name in ("a.bpe", "sub", "none")],
    "isdir": lambda fs, top: [fs.isdir(f"{top}/{name}") for name in ("b.bpe", "sub", "none")],
    "isfile": lambda fs, top: [fs.isfile(f"{top}/{name}") for name in ("a.bpe", "sub", "none")],
    "lexists": lambda fs, top: [fs.lexists(f"{top}/{name}") for name in ("a.bpe", "none")],
    "ls": lambda fs, top: sorted(fs.ls(f"{top}/", detail=False)),
    "ls-missing": lambda fs, top: fs.ls(f"{top}/none"),
    "find": lambda fs, top: fs.find(top, withdirs=True),
    "find-shallow": lambda fs, top: fs.find(top, 1),
    "find-file": lambda fs, top: list(fs.find(f"{top}/b.bpe", detail=True)),
    "walk": lambda fs, top: [(root, dirs, sorted(files)) for root, dirs, files in fs.walk(top)],
    "glob": lambda fs, top: fs.glob(f"{top}/**/*.bpe"),
    "glob-folders": lambda fs, top: fs.glob(f"{top}/*/"),
    "expand_path": lambda fs, top: fs.expand_path(top, recursive=True),
    "tree": lambda fs, top: fs.tree(top),
}
SEEKS = {
    "open": lambda fs, top: read_at(fs, f"{top}/a.bpe", [0, 150_000, 5, 199_995]),
    "open-with-size": lambda fs, top: read_at(fs, f"{top}/a.bpe", [199_990], size=len(BIG)),
    "cat_file": lambda fs, top: fs.cat_file(f"{top}/a.bpe", 150_000, -49_000),
    "cat_file-end": lambda fs, top: fs.cat_file(f"{top}/a.bpe", start=-10),
    "cat_ranges": lambda fs, top: fs.cat_ranges([f"{top}/a.bpe"] * 2, [1, 99_999], [3, 100_001]),
    "tail": lambda fs, top: fs.tail(f"{top}/a.bpe", 10),
    "read_block": lambda fs, top: fs.read_block(f"{top}/b.bpe", 1, 5, b"\n"),
    "info": lambda fs, top: sizes([fs.info(f"{top}/a.bpe")]),
    "sizes": lambda fs, top: fs.sizes([f"{top}/a.bpe", f"{top}/b.bpe"]),
    "du": lambda fs, top: (fs.du(top), fs.du(top, total=False, maxdepth=1)),
}
# A web server lists no sizes and takes no changes.
OF_STORES = {
    "ls-detail": lambda fs, top: sizes(fs.ls(f"{top}/sub", detail=True)),
    "ls-root": lambda fs, top: sorted(fs.ls("/", detail=False)),
    "find-detail": lambda fs, top: sizes(fs.find(top, detail=True).values()),
    "glob-detail": lambda fs, top: sizes(fs.glob(f"{top}/*.bpe", detail=True).values()),
    "walk-detail": lambda fs, top: [sizes(files.values()) for *_, files in fs.walk(top, detail=1)],
    "du-folders": lambda fs, top: fs.du(top, total=False, withdirs=True),
    "times": lambda fs, top: [type(time(f"{top}/a.bpe")) for time in (fs.created, fs.modified)],
    "get-folder": lambda fs, top: fetched(fs.get, top, recursive=True),
    "cat-folder": lambda fs, top: fs.cat(top, recursive=True, on_error="omit"),
    "mapper-keys": lambda fs, top: sorted(fs.get_mapper(top)),
    "copy": lambda fs, top: fs.copy(top, f"{top}2", recursive=True),
    "copy-contents": lambda fs, top: fs.copy(f"{top}/sub/", top, recursive=True),
    "copy-glob": lambda fs, top: fs.cp(f"{top}/*.bpe", f"{top}/sub/"),
    "cp_file": lambda fs, top: fs.cp_file(path1=f"{top}/b.bpe", path2=f"{top}/d.bpe"),
    "mv": lambda fs, top: fs.mv(f"{top}/sub", f"{top}/moved", recursive=True),
    "mv-contents": lambda fs, top: fs.mv(f"{top}/sub/", f"{top}/moved/", recursive=True),
    "rm": lambda fs, top: fs.rm(f"{top}/sub", recursive=True),
    "rm-list": lambda fs, top: fs.rm([f"{top}/a.bpe", f"{top}/b.bpe"]),
    "rm_file": lambda fs, top: fs.rm_file(f"{top}/a.bpe"),
    "rmdir": lambda fs, top: (fs.mkdir(f"{top}/new/inner"), fs.rmdir(f"{top}/new/inner")),
    "makedirs": lambda fs, top: fs.makedirs(f"{top}/new/inner"),
    "put": lambda fs, top: put(fs, f"{top}/sub", recursive=True),
    "pipe": lambda fs, top: fs.pipe({f"{top}/a.bpe": b"changed", f"{top}/d.bpe": b"new"}),
    "pipe-exists": lambda fs, top: fs.pipe_file(f"{top}/b.bpe", b"", mode="create"),
    "write_text": lambda fs, top: fs.write_text(f"{top}/d.bpe", "é", encoding="utf-8"),
    "append": lambda fs, top: append(fs, f"{top}/b.bpe"),
    "append-new": lambda fs, top: append(fs, f"{top}/d.bpe"),
    "touch": lambda fs, top: (fs.touch(f"{top}/b.bpe"), fs.touch(f"{top}/d.bpe", truncate=False)),
    "transaction": lambda fs, top: write_in_transaction(fs, f"{top}/d.bpe"),
}
CASES = WHOLE_READS | SEEKS | OF_STORES
ERRORS = {
    "cat-missing": FileNotFoundError,
    "ls-missing": FileNotFoundError,
    "pipe-exists": FileExistsError,
}


def outcome(case, target, folder, monkeypatch, is_compressed):
    """What the case returns, and the files that it leaves, with no trace of where it ran."""
    pack, unpack = (compress, decompress) if is_compressed else (bytes, bytes)
    folder.mkdir()
    monkeypatch.chdir(folder)
    store = fsspec.filesystem("memory" if "memory" in target else "file")
    served, folder = folder, url_path(folder, "memory" if "memory" in target else "file")
    store.makedirs(f"{folder}/top/sub")
    store.pipe({f"{folder}/{name}": pack(data) for name, data in ORIGINALS.items()})
    with ExitStack() as stack:
        stack.callback(store.rm, f"{folder}/top", recursive=True)
        if target in SERVER_KINDS:
            protocol, root = "http", stack.enter_context(serving(served, target)).url
        else:
            protocol, root = target.removeprefix("relative-"), folder
        top = {
            "relative-file": "top",
            "relative-memory": f"{root}/top".lstrip("/"),
            "file": f"file://{root}/top",
            "memory": f"memory://{root}/top",
        }.get(target, f"{root}/top")
        fs = fsspec.filesystem(protocol)
        if is_compressed:
            fs = fsspec.filesystem("bytepair", target_protocol=protocol)
        if case in ERRORS:
            stack.enter_context(pytest.raises(ERRORS[case]))
        result = CASES[case](fs, top)
        left = {
            name: hash(unpack(store.cat_file(name))) if store.isfile(name) else "folder"
            for name in store.glob(f"{folder}/top*/**")
        }
        places = f"{re.escape(root.lstrip('/'))}|{re.escape(folder.lstrip('/'))}"
        return re.sub(places, "", repr((result, left))).split(",")
    return ERRORS[case]


def check(case, target, plain_target, tmp_path, monkeypatch):
    expected = outcome(case, plain_target, tmp_path / "one", monkeypatch, is_compressed=False)
    assert outcome(case, target, tmp_path / "two", monkeypatch, is_compressed=True) == expected


@pytest.mark.parametrize("target", ["file", "relative-file", "memory", "relative-memory"])
@pytest.mark.parametrize("case", CASES)
def test_a_store(case, target, tmp_path, monkeypatch):
    is_old = tuple(map(int, fsspec.__version__.split(".")[:2])) < (2026, 7)
    if is_old and case == "append-new" and "memory" in target:
        pytest.skip("this fsspec's memory:// appends only to a file that exists")
    check(case, target, target, tmp_path, monkeypatch)


@pytest.mark.parametrize("kind", ["ranges", "ignores-ranges"])
@pytest.mark.parametrize("case", WHOLE_READS)
def test_a_web_server(case, kind, tmp_path, monkeypatch):
    pytest.importorskip("aiohttp")
    check(case, kind, kind, tmp_path, monkeypatch)


@pytest.mark.parametrize("kind", SERVER_KINDS)
@pytest.mark.parametrize("case", SEEKS)
def test_any_web_server_seeks_like_one_with_ranges(case, kind, tmp_path, monkeypatch):
    pytest.importorskip("aiohttp")
    check(case, kind, "ranges", tmp_path, monkeypatch)
