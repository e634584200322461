"""-r, --output-dir, and many files at once."""

import json
import os
import signal
import stat
from pathlib import Path

import pytest
from processes import (
    MIB,
    PACKED,
    Terminal,
    any_shell,
    fails,
    finish,
    get,
    plant,
    put,
    run_traced,
    run_unprivileged,
    succeeds,
    tree,
    wait_for,
)
from support import LOG, PROSE, run, text
from systems import IS_WINDOWS, made_link, native, need_link, need_posix, on_posix

from bytepair import Vocabulary, compress, decompress
from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import Input

FILES = {"logs/a": PROSE, "logs/old/b": LOG, "logs/old/.empty": b""}
MANY = {f"t/{n % 7}/{n}": LOG[n : 9 * n] for n in range(200)}


def packed(files, prefix=""):
    return {f"{prefix}{name}.bpe": compress(data) for name, data in files.items()}


def test_a_tree_goes_there_and_back_and_only_its_regular_files_are_touched():
    others = {"outside/c": PROSE, "logs/.bytepair-0123456789ab.tmp": b"unfinished"}
    plant(FILES | others)
    made_link(native("../outside"), "logs/folder")
    made_link(native("../outside/c"), "logs/link.bpe")
    if not IS_WINDOWS:
        os.mkfifo("logs/fifo")
    for _ in range(2):
        succeeds(run("c", "-r", "--rm", "logs"))
        assert tree() == packed(FILES) | others
    put("logs/plain", LOG)
    succeeds(run("test", "-r", "logs"))
    listed = json.loads(succeeds(run("list", "-r", "--json", "logs")))
    assert [file["file"] for file in listed] == sorted(map(native, packed(FILES)))
    assert succeeds(run("-dcr", "logs")) == PROSE + LOG
    fails(run("d", "-r", "--rm", "logs", "logs/plain"), "plain does not end in .bpe", status=0)
    assert tree() == FILES | others | {"logs/plain": LOG}


def test_force_refreshes_outputs_and_does_not_compress_them():
    plant({"t/a": PROSE, "t/a.bpe": b"stale", "t/b.bpe": PACKED})
    succeeds(run("c", "-rf", "t", "t/."))
    assert tree("t") == {
        "a": PROSE,
        "a.bpe": PACKED,
        "b.bpe": PACKED,
        "b.bpe.bpe": compress(PACKED),
    }


@on_posix("owners and modes")
def test_a_walk_goes_on_after_a_failure():
    plant({"t/a.bpe": PACKED[:-1], "t/locked/b.bpe": PACKED, "t/z.bpe": PACKED})
    os.chmod("t/locked", 0)
    result = run_unprivileged("d", "-r", "t")
    os.chmod("t/locked", 0o700)
    assert result.returncode == 1 and result.stderr.count(b"\n") == 2
    assert b"t/locked: Permission" in result.stderr and b"t/a.bpe: " in result.stderr
    assert get("t/z") == PROSE and not os.path.exists("t/a")


@pytest.mark.parametrize(
    "operand, mirror", [("logs/", "out/logs"), ("logs/.", "out"), ("logs/old/..", "out")]
)
def test_output_dir_mirrors_a_tree(operand, mirror):
    plant(FILES)
    os.chmod("logs/old", 0o710)
    succeeds(run("c", "-r", operand, "--output-dir", "out"))
    assert tree(mirror) == packed(tree("logs"))
    assert IS_WINDOWS or stat.S_IMODE(os.stat(f"{mirror}/old").st_mode) == 0o710
    succeeds(run("d", "-r", "--rm", f"{mirror}/.", "--output-dir", os.path.abspath("back/again")))
    assert tree("back/again") == tree("logs") and tree("out") == {}


def test_a_walk_leaves_out_its_own_outputs_and_its_vocabulary():
    plant(FILES)
    for _ in range(2):
        succeeds(run("c", "-rf", "logs", "--output-dir", "logs/out"))
    assert tree("logs/out") == packed(FILES)
    succeeds(any_shell("bytepair c -rcf logs/old > logs/old/all"))
    assert decompress(get("logs/old/all")) == LOG
    Vocabulary.train([LOG], 300).save("logs/v.bpv")
    succeeds(run("c", "-r", "--rm", "-D", "logs/v.bpv", "logs"))
    fails(run("c", "--rm", "-D", "logs/v.bpv", "logs/v.bpv"), "not removed")
    assert decompress(get("logs/a.bpe"), vocabulary=Vocabulary.load("logs/v.bpv")) == PROSE


