"""The interaction sequence (I15), and the panic that may close it (I20)."""

from mypy_extensions import i64

from engine.intruder.rules import story
from engine.intruder.rules.board import Board, Counter, Member
from engine.intruder.rules.combat import fight
from engine.intruder.rules.counters import counters_in, hide, take_off, turn_up, wander
from engine.intruder.rules.crew import kill, relocate
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.intruders import check_prods, determine_powers
from engine.intruder.rules.terms import ABOARD, ANIMAL, BY_INTRUDER, DUMMY, INTRUDER, NO_ONE, NOWHERE, OFF, is_weapon


def open_interaction(hunt: Hunt) -> None:
    board = hunt.board
    board.meeting_room = NOWHERE
    board.first_newcomer = board.next_number
    meet(hunt)


def meet(hunt: Hunt) -> None:
    """Go on through the rooms that hold crew, in order, until a victim must choose his defence or all are done."""
    board = hunt.board
    while board.victim == NO_ONE:
        intruder = _next_intruder(board)
        if intruder is not None:
            _confront(hunt, intruder)
            continue
        board.meeting_room = _next_room(board)
        if board.meeting_room == NOWHERE:
            return
        board.met = 0
        _search(hunt, board.meeting_room)


def _next_room(board: Board) -> i64:
    first = NOWHERE
    for counter in board.counters:
        room = counter.room
        if board.crowd[room] > 0 and room > board.meeting_room and (first == NOWHERE or room < first):
            first = room
    return first


def _next_intruder(board: Board) -> Counter | None:
    if board.meeting_room != NOWHERE:
        for counter in board.counters:
            if counter.room == board.meeting_room and counter.number > board.met and counter.shows(INTRUDER):
                return counter
    return None


def _search(hunt: Hunt, room: i64) -> None:
    """Face-down counters are turned up, but those that appeared in this interaction (I8). Dummies leave the game."""
    for counter in counters_in(hunt.board, room):
        if counter.number < hunt.board.first_newcomer:
            turn_up(hunt, counter)
        if counter.shows(DUMMY):
            take_off(hunt.board, counter)


def _confront(hunt: Hunt, intruder: Counter) -> None:
    """Steps 1 to 3: roll whether it attacks, draw its victim, and determine all unknown powers, attack or not."""
    board = hunt.board
    board.met = intruder.number
    if not intruder.is_controlled() and board.crowd[intruder.room] > 0:
        hunt.count(hunt.slots.encounters + intruder.room, 1)
        attacks_on = board.life_stage().attacks_on
        die = hunt.roll_for(attacks_on)
        if die <= attacks_on:
            victim = _draw_victim(hunt, intruder.room)
            board.victim = victim.number
            hunt.count(hunt.slots.attacks + intruder.room, 1)
            story.attacks(hunt, intruder, victim, die)
        else:
            story.holds_back(hunt, intruder, die)
    determine_powers(hunt)


def _draw_victim(hunt: Hunt, room: i64) -> Member:
    present = [member for member in hunt.board.crew if member.room == room]
    return present[hunt.chance.between(0, len(present) - 1)]


def why_not_defend(board: Board, member: Member, weapon: i64) -> str:
    if member.number != board.victim:
        return "Only the victim of an Intruder’s attack defends himself (I15)."
    if not is_weapon(weapon) or not member.wields(weapon):
        return "The victim chooses a weapon that he holds (a prod is none), or an improvised one (I15)."
    return ""


def defend(hunt: Hunt, victim: Member, weapon: i64) -> None:
    """Steps 4 and 5: he rolls in the self-defence column. With no result, roll whether the Intruder kills him."""
    board = hunt.board
    intruder = board.counter(board.met)
    if fight(hunt, victim, intruder, weapon, board.numbers.self_defence) == 0:
        kills_on = board.life_stage().kills_on
        die = hunt.roll_for(kills_on)
        story.strikes(hunt, intruder, victim, die, die <= kills_on)
        if die <= kills_on:
            kill(hunt, victim, BY_INTRUDER)
    board.victim = NO_ONE
    if victim.status != ABOARD:
        board.shaken = True
        check_prods(hunt)


def will_panic(board: Board) -> bool:
    """I20: an Intruder's attack in this interaction ended in a death. There is no panic while the countdown runs."""
    return board.shaken and board.numbers.panic and board.countdown == OFF


def close_interaction(hunt: Hunt) -> None:
    board = hunt.board
    if will_panic(board):
        _panic(hunt)
    board.shaken = False
    for member in board.crew:
        member.acted = False


def _panic(hunt: Hunt) -> None:
    """The crew run to the command room, the Intruders hide, animals go to ground, and all face-down counters move."""
    board = hunt.board
    story.announce(hunt, "The crew panic!")
    refuge = board.tables.panic_room
    for member in board.crew:
        if member.status == ABOARD and refuge != NOWHERE and member.room != refuge:
            story.walks(hunt, member, refuge, "runs")
            relocate(board, member, refuge)
    check_prods(hunt)
    for counter in list(board.counters):
        if counter.shows(INTRUDER) and not counter.is_controlled():
            hide(hunt, counter)
        elif counter.shows(ANIMAL):
            counter.face_up = False
    for counter in board.counters:
        if not counter.face_up:
            wander(hunt, counter)
