"""The tools for objects, consoles and ladders."""

from functools import cached_property

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.base.widgets import column, framed, label
from designer.canvas.palette import Swatch, TitledPalette
from designer.canvas.tool import Pointer
from designer.stealers.draw.art import line_pen, rect_of
from designer.stealers.draw.furnishings import object_icon, paint_console, paint_ladder, paint_object
from designer.stealers.edit.base_tools import PlacingTool
from engine.stealers.edits import furnishings
from engine.stealers.edits.board import Edited
from engine.stealers.scenario.model import Object, StealersScenario
from engine.stealers.scenario.squares import WALL, Square

# What each entry of the palette places, and what it is for.
_OBJECTS = {
    "relic": (Object(id="relic"), "A Marine can take it, hand it on and carry it out."),
    "crate": (
        Object(id="crate", portable=False, blocks=True, hits=1),
        "A wall for steps, sight and fire, until it is broken.",
    ),
    "machine": (Object(id="machine", portable=False, hits=3), "It stays put, to be protected or destroyed."),
    "crawler": (Object(id="crawler", hits=2, wanders=3), "It wanders until it is picked up or harmed."),
}


class ObjectTool(PlacingTool):
    id, title, icon, key, group = "object", "Object", "mdi6.package-variant-closed", "J", "Things"
    hint = "Click a square for a relic, crate, machine or crawler. Select one to name it and say what it does."
    selects = True

    @cached_property
    def palette(self) -> TitledPalette[str]:
        return TitledPalette(self.editor, self._swatches, "relic", columns=2)

    def _swatches(self) -> dict[str, Swatch]:
        theme = self.editor.theme
        return {
            name: Swatch(name.capitalize(), object_icon(thing, theme), use) for name, (thing, use) in _OBJECTS.items()
        }

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return furnishings.add_object(scenario, _OBJECTS[self.palette.value][0].replace(at=self.editor.square(pointer)))

    def step_name(self) -> str:
        return f"Add {self.palette.value}"

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        paint_object(painter, rect_of(self.editor.square(pointer)), scenario.objects[-1], self.editor.theme)

    def options(self) -> QWidget:
        return framed(column(label("Object", "heading"), self.palette))


class ConsoleTool(PlacingTool):
    id, title, icon, key, group = "console", "Console", "mdi6.monitor", "W", "Things"
    hint = "Click a square. A piece that stands there can spend AP to set off what you choose."
    selects = True

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        return furnishings.add_console(scenario, self.editor.square(pointer))

    def paint_ghost(self, painter: QPainter, scenario: StealersScenario, pointer: Pointer) -> None:
        paint_console(painter, rect_of(self.editor.square(pointer)), self.editor.theme)


class LadderTool(PlacingTool):
    """Two clicks, so that the map can be moved between them, or one drag."""

    id, title, icon, key, group = "ladder", "Ladder", "mdi6.ladder", "H", "Ways"
    hint = "Click one end and then the other, or drag between them. Draw two decks side by side, and join them so."
    selects = True
    _first: Square | None = None

    @property
    def is_busy(self) -> bool:
        return self.is_pressed or self._first is not None

    def edit(self, scenario: StealersScenario, pointer: Pointer) -> Edited:
        square = self.editor.square(pointer)
        return furnishings.add_ladder(scenario, self._first or square, square)

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        square = self.editor.square(pointer)
        if self._first is None and self.editor.scenario.tile(square) != WALL:
            self._first = square

    def release(self, pointer: Pointer) -> None:
        if self.is_pressed and self.editor.square(pointer) == self._first:
            self.is_pressed = False
            self.editor.context.say("Now click the ladder's other end.")
        else:
            super().release(pointer)

    def cancel(self) -> None:
        super().cancel()
        self._first = None

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        theme, number = self.editor.theme, len(self.editor.scenario.ladders) + 1
        hovered = self.editor.square(self.pointer) if self.pointer else None
        ends = [rect_of(end) for end in (self._first, hovered) if end is not None]
        painter.setOpacity(self.GHOST_OPACITY)
        if len(ends) == 2:
            painter.setPen(line_pen(painter, theme.accent, 2, (6, 4)))
            painter.drawLine(QLineF(ends[0].center(), ends[1].center()))
        for end in ends:
            paint_ladder(painter, end, number, theme)
