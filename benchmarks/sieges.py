"""What `expert` Stealers gain in sieges, where they gain least: `python -m benchmarks.sieges`.

One board needs hundreds of slow games to show a gain of ten points, so a few games on each of many boards are pooled.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from benchmarks.bots import percent, play
from engine.analysis.statistics import Rate
from engine.stealers.bots.schemes import SIEGE
from engine.stealers.rules.tables import STEALERS
from tests.engine.stealers.bots.games import wins
from tests.engine.stealers.missions import assorted

FIRST_SEED = 40  # the boards before it were used in designing the instinct
GOALS = ("survive", "defend")


def rates(options, scenario):
    """Of standard, the instinct alone and the expert. None if the board is lopsided."""
    standard = play(scenario, options.games).summary.rate(STEALERS).value
    if not 0.1 <= standard <= 0.8:
        return None
    expert = play(scenario, options.expert_games, {STEALERS: "expert"}).summary.rate(STEALERS)
    return standard, wins(scenario, options.games, posture=SIEGE), expert


def report(name, rows):
    standard, instinct, expert = zip(*rows, strict=True)
    pooled = Rate(sum(rate.count for rate in expert), sum(rate.games for rate in expert))
    print(f"{name}: standard {mean(standard):.1%}, instinct {mean(instinct):.1%}, expert {percent(pooled)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="boards of each kind")
    parser.add_argument("--games", type=int, default=400, help="on a board, without search")
    parser.add_argument("--expert-games", type=int, default=16)
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + options.seeds)
    boards = assorted(seeds)
    with ProcessPoolExecutor() as pool:
        for goal in GOALS:
            names, rows = [f"{goal}-{seed}" for seed in seeds], []
            for name, row in zip(names, pool.map(partial(rates, options), map(boards.get, names)), strict=True):
                if row:
                    report(f"  {name}", [row])
                    rows.append(row)
            if rows:
                report(f"{len(rows)} {goal} boards", rows)


if __name__ == "__main__":
    main()
