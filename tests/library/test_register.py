"""register() and compresslevel=. The first changes the process, so each test has its own."""

import io

import pytest
from doubles import run_python
from support import LOG

import bytepair


@pytest.mark.parametrize("opener", [bytepair.open, bytepair.BytepairFile])
def test_compresslevel_is_the_level(opener, tmp_path):
    with opener(packed := io.BytesIO(), "wb", compresslevel=7) as file:
        file.write(LOG)
    assert packed.getvalue() == bytepair.compress(LOG, compresslevel=7) == bytepair.compress(LOG, 7)
    with pytest.raises(TypeError, match="only one"):
        opener(tmp_path / "a", "wb", level=2, compresslevel=2)
    with pytest.raises(ValueError, match="not 0"):
        opener(tmp_path / "a", "wb", compresslevel=0)
    assert not list(tmp_path.iterdir())


def test_compresslevel_in_text_mode_and_beside_a_positional_level(tmp_path):
    with bytepair.open(
        tmp_path / "a", "wt", encoding="latin-1", newline="", compresslevel=7
    ) as file:
        file.write(LOG.decode("latin-1"))
    assert (tmp_path / "a").read_bytes() == bytepair.compress(LOG, 7)
    with pytest.raises(TypeError, match="only one"):
        bytepair.compress(LOG, 2, compresslevel=7)


def check(code, folder):
    start = "import bytepair, pytest\nfrom pathlib import Path\nDATA = b'a,b\\n' * 999\nif True:"
    assert run_python(f"{start}{code}\n        print('done')", folder) == "done\n"


def test_importing_changes_nothing_and_missing_libraries_are_no_error(tmp_path):
    code = """
        import shutil, sys
        others = {"fsspec", "joblib", "smart_open"}
        assert not others & set(sys.modules) and "bpetar" not in dict(shutil.get_archive_formats())
        sys.modules.update(dict.fromkeys(others))
        bytepair.register()
        assert "bpetar" in dict(shutil.get_archive_formats())
    """
    check(code, tmp_path)


def test_dask_still_splits_a_file_behind_our_url(tmp_path):
    code = """
        import os, dask.bag, dask.dataframe, fsspec
        bytepair.register()
        Path("a.csv.bpe").write_bytes(bytepair.compress(b"x,y\\n" + DATA[4:]))
        here = f"bytepair::file://{Path.cwd()}"
        cached = [f"{cache}::{here}/a.csv.bpe" for cache in ("simplecache", "blockcache")]
        for url in "bytepair://a.csv.bpe", f"{here}/*.bpe", *cached:
            table = dask.dataframe.read_csv(url, blocksize=999, include_path_column=True)
            assert (table.npartitions, len(table.compute())) == (4, 998)
            lines = dask.bag.read_text(url, blocksize=999)
            assert (lines.npartitions, lines.count().compute(scheduler="sync")) == (4, 999)
        [path] = fsspec.filesystem("bytepair").glob("*.bpe")
        assert os.path.splitext(path)[1] == ".bpe"
        assert len(dask.dataframe.read_csv(path, blocksize=None)) == 998  # not behind the URL
    """
    check(code, tmp_path)


def test_fsspec_smart_open_and_joblib(tmp_path):
    code = """
        import logging, fsspec, joblib, numpy, smart_open
        logging.basicConfig()
        bytepair.register()
        bytepair.register()
        here = f"file://{Path.cwd()}"
        for url in "a.bpe", f"bytepair::{here}/b.bpe", "bytepair://C.BPE":
            with fsspec.open(url, "wt", compression="infer", newline="") as file:
                file.write(DATA.decode())
            assert bytepair.decompress(Path(url[-5:]).read_bytes()) == DATA
            with fsspec.open(url, compression="infer") as file:
                assert file.read() == DATA
        with fsspec.open(f"simplecache::bytepair::{here}/d.bpe", "wb", compression="infer") as file:
            file.write(DATA)
        assert bytepair.decompress(Path("d.bpe").read_bytes()) == DATA

        with smart_open.open("e.bpe", "wb", compression_kwargs={"level": 7}) as file:
            file.write(DATA)
        assert Path("e.bpe").read_bytes() == bytepair.compress(DATA, 7)
        with smart_open.open("e.bpe", "a") as file:
            file.write("end")
        with smart_open.open("e.bpe") as file:
            assert file.read() == DATA.decode() + "end"

        for name, options in ("f.bpe", {}), ("g", {"compress": ("bytepair", 7)}):
            joblib.dump(numbers := numpy.arange(99_999), name, **options)
            assert numbers.tobytes() in bytepair.decompress(Path(name).read_bytes())
            assert (joblib.load(name) == numbers).all()
    """
    check(code, tmp_path)


def test_shutil(tmp_path):
    code = """
        import shutil, sys, tarfile
        sys.modules.update(dict.fromkeys(["fsspec", "joblib", "smart_open"]))
        bytepair.register()
        Path("src").mkdir()
        Path("src/a").write_bytes(DATA)
        shutil.make_archive("dry", "bpetar", "src", dry_run=True)
        assert not list(Path().glob("dry*"))
        name = shutil.make_archive("src/new/all", "bpetar", "src", owner="daemon")
        assert name == str(Path("src/new/all.tar.bpe").absolute())
        with bytepair.open(name) as file, tarfile.open(fileobj=file) as archive:
            assert archive.getnames() == [".", "./a", "./new"]
            assert archive.getmember("./a").uname == ("" if sys.platform == "win32" else "daemon")
        shutil.unpack_archive(name, "copy", filter="data")
        assert Path("copy/a").read_bytes() == DATA
        Path(name).write_bytes(Path(name).read_bytes()[:-1])
        with pytest.raises(bytepair.TruncatedError):
            shutil.unpack_archive(name, "copy", filter="data")
        Path(name).write_bytes(DATA)
        with pytest.raises(shutil.ReadError):
            shutil.unpack_archive(name, "copy")
    """
    check(code, tmp_path)


def test_make_archive_loses_and_leaks_nothing(tmp_path):
    code = """
        import os, shutil, sys, tarfile
        from unittest.mock import patch
        sys.modules.update(dict.fromkeys(["fsspec", "joblib", "smart_open"]))
        bytepair.register()
        os.umask(0o022)
        Path("src").mkdir()
        Path("src/a").write_bytes(DATA)
        if sys.version_info >= (3, 12):  # before that, shutil itself changes the folder
            os.chdir = None
        def check_mode(name, expected):
            mode = os.stat(shutil.make_archive(name, "bpetar", "src")).st_mode & 0o777
            assert mode == expected or sys.platform == "win32"
        check_mode("old", 0o644)
        os.chmod("old.tar.bpe", 0o640)
        check_mode("old", 0o640)
        os.chmod("src/a", 0o600)
        check_mode("old", 0o600)
        check_mode("new", 0o600)

        before = {path: path.read_bytes() for path in Path().glob("*.*")}
        for name in "old", "other":
            with patch("tarfile.copyfileobj", side_effect=OSError), pytest.raises(OSError):
                shutil.make_archive(name, "bpetar", "src")
        with pytest.raises(shutil.SameFileError):
            shutil.make_archive("old", "bpetar", base_dir="old.tar.bpe")
        assert {path: path.read_bytes() for path in Path().glob("*.*")} == before

        Path("cut.tar.bpe").write_bytes(before[Path("old.tar.bpe")][:-1])
        with pytest.raises(bytepair.TruncatedError):
            shutil.unpack_archive("cut.tar.bpe", "copy", filter="data")
        assert not Path("copy").exists()
    """
    check(code, tmp_path)
