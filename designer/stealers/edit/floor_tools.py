"""The tools that draw floor and divide it into sections."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from designer.base.forms.controls import Segments, note
from designer.base.widgets import button, column, framed, label
from designer.canvas.palette import Palette, Swatch
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, paint_area, paint_tag, rect_of
from designer.stealers.draw.counters import kind_title
from designer.stealers.edit.base_tools import PlacingTool, TrailTool, paint_clip, span_rect
from designer.stealers.edit.map_editor import MapEditor
from engine.core.edits import Refused
from engine.stealers.edits import clipboard, floor, pieces
from engine.stealers.edits.board import Edited
from engine.stealers.edits.geometry import Motion, line, parts_of, rectangle, within
from engine.stealers.edits.selection import Selection
from engine.stealers.edits.stamps import STAMPS
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import FLOOR, Square


class FloorTool(TrailTool):
    """Draws a shape of floor, or with Ctrl erases one."""

    group = "Draw"

    def squares(self) -> Iterable[Square]:
        return self.trail

    def edit(self, scenario: StealersScenario) -> Edited:
        if self.start.ctrl:
            return floor.delete(scenario, Selection.of_floor(self.erased(scenario)))
        return floor.paint(scenario, self.squares())

    def erased(self, scenario: StealersScenario) -> Iterable[Square]:
        return floor.floor_among(scenario, self.squares())

    def step_name(self) -> str:
        return "Erase" if self.start.ctrl else "Draw floor"

    def paint_measure(self, painter: QPainter, text: str) -> None:
        size, theme = 13 / self.editor.view.zoom, self.editor.theme
        paint_tag(
            painter, rect_of(self.trail[-1]).topRight() + QPointF(size, -size), text, theme.text, theme.space, size
        )


class Brush(FloorTool):
    id, title, icon, key = "brush", "Brush", "mdi6.brush", "B"
    hint = "Drag to draw floor; the board grows as you go. Shift+click continues in a line. Ctrl erases."

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._end: Square | None = None
        editor.document.changed.connect(self._forget_end)

    def _forget_end(self) -> None:
        self._end = None

    def first_squares(self, pressed: Square) -> list[Square]:
        return line(self._end, pressed) if self.start.shift and self._end else [pressed]

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.pointer and self.pointer.shift and self._end and self.hover and not self.trail:
            paint_area(painter, line(self._end, self.hover), self.colour(), 0.2, 1.5)

    def release(self, pointer: Pointer) -> None:
        end = self.trail and (rect_of(self.editor.square(pointer)).center() + self.editor.preview_offset)
        super().release(pointer)
        if end:
            self._end = self.editor.square(Pointer(end, None))


class Line(FloorTool):
    id, title, icon, key = "line", "Line", "mdi6.vector-line", "L"
    hint = "Drag to draw a corridor. With Shift it runs straight and turns one corner. Ctrl erases."

    def squares(self) -> list[Square]:
        start, end = self.trail[0], self.trail[-1]
        if not self.start.shift:
            return line(start, end)
        corner = (end[0], start[1]) if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else (start[0], end[1])
        return line(start, corner) + line(corner, end)[1:]

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.trail:
            self.paint_measure(painter, str(len(self.squares())))


class Rectangle(FloorTool):
    id, title, icon, key = "rectangle", "Rectangle", "mdi6.vector-rectangle", "P"
    hint = "Drag to draw a room. With Shift it is a ring of corridor. Ctrl erases."

    def squares(self) -> Iterable[Square]:
        return rectangle(self.trail[0], self.trail[-1], hollow=self.start.shift)

    def erased(self, scenario: StealersScenario) -> Iterable[Square]:
        return super().erased(scenario) if self.start.shift else within(scenario.floor(), self.trail[0], self.trail[-1])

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

    def squares(self) -> Iterable[Square]:
        return floor.enclosed(self.editor.scenario, self.trail[0])

    def erased(self, scenario: StealersScenario) -> Iterable[Square]:
        return next((part for part in parts_of(scenario.floor()) if self.trail[0] in part), ())

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.hover is not None and not self.trail:
            with suppress(Refused):
                paint_area(painter, floor.enclosed(self.editor.scenario, self.hover), self.colour(), 0.25)
        super().paint(painter, exposed)


class Eraser(TrailTool):
    id, title, icon, key, group = "erase", "Eraser", "mdi6.eraser", "E", "Draw"
    step = "Erase"
    hint = "Drag to erase floor. Begin on a piece, door or marker to erase only such things. Shift erases a rectangle."

    def edit(self, scenario: StealersScenario) -> Edited:
        if self.start.shift:
            return floor.delete(scenario, Selection.between(scenario, self.trail[0], self.trail[-1]))
        if (index := pieces.undeployed(scenario).get(self.trail[0])) is not None:
            return pieces.remove_piece(scenario, index)
        first = self.editor.pick(self.start.point)
        if first.floor or not first:
            return floor.delete(scenario, Selection(floor.floor_among(scenario, self.trail)))
        for square in set(self.trail[1:]):
            first |= Selection(things=self.editor.pick(rect_of(square).center()).things)
        return floor.delete(scenario, first)

    def colour(self) -> str:
        return self.editor.theme.error


class Stamp(PlacingTool):
    id, title, icon, key, group = "stamp", "Section stamp", "mdi6.stamper", "T", "Draw"
    hint = "Click to lay a ready-made section. Z rotates it; X and Y flip it."

    _turned = Motion()

    @cached_property
    def palette(self) -> Palette[str]:
        return Palette(self.editor, self._swatches, "Room with one door")

    def turn(self, motion: Motion) -> bool:
        self._turned = self._turned.then(motion)
        return True

    def _motion(self, pointer: Pointer) -> Motion:
        return self._turned.centred(list(STAMPS[self.palette.value].floor()), self.editor.square(pointer))

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return clipboard.paste(scenario, STAMPS[self.palette.value], self._motion(pointer), stamp=True)

    def step_name(self) -> str:
        return f"Stamp {self.palette.value.lower()}"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.pointer:
            paint_clip(painter, self.editor, STAMPS[self.palette.value], self._motion(self.pointer))

    def _picture(self, stamp: StealersScenario) -> QIcon:
        """Plain blocks, since the deck's own look is too dim at this size."""
        picture, theme, side = QPixmap(QSize(84, 84)), self.editor.theme, 16
        picture.fill(Qt.GlobalColor.transparent)
        left, top = 43 - stamp.width * side // 2, 43 - stamp.height * side // 2
        with QPainter(picture) as painter:
            for x, y in stamp.floor():
                colour = theme.seam if stamp.tile((x, y)) == FLOOR else theme.door
                painter.fillRect(left + x * side, top + y * side, side - 2, side - 2, QColor(colour))
        return QIcon(picture)

    def _swatches(self) -> dict[str, Swatch]:
        return {name: Swatch(kind_title(name), self._picture(stamp)) for name, stamp in STAMPS.items()}

    def options(self) -> QWidget:
        return framed(column(label("Section stamps", "heading"), self.palette))


