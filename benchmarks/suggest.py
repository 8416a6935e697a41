"""Does Suggest mend a scenario? `python -m benchmarks.suggest [SCENARIO ...] [--seeds N]`.

Each scenario is unbalanced each way, Suggest may then change its map alone, and its best suggestion is played on
further seeds. The search has its usual time limit, on a clock that counts two core-seconds as a second, so a run may
not repeat. Experts are left out, since they choose no edit.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path

from engine import build
from engine.analysis.running.batch import Plan
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.analysis.running.workers import Workers
from engine.analysis.studies.suggest.candidates import Candidate, Editor, by_turns
from engine.analysis.studies.suggest.search import MOST_EDITS
from engine.analysis.studies.suggest.study import suggesting
from engine.analysis.studies.suggest.wish import Wish
from engine.analysis.studies.target import Target
from engine.core.model import Scenario
from engine.core.preferences import NO_SHORTCUTS, Shortcuts, remembered_of
from engine.formats.exchange import import_file, kind_of
from engine.formats.native.scenario_file import bundled, load_scenario

TARGET, GAP, NEAR = 0.5, 0.2, 0.07
GAP_WITHIN = 0.04
CHECK_SEED, CHECK_GAMES, LOOK_GAMES = 777, 1000, 400
MOST_TRIES = 60
CORES = 2


def rate_of(scenario: Scenario, games: int, seed: int = CHECK_SEED, shortcuts: Shortcuts = NO_SHORTCUTS) -> float:
    prepared = PreparedTrial(Trial(scenario, seed=seed, shortcuts=shortcuts))
    return prepared.play(range(games), tallied=False).summary.rate(0).value


def unbalanced(scenario: Scenario, goal: float, seed: int) -> tuple[Scenario, list[str]]:
    """By edits of pieces and values, which Suggest may not simply undo. Random ones are kept if they lead nearer."""
    wish, dice = Wish(change=("pieces", "values")), random.Random(seed)
    here = Candidate(Trial(scenario))
    games = max(LOOK_GAMES, here.trial.game.suggest_games // 200)
    editor, rate = Editor(here.trial, wish), rate_of(scenario, games, seed)
    rough = Shortcuts(remembered_of(scenario).preference, is_rough=True)
    while abs(rate - goal) > GAP_WITHIN:
        changes = (change for change in editor.changes_after(here) if change.favours != int(rate < goal))
        for change in islice(by_turns(list(changes), dice), MOST_TRIES):
            trial = editor.edited(change)
            if trial is None or not editor.adds_no_problem(Candidate(trial)):
                continue
            if abs(rate_of(trial.scenario, 60, seed, rough) - goal) > max(abs(rate - goal) - 0.05, 0.05):
                continue
            if abs((measured := rate_of(trial.scenario, games, seed)) - goal) < abs(rate - goal) - 0.02:
                here, rate = Candidate(trial, here, change), measured
                break
        else:
            break
    return here.trial.scenario, [change.sentence for change in here.changes]


def mend(skewed: Scenario, seed: int, *, quick: bool) -> bool:
    wish = Wish(Target(TARGET), change=("map",), expert_games=0, clock=lambda: time.process_time() / CORES)
    began, first = time.process_time(), None
    with ThreadPoolExecutor(1) as executor:
        for answer in suggesting(skewed, wish, Plan(seed=seed), Workers(executor, 1)):
            if first is None and answer.suggestions:
                first = time.process_time() - began
            if quick and any(best.reached and best.rate.games >= 2 * LOOK_GAMES for best in answer.suggestions[:1]):
                break
    seconds = time.process_time() - began
    best = answer.suggestions[0] if answer.suggestions else answer.present
    rate = rate_of(best.scenario, CHECK_GAMES)
    is_mended = abs(rate - TARGET) <= NEAR and len(best.changes) <= MOST_EDITS
    print(
        f"  {'mended' if is_mended else 'MISSED'}: from {answer.present.rate.value:.0%} to {rate:.1%} "
        f"(it said {best.rate.value:.1%}) in {len(best.changes)}: {' '.join(best.changes)}\n"
        f"  {len(answer.suggestions)} offered of {answer.tried} tried, {answer.games:,} games; "
        f"core-seconds: {first or seconds:.1f} to the first, {seconds:.1f} in all",
        flush=True,
    )
    return is_mended


def load(name: str) -> Scenario:
    is_foreign = Path(name).exists() and kind_of(Path(name)) != "scenario"
    return import_file(name).scenario if is_foreign else load_scenario(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(bundled()), help="bundled ids, or files to open or import")
    parser.add_argument("--seeds", type=int, default=1, help="runs for each scenario and each way")
    parser.add_argument("--as-is", action="store_true", help="the scenarios are unbalanced already")
    parser.add_argument("--quick", action="store_true", help="cancel each search once its best is on target")
    options = parser.parse_args()
    print(build.slow_notice() or "The engine is compiled.")
    results = []
    goals = [None] if options.as_is else [TARGET - GAP, TARGET + GAP]
    for seed, goal, name in product(range(1, options.seeds + 1), goals, options.scenarios):
        skewed, how = (load(name), []) if goal is None else unbalanced(load(name), goal, seed)
        print(f"{name}, seed {seed}: {' '.join(how) or 'no edit'}")
        results.append(mend(skewed, seed, quick=options.quick))
    print(f"{sum(results)} of {len(results)} came within {100 * NEAR:.0f} points in at most {MOST_EDITS} edits.")


if __name__ == "__main__":
    main()
