"""The library's outputs: whole or not at all, and no more readable than their sources."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from bytepair._system import copy_permissions, descriptor_named
from bytepair._system.atomic import AtomicFile, Sync, blaming


def is_public(path: str | bytes | os.PathLike[Any]) -> bool:
    """Whether everyone may read it. On Windows, the mode does not say."""
    mode = os.stat(path).st_mode
    needed = 0o055 if stat.S_ISDIR(mode) else 0o044
    return sys.platform != "win32" and mode & needed == needed


def _access(path: str) -> object:
    status = os.stat(path)
    return path if sys.platform == "win32" else (status.st_mode, status.st_uid, status.st_gid)


@contextmanager
def replacing(
    name: str, sources: Iterable[str] = (), is_private: bool = False, sync: bool = False
) -> Iterator[IO[bytes]]:
    """The file, or a link's target, changes only if the block succeeds.

    It gets the access of the sources and the old file that are not public, or is private if those
    differ. A pipe or a device is written directly.
    """
    old = [name] if os.path.exists(name) else []
    if old and (descriptor_named(name) is not None or not os.path.isfile(name)):
        with open(name, "wb") as file:
            yield file
        return
    if old and not os.access(name, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    models = [path for path in (*old, *sources) if not is_public(path)] or old
    with AtomicFile(
        os.path.realpath(name), replace=True, is_private=is_private or bool(models)
    ) as new:
        if not is_private and len(set(map(_access, models))) == 1:
            copy_permissions(models[0], new.file.fileno())
            if models != old:  # a source says only who may read
                with suppress(OSError):
                    os.chmod(new.path, os.stat(new.path).st_mode & 0o666 | 0o200)
        with open(new.file.fileno(), "wb", closefd=False) as file:
            yield file
        new.finish(Sync.WHERE_POSSIBLE if old or sync else Sync.NONE)


def replace_file(path: str | bytes, content: bytes, is_private: bool) -> None:
    with blaming(path), replacing(os.fsdecode(path), is_private=is_private, sync=True) as file:
        file.write(content)
