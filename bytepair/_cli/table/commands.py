"""The commands. Each docstring here is a page of the help."""

from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.table.declaring import REQUIRED, Command, Option
from bytepair._cli.table.job import DECOMPRESS, LIST, TEST, Job

FILTER = "filter"  # typer's name for Filter, which users do not type
CAT = "bytepaircat"
VOCABULARY_SIZE, TOKENIZER_SIZE = 16384, 32768  # the most that `train` makes unless it is told
COMPLETION_OPTIONS = {  # typer adds them
    "--install-completion": "Install completion for the current shell.",
    "--show-completion": "Show completion for the current shell, to copy it or customize the"
    " installation.",
}
_FILES: tuple[str, ...] = Option("[FILE...]", default=())
_JSON: bool = Option("--json", "Print JSON.")


class Filter(Job, module="convert"):
    """Compress files and pipes with byte pair encoding.

    Use -4 for speed and a good ratio, and -7 for archives. Set BYTEPAIR_LEVEL to keep a choice.
    The default, -2, is the algorithm of 1994: fastest to read, but usually larger than gzip.

    Without a command it works as gzip does, but keeps its inputs: it filters standard input or,
    given any option, takes each FILE in turn. Each command has its own --help.

    $ bytepair c -4 app.log                    # writes app.log.bpe
    $ bytepair d app.log.bpe copy.log
    $ bytepair -7 --rm *.log                   # each to its own .bpe file
    $ bytepair -7 --recompress -r --rm logs    # .gz and .zst files too
    $ make_data | bytepair -4 | ssh host 'bytepair -d > data'
    $ tar -I 'bytepair -7' -cf src.tar.bpe src
    """

    is_filter = True


class Compress(Job, names="c compress", module="convert"):
    """Compress IN to IN.bpe, or to OUT. Also `compress`.

    Use -4 for speed and a good ratio, and -7 for archives. Set BYTEPAIR_LEVEL to keep a choice.

    With no IN, or -, standard input goes to standard output. With -c, -m, -r or --output-dir, every
    operand is an input. In place, -r passes over what is compressed already, unless -f or
    --recompress is given.

    $ bytepair c -4 data.csv
    $ bytepair c -7 --rm -m *.log
    $ bytepair c -7 -r logs --output-dir archive
    $ bytepair c -7 --recompress -r --rm logs    # .gz and .zst files too
    $ tail -f app.log | bytepair c -4 --flush-interval 1 >> app.log.bpe
    """


class Decompress(Job, names="d decompress", module="convert"):
    """Decompress IN.bpe to IN, or to OUT. Also `decompress`.

    With no IN, or -, standard input goes to standard output. With -c, -m, -r or --output-dir, every
    operand is an input. -r takes only .bpe names.

    $ bytepair d data.csv.bpe
    $ bytepair d -c --range -4K: app.log.bpe
    """

    action = DECOMPRESS


class Cat(Command):  # only for its help: it runs as `bytepair -d -c`
    """Decompress each FILE, or standard input, to standard output.

    $ bytepaircat app.log.bpe | less
    $ bytepaircat -f app.log.2.gz app.log.1.bpe app.log
    $ bytepaircat --range -4K: app.log.bpe
    """

    operands = _FILES
    force: bool = Option("-f --force", "Also read gzip, zstd, xz and bzip2, and copy other data.")
    recursive, threads, vocabulary = Job.recursive, Job.threads, Job.vocabulary
    span, file_format, version = Job.span, Job.file_format, Job.version


class Test(Job, names="test", module="convert"):
    """Decode and verify files, and write nothing."""

    action = TEST
    operands = _FILES
    recursive, vocabulary, threads = Job.recursive, Job.vocabulary, Job.threads
    quiet, verbose = Job.quiet, Job.verbose


class List(Job, names="list", module="listing"):
    """Show what files hold, without decoding them."""

    action = LIST
    operands = _FILES
    recursive = Job.recursive
    verbose: bool = Option("-v --verbose", "Show every frame.")
    as_json = _JSON


class Grep(Command, names="grep"):
    """Search compressed and plain files with the system's grep.

    It reads bytepair, gzip, zstd, xz and bzip2 data, and takes grep's own options too. The exit
    status is 0 if a line was selected, 1 if none was, and 2 for an error, such as a damaged file.

    $ bytepair grep -in timeout app.log *.bpe
    $ bytepair grep -rl --include='*.log' 'disk full' logs
    $ bytepair grep --since '2026-03-01 08:20' --until '2026-03-01 08:25' '' a.bpe
    """

    # typer does not know grep's own options, so commands/grep/request.py parses these rows.
    operands: tuple[str, ...] = Option("PATTERN [FILE...]", default=())
    since: str | None = Option("--since TIME", "Search only the lines from this date and time on.")
    until: str | None = Option("--until TIME", "Search only the lines before this date and time.")
    vocabulary: str | None = Option("--vocabulary V.bpv", "Use a trained vocabulary.")


