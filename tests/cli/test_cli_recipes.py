"""The recipes of docs/recipes.md, with the real programs."""

import gzip
import json
import os
import sys

import pytest
import zstandard
from processes import (
    MIB,
    PACKED,
    execute,
    finish,
    get,
    need,
    plant,
    put,
    read_until,
    shell,
    succeeds,
    tree,
    wait_for,
)
from support import BIN, BYTEPAIR, ENVIRONMENT, LOG, PROSE, ROOT, run
from systems import need_link

from bytepair import Vocabulary, compress, decompress

RECIPES = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")


def recipe(words, page=RECIPES):
    """The code block that has these words in it."""
    [block] = [block for block in page.split("```")[1::2] if words in block]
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


def test_the_installed_unbpe_works_as_a_lone_copy():
    need("tar")
    page = (ROOT / "docs" / "standalone.md").read_text(encoding="utf-8")
    plant({"src/a": PROSE, "parcel/notes.txt.bpe": compress(LOG, 7)})
    succeeds(
        shell("tar -cf - src | bytepair -7 > parcel/src.tar.bpe\n" + recipe("command -v", page))
    )
    succeeds(shell("cd parcel\n" + recipe("./unbpe", page), PATH=os.defpath))
    assert (get("parcel/notes.txt"), get("parcel/src/a")) == (LOG, PROSE)


def test_logrotate():
    need("logrotate")
    os.chmod(".", 0o700)
    rules = recipe("compresscmd").replace("/usr/local/bin", str(BIN))
    put("rules", rules.replace("/var/log/app", os.getcwd()).encode())
    put("app.log.1.gz", gzip.compress(LOG * 2))
    succeeds(shell(recipe("/var/log/app/*.gz").replace("/var/log/app", os.getcwd())))
    for data in LOG, PROSE:
        put("app.log", data)
        succeeds(shell("logrotate --force --state state rules"))
    assert decompress(get("app.log.3.bpe")) == LOG * 2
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
    need("tail")
    put("app.log", b"one\n")
    write, follow = recipe("tail -f").splitlines()
    program, *arguments = write.partition(" | ")[0].split()
    source = start(*arguments, program=program)
    options, _, name = write.partition(" | bytepair ")[2].partition(" >> ")
    with open(name, "ab") as log:
        start(*options.split(), stdin=source.stdout, stdout=log)
    reader = start(*follow.split()[1:])
    read_until(reader.stdout, b"one\n".__eq__)
    with open("app.log", "ab") as log:
        log.write(b"two\n")
    read_until(reader.stdout, b"two\n".__eq__)


def test_file():
    need("file")
    need_link(ROOT / "share", "share")
    (vocabulary := Vocabulary.train([LOG], 300)).save("v")
    plant(
        {"app.log.bpe": PACKED, "b": compress(LOG, vocabulary=vocabulary), "c": gzip.compress(LOG)}
    )
    script = recipe(".magic") + "file -b b v c; file -b --mime-type b"
    plain, needing, trained, other, mime = at_home(script).stdout.decode().splitlines()
    assert plain == "app.log.bpe: bytepair compressed data, version 1"
    assert needing.endswith(f", needs vocabulary {vocabulary.id}")
    assert trained == "bytepair vocabulary, version 1, 300 tokens"
    assert other.startswith("gzip") and mime == "application/x-bytepair"


def test_moving_in():
    plant({"logs/a.log.gz": gzip.compress(LOG), "logs/old/b.zst": zstandard.compress(LOG)})
    plant({"logs/c.log": b"timeout\n", "logs/.bytepair-0123456789ab.tmp": b"left by a kill"})
    assert b"logs/c.log.bpe:timeout\n" in succeeds(shell(recipe("--recompress -r --rm logs")))
    succeeds(shell(recipe("-delete")))
    packed = compress(LOG, 7)
    expected = {"a.log.bpe": packed, "old/b.bpe": packed, "c.log.bpe": compress(b"timeout\n", 7)}
    assert tree("logs") == expected


def test_long_mode():
    put("dump.sql", data := LOG * (5 * MIB // len(LOG)))
    page = (ROOT / "docs" / "large-data.md").read_text(encoding="utf-8")
    succeeds(shell(recipe("-7 --chunk-size 64M", page)))
    assert json.loads(succeeds(run("list", "--json", "dump.sql.bpe")))[0]["frames"] == 1
    assert decompress(get("dump.sql.bpe")) == data


def test_the_logging_handler_flushes_on_its_timer(start):
    program = recipe("BytepairHandler").replace("5.0", "0.2")
    program += "for n in range(2000): logging.info('request %d', n)\ninput()"
    process = start("-c", program, program=sys.executable)
    wait_for(lambda: run("tail", "-1", "service.log.bpe").stdout.rstrip().endswith(b"request 1999"))
    succeeds(finish(process, b"\n"))
    succeeds(execute(sys.executable, "-c", recipe("BytepairHandler")))
    original = decompress(get("service.log.bpe"))
    assert original.count(b"\n") == 2002 and len(get("service.log.bpe")) < len(original) / 3


def test_bash_completion():
    ask = (
        "COMP_WORDS=(bytepair c --flu) COMP_CWORD=2; _bytepair_completion bytepair; echo $COMPREPLY"
    )
    script = f"{recipe('--install-completion')}source ~/.bashrc\n{ask}"
    assert succeeds(at_home(script)).endswith(b"\n--flush-interval\n")
