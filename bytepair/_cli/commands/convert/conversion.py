"""One input: the refusals, the transfer, and removal if that was asked for."""

import os
from contextlib import nullcontext, suppress

from bytepair._cli.commands.advice import about_second_input, offering_recovery, open_input
from bytepair._cli.commands.convert import transfer
from bytepair._cli.commands.convert.plan import Task, left_undone
from bytepair._cli.commands.convert.reporting import Tally
from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import STANDARD, Identity, Input, input_identities, is_bytepair_file
from bytepair._cli.files.outputs import NewFile, make_folders, open_output
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, Job
from bytepair._errors import BytepairError
from bytepair._format.container import SIGNATURE_SIZE, SUFFIX, compressed_format
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.settings import Settings
from bytepair._system import (
    identity,
    is_device_name,
    is_open_for_writing,
    is_reserved_name,
    remove_file,
    version,
)
from bytepair._system.atomic import Sync, names_link


class Conversion:
    """It keeps its coder, and so its scratch memory, from file to file."""

    def __init__(self, job: Job, settings: Settings, inputs: set[Identity], tally: Tally) -> None:
        self.job, self.coder, self.inputs, self.tally = job, ChunkCoder(settings), inputs, tally
        self._vocabulary_file = input_identities([job.vocabulary])

    def run(self, task: Task) -> None:
        job, name = self.job, task.name
        removes = job.removes and name != STANDARD
        if removes and not job.to_stdout and task.destination and names_link(name):
            raise Refusal(f"{name} is a symbolic link, which --rm does not remove")
        with open_input(job, name, task.is_walked) as source:
            if job.action != COMPRESS and not job.force:
                source.refuse_terminal(" without -f")
            if task.skips_compressed and source.is_regular:
                self._pass_over_if_compressed(task, source)
            with nullcontext() if job.gage_format else offering_recovery(source, job.vocabulary):
                self._convert(task, source, removes and source.is_regular)

    def _pass_over_if_compressed(self, task: Task, source: Input) -> None:
        """zip data is not passed over, since it may hold its members uncompressed."""
        if (name := compressed_format(source.read(SIGNATURE_SIZE))) not in (None, "zip"):
            line = f"{task.name} is {name} data already; -f compresses it again"
            raise left_undone(self.job, line, is_asked_for=not task.is_walked)
        source.seek(0)
        source.bytes_read = 0

    def _prepare_destination(self, task: Task) -> str:
        job, destination = self.job, task.destination
        if not job.writes:
            return os.devnull
        if destination is None:
            fault = f"the name does not end in {SUFFIX}"
            if is_device_name(task.name):
                fault = "no output can be named after it"
            raise Refusal(f"{task.name}: {fault}; give an output name with -o, or use -c")
        if is_reserved_name(destination) and job.named_output is None:
            cause = f"{destination} is the name of a device; give an output name with -o"
            raise Refusal(f"{task.name}: {cause}")
        for earlier in task.namesakes:
            assert earlier.destination is not None
            with suppress(OSError):
                if identity(os.lstat(destination)) == identity(os.lstat(earlier.destination)):
                    raise Refusal(f"{task.name}: {destination} is the output of {earlier.name}")
        if job.has_positional_output and not job.gage_format:
            # `c -f *.log` with two matches must not destroy the second.
            looks_like_input = is_bytepair_file(destination) == (job.action != COMPRESS)
            if looks_like_input and not input_identities([destination]) & self.inputs:
                raise about_second_input(job)
        return destination

    def _convert(self, task: Task, source: Input, removes: bool) -> None:
        job, name = self.job, task.name
        destination = self._prepare_destination(task)
        limits: list[str] = []
        if job.output_dir is not None:
            limits = make_folders(job.output_dir, task.folders, job.removes)
        coder = self.coder
        if job.output_dir is not None and identity(source.status) in self._vocabulary_file:
            coder = ChunkCoder(
                coder.settings._replace(vocabulary=None)
            )  # its copy must not need it
        sparse = job.action == DECOMPRESS and not job.no_sparse
        with open_output(destination, job.force, self.inputs, source, sparse, limits) as output:
            removes &= isinstance(output, NewFile)
            must_be_free = removes and job.output_dir is None  # --output-dir copies a busy file
            if must_be_free:
                self._keep_if_in_use(source, "is left as it is")
            if job.action == COMPRESS and not job.force:
                output.refuse_terminal("compressed data")
            with self.tally.watching(source, output):
                convert = transfer.compress if job.action == COMPRESS else transfer.decompress
                if job.reads_any_format:
                    from bytepair._cli.commands.convert.any_format import copy_decoded as convert
                convert(job, source, output, coder)
            if not (removes and isinstance(output, NewFile)):
                return
            output.sync = Sync.ALWAYS
            if job.action == COMPRESS:
                self._read_back(output)
            if must_be_free:
                self._keep_if_in_use(source, "is left as it is")
        if identity(source.status) in self._vocabulary_file:
            raise Refusal(f"{name} is the vocabulary that its copy needs, so it was not removed")
        # In this order: a writer that closes before the first check has changed the file.
        self._keep_if_in_use(source, "was not removed")
        if version(os.lstat(name)) != version(source.status):
            raise Refusal(f"{name} changed while it was read, so it was not removed")
        source.close()
        remove_file(name)

    def _keep_if_in_use(self, source: Input, outcome: str) -> None:
        if os.fstat(source.descriptor).st_nlink > 1:
            line = f"{source.name} has other hard links, so it {outcome}"
        elif is_open_for_writing(source.descriptor):
            line = f"{source.name} is open for writing, so it {outcome}"
        else:
            return
        raise left_undone(self.job, line) if self.job.sweeps else Refusal(line)

    def _read_back(self, output: NewFile) -> None:
        """Decode what is about to be the only copy."""
        try:
            with (
                Input(output.atomic.path) as written,
                open_output(os.devnull, False, set()) as null,
            ):
                transfer.decompress(self.job, written, null, self.coder)
        except BytepairError as error:
            message = f"{output.name} did not read back ({error}), so the input was kept"
            raise Refusal(message) from None
