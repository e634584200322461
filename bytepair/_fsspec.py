"""The fsspec file system behind `bytepair::` URLs. It shows each file as its original."""

import io
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import cache, partial
from typing import IO, Any

import fsspec
from fsspec.callbacks import DEFAULT_CALLBACK
from fsspec.core import OpenFile
from fsspec.implementations.cached import CachingFileSystem
from fsspec.implementations.chained import ChainedFileSystem
from fsspec.implementations.dirfs import DirFileSystem
from fsspec.implementations.local import LocalFileOpener, LocalFileSystem
from fsspec.implementations.memory import MemoryFileSystem
from fsspec.spec import AbstractBufferedFile, AbstractFileSystem
from fsspec.utils import isfilelike

from bytepair._errors import BytepairError
from bytepair._file import BytepairFile
from bytepair._format.container import MAGIC, has_suffix
from bytepair._format.levels import DEFAULT_LEVEL
from bytepair._frames.ending import missing_end
from bytepair._frames.seek import StreamMap, streams_from_end
from bytepair._frames.settings import Settings, checked_settings
from bytepair._frames.writer import FrameWriter
from bytepair._system import identity, make_folder_like, version
from bytepair._system.buffers import byte_view
from bytepair._system.remote import BLOCK_SIZE, RemoteFile
from bytepair._system.replacing import is_public, replacing
from bytepair._system.sinks import write_all
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary

_Entry = dict[str, Any]
_DISK = LocalFileSystem()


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
        self.close()  # or else the stream would have no end
        self._file.commit()  # type: ignore[attr-defined]

    def discard(self) -> None:
        with suppress(OSError):
            self.close()
        self._file.discard()  # type: ignore[attr-defined]


class _Spool(io.BufferedWriter):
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


class _BlockFile(AbstractBufferedFile):  # type: ignore[misc]
    """What `blockcache::` needs: a file that reads through a cache, which it then replaces."""

    def __init__(self, system: Any, path: str, file: _TargetFile, block_size: int | None) -> None:
        self._file = file
        super().__init__(system, path, block_size=block_size, size=file.size)

    def _fetch_range(self, start: int, end: int) -> bytes:
        self._file.seek(start)
        return self._file.read(end - start)

    def read(self, length: int | None = -1) -> bytes:
        # The cache notes a block before it has it, and one past the end. It would serve zeros.
        blocks: set[int] = getattr(self.cache, "blocks", set())
        if self.cache:  # this one opens the file anew for each read, and hides errors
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


def _beneath(system: Any, path: Any, forget: bool = False) -> tuple[Any, str]:
    """The file system and the path behind any wrappers. `forget` drops their cached copies."""
    path = system._strip_protocol(path)
    if isinstance(system, DirFileSystem):
        return _beneath(system.fs, system._join(path), forget)
    if isinstance(system, CachingFileSystem):
        if forget:
            with suppress(FileNotFoundError):
                os.remove(os.path.join(system.storage[-1], system.hash_name(path)))
        return _beneath(system.fs, path, forget)
    return system, path


def _holder(system: Any, path: Any) -> tuple[Any, str]:
    """The stored file that holds the path's data, which may be an archive."""
    system, path = _beneath(system, path)
    if isinstance(system, BytepairFileSystem):
        return _holder(system._target, path)
    if isinstance(archive := getattr(system, "of", None), OpenFile):
        return _holder(archive.fs, archive.path)
    return system, path


def _on_disk(system: Any, path: Any) -> list[str]:
    system, path = _holder(system, path)
    return [path] if isinstance(system, LocalFileSystem) else []


def _key(system: Any, path: str) -> Hashable:
    """Equal for all names of one file."""
    if not isinstance(system, LocalFileSystem):
        return id(system), path.rstrip("/")
    return identity(os.stat(path)) if os.path.exists(path) else os.path.realpath(path)


def _refuse_overlap(source: Any, destination: Any, pairs: list[tuple[Any, Any]]) -> None:
    """No output may be an input, or hold one, or be written from two."""
    names = (name for name, _ in pairs)
    inputs = {_key(*find(source, name)) for name in names for find in (_beneath, _holder)}
    written: dict[Hashable, Any] = {}
    for name, output in pairs:
        if (key := _key(*_beneath(destination, output))) in inputs:
            raise shutil.SameFileError(f"{output} is also an input, so it cannot be the output")
        if written.setdefault(key, name) != name:
            raise shutil.SameFileError(f"{output} is the output of both {written[key]} and {name}")


class _Rehearsal:
    """Stands in for a file system in fsspec's get, put or copy, and notes the pairs of names."""

    def __init__(self, system: Any) -> None:
        self._system, self.pairs = system, list[tuple[Any, Any]]()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._system, name)

    def cp_file(self, source: Any, destination: Any, **_: Any) -> None:
        self.pairs.append((source, destination))

    get_file = put_file = cp_file


