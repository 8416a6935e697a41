"""Entry points and exits, which find their own direction."""

from collections.abc import Iterable
from itertools import count, product
from string import ascii_uppercase

from engine.core.edits import Refused, checked
from engine.core.stages import with_effects
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.geometry import beyond, turned
from engine.stealers.edits.relocation import with_name_changed
from engine.stealers.edits.selection import Selection, way_thing
from engine.stealers.scenario.model import Entry, Exit, StealersScenario
from engine.stealers.scenario.objectives import Effect, LockExit
from engine.stealers.scenario.squares import AHEAD, FACINGS, WALL, Facing, Square

# Where in its square the mouse is, from the middle.
Lean = tuple[float, float]


def ways_of(scenario: StealersScenario) -> tuple[Entry | Exit, ...]:
    return (*scenario.entries, *scenario.exits)


def find_way(
    scenario: StealersScenario, square: Square, lean: Lean = (0, 0), moving: Entry | Exit | None = None
) -> tuple[Square, Facing]:
    """The floor square and the free wall that a click on `square`, or on the wall beside it, must mean."""
    taken = {(way.at, way.side) for way in ways_of(scenario) if way is not moving}
    on_floor = scenario.tile(square) != WALL
    options = []
    for side in FACINGS:
        at = square if on_floor else beyond(square, side, -1)
        if scenario.tile(at) != WALL and scenario.tile(beyond(at, side)) == WALL and (at, side) not in taken:
            openings = [other for other in FACINGS if scenario.tile(beyond(at, other)) != WALL]
            nearness = (AHEAD[side][0] * lean[0] + AHEAD[side][1] * lean[1]) * (1 if on_floor else -1)
            options.append(((openings == [turned(side, 2)], nearness), at, side))
    if not options:
        raise Refused("It needs a floor square with a free wall, such as the end of a corridor.")
    _, at, side = max(options, key=lambda option: option[0])
    return at, side


def unused_entry_id(taken: Iterable[str]) -> str:
    names = set(taken)
    every = ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))
    return next(name for name in every if name not in names)


def add_entry(scenario: StealersScenario, square: Square, lean: Lean = (0, 0)) -> Edited:
    at, side = find_way(scenario, square, lean)
    entry = Entry(id=unused_entry_id(other.id for other in scenario.entries), at=at, side=side)
    return fitted(scenario.replace(entries=(*scenario.entries, entry)), selection=Selection.of(way_thing(entry)))


def add_exit(scenario: StealersScenario, square: Square, lean: Lean = (0, 0)) -> Edited:
    at, side = find_way(scenario, square, lean)
    way = Exit(at=at, side=side)
    return fitted(scenario.replace(exits=(*scenario.exits, way)), selection=Selection.of(way_thing(way)))


def _with_locks_moved(scenario: StealersScenario, old: Square, new: Square) -> StealersScenario:
    def moved(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(e.replace(at=new) if isinstance(e, LockExit) and e.at == old else e for e in effects)

    objectives = tuple(trigger.replace(effects=moved(trigger.effects)) for trigger in scenario.objectives)
    return scenario.replace(stages=with_effects(scenario.stages, moved), objectives=objectives)


def change_way(scenario: StealersScenario, index: int, **changes: object) -> Edited:
    """`index` counts in `ways_of`. What refers to an entry point follows it to its new name."""
    ways = list(ways_of(scenario))
    old = ways.pop(index)
    new = checked(old, **changes)
    if (new.at, new.side) != (old.at, old.side) and any((way.at, way.side) == (new.at, new.side) for way in ways):
        raise Refused("There is an entry point or an exit there already.")
    if isinstance(old, Entry) and isinstance(new, Entry) and new.id != old.id:
        others = {way.id for way in ways if isinstance(way, Entry)}
        if new.id in others:
            raise Refused(f"There is an entry point {new.id} already.")
        if old.id not in others:
            scenario = with_name_changed(scenario, "entry", old.id, new.id)
    if isinstance(old, Exit) and new.at != old.at:
        scenario = _with_locks_moved(scenario, old.at, new.at)
    ways.insert(index, new)
    split = len(scenario.entries)
    changed = scenario.replace(entries=tuple(ways[:split]), exits=tuple(ways[split:]))
    return fitted(changed, selection=Selection.of(way_thing(new)))


def move_way(scenario: StealersScenario, index: int, square: Square, lean: Lean = (0, 0)) -> Edited:
    at, side = find_way(scenario, square, lean, ways_of(scenario)[index])
    return change_way(scenario, index, at=at, side=side)


def turn_way(scenario: StealersScenario, index: int, clockwise: bool) -> Edited:
    """To the next wall of its square."""
    way = ways_of(scenario)[index]
    sides = (turned(way.side, quarters if clockwise else -quarters) for quarters in (1, 2, 3))
    side = next((side for side in sides if scenario.tile(beyond(way.at, side)) == WALL), None)
    if side is None:
        raise Refused("Its square has no other wall.")
    return change_way(scenario, index, side=side)
