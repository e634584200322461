"""`bytepair tail`."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bytepair._cli.commands.advice import offering_recovery
from bytepair._cli.display.messages import UsageError, complain, naming
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import STANDARD, Input, input_identities, load_vocabulary
from bytepair._cli.files.outputs import open_output
from bytepair._cli.table.commands import Tail
from bytepair._frames.backwards import chunks_from_end
from bytepair._frames.reader import FrameReader
from bytepair._frames.settings import checked_settings
from bytepair._system import sleep_while_read

_POLL_SECONDS = 0.1


def run(command: Tail) -> int:
    if (match := re.fullmatch(r"([+-]?)([0-9]{1,20})", command.lines)) is None:
        raise UsageError(f"-n takes a number of lines, such as 20 or +2, not '{command.lines}'")
    settings = checked_settings(vocabulary=load_vocabulary(command.vocabulary))
    inputs = input_identities([command.name, command.vocabulary])
    with Input(command.name) as source, open_output(STANDARD, False, inputs) as output:
        source.refuse_terminal()
        with naming(source.name), offering_recovery(source, command.vocabulary):
            content, count = Content(source, settings), int(match[2])
            if match[1] == "+":
                chunks = chain(content.chunks(), _what_follows(content, command.follow))
                pieces = _without_lines(chunks, count - 1)
            else:
                pieces = chain(last_lines(content, count), _what_follows(content, command.follow))
            for piece in pieces:
                output.write(piece)
    return 0


def last_lines(content: Content, count: int) -> Iterator[bytes]:
    """Of what the input held when it was opened: later lines must not add to the count."""
    if content.snapshot is None:
        return _last_lines_of(content.chunks(), count)
    size, vocabulary = content.snapshot.size, content.coder.settings.vocabulary
    from_end = chunks_from_end(content.source, size, content.coder)
    reader, lines = FrameReader(vocabulary), 0
    for number, (frame, chunk) in enumerate(from_end or ()):
        lines += chunk.count(b"\n") + (number == 0 and not chunk.endswith(b"\n"))
        if lines > count or count == 0:
            reader.join(frame.record, frame.position)
            break
    content.go_to(reader)
    if from_end is None:
        return _last_lines_of(content.chunks(size), count)
    return _without_lines(content.chunks(size), lines - count)


def _what_follows(content: Content, follow: bool) -> Iterator[bytes]:
    source, snapshot = content.source, content.snapshot
    if not (follow and snapshot and snapshot.size == 0):
        content.check_end()
    # A writer that dies from now on may start again, and its stream then goes on to its end.
    source.may_shrink = True
    while follow and source.is_regular:
        sleep_while_read(1, _POLL_SECONDS)
        if source.size() < content.position:
            complain(f"{source.name} was truncated, so it is read from its start")
            content.go_to(FrameReader(content.coder.settings.vocabulary))
        source.seek(content.position)
        yield from content.chunks()


def _last_lines_of(chunks: Iterable[bytes], count: int) -> Iterator[bytes]:
    """Only the chunks that may hold them are kept."""
    kept: deque[tuple[bytes, int]] = deque()
    newlines = 0
    for chunk in chunks:
        kept.append((chunk, chunk.count(b"\n")))
        newlines += kept[-1][1]
        while newlines - kept[0][1] > count:
            newlines -= kept.popleft()[1]
    if kept and count:
        lines = newlines + (not kept[-1][0].endswith(b"\n"))
        yield from _without_lines((chunk for chunk, _ in kept), lines - count)


def _without_lines(chunks: Iterable[bytes], count: int) -> Iterator[bytes]:
    for chunk in chunks:
        if count <= 0:
            yield chunk
            continue
        if (found := chunk.count(b"\n")) >= count:
            deque(islice(lines := io.BytesIO(chunk), count), maxlen=0)
            yield lines.read()
        count -= found
