"""The combat table (I16)."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.crew import kill
from engine.intruder.rules.intruders import defeat
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ASLEEP, BLASTER, CREW_KILLED, GAS, KILLED


def cell_of(column: i64, die: i64) -> i64:
    return column * terms.FACES + die - 1


def is_resisted(position: Position, weapon: i64) -> bool:
    return position.has_power(terms.RESISTED_BY[weapon])


def result_against(table: vec[i64], weapon: i64, die: i64, resisted: bool) -> i64:
    """A resisted blaster has a column of its own. Any other immunity cancels IK, IS and IC, never CK."""
    if resisted and weapon == BLASTER:
        return table[cell_of(terms.BLASTER_RESISTED, die)]
    result = table[cell_of(weapon, die)]
    return result & CREW_KILLED if resisted else result


def result_of(position: Position, table: vec[i64], weapon: i64, die: i64) -> i64:
    return result_against(table, weapon, die, is_resisted(position, weapon))


def fight(state: GameState, member: Member, intruder: Counter, weapon: i64, table: vec[i64]) -> i64:
    """Roll in the crew-action or the self-defence table, and carry out the result, which is returned."""
    position = state.position
    die = state.chance.roll()
    result = result_of(position, table, weapon, die)
    cancelled = weapon != BLASTER and result != table[cell_of(weapon, die)]
    narration.fights(state, member, intruder, weapon, die, result, cancelled)
    if weapon == GAS and position.numbers.gas_used_up:
        member.lose(GAS)
    if result & ASLEEP:
        intruder.asleep = True
    if result & KILLED:
        defeat(state, intruder, weapon)
    if result & CREW_KILLED:
        kill(state, member, terms.BY_OWN_WEAPON)
    return result
