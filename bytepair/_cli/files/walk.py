"""The files under a folder."""

import os
import stat
from collections.abc import Callable, Container, Iterator
from contextlib import suppress

from bytepair._cli.files.inputs import STANDARD, Identity
from bytepair._system import identity, is_link
from bytepair._system.atomic import is_temporary_name

SEPARATORS = os.sep + (os.altsep or "")
LOOP = "a link to a folder above it"

_Above = tuple[Identity, ...]  # the folders on the way to an entry, if links are followed


def is_folder(operand: str) -> bool:
    return operand != STANDARD and os.path.isdir(operand)


def walk(
    top: str,
    left_out: Container[Identity],
    report: Callable[[OSError], object],
    enters: Callable[[str], bool] = lambda name: True,
    leaves_out: Callable[[str, str], object] = lambda path, what: None,
    follows_links: bool = False,
    takes_devices: bool = False,
) -> Iterator[tuple[str, os.stat_result]]:
    """Each path and status in order of name, going on past any error.

    If it follows links, one that leads nowhere is given as a file, which will fail to open.
    os.walk would hide what it cannot examine, and recurse once for each level.
    """
    waiting: list[tuple[os.DirEntry[str], _Above]] = []

    def enter(folder: str, above: _Above) -> None:
        try:
            if follows_links:
                if (itself := identity(os.stat(folder))) in above:
                    leaves_out(folder, LOOP)
                    return
                above = (*above, itself)
            with os.scandir(folder) as entries:
                last_first = sorted(entries, key=lambda entry: entry.name, reverse=True)
            waiting.extend((entry, above) for entry in last_first)
        except OSError as error:
            report(error)

    enter(top, ())
    while waiting:
        entry, above = waiting.pop()
        if is_temporary_name(entry.name):
            leaves_out(entry.path, "an unfinished output")
            continue
        try:
            status = os.lstat(entry.path)  # on Windows the entry's own has no identity
        except OSError as error:
            report(error)
            continue
        if follows_links and is_link(status):
            with suppress(OSError):
                status = os.stat(entry.path)
        if identity(status) in left_out:
            continue
        if is_link(status):
            if follows_links:
                yield entry.path, status
            else:
                leaves_out(entry.path, "a symbolic link")
        elif stat.S_ISDIR(status.st_mode):
            if enters(entry.name):
                enter(entry.path, above)
        elif stat.S_ISREG(status.st_mode) or takes_devices:
            yield entry.path, status
        else:
            leaves_out(entry.path, "not a regular file")
