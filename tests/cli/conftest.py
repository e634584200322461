import subprocess

import pytest
from support import BYTEPAIR, ENVIRONMENT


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
