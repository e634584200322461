"""What only Windows has: consoles, wildcards, devices' names, and files that are held open."""

import os
import shutil
import stat
import subprocess
import sys

import pytest
from processes import (
    MIB,
    PACKED,
    PATIENCE,
    any_shell,
    execute,
    fails,
    finish,
    folder,
    get,
    plant,
    put,
    read_until,
    succeeds,
    temporary_file,
    tree,
)
from support import BYTEPAIR, LOG, PROSE, noise, run
from systems import IS_WINE, on_windows

from bytepair import compress
from bytepair._cli.commands import convert
from bytepair._cli.table.job import COMPRESS, Job
from bytepair._system import Child

pytestmark = on_windows

CONTROL_C_EXIT = 0xC000013A

# An event goes to every process of a console, so it is sent from inside the command's own.
PRESS_CTRL_C = """
import ctypes, signal, sys, time
kernel = ctypes.WinDLL("kernel32")
signal.signal(signal.SIGINT, lambda *_: sys.exit())
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, False)
assert kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
while True:
    time.sleep(0.01)
"""

ON_THE_CONSOLE = """
import os, subprocess, sys
stream, *command = sys.argv[1:]
console = os.open("CONIN$" if stream == "stdin" else "CONOUT$", os.O_RDWR)
streams = {"stdin": sys.stdin, "stdout": sys.stdout, "stderr": sys.stderr, stream: console}
sys.exit(subprocess.call(command, **streams))
"""


def test_a_program_in_the_current_folder_is_not_run(monkeypatch):
    shutil.copy(sys.executable, "grep.exe")
    monkeypatch.setenv("PATH", os.curdir)
    with open(os.devnull) as null, pytest.raises(FileNotFoundError):
        Child(["grep"], {**os.environ}, stdin=null.fileno(), stdout=None)


def test_a_child_gets_its_arguments_as_they_are(monkeypatch):
    words = ["*", "", 'a"b', "c\\", 'd\\"e f', "é\\g"]
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    command = ["python", "-c", "import sys; print(ascii(sys.argv[1:]))", *words]
    with open(os.devnull) as null, open("out", "wb") as out:
        assert Child(command, {**os.environ}, stdin=null.fileno(), stdout=out.fileno()).wait() == 0
    assert get("out").decode().strip() == ascii(words)


@pytest.fixture
def start_in_console(start):
    """In a new console, which has no window."""
    import ctypes

    ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(None, False)  # or "ignore it" is inherited
    return lambda *words, **more: start(*words, creationflags=subprocess.CREATE_NO_WINDOW, **more)


def press_ctrl_c(process):
    succeeds(execute(sys.executable, "-c", PRESS_CTRL_C, str(process.pid)))


def test_ctrl_c_cleans_up_while_a_read_waits(start_in_console):
    put("out", b"old")
    process = start_in_console("c", "-fT2", "-oout")
    process.stdin.write(noise(6 * MIB))
    temporary_file(MIB)
    press_ctrl_c(process)
    assert (process.wait(PATIENCE), process.stderr.read()) == (CONTROL_C_EXIT, b"")
    assert folder() == {"out": b"old"}


def test_ctrl_c_in_a_filter_is_silent(start_in_console):
    process = start_in_console("d")
    process.stdin.write(PACKED)
    read_until(process.stdout, PROSE.__eq__)
    press_ctrl_c(process)
    # With nothing to clean up, the system ends the process, and Wine gives it the status 0.
    status = 0 if IS_WINE else CONTROL_C_EXIT
    assert (process.wait(PATIENCE), process.stderr.read()) == (status, b"")


@pytest.mark.parametrize("stream, command", [("stdin", "d"), ("stdout", "c")])
def test_compressed_data_does_not_pass_through_a_console(start_in_console, stream, command):
    words = "-c", ON_THE_CONSOLE, stream, BYTEPAIR, command
    fails(finish(start_in_console(*words, program=sys.executable)), "terminal")


def test_standard_streams_are_binary():
    original = b"\n\r\n\x1a\r" + bytes(range(256))
    assert succeeds(run("c", stdin=original)) == compress(original)
    assert succeeds(run("d", stdin=compress(original))) == original
    put("a", original)
    succeeds(any_shell("bytepair c <a >a.bpe && bytepaircat <a.bpe >b"))
    assert folder() == {"a": original, "a.bpe": compress(original), "b": original}


def test_wildcards_are_expanded_and_brackets_are_not_wildcards():
    logs = {"a.log": PROSE, "-b.LOG": LOG, "t[1]/c.log": b"c"}
    others = {"a.txt": b"", "t1/c.log": b""}
    plant(logs | others)
    succeeds(run("c", "-m", "--rm", "*.log", "t[1]\\?.log"))
    assert tree() == others | {f"{name}.bpe": compress(data) for name, data in logs.items()}
    assert succeeds(execute("bytepaircat", "*.bpe")) == LOG + PROSE
    fails(run("c", "*.none"), "*.none: No such file")


