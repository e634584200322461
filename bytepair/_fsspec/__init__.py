"""The fsspec file system behind `bytepair::` URLs. It shows each file as its original."""

import io
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache, partial
from typing import Any

import fsspec
from fsspec.implementations.local import LocalFileSystem
from fsspec.implementations.memory import MemoryFileSystem

from bytepair._errors import BytepairError
from bytepair._format.levels import DEFAULT_LEVEL
from bytepair._frames.ending import missing_end
from bytepair._frames.seek import streams_from_end
from bytepair._frames.settings import checked_settings
from bytepair._fsspec.copying import CopyingFileSystem
from bytepair._fsspec.files import BlockFile, Spool, TargetFile, open_to_read
from bytepair._fsspec.listing import ListingFileSystem
from bytepair._fsspec.paths import as_decoded
from bytepair._fsspec.target import local_output, store_of, storing, without_our_protocol
from bytepair._system.buffers import byte_view
from bytepair._system.sources import FileSource
from bytepair._vocabulary.vocabulary import Vocabulary

# These concern names and stored bytes, so the target answers them. They are set on the instance,
# since fsspec calls _parent, and _strip_protocol, on the class to parse a URL.
_TARGET_METHODS = (
    "_parent", "_isfilestore", "checksum", "created", "exists",
    "invalidate_cache", "isdir", "isfile", "lexists", "makedirs", "mkdir", "modified", "rm",
    "rm_file", "rmdir", "ukey",
)  # fmt: skip


def _call_with_target_paths(method: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    options = {name: without_our_protocol(value) for name, value in options.items()}
    return method(*map(without_our_protocol, arguments), **options)


def _target_path(target: Any, path: Any) -> Any:
    return as_decoded(target._strip_protocol(without_our_protocol(path)))


class BytepairFileSystem(CopyingFileSystem, ListingFileSystem):
    """Wraps a target file system, whose paths it takes.

    The target is `fs`, or else is made from `target_protocol` and `target_options`. `fo`, in which
    fsspec passes the path, is ignored. `level`, `threads`, `chunk_size`, `vocabulary` and `shapes`
    are as for bytepair.open(), and other `options` are fsspec's.

    info(), size() and du() give the original's size, or the stored size of a file such as _SUCCESS,
    which is not bytepair data and is not named so. A detailed listing opens only .bpe names, and
    gives the stored size of the others. For a cut or unreadable file, info() raises, a listing
    gives None if it is named .bpe, and du() counts the stored size.

    get(), put(), copy() and mv() raise shutil.SameFileError, before they write, if an output is an
    input or is that of two inputs. A local output is renamed into place once it is whole, and is no
    more open than its input or the file that it replaces. One that is read-only or is a live log
    raises OSError. For another store, put() compresses to a temporary file and uploads that. A
    recursive get() copies a file such as _SUCCESS as it is.

    A transaction holds back put() and written files until it commits. On the disk and in memory://
    it refuses mode "ab", which it could not undo. In that mode tell() counts from the original's
    size at opening, for which it reads the end of every stream; or from zero, if another appender
    was in the middle of a stream.
    """

    protocol = "bytepair"
    cachable = False

    def __init__(
        self,
        target_protocol: str | None = None,
        target_options: dict[str, Any] | None = None,
        fo: str | None = None,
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
        self._target, self.root_marker = fs, fs.root_marker
        self._settings = checked_settings(level, threads, chunk_size, vocabulary, shapes)
        for name in _TARGET_METHODS:
            setattr(self, name, partial(_call_with_target_paths, getattr(fs, name)))
        self._strip_protocol = partial(_target_path, fs)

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
        target = self._target
        wrap: Callable[[Any, str], TargetFile] = partial(TargetFile, **self._settings.options())
        if mode == "rb":
            file = wrap(open_to_read(target, path, block_size, **options), mode)
            return BlockFile(self, path, file, block_size) if is_for_blockcache else file
        # In a transaction, memory:// writes at once, and the disk's commit widens a private file.
        store = store_of(target, path)[0]
        if not autocommit and isinstance(store, LocalFileSystem | MemoryFileSystem):
            if mode == "ab":
                raise ValueError("a transaction cannot append, since it could not undo that")
            if mode == "xb" and self.exists(path):
                raise FileExistsError(path)
            return wrap(Spool(storing(target, path, None)), "wb")
        stored_size = target.size(path) if mode == "ab" and target.exists(path) else 0
        if (name := local_output(target, path)) is not None:
            file = wrap(name, mode)  # opened by name, so that all the rules of live files hold
            file.after_close = partial(store_of, target, path, clears_caches=True)
        else:
            if stored_size:
                with closing(open_to_read(target, path)) as old:
                    missing_end(FileSource(old), self._settings, None, is_writer_dead=False)
            options.update(block_size=block_size, autocommit=autocommit)
            file = wrap(target.open(path, mode, **options), mode)
        # This visits every stream, so it waits until tell() needs it.
        file.start = cache(partial(self._original_size_before, path, stored_size))
        return file

    def _original_size_before(self, path: str, end: int) -> int:
        """Zero if no stream ends there, as when another appender was at work."""
        if end:
            with suppress(BytepairError), closing(open_to_read(self._target, path)) as file:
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

    def touch(self, path: str, truncate: bool = True, **options: Any) -> None:
        if truncate or not self.exists(path):
            super().touch(path, **options)
        else:
            self._target.touch(self._strip_protocol(path), truncate=False, **options)
