"""A writer whose chunks end where their content says, so that an edit changes few frames."""

from bytepair import _core
from bytepair._frames.writer import FrameWriter
from bytepair._system.buffers import Bytes

# A chunk may be up to a quarter shorter than the chunk size. With more freedom, cuts would fall
# into step sooner after a long insertion, but the wide levels would lose more to short chunks.
_FREEDOM_DIVISOR = 4


class RsyncableWriter(FrameWriter):
    """Every cut is chosen among the same bytes, however they were split into writes."""

    def write(self, data: Bytes) -> int:
        self._become_busy()
        longest, held = self._settings.chunk_size, self._partial_chunk
        shortest = longest - longest // _FREEDOM_DIVISOR
        held += data
        while len(held) > longest:
            with memoryview(held) as view:
                chunk = view[: _core.cut_by_content(view[:longest], shortest)].tobytes()
            del held[: len(chunk)]
            self._submit(chunk)
        self.size += len(data)
        self._busy = False
        return len(data)
