"""Picking places, pieces, doors, exits and entry points for an objective."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Literal

from designer.canvas.picker import Lack, Picker, Stroke
from designer.canvas.tool import Pointer
from designer.stealers.edit.map_editor import MapEditor
from engine.core.edits import Refused
from engine.core.objectives import Effect
from engine.core.stages import Objective
from engine.stealers.edits import entries_and_exits, furnishings, naming
from engine.stealers.edits.geometry import beyond
from engine.stealers.edits.pieces import undeployed
from engine.stealers.scenario.equipment_objectives import LockDoor
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.objectives import LockExit, SetEntry
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, Square, place_of
from engine.stealers.scenario.templates import CarryOut, Destroy, Escape, ProtectObject


class MapPicker(Picker[StealersScenario]):
    editor: MapEditor
    requests: ClassVar[dict[str, str]] = {
        "region": "Click a room or corridor on the map, or drag over squares.",
        "piece": "Click the piece on the map.",
        "object": "Click the object on the map, or a square on which to put a new one.",
    }
    renamable = ("region", "piece", "object")
    ways = "a door, an exit or an entry point"

    def _squares(self, stroke: Stroke) -> frozenset[Square]:
        return naming.squares_picked(self.editor.scenario, *map(self.editor.square, stroke))

    def places(self, ref: str, stroke: Stroke) -> Sequence[str]:
        return list(map(place_of, self._squares(stroke))) if ref == "region" else super().places(ref, stroke)

    def named(self, scenario: StealersScenario, ref: str, stroke: Stroke) -> tuple[StealersScenario, str]:
        if ref == "region":
            return naming.named_place(scenario, self._squares(stroke))
        square = self.editor.square(stroke.end)
        if ref == "object":
            return naming.named_object(scenario, square)
        standing = {piece.at: index for index, piece in enumerate(scenario.pieces)}
        if (index := standing.get(square, undeployed(scenario).get(square))) is None:
            raise Refused("There is no piece there.")
        return naming.named_piece(scenario, index)

    def renamed(self, scenario: StealersScenario, ref: str, old: str, new: str) -> StealersScenario:
        return naming.rename(scenario, ref, old, new)

    def way_effect(self, scenario: StealersScenario, pointer: Pointer, opens: bool) -> tuple[StealersScenario, Effect]:
        """What a step opens starts locked or shut."""
        square = self.editor.square(pointer)
        to: Literal["locked", "unlocked"] = "unlocked" if opens else "locked"
        if scenario.tile(square) in (CLOSED_DOOR, OPEN_DOOR):
            locked = dict.fromkeys([*scenario.locked_doors, *[square] * opens])
            return scenario.replace(locked_doors=tuple(locked)), LockDoor(at=square, to=to)
        if way := next((way for way in scenario.exits if square in (way.at, beyond(way.at, way.side))), None):
            exits = tuple(e.replace(locked=True) if e is way and opens else e for e in scenario.exits)
            return scenario.replace(exits=exits), LockExit(at=way.at, to=to)
        entry = self.editor.entry_at(pointer.point) or next((e for e in scenario.entries if e.at == square), None)
        if entry is None:
            raise Refused("There is no door, exit or entry point there.")
        entries = tuple(e.replace(shut=True) if e is entry and opens else e for e in scenario.entries)
        return scenario.replace(entries=entries), SetEntry(entry=entry.id, to="open" if opens else "shut")

    def prepared(self, scenario: StealersScenario, part: Objective) -> StealersScenario:
        """What is to be destroyed or protected needs hits, and what is to be carried out must be portable."""
        if not isinstance(part, CarryOut | Destroy | ProtectObject):
            return scenario
        index = [thing.id for thing in scenario.objects].index(part.object)
        if isinstance(part, CarryOut):
            return furnishings.change_object(scenario, index, portable=True, blocks=False).scenario
        return furnishings.change_object(scenario, index, hits=scenario.objects[index].hits or 1).scenario

    def lack(self, scenario: StealersScenario, part: Objective) -> Lack | None:
        if not isinstance(part, Escape | CarryOut) or scenario.exits:
            return None
        editor = self.editor
        return Lack(
            "There is no exit yet. Click the square from which the Marines leave.",
            lambda at: partial(entries_and_exits.add_exit, square=editor.square(at), lean=editor.lean(at)),
        )


PART = MapPicker
