"""The table of verbs, and moves as numbers: which are legal, and making one."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import actions, controls, equipment, interaction, movement, turns
from engine.intruder.rules.intruders import check_prods
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, ALWAYS, CREW_MOVEMENT, NO_ABILITY, NO_ONE, SECOND_INTERACTION
from engine.intruder.rules.verb import (
    BEFORE_LAUNCH,
    IN_INTERACTION,
    IN_MOVEMENT,
    IN_SECOND_INTERACTION,
    TO_END_PHASE,
    UNDER_ATTACK,
    Verb,
)

_VERB_BITS: Final[i64] = 5
_FIELD_BITS: Final[i64] = 11

VERBS: Final[list[Verb]] = []


def _verb(verb: Verb) -> i64:
    verb.number = len(VERBS)
    assert verb.number < 1 << _VERB_BITS
    VERBS.append(verb)
    return verb.number


END: Final = _verb(turns.End())  # a whole move as it stands
DEFEND: Final = _verb(interaction.Defend())
MOVE: Final = _verb(movement.Move())
CARRY: Final = _verb(movement.Carry())
BUILD: Final = _verb(movement.Build())
TAKE: Final = _verb(movement.Take())
DROP: Final = _verb(movement.Drop())
UNLOCK: Final = _verb(movement.Unlock())
ATTACK: Final = _verb(actions.Attack())
CAGE_IT: Final = _verb(actions.Cage())
PROD_IT: Final = _verb(actions.Prod())
CATCH: Final = _verb(actions.Catch())
CAGE_ANIMAL: Final = _verb(actions.CageAnimal())
VENT: Final = _verb(controls.Vent())
FREEZE: Final = _verb(controls.Freeze())
STOW: Final = _verb(actions.Stow())
INVENTORY: Final = _verb(actions.Inventory())
ARM: Final = _verb(controls.Arm())
DISARM: Final = _verb(controls.Disarm())
LAUNCH: Final = _verb(controls.Launch())
BOARD: Final = _verb(controls.Board())
SCAN: Final = _verb(equipment.Scan())
SEAL: Final = _verb(equipment.Seal())
UNSEAL: Final = _verb(equipment.Unseal())

_BY_NUMBER: Final = vec[Verb](VERBS)  # compiled code checks the type of whatever it takes from a list


def move_of(verb: i64, member: Member, what: i64 = 0, counter: i64 = 0) -> i64:
    return verb | (member.number | (what | counter << _FIELD_BITS) << _FIELD_BITS) << _VERB_BITS


def verb_of(move: i64) -> i64:
    return move & ((1 << _VERB_BITS) - 1)


def member_of(move: i64) -> i64:
    return (move >> _VERB_BITS) & ((1 << _FIELD_BITS) - 1)


def what_of(move: i64) -> i64:
    return (move >> (_VERB_BITS + _FIELD_BITS)) & ((1 << _FIELD_BITS) - 1)


def counter_of(move: i64) -> i64:
    return move >> (_VERB_BITS + 2 * _FIELD_BITS)


def _why_not_now(position: Position, member: Member, timing: i64) -> str | None:
    if position.victim != NO_ONE and timing != UNDER_ATTACK:
        return "{victim} is under attack, and must first choose a defence (I15)."
    if timing == TO_END_PHASE:
        return None
    if member.status != ABOARD:
        return "{who} is no longer aboard."
    if timing == UNDER_ATTACK:
        return None
    moving = position.phase == CREW_MOVEMENT
    if timing == IN_MOVEMENT:
        return None if moving else "That is done in crew movement, not in an interaction (I12)."
    if (timing == IN_SECOND_INTERACTION or timing == BEFORE_LAUNCH) and position.phase != SECOND_INTERACTION:
        return "That action is for the second interaction only (I17)."
    if timing == BEFORE_LAUNCH:
        return None
    if moving:
        return "Actions are taken in the interactions, not in crew movement (I15)."
    return "Each takes one action in an interaction, and {who} has had his (I15)." if member.acted else None


def _why_not_verb(position: Position, member: Member, verb: Verb, what: i64, counter: i64) -> str | None:
    if verb.ability != NO_ABILITY and not member.profile.may(verb.ability):
        return "{unable}"
    reason = verb.why_not(position, member, what, counter)
    return reason if reason is not None else verb.why_not_paying(position, member, what)


def why_not(position: Position, move: i64) -> str | None:
    """Any counter that the move names is on the map."""
    verb, member = _BY_NUMBER[verb_of(move)], position.crew[member_of(move)]
    reason = _why_not_now(position, member, verb.timing)
    return reason if reason is not None else _why_not_verb(position, member, verb, what_of(move), counter_of(move))


def _by_operand(timings: list[int], house_rules: bool = False) -> vec[vec[Verb]]:
    """Verbs that name a counter go together. So do others with the same class of operand, which share its options."""
    groups: dict[type | None, list[Verb]] = {}
    for verb in VERBS:
        if verb.timing in timings and verb.is_house_rule == house_rules:
            groups.setdefault(None if verb.names_counter else type(verb.operand), []).append(verb)
    return vec[vec[Verb]]([vec[Verb](group) for group in groups.values()])


_DEFENCES: Final = _by_operand([UNDER_ATTACK])
_MOVEMENTS: Final = _by_operand([IN_MOVEMENT])
_FIRST_ACTIONS: Final = _by_operand([IN_INTERACTION])
_SECOND_ACTIONS: Final = _by_operand([IN_INTERACTION, IN_SECOND_INTERACTION])
_HOUSE_MOVEMENTS: Final = _by_operand([IN_MOVEMENT], True)
_HOUSE_ACTIONS: Final = _by_operand([IN_INTERACTION], True)
_BOARDING: Final = _by_operand([BEFORE_LAUNCH], True)


def _add_moves(found: vec[i64], groups: vec[vec[Verb]], position: Position, member: Member) -> vec[i64]:
    for verbs in groups:
        if verbs[0].names_counter:
            found = _add_moves_on_counters(found, verbs, position, member)
            continue
        for what in verbs[0].operand.options(position, member):
            for verb in verbs:
                if _why_not_verb(position, member, verb, what, 0) is None:
                    found = append(found, move_of(verb.number, member, what))
    return found


def _add_moves_on_counters(found: vec[i64], verbs: vec[Verb], position: Position, member: Member) -> vec[i64]:
    for counter in position.counters:
        if counter.room == member.room and counter.face_up:
            for verb in verbs:
                for what in verb.operand.options(position, member):
                    if _why_not_verb(position, member, verb, what, counter.number) is None:
                        found = append(found, move_of(verb.number, member, what, counter.number))
    return found


def _add_house_moves(found: vec[i64], position: Position, member: Member) -> vec[i64]:
    if position.phase == CREW_MOVEMENT:
        return _add_moves(found, _HOUSE_MOVEMENTS, position, member)
    if not member.acted:
        found = _add_moves(found, _HOUSE_ACTIONS, position, member)
    return _add_moves(found, _BOARDING, position, member) if position.phase == SECOND_INTERACTION else found


def legal_moves(position: Position) -> vec[i64]:
    found, phase = vec[i64](capacity=32), position.phase
    if position.victim != NO_ONE:
        return _add_moves(found, _DEFENCES, position, position.crew[position.victim])
    for member in position.crew:
        if member.status == ABOARD and phase == CREW_MOVEMENT:
            found = _add_moves(found, _MOVEMENTS, position, member)
        elif member.status == ABOARD and not member.acted:
            found = _add_moves(
                found, _SECOND_ACTIONS if phase == SECOND_INTERACTION else _FIRST_ACTIONS, position, member
            )
        if position.tables.has_house_verbs and member.status == ABOARD:
            found = _add_house_moves(found, position, member)
    return append(found, END)


def make(state: GameState, move: i64) -> None:
    """Make a legal move, and play on to the next decision."""
    verb, member = _BY_NUMBER[verb_of(move)], state.position.crew[member_of(move)]
    is_action = verb.timing == IN_INTERACTION or verb.timing == IN_SECOND_INTERACTION
    member.points -= verb.cost(state.position, member, what_of(move))
    if is_action:
        member.acted = True
    verb.apply(state, member, what_of(move), counter_of(move))
    if is_action:
        check_prods(state)
    if verb.timing != TO_END_PHASE and turns.goes_on(state, ALWAYS) and verb.timing == UNDER_ATTACK:
        interaction.meet(state)
