"""What every level must do with whole inputs."""

from itertools import pairwise

import pytest
from bodies import KERNELS, decode_everywhere, encode_body, encode_frame
from hypothesis import given
from hypothesis import strategies as st
from shapes import SHAPES, repetitive
from support import SAMPLES, noise, public_folder, text

import bytepair
from bytepair._format.levels import LEVELS

WIDE_LEVELS = range(4, 10)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", SHAPES)
def test_awkward_shapes_come_back(name, level):
    packed = bytepair.compress(SHAPES[name], level)
    assert bytepair.decompress(packed) == SHAPES[name]
    assert len(packed) <= len(SHAPES[name]) + 80


@given(repetitive(), st.sampled_from(WIDE_LEVELS))
def test_repetitive_data_comes_back_from_every_kernel(data, level):
    ((kind, body),) = {encode_frame(data, level, 2 * len(data) + 999, kernel) for kernel in KERNELS}
    assert decode_everywhere(kind, body, len(data)) == data


@pytest.mark.parametrize("level", LEVELS)
def test_sizes_beside_the_default_chunk_boundary(level):
    chunk_size = LEVELS[level].chunk_size
    data = (text(50_000) * (chunk_size // 50_000 + 1))[: chunk_size + 1]
    for size in (chunk_size - 1, chunk_size, chunk_size + 1):
        assert bytepair.decompress(bytepair.compress(data[:size], level)) == data[:size]


@pytest.mark.parametrize("level", WIDE_LEVELS)
@pytest.mark.parametrize(
    "name", ["even run", "period 7", "fibonacci", "all values, again and again"]
)
def test_pure_repetition_all_but_vanishes(name, level):
    assert len(bytepair.compress(SHAPES[name], level)) < len(SHAPES[name]) / 50


@pytest.mark.parametrize("level", WIDE_LEVELS)
def test_random_data_is_given_up_on_whatever_the_room(level):
    assert encode_body(noise(300_000), level, 1 << 20) is None


@pytest.mark.parametrize("level", WIDE_LEVELS)
@pytest.mark.parametrize("block_size", [8_000, 400_000])
def test_a_random_block_that_occurs_twice_is_paid_for_once(level, block_size):
    block = noise(block_size, seed=1)
    data = block + noise(1_000_000 - 2 * block_size) + block
    packed = bytepair.compress(data, level)
    assert len(packed) < len(data) - 0.8 * block_size
    assert bytepair.decompress(packed) == data


@pytest.mark.parametrize("level", WIDE_LEVELS)
def test_evenly_used_bytes_that_predict_each_other_are_not_taken_for_random(level):
    walk, value = bytearray(), 0
    for step in noise(200_000):
        walk.append(value := (value + step % 8) % 256)
    assert len(bytepair.compress(walk, level)) < 0.85 * len(walk)


@pytest.mark.parametrize("name", ["prose.txt", "server.log", "items.json"])
def test_wide_levels_beat_classic_ones_on_text(name):
    sizes = {level: len(bytepair.compress(SAMPLES[name], level)) for level in (3, 4, 9)}
    assert sizes[3] > sizes[4] > sizes[9]


def test_each_level_is_smaller_than_the_one_before_on_public_text():
    files = [path.read_bytes() for path in (public_folder("BYTEPAIR_CORPUS") / "text").iterdir()]
    sizes = [sum(len(bytepair.compress(data, level)) for data in files) for level in LEVELS]
    assert all(larger > smaller for larger, smaller in pairwise(sizes))
