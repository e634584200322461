"""Help, the manual page, and the commands that messages offer, which are all run."""

import json
import os
import re
import shlex

import pytest
import typer
from processes import (
    PACKED,
    Terminal,
    any_shell,
    execute,
    fails,
    get,
    need,
    plant,
    put,
    succeeds,
    tree,
)
from support import LOG, PROSE, ROOT, run
from systems import IS_WINDOWS, NAMES_ARE_ANY_BYTES, native

from bytepair import Vocabulary, compress, decompress
from bytepair._cli.help.manual import manual_page
from bytepair._cli.parsing import app
from bytepair._cli.parsing.arguments import normalise
from bytepair._cli.table.commands import CAT
from bytepair._cli.table.declaring import COMMANDS
from bytepair._cli.table.job import COMPRESS, Job

VOCABULARY = Vocabulary.train([LOG], 300)
ODD = "-it's & é" if IS_WINDOWS else os.fsdecode(b"-it's `a`\n" + b"\xff" * NAMES_ARE_ANY_BYTES)
FILES = {
    **dict.fromkeys(("a", "b", "e", ODD), PROSE),
    **dict.fromkeys(("p.bpe", "q.bpe", "t/r.bpe"), PACKED),
    "v": VOCABULARY.to_bytes(),
}
SMALLEST = compress(PROSE, 9)


def offered(form, status):
    before = tree()
    line = fails(any_shell(f"bytepair {form}"), "`", status)
    assert tree() == before
    return re.findall("`([^`]*)`", line)


@pytest.mark.parametrize(
    "form, status, changes",
    [
        ("a", 2, {"a.bpe": PACKED}),
        ("p.bpe", 2, {"p": PROSE}),
        ("p.bpe q.bpe", 2, {"p": PROSE, "q": PROSE}),
        ("a p.bpe", 2, {"a.bpe": PACKED}),
        ("-- -it*", 2, {f"{ODD}.bpe": PACKED}),
        ("-9 --rm c a", 2, {"a": None, "a.bpe": SMALLEST}),
        ("-q d p.bpe out", 2, {"out": PROSE}),
        ("compres -9 a", 2, {"a.bpe": SMALLEST}),
        ("x p.bpe", 2, {"p": PROSE}),
        ("c -9 a b e", 2, dict.fromkeys(("a.bpe", "b.bpe", "e.bpe"), SMALLEST)),
        ("-D v c a", 2, {"a.bpe": compress(PROSE, vocabulary=VOCABULARY)}),
        ("d --rm t", 1, {"t/r.bpe": None, "t/r": PROSE}),
    ],
)
def test_an_offer_does_what_was_meant(form, status, changes):
    plant(FILES)
    [offer] = offered(form, status)
    succeeds(any_shell(offer))
    assert tree() == {name: data for name, data in (FILES | changes).items() if data is not None}


@pytest.mark.parametrize(
    "form, status, words",
    [
        ("lst p.bpe", 2, "p.bpe"),
        ("help", 2, "Commands:"),
        ("help tail", 2, "--follow"),
        ("frobnicate a", 2, "Commands:"),
        ("-9 bench", 2, "--plot"),
        ("d -c --range :9 t", 1, PROSE[:9].decode()),
        ("grep", 2, "PATTERN"),
        ("d --nonsense", 2, "--range"),
        ("-9 -v test t", 2, native("t/r.bpe")),
        ("test -v t", 1, native("t/r.bpe")),
        ("list --json t", 1, json.dumps(native("t/r.bpe"))),
    ],
)
def test_an_offer_shows_what_was_meant(form, status, words):
    plant(FILES)
    [offer] = offered(form, status)
    result = any_shell(offer)
    assert result.returncode == 0 and words.encode() in result.stdout + result.stderr
    assert tree() == FILES


def test_both_offers_for_two_inputs_keep_the_options():
    plant(FILES)
    both, replace = offered("c -9 --rm a b", 1)
    succeeds(any_shell(both))
    plant({"a": PROSE, "b": PROSE})
    succeeds(any_shell(replace))
    assert get("a.bpe") == get("b.bpe") == get("b") == SMALLEST and not os.path.exists("a")


