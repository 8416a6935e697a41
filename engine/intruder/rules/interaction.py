"""The interaction sequence (I15), and the panic that may close it (I20)."""

from typing import final

from mypy_extensions import i64

from engine.intruder.rules import narration
from engine.intruder.rules.combat import fight
from engine.intruder.rules.counters import counters_in, hide, take_off, turn_up, wander
from engine.intruder.rules.crew import kill, relocate
from engine.intruder.rules.intruders import check_prods, determine_powers
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, ANIMAL, BY_INTRUDER, DUMMY, INTRUDER, NO_ONE, NOWHERE, OFF, is_weapon
from engine.intruder.rules.verb import UNDER_ATTACK, Verb, Weapon


def open_interaction(state: GameState) -> None:
    position = state.position
    position.meeting_room = NOWHERE
    position.first_newcomer = position.next_number
    meet(state)


def meet(state: GameState) -> None:
    """Go on through the rooms that hold crew, in order, until a victim must choose his defence or all are done."""
    position = state.position
    while position.victim == NO_ONE:
        intruder = _next_intruder(position)
        if intruder is not None:
            _confront(state, intruder)
            continue
        position.meeting_room = _next_room(position)
        if position.meeting_room == NOWHERE:
            return
        position.met = 0
        _search(state, position.meeting_room)


def _next_room(position: Position) -> i64:
    first = NOWHERE
    for counter in position.counters:
        room = counter.room
        if position.crowd[room] > 0 and room > position.meeting_room and (first == NOWHERE or room < first):
            first = room
    return first


def _next_intruder(position: Position) -> Counter | None:
    if position.meeting_room != NOWHERE:
        for counter in position.counters:
            if counter.room == position.meeting_room and counter.number > position.met and counter.shows(INTRUDER):
                return counter
    return None


def _search(state: GameState, room: i64) -> None:
    """Face-down counters are turned up, but those that appeared in this interaction (I8). Dummies leave the game."""
    for counter in counters_in(state.position, room):
        if counter.number < state.position.first_newcomer:
            turn_up(state, counter)
        if counter.shows(DUMMY):
            take_off(state.position, counter)


def _confront(state: GameState, intruder: Counter) -> None:
    """Steps 1 to 3: roll whether it attacks, draw its victim, and determine all unknown powers, attack or not."""
    position = state.position
    position.met = intruder.number
    if not intruder.is_controlled() and position.crowd[intruder.room] > 0:
        state.count(state.slots.encounters + intruder.room, 1)
        attacks_on = position.life_stage().attacks_on
        die = state.roll_for(attacks_on)
        if die <= attacks_on:
            victim = _draw_victim(state, intruder.room)
            position.victim = victim.number
            state.count(state.slots.attacks + intruder.room, 1)
            narration.attacks(state, intruder, victim, die)
        else:
            narration.holds_back(state, intruder, die)
    determine_powers(state)


def _draw_victim(state: GameState, room: i64) -> Member:
    present = [member for member in state.position.crew if member.room == room]
    return present[state.chance.between(0, len(present) - 1)]


@final
class Defend(Verb):
    def __init__(self) -> None:
        super().__init__("defend CREW WEAPON", UNDER_ATTACK, Weapon())

    def why_not(self, position: Position, member: Member, weapon: i64, target: i64) -> str | None:
        if member.number != position.victim:
            return "Only the victim of an Intruder’s attack defends himself (I15)."
        if not is_weapon(weapon) or not member.wields(weapon):
            return "The victim chooses a weapon that he holds (a prod is none), or an improvised one (I15)."
        return None

    def apply(self, state: GameState, victim: Member, weapon: i64, target: i64) -> None:
        """Steps 4 and 5: he rolls in the self-defence column. With no result, roll whether the Intruder kills him."""
        position = state.position
        intruder = position.counter(position.met)
        if fight(state, victim, intruder, weapon, position.numbers.self_defence) == 0:
            kills_on = position.life_stage().kills_on
            die = state.roll_for(kills_on)
            narration.strikes(state, intruder, victim, die, die <= kills_on)
            if die <= kills_on:
                kill(state, victim, BY_INTRUDER)
        position.victim = NO_ONE
        if victim.status != ABOARD:
            position.shaken = True
            check_prods(state)


def will_panic(position: Position) -> bool:
    """I20: an Intruder's attack in this interaction ended in a death. There is no panic while the countdown runs."""
    return position.shaken and position.numbers.panic and position.countdown == OFF


def close_interaction(state: GameState) -> None:
    position = state.position
    if will_panic(position):
        _panic(state)
    position.shaken = False
    for member in position.crew:
        member.acted = False


def _panic(state: GameState) -> None:
    """The crew run to the command room, the Intruders hide, animals go to ground, and all face-down counters move."""
    position = state.position
    narration.announce(state, "The crew panic!")
    refuge = position.tables.panic_room
    for member in position.crew:
        if member.status == ABOARD and refuge != NOWHERE and member.room != refuge:
            narration.walks(state, member, refuge, "runs")
            relocate(position, member, refuge)
    check_prods(state)
    for counter in list(position.counters):
        if counter.shows(INTRUDER) and not counter.is_controlled():
            hide(state, counter)
        elif counter.shows(ANIMAL):
            counter.face_up = False
    for counter in position.counters:
        if not counter.face_up:
            wander(state, counter)
