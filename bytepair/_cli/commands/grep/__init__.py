"""`bytepair grep`: the system's grep, run once for each file on what that file holds."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from bytepair._cli.commands.advice import offering_recovery
from bytepair._cli.commands.defaults import settings_for
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.display.messages import EXPECTED_ERRORS, Refusal, complain, describe, emit
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import (
    STANDARD,
    FolderRefusal,
    Input,
    display_name,
    load_vocabulary,
    output_identities,
)
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.files.walk import SEPARATORS, is_folder, walk
from bytepair._cli.table.job import DECOMPRESS, Job
from bytepair._errors import BytepairError
from bytepair._format.container import has_suffix
from bytepair._format.levels import MIB
from bytepair._system import (
    Child,
    die_if_pipe_closed,
    expand_wildcards,
    surviving_closed_pipes,
    widen_pipe,
)
from bytepair._system.signals import before_dying
from bytepair._system.sinks import write_all

_SELECTED, _NONE_SELECTED, _TROUBLE = 0, 1, 2


def grep(arguments: list[str]) -> int:
    if "--help" in (request := Request(arguments)).given:
        from bytepair._cli.help.pages import help_text

        emit(help_text("grep") + "\n")
        return 0
    request.operands = [name for word in request.operands for name in expand_wildcards(word)]
    walks = "-r" in request.given
    named = request.operands or [STANDARD] * (not walks)
    refuse_printing_into([*named, *request.pattern_files, request.own.vocabulary], walks)
    if not request.pattern_files:
        return _Search(request).run()
    from tempfile import TemporaryDirectory

    # Every grep reads the patterns, and a pipe can be read only once.
    with (temporary := TemporaryDirectory()) as folder, before_dying(temporary.cleanup):
        for number, name in enumerate(request.pattern_files):
            with Input(name) as source, open(os.path.join(folder, str(number)), "wb") as copy:
                copy.writelines(iter(partial(source.read_some, MIB), b""))
            request.options[:0] = "-f", copy.name
        return _Search(request).run()


class _Search:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._settings = settings_for(Job(DECOMPRESS, ()), load_vocabulary(request.own.vocabulary))
        self._is_recursive = "-r" in request.given
        operands = request.operands
        has_tree = self._is_recursive and (not operands or is_folder(operands[0]))
        self._shows_names = has_tree or len(operands) > 1
        self._has_selected = self._has_failed = self._has_bad_data = False

    def run(self) -> int:
        given = self._request.given
        # A wrong pattern or option is reported once, and not for each file.
        with io.FileIO(os.devnull, "r+") as null:
            trial = self._start(
                None, null.fileno(), None if "-V" in given else null.fileno()
            ).wait()
        if "-V" in given or trial not in (_SELECTED, _NONE_SELECTED):
            return _TROUBLE if trial else trial
        for name, is_walked in self._files():
            try:
                self._search(name, is_walked)
            except EXPECTED_ERRORS as error:
                self._fail(error, name)
            if self._has_selected and "-q" in given:  # grep's -q forgives a file that is missing
                return _TROUBLE if self._has_bad_data else _SELECTED
        if self._has_failed:
            return _TROUBLE
        return _SELECTED if self._has_selected else _NONE_SELECTED

    def _files(self) -> Iterator[tuple[str, bool]]:
        request = self._request
        for operand in request.operands or [os.curdir if self._is_recursive else STANDARD]:
            last_name = os.path.basename(operand.rstrip(SEPARATORS))
            if not (self._is_recursive and is_folder(operand)):
                if operand == STANDARD or request.takes_file(last_name):
                    yield operand, False
            elif not request.operands or request.takes_folder(last_name):
                left_out = output_identities([STANDARD])
                for path, _ in walk(operand, left_out, self._fail, request.takes_folder):
                    if request.takes_file(os.path.basename(path)):
                        shown = path if request.operands else os.path.relpath(path)
                        yield path if shown == STANDARD else shown, True

    def _fail(self, error: BaseException, name: str = "") -> None:
        is_unreadable = isinstance(error, OSError | FolderRefusal)
        self._has_failed = True
        self._has_bad_data |= not is_unreadable
        if is_unreadable and "-s" in self._request.given:
            return
        line = describe(error, display_name(name))
        if isinstance(error, FolderRefusal):
            line += "; -r searches the files in it"
        complain(line)

    def _search(self, name: str, is_walked: bool) -> None:
        label = self._request.label if name == STANDARD else name
        with (
            Input(name, is_walked) as source,
            offering_recovery(source, self._request.own.vocabulary),
        ):
            content = Content(source, self._settings)
            if content.format == "bytepair" or has_suffix(name):
                self._search_pieces(label, content.original())
            elif content.format is not None:
                raise Refusal(
                    f"{source.name} is {content.format} data, which bytepair cannot search"
                )
            elif source.is_regular and source.seekable:  # grep reads it faster for itself
                source.seek(0)
                self._finish(self._start(label, source.descriptor))
            else:
                self._search_pieces(label, content.pieces())

    def _search_pieces(self, label: str | None, pieces: Iterator[bytes]) -> None:
        first = next(pieces, b"")  # of a file that cannot be decoded, grep must say nothing
        reading_end, writing_end = os.pipe()
        with io.FileIO(writing_end, "w") as pipe:
            with io.FileIO(reading_end):
                process = self._start(label, reading_end)
            try:
                _feed(pipe, chain([first], pieces))
            except (BytepairError, OSError, MemoryError):
                # A count, or a name without a match, would be a claim about the whole file.
                if self._request.given & {"-c", "-L"}:
                    process.kill()
                raise
            finally:
                pipe.close()
                self._finish(process)

    def _start(self, label: str | None, stdin: int, stdout: int | None = None) -> Child:
        command = ["grep", *["-H"] * self._shows_names]  # before the user's -h, which then wins
        if label is not None:
            command.append(f"--label={label}")
        try:
            return Child(command + self._request.options, stdin=stdin, stdout=stdout)
        except FileNotFoundError:
            raise Refusal("there is no grep program on the PATH") from None

    def _finish(self, process: Child) -> None:
        die_if_pipe_closed(status := process.wait())
        self._has_selected |= status == _SELECTED
        self._has_failed |= status not in (_SELECTED, _NONE_SELECTED)


def _feed(pipe: io.FileIO, pieces: Iterator[bytes]) -> None:
    """grep stops reading once it has its answer, as with -l, -m and -q."""
    widen_pipe(pipe.fileno())
    with suppress(BrokenPipeError), surviving_closed_pipes():
        for piece in pieces:
            write_all(pipe, piece)
