"""Writing to files that may take less than they are given, or not be ready."""

import errno
import io
from typing import IO

from bytepair._system import check_for_closed_pipe, wait_until_ready
from bytepair._system.buffers import Bytes


def wait_for(file: IO[bytes], writing: bool) -> None:
    try:
        descriptor = file.fileno()
    except (AttributeError, OSError):
        raise BlockingIOError(
            errno.EAGAIN, "the file is not ready, and has no descriptor"
        ) from None
    wait_until_ready(descriptor, writing=writing)


def write_all(file: IO[bytes], data: Bytes) -> None:
    """Write to a file that may take less than it is given."""
    while data:
        try:
            written = file.write(data)
        except BlockingIOError as error:
            written = getattr(error, "characters_written", 0)
            wait_for(file, writing=True)
        except OSError as error:
            check_for_closed_pipe(file, error)
            raise
        if written is None:
            # From a raw file, None means "not ready". Any other that gives None has taken it all.
            if not isinstance(file, io.RawIOBase):
                return
            wait_for(file, writing=True)
        elif written >= len(data):
            return
        else:
            data = memoryview(data)[written:]


def flush_all(file: IO[bytes]) -> None:
    while True:
        try:
            return file.flush()
        except BlockingIOError:
            wait_for(file, writing=True)
        except OSError as error:
            check_for_closed_pipe(file, error)
            raise
