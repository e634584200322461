"""The one loop over frames and threads."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from bytepair._format.container import MAX_CHUNK_SIZE, Frame
from bytepair._format.levels import MAX_DECODING_QUEUE, MIB, decoding_memory
from bytepair._frames.codecs import ChunkCoder
from bytepair._system.pool import MIN_BACKGROUND_SIZE, OrderedPool
from bytepair._system.resources import affordable_threads

Decoded = tuple[Frame, bytes]
Result = TypeVar("Result")


def decode_frames(
    frames: Iterator[Frame | None],
    coder: ChunkCoder,
    buffer_for: Callable[[Frame], memoryview] | None = None,
) -> Iterator[Decoded]:
    """Each frame with its verified chunk. If `buffer_for` gives a buffer, the chunk goes there."""

    def decode(frame: Frame) -> Decoded:
        if buffer_for is None:
            return frame, coder.decode(frame)
        coder.decode_into(buffer_for(frame), frame)
        return frame, b""

    return work_on_frames(frames, coder, decode)


def work_on_frames(
    frames: Iterator[Frame | None], coder: ChunkCoder, work: Callable[[Frame], Result]
) -> Iterator[Result]:
    """The result for each frame, in order. The work may take as much memory as decoding does.

    None among the frames means that the next may be slow to come, so all in hand are yielded first.
    """
    pool: OrderedPool[Result] = OrderedPool(coder.settings.threads, MAX_DECODING_QUEUE)
    # Threads are chosen again whenever a frame is larger than the last choice allowed for.
    is_fitted = coder.settings.fits_memory and coder.settings.threads > 1
    allowed_size = MIN_BACKGROUND_SIZE - 1 if is_fitted else MAX_CHUNK_SIZE
    with closing(pool):
        while True:
            try:
                frame = next(frames)
            except Exception as end_or_error:
                yield from pool.drain()
                if isinstance(end_or_error, StopIteration):
                    return
                raise
            if frame is None:
                yield from pool.drain()
                continue
            size = frame.record.original_size if frame.body else 0
            if size > allowed_size:
                allowed_size = max(1 << (size - 1).bit_length(), MIB)
                each = decoding_memory(allowed_size)
                yield from pool.use_threads(affordable_threads(coder.settings.threads, each, 0))
            yield from pool.submit(partial(work, frame), size)
