"""The `shapes` option, and shaped frames in files."""

import io
import random

import fsspec
import pytest
from bodies import SHAPED, WIDE
from structured import random_table
from support import LOG, frame_kinds

import bytepair
from bytepair import BytepairCompressor, BytepairFile, compress, decompress

TABLE = random_table(random.Random(0), 2000)
CHUNK_SIZE = len(TABLE) // 5 + 1


def by_function(path, **options):
    path.write_bytes(compress(LOG, **options))


def by_compressor(path, **options):
    compressor = BytepairCompressor(**options)
    path.write_bytes(compressor.compress(LOG) + compressor.finish())


def by_file(path, **options):
    with BytepairFile(path, "wb", **options) as file:
        file.write(LOG)


def by_text_file(path, **options):
    with bytepair.open(path, "wt", encoding="utf-8", newline="", **options) as file:
        file.write(LOG.decode())


def by_appending(path, **options):
    with bytepair.open(path, "ab", **options) as file:
        file.write(LOG)


def by_fsspec(path, **options):
    with fsspec.open(f"bytepair::file://{path}", "wb", bytepair=options) as file:
        file.write(LOG)


@pytest.mark.parametrize(
    "write", [by_function, by_compressor, by_file, by_text_file, by_appending, by_fsspec]
)
@pytest.mark.parametrize(("options", "kind"), [({}, SHAPED), ({"shapes": False}, WIDE)])
def test_every_writer_shapes_unless_told_not_to(write, options, kind, tmp_path):
    write(tmp_path / "a", level=5, **options)
    packed = (tmp_path / "a").read_bytes()
    assert frame_kinds(packed) == [kind] and decompress(packed) == LOG


def test_only_levels_4_to_9_shape():
    shaping = [level for level in range(1, 10) if SHAPED in frame_kinds(compress(LOG, level))]
    assert shaping == [4, 5, 6, 7, 8, 9]


def test_threads_change_nothing():
    packed = compress(TABLE, 6, chunk_size=CHUNK_SIZE)
    assert frame_kinds(packed) == [SHAPED] * 5
    assert compress(TABLE, 6, chunk_size=CHUNK_SIZE, threads=3) == packed
    assert decompress(packed, threads=3) == TABLE


def test_seeking_across_frames_that_end_inside_lines():
    packed = compress(TABLE, 5, chunk_size=CHUNK_SIZE)
    assert frame_kinds(packed) == [SHAPED] * 5
    with BytepairFile(io.BytesIO(packed)) as file:
        for start in range(5 * CHUNK_SIZE - 50, 0, -CHUNK_SIZE):
            file.seek(start)
            assert file.read(100) == TABLE[start : start + 100]
