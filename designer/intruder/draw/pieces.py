"""The pieces in each room, of a set-up or a position, and how they are arranged there."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from designer.intruder.draw.art import Look
from designer.intruder.draw.names import crew_mark
from engine.intruder.rules.view import CounterView, IntruderView, MemberView
from engine.intruder.scenario.model import Scenario

# How many counters a room shows before like ones are stacked.
_MOST = 12
_WIDTH = 106.0
# Up to how many counters, in how many rows, how large, and how far below the room's middle.
_ARRANGEMENTS = ((2, 1, 44, 21), (3, 1, 36, 21), (6, 2, 31, 19), (8, 2, 27, 19), (_MOST, 3, 26, 11))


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
        rooms[counter.room].append(Piece(Look("counter", counter.kind or "", counter.face_up), (index,)))
    for index, member in enumerate(scenario.crew):
        look = Look("crew", member.role, mark=crew_mark(member.id), holds=len(member.items))
        rooms[member.room].append(Piece(look, (index,)))
    lying: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, item in enumerate(scenario.items):
        lying[item.room, item.kind].append(index)
    for (room, kind), indexes in lying.items():
        rooms[room].append(Piece(Look("item", kind, number=len(indexes)), tuple(indexes)))
    return dict(rooms)


def counter_look(seen: CounterView) -> Look:
    return Look("counter", seen["kind"] or "", seen["face_up"], seen["control"] or "")


def crew_look(crew_id: str, seen: MemberView) -> Look:
    return Look("crew", seen["role"], mark=crew_mark(crew_id), holds=sum(seen["items"].values()))


def in_play(position: IntruderView) -> Contents:
    rooms: Contents = defaultdict(list)
    for counter_id, counter in position["counters"].items():
        rooms[counter["room"]].append(Piece(counter_look(counter), (counter_id,)))
    for crew_id, member in position["crew"].items():
        if member["status"] == "aboard":
            rooms[member["room"]].append(Piece(crew_look(crew_id, member), (crew_id,)))
    for room, kinds in position["items"].items():
        rooms[room] += [Piece(Look("item", kind, number=number), (kind,)) for kind, number in kinds.items()]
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
    rows, side, middle = next(rest for most, *rest in _ARRANGEMENTS if len(pieces) <= most)
    across = -(-len(pieces) // rows)
    pitch = min(side + 4, _WIDTH / across)
    tokens = []
    for index, piece in enumerate(pieces):
        row, column = divmod(index, across)
        in_row = min(across, len(pieces) - row * across)
        tokens.append(Token(piece, (column - (in_row - 1) / 2) * pitch, middle + (row - (rows - 1) / 2) * side, side))
    return tuple(tokens)
