"""The one declaration of each command and each option. It must not import typer, which is slow."""

from bytepair._cli.table import commands  # noqa: F401  (its classes fill COMMANDS)
