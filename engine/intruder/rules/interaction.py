"""The interaction sequence (I15), and the panic that may close it (I20)."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.combat import fight, strike_down, take_bonus
from engine.intruder.rules.counters import counters_in, hide, take_off, turn_up
from engine.intruder.rules.crew import relocate
from engine.intruder.rules.intruders import check_prods, determine_powers
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.stalking import slip_away, wander
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ABOARD, ANIMAL, BY_INTRUDER, DUMMY, INTRUDER, NO_ONE, NOWHERE, OFF
from engine.intruder.rules.verb import UNDER_ATTACK, Verb, Weapon, why_not_using


def open_interaction(state: GameState) -> None:
    position = state.position
    position.meeting_room = NOWHERE
    position.first_newcomer = position.next_number
    meet(state)


def meet(state: GameState) -> None:
    """Go on through the rooms that hold crew, in order, until a victim must choose his defence or all are done."""
    position = state.position
    while position.victim == NO_ONE:
        if position.attacks_left > 0 or position.victims_left > 0:
            _attack_again(state)
            continue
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
    is_free = not intruder.is_controlled() and position.crowd[intruder.room] > 0
    if is_free:
        state.count(state.slots.encounters + intruder.room, 1)
        _roll_to_attack(state, intruder)
    determine_powers(state)
    if is_free:
        position.attacks_left = position.traits.extra_attacks
        _count_victims(position)


def _roll_to_attack(state: GameState, intruder: Counter) -> None:
    attacks_on = state.position.life_stage().attacks_on
    die = state.roll_for(attacks_on)
    if die <= attacks_on:
        _draw_victim(state, intruder, [each for each in state.position.crew if each.room == intruder.room], die)
    else:
        narration.holds_back(state, intruder, die)


def _draw_victim(state: GameState, intruder: Counter, present: list[Member], die: i64) -> None:
    victim = present[state.chance.between(0, len(present) - 1)]
    state.position.victim = victim.number
    state.count(state.slots.attacks + intruder.room, 1)
    narration.attacks(state, intruder, victim, die)


def _count_victims(position: Position) -> None:
    if position.victim != NO_ONE and position.traits.extra_victims > 0:
        position.victims_left, position.struck = position.traits.extra_victims, vec[i64]([position.victim])


def _attack_again(state: GameState) -> None:
    """I27: an attack's extra victims, each another, and then its extra attacks, while it is free and has prey."""
    position, room = state.position, state.position.meeting_room
    still_there = [each for each in counters_in(position, room) if each.number == position.met]
    if not still_there or still_there[0].is_controlled() or position.crowd[room] == 0:
        position.attacks_left = position.victims_left = 0
    elif position.victims_left > 0:
        position.victims_left -= 1
        others = [each for each in position.crew if each.room == room and each.number not in position.struck]
        if others:
            _draw_victim(state, still_there[0], others, 0)
            position.struck = append(position.struck[:], position.victim)
    else:
        position.attacks_left -= 1
        _roll_to_attack(state, still_there[0])
        _count_victims(position)


@final
class Defend(Verb):
    def __init__(self) -> None:
        super().__init__("defend CREW WEAPON", UNDER_ATTACK, Weapon())

    def why_not(self, position: Position, member: Member, weapon: i64, target: i64) -> str | None:
        if member.number != position.victim:
            return "Only the victim of an Intruder’s attack defends himself (I15)."
        if not position.tables.items[weapon].is_weapon or not (weapon == terms.IMPROVISED or member.holds(weapon)):
            return "The victim chooses a weapon that he holds (a prod is none), or an improvised one (I15)."
        return None if member.wields(weapon) else why_not_using(member, weapon)

    def apply(self, state: GameState, victim: Member, weapon: i64, target: i64) -> None:
        """Steps 4 and 5: he rolls in the self-defence column. With no result, roll whether the Intruder kills him."""
        position = state.position
        intruder = position.counter(position.met)
        result = fight(state, victim, intruder, weapon, terms.TO_DEFEND)
        if result & terms.COWERS:
            position.attacks_left = position.victims_left = 0
        if result == 0:
            kills_on = position.life_stage().kills_on - take_bonus(state, victim, terms.TO_SURVIVE)
            die = state.roll_for(kills_on)
            narration.strikes(state, intruder, victim, die, die <= kills_on)
            if die <= kills_on:
                strike_down(state, victim, BY_INTRUDER)
        position.victim = NO_ONE
        if victim.status != ABOARD:
            position.shaken = True
        check_prods(state)


def will_panic(position: Position) -> bool:
    """I20: an Intruder's attack in this interaction ended in a death. There is no panic while the countdown runs."""
    numbers = position.numbers
    return position.shaken and numbers.panic and (position.countdown == OFF or not numbers.countdown_stops_panic)


def close_interaction(state: GameState) -> None:
    position = state.position
    if will_panic(position):
        _panic(state)
    if position.numbers.slips_away_on > 0:
        for counter in position.counters[:]:
            has_fought, counter.has_fought = counter.has_fought, False
            if has_fought and counter.shows(INTRUDER) and not counter.is_controlled():
                slip_away(state, counter)
    position.shaken = False
    for member in position.crew:
        member.acted = member.has_boarded = False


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
    for counter in position.counters[:]:
        if not counter.face_up:
            counter.has_fought = False
            wander(state, counter, 0)
