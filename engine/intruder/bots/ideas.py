"""What the expert crew may try: doctrines for the rest of a game, and departures from them for one turn."""

from typing import Final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.intruder.bots.aims import Aims
from engine.intruder.bots.council import suspicion
from engine.intruder.bots.style import Style
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import ABOARD

# As a style's `fetching` or `building`: no errand is worth it.
_NEVER: Final[i64] = 1000


def _dogged(party: i64, quorum: i64, shy: i64, builds: bool) -> Style:
    """Fights on while there is any hope."""
    style = Style()
    style.grit, style.whim = 100, 0
    style.party, style.quorum, style.shy = party, quorum, shy
    if not builds:
        style.building = _NEVER
    return style


def doctrines(tables: Tables, aims: Aims) -> list[Style]:
    """Ways to play the rest of a game that differ in kind."""
    hatched: i64 = 1 << 1
    young: i64 = (1 << tables.numbers.lethal_from_stage) - hatched
    growing: i64 = (1 << len(tables.stages)) - hatched

    usual = _dogged(Style().party, Style().quorum, 0, True)
    hasty = _dogged(800, 600, young & ~hatched, False)
    hasty.young_party, hasty.zeal = 300, 1000
    calm = _dogged(800, 800, 0, True)
    calm.keeps_calm = True
    massed = _dogged(4000, 1000, young & ~hatched, False)
    wary = _dogged(1500, 800, young, False)
    wary.is_cautious, wary.fetching = True, 25
    # One that is first met full-grown has had no growth at which to multiply (I8).
    patient = _dogged(4000, 1000, growing, False)
    patient.is_cautious, patient.stalks, patient.vents_until = True, False, 1
    found = [usual, hasty, calm, massed, wary, patient]
    if aims.animals > 0 or len(aims.tasks) > 0:
        for style in [usual, calm, massed]:
            hunter = style.clone()
            hunter.is_dutiful = False
            found.append(hunter)
    return found


def _far_from(usual: i64, luck: Stream) -> i64:
    return usual * (1 << luck.below(7)) // 8


def _change_traits(style: Style, luck: Stream) -> None:
    usual = Style()
    style.whim = 5000
    for _ in range(3):
        trait = luck.below(7)
        if trait == 0:
            style.party = _far_from(usual.party, luck)
        elif trait == 1:
            style.young_party = _far_from(usual.young_party, luck)
        elif trait == 2:
            style.fetching = _far_from(usual.fetching, luck)
        elif trait == 3:
            style.building = _far_from(usual.building, luck)
        elif trait == 4:
            style.haul = luck.below(5)
        elif trait == 5:
            style.shy = 0
        else:
            style.quorum = 500 + 100 * luck.below(6)


def _room_near(position: Position, member: Member, luck: Stream) -> i64:
    """The end of an aimless walk that seldom turns back."""
    room = came_from = member.room
    for _ in range(luck.below(position.numbers.points // position.numbers.move_cost + 2)):
        doors = position.tables.rooms[room].doors
        if len(doors) > 0:
            ahead = doors[luck.below(len(doors))]
            came_from, room = room, doors[luck.below(len(doors))] if ahead == came_from else ahead
    return room


def departure(position: Position, doctrine: Style, luck: Stream) -> Style:
    """A style for one turn, to come upon a move that the doctrine itself would never make."""
    style = doctrine.clone()
    crew = [member for member in position.crew if member.status == ABOARD]
    member = crew[luck.below(len(crew))]
    kind = luck.below(6)
    if kind == 0:
        _change_traits(style, luck)
    elif kind == 1:
        style.stray, style.stray_room = member.number, _room_near(position, member, luck)
    else:
        suspects = [counter.room for counter in position.counters if suspicion(position, counter) > 0]
        style.muster = _room_near(position, member, luck) if kind < 4 else suspects[luck.below(len(suspects))]
        if luck.below(2) == 0:
            style.fetching = style.building = _NEVER
    return style
