import errno
import gzip
import io
import lzma
import os
import pickle
import tempfile
import tracemalloc
import types

import fsspec
import numpy as np
import pytest
from doubles import Pipe, by_file, run_python
from support import noise, text

import bytepair
from bytepair import BytepairError, TruncatedError, compress, decompress

ORIGINAL = text(5000) + noise(1000)
PACKED = compress(ORIGINAL, chunk_size=1000)

CALLS = {
    "read": lambda file: file.read(7),
    "read all": lambda file: file.read(),
    "read none": lambda file: file.read(None),
    "read1": lambda file: file.read1(3),
    "read a float": lambda file: file.read(1.0),
    "readline": lambda file: file.readline(),
    "readline with a limit": lambda file: file.readline(2),
    "readlines": lambda file: file.readlines(),
    "readinto": lambda file: file.readinto(bytearray(9)),
    "readinto1": lambda file: file.readinto1(bytearray(9)),
    "readinto bytes": lambda file: file.readinto(b"abc"),
    "next": next,
    "peek": lambda file: file.peek(1)[:1],
    "write": lambda file: file.write(b"abc"),
    "write wide items": lambda file: file.write(np.zeros((2, 3))),
    "write text": lambda file: file.write("abc"),
    "writelines": lambda file: file.writelines([b"a", b"b"]),
    "tell": lambda file: file.tell(),
    "seek": lambda file: (file.seek(5), file.tell())[1],
    "seek past the end": lambda file: (file.seek(10_000), file.tell())[1],
    "seek before the start": lambda file: file.seek(-5, io.SEEK_CUR),
    "seek from nowhere": lambda file: file.seek(0, 9),
    "truncate": lambda file: file.truncate(),
    "detach": lambda file: file.detach(),
    "flush": lambda file: file.flush(),
    "isatty": lambda file: file.isatty(),
    "readable": lambda file: file.readable(),
    "writable": lambda file: file.writable(),
    "seekable": lambda file: file.seekable(),
    "enter": lambda file: file.__enter__() is file,
    "close": lambda file: (file.close(), file.close(), file.closed),
    "pickle": pickle.dumps,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.bpe"


def outcome(module, mode, closed, call):
    with module.open(io.BytesIO(module.compress(ORIGINAL)), mode) as file:
        if closed:
            file.close()
        try:
            return call(file)
        except Exception as error:
            return [isinstance(error, kind) for kind in (OSError, ValueError, TypeError)]


@pytest.mark.parametrize("name", CALLS)
def test_a_call_does_what_gzip_or_lzma_does(name):
    for mode, closed in ("rb", False), ("wb", False), ("rb", True), ("wb", True):
        ours, *theirs = [outcome(m, mode, closed, CALLS[name]) for m in (bytepair, gzip, lzma)]
        assert ours in theirs, (mode, closed)


@pytest.mark.parametrize("name_type", [os.fspath, os.fsencode, lambda path: path])
def test_modes(path, name_type):
    name = name_type(path)
    for mode, expected in ("a", b"a"), ("ab", b"aab"), ("w", b"w"), ("wb", b"wb"):
        with bytepair.open(name, mode) as file:
            file.write(mode.encode())
        with bytepair.open(name) as file:
            assert (file.read(), file.name, file.mode) == (expected, os.fspath(name), "rb")
    with pytest.raises(FileExistsError):
        bytepair.open(name, "x")
    path.unlink()
    with pytest.raises(FileNotFoundError):
        bytepair.open(name)
    bytepair.open(name, "x").close()
    assert path.read_bytes() == compress(b"")


def test_text_modes(path):
    with bytepair.open(path, "xt", encoding="utf-16-le", newline="\r\n", chunk_size=3) as file:
        file.write("é\n€\n")
    with bytepair.open(path, "at", encoding="ascii", errors="replace") as file:
        file.write("é\0")
    assert decompress(path.read_bytes()) == "é\r\n€\r\n?".encode("utf-16-le")
    with bytepair.open(path, "rt", encoding="utf-16-le") as file:
        assert file.readline() == "é\n"
        place = file.tell()
        assert list(file) == ["€\n", "?"]
        file.seek(place)
        assert file.read() == "€\n?"


@pytest.mark.parametrize(
    ("error", "options"),
    [
        *[(ValueError, {"mode": mode}) for mode in ("", "w+", "wbt", "rw", "U", None)],
        (ValueError, {"level": 0}),
        (ValueError, {"level": 10}),
        (TypeError, {"level": "2"}),
        (ValueError, {"threads": 0}),
        (ValueError, {"chunk_size": 0}),
        (ValueError, {"chunk_size": (64 << 20) + 1}),
        (TypeError, {"vocabulary": "words.bpv"}),
        (ValueError, {"encoding": "utf-8"}),
        (ValueError, {"mode": "wt", "newline": "?"}),
        (LookupError, {"mode": "wt", "encoding": "no such thing"}),
    ],
)
def test_misuse_is_raised_before_the_file_is_opened(path, error, options):
    path.write_bytes(PACKED)
    with pytest.raises(error):
        bytepair.open(path, **{"mode": "wb", **options})
    assert path.read_bytes() == PACKED


@pytest.mark.parametrize("mode", "rw")
@pytest.mark.parametrize("wrong", [None, 1.5, io.StringIO()])
def test_what_is_not_a_binary_file_is_refused(wrong, mode):
    with pytest.raises(TypeError, match="binary file"):
        bytepair.open(wrong, mode)


def test_there_is_no_descriptor(path):
    for mode in "wr":
        with bytepair.open(path, mode) as file, pytest.raises(io.UnsupportedOperation):
            file.fileno()


def test_a_file_object_is_used_from_where_it_stands_and_left_open():
    outer = io.BytesIO()
    outer.write(b"prefix")
    with bytepair.open(outer, "w", chunk_size=1000) as file:
        file.write(ORIGINAL)
    outer.seek(6)
    with bytepair.open(outer) as file:
        assert (file.seek(-10, io.SEEK_END), file.read()) == (5990, ORIGINAL[-10:])
        assert (file.seek(0), file.read()) == (0, ORIGINAL)
    assert outer.getvalue() == b"prefix" + PACKED


def test_short_reads_and_writes():
    sink = Pipe(step=7)
    with bytepair.open(sink, "w", chunk_size=1000) as file:
        file.write(ORIGINAL)
    assert sink.content.getvalue() == PACKED
    assert by_file(PACKED, lambda packed: Pipe(packed, step=1)) == ORIGINAL


def test_a_file_needs_only_read_or_write_and_is_given_only_bytes():
    pieces = []
    with bytepair.open(types.SimpleNamespace(write=pieces.append), "a", chunk_size=1000) as file:
        file.write(ORIGINAL)
    assert {type(piece) for piece in pieces} == {bytes}
    source = types.SimpleNamespace(read=io.BytesIO(b"".join(pieces)).read)
    assert bytepair.open(source).read() == ORIGINAL


def test_reading_into_wide_items_and_beyond_any_size():
    numbers = np.zeros((30, 20), dtype="u4")
    with bytepair.open(io.BytesIO(PACKED)) as file:
        assert file.readinto(numbers) == 2400
        assert numbers.tobytes() + file.read(1 << 70) == ORIGINAL


@pytest.mark.parametrize("threads", [1, 2])
def test_another_reader_sees_what_was_flushed(path, threads):
    with bytepair.open(path, "w", threads=threads, chunk_size=40_000) as writer:
        with bytepair.open(path) as reader:
            for message in b"first\n", text(120_000), b"last\n":
                writer.write(message)
                writer.flush()
                assert reader.read(len(message)) == message
            with pytest.raises(TruncatedError):
                reader.read()
        writer.write(b"more")
    assert decompress(path.read_bytes()).endswith(b"last\nmore")


@pytest.mark.parametrize("name", ["read", "readline", "readinto", "next", "peek", "seek", "tell"])
def test_a_reader_raises_its_error_again(name):
    file = bytepair.open(io.BytesIO(PACKED[:-1]))
    with pytest.raises(TruncatedError):
        file.read()
    with pytest.raises(TruncatedError):
        CALLS[name](file)
    file.close()


def test_lines_that_were_read_ahead_outlive_neither_an_error_nor_close():
    failed, closed = (bytepair.open(io.BytesIO(PACKED[:-1])) for _ in range(2))
    assert next(failed) == next(closed) == ORIGINAL.splitlines(keepends=True)[0]
    closed.close()
    with pytest.raises(ValueError, match="closed"):
        next(closed)
    for call in lambda: failed.seek(0, io.SEEK_END), failed.__next__:
        with pytest.raises(TruncatedError):
            call()


def test_a_failed_write_is_raised_again_and_leaves_no_end_record():
    class FullOnce(io.BytesIO):
        failed = False

        def write(self, data):
            if self.tell() > 1000 and not self.failed:
                self.failed = True
                raise OSError(errno.ENOSPC, "full")
            return super().write(data)

    sink = FullOnce()
    file = bytepair.open(sink, "w", chunk_size=1000)
    for call in lambda: file.write(ORIGINAL), lambda: file.write(b""), file.flush, file.tell:
        with pytest.raises(OSError, match="full"):
            call()
    with pytest.raises(OSError, match="full"):
        file.close()
    assert file.closed
    with pytest.raises(TruncatedError):
        decompress(sink.getvalue())


def test_an_exception_in_the_block_still_finishes_the_stream(path):
    with pytest.raises(KeyError), bytepair.open(path, "w") as file:
        file.write(b"so far")
        raise KeyError
    assert decompress(path.read_bytes()) == b"so far"


@pytest.mark.parametrize(("mode", "data"), [("wb", b"kept"), ("wt", "kept")])
def test_a_dropped_writer_finishes_the_stream_at_once(path, mode, data):
    bytepair.open(path, mode).write(data)
    assert decompress(path.read_bytes()) == b"kept"


@pytest.mark.parametrize("mode", "rw")
def test_a_path_is_closed_by_close_and_by_dropping(path, mode):
    paths = path, path.with_name("other")
    for each in paths:
        each.write_bytes(PACKED)
    files = [bytepair.open(each, mode) for each in paths]
    under = [file._file for file in files]
    files[0].close()
    del files[1]
    assert [file.closed for file in under] == [True, True]


# In the last, the cut falls just after a stored inner file, whose end looks right.
UNFINISHED = [b"plain text", PACKED + b"\0", compress(compress(noise(200)) + b"!")[:-33]]


@pytest.mark.parametrize("content", UNFINISHED, ids=["plain", "tail", "inner end"])
def test_appending_needs_a_valid_end(path, content):
    path.write_bytes(content)
    with tempfile.NamedTemporaryFile(dir=path.parent) as wrapped:
        wrapped.write(content)
        for file in path, io.BytesIO(content), wrapped:
            with pytest.raises(BytepairError, match="cannot append"):
                bytepair.open(file, "a")
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("opener", "mode"), [(open, "ab"), (open, "r+b"), (open, "a+b"), (fsspec.open, "ab")]
)
def test_appending_to_a_file_object_after_padding(path, opener, mode):
    path.write_bytes(PACKED + bytes(-len(PACKED) % 512))
    with opener(path, mode) as outer, bytepair.open(outer, "a") as file:
        file.write(b"more")
    assert decompress(path.read_bytes()) == ORIGINAL + b"more"


