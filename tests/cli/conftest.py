import subprocess
from collections import namedtuple

import pytest
from processes import need
from support import BYTEPAIR, ENVIRONMENT
from systems import need_posix

from bytepair._cli.commands.grep import grep
from bytepair._frames.codecs import ChunkCoder

Searched = namedtuple("Searched", "status output messages decoded")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start():
    """Starts the command, and sees that it does not outlive the test."""
    processes = []

    def start(*arguments, program=BYTEPAIR, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        options = {**pipes, "env": ENVIRONMENT, "bufsize": 0, **options}
        processes.append(subprocess.Popen([program, *arguments], **options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def search(capfdbinary, monkeypatch):
    """`bytepair grep` in this process, which is quicker, and shows which frames it decodes."""
    need("grep")
    need_posix("children that write to a captured descriptor")
    monkeypatch.delenv("LC_CTYPE", raising=False)
    decode, decoded = ChunkCoder.decode, []

    def noting_decode(coder, frame):
        decoded.append(frame.start)
        return decode(coder, frame)

    def search(*arguments, locale="C", threads=1):
        monkeypatch.setenv("LC_ALL", locale)
        monkeypatch.setenv("BYTEPAIR_THREADS", str(threads))
        decoded.clear()
        status = grep(list(arguments))
        output, messages = capfdbinary.readouterr()
        return Searched(status, output, messages, set(decoded))

    monkeypatch.setattr(ChunkCoder, "decode", noting_decode)
    return search
