"""The other compressors that bytepair can be measured against."""

import bz2
import gzip
import lzma
from collections.abc import Callable
from functools import partial
from types import ModuleType

import zstandard

from bytepair._cli.commands.bench.measure import Codec


def _zstd(level: int, threads: int) -> Codec:
    # To zstd, 0 means the calling thread alone.
    zstd = zstandard.ZstdCompressor(level, write_checksum=True, threads=threads * (threads > 1))
    return Codec(f"zstd -{level}", zstd.compress, zstandard.ZstdDecompressor().decompress)


def _standard(name: str, module: ModuleType, option: str, level: int, _threads: int) -> Codec:
    return Codec(f"{name} -{level}", partial(module.compress, **{option: level}), module.decompress)


_PEERS: dict[str, tuple[Callable[[int, int], Codec], tuple[int, ...]]] = {
    "zstd": (_zstd, (1, 3, 9, 19)),
    "gzip": (partial(_standard, "gzip", gzip, "compresslevel"), (1, 6, 9)),
    "xz": (partial(_standard, "xz", lzma, "preset"), (1, 6)),
    "bzip2": (partial(_standard, "bzip2", bz2, "compresslevel"), (9,)),
}


def peer_codecs(names: str, threads: int) -> list[Codec]:
    """For a list with commas. Only zstd can use more than one thread."""
    codecs = []
    for name in dict.fromkeys(name.strip() for name in names.split(",")):
        if name not in _PEERS:
            raise ValueError(f"--against takes a list of {', '.join(_PEERS)}, not '{name}'")
        make, levels = _PEERS[name]
        codecs += [make(level, threads) for level in levels]
    return codecs
