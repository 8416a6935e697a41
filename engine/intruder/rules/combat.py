"""The combat table (I16)."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import story, terms
from engine.intruder.rules.board import Board, Counter, Member
from engine.intruder.rules.crew import kill
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.intruders import defeat
from engine.intruder.rules.terms import ASLEEP, BLASTER, CREW_KILLED, DART, FLAMETHROWER, GAS, KILLED


def is_immune(board: Board, weapon: i64) -> bool:
    return (
        (weapon == DART and board.has_power(terms.DART_IMMUNE))
        or (weapon == GAS and board.has_power(terms.GAS_IMMUNE))
        or (weapon == FLAMETHROWER and board.has_power(terms.FIRE_IMMUNE))
    )


def _printed_result(board: Board, table: vec[i64], weapon: i64, die: i64) -> i64:
    resisted = weapon == BLASTER and board.has_power(terms.BLASTER_RESISTANT)
    return table[(terms.BLASTER_RESISTED if resisted else weapon) * 6 + die - 1]


def result_of(board: Board, table: vec[i64], weapon: i64, die: i64) -> i64:
    """Immunity to a weapon cancels its IK, IS and IC, never its CK."""
    result = _printed_result(board, table, weapon, die)
    return result & CREW_KILLED if is_immune(board, weapon) else result


def fight(hunt: Hunt, member: Member, intruder: Counter, weapon: i64, table: vec[i64]) -> i64:
    """Roll in the crew-action or the self-defence table, and carry out the result, which is returned."""
    board = hunt.board
    die = hunt.chance.roll()
    result = result_of(board, table, weapon, die)
    story.fights(hunt, member, intruder, weapon, die, result, result != _printed_result(board, table, weapon, die))
    if weapon == GAS and board.numbers.gas_used_up:
        member.lose(GAS)
    if result & ASLEEP:
        intruder.asleep = True
    if result & KILLED:
        defeat(hunt, intruder, weapon)
    if result & CREW_KILLED:
        kill(hunt, member, terms.BY_OWN_WEAPON)
    return result
