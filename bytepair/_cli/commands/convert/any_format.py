"""`-dcf`, which also reads gzip, zstd, xz and bzip2 data, and copies what is none of these."""

from collections.abc import Iterator

from bytepair._cli.commands.convert import transfer
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import Input
from bytepair._cli.files.outputs import Output
from bytepair._cli.files.portions import BYTES, only_last, without_first
from bytepair._cli.table.job import Job
from bytepair._frames.codecs import ChunkCoder


def copy_decoded(job: Job, source: Input, output: Output, coder: ChunkCoder) -> None:
    content = Content(source, coder.settings)
    if content.is_bytepair and source.seekable:  # then --range can seek
        source.rewind()
        transfer.decompress(job, source, output, coder)
        return
    for piece in _within(content.decoded_once(), *job.span or (0, None)):
        output.write(piece)
        output.account_for(source.bytes_read)


def _within(pieces: Iterator[bytes], start: int, stop: int | None) -> Iterator[bytes]:
    """As --range means it: a negative start counts from the end, and the stop never does."""
    total = 0

    def counted() -> Iterator[bytes]:
        nonlocal total
        for piece in pieces:
            total += len(piece)
            yield piece

    if start >= 0:
        wanted = without_first(start, BYTES, pieces)
    else:
        wanted = only_last(-start, BYTES, counted())
    given = 0
    for piece in wanted:
        if stop is not None:
            # only_last() gives nothing until it has read all, so the total is final here.
            room = stop - (start if start >= 0 else max(total + start, 0)) - given
            if room <= len(piece):
                yield piece[: max(room, 0)]
                return
        given += len(piece)
        yield piece
