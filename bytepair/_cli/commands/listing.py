"""`bytepair list`: what files hold, without decoding them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from tempfile import SpooledTemporaryFile
from textwrap import indent
from typing import IO, Any

from bytepair._cli.commands import advice
from bytepair._cli.commands.convert.plan import Plan
from bytepair._cli.display.messages import EXPECTED_ERRORS, Failures, emit, printable
from bytepair._cli.display.tables import fits, new_table, show, show_under_headings
from bytepair._cli.files.inputs import Input, display_name
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.table.commands import List
from bytepair._errors import BytepairError
from bytepair._format.container import FRAME_KINDS, Frame
from bytepair._format.index import StreamLedger
from bytepair._format.levels import MIB
from bytepair._frames.live import Snapshot
from bytepair._frames.reader import PAST_THE_END, FrameReader, read_events
from bytepair._frames.seek import streams_from_end
from bytepair._system.atomic import blaming

Row = dict[str, int | str]

_MAX_IN_MEMORY, _COPY_SIZE = MIB, 32 << 10
_FRAME_WIDTHS = {  # with the gaps, 80 columns
    "stream": 6,
    "position": 11,
    "codec": 10,
    "offset": 11,
    "compressed_size": 15,
    "original_size": 13,
    "crc32": 8,
}
_FIGURES = {
    "Streams": "{streams:,}",
    "Frames": "{frames:,}",
    "Compressed": "{compressed_size:,}",
    "Original": "{original_size:,}",
    "Ratio": "{ratio:.2f}",
}


def _frame_row(frame: Frame, stream_number: int) -> Row:
    record = frame.record
    place = stream_number, frame.position, FRAME_KINDS[record.kind], frame.start
    cells = *place, record.body_size, record.original_size, f"{record.check:08x}"
    return dict(zip(_FRAME_WIDTHS, cells, strict=True))


def _frame_line(cells: Iterable[object]) -> str:
    widths = _FRAME_WIDTHS.values()
    return " ".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True)) + "\n"


def _totals(streams: Iterable[StreamLedger], size_of_file: Callable[[], int]) -> dict[str, Any]:
    """The streams are summed as they come, since a file can have millions."""
    count = frames = original_size = kinds = 0
    vocabularies = set()
    for stream in streams:
        count += 1
        frames += stream.frame_count
        original_size += stream.original_size
        kinds |= stream.kinds
        vocabularies.add(stream.header.vocabulary_id)
    codecs = (name for kind, name in FRAME_KINDS.items() if kinds >> kind & 1)
    return {
        "streams": count,
        "frames": frames,
        "codecs": list(dict.fromkeys(codecs)),
        "compressed_size": (size := size_of_file()),
        "original_size": original_size,
        "ratio": original_size / max(size, 1),
        "vocabularies": sorted(filter(None, vocabularies)),
    }


def _streams(
    source: Input, reader: FrameReader, take_row: Callable[[Row], object] | None
) -> Iterator[StreamLedger]:
    """By walking the file, which also finds the cause and offset of any damage."""
    number, snapshot = 1, Snapshot(source.descriptor) if source.is_regular else None
    with snapshot.allowing_no_end(reader) if snapshot else nullcontext():
        for event in read_events(source, reader, PAST_THE_END):
            if isinstance(event, StreamLedger):
                number += 1
                yield event
            elif event and take_row:
                take_row(_frame_row(event, number))
    if reader.open_stream is not None:
        yield reader.open_stream


def _examine(command: List, source: Input, spool: IO[str]) -> dict[str, Any]:
    """With -v and --json, the file's frames go to the spool, as the items of a JSON array."""

    def take_row(row: Row) -> None:
        if not command.as_json:  # at once, so that the frames before any damage are shown
            emit(_frame_line(row.values()))
            return
        members = ",\n".join(f'        "{key}": {json.dumps(value)}' for key, value in row.items())
        with blaming("temporary file"):
            spool.write(f"{',' if spool.tell() else ''}\n      {{\n{members}\n      }}")
            spool.flush()

    source.refuse_terminal()
    if source.seekable and not command.verbose:
        with suppress(BytepairError):
            return _totals(streams_from_end(source), source.size)
        source.seek(0)
    if command.verbose and not command.as_json:
        emit(f"{printable(source.name)}\n{_frame_line(_FRAME_WIDTHS)}")
    reader = FrameReader(decoding=False)
    streams = _streams(source, reader, take_row if command.verbose else None)
    return _totals(streams, lambda: reader.position)


def _show_json(file: dict[str, Any], frames: IO[str] | None) -> None:
    """One item of the array. A file can have too many frames to hold, so they are copied in."""
    emit(indent(json.dumps(file, indent=2), "  ").removesuffix("\n  }"))
    if frames is not None:
        emit(',\n    "frame_list": [')
        frames.seek(0)
        while text := frames.read(_COPY_SIZE):
            emit(text)
        emit("\n    ]" if file["frames"] else "]")
    emit("\n  }")


def _sum_of(files: list[dict[str, Any]]) -> dict[str, Any]:
    counts = "streams", "frames", "compressed_size", "original_size"
    sums = {key: sum(file[key] for file in files) for key in counts}
    return {**sums, "ratio": sums["original_size"] / max(sums["compressed_size"], 1)}


def _figures_of(file: dict[str, Any]) -> list[str]:
    return [template.format_map(file) for template in _FIGURES.values()]


def _show_table(files: list[dict[str, Any]]) -> None:
    needs = ("Vocabulary",) if any(file["vocabularies"] for file in files) else ()
    whole = new_table("File", "Codec", *_FIGURES, *needs, text_columns=2)
    narrow, headings = new_table(*_FIGURES, text_columns=0), []
    for file in files:
        name, codecs = printable(file["file"]), ", ".join(file["codecs"]) or "-"
        figures = _figures_of(file)
        vocabularies = ", ".join(file["vocabularies"])
        whole.add_row(name, codecs, *figures, *(vocabularies for _ in needs))
        narrow.add_row(*figures)
        headings.append(f"{name} ({codecs}{f'; needs {vocabularies}' * bool(vocabularies)})")
    if len(files) > 1:
        figures = _figures_of(_sum_of(files))
        headings.append(f"Total of {len(files):,} files")
        whole.add_row(headings[-1], "", *figures)
        narrow.add_row(*figures)
    if fits(whole):
        show(whole)
    else:
        show_under_headings(narrow, headings)


def run(command: List) -> int:
    failures = Failures()
    refuse_printing_into(command.inputs, command.recursive)
    files: list[dict[str, Any]] = []
    for task in Plan(command, failures).tasks:
        # Frames wait here, since a file that turns out to be damaged gets no entry in the JSON.
        with SpooledTemporaryFile(_MAX_IN_MEMORY, "w+") as spool:
            try:
                with advice.open_input(command, task.name, task.is_walked) as source:
                    files.append({"file": task.name, **_examine(command, source, spool)})
            except EXPECTED_ERRORS as error:
                failures.report(error, display_name(task.name))
                continue
            if command.as_json:
                emit("[\n" if len(files) == 1 else ",\n")
                _show_json(files[-1], spool if command.verbose else None)
    if command.as_json:
        emit("\n]\n" if files else "[]\n")
    elif files:
        _show_table(files)
    return failures.status
