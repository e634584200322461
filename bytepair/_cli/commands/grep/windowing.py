"""Taking the lines whose times are in a window. A line with no timestamp has that of the last."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bytepair import _core
from bytepair._cli.commands.grep.pacing import Portion
from bytepair._cli.commands.grep.sieve import Sieve
from bytepair._cli.commands.grep.window import Window
from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.content import Content
from bytepair._format.container import Frame
from bytepair._frames.decoding import work_on_frames

if TYPE_CHECKING:
    from bytepair._cli.commands.grep.numbering import Numbering


class Windower:
    """For one input. With a `sieve`, it may also drop lines that do not hold the needle."""

    def __init__(
        self, window: Window, content: Content, sieve: Sieve | None, numbering: "Numbering | None"
    ) -> None:
        self._window, self._content = window, content
        self._sieve, self._numbering = sieve, numbering
        self._time = 0  # of the last line that has ended
        # The line that has not ended is in these pieces, or at the end of that undecoded frame.
        self._unfinished: list[bytes] = []
        self._unread: Frame | None = None
        # Of the lines that have ended.
        self._line_count = self._size = 0

    def is_outside(self, frame: Frame) -> bool:
        """Whether its own timestamps all are. Its first lines may yet have an earlier frame's."""
        return frame.summary is not None and not self._window.meets(frame.summary)

    def of_text(self, pieces: Iterator[bytes]) -> Iterator[Portion]:
        yield from map(self._take, pieces)
        yield from self._finish()

    def of_frames(self, frames: Iterator[Frame | None]) -> Iterator[Portion]:
        for frame, chunk in work_on_frames(frames, self._content.coder, self._examine):
            if chunk is None and self._can_pass_over(frame):
                self._pass_over(frame)
                if not self.is_outside(frame):  # the sieve has thinned it to nothing
                    yield Portion(b"", frame.record.original_size)
            else:
                self._read_unfinished_line()
                yield self._take(chunk or self._decode(frame))
        self._read_unfinished_line()
        yield from self._finish()

    def _examine(self, frame: Frame) -> tuple[Frame, bytes | None]:
        if self.is_outside(frame):
            return frame, None
        starts_line = frame.summary and not frame.summary.starts_within_line
        if starts_line and self._sieve and self._sieve.rules_out(frame):
            return frame, None
        return frame, self._content.coder.decode(frame)

    def _can_pass_over(self, frame: Frame) -> bool:
        summary = frame.summary
        assert summary is not None
        # A summary cannot know that the stream before its own ended within a line.
        if summary.starts_within_line != bool(self._unfinished or self._unread):
            return False
        starts_inside = not summary.starts_with_stamp and self._window.holds(self._time)
        return not (starts_inside and self.is_outside(frame))

    def _pass_over(self, frame: Frame) -> None:
        assert frame.summary is not None
        self._time = frame.summary.last or self._time
        self._line_count += frame.summary.line_count
        self._size, self._unfinished = frame.end, []
        self._unread = frame if frame.summary.ends_within_line else None

    def _read_unfinished_line(self) -> None:
        if self._unread is not None:
            chunk, self._unread = self._decode(self._unread), None
            self._unfinished = [chunk[chunk.rfind(b"\n") + 1 :]]
            self._size -= len(self._unfinished[0])

    def _decode(self, frame: Frame) -> bytes:
        return self._content.coder.decode(self._content.with_body(frame))

    def _take(self, piece: bytes) -> Portion:
        start, end, kept = 0, piece.rfind(b"\n") + 1, list[memoryview]()
        if end and self._unfinished:
            start = piece.find(b"\n") + 1
            kept += self._select(memoryview(b"".join([*self._unfinished, piece[:start]])))
            self._unfinished = []
        kept += self._select(memoryview(piece)[start:end])
        self._unfinished += filter(None, [piece[end:]])
        text = piece if kept and len(kept[0]) == len(piece) and not start else b"".join(kept)
        return Portion(text, len(text))

    def _select(self, lines: memoryview) -> Iterator[memoryview]:
        while lines:
            stretches, self._time = self._content.coder.run(
                _core.Workspace.divide, self._window, lines, self._time
            )
            for size, line_count, is_inside in stretches:
                if is_inside:
                    if self._numbering:
                        self._numbering.add(self._line_count, self._size, line_count, size)
                    yield lines[:size]
                lines = lines[size:]
                self._line_count += line_count
                self._size += size

    def _finish(self) -> Iterator[Portion]:
        last_line = b"".join(self._select(memoryview(b"".join(self._unfinished))))
        if self._size and not self._time:
            raise Refusal(
                f"{self._content.source.name} has no timestamp such as 2026-03-01T08:20:00,"
                " 01/Mar/2026:08:20:00 or Mar  1 08:20:00, which --since and --until need"
            )
        yield Portion(last_line, len(last_line))
