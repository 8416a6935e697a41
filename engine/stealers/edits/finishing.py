"""Ends an edit: the board is fitted round its floor, and what a file could not hold is refused."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from engine.core.data import from_data, to_data
from engine.core.errors import DataError, DeckplanError
from engine.core.fields import shapes, title_of
from engine.core.model import Model
from engine.stealers.edits.geometry import Motion, beyond, box_of, turned
from engine.stealers.edits.relocation import Way, carried
from engine.stealers.edits.rows import Tiles, rows_of, tiles_of
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import Trigger
from engine.stealers.scenario.squares import MAX_FLOOR, MAX_SIDE, WALL, Square

M = TypeVar("M", bound=Model)

_FARTHEST = 9999
# Far more than a design needs, and small enough for the largest file that is read.
_MOST_MARKED = 200_000


class Refused(DeckplanError):
    """An edit that cannot be made, with the reason in the user's words."""


@dataclass(frozen=True)
class Edited:
    """`shift` is how far every square's number moved as the board grew. `selection` is what the edit made or moved."""

    scenario: StealersScenario
    shift: Square = (0, 0)
    selection: Selection = field(default_factory=Selection)


def checked(model: M, **changes: Any) -> M:
    """`replace`, for values that a user typed."""
    try:
        return from_data(type(model), to_data(model, whole=True) | changes)
    except DataError as failure:
        raise Refused(failure.cause[0].upper() + failure.cause[1:] + ".") from None


def check_floor(count: int) -> None:
    if count > MAX_FLOOR:
        raise Refused(f"That would make {count:,} floor squares; a board holds at most {MAX_FLOOR:,}.")


def _shift_for(low: int, high: int) -> int:
    if high - low >= MAX_SIDE:
        raise Refused(f"That would make the board {high - low + 1:,} squares across; the limit is {MAX_SIDE}.")
    return -low if low < 0 or high >= MAX_SIDE else 0


def _check_lists(scenario: StealersScenario) -> None:
    for name in ("entries", "exits", "regions", "zones", "labels", "pieces", "sections", "objectives"):
        limit = shapes(StealersScenario)[name].bound("max_length")
        if limit and len(getattr(scenario, name)) > limit:
            raise Refused(f"A scenario holds at most {limit:,} {title_of(StealersScenario, name).lower()}.")
    marked = [square for area in (*scenario.regions, *scenario.zones) for square in area.squares]
    if len(marked) > _MOST_MARKED:
        raise Refused(f"Regions and zones cover at most {_MOST_MARKED:,} squares in all.")
    most = shapes(Trigger)["effects"].bound("max_length")
    if most and any(len(trigger.effects) > most for trigger in scenario.objectives):
        raise Refused(f"An objective has at most {most:,} effects.")
    effects = [effect for trigger in scenario.objectives for effect in trigger.effects]
    placed = (*scenario.entries, *scenario.exits, *scenario.labels, *scenario.pieces, *effects)
    squares = [*marked, *filter(None, (getattr(thing, "at", None) for thing in placed))]
    squares += [square for section in scenario.sections for square in section]
    if squares and max(map(abs, box_of(squares))) > _FARTHEST:
        raise Refused("That would leave something too far from the board.")


def _facing_out(ways: tuple[Way, ...], before: StealersScenario, tiles: Tiles) -> tuple[Way, ...]:
    """An entry point or exit whose wall has just been made floor turns to another wall."""

    def aimed(way: Way) -> Way:
        outside = beyond(way.at, way.side)
        if outside not in tiles or before.tile(outside) != WALL:
            return way
        sides = (turned(way.side, quarters) for quarters in (3, 1, 2))
        return way.replace(side=next((side for side in sides if beyond(way.at, side) not in tiles), way.side))

    return tuple(map(aimed, ways))


def settled(scenario: StealersScenario, tiles: Tiles | None = None, selection: Selection | None = None) -> Edited:
    """`scenario` still has its old rows. `tiles` is its new floor, anywhere on the plane.

    Squares keep their numbers unless the floor has outgrown the rows to the north or west.
    """
    selection, shift = selection or Selection(), (0, 0)
    if tiles is not None and tiles != tiles_of(scenario):
        check_floor(len(tiles))
        if tiles:
            left, top, right, bottom = box_of(tiles)
            shift = _shift_for(left, right), _shift_for(top, bottom)
        scenario = scenario.replace(
            rows=rows_of(tiles, shift),
            entries=_facing_out(scenario.entries, scenario, tiles),
            exits=_facing_out(scenario.exits, scenario, tiles),
        )
    if shift != (0, 0):
        scenario, selection = carried(scenario, None, Motion(shift)), selection.moved(Motion(shift))
    _check_lists(scenario)
    return Edited(scenario, shift, selection)


def crop(scenario: StealersScenario) -> Edited:
    """Numbers the squares from the floor's own top left."""
    tiles = tiles_of(scenario)
    left, top, _, _ = box_of(tiles or [(0, 0)])
    cropped = carried(scenario, None, Motion((-left, -top))).replace(rows=rows_of(tiles, (-left, -top)))
    return Edited(settled(cropped).scenario, (-left, -top))


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, or it with the lowest number that makes it new."""
    names, stem, number = set(taken), wanted.rstrip("0123456789").rstrip()[:190], 1
    while wanted in names:
        number += 1
        wanted = f"{stem} {number}".strip()
    return wanted
