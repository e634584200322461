"""A streaming compressor built on byte pair encoding. Only the names listed here are public."""

import typing as _typing

from bytepair._errors import BytepairError, TruncatedError
from bytepair._file import BytepairFile, open
from bytepair._in_memory import BytepairCompressor, BytepairDecompressor, compress, decompress
from bytepair._register import register
from bytepair._vocabulary.vocabulary import Vocabulary

# Tokenizer is imported on first use, since that takes longer than compressing a small file.
if _typing.TYPE_CHECKING:
    from bytepair._tokenizer.tokenizer import Tokenizer
else:

    def __getattr__(name: str) -> type:
        if name != "Tokenizer":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from bytepair._tokenizer.tokenizer import Tokenizer

        globals()[name] = Tokenizer
        return Tokenizer

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "1.2.0"

__all__ = [
    "BytepairCompressor",
    "BytepairDecompressor",
    "BytepairError",
    "BytepairFile",
    "Tokenizer",
    "TruncatedError",
    "Vocabulary",
    "compress",
    "decompress",
    "open",
    "register",
]
