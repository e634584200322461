"""Blanking the lines that grep could neither select nor show, so that it has less to read.

A gap becomes an empty line, or with -n all its newlines. So numbers, context and separators are
grep's own, and its output needs no change.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bytepair import _core
from bytepair._cli.commands.grep.needle import Needle
from bytepair._cli.commands.grep.pacing import FIRST_READ_SIZE, Portion
from bytepair._cli.commands.grep.sieve import Sieve
from bytepair._format.container import MAX_CHUNK_SIZE, Frame
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import work_on_frames


class _Thinned(NamedTuple):
    portion: Portion
    # Whether a hit, or half a needle, is so near an end that the chunk there may matter.
    needs_before: bool
    needs_after: bool


class Thinner:
    def __init__(
        self, needle: Needle, coder: ChunkCoder, context: int, keeps_numbers: bool
    ) -> None:
        self._needle, self._coder, self._sieve = needle, coder, Sieve(needle, coder)
        self._context, self._keeps_numbers = min(context, MAX_CHUNK_SIZE), keeps_numbers

    def of_text(self, pieces: Iterator[bytes]) -> Iterator[Portion]:
        return self.of_portions(Portion(piece, len(piece)) for piece in pieces)

    def of_portions(self, portions: Iterator[Portion]) -> Iterator[Portion]:
        end = 0
        for text, size in portions:
            yield Portion(self._thin(text, end := end + size).portion.text, size)

    def of_frames(self, frames: Iterator[Frame | None]) -> Iterator[Portion]:
        """A frame that is ruled out is held, and decoded after all if a neighbour needs it."""
        held: Frame | None = None
        is_needed = is_within_line = False
        for frame, found in work_on_frames(frames, self._coder, self._examine):
            thinned, summary = found, frame.summary
            # A summary cannot know that the stream before its own ended within a line.
            is_misinformed = is_within_line and summary and not summary.starts_within_line
            if not thinned and (is_needed or is_misinformed):
                thinned = self._decode(frame)
            if held:
                shares_lines = self._context or is_within_line
                is_wanted = thinned and thinned.needs_before and shares_lines
                yield self._decode(held).portion if is_wanted else self._blank(held)
            if thinned:
                yield thinned.portion
                held, is_needed = None, thinned.needs_after
                is_within_line = not thinned.portion.text.endswith(b"\n")
            elif summary:
                held, is_needed, is_within_line = frame, False, summary.ends_within_line

    def _examine(self, frame: Frame) -> tuple[Frame, _Thinned | None]:
        """A frame may be passed over only if no context could reach across it."""
        is_wide = frame.summary and frame.summary.line_count > self._context
        if is_wide and frame.end >= FIRST_READ_SIZE and self._sieve.rules_out(frame):
            return frame, None
        return frame, self._decode(frame)

    def _decode(self, frame: Frame) -> _Thinned:
        return self._thin(self._coder.decode(frame), frame.end)

    def _thin(self, chunk: bytes, end: int) -> _Thinned:
        if end < FIRST_READ_SIZE:
            return _Thinned(Portion(chunk, len(chunk)), True, True)
        text, *needs = self._coder.run(
            _core.Workspace.thin, self._needle, chunk, self._context, self._keeps_numbers
        )
        return _Thinned(Portion(text, len(chunk)), *needs)

    def _blank(self, frame: Frame) -> Portion:
        assert frame.summary is not None
        count = frame.summary.line_count if self._keeps_numbers else 1
        return Portion(b"\n" * count, frame.record.original_size)
