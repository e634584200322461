"""The files that `bytepair::` opens."""

import io
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from typing import IO, Any

from fsspec.implementations.local import LocalFileOpener
from fsspec.spec import AbstractBufferedFile

from bytepair._file import BytepairFile
from bytepair._format.container import MAGIC, has_suffix
from bytepair._fsspec.remote import BLOCK_SIZE, RemoteFile
from bytepair._system.sources import FileSource


def open_to_read(target: Any, path: str, block_size: int | None = None, **options: Any) -> Any:
    """The stored bytes, in a file that can seek and has a position of its own."""
    open_target = partial(target.open, path, "rb", **options)
    file = open_target(block_size=BLOCK_SIZE if block_size is None else block_size)
    if isinstance(file, AbstractBufferedFile):
        return RemoteFile(file, partial(open_target, block_size=0))
    if isinstance(file, LocalFileOpener):
        vars(file).pop("close", None)  # blockcache:: sets a close() that raises for a local file
    if isinstance(file, io.BytesIO):
        # memory:// gives everyone the same object, and has just rewound it under any writer.
        file.seek(0, io.SEEK_END)
        return io.BytesIO(file.getvalue())
    return file


class OwningFile(BytepairFile):
    """Closes the file under it, since a caller of fsspec's open() gets only the outermost."""

    def _open(self, file: Any, action: str) -> IO[bytes]:
        if isinstance(file, LocalFileOpener) and action == "a":
            # Appending must get at Python's own file, to check its end and to bypass its buffer.
            self._opener, file = file, file.f  # the opener closes the file when it is collected
        self._owned_file = super()._open(file, action)
        return self._owned_file

    def flush(self) -> None:
        try:
            super().flush()
        except OSError:
            self.close()  # fsspec's `with` flushes first, and does not close if that fails
            raise


class TargetFile(OwningFile):
    """Has what fsspec expects of its files."""

    # The offset in the original from which tell() counts.
    start: Callable[[], int] = staticmethod(lambda: 0)
    after_close: Callable[[], object] = staticmethod(lambda: None)

    def tell(self) -> int:
        return super().tell() + self.start()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.after_close()

    @property
    def size(self) -> int:
        position = self.tell()
        size = self.seek(0, io.SEEK_END)
        self.seek(position)
        return size

    def commit(self) -> None:
        self.close()  # end the stream before the file is committed
        self._file.commit()  # type: ignore[attr-defined]

    def discard(self) -> None:
        with suppress(OSError):
            self.close()
        self._file.discard()  # type: ignore[attr-defined]


class Spool(io.BufferedWriter):
    """Holds stored bytes until a transaction commits them to `output`."""

    def __init__(self, output: AbstractContextManager[IO[bytes]]) -> None:
        descriptor, self._path = tempfile.mkstemp()  # named, so that it need not stay open
        super().__init__(io.FileIO(descriptor, "w"))
        self._output, self._remove = output, weakref.finalize(self, os.remove, self._path)

    def commit(self) -> None:
        self.close()
        with open(self._path, "rb") as file, self._output as output:
            shutil.copyfileobj(file, output)
        self._remove()

    def discard(self) -> None:
        self.close()
        self._remove()


class BlockFile(AbstractBufferedFile):  # type: ignore[misc]
    """What `blockcache::` needs: a file that reads through a cache, which it then replaces."""

    def __init__(self, system: Any, path: str, file: TargetFile, block_size: int | None) -> None:
        self._file = file
        super().__init__(system, path, block_size=block_size, size=file.size)

    def _fetch_range(self, start: int, end: int) -> bytes:
        self._file.seek(start)
        return self._file.read(end - start)

    def read(self, length: int | None = -1) -> bytes:
        # fsspec's cache marks a block as held before fetching it, and also marks one past the end.
        # Both marks are undone here, or it would serve zeros for them later.
        blocks: set[int] = getattr(self.cache, "blocks", set())
        if self.cache:  # its multi_fetcher opens the file anew for each read, and hides errors
            self.cache.multi_fetcher = None
        try:
            data: bytes = super().read(length)
        except BaseException:
            blocks.clear()
            raise
        blocks.discard(-(-self.size // self.blocksize))
        return data

    def close(self) -> None:
        with closing(self._file):
            super().close()


def is_other_data(name: str, stored: FileSource) -> bool:
    """True for a file such as _SUCCESS, which is not bytepair data and is not named so."""
    return not has_suffix(name) and stored.read(len(MAGIC)) != MAGIC
