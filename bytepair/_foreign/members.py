"""The one decoding loop. Data is one member or more, joined as `cat` would join them.

The libraries' own file objects will not do: they end quietly at a cut, or at a damaged member.
"""

from collections.abc import Iterable, Iterator

from bytepair._errors import BytepairError
from bytepair._foreign.decoders import DECODERS, Decoder, Member
from bytepair._format.container import SIGNATURE_SIZE, compressed_format
from bytepair._format.levels import MIB

MAX_PIECE_SIZE = MIB
MAX_WINDOW = 2048 * MIB  # the most that zstd's --long or xz's dictionary can be asked for
# The end of a member copies the input that is left, so many small members need small inputs.
_INPUT_SIZE = 64 << 10


class ForeignDataError(BytepairError):
    """It is no DamageError, since `recover` cannot help."""


def decode_members(
    name: str, pieces: Iterable[bytes], max_window: int = MAX_WINDOW
) -> Iterator[bytes]:
    """The original of data in the format `name`. It is verified only once the iterator ends."""
    try:
        members = _Members(name, DECODERS[name](max_window), max_window)
    except ImportError:
        raise ForeignDataError(f"this Python was built without support for {name} data") from None
    for piece in pieces:
        for start in range(0, len(piece), _INPUT_SIZE):
            yield from members.decode(piece[start : start + _INPUT_SIZE])
        if not piece:
            yield b""
    members.finish()


class _Members:
    def __init__(self, name: str, decoder: Decoder, max_window: int) -> None:
        self._name, self._decoder, self._max_window = name, decoder, max_window
        self._member: Member | None = decoder.new_member()  # None between two members
        self._position = 0  # of the end of the input so far
        self._last_end = 0  # of the last whole member
        self._signature = b""  # the first bytes of this member

    def decode(self, data: bytes) -> Iterator[bytes]:
        self._position += len(data)
        while data:
            if self._member is None:
                if not (data := data.lstrip(b"\0")):
                    return
                self._check_padding(self._position - len(data))
                self._member, self._signature = self._decoder.new_member(), b""
            member = self._member
            self._signature += data[: SIGNATURE_SIZE - len(self._signature)]
            yield from filter(None, self._outputs(member, data))
            if not member.eof:
                return
            self._member, data = None, member.unused_data
            self._last_end = self._position - len(data)

    def finish(self) -> None:
        if self._member is None:
            self._check_padding(self._position)
        elif self._is_rubbish():
            raise self._rubbish()
        else:
            raise ForeignDataError(f"the {self._name} data is cut short at offset {self._position}")

    def _check_padding(self, end: int) -> None:
        size, unit = end - self._last_end, self._decoder.padding_unit
        if size % unit if unit else size:
            raise self._rubbish()

    def _outputs(self, member: Member, data: bytes) -> Iterator[bytes]:
        try:
            yield member.decompress(data, MAX_PIECE_SIZE)
            while not (member.eof or member.needs_input):
                yield member.decompress(b"", MAX_PIECE_SIZE)
        except self._decoder.error as error:
            raise self._failure(str(error)) from None

    def _failure(self, cause: str) -> ForeignDataError:
        if self._is_rubbish():
            return self._rubbish()
        if (complaint := self._decoder.window_complaint) and complaint in cause:
            limit = f"{self._max_window // MIB:,} MiB"
            return ForeignDataError(f"the {self._name} data needs a window of over {limit}")
        cause = cause.rpartition(": ")[2]
        return ForeignDataError(
            f"damaged or unsupported {self._name} data before offset {self._position}: {cause}"
        )

    def _is_rubbish(self) -> bool:
        return self._last_end > 0 and compressed_format(self._signature) != self._name

    def _rubbish(self) -> ForeignDataError:
        name, offset = self._name, self._last_end
        return ForeignDataError(
            f"what follows the {name} data at offset {offset} is not {name} data"
        )
