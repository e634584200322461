"""No failure, signal or slip of the hand costs the user a file."""

import os
import re
import shutil
import signal
import stat
import struct
from pathlib import Path

import pytest
from processes import (
    MIB,
    PACKED,
    Terminal,
    any_shell,
    fails,
    finish,
    folder,
    full_pipe,
    get,
    limit,
    put,
    read_until,
    run_traced,
    run_unprivileged,
    shell,
    succeeds,
    temporary_file,
    wait_for,
)
from support import LOG, PROSE, noise, run
from systems import IS_WINDOWS, need_link, on_linux, on_posix, posix_case

from bytepair import TruncatedError, compress, decompress

as_root = pytest.mark.skipif(IS_WINDOWS or os.geteuid() != 0, reason="only root can set this up")


def mode_of(name):
    return stat.S_IMODE(os.stat(name).st_mode)


@pytest.fixture
def pause(start):
    """Holds `c -v` at its summary line: all is written, and nothing is yet renamed or removed.

    Gives the temporary file, and a function that lets the command finish.
    """
    reading, writing = full_pipe()

    def resume(process):
        stderr = reading.readall().lstrip(b"\0")
        result = finish(process)
        result.stderr = stderr.partition(b"\n")[2]
        return result

    def pause(*arguments, **options):
        with writing:
            process = start("c", "-v", *arguments, stderr=writing, **options)
        return temporary_file(len(PACKED)), lambda: resume(process)

    with reading:
        yield pause


@pytest.mark.parametrize(
    "data", [None, b"", PACKED[:-1], PROSE], ids=["missing", "empty", "cut", "plain"]
)
def test_a_failure_leaves_the_old_output(data):
    put("a", b"old")
    if data is not None:
        put("a.bpe", data)
    before = folder()
    fails(run("d", "-f", "--rm", "a.bpe"), "a.bpe: ")
    assert folder() == before


@pytest.mark.parametrize(
    "form",
    [
        *("c -f a a", "c -f a -o ./a", "c -f a hard", "c -f a soft", "c -f soft a"),
        *("c -f -o a <a", "c -fc a >>a", "c -f a /dev/stdout >>a"),
        posix_case("the shell will not open one file twice", "c -f <a >>a"),
        *("c -fc b a >>a", "c -fm b b.bpe", "recover -f a hard"),
    ],
)
def test_an_input_is_never_the_output(form):
    put("a", PROSE)
    put("b", LOG)
    put("b.bpe", LOG)
    os.link("a", "hard")
    if "soft" in form:
        need_link("a", "soft")
    before = folder()
    result = (shell if "/dev/" in form else any_shell)(f"bytepair {form}")
    assert result.returncode == 1 and b"is also an input" in result.stderr
    assert before.items() <= folder().items()


def test_a_name_that_appears_meanwhile_is_not_overwritten(pause):
    put("a", PROSE)
    _, resume = pause("--rm", "a")
    put("a.bpe", b"new")
    fails(resume(), "already exists")
    assert folder() == {"a": PROSE, "a.bpe": b"new"}


def test_a_dangling_link_is_replaced_only_by_force_and_never_followed():
    put("a", PROSE)
    need_link("target", "a.bpe")
    fails(run("c", "a"), "already exists")
    assert os.readlink("a.bpe") == "target"
    succeeds(run("c", "-f", "a"))
    assert folder() == {"a": PROSE, "a.bpe": PACKED}


def test_rm_removes_the_input_unless_k_is_given():
    put("a", PROSE)
    succeeds(run("c", "--rm", "a"))
    assert folder() == {"a.bpe": PACKED}
    succeeds(run("d", "--rm", "a.bpe"))
    assert folder() == {"a": PROSE}
    succeeds(run("c", "-k", "--rm", "a"))
    succeeds(run("-t", "--rm", "a.bpe"))
    assert folder() == {"a": PROSE, "a.bpe": PACKED}


def test_rm_syncs_the_file_and_its_folder_first():
    put("a", PROSE)
    os.mkdir("out")
    options = ["-o", "trace", "-y", "-e", "trace=fsync,/link"]
    succeeds(run_traced(options, "c", "--rm", "a", "out/b"))
    order = r'fsync\(\S*\.tmp>.* link[^\n]*"out/b".*fsync\(\S*/out>.*unlink[^\n]*"a"'
    assert re.search(order, get("trace").decode(), re.DOTALL)


@pytest.mark.parametrize("which", [1, 2], ids=["file", "folder"])
def test_rm_keeps_the_input_if_a_sync_fails(which):
    put("a", PROSE)
    result = run_traced(["-e", f"inject=fsync:error=EIO:when={which}"], "c", "--rm", "a")
    fails(result, "a.bpe: Input/output error")
    assert get("a") == PROSE


