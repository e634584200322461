"""The text that a tokenizer takes: as UTF-8, and a long one as pieces that stand alone."""

from collections.abc import Iterable, Iterator

from bytepair import _core
from bytepair._errors import NotBytesError
from bytepair._system.buffers import Buffer, byte_view


def as_utf8(text: str | Buffer) -> bytes:
    """As in tiktoken, a pair of surrogates is its character, and a lone one is U+FFFD."""
    if isinstance(text, str):
        try:
            return text.encode()
        except UnicodeEncodeError:
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
    if type(text) is bytes:
        return text
    try:
        with byte_view(text) as view:
            return view.tobytes()
    except NotBytesError:
        raise TypeError(f"a text must be str or bytes, not {type(text).__name__}") from None


def whole_pieces(
    loaded: _core.LoadedTokenizer, reads: Iterable[bytes], most_held: int
) -> Iterator[bytes | None]:
    """Cut one text anew, at places where that changes none of its words and markers.

    If more than `most_held` bytes come with no such place, this yields None, and then them.
    """
    held = bytearray()
    for read in reads:
        searched = len(held)
        held += read
        cut = loaded.last_cut(held, searched)
        if not cut and len(held) > most_held:
            yield None
            cut = len(held)
        if cut:
            with memoryview(held) as view:
                piece = view[:cut].tobytes()
            del held[:cut]
            yield piece
    if held:
        yield bytes(held)