class Tail(Command, names="tail"):
    """Print the last lines of files, even while they are being written.

    It reads bytepair, gzip, zstd, xz, bzip2 and plain data. A first argument -N means -n N.

    $ bytepair tail -n 100 app.log.bpe
    $ bytepair tail -F app.log.bpe web.log
    """

    operands = _FILES
    lines: str | None = Option("-n --lines N", "Print N lines, not 10. +N prints from line N on.")
    size: str | None = Option(
        "-c --bytes SIZE", "Print SIZE bytes. +SIZE prints from that byte on."
    )
    follow: bool = Option("-f --follow", "Go on printing what is flushed or appended.")
    follow_name: bool = Option("-F", "As -f, but wait for a missing file, and follow a new one.")
    vocabulary = Job.vocabulary


class Recover(Command, names="recover"):
    """Save every frame that verifies from a damaged file.

    It names the lost ranges of the original, and exits 1 if anything was wrong.
    """

    name: str = Option("IN", default=REQUIRED)
    destination: str = Option("OUT", default=REQUIRED)
    vocabulary = Job.vocabulary
    force: bool = Option("-f --force", "Replace OUT.")


class Bench(Command, names="bench"):
    """Time verified round trips beside other compressors.

    With no FILE it uses source code from Python's standard library, and a made-up log and table.

    It works in memory, with checksums, and reports the best of up to 30 runs. A file over 16 MiB is
    measured on four evenly spaced pieces of 4 MiB, and a pipe on its first 16 MiB. gzip, xz and
    bzip2 are Python's own modules, on one thread.

    $ bytepair bench
    $ bytepair bench --levels 2,7-9 --plot plot.png data.csv
    $ bytepair bench --records urls.txt
    """

    files = _FILES
    levels: str | None = Option("--levels LIST", "Such as 2,7-9. The default is all.")
    against: str | None = Option(
        "--against LIST", "Any of zstd,gzip,xz,bzip2. The default is zstd."
    )
    no_shapes: bool = Option("--no-shapes", "Measure levels 4-9 without shaped frames.")
    records: bool = Option(
        "--records", "Train on half of the lines, and compress the rest one by one."
    )
    threads: int = Option("-T --threads N", "For every codec. The default is 1.", 1, parse=int)
    as_json = _JSON
    plot: str | None = Option(
        "--plot FILE", "Draw ratio against speed, as .png, .svg or .pdf. Needs matplotlib."
    )


class Explain(Command, names="explain"):
    """Show byte pair encoding at work, step by step.

    The text may have up to 160 bytes. Of equally frequent pairs it takes the one with the fewest
    levels of pairs inside it, and then the leftmost.

    $ bytepair explain aaabdaaabac
    """

    text: str | None = Option("[TEXT]")
    file: str | None = Option("--file F", "Take the text from F.")


class Train(Command, names="train"):
    """Train a vocabulary for short data, or a tokenizer for a language model.

    A SAMPLE is a file or a folder. Keep a vocabulary safe: what is compressed with it cannot be
    read without it.

    Samples may be compressed, though not with a vocabulary. If a file in a folder cannot be used,
    it trains on the others and exits 1. A line ends with LF, CR LF or CR.

    $ bytepair train --lines old.log -o logs.bpv
    $ bytepair train texts --split gpt4 --special '<|end|>' --size 32768 -o t.json
    """

    output: str = Option("-o --output FILE", "The file to write.", REQUIRED)
    size: int | None = Option(
        "--size N",
        "The number of tokens, the 256 bytes included. The default is as many as the samples"
        f" support, up to {VOCABULARY_SIZE}, or {TOKENIZER_SIZE} with --split.",
        parse=int,
    )
    samples: tuple[str, ...] = Option("[SAMPLE...]", default=())
    by_line: bool = Option("--lines", "Take each line as a sample.")
    split: str | None = Option(
        "--split gpt4o|gpt4|gpt2",
        "Write a language model's tokenizer.json, which splits words as that model does.",
    )
    special: tuple[str, ...] = Option(
        "--special TOKEN", "With --split, add a special token. It may be repeated.", default=()
    )
    export: str | None = Option("--export tokenizer.json", "Also write it for Hugging Face.")
    force: bool = Option("-f --force", "Replace the outputs.")
    quiet = Job.quiet


class Tokenize(Command, names="tokenize"):
    """Print the ids of the input's tokens or, on a terminal, the tokens in colour."""

    table: str = Option(
        "-D --vocabulary FILE", "A tokenizer.json, a .tiktoken or a .bpv.", REQUIRED
    )
    name: str = Option("[IN]", default=STANDARD)
    count: bool = Option("--count", "Print only the number of tokens.")
    decode: bool = Option("--decode", "Read ids, and write their bytes.")
    split: str | None = Option(
        "--split gpt4o|gpt4|gpt2", "How to split words, for an unknown .tiktoken file."
    )
