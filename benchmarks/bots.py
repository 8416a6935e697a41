"""How fast and how well the bots play: `python -m benchmarks.bots [SCENARIO ...] [--parts ...]`.

Speeds are in CPU time on one core, but for the workers', which need a quiet machine. Rates are the first side's, with
95% intervals. Every game is seeded, so the rates repeat.
"""

import argparse
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence

import psutil

from engine import build
from engine.analysis.running.batch import Plan
from engine.analysis.running.pool import LocalPool
from engine.analysis.running.summary import Summary
from engine.analysis.running.trial import Chunk, PreparedTrial, Trial
from engine.analysis.running.workers import open_workers
from engine.analysis.statistics import Difference, Rate
from engine.analysis.studies.simulate import simulating
from engine.analysis.studies.study import final
from engine.core.game import BotSpec
from engine.core.model import Scenario
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.games import GAME_IDS, game_of
from engine.stealers.generate import missions, transforms
from engine.stealers.scenario.model import StealersScenario

# The same games as `cpu_seconds`, in a process of their own.
INTERPRETED = """
import pickle, sys, time
from engine.analysis.running.trial import PreparedTrial
trial, games = pickle.load(sys.stdin.buffer)
table = PreparedTrial(trial)
table.play(range(games), tallied=False)
began = time.process_time()
summary = table.play(range(games), tallied=False).summary
pickle.dump((time.process_time() - began, summary), sys.stdout.buffer)
"""


def play(scenario: Scenario, games: int, bots: Mapping[int, str] | None = None) -> Chunk:
    """`bots` are names by side number; a side that is left out gets `standard`."""
    first, second = (BotSpec.parse((bots or {}).get(side, "standard")) for side in (0, 1))
    return PreparedTrial(Trial(scenario, (first, second))).play(range(games), tallied=False)


def cpu_seconds(scenario: Scenario, games: int) -> tuple[float, Summary]:
    """Of a second pass over the games, when the tables that the bots fill on demand are there."""
    table = PreparedTrial(Trial(scenario))
    table.play(range(games), tallied=False)
    began = time.process_time()
    summary = table.play(range(games), tallied=False).summary
    return time.process_time() - began, summary


def percent(rate: Rate) -> str:
    low, high = rate.interval
    return f"{rate.value:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def points(difference: Difference) -> str:
    low, high = difference.interval
    return f"{100 * difference.value:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f})"


def deciding_sides(scenario: Scenario) -> list[tuple[int, str]]:
    return [(number, side.id) for number, side in enumerate(game_of(scenario).sides) if side.decides]


