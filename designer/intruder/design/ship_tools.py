"""The tools that shape the ship: rooms, their kinds, doors, ducts, exits and the eraser."""

from functools import partial
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from designer.canvas.tool import Pointer, Tool
from designer.intruder import names
from designer.intruder.art import paint_die, square_at
from designer.intruder.design.bench import Bench, Edit, spot_at
from designer.intruder.design.fields import switch
from designer.intruder.design.palette import Palette
from designer.intruder.figures import NAMES_FROM, STEP, LinkFigure, RoomFigure
from designer.intruder.marks import mark_piece, mark_room, mark_selection, screen_pen
from engine.intruder.edits import rooms
from engine.intruder.edits.selection import Selection, delete
from engine.intruder.grid import CELL, Deck, Spot, snapped
from engine.intruder.words import LinkKind, RoomKind

_DIE = 27.0


class StrokeTool(Tool):
    """Whatever is done between a press and its release is previewed, and becomes one undo step."""

    step_name = ""
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.pointer: Pointer | None = None
        self.stroking = False

    def apply(self, edit: Edit) -> bool:
        edited = self.bench.tried(edit, self.bench.document.shown)
        if edited is not None:
            self.bench.document.preview(edited)
        return edited is not None

    def touch(self, pointer: Pointer) -> None:
        """The mouse is here with its button down."""

    def press(self, pointer: Pointer) -> None:
        self.stroking = True
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.stroking:
            self.touch(pointer)

    def release(self, pointer: Pointer) -> None:
        if self.stroking:
            self.stroking = False
            self.bench.document.edit(self.bench.document.shown, self.step_name)

    def leave(self) -> None:
        self.pointer = None

    def cancel(self) -> None:
        self.stroking = False
        self.bench.document.drop_preview()

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and not self.stroking:
            self.bench.tool_asked.emit("select")
            return True
        palette = self.options()
        return isinstance(palette, Palette) and palette.pick_number(event.key())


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


