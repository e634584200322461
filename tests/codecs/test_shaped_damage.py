"""The reference and every kernel give one verdict on a damaged or greedy shaped body."""

import os
import random
import sys

import pytest
from bodies import SHAPED, decode_everywhere, encode_shaped
from doubles import run_python
from forge_bits import varint
from forge_fields import LINKED, NEW, OWN, SAME, Column, FieldsBody, random_fields
from forge_shaped import binary_body, in_bin, order0_bits, order0_part, sorted_runs
from structured import array, machine_code, random_table
from support import LOG, SAMPLES
from verdicts import check_damage, common_verdict, cuts_and_flips, seeded_damage, verdict


def check_every_cut_and_flip(body, size):
    assert common_verdict(SHAPED, body, size)
    outcomes = {common_verdict(SHAPED, damaged, size) for damaged in cuts_and_flips(body)}
    assert None in outcomes and len(outcomes) > 10


def test_every_cut_and_flip_of_small_fields():
    times = Column(b"00:00", origin=OWN, base=3).differences(1200, 0, -1, 40)
    words = Column(dictionary=[b"up", b"in"], parent=LINKED, symbols=bytearray([NEW, NEW, SAME]))
    prices = Column(b"0.00", 1, step=5, origin=LINKED, distance=2).differences(70_000, 0)
    template = [(1, b" is the time, and it went "), (2, b"\n")]
    fresh = [(3, b" "), (1, b" "), (3, b"")]
    body = FieldsBody([times, words, prices], fresh, [template], bytes([0, 192, 0, 0]), b"lead")
    check_every_cut_and_flip(body.finish(), 125)


def test_every_cut_and_flip_of_small_binary_data():
    layout, data = sorted_runs(bytes(random.Random(0).choices([0, 1, 2], k=60)), [(1, [0, 0])])
    coded = order0_part(order0_bits(data, [3, 4, 2], 6).finish())
    check_every_cut_and_flip(binary_body(layout, [(60, coded)], 1), 60)


@pytest.mark.parametrize("column_count", [2, 9])
def test_damage_to_forged_fields(column_count):
    body, chunk = random_fields(random.Random(column_count), column_count, 8)
    check_damage(SHAPED, body.finish(), len(chunk), 100)


@pytest.mark.parametrize(
    "chunk",
    [LOG[:6000], random_table(random.Random(1), 80), machine_code(2, 4000), array("<HB", 5000)],
    ids=["log", "table", "code", "array"],
)
def test_damage_to_a_written_body(chunk):
    check_damage(SHAPED, encode_shaped(chunk, 5), len(chunk), 30)


@pytest.mark.parametrize("name", ["server.log", "items.json", "readings.bin"])
def test_kernels_agree_on_more_damage_than_the_reference_has_time_for(name):
    body, size = encode_shaped(SAMPLES[name], 6), len(SAMPLES[name])
    outcomes = {
        hash(verdict(decode_everywhere, SHAPED, each, size, refusal=ValueError))
        for each in seeded_damage(body, random.Random(0), 400)
    }
    assert hash(None) in outcomes and len(outcomes) > 20


UNDER_A_CAP = """
    import pathlib, resource
    from bytepair import _core

    out = memoryview(bytearray(64 << 20))
    paths = sorted(pathlib.Path().glob("body-*"))
    cases = [(int(path.suffix[1:]), path.read_bytes()) for path in paths]
    pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
    cap = pages * resource.getpagesize() + (8 << 20)
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    for kernel in range(len(_core.kernel_names())):
        for size, body in cases:
            try:
                _core.Workspace(kernel).decode(6, body, out[:size])
                print("decoded", end=" ")
            except (ValueError, MemoryError) as error:
                print(type(error).__name__, end=" ")
        print()
"""


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="ASan cannot work under a cap")
@pytest.mark.skipif(sys.platform != "linux", reason="the cap is set from /proc")
def test_a_body_cannot_claim_more_memory_than_its_chunk_allows(tmp_path):
    small, large = 1 << 20, 1 << 26
    many_fields = FieldsBody([Column(count=large // 2)]).finish()
    many_guesses = FieldsBody([Column(count=4096, parent=OWN, bits=16)] * 128).finish()
    zeros = order0_part(order0_bits(bytes(9), [1], 5).finish())
    cases = [
        (small, b"\0" + varint(large) + b"\0", "ValueError"),
        (large, b"\0" + varint(large + 1) + b"\0", "ValueError"),
        (small, many_fields, "ValueError"),
        (small, many_guesses, "ValueError"),
        (small, binary_body((large, zeros), []), "ValueError"),
        (small, binary_body(in_bin(512), [(large, zeros)]), "ValueError"),
        (small, binary_body(in_bin(512), [(small, zeros)]), "decoded"),
        # These chunks allow their claims, which shows that the cap is felt at each allocation.
        (large, b"\0" + varint(large) + b"\0", "MemoryError"),
        (large, many_fields, "MemoryError"),
        (large, binary_body(in_bin(large // 2048), [(large, zeros)]), "MemoryError"),
    ]
    for number, (size, body, _) in enumerate(cases):
        (tmp_path / f"body-{number}.{size}").write_bytes(body)
    by_kernel = {tuple(line.split()) for line in run_python(UNDER_A_CAP, tmp_path).splitlines()}
    assert by_kernel == {tuple(outcome for _, _, outcome in cases)}
