"""The tokenizers of language models."""

import os
import warnings
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Self

from bytepair import _core
from bytepair._errors import UnusableInputError
from bytepair._format.container import MAX_CHUNK_SIZE
from bytepair._system import is_public
from bytepair._system.buffers import Buffer
from bytepair._system.replacing import FilePath, save_file
from bytepair._system.sources import read_file
from bytepair._tokenizer.export import model_json
from bytepair._tokenizer.loading import is_json, read_model
from bytepair._tokenizer.model import MAX_FILE_SIZE, Model
from bytepair._tokenizer.texts import as_utf8, whole_pieces
from bytepair._tokenizer.word_training import WordTrainer
from bytepair._vocabulary.batches import map_in_batches, refuse_single_text
from bytepair._vocabulary.tokens import join_tokens

# A tokenizer's file, and the split and special tokens with which it was loaded.
_Origin = tuple[bytes, str | None, dict[str, int] | None]

# The values of EncodeOption in _native/tokenizer/tokenizer.h.
_WITH_SPECIAL, _AFTER_CUT = 1, 2


def _options(special: bool) -> int:
    # In tiktoken this argument lists tokens, and a list taken for True would allow them all.
    if special not in (True, False):
        raise TypeError(f"special must be True or False, not {type(special).__name__}")
    return _WITH_SPECIAL if special else 0


