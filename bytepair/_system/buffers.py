"""The caller's buffers, as bytes."""

from typing import TYPE_CHECKING

from bytepair._errors import NotBytesError

if TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:  # Python 3.11 has no class for all that memoryview() takes
    Buffer = bytes | bytearray | memoryview

Bytes = bytes | memoryview


def byte_view(data: Buffer) -> memoryview:
    """The bytes of a contiguous buffer of data, whatever its shape and item size.

    Release it with `with`, or a traceback keeps the caller's buffer exported.
    """
    if type(data) is bytes:
        return memoryview(data)
    if isinstance(data, str):  # numpy.str_ has a buffer, so memoryview() would take it
        raise NotBytesError(f"a bytes-like object is required, not {type(data).__name__!r}")
    try:
        with memoryview(data) as view:
            # Look for the code of an object, "O", but not in field names, which colons enclose.
            if "O" in "".join(view.format.split(":")[::2]):
                raise TypeError("a buffer of objects holds their addresses, not their data")
            # cast() refuses a shape with a zero in it.
            return view.cast("B") if view.nbytes else memoryview(bytearray())
    except TypeError as error:
        raise NotBytesError(*error.args) from None


def frozen(view: memoryview, start: int, stop: int) -> Bytes:
    """A slice that no other thread can change, so that it matches its checksum."""
    return view[start:stop] if isinstance(view.obj, bytes) else view[start:stop].tobytes()
