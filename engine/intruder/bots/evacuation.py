"""Knowing when the fight is lost, the run for the shuttles, and stopping a countdown that nobody wants."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.bots.council import GO, Council
from engine.intruder.bots.odds import CERTAIN, as_chance, as_strength
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import terms
from engine.intruder.rules.controls import has_shuttle
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import COMMAND, ENGINEER, ITEM_KINDS, NOWHERE, OFF, SHUTTLE_ROOM

# Idle turns after which the Intruder is taken to be out of reach for good.
_STALEMATE: Final[i64] = 16


def _is_lost(council: Council) -> bool:
    """Weighs the kills that the crew can expect, as they dwindle, against the Intruders that are left."""
    position = council.position
    if council.idle >= _STALEMATE:
        return True
    if council.task is not None:
        return False
    if council.aims.lateness_loses and council.turns_left() * 200 < council.style.grit * position.intruders:
        return True
    odds = council.now if council.now.lethal or council.must_spare() else council.adult
    strength: i64 = 0
    for member in council.crew:
        strength += as_strength(council.prowess(member, odds))
    to_fetch: i64 = 0
    for lying in position.lying:
        to_fetch = max(to_fetch, council.worth[lying % ITEM_KINDS])
    if position.deaths == 0 and (strength + to_fetch > 0 or council.worth[terms.PROD] > 0):
        return False
    crew: i64 = len(council.crew)
    kills: i64 = 0
    for dead in range(min(crew, council.aims.fatal_deaths - position.deaths)):
        kills += as_chance((strength + to_fetch) * (2 * (crew - dead) - 1) // (2 * crew))
    return kills * CERTAIN <= council.style.grit * position.intruders * odds.danger


def _console(council: Council, member: Member) -> i64:
    bridge, computer = council.nearest(member, terms.COMMAND_ROOM), council.nearest(member, terms.COMPUTER_ROOM)
    if bridge == NOWHERE or computer == NOWHERE:
        return max(bridge, computer)
    return bridge if council.steps(member, bridge) <= council.steps(member, computer) else computer


def _operator(council: Council, arming: bool) -> Member | None:
    """Whoever is nearest to a console, of those who may arm or disarm."""
    best: Member | None = None
    least = FAR
    for member in council.crew:
        if member.role == COMMAND or (not arming and member.role != ENGINEER):
            console = _console(council, member)
            if console != NOWHERE and council.steps(member, console) < least:
                best, least = member, council.steps(member, console)
    return best


def _shuttle_for(council: Council, member: Member, booked: vec[i64]) -> i64:
    """The index, among the shuttle rooms, of the nearest with a seat left, or -1."""
    best: i64 = -1
    least = FAR
    bays = council.routes.of_kind[SHUTTLE_ROOM]
    for index in range(len(bays)):
        if has_shuttle(council.position, bays[index]) and booked[index] < council.position.numbers.shuttle_seats:
            steps = council.steps(member, bays[index])
            if steps < least:
                best, least = index, steps
    return best


def _turns_to_shuttles(council: Council) -> i64:
    """For the last of those who can get to one, or `FAR`."""
    bays = council.routes.of_kind[SHUTTLE_ROOM]
    booked = vec[i64]([0] * len(bays))
    most: i64 = -1
    for member in council.crew:
        index = _shuttle_for(council, member, booked)
        if index >= 0:
            most = max(most, council.turns_for(council.steps(member, bays[index])))
    return FAR if most < 0 else most


def _disarmer(council: Council) -> Member | None:
    member = _operator(council, False)
    turns_left = council.position.numbers.explodes_at - council.position.countdown
    if member is None or council.turns_for(council.steps(member, _console(council, member))) > turns_left:
        return None
    return member


def should_evacuate(council: Council) -> bool:
    position, numbers = council.position, council.position.numbers
    if council.restrictions.evacuate or numbers.launch_past + 1 >= numbers.explodes_at:
        return False
    wanted = council.aims.escape or (not council.aims.endure and _is_lost(council))
    if position.countdown == OFF:
        wanted = wanted and council.turns_left() > numbers.launch_past + 1
        return wanted and _operator(council, True) is not None and _turns_to_shuttles(council) < FAR
    turns = _turns_to_shuttles(council)
    if turns >= FAR:
        return False
    return wanted or (turns + 1 >= numbers.explodes_at - position.countdown and _disarmer(council) is None)


def send_to_shuttles(council: Council) -> None:
    operator = _operator(council, True) if council.position.countdown == OFF else None
    if operator is not None:
        _run_for(council, operator, _console(council, operator))
    bays = council.routes.of_kind[SHUTTLE_ROOM]
    booked = vec[i64]([0] * len(bays))
    for member in council.crew:
        index = _shuttle_for(council, member, booked) if council.is_free(member) else -1
        if index >= 0:
            booked[index] += 1
            _run_for(council, member, bays[index])


def _run_for(council: Council, member: Member, room: i64) -> None:
    position = council.position
    slack = FAR if position.countdown == OFF else position.numbers.explodes_at - position.countdown
    if council.turns_for(council.steps(member, room)) < slack and council.idle < _STALEMATE + 4:
        council.head_for(member, room)
    else:
        council.order(member, room, GO)


def is_fuse_short(council: Council, member: Member) -> bool:
    """Whether he must make for a console now, if the ship is to last the game."""
    fuse = council.position.numbers.explodes_at - council.position.countdown
    way = council.turns_for(council.steps(member, _console(council, member)))
    return fuse < council.turns_left() and way + 1 >= fuse


def send_to_console(council: Council) -> None:
    """To stop the countdown, or to start it so that nobody will panic."""
    if council.position.countdown != OFF:
        member = _disarmer(council)
        if member is not None and (not council.wants_calm() or is_fuse_short(council, member)):
            _run_for(council, member, _console(council, member))
    elif council.wants_calm():
        member = _operator(council, True)
        if member is not None and council.reaches(member, _console(council, member)):
            council.head_for(member, _console(council, member))


def is_time_to_launch(council: Council, bay: i64) -> bool:
    """Not while a seat is empty and someone can still come and take it, unless an Intruder is in the room."""
    position = council.position
    turns_left = position.numbers.explodes_at - position.countdown - 1
    if position.crowd[bay] >= position.numbers.shuttle_seats or council.threat[bay] >= CERTAIN:
        return True
    for member in position.crew:
        is_coming = member.status == terms.ABOARD and position.kind_of(member.room) != SHUTTLE_ROOM
        if is_coming and council.turns_for(council.steps(member, bay)) <= turns_left:
            return False
    return True
