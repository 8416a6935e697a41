"""The commands `list`, `check` and `replay`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from designer.cli.common import AsJson, complain, console, print_json, print_problems, problems_json
from engine.core.errors import FileError, ImpossibleDraw, Unplayable
from engine.core.problems import errors_in
from engine.core.recording import replay as play_back
from engine.core.runtime.state import NOBODY
from engine.formats.native.recording_file import load_recording
from engine.formats.native.scenario_file import bundled, load_scenario, read_scenario
from engine.games import game_of
from engine.playthrough import position_json

app = typer.Typer()


@app.command("list")
def list_bundled(as_json: AsJson = False) -> None:
    """List the scenarios that ship with Deckplan."""
    scenarios = {name: read_scenario(path) for name, path in bundled().items()}
    if as_json:
        print_json([{"id": name, "game": s.game, "title": s.title} for name, s in scenarios.items()])
        return
    table = Table("Id", "Title", "Summary", box=None)
    table.columns[0].no_wrap = True
    for name, scenario in scenarios.items():
        table.add_row(name, scenario.title, scenario.summary)
    console().print(table, soft_wrap=False)


@app.command()
def check(
    names: Annotated[list[str], typer.Argument(metavar="SCENARIO...", help="Scenario files, or bundled ids.")],
    as_json: AsJson = False,
) -> None:
    """List the errors and warnings of one scenario or several."""
    found: list[dict[str, str]] = []
    unreadable, has_errors = [], False
    for name in names:
        try:
            scenario = load_scenario(name)
        except FileError as failure:
            complain(failure)
            unreadable.append(name)
            continue
        problems = game_of(scenario).check(scenario)
        found += [problem | {"file": name} if len(names) > 1 else problem for problem in problems_json(problems)]
        if not as_json:
            print_problems(name, problems)
        if errors := errors_in(problems):
            has_errors = True
            complain(f"{name}: {errors[0].where}: {errors[0].message} ({len(errors)} error{'s' * (len(errors) > 1)})")
    if as_json and len(names) > 1:
        print_json({"problems": found, "unreadable": unreadable})
    elif as_json and not unreadable:
        print_json({"problems": found})
    raise typer.Exit(2 if unreadable else 1 if has_errors else 0)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="RECORDING", help="A recording file.")],
    view: Annotated[str | None, typer.Option(metavar="SIDE", help="Show only what this side knows.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a recording back, and show where it ends."""
    recording = load_recording(file)
    game = game_of(recording.scenario)
    side = NOBODY if view is None else game.side_number(view)
    try:
        played = play_back(recording, game.prepare(recording.scenario), logged=not as_json)
    except Unplayable as failure:
        raise Unplayable(f"{file}: {failure}") from None
    except ImpossibleDraw as failure:
        raise FileError(file, failure) from None
    if isinstance(played.fault, ImpossibleDraw):
        raise FileError(file, played.fault)
    if played.fault:
        complain(f"{file}: {played.fault}")
        raise typer.Exit(1)
    position = position_json(game, played.state, side)
    if as_json:
        print_json(position)
        return
    out = console()
    for event in played.state.as_seen_by(side).log or ():
        if event.is_seen_by(side):
            rolls = " vs ".join(" ".join(map(str, dice)) for _, dice in event.rolls())
            dice = f"  [{rolls}]" if rolls else ""
            out.print(event.text + dice, style="bold" if event.kind in ("phase", "end") else None)
    if outcome := position["outcome"]:
        out.print(f"\nOver in turn {position['turn']}. Winner: {outcome['winner']} ({outcome['reason']}).")
    else:
        out.print(f"\nTurn {position['turn']}, phase {position['phase']}. To move: {position['to_move']}.")
        if position["legal"]:
            out.print("Legal moves: " + "; ".join(position["legal"]))
