"""Refusals that offer a command. Each offer keeps the user's options, and can be pasted."""

import os

from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.job import COMPRESS, Job
from bytepair._format.container import SUFFIX, has_suffix
from bytepair._system import TAR_PROGRAM_OPTION
from bytepair._system.shell import as_operand, command_line, free_name


def about_folder(job: Job, name: str, *more_options: str) -> Refusal:
    if job.action != COMPRESS:
        offer = job._replace(output=None).for_each_of(name).offer(*more_options)
        return Refusal(f"{name} is a directory; to {job.action} its {SUFFIX} files, use {offer}")
    import shlex

    coding = Job(COMPRESS, (), level=job.level, threads=job.threads, chunk_size=job.chunk_size)
    coding = coding._replace(
        vocabulary=job.vocabulary,
        gage_format=job.gage_format,
        rsyncable=job.rsyncable,
        no_shapes=job.no_shapes,
    )
    named = job.operands[1] if job.has_positional_output else job.output
    # tar replaces a file without asking.
    if named is None or named == STANDARD or os.path.lexists(named):
        named = free_name(os.path.basename(os.path.abspath(name)), f".tar{SUFFIX}")
    archive = os.path.join(os.curdir, named) if ":" in named else named  # or tar sees a host
    program = shlex.join(["bytepair", *coding.option_words()])
    offer = command_line(
        "tar", TAR_PROGRAM_OPTION, program, "-cf", as_operand(archive), as_operand(name)
    )
    return Refusal(
        f"{name} is a directory; -r compresses each file in it; to pack it in one, use {offer}"
    )


def about_second_input(job: Job) -> Refusal:
    first, second = job.operands
    is_c = job.action == COMPRESS
    outputs = (name + SUFFIX if is_c else name[: -len(SUFFIX)] for name in job.operands)
    both = job._replace(force=job.force and any(map(os.path.lexists, outputs)))
    replace = job._replace(operands=(first,), output=as_operand(second), force=True)
    return Refusal(
        f"{as_operand(second)} already exists and is {'not ' * is_c}a bytepair file;"
        f" to {job.action} both, use {both.for_each_of(first, second).offer()};"
        f" to replace it, use {replace.offer()}"
    )


def with_recovery(fault: str, name: str, vocabulary: str | None) -> str:
    """The fault, and then the command that saves what it can of this input."""
    return f"{fault}; {_recovery_command(name, vocabulary)} may save more"


def _recovery_command(name: str, vocabulary: str | None) -> str:
    """A pipe cannot be read again, so its command has no operands."""
    if name == STANDARD or not os.path.isfile(name):
        return "`bytepair recover`"
    saved = free_name(name[: -len(SUFFIX)] if has_suffix(name) else name, ".recovered")
    options = () if vocabulary is None else ("-D", vocabulary)
    return command_line("bytepair", "recover", *options, as_operand(name), as_operand(saved))
