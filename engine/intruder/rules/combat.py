"""The combat table (I16)."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.crew import kill
from engine.intruder.rules.intruders import defeat
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ASLEEP, BLASTER, CREW_KILLED, DART, FLAMETHROWER, GAS, KILLED


def is_immune(position: Position, weapon: i64) -> bool:
    return (
        (weapon == DART and position.has_power(terms.DART_IMMUNE))
        or (weapon == GAS and position.has_power(terms.GAS_IMMUNE))
        or (weapon == FLAMETHROWER and position.has_power(terms.FIRE_IMMUNE))
    )


def _printed_result(position: Position, table: vec[i64], weapon: i64, die: i64) -> i64:
    resisted = weapon == BLASTER and position.has_power(terms.BLASTER_RESISTANT)
    return table[(terms.BLASTER_RESISTED if resisted else weapon) * 6 + die - 1]


def result_of(position: Position, table: vec[i64], weapon: i64, die: i64) -> i64:
    """Immunity to a weapon cancels its IK, IS and IC, never its CK."""
    result = _printed_result(position, table, weapon, die)
    return result & CREW_KILLED if is_immune(position, weapon) else result


def fight(state: GameState, member: Member, intruder: Counter, weapon: i64, table: vec[i64]) -> i64:
    """Roll in the crew-action or the self-defence table, and carry out the result, which is returned."""
    position = state.position
    die = state.chance.roll()
    result = result_of(position, table, weapon, die)
    narration.fights(
        state, member, intruder, weapon, die, result, result != _printed_result(position, table, weapon, die)
    )
    if weapon == GAS and position.numbers.gas_used_up:
        member.lose(GAS)
    if result & ASLEEP:
        intruder.asleep = True
    if result & KILLED:
        defeat(state, intruder, weapon)
    if result & CREW_KILLED:
        kill(state, member, terms.BY_OWN_WEAPON)
    return result
