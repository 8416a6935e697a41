"""Moving, turning and deleting what is selected."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from engine.core.edits import Refused
from engine.core.references import with_references
from engine.intruder.edits.pieces import change, piece_lists
from engine.intruder.edits.rooms import without_dead_exits, without_loose_ends
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import CELL, Deck, Spot, rings, tidy
from engine.intruder.scenario.layout import placed, positions
from engine.intruder.scenario.model import Scenario

T = TypeVar("T")


def _without(things: tuple[T, ...], indexes: Collection[int]) -> tuple[T, ...]:
    return tuple(thing for index, thing in enumerate(things) if index not in indexes)


def delete(scenario: Scenario, selection: Selection) -> Scenario:
    """With a room go its links, its pieces, and the parts of objectives that name any of these."""
    return without_loose_ends(_deleted(scenario, selection), scenario)


def _deleted(scenario: Scenario, selection: Selection) -> Scenario:
    lists: dict[str, object] = {"links": _without(scenario.links, selection.links)}
    for name, pieces in piece_lists(scenario).items():
        lists[name] = _without(pieces, selection.pieces[name])
    if gone := selection.rooms:
        rest = placed(scenario).replace(**lists)
        rest = rest.replace(rooms=tuple(room for room in rest.rooms if room.id not in gone))
        return without_dead_exits(with_references(rest, "room", lambda room: None if room in gone else room))
    return without_dead_exits(scenario.replace(**lists)) if selection.links else scenario.replace(**lists)


def move_pieces(scenario: Scenario, selection: Selection, room_id: str) -> Scenario:
    for name, indexes in selection.pieces.items():
        scenario = change(scenario, name, indexes, "room", room_id)
    return scenario


class Lifted:
    """Some rooms, picked up to be put down elsewhere."""

    def __init__(self, scenario: Scenario, room_ids: Collection[str]) -> None:
        spots = positions(scenario)
        self.scenario = scenario
        self.spots = {room: spot for room, spot in spots.items() if room in room_ids}
        self._pinned = placed(scenario, spots)
        self._others = Deck(spot for room, spot in spots.items() if room not in room_ids)

    def fits(self, shift: Spot) -> bool:
        return self._others.has_room_for(self.spots.values(), shift)

    def moved(self, shift: Spot) -> Scenario:
        if not self.fits(shift):
            raise Refused("Another room is in the way.")
        return self._put({room: (x + shift[0], y + shift[1]) for room, (x, y) in self.spots.items()})

    def nudged(self, right: int, down: int) -> Scenario:
        """One step that way, or as many as it takes to get past other rooms."""
        shifts = ((right * steps, down * steps) for steps in range(1, 200))
        return self.moved(next(filter(self.fits, shifts), (right, down)))

    def turned(self, turn: Callable[[float, float], Spot]) -> Scenario:
        """Turned about their middle, and kept on the grid and clear of other rooms."""
        if not self.spots:
            return self.scenario
        spots = {room: turn(x, y) for room, (x, y) in self.spots.items()}
        (old_x, old_y, old_width, old_height), (x, y, width, height) = _box(self.spots.values()), _box(spots.values())
        right = old_x - x + int((old_width - width) / 2 / CELL) * CELL
        down = old_y - y + int((old_height - height) / 2 / CELL) * CELL
        right, down = clear_shift(self._others, spots.values(), (right, down))
        return self._put({room: (x + right, y + down) for room, (x, y) in spots.items()})

    def _put(self, spots: dict[str, Spot]) -> Scenario:
        spots = {room: tidy(*spot) for room, spot in spots.items()}
        return self.scenario if spots == self.spots else placed(self._pinned, spots)


def _box(spots: Iterable[Spot]) -> tuple[float, float, float, float]:
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def clear_shift(deck: Deck, spots: Collection[Spot], wanted: Spot) -> Spot:
    """The shift nearest to `wanted` that puts all of `spots` on free deck."""
    for _, (right, down) in zip(range(40_000), rings(), strict=False):
        shift = (wanted[0] + right * CELL, wanted[1] + down * CELL)
        if deck.has_room_for(spots, shift):
            return shift
    raise Refused("There is no free space for these rooms near here.")


def rotate(scenario: Scenario, room_ids: Collection[str], clockwise: bool) -> Scenario:
    return Lifted(scenario, room_ids).turned(lambda x, y: (-y, x) if clockwise else (y, -x))


def flip(scenario: Scenario, room_ids: Collection[str], horizontally: bool) -> Scenario:
    return Lifted(scenario, room_ids).turned(lambda x, y: (-x, y) if horizontally else (x, -y))
