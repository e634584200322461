"""Writing a result so that no failure costs the user a file."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache, partial

from bytepair._cli.display.messages import Refusal
from bytepair._cli.files.inputs import STANDARD, Identity, Input, input_identities
from bytepair._format.container import MAGIC, has_suffix
from bytepair._frames.ending import AppendError
from bytepair._frames.live import AppendingSink, StreamSink
from bytepair._frames.settings import Settings
from bytepair._system import (
    copy_metadata,
    descriptor_named,
    hides_more,
    identity,
    is_appending,
    is_terminal,
    make_folder_like,
    open_up_to,
    sync_file,
    sync_folder,
    widen_pipe,
)
from bytepair._system.atomic import AtomicFile, Sync, blaming
from bytepair._system.buffers import Bytes
from bytepair._system.reopening import name_of, reader_of
from bytepair._system.signals import before_dying
from bytepair._system.sinks import write_all
from bytepair._system.sparse import SparseWriter


class Output:
    """Standard output, a pipe or a device. It is written to, and otherwise left alone."""

    def __init__(self, name: str, file: io.FileIO) -> None:
        self.name = name
        self.file = file
        self.bytes_written = 0
        # Bytes of input, and the bytes of output that they gave. Input that is queued is left out.
        self.progress = 0, 0
        self.decoded_size = 0  # with --recompress, how much of the original has been written
        self.sync = Sync.NONE  # only a new file heeds it
        self.put: Callable[[Bytes], object] = partial(write_all, file)
        self._sink: StreamSink | None = None

    def write(self, data: Bytes) -> None:
        with blaming(self.name):
            self.put(data)
        self.bytes_written += len(data)

    def refuse_terminal(self, what: str) -> None:
        if is_terminal(self.file.fileno()):
            raise Refusal(f"{what} is not written to a terminal without -f")

    def account_for(self, input_size: int, decoded_size: int = 0) -> None:
        self.progress, self.decoded_size = (input_size, self.bytes_written), decoded_size

    @contextmanager
    def taking_stream(self, settings: Settings) -> Iterator[None]:
        """The block writes one stream. A regular file takes it as the library's mode "a" does."""
        if not stat.S_ISREG((status := os.fstat(self.file.fileno())).st_mode):
            yield
            return
        try:
            with blaming(self.name):
                appends = is_appending(self.file.fileno()) or self._is_after_streams(status.st_size)
                sink = AppendingSink(self.file, settings) if appends else StreamSink(self.file)
            with before_dying(sink.close), closing(sink):
                self._sink, self.put = sink, sink.write
                yield
                sink.flush(is_finished=True)
        except AppendError as error:
            raise Refusal(f"{self.name}: {error}") from None

    def _is_after_streams(self, size: int) -> bool:
        """True if the file is empty, or is bytepair data and stands at its end.

        Other data is not checked, since `(cat stub; bytepair c) > out` follows it on purpose.
        """
        if self.file.tell() != size or size == 0:
            return size == 0
        with suppress(OSError), reader_of(self.file) as reader:
            return reader is not None and reader.read(len(MAGIC)) == MAGIC
        return False

    def publish(self, is_finished: bool = False) -> None:
        """Keep what has been written so far, which ends with a whole frame, and let it be seen."""
        if self._sink is not None:
            self._sink.flush(is_finished)


class NewFile(Output):
    """A regular file. It has a temporary name until it is published."""

    def __init__(self, atomic: AtomicFile) -> None:
        super().__init__(atomic.name, atomic.file)
        self.atomic = atomic
        # It runs just before the file takes its name, and may raise to prevent that.
        self.last_check: Callable[[], object] | None = None

    def publish(self, is_finished: bool = False) -> None:
        super().publish(is_finished)
        self.atomic.publish()


def make_folders(top: str, mirrors: Sequence[tuple[str, str]], durably: bool) -> list[str]:
    """Make `top`, and each mirror like its model. Another process may be doing the same.

    Returns the models whose mirrors were there already, and are more open.
    """
    if not os.path.isdir(mirrors[-1][0] if mirrors else top):
        is_mirror = bool(mirrors) and mirrors[0][0] == top
        os.makedirs(os.path.dirname(os.path.abspath(top)) if is_mirror else top, exist_ok=True)
        for folder, model in mirrors:
            with suppress(FileExistsError):
                make_folder_like(model, folder)
    if durably:
        _sync_way_to(os.path.realpath(mirrors[-1][0] if mirrors else top))
    return [model for folder, model in mirrors if _hides_more(model, folder)]


