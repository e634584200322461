"""Appenders that meet, readers that meet them, and byte order marks."""

import io
import subprocess
import sys
import threading

import pytest
from processes import fails, need, shell, succeeds
from support import run, text
from systems import on_posix

import bytepair
from bytepair import BytepairError, compress, decompress
from bytepair._system import writer_lock


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.bpe"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(writer_lock, "PATIENCE_SECONDS", 0)


def flushed(file, data):
    file.write(data)
    file.flush()
    return file


@pytest.mark.parametrize("steps", [["flush", "close"], ["close"]])
@pytest.mark.parametrize("shared", ["path", "file", "memory"])
def test_a_second_appender_is_refused_and_changes_nothing(path, impatient, shared, steps):
    with open(path, "a+b") as file:
        target = {"path": path, "file": file, "memory": io.BytesIO()}[shared]
        with flushed(bytepair.open(target, "a"), b"one ") as first:
            second = bytepair.open(target, "a")
            second.write(b"intruder")
            for step in steps:
                with pytest.raises(OSError, match="another writer"):
                    getattr(second, step)()
            first.write(b"two")
    assert decompress(target.getvalue() if shared == "memory" else path.read_bytes()) == b"one two"


def test_appenders_that_write_only_when_closed_do_not_meet(path, impatient):
    with bytepair.open(path, "a") as first, bytepair.open(path, "a") as second:
        first.write(b"first")
        second.write(b"second ")
    assert decompress(path.read_bytes()) == b"second first"


def test_an_appender_waits_for_its_turn(path):
    first, second = flushed(bytepair.open(path, "a"), b"one "), bytepair.open(path, "a")
    second.write(b"two")
    (closer := threading.Timer(0.05, first.close)).start()
    second.close()
    closer.join()
    assert decompress(path.read_bytes()) == b"one two"


APPEND_FROM_ANOTHER_PROCESS = """
import sys, bytepair, bytepair._system.writer_lock as writer_lock
writer_lock.PATIENCE_SECONDS = 0
with bytepair.open(sys.argv[1] if sys.argv[1:] else sys.stdout.buffer, "a") as file:
    file.write(b"intruder")
"""


@pytest.mark.parametrize("inherits", [False, True])
def test_the_lock_holds_against_another_process(path, inherits):
    command = [sys.executable, "-c", APPEND_FROM_ANOTHER_PROCESS, *([] if inherits else [path])]
    with open(path, "ab") as raw, flushed(bytepair.open(raw, "a"), b"one"):
        if not inherits:
            path.read_bytes()  # closing another descriptor must not end the lock
        result = subprocess.run(command, stdout=raw, stderr=subprocess.PIPE, check=False)
    assert b"another writer" in result.stderr
    assert decompress(path.read_bytes()) == b"one"


def test_the_command_takes_the_lock_when_it_appends(path):
    with flushed(bytepair.open(path, "a"), b"one "), open(path, "ab") as raw:
        fails(run("c", stdin=b"intruder", stdout=raw), "another writer")
    with open(path, "ab") as raw:
        succeeds(run("c", stdin=b"two", stdout=raw))
    assert decompress(path.read_bytes()) == b"one two"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the lock is flock's own")
def test_a_script_may_hold_the_file_with_flock(path):
    need("flock")
    succeeds(shell('echo one | flock "$F" bytepair c >> "$F"', F=str(path)))
    assert decompress(path.read_bytes()) == b"one\n"


@on_posix("fcntl")
@pytest.mark.usefixtures("no_locks")
def test_a_file_system_without_locks(path):
    flushed(bytepair.open(path, "a"), b"one").close()
    assert decompress(path.read_bytes()) == b"one"


def test_a_stream_that_was_cut_meanwhile_is_not_appended_to(path):
    file = bytepair.open(path, "a")
    path.write_bytes(cut := compress(b"one")[:-33])
    file.write(b"two")
    with pytest.raises(BytepairError, match="torn frame"):
        file.close()
    assert path.read_bytes() == cut


@on_posix("fork")
def test_a_forked_child_does_not_release_the_lock(path):
    command = [sys.executable, "-c", APPEND_FROM_ANOTHER_PROCESS, path]
    with flushed(bytepair.open(path, "a"), b"one") as file:
        closing_first = subprocess.run(command, preexec_fn=file.close, capture_output=True)
    assert b"another writer" in closing_first.stderr


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("size", [3, 200_000])
@pytest.mark.parametrize("back", [0, 1, None])
def test_a_reader_that_seeks_sees_an_appended_stream(path, threads, size, back):
    original = text(size)
    path.write_bytes(compress(original, chunk_size=40_000))
    with bytepair.open(path, threads=threads) as reader:
        for addition in b"two", b"three":
            reader.read()
            flushed(bytepair.open(path, "a"), addition).close()
            start = reader.seek(0 if back is None else len(original) - back)
            original += addition
            assert reader.read() == original[start:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-8"])
@pytest.mark.parametrize("chunk_size", [1, None])
def test_a_byte_order_mark_is_only_at_the_start(path, encoding, chunk_size):
    def appender(file=path):
        return bytepair.open(file, "at", encoding=encoding, newline="", chunk_size=chunk_size)

    appender().close()  # an empty stream does not begin the original
    with appender() as later, appender() as earlier:
        later.write("\ufefftwo\n")
        earlier.write("one\n")
    with open(path, "ab") as write_only, appender(write_only) as file:
        file.write("three\n")
    assert decompress(path.read_bytes()) == "one\n\ufefftwo\nthree\n".encode(encoding)
