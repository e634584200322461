"""The command line's entry points. typer and rich are imported only when they are needed."""

import gc
import sys
from contextlib import suppress

from bytepair import _core
from bytepair._cli.display.messages import UsageError, complain, describe
from bytepair._cli.parsing.arguments import normalise, recognise, with_wildcards_expanded
from bytepair._cli.table.commands import CAT
from bytepair._cli.table.job import Job
from bytepair._system import check_for_closed_pipe, prepare_command


def main() -> int:
    return _run(sys.argv[1:], "bytepair")


def cat() -> int:
    return _run(["-d", "-c", *sys.argv[1:]], CAT)


def _dispatch(typed: list[str], program: str) -> int:
    if typed[:1] == ["grep"]:
        from bytepair._cli.commands.grep import grep

        return grep(typed[1:])
    arguments = with_wildcards_expanded(normalise(typed))
    if (command := recognise(arguments)) is None:
        from bytepair._cli.parsing.app import parse

        if isinstance(parsed := parse(arguments, program), int):
            return parsed
        command = parsed
    if isinstance(command, Job) and command.is_gzips_form and command.operands:
        from bytepair._cli.parsing.missing_command import check_gzips_form

        check_gzips_form(command, typed)
    return int(
        __import__(f"bytepair._cli.commands.{command.module}", fromlist=["run"]).run(command)
    )


def _run(arguments: list[str], program: str) -> int:
    prepare_command()
    gc.freeze()  # what the imports made lasts until exit, so scanning it would be wasted
    _core.keep_freed_memory()
    try:
        return _dispatch(arguments, program)
    except UsageError as error:
        complain(str(error))
        return 2
    except Exception as error:
        if isinstance(error, OSError) and error.filename is None:  # from typer, printing help
            check_for_closed_pipe(getattr(sys.stdout, "buffer", None), error)
        complain(describe(error))
    finally:
        # Close stdout, so that Python does not retry a failed flush at exit.
        with suppress(AttributeError, OSError):
            sys.stdout.close()
    return 2 if arguments[:1] == ["grep"] else 1  # grep's 1 means that nothing matched