def speed(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    seconds, summary = cpu_seconds(scenario, options.games)
    yield (
        f"{summary.games / seconds:,.0f} games/s, {summary.moves / seconds:,.0f} moves/s; "
        f"a game has {summary.mean_turns:.1f} turns and {summary.moves / summary.games:.0f} moves"
    )


def interpreted(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    games = max(options.games // 20, 10)
    child = subprocess.run(
        [sys.executable, "-c", INTERPRETED],
        input=pickle.dumps((Trial(scenario), games)),
        env=os.environ | {"DECKPLAN_PURE": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    slow, theirs = pickle.loads(child.stdout)
    fast, ours = cpu_seconds(scenario, games)
    same = "the same" if ours == theirs else "NOT THE SAME"
    yield f"{games / slow:,.1f} games/s; compiled is {slow / fast:.0f} times as fast; the {games} games are {same}"


def workers(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    speeds = {}
    for jobs in (1, 2):
        with open_workers(jobs) as pool:
            warm = final(simulating(scenario, Plan(options.games), pool))
            assert isinstance(pool.executor, LocalPool)
            processes = [psutil.Process(pid) for pid in pool.executor.pids()]
            before = max(process.memory_info().rss for process in processes)
            games = round(options.seconds * warm.games / warm.seconds)
            speeds[jobs] = games / final(simulating(scenario, Plan(games), pool)).seconds
            after = max(process.memory_info().rss for process in processes)
        yield (
            f"{jobs}: {speeds[jobs]:,.0f} games/s; a worker holds {before / 2**20:.1f} MB after {options.games:,} "
            f"games, and {after / 2**20:.1f} MB after {games:,} more"
        )
    yield f"two are {speeds[2] / speeds[1]:.2f} times as fast as one"


def area(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    if isinstance(scenario, StealersScenario):
        costs = []
        for board in (scenario, transforms.enlarged(scenario, 10)):
            seconds, summary = cpu_seconds(board, options.games)
            costs.append(1e6 * seconds / summary.moves)
        yield f"a move takes {costs[0]:.2f} µs, and {costs[1] / costs[0]:.2f} times that on ten times the area"


def endings(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    summary = play(scenario, options.games).summary
    reasons = summary.reasons()
    others = ", ".join(f"{reason} {games / summary.games:.0%}" for reason, games in reasons.items())
    yield f"{percent(summary.rate())}; {reasons.get('turn-limit', 0) / summary.games:.1%} by the turn limit; {others}"


def ladder(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    """Each side's own wins: with a random bot, against one, and with a standard bot against a standard one."""
    sides = deciding_sides(scenario)
    level = play(scenario, options.games).summary
    for number, side in sides:
        rungs = {"as random": play(scenario, options.games, {number: "random"}).summary, "as standard": level}
        if len(sides) == 2:
            rungs["against random"] = play(scenario, options.games, {1 - number: "random"}).summary
        yield f"{side} win " + ", ".join(f"{percent(games.rate(number))} {rung}" for rung, games in rungs.items())


def expert(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    """Against what the standard bot wins in the larger number of games."""
    level = play(scenario, options.games).summary
    for number, side in deciding_sides(scenario):
        began = time.process_time()
        rate = play(scenario, options.expert_games, {number: options.expert}).summary.rate(number)
        pace = options.expert_games / (time.process_time() - began)
        gain = 100 * (rate.value - level.rate(number).value)
        yield f"{side} win {percent(rate)}, {gain:+.1f} points on standard, at {pace:.2f} games/s"


def experts(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    """How near the standard bots' rate is to that of two experts."""
    level = play(scenario, options.games).summary.rate()
    both = {number: options.expert for number, _ in deciding_sides(scenario)}
    rate = play(scenario, options.expert_games, both).summary.rate()
    yield f"{percent(rate)}, {100 * (rate.value - level.value):+.1f} points on standard's {level.value:.1%}"


def symmetry(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    if isinstance(scenario, StealersScenario):
        boards = {
            "as drawn": scenario,
            "mirrored": transforms.mirrored(scenario),
            "rotated": transforms.rotated(scenario),
        }
        yield ", ".join(f"{percent(play(one, options.games).summary.rate())} {how}" for how, one in boards.items())


def blips(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    if isinstance(scenario, StealersScenario):
        drawn = scenario.blips.per_turn
        boards = [scenario.replace(blips=scenario.blips.replace(per_turn=drawn + more)) for more in range(3)]
        won = [play(board, options.games).won for board in boards]
        yield ", ".join(
            f"{drawn + more} to {drawn + more + 1} a turn: "
            + points(Difference.between(won[more], won[more + 1], options.games))
            for more in range(2)
        )


def restrictions(scenario: Scenario, options: argparse.Namespace) -> Iterator[str]:
    free = play(scenario, options.games).won
    for restriction in game_of(scenario).restrictions(scenario):
        bound = play(scenario, options.games, {restriction.side: f"standard+{restriction.id}"}).won
        yield f"{restriction.id}: {points(Difference.between(free, bound, options.games))}"


PARTS = {
    part.__name__: part
    for part in (speed, interpreted, workers, area, endings, ladder, expert, experts, symmetry, blips, restrictions)
}


def scenarios(names: Sequence[str], seeds: int) -> Iterator[tuple[str, Scenario]]:
    for name in names:
        if name == "generated":
            yield from missions.assorted(range(seeds)).items()
        elif name.partition("-")[0] in missions.GOALS and name.partition("-")[2].isdigit():
            yield name, missions.assorted([int(name.partition("-")[2])])[name]
        elif name in GAME_IDS:
            yield from ((one, load_scenario(one)) for one in bundled() if one.startswith(f"{name}/"))
        else:
            yield name, load_scenario(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenarios",
        nargs="*",
        default=GAME_IDS,
        metavar="SCENARIO",
        help="a file, a bundled id, a game for all its bundled scenarios, `generated` for Stealers missions, "
        "or one of those, such as survive-3",
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", type=int, default=1000, help="for each rate and each speed")
    parser.add_argument("--expert", default="expert", help="the expert to try, such as expert@400")
    parser.add_argument("--expert-games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=5, help="for which the workers are timed")
    parser.add_argument("--seeds", type=int, default=2, help="generated missions for each kind of objective")
    options = parser.parse_args()
    print(build.slow_notice() or "The engine is compiled.")
    for name, scenario in scenarios(options.scenarios, options.seeds):
        print(name)
        for part in options.parts:
            for line in PARTS[part](scenario, options):
                print(f"  {part:<13}{line}", flush=True)


if __name__ == "__main__":
    main()
