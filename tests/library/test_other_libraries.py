import csv
import io
import json
import pickle
import shutil
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pytest
from doubles import Pipe, run_python
from support import noise, text

import bytepair

MEMBERS = {"a.txt": text(50_000), "empty": b"", "b.bin": noise(30_000)}
TABLE = pd.DataFrame({"number": range(3000), "word": ["é,\n", "plain", '"'] * 1000})


@pytest.fixture
def opened(tmp_path):
    return lambda mode, **options: bytepair.open(
        tmp_path / "data.bpe", mode, chunk_size=4096, **options
    )


def add_members(archive, members):
    for name, content in members.items():
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))


@pytest.mark.parametrize("mode", ["w", "w|"])
def test_tarfile(opened, mode):
    with opened("w") as file, tarfile.open(fileobj=file, mode=mode) as archive:
        add_members(archive, MEMBERS)
    with opened("r") as file, tarfile.open(fileobj=file) as archive:
        assert {name: archive.extractfile(name).read() for name in reversed(MEMBERS)} == MEMBERS
    with opened("r") as file, tarfile.open(fileobj=file, mode="r|") as archive:
        assert {member.name: archive.extractfile(member).read() for member in archive} == MEMBERS


def test_a_member_of_a_streamed_tar():
    sink = io.BytesIO()
    with tarfile.open(fileobj=sink, mode="w") as archive:
        add_members(archive, {"inner.bpe": bytepair.compress(b"inside")})
    with tarfile.open(fileobj=Pipe(sink.getvalue()), mode="r|") as archive:
        assert bytepair.open(archive.extractfile(archive.next())).read() == b"inside"


def test_zipfile_reads(opened):
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for name, content in MEMBERS.items():
            archive.writestr(name, content)
    with opened("w") as file:
        file.write(plain.getbuffer())
    with opened("r") as file, zipfile.ZipFile(file) as archive:
        assert {name: archive.read(name) for name in MEMBERS} == MEMBERS


def test_csv(opened):
    rows = [[str(number), "two\r\nlines", "é"] for number in range(1000)]
    with opened("wt", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    with opened("rt", encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == rows


def test_json(opened):
    value = {"items": list(range(3000))}
    with opened("wt", encoding="utf-8") as file:
        json.dump(value, file)
    with opened("rb") as file:
        assert json.load(file) == value


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_pickle(opened, protocol):
    matrix = np.asfortranarray(np.arange(20_000).reshape(100, 200))
    with opened("w") as file:
        for value in MEMBERS, matrix, "last":
            pickle.dump(value, file, protocol)
    with opened("r") as file:
        assert pickle.load(file) == MEMBERS
        assert np.array_equal(pickle.load(file), matrix)
        assert (pickle.load(file), file.read()) == ("last", b"")


def test_numpy(opened):
    arrays = [np.arange(30_000.0).reshape(300, 100).T, np.zeros((0, 2)), np.array(["a", "bc"])]
    with opened("w") as file:
        for array in arrays:
            np.save(file, array)
    with opened("r") as file:
        for array in arrays:
            assert np.array_equal(np.load(file), array)


@pytest.mark.parametrize("kind", "bt")
def test_pandas(opened, kind):
    options = {"encoding": "utf-8", "newline": ""} if kind == "t" else {}
    with opened("w" + kind, **options) as file:
        TABLE.to_csv(file, index=False)
    with opened("r" + kind, **options) as file:
        pd.testing.assert_frame_equal(pd.read_csv(file), TABLE)


def test_copyfileobj(opened):
    original, restored = text(300_000), io.BytesIO()
    with opened("w") as file:
        shutil.copyfileobj(io.BytesIO(original), file)
    with opened("r") as file:
        shutil.copyfileobj(file, restored)
    assert restored.getvalue() == original


def test_importing_and_using_bytepair_loads_nothing_heavy(tmp_path):
    code = """
        import sys, bytepair
        bytepair.decompress(bytepair.compress(b"data"))
        print(*sys.modules)
    """
    loaded = set(run_python(code, tmp_path).split())
    assert "bytepair" in loaded
    assert not loaded & {"typer", "rich", "zstandard", "fsspec", "concurrent.futures"}
