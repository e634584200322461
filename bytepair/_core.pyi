"""The C extension. Invalid data is a ValueError whose text completes "it is invalid: ..."."""

from collections.abc import Callable
from typing import TypeVar, final

from typing_extensions import Buffer

_Result = TypeVar("_Result")
_Needle = tuple[bytes, bool, bool, bool]  # the arguments of make_needle

def codecs() -> list[tuple[int, str]]:
    """Each kind of frame, with its name."""

def levels() -> list[tuple[int, int, int, bool]]:
    """Each level, with its chunk size, its memory factor and whether it is classic."""

def cut_by_content(data: Buffer, shortest: int, /) -> int:
    """Where to end a chunk: from `shortest` to the data's length, as the bytes there decide."""

def cut_window(data: Buffer, level: int, shapes: bool, offset: int, is_last: bool, /) -> list[int]:
    """The ends of the data's chunks. Unless it `is_last`, up to half may be left for later."""

def kernel_names() -> list[str]:
    """The kernels that this processor can run, fastest first. A `kernel` argument indexes it."""

def keep_freed_memory() -> None:
    """Stop glibc from giving back each chunk's buffers, and faulting them in again for the next.

    That costs a third of the decoding time. It affects the whole process, so the library never
    calls it.
    """

def train(
    text: Buffer, ends: Buffer, size: int, report: Callable[[int], object], /
) -> tuple[bytes, int]:
    """A .bpv body and its token count, which is under `size` if the pairs ran out.

    `ends` holds, as 32-bit integers, where each sample ends in `text`.
    """

@final
class LoadedVocabulary:
    """A loaded vocabulary."""

    def __new__(cls, body: bytes, size: int, /) -> LoadedVocabulary: ...
    def merges(self) -> list[tuple[int, int]]:
        """The parts of each token from 256 on."""

    def encode(self, data: bytes, /) -> list[int]: ...
    def compress(self, record: bytes, /) -> bytes: ...
    def decompress(self, packed: bytes, limit: int, /) -> bytes | None:
        """The record, or None if it is longer than the limit."""

    def compress_many(self, records: tuple[bytes, ...], /) -> list[bytes]: ...
    def decompress_many(self, packed: tuple[bytes, ...], limit: int, /) -> list[bytes]:
        """The records before the first that is damaged or too long."""

def measure_items(items: tuple[object, ...], /) -> tuple[int, bool]:
    """The sum of the lengths of those that have one, and whether all are bytes."""

def implied_merges(tokens: tuple[bytes, ...], /) -> bytes:
    """The merges of a .tiktoken file's tokens, as _tokenizer/model.py packs them."""

@final
class LoadedTokenizer:
    """The tables of a Model, with a cache of words for each call that runs at once."""

    def __new__(
        cls,
        tokens: tuple[bytes, ...],
        merges: bytes,
        markers: tuple[tuple[bytes, int, int], ...],
        rules: tuple[int, int],
        adds_space: bool,
        whole_words: bool,
        normalize_segments: Callable[[bytes], bytes] | None,
        /,
    ) -> LoadedTokenizer: ...
    def encode(self, text: bytes, options: int, /) -> list[int]:
        """Its ValueError is a whole sentence."""

    def count(self, text: bytes, options: int, /) -> int: ...
    def encode_many(self, texts: tuple[bytes, ...], options: int, /) -> list[bytes]:
        """The ids, as 32-bit integers, of the texts before the first that cannot be encoded."""

    def last_cut(self, text: Buffer, searched: int, /) -> int:
        """Where the start of a longer text can be cut with no change to its ids, or 0.

        The first `searched` bytes are known to have given 0.
        """

@final
class WordCounts:
    """How often each word occurs. It is for one thread at a time."""

    def __new__(cls, max_weight: int, /) -> WordCounts: ...
    def count(self, tokenizer: LoadedTokenizer, texts: tuple[bytes, ...], /) -> None: ...
    def add(self, more: WordCounts, /) -> None: ...
    def totals(self) -> tuple[int, int]:
        """The words that it holds, and those that it has forgotten to stay within its weight."""

    def train(self, size: int, report: Callable[[int], object], /) -> bytes:
        """The merges of the tokens from 256 to `size`, or fewer if the pairs run out."""

@final
class Draft:
    """A writable buffer of uncleared memory, which becomes bytes without a copy."""

    def __new__(cls, size: int, /) -> Draft: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...
    def finish(self) -> bytes:
        """The content. Every byte must have been written, and none may be written again."""

@final
class Workspace:
    """The codecs of whole chunks, with their scratch memory. It is for one thread at a time."""

    def __new__(cls, kernel: int = 0, /) -> Workspace: ...
    def encode(
        self, chunk: Buffer, level: int, room: int, shapes: bool = False, /
    ) -> tuple[int, bytes] | None:
        """A frame's kind and body, or None if that would take more than `room` bytes."""

    def false_shapes(self) -> int:
        """How many shaped bodies were thrown away for not decoding to their chunks."""

    def decode(self, kind: int, body: Buffer, out: Buffer, /) -> None:
        """Fill `out`, which has exactly the original size."""

    def gage_encode(self, chunk: Buffer, level: int, room: int, /) -> bytes | None: ...
    def gage_decode(self, block: Buffer, out: Buffer, /) -> None: ...
    def gage_measure(self, data: Buffer, /) -> tuple[int, int] | None:
        """The first block's size and its original's, or None if the block is not all there."""

    def thin(
        self, needle: _Needle, chunk: bytes, context: int, keeps_numbers: bool, /
    ) -> tuple[bytes, bool, bool]:
        """The lines to keep, and whether each neighbour may matter. See search/search.h."""

    def has_hit(self, needle: _Needle, text: bytes, /) -> bool: ...
    def rules_out(
        self,
        needle: _Needle,
        body: Buffer,
        chunk_size: int,
        starts_within_line: bool,
        ends_within_line: bool,
        /,
    ) -> bool: ...
    def survey(self, text: Buffer, /) -> tuple[int, int, int, int, int, int]: ...
    def divide(
        self, spans: tuple[tuple[int, int], ...], text: Buffer, time: int, /
    ) -> tuple[list[tuple[int, int, bool]], int]:
        """The text's first stretches, one at least unless it is empty, and the last line's time."""

class Lock:
    """A subclass gives wait(), wake(), which must not be Python code, and refuse()."""

    error: BaseException | None
    is_inherited: bool
    is_reentrant: bool

    def hold(self, function: Callable[..., _Result], /, *arguments: object) -> _Result:
        """Call the function, with up to two arguments, under the lock."""

    def call(self, function: Callable[..., _Result], /, *arguments: object) -> _Result:
        """As hold(), but keep what it raises in `error`. If that is set, call refuse() first."""
