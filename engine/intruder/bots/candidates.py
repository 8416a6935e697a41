"""What the expert crew may try: styles for the rest of a game, and departures from one for a single turn."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.runtime.chance import Stream
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew.planner import CrewPlanner
from engine.intruder.bots.style import Style
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.terms import ABOARD, CREW_SIDE

_NEVER_WORTH_IT: Final[i64] = 1000 * CERTAIN  # as a style's `fetching` or `building`
_NEVER_WAITS: Final[i64] = CERTAIN  # as its `impatience`
_GLADLY_WAITS: Final[i64] = -150
_LAST_HOPE: Final[i64] = 20  # as its `grit`: the expert fights on while it has this chance
_WILD_WHIM: Final[i64] = 5 * CERTAIN


def lasting_styles(planner: CrewPlanner) -> list[Style]:
    """They differ in kind, so that rollouts can overrule the standard crew's forecast. The first is its own."""
    usual = Style(planner.weights)
    usual.whim, usual.grit, usual.keeps_calm = 0, _LAST_HOPE, planner.preferred.keeps_calm
    hasty, patient = usual.clone(), usual.clone()
    hasty.impatience = _NEVER_WAITS
    patient.impatience = _GLADLY_WAITS
    styles = [usual, hasty, patient]
    if planner.task.domain.can_keep_calm:
        styles.append(usual.clone())
        styles[-1].keeps_calm = not usual.keeps_calm
    if len([goal for goal in planner.task.goals if goal.winner == CREW_SIDE]) > 1:
        hunter, runner = usual.clone(), usual.clone()
        hunter.faith_in_hunt, runner.faith_in_hunt = 4 * CERTAIN, CERTAIN // 4
        styles += [hunter, runner]
    return styles


def _far_from(usual: i64, stream: Stream) -> i64:
    """From an eighth of it to eight times as much."""
    return usual * (1 << stream.below(7)) // 8


def _change_traits(style: Style, stream: Stream) -> None:
    style.whim = _WILD_WHIM
    for _ in range(3):
        trait = stream.below(7)
        if trait == 0:
            style.party = _far_from(style.party, stream)
        elif trait == 1:
            style.young_party = _far_from(style.young_party, stream)
        elif trait == 2:
            style.fetching = _far_from(style.fetching, stream)
        elif trait == 3:
            style.building = _far_from(style.building, stream)
        elif trait == 4:
            style.haul = stream.below(5)
        elif trait == 5:
            style.impatience = _NEVER_WAITS
        else:
            style.quorum = CERTAIN // 2 + stream.below(CERTAIN // 2 + 1)


def _room_near(position: Position, member: Member, stream: Stream) -> i64:
    """The end of an aimless walk that seldom turns back."""
    room = came_from = member.room
    for _ in range(stream.below(position.numbers.points // position.numbers.move_cost + 2)):
        doors = position.tables.rooms[room].doors
        if len(doors) > 0:
            ahead = doors[stream.below(len(doors))]
            came_from, room = room, doors[stream.below(len(doors))] if ahead == came_from else ahead
    return room


def departure(position: Position, lasting: Style, stream: Stream) -> Style:
    """A style for one turn, to come upon a move that the lasting one would never make."""
    style = lasting.clone()
    crew = [member for member in position.crew if member.status == ABOARD]
    member = crew[stream.below(len(crew))]
    kind = stream.below(6)
    if kind == 0:
        _change_traits(style, stream)
    elif kind == 1:
        style.stray, style.stray_room = member.number, _room_near(position, member, stream)
    else:
        suspects = [counter.room for counter in position.counters if suspicion(position, counter) > 0]
        style.muster = _room_near(position, member, stream) if kind < 4 else suspects[stream.below(len(suspects))]
        if stream.below(2) == 0:
            style.fetching = style.building = _NEVER_WORTH_IT
    return style
