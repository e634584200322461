"""What grep is given of one input: all of it, or only the lines that could matter."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from bytepair import _core
from bytepair._cli.commands.grep.needle import needle_for
from bytepair._cli.commands.grep.pacing import FIRST_READ_SIZE, Pieces, Portion
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.commands.grep.sieve import Sieve
from bytepair._cli.commands.grep.thinning import Thinner
from bytepair._cli.files.content import Content
from bytepair._format.container import (
    SIGNATURE_SIZE,
    STORED,
    Frame,
    compressed_format,
    tells_format,
)
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames

if TYPE_CHECKING:
    from bytepair._cli.commands.grep.numbering import Numbering


class Narrower:
    def __init__(self, request: Request, doubts_zero: bool) -> None:
        self._request, self._needle = request, needle_for(request, doubts_zero)

    def portions_of(self, content: Content, numbering: "Numbering | None") -> Iterator[Portion]:
        request, needle, coder = self._request, self._needle, content.coder
        thinner = needle and Thinner(needle, coder, request.context or 0, "-n" in request.given)
        if request.window:
            from bytepair._cli.commands.grep.windowing import Windower

            # Without context, a line that lacks the needle may as well be outside the window.
            sieve = Sieve(needle, coder) if needle and request.context is None else None
            windower = Windower(request.window, content, sieve, numbering)
            inside = _read(content, windower.of_frames, windower.of_text, windower.is_outside)
            return thinner.of_portions(inside) if thinner else inside
        if thinner:
            return _read(content, thinner.of_frames, thinner.of_text)
        return (Portion(piece, len(piece)) for piece in content.text())

    def unless_hopeless(self, pieces: Pieces, coder: ChunkCoder) -> Pieces | None:
        """None if little is left after thinning, and grep would say nothing of it. For a small
        file, to start grep takes longer than all the rest."""
        if not self._needle:
            return pieces
        seen, text = [], b""
        for piece in pieces:
            seen.append(piece)
            text += piece or b""
            if len(text) >= FIRST_READ_SIZE or coder.run(
                _core.Workspace.has_hit, self._needle, text
            ):
                return chain(seen, pieces)
        return None


def _read(
    content: Content,
    of_frames: Callable[[Iterator[Frame | None]], Iterator[Portion]],
    of_text: Callable[[Iterator[bytes]], Iterator[Portion]],
    skips: Callable[[Frame], bool] | None = None,
) -> Iterator[Portion]:
    """By frames if they hold the text itself, and not another layer of compression."""
    if not content.is_bytepair:
        return of_text(content.text())
    frames = content.frames(skips)
    if (first := next(filter(None, frames), None)) is None:
        return of_text(iter(()))
    if first.summary is None:  # a chunk that starts as compressed data has none
        chunk = content.coder.decode(first)
        if not tells_format(start := chunk[:SIGNATURE_SIZE]) or compressed_format(start):
            whole = (frame and content.with_body(frame) for frame in frames)
            rest = (later for _, later in decode_frames(whole, content.coder))
            return of_text(content.unwrapped(chain([chunk], rest)))
        # As a stored frame, it is not decoded twice.
        first = first._replace(record=first.record._replace(kind=STORED), body=chunk)
    return of_frames(chain([first], frames))
