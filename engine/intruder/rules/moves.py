"""Moves as numbers: which are legal, and making one."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import actions, controls, interaction, movement, terms
from engine.intruder.rules.intruders import check_prods
from engine.intruder.rules.position import Member, Position, item_of, room_of
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, ALWAYS, CREW_MOVEMENT, IMPROVISED, ITEM_KINDS, NO_ONE
from engine.intruder.rules.turns import end_phase, goes_on

END: Final[i64] = 0
DEFEND: Final[i64] = 1
# Crew movement
MOVE: Final[i64] = 2
CARRY: Final[i64] = 3
BUILD: Final[i64] = 4
TAKE: Final[i64] = 5
DROP: Final[i64] = 6
UNLOCK: Final[i64] = 7
# Either interaction
ATTACK: Final[i64] = 8
CAGE_IT: Final[i64] = 9
PROD_IT: Final[i64] = 10
CATCH: Final[i64] = 11
CAGE_ANIMAL: Final[i64] = 12
VENT: Final[i64] = 13
FREEZE: Final[i64] = 14
# The second interaction only
STOW: Final[i64] = 15
INVENTORY: Final[i64] = 16
ARM: Final[i64] = 17
DISARM: Final[i64] = 18
LAUNCH: Final[i64] = 19


def move_of(verb: i64, member: Member, what: i64 = 0, counter: i64 = 0) -> i64:
    """`what` is a room, an item or a second crew member, as the verb needs. `counter` is a counter's number."""
    return verb | (member.number << 5) | (what << 16) | (counter << 27)


def verb_of(move: i64) -> i64:
    return move & 31


def member_of(move: i64) -> i64:
    return (move >> 5) & 2047


def what_of(move: i64) -> i64:
    return (move >> 16) & 2047


def counter_of(move: i64) -> i64:
    return move >> 27


def why_not(position: Position, move: i64) -> str:
    """The rule that forbids a move, or "". Any counter that it names is on the map."""
    verb = verb_of(move)
    if position.victim != NO_ONE and verb != DEFEND:
        return "{victim} is under attack, and must first choose a defence (I15)."
    if verb == END:
        return ""
    member = position.crew[member_of(move)]
    if member.status != ABOARD:
        return "{who} is no longer aboard."
    if verb == DEFEND:
        return interaction.why_not_defend(position, member, what_of(move))
    if verb <= UNLOCK:
        if position.phase != CREW_MOVEMENT:
            return "That is done in crew movement, not in an interaction (I12)."
        return _why_not_spend(position, member, move)
    if verb >= STOW and position.phase != terms.SECOND_INTERACTION:
        return "That action is for the second interaction only (I17)."
    if position.phase == CREW_MOVEMENT:
        return "Actions are taken in the interactions, not in crew movement (I15)."
    if member.acted:
        return "Each takes one action in an interaction, and {who} has had his (I15)."
    return _why_not_act(position, member, move)


def _why_not_spend(position: Position, member: Member, move: i64) -> str:
    verb, what = verb_of(move), what_of(move)
    if verb == MOVE:
        return movement.why_not_move(position, member, what)
    if verb == CARRY:
        return movement.why_not_carry(position, member, position.counter(counter_of(move)), what)
    if verb == BUILD:
        return movement.why_not_build(position, member, what)
    if verb == TAKE:
        return movement.why_not_take(position, member, what)
    if verb == DROP:
        return movement.why_not_drop(position, member, what)
    return movement.why_not_unlock(position, member, what)


def _why_not_act(position: Position, member: Member, move: i64) -> str:
    verb, what = verb_of(move), what_of(move)
    if verb == ATTACK:
        return actions.why_not_attack(position, member, position.counter(counter_of(move)), what)
    if verb == CAGE_IT:
        return actions.why_not_cage(position, member, position.counter(counter_of(move)))
    if verb == PROD_IT:
        return actions.why_not_prod(position, member, position.counter(counter_of(move)))
    if verb == CATCH:
        return actions.why_not_catch(position, member, position.counter(counter_of(move)))
    if verb == CAGE_ANIMAL:
        return actions.why_not_cage_animal(member, position.crew[what])
    if verb == VENT:
        return controls.why_not_vent(position, member, what)
    if verb == FREEZE:
        return controls.why_not_freeze(position, member, what)
    if verb == STOW:
        return actions.why_not_stow(position, member)
    if verb == INVENTORY:
        return actions.why_not_inventory(position, member)
    if verb == ARM:
        return controls.why_not_arm(position, member)
    if verb == DISARM:
        return controls.why_not_disarm(position, member)
    return controls.why_not_launch(position, member)


def _offer(position: Position, legal: vec[i64], move: i64) -> vec[i64]:
    return legal if why_not(position, move) else append(legal, move)


