"""Whether a file can take another stream, and what must be written before that."""

import os
from contextlib import suppress
from itertools import islice

from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.container import RECORD_SIZE, SUFFIX, VOCABULARY, Frame, has_suffix
from bytepair._format.levels import MIB
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.reader import PAST_THE_END, FrameReader, read_events
from bytepair._frames.seek import streams_from_end
from bytepair._frames.settings import Settings
from bytepair._system.shell import as_operand, command_line, free_name
from bytepair._system.sources import FileSource

# A file cut just after a stored frame that holds a .bpe file seems to have an end. The streams
# before that one then fail to chain, so several are checked.
_STREAMS_TO_CHECK = 16


class AppendError(BytepairError):
    """The file cannot take the stream, and has not been changed."""


def _mending_advice(name: str, level: int, has_frames: bool, has_vocabulary: bool) -> str:
    """The commands put a whole file in its place, or fail and leave it as it is."""
    name = as_operand(os.path.realpath(name) if os.path.islink(name) else name)
    if not has_frames:
        offer = command_line("bytepair", "c", "-f", "-o", name, os.devnull)
        return f"it has no whole frame, so start it again with {offer}"
    saved = free_name(name[: -len(SUFFIX)] if has_suffix(name) else name, ".recovered")
    options = ["-D", "VOCABULARY.bpv"] * has_vocabulary
    compress = "bytepair", "c", f"-{level}", *options, "-f", "--rm", saved, name
    offer = command_line("bytepair", "recover", *options, name, saved, then=compress)
    return f"to keep its whole frames and go on, use {offer}"


def _refuse_second_vocabulary(needed: str | None, settings: Settings) -> None:
    """A reader takes only one, so all the streams that have one must agree."""
    if needed and (own := settings.vocabulary) is not None and needed != own.id:
        raise AppendError(f"cannot append with vocabulary {own.id}: the file needs {needed}")


def _vocabulary_from_end(source: FileSource) -> str | None:
    with suppress(BytepairError):
        ids = (stream.header.vocabulary_id for stream in streams_from_end(source))
        return next(filter(None, ids), None)
    return None


def missing_end(
    source: FileSource, settings: Settings, name: str | None, is_writer_dead: bool
) -> bytes:
    """The bytes that would make a file whole. If none would, this raises AppendError.

    The file must not be empty. Given its local `name`, a refusal says how to mend it.
    """
    needed = None if settings.vocabulary is None else _vocabulary_from_end(source)
    _refuse_second_vocabulary(needed, settings)
    with suppress(BytepairError):
        list(islice(streams_from_end(source), _STREAMS_TO_CHECK))
        return b""

    walk = _Walk(source, needed)
    try:
        walk.to_end()
        _refuse_second_vocabulary(walk.vocabulary_id, settings)
        if walk.is_cut and not is_writer_dead:
            raise BytepairError(
                "the file has no end record, and no lock can show here that its writer is dead"
            )
        return walk.rest_of_end(settings) if walk.is_cut else b""
    except AppendError:
        raise
    except BytepairError as cause:
        if name is None or not isinstance(cause, DamageError | TruncatedError):
            raise AppendError(f"cannot append: {cause}") from None
        has_frames = walk.may_have_whole_frames(cause)
        advice = _mending_advice(name, settings.level, has_frames, bool(walk.vocabulary_id))
        raise AppendError(f"cannot append: {cause}; {advice}") from None


class _Walk:
    """A pass over a file's records from its start. What it has seen outlives an error."""

    def __init__(self, source: FileSource, vocabulary_id: str | None) -> None:
        self._source, self._reader = source, FrameReader(decoding=False)
        self._last: Frame | None = None
        self._frame_count = 0
        self.vocabulary_id, self.is_cut = vocabulary_id, False

    def to_end(self) -> None:
        self._source.seek(0)
        try:
            for event in read_events(self._source, self._reader, PAST_THE_END):
                self._note_vocabulary()
                if isinstance(event, Frame):
                    self._last, self._frame_count = event, self._frame_count + 1
        except TruncatedError:
            self.is_cut = True
        self._note_vocabulary()

    def _note_vocabulary(self) -> None:
        if stream := self._reader.stream:
            self.vocabulary_id = stream.header.vocabulary_id or self.vocabulary_id

    def rest_of_end(self, settings: Settings) -> bytes:
        """For a cut file: what is missing of its last stream's end. Raises if a frame is torn."""
        source, last, torn_at = self._source, self._last, self._reader.header_position
        if (stream := self._reader.open_stream) is not None:
            torn_at, end = stream.position + stream.size, stream.ending()
            written = source.read_at(torn_at, len(end))
            if end.startswith(written):
                # After a power cut, a file can have its length and not its last bytes.
                if last and (last.record.kind != VOCABULARY or settings.vocabulary is not None):
                    body = source.read_at(last.position + RECORD_SIZE, last.record.body_size)
                    ChunkCoder(settings).decode(last._replace(body=body))
                return end[len(written) :]
        raise TruncatedError(f"the file ends in a torn frame, at offset {torn_at}")

    def may_have_whole_frames(self, fault: BytepairError) -> bool:
        if self.is_cut:  # any damage is in the last frame
            return self._frame_count > isinstance(fault, DamageError)
        # Whole frames may follow damage, unless all that follows is the zeros of a power cut.
        rest = iter(lambda: self._source.read(MIB), b"")
        return self._frame_count > 0 or any(piece.strip(b"\0") for piece in rest)
