"""Exceptions from signal handlers, and calls that meet in two threads.

A tracing function raises on entry to the n-th function, for every n, so no test depends on timing.
scripts/check/stress.py sends real signals.
"""

import io
import os
import sys
import threading
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from doubles import Pipe, run_python
from support import text

import bytepair
from bytepair import BytepairError, compress, decompress

ORIGINAL = text(700)


@contextmanager
def interrupted_at(step, error=KeyboardInterrupt):
    """Raises on entry to the step-th function or generator. The list says whether it did."""
    steps, raised = count(), []

    def trace(frame, event, argument):
        if "bytepair" in frame.f_globals["__name__"] and next(steps) == step:
            raised.append(True)
            raise error

    with suppress(error):
        sys.settrace(trace)
        try:
            yield raised
        finally:
            sys.settrace(None)


def in_another_thread(call):
    def quietly():
        with suppress(BaseException):
            call()

    (thread := threading.Thread(target=quietly, daemon=True)).start()
    thread.join(20)
    assert not thread.is_alive(), "a lock is still held"


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("mode", ["wb", "ab", "wt"])
def test_a_writer_is_whole_or_plainly_failed(mode):
    lines = [letter * 3000 for letter in "abcdefg"]
    for step in count():
        sink, accepted = io.BytesIO(), 0
        file = bytepair.open(sink, mode, chunk_size=9000)
        with interrupted_at(step) as raised:
            for line in lines:
                file.write(line if mode == "wt" else line.encode())
                accepted += 1
            file.close()
        in_another_thread(file.close)
        with suppress(BytepairError):
            saved = decompress(sink.getvalue()).decode()
            assert saved in ("".join(lines[:accepted]), "".join(lines[: accepted + 1])), step
        if not raised:
            break
    assert step > 50 and decompress(sink.getvalue()).decode() == "".join(lines)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("error", [KeyboardInterrupt, TimeoutError])
def test_a_seek_makes_an_interrupted_reader_usable(error):
    packed = compress(ORIGINAL[:400], chunk_size=200) + compress(ORIGINAL[400:])
    for step in count():
        file = bytepair.open(io.BytesIO(packed))
        with interrupted_at(step, error) as raised:
            file.readline(), file.read(300), file.seek(-20, io.SEEK_END), file.read()
        in_another_thread(file.tell)
        position = file.tell()
        assert (file.seek(position), file.read()) == (position, ORIGINAL[position:]), step
        assert (file.seek(0), file.read()) == (0, ORIGINAL)
        if not raised:
            break
    assert step > 50


@pytest.mark.parametrize("base", [io.BytesIO, Pipe])
def test_ctrl_c_is_raised_once_and_then_a_read_asks_for_a_seek(base):
    class InterruptedOnce(base):
        errors = iter([KeyboardInterrupt])

        def read(self, size):
            for error in self.errors:
                raise error
            return super().read(size)

    file = bytepair.open(InterruptedOnce(compress(ORIGINAL)))
    with pytest.raises(KeyboardInterrupt):
        file.read()
    with pytest.raises(OSError, match="interrupted"):
        file.read()
    if base is Pipe:
        with pytest.raises(OSError, match="interrupted"):
            file.seek(0)
    else:
        assert (file.seek(0), file.read()) == (0, ORIGINAL)


@pytest.mark.parametrize("second", ["close", "flush"])
def test_a_call_in_another_thread_waits_for_close(second):
    started = threading.Event()

    class Slow(io.BytesIO):
        def write(self, data):
            started.set()
            threading.Event().wait(0.02)
            return super().write(data)

    file = bytepair.open(sink := Slow(), "w")
    file.write(ORIGINAL)
    (first := threading.Thread(target=file.close)).start()
    started.wait()
    with suppress(ValueError):
        getattr(file, second)()
    assert decompress(sink.getvalue()) == ORIGINAL
    first.join()


@pytest.mark.parametrize("buffering", [0, -1])
@pytest.mark.parametrize("unsent", [0, 1, 40_000])
def test_a_threaded_read_gives_what_has_come_through_an_open_pipe(buffering, unsent):
    original, answered = text(1_000_000), threading.Event()
    packed = compress(original) + compress(original)[: -unsent or None]
    ends = os.pipe()

    def send():
        with open(ends[1], "wb") as pipe, suppress(BrokenPipeError):
            pipe.write(packed)
            pipe.flush()
            outcomes.append(answered.wait(20))

    outcomes = []
    (sender := threading.Thread(target=send)).start()
    with open(ends[0], "rb", buffering) as pipe, bytepair.open(pipe, threads=2) as file:
        assert file.read(len(original)) == original
        answered.set()
        pipe.read()
    sender.join()
    assert outcomes == [True]


def test_python_exits_while_a_daemon_thread_holds_a_writer(tmp_path):
    code = """
        import sys, threading, bytepair
        inside = threading.Event()
        class Stuck:
            def write(self, data):
                inside.set()
                threading.Event().wait()
        class ClosesAtExit:
            def __del__(self):
                try:
                    self.file.close()
                except RuntimeError:
                    pass
        sys.last = ClosesAtExit()
        sys.last.file = bytepair.open(Stuck(), "w", chunk_size=1)
        threading.Thread(target=sys.last.file.write, args=[b"x"], daemon=True).start()
        print(inside.wait())
    """
    assert run_python(code, tmp_path) == "True\n"
