"""What the commands share: their usual arguments, and how they print."""

import glob
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

from engine.core.errors import FileError
from engine.core.problems import Problem

ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or a bundled id such as stealers/first-contact.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value instead.")]
Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]


def expanded(arguments: Sequence[str]) -> list[str]:
    """With * and ? replaced by the files that they match, on Windows, whose shells leave that to each program."""

    def matches(argument: str) -> list[str]:
        is_pattern = sys.platform == "win32" and not argument.startswith("-") and not {"*", "?"}.isdisjoint(argument)
        return sorted(glob.glob(argument.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [name for argument in arguments for name in matches(argument) or [argument]]


def console(*, stderr: bool = False) -> Console:
    """Users' text is never taken for markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def complain(message: object) -> None:
    print(f"deckplan: {message}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=1))


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.exists() and not force:
            raise FileError(path, "it exists already; add --force to replace it")


def problems_json(problems: Sequence[Problem]) -> list[dict[str, str]]:
    return [{"severity": p.severity, "where": p.where, "message": p.message} for p in problems]


def print_problems(name: object, problems: Sequence[Problem]) -> None:
    out = console()
    for problem in problems:
        style = "red" if problem.severity == "error" else "yellow"
        out.print(f"{name}: {problem.severity}: {problem.where}: {problem.message}", style=style)
    if not problems:
        out.print(f"{name}: no problems")
