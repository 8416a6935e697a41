"""The tools that add rooms and set their kinds."""

from functools import partial
from typing import cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.canvas.tool import Pointer
from designer.intruder.draw import names
from designer.intruder.draw.figures import STEP, LinkFigure, RoomFigure
from designer.intruder.draw.marks import mark_room, screen_pen
from designer.intruder.edit.base_tools import StrokeTool
from designer.intruder.edit.bench import Bench, spot_at
from designer.intruder.edit.fields import switch
from designer.intruder.edit.palette import Palette
from engine.intruder.edits import rooms
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import CELL, Deck, Spot, snapped
from engine.intruder.scenario.terms import RoomKind


class KindPalette(Palette):
    def __init__(self, bench: Bench) -> None:
        entries = {kind: (title, kind, names.ROOM_USES[kind]) for kind, title in names.ROOM_KINDS.items()}
        super().__init__(bench.context, "Kind of room", entries, 3)
        self.joins = switch("Join new rooms with a door", on=True)
        self.body.addWidget(self.joins)

    @property
    def kind(self) -> RoomKind:
        return cast(RoomKind, self.value)


class RoomTool(StrokeTool):
    id = "room"
    title = "Add rooms"
    icon = "mdi6.shape-square-rounded-plus"
    key = "B"
    group = "Ship"
    hint = "click to add a room, or drag to lay a row of them. 1 to 0 choose the kind. Double-click to rename."
    step_name = "Add rooms"

    def __init__(self, bench: Bench, palette: KindPalette) -> None:
        super().__init__(bench)
        self.palette = palette
        self._last: str | None = None

    def options(self) -> QWidget:
        return self.palette

    def _is_free(self, spot: Spot) -> bool:
        near = (other for other in self.bench.plan.spots.values() if abs(other[0] - spot[0]) < CELL)
        return Deck(near).is_free(spot)

    def _neighbour(self, spot: Spot) -> str | None:
        """The room to join a new one to: the selected one if that is beside it, or else the newest that is."""
        spots = self.bench.plan.spots
        beside = [room for room, (x, y) in spots.items() if abs(x - spot[0]) + abs(y - spot[1]) <= CELL + 1]
        if not beside or not self.palette.joins.isChecked():
            return None
        return self.bench.only_room if self.bench.only_room in beside else beside[-1]

    def press(self, pointer: Pointer) -> None:
        self._last = None
        super().press(pointer)

    def touch(self, pointer: Pointer) -> None:
        goal = snapped(spot_at(pointer.point))
        if self._last is None:
            if pointer.place:
                self._last = pointer.place
            elif self._is_free(goal):
                self._add(goal, self._neighbour(goal))
            return
        x, y = snapped(self.bench.plan.spots[self._last])
        while (x, y) != goal and self.stroking:  # a quick mouse skips cells
            if abs(goal[0] - x) >= abs(goal[1] - y):
                x += CELL if goal[0] > x else -CELL
            else:
                y += CELL if goal[1] > y else -CELL
            if not self._reach((x, y)):
                break

    def _reach(self, spot: Spot) -> bool:
        last = self._last if self.palette.joins.isChecked() else None
        room = self.bench.plan.place_at(QPointF(*spot) * STEP)
        if room is None:
            return not self._is_free(spot) or self._add(spot, last)
        if last and room != last and room not in self.bench.plan.ways[last]:
            self.apply(partial(rooms.join, one=last, other=room))
        self._last = room
        return True

    def _add(self, spot: Spot, joined_to: str | None) -> bool:
        if not self.apply(partial(rooms.add_room, spot=spot, kind=self.palette.kind)):
            return False
        self._last = self.bench.document.shown.rooms[-1].id
        return joined_to is None or self.apply(partial(rooms.join, one=joined_to, other=self._last))

    def release(self, pointer: Pointer) -> None:
        last = self._last if self.stroking else None
        super().release(pointer)
        if last:
            self.bench.select(Selection.of(rooms=[last]))

    def double_click(self, pointer: Pointer) -> None:
        if pointer.place and pointer.place == self.bench.only_room:
            self.bench.naming_asked.emit()
        else:
            self.press(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer is None or self.stroking or not self._is_free(spot := snapped(spot_at(self.pointer.point))):
            return
        x, y, plan = spot[0] * STEP, spot[1] * STEP, self.bench.plan
        painter.setOpacity(0.55)
        if neighbour := self._neighbour(spot):
            painter.setPen(screen_pen(plan.theme.door, 5))
            painter.drawPolyline(LinkFigure((plan.centres[neighbour], (x, y)), "door").visible_route())
        RoomFigure(x, y, self.palette.kind, names.ROOM_KINDS[self.palette.kind]).paint(painter, plan.theme, 1)


class KindTool(StrokeTool):
    id = "kind"
    title = "Set kind"
    icon = "mdi6.format-color-fill"
    key = "F"
    group = "Ship"
    hint = "click rooms, or drag over them, to make them the chosen kind."
    step_name = "Set the kind of room"

    def __init__(self, bench: Bench, palette: KindPalette) -> None:
        super().__init__(bench)
        self.palette = palette

    def options(self) -> QWidget:
        return self.palette

    def touch(self, pointer: Pointer) -> None:
        if pointer.place and self.bench.plan.rooms[pointer.place].kind != self.palette.kind:
            self.apply(partial(rooms.set_kind, room_ids=[pointer.place], kind=self.palette.kind))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and self.pointer.place:
            mark_room(painter, self.bench.plan, self.pointer.place, self.bench.theme.accent)
