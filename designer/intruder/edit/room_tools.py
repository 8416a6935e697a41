"""The tools that add rooms, set their kinds, and erase."""

from functools import partial
from typing import cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.base.forms.controls import switch
from designer.canvas.tool import Pointer
from designer.intruder.draw import names
from designer.intruder.draw.figures import STEP, RoomFigure
from designer.intruder.draw.link_figures import LinkFigure
from designer.intruder.draw.marks import mark_room, mark_selection, screen_pen
from designer.intruder.edit import swatches
from designer.intruder.edit.base_tools import Options, PlanTool
from designer.intruder.edit.map_editor import MapEditor, spot_at
from engine.intruder.edits import rooms
from engine.intruder.edits.moving import delete
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import CELL, Deck, Spot, snapped
from engine.intruder.scenario.terms import RoomKind


class KindOptions(Options[str]):
    def __init__(self, editor: MapEditor) -> None:
        joins = switch("Join new rooms with a door", on=True)
        super().__init__(editor, "Kind of room", partial(swatches.room_kinds, editor), joins, columns=3)
        self.joins = joins

    @property
    def kind(self) -> RoomKind:
        return cast(RoomKind, self.value)


class RoomTool(PlanTool):
    id, title, icon, key = "room", "Add rooms", "mdi6.shape-square-rounded-plus", "B"
    hint = "click to add a room, or drag to lay a row of them. 1 to 0 choose the kind. Double-click to rename."
    step = "Add rooms"

    def __init__(self, editor: MapEditor, kinds: KindOptions) -> None:
        super().__init__(editor)
        self.kinds = kinds
        self._last: str | None = None

    def options(self) -> QWidget:
        return self.kinds

    def _is_free(self, spot: Spot) -> bool:
        near = (other for other in self.editor.renderer.spots.values() if abs(other[0] - spot[0]) < CELL)
        return Deck(near).is_free(spot)

    def _neighbour(self, spot: Spot) -> str | None:
        """The room to join a new one to: the selected one if that is beside it, or else the newest that is."""
        spots = self.editor.renderer.spots
        beside = [room for room, (x, y) in spots.items() if abs(x - spot[0]) + abs(y - spot[1]) <= CELL + 1]
        if not beside or not self.kinds.joins.isChecked():
            return None
        return self.editor.only_room if self.editor.only_room in beside else beside[-1]

    def begin(self) -> None:
        self._last = None

    def drag(self, pointer: Pointer) -> None:
        goal = snapped(spot_at(pointer.point))
        if self._last is None:
            if pointer.place:
                self._last = pointer.place
            elif self._is_free(goal):
                self._add(goal, self._neighbour(goal))
            return
        x, y = snapped(self.editor.renderer.spots[self._last])
        while (x, y) != goal and self.is_pressed:  # a quick mouse skips cells
            if abs(goal[0] - x) >= abs(goal[1] - y):
                x += CELL if goal[0] > x else -CELL
            else:
                y += CELL if goal[1] > y else -CELL
            if not self._reach((x, y)):
                break

    def _reach(self, spot: Spot) -> bool:
        last = self._last if self.kinds.joins.isChecked() else None
        room = self.editor.renderer.place_at(QPointF(*spot) * STEP)
        if room is None:
            return not self._is_free(spot) or self._add(spot, last)
        if last and room != last and room not in self.editor.renderer.ways[last]:
            self.extend(partial(rooms.join, one=last, other=room))
        self._last = room
        return True

    def _add(self, spot: Spot, joined_to: str | None) -> bool:
        if not self.extend(partial(rooms.add_room, spot=spot, kind=self.kinds.kind)):
            return False
        self._last = self.editor.document.shown.rooms[-1].id
        return joined_to is None or self.extend(partial(rooms.join, one=joined_to, other=self._last))

    def release(self, pointer: Pointer) -> None:
        was_pressed = self.is_pressed
        super().release(pointer)
        if was_pressed and self._last and self._last in self.editor.renderer.rooms:  # the edit may have been refused
            self.editor.select(Selection.of(rooms=[self._last]))

    def double_click(self, pointer: Pointer) -> None:
        if pointer.place and pointer.place == self.editor.only_room:
            self.editor.naming_asked.emit()
        else:
            self.press(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer is None or self.is_pressed or not self._is_free(spot := snapped(spot_at(self.pointer.point))):
            return
        x, y, plan = spot[0] * STEP, spot[1] * STEP, self.editor.renderer
        painter.setOpacity(0.55)
        if neighbour := self._neighbour(spot):
            painter.setPen(screen_pen(plan.theme.door, 5))
            painter.drawPolyline(LinkFigure((plan.centres[neighbour], (x, y)), "door").visible_route())
        RoomFigure(x, y, self.kinds.kind, names.ROOM_KINDS[self.kinds.kind]).paint(painter, plan.theme, 1)


class KindTool(PlanTool):
    id, title, icon, key = "kind", "Set kind", "mdi6.format-color-fill", "F"
    hint = "click rooms, or drag over them, to make them the chosen kind."
    step = "Set the kind of room"

    def __init__(self, editor: MapEditor, kinds: KindOptions) -> None:
        super().__init__(editor)
        self.kinds = kinds

    def options(self) -> QWidget:
        return self.kinds

    def drag(self, pointer: Pointer) -> None:
        if pointer.place and self.editor.renderer.rooms[pointer.place].kind != self.kinds.kind:
            self.extend(partial(rooms.set_kind, room_ids=[pointer.place], kind=self.kinds.kind))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and self.pointer.place:
            mark_room(painter, self.editor.renderer, self.pointer.place, self.editor.theme.accent)


class Eraser(PlanTool):
    id, title, icon, key = "erase", "Erase", "mdi6.eraser", "E"
    hint = "click a piece, a door, a duct or a room. A drag erases only the sort of thing that it began on."
    step = "Erase"

    _sort = ""
    _erased_in: str | None = None

    def begin(self) -> None:
        self._sort, self._erased_in = "", None
        self.editor.select(Selection())

    def double_click(self, pointer: Pointer) -> None:
        """A hasty second click on the last piece must not take the room too."""
        if self.editor.renderer.piece_at(pointer.point):
            self.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        thing = self.editor.pick(pointer.point)
        if self._sort == "rooms" and pointer.place:
            thing = Selection.of(rooms=[pointer.place])
        sort = "rooms" if thing.rooms else "links" if thing.links else "pieces"
        # When a piece goes, another slides under the mouse.
        if thing and self._sort in ("", sort) and not (sort == "pieces" and pointer.place == self._erased_in):
            self._sort, self._erased_in = sort, pointer.place
            self.extend(partial(delete, selection=thing))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and not self.is_pressed:
            mark_selection(
                painter, self.editor.renderer, self.editor.pick(self.pointer.point), self.editor.theme.error, 0.25
            )
