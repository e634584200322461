"""The library's outputs: whole or not at all, and no more readable than their sources."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from bytepair._system import copy_permissions, descriptor_named, is_public, open_up_to
from bytepair._system.atomic import AtomicFile, Sync, blaming
from bytepair._system.writer_lock import WriterLock

FilePath = str | bytes | os.PathLike[str] | os.PathLike[bytes]


@contextmanager
def replacing(
    name: str, source: str | None = None, is_private: bool = False, is_saving: bool = False
) -> Iterator[IO[bytes]]:
    """A file that takes the place of `name`, or of a link's target, if the block succeeds.

    It is no more open than the old file or `source`. A pipe or a device is written directly.
    A read-only or live file is refused, unless `is_saving`, which also syncs even a new file.
    """
    exists = os.path.exists(name)
    if exists and (descriptor_named(name) is not None or not os.path.isfile(name)):
        with open(name, "wb") as file:
            yield file
        return
    if exists and not is_saving:
        with open(name, "ab") as old:  # a rename would ask neither for permission nor for the lock
            (lock := WriterLock(old)).acquire()
            lock.release()
    limits = [] if source is None or is_public(source) else [source]
    starts_private = is_private or exists or bool(limits)
    with AtomicFile(os.path.realpath(name), replace=True, is_private=starts_private) as new:
        if exists and not is_private:
            copy_permissions(name, new.file.fileno(), limits)
        elif limits and not is_private:
            open_up_to(limits, new.file.fileno(), umask=0)
        with open(new.file.fileno(), "wb", closefd=False) as file:
            yield file
        new.finish(Sync.WHERE_POSSIBLE if exists or is_saving else Sync.NONE)


def save_file(path: FilePath, content: bytes, is_private: bool) -> None:
    name = os.fsdecode(path)
    with blaming(os.fspath(path)), replacing(name, is_private=is_private, is_saving=True) as file:
        file.write(content)
