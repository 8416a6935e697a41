"""The studies as plain functions, for scripts and notebooks.

Each takes `games` or a `precision` (0.02 is ±2 points), a `seed`, `bots` (from side to name, as in
`{"marines": "expert"}`), and `jobs` or the address of a Dask `scheduler`. A script needs no `__main__` guard.

Given a recording in place of a scenario, the games go on from its end, and all that the side `view` cannot know is
dealt again for each. That is the side to move, unless another is named, or `designer`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypedDict, Unpack

from engine.analysis.running.batch import Plan
from engine.analysis.running.trial import bots_named
from engine.analysis.running.workers import Workers, open_workers
from engine.analysis.studies.compare import Comparison, comparing
from engine.analysis.studies.generate import Generated, Request, generating
from engine.analysis.studies.levers import Lever, lever_for
from engine.analysis.studies.simulate import Simulation, judging, simulating
from engine.analysis.studies.study import A, Study, final
from engine.analysis.studies.suggest.study import Suggestions, suggesting
from engine.analysis.studies.suggest.wish import BALANCE, Wish
from engine.analysis.studies.sweep import Sweep, sweeping
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import Tuning, tuning
from engine.analysis.studies.what_matters import Influence, weighing
from engine.core.changes import GROUPS
from engine.core.generator import ANY
from engine.core.model import Model, Scenario
from engine.core.recording import Recording
from engine.games import game_of


class Options(TypedDict, total=False):
    games: int
    precision: float
    seed: int
    bots: Mapping[str, str]
    jobs: int
    scheduler: str
    view: str


def _scenario(start: Scenario | Recording) -> Scenario:
    return start.scenario if isinstance(start, Recording) else start


def _run(start: Scenario | Recording, study: Callable[[Plan, Workers], Study[A]], options: Options) -> A:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    bots = bots_named(game_of(_scenario(start)), options.get("bots", {}))
    plan = Plan(options.get("games", Plan.games), options.get("precision"), options.get("seed", Plan.seed), bots)
    plan = plan.starting_from(start, options.get("view"))
    with open_workers(options.get("jobs"), options.get("scheduler")) as workers:
        return final(study(plan, workers))


def _levers(scenario: Scenario | Recording, vary: Mapping[str, Iterable[Any]]) -> list[Lever]:
    return [lever_for(_scenario(scenario), path, list(values)) for path, values in vary.items()]


def simulate(scenario: Scenario | Recording, *, check_skill: bool = False, **options: Unpack[Options]) -> Simulation:
    """Let bots play a scenario. The answer has `wins`, `rate`, `plans`, `summary` and `recording(i)`.

    With `check_skill` the experts then play it too, without which its `verdict` is never "Fair".
    """
    study = judging if check_skill else simulating
    return _run(scenario, lambda plan, workers: study(_scenario(scenario), plan, workers), options)


def compare(a: Scenario | Recording, b: Scenario, **options: Unpack[Options]) -> Comparison:
    """Play two scenarios on the same seeds. The answer's `difference` has a `value` and an `interval`."""
    return _run(a, lambda plan, workers: comparing(_scenario(a), b, plan, workers), options)


def what_matters(scenario: Scenario | Recording, **options: Unpack[Options]) -> Influence:
    """Rank a scenario's parts and the bots' restrictions by what each does to the result, in the answer's `effects`."""
    return _run(scenario, lambda plan, workers: weighing(_scenario(scenario), plan, workers), options)


def sweep(scenario: Scenario | Recording, vary: Mapping[str, Iterable[Any]], **options: Unpack[Options]) -> Sweep:
    """Play each combination of one or two values, as in `{"blips.per_turn": range(1, 5)}`. The answer has `points`."""
    levers = _levers(scenario, vary)
    return _run(scenario, lambda plan, workers: sweeping(_scenario(scenario), levers, plan, workers), options)


def tune(
    scenario: Scenario | Recording,
    vary: Mapping[str, Iterable[Any]],
    target: float = 0.5,
    *,
    decided: bool = False,
    **options: Unpack[Options],
) -> Tuning:
    """Find the smallest change that comes closest. The answer has `values`, `scenario`, `rate` and `reached`."""
    levers = _levers(scenario, vary)
    return _run(
        scenario,
        lambda plan, workers: tuning(_scenario(scenario), levers, Target(target, decided), plan, workers),
        options,
    )


def suggest(
    scenario: Scenario,
    target: float = 0.5,
    *,
    decided: bool = False,
    aim: str = BALANCE,
    change: Collection[str] = GROUPS,
    lock: Collection[str] = (),
    allows: Callable[[Scenario], bool] | None = None,
    seconds: float | None = Wish.seconds,
    expert_games: int = Wish.expert_games,
    **options: Unpack[Options],
) -> Suggestions:
    """Search for small edits. Each of the answer's `suggestions` has `changes`, a `rate` and a `scenario`.

    `games` is the budget of the whole search. With no limit of `seconds`, the result repeats exactly.
    """
    if "precision" in options:
        raise TypeError("suggest takes a number of games, and no precision")
    groups, locks = ([names] if isinstance(names, str) else names for names in (change, lock))
    wish = Wish(Target(target, decided), aim, groups, locks, allows, options.get("games"), seconds, expert_games)
    return _run(scenario, lambda plan, workers: suggesting(scenario, wish, plan, workers), options)


def generate(
    game: str,
    seed: int = Request.seed,
    target: float = Request.target,
    *,
    size: str = Request.size,
    objective: str = ANY,
    forces: str | None = None,
    box: Model | None = None,
    decided: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generated:
    """Make a new scenario that the bots win at the `target` rate. The answer has its `scenario` and `rate`."""
    request = Request(game, seed, target, size, objective, forces, box, decided)
    with open_workers(jobs, scheduler) as workers:
        return final(generating(request, workers))
