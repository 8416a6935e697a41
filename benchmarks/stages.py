"""Whether knowing of a second objective ever harms a bot: `python -m benchmarks.stages SETTING`.

Each step is paired with every other objective, in every way, on generated maps. Then each side in turn is
short-sighted: until that step is done, it plays a mission that has nothing else. It should gain nothing by that.
"""

import argparse
import random
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import permutations
from math import sqrt
from statistics import fmean, stdev

from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.model import Scenario
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.stages import Objective, Proviso
from engine.games import game_of
from engine.intruder.generate.ships import open_rooms, ordinary_scenario
from engine.intruder.scenario import templates as crew
from engine.stealers.generate.missions import mission
from engine.stealers.scenario import templates as marines
from engine.stealers.scenario.model import Object, Piece

TOLERANCE = 0.04
_BEYOND_LUCK = 3  # standard errors, since there are hundreds of comparisons
_NEEDS = {"and": "all", "or": "any"}

Case = tuple[str, str, str]  # such as "reach", "then", "escape"
Setting = tuple[Scenario, dict[str, Objective]]


def deck(seed: int, *, is_hard: bool = False) -> Setting:
    """A hard one has more Stealers, longer sieges and a larger quota, or nearly every game of those would be won."""
    board, rng = mission(seed, "hold"), random.Random(seed)
    far, near = board.regions
    console, crate, prize, pump = rng.sample(near.squares, 4)
    squad = (piece.replace(name="Holt") if piece.kind == "sergeant" else piece for piece in board.pieces)
    scenario = board.replace(
        exits=tuple(way.replace(locked=False) for way in mission(seed, "raid").exits),
        pieces=(*squad, Piece(kind="stealer", at=far.squares[0], name="the beast")),
        objects=(
            Object(id="crate", at=crate, portable=False, hits=2, toughness=4),
            Object(id="prize", at=prize),
            Object(id="pump", at=pump, portable=False, hits=6),
        ),
        blips=board.blips.replace(per_turn=2) if is_hard else board.blips.replace(total=12),
    )
    return scenario, {
        "reach": marines.Reach(region=far.name),
        "reach-soon": marines.Reach(region=far.name, by_turn=6),
        "visit": marines.Visit(regions=(far.name, near.name)),
        "hold": marines.HoldPlace(region=near.name),
        "hold-soon": marines.HoldPlace(region=near.name, by_turn=6),
        "blockade": marines.Blockading(distance=10),
        "burn": marines.BurnTarget(region=far.name),
        "kill": marines.KillPiece(piece="the beast"),
        "quota": marines.KillQuota(kills=12 if is_hard else 5),
        "escape": marines.Escape(marines=1),
        "survive": marines.Survive(turns=9 if is_hard else 6),
        "keep-3": marines.Survive(turns=7 if is_hard else 6, marines=3),
        "carry": marines.CarryOut(object="prize"),
        "destroy": marines.Destroy(object="crate"),
        "console": marines.UseConsole(at=console),
        "lose-2": marines.LoseNoMore(deaths=2),
        "protect": marines.Protect(piece="Holt"),
        "keep-out": marines.KeepOut(region=near.name),
        "guard": marines.ProtectObject(object="pump"),
    }


def ship(seed: int) -> Setting:
    scenario = ordinary_scenario(seed)
    first, second, third = random.Random(seed).sample(open_rooms(scenario.rooms), 3)
    return scenario, {
        "reach": crew.Reach(room=first, crew=2),
        "reach-soon": crew.Reach(room=first, crew=3, by_turn=2),
        "visit": crew.Visit(rooms=(first, third)),
        "hold": crew.HoldRoom(room=second),
        "rescue-person": crew.RescuePerson(person=scenario.crew[0].id),
        "clear-soon": crew.ClearShip(by_turn=12),
        "fetch": crew.Fetch(item="prod", room=third),
        "rescue": crew.Rescue(),
        "clear": crew.ClearShip(),
        "freeze": crew.TakeItAlive(),
        "evacuate": crew.Evacuate(crew=2),
        "evacuate-soon": crew.Evacuate(crew=2, by_turn=9),
        "survive": crew.Survive(turns=15),
        "lose-2": crew.LoseNoMore(deaths=2),
        "protect": crew.Protect(person=scenario.crew[0].id),
        "kill-none": crew.KillNone(),
    }