def append_to(name):
    with open(name, "ab") as file:
        file.write(b"more")


def swap_for_a_copy(name):
    os.rename(name, "old")
    shutil.copy2("old", name)


def set_back(name):
    os.utime(name, (10**9, 10**9))


@pytest.mark.parametrize("change", [append_to, swap_for_a_copy, set_back])
def test_rm_keeps_an_input_that_changed(pause, change):
    put("a", PROSE)
    _, resume = pause("--rm", "a")
    change("a")
    fails(resume(), "changed while it was read")
    assert get("a").startswith(PROSE)


def test_rm_keeps_the_input_if_the_output_does_not_decode(pause):
    put("a", PROSE)
    temporary, resume = pause("--rm", "a")
    temporary.write_bytes(PACKED[:100] + bytes(10) + PACKED[110:])
    fails(resume(), "did not read back")
    assert folder() == {"a": PROSE}


@pytest.mark.parametrize(
    "form", ["-c a >out", f"a {os.devnull}", "a - | bytepair -t", "a /dev/stdout >out", "-o out <a"]
)
def test_rm_needs_a_named_input_and_a_new_regular_file(form):
    put("a", PROSE)
    succeeds((shell if "/dev/" in form else any_shell)(f"bytepair c --rm {form}"))
    assert get("a") == PROSE


@on_posix("FIFOs")
def test_fifos_are_used_and_left_alone(start):
    os.mkfifo("in")
    os.mkfifo("out", 0o640)
    put("a", PROSE, 0o600)
    before = os.stat("out")
    process = start("c", "-f", "--rm", "a", "out")
    assert succeeds(shell("cat out")) == PACKED
    succeeds(finish(process))
    process = start("c", "--rm", "in")
    succeeds(shell("cat a >in"))
    succeeds(finish(process))
    assert os.stat("out")[:2] == before[:2]
    assert stat.S_ISFIFO(os.stat("in").st_mode)
    assert folder() == {"a": PROSE, "in.bpe": PACKED}


def test_a_device_is_written_and_left_alone():
    with Terminal() as terminal:
        name = os.ttyname(terminal.device.fileno())
        before = os.stat(name)
        succeeds(run("d", "-", name, stdin=compress(b"hello")))
        fails(run("d", "-f", "-", name, stdin=b"junk"), "not bytepair data")
        assert os.stat(name)[:2] == before[:2]
        assert terminal.rest() == b"hello"


def test_dev_stdout_is_the_descriptor_so_appending_works():
    put("a", PROSE, 0o600)
    put("out", PACKED)
    succeeds(shell("bytepair c a /dev/stdout >>out"))
    assert (get("out"), mode_of("out")) == (PACKED * 2, 0o644)


