"""Awkward files, and the ways to read a compressed file, for the library's tests."""

import io
import subprocess
import sys
import textwrap

import pytest
from support import ENVIRONMENT

import bytepair


class Pipe(io.RawIOBase):
    """Cannot seek, and moves at most `step` bytes a call."""

    def __init__(self, data=b"", step=1 << 30):
        self.content, self._step = io.BytesIO(data), step

    def readable(self):
        return True

    def writable(self):
        return True

    def readinto(self, buffer):
        return self.content.readinto(memoryview(buffer)[: self._step])

    def write(self, data):
        return self.content.write(data[: self._step])


class Metered(io.BytesIO):
    bytes_read = 0

    def read(self, size=-1):
        data = super().read(size)
        self.bytes_read += len(data)
        return data


def by_file(packed, wrap=io.BytesIO, **options):
    with bytepair.open(wrap(packed), **options) as file:
        return file.read()


def by_pipe(packed):
    return by_file(packed, Pipe)


def by_decompressor(packed):
    """For one stream only."""
    decompressor = bytepair.BytepairDecompressor()
    original = decompressor.decompress(packed)
    decompressor.finish()
    return original


FILE_READERS = [bytepair.decompress, by_file, by_pipe]
every_file_reader = pytest.mark.parametrize("read", FILE_READERS)
every_reader = pytest.mark.parametrize("read", [*FILE_READERS, by_decompressor])


def run_python(code, folder, *options):
    """The output of a program that must succeed in silence."""
    script = folder / "program.py"
    script.write_text(textwrap.dedent(code), encoding="utf-8")
    result = subprocess.run(
        [sys.executable, *options, script],
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout
