"""Giving a place, piece or object the name by which an objective can refer to it."""

from engine.core.edits import Refused, unused_name
from engine.core.text import capital
from engine.stealers.edits import furnishings, markings, pieces
from engine.stealers.edits.floor import floor_among, room_at
from engine.stealers.edits.selection import Selection
from engine.stealers.scenario.model import Object, StealersScenario
from engine.stealers.scenario.sections import kind_at
from engine.stealers.scenario.squares import Square


def squares_picked(scenario: StealersScenario, start: Square, end: Square) -> frozenset[Square]:
    """A drag takes the floor in its box. A click takes the smallest region there, or else the section."""
    if start != end:
        return frozenset(Selection.between(scenario, start, end).floor)
    regions = [region.squares for region in scenario.regions if end in region.squares]
    smallest = min(regions, key=len) if regions else room_at(scenario, end)
    return frozenset(floor_among(scenario, smallest))


def named_place(scenario: StealersScenario, squares: frozenset[Square]) -> tuple[StealersScenario, str]:
    """A new region takes its name from a label that stands in it, or else from what it is."""
    if not squares:
        raise Refused("There is no floor there.")
    labels = (label.text.strip() for label in scenario.labels if label.at in squares and label.text.strip())
    is_room = kind_at(scenario, sorted(squares)[len(squares) // 2]) == "room"
    edited = markings.add_area(scenario, "region", squares, next(labels, "Room 1" if is_room else "Area 1"))
    return edited.scenario, next(iter(edited.selection.areas))[1]


def named_piece(scenario: StealersScenario, index: int) -> tuple[StealersScenario, str]:
    piece = scenario.pieces[index]
    if scenario.rules.is_blip(piece.kind):
        raise Refused("A blip cannot be named, since it converts. Place a Stealer instead.")
    if piece.name:
        return scenario, piece.name
    name = unused_name(f"{capital(piece.kind)[:50]} 1", (other.name for other in scenario.named_pieces()))
    return pieces.change_pieces(scenario, [index], name=name).scenario, name


def named_object(scenario: StealersScenario, square: Square) -> tuple[StealersScenario, str]:
    """The one on the square, or else a new one."""
    if all(thing.at != square for thing in scenario.objects):
        scenario = furnishings.add_object(scenario, Object(id="relic", at=square)).scenario
    return scenario, next(thing.id for thing in scenario.objects if thing.at == square)


def rename(scenario: StealersScenario, ref: str, old: str, new: str) -> StealersScenario:
    """A `region`, a `piece` or an `object`, whose name must be one word."""
    if ref == "object" and old in (ids := [thing.id for thing in scenario.objects]):
        return furnishings.change_object(scenario, ids.index(old), id="-".join(new.split())).scenario
    names = [area.name for area in scenario.regions] if ref == "region" else [piece.name for piece in scenario.pieces]
    indexes = [index for index, name in enumerate(names) if name == old]
    if not indexes:
        raise Refused(f"“{old}” is not on the map.")
    if ref == "region":
        return markings.rename_area(scenario, "region", indexes[0], new).scenario
    if not new.strip() or (new.strip() != old and any(piece.name == new.strip() for piece in scenario.named_pieces())):
        raise Refused("The piece needs a name of its own.")
    return pieces.change_pieces(scenario, indexes, name=new.strip()).scenario
