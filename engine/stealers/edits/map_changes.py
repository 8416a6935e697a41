"""The edits of a board that Suggest may try: doors, entry points, passages and targets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from math import dist
from typing import ParamSpec, TypeVar

from engine.core.changes import Change, ChangeKind
from engine.core.text import listed
from engine.stealers.edits import floor
from engine.stealers.edits.board import Edited
from engine.stealers.edits.entries_and_exits import add_entry, change_way, unused_entry_id, ways_of
from engine.stealers.edits.geometry import Motion, beyond, middle_square, turned
from engine.stealers.edits.markings import reshape_area
from engine.stealers.edits.moving import move
from engine.stealers.edits.relocation import named_by_objectives
from engine.stealers.edits.selection import AreaKind, Selection, Thing, areas_in, way_thing
from engine.stealers.edits.sites import Sites
from engine.stealers.scenario.model import Entry, Exit, StealersScenario
from engine.stealers.scenario.squares import AHEAD, CLOSED_DOOR, FLOOR, OPEN_DOOR, Square, lurking_place, place_of

P = ParamSpec("P")
T = TypeVar("T")
Changes = Iterator[Change[StealersScenario]]

DOOR = ChangeKind("door", "Doors", "map")
ENTRY = ChangeKind("entry", "Entry points", "map")
PASSAGE = ChangeKind("passage", "Passages", "map")
TARGET = ChangeKind("target", "Targets and exits", "map")

_DOOR_REACH = 3
# Entry points this near to one another stand in for one another, so removing only one would do nothing.
_NEIGHBOURING = 6
# So that a huge board does not give every entry point thousands of new places.
_MOST_DESTINATIONS = 40


def later(edit: Callable[P, Edited], *args: P.args, **kwargs: P.kwargs) -> Callable[[], StealersScenario]:
    return lambda: edit(*args, **kwargs).scenario


def places_of(squares: Iterable[Square]) -> tuple[str, ...]:
    return tuple(map(place_of, squares))


def thinned(sites: Sequence[T]) -> Sequence[T]:
    return sites[:: 1 + len(sites) // _MOST_DESTINATIONS]


def _doors(scenario: StealersScenario, sites: Sites) -> Changes:
    doorways = set(sites.doorways)
    for square in sites.doorways:
        make = later(floor.set_door, scenario, square, CLOSED_DOOR)
        yield Change(DOOR, f"Add a door at {place_of(square)}.", make, new=(place_of(square),))
    for door in scenario.doors():
        here = (place_of(door),)
        yield Change(DOOR, f"Remove the door at {here[0]}.", later(floor.set_door, scenario, door, FLOOR), gone=here)
        verb, tile = ("Open", OPEN_DOOR) if scenario.tile(door) == CLOSED_DOOR else ("Close", CLOSED_DOOR)
        make = later(floor.set_door, scenario, door, tile)
        yield Change(DOOR, f"{verb} the door at {here[0]} from the start.", make, new=here)
        for side in sites.openings(door):
            if (to := beyond(door, side, _DOOR_REACH)) in doorways:
                motion = Motion((to[0] - door[0], to[1] - door[1]))
                make = later(move, scenario, Selection.of(Thing("door", door)), motion)
                yield Change(DOOR, f"Move the door at {here[0]} to {place_of(to)}.", make, here, (place_of(to),))


def _name(way: Entry | Exit) -> str:
    return f"entry point {way.id}" if isinstance(way, Entry) else f"the exit at {place_of(way.at)}"


def _way_places(way: Entry | Exit, at: Square) -> tuple[str, ...]:
    return (place_of(at), lurking_place(way.id)) if isinstance(way, Entry) else (place_of(at),)


def _ways(scenario: StealersScenario, sites: Sites) -> Changes:
    new = unused_entry_id(entry.id for entry in scenario.entries)
    for at, side in sites.gateways:
        make = later(add_entry, scenario, at, AHEAD[side])
        yield Change(ENTRY, f"Add an entry point at {place_of(at)}.", make, (), (place_of(at), lurking_place(new)), 1)
    for index, way in enumerate(ways_of(scenario)):
        gone, kind = _way_places(way, way.at), ENTRY if isinstance(way, Entry) else TARGET
        if isinstance(way, Entry) and all(piece.entry != way.id for piece in scenario.pieces):
            make = later(floor.delete, scenario, Selection.of(way_thing(way)))
            yield Change(ENTRY, f"Remove {_name(way)}.", make, gone, favours=0)
        for at, side in thinned(sites.gateways):
            make = later(change_way, scenario, index, at=at, side=side)
            yield Change(kind, f"Move {_name(way)} to {place_of(at)}.", make, gone, _way_places(way, at))


def _entry_groups(scenario: StealersScenario, sites: Sites) -> Changes:
    import networkx as nx  # it would be a quarter of the start-up of every worker that only plays

    entries = [entry for entry in scenario.entries if all(piece.entry != entry.id for piece in scenario.pieces)]
    near: nx.Graph[Entry] = nx.Graph()
    near.add_edges_from(pair for pair in combinations(entries, 2) if dist(pair[0].at, pair[1].at) <= _NEIGHBOURING)
    for found in nx.connected_components(near):
        if len(group := [entry for entry in entries if entry in found]) < len(scenario.entries):
            make = later(floor.delete, scenario, Selection.of(*map(way_thing, group)))
            gone = tuple(place for entry in group for place in _way_places(entry, entry.at))
            sentence = f"Do without the neighbouring entry points {listed([entry.id for entry in group])}."
            yield Change(ENTRY, sentence, make, gone, favours=0)


def _with_way_at(scenario: StealersScenario, index: int, at: Square, dug: list[Square], filled: list[Square]) -> Edited:
    way = ways_of(scenario)[index]
    moved = change_way(floor.paint(scenario, dug).scenario, index, at=at, side=way.side).scenario
    return floor.delete(moved, Selection.of_floor(filled))


def _stubs(scenario: StealersScenario, sites: Sites) -> Changes:
    """The passage that leads to an entry point or an exit."""
    for index, way in enumerate(ways_of(scenario)):
        others = Sites(floor.delete(scenario, Selection.of(way_thing(way))).scenario)
        moved = (ENTRY if isinstance(way, Entry) else TARGET,)
        for steps in (2, 4, 8):
            sentence = f"the passage to {_name(way)} by {steps} squares."
            dug = [beyond(way.at, way.side, step) for step in range(1, steps + 1)]
            if others.can_dig(dug, {way.at}) and others.has_space_behind(dug[-1], way.side):
                make = later(_with_way_at, scenario, index, dug[-1], dug, [])
                new = (*places_of(dug[:-1]), *_way_places(way, dug[-1]))
                yield Change(PASSAGE, f"Lengthen {sentence}", make, _way_places(way, way.at), new, also=moved)
            *filled, end = (beyond(way.at, way.side, -step) for step in range(steps + 1))
            is_stub = sites.openings(way.at) == [turned(way.side, 2)] and all(map(sites.axis_of, filled[1:]))
            if is_stub and all(map(others.is_bare, (*filled, end))):
                make = later(_with_way_at, scenario, index, end, [], filled)
                yield Change(PASSAGE, f"Shorten {sentence}", make, places_of(filled), _way_places(way, end), also=moved)


def _bent(scenario: StealersScenario, square: Square, detour: list[Square]) -> Edited:
    return floor.delete(floor.paint(scenario, detour).scenario, Selection.of_floor([square]))


def _passages(scenario: StealersScenario, sites: Sites) -> Changes:
    for start, run, end in sites.tunnels():
        sentence = f"Open a passage from {place_of(start)} to {place_of(end)}."
        yield Change(PASSAGE, sentence, later(floor.paint, scenario, run), new=places_of(run))
    for corridor in sites.corridors():
        first, last = place_of(corridor[0]), place_of(corridor[-1])
        sentence = f"Wall up the passage {f'at {first}' if first == last else f'from {first} to {last}'}."
        make = later(floor.delete, scenario, Selection.of_floor(corridor))
        has_door = any(scenario.tile(square) != FLOOR for square in corridor)
        yield Change(PASSAGE, sentence, make, places_of(corridor), also=(DOOR,) * has_door)
    for square, detour in sites.bends():
        sentence = f"Bend the corridor at {place_of(square)} round by {place_of(detour[1])}."
        yield Change(PASSAGE, sentence, later(_bent, scenario, square, detour), (place_of(square),), places_of(detour))


def area_moves(scenario: StealersScenario, sites: Sites, area_kind: AreaKind, kind: ChangeKind) -> Changes:
    """A zone, or a region that an objective names, from its room to an empty one."""
    named = set(named_by_objectives(scenario, "region"))
    for index, area in enumerate(areas_in(scenario, area_kind)):
        if (area_kind == "zone" or area.name in named) and any(set(room) <= set(area.squares) for room in sites.rooms):
            reshaped = partial(reshape_area, scenario, area_kind, index, drop=area.squares)
            for room in thinned([room for room in sites.rooms if room and all(map(sites.is_bare, room))]):
                sentence = f"Move “{area.name}” to the room at {place_of(middle_square(room))}."
                yield Change(kind, sentence, later(reshaped, add=room), places_of(area.squares), places_of(room))


def map_changes(scenario: StealersScenario, sites: Sites) -> Changes:
    for changes in (_doors, _ways, _entry_groups, _stubs, _passages):
        yield from changes(scenario, sites)
    yield from area_moves(scenario, sites, "region", TARGET)
