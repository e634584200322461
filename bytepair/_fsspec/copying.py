"""The methods of `bytepair::` that copy and move. fsspec's own can lose or leak a file."""

import os
import shutil
from collections.abc import Hashable
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import IO, Any

from fsspec.callbacks import DEFAULT_CALLBACK
from fsspec.core import OpenFile
from fsspec.implementations.local import LocalFileSystem
from fsspec.spec import AbstractFileSystem
from fsspec.utils import isfilelike

from bytepair._format.container import has_suffix
from bytepair._frames.settings import Settings
from bytepair._frames.writer import FrameWriter
from bytepair._fsspec.files import Spool, is_other_data, open_to_read
from bytepair._fsspec.target import store_of, storing, without_our_protocol
from bytepair._system import identity, is_public, make_folder_like, version
from bytepair._system.replacing import replacing
from bytepair._system.sinks import write_all
from bytepair._system.sources import FileSource

_DISK = LocalFileSystem()


def _container(system: Any, path: Any) -> tuple[Any, str]:
    """The stored file that holds the path's data, which may be an archive."""
    system, path = store_of(system, path)
    if isinstance(system, CopyingFileSystem):
        return _container(system._target, path)
    if isinstance(archive := getattr(system, "of", None), OpenFile):
        return _container(archive.fs, archive.path)
    return system, path


def _key(system: Any, path: str) -> Hashable:
    """Equal for all names of one file."""
    if not isinstance(system, LocalFileSystem):
        return id(system), path.rstrip("/")
    return identity(os.stat(path)) if os.path.exists(path) else os.path.realpath(path)


def _refuse_overlap(source: Any, destination: Any, pairs: list[tuple[Any, Any]]) -> None:
    """No output may be an input, or an archive that holds one, or be written from two inputs."""
    names = (name for name, _ in pairs)
    inputs = {_key(*find(source, name)) for name in names for find in (store_of, _container)}
    written: dict[Hashable, Any] = {}
    for name, output in pairs:
        if (key := _key(*store_of(destination, output))) in inputs:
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


def _plan(
    method: str, source: Any, destination: Any, *arguments: Any, **options: Any
) -> tuple[list[Any], list[Any]]:
    """The inputs and the outputs of fsspec's `method`, checked before any is written."""
    rehearsal = _Rehearsal(destination if source is _DISK else source)
    getattr(AbstractFileSystem, method)(rehearsal, *without_our_protocol([*arguments]), **options)
    _refuse_overlap(source, destination, rehearsal.pairs)
    return [pair[0] for pair in rehearsal.pairs], [pair[1] for pair in rehearsal.pairs]


def _copy_folder(source: str | None, destination: Any, path: str) -> None:
    """Make the folder. On the disk, a new one is no more open than `source`."""
    store, name = store_of(destination, path)
    is_new_and_local = isinstance(store, LocalFileSystem) and not os.path.isdir(name)
    if is_new_and_local and source is not None and not is_public(source):
        os.makedirs(os.path.dirname(name), exist_ok=True)
        make_folder_like(source, name)
    destination.makedirs(path, exist_ok=True)


