"""The mission sheet's "To build it": which tiles to take from the box, and where each goes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from designer.base.theme import Theme
from designer.canvas.renderer import Symbol
from designer.printing.blocks import Block, Column, Heading, Pictures, Prose, Slice
from designer.stealers.draw.art import UNIT, part_of, rect_of
from designer.stealers.draw.tiles import paint_kind, paint_layout, paint_squares
from engine.analysis.findings.wording import counted
from engine.stealers.box.layout import Layout, follows_sections, lay_out
from engine.stealers.box.tiles import KINDS, Box
from engine.stealers.edits.geometry import box_of
from engine.stealers.scenario.model import StealersScenario

_LARGEST_SQUARE = 3.0  # mm
_TALLEST = 9  # lines of text


@dataclass(frozen=True)
class _Plan:
    """The layout, small, with a dot for each door."""

    scenario: StealersScenario
    layout: Layout

    def slices(self, column: Column) -> Iterator[Slice]:
        floor = list(self.scenario.floor())
        left, top, right, bottom = box_of(floor)
        whole = rect_of((left, top)) | rect_of((right, bottom))
        # A map that is taller than wide gets more height, since it leaves the column's width unused.
        tallest = column.line * _TALLEST * min(2, max(1, 1.4 * whole.height() / whole.width()))
        scale = min(_LARGEST_SQUARE / UNIT, column.width / whole.width(), tallest / whole.height())

        def paint(painter: QPainter) -> None:
            painter.translate(column.width / 2, 0)
            painter.scale(scale, scale)
            painter.translate(-whole.center().x(), -whole.top())
            paint_squares(painter, floor, column.theme)
            paint_layout(painter, self.layout, column.theme)
            for door in self.scenario.doors():
                painter.fillRect(QRectF(part_of(rect_of(door), 0.5, 0.5, 0.5)), QColor(column.theme.door))

        yield Slice(whole.height() * scale, paint, column.line * 0.5)


def to_build(scenario: StealersScenario, box: Box, theme: Theme) -> Iterator[Block]:
    layout = lay_out(scenario, box)
    if not layout.tiles:
        return
    used = Counter(tile.kind for tile in layout.tiles)
    yield Heading("To build it")
    yield _Plan(scenario, layout)
    symbols = [Symbol(f"× {used[kind]}", partial(paint_kind, kind, theme)) for kind in KINDS if used[kind]]
    yield Pictures(symbols, 1.8, titles_below=True)
    amounts = [
        counted(len(layout.tiles), "tile"),
        counted(len(list(scenario.floor())), "square"),
        counted(layout.doors, "door"),
        counted(len(scenario.entries), "entry point"),
        *([counted(len(scenario.exits), "exit")] if scenario.exits else []),
    ]
    notes = [" · ".join(amounts) + "."]
    if layout.short:
        doubt = "" if layout.proved else ", though another layout may need fewer"
        notes.append(f"Marked, and to be made from card{doubt}: {layout.lacking}.")
    if not follows_sections(scenario, layout):
        notes.append("Sections are as on the large map, whatever the tiles.")
    yield Prose(" ".join(notes), note=True)
