"""cut_by_content, which ends the chunks of --rsyncable."""

from array import array

import pytest
from support import noise

from bytepair import _core

WINDOW = 64


def cut(data, shortest):
    """A slice of an array has no byte after its end, as bytes have, so ASan sees any overrun."""
    return _core.cut_by_content(array("B", data)[:], shortest)


@pytest.mark.parametrize("size", [1, 2, WINDOW - 1, WINDOW, WINDOW + 1, 300])
def test_a_cut_is_in_range_and_needs_nothing_after_it(size):
    data = noise(size)
    for shortest in range(1, size + 1):
        end = cut(data, shortest)
        assert shortest <= end <= size
        assert cut(data[:end], shortest) == end


@pytest.mark.parametrize("shift", [1, WINDOW, 1000])
def test_a_cut_moves_with_its_content(shift):
    data = noise(100_000)
    end = cut(data, 75_000)
    assert 75_000 < end < len(data)
    assert cut(bytes(shift) + data, 75_000 + shift) == end + shift


def test_a_run_is_not_cut_short():
    assert cut(bytes(1000), 750) == 1000


@pytest.mark.parametrize("shortest", [-1, 0, 11])
def test_a_shortest_size_outside_the_data_is_refused(shortest):
    with pytest.raises(ValueError):
        cut(bytes(10), shortest)
