"""From texts to counts of their words, and from those to a tokenizer's model."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from bytepair import _core
from bytepair._checks import checked_integer, checked_threads
from bytepair._errors import UnusableInputError
from bytepair._format.levels import MIB
from bytepair._system import is_public
from bytepair._system.buffers import Buffer
from bytepair._system.pool import ordered_map
from bytepair._tokenizer.model import MERGE, Marker, Model, Option, Rule, marker_text, name_clash
from bytepair._tokenizer.patterns import named_rule
from bytepair._tokenizer.texts import as_utf8, whole_pieces
from bytepair._vocabulary.batches import refuse_single_text
from bytepair._vocabulary.byte_level import token_named
from bytepair._vocabulary.file import MAX_TOKENS, MIN_TOKENS
from bytepair._vocabulary.tokens import spell_tokens

# Each distinct word weighs its bytes and 4 more. This much keeps training under 1 GiB.
MAX_WORDS_WEIGHT = 32 * MIB
# Texts are counted in batches, which are added up in order, so that threads change no result.
READ_SIZE = MIB
_TEXT_OVERHEAD = 64
_MOST_HELD = 4 * MIB


def _checked_special(special: Iterable[str]) -> list[bytes]:
    refuse_single_text(special, "special")
    texts: dict[bytes, None] = {}
    for content in special:
        text = marker_text(content)
        if text in texts:
            raise UnusableInputError(f"the special token {content!r} is given twice")
        if len(token_named(content)) == 1:
            raise name_clash(content)
        texts[text] = None
    return list(texts)


class WordTrainer:
    """Call count(), and then train(). The options are checked before any text is read."""

    def __init__(self, size: int, split: str, special: Iterable[str], threads: int) -> None:
        self._special = _checked_special(special)
        self.size = checked_integer("size", size, MIN_TOKENS + len(self._special), MAX_TOKENS)
        self._threads = checked_threads(threads)
        self._rules = named_rule(split, gpt4=Rule.GPT4), Rule.NONE
        self._splitter = self._model_of([], b"").load()
        self._counts = _core.WordCounts(MAX_WORDS_WEIGHT)
        self.bytes_read, self.has_private_text = 0, False

    def reads_of(self, text: str | Buffer | os.PathLike[str]) -> Iterator[bytes]:
        if isinstance(text, os.PathLike):
            self.has_private_text |= not is_public(text)
            with open(text, "rb") as file:
                yield from iter(partial(file.read, READ_SIZE), b"")
        else:
            data = as_utf8(text)
            for start in range(0, len(data), READ_SIZE):
                yield data[start : start + READ_SIZE]

    def count(self, texts: Iterable[Iterable[bytes]]) -> None:
        """Each text comes in pieces, which are best about READ_SIZE long."""
        batches = self._batches(texts)
        for counts in ordered_map(self._count_batch, batches, self._threads, READ_SIZE):
            self._counts.add(counts)

    def word_totals(self) -> tuple[int, int]:
        """How many distinct words are held, and how many were forgotten at the limit."""
        return self._counts.totals()

    def train(self, report: Callable[[int], object] = lambda size: None) -> Model:
        """The model is smaller than the size if the pairs run out."""
        merges = self._counts.train(self.size - len(self._special), report)
        tokens = spell_tokens((left, right) for left, right, _ in MERGE.iter_unpack(merges))
        # No token has a marker's bytes, but "Ġa" is the name of " a" in a tokenizer.json.
        names = {token_named(text.decode()): text.decode() for text in self._special}
        for token in names.keys() & tokens:
            raise name_clash(names[token])
        return self._model_of(tokens, merges)

    def _model_of(self, tokens: list[bytes], merges: bytes) -> Model:
        numbered = enumerate(self._special, len(tokens))
        markers = tuple(Marker(text, token_id, Option.SPECIAL) for token_id, text in numbered)
        return Model(tuple(tokens), merges, markers, self._rules)

    def _pieces(self, reads: Iterable[bytes]) -> Iterable[bytes | None]:
        reads = iter(reads)
        first = list(islice(reads, 2))
        if len(first) < 2:  # most texts are short, and need no cutting
            return first
        return whole_pieces(self._splitter, chain(first, reads), _MOST_HELD)

    def _batches(self, texts: Iterable[Iterable[bytes]]) -> Iterator[tuple[bytes, ...]]:
        batch: list[bytes] = []
        batch_size = 0
        for reads in texts:
            for piece in filter(None, self._pieces(reads)):
                batch.append(piece)
                self.bytes_read += len(piece)
                batch_size += len(piece) + _TEXT_OVERHEAD
                if batch_size >= READ_SIZE:
                    yield tuple(batch)
                    batch, batch_size = [], 0
        yield tuple(batch)

    def _count_batch(self, batch: tuple[bytes, ...]) -> _core.WordCounts:
        counts = _core.WordCounts(MAX_WORDS_WEIGHT)
        counts.count(self._splitter, batch)
        return counts
