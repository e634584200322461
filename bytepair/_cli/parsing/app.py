"""typer, given the table. It only parses.

The work runs outside it, since it turns an EOFError into "Aborted." and a closed pipe into exit 1.
"""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from bytepair import __version__
from bytepair._cli.display.messages import UsageError, emit
from bytepair._cli.help.pages import help_text, page_of
from bytepair._cli.parsing.arguments import has_gzips_options
from bytepair._cli.table.commands import CAT, FILTER, Filter
from bytepair._cli.table.declaring import COMMANDS, Command, Option

_ABOUT_LONG = (
    "there is no --long; to find repeats that lie far apart, compress with -7 --chunk-size 64M."
    " Reading needs no option"
)


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return help_text(CAT if ctx.find_root().info_name == CAT else ctx.info_name)


class _Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return help_text(ctx.info_name)


def _show_version(wanted: bool) -> bool:
    if wanted:
        emit(f"bytepair {__version__}\n")
        raise typer.Exit
    return False


def _parameter(field: str, row: Option, is_shown: bool) -> Parameter:
    # typer parses numbers, and Command.parsed the rest. Path is no use: it turns ./- into -.
    kind: Any = row.parse if row.parse in (int, float) else str if row.metavar else bool
    kind, default = (list[str], None) if row.default == () else (kind, row.default)
    settings: dict[str, Any] = {"metavar": row.metavar or None, "hidden": not is_shown}
    if field == "version":
        settings |= {"callback": _show_version, "is_eager": True}
    declare: Any = typer.Option if row.names else typer.Argument
    declared = declare(default, *row.names, help=row.help, **settings)
    return Parameter(field, Parameter.KEYWORD_ONLY, default=declared, annotation=kind)


def _function(command: type[Command], *fields: str) -> Callable[..., Command]:
    """typer learns a command's options from a function's signature."""

    def function(**given: Any) -> Command:
        return command.parsed(**given)

    rows = [(field, command.options[field]) for field in fields]
    parameters = [_parameter(field, row, command.shows(row)) for field, row in rows]
    function.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return function


app = typer.Typer(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
app.callback()(_function(Filter, "version"))
for _name in *COMMANDS, FILTER:
    _command = COMMANDS.get(_name, Filter)
    _summary, _is_listed = page_of(_name).paragraphs[0], _name in _command.names[:1]
    _add = app.command(_name, cls=_Command, help=_summary, hidden=not _is_listed)
    _add(_function(_command, *_command.options))


def parse(arguments: list[str], program: str = "bytepair") -> Command | int:
    """What the normalised arguments ask for; or, after --help or --version, the exit status."""
    parser = typer.main.get_command(app)
    try:
        parsed: Command | int = parser.main(arguments, program, standalone_mode=False)
    except typer.TyperException as error:
        if getattr(error, "option_name", None) == "--long" and has_gzips_options(arguments[0]):
            raise UsageError(_ABOUT_LONG) from None
        command = f"{program} {arguments[0]}" if arguments[0] in COMMANDS else program
        raise UsageError(f"{error.format_message().rstrip('.')}; see `{command} --help`") from None
    return parsed
