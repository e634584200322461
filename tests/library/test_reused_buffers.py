"""Every function that takes an iterable is done with an item before it asks for the next."""

import io

import numpy
import pytest
from support import LOG

import bytepair
from bytepair import BytepairError, Tokenizer, Vocabulary

LINES = LOG.splitlines(keepends=True)[:300]


def refilled(records):
    """Views of one buffer, as readinto gives them."""
    view = memoryview(bytearray(max(map(len, records))))
    for record in records:
        view[: len(record)] = record
        yield view[: len(record)]


def resized(records):
    buffer = bytearray()
    for record in records:
        buffer[:] = record
        yield buffer


@pytest.fixture(params=[refilled, resized])
def reusing(request):
    return request.param


def test_a_vocabulary(reusing):
    vocabulary = Vocabulary.train(reusing(LINES), 300)
    assert vocabulary == Vocabulary.train(LINES, 300)
    packed = vocabulary.compress_many(reusing(LINES))
    assert packed == list(map(vocabulary.compress, LINES))
    assert vocabulary.decompress_many(reusing(packed)) == LINES


def test_a_tokenizer(reusing):
    tokenizer = Tokenizer.train(reusing(LINES), 300, threads=2)
    expected = list(map(Tokenizer.train(LINES, 300).encode, LINES))
    assert list(map(list, tokenizer.encode_many(reusing(LINES)))) == expected


def test_writelines(reusing):
    with bytepair.open(packed := io.BytesIO(), "wb", chunk_size=50, threads=2) as file:
        file.writelines(reusing(LINES))
    assert bytepair.decompress(packed.getvalue()) == b"".join(LINES)


def test_ids():
    def ids():
        number = numpy.array(0)
        for number[...] in b"abc":
            yield number

    assert Vocabulary.train(LINES, 300).decode(ids()) == b"abc"
    assert Tokenizer.train(LINES, 300).decode(ids()) == "abc"


def test_the_first_fault_of_an_iterator_is_named():
    vocabulary = Vocabulary.train(LINES, 300)
    with pytest.raises(TypeError, match=r"^record 1: "):
        vocabulary.compress_many(iter([b"", None, 5]))
    with pytest.raises(BytepairError, match=r"^record 1: "):
        vocabulary.decompress_many(resized([b"", vocabulary.compress(LINES[0])]), max_size=1)
