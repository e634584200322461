"""Whole files come back through the command, and are as small as testdata/sizes.tsv says.

With BYTEPAIR_EXHAUSTIVE set, every level is tried, and each file is compressed in a second way.
"""

import pytest
from pinned import ORIGINAL, PINNED_LEVELS, PUBLIC_SETS, inputs_at_hand, read_pins
from processes import succeeds
from support import IS_EXHAUSTIVE, public_folder, run

from bytepair._format.levels import LEVELS

INPUTS, PINS = inputs_at_hand(), read_pins()
MAX_GROWTH = 1.01
REPIN = "If that is meant, run scripts/generate/sizes.py."


@pytest.mark.parametrize("level", LEVELS if IS_EXHAUSTIVE else PINNED_LEVELS)
@pytest.mark.parametrize("name", INPUTS)
def test_it_comes_back_and_has_not_grown(name, level, tmp_path_factory):
    original = INPUTS[name]()
    packed = succeeds(run("c", f"-{level}", "-T3", stdin=original))
    # Booleans, since pytest would take minutes to show how such long strings differ.
    comes_back_by_pipe = succeeds(run("d", stdin=packed)) == original
    assert comes_back_by_pipe

    # One folder for all the cases, or a run would leave gigabytes behind.
    source, target = (tmp_path_factory.getbasetemp() / end for end in ("source", "target"))
    source.write_bytes(packed)
    succeeds(run("d", "-f", source, target))
    comes_back_by_file = target.read_bytes() == original
    assert comes_back_by_file

    if IS_EXHAUSTIVE:
        succeeds(run("c", f"-{level}", "-T1", "-f", target, source))
        one_thread_writes_the_same = source.read_bytes() == packed
        assert one_thread_writes_the_same

    if level in PINNED_LEVELS:
        pinned, size = PINS[name][level], len(packed)
        assert len(original) == PINS[name][ORIGINAL], f"The input has changed. {REPIN}"
        assert size <= MAX_GROWTH * pinned, f"It has grown by {size / pinned - 1:.1%}. {REPIN}"


@pytest.mark.parametrize("input_set", ["generated", "samples", *PUBLIC_SETS])
def test_the_table_names_every_input_and_no_other(input_set):
    if input_set in PUBLIC_SETS:
        public_folder(PUBLIC_SETS[input_set])
    pinned = {name for name in PINS if name.startswith(f"{input_set}/")}
    assert pinned
    assert pinned == {name for name in INPUTS if name.startswith(f"{input_set}/")}
