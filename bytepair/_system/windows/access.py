"""Access lists, which on Windows say who may read a file. They are handled as text, in SDDL."""

import ctypes
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import byref, c_void_p, c_wchar_p
from ctypes.wintypes import DWORD
from functools import cache

from bytepair._system.windows import api

assert sys.platform == "win32"

_ACCESS_LIST, _SDDL_REVISION = 4, 1
_OWN_TOKEN, _TOKEN_USER = -4, 1
_MAX_DESCRIPTOR_SIZE = (64 << 10) + 256  # the largest list, and the header before it
_MAX_USER_SIZE = 128

# It has no entry, and is protected: it takes none from the folder.
NOBODY = "D:P"


def _taken(text: c_wchar_p) -> str:
    value = text.value or ""
    api.LocalFree(text)
    return value


@cache
def _user() -> str:
    token, text = ctypes.create_string_buffer(_MAX_USER_SIZE), c_wchar_p()
    api.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, token, len(token), byref(DWORD()))
    api.SidToText(c_void_p.from_buffer(token), byref(text))
    return _taken(text)


def access_of(path_or_handle: str | int) -> str:
    get = api.GetFileSecurity if isinstance(path_or_handle, str) else api.GetObjectSecurity
    descriptor, text = ctypes.create_string_buffer(_MAX_DESCRIPTOR_SIZE), c_wchar_p()
    get(path_or_handle, _ACCESS_LIST, descriptor, len(descriptor), byref(DWORD()))
    api.DescriptorToText(descriptor, _SDDL_REVISION, _ACCESS_LIST, byref(text), None)
    return _taken(text)


def _entries(access: str) -> list[str]:
    """Each as the file's own, whether or not it was inherited."""
    fields = (entry.split(";") for entry in re.findall(r"\(([^()]*)\)", access))
    return [
        f"({';'.join([kind, re.sub('^((?:..)*?)ID', lambda match: match[1], flags), *rest])})"
        for kind, flags, *rest in (entry for entry in fields if len(entry) > 2)
    ]


def within(lists: Sequence[str], is_folder: bool = False) -> str:
    """A list that lets in the user, and those whom all of these let in.

    The user must be able to rename and remove the copy of a file that they could only read. A file
    with no list, as on a FAT drive, gives a copy that is for the user alone.
    """
    each = [_entries(access) for access in lists]
    denied = [entry for entries in each for entry in entries if entry.startswith("(D;")]
    allowed = [
        entry
        for entry in (each[0] if each else ())
        if entry.startswith("(A;") and all(entry in entries for entries in each)
    ]
    own = f"(A;{'OICI' * is_folder};FA;;;{_user()})"
    return NOBODY + "".join(dict.fromkeys([*denied, own, *allowed]))  # denials must come first


@contextmanager
def _descriptor_for(access: str) -> Iterator[c_void_p]:
    api.DescriptorFromText(access, _SDDL_REVISION, byref(descriptor := c_void_p()), None)
    try:
        yield descriptor
    finally:
        api.LocalFree(descriptor)


def set_access(handle: int, access: str) -> None:
    with _descriptor_for(access) as descriptor:
        api.SetObjectSecurity(handle, _ACCESS_LIST, descriptor)


@contextmanager
def attributes_for(access: str) -> Iterator[object]:
    """The argument that gives a new file or folder this list from its start."""
    with _descriptor_for(access) as descriptor:
        yield byref(api.SecurityAttributes(ctypes.sizeof(api.SecurityAttributes), descriptor))
