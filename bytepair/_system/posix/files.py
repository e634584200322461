"""Files and their names."""

import fcntl
import io
import os
import stat
import sys
from collections.abc import Hashable
from contextlib import suppress
from functools import cache

assert sys.platform != "win32"


def identity(status: os.stat_result) -> Hashable:
    """Equal for every name and descriptor of one file."""
    return status.st_dev, status.st_ino


def version(status: os.stat_result) -> Hashable:
    """Equal while it is the same file, and has not changed."""
    return identity(status), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def is_link(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode)


def is_reserved_name(path: str) -> bool:
    """Whether it would mean a device in any folder, as NUL does on Windows."""
    return False


def is_device_name(path: str) -> bool:
    """Whether it stands among the system's devices or descriptors, where no file belongs."""
    folder = real_folder(os.path.dirname(path))
    if folder in ("/dev", "/dev/fd") or (folder.startswith("/proc/") and folder.endswith("/fd")):
        return True
    with suppress(OSError):  # /dev/shm holds ordinary files
        mode = os.stat(path).st_mode if folder.startswith("/dev/") else 0
        return stat.S_ISBLK(mode) or stat.S_ISCHR(mode)
    return False


@cache
def real_folder(path: str) -> str:
    """A cached realpath. Only the command may use it, since that never changes folder."""
    return os.path.realpath(path)


def open_input(path: str, follows_link: bool) -> io.FileIO:
    """Unless it follows a link, it refuses one, and does not wait for a FIFO's writer."""
    return io.FileIO(path, opener=None if follows_link else _open_without_following)


def _open_without_following(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)


def create_file(path: str, is_private: bool) -> int:
    """A descriptor for writing a new file, which can be renamed while it is open."""
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if is_private else 0o666)


def remove_file(path: str) -> None:
    os.unlink(path)


def rename_replacing(source: str, target: str) -> None:
    os.replace(source, target)


def rename_without_replacing(source: str, target: str) -> None:
    """Raises FileExistsError if the target exists, even as a dangling link."""
    try:
        os.link(source, target)
    except FileExistsError:
        raise
    except OSError:
        # File systems without hard links say so in many ways. Claim the name first instead.
        os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        try:
            os.replace(source, target)
        except OSError:
            os.unlink(target)
            raise
    else:
        with suppress(OSError):  # the target is whole, whatever becomes of its other name
            os.unlink(source)


def sync_file(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        with suppress(OSError):  # fsync alone leaves the data in the drive's cache
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(path: str) -> None:
    descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def allow_holes(descriptor: int) -> None:
    """From now on, what a seek passes over need take no room. Here that always holds."""


def extend_with_hole(descriptor: int, size: int) -> None:
    os.ftruncate(descriptor, size)


def is_appending(descriptor: int) -> bool:
    return bool(fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND)


def path_of(descriptor: int) -> str:
    """A name by which the file can be opened afresh."""
    if sys.platform == "darwin":
        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    return f"/dev/fd/{descriptor}"
