"""Whether a file can take another stream, and what must be written before that."""

import os
from contextlib import suppress
from itertools import islice

from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.container import RECORD_SIZE, SUFFIX, VOCABULARY, Frame, has_suffix
from bytepair._format.index import StreamLedger
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.reader import NO_BODIES, FrameReader, read_events
from bytepair._frames.seek import streams_from_end
from bytepair._frames.settings import Settings
from bytepair._system.shell import as_operand, command_line, free_name
from bytepair._system.sources import FileSource

# A cut can expose the end of a stored inner file, so one stream is not enough to look at.
_STREAMS_TO_CHECK = 16


class AppendError(BytepairError):
    """The file cannot take the stream, and has not been changed."""


class NeedsMendingError(AppendError):
    """A frame is torn or damaged."""

    has_frames = has_vocabulary = False

    def with_advice(self, name: str, settings: Settings) -> AppendError:
        """With the commands that put a whole file in its place, or fail and leave it as it is."""
        name = as_operand(name)
        saved = free_name(name[: -len(SUFFIX)] if has_suffix(name) else name, ".recovered")
        options = ["-D", "VOCABULARY.bpv"] * self.has_vocabulary
        recover = "bytepair", "recover", *options, name, saved
        compress = "bytepair", "c", f"-{settings.level}", *options, "-f"
        if self.has_frames:
            offer = command_line(*recover, then=(*compress, "--rm", saved, name))
            return AppendError(f"{self}; to keep its whole frames and go on, use {offer}")
        offer = command_line("bytepair", "c", "-f", "-o", name, os.devnull)
        return AppendError(f"{self}; it has no whole frame, so start it again with {offer}")


def _refuse_if_other(stream: StreamLedger | None, settings: Settings) -> None:
    needed, own = stream and stream.header.vocabulary_id, settings.vocabulary
    if needed and own is not None and needed != own.id:
        raise AppendError(f"cannot append with vocabulary {own.id}: the file needs {needed}")


def _refuse_second_vocabulary(source: FileSource, settings: Settings) -> None:
    """A reader takes only one. The streams before the last that has one agree with that."""
    if settings.vocabulary is not None:
        with_vocabulary = None
        with suppress(BytepairError):
            streams = streams_from_end(source)
            with_vocabulary = next((s for s in streams if s.header.vocabulary_id), None)
        _refuse_if_other(with_vocabulary, settings)


def missing_end(source: FileSource, settings: Settings, is_writer_dead: bool) -> bytes:
    """The bytes that would make a file whole, if it is not empty. Raises if none would."""
    _refuse_second_vocabulary(source, settings)
    with suppress(BytepairError):
        list(islice(streams_from_end(source), _STREAMS_TO_CHECK))
        return b""
    source.seek(0)
    reader, last, has_vocabulary = FrameReader(decoding=False), None, False
    try:
        try:
            for event in read_events(source, reader, NO_BODIES):
                _refuse_if_other(reader.stream, settings)
                has_vocabulary |= bool(reader.stream and reader.stream.header.vocabulary_id)
                last = event if isinstance(event, Frame) else last
            return b""
        except TruncatedError:
            _refuse_if_other(reader.stream, settings)
            if not is_writer_dead:
                raise AppendError(
                    "cannot append: the file has no end record, and no lock can show here"
                    " that its writer is dead"
                ) from None
            return _rest_of_end(source, reader, last, settings)
    except (DamageError, TruncatedError) as cause:
        refusal = NeedsMendingError(f"cannot append: {cause}")
        # Whole frames may follow damage, but not a tear.
        refusal.has_frames = last is not None or isinstance(cause, DamageError)
        refusal.has_vocabulary = has_vocabulary
        raise refusal from None
    except AppendError:
        raise
    except BytepairError as cause:
        raise AppendError(f"cannot append: {cause}") from None


def _rest_of_end(
    source: FileSource, reader: FrameReader, last: Frame | None, settings: Settings
) -> bytes:
    """The reader has met the end of the file. What follows its last frame must begin the end."""
    torn_at = reader.header_position
    if (stream := reader.open_stream) is not None:
        torn_at, end = stream.position + stream.size, stream.ending()
        written = source.read_at(torn_at, len(end))
        if end.startswith(written):
            # After a power cut, a file can have its length and not its last bytes.
            if last and (last.record.kind != VOCABULARY or settings.vocabulary is not None):
                body = source.read_at(last.position + RECORD_SIZE, last.record.body_size)
                ChunkCoder(settings).decode(last._replace(body=body))
            return end[len(written) :]
    raise TruncatedError(f"the file ends in a torn frame, at offset {torn_at}")