@pytest.mark.parametrize("missing", [3, len(PACKED) // 2, len(PACKED)])
def test_a_full_disk_leaves_no_output(missing):
    put("a", PROSE)
    full = limit("RLIMIT_FSIZE", len(PACKED) - missing)
    fails(run("c", "--rm", "a", preexec_fn=full), "a.bpe: File too large")
    assert folder() == {"a": PROSE}


@on_linux("/dev/full")
@pytest.mark.parametrize(
    "form", ["c -c a", "d -c a", "list a", "list --json a", "recover a -", "--version", "--help"]
)
def test_a_full_standard_output_is_an_error(form):
    put("a", compress(b"abc"))
    fails(shell(f"bytepair {form} >/dev/full"), "No space left")


@on_linux("a read error from a closed terminal")
@pytest.mark.parametrize("output", ["out", "-"])
def test_a_read_error_halfway_leaves_no_file_and_no_end_record(start, output):
    import tty

    with Terminal() as terminal:  # its screen gives EIO once the device is closed
        tty.setraw(terminal.device)
        terminal.device.write(PROSE[:2500])
        terminal.device.close()
        result = finish(start("c", "--chunk-size=1K", "-", output, stdin=terminal.screen))
    fails(result, "standard input: Input/output error")
    assert folder() == {}
    if output == "-":
        assert run("d", stdin=result.stdout).stdout == PROSE[:2048]
        with pytest.raises(TruncatedError):
            decompress(result.stdout)


@on_posix("signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGALRM", "SIGUSR1"])
def test_a_signal_cleans_up_and_then_kills(start, name):
    number = signal.Signals[name]
    put("out", b"old")
    process = start("c", "-fT2", "-oout", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    process.stdin.write(noise(6 * MIB))
    temporary_file(MIB)
    process.send_signal(number)
    wait_for(lambda: process.poll() is not None)
    assert (process.returncode, process.stderr.read()) == (-number, b"")
    assert folder() == {"out": b"old"}


@on_linux("a signal sent to a thread's id goes to that thread")
def test_a_signal_that_does_not_interrupt_the_read_of_an_idle_pipe(start):
    process = start("c", "-T2", "-oout")
    process.stdin.write(noise(6 * MIB))
    temporary_file(MIB)
    threads = Path(f"/proc/{process.pid}/task")
    wait_for(lambda: all(") S " in path.read_text() for path in threads.glob("*/stat")))
    os.kill(max({*map(int, os.listdir(threads))} - {process.pid}), signal.SIGTERM)
    wait_for(lambda: process.poll() is not None)
    assert (process.returncode, folder()) == (-signal.SIGTERM, {})


@on_posix("signals")
def test_ctrl_c_in_a_filter_is_silent(start):
    process = start("d", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process.stdin.write(PACKED)
    read_until(process.stdout, PROSE.__eq__)
    process.send_signal(signal.SIGINT)
    result = finish(process)
    assert (result.returncode, result.stderr) == (-signal.SIGINT, b"")


@on_posix("signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_an_ignored_signal_stays_ignored(start, name):
    number = signal.Signals[name]
    process = start("c", "-", "out", preexec_fn=lambda: signal.signal(number, signal.SIG_IGN))
    temporary_file()
    process.send_signal(number)
    succeeds(finish(process, PROSE))
    assert folder() == {"out": PACKED}


def test_sigkill_leaves_nothing_under_the_final_name(start):
    process = start("c", "-T1", "-", "out")
    process.stdin.write(noise(MIB))
    temporary = temporary_file(MIB)
    process.kill()
    process.wait()
    assert os.listdir() == [temporary.name]


@on_posix("owners and modes")
def test_the_output_is_private_while_written_and_then_like_the_input(pause):
    put("a", PROSE, 0o6750)
    os.utime("a", ns=(10**18, 10**18 + 123_456_000))
    temporary, resume = pause("a", umask=0)
    assert mode_of(temporary) == 0o600
    succeeds(resume())
    assert mode_of("a.bpe") == 0o750
    assert os.stat("a.bpe").st_mtime_ns == os.stat("a").st_mtime_ns


@on_posix("owners and modes")
def test_the_output_of_a_pipe_follows_the_umask():
    succeeds(run("c", "-", "out", stdin=PROSE, umask=0o027))
    assert mode_of("out") == 0o640


@as_root
def test_owner_and_group_are_copied():
    put("a", PROSE, 0o640)
    os.chown("a", 1234, 5678)
    succeeds(run("c", "a"))
    status = os.stat("a.bpe")
    assert (status.st_uid, status.st_gid, mode_of("a.bpe")) == (1234, 5678, 0o640)


@as_root
@pytest.mark.parametrize("mode, expected", [(0o640, 0o600), (0o604, 0o600), (0o664, 0o644)])
def test_a_group_that_cannot_be_copied_lets_nobody_new_in(mode, expected):
    put("a", PROSE, mode)
    os.chown("a", 0, 5678)
    succeeds(run_unprivileged("c", "a"))
    assert mode_of("a.bpe") == expected


@on_linux("POSIX access lists")
@pytest.mark.parametrize("holder, kind", [(".", "default"), ("a", "access")])
def test_an_access_list_lets_nobody_new_in(holder, kind):
    put("a", PROSE, 0o640)
    # The owner may do all, user 1234 may read, and the group and others may do nothing.
    entries = (1, 7, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(holder, f"system.posix_acl_{kind}", acl)
    except OSError:
        pytest.skip("this file system has no access lists")
    succeeds(run("c", "a"))
    assert "system.posix_acl_access" not in os.listxattr("a.bpe")
    assert mode_of("a.bpe") == (0o700 if holder == "a" else 0o640)


def test_a_file_system_without_modes_times_owners_or_links_is_no_error():
    put("a", PROSE)
    calls = "fchmod,fchown,utimensat,/^link"
    succeeds(run_traced(["-e", f"inject={calls}:error=EPERM"], "c", "--rm", "a"))
    assert folder() == {"a.bpe": PACKED}
    assert mode_of("a.bpe") == 0o600


def test_permissions_that_are_lacking_are_named():
    os.mkdir("locked")
    put("locked/a", PROSE)
    put("secret", PROSE, 0)
    os.chmod("locked", 0o555)
    fails(run_unprivileged("c", "secret"), "secret: Permission denied")
    fails(run_unprivileged("c", "locked/a"), "locked/a.bpe: Permission denied")
    fails(run_unprivileged("c", "--rm", "locked/a", "b"), "locked/a: Permission denied")
    assert (sorted(os.listdir()), get("b")) == (["b", "locked", "secret"], PACKED)
