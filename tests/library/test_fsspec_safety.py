"""No method of `bytepair::` loses a file, or shows it to more people."""

import io
import os
import shutil
import threading
import zipfile
from pathlib import Path

import fsspec
import pytest
from doubles import run_python
from fsspec.callbacks import Callback
from support import noise, text
from systems import need_link, on_posix, url_path

import bytepair
from bytepair import BytepairError, TruncatedError, compress, decompress
from bytepair._format.container import RECORD_SIZE
from bytepair._system import writer_lock

ORIGINAL = text(100_000)
PACKED = compress(ORIGINAL, chunk_size=10_000)
DAMAGED = PACKED[:30_000] + bytes([PACKED[30_000] ^ 1]) + PACKED[30_001:]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work/d").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")
    for name in "a", "b", "d/a":
        Path(name).write_bytes(compress(name.encode()))
    mask = os.umask(0o022)
    yield
    os.umask(mask)


@pytest.fixture(params=["file", "dir", "simplecache", "filecache"])
def fs(request):
    """On the disk, directly or through a wrapper."""
    target = fsspec.filesystem("file")
    if request.param != "file":
        options = {"path": os.getcwd()} if request.param == "dir" else {}
        target = fsspec.filesystem(request.param, fs=target, skip_instance_cache=True, **options)
    return fsspec.filesystem("bytepair", fs=target)


@pytest.fixture
def memory():
    store = fsspec.filesystem("memory")
    store.pipe({f"/safety/{name}": compress(name.encode()) for name in ("a", "b", "d/a")})
    yield fsspec.filesystem("bytepair", fs=store)
    store.rm("/safety", recursive=True)


def on_disk():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def mode_of(name):
    return os.stat(name).st_mode & 0o777


class Doing(Callback):
    """Acts once some data has been read."""

    def __init__(self, action):
        super().__init__()
        self.relative_update = lambda _: action()


def fail():
    raise OSError("read error")


@pytest.mark.parametrize("method", ["put", "get", "copy"])
@pytest.mark.parametrize(
    ("source", "output"),
    [("d/a", "d/"), ("d/*", "d/"), ("d/", "d/"), (["a", "b"], ["b", "c"]), (["a", "d/a"], "new/")],
)
def test_an_output_that_is_in_use_is_refused(fs, method, source, output):
    before = on_disk()
    with pytest.raises(shutil.SameFileError):
        getattr(fs, method)(source, output, recursive=True)
    assert on_disk() == before


@pytest.mark.parametrize("method", ["put_file", "get_file", "cp_file", "mv"])
@pytest.mark.parametrize("link", [os.link, need_link])
def test_a_link_is_the_same_file(fs, method, link):
    link("a", "link")
    before = on_disk()
    for names in ("a", "link"), ("link", "a"), ("a", "a"):
        with pytest.raises(shutil.SameFileError):
            getattr(fs, method)(*names)
    assert on_disk() == before


def test_an_archive_is_the_input_of_its_members():
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("inner", PACKED)
    before = on_disk()
    fs, path = fsspec.url_to_fs("bytepair::zip://inner::file://all.zip")
    with pytest.raises(shutil.SameFileError):
        fs.get(path, "all.zip")
    assert on_disk() == before
    fs.get(path, "out")
    assert Path("out").read_bytes() == ORIGINAL


@pytest.mark.parametrize("output", ["safety/a", "/safety/", "memory:///safety/a"])
def test_a_move_onto_itself_in_a_store(memory, output):
    with pytest.raises(shutil.SameFileError):
        memory.mv("/safety/a", output)
    assert memory.cat("/safety/a") == b"a"


@pytest.mark.parametrize(
    ("source", "output", "depth"),
    [
        ("/safety/*", "/safety/new/", None),
        ("/safety", "/safety/new", None),
        ("/safety", "/safety/new", 1),
    ],
)
def test_a_move_removes_only_what_it_copied(memory, source, output, depth):
    memory.mv(source, output, recursive=True, maxdepth=depth)
    assert sorted(map(memory.cat, memory.find("/safety"))) == [b"a", b"b", b"d/a"]
    assert memory.exists("/safety/new/a") and not memory.exists("/safety/a")


