"""The typer commands. Each returns what is to be done, and does nothing itself.

The work runs outside typer, which would turn an EOFError into "Aborted." and a closed pipe into
exit 1. Modules are imported by the command that needs them.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

from bytepair._cli import options
from bytepair._cli.arguments import CAT, FILTER
from bytepair._cli.conversion_command import conversion_command
from bytepair._cli.display.messages import UsageError
from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.help import App
from bytepair._cli.job import COMPRESS, DECOMPRESS, TEST, Job

Action = Callable[[], int]

app = App()


def _examples(*lines: str) -> str:
    return "\n".join(lines)


@app.callback(
    epilog=_examples(
        "bytepair c app.log                 # writes app.log.bpe",
        "bytepair c -9 app.log small.bpe    # the smallest output",
        "bytepair d app.log.bpe copy.log",
        "bytepair -7 --rm *.log             # each to its own .bpe file",
        "make_data | bytepair | ssh host 'bytepair -d > data'",
        "tar -I bytepair -cf src.tar.bpe src",
    )
)
def top(version: options.Version = False) -> None:
    """Compress files and pipes with byte pair encoding.

    Without a command it works as gzip does, but keeps its inputs: it filters standard input or,
    given any option, takes each FILE in turn. Each command has its own --help.
    """


_OPERANDS = (
    "With no IN, or -, standard input goes to standard output."
    " With -c, -m, -r or --output-dir, every operand is an input."
)
for _action, _help, _epilog in (
    (
        COMPRESS,
        f"Compress IN to IN.bpe, or to OUT. Also `compress`.\n\n{_OPERANDS}"
        " In place, -r passes over what is compressed already, unless -f is given.",
        _examples(
            "bytepair c data.csv",
            "bytepair c -9 --rm -m *.log",
            "bytepair c -7 -r logs --output-dir archive",
            "tail -f app.log | bytepair c --flush-interval 1 >> app.log.bpe",
        ),
    ),
    (
        DECOMPRESS,
        f"Decompress IN.bpe to IN, or to OUT. Also `decompress`.\n\n{_OPERANDS}"
        " -r takes only .bpe names.",
        _examples("bytepair d data.csv.bpe", "bytepair d -c --range -4K: app.log.bpe"),
    ),
):
    app.command(_action[0], help=_help, epilog=_epilog)(conversion_command(_action))
    app.command(_action, help=_help, epilog=_epilog, hidden=True)(conversion_command(_action))
app.command(FILTER, hidden=True)(conversion_command(FILTER))


@app.command()
def test(
    files: options.Files = None,
    recursive: options.Recursive = False,
    vocabulary: options.VocabularyPath = None,
    threads: options.Threads = None,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
) -> Job:
    """Decode and verify files, and write nothing."""
    job = Job(TEST, tuple(files or ()), recursive=recursive, vocabulary=vocabulary)
    return job._replace(threads=threads, quiet=quiet, verbose=verbose)


@app.command("list")
def list_(
    files: options.Files = None,
    recursive: options.Recursive = False,
    verbose: Annotated[bool, Option("-v", "--verbose", help="Show every frame.")] = False,
    as_json: options.Json = False,
) -> Action:
    """Show what files hold, without decoding them."""
    from bytepair._cli.commands.listing import list_files

    return partial(list_files, files or [STANDARD], verbose, as_json, recursive)


@app.command(
    epilog=_examples(
        "bytepair grep -in timeout app.log *.bpe", "bytepair grep -rl 'disk full' logs"
    )
)
def grep(
    operands: Annotated[list[str] | None, Argument(metavar="PATTERN [FILE...]")] = None,
    vocabulary: Annotated[
        str | None, Option(metavar="V.bpv", help="Use a trained vocabulary.")
    ] = None,
) -> Action:
    """Search compressed and plain files with the system's grep.

    It takes grep's own options too, except -R, -d and --exclude-from. The exit status is 0 if a
    line was selected, 1 if none was, and 2 for an error, such as a damaged file.
    """
    # This is for help and completion. The entry point passes grep's own options around typer.
    from bytepair._cli.commands.grep import grep

    own_options = [] if vocabulary is None else ["--vocabulary", vocabulary]
    return partial(grep, [*own_options, "--", *(operands or ())])


@app.command(epilog=_examples("bytepair tail -n 100 app.log.bpe", "bytepair tail -f app.log.bpe"))
def tail(
    name: Annotated[str, Argument(metavar="[FILE]")] = STANDARD,
    lines: Annotated[
        str,
        Option(
            "-n", "--lines", metavar="N", help="Print N lines, not 10. +N prints from line N on."
        ),
    ] = "10",
    follow: Annotated[
        bool, Option("-f", "--follow", help="Go on printing what is flushed or appended.")
    ] = False,
    vocabulary: options.VocabularyPath = None,
) -> Action:
    """Print the last lines of a file, even while it is being written."""
    from bytepair._cli.commands.tail import tail

    return partial(tail, name, lines, follow, vocabulary)


@app.command()
def recover(
    name: Annotated[str, Argument(metavar="IN")],
    destination: Annotated[str, Argument(metavar="OUT")],
    vocabulary: options.VocabularyPath = None,
    force: Annotated[bool, Option("-f", "--force", help="Replace OUT.")] = False,
) -> Action:
    """Save every frame that verifies from a damaged file.

    It names the lost ranges of the original, and exits 1 if anything was wrong.
    """
    from bytepair._cli.commands.recover import recover_file

    return partial(recover_file, name, destination, vocabulary, force)


@app.command(
    epilog=_examples(
        "bytepair bench",
        "bytepair bench --levels 2,7-9 --plot plot.png data.csv",
        "bytepair bench --records urls.txt",
    )
)
def bench(
    files: options.Files = None,
    levels: Annotated[
        str | None, Option(metavar="LIST", help="Such as 2,7-9. The default is all.")
    ] = None,
    against: Annotated[
        str | None,
        Option(metavar="LIST", help="Any of zstd,gzip,xz,bzip2. The default is zstd."),
    ] = None,
    no_shapes: Annotated[
        bool, Option("--no-shapes", help="Measure levels 5-9 without shaped frames.")
    ] = False,
    records: Annotated[
        bool,
        Option("--records", help="Train on half of the lines, and compress the rest one by one."),
    ] = False,
    threads: Annotated[
        int, Option("-T", "--threads", metavar="N", help="For every codec. The default is 1.")
    ] = 1,
    as_json: options.Json = False,
    plot: Annotated[
        str | None, Option(metavar="FILE", help="Draw ratio against speed. Needs matplotlib.")
    ] = None,
) -> Action:
    """Time verified round trips beside other compressors.

    With no FILE it uses source code from Python's standard library, and a made-up log and table.
    """
    from bytepair._cli.commands.bench import run_bench

    return partial(
        run_bench, files or [], levels, against, no_shapes, records, threads, as_json, plot
    )


@app.command(epilog=_examples("bytepair explain aaabdaaabac"))
def explain(
    text: Annotated[str | None, Argument(metavar="[TEXT]", show_default=False)] = None,
    file: Annotated[str | None, Option("--file", metavar="F", help="Take the text from F.")] = None,
) -> Action:
    """Show byte pair encoding at work, step by step."""
    from bytepair._cli.commands.explain import explain

    return partial(explain, text, file)


@app.command(
    epilog=_examples(
        "bytepair train --lines old.log -o logs.bpv --size 16384",
        "bytepair train texts --split gpt4 --special '<|end|>' --size 32768 -o t.json",
    )
)
def train(
    output: Annotated[str, Option("-o", "--output", metavar="FILE", help="The file to write.")],
    size: Annotated[int, Option(metavar="N", help="The number of tokens, the 256 bytes included.")],
    samples: Annotated[
        list[str] | None, Argument(metavar="[SAMPLE...]", show_default=False)
    ] = None,
    lines: Annotated[bool, Option("--lines", help="Take each line as a sample.")] = False,
    split: Annotated[
        str | None,
        Option(
            metavar="gpt4|gpt2",
            help="Write a language model's tokenizer.json, which splits words as that model does.",
        ),
    ] = None,
    special: Annotated[
        list[str] | None,
        Option(metavar="TOKEN", help="With --split, add a special token. It may be repeated."),
    ] = None,
    export: Annotated[
        str | None, Option(metavar="tokenizer.json", help="Also write it for Hugging Face.")
    ] = None,
    force: Annotated[bool, Option("-f", "--force", help="Replace the outputs.")] = False,
    quiet: options.Quiet = False,
) -> Action:
    """Train a vocabulary for short data, or a tokenizer for a language model.

    A SAMPLE is a file or a folder. Keep a vocabulary safe: what is compressed with it cannot be
    read without it.
    """
    names = samples or [STANDARD]
    if split := options.parse_split(split):
        if export is not None:
            raise UsageError("--export is for a vocabulary: with --split, -o is a tokenizer.json")
        from bytepair._cli.commands.train_tokenizer import train_tokenizer

        tokens = special or []
        return partial(train_tokenizer, names, output, size, split, tokens, lines, force, quiet)
    if special:
        raise UsageError("--special needs --split: a vocabulary has no special tokens")
    from bytepair._cli.commands.train import train

    return partial(train, names, output, size, lines, export, force, quiet)


@app.command()
def tokenize(
    vocabulary: Annotated[
        str,
        Option(
            "-D", "--vocabulary", metavar="FILE", help="A tokenizer.json, a .tiktoken or a .bpv."
        ),
    ],
    name: Annotated[str, Argument(metavar="[IN]", show_default=False)] = STANDARD,
    count: Annotated[bool, Option("--count", help="Print only the number of tokens.")] = False,
    decode: Annotated[bool, Option("--decode", help="Read ids, and write their bytes.")] = False,
    split: Annotated[
        str | None,
        Option(metavar="gpt4|gpt2", help="How to split words, for an unknown .tiktoken file."),
    ] = None,
) -> Action:
    """Print the ids of the input's tokens or, on a terminal, the tokens in colour."""
    from bytepair._cli.commands.tokenize import tokenize

    return partial(tokenize, name, vocabulary, options.parse_split(split), count, decode)


def parse(arguments: list[str], program: str = "bytepair") -> Job | Action:
    """What the normalised arguments ask for."""
    try:
        result = typer.main.get_command(app).main(arguments, program, standalone_mode=False)
    except typer.TyperException as error:
        is_top = program == CAT or arguments[0] == FILTER or arguments[0].startswith("-")
        command = program if is_top else f"{program} {arguments[0]}"
        raise UsageError(f"{error.format_message().rstrip('.')}; see `{command} --help`") from None
    # After --help or --version, typer returns the exit status.
    return result if isinstance(result, Job) or callable(result) else partial(int, result)
