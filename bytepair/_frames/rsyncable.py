"""A writer whose chunks end where their content says, so that an edit changes few frames."""

from bytepair import _core
from bytepair._frames.writer import FrameWriter

# A chunk may be up to a quarter shorter than the chunk size. With more freedom, cuts would fall
# into step sooner after a long insertion, but the wide levels would lose more to short chunks.
_FREEDOM_DIVISOR = 4


class RsyncableWriter(FrameWriter):
    def _chunk_ends(self, window: memoryview, offset: int, is_last: bool) -> list[int]:
        if not is_last:
            shortest = len(window) - len(window) // _FREEDOM_DIVISOR
            window = window[: _core.cut_by_content(window, shortest)]
        # Any further cuts must not depend on where in the stream these bytes lie.
        return super()._chunk_ends(window, offset=0, is_last=True)
