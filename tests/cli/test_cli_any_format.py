"""`-dcf`, and the files that the other formats' own programs write."""

import gzip

import pytest
from packers import PACKERS
from processes import MIB, execute, fails, limit, limits_memory, need, plant, put, shell, succeeds
from support import LOG, run

from bytepair import compress
from bytepair._cli.commands.convert.any_format import _within


def test_force_reads_every_format_by_its_content():
    files = {f"a{number}.gz": pack(LOG) for number, pack in enumerate(PACKERS.values())}
    plant(files | {"b.bpe": gzip.compress(LOG), "empty": b"", "zip": b"PK\3\4"})
    output = succeeds(execute("bytepaircat", "-f", *files, "b.bpe", "empty", "zip"))
    assert output == LOG * 7 + b"PK\3\4"


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_a_pipe_and_a_file_take_a_range(pack):
    put("a", packed := pack(LOG))
    assert succeeds(run("-dcf", "--range", "5:99", "a", "-", stdin=packed)) == LOG[5:99] * 2


def test_a_range_of_pieces_is_a_slice():
    data = b"0123456789"
    for start in range(-12, 13):
        for stop in None, *range(max(start, 0), 13):
            pieces = iter([data[:3], data[3:4], data[4:]])
            assert b"".join(_within(pieces, start, stop)) == data[start:stop]


@pytest.mark.parametrize("outer", [compress, gzip.compress])
def test_only_one_layer_comes_off(outer):
    assert succeeds(run("-dcf", stdin=outer(inner := gzip.compress(LOG)))) == inner


@pytest.mark.parametrize(
    "form, data, words",
    [
        ("-dcf", LOG, "not bytepair data"),
        ("-dcf", b"", "empty"),
        ("-dcf", gzip.compress(LOG) + b"x", "is not gzip data"),
        ("-dc", gzip.compress(LOG), "gzip data, not bytepair data"),
        ("-df", gzip.compress(LOG), "gzip data, not bytepair data"),
    ],
    ids=["plain", "empty", "rubbish", "no -f", "no -c"],
)
def test_what_is_still_an_error(form, data, words):
    put("a.bpe", data)
    assert "recover" not in fails(run(form, "a.bpe"), words)


@pytest.mark.parametrize(
    "command", ["gzip", "zstd --long=31", "pzstd -q", "xz -9", "xz -T2 --block-size=9999", "bzip2"]
)
def test_what_the_real_programs_write(command):
    need(command.split()[0], "grep")
    put("log", LOG)
    script = f"for _ in 1 2; do cat log | {command} -c; done >a; bytepair grep '' a"
    assert succeeds(shell(script)) == LOG * 2


@limits_memory
def test_a_bomb_within_a_bomb_takes_little_memory():
    put("a", compress(PACKERS[".zst"](bytes(50 * MIB)) * 20))
    result = run("tail", "-c3", "a", preexec_fn=limit("RLIMIT_AS", 200 * MIB))
    assert succeeds(result) == bytes(3)
