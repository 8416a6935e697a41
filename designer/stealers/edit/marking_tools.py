"""The tools for regions, deployment zones and labels."""

from itertools import chain

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, paint_area, paint_tag, rect_of
from designer.stealers.edit.base_tools import PlacingTool, TrailTool, span_rect
from engine.stealers.edits import floor, markings
from engine.stealers.edits.board import Edited
from engine.stealers.edits.geometry import within
from engine.stealers.edits.selection import AreaKind, areas_in
from engine.stealers.scenario.model import StealersScenario


class AreaTool(TrailTool):
    """A plain drag makes a new one; with Shift or Ctrl it reshapes the selected one, as it does if that is empty."""

    group, selects = "Mark", True
    kind: AreaKind

    def _target(self) -> int | None:
        areas = areas_in(self.editor.scenario, self.kind)
        selected = [i for i, area in enumerate(areas) if (self.kind, area.name) in self.editor.selection.areas]
        if selected and not areas[selected[0]].squares:
            return selected[0]
        under = (i for i, area in enumerate(areas) if self.trail[0] in area.squares)
        return next(chain(selected, under), None) if self.start.shift or self.start.ctrl else None

    def edit(self, scenario: StealersScenario) -> Edited:
        squares, target = within(scenario.floor(), self.trail[0], self.trail[-1]), self._target()
        if target is not None:
            add, drop = ((), squares) if self.start.ctrl else (squares, ())
            return markings.reshape_area(scenario, self.kind, target, add, drop)
        if self.start.ctrl or not squares:
            return Edited(scenario)
        if len(self.trail) == 1 and not self.start.shift:
            under = (area.squares for area in areas_in(scenario, self.kind) if squares[0] in area.squares)
            squares = list(next(under, floor.room_at(scenario, squares[0])))
        return markings.add_area(scenario, self.kind, squares)

    def step_name(self) -> str:
        return f"{'Add' if self._target() is None else 'Reshape'} {self.kind}"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.trail:
            painter.setPen(line_pen(painter, self.colour(), 1.5, (6, 4)))
            painter.drawRect(span_rect(self.trail[0], self.trail[-1]))
        elif self.hover is not None:
            paint_area(painter, floor.room_at(self.editor.scenario, self.hover), self.colour(), 0.1)


class RegionTool(AreaTool):
    id, title, icon, key, kind = "region", "Region", "mdi6.bullseye-arrow", "G", "region"
    hint = "Click a section, or drag over squares, to name a place for objectives. Shift adds squares; Ctrl drops them."


class ZoneTool(AreaTool):
    id, title, icon, key, kind = "zone", "Deployment zone", "mdi6.select-marker", "O", "zone"
    hint = "Click a section, or drag over squares, where Marines may deploy. Shift adds squares; Ctrl drops them."


class LabelTool(PlacingTool):
    id, title, icon, key, group = "label", "Label", "mdi6.format-text", "A", "Mark"
    hint = "Click anywhere, type the words, and press Enter."
    cursor = Qt.CursorShape.IBeamCursor
    selects = True

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        picked = self.editor.pick(pointer.point)
        if any(thing.kind == "label" for thing in picked.things):
            return Edited(scenario, selection=picked)
        return markings.add_label(scenario, self.editor.square(pointer))

    def place(self, pointer: Pointer) -> bool:
        if is_placed := super().place(pointer):
            self.editor.naming_asked.emit()
        return is_placed

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        if scenario is not self.editor.scenario:
            theme = self.editor.theme
            paint_tag(painter, rect_of(self.editor.square(pointer)).center(), "Label", theme.muted, theme.space, 17)
