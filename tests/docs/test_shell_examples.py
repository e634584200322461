"""The manual's commands, run as they are written, with the real programs, on made-up files.

Each must be in a place that a test here `runs`, or be listed in ELSEWHERE. A command must succeed,
unless its comment is "exits 1".
"""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pytest
import zstandard
from manual import BLOCKS, SHELL_LANGUAGES, blocks_of, code
from processes import MIB, PACKED, execute, get, need, plant, shell, succeeds, tree
from support import BIN, BYTEPAIR, LOG, PROSE, ROOT, SAMPLES, public_folder, run
from systems import on_posix

from bytepair import Tokenizer, Vocabulary, compress, decompress

pytestmark = on_posix("scripts for bash")

_INSTALLS = "it installs from a registry", "scripts/release/install.sh"
_NEVER_ENDS = "it never ends", "tests/cli/test_cli_recipes.py::test_tail"
# Each command, with why it is not run here, and what does that job instead.
ELSEWHERE = {
    "python3 -m venv venv && . venv/bin/activate": _INSTALLS,
    "pip install .": _INSTALLS,
    "pipx install .": _INSTALLS,
    "uv tool install .": _INSTALLS,
    "scripts/demo.sh": ("it installs, and times every level", "scripts/release.sh"),
    "scripts/test.sh": ("it runs this test", ".ci/run"),
    "tail -f app.log | bytepair c -4 --flush-interval 1 >> app.log.bpe": _NEVER_ENDS,
    "bytepair tail -f app.log.bpe": _NEVER_ENDS,
    "hf download openai-community/gpt2 tokenizer.json --local-dir gpt2": (
        "it downloads",
        "tests/tokenizer/test_tokenizer_models.py::test_the_manual_s_download",
    ),
    "make -C bytepair/standalone all": (
        "it compiles all the decoders",
        "tests/standalone/conftest.py::built",
    ),
    "cc -Ibytepair/standalone example.c bytepair/standalone/libbpe.a -o example": (
        "it needs what make builds",
        "tests/standalone/test_standalone.py::test_the_example_in_the_docs",
    ),
}
PLACES = [
    "benchmarks.md",  # test_figures.py runs its script
    "platforms.md#versions",  # test_cli_losses.py runs it on a whole file and on a cut one
]
# Blocks that are not marked as commands, Python or text: files that a test uses, and diagrams.
OTHERS = {("embedded.md", "c"), ("standalone.md", "c"), ("recipes.md", "conf")}
OTHERS |= {("architecture.md", ""), ("format.md", "")}


def script(place):
    for block in BLOCKS:
        for line, comment in block.commands() if block.is_in(place) else ():
            if line not in ELSEWHERE:
                yield f"{line} && exit 9 || [ $? = 1 ]" if comment == "exits 1" else line


def run_here(place, before="", after=""):
    home = os.getcwd()
    # bash -e passes over a failure before an &&, so each line's status is checked too.
    lines = [f"{line}\n[ $? = 0 ]" for line in script(place)]
    assert lines, f"{place} has no command"
    text = "\n".join([before, *lines, after]).replace("/var/log/app", home)
    variables = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "TMPDIR"), home)
    result = shell(text, **variables, SHELL="/bin/sh", GIT_CONFIG_NOSYSTEM="1", LC_ALL="C")
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


def runs(place, files=None, *, needs="", before="", after=""):
    """Makes a test of a function that checks the output, and the files that are left.

    The place's commands run in order, in a folder of `files`, between two scripts of the test's.
    """
    PLACES.append(place)

    def make_test(check):
        def test(tmp_path, monkeypatch):
            need(*needs.split())
            monkeypatch.chdir(tmp_path)
            plant(files or {})
            check(run_here(place, before, after))

        return test

    return make_test


def untested(blocks):
    for block in blocks:
        if block.language in SHELL_LANGUAGES:
            if not any(map(block.is_in, PLACES)):
                yield from (line for line, _ in block.commands() if line not in ELSEWHERE)
        elif (
            block.language not in ("python", "text") and (block.page, block.language) not in OTHERS
        ):
            yield block.text


def test_every_command_is_run():
    assert list(untested(BLOCKS)) == []


@pytest.mark.parametrize("language", ["sh", "console", "bash", ""])
def test_a_new_block_is_noticed(language):
    assert list(untested(blocks_of("recipes.md", f"## New\n```{language}\n$ true\n```\n")))


