"""The command `suggest`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.base.home import home_folder, saved_box
from designer.cli.common import AsJson, Force, ScenarioName, complain
from designer.cli.lab import Bots, Decided, Exports, Jobs, Scheduler, Seed, Settings, Share
from designer.cli.lab_run import Run
from engine import api
from engine.analysis.quality.measures import AIMS
from engine.analysis.studies.suggest.study import suggesting
from engine.analysis.studies.suggest.wish import BALANCE, Wish
from engine.analysis.studies.target import Target
from engine.core.changes import GROUPS
from engine.formats.native.scenario_file import save_scenario

app = typer.Typer()


@app.command()
def suggest(
    name: ScenarioName,
    target: Share = 0.5,
    decided: Decided = False,
    change: Annotated[
        list[str] | None, typer.Option(metavar="|".join(GROUPS), help="What may change; by default all. Repeats.")
    ] = None,
    lock: Annotated[
        list[str] | None, typer.Option(metavar="KIND|PLACE", help="Leave alone, as in door, 4,7 or @A. Repeats.")
    ] = None,
    aim: Annotated[str, typer.Option(metavar="NAME", help=f"Aim at a better game: {', '.join(AIMS)}.")] = BALANCE,
    within_box: Annotated[
        bool, typer.Option("--within-box", help="Need no tile or door that your box lacks, beyond those needed now.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write the best suggestion here.")
    ] = None,
    games: Annotated[int | None, typer.Option(metavar="N", help="About how many games the whole search plays.")] = None,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="The time limit; 0 is none.")] = Wish.seconds,
    expert_games: Annotated[
        int, typer.Option(metavar="N", help="Games between experts for each suggestion, as time allows.")
    ] = Wish.expert_games,
    seed: Seed = 1,
    jobs: Jobs = None,
    bots: Bots = None,
    settings: Settings = None,
    scheduler: Scheduler = None,
    exports: Exports = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Search for small edits that bring a scenario to a win rate, and prove them by play."""
    run = Run(None, None, seed, jobs, bots or [], settings or [], scheduler, exports or [], force, as_json, None)
    if output:
        run.check_output(output)
    scenario = run.load(name)
    groups = [group.strip() for text in change or GROUPS for group in text.split(",")]
    allows = api.stays_within(api.load_box(saved_box(home_folder())), scenario) if within_box else None
    wish, plan = (
        Wish(Target(target, decided), aim, groups, lock or (), allows, games, seconds or None, expert_games),
        run.plan(name, scenario),
    )
    answer = run.follow(name, lambda workers: suggesting(scenario, wish, plan, workers))
    if output and (answer.suggestions or answer.finished):
        save_scenario(answer.suggestions[0].scenario if answer.suggestions else scenario, output)
        complain(f"wrote {output}" + ", unchanged" * (not answer.suggestions))
    run.conclude(answer)
