"""Every format that grep, tail and train read, by its usual suffix."""

import bz2
import gzip
import lzma
from functools import partial

import zstandard

import bytepair

FOREIGN = {
    "gzip": gzip.compress,
    "zstd": lambda data: zstandard.ZstdCompressor(write_checksum=True).compress(data),
    "xz": partial(lzma.compress, preset=0),
    "bzip2": partial(bz2.compress, compresslevel=1),
}
PACKERS = {
    "": bytes,
    ".bpe": bytepair.compress,
    **dict(zip((".gz", ".zst", ".xz", ".bz2"), FOREIGN.values(), strict=True)),
}
