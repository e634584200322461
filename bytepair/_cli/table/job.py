"""What `c`, `d`, `test`, `list` and gzip's forms are asked to do."""

import os
from typing import Any, Self

from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.table.declaring import COMMANDS, Command, Option
from bytepair._cli.table.values import parse_range, parse_size
from bytepair._system.shell import as_operand, command_line

COMPRESS, DECOMPRESS, TEST, LIST = "compress", "decompress", "test", "list"
LEVEL_VARIABLE, THREADS_VARIABLE = "BYTEPAIR_LEVEL", "BYTEPAIR_THREADS"
# The flags that choose the action, strongest first.
_ACTION_FLAGS = {"lists": LIST, "tests": TEST, "decompresses": DECOMPRESS}


class Job(Command):
    """`c` and `d` accept the same options, since tar adds -d to whatever it was given."""

    action = COMPRESS
    is_filter = False  # True if no command was named

    operands: tuple[str, ...] = Option("[IN [OUT]]", default=())
    decompresses: bool = Option("-d --decompress --uncompress", "Decompress.", hidden_in="c d")
    tests: bool = Option("-t --test", "Verify, and write nothing.", hidden_in="c d")
    lists: bool = Option("-l --list", "Show what files hold.", hidden_in="c d")
    level: int | None = Option(
        "--level N",
        "Also -1 (--fast) to -9 (--best). Levels 1-3 decode fastest; 4-9 are smaller."
        " The default is BYTEPAIR_LEVEL, or 2.",
        parse=int,
        hidden_in="d",
        for_tar=True,
    )
    output: str | None = Option("-o --output OUT", "Write to OUT.")
    to_stdout: bool = Option("-c --stdout --to-stdout", "Send every input to standard output.")
    multiple: bool = Option("-m --multiple", "Take every operand as an input.")
    recursive: bool = Option("-r --recursive", "Take the files under each folder, through no link.")
    output_dir: str | None = Option(
        "--output-dir DIR", "Put the outputs in DIR, with a folder for each folder."
    )
    force: bool = Option(
        "-f --force",
        "Replace outputs; allow compressed data on a terminal. With -dc, also read gzip, zstd, xz,"
        " bzip2 and plain data.",
    )
    keep: bool = Option("-k --keep", "Keep the input (the default). Overrides --rm.")
    remove: bool = Option("--rm", "Remove the input once the output is safe on disk.")
    recompress: bool = Option(
        "--recompress",
        "Decode gzip, zstd, xz, bzip2 or bytepair input first: a.gz becomes a.bpe. A .bpe file is"
        " replaced only with --rm or -f.",
        hidden_in="d",
    )
    threads: int | None = Option(
        "-T --threads N",
        "The default is BYTEPAIR_THREADS, or 0: one for each core, up to 8, as memory allows.",
        parse=int,
        for_tar=True,
    )
    vocabulary: str | None = Option(
        "-D --vocabulary V.bpv", "Use a trained vocabulary.", for_tar=True
    )
    chunk_size: int | None = Option(
        "--chunk-size SIZE",
        "Input for each frame, such as 64K; at most 64M.",
        parse=parse_size,
        hidden_in="d",
        for_tar=True,
    )
    no_shapes: bool = Option(
        "--no-shapes",
        "At levels 4-9, write no shaped frames. Files are larger, and faster to read.",
        hidden_in="d",
        for_tar=True,
    )
    rsyncable: bool = Option(
        "--rsyncable",
        "Cut chunks by content, so that an edit changes only the frames near it.",
        hidden_in="d",
        for_tar=True,
    )
    flush_interval: float | None = Option(
        "--flush-interval SECONDS",
        "Make input decodable within this time.",
        parse=float,
        hidden_in="d",
    )
    span: tuple[int, int | None] | None = Option(
        "--range START:END",
        "Only these bytes of the original. A negative START counts from the end.",
        parse=parse_range,
        spell=lambda span: f"--range={span[0]}:{'' if span[1] is None else span[1]}",
        hidden_in="c",
    )
    no_sparse: bool = Option("--no-sparse", "Write zeros, and leave no holes.", hidden_in="c")
    file_format: str = Option(
        "--format bpe|1994",
        "1994 is the format of Gage's program. It has no magic number, so it is never"
        " guessed, and no checksum, so damage can go unnoticed. It ignores a BYTEPAIR_LEVEL"
        " above 3.",
        default="bpe",
        for_tar=True,
    )
    no_name: bool = Option(
        "-n --no-name",
        "Change nothing: unlike gzip, bytepair never stores a name or a time.",
        hidden_in="d",
    )
    quiet: bool = Option("-q --quiet", "Print only errors.")
    verbose: bool = Option("-v --verbose", "Print a summary, even in a pipe.")
    version: bool = Option("-V --version", "Print the version.")

    def __init__(self, action: str = "", operands: tuple[str, ...] = (), **values: Any) -> None:
        flagged = [meant for flag, meant in _ACTION_FLAGS.items() if values.pop(flag, False)]
        action = flagged[0] if flagged else action or self.action
        super().__init__(action=action, operands=operands, **values)

    @property
    def gage_format(self) -> bool:
        return self.file_format == "1994"

    @property
    def writes(self) -> bool:
        return self.action in (COMPRESS, DECOMPRESS)

    @property
    def removes(self) -> bool:
        return self.remove and not self.keep and self.writes

    @property
    def recompresses(self) -> bool:
        return self.recompress and self.action == COMPRESS

    @property
    def reads_any_format(self) -> bool:
        """True for -dcf."""
        return self.action == DECOMPRESS and self.to_stdout and self.force and not self.gage_format

    @property
    def is_gzips_form(self) -> bool:
        """True for `bytepair -7 a b`: no command, and no -c, -m, -o or -t."""
        is_told = self.to_stdout or self.multiple or self.output is not None or self.action == TEST
        return self.is_filter and not is_told

    @property
    def sweeps(self) -> bool:
        """True for -r and `bytepair -7 *`, which meet files that the user did not pick."""
        return self.recursive or self.is_gzips_form

    @property
    def may_have_positional_output(self) -> bool:
        is_told = self.to_stdout or self.multiple or self.recursive or self.output_dir is not None
        return self.writes and not (self.is_filter or is_told)

    @property
    def has_positional_output(self) -> bool:
        return len(self.operands) == 2 and self.may_have_positional_output

    @property
    def named_output(self) -> str | None:
        return self.operands[1] if self.has_positional_output else self.output

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.operands[:1] if self.has_positional_output else self.operands or (STANDARD,)

    def option_words(self, options: dict[str, Option]) -> list[str]:
        """The level comes first, and the options that say where output goes come last."""
        words: list[str] = []
        for field, option in options.items():
            if option.names and field != "level":
                words[:0] = option.words_for(getattr(self, field, option.default))
        return (
            [f"-{self.level}", *words] if "level" in options and self.level is not None else words
        )

    def offer(self) -> str:
        """A command line that does this job, with all of its options that the command takes."""
        command = COMMANDS[self.action]
        words = [command.names[0], *self.option_words(command.options)]
        if self.action == TEST and self.gage_format:  # `test` has no --format
            words = ["d", "-t", *self.option_words(Job.options)]
        return command_line("bytepair", *words, *map(as_operand, self.operands))

    def for_each_of(self, *names: str) -> Self:
        """The same, as a named command that takes all of these names as inputs."""
        job = self.replace(operands=names, is_filter=False)
        if self.output is None and any(map(os.path.isdir, names)):
            job = job.replace(recursive=True)
        return job.replace(multiple=True) if names[1:] and job.may_have_positional_output else job
