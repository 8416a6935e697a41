"""Moving and turning what is selected."""

from engine.core.edits import Refused
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.entries_and_exits import ways_of
from engine.stealers.edits.floor import sections_without, tiles_without
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.pieces import check_standing
from engine.stealers.edits.relocation import carried
from engine.stealers.edits.rows import Tiles, tiles_of
from engine.stealers.edits.selection import Selection, Thing, things_in, way_thing
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, WALL, Square


def check_landing(landed: Selection, tiles: Tiles, scenario: StealersScenario) -> None:
    """What came without its floor must have found some."""
    for thing in landed.loose:
        if thing.kind == "piece":
            check_standing(tiles.get(thing.at, WALL))
        elif thing.kind != "label" and thing.at not in tiles:
            raise Refused("That has to stay on the floor.")
    crates = {thing.at for thing in scenario.objects if thing.blocks}
    if crates.intersection(thing.at for thing in landed.loose).intersection(piece.at for piece in scenario.pieces):
        raise Refused("An object that blocks cannot share its square with a piece.")
    if not Selection(areas=landed.areas).squares(scenario) <= tiles.keys():
        raise Refused("A region or zone has to stay on the floor.")


def displaced_by(scenario: StealersScenario, arriving: set[Thing], laid: Tiles, leaving: Selection) -> Selection:
    """What is in the way of the things that arrive, and of the doors and floor that are `laid`."""
    blocked = arriving | {Thing("piece", at) for at, tile in laid.items() if tile == CLOSED_DOOR}
    blocked |= {Thing("door", at) for at, tile in laid.items() if tile == FLOOR}
    for way in arriving:
        if way.side:
            blocked |= {way._replace(kind="entry"), way._replace(kind="exit")}
    in_the_way = blocked.intersection(things_in(scenario))
    return Selection.of(*(thing for thing in in_the_way if not leaving.holds(thing)))


def move(scenario: StealersScenario, selection: Selection, motion: Motion) -> Edited:
    """Floor replaces what it lands on. A single piece changes places with one that is in its way."""
    if motion == Motion():
        return Edited(scenario, selection=selection)
    tiles = tiles_of(scenario)
    doors = {thing.at for thing in selection.loose if thing.kind == "door"}
    laid = {motion(at): tiles[at] for at in selection.floor | doors if at in tiles}
    landed = selection.moved(motion)
    left = tiles_without(scenario, selection)
    if any(motion(at) not in left for at in doors):
        raise Refused("A door has to stay on the floor.")
    arriving = {thing.moved(motion) for thing in things_in(scenario) if selection.holds(thing)}
    displaced = displaced_by(scenario, arriving, laid, selection)
    if displaced and not selection.floor:
        if len(arriving) == 1 and displaced.things == arriving and selection.loose[0].kind == "piece":
            return _exchange(scenario, selection.loose[0].at, landed.loose[0].at)
        raise Refused("Something is in the way.")
    after = carried(scenario, displaced, None) if displaced else scenario
    after = after.replace(sections=sections_without(after.sections, landed.floor - selection.floor))
    after = carried(after, selection, motion)
    check_landing(landed, left | laid, after)
    return fitted(after, left | laid, landed)


def _exchange(scenario: StealersScenario, first: Square, second: Square) -> Edited:
    other: dict[Square | None, Square] = {first: second, second: first}
    pieces = tuple(piece.replace(at=other.get(piece.at, piece.at)) for piece in scenario.pieces)
    objects = tuple(it.replace(at=other.get(it.at, it.at)) if it.carried else it for it in scenario.objects)
    return Edited(scenario.replace(pieces=pieces, objects=objects), selection=Selection.of(Thing("piece", second)))


def turn(scenario: StealersScenario, selection: Selection, motion: Motion) -> Edited:
    """Rotates or flips. Pieces that are picked without floor turn where they stand."""
    if not selection.floor and not selection.areas and all(thing.kind == "piece" for thing in selection.things):
        for thing in selection.things:
            scenario = carried(scenario, Selection.of(thing), motion.in_place([thing.at]))
        return Edited(scenario, selection=selection)
    squares = selection.floor or selection.squares(scenario)
    return move(scenario, selection, motion.in_place(squares) if squares else Motion())


def way_index(scenario: StealersScenario, selection: Selection) -> int | None:
    """Its place in `ways_of`, if the selection is one entry point or exit and nothing else."""
    ways = enumerate(ways_of(scenario))
    return next((index for index, way in ways if selection == Selection.of(way_thing(way))), None)
