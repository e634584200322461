"""The recipes of docs/recipes.md, with the real programs."""

import os
from pathlib import Path

import pytest
from processes import PACKED, get, need, put, read_until, shell, succeeds, wait_for
from support import BIN, BYTEPAIR, ENVIRONMENT, LOG, PROSE, ROOT

from bytepair import compress, decompress

RECIPES = (ROOT / "docs" / "recipes.md").read_text()


def recipe(words):
    """The code block that has these words in it."""
    [block] = [block for block in RECIPES.split("```")[1::2] if words in block]
    return block.partition("\n")[2]


def at_home(script):
    home = os.getcwd()
    return shell(script, HOME=home, XDG_CONFIG_HOME=home, SHELL="/bin/sh", GIT_CONFIG_NOSYSTEM="1")


@pytest.mark.parametrize("program, words", [("tar", "tar -I"), ("bsdtar", "bsdtar")])
def test_tar(program, words):
    need(program)
    if program == "tar" and b"GNU" not in shell("tar --version").stdout:
        pytest.skip("this is not GNU tar")
    os.mkdir("src")
    os.mkdir("copy")
    put("src/a", PROSE)
    succeeds(shell(recipe(words)))
    assert get("copy/src/a") == PROSE
    assert PROSE in decompress(get("src.tar.bpe"))


def test_logrotate():
    need("logrotate")
    os.chmod(".", 0o700)
    rules = recipe("compresscmd").replace("/usr/local/bin", str(BIN))
    put("rules", rules.replace("/var/log/app", os.getcwd()).encode())
    for data in LOG, PROSE:
        put("app.log", data)
        succeeds(shell("logrotate --force --state state rules"))
    assert (decompress(get("app.log.1.bpe")), decompress(get("app.log.2.bpe"))) == (PROSE, LOG)


def test_sort():
    put("big.txt", LOG)
    # The wrapper shows that sort really spilled.
    put("bytepair", f'#!/bin/sh\necho "$@" >>calls\nexec "{BYTEPAIR}" "$@"\n'.encode(), 0o755)
    script = recipe("--compress-program").replace("sort ", "sort -S 48K ", 1)
    succeeds(shell(script, LC_ALL="C", PATH=f"{os.getcwd()}:{ENVIRONMENT['PATH']}"))
    assert get("sorted.txt").splitlines() == sorted(LOG.splitlines())
    assert b"-d" in get("calls")


def test_ripgrep():
    need("rg")
    os.mkdir("logs")
    put("logs/a.bpe", compress(b"fine\ntimeout 1\n"))
    put("logs/b", b"timeout 2\n")
    found = succeeds(at_home(recipe("rg --pre"))).splitlines()
    assert sorted(found) == [b"logs/a.bpe:timeout 1", b"logs/b:timeout 2"]


def test_less():
    need("less")
    put("app.log.bpe", PACKED)
    put("plain", LOG)
    assert succeeds(at_home(recipe("LESSOPEN") + "less plain")) == PROSE + LOG


def test_git_textconv():
    need("git")
    put("a.bpe", compress(b"same\nold\n"))
    succeeds(at_home(f"git init -q -b main\n{recipe('textconv')}git add a.bpe"))
    put("a.bpe", compress(b"same\nnewer\n"))
    assert succeeds(at_home("git diff")).endswith(b" same\n-old\n+newer\n")


def test_tail(start):
    def pipeline(line):
        program, *arguments = line.partition(" | ")[0].split()
        source = start(*arguments, program=program)
        return start(*line.partition(" | bytepair ")[2].split(), stdin=source.stdout)

    put("app.log", b"one\n")
    write, follow = recipe("tail -f").splitlines()
    pipeline(write)
    wait_for(Path("app.log.bpe").exists)
    reader = pipeline(follow)
    read_until(reader.stdout, b"one\n".__eq__)
    with open("app.log", "ab") as log:
        log.write(b"two\n")
    read_until(reader.stdout, b"two\n".__eq__)


def test_bash_completion():
    ask = (
        "COMP_WORDS=(bytepair c --flu) COMP_CWORD=2; _bytepair_completion bytepair; echo $COMPREPLY"
    )
    script = f"{recipe('--install-completion')}source ~/.bashrc\n{ask}"
    assert succeeds(at_home(script)).endswith(b"\n--flush-interval\n")
