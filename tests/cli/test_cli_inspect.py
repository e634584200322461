"""`test` and `list`."""

import json
import tracemalloc
from zlib import crc32

import pytest
from bodies import CLASSIC
from processes import PACKED, fails, folder, put, succeeds
from support import PROSE, forge_stream, noise, run, split_stream
from systems import IS_WINDOWS

from bytepair import compress
from bytepair._cli.commands import listing
from bytepair._cli.table.commands import List

MIXED = compress(PROSE[:8192] + noise(4096), chunk_size=4096)
PADDED = MIXED + bytes(-len(MIXED) % 512)
TWO_STREAMS = PADDED + PACKED
DAMAGED = PACKED[:200] + bytes(20) + PACKED[220:]


def test_test_verifies_every_file_and_changes_nothing():
    files = {"good": TWO_STREAMS, "bad": DAMAGED, "also good": PACKED}
    for name, data in files.items():
        put(name, data)
    assert succeeds(run("test", "good", "-", stdin=PACKED)) == b""
    result = run("test", "-v", *files)
    good, bad, also_good = result.stderr.decode().splitlines()
    assert good.endswith("OK") and also_good.endswith("OK") and "bad: damaged" in bad
    assert (result.returncode, result.stdout, folder()) == (1, b"", files)


def test_list_gives_the_same_for_a_file_and_a_pipe():
    put("a", TWO_STREAMS)
    size = 3 * 4096 + len(PROSE)
    expected = {
        "streams": 2,
        "frames": 4,
        "codecs": ["stored", "classic"],
        "compressed_size": len(TWO_STREAMS),
        "original_size": size,
        "ratio": size / len(TWO_STREAMS),
        "vocabularies": [],
    }
    listed = json.loads(succeeds(run("list", "--json", "a", "-", stdin=TWO_STREAMS)))
    assert listed == [{"file": "a", **expected}, {"file": "-", **expected}]


def test_list_does_not_decode_and_counts_past_32_bits():
    put("a", forge_stream([(CLASSIC, b"junk", 1 << 26, 0)] * 80))
    row = succeeds(run("list", "a")).decode().splitlines()[-1].split()
    assert (row[:4], row[5]) == (["a", "classic", "1", "80"], f"{5 << 30:,}")


def test_list_names_the_vocabulary_without_needing_it():
    packed = forge_stream([], vocabulary_id="0123456789abcdef")
    assert b"0123456789abcdef" in succeeds(run("list", stdin=packed))


def test_verbose_list_shows_each_frame():
    [listed] = json.loads(succeeds(run("list", "-v", "--json", stdin=TWO_STREAMS)))
    frames = listed["frame_list"]
    assert [frame["stream"] for frame in frames] == [1, 1, 1, 2]
    assert frames[-1] == {
        "stream": 2,
        "position": len(PADDED) + 16,
        "codec": "classic",
        "offset": 3 * 4096,
        "compressed_size": len(PACKED) - 80,
        "original_size": len(PROSE),
        "crc32": f"{crc32(PROSE):08x}",
    }


def test_verbose_json_has_no_entry_for_a_damaged_file_or_pipe():
    escaped_in_json = "no främes" if IS_WINDOWS else 'no "frames"\n'
    files = {"a": MIXED, "cut": MIXED[:-1], escaped_in_json: compress(b""), "b": PACKED}
    for name, data in files.items():
        put(name, data)
    result = run("list", "-v", "--json", "-", *files, stdin=MIXED[:-1])
    listed = json.loads(result.stdout)
    assert (result.returncode, result.stderr.count(b"ends inside a stream")) == (1, 2)
    assert result.stdout.decode() == json.dumps(listed, indent=2) + "\n"
    sizes = {file["file"]: [f["original_size"] for f in file["frame_list"]] for file in listed}
    assert sizes == {"a": [4096] * 3, escaped_in_json: [], "b": [len(PROSE)]}


def test_verbose_json_of_only_a_damaged_file_is_an_empty_array():
    result = run("list", "-v", "--json", stdin=MIXED[:-1])
    assert (result.returncode, result.stdout) == (1, b"[]\n")


def test_verbose_json_does_not_hold_the_frames(capfd, monkeypatch):
    monkeypatch.setattr(listing, "_MAX_IN_MEMORY", 1000)
    put("a", compress(bytes(8000), chunk_size=1))
    tracemalloc.start()
    try:
        listing.run(List(operands=("a",), verbose=True, as_json=True))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    [listed] = json.loads(capfd.readouterr().out)
    assert [frame["offset"] for frame in listed["frame_list"]] == list(range(8000))
    assert peak < 500_000  # even packed, the frames would add 390,000


def test_verbose_list_shows_the_frames_before_a_cut():
    cut = b"".join(split_stream(MIXED)[:3])
    result = run("list", "-v", stdin=cut)
    fails(result, f"offset {len(cut)}")
    assert result.stdout.count(b"classic") == 2


@pytest.mark.parametrize("bad", [b"", PROSE, PACKED[:-1], PACKED[:-32] + PACKED], ids=range(4))
def test_list_goes_on_past_a_bad_file(bad):
    put("bad", bad)
    put("good", PACKED)
    result = run("list", "--json", "bad", "good")
    assert "offset" in fails(result, "bad: ")
    assert [file["file"] for file in json.loads(result.stdout)] == ["good"]


def test_list_ends_with_the_totals_of_the_files_that_it_could_read():
    put("a", first := forge_stream([(CLASSIC, b"junk", 1000, 0)] * 2))
    put("b", second := forge_stream([(CLASSIC, b"junk", 50, 0)]) * 2)
    row = run("list", "a", "missing", "b").stdout.decode().splitlines()[-1].split()
    size = len(first + second)
    assert row == ["Total", "of", "2", "files", "3", "4", str(size), "2,100", f"{2100 / size:.2f}"]
