"""Suggestions on the map: each has its number, and the chosen one shows through the scenario as it is."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from designer.canvas.renderer import SMOOTH, Renderer, renderer_for
from designer.canvas.tool import Overlay, Pointer
from designer.canvas.view import MapView
from engine.analysis.studies.suggest.study import Suggestion
from engine.core.changes import Change

_OPACITY = 0.72
_RIM = 3  # of a label, in scene units
# In pixels.
_BADGE, _CROSS, _ARROW_HEAD = 9, 6, 9


def outline_of(renderer: Renderer[Any], places: Sequence[str]) -> QPainterPath:
    outline = QPainterPath()
    outline.setFillRule(Qt.FillRule.WindingFill)
    for place in places:
        outline.addPath(renderer.shape(place))
    return outline.simplified()


class GhostOverlay(Overlay):
    def __init__(self, view: MapView, suggestions: Sequence[Suggestion], chosen: int) -> None:
        self._view, self._suggestions, self._chosen = view, suggestions, chosen
        self._after = [renderer_for(suggestion.scenario, view.renderer.theme) for suggestion in suggestions]
        self._picture: tuple[QTransform, QRectF, QPixmap] | None = None

    @cached_property
    def _new_rooms(self) -> list[str]:
        """Those of the chosen suggestion. A room gets its id only as it is made, so no edit can list it."""
        listed = {place for edit in self._suggestions[self._chosen].edits for place in edit.places}
        return sorted(set(self._after[self._chosen].places()).difference(self._view.renderer.places(), listed))

    @cached_property
    def _words(self) -> QPainterPath:
        """Where only the edited map shows, or words that move would be seen twice. A room that goes keeps its name."""
        before, after, area = self._view.renderer, self._after[self._chosen], QPainterPath()
        area.setFillRule(Qt.FillRule.WindingFill)
        lost = outline_of(before, list(set(before.places()).difference(after.places())))
        for rect in (*before.label_rects(), *after.label_rects()):
            if not lost.contains(rect):
                area.addRect(rect.adjusted(-_RIM, -_RIM, _RIM, _RIM))
        return area

    def _edited_map(self, viewport: QRectF) -> QPixmap:
        """Laid over the map, it changes nothing but what the edits do: the new is pale, and the old paler still."""
        transform, ratio = self._view.viewportTransform(), self._view.devicePixelRatioF()
        if self._picture is None or self._picture[:2] != (transform, viewport):
            picture = QPixmap((viewport.size() * ratio).toSize())
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(self._view.renderer.theme.space))
            with QPainter(picture) as painter:
                painter.setRenderHints(SMOOTH)
                painter.setTransform(transform)
                self._after[self._chosen].paint(painter, transform.inverted()[0].mapRect(viewport))
            self._picture = transform, viewport, picture
        return self._picture[2]

    def _outlines(self, number: int, edit: Change[Any]) -> tuple[QPainterPath, QPainterPath]:
        """In pixels: what goes, and what comes."""
        transform = self._view.viewportTransform()
        gone, new = outline_of(self._view.renderer, edit.gone), outline_of(self._after[number], edit.new)
        return transform.map(gone), transform.map(new)

    def _paint_edit(self, painter: QPainter, gone: QPainterPath, new: QPainterPath) -> None:
        theme = self._view.renderer.theme
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for outline, colour in ((gone, theme.error), (new, theme.good)):
            painter.setPen(QPen(QColor(colour), 2, Qt.PenStyle.DashLine))
            painter.drawPath(outline)
        if gone.isEmpty():
            return
        way = QLineF(gone.boundingRect().center(), new.boundingRect().center())
        if new.isEmpty():
            painter.setPen(QPen(QColor(theme.error), 3, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            for arm in (QPointF(_CROSS, _CROSS), QPointF(_CROSS, -_CROSS)):
                painter.drawLine(way.p1() - arm, way.p1() + arm)
        elif way.length() > 3 * _ARROW_HEAD:
            way.setLength(way.length() - _ARROW_HEAD)
            painter.setPen(QPen(QColor(theme.good), 2))
            painter.setBrush(QColor(theme.good))
            painter.drawLine(way)
            barbs = (way.p2() + QLineF.fromPolar(_ARROW_HEAD, way.angle() + turn).p2() for turn in (155, -155))
            painter.drawPolygon(QPolygonF([way.p2(), *barbs]))

    def _paint_badge(self, painter: QPainter, number: int, corner: QPointF) -> None:
        theme, font = self._view.renderer.theme, QFont()
        font.setPixelSize(11)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QPen(QColor(theme.space), 1.5))
        painter.setBrush(QColor(theme.accent if number == self._chosen else theme.muted))
        painter.drawEllipse(corner, _BADGE, _BADGE)
        painter.setPen(QColor(theme.field))
        box = QRectF(corner.x() - _BADGE, corner.y() - _BADGE, 2 * _BADGE, 2 * _BADGE)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(number + 1))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        """Not on the glass, where it would dim the rulers."""
        picture = self._edited_map(QRectF(self._view.viewport().rect()))
        painter.resetTransform()
        painter.setOpacity(_OPACITY)
        painter.drawPixmap(0, 0, picture)
        painter.setOpacity(1)
        painter.setClipPath(self._view.viewportTransform().map(self._words))
        painter.drawPixmap(0, 0, picture)

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        rooms = outline_of(self._after[self._chosen], self._new_rooms)
        self._paint_edit(painter, QPainterPath(), self._view.viewportTransform().map(rooms))
        corners: list[tuple[int, QPointF]] = []
        for number in sorted(range(len(self._suggestions)), key=lambda number: number != self._chosen):
            for edit in self._suggestions[number].edits:
                gone, new = self._outlines(number, edit)
                if number == self._chosen:
                    self._paint_edit(painter, gone, new)
                else:
                    painter.strokePath(
                        gone + new, QPen(QColor(self._view.renderer.theme.muted), 1, Qt.PenStyle.DotLine)
                    )
                if not (outline := gone if new.isEmpty() else new).isEmpty():
                    corner = QPointF(outline.elementAt(0).x - _BADGE / 2, outline.elementAt(0).y - _BADGE / 2)
                    while any(QLineF(corner, other).length() < 2 * _BADGE for _, other in corners):
                        corner -= QPointF(_BADGE, 0)
                    corners.append((number, corner))
        for number, corner in corners:
            self._paint_badge(painter, number, corner)

    def tip(self, pointer: Pointer) -> str | None:
        lines = [
            f"Suggestion {number}: {edit.sentence}"
            for number, suggestion in enumerate(self._suggestions, 1)
            for edit in suggestion.edits
            if pointer.place in edit.places
        ]
        return "\n".join(lines) or None
