"""The commands `simulate`, `compare`, `sweep` and `tune`."""

from pathlib import Path
from typing import Annotated

import typer

from designer.cli.common import AsJson, Force, complain
from designer.cli.lab_run import Run
from engine.analysis.running.workers import Workers
from engine.analysis.studies.compare import comparing
from engine.analysis.studies.simulate import Simulation, checking_bots, judging, simulating
from engine.analysis.studies.study import Study
from engine.analysis.studies.sweep import sweeping
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import tuning
from engine.analysis.studies.what_matters import weighing
from engine.formats.native.scenario_file import save_scenario

app = typer.Typer()

_START_HELP = "A scenario file, a bundled id, or a recording to play on from."
Start = Annotated[str, typer.Argument(metavar="SCENARIO", help=_START_HELP)]
Viewer = Annotated[
    str | None,
    typer.Option(
        metavar="SIDE",
        help="For a recording: deal again what this side cannot know. By default the side to move; or designer.",
    ),
]
Games = Annotated[int | None, typer.Option(metavar="N", min=1, help="How many games to play. 1,000 unless given.")]
Precision = Annotated[
    float | None, typer.Option(metavar="SHARE", help="Play until this sure instead: 0.02 is ±2 points.")
]
Share = Annotated[float, typer.Option(metavar="SHARE", help="The Marines' or the crew's share of wins to aim at.")]
Decided = Annotated[
    bool, typer.Option("--decided", help="Leave draws out of that share, as the verdict does: 0.5 is then even.")
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")]
Jobs = Annotated[
    int | None, typer.Option(metavar="J", min=1, max=1024, help="Worker processes. One for each core unless given.")
]
Bots = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="SIDE=NAME", help="random, standard or expert; restrict one as standard+no-cp."),
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help="Change a value first, as in turn_limit=20.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the cluster of this Dask scheduler.")]
Exports = Annotated[
    list[Path] | None, typer.Option("--export", metavar="FILE", help="Also write the result as .csv, .json or .html.")
]
Vary = Annotated[
    list[str], typer.Option("--vary", metavar="PATH=1..4", help="Values to try: 1..4, 10..30:5 (in steps) or 1,2,6.")
]


@app.command()
def simulate(
    name: Start,
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    bots: Bots = None,
    settings: Settings = None,
    check_skill: Annotated[
        bool, typer.Option("--check-skill", help="Then let experts play, until it is clear whether they agree.")
    ] = False,
    check_bots: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Then play N games with expert on each side, and on both.")
    ] = None,
    what_matters: Annotated[
        bool, typer.Option("--what-matters", help="Rank the parts and restrictions by what each does to the result.")
    ] = False,
    view: Viewer = None,
    scheduler: Scheduler = None,
    exports: Exports = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Let bots play a scenario many times, and say how fair it is."""
    if what_matters + check_skill + bool(check_bots) > 1:
        raise typer.BadParameter("give only one of --what-matters, --check-skill and --check-bots")
    run = Run(games, precision, seed, jobs, bots or [], settings or [], scheduler, exports or [], force, as_json, view)
    scenario = run.load(name)
    plan = run.plan(name, scenario)

    def study(workers: Workers) -> Study[Simulation]:
        for answer in simulating(scenario, plan, workers):
            yield answer
        if check_bots:
            yield from checking_bots(answer, check_bots, workers)

    if what_matters:
        run.conclude(run.follow(name, lambda workers: weighing(scenario, plan, workers)))
    elif check_skill:
        run.conclude(run.follow(name, lambda workers: judging(scenario, plan, workers)))
    else:
        run.conclude(run.follow(name, study))


@app.command()
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help=_START_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The one to set against it.")],
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    bots: Bots = None,
    settings: Settings = None,
    b_settings: Annotated[
        list[str] | None, typer.Option("--set-b", metavar="PATH=VALUE", help="Change a value in B alone.")
    ] = None,
    view: Viewer = None,
    scheduler: Scheduler = None,
    exports: Exports = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play two scenarios on the same seeds, and say whether they differ."""
    run = Run(games, precision, seed, jobs, bots or [], settings or [], scheduler, exports or [], force, as_json, view)
    first, second = run.load(a), run.load(b, b_settings or [])
    plan, names = run.plan(a, first), (a, " with ".join([b, *(b_settings or [])]))
    run.conclude(run.follow("", lambda workers: comparing(first, second, plan, workers, names)))


@app.command()
def sweep(
    name: Start,
    vary: Vary,
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    bots: Bots = None,
    settings: Settings = None,
    view: Viewer = None,
    scheduler: Scheduler = None,
    exports: Exports = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play every combination of one or two values."""
    run = Run(games, precision, seed, jobs, bots or [], settings or [], scheduler, exports or [], force, as_json, view)
    scenario = run.load(name)
    plan, levers = run.plan(name, scenario), run.levers(name, scenario, vary)
    run.conclude(run.follow(name, lambda workers: sweeping(scenario, levers, plan, workers)))


@app.command()
def tune(
    name: Start,
    vary: Vary,
    target: Share = 0.5,
    decided: Decided = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write the tuned scenario here.")
    ] = None,
    games: Games = None,
    precision: Precision = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    bots: Bots = None,
    settings: Settings = None,
    view: Viewer = None,
    scheduler: Scheduler = None,
    exports: Exports = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Find the smallest change that comes closest to a win rate."""
    run = Run(games, precision, seed, jobs, bots or [], settings or [], scheduler, exports or [], force, as_json, view)
    if output:
        run.check_output(output)
    scenario = run.load(name)
    plan, levers = run.plan(name, scenario), run.levers(name, scenario, vary)
    answer = run.follow(name, lambda workers: tuning(scenario, levers, Target(target, decided), plan, workers))
    if output and answer.finished:
        save_scenario(answer.scenario, output)
        complain(f"wrote {output}")
    run.conclude(answer)
