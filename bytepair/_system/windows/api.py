"""The calls of the Windows API that Python does not offer. Each raises OSError if it fails."""

import ctypes
import msvcrt
import os
import sys
from collections.abc import Callable
from ctypes import c_int64, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPCWSTR
from typing import Any

assert sys.platform == "win32"

GENERIC_READ, GENERIC_WRITE, WRITE_DAC = 1 << 31, 1 << 30, 1 << 18
CREATE_NEW, OPEN_EXISTING = 1, 3
FILE_FLAG_BACKUP_SEMANTICS = 1 << 25  # without it a folder cannot be opened
ERROR_INVALID_FUNCTION, ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND = 1, 2, 3
ERROR_ACCESS_DENIED, ERROR_NOT_SUPPORTED = 5, 50
ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION = 32, 33
SHARE_ALL, SHARE_ALL_BUT_WRITING = 7, 5

_INVALID_HANDLE = HANDLE(-1).value
_POINTER = c_void_p

# Instances of our own, so that no other package sees the argument types change.
_kernel, _security = (ctypes.WinDLL(name, use_last_error=True) for name in ("kernel32", "advapi32"))


class SecurityAttributes(ctypes.Structure):
    _fields_ = (("size", DWORD), ("descriptor", _POINTER), ("is_inherited", BOOL))


class Overlapped(ctypes.Structure):
    _fields_ = (("status", _POINTER * 2), ("offset", c_int64), ("event", HANDLE))


class BasicInformation(ctypes.Structure):
    """A field that is zero is left as it is."""

    _fields_ = (
        *((time, c_int64) for time in ("created", "accessed", "written", "changed")),
        ("attributes", DWORD),
    )


class MemoryStatus(ctypes.Structure):
    _fields_ = (("size", DWORD), ("load", DWORD), ("physical", c_int64), ("others", c_int64 * 6))


def _raise_if_false(result: Any, *_: object) -> Any:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _checked(function: Any, *argument_types: type) -> Callable[..., object]:
    function.argtypes, function.errcheck = argument_types, _raise_if_false
    return function  # type: ignore[no-any-return]


CreateDirectory = _checked(_kernel.CreateDirectoryW, LPCWSTR, _POINTER)
DeviceIoControl = _checked(
    _kernel.DeviceIoControl, HANDLE, DWORD, _POINTER, DWORD, _POINTER, DWORD, _POINTER, _POINTER
)
FlushFileBuffers = _checked(_kernel.FlushFileBuffers, HANDLE)
GetConsoleMode = _checked(_kernel.GetConsoleMode, HANDLE, _POINTER)
GetFinalPath = _checked(_kernel.GetFinalPathNameByHandleW, HANDLE, _POINTER, DWORD, DWORD)
GetMemoryStatus = _checked(_kernel.GlobalMemoryStatusEx, _POINTER)
LockFileEx = _checked(_kernel.LockFileEx, HANDLE, DWORD, DWORD, DWORD, DWORD, _POINTER)
PeekNamedPipe = _checked(
    _kernel.PeekNamedPipe, HANDLE, _POINTER, DWORD, _POINTER, _POINTER, _POINTER
)
SetFileInformation = _checked(_kernel.SetFileInformationByHandle, HANDLE, DWORD, _POINTER, DWORD)
UnlockFileEx = _checked(_kernel.UnlockFileEx, HANDLE, DWORD, DWORD, DWORD, _POINTER)

DescriptorFromText = _checked(
    _security.ConvertStringSecurityDescriptorToSecurityDescriptorW,
    *(LPCWSTR, DWORD, _POINTER, _POINTER),
)
DescriptorToText = _checked(
    _security.ConvertSecurityDescriptorToStringSecurityDescriptorW,
    *(_POINTER, DWORD, DWORD, _POINTER, _POINTER),
)
GetFileSecurity = _checked(_security.GetFileSecurityW, LPCWSTR, DWORD, _POINTER, DWORD, _POINTER)
GetObjectSecurity = _checked(
    _security.GetKernelObjectSecurity, HANDLE, DWORD, _POINTER, DWORD, _POINTER
)
GetTokenInformation = _checked(
    _security.GetTokenInformation, HANDLE, DWORD, _POINTER, DWORD, _POINTER
)
SetObjectSecurity = _checked(_security.SetKernelObjectSecurity, HANDLE, DWORD, _POINTER)
SidToText = _checked(_security.ConvertSidToStringSidW, _POINTER, _POINTER)

LocalFree = _kernel.LocalFree
LocalFree.argtypes = [_POINTER]

_create_file = _kernel.CreateFileW
_create_file.argtypes = [LPCWSTR, DWORD, DWORD, _POINTER, DWORD, DWORD, HANDLE]
_create_file.restype = HANDLE

_query_file = ctypes.WinDLL("ntdll").NtQueryInformationFile
_query_file.argtypes = [HANDLE, _POINTER, _POINTER, DWORD, DWORD]


def open_file(
    path: str,
    access: int,
    action: int,
    flags: int = 0,
    security: object = None,
    sharing: int = SHARE_ALL,
) -> int:
    """A descriptor. Unlike one from os.open, it lets the file be renamed or removed meanwhile."""
    handle = _create_file(path, access, sharing, security, action, flags, None)
    if handle == _INVALID_HANDLE:
        error = ctypes.WinError(ctypes.get_last_error())
        error.filename = path
        raise error
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)


def is_pipe_closing(descriptor: int) -> bool:
    """Whether its other end has gone. The only other way to ask is to write."""
    pipe_local_information, state_field, closing = 24, 8, 4
    status, fields = (_POINTER * 2)(), (DWORD * 10)()
    handle, size = msvcrt.get_osfhandle(descriptor), ctypes.sizeof(fields)
    has_failed = _query_file(handle, status, fields, size, pipe_local_information)
    return not has_failed and fields[state_field] == closing
