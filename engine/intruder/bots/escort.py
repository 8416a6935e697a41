"""Taking a controlled Intruder to a freezer or an airlock: a carrier, a relay ahead of him, and a guard."""

from typing import Final

from mypy_extensions import i64

from engine.intruder.bots.council import BODY, GO, Council
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves, terms
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.terms import NO_ONE, NOWHERE

# A capture scores more than a kill, so a freezer may be this many rooms farther off than an airlock.
_FREEZER_BONUS: Final[i64] = 2
_GUARD_RANGE: Final[i64] = 7


def may_vent(council: Council) -> bool:
    position = council.position
    if position.stage > council.style.vents_until and position.unknown_powers > 0 and council.is_biding_time():
        return False
    return not council.must_spare() and not council.position.has_power(terms.FAST_REFLEXES)


def destination(council: Council, intruder: Counter) -> i64:
    """Where to take it, or `NOWHERE` if it is better killed where it is."""
    keys, numbers = council.all_keys(), council.position.numbers
    can_kill = council.now.lethal and not council.must_spare() and keys != 1 << terms.SCIENCE
    if not council.may_capture() or numbers.carry_cost > numbers.points or (can_kill and council.is_weary()):
        return NOWHERE
    best = NOWHERE
    least = council.style.haul + 1 if can_kill else FAR
    for room in council.routes.of_kind[terms.FREEZER]:
        steps = council.routes.to(room, keys)[intruder.room]
        if steps < least and council.can_open(keys, room):
            best, least = room, steps
    if may_vent(council):
        least = min(least, 2) if can_kill and best == NOWHERE else least - _FREEZER_BONUS
        for room in council.routes.of_kind[terms.AIRLOCK]:
            steps = council.routes.to(room, keys)[intruder.room]
            if steps < least and council.can_open(keys, room):
                best, least = room, steps
    return best


def _needs_his_points(position: Position, member: Member, intruder: Counter) -> bool:
    """A prodder who could not both unlock and carry leaves the lock to another."""
    numbers = position.numbers
    return member.number == intruder.prodder and 0 <= member.points - numbers.carry_cost < numbers.unlock_cost


def carry(council: Council) -> i64:
    """The next step of any relay, its prodder first."""
    position = council.position
    for intruder in position.counters:
        if not intruder.is_controlled():
            continue
        goal = destination(council, intruder)
        room = NOWHERE if goal == NOWHERE else council.routes.step(intruder.room, goal, council.all_keys())
        if room == NOWHERE:
            continue
        carrier: Member | None = None
        for member in council.crew:
            if not _needs_his_points(position, member, intruder) and not moves.why_not(
                position, move_of(moves.UNLOCK, member, room)
            ):
                return move_of(moves.UNLOCK, member, room)
            if not moves.why_not(position, move_of(moves.CARRY, member, room, intruder.number)) and (
                carrier is None or member.number == intruder.prodder
            ):
                carrier = member
        if carrier is not None:
            council.idle = 0
            return move_of(moves.CARRY, carrier, room, intruder.number)
    return END


def post_escorts(council: Council) -> None:
    """Carrying takes a whole turn, so fresh carriers wait in the rooms ahead. The rest keep it company."""
    for intruder in council.position.counters:
        goal = destination(council, intruder) if intruder.is_controlled() else NOWHERE
        if goal == NOWHERE or goal == intruder.room:
            continue
        if intruder.prodder != NO_ONE:
            council.order(council.position.crew[intruder.prodder], intruder.room, GO)
        room = intruder.room
        while room != goal and room != NOWHERE and _man_post(council, room):
            room = council.routes.step(room, goal, council.all_keys()) if intruder.asleep or intruder.caged else goal
        for member in council.crew:
            if council.is_free(member) and council.steps(member, intruder.room) <= _GUARD_RANGE:
                if council.reaches(member, intruder.room):
                    council.order(member, intruder.room, GO)
                else:
                    council.head_for(member, intruder.room)


def post_relay(council: Council, quarry: i64) -> None:
    """Before it is taken, those with nothing to subdue it with line the way from its room to the nearest freezer."""
    keys = council.all_keys()
    goal, least = NOWHERE, FAR
    for freezer in council.routes.of_kind[terms.FREEZER]:
        steps = council.routes.to(freezer, keys)[quarry]
        if steps < least:
            goal, least = freezer, steps
    room = NOWHERE if goal == NOWHERE else council.routes.step(quarry, goal, keys)
    while room != goal and room != NOWHERE and council.threat[room] == 0 and _post_bystander(council, room):
        room = council.routes.step(room, goal, keys)


def _post_bystander(council: Council, room: i64) -> bool:
    for member in council.crew:
        if council.is_free(member) and council.strengths[member.number] <= BODY and council.reaches(member, room):
            council.order(member, room, GO)
            return True
    return False


def _man_post(council: Council, room: i64) -> bool:
    best: Member | None = None
    for member in council.crew:
        if council.goals[member.number] == room and member.points == 0:
            council.order(member, room, GO)
            return True
        can_come = council.is_free(member) and council.reaches(member, room)
        if can_come and (best is None or council.strengths[member.number] < council.strengths[best.number]):
            best = member
    if best is not None:
        council.order(best, room, GO)
    return best is not None
