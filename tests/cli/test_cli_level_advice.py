"""Nobody stays on the default level by accident."""

import os
import re

import pytest
from processes import Terminal, plant, put, shell, succeeds, tree
from support import LOG, noise, run, text

from bytepair import compress
from bytepair._cli.commands.convert.estimate import size_at_better_level
from bytepair._cli.display.messages import format_size
from bytepair._cli.help.manual import manual_page
from bytepair._cli.help.pages import page_of
from bytepair._frames.settings import checked_settings


def on_terminal(script):
    with Terminal() as terminal:
        succeeds(shell(f"exec 2>$TTY; {script}", TTY=os.ttyname(terminal.device.fileno())))
        return terminal.rest().decode()


def test_the_help_and_the_manual_begin_with_the_levels_to_use():
    pages = [succeeds(run(*command, "--help")).decode() for command in ([], ["c"])]
    for page in *pages, manual_page().partition(".SH DESCRIPTION")[2]:
        start = "".join(page.splitlines()[:8])
        assert all(word in start for word in ("-4 for speed", "-7 for archives", "BYTEPAIR_LEVEL"))
    for example in page_of("").examples + page_of("c").examples:
        assert re.search(r"bytepair (d|(c )?-[47])\b", example)


@pytest.mark.parametrize(
    "script", ["bytepair c --rm a", "bytepair <a >b", "gzip <a | bytepair c --recompress - b"]
)
def test_the_summary_gives_the_size_at_level_4(script):
    put("a", LOG)
    last = on_terminal(script).splitlines()[-1]
    assert last.startswith(f"-4 would give about {format_size(len(compress(LOG, 4)))}.")


def test_a_tree_gets_one_line_for_all_its_files():
    plant({f"logs/{number}": LOG for number in range(60)})
    [size] = re.findall(r"about (\S+ kB)", on_terminal("bytepair c -T2 -r logs"))
    assert size == format_size(60 * len(compress(LOG, 4)))


@pytest.mark.parametrize(
    "script",
    [
        "bytepair c -2 a",
        "BYTEPAIR_LEVEL=2 bytepair c a",
        "bytepair c -q a",
        "bytepair c --flush-interval 1 a",
        "bytepair c -v a 2>&1 | cat >&2",
        "bytepair c -cv a | cat >b",
        "bytepair c --format 1994 a b",
        "bytepair -4 <a | bytepair d - b",
    ],
)
def test_nobody_else_is_told(script):
    put("a", LOG)
    assert "would give" not in on_terminal(script)


def test_the_estimate_weighs_unlike_files_by_their_sizes():
    originals = {f"log{number}": LOG for number in range(40)}
    originals |= {"noise": noise(300_000), "text": text(2_500_000), "empty": b""}
    plant({name: compress(data) for name, data in originals.items()})
    outputs = [(name, len(data)) for name, data in sorted(tree().items())]
    truth = sum(len(compress(data, 4)) for data in originals.values())
    assert size_at_better_level(outputs, checked_settings()) == pytest.approx(truth, 0.25)
    assert size_at_better_level([("missing", 100)], checked_settings()) is None