class Sections(TrailTool):
    id, title, icon, key, group = "sections", "Sections", "mdi6.view-dashboard-outline", "C", "Draw"
    hint = "Drag over squares to split them off as one section. Shift+drag merges sections; Ctrl makes them automatic."
    mode = "Split"

    def _mode(self) -> str:
        return "Automatic" if self.start.ctrl else "Merge" if self.start.shift else self.mode

    def edit(self, scenario: StealersScenario) -> Edited:
        if self._mode() == "Automatic":
            return floor.find_sections(scenario, self.trail)
        return (floor.merge_sections if self._mode() == "Merge" else floor.make_section)(scenario, self.trail)

    def follow_trail(self) -> None:
        """The squares light up as it goes, and the sections are worked out once, at the end."""

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.trail:
            self.preview(self.edit)
        super().release(pointer)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        super().paint(painter, exposed)
        if self.trail:
            chosen = floor.floor_among if self._mode() == "Split" else floor.whole_sections
            paint_area(painter, chosen(self.editor.scenario, self.trail), self.editor.theme.selection, 0.25, 3)

    def step_name(self) -> str:
        return {"Split": "Split off a section", "Merge": "Merge sections"}.get(self._mode(), "Find sections")

    def options(self) -> QWidget:
        def choose(mode: str) -> None:
            self.mode = mode

        about = (
            "A flamer burns one whole section. Deckplan finds rooms, junctions and corridors by itself; "
            "a dot marks each section that was set by hand."
        )
        modes = Segments({name: name for name in ("Split", "Merge", "Automatic")}, self.mode, choose)
        reset = button("Find all automatically", lambda: self.editor.apply("Find sections", floor.find_sections))
        return framed(column(label("Sections", "heading"), note(about), modes, reset))
