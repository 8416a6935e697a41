"""The tools for doors, entry points and exits."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.canvas.tool import Pointer
from designer.stealers.draw.art import paint_area, rect_of
from designer.stealers.draw.fittings import bays_of, paint_door, paint_exit
from designer.stealers.edit.base_tools import PlacingTool
from engine.stealers.edits import entries_and_exits, floor, furnishings
from engine.stealers.edits.board import Edited
from engine.stealers.edits.rows import door_angle
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, OPEN_DOOR


class DoorTool(PlacingTool):
    id, title, icon, key, group = "door", "Door", "mdi6.door", "D", "Ways"
    step = "Set door"
    hint = "Click a square for a closed door; click again to open it, and again to take it away. Shift+click locks it."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square = self.editor.square(pointer)
        if pointer.shift:
            if scenario.tile(square) not in (CLOSED_DOOR, OPEN_DOOR):
                scenario = floor.set_door(scenario, square, CLOSED_DOOR).scenario
            return furnishings.set_lock(scenario, square, square not in scenario.locked_doors)
        return floor.set_door(
            scenario, square, {CLOSED_DOOR: OPEN_DOOR, OPEN_DOOR: FLOOR}.get(scenario.tile(square), CLOSED_DOOR)
        )

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        before, square = self.editor.scenario, self.editor.square(pointer)
        if before.tile(square) not in (CLOSED_DOOR, OPEN_DOOR):
            paint_door(painter, rect_of(square), "closed", self.editor.theme, door_angle(before, square))
        paint_area(painter, [square], self.editor.theme.accent, 0, 2)


class WayTool(PlacingTool):
    group = "Ways"

    def place(self, pointer: Pointer) -> bool:
        """A click on an entry point or exit selects it instead."""
        picked = self.editor.pick(pointer.point)
        if not any(thing.side for thing in picked.things):
            with self.editor.view.growing():
                return super().place(pointer)
        self.editor.select(picked)
        return False

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and not any(thing.side for thing in self.editor.pick(self.pointer.point).things):
            super().paint(painter, exposed)


class EntryTool(WayTool):
    id, title, icon, key = "entry", "Entry point", "mdi6.location-enter", "N"
    hint = "Click the end of a corridor, or any square by a wall. Blips lurk behind it and come in there."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return entries_and_exits.add_entry(scenario, self.editor.square(pointer), self.editor.lean(pointer))

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        name = scenario.entries[-1].id
        bays_of(scenario)[name].paint(painter, name, self.editor.theme)
        paint_area(painter, [scenario.entries[-1].at], self.editor.theme.sides[1], 0.2)


class ExitTool(WayTool):
    id, title, icon, key = "exit", "Exit", "mdi6.exit-run", "U"
    hint = "Click the end of a corridor, or any square by a wall. Marines can leave the board there."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return entries_and_exits.add_exit(scenario, self.editor.square(pointer), self.editor.lean(pointer))

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        way = scenario.exits[-1]
        paint_exit(painter, way.at, way.side, self.editor.theme)
        paint_area(painter, [way.at], self.editor.theme.good, 0.2)
