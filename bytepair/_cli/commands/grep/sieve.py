"""Ruling out a frame without decoding it."""

from zlib_ng.zlib_ng import crc32

from bytepair import _core
from bytepair._cli.commands.grep.needle import Needle
from bytepair._format.container import SHAPED, Frame
from bytepair._frames.codecs import ChunkCoder

# After so many failures in a row, only one frame in so many is tried.
_PATIENCE, _RETRY_PERIOD = 4, 8


class Sieve:
    """Threads may share it. A race on the count of failures changes only the work that is done."""

    def __init__(self, needle: Needle, coder: ChunkCoder) -> None:
        self._needle, self._coder = needle, coder
        self._failures = 0

    def rules_out(self, frame: Frame) -> bool:
        """True only if the body is intact, and has no hit, nor half a needle at an open end."""
        if (summary := frame.summary) is None or frame.record.kind != SHAPED:
            return False
        is_tried = self._failures < _PATIENCE or self._failures % _RETRY_PERIOD == 0
        ends = summary.starts_within_line, summary.ends_within_line
        size = frame.record.original_size
        is_ruled_out = (
            is_tried
            and crc32(frame.body) == summary.body_check
            and self._coder.run(_core.Workspace.rules_out, self._needle, frame.body, size, *ends)
        )
        self._failures = 0 if is_ruled_out else self._failures + 1
        return bool(is_ruled_out)