def _make_folder(path: str, models: list[str]) -> None:
    if models and not is_public(models[0]) and not os.path.isdir(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        make_folder_like(models[0], path)
    os.makedirs(path, exist_ok=True)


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
        target_protocol: str | None = None,
        target_options: dict[str, Any] | None = None,
        fo: str | None = None,  # fsspec passes the path here too
        *,
        fs: Any = None,
        level: int = DEFAULT_LEVEL,
        threads: int = 1,
        chunk_size: int | None = None,
        vocabulary: Vocabulary | None = None,
        shapes: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        if fs is None:
            fs = fsspec.filesystem(target_protocol or "file", **(target_options or {}))
        elif target_protocol or target_options:
            raise ValueError("fs is the target, so no other may be named; use a bytepair:// URL")
        self._target = target = fs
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
        **options: Any,
    ) -> Any:
        is_for_blockcache = "size" in options and options.get("cache_type") == "none"
        options.pop("size", None)  # a caller knows the original's, which would mislead the target
        if mode not in ("rb", "wb", "xb", "ab"):
            raise ValueError(f"invalid mode: {mode!r}")
        if mode == "rb":
            file = self._open_to_read(path, block_size, **options)
            file = _TargetFile(file, mode, **self._options)
            return _BlockFile(self, path, file, block_size) if is_for_blockcache else file
        store = _beneath(self._target, path)[0]
        # In a transaction, memory:// writes at once, and the disk's commit widens a private file.
        if not autocommit and isinstance(store, LocalFileSystem | MemoryFileSystem):
            if mode == "ab":
                raise ValueError("a transaction cannot append, since it could not undo that")
            if mode == "xb" and self.exists(path):
                raise FileExistsError(path)
            return _TargetFile(_Spool(self._storing(path, [])), "wb", **self._options)
        options.update(block_size=block_size, autocommit=autocommit)
        if mode == "ab":
            return self._open_to_append(path, **options)
        return _TargetFile(self._target.open(path, mode, **options), mode, **self._options)

    def _open_to_read(self, path: str, block_size: int | None = None, **options: Any) -> Any:
        open_target = partial(self._target.open, path, "rb", **options)
        file = open_target(block_size=BLOCK_SIZE if block_size is None else block_size)
        if isinstance(file, AbstractBufferedFile):
            return RemoteFile(file, partial(open_target, block_size=0))
        if isinstance(file, LocalFileOpener):
            vars(file).pop("close", None)  # blockcache's raises, and has cached nothing of it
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

    def pipe_file(self, path: str, value: Any, *arguments: Any, **options: Any) -> None:
        with byte_view(value) as view:  # a wrong type must not empty the file
            super().pipe_file(path, view, *arguments, **options)

    @contextmanager
    def _storing(self, path: str, sources: list[str], **options: Any) -> Iterator[IO[bytes]]:
        """A file for stored bytes. The target is touched only if the block succeeds."""
        store, name = _beneath(self._target, path)
        if isinstance(store, LocalFileSystem):
            if store.auto_mkdir:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            with replacing(name, sources) as file:
                yield file
        else:
            with tempfile.TemporaryDirectory() as folder:
                with replacing(whole := os.path.join(folder, "whole"), sources) as file:
                    yield file
                store.put_file(whole, name, **options)
        _beneath(self._target, path, forget=True)

    def _planned(
        self, method: Any, source: Any, destination: Any, *arguments: Any, **options: Any
    ) -> tuple[list[Any], list[Any]]:
        """The inputs and the outputs of fsspec's `method`, checked before any is written."""
        method(
            rehearsal := _Rehearsal(self._target), *_without_our_protocol([*arguments]), **options
        )
        _refuse_overlap(source, destination, rehearsal.pairs)
        return [pair[0] for pair in rehearsal.pairs], [pair[1] for pair in rehearsal.pairs]

    def get(
        self,
        rpath: Any,
        lpath: Any,
        recursive: bool = False,
        callback: Any = DEFAULT_CALLBACK,
        maxdepth: int | None = None,
        **options: Any,
    ) -> None:
        plan = partial(self._planned, AbstractFileSystem.get, self._target, _DISK, rpath, lpath)
        super().get(*plan(recursive, maxdepth=maxdepth, **options), callback=callback, **options)

    def put(
        self,
        lpath: Any,
        rpath: Any,
        recursive: bool = False,
        callback: Any = DEFAULT_CALLBACK,
        maxdepth: int | None = None,
        **options: Any,
    ) -> None:
        plan = partial(self._planned, AbstractFileSystem.put, _DISK, self._target, lpath, rpath)
        super().put(*plan(recursive, maxdepth=maxdepth, **options), callback=callback, **options)

    def copy(
        self,
        path1: Any,
        path2: Any,
        recursive: bool = False,
        maxdepth: int | None = None,
        on_error: str | None = None,
        **options: Any,
    ) -> None:
        target = self._target
        names = self._planned(
            AbstractFileSystem.copy, target, target, path1, path2, recursive, maxdepth
        )
        # A remote store may copy many files at once.
        is_plain = _beneath(target, "")[0] is target and not isinstance(target, LocalFileSystem)
        copy = target.copy if is_plain else super().copy
        copy(*names, recursive=recursive, on_error=on_error, **options)

    def mv(self, path1: Any, path2: Any, *arguments: Any, **options: Any) -> None:
        target = self._target
        path1, path2 = _without_our_protocol([path1, path2])
        if type(_beneath(target, "")[0]).mv is not AbstractFileSystem.mv:  # it can rename
            if not isinstance(path1, list) and not isinstance(path2, list):
                _refuse_overlap(target, target, [(path1, path2)])
            target.mv(path1, path2, *arguments, **options)
            return
        # fsspec's own mv removes all that path1 matches afterwards, even what it did not copy.
        sources, outputs = self._planned(
            AbstractFileSystem.copy, target, target, path1, path2, *arguments, **options
        )
        self.copy(sources, outputs, on_error="raise")
        for name in sorted(set(sources), reverse=True):
            if target.isfile(name):
                target.rm_file(name)
            elif target.isdir(name) and not target.ls(name):
                target.rmdir(name)

    def get_file(
        self,
        rpath: Any,
        lpath: Any = None,
        callback: Any = DEFAULT_CALLBACK,
        outfile: Any = None,
        **options: Any,
    ) -> None:
        rpath = self._strip_protocol(rpath)
        output: AbstractContextManager[Any] = nullcontext(lpath if outfile is None else outfile)
        if outfile is None and not isfilelike(lpath):
            lpath, sources = _DISK._strip_protocol(lpath), _on_disk(self._target, rpath)
            _refuse_overlap(self._target, _DISK, [(rpath, lpath)])
            if self.isdir(rpath):
                _make_folder(lpath, sources)
                return
            os.makedirs(os.path.dirname(lpath), exist_ok=True)
            output = replacing(lpath, sources)
        with self.open(rpath, "rb", **options) as source, output as file:
            callback.set_size(getattr(source, "size", None))
            while data := source.read(self.blocksize):
                write_all(file, data)
                callback.relative_update(len(data))

    def put_file(
        self,
        lpath: Any,
        rpath: Any,
        callback: Any = DEFAULT_CALLBACK,
        mode: str = "overwrite",
        **options: Any,
    ) -> None:
        lpath, rpath = os.fspath(lpath), self._strip_protocol(rpath)
        _refuse_overlap(_DISK, self._target, [(lpath, rpath)])
        if mode == "create" and self.exists(rpath):
            raise FileExistsError(rpath)
        if os.path.isdir(lpath):
            self._copy_folder(rpath, [lpath])
            return
        with open(lpath, "rb") as source, ExitStack() as stack:
            before = os.fstat(source.fileno())
            callback.set_size(before.st_size)
            self.makedirs(self._parent(rpath), exist_ok=True)
            output = self._storing(rpath, [lpath], **options)
            file = stack.enter_context(_Spool(output) if self._intrans else output)
            # Unlike a file object, this does not end the stream after an error.
            writer = FrameWriter(file.write, checked_settings(**self._options))
            stack.callback(writer.close)
            while data := source.read(self.blocksize):
                callback.relative_update(writer.write(data))
            # A size under /sys is a guess, so only a file that has changed counts as cut.
            if writer.size < before.st_size and version(os.fstat(source.fileno())) != version(
                before
            ):
                raise OSError(f"{lpath} was cut short while it was read")
            writer.finish()
            if self._intrans:
                self.transaction.files.append(file)

    def cp_file(self, path1: Any, path2: Any, **options: Any) -> None:
        path1, path2 = _without_our_protocol([path1, path2])
        _refuse_overlap(self._target, self._target, [(path1, path2)])
        store, source = _beneath(self._target, path1)
        if not isinstance(store, LocalFileSystem):
            self._target.cp_file(path1, path2, **options)
            _beneath(self._target, path2, forget=True)
        elif os.path.isdir(source):
            self._copy_folder(path2, [source])
        elif not os.path.isfile(source):  # a recursive copy passes over this error
            raise FileNotFoundError(source)
        else:
            with open(source, "rb") as file, self._storing(path2, [source]) as output:
                shutil.copyfileobj(file, output)

    def _copy_folder(self, path: str, models: list[str]) -> None:
        store, name = _beneath(self._target, path)
        if isinstance(store, LocalFileSystem):
            _make_folder(name, models)
        else:
            self.makedirs(path, exist_ok=True)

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
    "_isfilestore", "checksum", "created", "exists", "invalidate_cache", "isdir", "isfile",
    "lexists", "makedirs", "mkdir", "modified", "rm", "rm_file", "rmdir", "ukey",
):  # fmt: skip
    _pass_to_target(_name)
