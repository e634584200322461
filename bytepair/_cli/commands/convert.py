"""One input: the refusals, the transfer, and removal if that was asked for."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from bytepair._cli.commands import advice, transfer
from bytepair._cli.commands.plan import Task, left_undone
from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import (
    STANDARD,
    FolderRefusal,
    Identity,
    Input,
    input_identities,
    is_bytepair_file,
)
from bytepair._cli.files.outputs import NewFile, Output, make_folders, open_output
from bytepair._cli.job import COMPRESS, DECOMPRESS, Job
from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.container import SIGNATURE_SIZE, SUFFIX, compressed_format
from bytepair._frames.codecs import ChunkCoder
from bytepair._frames.settings import Settings
from bytepair._system import (
    identity,
    is_device_name,
    is_open_for_writing,
    is_reserved_name,
    remove_file,
)
from bytepair._system.atomic import Sync, names_link

Watcher = Callable[[Input, Output], AbstractContextManager[None]]


class Conversion:
    def __init__(self, job: Job, settings: Settings, inputs: set[Identity]) -> None:
        self.job, self.settings, self.inputs = job, settings, inputs
        self._vocabulary_file = input_identities([job.vocabulary])
        self._coder: ChunkCoder | None = None

    def for_small_files(self) -> "Conversion":
        """With one thread, and with scratch memory that is kept from file to file."""
        other = Conversion(self.job, self.settings._replace(threads=1), self.inputs)
        other._coder = ChunkCoder(other.settings)
        return other

    def run(self, task: Task, watch: Watcher) -> None:
        job, name = self.job, task.name
        removes = job.removes and name != STANDARD
        if removes and not job.to_stdout and task.destination and names_link(name):
            raise Refusal(f"{name} is a symbolic link, which --rm does not remove")
        try:
            source = Input(name, task.is_walked)
        except FolderRefusal:
            raise advice.about_folder(job, name) from None
        with source:
            if job.action != COMPRESS and not job.force:
                source.refuse_terminal(" without -f")
            if task.skips_compressed and source.is_regular:
                self._pass_over_if_compressed(task, source)
            try:
                self._convert(task, source, removes and source.is_regular, watch)
            except (DamageError, TruncatedError) as error:
                if job.gage_format or not source.bytes_read:
                    raise
                message = advice.with_recovery(str(error), name, job.vocabulary)
                raise BytepairError(message) from None

    def _pass_over_if_compressed(self, task: Task, source: Input) -> None:
        """A zip file may hold its members uncompressed."""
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
            is_device = is_device_name(task.name)
            fault = (
                "no output can be named after it"
                if is_device
                else f"the name does not end in {SUFFIX}"
            )
            raise Refusal(f"{task.name}: {fault}; give an output name with -o, or use -c")
        if (
            is_reserved_name(destination)
            and destination != job.output
            and not job.has_positional_output
        ):
            cause = f"{destination} is the name of a device; give an output name with -o"
            raise Refusal(f"{task.name}: {cause}")
        for rival in task.rivals:
            assert rival.destination is not None
            with suppress(OSError):
                if identity(os.lstat(destination)) == identity(os.lstat(rival.destination)):
                    raise Refusal(f"{task.name}: {destination} is the output of {rival.name}")
        if job.has_positional_output and not job.gage_format:
            self._refuse_likely_second_input(destination)
        return destination

    def _convert(self, task: Task, source: Input, removes: bool, watch: Watcher) -> None:
        job, name = self.job, task.name
        destination = self._prepare_destination(task)
        limits: list[str] = []
        if job.output_dir is not None:
            limits = make_folders(job.output_dir, task.folders, job.removes)
        settings, coder = self.settings, self._coder
        if job.output_dir is not None and identity(source.status) in self._vocabulary_file:
            settings, coder = settings._replace(vocabulary=None), None  # a copy must open alone
        sparse = job.action == DECOMPRESS and not job.no_sparse
        with open_output(destination, job.force, self.inputs, source, sparse, limits) as output:
            removes &= isinstance(output, NewFile)
            must_be_free = removes and job.output_dir is None  # a copy leaves no file out
            if must_be_free:
                self._keep_if_in_use(source, "is left as it is")
            if job.action == COMPRESS and not job.force:
                output.refuse_terminal("compressed data")
            with watch(source, output):
                convert = transfer.compress if job.action == COMPRESS else transfer.decompress
                convert(job, source, output, settings, coder)
            if not (removes and isinstance(output, NewFile)):
                return
            output.sync = Sync.ALWAYS
            if job.action == COMPRESS:
                self._read_back(output)
            if must_be_free:
                self._keep_if_in_use(source, "is left as it is")
        if identity(source.status) in self._vocabulary_file:
            raise Refusal(f"{name} is the vocabulary that its copy needs, so it was not removed")
        # In this order, since a writer that has gone by the first check shows in the second.
        self._keep_if_in_use(source, "was not removed")
        if not source.is_unchanged_at(name):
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
                transfer.decompress(self.job, written, null, self.settings)
        except BytepairError as error:
            message = f"{output.name} did not read back ({error}), so the input was kept"
            raise Refusal(message) from None

    def _refuse_likely_second_input(self, name: str) -> None:
        """`c -f *.log` with two matches must not destroy the second."""
        is_compressed = is_bytepair_file(name)
        if (
            is_compressed == (self.job.action != COMPRESS)
            and not input_identities([name]) & self.inputs
        ):
            raise advice.about_second_input(self.job)
