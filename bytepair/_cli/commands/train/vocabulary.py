"""`bytepair train` without --split."""

from collections import Counter
from contextlib import nullcontext
from itertools import islice, pairwise

from bytepair._cli.commands.train.samples import SampleFiles
from bytepair._cli.display.messages import Refusal, UsageError, format_size, printable
from bytepair._cli.display.progress import Reading, progress_bar
from bytepair._cli.display.tables import new_table, show
from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.files.outputs import NewFile
from bytepair._cli.table.commands import VOCABULARY_SIZE, Train
from bytepair._format.levels import MIB
from bytepair._system.names import are_one_name
from bytepair._vocabulary.export import tokenizer_json
from bytepair._vocabulary.training import Samples, checked_size, suggested_size
from bytepair._vocabulary.vocabulary import Vocabulary

_SUMMARY_BYTES = 2 * MIB
_SUMMARY_ROWS = 6


def _show_summary(name: str, vocabulary: Vocabulary, samples: Samples) -> None:
    """Its first tokens are a smaller vocabulary, so undoing merges shows what each size gives."""
    # Evenly spread samples, or the starts of long ones.
    bounds = list(
        islice(pairwise([0, *samples.ends]), 0, None, len(samples.text) // _SUMMARY_BYTES + 1)
    )
    longest = max(_SUMMARY_BYTES // max(len(bounds), 1), 4096)
    pieces = [samples.text[start : min(end, start + longest)] for start, end in bounds]
    uses = Counter(token for piece in pieces for token in vocabulary.encode(piece))
    byte_count, token_count = sum(map(len, pieces)), uses.total()
    table = new_table("Size", "Bytes a token", text_columns=0)
    sizes = {len(vocabulary) >> halvings for halvings in range(_SUMMARY_ROWS)}
    for token, parts in reversed(list(enumerate(vocabulary._loaded.merges(), 256))):
        if token + 1 in sizes:
            table.add_row(f"{token + 1:,}", f"{byte_count / token_count:.2f}")
        token_count += uses[token]
        for part in parts:
            uses[part] += uses[token]
    show(
        f"{printable(name)}: {len(vocabulary):,} tokens, id {vocabulary.id},"
        f" {format_size(len(vocabulary.to_bytes()))}, from {len(samples.ends):,} samples"
        f" of {format_size(len(samples.text))} in all",
        table,
        "These figures are for the samples themselves, and new data will get less. As a rule of"
        f" thumb, so many samples support up to {suggested_size(len(samples.text)):,} tokens.",
    )


def train_vocabulary(command: Train) -> int:
    def tokens_made() -> Reading:
        return reached[-1], f"{reached[-1]:,} tokens"

    name, export, reached = command.output, command.export, [0]
    try:
        size = checked_size(VOCABULARY_SIZE if command.size is None else command.size)
    except ValueError as error:
        raise UsageError(f"--{error}") from None
    if export is not None and are_one_name(export, name):
        raise UsageError("-o and --export name the same file")
    files = SampleFiles(command)
    with (
        nullcontext() if export is None else files.opening_output(export) as json,
        files.opening_output(name, "a vocabulary") as output,
    ):
        samples = Samples(files.whole(command.by_line))
        if command.size is None and not samples.text:
            raise Refusal("the samples are empty")
        if not (is_exact := command.size is not None):
            size = min(size, suggested_size(len(samples.text)))
        with progress_bar("training", size, tokens_made, not command.quiet):
            trained = samples.train(size, exact=is_exact, report=reached.append)
        vocabulary = Vocabulary.from_bytes(trained)
        output.write(vocabulary.to_bytes())
        if json is not None:
            json.write(tokenizer_json(vocabulary._loaded.merges()))
    if not command.quiet and export != STANDARD and isinstance(output, NewFile):
        _show_summary(name, vocabulary, samples)
    return files.status
