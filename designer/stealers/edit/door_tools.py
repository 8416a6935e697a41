"""The tools for doors, entry points and exits."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.canvas.tool import Pointer
from designer.stealers.draw.art import paint_area, rect_of
from designer.stealers.draw.fittings import bays_of, paint_door, paint_exit
from designer.stealers.edit.base_tools import ClickTool
from engine.stealers.edits import entries_and_exits, floor
from engine.stealers.edits.finishing import Edited
from engine.stealers.edits.rows import door_angle
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import CLOSED_DOOR, FLOOR, OPEN_DOOR


class DoorTool(ClickTool):
    id, title, icon, key, group = "door", "Door", "mdi6.door", "D", "Ways"
    hint = "Click a square for a closed door; click again to open it, and again to take it away."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square = self.bench.square(pointer)
        return floor.set_door(
            scenario, square, {CLOSED_DOOR: OPEN_DOOR, OPEN_DOOR: FLOOR}.get(scenario.tile(square), CLOSED_DOOR)
        )

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def step_name(self) -> str:
        return "Set door"

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        scenario, square = self.bench.scenario, self.bench.square(pointer)
        if scenario.tile(square) not in (CLOSED_DOOR, OPEN_DOOR):
            paint_door(painter, rect_of(square), "closed", self.bench.theme, door_angle(scenario, square))
        paint_area(painter, [square], self.bench.theme.accent, 0, 2)


class WayTool(ClickTool):
    group = "Ways"

    def place(self, pointer: Pointer) -> None:
        picked = self.bench.pick(pointer.point)
        if any(thing.side for thing in picked.things):
            self.bench.select(picked)
        else:
            super().place(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and not any(thing.side for thing in self.bench.pick(self.pointer.point).things):
            super().paint(painter, exposed)


class EntryTool(WayTool):
    id, title, icon, key = "entry", "Entry point", "mdi6.location-enter", "N"
    hint = "Click the end of a corridor, or any square by a wall. Blips lurk behind it and come in there."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return entries_and_exits.add_entry(scenario, self.bench.square(pointer), self.bench.lean(pointer))

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        name = edited.scenario.entries[-1].id
        bays_of(edited.scenario)[name].paint(painter, name, self.bench.theme)
        paint_area(painter, [edited.scenario.entries[-1].at], self.bench.theme.sides[1], 0.2)


class ExitTool(WayTool):
    id, title, icon, key = "exit", "Exit", "mdi6.exit-run", "U"
    hint = "Click the end of a corridor, or any square by a wall. Marines can leave the board there."

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return entries_and_exits.add_exit(scenario, self.bench.square(pointer), self.bench.lean(pointer))

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        way = edited.scenario.exits[-1]
        paint_exit(painter, way.at, way.side, self.bench.theme)
        paint_area(painter, [way.at], self.bench.theme.good, 0.2)
