"""The crew's actions on Intruders and animals (I17). Those on the ship itself are in `controls`."""

from typing import Final

from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.combat import fight
from engine.intruder.rules.counters import draw_from_box, take_off
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.movement import FULL_HANDS, NOT_HELD
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ANIMAL, CAGE, CAGED_ANIMAL, DART, HELD_ANIMAL, INTRUDER, LAB, PROD, SCIENCE

_NO_INTRUDER: Final = "That needs a face-up Intruder in the same room (I17)."
_CAGED: Final = "It is already caged (I17)."


def _faces(member: Member, counter: Counter, kind: i64) -> bool:
    return counter.room == member.room and counter.shows(kind)


def may_attack_with(position: Position, weapon: i64) -> bool:
    return weapon == DART or position.stage >= position.numbers.lethal_from_stage


def why_not_attack(position: Position, member: Member, intruder: Counter, weapon: i64) -> str:
    if not _faces(member, intruder, INTRUDER):
        return _NO_INTRUDER
    if member.role == SCIENCE:
        return "Only Command and Engineers attack (I17)."
    if not terms.is_weapon(weapon):
        return "That is no weapon (I17)."
    if not member.wields(weapon):
        return NOT_HELD
    return "" if may_attack_with(position, weapon) else "Before stage {lethal}, the crew attack only with darts (I17)."


def attack(state: GameState, member: Member, intruder: Counter, weapon: i64) -> None:
    fight(state, member, intruder, weapon, state.position.numbers.crew_action)


def caged_on(position: Position, intruder: Counter) -> i64:
    return position.life_stage().caged_asleep_on if intruder.asleep else position.life_stage().caged_awake_on


def why_not_cage(position: Position, member: Member, intruder: Counter) -> str:
    if not _faces(member, intruder, INTRUDER):
        return _NO_INTRUDER
    if not member.holds(CAGE):
        return "{who} holds no empty cage (I17)."
    if intruder.caged:
        return _CAGED
    return "" if caged_on(position, intruder) > 0 else "At stage {stage}, no roll can cage it as it is now (I6)."


def cage(state: GameState, member: Member, intruder: Counter) -> None:
    """The cage is then the Intruder's, and no longer an item."""
    die = state.chance.roll()
    needed = caged_on(state.position, intruder)
    narration.tries(state, member, "cage", intruder, die, needed)
    if die <= needed:
        member.lose(CAGE)
        intruder.caged = True


def why_not_prod(position: Position, member: Member, intruder: Counter) -> str:
    if not _faces(member, intruder, INTRUDER):
        return _NO_INTRUDER
    if not member.holds(PROD):
        return "{who} holds no prod (I17)."
    if intruder.caged:
        return _CAGED
    return "" if position.life_stage().prodded_on > 0 else "At stage {stage}, no roll can prod it (I6)."


def prod(state: GameState, member: Member, intruder: Counter) -> None:
    die = state.chance.roll()
    needed = state.position.life_stage().prodded_on
    narration.tries(state, member, "prod", intruder, die, needed)
    if die <= needed:
        intruder.prodder = member.number


def why_not_catch(position: Position, member: Member, animal: Counter) -> str:
    if not _faces(member, animal, ANIMAL):
        return "That needs a face-up animal in the same room (I17)."
    if member.large > 0 or member.small > position.numbers.catch_holding:
        return "A catcher holds no large item, and no more than {catching} small (I17)."
    if not has_room_for(position, member, HELD_ANIMAL):
        return FULL_HANDS
    return "" if position.numbers.catch_on > 0 else "No roll can catch an animal in this scenario (I17)."


def catch(state: GameState, member: Member, animal: Counter) -> None:
    die = state.chance.roll()
    needed = state.position.numbers.catch_on
    narration.tries(state, member, "catch", animal, die, needed)
    if die <= needed:
        take_off(state.position, animal)
        member.gain(HELD_ANIMAL, 1)


def why_not_cage_animal(member: Member, helper: Member) -> str:
    if helper is member or helper.room != member.room or not member.holds(HELD_ANIMAL) or not helper.holds(CAGE):
        return "It takes two in one room, the first with an animal and the second with an empty cage (I17)."
    return "Both use their action, and the one with the cage has already acted (I17)." if helper.acted else ""


def cage_animal(state: GameState, member: Member, helper: Member) -> None:
    member.lose(HELD_ANIMAL)
    helper.lose(CAGE)
    helper.gain(CAGED_ANIMAL, 1)
    helper.acted = True
    narration.does(state, helper, "takes the caught animal into a cage")


def why_not_stow(position: Position, member: Member) -> str:
    if member.role != SCIENCE or position.kind_of(member.room) != LAB or not member.holds(CAGED_ANIMAL):
        return "Only Science, in a lab, with a caged animal, can stow it (I17)."
    return ""


def stow(state: GameState, member: Member) -> None:
    member.lose(CAGED_ANIMAL)
    member.gain(CAGE, 1)
    state.position.stowed += 1
    narration.does(state, member, "stows an animal in the permanent cages")


def why_not_inventory(position: Position, member: Member) -> str:
    if member.role != SCIENCE or position.kind_of(member.room) != LAB:
        return "Only Science, in a lab, takes inventory (I17)."
    return "" if position.box > 0 else "The not-used box is empty (I17)."


def inventory(state: GameState, member: Member) -> None:
    """One counter in the not-used box is turned up and leaves the game."""
    state.position.inventoried += 1
    if draw_from_box(state) == ANIMAL:
        state.position.inventoried_animals += 1
        narration.does(state, member, "takes inventory: an animal leaves the not-used box")
    else:
        narration.does(state, member, "takes inventory: a dummy leaves the not-used box")
