"""The rules of bytepair/_frames/live.py, for the library's writers."""

import errno
import gzip
import io
import os
import re
import signal
import subprocess
import sys

import fsspec
import pytest
from doubles import run_python
from processes import shell
from support import LOG, noise, split_stream, text
from systems import on_linux, on_posix

import bytepair
from bytepair import BytepairError, Vocabulary, compress, decompress
from bytepair._format.container import SYNC
from bytepair._system import writer_lock

ORIGINAL = text(3000)
PACKED = compress(ORIGINAL, chunk_size=1000)
HEADER, *FRAMES, INDEX, END = split_stream(PACKED)
UNENDED = b"".join([HEADER, *FRAMES])


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(writer_lock, "PATIENCE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "log.bpe"


def append(file, data=b"new", **options):
    with bytepair.open(file, "a", **options) as log:
        log.write(data)


def test_every_cut_is_ended_if_its_frames_are_whole_and_otherwise_left_alone():
    before = compress(b"earlier")
    whole = {
        len(HEADER + b"".join(FRAMES[:count])) + more: count
        for count in range(3)
        for more in range(len(SYNC) + 1)  # an end record begins as a frame does
    }
    whole |= dict.fromkeys(range(len(UNENDED), len(PACKED) + 1), 3)
    for size in range(1, len(PACKED) + 1):
        file = io.BytesIO(cut := before + PACKED[:size])
        if size in whole:
            append(file)
            assert decompress(file.getvalue()) == b"earlier%bnew" % ORIGINAL[: 1000 * whole[size]]
            assert file.getvalue().startswith(cut)
        else:
            with pytest.raises(BytepairError, match="torn frame"):
                append(file)
            assert file.getvalue() == cut


@pytest.mark.parametrize("mode, buffering", [("ab", -1), ("ab", 0), ("a+b", -1), ("r+b", -1)])
def test_a_file_object_is_checked_as_a_path_is(path, mode, buffering):
    path.write_bytes(UNENDED)
    with open(path, mode, buffering) as file:
        append(file)
    assert path.read_bytes() == PACKED + compress(b"new")
    path.write_bytes(UNENDED[:-1])
    with open(path, mode, buffering) as file, pytest.raises(BytepairError, match="torn"):
        append(file)
    assert path.read_bytes() == UNENDED[:-1]


def test_a_last_frame_that_has_its_length_but_not_its_bytes_is_refused(path):
    path.write_bytes(damaged := UNENDED[:-100] + bytes(100))
    with pytest.raises(BytepairError, match="cannot append: damaged"):
        append(path)
    assert path.read_bytes() == damaged


@on_posix("modes")
@pytest.mark.parametrize(
    "content, saved",
    [(UNENDED[:-1], ORIGINAL[:2000]), (HEADER + FRAMES[0][:40], b""), (HEADER[:5], b"")],
    ids=["last frame", "first frame", "header"],
)
def test_the_offered_command_gives_a_file_that_can_be_appended_to(tmp_path, content, saved):
    (path := tmp_path / "-my log.bpe").write_bytes(content)
    path.chmod(0o600)
    with pytest.raises(BytepairError) as refusal:
        append(path.name)
    shell("set +e; " + re.search("`(.*)`", str(refusal.value))[1])
    append(path)
    assert decompress(path.read_bytes()) == saved + b"new"
    assert (os.listdir(), path.stat().st_mode & 0o777) == ([path.name], 0o600)


@on_posix("scripts for bash")
def test_the_offered_command_loses_nothing_for_want_of_a_vocabulary(path):
    vocabulary = Vocabulary.train([LOG], 500)
    path.write_bytes(torn := compress(LOG[:900], vocabulary=vocabulary, chunk_size=90)[:-120])
    with pytest.raises(BytepairError) as refusal:
        append(path, vocabulary=vocabulary)
    assert shell("set +e; " + re.search("`(.*)`", str(refusal.value))[1]).returncode
    assert path.read_bytes() == torn


@pytest.mark.parametrize("mode", "wxa")
@pytest.mark.parametrize("second", "wa")
def test_a_live_file_is_neither_ended_nor_replaced(path, mode, second):
    with bytepair.open(path, mode) as first:
        first.write(b"one ")
        first.flush()
        with pytest.raises(OSError, match="another writer"), bytepair.open(path, second) as other:
            other.write(b"intruder")
        first.write(b"two")
    assert decompress(path.read_bytes()) == b"one two"


@on_posix("fcntl")
@pytest.mark.usefixtures("no_locks")
def test_without_locks_a_file_with_no_end_is_refused(path):
    path.write_bytes(UNENDED)
    with pytest.raises(BytepairError, match="no lock can show"):
        append(path)
    assert path.read_bytes() == UNENDED


SERVICE = """
import os, sys, bytepair
log = bytepair.open("log.bpe", sys.argv[1])
log.write(b"old ")
log.flush()
ready, done = os.pipe()
if os.fork() == 0:
    os.close(done)
    sys.stdin.read()
    os._exit(0)
os.close(done)
os.read(ready, 1)
os.kill(os.getpid(), 9)
"""


@on_posix("fork")
@pytest.mark.parametrize("mode", "wa")
def test_a_killed_service_starts_again_though_its_child_lives(path, mode):
    with subprocess.Popen([sys.executable, "-c", SERVICE, mode], stdin=subprocess.PIPE) as service:
        assert service.wait() == -signal.SIGKILL
        append(path)
    assert decompress(path.read_bytes()) == b"old new"


class Disk(io.BytesIO):
    room = 1 << 30

    def write(self, data):
        if self.tell() >= self.room:
            raise OSError(errno.ENOSPC, "full")
        return super().write(data[: self.room - self.tell()])


@pytest.mark.parametrize("flushes", [0, 1, 2])
@pytest.mark.parametrize("room", [0, 10, 500, 2500])
def test_a_failed_append_is_cut_back_to_its_last_flush(flushes, room):
    log = bytepair.open(disk := Disk(PACKED), "a", chunk_size=1000)
    for _ in range(flushes):
        log.write(b"flushed ")
        log.flush()
    disk.room = len(disk.getvalue()) + room
    with pytest.raises(OSError, match="full"):
        log.write(noise(9000))
    kept = ORIGINAL + b"flushed " * flushes
    if room >= 500 or not flushes:
        assert decompress(disk.getvalue()) == kept
    with pytest.raises(OSError, match="full"):
        log.close()
    disk.room = Disk.room
    append(disk)
    assert decompress(disk.getvalue()) == kept + b"new"


@on_posix("resource limits")
def test_a_buffered_file_does_not_write_after_the_cut(path):
    path.write_bytes(PACKED)
    program = f"""
        import os, resource, bytepair, contextlib
        resource.setrlimit(resource.RLIMIT_FSIZE, ({len(PACKED) + 300},) * 2)
        with open("log.bpe", "ab") as raw, contextlib.suppress(OSError):
            with bytepair.open(raw, "a") as log:
                log.write(os.urandom(1000))
    """
    run_python(program, path.parent)
    assert path.read_bytes() == PACKED


@pytest.mark.parametrize("cut", [None, -32])
def test_a_second_vocabulary_is_refused_however_far_back_the_first_is(path, cut):
    first, second = (Vocabulary.train([LOG], size) for size in (300, 310))
    path.write_bytes(before := (compress(LOG, vocabulary=first) + compress(b"-") * 20)[:cut])
    with pytest.raises(BytepairError, match=f"the file needs {first.id}"):
        append(path, vocabulary=second)
    assert path.read_bytes() == before
    append(path, vocabulary=first)
    append(path)
    assert decompress(path.read_bytes(), vocabulary=first) == LOG + b"-" * 20 + b"newnew"


TRY_LOCK = "import fcntl; fcntl.lockf(open('log.bpe', 'ab'), fcntl.LOCK_EX | fcntl.LOCK_NB)"


@on_linux("elsewhere the two kinds of lock are one")
@pytest.mark.parametrize("mode", ["ab", "a+b"])
def test_the_callers_own_lock_neither_blocks_an_append_nor_is_lost(path, mode):
    import fcntl

    path.write_bytes(PACKED)
    with open(path, mode) as raw:
        fcntl.lockf(raw, fcntl.LOCK_EX)
        append(raw)
        rival = subprocess.run([sys.executable, "-c", TRY_LOCK], capture_output=True, check=False)
    assert b"BlockingIOError" in rival.stderr
    assert decompress(path.read_bytes()) == ORIGINAL + b"new"


def test_the_descriptor_under_another_compressor_is_not_read(path):
    with gzip.open(path, "wb") as outer:
        outer.write(PACKED)
        append(outer)
    assert decompress(gzip.decompress(path.read_bytes())) == ORIGINAL + b"new"


def follow_advice(name):
    with pytest.raises(BytepairError) as refusal:
        append(name)
    shell("set +e; " + re.search("`(.*)`", str(refusal.value))[1])


@on_posix("scripts for bash")
@pytest.mark.parametrize(
    "content, saved",
    [
        (HEADER + FRAMES[0][:-100] + bytes(100), b""),
        (HEADER + bytes(4096), b""),
        (HEADER + FRAMES[0] + bytes(4096), ORIGINAL[:1000]),
        (HEADER + bytes(len(FRAMES[0])) + FRAMES[1], ORIGINAL[1000:2000]),
    ],
    ids=["only body", "all frames", "later frames", "first frame"],
)
def test_the_offered_command_mends_the_zeros_of_a_power_cut(path, content, saved):
    path.write_bytes(content)
    follow_advice(path)
    append(path)
    assert decompress(path.read_bytes()) == saved + b"new"


@on_posix("scripts for bash")
def test_the_offered_command_mends_the_file_behind_a_link(path):
    path.write_bytes(UNENDED[:-1])
    os.symlink(path, "current.bpe")
    follow_advice("current.bpe")
    append("current.bpe")
    assert decompress(path.read_bytes()) == ORIGINAL[:2000] + b"new"


def test_a_wrapper_of_pythons_open_is_checked_too(path):
    path.write_bytes(UNENDED)
    with fsspec.open(path, "ab") as wrapper:
        append(wrapper)
    assert path.read_bytes() == PACKED + compress(b"new")
    path.write_bytes(UNENDED[:-1])
    with fsspec.open(path, "ab") as wrapper, pytest.raises(BytepairError, match="torn"):
        append(wrapper)
    assert path.read_bytes() == UNENDED[:-1]


def test_a_failed_append_frees_the_file_before_it_is_closed():
    log = bytepair.open(disk := Disk(PACKED), "a", chunk_size=1000)
    disk.room = len(PACKED) + 500
    with pytest.raises(OSError, match="full"):
        log.write(noise(9000))
    disk.room = Disk.room
    append(disk)
    with pytest.raises(OSError, match="full"):
        log.close()
    assert decompress(disk.getvalue()) == ORIGINAL + b"new"