@pytest.mark.parametrize("content", [PACKED[:-1], DAMAGED, b"plain"], ids=["cut", "bad", "plain"])
@pytest.mark.parametrize("output", ["b", "new"])
def test_a_failed_get_changes_nothing(fs, content, output):
    Path("a").write_bytes(content)
    before = on_disk()
    with pytest.raises(BytepairError):
        fs.get("a", output)
    assert on_disk() == before


@pytest.mark.parametrize("output", ["b", "new"])
def test_a_failed_put_changes_nothing(fs, memory, output):
    before = on_disk(), memory.cat("/safety", recursive=True, on_error="omit")
    for system, path in (fs, output), (memory, f"/safety/{output}"):
        with pytest.raises(OSError, match="read error"):
            system.put_file("a", path, Doing(fail))
    assert (on_disk(), memory.cat("/safety", recursive=True, on_error="omit")) == before


def test_a_file_that_is_cut_during_put(fs):
    Path("a").write_bytes(bytes(2 * fs.blocksize))
    with pytest.raises(OSError, match="cut short"):
        fs.put_file("a", "b", Doing(lambda: os.truncate("a", 0)))
    assert fs.cat("b") == b"b"


@on_posix("FIFOs")
def test_a_failed_put_to_a_pipe_has_no_end():
    os.mkfifo("pipe")
    Path("a").write_bytes(ORIGINAL)
    got = []
    reader = threading.Thread(target=lambda: got.append(Path("pipe").read_bytes()), daemon=True)
    reader.start()
    with pytest.raises(OSError, match="read error"):
        fsspec.filesystem("bytepair", chunk_size=10_000).put_file("a", "pipe", Doing(fail))
    reader.join()
    with pytest.raises(TruncatedError):
        decompress(got[0])


def test_a_wrong_type_empties_nothing(fs):
    with pytest.raises(TypeError):
        fs.pipe_file("a", "text")
    assert fs.cat("a") == b"a"


def test_a_cache_beneath_forgets_what_is_replaced(fs):
    assert fs.cat_file("b") == b"b"
    fs.copy("a", "b")
    assert fs.cat_file("b") == b"a"
    fs.put("a", "b")
    assert fs.cat_file("b") == compress(b"a")


@on_posix("modes")
@pytest.mark.parametrize("method", ["put", "get", "copy"])
@pytest.mark.parametrize(
    ("source", "old", "expected"),
    [
        (0o644, None, 0o644),
        (0o600, None, 0o600),
        (0o440, None, 0o640),
        (0o600, 0o644, 0o600),
        (0o644, 0o640, 0o640),
        (0o640, 0o640, 0o640),
        (0o640, 0o604, 0o600),
    ],
)
def test_no_output_is_more_readable(fs, method, source, old, expected):
    os.chmod("a", source)
    os.chmod("b", old) if old else os.remove("b")
    getattr(fs, method)("a", "b")
    assert mode_of("b") == expected


@on_posix("modes")
@pytest.mark.parametrize("method", ["put", "get", "copy"])
def test_no_folder_is_more_readable(fs, method):
    os.chmod("d", 0o700)
    getattr(fs, method)("d", "e", recursive=True)
    assert mode_of("e") == 0o700 and os.listdir("e") == ["a"]


@on_posix("modes")
def test_a_transaction_keeps_files_private(fs):
    os.chmod("a", 0o600)
    with fs.transaction:
        fs.put("a", "new")
        fs.pipe_file("a", b"secret")
        assert not os.path.exists("new")
    assert mode_of("a") == mode_of("new") == 0o600
    assert fs.cat_file("a") == b"secret" and fs.cat_file("new") == compress(b"a")


def test_a_transaction_in_memory(memory):
    with pytest.raises(KeyError), memory.transaction:
        memory.pipe_file("/safety/a", b"dropped")
        memory.put("a", "/safety/new")
        with pytest.raises(ValueError, match="append"):
            memory.open("/safety/b", "ab")
        raise KeyError
    assert memory.cat("/safety/a") == b"a" and not memory.exists("/safety/new")
    with memory.transaction:
        memory.open("/safety/a", "wb").write(b"not closed")
        memory.put("a", "/safety/new")
        assert memory.cat("/safety/a") == b"a"
    assert memory.cat("/safety/a") == b"not closed" and memory.cat("/safety/new") == compress(b"a")