class CopyingFileSystem(AbstractFileSystem):  # type: ignore[misc]
    _target: Any
    _settings: Settings

    def get(
        self,
        rpath: Any,
        lpath: Any,
        recursive: bool = False,
        callback: Any = DEFAULT_CALLBACK,
        maxdepth: int | None = None,
        **options: Any,
    ) -> None:
        plan = partial(_plan, "get", self._target, _DISK, rpath, lpath)
        names = plan(recursive, maxdepth=maxdepth, **options)
        super().get(*names, callback=callback, copies_other_data=recursive, **options)

    def put(
        self,
        lpath: Any,
        rpath: Any,
        recursive: bool = False,
        callback: Any = DEFAULT_CALLBACK,
        maxdepth: int | None = None,
        **options: Any,
    ) -> None:
        plan = partial(_plan, "put", _DISK, self._target, lpath, rpath)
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
        names = _plan("copy", target, target, path1, path2, recursive, maxdepth)
        # A remote store with no wrapper gets the whole list, since it may copy many files at once.
        is_plain = store_of(target, "")[0] is target and not isinstance(target, LocalFileSystem)
        copy = target.copy if is_plain else super().copy
        copy(*names, recursive=recursive, on_error=on_error, **options)

    def mv(self, path1: Any, path2: Any, *arguments: Any, **options: Any) -> None:
        target = self._target
        path1, path2 = without_our_protocol([path1, path2])
        if type(store_of(target, "")[0]).mv is not AbstractFileSystem.mv:  # it can rename
            if not isinstance(path1, list) and not isinstance(path2, list):
                _refuse_overlap(target, target, [(path1, path2)])
            target.mv(path1, path2, *arguments, **options)
            return
        # fsspec's own mv removes all that path1 matches afterwards, even what it did not copy.
        sources, outputs = _plan("copy", target, target, path1, path2, *arguments, **options)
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
        copies_other_data: bool = False,
        **options: Any,
    ) -> None:
        rpath = self._strip_protocol(rpath)
        output: AbstractContextManager[Any] = nullcontext(lpath if outfile is None else outfile)
        if outfile is None and not isfilelike(lpath):
            lpath, (store, name) = _DISK._strip_protocol(lpath), _container(self._target, rpath)
            local_source = name if isinstance(store, LocalFileSystem) else None
            _refuse_overlap(self._target, _DISK, [(rpath, lpath)])
            if self.isdir(rpath):
                _copy_folder(local_source, _DISK, lpath)
                return
            os.makedirs(os.path.dirname(lpath), exist_ok=True)
            output = replacing(lpath, local_source)
        system = self._target if copies_other_data and self._holds_other_data(rpath) else self
        with system.open(rpath, "rb", **options) as source, output as file:
            callback.set_size(getattr(source, "size", None))
            while data := source.read(self.blocksize):
                write_all(file, data)
                callback.relative_update(len(data))

    def _holds_other_data(self, path: str) -> bool:
        if has_suffix(path):  # without a request to the store
            return False
        with closing(open_to_read(self._target, path)) as file:
            return is_other_data(path, FileSource(file))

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
            _copy_folder(lpath, self._target, rpath)
            return
        output = storing(self._target, rpath, lpath, **options)
        with open(lpath, "rb") as source:
            self.makedirs(self._parent(rpath), exist_ok=True)
            with Spool(output) if self._intrans else output as file:
                self._compress(source, file, callback)
        if self._intrans:
            self.transaction.files.append(file)

    def _compress(self, source: IO[bytes], file: IO[bytes], callback: Any) -> None:
        """Unlike a BytepairFile, this does not end the stream after an error."""
        before = os.fstat(source.fileno())
        callback.set_size(before.st_size)
        with closing(FrameWriter(file.write, self._settings)) as writer:
            while data := source.read(self.blocksize):
                callback.relative_update(writer.write(data))
            # A size under /sys is a guess, so only a file that has changed counts as cut.
            has_changed = version(os.fstat(source.fileno())) != version(before)
            if has_changed and writer.size < before.st_size:
                raise OSError(f"{source.name} was cut short while it was read")
            writer.finish()

    def cp_file(self, path1: Any, path2: Any, **options: Any) -> None:
        path1, path2 = without_our_protocol([path1, path2])
        _refuse_overlap(self._target, self._target, [(path1, path2)])
        store, source = store_of(self._target, path1)
        if not isinstance(store, LocalFileSystem):
            self._target.cp_file(path1, path2, **options)
            store_of(self._target, path2, clears_caches=True)
        elif os.path.isdir(source):
            _copy_folder(source, self._target, path2)
        elif not os.path.isfile(source):  # a recursive copy passes over this error
            raise FileNotFoundError(source)
        else:
            with open(source, "rb") as file, storing(self._target, path2, source) as output:
                shutil.copyfileobj(file, output)
