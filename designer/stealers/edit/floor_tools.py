"""The tools that draw floor and divide it into sections."""

from collections.abc import Iterable
from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from designer.base.widgets import button, column, framed, label
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, paint_area, paint_tag, rect_of
from designer.stealers.edit.base_tools import ClickTool, DragTool, paint_clip, span_rect
from designer.stealers.edit.bench import Bench
from designer.stealers.edit.controls import Palette, segments
from engine.stealers.edits import clipboard, floor, pieces
from engine.stealers.edits.finishing import Edited, Refused
from engine.stealers.edits.geometry import Motion, line, parts_of, rectangle, within
from engine.stealers.edits.selection import Selection
from engine.stealers.edits.stamps import STAMPS
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import FLOOR, Square


class FloorTool(DragTool):
    """Draws a shape of floor, or with Ctrl erases one."""

    group = "Draw"

    def squares(self, keys: Pointer) -> Iterable[Square]:
        return self.trail

    def edit(self, scenario: StealersScenario, keys: Pointer) -> Edited:
        if keys.ctrl:
            return floor.remove(scenario, Selection.of_floor(self.erased(scenario, keys)))
        return floor.paint(scenario, self.squares(keys))

    def erased(self, scenario: StealersScenario, keys: Pointer) -> Iterable[Square]:
        return floor.floor_among(scenario, self.squares(keys))

    def step_name(self, keys: Pointer) -> str:
        return "Erase" if keys.ctrl else "Draw floor"

    def paint_measure(self, painter: QPainter, text: str) -> None:
        size, theme = 13 / self.bench.view.zoom, self.bench.theme
        paint_tag(
            painter, rect_of(self.trail[-1]).topRight() + QPointF(size, -size), text, theme.text, theme.space, size
        )