@pytest.mark.parametrize("threads", [1, 2])
def test_memory_stays_flat(path, threads):
    piece = bytearray(noise(1 << 16))
    tracemalloc.start()
    try:
        with bytepair.open(path, "w", threads=threads, chunk_size=1 << 16) as file:
            file.writelines([piece] * 300)
        with bytepair.open(path, threads=threads) as file:
            assert sum(map(len, iter(file.read1, b""))) == 300 << 16
        assert tracemalloc.get_traced_memory()[1] < 3 << 20
    finally:
        tracemalloc.stop()


def test_what_gzips_files_also_allow(path):
    with bytepair.open(path, "wb", 1) as file:
        file.write(b"one\ntwo\n" * 999)
    assert path.read_bytes() == compress(b"one\ntwo\n" * 999, 1)
    with bytepair.BytepairFile(path, "rb", 9) as file:
        assert (bytepair.BytepairFile.__next__(file), next(file)) == (b"one\n", b"two\n")


def test_a_handled_error_prints_nothing_when_its_file_is_collected(path):
    path.write_bytes(PACKED[:100])
    program = f"""
        import bytepair, contextlib, gc
        with contextlib.suppress(bytepair.BytepairError), bytepair.open({path.name!r}) as file:
            file.read()
        del file
        gc.collect()
        print("done")
    """
    assert run_python(program, path.parent, "-X", "dev") == "done\n"
