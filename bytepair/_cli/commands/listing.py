"""`bytepair list`: what files hold, without decoding them."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

from bytepair._cli.commands import advice
from bytepair._cli.commands.frame_list import FRAME_COLUMNS, FrameSpool, frame_row
from bytepair._cli.commands.plan import Plan, Task
from bytepair._cli.display.messages import Failures, emit, printable
from bytepair._cli.display.tables import (
    fits,
    new_table,
    show,
    show_json_objects,
    show_under_headings,
)
from bytepair._cli.files.inputs import FolderRefusal, Input, display_name
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.job import LIST, Job
from bytepair._errors import BytepairError
from bytepair._format.container import FRAME_KINDS, Frame
from bytepair._format.index import StreamLedger
from bytepair._frames.reader import NO_BODIES, FrameReader, read_events
from bytepair._frames.seek import streams_from_end

_FRAME_WIDTHS = 6, 11, 10, 11, 15, 13, 8  # with the gaps, 80 columns
_FIGURES = {
    "Streams": "{streams:,}",
    "Frames": "{frames:,}",
    "Compressed": "{compressed_size:,}",
    "Original": "{original_size:,}",
    "Ratio": "{ratio:.2f}",
}


def _frame_line(cells: Iterable[object]) -> str:
    return " ".join(f"{c:>{width}}" for c, width in zip(cells, _FRAME_WIDTHS, strict=True)) + "\n"


class _Totals:
    """Sums, and not the streams themselves, since a file can have millions."""

    def __init__(self) -> None:
        self.size = self.original_size = self.streams = self.frames = self.kinds = 0
        self.vocabularies: set[str | None] = set()

    def add(self, stream: StreamLedger) -> None:
        self.streams += 1
        self.frames += stream.frame_count
        self.original_size += stream.original_size
        self.kinds |= stream.kinds
        self.vocabularies.add(stream.header.vocabulary_id)


def _read_indexes(source: Input) -> _Totals | None:
    """None if the file has to be walked, which also finds the cause and offset of any damage."""
    if not source.seekable:
        return None
    totals = _Totals()
    totals.size = source.size()
    try:
        for stream in streams_from_end(source):
            totals.add(stream)
    except BytepairError:
        source.seek(0)
        return None
    return totals


def _walk(source: Input, take_frame: Callable[[Frame, int], object] | None) -> _Totals:
    totals, reader = _Totals(), FrameReader(decoding=False)
    with source.allowing_live_end(reader):
        for event in read_events(source, reader, NO_BODIES):
            if isinstance(event, StreamLedger):
                totals.add(event)
            elif event and take_frame:
                take_frame(event, totals.streams + 1)
    if reader.open_stream is not None:
        totals.add(reader.open_stream)
    totals.size = reader.position
    return totals


def _examine(task: Task, verbose: bool, as_json: bool, spool: FrameSpool) -> dict[str, Any]:
    first_frame = spool.count
    with Input(task.name, task.is_walked) as source:
        source.refuse_terminal()
        if not verbose:
            totals = _read_indexes(source) or _walk(source, None)
        elif as_json:
            totals = _walk(source, spool.add)
        else:  # each frame at once, so that those before any damage are shown
            emit(f"{printable(source.name)}\n{_frame_line(FRAME_COLUMNS)}")
            totals = _walk(source, lambda *frame: emit(_frame_line(frame_row(*frame))))
    codecs = (name for kind, name in FRAME_KINDS.items() if totals.kinds >> kind & 1)
    return {
        "file": task.name,
        "streams": totals.streams,
        "frames": totals.frames,
        "codecs": list(dict.fromkeys(codecs)),
        "compressed_size": totals.size,
        "original_size": totals.original_size,
        "ratio": totals.original_size / max(totals.size, 1),
        "vocabularies": sorted(filter(None, totals.vocabularies)),
        **({"frame_list": spool.frames(first_frame, spool.count)} if verbose else {}),
    }


def _show_table(files: list[dict[str, Any]]) -> None:
    needs = ("Vocabulary",) if any(file["vocabularies"] for file in files) else ()
    whole = new_table("File", "Codec", *_FIGURES, *needs, text_columns=2)
    narrow, headings = new_table(*_FIGURES, text_columns=0), []
    for file in files:
        name, codecs = printable(file["file"]), ", ".join(file["codecs"]) or "-"
        figures = [template.format_map(file) for template in _FIGURES.values()]
        vocabularies = ", ".join(file["vocabularies"])
        whole.add_row(name, codecs, *figures, *(vocabularies for _ in needs))
        narrow.add_row(*figures)
        headings.append(f"{name} ({codecs}{f'; needs {vocabularies}' * bool(vocabularies)})")
    if fits(whole):
        show(whole)
    else:
        show_under_headings(narrow, headings)


def list_files(names: list[str], verbose: bool, as_json: bool, recursive: bool = False) -> int:
    job, failures = Job(LIST, tuple(names), verbose=verbose, recursive=recursive), Failures()
    refuse_printing_into(names, recursive)
    files: list[dict[str, Any]] = []
    with closing(FrameSpool()) as spool:
        for task in Plan(job, failures).tasks:
            with failures.reporting(display_name(task.name)):
                try:
                    files.append(_examine(task, verbose, as_json, spool))
                except FolderRefusal:
                    raise advice.about_folder(job, task.name, *["--json"] * as_json) from None
        if as_json:
            show_json_objects(files)
    if files and not as_json:
        _show_table(files)
    return failures.status
