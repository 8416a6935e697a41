"""The tools that put crew, items and counters into rooms."""

from functools import cached_property, partial
from typing import cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from designer.base.forms.controls import action, switch
from designer.canvas.tool import Pointer
from designer.intruder.draw.art import Look, item_look, paint_piece, role_look, square_at
from designer.intruder.draw.marks import mark_room, mark_selection
from designer.intruder.edit import swatches
from designer.intruder.edit.base_tools import Options, PlanTool
from designer.intruder.edit.map_editor import ShipEdit
from engine.intruder.edits import pieces
from engine.intruder.scenario import kinds
from engine.intruder.scenario.terms import CounterKind


class PlacingTool(PlanTool):
    """A click places one, and a drag one in each room that it crosses."""

    group = "Pieces"

    _visited: frozenset[str] = frozenset()

    def looks(self) -> list[Look]:
        """What hangs from the mouse."""
        raise NotImplementedError

    def placing(self, room: str, pointer: Pointer) -> ShipEdit:
        raise NotImplementedError

    def begin(self) -> None:
        self._visited = frozenset()
        if self.start.place is None:
            self.editor.context.say("Click inside a room." if self.editor.scenario.rooms else "Draw a room first (B).")

    def drag(self, pointer: Pointer) -> None:
        if pointer.place and pointer.place not in self._visited:
            self._visited |= {pointer.place}
            self.extend(self.placing(pointer.place, pointer))

    def mark_target(self, painter: QPainter, pointer: Pointer) -> None:
        mark_room(painter, self.editor.renderer, pointer.place or "", self.editor.theme.accent, 0)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer is None:
            return
        self.mark_target(painter, self.pointer)
        painter.setOpacity(0.9 if self.pointer.place else 0.4)
        side, point = 26 / self.editor.view.zoom, self.pointer.point
        for index, look in enumerate(self.looks()):
            square = square_at(point.x() + side * (0.8 + index), point.y() + side * 0.8, side)
            paint_piece(painter, square, look, self.editor.theme)


class CrewTool(PlacingTool):
    id, title, icon, key = "crew", "Crew member", "mdi6.account-plus", "C"
    hint = "click a room to place one. The number keys choose the role."
    step = "Place crew"

    @cached_property
    def palette(self) -> Options[str]:
        own = action("Roles of your own…", partial(self.editor.page_asked.emit, "rules.roles"), "mdi6.plus")
        return Options(self.editor, "Role", partial(swatches.roles, self.editor), own, columns=3)

    def options(self) -> QWidget:
        return self.palette

    def looks(self) -> list[Look]:
        return [role_look(self.editor.scenario.rules, self.palette.value)]

    def placing(self, room: str, pointer: Pointer) -> ShipEdit:
        return partial(pieces.add_crew, room_id=room, role=self.palette.value)


class WholeCrewTool(PlacingTool):
    id, title, icon, key = "whole-crew", "Whole crew", "mdi6.account-group", "Shift+C"
    hint = "click a room to place three each of Command, Science and Engineers. Then drag them where you like."
    step = "Place a whole crew"

    def looks(self) -> list[Look]:
        return [role_look(self.editor.scenario.rules, role)._replace(number=3) for role in kinds.ROLES]

    def drag(self, pointer: Pointer) -> None:
        if not self._visited:
            super().drag(pointer)

    def placing(self, room: str, pointer: Pointer) -> ShipEdit:
        return partial(pieces.add_whole_crew, room_id=room)

    def release(self, pointer: Pointer) -> None:
        placed = self.is_pressed and self._visited
        super().release(pointer)
        if placed:  # a second whole crew is seldom meant
            self.editor.tool_asked.emit("select")


class ItemTool(PlacingTool):
    id, title, icon, key = "item", "Item", "mdi6.pistol", "I"
    hint = "click a room to leave it lying there, or a crew member to hand it over. The number keys choose the item."
    step = "Place items"

    @cached_property
    def palette(self) -> Options[str]:
        own = action("Items of your own…", partial(self.editor.page_asked.emit, "rules.items"), "mdi6.plus")
        return Options(self.editor, "Item", partial(swatches.items, self.editor), own)

    def options(self) -> QWidget:
        return self.palette

    def looks(self) -> list[Look]:
        return [item_look(self.editor.scenario.rules, self.palette.value)]

    def placing(self, room: str, pointer: Pointer) -> ShipEdit:
        kind = self.palette.value
        if crew := self.editor.pick(pointer.point).crew:
            return partial(pieces.give, indexes=crew, kind=kind)
        return partial(pieces.add_item, room_id=room, kind=kind)

    def mark_target(self, painter: QPainter, pointer: Pointer) -> None:
        if (thing := self.editor.pick(pointer.point)).crew:
            mark_selection(painter, self.editor.renderer, thing, self.editor.theme.accent)
        else:
            super().mark_target(painter, pointer)


class CounterTool(PlacingTool):
    id, title, icon, key = "counter", "Counter", "mdi6.help-box", "H"
    hint = "click rooms, or drag over them, to hide a counter in each. One of them will be the Intruder."
    step = "Place counters"

    @cached_property
    def face_up(self) -> QCheckBox:
        return switch("Face up from the start")

    @cached_property
    def palette(self) -> Options[str]:
        return Options(self.editor, "Counter", partial(swatches.counters, self.editor), self.face_up)

    def options(self) -> QWidget:
        return self.palette

    def looks(self) -> list[Look]:
        return [Look("counter", self.palette.value, self.face_up.isChecked())]

    def placing(self, room: str, pointer: Pointer) -> ShipEdit:
        kind = cast(CounterKind | None, self.palette.value or None)
        return partial(pieces.add_counter, room_id=room, kind=kind, face_up=self.face_up.isChecked())
