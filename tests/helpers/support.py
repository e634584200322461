"""Data and helpers that several test files use."""

import os
import random
import subprocess
import sysconfig
from pathlib import Path

import pytest
from systems import IS_WINDOWS

from bytepair._format.container import (
    END,
    FRAME_KINDS,
    RECORD_SIZE,
    Header,
    Record,
    parse_header,
    parse_record,
)
from bytepair._format.index import StreamLedger

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"
SAMPLES = {path.name: path.read_bytes() for path in sorted((TESTDATA / "samples").iterdir())}
PROSE, LOG = SAMPLES["prose.txt"], SAMPLES["server.log"]
IS_EXHAUSTIVE = "BYTEPAIR_EXHAUSTIVE" in os.environ

BIN = Path(sysconfig.get_path("scripts"))
BYTEPAIR = str(BIN / f"bytepair{'.exe' * IS_WINDOWS}")
# PYTHONUNBUFFERED would hide a failing last flush.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
ENVIRONMENT["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"


def public_folder(variable):
    """Public files are not part of the project, so tests of them run only where they are given."""
    if variable not in os.environ:
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def text(size, seed=0):
    """Compressible, and different in every chunk."""
    rng, lines = random.Random(seed), (PROSE + LOG).splitlines(keepends=True)
    return b"".join(rng.choices(lines, k=size // 30 + 10))[:size]


def run(*arguments, stdin=b"", **options):
    """Run the installed command. `stdin` is bytes or a file."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ENVIRONMENT, **options}
    options["input" if isinstance(stdin, bytes) else "stdin"] = stdin
    return subprocess.run([BYTEPAIR, *arguments], timeout=120, check=False, **options)


def split_stream(packed):
    """One stream's pieces: its header, then each record with its body."""
    position = parse_header(packed, 0).size
    pieces = [packed[:position]]
    while position < len(packed):
        record = parse_record(packed[position : position + RECORD_SIZE], position)
        size = RECORD_SIZE + (0 if record.kind == END else record.body_size)
        pieces.append(packed[position : position + size])
        position += size
    return pieces


def frame_kinds(packed):
    """Of one stream."""
    kinds = [piece[RECORD_SIZE - 1] for piece in split_stream(packed)[1:]]
    return [kind for kind in kinds if kind in FRAME_KINDS]


def forge_stream(frames, chunk_limit=1 << 26, vocabulary_id=None):
    """A stream with every container check right, from (kind, body, original size, check) tuples."""
    stream = StreamLedger(Header(chunk_limit, 7, vocabulary_id))
    pieces = [stream.header.pack()]
    for kind, body, original_size, check in frames:
        record = Record(stream.original_size, 7, check, original_size, len(body), kind)
        stream.add(record)
        pieces += [record.pack(), body]
    if stream.needs_index:
        record, body = stream.index()
        stream.add(record)
        pieces += [record.pack(), body]
    return b"".join([*pieces, stream.end().pack()])
