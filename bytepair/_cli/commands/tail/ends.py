"""The end of one open input, and what is added to it later."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bytepair._cli.files.content import Content
from bytepair._cli.files.portions import Unit, only_last, without_first
from bytepair._errors import BytepairError, TruncatedError
from bytepair._format.container import SIGNATURE_SIZE, compressed_format, tells_format
from bytepair._format.levels import MIB
from bytepair._frames.backwards import chunks_from_end
from bytepair._frames.reader import FrameReader, read_frames

_BACKWARD_STEP = 64 << 10


class Amount(NamedTuple):
    number: int
    unit: Unit
    is_from_start: bool  # then it prints from the unit of that number on, counted from 1


def end_of(
    content: Content, amount: Amount, follows: bool = False, may_be_cut: bool = False
) -> Iterator[bytes]:
    """The amount is of what the input held when it was opened: later lines must not add to it.

    If it `follows`, it never ends, and an empty piece says that there is no more for now.
    """
    count, unit, is_from_start = amount
    size = content.snapshot.size if content.snapshot else sys.maxsize
    surplus = None
    if content.snapshot and not is_from_start:
        if content.is_bytepair:
            surplus = _go_to_last_frames(content, size, amount)
        elif content.is_plain and size > MIB:  # those of /proc and /sys only claim a small size
            surplus = _go_to_last_block(content, size := content.source.size(), amount)
    if surplus is None and not content.is_bytepair:
        size = sys.maxsize
    pieces = _outermost(content, size, follows, may_be_cut)
    if surplus is not None:
        yield from without_first(surplus, unit, pieces)
    elif is_from_start:
        yield from without_first(count - 1, unit, content.unwrapped(pieces))
    else:
        yield from only_last(count, unit, text := content.unwrapped(pieces))
        if follows:
            yield b""
            yield from text


def _outermost(content: Content, size: int, follows: bool, may_be_cut: bool) -> Iterator[bytes]:
    read = content.chunks if content.is_bytepair else content.pieces
    yield from read(size)
    if content.is_bytepair and not (follows and (may_be_cut or size == 0)):
        content.check_end()
    # A writer that dies from now on may start again, and its stream then goes on to its end.
    while follows:
        yield b""
        size = content.source.size()
        content.source.seek(content.position)
        # It stops, so that a busy file cannot starve the others, but it always tries one read.
        yield from read(max(size, content.position + 1))


def _go_to_last_frames(content: Content, size: int, amount: Amount) -> int | None:
    """The units to pass over from there. None if the file must be read from its start."""
    reader, surplus = FrameReader(content.coder.settings.vocabulary), None
    from_end = (
        chunks_from_end(content.source, size, content.coder) if _holds_text(content) else None
    )
    if from_end is not None:
        surplus = -amount.number
        for number, (frame, chunk) in enumerate(from_end):
            surplus += amount.unit.ends_in(chunk) + (number == 0 and amount.unit.is_open(chunk))
            if surplus > 0 or amount.number == 0:
                reader.join(frame.record, frame.position)
                break
    content.go_to(reader)
    return surplus


def _holds_text(content: Content) -> bool:
    """Whether the original can be read from its end: it is not compressed data in its turn."""
    content.source.seek(0)
    reader, start = FrameReader(content.coder.settings.vocabulary), b""
    try:
        with suppress(TruncatedError):
            for frame in filter(None, read_frames(content.source, reader)):
                if tells_format(start := start + content.coder.decode(frame)[:SIGNATURE_SIZE]):
                    return compressed_format(start) is None
    except BytepairError:  # damage at the start must not keep anyone from the end of a log
        return True
    return False


def _go_to_last_block(content: Content, size: int, amount: Amount) -> int:
    """As _go_to_last_frames(), in a plain file."""
    position, surplus = size, -amount.number
    while position and surplus <= 0:
        stop, position = position, max(position - _BACKWARD_STEP, 0)
        block = content.source.read_at(position, stop - position)
        surplus += amount.unit.ends_in(block) + (stop == size and amount.unit.is_open(block))
    content.seek(position)
    return surplus