class LinkTool(StrokeTool):
    group = "Ship"

    def __init__(self, bench: Bench, kind: LinkKind) -> None:
        super().__init__(bench)
        self.kind: LinkKind = kind
        self.id, self.title = kind, kind.capitalize()
        self.key, self.icon = ("D", "mdi6.door") if kind == "door" else ("U", "mdi6.pipe")
        users = "Crew and counters use it." if kind == "door" else "Only counters use it, and it passes locks."
        self.hint = f"drag from one room to another, or click one and then the other. {users}"
        self._from: str | None = None

    def press(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if pointer.place:
            self._from = self._from or pointer.place
        elif self._from is None and (link := self.bench.plan.link_at(pointer.point)) is not None:
            self.bench.edit(f"Make it a {self.kind}", partial(rooms.set_link_kind, indexes=[link], kind=self.kind))

    def release(self, pointer: Pointer) -> None:
        if self._from is None or pointer.place == self._from:
            return
        start, self._from = self._from, None
        if pointer.place:
            self.bench.edit(f"Add a {self.kind}", partial(rooms.join, one=start, other=pointer.place, kind=self.kind))

    def cancel(self) -> None:
        self._from = None

    def key_press(self, event: QKeyEvent) -> bool:
        return self._from is None and super().key_press(event)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        plan, pointer = self.bench.plan, self.pointer
        colour = plan.theme.door if self.kind == "door" else plan.theme.sides[1]
        for room in {self._from, pointer.place if pointer else None}:
            mark_room(painter, plan, room or "", colour)
        if self._from and pointer and pointer.place != self._from:
            painter.setPen(
                screen_pen(colour, 4, Qt.PenStyle.SolidLine if self.kind == "door" else Qt.PenStyle.DashLine)
            )
            painter.drawLine(plan.centre(self._from), plan.centre(pointer.place) if pointer.place else pointer.point)


class ExitTool(StrokeTool):
    id = "exits"
    title = "Exits"
    icon = "mdi6.dice-5-outline"
    key = "T"
    group = "Ship"
    hint = (
        "click a room, then drag a die to where that roll takes a counter. Click a die to send it to the next way out."
    )
    cursor = Qt.CursorShape.PointingHandCursor

    _face: int | None = None

    def _dice(self) -> dict[int, QRectF]:
        room = self.bench.only_room
        return self.bench.plan.dice(room, _DIE) if room and room in self.bench.plan.centres else {}

    def _face_at(self, point: QPointF) -> int | None:
        return next((face for face, square in self._dice().items() if square.contains(point)), None)

    def press(self, pointer: Pointer) -> None:
        self.pointer, self._face = pointer, self._face_at(pointer.point)
        if self._face is None:
            self.bench.select(Selection.of(rooms=[pointer.place] if pointer.place else []))

    def _room_meant(self, room: str, pointer: Pointer) -> str | None:
        """The room under the mouse, or at the far end of the link there."""
        link = self.bench.plan.link_at(pointer.point, 48)
        if pointer.place or link is None or room not in (ends := self.bench.scenario.links[link].between):
            return pointer.place
        return ends[ends[0] == room]

    def release(self, pointer: Pointer) -> None:
        room, face, plan = self.bench.only_room, self._face, self.bench.plan
        self._face = None
        if room is None or face is None:
            return
        if self._face_at(pointer.point) == face:
            choices = [*plan.ways[room], room]
            to: str | None = choices[(choices.index(plan.exits[room][face - 1] or room) + 1) % len(choices)]
        else:
            to = self._room_meant(room, pointer)
        if to is not None:
            self.bench.edit(
                "Set an exit", partial(rooms.set_exit, room_id=room, face=face, to=None if to == room else to)
            )

    def cancel(self) -> None:
        self._face = None

    def key_press(self, event: QKeyEvent) -> bool:
        return self._face is None and super().key_press(event)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        plan, pointer, room = self.bench.plan, self.pointer, self.bench.only_room
        if room is None and self.bench.view.zoom >= NAMES_FROM:
            plan.paint_exits(painter, exposed)
        if pointer and room and self._face:
            mark_room(painter, plan, self._room_meant(room, pointer) or "", plan.theme.accent)
        for face, square in self._dice().items():
            if pointer and face == self._face:
                square = square_at(pointer.point.x(), pointer.point.y(), _DIE)
            paint_die(painter, square, face, plan.theme.field, plan.theme.text)
            if pointer and square.contains(pointer.point):
                mark_piece(painter, square, plan.theme.accent)

    def tip(self, pointer: Pointer) -> str | None:
        room, face, plan = self.bench.only_room, self._face_at(pointer.point), self.bench.plan
        if room is None or face is None:
            return None
        to = plan.exits[room][face - 1]
        return f"On a {face}, a counter in {plan.rooms[room].title} " + (
            f"goes to {plan.rooms[to].title}." if to else "stays."
        )


class EraseTool(StrokeTool):
    id = "erase"
    title = "Erase"
    icon = "mdi6.eraser"
    key = "E"
    group = "Ship"
    hint = "click a piece, a door, a duct or a room. A drag erases only the sort of thing that it began on."
    step_name = "Erase"

    _sort = ""
    _erased_in: str | None = None

    def press(self, pointer: Pointer) -> None:
        self._sort, self._erased_in = "", None
        self.bench.select(Selection())
        super().press(pointer)

    def double_click(self, pointer: Pointer) -> None:
        """A hasty second click on the last piece must not take the room too."""
        if self.bench.plan.piece_at(pointer.point):
            self.press(pointer)

    def touch(self, pointer: Pointer) -> None:
        thing = self.bench.thing_at(pointer.point)
        if self._sort == "rooms" and pointer.place:
            thing = Selection.of(rooms=[pointer.place])
        sort = "rooms" if thing.rooms else "links" if thing.links else "pieces"
        # When a piece goes, another slides under the mouse.
        if thing and self._sort in ("", sort) and not (sort == "pieces" and pointer.place == self._erased_in):
            self._sort, self._erased_in = sort, pointer.place
            self.apply(partial(delete, selection=thing))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer and not self.stroking:
            mark_selection(
                painter, self.bench.plan, self.bench.thing_at(self.pointer.point), self.bench.theme.error, 0.25
            )
