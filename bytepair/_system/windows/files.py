"""Files and their names."""

import errno
import io
import msvcrt
import os
import re
import stat
import sys
from collections.abc import Callable, Hashable, Iterable
from contextlib import nullcontext, suppress
from ctypes import byref, c_int64, create_unicode_buffer, sizeof
from ctypes.wintypes import DWORD
from functools import cache

from bytepair._system.windows import access, api

assert sys.platform == "win32"

_MAX_PATH = 1 << 15
_BASIC_INFORMATION, _END_OF_FILE_INFORMATION = 0, 6
_SET_SPARSE = 0x900C4
_TICKS_BEFORE_1970, _NANOSECONDS_A_TICK = 116_444_736_000_000_000, 100
_NAME_SURROGATE = 1 << 29  # in the tag of a link or a junction, and not of a file in the cloud


def identity(status: os.stat_result) -> Hashable:
    if status.st_ino:
        return status.st_dev, status.st_ino
    if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
        # Some network drives number no file. Two names of one file still agree on these.
        return status.st_dev, status.st_size, status.st_mtime_ns
    return object()  # nothing tells one pipe or device from another


def version(status: os.stat_result) -> Hashable:
    """Without st_ctime, which from Python 3.12 on differs between stat and fstat."""
    return identity(status), status.st_size, status.st_mtime_ns


def is_link(status: os.stat_result) -> bool:
    return bool(status.st_reparse_tag & _NAME_SURROGATE)


def is_reserved_name(path: str) -> bool:
    return os.path.abspath(path).startswith("\\\\.\\")


is_device_name = is_reserved_name


@cache
def real_folder(path: str) -> str:
    return os.path.realpath(path)


def open_input(path: str, follows_link: bool) -> io.FileIO:
    """Through the C library, a folder and a file in use would both be "Permission denied"."""
    try:
        file = io.FileIO(api.open_file(path, api.GENERIC_READ, api.OPEN_EXISTING))
    except OSError as error:
        if os.path.isdir(path):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path) from None
        if error.winerror in (api.ERROR_FILE_NOT_FOUND, api.ERROR_PATH_NOT_FOUND) or (
            "*" in path or "?" in os.path.basename(path)  # a wildcard that matched nothing
        ):
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), path) from None
        raise
    if not follows_link and is_link(os.lstat(path)):
        file.close()
        raise OSError(errno.ELOOP, "it is a link now", path)
    return file


def create_file(path: str, is_private: bool) -> int:
    rights = api.GENERIC_WRITE | api.WRITE_DAC
    with access.attributes_for(access.within([])) if is_private else nullcontext() as security:
        try:
            return api.open_file(path, rights, api.CREATE_NEW, security=security)
        except PermissionError:  # a share may let people write, and not change access lists
            return api.open_file(path, api.GENERIC_WRITE, api.CREATE_NEW, security=security)


def make_folder_like(model: str, path: str) -> None:
    with access.attributes_for(access.within([_access_of(model)], is_folder=True)) as security:
        try:
            api.CreateDirectory(path, security)
        except OSError as error:
            error.filename = path
            raise


def hides_more(model: str, folder: str) -> bool:
    """Here a folder's list does not keep anyone from a file in it."""
    return False


def is_public(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> bool:
    """Here the mode does not say, so every file's access list is a limit."""
    return False


def copy_permissions(model: str, target: int, limits: Iterable[str] = ()) -> None:
    open_up_to([model, *limits], target)


def copy_metadata(
    source: int, before: os.stat_result, target: int, limits: Iterable[str | int] = ()
) -> None:
    open_up_to([source, *limits], target)
    information = api.BasicInformation(
        accessed=before.st_atime_ns // _NANOSECONDS_A_TICK + _TICKS_BEFORE_1970,
        written=before.st_mtime_ns // _NANOSECONDS_A_TICK + _TICKS_BEFORE_1970,
    )
    if _is_read_only(before):
        information.attributes = stat.FILE_ATTRIBUTE_READONLY | stat.FILE_ATTRIBUTE_ARCHIVE
    with suppress(OSError):
        handle, size = msvcrt.get_osfhandle(target), sizeof(information)
        api.SetFileInformation(handle, _BASIC_INFORMATION, byref(information), size)


def open_up_to(limits: Iterable[str | int], target: int, umask: int | None = None) -> None:
    files = [limit for limit in limits if not os.path.isdir(limit)]
    with suppress(OSError):
        access.set_access(msvcrt.get_osfhandle(target), access.within([*map(_access_of, files)]))


def _access_of(file: str | int) -> str:
    with suppress(OSError):
        return access.access_of(file if isinstance(file, str) else msvcrt.get_osfhandle(file))
    return access.NOBODY


def _is_read_only(status: os.stat_result) -> bool:
    return bool(status.st_file_attributes & stat.FILE_ATTRIBUTE_READONLY)


def _despite_read_only(path: str, remove: Callable[[], None]) -> None:
    """As on POSIX, that a file cannot be written does not keep its name from being removed."""
    try:
        remove()
    except PermissionError:
        if not (os.path.isfile(path) and _is_read_only(os.lstat(path))):
            raise
        os.chmod(path, stat.S_IWRITE)
        try:
            remove()
        except OSError:
            os.chmod(path, stat.S_IREAD)
            raise


def remove_file(path: str) -> None:
    _despite_read_only(path, lambda: os.unlink(path))


def rename_replacing(source: str, target: str) -> None:
    try:
        _despite_read_only(target, lambda: os.replace(source, target))
    except PermissionError as error:
        # Windows says only "Access is denied".
        cause = "it cannot be replaced: another program has it open, or access is denied"
        raise PermissionError(error.errno, cause, target) from None


def rename_without_replacing(source: str, target: str) -> None:
    os.rename(source, target)


def sync_file(descriptor: int) -> None:
    os.fsync(descriptor)


def sync_folder(path: str) -> None:
    """A folder that the user may not write to has no new name in it, and a share cannot do it."""
    excuses = api.ERROR_ACCESS_DENIED, api.ERROR_INVALID_FUNCTION, api.ERROR_NOT_SUPPORTED
    try:
        folder = api.open_file(
            path, api.GENERIC_WRITE, api.OPEN_EXISTING, api.FILE_FLAG_BACKUP_SEMANTICS
        )
        try:
            api.FlushFileBuffers(msvcrt.get_osfhandle(folder))
        finally:
            os.close(folder)
    except OSError as error:
        if error.winerror not in excuses:
            raise


def allow_holes(descriptor: int) -> None:
    with suppress(OSError):
        handle = msvcrt.get_osfhandle(descriptor)
        api.DeviceIoControl(handle, _SET_SPARSE, None, 0, None, 0, byref(DWORD()), None)


def extend_with_hole(descriptor: int, size: int) -> None:
    """os.ftruncate would write every zero."""
    end = c_int64(size)
    api.SetFileInformation(
        msvcrt.get_osfhandle(descriptor), _END_OF_FILE_INFORMATION, byref(end), sizeof(end)
    )


def is_appending(descriptor: int) -> bool:
    """A program cannot tell `>>` from `>` here, and both write at the end."""
    return stat.S_ISREG(os.fstat(descriptor).st_mode)


def path_of(descriptor: int) -> str:
    path = create_unicode_buffer(_MAX_PATH)
    api.GetFinalPath(msvcrt.get_osfhandle(descriptor), path, len(path), 0)
    return re.sub(r"^\\\\\?\\(?=.:)", "", path.value)  # the prefix that turns parsing off
