"""Saving what verifies from damaged files."""

import io
import random
import re
import tracemalloc
from zlib import crc32

import pytest
from support import noise, split_stream, text

from bytepair import BytepairCompressor, compress, decompress
from bytepair._format.container import MAGIC, STORED, SYNC, Header, Record, parse_record
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.recover import Recovery

MIB = 1 << 20
SIZE = 500
CHUNKS = [text(SIZE, seed) if seed % 3 else noise(SIZE, seed) for seed in range(6)]
DATA = b"".join(CHUNKS)
PACKED = compress(DATA, chunk_size=SIZE)
HEADER, *FRAMES, INDEX, END = split_stream(PACKED)
OTHER = text(2000, 99)
OTHER_PACKED = compress(OTHER, chunk_size=SIZE)


def recover(packed, piece_size=MIB):
    """What is saved, and the report."""
    file = io.BytesIO(packed)
    items = list(Recovery(lambda size: file.read(min(size, piece_size)), None))
    report = "\n".join(item for item in items if isinstance(item, str))
    return b"".join(item for item in items if isinstance(item, bytes)), report


def lost(report):
    return [(int(start), int(stop)) for start, stop in re.findall(r"lost (\d+):(\d+)", report)]


def without(data, ranges):
    for start, stop in reversed(ranges):
        data = data[:start] + data[stop:]
    return data


def spoil(packed, position, size=1):
    changed = bytes(byte ^ 0xFF for byte in packed[position : position + size])
    return packed[:position] + changed + packed[position + size :]


@pytest.mark.parametrize("piece_size", [1, 33, MIB])
def test_a_whole_file_gives_no_report(piece_size):
    packed = PACKED + bytes(-len(PACKED) % 512) + compress(b"") + OTHER_PACKED + PACKED
    assert recover(packed, piece_size) == (DATA + OTHER + DATA, "")


def test_any_changed_byte_is_reported_and_costs_at_most_its_frame():
    for position in range(len(PACKED)):
        saved, report = recover(spoil(PACKED, position))
        assert saved == without(DATA, lost(report)), position
        assert len(saved) >= len(DATA) - SIZE
        # A change to a rule that no block uses does no harm, to any reader.
        assert report or decompress(spoil(PACKED, position)) == DATA


def test_any_cut_keeps_the_frames_before_it():
    for size in range(len(PACKED)):
        cut = PACKED[:size]
        saved, report = recover(cut)
        assert report and saved == DATA[: SIZE * sum(frame in cut for frame in FRAMES)], size


@pytest.mark.parametrize("kind", ["overwritten", "deleted", "inserted"])
def test_every_untouched_frame_is_saved_and_the_rest_are_named(kind):
    rng = random.Random(1)
    for _ in range(300):
        packed = PACKED[:-32]
        for _ in range(rng.randint(1, 3)):
            at, size = rng.randrange(len(packed)), rng.choice([8, 40, 700])
            new = b"" if kind == "deleted" else rng.randbytes(size)
            packed = packed[:at] + new + packed[at + size * (kind != "inserted") :]
        saved, report = recover(packed + END)
        assert report and saved == without(DATA, lost(report))
        assert all(c in saved for c, frame in zip(CHUNKS, FRAMES, strict=True) if frame in packed)


def test_a_missing_header():
    saved, report = recover(PACKED[len(HEADER) + 5 :])
    assert (saved, lost(report)) == (DATA[SIZE:], [(0, SIZE)])
    assert "header is missing" in report


def test_a_missing_end():
    saved, report = recover(PACKED[:-1])
    assert saved == DATA and "end is missing" in report


def test_a_hole_larger_than_the_scanning_step():
    hole = bytes(2 * MIB - 10)
    saved, report = recover(b"".join([HEADER, FRAMES[0], hole, *FRAMES[2:], INDEX, END]))
    assert (saved, lost(report)) == (DATA[:SIZE] + DATA[2 * SIZE :], [(SIZE, 2 * SIZE)])


@pytest.mark.parametrize(
    "added, packed", [(OTHER, OTHER_PACKED), (DATA, PACKED)], ids=["new", "same"]
)
def test_a_cut_stream_that_was_appended_to(added, packed):
    saved, report = recover(HEADER + FRAMES[0] + FRAMES[1][:50] + packed)
    assert saved == CHUNKS[0] + added
    assert f"another stream, number 2; it starts at byte {SIZE} of the output" in report


def test_very_many_cut_streams_all_keep_their_frames():
    chunks = [noise(3000, seed) for seed in range(600)]
    assert recover(b"".join(compress(chunk)[:-1] for chunk in chunks))[0] == b"".join(chunks)