def test_a_given_file_system_is_the_target(memory):
    store = fsspec.filesystem("memory")
    with fsspec.open("bytepair:///safety/new", "wb", fs=store) as file:
        file.write(b"new")
    assert store.cat("/safety/new") == compress(b"new")
    with pytest.raises(ValueError, match="fs is the target"):
        fsspec.open("bytepair::file://a", "wb", fs=store)


def through_blockcache(tmp_path, **options):
    url = f"blockcache::bytepair::file://{url_path(Path.cwd(), 'file')}/a"
    fs, path = fsspec.url_to_fs(url, blockcache={"cache_storage": str(tmp_path / "cache")})
    return fs.open(path, **options)


@pytest.mark.parametrize("original", [b"", noise(20_000), ORIGINAL], ids=len)
def test_blockcache(tmp_path, original):
    Path("a").write_bytes(compress(original))
    for start in 10_000, 0, 5:
        with through_blockcache(tmp_path, block_size=10_000) as file:
            file.seek(start)
            assert file.read() == original[start:]
    os.remove("a")
    if original:
        with through_blockcache(tmp_path, block_size=10_000) as file:
            assert file.read() == original


def test_blockcache_keeps_nothing_of_a_failed_read(tmp_path):
    Path("a").write_bytes(DAMAGED)
    for _ in range(2):
        with through_blockcache(tmp_path) as file, pytest.raises(BytepairError):
            file.read()


def test_blockcache_beneath():
    with fsspec.open(f"bytepair::blockcache::file://{url_path(Path.cwd(), 'file')}/a") as file:
        assert file.read() == b"a"


def test_get_into_an_open_file(fs):
    fs.get_file("a", file := io.BytesIO())
    fs.get_file("b", None, outfile=file)
    assert file.getvalue() == b"ab"


@pytest.mark.parametrize("mode", ["wb", "ab"])
def test_a_live_file_is_neither_emptied_nor_ended(fs, mode, monkeypatch):
    monkeypatch.setattr(writer_lock, "PATIENCE_SECONDS", 0)
    with bytepair.open("log", "w") as log:
        log.write(b"one ")
        log.flush()
        with pytest.raises(OSError, match="another writer"), fs.open("log", mode) as file:
            file.write(b"intruder")
        for method in fs.put, fs.get, fs.copy:
            with pytest.raises(OSError, match="another writer"):
                method("a", "log")
        log.write(b"two")
    assert fs.cat_file("log") == b"one two"


def test_a_cut_file_is_ended_and_a_torn_one_is_left_alone(fs):
    Path("a").write_bytes(PACKED[:-RECORD_SIZE])
    with fs.open("a", "ab") as file:
        file.write(b"more")
    assert fs.cat_file("a") == ORIGINAL + b"more"
    Path("b").write_bytes(PACKED[:30_000])
    with pytest.raises(BytepairError, match="bytepair recover"):
        fs.open("b", "ab")
    assert Path("b").read_bytes() == PACKED[:30_000]


def test_a_cache_beneath_forgets_what_is_written(fs):
    for mode, expected in ("ab", b"anew"), ("wb", b"new"):
        fs.cat_file("a")
        with fs.open("a", mode) as file:
            file.write(b"new")
        assert fs.cat_file("a") == expected


APPENDERS = ["fsspec.open('bytepair://log', 'ab')", "fsspec.open('log', 'ab', 'bytepair')"]


@on_posix("resource limits")
@pytest.mark.parametrize("appender", APPENDERS)
def test_a_failed_append_is_cut_back(appender):
    Path("log").write_bytes(PACKED[:-RECORD_SIZE])
    program = f"""
        import contextlib, fsspec, os, resource, bytepair
        bytepair.register()
        resource.setrlimit(resource.RLIMIT_FSIZE, ({len(PACKED) + 300},) * 2)
        with contextlib.suppress(OSError), {appender} as log:
            log.write(os.urandom(1000))
    """
    run_python(program, Path.cwd())
    assert Path("log").read_bytes() == PACKED


@on_posix("modes")
def test_a_read_only_file_is_not_replaced(fs):
    os.chmod("b", 0o444)
    if os.access("b", os.W_OK):
        pytest.skip("root may write to any file")
    with pytest.raises(PermissionError):
        fs.put("a", "b")
    assert fs.cat_file("b") == b"b"
