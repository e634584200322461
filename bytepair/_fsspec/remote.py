"""Reading a file on a server in few requests."""

import io
import shutil
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from bytepair._system.sources import FileSource

# Remote file systems read megabytes ahead by default, far more than a worker's seek needs.
BLOCK_SIZE = 64 << 10


class RemoteFile:
    """A file for which every read is a request, and whose server may have no ranges.

    Only a failed read shows that it has none. Reading in order then goes on in one long response,
    and reading after a seek in a temporary copy.
    """

    def __init__(self, file: Any, open_in_order: Callable[[], Any]) -> None:
        self._file, self._open_in_order = file, open_in_order
        self._size: int | None = file.size
        self._position, self._has_jumped, self._has_gone_back = 0, False, False
        # (position, bytes) of recent blocks. Three hold a stream's end, its header and its index.
        self._blocks = deque[tuple[int, bytes]](maxlen=3)

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            offset += self._download() if self._size is None else self._size
        elif whence == io.SEEK_CUR:
            offset += self._position
        self._has_jumped |= offset != self._position
        self._has_gone_back, self._position = offset < self._position, offset
        return offset

    def read(self, size: int) -> bytes:
        start, end = self._position, self._position + size
        for block_start, block in self._blocks:
            if block_start <= start and end <= block_start + len(block):
                break
        else:
            # Streams are found from the end, in small steps back. fsspec only reads ahead.
            block_start = max(min(start, end - BLOCK_SIZE), 0) if self._has_gone_back else start
            block = self._fetch(block_start, end)
            if block_start < start:
                self._blocks.append((block_start, block))
        data = block[start - block_start : end - block_start]
        self._position, self._has_gone_back = start + len(data), False
        return data

    def close(self) -> None:
        self._file.close()

    def _fetch(self, start: int, end: int) -> bytes:
        try:
            return self._read_between(start, end)
        except ValueError:  # how fsspec's HTTP files refuse a range
            if self._has_jumped:
                self._download()
            else:
                self._replace_file(self._open_in_order())
                self._read_between(0, start)
        return self._read_between(start, end)

    def _read_between(self, start: int, end: int) -> bytes:
        self._file.seek(start)
        return FileSource(self._file).read(end - start)

    def _download(self) -> int:
        with self._open_in_order() as response, ExitStack() as on_failure:
            copy = on_failure.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(response, copy)
            on_failure.pop_all()
        self._replace_file(copy)
        self._size = copy.tell()
        return self._size

    def _replace_file(self, file: Any) -> None:
        replaced, self._file = self._file, file
        replaced.close()