class Brush(FloorTool):
    id, title, icon, key = "brush", "Brush", "mdi6.brush", "B"
    hint = "Drag to draw floor; the board grows as you go. Shift+click continues in a line. Ctrl erases."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._end: Square | None = None
        self._continuing = False
        bench.document.changed.connect(self._forget_end)

    def _forget_end(self) -> None:
        self._end = None

    def begin(self, pointer: Pointer) -> None:
        super().begin(pointer)
        if pointer.shift and self._end is not None:
            self.trail = line(self._end, self.trail[0])

    def move(self, pointer: Pointer) -> None:
        self._continuing = pointer.shift
        super().move(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self._continuing and self._end and self.hover and not self.trail:
            paint_area(painter, line(self._end, self.hover), self.colour(), 0.2, 1.5)

    def release(self, pointer: Pointer) -> None:
        end = self.trail and (rect_of(self.bench.square(pointer)).center() + self.bench.preview_offset)
        super().release(pointer)
        if end:
            self._end = self.bench.square(Pointer(end, None))


class Line(FloorTool):
    id, title, icon, key = "line", "Line", "mdi6.vector-line", "L"
    hint = "Drag to draw a corridor. With Shift it runs straight and turns one corner. Ctrl erases."

    def squares(self, keys: Pointer) -> list[Square]:
        start, end = self.trail[0], self.trail[-1]
        if not keys.shift:
            return line(start, end)
        corner = (end[0], start[1]) if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else (start[0], end[1])
        return line(start, corner) + line(corner, end)[1:]

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.keys:
            self.paint_measure(painter, str(len(self.squares(self.keys))))


class Rectangle(FloorTool):
    id, title, icon, key = "rectangle", "Rectangle", "mdi6.vector-rectangle", "P"
    hint = "Drag to draw a room. With Shift it is a ring of corridor. Ctrl erases."

    def squares(self, keys: Pointer) -> Iterable[Square]:
        return rectangle(self.trail[0], self.trail[-1], hollow=keys.shift)

    def erased(self, scenario: StealersScenario, keys: Pointer) -> Iterable[Square]:
        return super().erased(scenario, keys) if keys.shift else within(scenario.floor(), self.trail[0], self.trail[-1])

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.trail:
            (x, y), (end_x, end_y) = self.trail[0], self.trail[-1]
            painter.setPen(line_pen(painter, self.colour(), 1.5))
            painter.drawRect(span_rect((x, y), (end_x, end_y)))
            self.paint_measure(painter, f"{abs(end_x - x) + 1} × {abs(end_y - y) + 1}")


class Fill(FloorTool):
    id, title, icon, key = "fill", "Fill", "mdi6.format-color-fill", "F"
    hint = "Click a space that has floor all round it. Ctrl+click erases all the floor that is joined to a square."

    def squares(self, keys: Pointer) -> Iterable[Square]:
        return floor.enclosed(self.bench.scenario, self.trail[0])

    def erased(self, scenario: StealersScenario, keys: Pointer) -> Iterable[Square]:
        return next((part for part in parts_of(scenario.floor()) if self.trail[0] in part), ())

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.hover is not None and not self.trail:
            with suppress(Refused):
                paint_area(painter, floor.enclosed(self.bench.scenario, self.hover), self.colour(), 0.25)
        super().paint(painter, exposed)


class Eraser(DragTool):
    id, title, icon, key, group = "erase", "Eraser", "mdi6.eraser", "E", "Draw"
    hint = "Drag to erase floor. Begin on a piece, door or marker to erase only such things. Shift erases a rectangle."

    def edit(self, scenario: StealersScenario, keys: Pointer) -> Edited:
        if keys.shift:
            return floor.remove(scenario, Selection.between(scenario, self.trail[0], self.trail[-1]))
        if (index := pieces.undeployed(scenario).get(self.trail[0])) is not None:
            return pieces.remove_piece(scenario, index)
        first = self.bench.pick(keys.point)
        if first.floor or not first:
            return floor.remove(scenario, Selection(floor.floor_among(scenario, self.trail)))
        for square in set(self.trail[1:]):
            first |= Selection(things=self.bench.pick(rect_of(square).center()).things)
        return floor.remove(scenario, first)

    def step_name(self, keys: Pointer) -> str:
        return "Erase"

    def colour(self) -> str:
        return self.bench.theme.error


class Stamp(ClickTool):
    id, title, icon, key, group = "stamp", "Section stamp", "mdi6.stamper", "T", "Draw"
    hint = "Click to lay a ready-made section. Z rotates it; X and Y flip it."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.chosen = "Room with one door"
        self._turned = Motion()

    def turn(self, motion: Motion) -> bool:
        self._turned = self._turned.then(motion)
        return True

    def _motion(self, pointer: Pointer) -> Motion:
        return self._turned.centred(list(STAMPS[self.chosen].floor()), self.bench.square(pointer))

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return clipboard.paste(scenario, STAMPS[self.chosen], self._motion(pointer), stamp=True)

    def step_name(self) -> str:
        return f"Stamp {self.chosen.lower()}"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer:
            paint_clip(painter, self.bench, STAMPS[self.chosen], self._motion(self.pointer))

    def _picture(self, stamp: StealersScenario) -> QIcon:
        """Plain blocks, since the deck's own look is too dim at this size."""
        picture, theme, side = QPixmap(QSize(84, 84)), self.bench.theme, 16
        picture.fill(Qt.GlobalColor.transparent)
        left, top = 43 - stamp.width * side // 2, 43 - stamp.height * side // 2
        with QPainter(picture) as painter:
            for x, y in stamp.floor():
                colour = theme.seam if stamp.tile((x, y)) == FLOOR else theme.door
                painter.fillRect(left + x * side, top + y * side, side - 2, side - 2, QColor(colour))
        return QIcon(picture)

    def options(self) -> QWidget:
        def choose(name: str) -> None:
            self.chosen = name

        palette = Palette(
            self.bench,
            lambda: {name: self._picture(stamp) for name, stamp in STAMPS.items()},
            lambda: self.chosen,
            choose,
        )
        return framed(column(label("Section stamps", "heading"), palette))


class Sections(DragTool):
    id, title, icon, key, group = "sections", "Sections", "mdi6.view-dashboard-outline", "C", "Draw"
    hint = "Drag over squares to split them off as one section. Shift+drag merges sections; Ctrl makes them automatic."
    mode = "Split"

    def _mode(self, keys: Pointer) -> str:
        return "Automatic" if keys.ctrl else "Merge" if keys.shift else self.mode

    def edit(self, scenario: StealersScenario, keys: Pointer) -> Edited:
        if self._mode(keys) == "Automatic":
            return floor.find_sections(scenario, self.trail)
        return (floor.merge_sections if self._mode(keys) == "Merge" else floor.make_section)(scenario, self.trail)

    def show(self, keys: Pointer) -> None:
        """The squares light up as it goes, and the sections are worked out once, at the end."""

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.keys:
            super().show(self.keys)
        super().release(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.keys:
            chosen = floor.floor_among if self._mode(self.keys) == "Split" else floor.whole_sections
            paint_area(painter, chosen(self.bench.scenario, self.trail), self.bench.theme.selection, 0.25, 3)

    def step_name(self, keys: Pointer) -> str:
        return {"Split": "Split off a section", "Merge": "Merge sections"}.get(self._mode(keys), "Find sections")

    def options(self) -> QWidget:
        def choose(mode: str) -> None:
            self.mode = mode

        about = (
            "A flamer burns one whole section. Deckplan finds rooms, junctions and corridors by itself; "
            "a dot marks each section that was set by hand."
        )
        modes = segments({name: name for name in ("Split", "Merge", "Automatic")}, self.mode, choose)
        reset = button("Find all automatically", lambda: self.bench.apply(floor.find_sections, "Find sections"))
        return framed(column(label("Sections", "heading"), label(about, "muted", wrap=True), modes, reset))
