"""The crew's actions on Intruders and animals (I17). Those on the ship itself are in `controls`."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.combat import fight
from engine.intruder.rules.counters import draw_from_box, take_off
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ANIMAL, CAGE, CAGED_ANIMAL, DART, HELD_ANIMAL, INTRUDER, LAB, PROD, SCIENCE
from engine.intruder.rules.verb import (
    FULL_HANDS,
    IN_INTERACTION,
    IN_SECOND_INTERACTION,
    NOT_HELD,
    NOTHING,
    Operand,
    Verb,
    Weapon,
)

_NO_INTRUDER: Final = "That needs a face-up Intruder in the same room (I17)."
_CAGED: Final = "It is already caged (I17)."


def _is_with(member: Member, counter: Counter, kind: i64) -> bool:
    return counter.room == member.room and counter.shows(kind)


def may_attack_with(position: Position, weapon: i64) -> bool:
    return weapon == DART or position.stage >= position.numbers.lethal_from_stage


@final
class Attack(Verb):
    def __init__(self) -> None:
        super().__init__("attack CREW COUNTER WEAPON", IN_INTERACTION, Weapon())

    def why_not(self, position: Position, member: Member, weapon: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if not _is_with(member, intruder, INTRUDER):
            return _NO_INTRUDER
        if member.role == SCIENCE:
            return "Only Command and Engineers attack (I17)."
        if not terms.is_weapon(weapon):
            return "That is no weapon (I17)."
        if not member.wields(weapon):
            return NOT_HELD
        if not may_attack_with(position, weapon):
            return "Before stage {lethal}, the crew attack only with darts (I17)."
        return None

    def apply(self, state: GameState, member: Member, weapon: i64, target: i64) -> None:
        intruder = state.position.counter(target)
        fight(state, member, intruder, weapon, state.position.numbers.crew_action)


def caged_on(position: Position, intruder: Counter) -> i64:
    return position.life_stage().caged_asleep_on if intruder.asleep else position.life_stage().caged_awake_on


@final
class Cage(Verb):
    def __init__(self) -> None:
        super().__init__("cage CREW COUNTER", IN_INTERACTION)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if not _is_with(member, intruder, INTRUDER):
            return _NO_INTRUDER
        if not member.holds(CAGE):
            return "{who} holds no empty cage (I17)."
        if intruder.caged:
            return _CAGED
        return None if caged_on(position, intruder) > 0 else "At stage {stage}, no roll can cage it as it is now (I6)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        """The cage is then the Intruder's, and no longer an item."""
        intruder = state.position.counter(target)
        die = state.chance.roll()
        needed = caged_on(state.position, intruder)
        narration.tries(state, member, "cage", intruder, die, needed)
        if die <= needed:
            member.lose(CAGE)
            intruder.caged = True


@final
class Prod(Verb):
    def __init__(self) -> None:
        super().__init__("prod CREW COUNTER", IN_INTERACTION)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if not _is_with(member, intruder, INTRUDER):
            return _NO_INTRUDER
        if not member.holds(PROD):
            return "{who} holds no prod (I17)."
        if intruder.caged:
            return _CAGED
        return None if position.life_stage().prodded_on > 0 else "At stage {stage}, no roll can prod it (I6)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        intruder = state.position.counter(target)
        die = state.chance.roll()
        needed = state.position.life_stage().prodded_on
        narration.tries(state, member, "prod", intruder, die, needed)
        if die <= needed:
            intruder.prodder = member.number


@final
class Catch(Verb):
    def __init__(self) -> None:
        super().__init__("catch CREW COUNTER", IN_INTERACTION)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        animal = position.counter(target)
        if not _is_with(member, animal, ANIMAL):
            return "That needs a face-up animal in the same room (I17)."
        if member.large > 0 or member.small > position.numbers.catch_holding:
            return "A catcher holds no large item, and no more than {catching} small (I17)."
        if not has_room_for(position, member, HELD_ANIMAL):
            return FULL_HANDS
        return None if position.numbers.catch_on > 0 else "No roll can catch an animal in this scenario (I17)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        animal = state.position.counter(target)
        die = state.chance.roll()
        needed = state.position.numbers.catch_on
        narration.tries(state, member, "catch", animal, die, needed)
        if die <= needed:
            take_off(state.position, animal)
            member.gain(HELD_ANIMAL, 1)


@final
class _Helper(Operand):
    def options(self, position: Position, member: Member) -> vec[i64]:
        return vec[i64]([helper.number for helper in position.crew]) if member.holds(HELD_ANIMAL) else NOTHING


@final
class CageAnimal(Verb):
    def __init__(self) -> None:
        super().__init__("cage-animal CREW HELPER", IN_INTERACTION, _Helper())

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        helper = position.crew[what]
        if helper is member or helper.room != member.room or not member.holds(HELD_ANIMAL) or not helper.holds(CAGE):
            return "It takes two in one room, the first with an animal and the second with an empty cage (I17)."
        return "Both use their action, and the one with the cage has already acted (I17)." if helper.acted else None

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        helper = state.position.crew[what]
        member.lose(HELD_ANIMAL)
        helper.lose(CAGE)
        helper.gain(CAGED_ANIMAL, 1)
        helper.acted = True
        narration.does(state, helper, "takes the caught animal into a cage")


@final
class Stow(Verb):
    def __init__(self) -> None:
        super().__init__("stow CREW", IN_SECOND_INTERACTION)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if member.role != SCIENCE or position.kind_of(member.room) != LAB or not member.holds(CAGED_ANIMAL):
            return "Only Science, in a lab, with a caged animal, can stow it (I17)."
        return None

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        member.lose(CAGED_ANIMAL)
        member.gain(CAGE, 1)
        state.position.stowed += 1
        narration.does(state, member, "stows an animal in the permanent cages")


@final
class Inventory(Verb):
    def __init__(self) -> None:
        super().__init__("inventory CREW", IN_SECOND_INTERACTION)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if member.role != SCIENCE or position.kind_of(member.room) != LAB:
            return "Only Science, in a lab, takes inventory (I17)."
        return None if position.box > 0 else "The not-used box is empty (I17)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        """One counter in the not-used box is turned up and leaves the game."""
        state.position.inventoried += 1
        if draw_from_box(state) == ANIMAL:
            state.position.inventoried_animals += 1
            narration.does(state, member, "takes inventory: an animal leaves the not-used box")
        else:
            narration.does(state, member, "takes inventory: a dummy leaves the not-used box")
