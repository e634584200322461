"""The target, which is the file system under `bytepair::`, and the store behind its wrappers."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from fsspec.implementations.cached import CachingFileSystem
from fsspec.implementations.dirfs import DirFileSystem
from fsspec.implementations.local import LocalFileSystem

from bytepair._system.replacing import replacing


def without_our_protocol(path: Any) -> Any:
    """Strip nothing else, since a last slash matters to a copy and to a web server."""
    if isinstance(path, list):
        return [without_our_protocol(item) for item in path]
    if isinstance(path, str):
        return path.removeprefix("bytepair://").removeprefix("bytepair::")
    return path


def store_of(system: Any, path: Any, clears_caches: bool = False) -> tuple[Any, str]:
    """The file system behind any caches and `dir::` wrappers, and the path there."""
    path = system._strip_protocol(path)
    if isinstance(system, DirFileSystem):
        return store_of(system.fs, system._join(path), clears_caches)
    if isinstance(system, CachingFileSystem):
        if clears_caches:
            with suppress(FileNotFoundError):
                os.remove(os.path.join(system.storage[-1], system.hash_name(path)))
        return store_of(system.fs, path, clears_caches)
    return system, path


def local_output(target: Any, path: str) -> str | None:
    """The path on the disk, if that is the store. Its folder is made, if the store would do so."""
    store, name = store_of(target, path)
    if not isinstance(store, LocalFileSystem):
        return None
    if store.auto_mkdir:
        os.makedirs(os.path.dirname(name), exist_ok=True)
    return name


@contextmanager
def storing(target: Any, path: str, source: str | None, **options: Any) -> Iterator[IO[bytes]]:
    """A file whose bytes reach the target, as they are, only if the block succeeds."""
    if (name := local_output(target, path)) is not None:
        with replacing(name, source) as file:
            yield file
    else:
        with tempfile.TemporaryDirectory() as folder:
            with replacing(whole := os.path.join(folder, "whole"), source) as file:
                yield file
            store, name = store_of(target, path)
            store.put_file(whole, name, **options)
    store_of(target, path, clears_caches=True)