class Tokenizer:
    """An immutable byte-level tokenizer: it splits text into words, and merges each word's bytes.

    Make one with train() or load(). Threads may share it, and it pickles.

    In bytes that are not UTF-8, each stray byte splits as a punctuation mark does. A lone surrogate
    in a str is encoded as U+FFFD, and a pair as its character, as in tiktoken. With NFC, an added
    token that is `normalized` is sought in the normal text, and the others before that.

    A file that is refused, an id or a byte with no token, and input past a limit each raise an
    error that is both a BytepairError and a ValueError.
    """

    _model: Model
    _origin: _Origin | None
    _loaded: _core.LoadedTokenizer
    _size: int
    _is_private = False  # its tokens are text from a file that not everyone may read

    def __init__(self) -> None:
        raise TypeError("make a Tokenizer with train() or load()")

    @classmethod
    def train(
        cls,
        texts: Iterable[str | Buffer | os.PathLike[str]],
        size: int,
        *,
        split: str = "gpt4",
        special: Iterable[str] = (),
        threads: int = 1,
    ) -> Self:
        """Merge the most frequent pair until there are `size` tokens, bytes and special included.

        Each of `texts` is a str, bytes, or the pathlib.Path of a file of any size. `split` is
        "gpt4o", "gpt4" or "gpt2", `special` lists the special tokens, and `threads` count words.

        No word spans two texts or a special token, and one of over 64 KiB is counted in pieces. Of
        equally frequent pairs, it takes the one with the lowest left id, and then right id.

        If the pairs run out, the tokenizer is smaller. If the distinct words pass their limit, the
        rarest are forgotten, with a RuntimeWarning.
        """
        refuse_single_text(texts, "texts")
        trainer = WordTrainer(size, split, special, threads)
        trainer.count(map(trainer.reads_of, texts))
        if forgotten := trainer.word_totals()[1]:
            message = f"the distinct words passed their limit: {forgotten} rare ones were forgotten"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        self = cls._from_model(trainer.train(), None)
        self._is_private = trainer.has_private_text
        return self

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        split: str | None = None,
        special: Mapping[str, int] | None = None,
    ) -> Self:
        """Read a tokenizer.json or a .tiktoken file from `path`, whatever its name.

        The options are for a .tiktoken file, and OpenAI's published ones need neither. `split` is
        "gpt4o", "gpt4" or "gpt2", and `special` gives the id of each special token.
        """
        if not (special is None or isinstance(special, Mapping)):
            raise TypeError(f"special must map tokens to ids, not be a {type(special).__name__}")
        content = read_file(path, MAX_FILE_SIZE)
        self = cls._from_source(content, split, None if special is None else dict(special))
        self._is_private = not is_public(path)
        return self

    @classmethod
    def _from_source(
        cls, content: bytes, split: str | None, special: dict[str, int] | None
    ) -> Self:
        """Released pickles name this method, so it must keep its name and its arguments."""
        return cls._from_model(read_model(content, split, special), (content, split, special))

    @classmethod
    def _from_model(cls, model: Model, origin: _Origin | None) -> Self:
        self = cls.__new__(cls)
        self._model, self._origin = model, origin
        self._loaded, self._size = model.load(), model.id_count()
        return self

    def save(self, path: FilePath) -> None:
        """Write a tokenizer.json to `path`. One that was loaded is written as it was.

        The file is private if this was trained on, or loaded from, one that not everyone may read.
        """
        save_file(path, self._json(), self._is_private)

    def encode(self, text: str | Buffer, *, special: bool = False) -> list[int]:
        """The ids of `text`, with none added. Special tokens in it stay text unless `special`."""
        return self._encode(as_utf8(text), _options(special))

    def encode_many(
        self, texts: Iterable[str | Buffer], *, special: bool = False, threads: int = 1
    ) -> "list[array[int]]":
        """As encode() with `special`, for each of `texts`, on `threads`, into arrays of uint32."""
        options, encode_batch = _options(special), self._loaded.encode_many
        return map_in_batches(
            "text",
            texts,
            threads,
            as_bytes=as_utf8,
            do_many=lambda batch: [array("I", ids) for ids in encode_batch(batch, options)],
            do_one=lambda text: self._count(text, options),
        )

    def count(self, text: str | Buffer) -> int:
        """The number of ids that encode() gives for `text`, without making the list."""
        return self._count(as_utf8(text), 0)

    def decode(self, ids: Iterable[int]) -> str:
        """The text that `ids` stand for, with U+FFFD for bytes that are not UTF-8."""
        return self.decode_bytes(ids).decode(errors="replace")

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        """The bytes that `ids` stand for, special tokens included."""
        return join_tokens(self._spellings, ids)

    def _encode(self, text: bytes, options: int) -> list[int]:
        try:
            return self._loaded.encode(text, options)
        except ValueError as cause:
            raise UnusableInputError(*cause.args) from None

    def _count(self, text: bytes, options: int) -> int:
        try:
            return self._loaded.count(text, options)
        except ValueError as cause:
            raise UnusableInputError(*cause.args) from None

    def _pieces(self, reads: Iterable[bytes], special: bool) -> Iterator[tuple[bytes, int]]:
        """A long text, as arguments for _encode() or _count(). How it was read changes no id.

        It needs a break between words every 64 MiB. If a normalized added token holds K, ; or `, or
        anything but ASCII, the text must be normal around the break, for the longest one's length.
        """
        options = _options(special)
        for piece in whole_pieces(self._loaded, reads, MAX_CHUNK_SIZE):
            if piece is None:
                raise UnusableInputError("the text has no break between words for over 64 MiB")
            yield piece, options
            options |= _AFTER_CUT

    def _json(self) -> bytes:
        if self._origin and is_json(self._origin[0]):
            return self._origin[0]
        return model_json(self._model)

    @cached_property
    def _spellings(self) -> dict[int, bytes]:
        return self._model.spellings()

    def __len__(self) -> int:
        """One more than the highest id. Some models leave a few ids unused."""
        return self._size

    def __reduce__(self) -> tuple[Callable[..., Self], _Origin]:
        self._origin = self._origin or (self._json(), None, None)
        return self._from_source, self._origin

    def __repr__(self) -> str:
        return f"<bytepair.Tokenizer of {self._size} tokens>"


# Pickles then name the public class, and outlive any move of this module.
Tokenizer.__module__ = "bytepair"
