"""What Design mode paints over the map: the selection, and answers to a designer's questions."""

from functools import lru_cache, partial
from itertools import count

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.base.theme import faded
from designer.canvas.tool import Overlay, Pointer
from designer.stealers.draw.art import UNIT, line_pen, paint_area, paint_cached, paint_text, part_of, rect_of, square_at
from designer.stealers.draw.counters import compass
from designer.stealers.draw.fittings import Bay
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.edit.map_editor import MapEditor
from engine.stealers.edits import sight_and_reach
from engine.stealers.edits.geometry import beyond
from engine.stealers.edits.pieces import natural_facing
from engine.stealers.edits.rows import BLANK
from engine.stealers.edits.selection import Selection, Thing, way_thing
from engine.stealers.scenario.sections import division_of
from engine.stealers.scenario.squares import FACINGS, WALL, Facing, Square

# Each overlay's title, key, icon and tip.
OVERLAYS = {
    "sight": ("Sight and fire", "1", "mdi6.eye-outline", "What a Marine on a square sees and can shoot"),
    "distance": ("Walking distance", "2", "mdi6.walk", "Steps from a square to every other"),
    "waiting": ("Entry zones", "3", "mdi6.timer-sand", "Where a Marine makes an entry point's new blips wait"),
    "sections": ("Sections", "4", "mdi6.view-dashboard-outline", "Each section in a colour of its own"),
}


def _rect_of_thing(renderer: StealersRenderer, thing: Thing) -> QRectF:
    if thing.kind == "label":
        labels = (rect for label, rect in renderer.labels.items() if label.at == thing.at)
        return next(labels, rect_of(thing.at)).adjusted(-3, -3, 3, 3)
    if thing.side is None:
        return rect_of(thing.at)
    bays = (bay for bay in renderer.bays.values() if (bay.at, bay.side) == (thing.at, thing.side))
    return next(bays, Bay(thing.at, thing.side, 1)).rect()


def paint_selection(painter: QPainter, renderer: StealersRenderer, selection: Selection) -> None:
    colour = renderer.theme.selection
    width = max(2.5, 1.5 / painter.worldTransform().m11())
    paint_area(painter, selection.floor, renderer.theme.door, 0.22)
    paint_area(painter, selection.floor, colour, 0, width)
    paint_area(painter, Selection(areas=selection.areas).squares(renderer.scenario), colour, 0.06, width)
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(faded(colour, 0.08))
    for thing in selection.loose:
        painter.drawRoundedRect(_rect_of_thing(renderer, thing), 6, 6)


@lru_cache(maxsize=2)
def _section_colours(rows: tuple[str, ...], listed: tuple[tuple[Square, ...], ...]) -> list[frozenset[Square]]:
    """The squares of each of six colours, shared out so that neighbours differ."""
    division = division_of(BLANK.replace(rows=rows, sections=listed))
    colours: dict[int | None, int] = {}
    groups: list[set[Square]] = [set() for _ in range(6)]
    for number, section in enumerate(division.sections):
        near = {colours.get(division.numbers.get(beyond(square, side))) for square in section for side in FACINGS}
        first = len(section) + number
        colours[number] = next(pick % 6 for pick in count(first) if pick % 6 not in near or pick > first + 6)
        groups[colours[number]].update(section)
    return list(map(frozenset, groups))


