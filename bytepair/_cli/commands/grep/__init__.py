"""`bytepair grep`: the system's grep, run once for each file on what that file holds."""

import io
import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from typing import IO

from bytepair._cli.commands import advice
from bytepair._cli.commands.grep.content import content_of
from bytepair._cli.commands.grep.request import HelpWanted, Request
from bytepair._cli.defaults import settings_for
from bytepair._cli.display.messages import EXPECTED_ERRORS, Refusal, complain, describe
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
from bytepair._cli.job import DECOMPRESS, Job
from bytepair._errors import BytepairError, DamageError, TruncatedError
from bytepair._format.levels import MIB
from bytepair._system import (
    die_if_pipe_closed,
    expand_wildcards,
    file_for_children,
    surviving_closed_pipes,
    widen_pipe,
)
from bytepair._system.buffers import Bytes
from bytepair._system.sinks import write_all

__all__ = ["HelpWanted", "grep"]

_SELECTED, _NONE_SELECTED, _TROUBLE = 0, 1, 2


def grep(arguments: list[str]) -> int:
    request = Request(arguments)
    request.operands = [name for word in request.operands for name in expand_wildcards(word)]
    walks = "-r" in request.given
    named = request.operands or [STANDARD] * (not walks)
    refuse_printing_into([*named, *request.pattern_files, request.vocabulary], walks)
    with ExitStack() as stack:
        patterns = None
        if request.pattern_files:
            patterns = stack.enter_context(file_for_children())
            _copy_patterns(request.pattern_files, patterns[0])
        return _Search(request, patterns).run()


def _copy_patterns(names: list[str], copy: IO[bytes]) -> None:
    """Every grep reads them, and a pipe can be read only once."""
    for name in names:
        with Input(name) as source:
            last = b"\n"
            while piece := source.read_some(MIB):
                write_all(copy, last := piece)
            write_all(copy, b"" if last.endswith(b"\n") else b"\n")


class _Search:
    def __init__(self, request: Request, patterns: tuple[IO[bytes], str, list[int]] | None) -> None:
        self._request, self._patterns = request, patterns
        self._settings = settings_for(Job(DECOMPRESS, ()), load_vocabulary(request.vocabulary))
        self._is_recursive = "-r" in request.given
        operands = request.operands
        has_tree = self._is_recursive and (not operands or is_folder(operands[0]))
        self._shows_names = has_tree or len(operands) > 1
        self._has_selected = self._has_failed = self._has_bad_data = False

    def run(self) -> int:
        given = self._request.given
        # A wrong pattern or option is reported once, and not for each file.
        output = None if "-V" in given else subprocess.DEVNULL
        trial = self._start(None, subprocess.DEVNULL, output).wait()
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
        elif isinstance(error, DamageError | TruncatedError) and not _is_empty(name):
            line = advice.with_recovery(line, name, self._request.vocabulary)
        complain(line)

    def _search(self, name: str, is_walked: bool) -> None:
        label = self._request.label if name == STANDARD else name
        with Input(name, is_walked) as source:
            if (content := content_of(source, self._settings)) is None:
                self._finish(self._start(label, source.descriptor))
                return
            first = next(content, b"")  # of a file that cannot be decoded, grep must say nothing
            process = self._start(label, subprocess.PIPE)
            assert isinstance(process.stdin, io.FileIO)
            try:
                _feed(process.stdin, chain([first], content))
            except (BytepairError, OSError, MemoryError):
                # A count, or a name without a match, would be a claim about the whole file.
                if self._request.given & {"-c", "-L"}:
                    process.kill()
                raise
            finally:
                process.stdin.close()
                self._finish(process)

    def _start(
        self, label: str | None, stdin: int, stdout: int | None = None
    ) -> subprocess.Popen[bytes]:
        command = ["grep", *["-H"] * self._shows_names]  # before the user's -h, which then wins
        if label is not None:
            command.append(f"--label={label}")
        inherited: list[int] = []
        if self._patterns is not None:
            file, name, inherited = self._patterns
            file.seek(0)
            command += ["-f", name]
        command += self._request.options
        try:
            return subprocess.Popen(command, 0, stdin=stdin, stdout=stdout, pass_fds=inherited)
        except FileNotFoundError:
            raise Refusal("there is no grep program on the PATH") from None

    def _finish(self, process: subprocess.Popen[bytes]) -> None:
        die_if_pipe_closed(status := process.wait())
        self._has_selected |= status == _SELECTED
        self._has_failed |= status not in (_SELECTED, _NONE_SELECTED)


def _is_empty(name: str) -> bool:
    return os.path.isfile(name) and not os.path.getsize(name)


def _feed(pipe: io.FileIO, pieces: Iterator[Bytes]) -> None:
    """grep stops reading once it has its answer, as with -l, -m and -q."""
    widen_pipe(pipe.fileno())
    with suppress(BrokenPipeError), surviving_closed_pipes():
        for piece in pieces:
            write_all(pipe, piece)
