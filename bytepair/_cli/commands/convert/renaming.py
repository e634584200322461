"""Which files --recompress decodes, and the names that it gives them."""

import os
import stat
from contextlib import suppress

from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import Input
from bytepair._format.container import SUFFIX, compressed_format, has_suffix

# Each suffix of another compressor, and what is left of it once the file is decoded.
_SUFFIXES = {
    **dict.fromkeys((".gz", ".gzip", ".zst", ".zstd", ".xz", ".bz2"), ""),
    **dict.fromkeys((".tgz", ".tzst", ".txz", ".tbz", ".tbz2"), ".tar"),
}


def has_foreign_suffix(name: str) -> bool:
    return os.path.splitext(name)[1].lower() in _SUFFIXES


def is_decodable(source: Input) -> bool:
    """Whether it is a regular file in a format that --recompress decodes."""
    return source.is_regular and compressed_format(source.signature()) not in (None, "lz4", "zip")


def recompressed_name(name: str, path: str, is_walked: bool) -> str:
    """`name` is that of the file at `path`, in the folder that takes the output.

    A suffix goes only with the compression that it stands for, so plain data keeps its whole name.
    """
    if has_suffix(name):
        return name
    if has_foreign_suffix(name) and _may_be_decoded(path, is_walked):
        stem, suffix = os.path.splitext(name)
        name = stem + _SUFFIXES[suffix.lower()]
    return name + SUFFIX


def _may_be_decoded(path: str, is_walked: bool) -> bool:
    """A pipe can be read only once, so its name is believed."""
    with suppress(OSError, Refusal):  # its conversion will say why
        if stat.S_ISREG(os.stat(path).st_mode):
            with Input(path, is_walked) as source:
                return is_decodable(source)
    return True