def test_a_wildcard_that_matches_two_does_not_destroy_the_second():
    plant(files := {"a.log": PROSE, "b.log": LOG})
    fails(run("c", "-f", "*.log"), "`bytepair c -m")
    assert folder() == files


def test_names_outside_the_ansi_code_page():
    put(name := "ж日😀", PROSE)
    succeeds(run("c", "--rm", name))
    assert folder() == {f"{name}.bpe": PACKED}
    assert name.encode() in succeeds(run("list", "ж*"))
    fails(run("c", name), f"{name}: No such file")
    succeeds(run("d", "--rm", f"{name}.bpe"))
    assert folder() == {name: PROSE}


@pytest.mark.parametrize("name", ["NUL", "nul"])
def test_nul_is_a_device_and_no_terminal(name):
    put("a", PROSE)
    succeeds(run("c", "--rm", "a", name))
    succeeds(any_shell(f"bytepair c -c a >{name}"))
    assert succeeds(run("c", "-c", name)) == compress(b"")
    fails(any_shell(f"bytepair d <{name}"), "empty")
    fails(run("c", name), "no output can be named after it")
    assert folder() == {"a": PROSE}


def test_an_input_that_allows_no_other_reader_is_named():
    import _winapi

    put("a", PROSE)
    handle = _winapi.CreateFile("a", _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        line = fails(run("c", "a"), "a: ")
    finally:
        _winapi.CloseHandle(handle)
    assert "another process" in line or "Sharing violation" in line  # Windows's words, or Wine's
    assert folder() == {"a": PROSE}


def test_an_input_that_is_open_for_writing_is_left_as_it_is():
    put("a", PROSE)
    with open("a", "ab"):
        fails(run("c", "--rm", "a"), "a is open for writing")
    assert folder() == {"a": PROSE}


def test_an_input_that_is_open_for_reading_is_compressed_and_not_removed():
    put("a", PROSE)
    with open("a", "rb"):
        line = fails(run("c", "--rm", "a"), "a: ")
    assert "another process" in line or "Sharing violation" in line
    assert folder() == {"a": PROSE, "a.bpe": PACKED}


def test_an_output_that_is_held_open_stays_whole():
    plant(files := {"a": PROSE, "a.bpe": compress(b"old")})
    with open("a.bpe", "rb"):
        fails(run("c", "-f", "--rm", "a"), "a.bpe: it cannot be replaced: another program")
    assert folder() == files


def test_files_are_closed_before_they_are_renamed_or_removed(monkeypatch):
    import _winapi

    def watch(name):
        def watched(path, *rest):
            if os.path.exists(path):
                # An open that shares nothing fails while any other handle exists.
                alone = _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0
                _winapi.CloseHandle(_winapi.CreateFile(path, *alone))
                calls.append(name)
            real(path, *rest)

        real = getattr(os, name)
        monkeypatch.setattr(os, name, watched)

    calls = []
    put("a", PROSE)
    watch("rename")
    watch("unlink")
    assert convert.run(Job(COMPRESS, ("a",), remove=True)) == 0
    assert (calls, folder()) == (["rename", "unlink"], {"a.bpe": PACKED})


@pytest.mark.parametrize("spelling", ["A", "a.", ".\\A"])
def test_another_spelling_of_the_input_is_not_the_output(spelling):
    put("a", PROSE)
    fails(run("c", "-f", "--rm", "a", "-o", spelling), "is also an input")
    assert folder() == {"a": PROSE}


def test_two_outputs_that_differ_in_letter_case_are_one():
    plant(files := {"a/x": PROSE, "b/X": LOG})
    train = "train", "a/x", "--size", "300", "-o", "v", "--export", "V"
    fails(run(*train), "the same file", status=2)
    assert tree() == files
    fails(run("-f", "--rm", *files, "--output-dir", "out"), "is the output of a/x")
    assert tree() == {"out/x.bpe": PACKED, "b/X": LOG}


def test_the_time_and_the_read_only_mark_are_copied_and_stop_neither_rm_nor_force():
    plant({"a": PROSE, "a.bpe": b""})
    os.utime("a", ns=(10**18, time := 10**18 + 123_456_700))
    for name in "a", "a.bpe":
        os.chmod(name, stat.S_IREAD)
    succeeds(run("c", "-f", "--rm", "a"))
    assert folder() == {"a.bpe": PACKED}
    status = os.stat("a.bpe")
    assert status.st_mtime_ns == time and status.st_file_attributes & stat.FILE_ATTRIBUTE_READONLY


def test_runs_of_zeros_come_back():
    original = bytes(MIB + 1) + LOG + bytes(2 * MIB + 77)
    put("a.bpe", compress(original))
    succeeds(run("d", "a.bpe"))
    is_whole = get("a") == original
    assert is_whole