def test_two_inputs_never_write_one_output():
    plant({"a/x": PROSE, "b/x": LOG, "t/y.BPE": PACKED, "t/y.bpe": compress(LOG)})
    fails(
        run("-f", "--rm", "a/x", "b/x", "--output-dir", "out"),
        native("out/x.bpe") + " is the output of a/x",
    )
    assert (get("out/x.bpe"), get("b/x")) == (PACKED, LOG)
    if len(os.listdir("t")) == 2:  # the file system tells letter cases apart
        fails(run("d", "-rf", "--rm", "t"), native("t/y is the output of t/y.BPE"))
        assert tree("t") == {"y": PROSE, "y.bpe": compress(LOG)}


def test_rm_does_not_go_through_a_link():
    plant(FILES)
    need_link("logs", "link")
    fails(run("c", "-r", "--rm", "link"), "symbolic link")
    assert tree("logs") == {name.removeprefix("logs/"): data for name, data in FILES.items()}


@on_posix("FIFOs")
def test_a_file_that_is_swapped_after_the_walk_is_refused():
    put("a", PROSE)
    os.symlink("a", "link")
    os.mkfifo("fifo")
    for name in "link", "fifo":
        with pytest.raises((OSError, Refusal), match=name):
            Input(name, is_walked=True)


def test_train_takes_folders():
    plant({"t/a": PROSE, "t/old/b.bpe": compress(LOG)})
    train = "train", "-qf", "--size", "300", "t", "-o", "t/v.bpv"
    succeeds(run(*train))
    put("t/c.gz", b"\x1f\x8b\x08")
    fails(run(*train), native("t/c.gz: the gzip data is cut short"))
    assert get("t/v.bpv") == Vocabulary.train([PROSE, LOG], 300).to_bytes()


def test_workers_do_as_one_process_does():
    files = MANY | {"t/large": text(3 * MIB)}
    plant(files | {"t/3/10.bpe": b"taken"})
    os.link("t/0/70", "t/6/twin")
    files["t/6/twin"] = files["t/0/70"]
    kept = {name: files.pop(name) for name in ("t/0/70", "t/3/10", "t/6/twin")}
    result = run("c", "-r", "-T3", "--rm", "t")
    told = [line.split()[1] for line in result.stderr.decode().splitlines()]
    assert (result.returncode, told) == (1, [*map(native, ["t/0/70", "t/3/10.bpe", "t/6/twin"])])
    assert tree() == packed(files) | kept | {"t/3/10.bpe": b"taken"}
    result = run("d", "-rv", "-T3", "--output-dir", "out", "t")
    assert result.returncode == 1 and result.stderr.count(b", ratio ") == len(files)
    assert tree("out") == files


def test_small_files_are_shared_among_processes():
    plant(MANY)
    succeeds(run_traced(["-o", "trace", "-e", "trace=/^link"], "-2", "-T2", *MANY))
    lines = [line for line in get("trace").decode().splitlines() if ".bpe" in line]
    assert len({line.split()[0] for line in lines}) == 2


def test_without_workers_the_command_does_it_all():
    plant(MANY)
    succeeds(run_traced(["-e", "inject=/^clone:error=EAGAIN"], "c", "-r", "-T2", "t"))
    assert tree() == MANY | packed(MANY)


@pytest.fixture
def busy(start):
    """A command with two workers, which both wait for ever at a FIFO in their outputs' place."""
    need_posix("forked workers")
    plant(MANY)
    for name in "t/0/0.bpe", "t/2/100.bpe":
        os.mkfifo(name)
    process = start("c", "-r", "-T2", "t")
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    if not children.exists():
        pytest.skip("this system does not list a process's children")
    wait_for(lambda: len(children.read_text().split()) == 2 and Path("t/1/99.bpe").exists())
    return process, [int(pid) for pid in children.read_text().split()]


def test_a_signal_ends_the_workers_too(busy):
    process, workers = busy
    process.terminate()
    assert finish(process).returncode == -signal.SIGTERM
    assert not any(os.path.exists(f"/proc/{pid}") for pid in workers)
    assert not list(Path().rglob(".bytepair-*"))


def test_the_files_of_a_killed_worker_are_named_and_the_rest_are_done(busy):
    process, workers = busy
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    for name in "t/0/0.bpe", "t/2/100.bpe":
        os.unlink(name)
    result = finish(process)
    assert result.returncode == 1 and b"t/0/0: its process was killed" in result.stderr
    for name, data in MANY.items():
        assert f"{name}: ".encode() in result.stderr or get(f"{name}.bpe") == compress(data)


def test_a_terminal_gets_one_line_for_a_tree():
    plant(FILES)
    with Terminal() as terminal:
        assert run("c", "-r", "logs", stderr=terminal.device).returncode == 0
        shown = terminal.rest()
    assert b"3 files: " in shown and b"logs/a" not in shown
