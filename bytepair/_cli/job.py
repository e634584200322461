"""What `c`, `d`, `test` and gzip's forms were asked to do."""

import os
from typing import NamedTuple

from bytepair._cli.files.inputs import STANDARD
from bytepair._system.shell import as_operand, command_line

COMPRESS, DECOMPRESS, TEST, LIST = "compress", "decompress", "test", "list"
# How each field is spelt in a command that a message offers.
_SPELLINGS = {
    "threads": "-T",
    "chunk_size": "--chunk-size",
    "flush_interval": "--flush-interval",
    "rsyncable": "--rsyncable",
    "no_shapes": "--no-shapes",
    "no_sparse": "--no-sparse",
    "vocabulary": "-D",
    "force": "-f",
    "keep": "-k",
    "remove": "--rm",
    "quiet": "-q",
    "verbose": "-v",
    "recursive": "-r",
    "multiple": "-m",
    "to_stdout": "-c",
    "output": "-o",
    "output_dir": "--output-dir",
}


class Job(NamedTuple):
    action: str
    operands: tuple[str, ...]
    is_filter: bool = False  # no command was named
    level: int | None = None
    threads: int | None = None  # 0 is as many as suit the machine
    chunk_size: int | None = None
    flush_interval: float | None = None
    rsyncable: bool = False
    no_shapes: bool = False
    no_sparse: bool = False
    span: tuple[int, int | None] | None = None
    vocabulary: str | None = None
    gage_format: bool = False
    output: str | None = None
    output_dir: str | None = None
    to_stdout: bool = False
    multiple: bool = False
    recursive: bool = False
    force: bool = False
    keep: bool = False
    remove: bool = False
    quiet: bool = False
    verbose: bool = False

    @property
    def writes(self) -> bool:
        return self.action in (COMPRESS, DECOMPRESS)

    @property
    def removes(self) -> bool:
        return self.remove and not self.keep and self.writes

    @property
    def is_gzips_form(self) -> bool:
        """Whether only the lack of a command makes every operand an input."""
        is_told = self.to_stdout or self.multiple or self.output is not None or self.action == TEST
        return self.is_filter and not is_told

    @property
    def sweeps(self) -> bool:
        """Whether the inputs are likely to be all that a folder holds, suitable or not."""
        return self.recursive or self.is_gzips_form

    @property
    def may_have_positional_output(self) -> bool:
        is_told = self.to_stdout or self.multiple or self.recursive or self.output_dir is not None
        return self.writes and not (self.is_filter or is_told)

    @property
    def has_positional_output(self) -> bool:
        return len(self.operands) == 2 and self.may_have_positional_output

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.operands[:1] if self.has_positional_output else self.operands or (STANDARD,)

    def option_words(self) -> list[str]:
        words = [] if self.level is None else [f"-{self.level}"]
        if self.gage_format:
            words += ["--format", "1994"]
        if self.span is not None:
            words.append(f"--range={self.span[0]}:{'' if self.span[1] is None else self.span[1]}")
        for field, option in _SPELLINGS.items():
            if (value := getattr(self, field)) is True:
                words.append(option)
            elif value is not None and value is not False:
                words += [option, str(value)]
        return words

    def offer(self, *more_options: str) -> str:
        """A command that does this job, with all of its options that the command takes."""
        job, command = self, [self.action[0]]
        if self.action == TEST and self.gage_format:
            command = ["d", "-t"]  # `test` has no --format
        elif not self.writes:
            job = Job(self.action, (), recursive=self.recursive, verbose=self.verbose)
            command = [self.action]
            if self.action == TEST:
                job = job._replace(vocabulary=self.vocabulary, threads=self.threads)
        words = *command, *job.option_words(), *more_options, *map(as_operand, self.operands)
        return command_line("bytepair", *words)

    def for_each_of(self, *names: str) -> "Job":
        """The same, as a named command that takes all of these names as inputs."""
        job = self._replace(operands=names, is_filter=False)
        if self.output is None and any(map(os.path.isdir, names)):
            job = job._replace(recursive=True)
        return job._replace(multiple=True) if names[1:] and job.may_have_positional_output else job
