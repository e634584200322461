"""The rules of bytepair/_frames/live.py, for the command."""

import json
import os
import signal

import pytest
from processes import PATIENCE, fails, get, limit, need, put, shell, succeeds, wait_for
from support import LOG, noise, run
from systems import on_linux, on_posix

import bytepair
from bytepair import Vocabulary, compress, decompress
from bytepair._frames.live import Snapshot
from bytepair._frames.reader import FrameReader, read_frames
from bytepair._system.sources import FileSource

PACKED = compress(b"one\n")
READERS = [["grep", "one"], ["tail"], ["list", "--json"], ["list", "-v"]]


def append(*arguments, stdin=b"two\n", **options):
    with open("log.bpe", "ab") as log:
        return run("c", *arguments, stdin=stdin, stdout=log, **options)


def test_a_dead_writers_stream_is_ended():
    put("log.bpe", PACKED[:-32])
    succeeds(append())
    assert decompress(get("log.bpe")) == b"one\ntwo\n"


@pytest.mark.parametrize(
    "content, words", [(PACKED[:-33], "log.bpe"), (b"plain text", "not bytepair data")]
)
def test_nothing_is_appended_that_could_not_be_read(content, words):
    put("log.bpe", content)
    assert "standard output: cannot append" in fails(append(), words)
    assert get("log.bpe") == content


def test_a_second_vocabulary_is_refused():
    Vocabulary.train([LOG], 300).save("v")
    put("log.bpe", before := compress(b"one", vocabulary=Vocabulary.train([LOG], 310)))
    fails(append("-D", "v"), "cannot append with vocabulary")
    assert get("log.bpe") == before


@on_posix("resource limits")
def test_an_input_that_fails_does_not_hide_the_next_in_one_output():
    put("large", noise(100_000))
    put("small", b"two\n")
    with open("log.bpe", "wb") as log:
        options = {"stdout": log, "preexec_fn": limit("RLIMIT_FSIZE", 20_000)}
        fails(run("c", "-c", "small", "large", "small", **options), "File too large")
    assert decompress(get("log.bpe")) == b"two\ntwo\n"


def test_a_stream_may_follow_other_data_that_the_same_redirection_wrote():
    succeeds(shell("{ echo stub; echo one | bytepair c; } > out"))
    assert get("out") == b"stub\n" + PACKED


@on_posix("signals")
def test_an_append_that_is_stopped_is_cut_back(start):
    put("log.bpe", PACKED)
    with open("log.bpe", "ab") as log:
        process = start("c", "-T1", "--chunk-size", "1K", stdout=log)
    process.stdin.write(noise(5000))
    wait_for(lambda: os.path.getsize("log.bpe") > 4000)
    process.terminate()
    assert (process.wait(PATIENCE), get("log.bpe")) == (-signal.SIGTERM, PACKED)


@on_posix("signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
@pytest.mark.parametrize("output", [["-o", "log.bpe"], []])
def test_a_flushing_writer_ends_its_stream_when_told_to_stop(start, name, output):
    number = getattr(signal, name)
    with open("out" if output else "log.bpe", "ab") as log:
        heeding = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
        process = start("c", "--flush-interval", "999", *output, stdout=log, **heeding)
    process.stdin.write(lines := LOG * 40)  # more than a pipe holds, so it has begun to read
    process.stdin.write(more := noise(1 << 20))
    process.send_signal(number)
    assert process.wait(PATIENCE) == -number
    assert decompress(get("log.bpe")) == lines + more


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize("writer", ["w", "a", "command"])
def test_a_file_without_an_end_is_healthy_only_while_its_writer_lives(start, command, writer):
    need(*{"grep"} & {*command})
    if writer == "command":
        log = start("c", "--flush-interval", "0.01", "-o", "log.bpe").stdin
    else:
        log = bytepair.open("log.bpe", writer)
    with log:
        log.write(b"one\n")
        log.flush()
        wait_for(lambda: os.path.exists("log.bpe"))
        printed = succeeds(run(*command, "log.bpe"))
        put("cut.bpe", get("log.bpe"))
    fails(cut := run(*command, "cut.bpe"), "ends inside a stream", 1 + (command[0] == "grep"))
    if command[0] != "list":
        assert printed == cut.stdout == b"one\n"
    elif "--json" in command:
        assert json.loads(printed)[0]["original_size"] == 4
    else:
        assert b"stored" in printed and b"stored" in cut.stdout


@on_linux("a lease shows an appender that has written nothing")
@pytest.mark.parametrize("command", READERS)
def test_a_live_file_may_be_empty(command):
    with bytepair.open("log.bpe", "a"):
        result = run(*command, "log.bpe")
    assert (result.returncode, result.stderr) == (command[0] == "grep", b"")


def test_a_stream_that_begins_while_a_file_is_read_is_no_damage():
    put("log.bpe", PACKED)
    with open("log.bpe", "rb", 0) as file:
        snapshot, reader = Snapshot(file.fileno()), FrameReader()
        put("log.bpe", PACKED + PACKED[:-5])
        with snapshot.allowing_no_end(reader):
            frames = []
            frames.extend(read_frames(FileSource(file), reader))
    assert len(frames) == 2
