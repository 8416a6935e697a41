"""Fits the weights of a game's standard bots by self-play on generated scenarios.

A side's table is rewritten only if its new weights also score better on scenarios that they never met.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from engine.core.weights import fitted_weights, read_table, table_path, write_table
from engine.games import GAME_IDS, game_named
from tools.fit.fitting import Options, SelfPlay
from tools.fit.league import league_path, read_league, write_league
from tools.fit.matches import play


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m tools.fit", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("game", choices=GAME_IDS)
    parser.add_argument("--side", help="fit only this side")
    parser.add_argument("--rows", default="", help="fit only the weights whose names begin so, such as hunt.")
    parser.add_argument("--first", type=int, default=Options.first, help="the number of the first scenario")
    parser.add_argument("--stride", type=int, default=Options.stride, help="between the numbers of two scenarios")
    parser.add_argument("--games", type=int, default=Options.games, help="the length: games for each side")
    parser.add_argument("--generations", type=int, default=Options.generations, help="steps that the weights take")
    parser.add_argument("--scenarios", type=int, default=Options.scenarios, help="scenarios to learn on")
    parser.add_argument("--rate", type=float, default=Options.rate, help="the learning rate, in each weight's steps")
    parser.add_argument("--seed", type=int, default=Options.seed, help="the same seed gives the same weights")
    parser.add_argument("--jobs", type=int, default=2, help="processes; their number never changes the result")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.generations, arguments.scenarios, arguments.stride, arguments.jobs) < 1:
        parser.error("--games, --generations, --scenarios, --stride and --jobs must be at least 1")
    sides = [side.id for side in game_named(arguments.game).sides if side.decides]
    if arguments.side not in (None, *sides):
        parser.error(f"--side must be {' or '.join(sides)}")
    return arguments


def main() -> None:
    given = _arguments()
    game_id = given.game
    chosen = ("games", "generations", "scenarios", "first", "stride", "rate", "seed")
    options = Options(game_id, **{name: getattr(given, name) for name in chosen})
    ids = {number: side.id for number, side in enumerate(game_named(game_id).sides) if side.decides}
    leagues = {side: read_league(league_path(game_id, ids[side]), fitted_weights(game_id, ids[side])) for side in ids}
    tables = {side: read_table(table_path(game_id, ids[side])) for side in ids if given.side in (None, ids[side])}
    free = {
        side: [weight if weight.name.startswith(given.rows) else replace(weight, step=0) for weight in table]
        for side, table in tables.items()
    }

    def report(generation: int, side: int, score: float) -> None:
        print(f"generation {generation}, {ids[side]}: {score:.1%}", flush=True)

    with ProcessPoolExecutor(given.jobs) as pool:
        fits = SelfPlay(options, leagues, partial(pool.map, play, chunksize=32)).fit(free, report)
    for side, fit in fits.items():
        is_better = fit.after > fit.before
        verdict = "written" if is_better else "not written"
        print(f"{ids[side]}, held out: {fit.before:.1%} before, {fit.after:.1%} after (± {fit.error:.1%}); {verdict}")
        if is_better:
            table = [replace(weight, value=fit.weights[weight.name]) for weight in tables[side]]
            write_table(table_path(game_id, ids[side]), table)
            if len(ids) > 1:
                write_league(league_path(game_id, ids[side]), leagues[side])


if __name__ == "__main__":
    main()
