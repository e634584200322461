"""Reading a file that was opened only for writing, as `>>` opens it."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from bytepair._system import has_record_lock, path_of


def name_of(file: IO[bytes]) -> str:
    """A path of the file, for messages; or a placeholder if it has none."""
    if isinstance(name := getattr(file, "name", None), str | bytes) and os.path.isfile(name):
        return os.fsdecode(name)
    with suppress(AttributeError, OSError):
        return os.path.realpath(path_of(file.fileno()))
    return "FILE"


@contextmanager
def reader_of(file: IO[bytes]) -> Iterator[IO[bytes] | None]:
    """This file if it is readable, or else the same one opened anew; None if neither works."""
    # A wrapper of Python's open() passes `raw` on. fsspec's files all claim to be readable.
    is_on_disk = isinstance(getattr(file, "raw", file), io.FileIO)
    if getattr(file, "mode", None) not in ("ab", "wb") and getattr(file, "readable", bool)():
        yield file
    elif not (is_on_disk and os.path.isfile(path := path_of(file.fileno()))):
        yield None
    else:
        try:
            reader = io.FileIO(path)
        except OSError as error:
            cause = f"cannot append, since its end cannot be checked: {error.strerror}"
            raise OSError(error.errno, cause, name_of(file)) from None
        try:
            yield reader
        finally:
            if has_record_lock(file.fileno()):  # closing any descriptor would end the caller's lock
                from weakref import finalize

                finalize(file, reader.close)
            else:
                reader.close()
