"""The odds of combat and of unknown powers, for the player and the bots alike. None depends on a secret."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules.combat import CANCELLED, PLAIN, RESISTED, result_against
from engine.intruder.rules.intruders import cards_left
from engine.intruder.rules.kinds import bit, has_bit
from engine.intruder.rules.position import Position
from engine.intruder.rules.tables import Stage
from engine.intruder.rules.terms import CREW_KILLED, FACES, KILLED

# Chances are parts of this, since whole numbers keep every machine's games the same. Every number up to 16 divides it.
CERTAIN: Final[i64] = 3_603_600


def on(needed: i64) -> i64:
    """The chance of a roll "on `needed`"."""
    return max(0, min(needed, FACES)) * CERTAIN // FACES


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


def any_power_chance(position: Position, powers: i64, draws: i64) -> i64:
    """That the Intruder has any of this set of powers, after so many more are drawn (I7)."""
    if position.powers & powers:
        return CERTAIN
    wanted: i64 = 0
    for power in range(len(position.deck)):
        wanted += position.deck[power] if has_bit(powers, power) else 0
    cards, missed = cards_left(position), CERTAIN
    for drawn in range(min(draws, cards)):
        missed = missed * max(cards - drawn - wanted, 0) // (cards - drawn)
    return CERTAIN - missed


def power_chance(position: Position, power: i64, draws: i64) -> i64:
    return any_power_chance(position, bit(power), draws)


def venting_powers(position: Position) -> i64:
    """The set of those with which it survives venting."""
    powers = position.tables.powers
    return sum([bit(power) for power in range(len(powers)) if powers[power].traits.survives_venting])


def _result_chance(table: vec[i64], weapon: i64, results: i64, effect: i64, bonus: i64) -> i64:
    faces: i64 = 0
    for die in range(1, FACES + 1):
        if result_against(table, weapon, max(1, die - bonus), effect) & results:
            faces += 1
    return on(faces)


def result_chance(position: Position, table: vec[i64], weapon: i64, results: i64, draws: i64, bonus: i64 = 0) -> i64:
    """That one roll in a combat table gives any of these results (I16), after so many more powers are drawn."""
    item = position.tables.items[weapon]
    immune = any_power_chance(position, item.immunities, draws)
    resistant = any_power_chance(position, item.immunities | item.resistances, draws) - immune
    plain = _result_chance(table, weapon, results, PLAIN, bonus)
    return (
        plain
        + both(_result_chance(table, weapon, results, RESISTED, bonus) - plain, resistant)
        + both(_result_chance(table, weapon, results, CANCELLED, bonus) - plain, immune)
    )


def backfire_chance(position: Position, table: vec[i64], weapon: i64, draws: i64, bonus: i64 = 0) -> i64:
    """That one roll kills whoever makes it: by CK, or by a known harm to whoever wounds it (I27)."""
    own_fault = result_chance(position, table, weapon, CREW_KILLED, draws, bonus)
    hits = result_chance(position, table, weapon, CREW_KILLED | KILLED, draws, bonus) - own_fault
    return own_fault + both(hits, on(position.traits.harms_on))


def death_chance(position: Position, stage: Stage, weapon: i64, draws: i64, bonus: i64 = 0, cover: i64 = 0) -> i64:
    """That a victim who defends himself is struck down: by his own roll or, if it gives no result, by the Intruder's
    (I15). `bonus` is to his defence, and `cover` to his survival."""
    table = position.numbers.self_defence
    no_result = CERTAIN - result_chance(position, table, weapon, ~0, draws, bonus)
    return backfire_chance(position, table, weapon, draws, bonus) + both(no_result, on(stage.kills_on - cover))
