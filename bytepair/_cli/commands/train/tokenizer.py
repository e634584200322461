"""`bytepair train --split`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from bytepair._cli.commands.defaults import threads_for_training
from bytepair._cli.commands.train.samples import SampleFiles
from bytepair._cli.display.messages import UsageError, emit, format_size, printable
from bytepair._cli.display.progress import Reading, progress_bar
from bytepair._cli.files.outputs import NewFile
from bytepair._cli.table.commands import TOKENIZER_SIZE, Train
from bytepair._errors import BytepairError
from bytepair._tokenizer.export import model_json
from bytepair._tokenizer.model import Model
from bytepair._tokenizer.word_training import WordTrainer


def _numbered_by_line(reads: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    number, held = 0, b""  # a CR waits to see whether LF follows
    for read in reads:
        *lines, last = (held + read).splitlines(keepends=True)
        yield from enumerate(lines, number)
        number += len(lines)
        held = b"\r" if last.endswith(b"\r") else b""
        yield number, last.removesuffix(held)
        number += last.endswith(b"\n")
    yield number, held


def _lines(texts: Iterable[Iterable[bytes]]) -> Iterator[Iterable[bytes]]:
    """Each line as reads, since one may be of any length."""
    for reads in texts:
        for _, parts in groupby(_numbered_by_line(reads), itemgetter(0)):
            yield map(itemgetter(1), parts)


def _summary(name: str, model: Model, trainer: WordTrainer) -> str:
    words, forgotten = trainer.word_totals()
    summary = (
        f"{printable(name)}: {model.id_count():,} tokens, from {words:,} distinct words"
        f" in {format_size(trainer.bytes_read)} of text\n"
    )
    if model.id_count() < trainer.size:
        summary += f"The text has too few pairs for {trainer.size:,} tokens.\n"
    if forgotten:
        summary += f"At the limit on distinct words, {forgotten:,} rare ones were forgotten.\n"
    return summary


def train_tokenizer(command: Train, split: str) -> int:
    def bytes_counted() -> Reading:
        return files.bytes_read, format_size(trainer.bytes_read)

    def tokens_made() -> Reading:
        return reached[-1], f"{reached[-1]:,} tokens"

    size = TOKENIZER_SIZE if command.size is None else command.size
    try:
        trainer = WordTrainer(size, split, command.special, threads_for_training())
    except BytepairError as error:
        raise UsageError(f"--special: {error}") from None
    except ValueError as error:
        raise UsageError(f"--{error}") from None
    files, reached = SampleFiles(command), [0]
    with files.opening_output(command.output, "a tokenizer") as output:
        with progress_bar("counting words", files.total_size(), bytes_counted, not command.quiet):
            trainer.count(_lines(files.streamed()) if command.by_line else files.streamed())
        with progress_bar("merging", trainer.size, tokens_made, not command.quiet):
            model = trainer.train(reached.append)
        output.write(model_json(model))
    if not command.quiet and isinstance(output, NewFile):
        emit(_summary(command.output, model, trainer))
    return files.status
