"""The combat table (I16)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import house_narration, narration, terms
from engine.intruder.rules.belongings import bonus_item, give_up, saving_item, spend
from engine.intruder.rules.crew import kill
from engine.intruder.rules.intruders import defeat
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, ASLEEP, CREW_KILLED, KILLED, NO_ITEM

# How a weapon fares against the Intruder's powers.
PLAIN: Final[i64] = 0
RESISTED: Final[i64] = 1
CANCELLED: Final[i64] = 2


def cell_of(column: i64, die: i64) -> i64:
    return column * terms.FACES + die - 1


def effect_on(position: Position, weapon: i64) -> i64:
    item = position.tables.items[weapon]
    if position.powers & item.immunities:
        return CANCELLED
    return RESISTED if position.powers & item.resistances else PLAIN


def result_against(table: vec[i64], weapon: i64, die: i64, effect: i64) -> i64:
    """A resisted blaster has a column of its own. Immunity cancels IK, IS and IC, never CK."""
    result = table[cell_of(terms.BLASTER_RESISTED if effect == RESISTED else weapon, die)]
    return result & CREW_KILLED if effect == CANCELLED else result


def use(state: GameState, member: Member, item: i64) -> None:
    """Spend a use of it, if it can run out (I25)."""
    if spend(state.position, member, item):
        house_narration.used_up(state, member, item)


def take_bonus(state: GameState, member: Member, roll: i64, rolled_with: i64 = NO_ITEM) -> i64:
    """His best bonus to a roll (I25). It spends a use, unless it comes from the very item that he rolls with."""
    item = bonus_item(state.position, member, roll)
    if item == NO_ITEM:
        return 0
    house_narration.is_helped(state, member, item)
    if item != rolled_with:
        use(state, member, item)
    return state.position.tables.items[item].bonus


def strike_down(state: GameState, member: Member, cause: i64) -> None:
    """A death in a fight, from which an item may save him (I25): once, unless it has a number of uses."""
    item = saving_item(state.position, member)
    if item == NO_ITEM:
        kill(state, member, cause)
    else:
        narration.handles(state, member, "is saved by", item)
        if state.position.tables.items[item].uses == 0:
            give_up(state.position, member, item, False)
            house_narration.used_up(state, member, item)
        else:
            use(state, member, item)


def is_last_wound(position: Position, intruder: Counter) -> bool:
    """Whether the next IK kills it (I27)."""
    return intruder.wounds >= position.traits.wounds


def _hit(state: GameState, intruder: Counter, weapon: i64) -> None:
    if is_last_wound(state.position, intruder):
        defeat(state, intruder, weapon)
    else:
        intruder.wounds += 1
        house_narration.is_wounded(state, intruder)


def fight(state: GameState, member: Member, intruder: Counter, weapon: i64, roll: i64) -> i64:
    """Roll in the crew-action table (`TO_ATTACK`) or in self-defence, then carry out and return the result."""
    position = state.position
    table = position.numbers.crew_action if roll == terms.TO_ATTACK else position.numbers.self_defence
    bonus = take_bonus(state, member, roll, weapon)
    rolled = state.chance.roll()
    die, effect = max(1, rolled - bonus), effect_on(position, weapon)
    result = result_against(table, weapon, die, effect)
    cancelled = effect == CANCELLED and result != table[cell_of(weapon, die)]
    narration.fights(state, member, intruder, weapon, rolled, result, cancelled)
    intruder.has_fought = True
    use(state, member, weapon)
    if result & ASLEEP:
        intruder.asleep = True
    if result & KILLED:
        _hit(state, intruder, weapon)
    if result & CREW_KILLED:
        strike_down(state, member, terms.BY_OWN_WEAPON)
    if result & KILLED and position.traits.harms_on > 0 and member.status == ABOARD:
        die = state.chance.roll()
        house_narration.harms(state, intruder, member, die, die <= position.traits.harms_on)
        if die <= position.traits.harms_on:
            strike_down(state, member, terms.BY_HARMING_IT)
    return result
