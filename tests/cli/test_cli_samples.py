"""What train, tokenize and bench make of their input, and the memory that reading it takes."""

import gzip
import tracemalloc
from itertools import product

import pytest
from bodies import CLASSIC
from packers import PACKERS
from processes import MIB, fails, folder, put, succeeds
from support import LOG, forge_stream, run

from bytepair import Vocabulary, compress
from bytepair._cli.commands import tokenize, train
from bytepair._cli.commands.bench.samples import read_sample
from bytepair._cli.commands.train.samples import SampleFiles
from bytepair._cli.display.messages import Refusal
from bytepair._cli.table.commands import Tokenize, Train
from bytepair._vocabulary.training import split_lines

LOGS = Vocabulary.train(LOG.splitlines(keepends=True), 300)
TRAIN = "train", "--lines", "--size", "300", "-o"


def samples(*files):
    for number, data in enumerate(files):
        put(f"file{number}", data)
    names = [f"file{number}" for number in range(len(files))]
    return list(SampleFiles(Train(samples=names, output="v")).whole(by_line=False))


@pytest.mark.parametrize("name", ["no suffix", "-"])
def test_a_compressed_sample_trains_as_its_original_does(name):
    packed = compress(LOG[:5000], chunk_size=999) + compress(b"") + compress(LOG[5000:], 7)
    put("no suffix", packed)
    assert succeeds(run(*TRAIN, "-", name, stdin=packed)) == LOGS.to_bytes()


def test_a_refused_sample_leaves_no_file():
    result = run(*TRAIN, "v.bpv", stdin=gzip.compress(LOG)[:-1])
    fails(result, "standard input: the gzip data is cut short")
    assert folder() == {}


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_a_sample_may_be_in_any_format_and_within_bytepair_data(pack):
    assert samples(pack(LOG), compress(pack(LOG[::-1]))) == [LOG, LOG[::-1]]


REFUSED = {
    "file0: it holds lz4 data": b"\x04\x22\x4d\x18" + LOG,
    "file0: it holds zip data": b"PK\x03\x04" + LOG,
    "file0: the gzip data is cut short": compress(gzip.compress(LOG)[:-1]),
    f"file0 needs vocabulary {LOGS.id}; decompress": compress(LOG, vocabulary=LOGS),
    "file0: the input ends inside a stream": compress(LOG)[:-1],
    "file0: damaged classic frame": forge_stream([(CLASSIC, b"junk", 99, 0)]),
    "file0: what follows the stream": compress(LOG) + LOG,
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_sample_that_cannot_be_decoded_is_refused_by_name(words):
    with pytest.raises(Refusal, match=words):
        samples(REFUSED[words])


@pytest.mark.parametrize("data", [b"", b"\x89B", b"BZh", b"BZh9 is a postcode\n", b"PK and more"])
def test_a_sample_that_only_resembles_a_format_is_data(data):
    assert samples(data) == [data]


@pytest.mark.parametrize("pack", [bytes, compress])
@pytest.mark.parametrize("first", [500, 995, 1000])
def test_the_limit_counts_the_originals_of_all_samples(monkeypatch, pack, first):
    monkeypatch.setattr(train.samples, "MAX_TRAINING_SIZE", 1000)
    assert b"".join(samples(pack(b"a" * first), pack(b"a" * (1000 - first)))) == b"a" * 1000
    with pytest.raises(Refusal, match="file1 takes the samples past the limit"):
        samples(pack(b"a" * first), pack(b"a" * (1001 - first)))


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_bomb_is_decoded_no_further_than_the_limit():
    def read_bomb():
        with pytest.raises(Refusal, match="past the limit"):
            samples(bomb)

    bomb = compress(bytes(4 * MIB), 4, chunk_size=4 * MIB) * 100
    assert peak_memory(read_bomb) < 150 * MIB


def test_lines_end_where_splitlines_ends_them():
    for letters in product(b"a\r\n\x0c", repeat=5):
        assert list(split_lines(bytes(letters))) == bytes(letters).splitlines(keepends=True)
    put("a", b"one\rtwo\r\nthree\nfour")
    lines = SampleFiles(Train(samples=["a"], output="v")).whole(by_line=True)
    assert list(lines) == [b"one\r", b"two\r\n", b"three\n", b"four"]


@pytest.mark.parametrize(
    "work",
    [
        lambda: train.run(Train(samples=["a"], output="new.bpv", size=256, quiet=True)),
        lambda: tokenize.run(Tokenize(name="a", table="logs.bpv")),
        lambda: read_sample("a"),
        lambda: Vocabulary.load("logs.bpv"),
    ],
    ids=["train", "tokenize", "bench", "load"],
)
def test_a_small_input_takes_little_memory(work):
    put("a", b"hi\n")
    LOGS.save("logs.bpv")
    assert peak_memory(work) < 6 * MIB
