"""The C extension. Invalid data is a ValueError whose text completes "it is invalid: ..."."""

from typing import final

from typing_extensions import Buffer

def kernel_names() -> list[str]:
    """The kernels that this processor can run, fastest first. `kernel` arguments index it."""

def classic_encode(chunk: Buffer, level: int, room: int, kernel: int = 0, /) -> bytes | None:
    """A frame's body, or None if it would take more than `room` bytes."""

def classic_decode(body: Buffer, out: Buffer, kernel: int = 0, /) -> None:
    """Fill `out`, which has exactly the original size."""

def gage_encode(chunk: Buffer, level: int, room: int, kernel: int = 0, /) -> bytes | None: ...
def gage_decode(block: Buffer, out: Buffer, kernel: int = 0, /) -> None: ...
def gage_measure(data: Buffer, /) -> tuple[int, int] | None:
    """The first block's size and its original's, or None if the block is not all there."""

@final
class Draft:
    """A writable buffer of uncleared memory, which becomes bytes without a copy."""

    def __new__(cls, size: int, /) -> Draft: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...
    def finish(self) -> bytes:
        """The content. Every byte must have been written, and none may be written again."""
