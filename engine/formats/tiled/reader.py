"""A Tiled map's marks as the parts of a Stealers scenario."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from engine.core.data import shown, with_field
from engine.core.edits import unused_id
from engine.core.errors import DataError
from engine.core.model import Model
from engine.formats.tiled.marks import AREAS, FURNISHINGS, PIECE_KEYS, TERRAIN, Mark, MarkReader
from engine.formats.tiled.model import Property, property_key
from engine.formats.tiled.source import MapSource
from engine.formats.tiled.writer import OBJECT_KEYS
from engine.stealers.edits.entries_and_exits import unused_entry_id
from engine.stealers.scenario.model import MAX_OBJECTS, Entry, Exit, Label, Ladder, Object, Piece, Zone
from engine.stealers.scenario.objectives import Trigger
from engine.stealers.scenario.squares import (
    FLOOR,
    MAX_FLOOR,
    MAX_PIECES,
    MAX_SIDE,
    WALL,
    Square,
    place_of,
    reading_order,
    square_of,
)

M = TypeVar("M", bound=Model)

_FARTHEST = 9999  # that a scenario can place anything
_LONGEST_NAME, _LONGEST_TEXT = 60, 200
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass
class Drawing:
    """Each piece is paired with its object's id. `markers` says where each square that a trigger names is now."""

    rows: tuple[str, ...] = ()
    entries: list[Entry] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    pieces: list[tuple[int, Piece]] = field(default_factory=list)
    areas: dict[str, dict[str, set[Square]]] = field(default_factory=lambda: {role: {} for role in AREAS})
    zones: dict[str, Zone] = field(default_factory=dict)  # without their squares, which are in `areas`
    objects: list[Object] = field(default_factory=list)
    ladders: list[Ladder] = field(default_factory=list)
    locks: list[Square] = field(default_factory=list)
    consoles: list[Trigger] = field(default_factory=list)  # without conditions and effects
    markers: dict[Square, Square] = field(default_factory=dict)


def with_property(source: MapSource, value: M, key: str, written: Property) -> M:
    """`value` with the field `key` read from a property, or unchanged and with a warning."""
    is_switch = isinstance(dict(value)[key], bool)
    try:
        return with_field(
            value, key, _YES_OR_NO.get(written.value.lower(), written.value) if is_switch else written.value
        )
    except DataError as failure:
        source.warnings.add(f"left out the property {shown(written.name)}: {failure.cause}")
        return value


def _as_id(name: str) -> str:
    return re.sub(r"[\s#]+", "-", name.strip())[:_LONGEST_NAME]


def _span(values: list[int]) -> range:
    return range(min(values), max(values) + 1) if values else range(0)


