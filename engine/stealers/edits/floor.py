"""Drawing floor and doors, and dividing the floor into sections."""

from collections.abc import Iterable, Set
from itertools import islice

from engine.core.edits import Refused
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.geometry import beyond, parts_of
from engine.stealers.edits.relocation import carried, in_order
from engine.stealers.edits.rows import tiles_of
from engine.stealers.edits.selection import Selection, Thing
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.sections import Section, division_of, section_at, sections_of
from engine.stealers.scenario.squares import CLOSED_DOOR, FACINGS, FLOOR, MAX_FLOOR, WALL, Square


def paint(scenario: StealersScenario, squares: Iterable[Square]) -> Edited:
    """Doors stay as they are. `squares` may be lazy: no more are read than it takes to refuse them."""
    new = dict.fromkeys(islice(squares, 20 * MAX_FLOOR), FLOOR)
    return fitted(scenario, new | tiles_of(scenario))


def enclosed(scenario: StealersScenario, start: Square) -> list[Square]:
    """The stretch of wall round `start`, if floor surrounds it."""
    if scenario.tile(start) != WALL:
        return []
    width, height = scenario.width, scenario.height
    found, frontier = {start}, [start]
    while frontier:
        x, y = square = frontier.pop()
        if not (0 < x < width - 1 and 0 < y < height - 1):
            raise Refused("Only a space with floor all round it can be filled.")
        if len(found) > MAX_FLOOR:
            raise Refused(f"That space is open, or too large: a board holds at most {MAX_FLOOR:,} floor squares.")
        for side in FACINGS:
            if (near := beyond(square, side)) not in found and scenario.tile(near) == WALL:
                found.add(near)
                frontier.append(near)
    return list(found)


def tiles_without(scenario: StealersScenario, selection: Selection) -> dict[Square, str]:
    tiles = tiles_of(scenario)
    tiles.update((thing.at, FLOOR) for thing in selection.things if thing.kind == "door" and thing.at in tiles)
    for square in selection.floor:
        tiles.pop(square, None)
    return tiles


def delete(scenario: StealersScenario, selection: Selection) -> Edited:
    return fitted(carried(scenario, selection, None), tiles_without(scenario, selection))


def set_door(scenario: StealersScenario, square: Square, tile: str) -> Edited:
    """`tile` is a closed or an open door, or plain floor. On a wall beside the floor, the door brings its own."""
    if tile == FLOOR:
        return delete(scenario, Selection.of(Thing("door", square)))
    if scenario.tile(square) == WALL and all(scenario.tile(beyond(square, side)) == WALL for side in FACINGS):
        raise Refused("A door goes on the floor, or next to it.")
    if tile == CLOSED_DOOR and any(piece.at == square for piece in scenario.pieces):
        raise Refused("A door cannot be closed on a piece.")
    return fitted(scenario, tiles_of(scenario) | {square: tile}, Selection.of(Thing("door", square)))


def floor_among(scenario: StealersScenario, squares: Iterable[Square]) -> frozenset[Square]:
    return frozenset(square for square in squares if scenario.tile(square) != WALL)


def whole_sections(scenario: StealersScenario, squares: Iterable[Square]) -> frozenset[Square]:
    division = division_of(scenario)
    numbers = {division.numbers[square] for square in squares if square in division.numbers}
    return frozenset(square for number in numbers for square in division.sections[number])


def room_at(scenario: StealersScenario, square: Square) -> Section:
    """The square's section, without its other doorways."""
    return tuple(at for at in section_at(scenario, square) if at == square or scenario.tile(at) == FLOOR)


def sections_without(sections: Iterable[Section], squares: Set[Square]) -> tuple[Section, ...]:
    rest = (
        section if squares.isdisjoint(section) else tuple(at for at in section if at not in squares)
        for section in sections
    )
    return tuple(filter(None, rest))


def make_section(scenario: StealersScenario, squares: Iterable[Square]) -> Edited:
    """These squares become one section, and what they leave of others falls into its parts. No other seam moves."""
    chosen = floor_among(scenario, squares)
    if not chosen or chosen == set(section_at(scenario, min(chosen))):
        return Edited(scenario, selection=Selection(chosen))
    touched = whole_sections(scenario, chosen)
    wanted = [section for section in sections_of(scenario) if section[0] not in touched]
    for section in set(sections_of(scenario)).difference(wanted):
        wanted += map(in_order, parts_of(set(section) - chosen))
    listed = (*sections_without(scenario.sections, touched), in_order(chosen))
    # Listing one section can move the seams of the automatic ones beside it, which must then be listed too.
    while disturbed := set(wanted).difference(sections_of(scenario.replace(sections=listed))):
        listed += tuple(sorted(disturbed))
    return fitted(scenario.replace(sections=listed), selection=Selection(chosen))


def merge_sections(scenario: StealersScenario, squares: Iterable[Square]) -> Edited:
    return make_section(scenario, whole_sections(scenario, squares))


def find_sections(scenario: StealersScenario, squares: Iterable[Square] | None = None) -> Edited:
    """Leaves the sections of these squares, or all, to be found automatically."""
    if squares is None:
        return Edited(scenario.replace(sections=()))
    chosen = whole_sections(scenario, squares)
    return Edited(scenario.replace(sections=sections_without(scenario.sections, chosen)), selection=Selection(chosen))
