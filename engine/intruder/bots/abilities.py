"""What each role, item and power means to the bots. The rest of the bots name none, and judge by these numbers."""

from typing import Final

from mypy_extensions import i64

from engine.intruder.rules import moves, terms
from engine.intruder.rules.moves import move_of
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.tables import Numbers, Stage

# What a role may do.
ATTACKS: Final[i64] = 0
BUILDS: Final[i64] = 1
ARMS: Final[i64] = 2
DISARMS: Final[i64] = 3
STOWS: Final[i64] = 4

# The powers that change plans rather than rolls.
MULTIPLIES: Final[i64] = terms.MULTIPLIES
SURVIVES_VENTING: Final[i64] = terms.FAST_REFLEXES


def can(member: Member, ability: i64) -> bool:
    role = member.role
    if ability == ATTACKS:
        return role != terms.SCIENCE
    if ability == DISARMS:
        return role != terms.ENGINEER
    return role == (terms.ENGINEER if ability == BUILDS else terms.COMMAND if ability == ARMS else terms.SCIENCE)


def anyone_can(position: Position, ability: i64) -> bool:
    for member in position.crew:
        if member.status == terms.ABOARD and can(member, ability):
            return True
    return False


def key_of(member: Member) -> i64:
    """His bit of a room's `keys`."""
    return 1 << member.role


def may_attack_at(numbers: Numbers, weapon: i64, stage: i64) -> bool:
    return terms.is_weapon(weapon) and (weapon == terms.DART or stage >= numbers.lethal_from_stage)


def restrains_on(row: Stage, item: i64, is_asleep: bool) -> i64:
    """The roll on which an item that is no weapon puts an Intruder under control. Anyone may use such an item."""
    if item == terms.CAGE:
        return row.caged_asleep_on if is_asleep else row.caged_awake_on
    return row.prodded_on if item == terms.PROD else i64(0)


def already_restrains(item: i64, intruder: Counter) -> bool:
    return intruder.caged or (item == terms.PROD and intruder.prodder != terms.NO_ONE)


def is_in_use(position: Position, member: Member, item: i64) -> bool:
    """Whether an Intruder would be free if he dropped it."""
    for counter in position.counters:
        if counter.prodder == member.number:
            return item == terms.PROD
    return False


def is_used_up(numbers: Numbers, item: i64) -> bool:
    return item == terms.GAS and numbers.gas_used_up


def use_on(member: Member, item: i64, intruder: Counter) -> i64:
    """The move by which he uses an item against an Intruder."""
    if terms.is_weapon(item):
        return move_of(moves.ATTACK, member, item, intruder.number)
    return move_of(moves.CAGE_IT if item == terms.CAGE else moves.PROD_IT, member, 0, intruder.number)
