"""Short records: a vocabulary beside zstd with a trained dictionary."""

from collections.abc import Callable

import zstandard

from bytepair._cli.commands.bench.measure import Codec, Result, measure
from bytepair._cli.commands.bench.samples import Sample
from bytepair._cli.display.messages import Refusal
from bytepair._vocabulary.training import Samples, split_lines, suggested_size
from bytepair._vocabulary.vocabulary import Vocabulary

_ZSTD_LEVELS = (3, 19)
MAX_TOKENS = 16384
DICTIONARY_SIZE = 112640  # what `zstd --train` makes


def _one_by_one(
    name: str, pack: Callable[[bytes], bytes], unpack: Callable[[bytes], bytes]
) -> Codec:
    return Codec(name, lambda lines: list(map(pack, lines)), lambda lines: list(map(unpack, lines)))


def _zstd(level: int, dictionary: zstandard.ZstdCompressionDict, mean_size: int) -> Codec:
    """Like a bare record, these have no magic number, checksum or dictionary id."""
    bare = zstandard.FORMAT_ZSTD1_MAGICLESS
    parameters = zstandard.ZstdCompressionParameters.from_level(
        level,
        source_size=mean_size,
        dict_size=DICTIONARY_SIZE,
        format=bare,
        write_checksum=0,
        write_dict_id=0,
    )
    return _one_by_one(
        f"zstd -{level} dictionary",
        zstandard.ZstdCompressor(dict_data=dictionary, compression_params=parameters).compress,
        zstandard.ZstdDecompressor(dict_data=dictionary, format=bare).decompress,
    )


def measure_records(sample: Sample) -> Result:
    lines = list(split_lines(sample.data))
    training, records = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    try:
        dictionary = zstandard.train_dictionary(DICTIONARY_SIZE, list(training))
    except zstandard.ZstdError:
        raise Refusal(
            f"{sample.name}: {len(lines)} lines are too few for zstd to train on"
        ) from None
    size = min(suggested_size(sum(map(len, training))), MAX_TOKENS)
    vocabulary = Vocabulary.from_bytes(Samples(training).train(size, exact=False))
    codecs = [_one_by_one("bytepair vocabulary", vocabulary.compress, vocabulary.decompress)]
    codecs += [_zstd(level, dictionary, len(sample.data) // len(lines)) for level in _ZSTD_LEVELS]
    note = f"{len(records):,} lines, {len(vocabulary):,} tokens trained on the earlier half"
    return measure(
        sample._replace(note="; ".join(filter(None, (note, sample.note)))), records, codecs
    )
