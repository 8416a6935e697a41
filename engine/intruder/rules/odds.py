"""The odds of combat and of unknown powers, for the player and the bots alike. None depends on a secret."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules.combat import result_against
from engine.intruder.rules.intruders import cards_left
from engine.intruder.rules.position import Position
from engine.intruder.rules.tables import Stage
from engine.intruder.rules.terms import CREW_KILLED, FACES, NO_POWER, RESISTED_BY

# Chances are parts of this, since whole numbers keep every machine's games the same. Every number up to 16 divides it.
CERTAIN: Final[i64] = 3_603_600


def on(needed: i64) -> i64:
    """The chance of a roll "on `needed`"."""
    return needed * CERTAIN // FACES


def both(one: i64, other: i64) -> i64:
    return one * other // CERTAIN


def blend(one: i64, other: i64, chance_of_other: i64) -> i64:
    return one + both(other - one, chance_of_other)


def draws_by(position: Position, stage: i64) -> i64:
    """How many powers are still to be drawn, if the Intruder is next met at this life stage."""
    draws = position.unknown_powers
    for later in range(position.stage, min(stage, len(position.tables.stages))):
        draws += position.tables.stages[later].new_powers
    return draws


def power_chance(position: Position, power: i64, draws: i64) -> i64:
    """That the Intruder has this power, after so many more are drawn (I7)."""
    if position.has_power(power):
        return CERTAIN
    cards, missed = cards_left(position), CERTAIN
    for drawn in range(min(draws, cards)):
        missed = missed * max(cards - drawn - position.deck[power], 0) // (cards - drawn)
    return CERTAIN - missed


def _resistance_chance(position: Position, weapon: i64, draws: i64) -> i64:
    power = RESISTED_BY[weapon]
    return i64(0) if power == NO_POWER else power_chance(position, power, draws)


def _result_chance(table: vec[i64], weapon: i64, results: i64, resisted: bool) -> i64:
    faces: i64 = 0
    for die in range(1, FACES + 1):
        if result_against(table, weapon, die, resisted) & results:
            faces += 1
    return on(faces)


def result_chance(position: Position, table: vec[i64], weapon: i64, results: i64, draws: i64) -> i64:
    """That one roll in a combat table gives any of these results (I16), after so many more powers are drawn."""
    plain, resisted = _result_chance(table, weapon, results, False), _result_chance(table, weapon, results, True)
    return blend(plain, resisted, _resistance_chance(position, weapon, draws))


def death_chance(position: Position, stage: Stage, weapon: i64, draws: i64) -> i64:
    """That a victim who defends himself dies: by his own roll or, if it gives no result, by the Intruder's (I15)."""
    table = position.numbers.self_defence
    no_result = CERTAIN - result_chance(position, table, weapon, ~0, draws)
    return result_chance(position, table, weapon, CREW_KILLED, draws) + both(no_result, on(stage.kills_on))
