"""The sieges on which the instinct is learnt. No bundled mission and no board of the benchmarks is among them."""

import random

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, derive
from engine.core.runtime.state import play_out
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.scenario import templates
from engine.stealers.scenario.model import Blips, Piece, Region
from engine.stealers.scenario.objectives import Count
from engine.stealers.scenario.squares import FACINGS
from engine.stealers.setup import StealersSetup
from tests.engine.stealers.missions import SQUAD, mission, with_custom_units

FIRST_SEED = 1_000_000
TRIAL_GAMES = 24


def _squad(scenario, rng):
    """As drawn, or else around some square of the board: together, or scattered."""
    kinds = list(SQUAD)
    if rng.random() < 0.5:
        return scenario.pieces, scenario.regions[1].squares[0]
    if rng.random() < 0.6:
        kinds = [*rng.sample(SQUAD, len(SQUAD)), *rng.sample(SQUAD, len(SQUAD))][: rng.choice([3, 4, 5, 6, 7, 8, 10])]
    doorsteps = [entry.at for entry in scenario.entries]
    floor = [at for at in sorted(scenario.floor()) if scenario.tile(at) == "."]
    floor = [at for at in floor if all(_apart(at, doorstep) > 3 for doorstep in doorsteps)]
    centre = rng.choice(floor)
    nearest = sorted(floor, key=lambda at: _apart(at, centre))[: len(kinds) * rng.choice([1, 2, 2, 6])]
    places = zip(kinds, rng.sample(nearest, len(kinds)), strict=True)
    return tuple(Piece(kind=kind, at=at, facing=rng.choice(FACINGS)) for kind, at in places), centre


def _apart(first, second):
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def siege(seed):
    rng = random.Random(seed)
    scenario = mission(FIRST_SEED + seed, "survive", rng.choice([4, 5, 6, 6, 6, 7, 8]))
    squad, centre = _squad(scenario, rng)
    home, objectives = (centre,), ()
    if rng.random() < 0.4:
        if rng.random() < 0.4:
            home = tuple(at for at in sorted(scenario.floor()) if _apart(at, centre) <= 2)
        objectives = (templates.stealers_win("overrun", Count(side="stealers", where="region", region="home")),)
    if rng.random() < 0.15 and any(piece.kind == "flamer" for piece in squad):
        fallen = Count(side="marines", kind="flamer", where="alive", compare="at-most", n=0)
        objectives = (*objectives, templates.stealers_win("flamer-dead", fallen))
    scenario = scenario.replace(
        pieces=squad,
        regions=(Region(name="home", squares=home),),
        objectives=objectives,
        blips=Blips(start=rng.randint(0, 3), per_turn=rng.choice([1, 1, 2, 2, 2, 3])),
    )
    needed = 1 if objectives else rng.randint(1, len(squad) - 1)
    scenario = templates.Survive(turns=rng.randint(6, 16), marines=needed).apply(scenario)
    return with_custom_units(scenario, seed) if rng.random() < 0.25 else scenario


def is_open(seed):
    """Whether either side can win it, with standard bots."""
    setup = StealersSetup(siege(seed))
    bots = [setup.bot(side, BotSpec()) for side in (MARINES, STEALERS)]
    won = 0
    for game in range(TRIAL_GAMES):
        state = setup.start(Chance(game))
        for side, bot in enumerate(bots):
            bot.sit(state.seat(side), derive(game, side))
        play_out(state, *bots)
        won += state.winner == STEALERS
    return 0 < won <= TRIAL_GAMES * 0.85