def test_a_stream_that_is_wholly_destroyed_is_reported_beside_other_damage():
    saved, report = recover(spoil(PACKED, 100) + noise(300, 7) + OTHER_PACKED + b"junk")
    assert saved == DATA[SIZE:] + OTHER
    assert f"no frame was found at offsets {len(PACKED)} to {len(PACKED) + 300}" in report
    assert report.count("no frame was found") == 2


@pytest.mark.parametrize(
    "stray", [split_stream(OTHER_PACKED)[3], FRAMES[0]], ids=["foreign", "repeated"]
)
def test_a_stray_frame_is_left_out(stray):
    saved, report = recover(b"".join([HEADER, *FRAMES[:2], stray, *FRAMES[2:], INDEX, END]))
    assert saved == DATA and "left out" in report


@pytest.mark.parametrize("order", ["0112345", "01212345", "00012345", "0123455", "012012345"])
def test_repeated_frames_are_saved_once(order):
    saved, report = recover(b"".join([HEADER, *(FRAMES[int(n)] for n in order), INDEX, END]))
    assert saved == DATA and "left out" in report and "stream 2" not in report


def test_a_repeated_stretch_of_bytes_is_saved_once():
    for stop in range(PACKED.index(FRAMES[3]), len(PACKED) - len(INDEX + END), 37):
        assert recover(PACKED[:stop] + PACKED[stop - 1000 :])[0] == DATA, stop


def test_a_late_frame_is_left_out():
    saved, report = recover(b"".join([HEADER, *(FRAMES[int(n)] for n in "021345"), INDEX, END]))
    assert (saved, lost(report)) == (CHUNKS[0] + DATA[2 * SIZE :], [(SIZE, 2 * SIZE)])


def log(name, count):
    """Each line with its frame, and the stream. All such streams have the same tag."""
    lines = [b"server starting\n", *(b"%s %04d\n" % (name, n) for n in range(count))]
    writer = BytepairCompressor()
    packed = b"".join(writer.compress(line) + writer.flush() for line in lines) + writer.finish()
    return list(zip(lines, split_stream(packed)[1:], strict=False)), packed


def lines_within(frames, part):
    return b"".join(line for line, frame in frames if frame in part)


@pytest.mark.parametrize("count", [3, 8, 13], ids=["shorter", "as long", "longer"])
@pytest.mark.parametrize(
    "name, filler",
    [(b"tue", b"\0"), (b"tue", b""), (b"tuesday", b"\0"), (b"tuesday", b""), (b"mon", b"\xaa")],
    ids=["zeroed", "deleted", "other sizes zeroed", "other sizes deleted", "same lines"],
)
def test_a_hole_between_streams_that_begin_alike_costs_only_its_frames(name, filler, count):
    (first_frames, first), (second_frames, second) = log(b"mon", 8), log(name, count)
    for before in range(0, len(first) - 64, 23):
        for after in range(0, len(second), 23):
            head, tail = first[: len(first) - before], second[after:]
            damaged = head + filler * (before + after) + tail
            # A cut frame can be completed by chance from across a deletion.
            head, tail = damaged[: len(head) + 31], damaged[-len(tail) - 31 :]
            expected = lines_within(first_frames, head) + lines_within(second_frames, tail)
            assert recover(damaged)[0] == expected, (before, after)


@pytest.mark.parametrize("name", [b"mon", b"tue"])
def test_the_second_of_two_long_streams_that_begin_alike_is_named(name):
    (first_frames, first), (second_frames, second) = log(b"mon", 1000), log(name, 1200)
    saved, report = recover(first[:-256] + bytes(512) + second[256:])
    kept = lines_within(first_frames, first[:-256])
    assert saved == kept + lines_within(second_frames, second[256:])
    assert f"another stream, number 2; it starts at byte {len(kept)} " in report


def test_a_second_hole_where_the_second_stream_passes_the_first():
    header, *ours = split_stream(log(b"mon", 8)[1])
    theirs = split_stream(log(b"tue", 8)[1])[1:]
    saved, _ = recover(b"".join([header, *ours[:4], bytes(99), theirs[2], bytes(41), *theirs[4:]]))
    assert (saved.count(b"mon"), saved.count(b"tue")) == (3, 6)


def test_a_stray_frame_with_the_same_tag_is_left_out():
    frames, packed = log(b"mon", 8)
    at, stray = packed.index(frames[5][1]), log(b"tue", 8)[0][2][1]
    assert recover(packed[:at] + stray + packed[at:])[0] == decompress(packed)


def test_streams_that_a_hole_joins_without_a_step_back_are_reported():
    (_, first), (frames, second) = log(b"mon", 2), log(b"tue", 8)
    hole = second.index(frames[5][1])
    assert "number 2" in recover(first[:-32] + bytes(32 + hole) + second[hole:])[1]
    assert "two streams" in recover(first[:-99] + bytes(99 + hole) + second[hole:])[1]


