"""Whether two names are one, on file systems that may ignore letter case."""

import os

from bytepair._system import identity
from bytepair._system.atomic import temporary_name


def folded(path: str) -> str:
    """Equal for all names that some file system takes for one.

    macOS also ignores how an accent is encoded, and Windows the dots and spaces at the end.
    """
    if not path.isascii():
        from unicodedata import normalize

        path = normalize("NFD", path).upper()
    return path.casefold().rstrip(". ")


def are_one_name(first: str, second: str) -> bool:
    """Whether writing one would replace the other. Neither need exist."""
    first, second = os.path.realpath(first), os.path.realpath(second)
    if first == second or folded(first) != folded(second):
        return first == second
    # Only the file system knows, so a file is made under one spelling and sought under the other.
    mark = temporary_name()
    probe, other = (
        os.path.join(os.path.dirname(path), mark + os.path.basename(path))
        for path in (first, second)
    )
    try:
        open(probe, "xb").close()
    except OSError:
        return True  # when in doubt, assume the clash, so that nothing is overwritten
    try:
        return os.path.exists(other) and identity(os.stat(probe)) == identity(os.stat(other))
    finally:
        os.unlink(probe)
