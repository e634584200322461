"""Stream headers and records: bytes to values and back. docs/format.md is the specification."""

import struct
from typing import NamedTuple

from zlib_ng.zlib_ng import crc32

from bytepair import _core
from bytepair._errors import BytepairError, DamageError
from bytepair._format.summary import Summary
from bytepair._system.buffers import Bytes

SUFFIX = ".bpe"
MAGIC = b"\x89BPE"
VERSION = 1
SYNC = b"\xf5\xb1\xe9"
MAX_CHUNK_SIZE = 1 << 26

STORED, VOCABULARY, SHAPED = 1, 4, 6
_MAX_FRAME_KIND = 31
SKIPPABLE, INDEX, END = 0xFD, 0xFE, 0xFF
FRAME_KINDS = dict(_core.codecs())
KINDS = {**FRAME_KINDS, SKIPPABLE: "skippable", INDEX: "index", END: "end"}

# bsdtar pads its output with zeros, so that much is allowed after a stream.
PADDING_UNIT = 512
MAX_PADDING = 65535

_HEADER = struct.Struct("<4sBHBI")
_CHECK = struct.Struct("<I")
_HAS_VOCABULARY = 1
VOCABULARY_ID_SIZE = 8
MIN_HEADER_SIZE = _HEADER.size + _CHECK.size
MAX_HEADER_SIZE = MIN_HEADER_SIZE + VOCABULARY_ID_SIZE

_FIELDS = struct.Struct("<QIIIIB")
_FIELDS_START = len(SYNC) + _CHECK.size
RECORD_SIZE = _FIELDS_START + _FIELDS.size

# This much of a file's start tells its format, since no magic number is longer.
SIGNATURE_SIZE = 16
_FORMATS = {
    MAGIC: "bytepair",
    b"\x1f\x8b\x08": "gzip",
    b"\x28\xb5\x2f\xfd": "zstd",
    # Skippable frames, with one of which pzstd starts.
    **{b"%c\x2a\x4d\x18" % first: "zstd" for first in range(0x50, 0x60)},
    b"\xfd7zXZ\0": "xz",
    # Text can start with "BZh", so this goes on to the mark of the first block, or of the end.
    **{
        b"BZh%d%b" % (level, mark): "bzip2"
        for level in range(1, 10)
        for mark in (b"1AY&SY", b"\x17rE8P\x90")
    },
    b"\x04\x22\x4d\x18": "lz4",
    b"\x02\x21\x4c\x18": "lz4",
    b"PK\x03\x04": "zip",
}


class Header(NamedTuple):
    """The start of a stream."""

    chunk_limit: int
    tag: int
    vocabulary_id: str | None = None

    @property
    def size(self) -> int:
        return MIN_HEADER_SIZE if self.vocabulary_id is None else MAX_HEADER_SIZE

    def pack(self) -> bytes:
        """The limit is rounded up to a power of two."""
        flags = 0 if self.vocabulary_id is None else _HAS_VOCABULARY
        data = _HEADER.pack(MAGIC, VERSION, flags, (self.chunk_limit - 1).bit_length(), self.tag)
        data += bytes.fromhex(self.vocabulary_id or "")
        return data + _CHECK.pack(crc32(data))


class NewerHeader(NamedTuple):
    """The start of a stream with a version or a flag that is not known."""

    cause: str
    tag: int  # if it is still where version 1 has it


def has_suffix(name: str) -> bool:
    """In any letter case, since some file systems and programs turn names into capitals."""
    return name[-len(SUFFIX) :].lower() == SUFFIX


def compressed_format(start: bytes) -> str | None:
    """The name of the compressed format that begins with these bytes, if one does."""
    name = next((name for magic, name in _FORMATS.items() if start.startswith(magic)), None)
    # The mark of a bzip2 block is printable too. In real data a checksum follows it, and then the
    # top of an offset into at most 900 kB, which is below any character of text.
    is_text = name == "bzip2" and start[4:10] == b"1AY&SY" and b"\t" <= start[14:15] <= b"~"
    return None if is_text else name


def tells_format(start: bytes) -> bool:
    """Whether compressed_format() would say the same however these bytes went on."""
    if compressed_format(start) == "bzip2":
        return len(start) >= SIGNATURE_SIZE
    return not any(magic.startswith(start) and magic != start for magic in _FORMATS)


def check_magic(start: bytes, position: int) -> None:
    """Raise unless a stream could begin with these bytes, however few they are."""
    if MAGIC.startswith(start[: len(MAGIC)]):
        return
    name = compressed_format(start)
    what = f"{name} data, not bytepair data," if name else "not bytepair data"
    if position == 0:
        raise BytepairError(f"{what} at offset 0")
    raise DamageError(f"what follows the stream is {what} at offset {position}")