def of_kind(kind, frame):
    return parse_record(frame[:32], 0)._replace(kind=kind).pack() + frame[32:]


@pytest.mark.parametrize("start, stop", [(0, 1), (2, 5), (5, 6), (0, 6)])
def test_a_run_of_newer_frames_is_named_once_and_is_not_lost(start, stop):
    frames = [of_kind(31, f) if start <= n < stop else f for n, f in enumerate(FRAMES)]
    saved, report = recover(b"".join([HEADER, *frames, INDEX, END]))
    assert saved == without(DATA, [(start * SIZE, stop * SIZE)])
    assert report == (
        f"stream 1: frame kind 31 at offset {PACKED.index(FRAMES[start])} needs a newer bytepair;"
        f" skipped {start * SIZE}:{stop * SIZE} of the original ({(stop - start) * SIZE} bytes),"
        f" at byte {start * SIZE} of the output"
    )


def test_newer_frames_are_told_from_damage_beside_them():
    newer = [of_kind(31, frame) for frame in FRAMES]
    saved, report = recover(b"".join([HEADER, FRAMES[0], newer[2], spoil(newer[3], 9), newer[4]]))
    assert (saved, lost(report)) == (CHUNKS[0], [(SIZE, 2 * SIZE), (3 * SIZE, 4 * SIZE)])
    assert report.count("needs a newer bytepair") == 2


def test_a_newer_record_that_is_no_frame_is_named_after_damage():
    newer = Record(SIZE, parse_record(END, 0).tag, 0, 0, 0, 0x80).pack()
    saved, report = recover(b"".join([b"junk", HEADER, FRAMES[0], newer, *FRAMES[1:], INDEX, END]))
    assert saved == DATA and re.search("kind 128 .* needs a newer bytepair", report)


@pytest.mark.parametrize("before", [b"", OTHER_PACKED, b"junk"], ids=["first", "second", "junk"])
@pytest.mark.parametrize("rest", [PACKED[16:], noise(999)], ids=["same records", "other records"])
@pytest.mark.parametrize("fields", [b"\2\0\0", b"\1\0\x80"], ids=["version", "flag"])
def test_a_newer_stream_is_named_and_is_not_lost(before, rest, fields):
    header = MAGIC + fields + HEADER[7:12]
    saved, report = recover(before + header + crc32(header).to_bytes(4, "little") + rest + PACKED)
    assert f"at offset {len(before)} needs a newer bytepair" in report
    assert saved.endswith(DATA) and "lost" not in report and "missing" not in report


INNER = compress(noise(12_000, 50), chunk_size=900)
OUTER = compress(INNER, chunk_size=4096)


def test_an_inner_file_is_just_data():
    assert INNER[:4096] in OUTER
    assert recover(OUTER) == (INNER, "")
    assert recover(OUTER[16:])[0] == INNER


def test_the_inner_frames_of_a_damaged_frame_are_left_out():
    for position in range(len(HEADER), len(OUTER), 29):
        saved, report = recover(spoil(OUTER, position))
        assert report and saved == without(INNER, lost(report)), position
        assert len(saved) >= len(INNER) - 4096


def test_outer_frames_are_saved_even_if_the_inner_stream_is_met_first():
    saved, report = recover(spoil(OUTER, 0, 40))
    [start] = re.findall(r"another stream, number 2; it starts at byte (\d+)", report)
    assert saved[int(start) :] == INNER[4096:]


@pytest.mark.parametrize("mark", [SYNC, MAGIC, SYNC + b"\xff" * 29, SYNC + b"\1"], ids=range(4))
def test_false_marks_hide_no_frame(mark):
    marks = mark * 20_000
    saved, report = recover(marks + HEADER + marks.join(FRAMES[:2]) + marks)
    assert report and saved == DATA[: 2 * SIZE]


def test_forged_overlapping_records_cost_linear_work_and_hide_no_frame(monkeypatch):
    examined = []

    def decode(coder, frame, real=ChunkCoder.decode):
        examined.append(len(frame.body))
        return real(coder, frame)

    monkeypatch.setattr(ChunkCoder, "decode", decode)
    forged = Header(4 * MIB, 1).pack() + Record(0, 1, 0, 4 * MIB, 4 * MIB, STORED).pack() * 5000
    assert recover(forged + PACKED + bytes(4 * MIB))[0] == DATA
    assert sum(examined) < 300 * MIB  # trying every one would be 20,000 MiB


def test_memory_does_not_grow_with_the_input():
    stream = compress(noise(MIB))
    pieces = iter([stream, stream[100:], stream[:-100], bytes(MIB)] * 25)
    tracemalloc.start()
    try:
        items = Recovery(lambda _: next(pieces, b""), None)
        saved = sum(len(item) for item in items if isinstance(item, bytes))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert saved == 25 * MIB and peak < 20 * MIB
