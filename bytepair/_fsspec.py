"""The fsspec file system behind `bytepair::` URLs. It shows each file as its original."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import cache, partial
from typing import IO, Any

import fsspec
from fsspec.implementations.chained import ChainedFileSystem
from fsspec.implementations.local import LocalFileSystem
from fsspec.spec import AbstractBufferedFile

from bytepair._errors import BytepairError
from bytepair._file import BytepairFile
from bytepair._format.container import MAGIC, has_suffix
from bytepair._format.levels import DEFAULT_LEVEL
from bytepair._frames.ending import missing_end
from bytepair._frames.seek import StreamMap, streams_from_end
from bytepair._frames.settings import Settings, checked_settings
from bytepair._system.remote import BLOCK_SIZE, RemoteFile
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary

_Entry = dict[str, Any]


class _TargetFile(BytepairFile):
    """Owns the file under it, and has what fsspec expects of its files."""

    def __init__(
        self, file: IO[bytes], mode: str, start: Callable[[], int] = lambda: 0, **options: Any
    ) -> None:
        """`start` gives the offset in the original from which the file counts."""
        with ExitStack() as on_failure:
            on_failure.callback(file.close)
            super().__init__(file, mode, **options)
            on_failure.pop_all()
        self._owned_file, self._start = file, start

    def tell(self) -> int:
        return super().tell() + self._start()

    @property
    def size(self) -> int:
        position = self.tell()
        size = self.seek(0, io.SEEK_END)
        self.seek(position)
        return size

    def commit(self) -> None:
        self._file.commit()  # type: ignore[attr-defined]

    def discard(self) -> None:
        self._file.discard()  # type: ignore[attr-defined]


def _without_our_protocol(path: Any) -> Any:
    """All else stays, since a last slash matters to a copy and to a web server."""
    if isinstance(path, list):
        return [_without_our_protocol(item) for item in path]
    if isinstance(path, str):
        return path.removeprefix("bytepair://").removeprefix("bytepair::")
    return path


class BytepairFileSystem(ChainedFileSystem):  # type: ignore[misc]
    """Paths are the target file system's. The options are those of bytepair.open."""

    protocol = "bytepair"
    cachable = False

    def __init__(
        self,
        target_protocol: str = "file",
        target_options: dict[str, Any] | None = None,
        fo: str | None = None,  # fsspec passes the path here too
        *,
        level: int = DEFAULT_LEVEL,
        threads: int = 1,
        chunk_size: int | None = None,
        vocabulary: Vocabulary | None = None,
        shapes: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._target = target = fsspec.filesystem(target_protocol, **(target_options or {}))
        self._options = checked_settings(level, threads, chunk_size, vocabulary, shapes)._asdict()
        # fsspec calls these on the class to parse a URL, so only an instance can have the target's.
        self._strip_protocol = partial(_call_with_target_paths, target._strip_protocol)
        self._parent = partial(_call_with_target_paths, target._parent)
        self.root_marker = target.root_marker

    def unstrip_protocol(self, name: str) -> str:
        path = self._strip_protocol(name)
        if isinstance(self._target, LocalFileSystem):
            return f"bytepair://{path}"  # fsspec's generic file system takes no chains
        return f"bytepair::{self._target.unstrip_protocol(path)}"

    def _open(
        self,
        path: str,
        mode: str = "rb",
        block_size: int | None = None,
        autocommit: bool = True,
        size: int | None = None,  # a caller knows the original's, which would mislead the target
        **options: Any,
    ) -> BytepairFile:
        if mode not in ("rb", "wb", "xb", "ab"):
            raise ValueError(f"invalid mode: {mode!r}")
        if mode == "rb":
            file = self._open_to_read(path, block_size, **options)
            return _TargetFile(file, mode, **self._options)
        options.update(block_size=block_size, autocommit=autocommit)
        if mode == "ab":
            return self._open_to_append(path, **options)
        return _TargetFile(self._target.open(path, mode, **options), mode, **self._options)

    def _open_to_read(self, path: str, block_size: int | None = None, **options: Any) -> Any:
        open_target = partial(self._target.open, path, "rb", **options)
        file = open_target(block_size=BLOCK_SIZE if block_size is None else block_size)
        if isinstance(file, AbstractBufferedFile):
            return RemoteFile(file, partial(open_target, block_size=0))
        if isinstance(file, io.BytesIO):
            # memory:// gives everyone the same object, and has just rewound it under any writer.
            file.seek(0, io.SEEK_END)
            return io.BytesIO(file.getvalue())
        return file

    def _open_to_append(self, path: str, **options: Any) -> BytepairFile:
        # A local file is opened to read too, so that its end is checked under the appenders' lock.
        is_local = isinstance(self._target, LocalFileSystem)
        stored_size = self._target.size(path) if self._target.exists(path) else 0
        if stored_size and not is_local:
            with closing(self._open_to_read(path)) as existing:
                missing_end(FileSource(existing), Settings(**self._options), is_writer_dead=False)
        file = self._target.open(path, "a+b" if is_local else "ab", **options)
        # This visits every stream, so it waits until tell() needs it.
        start = cache(partial(self._original_size_before, path, stored_size))
        return _TargetFile(file, "ab", start, **self._options)

    def _original_size_before(self, path: str, end: int) -> int:
        """Zero if no stream ends there, as when another appender was at work."""
        if end:
            with suppress(BytepairError), closing(self._open_to_read(path)) as file:
                streams = streams_from_end(FileSource(file), end)
                return sum(stream.original_size for stream in streams)
        return 0

    def cat_file(
        self, path: str, start: int | None = None, end: int | None = None, **options: Any
    ) -> bytes:
        """The bounds are a slice's. fsspec's own method reads on to the end if they cross."""
        with self.open(path, "rb", **options) as file:
            if start:
                file.seek(start, io.SEEK_SET if start > 0 else io.SEEK_END)
            if end is not None and end < 0:
                end += file.size
            data: bytes = file.read(None if end is None else max(end - file.tell(), 0))
            return data

    def touch(self, path: str, truncate: bool = True, **options: Any) -> None:
        if truncate or not self.exists(path):
            super().touch(path, **options)
        else:
            self._target.touch(self._strip_protocol(path), truncate=False, **options)

    def info(self, path: str, **options: Any) -> _Entry:
        """The target's entry, with the original's size. A cut file is an error."""
        return self._with_original_size(self._target.info(self._strip_protocol(path), **options))

    def _with_original_size(self, entry: _Entry) -> _Entry:
        """A file that is not bytepair data, and is not named so, keeps its stored size."""
        name = entry["name"]
        # A listing calls every link "other". Opening a named pipe would wait for ever.
        if not (self._target.isfile(name) if entry.get("islink") else entry["type"] == "file"):
            return entry
        with closing(self._open_to_read(name)) as file:
            source = FileSource(file)
            if not has_suffix(name) and source.read(len(MAGIC)) != MAGIC:
                return entry
            try:
                return {**entry, "size": StreamMap(source).clamp()}
            except BytepairError as error:
                raise type(error)(f"{name}: {error}") from None

    def ls(self, path: str, detail: bool = True, **options: Any) -> list[Any]:
        entries = self._target.ls(self._strip_protocol(path), detail=detail, **options)
        return [self._listed(entry) if detail else entry for entry in entries]

    def glob(self, path: str, maxdepth: int | None = None, **options: Any) -> Any:
        return self._all_listed(
            self._target.glob(_without_our_protocol(path), maxdepth=maxdepth, **options)
        )

    def find(self, path: str, *arguments: Any, **options: Any) -> Any:
        found = self._target.find(self._strip_protocol(path), *arguments, **options)
        return self._all_listed(found)

    def walk(self, path: str, *arguments: Any, **options: Any) -> Iterator[Any]:
        levels = self._target.walk(self._strip_protocol(path), *arguments, **options)
        return ((root, folders, self._all_listed(files)) for root, folders, files in levels)

    def _all_listed(self, found: list[str] | dict[str, _Entry]) -> Any:
        if isinstance(found, dict):
            return {name: self._listed(entry) for name, entry in found.items()}
        return found

    def _listed(self, entry: _Entry) -> _Entry:
        """A directory may hold anything, so only names that end in .bpe are opened for a size."""
        if not has_suffix(entry.get("name", "")):  # find() may give an empty entry
            return entry
        try:
            return self._with_original_size(entry)
        except (BytepairError, OSError):  # one unfinished or locked file must not hide the others
            return {**entry, "size": None}

    def du(
        self,
        path: str,
        total: bool = True,
        maxdepth: int | None = None,
        withdirs: bool = False,
        **options: Any,
    ) -> int | dict[str, int]:
        names = self.find(path, maxdepth=maxdepth, withdirs=withdirs, **options)
        sizes = {name: self._counted_size(name) for name in names}
        return sum(sizes.values()) if total else sizes

    def _counted_size(self, path: str) -> int:
        """The original's size; failing that, the stored size; and for a dangling link, zero."""
        entry: _Entry = {}
        with suppress(FileNotFoundError, PermissionError, BytepairError):
            entry = self._target.info(path)
            entry = self._with_original_size(entry)
        return entry.get("size") or 0


def _call_with_target_paths(method: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    options = {name: _without_our_protocol(value) for name, value in options.items()}
    return method(*map(_without_our_protocol, arguments), **options)


def _pass_to_target(name: str) -> None:
    def method(self: BytepairFileSystem, *arguments: Any, **options: Any) -> Any:
        return _call_with_target_paths(getattr(self._target, name), *arguments, **options)

    setattr(BytepairFileSystem, name, method)


# These concern names and stored bytes, so they need not decode a file.
for _name in (
    "_isfilestore", "checksum", "copy", "cp_file", "created", "exists", "invalidate_cache",
    "isdir", "isfile", "lexists", "makedirs", "mkdir", "modified", "mv", "rm", "rm_file", "rmdir",
    "ukey",
):  # fmt: skip
    _pass_to_target(_name)
