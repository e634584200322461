"""`d --range`."""

import pytest
from processes import fails, put, succeeds
from support import run, text

from bytepair import compress

DATA = text(100_000)
STREAMS = b"".join(compress(p, chunk_size=4096) for p in (DATA[:60_000], b"", DATA[60_000:]))


@pytest.mark.parametrize(
    "span, start, stop",
    [
        (":4K", 0, 4096),
        ("59990:60010", 59_990, 60_010),
        ("60000:1G", 60_000, None),
        ("7:7", 7, 7),
        ("1M:", 1 << 20, None),
        ("-50K:", -51_200, None),
        ("-1M:10", 0, 10),
    ],
)
def test_a_range_is_a_slice_in_a_file_and_in_a_pipe(span, start, stop):
    put("a.bpe", STREAMS)
    assert succeeds(run("d", "-c", "--range", span, "a.bpe")) == DATA[start:stop]
    assert succeeds(run("d", "--range", span, stdin=STREAMS)) == DATA[start:stop]


def test_a_file_is_sought_so_damage_elsewhere_is_not_met():
    put("a.bpe", STREAMS[:2000] + bytes(3000) + STREAMS[5000:])
    assert succeeds(run("d", "-c", "--range", "-100:", "a.bpe")) == DATA[-100:]
    result = run("d", "-c", "--range", "1:50000", "a.bpe")
    fails(result, "damaged")
    assert DATA[1:].startswith(result.stdout)


def test_a_cut_file_gives_the_ranges_that_it_holds():
    put("a.bpe", STREAMS[:-500])
    assert succeeds(run("d", "-c", "--range", "10000:10010", "a.bpe")) == DATA[10_000:10_010]
    fails(run("d", "-c", "--range", "-10:", "a.bpe"), "ends inside a stream")
