"""Refusals that offer a command. Each offer can be pasted, and keeps the options that apply."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import STANDARD, FolderRefusal, Input
from bytepair._cli.table.job import COMPRESS, Job
from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.container import SUFFIX, has_suffix
from bytepair._system import TAR_PROGRAM_OPTION
from bytepair._system.shell import as_operand, command_line, free_name


def open_input(job: Job, name: str, is_walked: bool) -> Input:
    try:
        return Input(name, is_walked)
    except FolderRefusal:
        raise _about_folder(job, name) from None


def _about_folder(job: Job, name: str) -> Refusal:
    if job.action != COMPRESS:
        offer = job.replace(output=None).for_each_of(name).offer()
        return Refusal(f"{name} is a directory; to {job.action} its {SUFFIX} files, use {offer}")
    import shlex

    for_tar = {field: option for field, option in Job.options.items() if option.for_tar}
    named = job.named_output
    # tar replaces a file without asking.
    if named is None or named == STANDARD or os.path.lexists(named):
        named = free_name(os.path.basename(os.path.abspath(name)), f".tar{SUFFIX}")
    archive = os.path.join(os.curdir, named) if ":" in named else named  # tar reads a:b as a host
    program = shlex.join(["bytepair", *job.option_words(for_tar)])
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
    needs_force = any(map(os.path.lexists, outputs))
    kind = f"is {'not ' * is_c}a bytepair file"
    if job.recompresses:
        needs_force, kind = any(map(has_suffix, job.operands)), "could be an input"
    both = job.replace(force=job.force and needs_force)
    replace = job.replace(operands=(first,), output=as_operand(second), force=True)
    return Refusal(
        f"{as_operand(second)} already exists and {kind};"
        f" to {job.action} both, use {both.for_each_of(first, second).offer()};"
        f" to replace it, use {replace.offer()}"
    )


@contextmanager
def offering_recompression(job: Job, source: Input) -> Iterator[None]:
    """Add to an error that names another format the commands that read that format."""
    try:
        yield
    except BytepairError as error:
        from bytepair._foreign.decoders import DECODERS

        name, is_other, _ = str(error).partition(" data, not bytepair data,")
        if job.action == COMPRESS or not (is_other and name in DECODERS):
            raise
        operands = [as_operand(source.operand)] * (source.operand != STANDARD)
        read = command_line("bytepaircat", "-f", *operands)
        convert = command_line("bytepair", "c", "-7", "--recompress", *operands)
        raise BytepairError(f"{error}; {read} reads it, and {convert} converts it") from None


@contextmanager
def offering_recovery(source: Input, vocabulary: str | None) -> Iterator[None]:
    """Add to an error about damage the command that saves what it can of this input."""
    try:
        yield
    except (DamageError, TruncatedError) as error:
        if not source.bytes_read:
            raise
        name, offer = source.operand, "`bytepair recover`"  # a pipe cannot be read again
        if name != STANDARD and os.path.isfile(name):
            saved = free_name(name[: -len(SUFFIX)] if has_suffix(name) else name, ".recovered")
            options = () if vocabulary is None else ("-D", vocabulary)
            offer = command_line("bytepair", "recover", *options, *map(as_operand, (name, saved)))
        raise BytepairError(f"{error}; {offer} may save more") from None
