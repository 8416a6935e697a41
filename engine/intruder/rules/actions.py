"""The crew's actions on Intruders and animals (I17). Those on the ship itself are in `controls`."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.belongings import bonus_to, give_up, name_on, name_tag, receive, restraint_of
from engine.intruder.rules.combat import fight, take_bonus, use
from engine.intruder.rules.counters import draw_from_box, take_off
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import (
    ANIMAL,
    AS_CAGE,
    AS_PROD,
    CAGE,
    CAGED_ANIMAL,
    HELD_ANIMAL,
    INTRUDER,
    LAB,
    NO_ITEM,
)
from engine.intruder.rules.verb import (
    FULL_HANDS,
    IN_INTERACTION,
    IN_SECOND_INTERACTION,
    NOTHING,
    Operand,
    Verb,
    Weapon,
    why_not_using,
)

_NO_INTRUDER: Final = "That needs a face-up Intruder in the same room (I17)."
_CAGED: Final = "It is already caged (I17)."


def _is_with(member: Member, counter: Counter, kind: i64) -> bool:
    return counter.room == member.room and counter.shows(kind)


def may_attack_with(position: Position, weapon: i64) -> bool:
    return not position.tables.items[weapon].is_lethal or position.stage >= position.numbers.lethal_from_stage


@final
class Attack(Verb):
    def __init__(self) -> None:
        super().__init__("attack CREW COUNTER WEAPON", IN_INTERACTION, Weapon(), terms.MAY_ATTACK)

    def why_not(self, position: Position, member: Member, weapon: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if not _is_with(member, intruder, INTRUDER):
            return _NO_INTRUDER
        if not position.tables.items[weapon].is_weapon:
            return "That is no weapon (I17)."
        if not member.wields(weapon):
            return why_not_using(member, weapon)
        if not may_attack_with(position, weapon):
            return "Before stage {lethal}, the crew attack only with {mild} (I17)."
        return None

    def apply(self, state: GameState, member: Member, weapon: i64, target: i64) -> None:
        intruder = state.position.counter(target)
        fight(state, member, intruder, weapon, terms.TO_ATTACK)


def caged_on(position: Position, member: Member, intruder: Counter) -> i64:
    stage = position.life_stage()
    return (stage.caged_asleep_on if intruder.asleep else stage.caged_awake_on) + bonus_to(
        position, member, terms.TO_CAGE
    )


def prodded_on(position: Position, member: Member) -> i64:
    return position.life_stage().prodded_on + bonus_to(position, member, terms.TO_PROD)


def caught_on(position: Position, member: Member) -> i64:
    return position.numbers.catch_on + bonus_to(position, member, terms.TO_CATCH)


def _restrains(state: GameState, member: Member, intruder: Counter, item: i64, roll: i64, needed: i64) -> bool:
    """A failed roll spends a use of the cage or prod (I25)."""
    take_bonus(state, member, roll, item)
    die = state.chance.roll()
    narration.tries(state, member, "cage" if roll == terms.TO_CAGE else "prod", intruder, die, needed)
    intruder.has_fought = True
    if die > needed:
        use(state, member, item)
    return die <= needed


@final
class Cage(Verb):
    def __init__(self) -> None:
        super().__init__("cage CREW COUNTER", IN_INTERACTION, ability=terms.MAY_RESTRAIN)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if not _is_with(member, intruder, INTRUDER):
            return _NO_INTRUDER
        if restraint_of(position, member, AS_CAGE) == NO_ITEM:
            return "{who} holds no empty cage that he may use (I17)."
        if intruder.caged:
            return _CAGED
        is_possible = caged_on(position, member, intruder) > 0
        return None if is_possible else "At stage {stage}, no roll can cage it as it is now (I6)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        """The cage is then the Intruder's, and no longer an item."""
        position = state.position
        intruder, cage = position.counter(target), restraint_of(position, member, AS_CAGE)
        if _restrains(state, member, intruder, cage, terms.TO_CAGE, caged_on(position, member, intruder)):
            give_up(position, member, cage, False)
            intruder.caged = True


@final
class Prod(Verb):
    def __init__(self) -> None:
        super().__init__("prod CREW COUNTER", IN_INTERACTION, ability=terms.MAY_RESTRAIN)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        intruder = position.counter(target)
        if not _is_with(member, intruder, INTRUDER):
            return _NO_INTRUDER
        if restraint_of(position, member, AS_PROD) == NO_ITEM:
            return "{who} holds no prod that he may use (I17)."
        if intruder.caged:
            return _CAGED
        return None if prodded_on(position, member) > 0 else "At stage {stage}, no roll can prod it (I6)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        position = state.position
        intruder, prod = position.counter(target), restraint_of(position, member, AS_PROD)
        if _restrains(state, member, intruder, prod, terms.TO_PROD, prodded_on(position, member)):
            intruder.prodder, member.has_prodded = member.number, True


@final
class Catch(Verb):
    def __init__(self) -> None:
        super().__init__("catch CREW COUNTER", IN_INTERACTION, ability=terms.MAY_CATCH)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        animal = position.counter(target)
        if not _is_with(member, animal, ANIMAL):
            return "That needs a face-up animal in the same room (I17)."
        if member.large > 0 or member.small > position.numbers.catch_holding:
            return "A catcher holds no large item, and no more than {catching} small (I17)."
        if not has_room_for(position, member, HELD_ANIMAL):
            return FULL_HANDS
        return None if caught_on(position, member) > 0 else "No roll can catch an animal in this scenario (I17)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        position = state.position
        animal, needed = position.counter(target), caught_on(position, member)
        take_bonus(state, member, terms.TO_CATCH)
        die = state.chance.roll()
        narration.tries(state, member, "catch", animal, die, needed)
        if die <= needed:
            take_off(position, animal)
            position.set_fate(animal.name, terms.AT_LARGE)
            receive(position, member, HELD_ANIMAL, name_tag(animal.name))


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
        position, helper = state.position, state.position.crew[what]
        tag = give_up(position, member, HELD_ANIMAL, True)
        give_up(position, helper, CAGE, False)
        receive(position, helper, CAGED_ANIMAL, tag)
        helper.acted = True
        narration.handles_animal(state, helper, "takes {} into a cage", "the caught animal", name_on(tag))


@final
class Stow(Verb):
    def __init__(self) -> None:
        super().__init__("stow CREW", IN_SECOND_INTERACTION, ability=terms.MAY_STOW)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if position.kind_of(member.room) != LAB or not member.holds(CAGED_ANIMAL):
            return "Only one in a lab, with a caged animal, can stow it (I17)."
        return None

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        name = name_on(give_up(state.position, member, CAGED_ANIMAL, True))
        state.position.set_fate(name, terms.STOWED)
        member.gain(CAGE, 1)
        state.position.stowed += 1
        narration.handles_animal(state, member, "stows {} in the permanent cages", "an animal", name)


@final
class Inventory(Verb):
    def __init__(self) -> None:
        super().__init__("inventory CREW", IN_SECOND_INTERACTION, ability=terms.MAY_TAKE_INVENTORY)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if position.kind_of(member.room) != LAB:
            return "Inventory is taken in a lab (I17)."
        return None if position.box > 0 else "The not-used box is empty (I17)."

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        """One counter in the not-used box is turned up and leaves the game."""
        state.position.inventoried += 1
        if draw_from_box(state) == ANIMAL:
            state.position.inventoried_animals += 1
            narration.does(state, member, "takes inventory: an animal leaves the not-used box")
        else:
            narration.does(state, member, "takes inventory: a dummy leaves the not-used box")
