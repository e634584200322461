"""Moving one input through the writer or the reader to one output."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from bytepair import _core
from bytepair._cli.files.inputs import Input
from bytepair._cli.files.outputs import NewFile, Output
from bytepair._cli.table.job import Job
from bytepair._format.container import RECORD_SIZE, Frame
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.decoding import decode_frames
from bytepair._frames.reader import PAST_THE_END, FrameReader, read_frames
from bytepair._frames.seek import StreamMap
from bytepair._frames.settings import Settings
from bytepair._frames.writer import FrameWriter
from bytepair._system.buffers import Bytes
from bytepair._system.signals import POLL_SECONDS, postponing_stops

Frames = Iterator[Frame | None]

# The rest of the interval is left for compressing and writing the frame.
_WAIT_SHARE = 0.9
# A window is filled in pieces that stay in the cache, and a small file reserves no whole chunk.
_MAX_READ_SIZE = MIB
_NEVER = float("inf")


def compress(job: Job, source: Input, output: Output, coder: ChunkCoder) -> None:
    settings = coder.settings
    if job.gage_format:
        from bytepair._frames.gage1994 import CHUNK_SIZE, compress_1994

        def write(blocks: Bytes) -> None:
            output.write(blocks)
            output.account_for(min(output.progress[0] + CHUNK_SIZE, source.bytes_read))

        compress_1994(source.read, write, settings.level, settings.threads)
        return
    with writing(job, output, coder) as writer:
        if job.flush_interval is not None:
            _copy_with_flushes(source, writer, output, job.flush_interval)
            return
        while (size := min(writer.room, _MAX_READ_SIZE)) == writer.write(source.read(size)):
            output.account_for(writer.size_emitted)
        writer.finish()


@contextmanager
def writing(job: Job, output: Output, coder: ChunkCoder) -> Iterator[FrameWriter]:
    """The writer of one stream, which the block must finish."""
    kind = FrameWriter
    if job.rsyncable:
        from bytepair._frames.rsyncable import RsyncableWriter

        kind = RsyncableWriter
    # Only a file that others can see needs the writer's lock. A new one is hidden until a flush.
    is_seen = job.flush_interval is not None or not isinstance(output, NewFile)
    with (
        output.taking_stream(coder.settings) if is_seen else nullcontext(),
        closing(kind(output.write, coder.settings, coder)) as writer,
    ):
        yield writer


def _copy_with_flushes(source: Input, writer: FrameWriter, output: Output, interval: float) -> None:
    """It ends the stream at the end of the input, or at a signal to stop."""
    deadline = _NEVER
    with postponing_stops() as stops:
        while not stops:
            if source.has_input_within(min(max(deadline - time.monotonic(), 0), POLL_SECONDS)):
                if not (piece := source.read_some(writer.room)):
                    break
                deadline = min(deadline, time.monotonic() + interval * _WAIT_SHARE)
                writer.write(piece)
            if time.monotonic() >= deadline:
                writer.flush()
                output.account_for(writer.size_emitted)
                output.publish()
                deadline = _NEVER
        if stops and source.has_input_within(0):  # what the pipe held already
            writer.write(source.read_some(MIB))
        writer.finish()
        if stops and writer.size:
            output.publish(is_finished=True)


def decompress(job: Job, source: Input, output: Output, coder: ChunkCoder) -> None:
    if job.gage_format:
        from bytepair._frames.gage1994 import decompress_1994

        def write(original: Bytes) -> None:
            output.write(original)
            output.account_for(source.bytes_read)

        decompress_1994(source.read_some, write)
        return
    start, stop = job.span or (0, None)
    stop = PAST_THE_END if stop is None else stop
    start, frames = _frames_from(source, start, coder.settings)
    # One thread writes each chunk before it decodes the next, so one buffer serves them all.
    room_for = _Room().of_size_for if coder.settings.threads == 1 else None
    for frame, chunk in decode_frames(_frames_until(stop, frames), coder, room_for):
        view = memoryview(chunk) if room_for is None else room_for(frame)
        output.write(view[max(start - frame.start, 0) : max(stop - frame.start, 0)])
        output.account_for(output.progress[0] + RECORD_SIZE + len(frame.body))


class _Room:
    _buffer = memoryview(b"")

    def of_size_for(self, frame: Frame) -> memoryview:
        if len(self._buffer) < (size := frame.record.original_size):
            self._buffer = memoryview(_core.Draft(size))
        return self._buffer[:size]


def _frames_until(stop: int, frames: Frames) -> Frames:
    for frame in frames:
        yield frame
        if frame and frame.end >= stop:
            return


def _frames_from(source: Input, start: int, settings: Settings) -> tuple[int, Frames]:
    """The start, made absolute, and the frames from there on."""
    reader = FrameReader(settings.vocabulary)
    if start != 0 and source.seekable:
        streams = StreamMap(source)
        start = start if start > 0 else max(streams.clamp() + start, 0)
        reader = streams.reader_at(start, settings.vocabulary)
    if start >= 0:
        return start, read_frames(source, reader, start, tell_pauses=settings.threads > 1)
    # A pipe's length is known only at its end, so the last frames are held, still compressed.
    last: deque[Frame] = deque()
    for frame in filter(None, read_frames(source, reader)):
        last.append(frame)
        while last[0].end <= frame.end + start:
            last.popleft()
    return max(last[-1].end + start, 0) if last else 0, iter(last)
