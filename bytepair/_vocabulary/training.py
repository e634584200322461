"""From samples to the bytes of a .bpv file."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator

from bytepair import _core
from bytepair._checks import checked_integer
from bytepair._errors import UnusableInputError
from bytepair._format.levels import MIB
from bytepair._system.buffers import Buffer, byte_view
from bytepair._vocabulary.file import MAX_TOKENS, MIN_TOKENS, pack_vocabulary

MAX_TRAINING_SIZE = 128 * MIB
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")


def checked_size(size: int) -> int:
    return checked_integer("size", size, MIN_TOKENS, MAX_TOKENS)


def suggested_size(sample_bytes: int) -> int:
    """A rule of thumb: each token needs 16 bytes of samples, or it merely memorises them."""
    return min(max(sample_bytes // 16, MIN_TOKENS), MAX_TOKENS)


def split_lines(data: bytes) -> Iterator[bytes]:
    """As splitlines(keepends=True), without a list that can be twenty times the data's size."""
    return (match[0] for match in _LINE.finditer(data))


class Samples:
    """Training data, gathered up to the limit."""

    def __init__(self, samples: Iterable[Buffer]) -> None:
        self.text = text = bytearray()
        self.ends = ends = array("I")
        for sample in samples:
            with byte_view(sample) as piece:
                size = len(text) + len(piece)
                if size > MAX_TRAINING_SIZE:
                    raise UnusableInputError(
                        f"the samples reach {size} bytes; the limit is {MAX_TRAINING_SIZE}"
                        " (128 MiB)"
                    )
                if piece:
                    text += piece
                    ends.append(size)

    def train(
        self, size: int, *, exact: bool = True, report: Callable[[int], object] = lambda size: None
    ) -> bytes:
        """Unless `exact`, settle for fewer tokens if the pairs run out."""
        body, reached = _core.train(self.text, self.ends, size, report)
        if exact and reached < size:
            raise UnusableInputError(
                f"too little training data for {size} tokens: the largest size that these"
                f" {len(self.text)} bytes support is {reached}"
            )
        return pack_vocabulary(body, reached)