def test_what_is_run_elsewhere_is_still_there():
    assert set(ELSEWHERE) <= {line for block in BLOCKS for line, _ in block.commands()}
    for _, runner in ELSEWHERE.values():
        path, _, name = runner.partition("::")
        assert not name or f"def {name}(" in (ROOT / path).read_text("utf-8")
        # A wheel's tests come without the scripts.
        assert (ROOT / path).exists() or not (ROOT / "setup.py").exists()


NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
TRANSCRIPT = re.sub(r"(?m)^\$ .*\n", "", code("README.md#bytepair", "console"))
POOLER_LOG = b"".join(
    b"2023-12-19 03:%02d:%02d.%03d CET [7] LOG %b\n"
    % (6 + n // 600, n // 10 % 60, n * 37 % 1000, event)
    for n, event in enumerate(
        [b"got SIGHUP, re-reading config", *(b"login of %d" % (n * n % 97) for n in range(4000))]
    )
)


def without_numbers(text):
    return re.sub("─+", "─", NUMBER.sub("0", text)).split()


@runs("README.md#bytepair", {"pgbouncer.log": POOLER_LOG})
def test_the_readme(output):
    assert without_numbers(output.decode()) == without_numbers(TRANSCRIPT)
    assert output.endswith(b"\n600\n") and decompress(get("pgbouncer.log.bpe")) == POOLER_LOG


def test_the_readme_s_transcript_is_nearly_that_of_the_real_log(tmp_path, monkeypatch):
    with zstandard.open(public_folder("BYTEPAIR_LARGE") / "logs/pgbouncer.log.zst") as log:
        monkeypatch.chdir(tmp_path)
        plant({"pgbouncer.log": log.read()})
    found, shown = (
        [float(number.replace(",", "")) for number in NUMBER.findall(text)]
        for text in (run_here("README.md#bytepair").decode(), TRANSCRIPT)
    )
    assert found == pytest.approx(shown, rel=0.05), "paste a new transcript into the README"


@runs("guide.md", {"testdata/samples/server.log": LOG}, needs="gzip sha256sum")
def test_the_guide(output):
    [practice] = Path().glob("tmp.*")
    files, lines, missing = tree(practice), LOG.splitlines(keepends=True), LOG.count(b" 404 ")
    minute = [line for line in lines if line.startswith(b"2024-03-01T09:05:")]
    counts = b"%b:%d\n%b:%d\n"
    searched = counts % (b"app.log.bpe", missing, b"app.log", missing)
    assert minute and b"".join([b"%d\n" % len(lines), searched, *minute, *lines[-3:]]) in output
    assert b"trial/logs/app.log.2.bpe" in output
    assert output.endswith(
        counts % (b"logs/app.log.1.bpe", missing, b"logs/app.log.2.bpe", missing)
    )
    moved = {"app.log.1.bpe": compress(LOG, 7), "app.log.2.bpe": compress(LOG, 7)}
    assert tree(practice / "logs") == tree(practice / "trial/logs") == moved
    assert "other.log" not in files and decompress(files["other.log.bpe"]) == LOG
    for saved in files["saved.log"], files["cut.log"]:
        assert 0 < len(saved) < len(LOG) and LOG.startswith(saved)


@runs("levels.md#chunks", {"dump.sql": LOG * (9 * MIB // len(LOG))})
def test_a_long_chunk(_):
    assert json.loads(succeeds(run("list", "--json", "dump.sql.bpe")))[0]["frames"] == 1
    assert decompress(get("dump.sql.bpe")) == get("dump.sql")


@runs("format-1994.md", {"notes.txt": PROSE})
def test_the_format_of_1994(_):
    assert get("notes.txt") == PROSE and 0 < len(get("notes.packed")) < len(PROSE)


def has_gnu_tar():
    return shutil.which("tar") and b"GNU" in execute("tar", "--version").stdout


gnu_tar = pytest.mark.skipif("not has_gnu_tar()", reason="this is not GNU tar")


def check_archive():
    assert get("copy/src/a") == PROSE and PROSE in decompress(get("src.tar.bpe"))


@gnu_tar
@runs("recipes.md#tar", {"src/a": PROSE}, before="mkdir copy")
def test_tar(_):
    check_archive()


@runs("recipes.md#bsdtar", {"src/a": PROSE}, needs="bsdtar", before="mkdir copy")
def test_bsdtar(_):
    check_archive()


@runs(
    "recipes.md#logrotate",
    {
        "rules": code("recipes.md#logrotate", "conf").replace("/usr/local/bin", str(BIN)).encode(),
        "app.log.1.gz": gzip.compress(LOG * 2),
        "first": LOG,
        "second": PROSE,
    },
    needs="logrotate",
    before="chmod 700 .; sed -i.old 's|^/.*/|/var/log/app/|' rules",
    after="for day in first second; do cp $day app.log; logrotate -f --state state rules; done",
)
def test_logrotate(_):
    assert [decompress(get(f"app.log.{n}.bpe")) for n in (1, 2, 3)] == [PROSE, LOG, LOG * 2]


@runs(
    "recipes.md#sort",
    {"big.txt": LOG, "bytepair": f'#!/bin/sh\necho "$@" >>calls\nexec "{BYTEPAIR}" "$@"'.encode()},
    before='chmod +x bytepair; PATH=$PWD:$PATH; sort() { command sort -S 48K "$@"; }',
)
def test_sort(_):
    assert get("sorted.txt").splitlines() == sorted(LOG.splitlines())
    assert b"-d" in get("calls")  # so sort really spilled


@runs(
    "recipes.md#ripgrep",
    {"logs/a.bpe": compress(b"fine\ntimeout 1\n"), "logs/b": b"timeout 2\n"},
    needs="rg",
)
def test_ripgrep(output):
    assert sorted(output.splitlines()) == [b"logs/a.bpe:timeout 1", b"logs/b:timeout 2"]


@runs("recipes.md#less", {"app.log.bpe": PACKED, "plain": LOG}, needs="less", after="less plain")
def test_less(output):
    assert output == PROSE + LOG


@runs(
    "recipes.md#git-diff",
    {"a.bpe": compress(b"same\nold\n"), "b": compress(b"same\nnewer\n")},
    needs="git",
    before="git init -q -b main",
    after="git add a.bpe; cp b a.bpe; git diff",
)
def test_git_diff(output):
    assert output.endswith(b" same\n-old\n+newer\n")


VOCABULARY = Vocabulary.train([LOG], 300)


@runs(
    "recipes.md#file",
    {
        "share/bytepair.magic": (ROOT / "share/bytepair.magic").read_bytes(),
        "app.log.bpe": PACKED,
        "needing": compress(LOG, vocabulary=VOCABULARY),
        "trained": VOCABULARY.to_bytes(),
        "other": gzip.compress(LOG),
    },
    needs="file",
    after="file -b needing trained other; file -b --mime-type needing",
)
def test_file(output):
    plain, needing, trained, other, mime = output.decode().splitlines()
    assert plain == "app.log.bpe: bytepair compressed data, version 1"
    assert needing.endswith(f", needs vocabulary {VOCABULARY.id}")
    assert trained == "bytepair vocabulary, version 1, 300 tokens"
    assert other.startswith("gzip") and mime == "application/x-bytepair"


@runs(
    "recipes.md#shell-completion",
    after="source ~/.bashrc; COMP_WORDS=(bytepair c --flu) COMP_CWORD=2\n"
    "_bytepair_completion bytepair; echo $COMPREPLY",
)
def test_completion(output):
    assert output.endswith(b"\n--flush-interval\n")


@gnu_tar
@runs(
    "standalone.md#reading-bpe-files-without-python",
    {"src/a": PROSE, "parcel/notes.txt.bpe": compress(LOG, 7)},
    # The other machine has no bytepair.
    before="tar -cf - src | bytepair -7 > parcel/src.tar.bpe\n"
    f'cd() {{ builtin cd "$1"; PATH={os.defpath}; }}',
)
def test_a_lone_copy_of_unbpe(_):
    assert (get("parcel/notes.txt"), get("parcel/src/a")) == (LOG, PROSE)


@runs(
    "embedded.md#example",
    {"example.c": code("embedded.md", "c").encode(), "settings.json": SAMPLES["items.json"]},
    needs="cc",
)
def test_the_embedded_decoder(output):
    assert output == get("settings.json")


@runs("vocabularies.md", {"old.log": LOG[:20_000], "app.log": LOG[-500:]})
def test_a_vocabulary(output):
    vocabulary = Vocabulary.load("logs.bpv")
    assert b"zstd" in output and output.endswith(get("app.log"))
    assert decompress(get("app.log.bpe"), vocabulary=vocabulary) == get("app.log")
    assert len(json.loads(get("tokenizer.json"))["model"]["vocab"]) == len(vocabulary)


@runs(
    "tokenizer.md",
    {"texts/log": LOG, "story.txt": PROSE},
    before="mkdir gpt2; ln -s ../tokenizer.json gpt2",  # in place of the download
)
def test_a_tokenizer(output):
    ids = Tokenizer.load("tokenizer.json").encode(PROSE)
    assert list(map(int, get("story.ids").split())) == ids
    assert int(output.split()[-1]) == len(ids)
