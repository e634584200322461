"""`bytepair grep`: the system's grep, run on what each file holds."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from bytepair._cli.commands.advice import offering_recovery
from bytepair._cli.commands.defaults import settings_for
from bytepair._cli.commands.grep.narrowing import Narrower
from bytepair._cli.commands.grep.pacing import paced
from bytepair._cli.commands.grep.program import NONE_SELECTED, SELECTED, TROUBLE, Program
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.commands.grep.targets import Target, Targets
from bytepair._cli.display.messages import EXPECTED_ERRORS, complain, describe, emit
from bytepair._cli.files.content import Content
from bytepair._cli.files.inputs import STANDARD, FolderRefusal, Input, display_name, load_vocabulary
from bytepair._cli.files.outputs import refuse_printing_into
from bytepair._cli.files.walk import is_folder
from bytepair._cli.table.job import DECOMPRESS, Job
from bytepair._format.levels import MIB
from bytepair._system import PROGRAMS_EXPAND_WILDCARDS, expand_wildcards, restore_locale_variable
from bytepair._system.signals import before_dying

if TYPE_CHECKING:
    from bytepair._cli.commands.grep.numbering import Numbering


def grep(arguments: list[str]) -> int:
    if "--help" in (request := Request(arguments)).given:
        from bytepair._cli.help.pages import help_text

        emit(help_text("grep") + "\n")
        return 0
    restore_locale_variable()
    request.operands = [name for word in request.operands for name in expand_wildcards(word)]
    walks = request.folder_action == "recurse"
    named = request.operands or [STANDARD] * (not walks)
    rule_files = [value for option, value in request.file_rules if option == "--exclude-from"]
    others = [*request.pattern_files, *rule_files, request.own.vocabulary]
    refuse_printing_into([*named, *others], walks)
    has_tree = walks and (not named or is_folder(named[0]))
    shows_names = has_tree or len(named) > 1 if request.shows_names is None else request.shows_names
    with _pattern_words(request) as patterns:
        program = Program(request, patterns, shows_names)
        if "-V" in request.given:
            return program.show_version()
        return _Search(request, program).run() if program.accepts_request() else TROUBLE


@contextmanager
def _pattern_words(request: Request) -> Iterator[list[str]]:
    """The options that give the patterns to any number of greps."""
    if not (request.pattern_files or PROGRAMS_EXPAND_WILDCARDS):
        yield [word for pattern in request.patterns for word in ("-e", pattern)]
        return
    from tempfile import TemporaryDirectory

    # A pipe can be read only once, and in a file no pattern can be taken for a wildcard.
    with (temporary := TemporaryDirectory()) as folder, before_dying(temporary.cleanup):
        with open(os.path.join(folder, "patterns"), "wb") as copy:
            copy.writelines(os.fsencode(pattern) + b"\n" for pattern in request.patterns)
            for name in request.pattern_files:
                piece = b"\n"
                with Input(name) as source:
                    for piece in iter(partial(source.read_some, MIB), b""):
                        copy.write(piece)
                copy.write(b"" if piece.endswith(b"\n") else b"\n")
        yield ["-f", copy.name]


class _Search:
    def __init__(self, request: Request, program: Program) -> None:
        self._request, self._program = request, program
        self._settings = settings_for(Job(DECOMPRESS, ()), load_vocabulary(request.own.vocabulary))
        self._narrower = Narrower(request, program.minds_zeros)
        self._has_failed = self._has_bad_data = False

    def run(self) -> int:
        request, program = self._request, self._program
        for target in Targets(request, self._fail):
            try:
                self._search(target)
            except EXPECTED_ERRORS as error:
                self._fail(error, target.path)
                if isinstance(error, FolderRefusal) and request.has_any("-c", "-L"):
                    program.search_pieces(target.label, iter(()))  # grep counts it as empty
            if program.has_selected and "-q" in request.given:  # -q forgives a file that is missing
                return TROUBLE if self._has_bad_data else SELECTED
        if self._has_failed or program.has_failed:
            return TROUBLE
        return SELECTED if program.has_selected else NONE_SELECTED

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

    def _search(self, target: Target) -> None:
        with (
            Input(target.path, target.is_walked) as source,
            offering_recovery(source, self._request.own.vocabulary),
        ):
            content = Content(source, self._settings)
            program, narrower = self._program, self._narrower
            is_file = source.is_regular and source.seekable
            is_as_it_lies = content.is_plain and is_file and not self._request.window
            if is_as_it_lies and program.can_read_for_itself:  # which is faster
                source.seek(0)
                program.search_file(target.label, source.descriptor)
                return
            with self._numbering() as numbering:
                pieces = paced(narrower.portions_of(content, numbering), is_file)
                may_skip = is_file and program.is_silent_without_match
                wanted = narrower.unless_hopeless(pieces, content.coder) if may_skip else pieces
                if wanted:
                    program.search_pieces(target.label, wanted, numbering)

    def _numbering(self) -> "AbstractContextManager[Numbering | None]":
        request = self._request
        if not (request.window and request.has_any("-n", "-b") and request.prints_lines):
            return nullcontext()
        from bytepair._cli.commands.grep.numbering import Numbering

        return Numbering("-n" in request.given, "-b" in request.given)
