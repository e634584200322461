"""The files that a request means, by GNU grep's rules."""

import os
import stat
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bytepair._cli.commands.grep.globs import glob_matcher
from bytepair._cli.commands.grep.request import Request
from bytepair._cli.display.messages import complain
from bytepair._cli.files.inputs import STANDARD, Input, output_identities
from bytepair._cli.files.walk import LOOP, SEPARATORS, walk
from bytepair._format.container import SUFFIX
from bytepair._format.levels import MIB

_COMPRESSED_SUFFIXES = SUFFIX, ".gz", ".zst", ".xz", ".bz2"


class Target(NamedTuple):
    path: str
    label: str | None  # its name in the output. None is grep's own name for standard input.
    is_walked: bool = False  # as Input means it


class _Rules:
    """The last glob that matches decides. With no match, the first glob's opposite holds."""

    def __init__(self) -> None:
        self._rules: list[tuple[Callable[[str], object], bool]] = []

    def add(self, glob: str, includes: bool = False) -> None:
        self._rules.append((glob_matcher(glob), includes))

    def takes(self, *names: str) -> bool:
        """They are all names of one file."""
        for matches, includes in reversed(self._rules):
            if any(map(matches, names)):
                return includes
        return not (self._rules and self._rules[0][1])


class Targets:
    def __init__(self, request: Request, report: Callable[[OSError], object]) -> None:
        self._request, self._report = request, report
        self._files, self._folders = _Rules(), _Rules()
        for option, value in request.file_rules:
            if option == "--exclude-dir":
                self._folders.add(value.rstrip("/") or value[:1])
            else:
                for glob in _globs_in(value) if option == "--exclude-from" else [value]:
                    self._files.add(glob, includes=option == "--include")

    def __iter__(self) -> Iterator[Target]:
        request = self._request
        if not request.operands and request.folder_action == "recurse":
            for target in self._under(os.curdir):
                yield target._replace(label=target.path.removeprefix(os.curdir + os.sep))
            return
        for operand in request.operands or [STANDARD]:
            if operand == STANDARD:
                yield Target(STANDARD, request.given.get("--label"))
            else:
                yield from self._named(operand)

    def _named(self, operand: str) -> Iterator[Target]:
        request, target = self._request, Target(operand, operand)
        try:
            mode = os.stat(operand).st_mode
        except OSError:
            yield target  # opening it will say why
            return
        # A glob may match the whole of an operand, or what follows any of its slashes.
        parts = operand.replace(os.sep, "/").split("/")
        names = ["/".join(parts[first:]) for first in range(len(parts))]
        if not stat.S_ISDIR(mode):
            is_skipped = not stat.S_ISREG(mode) and request.given.get("-D") == "skip"
            if not is_skipped and self._takes_file(*names):
                yield target
        elif request.folder_action != "skip" and self._folders.takes(*names):
            yield from self._under(operand) if request.folder_action == "recurse" else [target]

    def _under(self, top: str) -> Iterator[Target]:
        given = self._request.given
        follows_links = "-R" in given
        takes_devices = given.get("-D", "read" if follows_links else "skip") == "read"

        def warn_of_loop(path: str, what: str) -> None:
            if what == LOOP and "-s" not in given:
                complain(f"{path} is {what}, so it is left out")

        top = top[: len(top.rstrip(SEPARATORS)) + 1]  # grep keeps one slash of several
        left_out = output_identities([STANDARD])
        for path, status in walk(
            top,
            left_out,
            self._report,
            self._folders.takes,
            warn_of_loop,
            follows_links,
            takes_devices,
        ):
            if self._takes_file(os.path.basename(path)):
                yield Target(path, path, stat.S_ISREG(status.st_mode) and not follows_links)

    def _takes_file(self, *names: str) -> bool:
        return self._files.takes(*(each for name in names for each in _with_stems(name)))


def _with_stems(name: str) -> Iterator[str]:
    """a.log.gz.bpe also goes by a.log.gz and by a.log."""
    yield name
    while (split := os.path.splitext(name))[1].lower() in _COMPRESSED_SUFFIXES:
        yield (name := split[0])


def _globs_in(name: str) -> list[str]:
    with Input(name) as source:
        lines = b"".join(iter(lambda: source.read_some(MIB), b"")).split(b"\n")
    return [os.fsdecode(glob) for line in lines if (glob := line.rstrip())]
