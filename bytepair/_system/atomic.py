"""A file that gets its name only once it is whole."""

import errno
import io
import os
from contextlib import suppress
from enum import Enum
from typing import Self

from bytepair._system import (
    create_file,
    is_link,
    remove_file,
    rename_replacing,
    rename_without_replacing,
    sync_file,
    sync_folder,
)

_PREFIX, _SUFFIX = ".bytepair-", ".tmp"


class Sync(Enum):
    """Whether a new file, and its name, must be on the disk before it counts as finished."""

    NONE = 0
    WHERE_POSSIBLE = 1  # a folder that cannot be opened or synced is no error
    ALWAYS = 2


class blaming:
    """Make system errors name this file, and not a temporary one or a descriptor.

    It is a class since it runs several times a file, and @contextmanager is three times as slow.
    """

    def __init__(self, name: str | bytes) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror or str(error), self._name) from None


def names_link(path: str) -> bool:
    """Like os.path.islink, but true of a junction on Windows too."""
    with suppress(OSError, ValueError):
        return is_link(os.lstat(path))
    return False


def temporary_name() -> str:
    """A new name. It does not hold the final one, which may already be as long as is allowed."""
    return f"{_PREFIX}{os.urandom(6).hex()}{_SUFFIX}"


def is_temporary_name(name: str) -> bool:
    return name.startswith(_PREFIX) and name.endswith(_SUFFIX)


class AtomicFile:
    """A `with` block creates it under a temporary name, and removes it unless it was published."""

    def __init__(self, name: str, replace: bool, is_private: bool = False) -> None:
        self.name, self._replace, self._is_private = name, replace, is_private
        self.path = self._temporary = os.path.join(os.path.dirname(name), temporary_name())

    def __enter__(self) -> Self:
        with blaming(self.name):
            self.file = io.FileIO(create_file(self.path, self._is_private), "w")
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()

    def discard(self) -> None:
        with suppress(AttributeError, OSError):  # a signal may come before it is open
            self.file.close()
        with suppress(OSError):
            remove_file(self._temporary)

    def publish(self) -> None:
        """Give the file its final name. Without `replace`, a taken one raises FileExistsError."""
        if self.path != self.name:
            rename = rename_replacing if self._replace else rename_without_replacing
            with blaming(self.name):
                rename(self.path, self.name)
            self.path = self.name

    def finish(self, sync: Sync) -> None:
        with blaming(self.name):
            if sync is not Sync.NONE:
                sync_file(self.file.fileno())
            self.file.close()  # a network file system may report a full disk only now
            self.publish()
            try:
                if sync is not Sync.NONE:
                    sync_folder(os.path.dirname(self.name) or os.curdir)
            except OSError as error:
                if sync is Sync.ALWAYS or error.errno not in (errno.EINVAL, errno.EACCES):
                    raise