class _Reader:
    def __init__(self, source: MapSource, floor_layer: str | None, kinds: Iterable[str]) -> None:
        self._source, self._warnings = source, source.warnings
        reader = MarkReader(source, floor_layer, kinds)
        self._floor, marks = reader.floor, list(reader.marks())
        terrain = {at: TERRAIN[mark.role] for mark in marks if mark.role in TERRAIN for at in mark.squares}
        self._columns, self._lines = self._extent({at: tile for at, tile in terrain.items() if tile != WALL})
        rows = tuple("".join(terrain.pop((x, y), WALL) for x in self._columns) for y in self._lines)
        self.drawing = Drawing(rows)
        for at in (at for at, tile in terrain.items() if tile != WALL):
            self._warnings.note("left out doors off the board, at", place_of(self._on_board(at)))
        others = [mark for mark in marks if mark.role not in TERRAIN]
        if (count := sum(len(mark.squares) for mark in others if mark.role not in AREAS)) > MAX_FLOOR + MAX_PIECES:
            raise DataError("layers", f"{count:,} pieces, entry points, exits and labels are too many")
        self._ladder_ends: dict[str, list[Square]] = {}
        for mark in others:
            self._add(mark)
        self._name_entries()
        self._join_ladders()

    def _extent(self, terrain: dict[Square, str]) -> tuple[range, range]:
        """The board's columns and rows: the floor layer's, or just the floor's where the layer is infinite or huge."""
        layer, where = self._floor, f"layer {shown(self._floor.name)}"
        if len(terrain) > MAX_FLOOR:
            raise DataError(where, f"it has {len(terrain):,} tiles, and the limit is {MAX_FLOOR:,} floor squares")
        floor = [at for at, tile in terrain.items() if tile == FLOOR] or list(terrain)
        is_cropped = self._source.map.infinite or layer.chunks or layer.x or layer.y
        if not is_cropped and 0 < min(layer.width, layer.height) <= max(layer.width, layer.height) <= MAX_SIDE:
            floor += [(0, 0), (layer.width - 1, layer.height - 1)]
        else:  # a door at the floor's edge belongs to the board
            near = {(x + dx, y + dy) for x, y in floor for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            floor += near.intersection(terrain)
        columns, lines = _span([x for x, _ in floor]), _span([y for _, y in floor])
        if max(len(columns), len(lines)) > MAX_SIDE:
            span = f"{len(columns)}×{len(lines)}"
            raise DataError(where, f"its tiles span {span} squares, and the limit is {MAX_SIDE}×{MAX_SIDE}")
        return columns, lines

    def _on_board(self, at: Square) -> Square:
        return at[0] - self._columns.start, at[1] - self._lines.start

    def _cut(self, text: str, longest: int) -> str:
        if len(text) > longest:
            self._warnings.note(f"cut to {longest} letters", shown(text))
        return text[:longest]

    def _with_properties(self, value: M, mark: Mark, *keys: str) -> M:
        for key in keys:
            if (written := mark.properties.get(property_key(key))) and written.value.strip():
                value = with_property(self._source, value, key, written)
        return value

    def _add(self, mark: Mark) -> None:
        drawing, squares = self.drawing, sorted(map(self._on_board, mark.squares), key=reading_order)
        if any(max(abs(x), abs(y)) > _FARTHEST for x, y in squares):
            self._warnings.note("left out what lies far off the board", shown(mark.name or mark.role))
        elif mark.role in AREAS:
            name = self._cut(mark.name.strip(), _LONGEST_TEXT) or f"{mark.role} {mark.object_id}"
            if len(squares) > MAX_SIDE * MAX_SIDE:
                squares = [(x, y) for x, y in squares if 0 <= x < len(self._columns) and 0 <= y < len(self._lines)]
            drawing.areas[mark.role].setdefault(name, set()).update(squares)
            if mark.role == "zone":
                drawing.zones[name] = self._with_properties(
                    drawing.zones.get(name, Zone(name=name)), mark, "per_section"
                )
        elif mark.role in FURNISHINGS:
            self._furnish(mark, squares[0])
        elif mark.role == "entry":
            entry = self._with_properties(Entry(id="A", at=squares[0], side=mark.facing), mark, "shut")
            drawing.entries += [entry.replace(id=mark.name, at=at) for at in squares]
        elif mark.role == "exit":
            drawing.exits += [Exit(at=at, side=mark.facing) for at in squares]
        elif mark.role == "label":
            drawing.labels.append(Label(text=self._cut(mark.name, _LONGEST_TEXT), at=squares[0]))
        elif mark.role != "trigger-square":
            kind, name = "marine" if mark.role == "piece" else mark.role, self._cut(mark.name, _LONGEST_NAME)
            piece = Piece(kind=kind, at=squares[0], facing=mark.facing, name=name)
            drawing.pieces.append((mark.object_id, self._with_properties(piece, mark, *PIECE_KEYS)))
        elif named := square_of(mark.name):
            drawing.markers[named] = squares[0]
        else:
            self._warnings.note("left out trigger squares whose name is no square", shown(mark.name))

    def _furnish(self, mark: Mark, at: Square) -> None:
        if mark.role == "ladder":
            self._ladder_ends.setdefault(mark.name.strip(), []).append(at)
        elif mark.role == "lock":
            self.drawing.locks.append(at)
        elif mark.role == "console":
            console = Trigger(name=self._cut(mark.name.strip(), _LONGEST_TEXT) or "Console", when="use", at=at)
            if user := mark.properties.get(property_key("used_by")):
                console = with_property(self._source, console, "side", user)
            self.drawing.consoles.append(self._with_properties(console, mark, "ap"))
        else:
            self._add_object(mark, at)

    def _add_object(self, mark: Mark, at: Square) -> None:
        """One that was copied in Tiled, or has no name, gets a free id."""
        objects, is_crate = self.drawing.objects, mark.role == "crate"
        if len(objects) == MAX_OBJECTS:
            raise DataError("", f"the map has more objects than the limit of {MAX_OBJECTS:,}")
        name = unused_id(_as_id(mark.name) or mark.role, {thing.id for thing in objects})
        if mark.name and mark.name != name:
            self._warnings.note("renamed objects", f"{shown(mark.name)} to {shown(name)}")
        has_no_hits = "hits" in mark.properties and mark.properties["hits"].value.strip() == "0"
        keys = (key for key in OBJECT_KEYS if key != "hits" or not has_no_hits)
        objects.append(
            self._with_properties(Object(id=name, at=at, portable=not is_crate, blocks=is_crate), mark, *keys)
        )

    def _join_ladders(self) -> None:
        """Ends of one name are paired in order, so that a copied pair makes a ladder of its own."""
        for ends in self._ladder_ends.values():
            self.drawing.ladders += zip(ends[::2], ends[1::2], strict=False)
            if len(ends) % 2:
                self._warnings.note("left out ladders with no other end of the same name, at", place_of(ends[-1]))

    def _name_entries(self) -> None:
        """An entry point that was copied in Tiled, or has no name that a move could hold, gets a free letter."""
        entries = self.drawing.entries
        if len(entries) > MAX_PIECES:
            raise DataError("", f"the map has {len(entries):,} entry points, and the limit is {MAX_PIECES:,}")
        names = [_as_id(entry.id) for entry in entries]
        for index, entry in enumerate(entries):
            if not names[index] or names.index(names[index]) < index:
                names[index] = unused_entry_id(names)
            if entry.id and entry.id != names[index]:
                self._warnings.note("renamed entry points", f"{shown(entry.id)} to {shown(names[index])}")
            entries[index] = entry.replace(id=names[index])


def drawing_of(source: MapSource, floor_layer: str | None, kinds: Iterable[str]) -> Drawing:
    """`kinds` are the kinds of piece that a class may name. Raises DataError."""
    return _Reader(source, floor_layer, kinds).drawing
