"""The methods of `bytepair::` that list files, and give their originals' sizes."""

from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from fsspec.implementations.chained import ChainedFileSystem

from bytepair._errors import BytepairError
from bytepair._format.container import has_suffix
from bytepair._frames.seek import StreamMap
from bytepair._fsspec.files import is_other_data, open_to_read
from bytepair._fsspec.paths import as_decoded
from bytepair._fsspec.target import without_our_protocol
from bytepair._system.sources import FileSource

_Entry = dict[str, Any]


class ListingFileSystem(ChainedFileSystem):  # type: ignore[misc]
    _target: Any

    def info(self, path: str, **options: Any) -> _Entry:
        """The target's entry, with the original's size. A cut file is an error."""
        return self._with_original_size(self._target.info(self._strip_protocol(path), **options))

    def _with_original_size(self, entry: _Entry) -> _Entry:
        """A file that is not bytepair data, and is not named so, keeps its stored size."""
        name = entry["name"]
        # A listing calls every link "other". Opening a named pipe would wait for ever.
        if not (self._target.isfile(name) if entry.get("islink") else entry["type"] == "file"):
            return entry
        with closing(open_to_read(self._target, name)) as file:
            if is_other_data(name, source := FileSource(file)):
                return entry
            try:
                return {**entry, "size": StreamMap(source).clamp()}
            except BytepairError as error:
                raise type(error)(f"{name}: {error}") from None

    def ls(self, path: str, detail: bool = True, **options: Any) -> list[Any]:
        entries = self._target.ls(self._strip_protocol(path), detail=detail, **options)
        return [self._listed(entry) if detail else entry for entry in entries]

    def glob(self, path: str, *arguments: Any, **options: Any) -> Any:
        found = self._target.glob(without_our_protocol(path), *arguments, **options)
        return self._all_listed(found) if isinstance(found, dict) else [*map(as_decoded, found)]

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

    def du(self, path: str, total: bool = True, *arguments: Any, **options: Any) -> Any:
        names = self.find(path, *arguments, **options)
        sizes = {name: self._counted_size(name) for name in names}
        return sum(sizes.values()) if total else sizes

    def _counted_size(self, path: str) -> int:
        """The original's size; failing that, the stored size; and for a dangling link, zero."""
        entry: _Entry = {}
        with suppress(FileNotFoundError, PermissionError, BytepairError):
            entry = self._target.info(path)
            entry = self._with_original_size(entry)
        return entry.get("size") or 0