def test_the_offer_of_tar_keeps_the_level_and_replaces_nothing():
    need("tar")
    plant({"t/a": LOG, "t.tar.bpe": b"old"})
    succeeds(any_shell(*offered("c -7 t", 1)))
    assert get("t-2.tar.bpe") == compress(decompress(get("t-2.tar.bpe")), 7)
    assert get("t.tar.bpe") == b"old"


def test_the_offer_of_recover_keeps_the_vocabulary():
    plant({"v": FILES["v"], "a.bpe": compress(LOG, vocabulary=VOCABULARY)[:-1]})
    any_shell(*offered("d -D v a.bpe", 1))
    assert get("a.recovered") == LOG


def test_an_offer_can_spell_every_option():
    values = {"level": 3, "threads": 0, "chunk_size": 9, "flush_interval": 0.5, "span": (-5, None)}
    values |= dict.fromkeys(("vocabulary", "output", "output_dir"), "-x y")
    values["file_format"] = "1994"
    flags = (
        set(Job.options) - set(values) - {"operands", "decompresses", "tests", "lists", "version"}
    )
    job = Job(COMPRESS, ("a",), **values, **dict.fromkeys(flags, True))
    assert app.parse(normalise(shlex.split(job.offer().strip("`"))[1:])) == job


@pytest.mark.parametrize("command", [*COMMANDS, "-d", CAT])
def test_help_is_for_people_and_fits_80_columns(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    words = ["-d" if command == CAT else command, "--help"]
    app.parse(normalise(words), CAT if command == CAT else "bytepair")
    page = capsys.readouterr().out
    name = {"-d": "bytepair COMMAND", CAT: CAT}.get(command, f"bytepair {command}")
    assert page.startswith(f"Usage: {name} ") and not re.search(r"<\w|\[\[", page)
    assert max(map(len, page.splitlines())) <= 80


def test_every_option_that_is_shown_is_explained():
    for command in typer.main.get_command(app.app).commands.values():
        shown = [p for p in command.params if p.param_type_name == "option" and not p.hidden]
        assert [option.name for option in shown if not option.help] == []


def test_bytepaircat_speaks_of_itself():
    assert succeeds(execute(CAT, "-h")).startswith(b"Usage: bytepaircat ")
    fails(execute(CAT, "--nonsense"), "`bytepaircat --help`", status=2)


def test_lists_fit_80_columns():
    name = "a-long-name-of-a-log-from-the-first-of-the-month.log.bpe"
    put(name, compress(LOG, vocabulary=VOCABULARY))
    with Terminal() as terminal:
        narrow = terminal.environment | {"COLUMNS": "80"}
        succeeds(run("list", "-v", name, stdout=terminal.device, env=narrow))
        lines = re.sub("\x1b.*?m", "", terminal.rest().decode()).splitlines()
    assert max(len(line) for line in lines if not line.startswith(name)) <= 80
    assert name in lines[-2] and VOCABULARY.id in lines[-2] and f" {len(LOG):,} " in lines[-1]


@pytest.mark.parametrize("name", COMMANDS)
def test_the_docs_name_every_command_and_option(name):
    docs = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    command = COMMANDS[name]
    shown = [row.names for row in command.options.values() if row.names and command.shows(row)]
    assert re.search(rf"(bytepair |`){command.names[0]}\b", docs)
    assert [names for names in shown if not any(word in docs for word in names)] == []


def test_the_manual_page_is_current():
    advice = "run: python -m bytepair._cli.help.manual > share/bytepair.1"
    assert (ROOT / "share" / "bytepair.1").read_text(encoding="utf-8") == manual_page(), advice


@pytest.mark.parametrize("name", ["bytepair", CAT])
def test_man_shows_it_without_a_warning(name):
    need("man")
    plant({f"man/man1/{page.name}": page.read_bytes() for page in ROOT.glob("share/*.1")})
    variables = {"MANPATH": os.path.abspath("man"), "MANWIDTH": "100", "LC_ALL": "C.UTF-8"}
    man = ["env", "-u", "LD_PRELOAD", "man"]  # ASan breaks man
    page = succeeds(execute(*man, "--warnings", name, **variables)).decode()
    for words in "--rsyncable", "bytepair tail [OPTIONS]", "BYTEPAIR_LEVEL", "'bytepair -d > data'":
        assert words in page