def legal_moves(position: Position) -> vec[i64]:
    legal = vec[i64](capacity=32)
    if position.victim != NO_ONE:
        for weapon in range(IMPROVISED + 1):
            legal = _offer(position, legal, move_of(DEFEND, position.crew[position.victim], weapon))
        return legal
    for member in position.crew:
        if member.status == ABOARD and position.phase == CREW_MOVEMENT:
            legal = _offer_movement(position, legal, member)
        elif member.status == ABOARD and not member.acted:
            legal = _offer_actions(position, legal, member)
    return append(legal, END)


def _offer_movement(position: Position, legal: vec[i64], member: Member) -> vec[i64]:
    doors = position.tables.rooms[member.room].doors
    for room in doors:
        legal = _offer(position, legal, move_of(UNLOCK if position.is_locked(room) else MOVE, member, room))
    for counter in position.counters:
        if counter.room == member.room and counter.is_controlled():
            for room in doors:
                legal = _offer(position, legal, move_of(CARRY, member, room, counter.number))
    legal = _offer(position, legal, move_of(BUILD, member, terms.PROD))
    legal = _offer(position, legal, move_of(BUILD, member, terms.FLAMETHROWER))
    at_hand: i64 = 0
    for lying in position.lying:
        if room_of(lying) == member.room:
            at_hand |= 1 << (item_of(lying))
    for item in range(ITEM_KINDS):
        if (at_hand >> item) & 1:
            legal = _offer(position, legal, move_of(TAKE, member, item))
        if member.holds(item):
            legal = _offer(position, legal, move_of(DROP, member, item))
    return legal


def _offer_actions(position: Position, legal: vec[i64], member: Member) -> vec[i64]:
    for counter in position.counters:
        if counter.room == member.room and counter.face_up:
            for weapon in range(IMPROVISED + 1):
                legal = _offer(position, legal, move_of(ATTACK, member, weapon, counter.number))
            for verb in range(CAGE_IT, CATCH + 1):
                legal = _offer(position, legal, move_of(verb, member, 0, counter.number))
    if member.holds(terms.HELD_ANIMAL):
        for helper in position.crew:
            legal = _offer(position, legal, move_of(CAGE_ANIMAL, member, helper.number))
    for room in position.tables.rooms[member.room].doors:
        legal = _offer(
            position, legal, move_of(FREEZE if position.kind_of(room) == terms.FREEZER else VENT, member, room)
        )
    for verb in range(STOW, LAUNCH + 1):
        legal = _offer(position, legal, move_of(verb, member))
    return legal


def make(state: GameState, move: i64) -> None:
    """Make a legal move, and play on to the next decision."""
    verb = verb_of(move)
    if verb == END:
        end_phase(state)
        return
    member = state.position.crew[member_of(move)]
    if verb == DEFEND:
        interaction.defend(state, member, what_of(move))
    elif verb <= UNLOCK:
        _spend(state, member, move)
    else:
        member.acted = True
        _act(state, member, move)
        check_prods(state)
    if goes_on(state, ALWAYS) and verb == DEFEND:
        interaction.meet(state)


def _spend(state: GameState, member: Member, move: i64) -> None:
    verb, what = verb_of(move), what_of(move)
    if verb == MOVE:
        movement.move(state, member, what)
    elif verb == CARRY:
        movement.carry(state, member, state.position.counter(counter_of(move)), what)
    elif verb == BUILD:
        movement.build(state, member, what)
    elif verb == TAKE:
        movement.take(state, member, what)
    elif verb == DROP:
        movement.drop(state, member, what)
    else:
        movement.unlock(state, member, what)


def _act(state: GameState, member: Member, move: i64) -> None:
    position = state.position
    verb, what = verb_of(move), what_of(move)
    if verb == ATTACK:
        actions.attack(state, member, position.counter(counter_of(move)), what)
    elif verb == CAGE_IT:
        actions.cage(state, member, position.counter(counter_of(move)))
    elif verb == PROD_IT:
        actions.prod(state, member, position.counter(counter_of(move)))
    elif verb == CATCH:
        actions.catch(state, member, position.counter(counter_of(move)))
    elif verb == CAGE_ANIMAL:
        actions.cage_animal(state, member, position.crew[what])
    elif verb == VENT:
        controls.vent(state, member, what)
    elif verb == FREEZE:
        controls.freeze(state, member, what)
    elif verb == STOW:
        actions.stow(state, member)
    elif verb == INVENTORY:
        actions.inventory(state, member)
    elif verb == ARM:
        controls.arm(state, member)
    elif verb == DISARM:
        controls.disarm(state, member)
    else:
        controls.launch(state, member)
