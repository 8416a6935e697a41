"""Ends an edit: the board is fitted round its floor."""

from dataclasses import dataclass, field

from engine.core import edits
from engine.core.edits import Refused
from engine.stealers.edits.geometry import Motion, beyond, box_of, turned
from engine.stealers.edits.limits import check_floor, within_limits
from engine.stealers.edits.relocation import Way, carried, with_loads_settled
from engine.stealers.edits.rows import Tiles, rows_of, tiles_of
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import MAX_SIDE, WALL


@dataclass(frozen=True)
class Edited(edits.Edited[StealersScenario, Selection]):
    selection: Selection = field(default_factory=Selection)


def _shift_for(low: int, high: int) -> int:
    if high - low >= MAX_SIDE:
        raise Refused(f"That would make the board {high - low + 1:,} squares across; the limit is {MAX_SIDE}.")
    return -low if low < 0 or high >= MAX_SIDE else 0


def _facing_out(ways: tuple[Way, ...], before: StealersScenario, tiles: Tiles) -> tuple[Way, ...]:
    """An entry point or exit whose wall has just been made floor turns to another wall."""

    def aimed(way: Way) -> Way:
        outside = beyond(way.at, way.side)
        if outside not in tiles or before.tile(outside) != WALL:
            return way
        sides = (turned(way.side, quarters) for quarters in (3, 1, 2))
        return way.replace(side=next((side for side in sides if beyond(way.at, side) not in tiles), way.side))

    return tuple(map(aimed, ways))


def fitted(scenario: StealersScenario, tiles: Tiles | None = None, selection: Selection | None = None) -> Edited:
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
    return Edited(within_limits(with_loads_settled(scenario)), selection, shift)


def crop(scenario: StealersScenario) -> Edited:
    """Numbers the squares from the floor's own top left."""
    tiles = tiles_of(scenario)
    left, top, _, _ = box_of(tiles or [(0, 0)])
    cropped = carried(scenario, None, Motion((-left, -top))).replace(rows=rows_of(tiles, (-left, -top)))
    return Edited(fitted(cropped).scenario, shift=(-left, -top))
