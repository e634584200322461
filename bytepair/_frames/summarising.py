"""Which frames get a summary, and what it says."""

from zlib_ng.zlib_ng import crc32

from bytepair import _core
from bytepair._format.container import (
    RECORD_SIZE,
    SHAPED,
    SIGNATURE_SIZE,
    STORED,
    compressed_format,
)
from bytepair._format.levels import MIB
from bytepair._format.summary import SUMMARY_SIZE, Summary
from bytepair._frames.codecs import ChunkCoder, Encoded

# A summary must add under 0.4% to its frame, unless it can save the decoding of a long chunk.
MIN_BODY_SIZE = 256 * (RECORD_SIZE + SUMMARY_SIZE)
_LONG_CHUNK_SIZE = 3 * MIB
# How far from a chunk's ends its first and last newline are looked for.
_REACH = 64 << 10
_FIELDS_SHAPE = 0


def unfinished_line(chunk: memoryview) -> bytes | None:
    """What follows the chunk's last newline. None if there is none near its end."""
    if chunk[-1] == ord("\n"):
        return b""
    _, newline, rest = bytes(chunk[-_REACH:]).rpartition(b"\n")
    return rest if newline else None


def summarise(
    coder: ChunkCoder, chunk: memoryview, frame: Encoded, line_before: bytes | None
) -> Summary | None:
    """None if it would not pay. `line_before` is the unfinished line of the chunk before."""
    is_large = len(frame.body) >= MIN_BODY_SIZE or len(chunk) >= _LONG_CHUNK_SIZE
    if not is_large or frame.kind == STORED or line_before is None:
        return None
    start, line_after = bytes(chunk[:_REACH]), unfinished_line(chunk)
    first_end = start.find(b"\n") + 1
    if not first_end or line_after is None or compressed_format(start[:SIGNATURE_SIZE]):
        return None
    texts = line_before + start[:first_end], chunk[first_end : len(chunk) - len(line_after)]
    first, rest = (coder.run(_core.Workspace.survey, text) for text in texts)
    counts, earliest, latest, earliest_yearless, latest_yearless, lasts = zip(
        first, rest, strict=True
    )
    if not any(lasts) and (frame.kind, frame.body[0]) != (SHAPED, _FIELDS_SHAPE):
        return None
    return Summary(
        starts_within_line=bool(line_before),
        ends_within_line=bool(line_after),
        starts_with_stamp=bool(lasts[0]),
        chunk_check=frame.check,
        body_check=crc32(frame.body),
        line_count=sum(counts),
        earliest=min(filter(None, earliest), default=0),
        latest=max(latest),
        earliest_yearless=min(filter(None, earliest_yearless), default=0),
        latest_yearless=max(latest_yearless),
        last=lasts[1] or lasts[0],
    )
