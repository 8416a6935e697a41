"""The Stealers bots beside the first release's: `python -m benchmarks.release PYTHON SCENARIO ...`.

PYTHON is the interpreter of an install of b1e1c8c, and each SCENARIO a file that both read. Each install keeps a copy
of every game, and they exchange moves as text. A fixed opponent is the one honest yardstick: the gap between two bots
of one version also closes when the better one gets worse.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean

from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, bot_seed
from engine.formats.native.scenario_file import load_scenario

# Runs in the release, whose modules have other names.
RELEASE = """
import json, sys, time
from engine import api
from engine.analysis.trial import Table, Trial, bots_named
from engine.core.runtime.chance import Chance, bot_seed
for line in sys.stdin:
    verb, *given = json.loads(line)
    answer = []
    if verb == "load":
        scenario = api.load_scenario(given[0])
        table = Table(Trial(scenario, bots_named(Trial(scenario).game, given[1])))
    elif verb == "time":
        began = time.process_time()
        wins = table.play(range(*given), tallied=False).summary.rate().count
        answer = [wins, time.process_time() - began]
    elif verb == "sit":
        side, seed = given
        state, bot = table.setup.start(Chance(seed)), table.bots[side]
        bot.sit(state.seat(side), bot_seed(seed, side))
    else:
        for move in given:
            state.play(move)
        while state.to_move() == side:
            move = bot.choose()
            answer.append(state.move_text(move))
            state.apply(move)
    print(json.dumps(answer), flush=True)
"""
SIDES = ("Marines", "Stealers")
ROUNDS = 5  # the two are timed in turn, since a machine's speed wanders


class Release:
    def __init__(self, python: Path) -> None:
        self._process = subprocess.Popen(
            [python.absolute(), "-I", "-c", RELEASE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=tempfile.gettempdir(),
        )

    def ask(self, *request: object) -> list[str | float]:
        assert self._process.stdin is not None and self._process.stdout is not None
        print(json.dumps(request), file=self._process.stdin, flush=True)
        answer: list[str | float] = json.loads(self._process.stdout.readline())
        return answer


def speeds(ours: PreparedTrial, release: Release, games: int) -> tuple[float, float, float]:
    """The CPU seconds of a game here and there, once the tables are filled, and the released Marines' rate."""
    share = max(games // ROUNDS, 1)
    here = there = wins = 0.0
    for number in range(-1, ROUNDS):
        first = (number + 1) * share
        began = time.process_time()
        ours.play(range(first, first + share), tallied=False)
        spent = time.process_time() - began
        won, seconds = map(float, release.ask("time", first, first + share))
        if number >= 0:
            here, there, wins = here + spent, there + seconds, wins + won
    return here / (share * ROUNDS), there / (share * ROUNDS), wins / (share * ROUNDS)


def duel(ours: PreparedTrial, release: Release, side: int, spec: BotSpec, games: int) -> tuple[float, float]:
    """The Marines' rate when `side` is ours and the other the released `standard`, and our CPU seconds a game."""
    bot, wins, began = ours.setup.bot(side, spec), 0, time.process_time()
    for seed in range(1, games + 1):
        state = ours.setup.start(Chance(seed))
        bot.sit(state.seat(side), bot_seed(seed, side))
        release.ask("sit", 1 - side, seed)
        while not state.is_over():
            made = []
            while state.to_move() == side:
                move = bot.choose()
                made.append(state.move_text(move))
                state.apply(move)
            for text in release.ask("play", *made):
                state.play(str(text))
        wins += state.winner == 0
    return wins / games, (time.process_time() - began) / games


def released_duel(release: Release, path: Path, side: int, spec: BotSpec, games: int) -> tuple[float, float]:
    """As `duel`, with the release's own bot of that name in place of ours."""
    release.ask("load", str(path.absolute()), {SIDES[side].lower(): str(spec)})
    won, seconds = map(float, release.ask("time", 0, games))
    return won / games, seconds / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path)
    parser.add_argument("scenarios", nargs="+", type=Path)
    parser.add_argument("--bot", default="standard", help="ours, such as expert")
    parser.add_argument("--games", type=int, default=500, help="for each side of each scenario")
    parser.add_argument("--timed-games", type=int, default=1000, help="between two standard bots of each install")
    options = parser.parse_args()
    release, spec = Release(options.python), BotSpec.parse(options.bot)
    rows, released = [], list[list[tuple[float, float]]]()
    print("scenario: ms a game here, in the release; Marines' rate in the release, with ours as Marines, as Stealers")
    for path in options.scenarios:
        ours = PreparedTrial(Trial(load_scenario(str(path))))
        release.ask("load", str(path.absolute()), {})
        here, there, level = speeds(ours, release, options.timed_games)
        (marines, first), (stealers, second) = (duel(ours, release, side, spec, options.games) for side in (0, 1))
        rows.append((here, there, level, marines, stealers, first, second))
        if spec != BotSpec():
            released.append([released_duel(release, path, side, spec, options.games) for side in (0, 1)])
        print(
            f"{path.stem}: {here * 1000:.2f}, {there * 1000:.2f}; {level:.1%}, {marines:.1%}, {stealers:.1%}",
            flush=True,
        )
    here, there, level, marines, stealers, first, second = map(mean, zip(*rows, strict=True))
    print(f"standard plays {there / here:.2f} times as many games a second as the release's")
    for side, name in enumerate(SIDES):
        results = {"our": (marines, first) if side == 0 else (stealers, second)}
        if released:
            rates, times = zip(*(each[side] for each in released), strict=True)
            results["the released"] = mean(rates), mean(times)
        for whose, (rate, seconds) in results.items():
            gain = level - rate if side else rate - level
            print(f"{whose} {spec} {name} gain {100 * gain:+.1f} points ({rate:.1%}), at {seconds:.3f} s a game")


if __name__ == "__main__":
    main()
