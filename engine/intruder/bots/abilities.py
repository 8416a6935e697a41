"""What people, items and powers mean to the bots. No bot names a particular one: they judge by these numbers."""

from typing import Final

from mypy_extensions import i64

from engine.core.runtime.chance import derive
from engine.intruder.rules import moves, terms
from engine.intruder.rules.belongings import restraint_of
from engine.intruder.rules.crew import may_pick_up
from engine.intruder.rules.kinds import ItemRules, bit
from engine.intruder.rules.moves import move_of
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.tables import Stage, Tables

ATTACKS: Final[i64] = terms.MAY_ATTACK
BUILDS: Final[i64] = terms.MAY_BUILD
ARMS: Final[i64] = terms.MAY_ARM
DISARMS: Final[i64] = terms.MAY_DISARM
STOWS: Final[i64] = terms.MAY_STOW


def can(member: Member, ability: i64) -> bool:
    return member.profile.buildable != 0 if ability == BUILDS else member.profile.may(ability)


def anyone_can(position: Position, ability: i64) -> bool:
    """Of those who are aboard, or may yet come."""
    for member in position.crew:
        if is_at_hand(member) and can(member, ability):
            return True
    return False


def is_at_hand(member: Member) -> bool:
    return member.status == terms.ABOARD or member.status == terms.ABSENT


def key_of(member: Member) -> i64:
    return member.profile.keys


def load_key(member: Member) -> i64:
    """One number for all that he holds."""
    key = member.load
    for item in member.own_items:
        key = derive(key, item)
    return key


def may_attack_at(tables: Tables, weapon: i64, stage: i64) -> bool:
    item = tables.items[weapon]
    return item.is_weapon and (not item.is_lethal or stage >= tables.numbers.lethal_from_stage)


def could_carry(position: Position, member: Member, item: i64) -> bool:
    """With empty hands."""
    profile = member.profile
    room = profile.large_items if position.tables.items[item].is_large else profile.small_items
    return room > 0 and may_pick_up(position, member, item)


def may_act_with(member: Member, item: i64) -> bool:
    """Whether he could use it in an action against an Intruder, if he held it."""
    rules = member.profile.items[item]
    is_allowed = (rules.is_weapon and can(member, ATTACKS)) or (
        rules.restrains != terms.NO_RESTRAINT and can(member, terms.MAY_RESTRAIN)
    )
    return is_allowed and (item == terms.IMPROVISED or member.profile.may_use(item))


def roll_of(item: ItemRules) -> i64:
    """The roll that is made in an action with it."""
    if item.restrains != terms.NO_RESTRAINT:
        return terms.TO_CAGE if item.restrains == terms.AS_CAGE else terms.TO_PROD
    return terms.TO_ATTACK if item.is_weapon else terms.NO_ROLL


def restrains_on(row: Stage, item: ItemRules, is_asleep: bool, bonus: i64) -> i64:
    """The roll on which an item puts an Intruder under control."""
    if item.restrains == terms.AS_CAGE:
        return min(terms.FACES, bonus + (row.caged_asleep_on if is_asleep else row.caged_awake_on))
    return min(terms.FACES, bonus + row.prodded_on) if item.restrains == terms.AS_PROD else i64(0)


def best_bonus(tables: Tables, roll: i64) -> i64:
    """Of any item of the scenario."""
    best: i64 = 0
    for item in tables.bonus_items:
        if tables.items[item].bonus_to == roll:
            best = max(best, tables.items[item].bonus)
    return best


def already_restrains(item: ItemRules, intruder: Counter) -> bool:
    return intruder.caged or (item.restrains == terms.AS_PROD and intruder.prodder != terms.NO_ONE)


def is_in_use(position: Position, member: Member, item: i64) -> bool:
    """Whether an Intruder would be free if he dropped it."""
    for counter in position.counters:
        if counter.prodder == member.number:
            return item == restraint_of(position, member, terms.AS_PROD)
    return False


def restraining_move(member: Member, item: ItemRules, intruder: Counter) -> i64:
    return move_of(moves.CAGE_IT if item.restrains == terms.AS_CAGE else moves.PROD_IT, member, 0, intruder.number)


def multiplying_powers(tables: Tables) -> i64:
    powers: i64 = 0
    for power in range(len(tables.powers)):
        powers |= bit(power) if tables.powers[power].traits.multiplies else 0
    return powers


def hits_to_kill(position: Position, intruder: Counter) -> i64:
    return 1 + position.traits.wounds - position.wounds_of(intruder)
