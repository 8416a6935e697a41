"""The tools that put crew, items and counters into rooms."""

from functools import cached_property, partial
from typing import cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QWidget

from designer.canvas.tool import Pointer
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, paint_piece, square_at
from designer.intruder.draw.marks import mark_room, mark_selection
from designer.intruder.edit.base_tools import StrokeTool
from designer.intruder.edit.bench import Edit
from designer.intruder.edit.fields import switch
from designer.intruder.edit.palette import Palette
from engine.intruder.edits import pieces
from engine.intruder.scenario.terms import CounterKind, ItemKind, Role


class PlacingTool(StrokeTool):
    """A click places one, and a drag one in each room that it crosses."""

    group = "Pieces"

    _visited: frozenset[str] = frozenset()

    def looks(self) -> list[Look]:
        """What hangs from the mouse."""
        raise NotImplementedError

    def placing(self, room: str, pointer: Pointer) -> Edit:
        raise NotImplementedError

    def press(self, pointer: Pointer) -> None:
        self._visited = frozenset()
        if pointer.place is None:
            self.bench.context.say("Click inside a room." if self.bench.scenario.rooms else "Draw a room first (B).")
        super().press(pointer)

    def touch(self, pointer: Pointer) -> None:
        if pointer.place and pointer.place not in self._visited:
            self._visited |= {pointer.place}
            self.apply(self.placing(pointer.place, pointer))

    def mark_target(self, painter: QPainter, pointer: Pointer) -> None:
        mark_room(painter, self.bench.plan, pointer.place or "", self.bench.theme.accent, 0)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer is None:
            return
        self.mark_target(painter, self.pointer)
        painter.setOpacity(0.9 if self.pointer.place else 0.4)
        side, point = 26 / self.bench.view.zoom, self.pointer.point
        for index, look in enumerate(self.looks()):
            paint_piece(
                painter,
                square_at(point.x() + side * (0.8 + index), point.y() + side * 0.8, side),
                look,
                self.bench.theme,
            )


class CrewTool(PlacingTool):
    id = "crew"
    title = "Crew member"
    icon = "mdi6.account-plus"
    key = "C"
    hint = "click a room to place one. 1, 2 and 3 choose the role."
    step_name = "Place crew"

    @cached_property
    def palette(self) -> Palette:
        entries = {role: (title, Look("crew", role), names.ROLE_USES[role]) for role, title in names.ROLES.items()}
        return Palette(self.bench.context, "Role", entries, 3)

    def options(self) -> QWidget:
        return self.palette

    def looks(self) -> list[Look]:
        return [Look("crew", self.palette.value)]

    def placing(self, room: str, pointer: Pointer) -> Edit:
        return partial(pieces.add_crew, room_id=room, role=cast(Role, self.palette.value))


class WholeCrewTool(PlacingTool):
    id = "whole-crew"
    title = "Whole crew"
    icon = "mdi6.account-group"
    key = "Shift+C"
    hint = "click a room to place three each of Command, Science and Engineers. Then drag them where you like."
    step_name = "Place a whole crew"

    def looks(self) -> list[Look]:
        return [Look("crew", role, number=3) for role in names.ROLES]

    def touch(self, pointer: Pointer) -> None:
        if not self._visited:
            super().touch(pointer)

    def placing(self, room: str, pointer: Pointer) -> Edit:
        return partial(pieces.add_whole_crew, room_id=room)

    def release(self, pointer: Pointer) -> None:
        placed = self.stroking and self._visited
        super().release(pointer)
        if placed:  # a second whole crew is seldom meant
            self.bench.tool_asked.emit("select")


class ItemTool(PlacingTool):
    id = "item"
    title = "Item"
    icon = "mdi6.pistol"
    key = "I"
    hint = "click a room to leave it lying there, or a crew member to hand it over. 1 to 8 choose the item."
    step_name = "Place items"

    @cached_property
    def palette(self) -> Palette:
        entries = {kind: (title, Look("item", kind), names.ITEM_USES[kind]) for kind, title in names.ITEMS.items()}
        return Palette(self.bench.context, "Item", entries)

    def options(self) -> QWidget:
        return self.palette

    def looks(self) -> list[Look]:
        return [Look("item", self.palette.value)]

    def placing(self, room: str, pointer: Pointer) -> Edit:
        kind = cast(ItemKind, self.palette.value)
        if crew := self.bench.thing_at(pointer.point).crew:
            return partial(pieces.give, indexes=crew, kind=kind)
        return partial(pieces.add_item, room_id=room, kind=kind)

    def mark_target(self, painter: QPainter, pointer: Pointer) -> None:
        if (thing := self.bench.thing_at(pointer.point)).crew:
            mark_selection(painter, self.bench.plan, thing, self.bench.theme.accent)
        else:
            super().mark_target(painter, pointer)


class CounterTool(PlacingTool):
    id = "counter"
    title = "Counter"
    icon = "mdi6.help-box"
    key = "H"
    hint = "click rooms, or drag over them, to hide a counter in each. One of them will be the Intruder."
    step_name = "Place counters"

    @cached_property
    def face_up(self) -> QCheckBox:
        return switch("Face up from the start")

    @cached_property
    def palette(self) -> Palette:
        entries = {
            kind: (title, Look("counter", kind, bool(kind)), names.COUNTER_USES[kind])
            for kind, title in names.COUNTERS.items()
        }
        palette = Palette(self.bench.context, "Counter", entries)
        palette.body.addWidget(self.face_up)
        return palette

    def options(self) -> QWidget:
        return self.palette

    def looks(self) -> list[Look]:
        return [Look("counter", self.palette.value, self.face_up.isChecked())]

    def placing(self, room: str, pointer: Pointer) -> Edit:
        kind = cast(CounterKind | None, self.palette.value or None)
        return partial(pieces.add_counter, room_id=room, kind=kind, face_up=self.face_up.isChecked())
