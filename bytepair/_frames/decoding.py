"""The one loop over frames and threads."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from bytepair._format.container import Frame
from bytepair._format.levels import MAX_DECODING_QUEUE
from bytepair._frames.codecs import ChunkCoder
from bytepair._system.pool import OrderedPool

Decoded = tuple[Frame, bytes]


def decode_frames(
    frames: Iterator[Frame | None],
    coder: ChunkCoder,
    buffer_for: Callable[[Frame], memoryview] | None = None,
) -> Iterator[Decoded]:
    """Each frame with its verified chunk. If `buffer_for` gives a buffer, the chunk goes there.

    None among the frames means that the next may be slow to come, so all in hand are yielded first.
    """

    def decode(frame: Frame) -> Decoded:
        if buffer_for is None:
            return frame, coder.decode(frame)
        coder.decode_into(buffer_for(frame), frame)
        return frame, b""

    pool: OrderedPool[Decoded] = OrderedPool(coder.settings.threads, MAX_DECODING_QUEUE)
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
            else:
                yield from pool.submit(partial(decode, frame), frame.record.original_size)
