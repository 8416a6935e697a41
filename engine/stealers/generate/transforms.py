"""The same mission mirrored, turned or enlarged: none of these should change how the bots play it."""

from collections.abc import Callable
from typing import Any

from engine.core.fields import walk
from engine.stealers.edits.geometry import turned
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import FACINGS, FLOOR, WALL, Facing, Square


def _moved(
    scenario: StealersScenario, square: Callable[[Square], Square], facing: Callable[[Facing], Facing]
) -> StealersScenario:
    """Every square and facing in the scenario mapped by these two functions, with its sections pinned."""

    def carry(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(carry, part))
        if not any(walk(part)):
            return part
        changes = {name: carry(value) for name, value in part if name != "rules"}
        if changes.get("at"):
            changes["at"] = square(changes["at"])
        if "squares" in changes:
            changes["squares"] = tuple(map(square, changes["squares"]))
        changes |= {name: facing(changes[name]) for name in ("facing", "side") if changes.get(name) in FACINGS}
        return part.replace(**changes)

    tiles = {square(floor): scenario.tile(floor) for floor in scenario.floor()}
    wide, high = (1 + max(at[axis] for at in tiles) for axis in (0, 1))
    carried: StealersScenario = carry(scenario)
    return carried.replace(
        rows=tuple("".join(tiles.get((x, y), WALL) for x in range(wide)) for y in range(high)),
        sections=tuple(tuple(map(square, section)) for section in sections_of(scenario)),
    )


def mirrored(scenario: StealersScenario) -> StealersScenario:
    width = scenario.width
    return _moved(scenario, lambda at: (width - 1 - at[0], at[1]), lambda facing: FACINGS[-FACINGS.index(facing)])


def rotated(scenario: StealersScenario) -> StealersScenario:
    height = scenario.height
    return _moved(scenario, lambda at: (height - 1 - at[1], at[0]), lambda facing: turned(facing, 1))


def enlarged(scenario: StealersScenario, times: int) -> StealersScenario:
    """The same forces on a deck of so many copies of the board, each joined to the next by a corridor."""
    width = scenario.width
    rows = [list(WALL.join([row.ljust(width, WALL)] * times)) for row in scenario.rows]
    y = max(range(len(rows)), key=lambda y: len(scenario.rows[y].strip(WALL)))
    first, last = len(scenario.rows[y]) - len(scenario.rows[y].lstrip(WALL)), len(scenario.rows[y].rstrip(WALL))
    for copy in range(times - 1):
        for x in range(copy * (width + 1) + last, (copy + 1) * (width + 1) + first):
            rows[y][x] = FLOOR
    return scenario.replace(rows=tuple(map("".join, rows)))
