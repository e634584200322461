"""The regular files under a folder."""

import os
import stat
from collections.abc import Callable, Container, Iterator

from bytepair._cli.files.inputs import STANDARD, Identity
from bytepair._system import identity, is_link
from bytepair._system.atomic import is_temporary_name

SEPARATORS = os.sep + (os.altsep or "")


def is_folder(operand: str) -> bool:
    return operand != STANDARD and os.path.isdir(operand)


def walk(
    top: str,
    left_out: Container[Identity],
    report: Callable[[OSError], object],
    enters: Callable[[str], bool] = lambda name: True,
    leaves_out: Callable[[str, str], object] = lambda path, what: None,
) -> Iterator[tuple[str, os.stat_result]]:
    """Each path and status in order of name, through no link, going on past any error.

    os.walk would hide what it cannot examine, and recurse once for each level.
    """
    waiting: list[os.DirEntry[str]] = []

    def enter(folder: str) -> None:
        try:
            with os.scandir(folder) as entries:
                waiting.extend(sorted(entries, key=lambda entry: entry.name, reverse=True))
        except OSError as error:
            report(error)

    enter(top)
    while waiting:
        if is_temporary_name((entry := waiting.pop()).name):
            leaves_out(entry.path, "an unfinished output")
            continue
        try:
            status = os.lstat(entry.path)  # on Windows the entry's own has no identity
        except OSError as error:
            report(error)
            continue
        if identity(status) in left_out:
            continue
        if is_link(status):
            leaves_out(entry.path, "a symbolic link")
        elif stat.S_ISREG(status.st_mode):
            yield entry.path, status
        elif not stat.S_ISDIR(status.st_mode):
            leaves_out(entry.path, "not a regular file")
        elif enters(entry.name):
            enter(entry.path)
