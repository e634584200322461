"""Who may read what bytepair makes.

A *model* is what a file is a copy of. A *limit* is a file or a folder, by name or descriptor, that
it must be no more open than.
"""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

assert sys.platform != "win32"

_ACL = "system.posix_acl_access"
_OWNER = 0o700


def make_folder_like(model: str, path: str) -> None:
    """A new folder that is no more open than the model, except that its owner can fill it."""
    before = os.stat(model)
    os.mkdir(path, _OWNER)
    descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        _set_mode(descriptor, _take_owner(model, before, descriptor) | _OWNER)
    finally:
        os.close(descriptor)


def hides_more(model: str, folder: str) -> bool:
    """Whether the model keeps anyone from its files whom the folder lets in."""
    status = os.stat(folder)
    return bool(status.st_mode & 0o011 & ~_mode_for(model, os.stat(model), status.st_gid))


def is_public(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> bool:
    """Whether everyone may read the file, or list and enter the folder."""
    status = os.stat(path)
    needed = 0o055 if stat.S_ISDIR(status.st_mode) else 0o044
    return _mode_for(os.fspath(path), status, status.st_gid) & needed == needed


def copy_permissions(model: str, target: int, limits: Iterable[str] = ()) -> None:
    """Give the target the owner and mode of the file that it will replace, within the limits."""
    _set_mode(target, _take_owner(model, os.stat(model), target), limits)


def copy_metadata(
    source: int, before: os.stat_result, target: int, limits: Iterable[str | int] = ()
) -> None:
    """Copy what is allowed of the owner, mode and times, and never make the target more open."""
    _set_mode(target, _take_owner(source, before, target), limits)
    with suppress(OSError):
        os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))


def open_up_to(limits: Iterable[str | int], target: int, umask: int | None = None) -> None:
    """Make a private file as open as any new one, within the limits."""
    if umask is None:  # only the command may leave it out: reading it disturbs other threads
        os.umask(umask := os.umask(0o077))
    _set_mode(target, 0o666 & ~umask, limits)


def _take_owner(model: int | str | bytes, before: os.stat_result, target: int) -> int:
    """Copy what is allowed of the owner and group, and return the mode that is then safe."""
    now = os.fstat(target)
    if (now.st_uid, now.st_gid) != (before.st_uid, before.st_gid):
        for owner, group in (-1, before.st_gid), (before.st_uid, -1):
            with suppress(OSError):
                os.fchown(target, owner, group)
        now = os.fstat(target)
    return _mode_for(model, before, now.st_gid)


def _mode_for(file: int | str | bytes, status: os.stat_result, group: int) -> int:
    """The widest mode for a file of `group` that lets in nobody whom `file` keeps out."""
    mode = status.st_mode & 0o777
    if group != status.st_gid:
        # The group bits would apply to other people, and the old group now counts as others.
        shared = mode >> 3 & mode & 7
        mode = mode & _OWNER | shared << 3 | shared
    if sys.platform == "linux":
        with suppress(OSError):
            os.getxattr(file, _ACL)
            mode &= _OWNER  # with an access list, the mode does not say who may read
    return mode


def _set_mode(target: int, mode: int, limits: Iterable[str | int] = ()) -> None:
    for limit in limits:
        allowed = 0
        with suppress(OSError):
            allowed = _mode_for(limit, status := os.stat(limit), os.fstat(target).st_gid)
            if stat.S_ISDIR(status.st_mode):  # it hides a file only from those who cannot enter
                allowed = (allowed & 0o111) * 7
        mode &= allowed | _OWNER
    if sys.platform == "linux":
        with suppress(OSError):
            os.removexattr(target, _ACL)  # inherited from the directory
    with suppress(OSError):
        os.fchmod(target, mode)
