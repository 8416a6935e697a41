"""The map view: it pans, zooms, paints a renderer with overlays, and feeds a tool."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QToolTip, QWidget

from designer.base.theme import faded
from designer.base.widgets import plain_tip
from designer.canvas.renderer import SMOOTH, Renderer
from designer.canvas.rulers import RULER_HEIGHT, RULER_WIDTH, paint_rulers
from designer.canvas.tool import Overlay, Pointer, Tool
from engine.core.runtime.state import View

MIN_ZOOM, MAX_ZOOM = 0.02, 5.0
_LARGEST_FIT = 1.25
_REACH = 200_000.0
# Below this zoom, counters are too small to play with.
_READABLE = 0.28
_SPOTLIGHT_MS = 2500
# A drag within this many pixels of the edge scrolls the map, and the faster the further out it goes.
_EDGE, _FASTEST_SCROLL, _SCROLL_MS = 10, 16, 30
_Keys = Qt.KeyboardModifier


def _edge_step(at: float, length: int) -> int:
    beyond = min(0.0, at - _EDGE) + max(0.0, at - length + _EDGE)
    return round(max(-_FASTEST_SCROLL, min(_FASTEST_SCROLL, -beyond / 2)))


class MapView(QGraphicsView):
    """Until the user moves it, the view keeps the whole map in sight."""

    hovered = Signal(object)  # Pointer
    menu_asked = Signal(object, QPoint)  # Pointer, and where on the screen
    zoomed = Signal(float)

    def __init__(self, renderer: Renderer[Any], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.renderer = renderer
        self.position: View | None = None
        self.overlays: list[Overlay] = []
        self.tool = Tool()
        # Pixels that a fitted map leaves free under it, for a legend or dice.
        self.foot = 0
        self._fits = True
        self._space_held = False
        self._pan_from: QPointF | None = None
        self._dragging = False
        self._last_move = QPointF(), _Keys.NoModifier
        self._scroll_timer = QTimer(self, singleShot=True, interval=_SCROLL_MS)
        self._scroll_timer.timeout.connect(self._scroll_at_edge)
        self._spotlight: Sequence[str] = ()
        self._spotlight_timer = QTimer(self, singleShot=True, interval=_SPOTLIGHT_MS)
        self._spotlight_timer.timeout.connect(self._end_spotlight)
        self.setScene(QGraphicsScene(-_REACH, -_REACH, 2 * _REACH, 2 * _REACH, self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(SMOOTH)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)
        self.setMinimumSize(240, 160)
        self.setAccessibleName("Map")
        self.viewport().setMouseTracking(True)

    def set_renderer(self, renderer: Renderer[Any]) -> None:
        self.renderer = renderer
        self.refresh()

    def set_position(self, position: View | None) -> None:
        self.position = position
        self.refresh()

    def set_tool(self, tool: Tool) -> None:
        self.cancel_tool()
        self.tool = tool
        self.viewport().setCursor(tool.cursor)

    def cancel_tool(self) -> None:
        self._dragging = False
        self.tool.cancel()
        self.refresh()

    def refresh(self) -> None:
        self.viewport().update()

    # The camera

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def to_scene(self, pixel: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(pixel)

    def middle(self) -> QPointF:
        return self.to_scene(QRectF(self.viewport().rect()).center())

    def look_at(self, centre: QPointF, zoom: float) -> None:
        zoom = min(MAX_ZOOM, max(MIN_ZOOM, zoom))
        self._fits = False
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.centerOn(centre)
        self.zoomed.emit(zoom)

    def _fitting_zoom(self) -> float:
        bounds, size = self.renderer.bounds(), self.viewport().size()
        width, height = size.width() - 2 * (RULER_WIDTH + 2), size.height() - 2 * (RULER_HEIGHT + 1) - self.foot
        return min(width / bounds.width(), height / bounds.height(), _LARGEST_FIT)

    def zoom_to_fit(self) -> None:
        zoom = max(MIN_ZOOM, self._fitting_zoom())
        self.look_at(self.renderer.bounds().center() + QPointF(0, self.foot / 2 / zoom), zoom)
        self._fits = True

    def zoom_by(self, factor: float, pixel: QPointF | None = None) -> None:
        """Whatever is under `pixel` stays there."""
        zoom = min(MAX_ZOOM, max(MIN_ZOOM, self.zoom * factor))
        anchor = self.middle() if pixel is None else self.to_scene(pixel)
        self.look_at(anchor + (self.middle() - anchor) * (self.zoom / zoom), zoom)

    def pan_by(self, pixels: QPoint) -> None:
        self._fits = False
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    def take_camera(self, other: "MapView") -> None:
        """The whole map, unless it is a large one of which the user was looking at a part."""
        if other._fits or other._fitting_zoom() >= min(_READABLE, other.zoom):
            self.zoom_to_fit()
        else:
            self.look_at(other.middle(), other.zoom)

    def close_in(self, place: str) -> None:
        """From a whole map that is too small to play on. The place stays where it is on the screen."""
        if self.zoom < _READABLE and self._shows(self.renderer.bounds()):
            self.zoom_by(2 * _READABLE / self.zoom, QPointF(self.mapFromScene(self.renderer.centre(place))))

    def keep_whole(self) -> None:
        """A map that is all in sight stays so as the view changes size, until the user next moves or edits it."""
        self._fits = self._fits or self._shows(self.renderer.bounds())

    @contextmanager
    def growing(self) -> Iterator[None]:
        """Around an edit that adds to the map's edge. If the map was all in sight, it stays so, clear of the rulers."""
        before = self.renderer.bounds()
        yield
        after = self.renderer.bounds()
        with_rulers = after.adjusted(-RULER_WIDTH / self.zoom, -RULER_HEIGHT / self.zoom, 0, 0)
        if after != before and self._shows(before) and not self._shows(with_rulers):
            self.look_at(after.center(), min(self.zoom, self._fitting_zoom()))

    def _shows(self, area: QRectF) -> bool:
        return self.mapToScene(self.viewport().rect()).boundingRect().contains(area)

    def keep_in_sight(self, places: Sequence[str]) -> None:
        area = QRectF()
        for place in places:
            area = area.united(self.renderer.shape(place).boundingRect())
        if not area.isEmpty() and not self._shows(area):
            size = self.viewport().size()
            self.look_at(
                area.center(), min(self.zoom, 0.9 * size.width() / area.width(), 0.9 * size.height() / area.height())
            )

    def show_places(self, places: Sequence[str]) -> None:
        """Bring them into sight, and light them up for a moment."""
        self.keep_in_sight(places)
        self._spotlight = places
        self._spotlight_timer.start()
        self.refresh()

    def _end_spotlight(self) -> None:
        self._spotlight = ()
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fits:
            self.zoom_to_fit()

    # Painting

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor(self.renderer.theme.space))
        painter.save()
        self.renderer.paint(painter, QRectF(rect), self.position)
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        layers = [*self.overlays, self.tool]
        for layer in layers:
            painter.save()
            layer.paint(painter, QRectF(rect))
            painter.restore()
        painter.save()
        painter.setPen(QPen(QColor(self.renderer.theme.selection), 3 / self.zoom))
        painter.setBrush(faded(self.renderer.theme.accent, 0.35))
        for place in self._spotlight:
            painter.drawPath(self.renderer.shape(place))
        painter.restore()
        self._paint_rulers(painter)
        for layer in layers:
            painter.save()
            painter.resetTransform()
            layer.paint_on_glass(painter, QRectF(self.viewport().rect()))
            painter.restore()

    def _paint_rulers(self, painter: QPainter) -> None:
        renderer, to_pixels = self.renderer, self.viewportTransform().mapRect
        if grid := renderer.grid():
            origin, drawn = to_pixels(QRectF(0, 0, renderer.UNIT, renderer.UNIT)), to_pixels(renderer.bounds())
            painter.save()
            painter.resetTransform()
            paint_rulers(painter, grid, origin, drawn, QRectF(self.viewport().rect()), renderer.theme)
            painter.restore()

    # Input

    def _pointer(self, pixel: QPointF, keys: Qt.KeyboardModifier = _Keys.NoModifier) -> Pointer:
        point = self.to_scene(pixel)
        shift, ctrl, alt = (bool(keys & key) for key in (_Keys.ShiftModifier, _Keys.ControlModifier, _Keys.AltModifier))
        return Pointer(point, self.renderer.place_at(point), self._dragging, shift, ctrl, alt)

    def _begin(self, event: QMouseEvent, *, double: bool) -> None:
        self.setFocus()
        left = event.button() == Qt.MouseButton.LeftButton
        if event.button() == Qt.MouseButton.MiddleButton or (left and self._space_held):
            self._pan_from = event.position()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        elif left:
            self._dragging = True
            self._scroll_timer.stop()
            self._fits = False  # the map must not shift under a stroke
            (self.tool.double_click if double else self.tool.press)(self._pointer(event.position(), event.modifiers()))
        elif event.button() == Qt.MouseButton.RightButton and self._dragging:
            self.cancel_tool()
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_asked.emit(self._pointer(event.position()), event.globalPosition().toPoint())
        self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._begin(event, double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._begin(event, double=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None:
            step = (event.position() - self._pan_from).toPoint()
            self._pan_from += QPointF(step)
            self.pan_by(step)
            return
        self._last_move = event.position(), event.modifiers()
        self._move_tool()

    def _move_tool(self) -> None:
        pointer = self._pointer(*self._last_move)
        self.tool.move(pointer)
        self.hovered.emit(pointer)
        self.refresh()
        if self._dragging and not self._scroll_timer.isActive():
            self._scroll_timer.start()

    def _scroll_at_edge(self) -> None:
        pixel, size = self._last_move[0], self.viewport().size()
        step = QPoint(_edge_step(pixel.x(), size.width()), _edge_step(pixel.y(), size.height()))
        if self._dragging and not step.isNull():
            self.pan_by(step)
            self._move_tool()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None:
            self._pan_from = None
            self._hold_space(self._space_held)
        if event.button() == Qt.MouseButton.LeftButton and self._dragging:
            self._dragging = False
            self.tool.release(self._pointer(event.position(), event.modifiers()))
            self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & _Keys.ControlModifier:
            self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())
            return
        step = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
        self.pan_by(step.transposed() if event.modifiers() & _Keys.ShiftModifier and not step.x() else step)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self.tool.leave()
            self.refresh()
        return super().viewportEvent(event)

    def tip_at(self, pixel: QPointF) -> str:
        pointer = self._pointer(pixel)
        described = self.renderer.describe(pointer.place, self.position) if pointer.place else None
        return "\n".join(filter(None, [described, *(layer.tip(pointer) for layer in (*self.overlays, self.tool))]))

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if held else self.tool.cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif self.tool.key_press(event):
            self.refresh()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel_tool()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)
        if self._dragging:  # a dialog or menu will swallow the release
            self._dragging = False
            QTimer.singleShot(0, self, self.cancel_tool)
        super().focusOutEvent(event)
