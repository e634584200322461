"""`bytepair list`: what files hold, without decoding them."""

from collections.abc import Iterable
from typing import Any

from bytepair._cli.convert import for_each_input
from bytepair._cli.inputs import Input
from bytepair._cli.messages import Refusal, emit, printable
from bytepair._cli.tables import new_table, show, show_json
from bytepair._codecs import Frame
from bytepair._container import FRAME_KINDS
from bytepair._index import Stream
from bytepair._reader import NO_BODIES, FrameReader, read_events
from bytepair._seek import StreamMap

_FRAME_COLUMNS = (
    "stream",
    "position",
    "codec",
    "offset",
    "compressed_size",
    "original_size",
    "crc32",
)


def _frame_line(cells: Iterable[object]) -> str:
    return "".join(f"{cell:>16}" for cell in cells) + "\n"


def _examine(name: str, verbose: bool, as_json: bool) -> dict[str, Any]:
    frames: list[dict[str, Any]] = []
    streams: list[Stream] = []
    with Input(name) as source:
        if source.is_terminal:
            raise Refusal("compressed data is not read from a terminal")
        if source.seekable and not verbose:
            streams, size = StreamMap(source).streams(), source.size()
        else:
            if verbose and not as_json:
                emit(f"{printable(source.name)}\n{_frame_line(_FRAME_COLUMNS)}")
            reader = FrameReader(decoding=False)
            for event in read_events(source, reader, NO_BODIES):
                if isinstance(event, Stream):
                    streams.append(event)
                elif verbose and as_json:
                    frames.append(_describe_frame(event, len(streams) + 1))
                elif verbose:  # at once, so that the frames before any damage are shown
                    emit(_frame_line(_describe_frame(event, len(streams) + 1).values()))
            size = reader.position
    original_size = sum(stream.original_size for stream in streams)
    return {
        "file": name,
        "streams": len(streams),
        "frames": sum(stream.frame_count for stream in streams),
        "codecs": [c for k, c in FRAME_KINDS.items() if any(s.kinds >> k & 1 for s in streams)],
        "compressed_size": size,
        "original_size": original_size,
        "ratio": original_size / size,
        "vocabularies": sorted(filter(None, {stream.header.vocabulary_id for stream in streams})),
        **({"frame_list": frames} if verbose else {}),
    }


def _describe_frame(frame: Frame, stream_number: int) -> dict[str, Any]:
    record = frame.record
    values = (
        *(stream_number, frame.position, FRAME_KINDS[record.kind], frame.start),
        *(record.body_size, record.original_size, f"{record.check:08x}"),
    )
    return dict(zip(_FRAME_COLUMNS, values, strict=True))


def list_files(names: list[str], verbose: bool, as_json: bool) -> int:
    files: list[dict[str, Any]] = []
    status = for_each_input(names, lambda name: files.append(_examine(name, verbose, as_json)))
    if as_json:
        show_json(files)
    elif files:
        needs = ("Vocabulary",) if any(file["vocabularies"] for file in files) else ()
        columns = ("File", "Codec", "Streams", "Frames", "Compressed", "Original", "Ratio", *needs)
        table = new_table(*columns, text_columns=2)
        for file in files:
            table.add_row(
                printable(file["file"]),
                ", ".join(file["codecs"]) or "-",
                *(
                    f"{file[key]:,}"
                    for key in ("streams", "frames", "compressed_size", "original_size")
                ),
                f"{file['ratio']:.2f}",
                *(", ".join(file["vocabularies"]) for _ in needs),
            )
        show(table)
    return status
