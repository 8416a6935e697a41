"""`deckplan`: runs a command, or opens the window."""

import importlib
import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from designer.cli.common import complain, expanded
from designer.cli.window import open_window
from engine import build
from engine.core.errors import DeckplanError, IllegalMove, Unplayable

# Only the module of the command in hand is imported, so that each starts quickly.
_COMMANDS = {
    "scenarios": ("list", "check", "replay"),
    "lab": ("simulate", "compare", "sweep", "tune"),
    "lab_suggest": ("suggest",),
    "generate": ("generate",),
    "box": ("box",),
    "packs": ("pack", "unpack"),
    "exchange": ("import", "export"),
}
_PLAYS_GAMES = (*_COMMANDS["lab"], "suggest", "generate", "pack")  # these wait for the fast engine
_HELP = """Design, playtest and balance scenarios for Intruder and Stealers.

With no command, deckplan opens its window, and in it any scenarios, recordings or packs that you name."""


def _show_version(asked: bool) -> None:
    if asked:
        print(f"deckplan {version('deckplan')} ({'compiled' if build.is_compiled() else 'interpreted'} engine)")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def make_app(command: str = "") -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        callback=_options,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in [module for module, names in _COMMANDS.items() if command in names] or _COMMANDS:
        app.add_typer(importlib.import_module(f"designer.cli.{module}").app)
    return app


def _wants_window(arguments: list[str]) -> bool:
    if not arguments:
        return True
    first = arguments[0]
    if first.startswith("-") or any(first in names for names in _COMMANDS.values()):
        return False
    return not first.isalpha() or Path(first).exists()  # a bare word is more likely a mistyped command


def main(arguments: list[str] | None = None) -> int:
    arguments = expanded(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if _wants_window(arguments):
            return open_window(arguments)
        if arguments[0] in _PLAYS_GAMES and not {"-h", "--help"}.intersection(arguments):
            build.wait_for_engine()
        make_app(arguments[0])(arguments, prog_name="deckplan")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    except DeckplanError as failure:
        complain(failure)
        return 1 if isinstance(failure, Unplayable | IllegalMove) else 2
    except KeyboardInterrupt:
        return 130
    return 0
