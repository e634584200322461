"""`bytepair tokenize`."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle

from bytepair._cli.display.messages import Refusal, UsageError, emit, naming, printable
from bytepair._cli.files.inputs import STANDARD, Input, input_identities
from bytepair._cli.files.outputs import open_output
from bytepair._cli.table.commands import Tokenize
from bytepair._format.container import MAX_CHUNK_SIZE
from bytepair._system import is_terminal
from bytepair._system.sources import read_file
from bytepair._tokenizer.model import MAX_FILE_SIZE
from bytepair._tokenizer.tiktoken_file import UnknownSplitError
from bytepair._tokenizer.tokenizer import Tokenizer
from bytepair._vocabulary.file import MAGIC
from bytepair._vocabulary.vocabulary import Vocabulary

Table = Tokenizer | Vocabulary

_STYLES = ("black on bright_cyan", "black on bright_yellow")
_READ_SIZE = 256 << 10
_IDS_PER_WRITE = 4096
_LONGEST_ID = 20  # in digits


def _load(path: str, split: str | None) -> Table:
    """The file is read once, since it may be a pipe."""
    content = read_file(path, MAX_FILE_SIZE)
    with naming(path):
        if content and MAGIC.startswith(content[: len(MAGIC)]):
            if split is not None:
                raise UsageError(f"--split is for a .tiktoken file, and {path} is a vocabulary")
            return Vocabulary.from_bytes(content)
        with suppress(UnknownSplitError):
            return Tokenizer._from_source(content, split, None)
    raise UsageError(
        f"{path} is not a known .tiktoken file, so it needs --split gpt4o, gpt4 or gpt2"
    )


def _reads(source: Input) -> Iterator[bytes]:
    return iter(partial(source.read_some, _READ_SIZE), b"")


def _encoded(table: Table, source: Input) -> Iterator[list[int]]:
    if isinstance(table, Tokenizer):
        for piece in table._pieces(_reads(source), special=False):
            yield table._encode(*piece)
        return
    data = source.read(MAX_CHUNK_SIZE + 1)
    if len(data) > MAX_CHUNK_SIZE:
        raise Refusal(f"{source.name} is longer than the limit for tokenizing, 64 MiB")
    yield table.encode(data)


def _count(table: Table, source: Input) -> int:
    if isinstance(table, Tokenizer):
        return sum(table._count(*piece) for piece in table._pieces(_reads(source), special=False))
    return sum(map(len, _encoded(table, source)))


def _decoder(table: Table) -> Callable[[Iterable[int]], bytes]:
    return table.decode_bytes if isinstance(table, Tokenizer) else table.decode


def _print_ids(pieces: Iterable[list[int]]) -> None:
    separator = ""
    for ids in pieces:
        for start in range(0, len(ids), _IDS_PER_WRITE):
            emit(separator + " ".join(map(str, ids[start : start + _IDS_PER_WRITE])))
            separator = " "
    emit("\n")


def _show_coloured(table: Table, pieces: Iterable[list[int]]) -> None:
    from rich.text import Text

    from bytepair._cli.display.tables import show_unwrapped

    # A character that spans tokens takes the colour of the last.
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    decode, styles = _decoder(table), cycle(_STYLES)
    for ids in pieces:
        text = Text()
        for number, (token, style) in enumerate(zip(ids, styles, strict=False), 1):
            piece = decoder.decode(decode([token]), final=number == len(ids))
            text.append("\n".join(map(printable, piece.split("\n"))), style)
        show_unwrapped(text)
    emit("\n")


def _parsed(words: list[bytes], source: Input) -> Iterator[int]:
    if not b"".join(words).isdigit() or max(map(len, words)) > _LONGEST_ID:
        for word in words:
            if not word.isdigit() or len(word) > _LONGEST_ID:
                shown = os.fsdecode(word[:_LONGEST_ID]) + "..." * (len(word) > _LONGEST_ID)
                raise Refusal(f"{source.name}: '{shown}' is not an id")
    return map(int, words)


def _read_ids(source: Input) -> Iterator[Iterator[int]]:
    held = b""  # the start of an id that may go on in the next read
    for read in _reads(source):
        words = (held + read).split()
        is_open = not read[-1:].isspace() and len(words[-1]) <= _LONGEST_ID
        held = words.pop() if is_open else b""
        yield _parsed(words, source)
    yield _parsed(held.split(), source)


def run(command: Tokenize) -> int:
    if command.count and command.decode:
        raise UsageError("--count and --decode cannot be used together")
    table = _load(command.table, command.split)
    inputs = input_identities([command.name, command.table])
    with (
        Input(command.name) as source,
        open_output(STANDARD, False, inputs) as output,
        naming(source.name),
    ):
        if command.decode:
            for ids in _read_ids(source):
                output.write(_decoder(table)(ids))
        elif command.count:
            emit(f"{_count(table, source)}\n")
        elif is_terminal(1):
            _show_coloured(table, _encoded(table, source))
        else:
            _print_ids(_encoded(table, source))
    return 0
