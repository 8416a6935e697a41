"""The crew's choices in an interaction. An Intruder's powers are known by now, so the tables give exact odds."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.bots.council import Council, suspicion
from engine.intruder.bots.escort import destination, may_vent
from engine.intruder.bots.evacuation import is_fuse_short, is_time_to_launch
from engine.intruder.bots.missions import animal_chore
from engine.intruder.bots.odds import CERTAIN, both, on
from engine.intruder.rules import moves, terms
from engine.intruder.rules.actions import caged_on, may_attack_with
from engine.intruder.rules.combat import result_of
from engine.intruder.rules.interaction import will_panic
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Counter, Member
from engine.intruder.rules.terms import ABOARD, GAS, IMPROVISED, INTRUDER, NO_ONE, NOWHERE, OFF

# Beside a kill at 1000.
_LIFE: Final[i64] = 900
_GAS_CANISTER: Final[i64] = 30


def _worth(council: Council, table: vec[i64], weapon: i64, kill: i64, sleep: i64, nothing: i64) -> i64:
    """The mean worth of a roll with a weapon, given the worth of each result."""
    total: i64 = 0
    for die in range(1, 7):
        result = result_of(council.position, table, weapon, die)
        if result & terms.KILLED:
            total += kill
        elif result & terms.ASLEEP:
            total += sleep
        elif result == 0:
            total += nothing
        if result & terms.CREW_KILLED:
            total -= _life_worth(council)
    return total // 6 - (_canister_worth(council) if weapon == GAS else 0)


def _canister_worth(council: Council) -> i64:
    """Dear, if the objectives want every one that the crew still hold."""
    held: i64 = 0
    for member in council.crew:
        held += member.count(GAS)
    return CERTAIN // 3 if 0 < held == council.cargo(GAS) else _GAS_CANISTER


def _life_worth(council: Council) -> i64:
    position = council.position
    return 10 * CERTAIN if position.deaths + 1 >= min(len(position.crew), council.aims.fatal_deaths) else _LIFE


def _kill_worth(council: Council) -> i64:
    return -10 * CERTAIN if council.must_spare() else CERTAIN


def defence(council: Council) -> i64:
    position = council.position
    victim = position.crew[position.victim]
    sleep = council.control_worth(council.now) // 2
    nothing = -both(_life_worth(council), on(position.life_stage().kills_on))
    best, most = IMPROVISED, -100 * CERTAIN
    for weapon in range(IMPROVISED + 1):
        if terms.is_weapon(weapon) and victim.wields(weapon):
            worth = _worth(council, position.numbers.self_defence, weapon, _kill_worth(council), sleep, nothing)
            if worth > most:
                best, most = weapon, worth
    return move_of(moves.DEFEND, victim, best)


def _is_for_taking(council: Council, intruder: Counter) -> bool:
    """Whether to try for control and not for a kill. A panic would leave a grown one unguarded."""
    if not council.now.lethal or council.must_spare():
        return True
    return not will_panic(council.position) and destination(council, intruder) != NOWHERE


def _against(council: Council, intruder: Counter) -> i64:
    """The best action against it. Those that spend nothing, or help the next, come first."""
    position = council.position
    taking = _is_for_taking(council, intruder)
    if taking and intruder.is_controlled() and council.now.lethal:
        kill = min(0, _kill_worth(council))
    else:
        kill = _kill_worth(council)
    hold = 0 if intruder.caged else CERTAIN + 100 if taking else council.control_worth(council.now)
    best = END
    first: i64 = 0
    for member in position.crew:
        if member.room != intruder.room or member.acted:
            continue
        choice, rank = END, first
        most: i64 = 0
        for weapon in range(IMPROVISED + 1):
            is_allowed = member.role != terms.SCIENCE and terms.is_weapon(weapon) and may_attack_with(position, weapon)
            if is_allowed and member.wields(weapon):
                worth = _worth(council, position.numbers.crew_action, weapon, kill, 0 if intruder.asleep else hold, 0)
                if worth > most:
                    choice, most = move_of(moves.ATTACK, member, weapon, intruder.number), worth
                    rank = (5 if taking else 2) if weapon == terms.DART else 3 if weapon == GAS else 4
        if council.may_capture():
            worth = both(on(caged_on(position, intruder)), hold)
            if worth > most and not moves.why_not(position, move_of(moves.CAGE_IT, member, 0, intruder.number)):
                choice, most, rank = move_of(moves.CAGE_IT, member, 0, intruder.number), worth, 2
            worth = both(on(position.life_stage().prodded_on), hold) if intruder.prodder == NO_ONE else 0
            if worth > most and not moves.why_not(position, move_of(moves.PROD_IT, member, 0, intruder.number)):
                choice, rank = move_of(moves.PROD_IT, member, 0, intruder.number), 1
        if choice != END and rank > first:
            best, first = choice, rank
    return best


def _switch(council: Council, counter: Counter) -> i64:
    """Vent or freeze the room of a counter that may be an Intruder, if none of the crew is inside."""
    position = council.position
    room = counter.room
    if position.kind_of(room) < terms.FREEZER or position.crowd[room] > 0 or suspicion(position, counter) == 0:
        return END
    verb = moves.FREEZE if position.kind_of(room) == terms.FREEZER else moves.VENT
    if verb == moves.FREEZE and not council.may_capture():
        return END
    # One with fast reflexes clings on, but it is shown and its decoys are gone.
    if verb == moves.VENT and (counter.face_up if position.has_power(terms.FAST_REFLEXES) else not may_vent(council)):
        return END
    for member in position.crew:
        if member.status == ABOARD and not member.acted and position.is_next_to(member.room, room):
            return move_of(verb, member, room)
    return END


def _duty(council: Council, member: Member) -> i64:
    position = council.position
    kind = position.kind_of(member.room)
    verb = END
    if kind == terms.COMMAND_ROOM or kind == terms.COMPUTER_ROOM:
        verb = moves.ARM if council.evacuating else moves.DISARM
        if not council.evacuating and council.wants_calm():
            verb = moves.ARM if position.countdown == OFF else moves.DISARM if is_fuse_short(council, member) else END
    elif kind == terms.SHUTTLE_ROOM and council.evacuating and position.countdown != OFF:
        verb = moves.LAUNCH if is_time_to_launch(council, member.room) else END
    elif kind == terms.LAB:
        verb = moves.INVENTORY  # each counter out of the box is one decoy fewer
    return move_of(verb, member) if verb != END and not moves.why_not(position, move_of(verb, member)) else END


def action(council: Council) -> i64:
    position = council.position
    for counter in position.counters:
        if position.crowd[counter.room] > 0 and counter.shows(INTRUDER):
            move = _against(council, counter)
        else:
            move = _switch(council, counter)
        if move != END:
            return move
    for member in position.crew:
        if member.status == ABOARD and not member.acted:
            move = END
            if council.aims.animals > 0 or member.large > 0:
                move = animal_chore(council, member)
            if move == END and position.phase == terms.SECOND_INTERACTION:
                move = _duty(council, member)
            if move != END:
                return move
    return END
