"""Fits a game's standard bots by self-play on generated scenarios: each side's weights, then its networks.

Either is rewritten only if it also scores better on scenarios that it never met.
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits

from engine.core.weights import fitted_networks, network_path, read_table, table_path, write_network, write_table
from engine.games import GAME_IDS, game_named
from tools.fit.actor_critic import learn
from tools.fit.episodes import score_with
from tools.fit.fitting import Check, Options, SelfPlay
from tools.fit.league import league_path, read_league, write_league
from tools.fit.matches import Weights, play


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m tools.fit", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("game", choices=GAME_IDS)
    parser.add_argument("--side", help="fit only this side")
    parser.add_argument("--part", choices=("weights", "networks"), help="fit only these")
    parser.add_argument("--rows", nargs="+", default=[""], help="fit only weights whose names begin so, such as hunt.")
    parser.add_argument("--first", type=int, default=Options.first, help="the number of the first scenario")
    parser.add_argument("--stride", type=int, default=Options.stride, help="between the numbers of two scenarios")
    parser.add_argument("--games", type=int, default=Options.games, help="the length: games for each part")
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


def _self_play(options: Options, pool: Executor) -> tuple[SelfPlay, dict[int, list[Weights]]]:
    """With the tables as they now stand, and its leagues."""
    leagues = {
        number: read_league(
            league_path(options.game_id, side.id),
            {weight.name: weight.value for weight in read_table(table_path(options.game_id, side.id))},
        )
        for number, side in enumerate(game_named(options.game_id).sides)
        if side.decides
    }
    return SelfPlay(options, leagues, partial(pool.map, play, chunksize=32)), leagues


def _is_better(what: str, check: Check) -> bool:
    verdict = "written" if check.after > check.before else "not written"
    print(f"{what}, held out: {check.before:.1%} before, {check.after:.1%} after (± {check.error:.1%}); {verdict}")
    return check.after > check.before


def _fit_weights(options: Options, ids: dict[int, str], rows: tuple[str, ...], pool: Executor) -> None:
    self_play, leagues = _self_play(options, pool)
    tables = {side: read_table(table_path(options.game_id, ids[side])) for side in ids}
    free = {
        side: [weight if weight.name.startswith(rows) else replace(weight, step=0) for weight in table]
        for side, table in tables.items()
    }

    def report(generation: int, side: int, score: float) -> None:
        print(f"generation {generation}, {ids[side]}: {score:.1%}", flush=True)

    for side, fit in self_play.fit(free, report).items():
        if _is_better(ids[side], fit.check):
            table = [replace(weight, value=fit.weights[weight.name]) for weight in tables[side]]
            write_table(table_path(options.game_id, ids[side]), table)
            if len(leagues) > 1:
                write_league(league_path(options.game_id, ids[side]), leagues[side])


def _fit_networks(options: Options, side: int, side_id: str, pool: Executor) -> None:
    self_play, present = _self_play(options, pool)[0], fitted_networks(options.game_id, side_id)
    batches = self_play.batches(side)

    def report(steps: int, score: float) -> None:
        print(f"step {steps} of {len(batches)}, {side_id} exploring: {score:.1%}", flush=True)

    learnt, matches = learn(present, batches, pool, report), self_play.held_out(side)
    before, after = (list(pool.map(partial(score_with, each), matches)) for each in (present, learnt))
    if _is_better(f"networks of the {side_id}", Check.of(before, after)):
        for decision, network in learnt.items():
            write_network(network_path(options.game_id, side_id, decision), network)


def main() -> None:
    given = _arguments()
    chosen = ("games", "generations", "scenarios", "first", "stride", "rate", "seed")
    options = Options(given.game, **{name: getattr(given, name) for name in chosen})
    sides = enumerate(game_named(given.game).sides)
    ids = {number: side.id for number, side in sides if side.decides and given.side in (None, side.id)}
    with ProcessPoolExecutor(given.jobs, initializer=threadpool_limits, initargs=(1,)) as pool:
        if given.part != "networks":
            _fit_weights(options, ids, tuple(given.rows), pool)
        for side, side_id in ids.items():
            if given.part != "weights" and fitted_networks(given.game, side_id):
                _fit_networks(options, side, side_id, pool)


if __name__ == "__main__":
    main()
