import io
import zlib

import pytest
from doubles import Metered, Pipe
from support import forge_stream, noise, split_stream, text

import bytepair
from bytepair import BytepairError, TruncatedError, compress
from bytepair._format import index as _index
from bytepair._format.container import RECORD_SIZE, parse_record
from bytepair._format.index import ENTRY, TRAILER

CHUNK = 20_000
ORIGINAL = noise(50 * CHUNK)
PACKED = compress(ORIGINAL, chunk_size=CHUNK)
FRAME = RECORD_SIZE + CHUNK


def read_at(file, offset, size=100):
    assert file.seek(offset) == offset
    return file.read(size)


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("frame", [1, 25, 49])
def test_a_seek_reads_the_index_once_and_then_one_frame(frame, threads):
    source = Metered(PACKED)
    file = bytepair.open(source, threads=threads)
    assert read_at(file, frame * CHUNK) == ORIGINAL[frame * CHUNK :][:100]
    assert source.bytes_read < FRAME + 50 * ENTRY.size + 300
    source.bytes_read = 0
    for offset in 7 * CHUNK + 500, 7 * CHUNK + 9000, 7 * CHUNK:
        assert read_at(file, offset) == ORIGINAL[offset:][:100]
    assert source.bytes_read == FRAME


def test_the_size_of_padded_streams_comes_from_their_indexes():
    source = Metered((PACKED + bytes(-len(PACKED) % 512)) * 2 + compress(b"") + compress(b"end"))
    file = bytepair.open(source)
    assert file.seek(0, io.SEEK_END) == 2 * len(ORIGINAL) + 3
    assert source.bytes_read < 140_000
    assert read_at(file, len(ORIGINAL) - 50) == ORIGINAL[-50:] + ORIGINAL[:50]
    assert read_at(file, 2 * len(ORIGINAL) - 1) == ORIGINAL[-1:] + b"end"


def test_between_the_entries_of_a_thinned_index_only_headers_are_read(monkeypatch):
    monkeypatch.setattr(_index, "MAX_ENTRIES", 8)
    packed = compress(ORIGINAL, chunk_size=CHUNK)
    assert len(packed) == len(PACKED) - 42 * ENTRY.size
    for offset in range(1, len(ORIGINAL), CHUNK):
        source = Metered(packed)
        assert read_at(bytepair.open(source), offset) == ORIGINAL[offset:][:100]
        assert source.bytes_read < FRAME + 700


def test_a_flush_for_every_line_keeps_the_index_small():
    sink, lines = io.BytesIO(), [b"%09d\n" % number for number in range(5000)]
    with bytepair.open(sink, "w") as file:
        for line in lines:
            file.write(line)
            file.flush()
    assert len(split_stream(sink.getvalue())[-2]) < 400
    source = Metered(sink.getvalue())
    assert read_at(bytepair.open(source), 45_000, 10) == lines[4500]
    assert source.bytes_read < 17_000


def test_a_cut_file_is_walked_by_its_headers():
    source = Metered(PACKED[: 16 + 40 * FRAME + 1000])
    file = bytepair.open(source)
    for offset in 40 * CHUNK - 100, 5, 20 * CHUNK:
        assert read_at(file, offset) == ORIGINAL[offset:][:100]
    assert source.bytes_read < 3 * FRAME + 2000
    assert file.seek(40 * CHUNK) == 40 * CHUNK
    with pytest.raises(TruncatedError):
        file.read(1)


