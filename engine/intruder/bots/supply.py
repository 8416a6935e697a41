"""Arming the crew: taking, handing over, fetching and building whatever will still work when it is needed."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.bots.council import BUILD_FLAMETHROWER, BUILD_PROD, Council
from engine.intruder.bots.odds import Odds, blend, both, on
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves, terms
from engine.intruder.rules.crew import has_room_for, may_pick_up
from engine.intruder.rules.movement import work_done
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import CAGE, DART, FLAMETHROWER, IMPROVISED, ITEM_KINDS, NOWHERE, PROD, SCIENCE

# The least gain that is worth a point, and what a dart gun is worth to one who can only defend himself with it.
_TRIFLE: Final[i64] = 25
_DART_IN_DEFENCE: Final[i64] = 120
_WANTED: Final[i64] = 500


def _tool_chance(council: Council, odds: Odds, item: i64) -> i64:
    chance = odds.sleeps[DART]
    if item != DART:
        needed = odds.row.prodded_on if item == PROD else (odds.row.caged_awake_on + odds.row.caged_asleep_on) // 2
        chance = on(needed) if council.may_capture() else 0
    return both(chance, council.control_worth(odds))


def _kill_chance(council: Council, weapon: i64) -> i64:
    later = 400 if council.now.lethal and not council.is_biding_time() else 1000
    return blend(council.now.kills[weapon], council.adult.kills[weapon], later)


def worths(council: Council) -> vec[i64]:
    """Each item's worth in empty hands, by the time that it is likely to be used."""
    worth = vec[i64]([0] * ITEM_KINDS)
    for item in range(FLAMETHROWER + 1):
        if terms.is_lethal(item) and not council.must_spare():
            worth[item] = max(0, _kill_chance(council, item) - _kill_chance(council, IMPROVISED))
        elif item == DART or item == PROD or item == CAGE:
            now, grown = _tool_chance(council, council.now, item), _tool_chance(council, council.grown, item)
            worth[item] = (
                _tool_chance(council, council.adult, item) if council.is_biding_time() else blend(now, grown, 400)
            )
    return worth


