"""The missions on which `tools.fit` fits the weights. No bundled mission, and none that tests use, is among them."""

import random
from statistics import median_low

from engine.core.game import BotSpec
from engine.core.generator import SIZES
from engine.core.goals.runtime.ways import NO_PREFERENCE
from engine.core.preferences import Shortcuts
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import play_out
from engine.stealers.game import GAME
from engine.stealers.generate.equipment import carry_out, equipped, with_decoys
from engine.stealers.generate.generator import reinforcements
from engine.stealers.generate.missions import mission, with_custom_units
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.templates import LoseNoMore, Protect, Survive

_FIRST_SEED = 1_000_000
# About as often as designers use them.
_GOALS = (
    *("burn", "kill", "escape", "hold", "survive", "raid", "burn", "sabotage"),
    *("burn", "kill", "escape", "hold", "survive", "exterminate", "defend", "blockade"),
    *("carry", "escape", "carry"),
)
_CUSTOM_UNITS_EVERY = 7
_EQUIPPED_EVERY = 5
_TWO_SQUADS_EVERY = 11  # three in so many, but for the smallest decks
_HARD_EVERY = 13  # the Marines win a quarter of the games on four in so many
_SHORT_SUPPLY_EVERY = 17  # of those in which the Marines have somewhere to go, five in so many run out of blips
_DEADLINE_EVERY = 23  # and six in so many have a close deadline
_OUT_OF_ORDER_EVERY = 29  # twelve in so many march in any order
_PROVISO_EVERY = 31  # three in so many hang on the sergeant, and two allow few deaths
_IN_THE_TUBE_EVERY = 37  # of the sieges, twelve in so many begin in the boarding tube, not aboard
_GOING_NOWHERE = ("kill", "survive", "exterminate", "defend")
_SHORT_SUPPLIES = range(2, 18)
_SPARE_TURNS = (1, 2, 3, 4, 6)
_EVERY_NTH_SETTING = 6
_FEW_GAMES = 12
_SIEGE_TURNS = range(12, 23)


def _winning_turns(scenario: StealersScenario) -> list[int]:
    """Of a few games, those that the Marines win."""
    setup = GAME.prepare(scenario, Shortcuts(NO_PREFERENCE, is_rough=True))
    bots = [setup.bot(side, BotSpec()) for side in (MARINES, STEALERS)]
    turns = []
    for seed in range(_FEW_GAMES):
        state = setup.start(Chance(seed))
        for side, bot in enumerate(bots):
            bot.sit(state.seat(side), bot_seed(seed, side))
        play_out(state, bots[MARINES], bots[STEALERS])
        if state.winner == MARINES:
            turns.append(int(state.turn))
    return turns


def _with_deadline(scenario: StealersScenario, number: int) -> StealersScenario:
    """It leaves little to spare, even against few Stealers."""
    turns = _winning_turns(scenario.replace(blips=scenario.blips.replace(total=_SHORT_SUPPLIES[0])))
    if not turns:
        return scenario
    last = median_low(turns) + _SPARE_TURNS[number % len(_SPARE_TURNS)]
    return scenario.replace(turn_limit=last, at_turn_limit="stealers")


def _or_outlast_them(quota: StealersScenario, number: int) -> StealersScenario:
    """Time wins for the Marines too, so the Stealers cannot simply stay away."""
    stage = quota.stages[0]
    either = stage.replace(steps=(*stage.steps, Survive(turns=_SIEGE_TURNS[number % len(_SIEGE_TURNS)])))
    return quota.replace(stages=(either,))


def _in_any_order(scenario: StealersScenario, number: int) -> StealersScenario:
    kinds = random.Random(number).sample([piece.kind for piece in scenario.pieces], len(scenario.pieces))
    pieces = (piece.replace(kind=kind) for piece, kind in zip(scenario.pieces, kinds, strict=True))
    return scenario.replace(pieces=tuple(pieces))


def _with_proviso(scenario: StealersScenario, *, protects: bool) -> StealersScenario:
    if not protects:
        return scenario.replace(throughout=(*scenario.throughout, LoseNoMore(deaths=len(scenario.pieces) // 2)))
    sergeant = next(piece for piece in scenario.pieces if piece.kind == "sergeant")
    pieces = tuple(piece.replace(name="Sergeant") if piece is sergeant else piece for piece in scenario.pieces)
    return scenario.replace(pieces=pieces, throughout=(*scenario.throughout, Protect(piece="Sergeant")))


def training_scenario(number: int) -> StealersScenario:
    """Its blips are bisected towards a contest, since one that a side always wins teaches nothing."""
    goal = _GOALS[number % len(_GOALS)]
    size = SIZES[number % len(SIZES)]
    forces = "two-squads" if number % _TWO_SQUADS_EVERY < 3 and size != SIZES[0] else "squad"
    if goal == "carry":
        drawn = carry_out(_FIRST_SEED + number, size, "two-squads" if number // len(_GOALS) % 2 else forces)
    else:
        drawn = mission(_FIRST_SEED + number, goal, size, forces)
    if goal == "kill" and number // len(_GOALS) % 2 == 1:
        drawn = _or_outlast_them(drawn, number)
    if goal in ("kill", "survive") and number % _IN_THE_TUBE_EVERY < 12:
        drawn = mission(_FIRST_SEED + number, "blockade", size, forces).replace(stages=drawn.stages)
    if number % _OUT_OF_ORDER_EVERY < 12:
        drawn = _in_any_order(drawn, number)
    if number % _PROVISO_EVERY < 5:
        drawn = _with_proviso(drawn, protects=number % _PROVISO_EVERY < 3)
    is_equipped = number % _EQUIPPED_EVERY == 1
    if is_equipped:
        drawn = equipped(drawn, number)
    elif number % _CUSTOM_UNITS_EVERY == 0:
        drawn = with_custom_units(drawn, number)
    tried: list[tuple[int, StealersScenario]] = []
    settings = reinforcements(drawn)[::_EVERY_NTH_SETTING]
    if goal not in _GOING_NOWHERE and number % _SHORT_SUPPLY_EVERY < 5:
        settings = [drawn.blips.replace(per_turn=1 + number % 2, total=total) for total in _SHORT_SUPPLIES]
    if goal not in _GOING_NOWHERE and not is_equipped and number % _DEADLINE_EVERY < 6:
        drawn = _with_deadline(drawn, number)
    low, high = 0, len(settings)
    while low < high:
        middle = (low + high) // 2
        scenario = drawn.replace(blips=with_decoys(settings[middle]) if is_equipped else settings[middle])
        lead = len(_winning_turns(scenario)) - _FEW_GAMES // (4 if number % _HARD_EVERY < 4 else 2)
        tried.append((abs(lead), scenario))
        low, high = (middle + 1, high) if lead > 0 else (low, middle)
    return min(tried, key=lambda each: each[0])[1]