@pytest.mark.parametrize("target", [(0, io.SEEK_END), (10**9, io.SEEK_SET)])
def test_seeking_the_end_of_a_cut_file_names_the_cut(target):
    packed = compress(text(300), chunk_size=100) * 2
    for size in set(range(len(packed))) - {len(packed) // 2}:
        with pytest.raises(TruncatedError, match=f"offset {size}$"):
            bytepair.open(io.BytesIO(packed[:size])).seek(*target)


def test_the_end_of_a_stored_inner_file_is_not_taken_for_the_end():
    inner = compress(noise(500))
    cut = compress(inner)[:-RECORD_SIZE]
    assert cut.endswith(inner)
    assert read_at(bytepair.open(io.BytesIO(cut)), 1) == inner[1:101]
    with pytest.raises(TruncatedError):
        bytepair.open(io.BytesIO(cut)).seek(0, io.SEEK_END)


def test_seeks_follow_a_file_that_is_being_written(tmp_path):
    path = tmp_path / "growing.bpe"
    with bytepair.open(path, "w", chunk_size=CHUNK) as writer:
        reader = bytepair.open(path)
        for start in range(0, 300_000, 50_000):
            writer.write(ORIGINAL[start : start + 50_000])
            writer.flush()
            for offset in start + 49_900, 1:
                assert read_at(reader, offset) == ORIGINAL[offset:][:100]
    assert reader.seek(0, io.SEEK_END) == 300_000


def test_seeks_reach_streams_that_were_appended_meanwhile(tmp_path):
    path = tmp_path / "growing.bpe"
    path.write_bytes(PACKED)
    with bytepair.open(path) as reader:
        assert reader.seek(0, io.SEEK_END) == len(ORIGINAL)
        with bytepair.open(path, "a", chunk_size=4) as writer:
            writer.write(b"a later stream")
        assert reader.read() == b"a later stream"
        assert read_at(reader, len(ORIGINAL) + 2) == b"later stream"


def test_a_file_that_shrinks_during_a_seek_is_a_data_error():
    class Shrinking(io.BytesIO):
        def read(self, size):
            self.reads_left -= 1
            if self.reads_left == 0:
                self.truncate(5)
            return super().read(size)

    for reads_left in range(1, 8):
        source = Shrinking(PACKED)
        source.reads_left = reads_left
        with pytest.raises(BytepairError):
            read_at(bytepair.open(source), 500_000)


def with_index(change):
    """PACKED with other entries, and the index's own checks right."""
    *before, index, end = split_stream(PACKED)
    entries = change(list(ENTRY.iter_unpack(index[RECORD_SIZE : -TRAILER.size])))
    body = b"".join(ENTRY.pack(*entry) for entry in entries) + index[-TRAILER.size :]
    record = parse_record(index[:RECORD_SIZE], 0)._replace(check=zlib.crc32(body))
    return b"".join([*before, record.pack(), body, end])


@pytest.mark.parametrize(
    "change",
    [
        lambda entries: entries[::-1],
        lambda entries: [entries[0]] * len(entries),
        lambda entries: [(offset, 16) for offset, _ in entries],
        lambda entries: [(offset, 0) for offset, _ in entries],
        lambda entries: [(offset, 2**64 - 1) for offset, _ in entries],
        lambda entries: [(offset, position + 1) for offset, position in entries],
        lambda entries: [(offset // 2, position) for offset, position in entries],
        lambda entries: [(offset + 1, position) for offset, position in entries],
    ],
)
def test_a_forged_index_gives_no_wrong_byte(change):
    packed = with_index(change)
    for offset in 1, 3 * CHUNK, len(ORIGINAL) - 100:
        try:
            assert read_at(bytepair.open(io.BytesIO(packed)), offset) == ORIGINAL[offset:][:100]
        except BytepairError as error:
            assert "offset" in str(error)
    with pytest.raises(BytepairError, match="index"):
        bytepair.decompress(packed)


@pytest.mark.parametrize("size", [1 << 32, 1 << 62, 1 << 63, 2**64 - 1])
def test_an_end_that_claims_more_than_its_stream_could_hold_is_not_believed(size):
    *before, index, end = split_stream(PACKED)
    packed = b"".join(before) + b"".join(
        parse_record(piece[:RECORD_SIZE], 0)._replace(offset=size).pack() + piece[RECORD_SIZE:]
        for piece in (index, end)
    )
    assert read_at(bytepair.open(io.BytesIO(packed)), CHUNK) == ORIGINAL[CHUNK:][:100]
    for arguments in (-1, io.SEEK_END), (size - 1,):
        with pytest.raises(BytepairError, match=f"offset {sum(map(len, before))}"):
            bytepair.open(io.BytesIO(packed)).seek(*arguments)


def test_an_original_of_more_than_4_gib():
    def frame_of(chunk):
        piece = split_stream(compress(chunk, chunk_size=len(chunk)))[1]
        record = parse_record(piece[:RECORD_SIZE], 0)
        return record.kind, piece[RECORD_SIZE:], len(chunk), record.check

    source = Metered(forge_stream([frame_of(bytes(4 << 20))] * 1280 + [frame_of(b"the end")]) * 2)
    size, file = (5 << 30) + 7, bytepair.open(source)
    assert file.seek(0, io.SEEK_END) == 2 * size
    assert read_at(file, size - 9, 11) == b"\0\0the end\0\0"
    assert read_at(file, 2 * size - 3) == b"end"
    assert file.tell() == 2 * size


def test_a_compressed_file_of_more_than_4_gib(tmp_path):
    """Only the last frame is ever read, so the bodies before it can be holes."""
    path, stream = tmp_path / "sparse.bpe", _index.StreamLedger(_index.Header(1 << 26, 7))
    with path.open("wb") as file:
        file.write(stream.header.pack())
        for size, body in [(1 << 26, b"")] * 65 + [(4, b"last")]:
            record = _index.Record(stream.original_size, 7, zlib.crc32(body), size, size, 1)
            file.seek(stream.size)
            file.write(record.pack() + body)
            stream.add(record)
        record, body = stream.index()
        stream.add(record)
        file.write(record.pack() + body + stream.end().pack())
    with bytepair.open(path) as file:
        assert (file.seek(-4, io.SEEK_END), file.read()) == (65 << 26, b"last")
    path.unlink()


def test_a_pipe_seeks_forwards_only():
    file = bytepair.open(Pipe(PACKED))
    assert not file.seekable()
    assert read_at(file, 10 * CHUNK + 5) == ORIGINAL[10 * CHUNK + 5 :][:100]
    with pytest.raises(io.UnsupportedOperation):
        file.seek(5)
    assert file.read(5) == ORIGINAL[10 * CHUNK + 105 :][:5]
    assert file.seek(10**9) == file.seek(0, io.SEEK_END) == len(ORIGINAL)
    assert file.read() == b""
