"""The step before typer, and the usage errors."""

import itertools
import re
import sys
from importlib import import_module

import pytest
import typer
from processes import PACKED, execute, need, put
from support import BYTEPAIR, PROSE

from bytepair._cli.commands.convert.usage import check_usage
from bytepair._cli.display.messages import UsageError
from bytepair._cli.parsing import app
from bytepair._cli.parsing.arguments import OPTIONS_WITH_VALUES, normalise, recognise
from bytepair._cli.table import declaring
from bytepair._cli.table.commands import FILTER
from bytepair._cli.table.job import Job

COMMANDS = typer.main.get_command(app.app).commands


@pytest.mark.parametrize("command", ["", "c", "d", "compress", "decompress"])
def test_plain_forms_give_the_job_that_typer_gives(command):
    options = ["-d", "-c", "-f", "-k", "-q", "-3", "-19", "--fast --best", "-T 2", "-dc1T04"]
    options += ["-n", "-r", "--rm", "-o x", "-fo-9", "-o x -o -"]
    options += ["-v", "-t", "-ld", "--chunk-size 4K", "--range -5:", "--flush-interval 2"]
    options += ["--format 1994", "-D v --output-dir o"]
    options += [row.names[-1] for row in Job.options.values() if not row.metavar][:-1]  # not -V
    for option, operands in zip(options, itertools.cycle(["", "a", "- b", "c d e"])):
        words = normalise(f"{command} {option} {operands}".split())
        ours, typers = recognise(words), app.parse(words)
        assert (type(ours), ours) == (type(typers), typers), words


@pytest.mark.parametrize(
    "form", ["c -T", "c -T x", "c -T ²", "c -- -x", "c -V", "c -o", "--output=a", "list a"]
)
def test_other_forms_are_left_to_typer(form):
    assert recognise(normalise(form.split())) is None


@pytest.mark.parametrize("command", ["c", "d", FILTER])
def test_the_options_with_values_are_typers(command):
    options = [p for p in COMMANDS[command].params if p.param_type_name == "option"]
    assert {name for p in options if not p.is_flag for name in p.opts} == OPTIONS_WITH_VALUES


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"grep", FILTER}))
def test_a_command_has_the_module_that_its_class_names(name):
    module = import_module(f"bytepair._cli.commands.{declaring.COMMANDS[name].module}")
    assert callable(module.run)


def test_no_command_is_taken_for_a_file():
    assert [name for name in COMMANDS if normalise([name]) != [name]] == [FILTER]


@pytest.mark.parametrize("form", ["c -o -9", "c -o-9", "c -fo -9", "c --output=-9"])
def test_a_value_is_not_taken_for_a_level(form):
    job = app.parse(normalise(form.split()))
    assert (job.output, job.level) == ("-9", None)


def imported_by(*arguments):
    result = execute(sys.executable, "-X", "importtime", *arguments)
    assert result.returncode == 0
    return set(re.findall(r"\| +([a-z]\w*)", result.stderr.decode()))


@pytest.mark.parametrize(
    "form", ["c -3 a b", "d a.bpe b", "-dc -T2 a.bpe", "-7nf a", "grep e a.bpe"]
)
def test_plain_forms_import_nothing_slow(form):
    if form.startswith("grep"):
        need("grep")
    put("a", PROSE)
    put("a.bpe", PACKED)
    # An editable install makes some Pythons import threading before any program runs.
    imported = imported_by(BYTEPAIR, *form.split()) - imported_by("-c", "pass")
    assert "bytepair" in imported
    assert not imported & {"typer", "rich", "zstandard", "concurrent", "dataclasses"}
    if sys.platform != "win32":
        assert not imported & {"subprocess", "threading", "tempfile", "lzma", "bz2"}
    elif not form.startswith("grep"):  # there its patterns go in a temporary file
        assert "tempfile" not in imported


@pytest.mark.parametrize(
    "form, words",
    [
        ("c a b c", "`bytepair c -m a b c`"),
        ("c -r a -o x", "-o names"),
        ("c --output-dir x -c a", "cannot go with -c"),
        ("c --output-dir x", "needs named inputs"),
        ("-l a --output-dir x", "writes no file"),
        ("c --format 1994 --rsyncable a", "--rsyncable"),
        ("c a -o x -c", "-o names"),
        ("c a b -o x", "-o names"),
        ("-t a -o x", "takes no -o"),
        ("c -19 a", "not 19"),
        ("c -0 a", "not 0"),
        ("c -T 999 a", "threads"),
        ("c --chunk-size 65M a", "chunk size"),
        ("c --chunk-size big a", "--chunk-size"),
        ("c --flush-interval nan a", "--flush-interval"),
        ("c --format zip a", "--format"),
        ("c --format 1994 --rm a", "no checksum"),
        ("d --format 1994 --rm a b", "no checksum"),
        ("c --range 1:2 a", "--range"),
        ("d --range 1:2 --rm a b", "--rm"),
        ("d --range 2:1 a b", "--range"),
        ("d --range 5 a b", "--range"),
        ("c --nonsense a", "`bytepair c --help`"),
        ("c a -o", "-o"),
        ("c a ", "name is empty"),
    ],
)
def test_usage_errors_say_what_is_wrong(form, words):
    with pytest.raises(UsageError, match=re.escape(words)):
        check_usage(app.parse(normalise(form.split(" "))))
