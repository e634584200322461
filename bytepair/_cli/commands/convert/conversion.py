"""One input: the refusals, the transfer, and removal if that was asked for."""

import os
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial

from bytepair._cli.commands.advice import (
    about_second_input,
    offering_recompression,
    offering_recovery,
    open_input,
)
from bytepair._cli.commands.convert import transfer
from bytepair._cli.commands.convert.plan import Task, is_in_place, left_undone
from bytepair._cli.commands.convert.renaming import is_decodable
from bytepair._cli.commands.convert.reporting import Tally
from bytepair._cli.display.messages import Refusal, format_size
from bytepair._cli.files.inputs import STANDARD, Identity, Input, input_identities, is_bytepair_file
from bytepair._cli.files.outputs import NewFile, Output, make_folders, open_output
from bytepair._cli.table.job import COMPRESS, DECOMPRESS, Job
from bytepair._errors import BytepairError
from bytepair._format.container import SUFFIX, check_magic, compressed_format
from bytepair._format.levels import LAST_CLASSIC_LEVEL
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
        removes = (job.removes or task.replaces_itself) and name != STANDARD
        if removes and not job.to_stdout and task.destination and names_link(name):
            fault = "--rm does not remove" if job.removes else "--recompress does not replace"
            raise Refusal(f"{name} is a symbolic link, which {fault}")
        with open_input(job, name, task.is_walked) as source:
            if job.recompresses and task.status and version(task.status) == version(source.status):
                source.status = task.status  # with the time of access from before the plan read it
            if job.action != COMPRESS and not job.force:
                source.refuse_terminal(" without -f")
            if task.skips_compressed and source.is_regular:
                self._pass_over_if_compressed(task, source)
            with (
                offering_recompression(job, source),
                nullcontext() if job.gage_format else offering_recovery(source, job.vocabulary),
            ):
                if job.action == DECOMPRESS and task.destination is None and is_decodable(source):
                    check_magic(source.signature(), 0)  # its format says more than its name does
                self._convert(task, source, removes and source.is_regular)

    def _pass_over_if_compressed(self, task: Task, source: Input) -> None:
        """zip data is not passed over, since it may hold its members uncompressed."""
        name, recompresses = compressed_format(source.signature()), self.job.recompresses
        if name == "lz4" or (name not in (None, "zip") and not recompresses):
            line = f"{task.name} is {name} data already; -f compresses it again"
            raise left_undone(self.job, line, is_asked_for=recompresses or not task.is_walked)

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
        if job.has_positional_output and not job.gage_format:
            # `c -f *.log` with two matches must not destroy the second.
            is_ours = is_bytepair_file(destination)
            looks_like_input = is_ours == (job.action != COMPRESS) or (is_ours and job.recompresses)
            if looks_like_input and not input_identities([destination]) & self.inputs:
                raise about_second_input(job)
        return destination

    def _refuse_if_taken(self, task: Task, destination: str) -> None:
        for earlier in task.namesakes:
            assert earlier.destination is not None
            with suppress(OSError):
                if identity(os.lstat(destination)) == identity(os.lstat(earlier.destination)):
                    raise Refusal(f"{task.name}: {destination} is the output of {earlier.name}")

    def _convert(self, task: Task, source: Input, removes: bool) -> None:
        destination = self._prepare_destination(task)
        limits: list[str] = []
        if self.job.output_dir is not None:
            limits = make_folders(self.job.output_dir, task.folders, self.job.removes)
        if task.may_be_done and self._is_done_already(source, destination, removes):
            if not removes:
                line = f"{task.name} is in {destination} already"
                raise left_undone(self.job, line, is_asked_for=False)
            self._remove(source)
            self.tally.note_removal(source, destination)
        elif self._write(task, source, destination, limits, removes):
            self._remove(source)

    def _is_done_already(self, source: Input, destination: str, removes: bool) -> bool:
        """As when a run was killed after it wrote the output, and before it removed the input."""
        from bytepair._cli.commands.convert.recompression import has_durable_copy

        is_input = bool(input_identities([destination]) & self.inputs)
        if not (source.is_regular and (removes or is_input)):
            return False
        if self.job.output_dir is not None and is_input:
            return False  # this run may remove that too
        if self.job.output_dir is None and removes:
            self._keep_if_in_use(source, "is left as it is")
        is_done = has_durable_copy(source, destination, self.coder.settings)
        if not is_done and (is_input or not self.job.force):  # offering -f would cost a file
            raise Refusal(f"{source.name}: {destination} already exists, and holds something else")
        return is_done

    def _write(
        self, task: Task, source: Input, destination: str, limits: list[str], removes: bool
    ) -> bool:
        """Returns whether the input is now to be removed."""
        job, coder, force, inputs = self.job, self.coder, self.job.force, self.inputs
        if task.replaces_itself and source.is_regular:
            force, inputs = True, set()
        else:
            self._refuse_if_taken(task, destination)
        if job.output_dir is not None and identity(source.status) in self._vocabulary_file:
            # Its copy must not need it.
            coder = ChunkCoder(coder.settings._replace(vocabulary=None))
        must_shrink = job.recompresses and is_in_place(job, task) and is_decodable(source)
        sparse = job.action == DECOMPRESS and not job.no_sparse
        with open_output(destination, force, inputs, source, sparse, limits) as output:
            removes &= isinstance(output, NewFile)
            # --output-dir copies a busy file.
            must_be_free = removes and (job.output_dir is None or task.replaces_itself)
            if must_be_free:
                self._keep_if_in_use(source, "is left as it is")
            if job.action == COMPRESS and not job.force:
                output.refuse_terminal("compressed data")
            with self.tally.watching(source, output):
                _transfer_for(job)(job, source, output, coder)
                if must_shrink and isinstance(output, NewFile):
                    self._keep_if_smaller(source, output)
            if not (removes and isinstance(output, NewFile)):
                return False
            output.sync = Sync.ALWAYS
            if job.action == COMPRESS:
                self._read_back(output)
            if must_be_free:
                self._keep_if_in_use(source, "is left as it is")
            if task.replaces_itself:
                output.last_check = partial(self._let_go_of, source, "was not replaced")
        return not task.replaces_itself

    def _remove(self, source: Input) -> None:
        self._let_go_of(source, "was not removed")
        remove_file(source.operand)

    def _let_go_of(self, source: Input, outcome: str) -> None:
        """Close the input, unless losing it would lose something that its copy does not have."""
        name = source.operand
        if identity(source.status) in self._vocabulary_file:
            raise Refusal(f"{name} is the vocabulary that its copy needs, so it {outcome}")
        # In this order: a writer that closes before the first check has changed the file.
        self._keep_if_in_use(source, outcome)
        if version(os.lstat(name)) != version(source.status):
            raise Refusal(f"{name} changed while it was read, so it {outcome}")
        source.close()

    def _keep_if_smaller(self, source: Input, output: Output) -> None:
        if (growth := output.bytes_written - source.bytes_read) > 0:
            line = f"{source.name} would grow by {format_size(growth)}, so it is left as it is"
            is_classic = self.coder.settings.level <= LAST_CLASSIC_LEVEL
            raise left_undone(self.job, line + "; try -7" * is_classic)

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


def _transfer_for(job: Job) -> Callable[[Job, Input, Output, ChunkCoder], None]:
    """The other formats' decoders are imported only for a job that may need them."""
    if job.recompresses:
        from bytepair._cli.commands.convert.recompression import recompress

        return recompress
    if job.reads_any_format:
        from bytepair._cli.commands.convert.any_format import copy_decoded

        return copy_decoded
    return transfer.compress if job.action == COMPRESS else transfer.decompress
