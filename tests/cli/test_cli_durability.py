"""Finished work survives file systems that lack things, and signals are answered."""

import errno
import os
import re
import signal
import threading

import pytest
from processes import fails, folder, get, put, run_traced, succeeds
from support import PROSE
from systems import on_posix

import bytepair
from bytepair import Vocabulary, compress
from bytepair._cli.commands.convert import transfer
from bytepair._cli.files.inputs import Input
from bytepair._cli.files.outputs import Output
from bytepair._cli.table.job import COMPRESS, Job
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.settings import checked_settings
from bytepair._system.signals import before_dying

TRAIN = "train", "-q", "a", "-o", "v.bpv", "--size", "300"


@pytest.mark.parametrize("error", ["EMLINK", "EACCES", "EXDEV", "EINVAL", "EIO"])
def test_any_failure_to_link_keeps_the_output(error):
    put("a", PROSE)
    succeeds(run_traced(["-e", f"inject=/^link:error={error}"], "c", "a"))
    assert folder() == {"a": PROSE, "a.bpe": compress(PROSE)}


def test_train_syncs_the_vocabulary_and_then_its_folder():
    put("a", PROSE)
    succeeds(run_traced(["-o", "trace", "-y", "-e", "trace=fsync,/link"], *TRAIN))
    order = rf'fsync\(\S*\.tmp>.* link[^\n]*"v.bpv".*fsync\(\d+<{re.escape(os.getcwd())}>'
    assert re.search(order, get("trace").decode(), re.DOTALL)


def test_a_folder_that_cannot_be_synced_stops_rm_but_not_train():
    put("a", PROSE)
    inject = ["-e", "inject=fsync:error=EINVAL:when=2"]
    succeeds(run_traced(inject, *TRAIN))
    fails(run_traced(inject, "c", "--rm", "a"), "Invalid argument")
    assert {"a", "v.bpv"} <= set(folder())


@on_posix("fsync of a folder")
@pytest.mark.parametrize("folder_error", [None, errno.EINVAL, errno.EIO])
def test_save_syncs_the_vocabulary_and_then_its_folder(monkeypatch, folder_error):
    synced = []

    def fsync(descriptor):
        synced.append(os.fstat(descriptor).st_ino)
        if folder_error and len(synced) == 2:
            raise OSError(folder_error, "cannot sync")

    monkeypatch.setattr(os, "fsync", fsync)
    vocabulary = Vocabulary.train([PROSE], 300)
    if folder_error == errno.EIO:
        with pytest.raises(OSError, match="cannot sync"):
            vocabulary.save("v.bpv")
    else:
        vocabulary.save("v.bpv")
    assert synced == [os.stat("v.bpv").st_ino, os.stat(".").st_ino]


@on_posix("signals")
def test_a_signal_is_handled_while_a_slow_chunk_is_still_in_the_c(monkeypatch):
    """The stand-in for the C call returns only once the main thread has cleaned up."""
    cleaned, encode = threading.Event(), ChunkCoder.encode

    def slow_call(coder, chunk):
        assert threading.current_thread() is not threading.main_thread()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
        assert cleaned.wait(20)
        return encode(coder, chunk)

    monkeypatch.setattr(ChunkCoder, "encode", slow_call)
    before = signal.signal(signal.SIGUSR1, lambda *_: None)
    try:
        with before_dying(cleaned.set):
            assert bytepair.compress(bytes(1 << 20), 9) and cleaned.is_set()
    finally:
        signal.signal(signal.SIGUSR1, before)


@pytest.mark.parametrize("file_format", ["bpe", "1994"])
def test_progress_leaves_out_input_that_is_still_queued(file_format):
    class Watched(Output):
        def account_for(self, input_size):
            super().account_for(input_size)
            readings.append(self.progress)

    readings, chunk = [], (PROSE * 100)[: 1 << 20]
    put("a", chunk * 8)
    with Input("a") as source, open("b", "wb", 0) as file:
        job = Job(COMPRESS, (), file_format=file_format)
        transfer.compress(job, source, Watched("b", file), ChunkCoder(checked_settings(threads=2)))
    ratios = [original / packed for original, packed in readings if packed]
    assert ratios and ratios == [pytest.approx(len(chunk) * 8 / len(get("b")), 0.01)] * len(ratios)
