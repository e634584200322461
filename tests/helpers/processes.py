"""Running the command in unusual conditions, and checking how it ended."""

import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support import BYTEPAIR, ENVIRONMENT, PROSE
from systems import IS_WINDOWS, need_posix

from bytepair import compress
from bytepair._system import wait_until_ready

PACKED = compress(PROSE)
PATIENCE = 60  # seconds; only a failing test waits this long
MIB = 1 << 20

limits_memory = pytest.mark.skipif(
    "ASAN_OPTIONS" in os.environ or sys.platform != "linux",
    reason="only Linux enforces a limit on address space, and ASan reserves terabytes of it",
)


def put(name, data, mode=0o644):
    Path(name).write_bytes(data)
    os.chmod(name, mode)


def get(name):
    return Path(name).read_bytes()


def folder():
    """Every file here with its content, so that a comparison also finds temporary files."""
    return {name: get(name) for name in os.listdir() if os.path.isfile(name)}


def tree(top="."):
    """Every regular file under a folder, by its path from there."""
    paths = (path for path in Path(top).rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}


def plant(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        put(name, data)


def succeeds(result):
    """Standard output, after checking for a silent success."""
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout


def fails(result, words, status=1):
    """The error, after checking that it is one line with these words in it."""
    assert words, "every line holds the empty string"
    line = result.stderr.decode()
    assert result.returncode == status, line
    assert line.startswith("bytepair: ") and line.count("\n") == 1 and words in line, line
    return line


def finish(process, stdin=None):
    stdout, stderr = process.communicate(stdin, timeout=PATIENCE)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def need(*programs):
    for program in programs:
        if shutil.which(program, path=ENVIRONMENT["PATH"]) is None:
            pytest.skip(f"{program} is not installed")


def need_gnu_grep():
    need("grep")
    if b"(GNU grep)" not in execute("grep", "--version").stdout:
        pytest.skip("this grep is not GNU's")


def execute(*command, **variables):
    # Windows would look for the program on this process's PATH, and not on the child's.
    program = shutil.which(command[0], path=ENVIRONMENT["PATH"]) if IS_WINDOWS else None
    return _capture([program or command[0], *command[1:]], variables)


def _capture(command, variables):
    return subprocess.run(
        command,
        env={**ENVIRONMENT, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
        check=False,
    )


def shell(script, **variables):
    need_posix("scripts for bash")
    need("bash")
    return execute("bash", "-e", "-o", "pipefail", "-c", script, **variables)


def any_shell(line):
    """A line that means the same to bash and to cmd, or that the command offered for this one."""
    return _capture(f'cmd /d /s /c "{line}"', {}) if IS_WINDOWS else shell(line)


def _run_under(prefix, arguments, **variables):
    need(prefix[0])
    if execute(*prefix, "true").returncode != 0:
        pytest.skip(f"{prefix[0]} does not work here")
    return execute(*prefix, BYTEPAIR, *arguments, **variables)


def run_traced(strace_options, *arguments):
    """strace logs system calls, or makes them fail."""
    need_posix("strace")
    prefix = ["strace", "-f", "-o", os.devnull, *strace_options]
    return _run_under(prefix, arguments, LSAN_OPTIONS="detect_leaks=0")  # it needs ptrace too


def run_unprivileged(*arguments):
    """Without root's power to ignore permissions and to give files away."""
    need_posix("owners and modes")
    if os.geteuid() != 0:
        return execute(BYTEPAIR, *arguments)
    return _run_under(["setpriv", "--bounding-set=-all", "--inh-caps=-all"], arguments)


def limit(kind, value):
    """A preexec_fn. `kind` is the name of a limit, such as "RLIMIT_AS"."""
    need_posix("resource limits")
    import resource

    return lambda: resource.setrlimit(getattr(resource, kind), (value, value))


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)
    return result


def temporary_file(size=0):
    """The command's temporary file, once it has this many bytes."""
    found = wait_for(lambda: [p for p in Path().glob(".bytepair-*") if p.stat().st_size >= size])
    return found[0]


def read_until(file, is_enough):
    data = b""
    while not is_enough(data):
        assert wait_until_ready(file.fileno(), PATIENCE), f"nothing came after {data[-200:]}"
        piece = os.read(file.fileno(), MIB)
        assert piece, f"the output ended after {data[-200:]}"
        data += piece
    return data


def full_pipe():
    """The two ends of a pipe that the next write blocks on."""
    if IS_WINDOWS:
        import _winapi
        import msvcrt

        reading, writing = (msvcrt.open_osfhandle(end, 0) for end in _winapi.CreatePipe(None, 4096))
        os.write(writing, bytes(4096))
        return open(reading, "rb", 0), open(writing, "wb", 0)
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    for size in 4096, 1:
        with suppress(BlockingIOError):
            while True:
                os.write(writing, bytes(size))
    os.set_blocking(writing, True)
    return open(reading, "rb", 0), open(writing, "wb", 0)


class Terminal:
    """A pseudo-terminal. The command is given `device`, and what it draws comes from `screen`."""

    def __init__(self):
        need_posix("pseudo-terminals")
        self.screen, self.device = (os.fdopen(end, "r+b", 0) for end in os.openpty())
        ignored = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE")
        self.environment = {k: v for k, v in ENVIRONMENT.items() if k not in ignored}
        self.environment |= {"TERM": "xterm", "COLUMNS": "100"}

    def rest(self):
        """All that is drawn from now until the command ends."""
        self.device.close()
        data = b""
        with suppress(OSError):  # how Linux says that the other end is closed
            while select.select([self.screen], [], [], PATIENCE)[0] and (
                piece := self.screen.read(MIB)
            ):
                data += piece
        return data

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.screen.close()
        self.device.close()
