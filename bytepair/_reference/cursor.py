"""Reading fields in order, and refusing what breaks a rule."""

from bytepair._errors import BytepairError


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise BytepairError(complaint)


class Cursor:
    """A position in some bytes. Reading past their end raises `overrun`."""

    def __init__(self, data: bytes, overrun: BytepairError) -> None:
        self.data = data
        self.position = 0
        self._overrun = overrun

    def at_end(self) -> bool:
        return self.position == len(self.data)

    def take(self, size: int) -> bytes:
        if self.position + size > len(self.data):
            raise self._overrun
        self.position += size
        return self.data[self.position - size : self.position]

    def integer(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def since(self, start: int) -> bytes:
        return self.data[start : self.position]