SETTINGS: dict[str, Callable[[int], Setting]] = {
    "stealers": deck,
    "hard": partial(deck, is_hard=True),
    "intruder": ship,
}


def winner_of(whole: PreparedTrial, first: PreparedTrial, short_sighted: int | None, seed: int) -> int:
    state, twin = whole.setup.start(Chance(seed)), first.setup.start(Chance(seed))
    bots = {side: (first if side == short_sighted else whole).bots[side] for side in whole.bots}
    for side, bot in bots.items():
        bot.sit((twin if side == short_sighted else state).seat(side), bot_seed(seed, side))
    while not state.is_over():
        move = bots[state.to_move()].choose()
        state.apply(move)
        if short_sighted is not None:
            is_known = move in twin.legal_moves()  # a console of the second step is not
            if is_known:
                twin.apply(move)
            if not is_known or twin.is_over():
                bots[short_sighted] = whole.bots[short_sighted]
                bots[short_sighted].sit(state.seat(short_sighted), bot_seed(seed, short_sighted))
                short_sighted = None
    return state.winner


def missions(name: str, seed: int, case: Case) -> tuple[Scenario, Scenario]:
    """With both objectives, and with the first alone."""
    scenario, objectives = SETTINGS[name](seed)
    first, joint, second = objectives[case[0]], case[1], objectives[case[2]]
    alone = game_of(scenario).stage_type.model_validate({"steps": [first]})
    simple = scenario.replace(stages=(alone,))
    if joint == "while":
        return simple.replace(throughout=(second,)), simple
    if joint == "then":
        return simple.replace(stages=(alone, alone.replace(steps=(second,)))), simple
    return simple.replace(stages=(alone.replace(steps=(first, second), needs=_NEEDS[joint]),)), simple


def cases_of(name: str) -> list[Case]:
    _, objectives = SETTINGS[name](0)
    provisos = [word for word, each in objectives.items() if isinstance(each, Proviso)]
    steps = [word for word in objectives if word not in provisos]
    cases = [(first, joint, second) for joint in ("then", *_NEEDS) for first, second in permutations(steps, 2)]
    return cases + [(step, "while", proviso) for proviso in provisos for step in steps]


def gains(name: str, maps: int, games: int, case: Case) -> tuple[float, dict[int, list[float]]]:
    """The first side's rate, and for each map what a side's own prospects gain by short sight."""
    rates, found = [], dict[int, list[float]]()
    for seed in range(maps):
        whole, first = (PreparedTrial(Trial(scenario)) for scenario in missions(name, seed, case))
        usual, *others = (
            fmean(winner_of(whole, first, side, game) == 0 for game in range(games)) for side in (None, *whole.bots)
        )
        rates.append(usual)
        for side, rate in enumerate(others):
            found.setdefault(side, []).append(usual - rate if side else rate - usual)
    return fmean(rates), found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setting", choices=SETTINGS, help="a game, or hard missions of Stealers")
    parser.add_argument("--only", nargs="+", help="the pairs that have one of these words, such as survive or while")
    parser.add_argument("--maps", type=int, default=12)
    parser.add_argument("--games", type=int, default=20, help="on each map")
    options = parser.parse_args()
    cases = [case for case in cases_of(options.setting) if not options.only or set(case) & set(options.only)]
    scenario, _ = SETTINGS[options.setting](0)
    sides, misses = game_of(scenario).sides, 0
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(gains, options.setting, options.maps, options.games), cases)
        for case, (rate, found) in zip(cases, results, strict=True):
            line = f"{' '.join(case):36}{rate:4.0%}"
            for side, each in found.items():
                missed = fmean(each) > max(TOLERANCE, _BEYOND_LUCK * stdev(each) / sqrt(len(each)))
                misses += missed
                line += f"  {sides[side].id} {100 * fmean(each):+3.0f} {'MISSED' * missed:6}"
            print(line, flush=True)
    print(f"Short sight gained a side over {100 * TOLERANCE:.0f} points {misses} times, in {len(cases)} missions.")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
