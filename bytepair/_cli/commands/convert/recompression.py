"""`c --recompress`: decoding an input into the writer, or comparing it with an earlier output."""

import os
from collections.abc import Iterator

from bytepair._cli.commands.convert import transfer
from bytepair._cli.commands.convert.renaming import has_foreign_suffix
from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import Input
from bytepair._cli.files.outputs import Output, refuse_if_input
from bytepair._cli.table.job import Job
from bytepair._errors import BytepairError
from bytepair._format.container import tells_format
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.settings import Settings
from bytepair._system import identity, sync_file, sync_folder, version
from bytepair._system.atomic import blaming

_MODE_FOR_SYNC = "r+b" if os.name == "nt" else "rb"  # Windows syncs only what is open for writing


def recompress(job: Job, source: Input, output: Output, coder: ChunkCoder) -> None:
    """This thread decodes while the writer's threads compress."""
    is_named_compressed = source.is_regular and has_foreign_suffix(source.operand)
    if is_named_compressed and not tells_format(source.signature()):  # too short to be judged
        raise Refusal(f"{source.name}: the data is cut short at offset {source.status.st_size}")
    content = Content(source, coder.settings._replace(fits_memory=True))
    if content.format == "lz4" and not job.sweeps:
        raise Refusal(f"{source.name} is lz4 data, which --recompress cannot decode")
    with transfer.writing(job, output, coder) as writer:
        for piece in content.decoded_once():
            writer.write(piece)
            output.account_for(source.bytes_read, writer.size_emitted)
        writer.finish()
        output.account_for(source.bytes_read, writer.size)


def has_durable_copy(source: Input, name: str, settings: Settings) -> bool:
    """Whether `name` is a whole bytepair file of the source's content. If so, it is now synced.

    The source must be a regular file. It is left at its start.
    """
    with Input(name, is_walked=True) as copy:
        refuse_if_input(name, copy.status, {identity(source.status)})
        old, new = Content(source, settings), Content(copy, settings)
        try:
            is_same = new.format == "bytepair" and _are_equal(old.decoded_once(), _original_of(new))
        except _UnreadableCopy:
            is_same = False
    source.rewind()
    if not is_same:
        return False
    # The run that wrote it may have been killed before it synced the folder.
    with blaming(name), open(name, _MODE_FOR_SYNC) as file:
        sync_file(file.fileno())
        sync_folder(os.path.dirname(name) or os.curdir)
    return version(os.lstat(name)) == version(copy.status)


class _UnreadableCopy(Exception):
    """Damage in the source is an error, and damage in the copy is only a difference."""


def _original_of(copy: Content) -> Iterator[bytes]:
    try:
        yield from copy.decoded_once()
    except BytepairError:
        raise _UnreadableCopy from None


def _are_equal(first: Iterator[bytes], second: Iterator[bytes]) -> bool:
    """True only once both have ended, since that is when their checks have been made."""
    held, used = b"", 0
    for piece in first:
        start = 0
        while start < len(piece):
            if used == len(held):
                held, used = next(filter(None, second), b""), 0
            size = min(len(piece) - start, len(held) - used)
            if not size or piece[start : start + size] != held[used : used + size]:
                return False
            start, used = start + size, used + size
    return used == len(held) and not any(second)
