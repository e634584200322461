"""Each library's decompressor behind one interface. A library is imported when it is first used."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from zlib_ng import zlib_ng

from bytepair._format.container import compressed_format
from bytepair._format.levels import MIB

if TYPE_CHECKING:
    from zstandard import ZstdDecompressor

_GZIP_WINDOW_BITS = 16 + zlib_ng.MAX_WBITS  # the 16 asks for gzip's header and checksum
_XZ_MEMORY_BESIDE_DICTIONARY = MIB

# From RFC 8878.
_ZSTD_PREFIX_SIZE = 5  # this much of a frame's header tells the header's size
_ZSTD_BLOCK_HEADER_SIZE = 3
_ZSTD_RUN_BLOCK = 1  # its body is one byte, whatever its header gives as the size
_ZSTD_MAX_BLOCK_OUTPUT = 128 << 10


class Member(Protocol):
    """Decodes one member, with the contract of lzma.LZMADecompressor."""

    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int) -> bytes: ...


class Decoder(NamedTuple):
    new_member: Callable[[], Member]
    error: type[Exception]  # what the library raises for bad data
    padding_unit: int = 0  # zeros may follow a member in multiples of this, unless it is 0
    window_complaint: str | None = None  # what is in the library's error if the window is too large


class _GzipMember:
    def __init__(self) -> None:
        self._inflater = zlib_ng.decompressobj(_GZIP_WINDOW_BITS)
        self.eof, self.needs_input, self.unused_data = False, True, b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        inflater = self._inflater
        output = inflater.decompress(inflater.unconsumed_tail + data, max_length)
        self.eof, self.unused_data = inflater.eof, inflater.unused_data
        self.needs_input = len(output) < max_length  # output may be pending with no input left
        return output


class _ZstdMember:
    """zstandard's object takes no max_length, and four bytes can give it 128 KiB to write.

    So this follows the blocks' headers, and hands over only as many blocks as are sure to fit.
    """

    def __init__(self, context: "ZstdDecompressor") -> None:
        self._frame = context.decompressobj()
        self.eof, self.needs_input, self.unused_data = False, True, b""
        self._held = b""
        self._is_at_start = True
        self._next_block: int | None = None  # its offset from the start of _held, if one is to come

    def decompress(self, data: bytes, max_length: int) -> bytes:
        self._held += data
        if self._is_at_start:
            if len(self._held) < _ZSTD_PREFIX_SIZE:
                return b""
            self._is_at_start = False
            self._next_block = _first_zstd_block(self._held[:_ZSTD_PREFIX_SIZE])
        # One block is left over for that which the last call began.
        self.needs_input = self._pass_blocks(max_length // _ZSTD_MAX_BLOCK_OUTPUT - 1)
        taken = self._held[: self._next_block]
        self._held = self._held[len(taken) :]
        if self._next_block is not None:
            self._next_block -= len(taken)
        output = self._frame.decompress(taken)
        self.eof, self.unused_data = self._frame.eof, self._frame.unused_data
        return output

    def _pass_blocks(self, count: int) -> bool:
        """Move _next_block on by up to `count` blocks. True if they or the input ran out first."""
        for _ in range(count):
            start = self._next_block
            if start is None or (body := start + _ZSTD_BLOCK_HEADER_SIZE) > len(self._held):
                return True
            header = int.from_bytes(self._held[start:body], "little")
            is_last, kind, size = header & 1, header >> 1 & 3, header >> 3
            self._next_block = None if is_last else body + (1 if kind == _ZSTD_RUN_BLOCK else size)
        return False


def _first_zstd_block(prefix: bytes) -> int | None:
    """Its offset in the frame that begins so. None for a skippable frame, which has no blocks."""
    import zstandard

    if compressed_format(prefix) != "zstd":  # some builds know older formats, with other blocks
        raise zstandard.ZstdError("unknown frame")
    has_blocks = prefix.startswith(zstandard.FRAME_HEADER)
    return zstandard.frame_header_size(prefix) if has_blocks else None


def _gzip(max_window: int) -> Decoder:
    error: Any = zlib_ng.error  # its stub declares an instance
    return Decoder(_GzipMember, error, padding_unit=1)


def _zstd(max_window: int) -> Decoder:
    import zstandard

    most = 1 << zstandard.WINDOWLOG_MAX  # 1 GiB on a 32-bit system
    context = zstandard.ZstdDecompressor(max_window_size=min(max_window, most))
    return Decoder(
        lambda: _ZstdMember(context), zstandard.ZstdError, window_complaint="too much memory"
    )


def _xz(max_window: int) -> Decoder:
    import lzma

    return Decoder(
        lambda: lzma.LZMADecompressor(lzma.FORMAT_XZ, max_window + _XZ_MEMORY_BESIDE_DICTIONARY),
        lzma.LZMAError,
        padding_unit=4,
        window_complaint="Memory usage limit",
    )


def _bzip2(max_window: int) -> Decoder:
    import bz2

    return Decoder(bz2.BZ2Decompressor, OSError)


# By the names that compressed_format() gives. Each takes the largest window to allow.
DECODERS = {"gzip": _gzip, "zstd": _zstd, "xz": _xz, "bzip2": _bzip2}
