"""The missions on which `tools.fit` fits the weights. No bundled mission, and none that tests use, is among them."""

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import play_out
from engine.stealers.generate.missions import mission, with_custom_units
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.setup import StealersSetup

_FIRST_SEED = 1_000_000
# About as often as designers use them.
_GOALS = (
    *("burn", "kill", "escape", "hold", "survive", "raid", "burn", "sabotage"),
    *("burn", "kill", "escape", "hold", "survive", "exterminate", "defend", "blockade"),
)
_CUSTOM_UNITS_EVERY = 7
_LIGHT, _MIXED, _HEAVY = {1: 8, 2: 3}, {1: 8, 2: 4, 3: 4}, {1: 8, 2: 4, 3: 9}
# Blips at the start, blips a turn, and the bag: from the least pressure to the most.
_PRESSURES = (
    (0, 1, _LIGHT),
    (1, 1, _MIXED),
    (2, 1, _HEAVY),
    (1, 2, _LIGHT),
    (2, 2, _MIXED),
    (3, 2, _HEAVY),
    (3, 3, _HEAVY),
)
_TRIAL_GAMES = 12


def _marines_wins(scenario: StealersScenario) -> int:
    setup = StealersSetup(scenario)
    bots = [setup.bot(side, BotSpec()) for side in (MARINES, STEALERS)]
    wins = 0
    for seed in range(_TRIAL_GAMES):
        state = setup.start(Chance(seed))
        for side, bot in enumerate(bots):
            bot.sit(state.seat(side), bot_seed(seed, side))
        play_out(state, bots[MARINES], bots[STEALERS])
        wins += state.winner == MARINES
    return wins


def training_scenario(number: int) -> StealersScenario:
    """Its blips are bisected towards an even game, since one that a side always wins teaches nothing."""
    drawn = mission(_FIRST_SEED + number, _GOALS[number % len(_GOALS)])
    if number % _CUSTOM_UNITS_EVERY == 0:
        drawn = with_custom_units(drawn, number)
    tried: list[tuple[int, StealersScenario]] = []
    low, high = 0, len(_PRESSURES)
    while low < high:
        middle = (low + high) // 2
        start, per_turn, bag = _PRESSURES[middle]
        scenario = drawn.replace(blips=drawn.blips.replace(start=start, per_turn=per_turn, bag=bag))
        lead = 2 * _marines_wins(scenario) - _TRIAL_GAMES
        tried.append((abs(lead), scenario))
        low, high = (middle + 1, high) if lead > 0 else (low, middle)
    return min(tried, key=lambda each: each[0])[1]
