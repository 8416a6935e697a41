"""The command `generate`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.base.home import home_folder, saved_box
from designer.cli.common import AsJson, Force, complain, console, print_json
from designer.cli.lab import Decided, Jobs, Scheduler
from designer.cli.lab_run import Run
from engine.analysis.studies.generate import Request, generating
from engine.core.data import to_data
from engine.core.errors import DeckplanError
from engine.core.generator import ANY, SIZES
from engine.formats.native.box_file import load_box
from engine.formats.native.scenario_file import save_scenario
from engine.games import GAME_IDS, generator_of

app = typer.Typer()

_OBJECTIVES = " ".join(f"For {game}: {', '.join(generator_of(game).objectives)}." for game in GAME_IDS)
_FORCES = " ".join(f"For {game}: {', '.join(generator_of(game).forces)}." for game in GAME_IDS)
_INTERRUPTED = 130


@app.command()
def generate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAME_IDS) + ".")],
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write it here.")] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same scenario.")] = Request.seed,
    target: Annotated[
        float, typer.Option(metavar="SHARE", help="The Marines' or the crew's share of wins, from 0.1 to 0.9.")
    ] = Request.target,
    decided: Decided = False,
    size: Annotated[str, typer.Option(metavar="|".join(SIZES), help="Of the map.")] = Request.size,
    objective: Annotated[str, typer.Option(metavar="NAME", help=_OBJECTIVES)] = ANY,
    forces: Annotated[str | None, typer.Option(metavar="NAME", help=f"The first is the usual one. {_FORCES}")] = None,
    within_box: Annotated[bool, typer.Option("--within-box", help="Only a map that your tiles can lay.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a new scenario that the standard bots win at a given rate."""
    box = load_box(saved_box(home_folder())) if within_box else None
    request = Request(game.lower(), seed, target, size, objective, forces, box, decided)
    run = Run(None, None, seed, jobs, [], [], scheduler, [], force, as_json, None)
    if output:
        run.check_output(output)
    elif not as_json:
        raise DeckplanError("say where the scenario should go: -o FILE, or --json")
    answer = run.follow("", lambda workers: generating(request, workers))
    if (scenario := answer.scenario) is None:
        complain(f"stopped after {answer.games:,} games; nothing was written")
        raise typer.Exit(_INTERRUPTED)
    if output:
        save_scenario(scenario, output)
        complain(f"wrote {output}")
    if as_json:
        print_json(
            {
                "title": scenario.title,
                "file": output and str(output),
                "rate": answer.rate.value,
                "interval": answer.rate.interval,
                "games": answer.games,
                "scenario": to_data(scenario),
            }
        )
    else:
        console().print(scenario.title, style="bold")
        console().print(f"{scenario.summary}\n{answer.sentence}")