class DesignOverlay(Overlay):
    """Sight and distance are measured from the one selected square, or else from the square under the mouse."""

    def __init__(self, editor: MapEditor) -> None:
        self.editor = editor
        self.facing: Facing | None = None
        self._hover: Square | None = None
        self._forget_answers()
        editor.document.changed.connect(self._forget_answers)
        editor.view.hovered.connect(self._follow)

    def _follow(self, pointer: Pointer) -> None:
        self._hover = self.editor.square(pointer)

    def _forget_answers(self) -> None:
        """The last answers are kept until the scenario changes, since most repaints ask the same again."""
        scenario = self.editor.scenario
        self._sight_from = lru_cache(1)(partial(sight_and_reach.sight_from, scenario))
        self._steps_from = lru_cache(1)(partial(sight_and_reach.steps_from, scenario))
        self._waiting_zones = lru_cache(1)(partial(sight_and_reach.waiting_zones, scenario))

    def origin(self) -> Square | None:
        selected = self.editor.selection.squares(self.editor.scenario)
        square = selected.pop() if len(selected) == 1 else self._hover
        return None if square is None or self.editor.scenario.tile(square) == WALL else square

    def watcher(self, square: Square) -> tuple[Facing, str]:
        """The facing and kind of the Marine who stands there, or of one imagined there."""
        scenario = self.editor.scenario
        for piece in scenario.pieces:
            if piece.at == square and scenario.rules.side_of(piece.kind) == "marines":
                return piece.facing, piece.kind
        return self.facing or natural_facing(scenario, square), "marine"

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        editor = self.editor
        self._paint_grid(painter, exposed)
        if sections := "sections" in self.editor.overlays_on or editor.view.tool.id == "sections":
            self._paint_sections(painter)
        if not editor.is_previewing:
            if "waiting" in self.editor.overlays_on:
                self._paint_waiting_zones(painter)
            if self.editor.overlays_on and (origin := self.origin()):
                if "sight" in self.editor.overlays_on:
                    self._paint_sight(painter, origin)
                if "distance" in self.editor.overlays_on:
                    self._paint_distance(painter, exposed, origin)
        if sections or self.editor.overlays_on:
            editor.renderer.paint_standing(painter, exposed, editor.renderer.set_up)
        paint_selection(painter, editor.renderer, editor.shown_selection)

    def _paint_grid(self, painter: QPainter, exposed: QRectF) -> None:
        """Faint squares in the void, to draw by."""
        if self.editor.view.zoom * UNIT < 14:
            return
        (left, top), (right, bottom) = square_at(exposed.topLeft()), square_at(exposed.bottomRight())
        lines = [QLineF(x * UNIT, exposed.top(), x * UNIT, exposed.bottom()) for x in range(left, right + 1)]
        lines += [QLineF(exposed.left(), y * UNIT, exposed.right(), y * UNIT) for y in range(top, bottom + 1)]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(line_pen(painter, faded(self.editor.theme.seam, 0.11), 0.1))
        painter.drawLines(lines)
        painter.restore()

    def _paint_sections(self, painter: QPainter) -> None:
        scenario, theme = self.editor.scenario, self.editor.theme
        painter.save()
        painter.translate(self.editor.preview_offset)
        colours = (theme.sides[0], theme.door, theme.good, theme.sides[1], theme.fire, theme.sides[2])
        for squares, colour in zip(_section_colours(scenario.rows, scenario.sections), colours, strict=True):
            paint_area(painter, squares, colour, 0.3)
        division = division_of(scenario)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.text))
        for section in division.sections[: division.listed]:
            painter.drawEllipse(part_of(rect_of(section[0]), 0.2, 0.2, 0.16))
        painter.restore()

    def _paint_waiting_zones(self, painter: QPainter) -> None:
        """They overlap, so selecting entry points shows theirs alone."""
        editor, zones = self.editor, self._waiting_zones()
        chosen = [entry.id for entry in editor.scenario.entries if way_thing(entry) in editor.selection.things]
        for entry in chosen or zones:
            paint_area(painter, zones[entry], editor.theme.sides[1], 0.3 if chosen else 0.16, 2, dashed=True)

    def _paint_sight(self, painter: QPainter, origin: Square) -> None:
        editor, (facing, kind) = self.editor, self.watcher(origin)
        sight = self._sight_from(origin, facing, kind)
        paint_area(painter, sight.seen - sight.in_fire, editor.theme.sides[0], 0.3, 1.5, dashed=True)
        paint_area(painter, sight.in_fire, editor.theme.fire, 0.35, 2)
        if all(piece.at != origin for piece in editor.scenario.pieces):
            painter.setOpacity(0.7)
            editor.renderer.paint_piece(painter, rect_of(origin), {"kind": kind, "facing": facing})
            painter.setOpacity(1)

    def _paint_distance(self, painter: QPainter, exposed: QRectF, origin: Square) -> None:
        """Banded by turns of walking; each square is numbered once there is room to read it."""
        steps, theme, scenario = self._steps_from(origin), self.editor.theme, self.editor.scenario
        stride = max(1, scenario.rules.kinds["marine"].ap) if "marine" in scenario.rules.kinds else 4
        bands: list[set[Square]] = [set() for _ in range(4)]
        alike: dict[int, list[QRectF]] = {}
        for square, distance in steps.items():
            if exposed.intersects(rect := rect_of(square)):
                bands[max(distance - 1, 0) // stride % len(bands)].add(square)
                alike.setdefault(distance, []).append(rect)
        for band, colour in zip(bands, (theme.good, theme.sides[0], theme.sides[1], theme.sides[2]), strict=True):
            paint_area(painter, band, colour, 0.35)
        if self.editor.view.zoom * UNIT >= 15:
            for distance, rects in alike.items():
                paint_cached(painter, rects, paint_text, str(distance), theme.text, 22)

    def _captions(self) -> list[str]:
        origin, lines = self.origin(), []
        if "sight" in self.editor.overlays_on and origin:
            facing, kind = self.watcher(origin)
            lines.append(
                f"Orange: a {kind} facing {compass(facing)} can shoot there. Dashed blue: he only sees. Z turns him."
            )
        if "distance" in self.editor.overlays_on and origin:
            lines.append("Steps from this square, doors and pieces aside. Each colour is a Marine's turn of walking.")
        if self.editor.overlays_on & {"sight", "distance"} and not origin:
            lines.append("Point at a floor square to measure from it, or select one.")
        if "waiting" in self.editor.overlays_on:
            reach = self.editor.scenario.rules.lurking.wait_distance
            lines.append(
                f"A Marine within {reach} steps of an entry point makes its new blips wait. Select one to see its zone."
            )
        return lines

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        theme = self.editor.theme
        if not self.editor.document.shown.rows and self.editor.view.tool.id != "stamp":
            line = QRectF(viewport.x(), viewport.center().y() - 34, viewport.width(), 34)
            paint_text(painter, line, "Drag here to draw your first corridor", theme.muted, 20)
            painter.setPen(QColor(theme.muted))
            painter.drawText(
                line.translated(0, 30),
                Qt.AlignmentFlag.AlignCenter,
                "Brush (B) draws floor, Rectangle (P) rooms, and Section stamp (T) ready-made parts.",
            )
        if text := "\n".join(self._captions()):
            flags = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
            words = painter.boundingRect(viewport.adjusted(16, 16, -16, -14), flags, text)
            painter.setPen(QColor(theme.border))
            painter.setBrush(faded(theme.panel, 0.94))
            painter.drawRoundedRect(words.adjusted(-8, -6, 8, 6), 5, 5)
            painter.setPen(QColor(theme.text))
            painter.drawText(words.adjusted(0, 0, 1, 0), flags, text)

    def tip(self, pointer: Pointer) -> str | None:
        square, origin, lines = self.editor.square(pointer), self.origin(), []
        if "distance" in self.editor.overlays_on and origin and (steps := self._steps_from(origin).get(square)):
            lines.append(f"Steps from {origin[0]},{origin[1]}: {steps}")
        if "waiting" in self.editor.overlays_on:
            zones = self._waiting_zones()
            lines += [f"A Marine here makes blips wait at {entry}" for entry, zone in zones.items() if square in zone]
        return "\n".join(lines) or None