def _too_new(what: str, position: int) -> BytepairError:
    return BytepairError(f"{what} at offset {position} needs a newer bytepair")


def header_size(start: bytes, position: int) -> int:
    """The size of the header that begins with these MIN_HEADER_SIZE bytes."""
    check_magic(start, position)
    _, version, flags, _, _ = _HEADER.unpack_from(start)
    if version != VERSION:
        raise _too_new(f"format version {version}", position)
    # A new flag may lengthen the header, so this cannot wait for the header's check.
    if flags & ~_HAS_VOCABULARY:
        raise _too_new(f"a stream with flags {flags:#06x}", position)
    return MAX_HEADER_SIZE if flags & _HAS_VOCABULARY else MIN_HEADER_SIZE


def parse_header(data: bytes, position: int) -> Header:
    """Read the header at the start of `data`, which holds MIN_HEADER_SIZE bytes or more."""
    checked = header_size(data, position) - _CHECK.size
    if data[checked : checked + _CHECK.size] != _CHECK.pack(crc32(data[:checked])):
        raise DamageError(f"damaged stream header at offset {position}")
    _, _, _, chunk_log, tag = _HEADER.unpack_from(data)
    if 1 << chunk_log > MAX_CHUNK_SIZE:
        raise BytepairError(
            f"the stream at offset {position} claims chunks of 2**{chunk_log} bytes;"
            " the limit is 64 MiB"
        )
    return Header(1 << chunk_log, tag, data[_HEADER.size : checked].hex() or None)


def parse_any_header(data: bytes, position: int) -> Header | NewerHeader:
    """Like parse_header, for data that starts with the magic number and may be too new to read."""
    try:
        header_size(data, position)
    except BytepairError as error:
        return NewerHeader(str(error), _HEADER.unpack_from(data)[-1])
    return parse_header(data, position)


class Record(NamedTuple):
    """The head of a frame or an index, or the end of a stream."""

    offset: int
    tag: int
    check: int
    original_size: int
    body_size: int
    kind: int

    @classmethod
    def end(cls, original_size: int, tag: int, sequence_check: int, stream_size: int) -> "Record":
        high, low = divmod(stream_size, 1 << 32)
        return cls(original_size, tag, sequence_check, low, high, END)

    @property
    def holds_data(self) -> bool:
        """Whether it is a frame, even of a kind that is not known."""
        return self.kind <= _MAX_FRAME_KIND

    @property
    def stream_size(self) -> int:
        """An end record's two size fields are one number."""
        return self.body_size << 32 | self.original_size

    def pack(self) -> bytes:
        fields = _FIELDS.pack(*self)
        return SYNC + _CHECK.pack(crc32(fields)) + fields

    def extend(self, sequence_check: int) -> int:
        """The check over a stream's records, with this one added."""
        return crc32(_FIELDS.pack(*self), sequence_check)


class Frame(NamedTuple):
    record: Record
    position: int  # of the record, in the compressed input
    start: int  # of the chunk, in the original of all streams
    body: Bytes  # empty if it was skipped
    summary: Summary | None = None

    @property
    def end(self) -> int:
        return self.start + self.record.original_size


def parse_record(
    data: Bytes, position: int, chunk_limit: int = MAX_CHUNK_SIZE, *, allow_newer: bool = False
) -> Record:
    """Read a record, and check all that can be checked without the records before it."""
    fields = data[_FIELDS_START:]
    if len(data) != RECORD_SIZE or data[:_FIELDS_START] != SYNC + _CHECK.pack(crc32(fields)):
        raise DamageError(f"damaged frame header at offset {position}")
    record = Record._make(_FIELDS.unpack(fields))
    _, _, _, original_size, body_size, kind = record
    if kind not in KINDS:
        if allow_newer:
            return record
        raise _too_new(f"frame kind {kind}", position)
    if kind == STORED:
        possible = 0 < body_size == original_size <= chunk_limit
    elif kind in FRAME_KINDS:
        possible = 0 < body_size < original_size <= chunk_limit
    else:
        # An index has one right size, which its readers work out.
        possible = kind == END or (
            original_size == 0 and (kind == INDEX or body_size <= chunk_limit)
        )
    if not possible:
        raise DamageError(
            f"impossible sizes in the {KINDS[kind]} frame at offset {position}: {body_size} bytes"
            f" for {original_size}, in chunks of at most {chunk_limit}"
        )
    return record
