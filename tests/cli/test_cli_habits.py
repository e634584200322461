"""Variables, gzip's forms, names, holes and --rsyncable."""

import os
import random

import pytest
from processes import MIB, PACKED, execute, fails, folder, get, plant, put, shell, succeeds
from support import BYTEPAIR, LOG, PROSE, noise, run, split_stream, text
from systems import native, on_posix

from bytepair import compress, decompress
from bytepair._cli.commands.defaults import settings_for
from bytepair._cli.table.job import COMPRESS, TEST, Job
from bytepair._format.container import RECORD_SIZE
from bytepair._frames.rsyncable import RsyncableWriter
from bytepair._frames.settings import checked_settings


@pytest.mark.parametrize(
    "value, form, level",
    [("7", "-c a", 7), ("7", "c -2c a", 2), ("x", "-1c a", 1), ("", "-c a", 2)],
)
def test_the_level_variable_is_a_default(value, form, level):
    put("a", LOG)
    assert succeeds(execute(BYTEPAIR, *form.split(), BYTEPAIR_LEVEL=value)) == compress(LOG, level)


@pytest.mark.parametrize(
    "name, value", [("LEVEL", "0"), ("LEVEL", "fast"), ("THREADS", "-1"), ("THREADS", "257")]
)
def test_a_bad_variable_is_named(name, value):
    put("a", LOG)
    fails(execute(BYTEPAIR, "c", "a", **{f"BYTEPAIR_{name}": value}), f"BYTEPAIR_{name}", status=2)
    assert folder() == {"a": LOG}


def test_the_threads_variable_yields_to_the_option_and_the_library_ignores_both(monkeypatch):
    automatic = settings_for(Job(COMPRESS, ())).threads
    monkeypatch.setenv("BYTEPAIR_THREADS", "13")
    assert settings_for(Job(COMPRESS, (), threads=0)).threads == automatic
    monkeypatch.setenv("BYTEPAIR_LEVEL", "bad")
    assert [settings_for(Job(TEST, (), threads=n)).threads for n in (None, 3)] == [13, 3]
    assert compress(PROSE) == PACKED


@pytest.mark.parametrize("value, used", [("9", "-2"), ("1", "-1")])
def test_the_1994_format_takes_only_a_level_that_it_has(value, used):
    put("a", LOG)
    command = BYTEPAIR, "--format", "1994", "-c", "a"
    assert succeeds(execute(*command, BYTEPAIR_LEVEL=value)) == succeeds(execute(*command, used))


def test_an_option_stands_for_the_command():
    plant({"a": PROSE, "b": LOG})
    succeeds(run("-7n", "--rm", "a", "b"))
    packed = {"a.bpe": compress(PROSE, 7), "b.bpe": compress(LOG, 7)}
    assert folder() == packed
    assert succeeds(run("-l", *packed)) == succeeds(run("list", *packed))
    succeeds(run("a.bpe", "b.bpe", "-d"))
    assert folder() == {"a": PROSE, "b": LOG, **packed}


@pytest.mark.parametrize(
    "form, made", [("-2", False), ("c -r", False), ("-f", True), ("-2m", True), ("c", True)]
)
def test_which_forms_pass_over_a_compressed_name(form, made):
    put("a.BPE", PACKED)
    result = run(*form.split(), "a.BPE")
    assert (result.returncode, b"a.BPE already ends in .bpe" in result.stderr) == (0, not made)
    assert os.path.exists("a.BPE.bpe") == made


def test_a_command_s_name_is_a_file_only_when_it_is_marked_as_one():
    plant({"c": PROSE, "a": PROSE})
    fails(run("-2", "c", "a"), native("write ./c"), status=2)
    assert sorted(folder()) == ["a", "c"]
    succeeds(run("-2", "--", "c", "a"))
    assert get("c.bpe") == get("a.bpe") == PACKED


def test_the_suffix_in_any_case():
    plant({"A.BPE": PACKED, "b.Bpe": PACKED})
    succeeds(run("-d", "--rm", "A.BPE", "b.Bpe"))
    assert folder() == {"A": PROSE, "b": PROSE}


@pytest.mark.parametrize(
    "form", ["c <(cat a)", "c /dev/stdin <a", "-7 --rm /dev/stdin <a", "d /dev/fd/0 <a"]
)
def test_nothing_is_named_after_a_descriptor(form):
    put("a", PACKED)
    fails(shell(f"bytepair {form}"), "give an output name")
    assert folder() == {"a": PACKED} and not os.path.exists("/dev/stdin.bpe")
    assert succeeds(shell("bytepair d -c <(cat a)")) == PROSE


@on_posix("st_blocks")
@pytest.mark.parametrize("chunk_size", [5000, MIB])
def test_zeros_become_holes_unless_that_is_turned_off(chunk_size):
    with open("probe", "wb") as probe:
        probe.truncate(MIB)
    if os.stat("probe").st_blocks:
        pytest.skip("this file system has no holes")
    data = bytes(MIB + 1) + LOG + bytes(2 * MIB) + b"x" + bytes(MIB + 77)
    put("a.bpe", compress(data, chunk_size=chunk_size))
    os.utime("a.bpe", (5, 5))
    succeeds(run("d", "a.bpe"))
    succeeds(run("d", "--no-sparse", "a.bpe", "full"))
    assert os.stat("a").st_mtime == 5 and get("a") == get("full") == data
    assert os.stat("a").st_blocks * 512 < len(LOG) + MIB // 4
    assert os.stat("full").st_blocks * 512 >= len(data)


def test_zeros_are_written_over_what_standard_output_holds():
    plant({"a.bpe": compress(bytes(100_000)), "old": b"x" * 100_000})
    succeeds(shell("bytepair -dc a.bpe 1<>old"))
    assert get("old") == bytes(100_000)


def test_rsyncable_keeps_the_frames_away_from_an_edit():
    def bodies(data, *options):
        packed = succeeds(run("--rsyncable", "--chunk-size", "64K", *options, stdin=data))
        assert decompress(packed) == data
        return [piece[RECORD_SIZE:] for piece in split_stream(packed)[1:-2]]

    data = b"".join(b"%d %b" % line for line in enumerate(text(2 * MIB).splitlines(True)))
    old, new = (
        bodies(data, "-T1"),
        bodies(data[:99_999] + b"one more line\n" + data[99_999:], "-T3"),
    )
    assert len(old) > 30 and 1 <= len(set(new) - set(old)) <= 3


def cut_by_content(data, sizes, **options):
    pieces, position = [], 0
    writer = RsyncableWriter(pieces.append, checked_settings(**options))
    while position < len(data):
        position += writer.write(data[position : position + sizes()])
    writer.finish()
    return b"".join(pieces)


@pytest.mark.parametrize("chunk_size", [1, 7, 4096, 70_000])
def test_rsyncable_does_not_depend_on_writes_or_threads(chunk_size):
    data = (text(6 * chunk_size) + bytes(3 * chunk_size) + noise(3 * chunk_size)) * 2
    whole = cut_by_content(data, lambda: len(data), chunk_size=chunk_size)
    rng = random.Random(0)
    options = {"chunk_size": chunk_size, "threads": 3}
    assert cut_by_content(data, lambda: rng.randint(1, 2 * chunk_size), **options) == whole
    assert decompress(whole) == data


@pytest.mark.parametrize("level", [2, 4])
def test_rsyncable_costs_little(level):
    data = b"".join(b"%d %b" % line for line in enumerate(text(5 * MIB).splitlines(True)))
    assert len(cut_by_content(data, lambda: MIB, level=level)) < 1.03 * len(compress(data, level))
