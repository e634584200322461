"""Options and operands that cannot go together."""

from bytepair._cli.commands.defaults import settings_for, stated_threads
from bytepair._cli.display.messages import UsageError
from bytepair._cli.files.inputs import STANDARD
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, LIST, Job
from bytepair._format.levels import LAST_CLASSIC_LEVEL

_MAX_FLUSH_INTERVAL = 86400


def check_usage(job: Job) -> None:
    """Raise UsageError for anything that can be known to be wrong without opening a file."""
    try:
        settings_for(job.replace(threads=stated_threads(job) or 1))
    except ValueError as error:
        raise UsageError(str(error)) from None
    if fault := _option_fault(job) or _naming_fault(job) or _operand_fault(job):
        raise UsageError(fault)


def _operand_fault(job: Job) -> str | None:
    operands = job.operands
    if "" in (*operands, job.output, job.output_dir):
        return "a file name is empty"
    if not job.writes:
        if job.output or job.output_dir:
            return f"{job.action} writes no file, so it takes no -o or --output-dir"
    elif job.output is not None:
        if job.to_stdout or job.multiple or job.recursive or job.output_dir or len(operands) > 1:
            return (
                "-o names the output of one input, so it cannot go with -c, -m, -r, --output-dir"
                " or a second operand"
            )
    elif job.output_dir is not None:
        if job.to_stdout:
            return "--output-dir cannot go with -c"
        if STANDARD in job.inputs:
            return "--output-dir needs named inputs; for standard input, name the output with -o"
    elif job.may_have_positional_output and len(operands) > 2:
        offer = job.for_each_of(*operands).offer()
        return f"expected at most IN and OUT; to {job.action} each name, use {offer}"
    return None


def _naming_fault(job: Job) -> str | None:
    """A name that is made from the input's promises the whole of it, in bytepair's format."""
    if (
        job.to_stdout
        or job.named_output is not None
        or not job.writes
        or set(job.inputs) == {STANDARD}
    ):
        return None
    if job.span is not None:
        return "--range gives only a part, so it needs -c or an output name"
    if job.gage_format and job.action == COMPRESS:
        return "--format 1994 does not write a .bpe file, so it needs -c or an output name"
    return None


def _option_fault(job: Job) -> str | None:
    if job.span is not None and (job.action != DECOMPRESS or job.removes):
        return "--range is for decompressing, and cannot go with --rm"
    if job.flush_interval is not None and not 0 < job.flush_interval <= _MAX_FLUSH_INTERVAL:
        return f"--flush-interval must be above 0 and at most {_MAX_FLUSH_INTERVAL} seconds"
    if job.recompresses and (job.flush_interval is not None or job.gage_format):
        return "--recompress cannot go with --flush-interval or --format 1994"
    if not job.gage_format:
        return None
    if job.action == LIST:
        return "the 1994 format has no index to list"
    if job.removes:
        return "--rm cannot go with --format 1994, which has no checksum"
    if job.vocabulary or job.span or job.chunk_size or job.flush_interval or job.rsyncable:
        return "--format 1994 takes no -D, --range, --chunk-size, --flush-interval or --rsyncable"
    if job.action == COMPRESS and (job.level or 0) > LAST_CLASSIC_LEVEL:
        return "--format 1994 has levels 1 to 3"
    return None
