"""The tools for regions, deployment zones and labels."""

from itertools import chain

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, paint_area, paint_tag, rect_of
from designer.stealers.edit.base_tools import ClickTool, DragTool, span_rect
from engine.stealers.edits import floor, markings
from engine.stealers.edits.finishing import Edited
from engine.stealers.edits.geometry import within
from engine.stealers.edits.selection import AreaKind, areas_in
from engine.stealers.scenario.model import StealersScenario


class AreaTool(DragTool):
    """A plain drag makes a new one; with Shift or Ctrl it reshapes the selected one, as it does if that is empty."""

    group, selects = "Mark", True
    kind: AreaKind

    def begin(self, pointer: Pointer) -> None:
        """The selection stays, since it says which one to reshape."""

    def _target(self, keys: Pointer) -> int | None:
        areas = areas_in(self.bench.scenario, self.kind)
        selected = [i for i, area in enumerate(areas) if (self.kind, area.name) in self.bench.selection.areas]
        if selected and not areas[selected[0]].squares:
            return selected[0]
        under = (i for i, area in enumerate(areas) if self.trail[0] in area.squares)
        return next(chain(selected, under), None) if keys.shift or keys.ctrl else None

    def edit(self, scenario: StealersScenario, keys: Pointer) -> Edited:
        squares, target = within(scenario.floor(), self.trail[0], self.trail[-1]), self._target(keys)
        if target is not None:
            add, drop = ((), squares) if keys.ctrl else (squares, ())
            return markings.reshape_area(scenario, self.kind, target, add, drop)
        if keys.ctrl or not squares:
            return Edited(scenario)
        if len(self.trail) == 1 and not keys.shift:
            under = (area.squares for area in areas_in(scenario, self.kind) if squares[0] in area.squares)
            squares = list(next(under, floor.room_at(scenario, squares[0])))
        return markings.add_area(scenario, self.kind, squares)

    def step_name(self, keys: Pointer) -> str:
        return f"{'Add' if self._target(keys) is None else 'Reshape'} {self.kind}"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.trail:
            painter.setPen(line_pen(painter, self.colour(), 1.5, (6, 4)))
            painter.drawRect(span_rect(self.trail[0], self.trail[-1]))
        elif self.hover is not None:
            paint_area(painter, floor.room_at(self.bench.scenario, self.hover), self.colour(), 0.1)


class RegionTool(AreaTool):
    id, title, icon, key, kind = "region", "Region", "mdi6.bullseye-arrow", "G", "region"
    hint = "Click a section, or drag over squares, to name a place for objectives. Shift adds squares; Ctrl drops them."


class ZoneTool(AreaTool):
    id, title, icon, key, kind = "zone", "Deployment zone", "mdi6.select-marker", "O", "zone"
    hint = "Click a section, or drag over squares, where Marines may deploy. Shift adds squares; Ctrl drops them."


class LabelTool(ClickTool):
    id, title, icon, key, group = "label", "Label", "mdi6.format-text", "A", "Mark"
    hint = "Click anywhere, type the words, and press Enter."
    cursor = Qt.CursorShape.IBeamCursor

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        picked = self.bench.pick(pointer.point)
        if any(thing.kind == "label" for thing in picked.things):
            return Edited(scenario, selection=picked)
        return markings.add_label(scenario, self.bench.square(pointer))

    def place(self, pointer: Pointer) -> None:
        if self.bench.apply(lambda scenario: self.edit(scenario, pointer), self.step_name(), select=True):
            self.bench.naming_asked.emit()

    def paint_ghost(self, painter: QPainter, edited: Edited, pointer: Pointer) -> None:
        if edited.scenario is not self.bench.scenario:
            theme = self.bench.theme
            paint_tag(painter, rect_of(self.bench.square(pointer)).center(), "Label", theme.muted, theme.space, 17)
