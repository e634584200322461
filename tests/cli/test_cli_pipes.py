"""Manners in pipes and on terminals."""

import os
import signal
import subprocess
import threading

import pytest
from processes import (
    MIB,
    PACKED,
    Terminal,
    fails,
    finish,
    folder,
    full_pipe,
    get,
    put,
    read_until,
    shell,
    succeeds,
    wait_for,
)
from support import ENVIRONMENT, PROSE, noise, run, split_stream, text
from systems import CLOSED_PIPE_STATUS, on_posix

from bytepair import BytepairDecompressor, compress, decompress

HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


def decodable(packed):
    return BytepairDecompressor().decompress(packed)


def start_on(terminal, start, *arguments, **options):
    return start(*arguments, stderr=terminal.device, env=terminal.environment, **options)


def test_success_is_silent_off_a_terminal_unless_verbose():
    put("a", PROSE)
    colourful = {**ENVIRONMENT, "FORCE_COLOR": "1"}
    succeeds(run("c", "a", env=colourful))
    succeeds(run("c", "-fvq", "a", env=colourful))
    [line] = run("c", "-fv", "a", env=colourful).stderr.decode().splitlines()
    assert line.isprintable() and f"ratio {len(PROSE) / len(PACKED):.2f}" in line


@pytest.mark.parametrize("form", ["c -2 - out[red]", "c -v"])
def test_a_long_run_draws_a_bar_and_then_a_summary(start, form):
    with Terminal() as terminal:
        process = start_on(terminal, start, *form.split())
        drawn = read_until(terminal.screen, lambda data: b"/s, ratio" in data)
        result = finish(process, PROSE)
        drawn += terminal.rest()
    assert result.returncode == 0
    assert (result.stdout or get("out[red]")) == PACKED
    assert drawn.rindex(SHOW_CURSOR) > drawn.rindex(HIDE_CURSOR)
    assert drawn.endswith((b": out[red]\r\n", b": standard output\r\n"))


def test_the_bar_shows_the_time_left_when_the_size_is_known(start):
    put("a", PACKED * 200)  # more than the pipe holds, so the command waits
    with Terminal() as terminal:
        process = start_on(terminal, start, "d", "-cv", "a")
        read_until(terminal.screen, lambda data: b" left, " in data)
        assert finish(process).stdout == PROSE * 200


def test_a_signal_during_the_bar_restores_the_cursor(start):
    with Terminal() as terminal:
        process = start_on(terminal, start, "c", "-", "out")
        read_until(terminal.screen, lambda data: b"ratio" in data)
        process.terminate()
        assert SHOW_CURSOR in terminal.rest()
    assert (process.wait(), folder()) == (-signal.SIGTERM, {})


@pytest.mark.parametrize(
    "form, speaks",
    [
        ("bytepair d a.bpe 2>$TTY", True),
        ("bytepair d -c a.bpe >a 2>$TTY", True),
        ("bytepair d -q a.bpe 2>$TTY", False),
        ("bytepair d -c a.bpe 2>$TTY | cat >a", False),  # as under less
        ("cat a.bpe | bytepair -d >a 2>$TTY", False),  # as under tar
    ],
)
def test_the_terminal_is_used_only_when_it_is_free(form, speaks):
    put("a.bpe", PACKED)
    with Terminal() as terminal:
        succeeds(shell(form, TTY=os.ttyname(terminal.device.fileno())))
        assert bool(terminal.rest()) == speaks
    assert get("a") == PROSE


@pytest.mark.parametrize("form", [[], ["c"], ["c", "-", "/dev/stdout"]])
def test_compressed_data_goes_to_a_terminal_only_by_force(form):
    with Terminal() as terminal:
        fails(run(*form, stdin=b"abc", stdout=terminal.device), "terminal")
        succeeds(run(*form, "-f", stdin=b"abc", stdout=terminal.device))
        assert terminal.rest().count(b"\x89BPE") == 1


@pytest.mark.parametrize("form", ["d", "-d", "test", "list", "recover - out"])
def test_compressed_data_is_not_read_from_a_terminal(form):
    with Terminal() as terminal:
        fails(run(*form.split(), stdin=terminal.device), "terminal")


