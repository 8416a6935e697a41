"""One figure, drawn with pyqtgraph."""

import html
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QToolTip

# isort: split
import pyqtgraph as pg  # after PySide6, or it may pick another Qt

from designer.base.theme import Theme, faded, mixed
from designer.base.widgets import plain_tip
from engine.analysis.findings import axes
from engine.analysis.findings.model import Figure, Mark, Series

_Align = Qt.AlignmentFlag
_PLOT_HEIGHT, _AXIS_HEIGHT, _LEGEND_HEIGHT = 200, 46, 18
# A row of a bar chart is one unit high: its caption lies above its bar.
_BAR_TOP, _BAR_BOTTOM = 0.58, 0.9
_MOST_DOTS = 30
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


def side_colour(theme: Theme, side: int | None) -> str:
    return theme.door if side is None else theme.sides[side]


class Chart(pg.PlotWidget):  # type: ignore[misc]
    """It neither pans nor zooms. The mouse or the arrow keys point at a mark, and a click or Enter picks it."""

    picked = Signal(object, QPoint)  # Mark, and where on the screen
    pointed = Signal(object)  # Mark or None

    def __init__(self, figure: Figure, theme: Theme) -> None:
        self.figure, self.theme, self.stale = figure, theme, False
        self._marks: list[Mark] = []
        self._areas: list[QRectF] = []
        self._pointed: int | None = None
        self._plot: Any = None
        super().__init__(enableMenu=False)
        self._plot = self.getPlotItem()
        self._plot.hideButtons()
        self._plot.setMouseEnabled(False, False)
        self._plot.disableAutoRange()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAntialiasing(True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_figure(figure, theme, stale=False)

    def set_figure(self, figure: Figure, theme: Theme, *, stale: bool) -> None:
        self.figure, self.theme, self.stale = figure, theme, stale
        self._marks, self._areas = figure.marks, []
        if self._pointed is not None and self._pointed >= len(self._marks):
            self._pointed = None
        self.setBackground(theme.panel)
        self.setAccessibleName(figure.title)
        self._plot.clear()
        if self._marks:
            {"bars": self._add_bars, "columns": self._add_columns, "curve": self._add_curves, "grid": self._add_cells}[
                figure.kind
            ]()
        if figure.reference is not None and figure.kind != "grid" and self._marks:
            pen = pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine)
            if figure.kind == "bars":  # in pieces, to keep clear of the captions
                ends = [row + end for row in range(len(self._marks)) for end in (_BAR_TOP, _BAR_BOTTOM + 0.1)]
                self._plot.addItem(pg.PlotCurveItem([figure.reference] * len(ends), ends, pen=pen, connect="pairs"))
            else:
                self._plot.addItem(pg.InfiniteLine(figure.reference, angle=0, pen=pen))
        self._plot.layout.setContentsMargins(2, 6 + _LEGEND_HEIGHT * bool(self._keys()), 10, 2)
        self._set_axes()
        rows = len(self._marks) * (self.fontMetrics().height() + 17) + _AXIS_HEIGHT
        self.setMinimumHeight(rows if figure.kind == "bars" else _PLOT_HEIGHT)
        self.viewport().update()

    def _set_axes(self) -> None:
        figure, letter = self.figure, self.fontMetrics().horizontalAdvance("0")
        is_bars = figure.kind == "bars"
        self._plot.invertY(is_bars)
        self._plot.showAxis("left", not is_bars)
        y_range: tuple[float, float]
        if is_bars:
            low, high = axes.value_range(figure)
            x_range, y_range = (low - 0.035 * (high - low), high + 0.03 * (high - low)), (0, max(1, len(self._marks)))
            self._dress("bottom", figure.value_title, axes.value_ticks(figure, max(3, self.width() // 70)))
        else:
            x_range = axes.x_range(figure)
            self._dress("bottom", figure.x_title, axes.x_ticks(figure, (self.width() - 70) // letter))
            if figure.kind == "grid":
                y_range = (-0.5, len(figure.y_labels) - 0.5)
                self._dress("left", figure.y_title, axes.thinned(figure.y_labels, self.height() // 24))
            else:
                low, high = axes.value_range(figure)
                y_range = low - 0.05 * (high - low), high + 0.05 * (high - low)  # room for the end labels
                self._dress("left", figure.value_title, axes.value_ticks(figure, max(4, self.height() // 70)))
        self._plot.showGrid(x=False, y=figure.kind in ("columns", "curve"), alpha=0.6)
        self._plot.setRange(xRange=x_range, yRange=y_range, padding=0)

    def _dress(self, side: str, title: str, ticks: axes.Ticks) -> None:
        axis, font = self._plot.getAxis(side), self.font()
        font.setPointSizeF(font.pointSizeF() * 0.92)
        axis.enableAutoSIPrefix(False)
        axis.setLabel(html.escape(title), color=self.theme.muted)
        axis.setPen(self.theme.border)
        axis.setTextPen(self.theme.muted)
        axis.setStyle(tickFont=font, tickLength=4, hideOverlappingLabels=False)
        axis.setTicks([ticks])
        axis.setZValue(-1000)
        if side == "left":
            axis.setWidth(30 + max((self.fontMetrics().horizontalAdvance(text) for _, text in ticks), default=0))

    def _fill(self, mark: Mark) -> str:
        return mixed(side_colour(self.theme, mark.side), self.theme.panel, 0.55 if mark.faint else 0)

    def _add_boxes(self, boxes: list[QRectF], colours: list[str], outline: Any = None) -> None:
        edges = {
            "x0": [box.left() for box in boxes],
            "x1": [box.right() for box in boxes],
            "y0": [box.top() for box in boxes],
            "y1": [box.bottom() for box in boxes],
        }
        self._plot.addItem(pg.BarGraphItem(**edges, brushes=colours, pen=outline or pg.mkPen(None)))

    def _add_bars(self) -> None:
        low, high = axes.value_range(self.figure)
        thickness, rows = _BAR_BOTTOM - _BAR_TOP, range(len(self._marks))
        self._areas = [QRectF(low, row, high - low, 1) for row in rows]
        tracks = [QRectF(low, row + _BAR_TOP, high - low, thickness) for row in rows]
        self._add_boxes(tracks, [mixed(self.theme.panel, self.theme.border, 0.4)] * len(tracks))
        bars = [QRectF(0, row + _BAR_TOP, mark.value, thickness).normalized() for row, mark in enumerate(self._marks)]
        self._add_boxes(bars, list(map(self._fill, self._marks)))
        xs, ys = [], []
        for row, mark in enumerate(self._marks):
            if mark.interval:
                (start, end), y = mark.interval, row + _BAR_TOP + thickness / 2
                xs += [start, end, start, start, end, end]
                ys += [y, y, y - 0.08, y + 0.08, y - 0.08, y + 0.08]
        self._plot.addItem(pg.PlotCurveItem(xs, ys, connect="pairs", pen=pg.mkPen(self.theme.text, width=1.2)))

    def _add_columns(self) -> None:
        width = axes.column_width(self.figure)
        stacked = zip(self._marks, axes.stacked_tops(self.figure), strict=True)
        self._areas = [
            QRectF(mark.x - 0.42 * width, top - mark.value, 0.84 * width, mark.value) for mark, top in stacked
        ]
        self._add_boxes(self._areas, list(map(self._fill, self._marks)))

    def _add_curves(self) -> None:
        self._areas = [QRectF(mark.x, mark.value, 0, 0) for mark in self._marks]
        for series in self.figure.series:
            colour, xs = side_colour(self.theme, series.side), [mark.x for mark in series.marks]
            if intervals := [mark.interval for mark in series.marks if mark.interval]:
                edges = [pg.PlotCurveItem(xs, [interval[end] for interval in intervals]) for end in (0, 1)]
                self._plot.addItem(pg.FillBetweenItem(*edges, brush=faded(colour, 0.25)))
            values = [mark.value for mark in series.marks]
            self._plot.addItem(pg.PlotCurveItem(xs, values, pen=pg.mkPen(colour, width=2), antialias=True))
            if len(xs) <= _MOST_DOTS:
                fills = [pg.mkBrush(self.theme.panel if mark.faint else colour) for mark in series.marks]
                self._plot.addItem(pg.ScatterPlotItem(xs, values, size=7, pen=colour, brush=fills, useCache=False))

    def _add_cells(self) -> None:
        self._areas = [QRectF(mark.x - 0.5, mark.y - 0.5, 1, 1) for mark in self._marks]
        theme = self.theme
        colours = [
            mixed(theme.panel, theme.sides[mark.value < 0.5], 0.06 + 1.15 * abs(mark.value - 0.5))
            for mark in self._marks
        ]
        self._add_boxes(self._areas, colours, pg.mkPen(theme.panel, width=2))

    def area_of(self, index: int) -> QRectF:
        """Where a mark is, in pixels."""
        box, area = self._plot.getViewBox(), self._areas[index]
        return QRectF(box.mapViewToScene(area.topLeft()), box.mapViewToScene(area.bottomRight())).normalized()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        painter.setFont(self.font())
        painter.setPen(QColor(self.theme.text))
        for index, mark in enumerate(self._marks):
            if self.figure.kind in ("bars", "grid") or mark.is_present:
                self._caption(painter, self.area_of(index), mark)
        self._paint_legend(painter)
        if self._pointed is not None:
            area = self.area_of(self._pointed)
            reach = 6 if self.figure.kind == "curve" else 2 if self.figure.kind == "bars" else 0
            painter.setPen(QPen(QColor(self.theme.accent), 1.5))
            painter.drawRoundedRect(area.adjusted(-reach, -reach * (reach > 2), reach, reach), reach, reach)
        if self.stale:
            painter.fillRect(rect, faded(self.theme.panel, 0.55))
        painter.restore()

    def _keys(self) -> list[Series]:
        return [series for series in self.figure.series if series.name and self.figure.kind == "columns"]

    def _paint_legend(self, painter: QPainter) -> None:
        left = self._plot.getViewBox().sceneBoundingRect().left()
        for series in self._keys():
            painter.fillRect(QRectF(left, 4, 9, 9), QColor(side_colour(self.theme, series.side)))
            painter.drawText(QRectF(left + 13, 0, 200, 17), _Align.AlignVCenter, series.name)
            left += 27 + self.fontMetrics().horizontalAdvance(series.name)

    def _caption(self, painter: QPainter, area: QRectF, mark: Mark) -> None:
        value, metrics = axes.value_text(self.figure, mark.value), self.fontMetrics()
        room = area.width() - metrics.horizontalAdvance(value)
        if self.figure.kind == "bars":
            line = QRectF(area.left(), area.top(), area.width(), area.height() * _BAR_TOP - 1)
            name = metrics.elidedText(mark.label, Qt.TextElideMode.ElideRight, int(room) - 12)
            painter.drawText(line, _Align.AlignLeft | _Align.AlignBottom | Qt.TextFlag.TextSingleLine, name)
            painter.drawText(line, _Align.AlignRight | _Align.AlignBottom, value)
        elif self.figure.kind == "curve":
            is_below = 0.1 < mark.value < 0.5 or mark.value > 0.9  # clear of the line at half, and of the edges
            box = QRectF(area.x() - 40, area.y() + (8 if is_below else -26), 80, 18)
            painter.drawText(box, _Align.AlignCenter, "now")
        elif room > 2 and area.height() >= metrics.height():
            painter.drawText(
                area, _Align.AlignCenter, value + ("\nnow" if mark.is_present and area.height() > 36 else "")
            )

    def _index_at(self, pixel: QPointF) -> int | None:
        """Thin columns and points are hard to hit, so the nearest counts."""

        def distance(index: int) -> tuple[float, float]:
            area = self.area_of(index)
            across = max(area.left() - pixel.x(), pixel.x() - area.right(), 0)
            return across, max(area.top() - pixel.y(), pixel.y() - area.bottom(), 0)

        if not self._marks or not self._plot.getViewBox().sceneBoundingRect().contains(pixel):
            return None
        nearest = min(range(len(self._marks)), key=distance)
        if self.figure.kind in ("bars", "grid"):
            return nearest if distance(nearest) == (0, 0) else None
        return nearest if self.figure.kind == "curve" or distance(nearest)[0] < 6 else None

    def _point_at(self, index: int | None, where: QPoint | None = None) -> None:
        self._pointed = index
        mark = None if index is None else self._marks[index]
        self.pointed.emit(mark)
        has_games = bool(mark and mark.games and mark.games.count)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if has_games else Qt.CursorShape.ArrowCursor)
        if mark and where is not None:
            QToolTip.showText(where, plain_tip(mark.tip + "\nClick to see games" * has_games), self)
        else:
            QToolTip.hideText()
        self.viewport().update()

    def _on_screen(self, index: int) -> QPoint:
        point: QPoint = self.viewport().mapToGlobal(self.area_of(index).center().toPoint())
        return point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._index_at(event.position()), event.globalPosition().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (index := self._index_at(event.position())) is not None:
            QToolTip.hideText()
            self.picked.emit(self._marks[index], event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS and self._marks:
            index = 0 if self._pointed is None else (self._pointed + _STEPS[key]) % len(self._marks)
            self._point_at(index, self._on_screen(index))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self._pointed is not None:
            self.picked.emit(self._marks[self._pointed], self._on_screen(self._pointed))
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        """The scene would answer Qt's own request for a tooltip by hiding ours."""
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def sizeHint(self) -> QSize:
        return QSize(300, self.minimumHeight())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._plot is not None and event is not None:
            self._set_axes()
