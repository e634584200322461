"""The recipes of docs/recipes.md, with the real programs."""

import gzip
import json
import os
import sys

import pytest
import zstandard
from processes import MIB, PACKED, execute, get, need, plant, put, read_until, shell, succeeds, tree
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


def log_with_rotation(code, handler="RotatingFileHandler", **options):
    program = recipe("def rotator").replace("RotatingFileHandler", handler)
    if handler.startswith("Timed"):
        program = program.replace("maxBytes=50_000_000, backupCount=20", "backupCount=1")
    program = program.replace("50_000_000", "50_000")
    return execute(sys.executable, "-c", program + code, **options)


def test_logging_compresses_each_finished_file():
    succeeds(log_with_rotation("for n in range(5000): logging.info('request %d', n)"))
    assert sorted(tree()) == ["service.log", "service.log.1.bpe", "service.log.2.bpe"]
    finished = [decompress(get(f"service.log.{number}.bpe")) for number in (2, 1)]
    lines = b"".join([*finished, get("service.log")]).splitlines()
    assert lines[1:] == [b"INFO:root:request %d" % number for number in range(5000)]
    assert get("service.log.1.bpe") == compress(finished[1], 7)


def test_logging_by_time_drops_the_oldest_file():
    put("service.log.2001-01-01_00.bpe", PACKED)
    succeeds(log_with_rotation("handler.doRollover()", "TimedRotatingFileHandler"))
    [finished] = set(tree()) - {"service.log"}
    assert decompress(get(finished)).strip() == b"INFO:root:started"


def test_logging_loses_nothing_if_the_command_fails():
    put("service.log.1.bpe", PACKED)
    code = "for n in range(3000): logging.info('request %d', n)"
    assert log_with_rotation(code, BYTEPAIR_THREADS="wrong").stderr.count(b"\n") == 1
    assert get("service.log.2.bpe") == PACKED
    assert (get("service.log.1") + get("service.log")).count(b"\n") == 3001


def test_bash_completion():
    ask = (
        "COMP_WORDS=(bytepair c --flu) COMP_CWORD=2; _bytepair_completion bytepair; echo $COMPREPLY"
    )
    script = f"{recipe('--install-completion')}source ~/.bashrc\n{ask}"
    assert succeeds(at_home(script)).endswith(b"\n--flush-interval\n")