def test_force_reads_from_a_terminal():
    with Terminal() as terminal:
        terminal.screen.write(b"typed by hand, at length\n")
        fails(run("d", "-f", stdin=terminal.device), "not bytepair data")


def test_the_bare_command_on_a_terminal_shows_help(start):
    with Terminal() as terminal:
        process = start(stdin=terminal.device, stdout=terminal.device)
        assert b"Usage" in terminal.rest()
    succeeds(finish(process))


@pytest.mark.parametrize("form", ["c -c a", "d -c -T2 a", "list -v a", "recover a -", "--help"])
def test_a_closed_pipe_kills_silently(form):
    put("a", PACKED)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        result = run(*form.split(), stdout=pipe)
    assert (result.returncode, result.stderr) == (CLOSED_PIPE_STATUS, b"")


@pytest.mark.parametrize(
    "form, words", [("<&-", "input is closed"), ("<a >&-", "output is closed")]
)
def test_a_closed_descriptor_is_an_error(form, words):
    put("a", PROSE)
    fails(shell(f"bytepair c {form}"), words)


def test_messages_do_not_land_in_a_file_that_took_a_closed_descriptor():
    put("a", PROSE)
    succeeds(shell("bytepair c -v - out <a >&- 2>&-"))
    assert folder() == {"a": PROSE, "out": PACKED}


@on_posix("pipes that do not block")
@pytest.mark.parametrize("command", ["c", "d"])
def test_non_blocking_pipes_are_waited_for(start, command):
    original = noise(3 * MIB)
    given, expected = (original, compress(original))[:: 1 if command == "c" else -1]
    put("given", given)
    reading, writing = full_pipe()
    os.set_blocking(writing.fileno(), False)
    # Small pieces keep the command short of input, and the full pipe short of room.
    feeding = ["env", "-u", "LD_PRELOAD", "dd", "if=given", "bs=97"]  # ASan breaks dd
    with subprocess.Popen(feeding, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as feeder:
        os.set_blocking(feeder.stdout.fileno(), False)
        with writing:
            process = start(command, stdin=feeder.stdout, stdout=writing)
        with reading:
            output = reading.readall()
    succeeds(finish(process))
    assert output.lstrip(b"\0") == expected


def test_each_flushed_line_passes_through_both_commands(start):
    packer = start("c", "--flush-interval", "0.02")
    unpacker = start("d", "-T2", stdin=packer.stdout)
    for line in b"one\n", text(10_000), b"three\n":
        packer.stdin.write(line)
        read_until(unpacker.stdout, line.__eq__)
    packer.stdin.close()
    assert succeeds(finish(unpacker)) == b""


def test_frames_on_other_threads_are_passed_on_when_the_input_stalls(start):
    data = text(3 * MIB)
    cut, process = b"".join(split_stream(compress(data))[:4]), start("d", "-T2")
    threading.Thread(target=process.stdin.write, args=[cut], daemon=True).start()
    read_until(process.stdout, data.__eq__)


def test_flushing_costs_one_frame_an_interval_and_none_when_idle(start):
    process = start("c", "--flush-interval", "0.001")
    packed = b""
    for line in b"one\n", b"two\n":
        process.stdin.write(line)
        packed += read_until(process.stdout, lambda data, end=line: data.endswith(end))
    packed += succeeds(finish(process))
    assert len(split_stream(packed)) == 5  # the header, two frames, the index and the end
    assert succeeds(run("c", "--flush-interval", "600", stdin=PROSE)) == PACKED


def test_steady_input_does_not_put_off_the_flush(start):
    process = start("c", "--flush-interval", "0.1", "-", "out")
    wait_for(lambda: process.stdin.write(b"x") and os.path.exists("out"))
    succeeds(finish(process))
    assert set(decompress(get("out"))) == {ord("x")}


@on_posix("signals")
def test_a_flushed_file_has_its_name_and_survives_a_signal(start):
    process = start("c", "--flush-interval", "0.02", "-", "out")
    process.stdin.write(b"line\n")
    wait_for(lambda: os.path.exists("out"))
    process.terminate()
    assert process.wait() == -signal.SIGTERM
    assert (os.listdir(), decodable(get("out"))) == (["out"], b"line\n")
