"""Trained vocabularies, which compress short records."""

import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Self

from bytepair import _core
from bytepair._checks import checked_max_size
from bytepair._errors import BytepairError, UnusableInputError
from bytepair._format.container import MAX_CHUNK_SIZE, VOCABULARY_ID_SIZE
from bytepair._system import is_public
from bytepair._system.buffers import Buffer, byte_view
from bytepair._system.replacing import FilePath, save_file
from bytepair._system.sources import read_file
from bytepair._vocabulary.file import MAX_FILE_SIZE, parse_vocabulary
from bytepair._vocabulary.tokens import join_tokens, spell_tokens


def _as_bytes(data: Buffer) -> bytes:
    return bytes(byte_view(data))


class Vocabulary:
    """An immutable table of tokens. Ids 0 to 255 are the bytes, and each later one joins two.

    Make one with train(), load() or from_bytes(). Threads may share it, and it pickles.

    Too few samples, input past a limit and an id with no token each raise an error that is both a
    BytepairError and a ValueError.

    Tokens are pieces of the samples. So save() and export() keep the access of a file that they
    replace, and write a private file if this was loaded from one that not everyone may read.
    """

    _file: bytes
    _size: int
    _loaded: _core.LoadedVocabulary
    _is_private = False  # its tokens are text from a file that not everyone may read

    def __init__(self) -> None:
        raise TypeError("make a Vocabulary with train(), load() or from_bytes()")

    @classmethod
    def train(cls, samples: Iterable[Buffer], size: int) -> Self:
        """Merge the most frequent pair until there are exactly `size` tokens, the bytes included.

        `samples` may total 128 MiB. Merges never cross from one of them to the next.
        """
        from bytepair._vocabulary.training import Samples, checked_size

        size = checked_size(size)
        return cls.from_bytes(Samples(samples).train(size))

    @classmethod
    def from_bytes(cls, data: Buffer) -> Self:
        """Read `data`, the content of a .bpv file."""
        self = cls.__new__(cls)
        self._file = _as_bytes(data)
        body, self._size = parse_vocabulary(self._file)
        try:
            self._loaded = _core.LoadedVocabulary(body, self._size)
        except ValueError as cause:
            raise BytepairError(f"invalid vocabulary: {cause}") from None
        return self

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read the .bpv file at `path`."""
        self = cls.from_bytes(read_file(path, MAX_FILE_SIZE))
        self._is_private = not is_public(path)
        return self

    def to_bytes(self) -> bytes:
        """The content of a .bpv file."""
        return self._file

    def save(self, path: FilePath) -> None:
        """Write a .bpv file to `path`."""
        save_file(path, self._file, self._is_private)

    def export(self, path: FilePath) -> None:
        """Write to `path` a Hugging Face tokenizer.json that gives the same ids as encode()."""
        from bytepair._vocabulary.export import tokenizer_json

        save_file(path, tokenizer_json(self._loaded.merges()), self._is_private)

    @cached_property
    def id(self) -> str:
        """Sixteen hexadecimal digits of the content's hash. Compressed files name it by these."""
        import hashlib

        return hashlib.sha256(self._file).digest()[:VOCABULARY_ID_SIZE].hex()

    def encode(self, data: Buffer) -> list[int]:
        """The ids that result from applying the merges in order to `data`, of at most 64 MiB."""
        data = data if type(data) is bytes else _as_bytes(data)
        if len(data) > MAX_CHUNK_SIZE:
            raise UnusableInputError(
                f"cannot encode {len(data)} bytes at once; the limit is {MAX_CHUNK_SIZE} (64 MiB)"
            )
        return self._loaded.encode(data)

    def decode(self, ids: Iterable[int]) -> bytes:
        """The bytes that `ids` stand for."""
        return join_tokens(self._tokens, ids, f": ids are 0 to {self._size - 1}")

    def compress(self, record: Buffer) -> bytes:
        """Pack `record` bare, with no checksum and no id. It grows by at most one byte."""
        return self._loaded.compress(record if type(record) is bytes else _as_bytes(record))

    def decompress(self, packed: Buffer, max_size: int | None = None) -> bytes:
        """The original of `packed`, a bare record. One longer than `max_size` is an error.

        Damage or another vocabulary may give wrong bytes.
        """
        packed = packed if type(packed) is bytes else _as_bytes(packed)
        limit = sys.maxsize if max_size is None else checked_max_size(max_size)
        try:
            record = self._loaded.decompress(packed, limit)
        except ValueError as cause:
            raise BytepairError(f"damaged record: {cause}") from None
        if record is None:
            raise BytepairError(f"the record is longer than max_size, {limit}")
        return record

    def compress_many(self, records: Iterable[Buffer], *, threads: int = 1) -> list[bytes]:
        """As compress() for each of `records`, on `threads`. An error names the record's index."""
        from bytepair._vocabulary.batches import map_in_batches

        return map_in_batches(
            "record",
            records,
            threads,
            as_bytes=_as_bytes,
            do_many=self._loaded.compress_many,
            do_one=self.compress,
        )

    def decompress_many(
        self, packed: Iterable[Buffer], *, threads: int = 1, max_size: int | None = None
    ) -> list[bytes]:
        """As decompress() with `max_size`, for each of `packed`, on `threads`.

        An error names the index of the first record at fault.
        """
        from bytepair._vocabulary.batches import map_in_batches

        limit = checked_max_size(max_size)
        return map_in_batches(
            "record",
            packed,
            threads,
            as_bytes=_as_bytes,
            do_many=lambda batch: self._loaded.decompress_many(batch, limit),
            do_one=lambda record: self.decompress(record, limit),
        )

    @cached_property
    def _tokens(self) -> dict[int, bytes]:
        """Each token's bytes, by id. A list would wrongly accept a negative id."""
        return dict(enumerate(spell_tokens(self._loaded.merges())))

    def __len__(self) -> int:
        return self._size

    def __eq__(self, other: object) -> bool:
        return self._file == other._file if isinstance(other, Vocabulary) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._file)

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        return self.from_bytes, (self._file,)

    def __repr__(self) -> str:
        return f"<bytepair.Vocabulary {self.id} of {self._size} tokens>"


# Pickles then name the public class, and outlive any move of this module.
Vocabulary.__module__ = "bytepair"