def _gain(council: Council, member: Member, item: i64, spare: i64) -> i64:
    """What an item adds to him, leaving aside `spare` of those that he holds."""
    worth = council.worth
    if worth[item] == 0 or member.count(item) > spare:
        return 0
    if member.role == SCIENCE and item != PROD and item != CAGE:
        return both(_DART_IN_DEFENCE, council.now.sleeps[DART]) if item == DART else 0
    # He has one action. Before the Intruder is grown, that is a tool's; after, a weapon's if he has one.
    weapon: i64 = 0
    tool: i64 = 0
    if member.load != 0:
        for other in range(FLAMETHROWER + 1):
            if other != item and member.holds(other) and council.cargo(other) == 0:
                if terms.is_lethal(other):
                    weapon = max(weapon, worth[other])
                elif member.role != SCIENCE or other != DART:
                    tool = max(tool, worth[other])
    if terms.is_lethal(item):
        return max(0, worth[item] - weapon)
    if council.now.lethal and member.role != SCIENCE and not council.must_spare():
        tool = max(tool, weapon + council.now.kills[IMPROVISED])
    return max(worth[item] // 5, worth[item] - tool) + (_TRIFLE if member.role == SCIENCE else 0)


def gain(council: Council, member: Member, item: i64) -> i64:
    if not may_pick_up(council.position, member, item) or not has_room_for(council.position, member, item):
        return 0
    return _gain(council, member, item, 0)


def _is_wanted(council: Council, item: i64) -> bool:
    """By the objectives, so that it is not to be dropped or given away."""
    if council.cargo(item) > 0:
        return True
    return council.position.stowed < council.aims.animals and item != FLAMETHROWER and item > PROD


def hand_over(council: Council) -> i64:
    """Drop what is useless, or what another in the room needs more. `pick_up` then gives it to him."""
    position = council.position
    for member in council.crew:
        if member.load == 0 or (position.crowd[member.room] == 1 and member.small + member.large == 1 and member.small):
            continue
        for item in range(FLAMETHROWER + 1):
            if (
                not member.holds(item)
                or _is_wanted(council, item)
                or moves.why_not(position, move_of(moves.DROP, member, item))
            ):
                continue
            if council.worth[item] == 0:
                if position.numbers.drop_cost == 0 and _is_hindrance(council, member, item):
                    return move_of(moves.DROP, member, item)
                continue
            loss = _gain(council, member, item, 1)
            if loss + 2 * _TRIFLE >= council.worth[item]:
                continue
            for other in council.crew:
                can_take = other.room == member.room and other.points >= position.numbers.take_cost
                if can_take and gain(council, other, item) > loss + 2 * _TRIFLE:
                    return move_of(moves.DROP, member, item)
    return END


def _is_hindrance(council: Council, member: Member, item: i64) -> bool:
    if item == PROD:
        for counter in council.position.counters:
            if counter.prodder == member.number:
                return False
    return terms.is_large(item) or not has_room_for(council.position, member, DART)


def pick_up(council: Council) -> i64:
    """Of all that lies at someone's feet, the item that does the most good."""
    position = council.position
    best, most = END, _TRIFLE
    for lying in position.lying:
        room, item = lying // ITEM_KINDS, lying % ITEM_KINDS
        if position.crowd[room] > 0 and council.worth[item] > 0:
            for member in council.crew:
                if member.room == room and member.points >= position.numbers.take_cost:
                    good = gain(council, member, item)
                    if good > most:
                        best, most = move_of(moves.TAKE, member, item), good
    return best


def pick_up_for_others(council: Council) -> i64:
    """Bring spares out of a room that will lock behind him."""
    position = council.position
    for lying in position.lying:
        room, item = lying // ITEM_KINDS, lying % ITEM_KINDS
        if position.crowd[room] > 0 and council.routes.rooms[room].locks and _is_lacking(council, item):
            for member in council.crew:
                if member.room == room and not moves.why_not(position, move_of(moves.TAKE, member, item)):
                    return move_of(moves.TAKE, member, item)
    return END


def _is_lacking(council: Council, item: i64) -> bool:
    lacking: i64 = 0
    for member in council.crew:
        if gain(council, member, item) > 2 * _TRIFLE:
            lacking += 1
        elif member.holds(item) and _gain(council, member, item, 1) < _TRIFLE:
            lacking -= 1
    return lacking > 0


def _is_opened_for(council: Council, member: Member, room: i64) -> bool:
    """He has the key, or someone who has is going there."""
    if council.can_open(1 << member.role, room) or member.room == room:
        return True
    for other in council.crew:
        if council.can_open(1 << other.role, room):
            going = council.goals[other.number] == room and other.room != room
            if going or council.position.is_next_to(other.room, room):
                return True
    return False


def send_for_items(council: Council) -> None:
    """Each item goes to whoever gains the most from it for each turn that he is away."""
    position = council.position
    for lying in position.lying:
        room, item = lying // ITEM_KINDS, lying % ITEM_KINDS
        if council.worth[item] <= council.style.fetching or council.threat[room] > _WANTED:
            continue
        best: Member | None = None
        most = council.style.fetching
        for member in council.crew:
            if council.is_free(member) and member.points > 0:
                good = gain(council, member, item)
                if good > most:
                    steps = council.steps(member, room)
                    # There and back, and a tool may be outgrown on the way.
                    away = council.turns_for(steps + 1) * (2 if terms.is_lethal(item) else 3) - 1
                    if steps < FAR and good // away > most and _is_opened_for(council, member, room):
                        best, most = member, good // away
        if best is not None:
            council.head_for(best, room, item)


def send_to_build(council: Council) -> None:
    if not council.restrictions.build and len(council.routes.of_kind[terms.WORKSHOP]) > 0:
        _staff(council, PROD, BUILD_PROD)
        _staff(council, FLAMETHROWER, BUILD_FLAMETHROWER)


def _staff(council: Council, weapon: i64, errand: i64) -> None:
    position, numbers = council.position, council.position.numbers
    worth = council.worth[weapon] // (1 + position.built[weapon])
    if position.built[weapon] >= numbers.most_built[weapon] or worth <= council.style.building:
        return
    if numbers.build_cost > numbers.points:
        return
    hands: i64 = 0
    for member in council.crew:
        if member.role == terms.ENGINEER and council.is_free(member):
            shop = council.nearest(member, terms.WORKSHOP)
            if shop != NOWHERE:
                left = numbers.turns_to_build[weapon] - work_done(position, shop, weapon) - hands
                away = left + 2 * council.turns_for(council.steps(member, shop))
                if left > 0 and worth > council.style.building * away:
                    council.head_for(member, shop, errand)
                    hands += 1
