"""The pieces in each room, of a set-up or a position, and how they are arranged there."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from designer.intruder.draw.art import Look, item_look, role_look
from designer.intruder.draw.names import counted, crew_mark, name_mark
from engine.intruder.rules.view import CounterView, IntruderView, MemberView
from engine.intruder.scenario import roster
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.wording import item_title

# How many counters a room shows before like ones are stacked.
_MOST = 12
_WIDTH = 110.0  # between a room's walls
# With more, there are three rows, and the room's name makes way.
CROWD = 6
# Up to how many counters, in how many rows, how large, how far apart the rows are, and how far below the room's middle.
# In a crowd they overlap, rather than shrink until they cannot be read.
_ARRANGEMENTS = ((2, 1, 46, 0, 21), (3, 1, 38, 0, 21), (CROWD, 2, 38, 33, 18), (_MOST, 3, 34, 26, 10))


class Piece(NamedTuple):
    """One counter, or a stack. `keys` are indexes into the scenario's lists or, in a position, ids."""

    look: Look
    keys: tuple[int | str, ...]


class Token(NamedTuple):
    """A piece as it lies, measured from its room's middle."""

    piece: Piece
    x: float
    y: float
    side: float


Contents = dict[str, list[Piece]]


def set_up(scenario: Scenario) -> Contents:
    rooms: Contents = defaultdict(list)
    for index, counter in enumerate(scenario.counters):
        look = Look("counter", counter.kind or "", counter.face_up, mark=name_mark(counter.name))
        rooms[counter.room].append(Piece(look, (index,)))
    for index, member in enumerate(scenario.crew):
        look = role_look(scenario.rules, member.role)._replace(mark=crew_mark(member.id), holds=len(member.items))
        rooms[member.room].append(Piece(look, (index,)))
    lying: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, item in enumerate(scenario.items):
        lying[item.room, item.kind].append(index)
    for (room, kind), indexes in lying.items():
        rooms[room].append(Piece(item_look(scenario.rules, kind)._replace(number=len(indexes)), tuple(indexes)))
    return dict(rooms)


def people(scenario: Scenario, position: IntruderView) -> dict[str, CrewMember]:
    """By id, all who have been aboard. A players' copy knows only the role of one whom a secret effect brought."""
    known = {person.id: person for person in roster.everyone(scenario)}
    return {
        crew_id: known.get(crew_id) or CrewMember(id=crew_id, role=seen["role"], room="unknown")
        for crew_id, seen in position["crew"].items()
    }


def belongings(rules: Rules, position: IntruderView, room: str, holder: str | None = None) -> list[str]:
    """The names and the uses left of what he holds or, with no `holder`, of what lies in the room."""
    worn = [each for each in position.get("worn", ()) if (each["room"], each["holder"]) == (room, holder)]
    notes = [f"{item_title(rules, each['item'])}: {counted(each['uses'], 'use')} left" for each in worn]
    return notes + [
        f"{name}, {seen['state']}"
        for name, seen in position.get("named", {}).items()
        if (seen["room"], seen["holder"]) == (room, holder) and seen["state"] in ("held", "caged")
    ]


def counter_look(seen: CounterView) -> Look:
    mark, wounds = name_mark(seen.get("name", "")), seen.get("wounds", 0)
    return Look("counter", seen["kind"] or "", seen["face_up"], seen["control"] or "", mark, wounds=wounds)


def crew_look(rules: Rules, crew_id: str, seen: MemberView) -> Look:
    return role_look(rules, seen["role"])._replace(mark=crew_mark(crew_id), holds=sum(seen["items"].values()))


def in_play(rules: Rules, position: IntruderView) -> Contents:
    rooms: Contents = defaultdict(list)
    for counter_id, counter in position["counters"].items():
        rooms[counter["room"]].append(Piece(counter_look(counter), (counter_id,)))
    for crew_id, member in position["crew"].items():
        if member["status"] == "aboard":
            rooms[member["room"]].append(Piece(crew_look(rules, crew_id, member), (crew_id,)))
    for room, kinds in position["items"].items():
        rooms[room] += [Piece(item_look(rules, kind)._replace(number=n), (kind,)) for kind, n in kinds.items()]
    return dict(rooms)


def _stacked(pieces: tuple[Piece, ...], family: str) -> tuple[Piece, ...]:
    stacks: dict[Look | Piece, list[Piece]] = defaultdict(list)
    for piece in pieces:
        stacks[piece.look._replace(mark="", holds=0) if piece.look.family == family else piece].append(piece)
    return tuple(
        Piece(look._replace(number=len(stack)), tuple(key for piece in stack for key in piece.keys))
        if isinstance(look, Look) and len(stack) > 1
        else stack[0]
        for look, stack in stacks.items()
    )


def _thinned(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """Stacks like counters, then heaps the items, and last stacks the crew, who matter most."""
    if len(pieces) > _MOST:
        pieces = _stacked(pieces, "counter")
    if len(pieces) - Counter(piece.look.family for piece in pieces)["item"] >= _MOST < len(pieces):
        pieces = _stacked(pieces, "crew")
    if len(pieces) > _MOST:
        rest = sum(piece.look.number for piece in pieces[_MOST - 1 :])
        pieces = (*pieces[: _MOST - 1], Piece(Look("more", "", number=rest), ()))
    return pieces


@lru_cache(maxsize=2048)
def arranged(pieces: tuple[Piece, ...]) -> tuple[Token, ...]:
    if not pieces:
        return ()
    pieces = _thinned(pieces)
    rows, side, drop, middle = next(rest for most, *rest in _ARRANGEMENTS if len(pieces) <= most)
    across = -(-len(pieces) // rows)
    pitch = min(side + 4, (_WIDTH - side) / max(1, across - 1))
    tokens = []
    for index, piece in enumerate(pieces):
        row, column = divmod(index, across)
        in_row = min(across, len(pieces) - row * across)
        tokens.append(Token(piece, (column - (in_row - 1) / 2) * pitch, middle + (row - (rows - 1) / 2) * drop, side))
    return tuple(tokens)