_hides_more = cache(hides_more)


@cache
def _sync_way_to(folder: str) -> None:
    """A file is only as safe as the names that lead to it, and any of these may be new."""
    parent = os.path.dirname(folder)
    # No name can have been made in a folder that is not writable, or on the way to a mount.
    while os.access(parent, os.R_OK | os.W_OK) and not os.path.ismount(folder):
        with blaming(parent):
            sync_folder(parent)
        folder, parent = parent, os.path.dirname(parent)


def _exists(name: str) -> Refusal:
    return Refusal(f"{name} already exists; -f replaces it")


def refuse_if_input(name: str, status: os.stat_result, inputs: set[Identity]) -> None:
    if identity(status) in inputs:
        raise Refusal(f"{name} is also an input, so it cannot be the output")


def refuse_printing_into(inputs: Iterable[str | None], walks: bool = False) -> None:
    """Refuse if standard output is one of these files, or is a .bpe file and a walk may meet it."""
    if sys.stdout is None:
        return
    refuse_if_input("standard output", status := os.fstat(1), input_identities(inputs))
    if walks and status.st_size and has_suffix(name := name_of(sys.stdout.buffer)):
        raise Refusal(f"standard output is {name}, which text would damage")


def _is_free(name: str) -> bool:
    """True if nothing has this name. That is the usual case, and takes one system call."""
    if name == STANDARD or name[-1:].isdecimal():  # it may name a descriptor that is closed
        return False
    try:
        os.lstat(name)
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def _open_in_place(name: str, force: bool, inputs: set[Identity]) -> Output | None:
    """The output, unless it is to be a new regular file."""
    if name == STANDARD and sys.stdout is None:
        raise Refusal("standard output is closed")
    descriptor = 1 if name == STANDARD else descriptor_named(name)
    name = "standard output" if name == STANDARD else name
    with blaming(name):
        try:
            status = os.stat(name if descriptor is None else descriptor)
        except FileNotFoundError:
            return None
        refuse_if_input(name, status, inputs)
        if descriptor is not None:
            file = io.FileIO(descriptor, "w", closefd=False)
        elif stat.S_ISREG(status.st_mode):
            return None
        elif stat.S_ISBLK(status.st_mode) and not force:
            raise Refusal(f"{name} is a block device; -f writes over it")
        else:
            file = io.FileIO(os.open(name, os.O_WRONLY), "w")
    if stat.S_ISFIFO(status.st_mode):
        widen_pipe(file.fileno())
    return Output(name, file)


@contextmanager
def open_output(
    name: str,
    force: bool,
    inputs: set[Identity],
    source: Input | None = None,
    sparse: bool = False,
    made_from: Iterable[str | int] = (),
) -> Iterator[Output]:
    """A new file gets its name, and the source's mode and times, only if the block succeeds.

    It is never more open than the file that it replaces, or than any of `made_from`.
    """
    is_free = _is_free(name)
    if not is_free and (in_place := _open_in_place(name, force, inputs)) is not None:
        with in_place.file:
            yield in_place
        return
    if not (force or is_free) and os.path.lexists(name):
        raise _exists(name)
    model = source if source and source.is_regular else None
    limits = [*made_from, *[name] * (not is_free and os.path.isfile(name))]
    if source and stat.S_ISBLK(source.status.st_mode):
        limits.append(source.descriptor)
    atomic = AtomicFile(name, force, is_private=bool(model or limits))
    with before_dying(atomic.discard), atomic:
        if limits and not model:  # now, since a log is published before its end
            open_up_to(limits, atomic.file.fileno())
        try:
            output, holes = NewFile(atomic), SparseWriter(atomic.file) if sparse else None
            output.put = holes.write if holes else output.put
            yield output
            if holes:
                with blaming(name):
                    holes.finish()
            if model:
                copy_metadata(model.descriptor, model.status, atomic.file.fileno(), limits)
            if output.last_check is not None:
                with blaming(name):
                    sync_file(atomic.file.fileno())  # now, since a check goes stale while it waits
                output.last_check()
            atomic.finish(output.sync)
        except FileExistsError as error:
            raise _exists(error.filename) from None
