"""The tools for links of every kind, and the exits that lead through them."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from designer.canvas.edit_tools import EditTool
from designer.canvas.tool import Pointer
from designer.intruder.draw.art import paint_die, square_at
from designer.intruder.draw.figures import NAMES_FROM
from designer.intruder.draw.marks import mark_piece, mark_room, screen_pen
from designer.intruder.edit.map_editor import MapEditor
from engine.intruder.edits import rooms
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario import ship
from engine.intruder.scenario.terms import LinkKind

_DIE = 27.0


_JOINING = "drag from one room to another, or click one and then the other."


class DoorTool(EditTool[MapEditor]):
    id, title, icon, key, group = "door", "Door", "mdi6.door", "D", "Ship"
    hint = f"{_JOINING} Crew and counters use it."
    kind: LinkKind = "door"

    _from: str | None = None

    @property
    def is_busy(self) -> bool:
        return self._from is not None

    def press(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if pointer.place:
            self._from = self._from or pointer.place
        elif self._from is None and (link := self.editor.renderer.link_at(pointer.point)) is not None:
            self.editor.apply(f"Make it a {self.kind}", partial(rooms.set_link_kind, indexes=[link], kind=self.kind))

    def release(self, pointer: Pointer) -> None:
        if self._from is None or pointer.place == self._from:
            return
        start, self._from = self._from, None
        if pointer.place:
            self.editor.apply(f"Add a {self.kind}", partial(rooms.join, one=start, other=pointer.place, kind=self.kind))

    def cancel(self) -> None:
        self._from = None

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        plan, pointer = self.editor.renderer, self.pointer
        colour = plan.theme.door if self.kind in ("door", "ladder", "crawlway") else plan.theme.sides[1]
        for room in {self._from, pointer.place if pointer else None}:
            mark_room(painter, plan, room or "", colour)
        if self._from and pointer and pointer.place != self._from:
            painter.setPen(
                screen_pen(colour, 4, Qt.PenStyle.SolidLine if self.kind == "door" else Qt.PenStyle.DashLine)
            )
            painter.drawLine(plan.centre(self._from), plan.centre(pointer.place) if pointer.place else pointer.point)


class DuctTool(DoorTool):
    id, title, icon, key, kind = "duct", "Duct", "mdi6.pipe", "U", "duct"
    hint = f"{_JOINING} Only counters use it, and it passes locks."


class CrawlwayTool(DoorTool):
    id, title, icon, key, kind = "crawlway", "Crawlway", "mdi6.tunnel-outline", "Shift+U", "crawlway"
    hint = f"{_JOINING} A house rule: a duct that the crew can crawl through."


class LadderTool(DoorTool):
    id, title, icon, key, kind = "ladder", "Ladder", "mdi6.ladder", "L", "ladder"
    hint = f"{_JOINING} A house rule: a way between decks. Name a deck on its rooms’ page."


class ShaftTool(DoorTool):
    id, title, icon, key, kind = "shaft", "Shaft", "mdi6.hvac", "Shift+L", "shaft"
    hint = f"{_JOINING} A house rule: only an Intruder uses it."


class ExitTool(EditTool[MapEditor]):
    id, title, icon, key, group = "exits", "Exits", "mdi6.dice-5-outline", "T", "Ship"
    hint = (
        "click a room, then drag a die to where that roll takes a counter. Click a die to send it to the next way out."
    )
    cursor = Qt.CursorShape.PointingHandCursor

    _face: int | None = None

    @property
    def is_busy(self) -> bool:
        return self._face is not None

    def _dice(self) -> dict[int, QRectF]:
        room = self.editor.only_room
        return self.editor.renderer.dice(room, _DIE) if room and room in self.editor.renderer.centres else {}

    def _face_at(self, point: QPointF) -> int | None:
        return next((face for face, square in self._dice().items() if square.contains(point)), None)

    def press(self, pointer: Pointer) -> None:
        self.pointer, self._face = pointer, self._face_at(pointer.point)
        if self._face is None:
            self.editor.select(Selection.of(rooms=[pointer.place] if pointer.place else []))

    def _room_meant(self, room: str, pointer: Pointer) -> str | None:
        """The room under the mouse, or at the far end of the link there."""
        link = self.editor.renderer.link_at(pointer.point, 48)
        if pointer.place or link is None or room not in (ends := self.editor.scenario.links[link].between):
            return pointer.place
        return ends[ends[0] == room]

    def release(self, pointer: Pointer) -> None:
        room, face, plan = self.editor.only_room, self._face, self.editor.renderer
        self._face = None
        if room is None or face is None:
            return
        if self._face_at(pointer.point) == face:
            choices = [*dict.fromkeys(ship.links_by_room(plan.scenario)[room]), room]
            to: str | None = choices[(choices.index(plan.exits[room][face - 1] or room) + 1) % len(choices)]
        else:
            to = self._room_meant(room, pointer)
        if to is not None:
            self.editor.apply(
                "Set an exit", partial(rooms.set_exit, room_id=room, face=face, to=None if to == room else to)
            )

    def cancel(self) -> None:
        self._face = None

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        plan, pointer, room = self.editor.renderer, self.pointer, self.editor.only_room
        if room is None and self.editor.view.zoom >= NAMES_FROM:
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
        room, face, plan = self.editor.only_room, self._face_at(pointer.point), self.editor.renderer
        if room is None or face is None:
            return None
        to = plan.exits[room][face - 1]
        return f"On a {face}, a counter in {plan.rooms[room].title} " + (
            f"goes to {plan.rooms[to].title}." if to else "stays."
        )
