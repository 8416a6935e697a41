"""The crew's actions on Intruders and animals (I17). Those on the ship itself are in `controls`."""

from typing import Final

from mypy_extensions import i64

from engine.intruder.rules import story, terms
from engine.intruder.rules.board import Board, Counter, Member
from engine.intruder.rules.combat import fight
from engine.intruder.rules.counters import draw_from_box, take_off
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.movement import FULL_HANDS, NOT_HELD
from engine.intruder.rules.terms import ANIMAL, CAGE, CAGED_ANIMAL, DART, HELD_ANIMAL, INTRUDER, LAB, PROD, SCIENCE

_NO_INTRUDER: Final = "That needs a face-up Intruder in the same room (I17)."
_CAGED: Final = "It is already caged (I17)."


def _faces(member: Member, counter: Counter, kind: i64) -> bool:
    return counter.room == member.room and counter.shows(kind)


def may_attack_with(board: Board, weapon: i64) -> bool:
    return weapon == DART or board.stage >= board.numbers.lethal_from_stage


def why_not_attack(board: Board, member: Member, intruder: Counter, weapon: i64) -> str:
    if not _faces(member, intruder, INTRUDER):
        return _NO_INTRUDER
    if member.role == SCIENCE:
        return "Only Command and Engineers attack (I17)."
    if not terms.is_weapon(weapon):
        return "That is no weapon (I17)."
    if not member.wields(weapon):
        return NOT_HELD
    return "" if may_attack_with(board, weapon) else "Before stage {lethal}, the crew attack only with darts (I17)."


def attack(hunt: Hunt, member: Member, intruder: Counter, weapon: i64) -> None:
    fight(hunt, member, intruder, weapon, hunt.board.numbers.crew_action)


def caged_on(board: Board, intruder: Counter) -> i64:
    return board.life_stage().caged_asleep_on if intruder.asleep else board.life_stage().caged_awake_on


def why_not_cage(board: Board, member: Member, intruder: Counter) -> str:
    if not _faces(member, intruder, INTRUDER):
        return _NO_INTRUDER
    if not member.holds(CAGE):
        return "{who} holds no empty cage (I17)."
    if intruder.caged:
        return _CAGED
    return "" if caged_on(board, intruder) > 0 else "At stage {stage}, no roll can cage it as it is now (I6)."


def cage(hunt: Hunt, member: Member, intruder: Counter) -> None:
    """The cage is then the Intruder's, and no longer an item."""
    die = hunt.chance.roll()
    needed = caged_on(hunt.board, intruder)
    story.tries(hunt, member, "cage", intruder, die, needed)
    if die <= needed:
        member.lose(CAGE)
        intruder.caged = True


def why_not_prod(board: Board, member: Member, intruder: Counter) -> str:
    if not _faces(member, intruder, INTRUDER):
        return _NO_INTRUDER
    if not member.holds(PROD):
        return "{who} holds no prod (I17)."
    if intruder.caged:
        return _CAGED
    return "" if board.life_stage().prodded_on > 0 else "At stage {stage}, no roll can prod it (I6)."


def prod(hunt: Hunt, member: Member, intruder: Counter) -> None:
    die = hunt.chance.roll()
    needed = hunt.board.life_stage().prodded_on
    story.tries(hunt, member, "prod", intruder, die, needed)
    if die <= needed:
        intruder.prodder = member.number


def why_not_catch(board: Board, member: Member, animal: Counter) -> str:
    if not _faces(member, animal, ANIMAL):
        return "That needs a face-up animal in the same room (I17)."
    if member.large > 0 or member.small > board.numbers.catch_holding:
        return "A catcher holds no large item, and no more than {catching} small (I17)."
    if not has_room_for(board, member, HELD_ANIMAL):
        return FULL_HANDS
    return "" if board.numbers.catch_on > 0 else "No roll can catch an animal in this scenario (I17)."


def catch(hunt: Hunt, member: Member, animal: Counter) -> None:
    die = hunt.chance.roll()
    needed = hunt.board.numbers.catch_on
    story.tries(hunt, member, "catch", animal, die, needed)
    if die <= needed:
        take_off(hunt.board, animal)
        member.gain(HELD_ANIMAL, 1)


def why_not_cage_animal(member: Member, helper: Member) -> str:
    if helper is member or helper.room != member.room or not member.holds(HELD_ANIMAL) or not helper.holds(CAGE):
        return "It takes two in one room, the first with an animal and the second with an empty cage (I17)."
    return "Both use their action, and the one with the cage has already acted (I17)." if helper.acted else ""


def cage_animal(hunt: Hunt, member: Member, helper: Member) -> None:
    member.lose(HELD_ANIMAL)
    helper.lose(CAGE)
    helper.gain(CAGED_ANIMAL, 1)
    helper.acted = True
    story.does(hunt, helper, "takes the caught animal into a cage")


def why_not_stow(board: Board, member: Member) -> str:
    if member.role != SCIENCE or board.kind_of(member.room) != LAB or not member.holds(CAGED_ANIMAL):
        return "Only Science, in a lab, with a caged animal, can stow it (I17)."
    return ""


def stow(hunt: Hunt, member: Member) -> None:
    member.lose(CAGED_ANIMAL)
    member.gain(CAGE, 1)
    hunt.board.stowed += 1
    story.does(hunt, member, "stows an animal in the permanent cages")


def why_not_inventory(board: Board, member: Member) -> str:
    if member.role != SCIENCE or board.kind_of(member.room) != LAB:
        return "Only Science, in a lab, takes inventory (I17)."
    return "" if board.box > 0 else "The not-used box is empty (I17)."


def inventory(hunt: Hunt, member: Member) -> None:
    """One counter in the not-used box is turned up and leaves the game."""
    hunt.board.inventoried += 1
    if draw_from_box(hunt) == ANIMAL:
        hunt.board.inventoried_animals += 1
        story.does(hunt, member, "takes inventory: an animal leaves the not-used box")
    else:
        story.does(hunt, member, "takes inventory: a dummy leaves the not-used box")
