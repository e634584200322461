"""`bytepair train --split`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from bytepair._cli.commands.train_samples import SampleFiles
from bytepair._cli.defaults import MAX_DEFAULT_THREADS, threads_from_environment
from bytepair._cli.display.messages import UsageError, emit, format_size, printable
from bytepair._cli.display.progress import Reading, bar_if_watched
from bytepair._cli.files.inputs import STANDARD, input_identities
from bytepair._cli.files.outputs import NewFile, open_output
from bytepair._errors import BytepairError
from bytepair._format.levels import MIB
from bytepair._system.atomic import Sync
from bytepair._system.resources import affordable_threads, usable_cores
from bytepair._tokenizer.export import model_json
from bytepair._tokenizer.model import Model
from bytepair._tokenizer.word_training import WordTrainer

_THREAD_MEMORY, _TRAINING_MEMORY = 32 * MIB, 1024 * MIB


def _threads() -> int:
    usable = min(usable_cores(), MAX_DEFAULT_THREADS)
    return threads_from_environment() or affordable_threads(
        usable, _THREAD_MEMORY, _TRAINING_MEMORY
    )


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


def _train(trainer: WordTrainer, files: SampleFiles, by_line: bool, quiet: bool) -> Model:
    def bytes_counted() -> Reading:
        return files.bytes_read(), format_size(trainer.bytes_read)

    def tokens_made() -> Reading:
        return reached[-1], f"{reached[-1]:,} tokens"

    texts, reached = files.streamed(), [0]
    with bar_if_watched("counting words", files.total_size(), bytes_counted, quiet):
        trainer.count(_lines(texts) if by_line else texts)
    with bar_if_watched("merging", trainer.size, tokens_made, quiet):
        return trainer.train(reached.append)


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


def train_tokenizer(
    sample_names: list[str],
    output_name: str,
    size: int,
    split: str,
    special: list[str],
    by_line: bool,
    force: bool,
    quiet: bool,
) -> int:
    try:
        trainer = WordTrainer(size, split, special, _threads())
    except BytepairError as error:
        raise UsageError(f"--special: {error}") from None
    except ValueError as error:
        raise UsageError(f"--{error}") from None
    files = SampleFiles(sample_names, [output_name])
    # It is opened first, so that a name that is taken is refused before the work.
    inputs = input_identities(files.names)
    with open_output(output_name, force, inputs, made_from=files.made_from) as output:
        if not force:
            output.refuse_terminal("a tokenizer")
        model = _train(trainer, files, by_line, quiet)
        if isinstance(output, NewFile):
            output.sync = Sync.WHERE_POSSIBLE
        output.write(model_json(model))
    if not quiet and output_name != STANDARD and isinstance(output, NewFile):
        emit(_summary(output_name, model, trainer))
    return files.status
