"""`bytepair train`."""

from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import islice, pairwise

from bytepair._cli.commands.train_samples import SampleFiles, read_samples
from bytepair._cli.display.messages import UsageError, format_size, printable
from bytepair._cli.display.progress import bar_if_watched
from bytepair._cli.display.tables import new_table, show
from bytepair._cli.files.inputs import STANDARD, input_identities
from bytepair._cli.files.outputs import NewFile, open_output
from bytepair._format.levels import MIB
from bytepair._system.atomic import Sync
from bytepair._system.names import are_one_name
from bytepair._vocabulary.export import tokenizer_json
from bytepair._vocabulary.training import Samples, checked_size, suggested_size
from bytepair._vocabulary.vocabulary import Vocabulary

_SUMMARY_BYTES = 2 * MIB
_SUMMARY_ROWS = 6


def _train_with_progress(samples: Samples, size: int, quiet: bool) -> Vocabulary:
    reached = [0]
    with bar_if_watched("training", size, lambda: (reached[-1], f"{reached[-1]:,} tokens"), quiet):
        return Vocabulary.from_bytes(samples.train(size, report=reached.append))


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


def train(
    sample_names: list[str],
    output_name: str,
    size: int,
    by_line: bool,
    export: str | None,
    force: bool,
    quiet: bool,
) -> int:
    try:
        checked_size(size)
    except ValueError as error:
        raise UsageError(f"--{error}") from None
    if export is not None and are_one_name(export, output_name):
        raise UsageError("-o and --export name the same file")
    files = SampleFiles(sample_names, [output_name, export])
    opened = partial(
        open_output, force=force, inputs=input_identities(files.names), made_from=files.made_from
    )
    with ExitStack() as stack:
        # Both are opened first, so that a name that is taken is refused before the work.
        json = None if export is None else stack.enter_context(opened(export))
        output = stack.enter_context(opened(output_name))
        if not force:
            output.refuse_terminal("a vocabulary")
        samples = Samples(read_samples(files, by_line))
        vocabulary = _train_with_progress(samples, size, quiet)
        for new in output, json:
            if isinstance(new, NewFile):
                new.sync = Sync.WHERE_POSSIBLE  # data is unreadable without its vocabulary
        output.write(vocabulary.to_bytes())
        if json is not None:
            json.write(tokenizer_json(vocabulary._loaded.merges()))
    if not quiet and STANDARD not in (output_name, export) and isinstance(output, NewFile):
        _show_summary(output_name, vocabulary, samples)
    return files.status
