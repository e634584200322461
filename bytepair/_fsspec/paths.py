"""Paths of `bytepair::` from which fsspec infers no compression.

After register(), fsspec takes any name that ends in .bpe for compressed data, and Dask will not
split such a file. Behind `bytepair::` the data is decoded already, but all that fsspec's
infer_compression() is shown is the path. So the path has to tell it.
"""

from typing import Any, SupportsIndex

from fsspec.utils import infer_compression

from bytepair._format.container import has_suffix


class _DecodedPath(str):
    """The same text as any other, except to `os.path.splitext(path)[-1].strip(".")`."""

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        part = super().__getitem__(key)
        return _Suffix(part) if has_suffix(part) and part.rfind(".") == 0 else part


class _Suffix(str):
    def strip(self, characters: str | None = None) -> str:
        return "" if characters == "." else super().strip(characters)


def as_decoded(path: Any) -> Any:
    """Until register() is called it is a plain str, as it is once any file system has parsed it."""
    is_taken_for_compressed = isinstance(path, str) and has_suffix(path) and infer_compression(path)
    return _DecodedPath(path) if is_taken_for_compressed else path
