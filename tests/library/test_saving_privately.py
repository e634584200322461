"""Tokens are pieces of text, so their file is no more readable than where they came from."""

import os
from pathlib import Path

import pytest
from support import LOG
from systems import on_posix

from bytepair import Tokenizer, Vocabulary

pytestmark = on_posix("modes")


def from_a_vocabulary(path):
    path.write_bytes(Vocabulary.train([LOG], 300).to_bytes())
    return Vocabulary.load(path)


def from_a_tokenizer(path):
    Tokenizer.train([LOG], 300).save(path)
    return Tokenizer.load(path)


SAVERS = {
    "save": lambda path: from_a_vocabulary(path).save,
    "export": lambda path: from_a_vocabulary(path).export,
    "loaded": lambda path: from_a_tokenizer(path).save,
    "trained": lambda path: Tokenizer.train(iter([path, "text"]), 300).save,
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize(
    ("source", "old", "expected"),
    [(0o644, None, 0o644), (0o600, None, 0o600), (0o600, 0o644, 0o600), (0o644, 0o640, 0o640)],
)
def test_the_mode(saver, source, old, expected, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    mask = os.umask(0o022)
    request.addfinalizer(lambda: os.umask(mask))
    for name, mode in ("source", source), ("output", old):
        if mode:
            Path(name).write_bytes(LOG)
            os.chmod(name, mode)
    SAVERS[saver](Path("source"))("output")
    assert os.stat("output").st_mode & 0o777 == expected


@pytest.mark.parametrize("saver", SAVERS)
def test_a_read_only_file_is_replaced_and_keeps_its_mode(saver, tmp_path):
    for name, mode in ("source", 0o644), ("output", 0o444):
        (tmp_path / name).write_bytes(LOG)
        (tmp_path / name).chmod(mode)
    SAVERS[saver](tmp_path / "source")(output := tmp_path / "output")
    assert output.read_bytes() != LOG and output.stat().st_mode & 0o777 == 0o444
