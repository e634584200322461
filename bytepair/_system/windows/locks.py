"""Who else has a file."""

import msvcrt
import os
import sys
from ctypes import byref

from bytepair._system.windows import api, files

assert sys.platform == "win32"

_SHARED_OR_FAIL, _EXCLUSIVE_OR_FAIL = 1, 3
# Locks on Windows keep readers out too, so the writer's is on a byte past any file's end.
_WRITERS_BYTE = 1 << 62


def _lock(descriptor: int, kind: int | None) -> bool | None:
    handle, place = msvcrt.get_osfhandle(descriptor), api.Overlapped(offset=_WRITERS_BYTE)
    try:
        if kind is None:
            api.UnlockFileEx(handle, 0, 1, 0, byref(place))
        else:
            api.LockFileEx(handle, kind, 0, 1, 0, byref(place))
    except OSError as error:
        return False if error.winerror == api.ERROR_LOCK_VIOLATION else None
    return True


def set_writer_lock(descriptor: int, wanted: bool) -> bool | None:
    return _lock(descriptor, _EXCLUSIVE_OR_FAIL if wanted else None)


def has_writer(descriptor: int) -> bool:
    if is_free := _lock(descriptor, _SHARED_OR_FAIL):
        _lock(descriptor, None)
    return is_free is False


def has_record_lock(descriptor: int) -> bool:
    return False


def is_open_for_writing(descriptor: int) -> bool:
    try:
        path, sharing = files.path_of(descriptor), api.SHARE_ALL_BUT_WRITING
        os.close(api.open_file(path, api.GENERIC_READ, api.OPEN_EXISTING, sharing=sharing))
    except OSError as error:
        return error.winerror == api.ERROR_SHARING_VIOLATION
    return False
