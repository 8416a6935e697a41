"""What the Stealers table draws over the map: who can act, where to, at what cost and with what odds."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from designer.base.theme import faded, mixed
from designer.canvas.tool import Overlay, Pointer
from designer.playtest.table import Host
from designer.stealers.draw.art import ANGLES, UNIT, paint_area, paint_tag, paint_text, part_of
from designer.stealers.play.figures import beside
from designer.stealers.play.orders import Order, Orders
from designer.stealers.play.selection import Selection
from designer.stealers.play.wording import percent
from engine.stealers import previews
from engine.stealers.rules.view import StealersView
from engine.stealers.scenario.squares import FACINGS, Facing, Square, place_of, square_of

_ARROW = QPolygonF([QPointF(-15, 9), QPointF(0, -15), QPointF(15, 9)])
_SIGHT = "playtest/stealers/sight"


def _squares(places: Iterable[str]) -> set[Square]:
    return {square for place in places if (square := square_of(place))}


class Sight(Overlay):
    """Squares under overwatch are always shaded; on demand, so are all that a Marine sees."""

    def __init__(self, host: Host[StealersView]) -> None:
        self._host = host
        self._seen: set[Square] = set()
        self._covered: set[Square] = set()

    def is_on(self) -> bool:
        return self._host.context.setting(_SIGHT, False)

    def flip(self) -> None:
        self._host.context.settings.setValue(_SIGHT, not self.is_on())
        self.update()
        self._host.view.refresh()

    def update(self) -> None:
        wanted = self.is_on() or any(counter.get("overwatch") for counter in self._host.position["pieces"].values())
        seen, covered = previews.watched(self._host.state) if wanted else (set(), set())
        self._seen, self._covered = _squares(seen) if self.is_on() else set(), _squares(covered)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        theme = self._host.view.renderer.theme
        paint_area(painter, self._seen - self._covered, theme.sides[0], 0.2)
        paint_area(painter, self._covered, theme.door, 0.16)

    def tip(self, pointer: Pointer) -> str | None:
        square = square_of(pointer.place or "")
        return (
            "Covered by overwatch" if square in self._covered else "A Marine sees it" if square in self._seen else None
        )


class Marks(Overlay):
    def __init__(self, table: Selection) -> None:
        self._table = table

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        table = self._table
        if not table.host.legal or table.host.is_moving:
            return
        self._renderer, self._theme = table.renderer, table.renderer.theme
        self._colour = self._theme.sides[table.decision["side"] == "stealers"]
        # Words keep a size that can be read, however far the map is zoomed out.
        self._pixel = max(1 / table.host.view.zoom, 0.9)
        if square := table.turning_on:
            self._paint_facings(painter, square)
        elif table.offered:
            self._paint_offered(painter)
        else:
            self._paint_pieces(painter)
        if table.orders is not None:
            self._paint_orders(painter, table.orders)

    def _frame(self, painter: QPainter, rect: QRectF, colour: str, width: float, opacity: float = 0) -> None:
        painter.setPen(QPen(QColor(colour), width * self._pixel))
        painter.setBrush(faded(colour, opacity))
        painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 6, 6)

    def _tag(self, painter: QPainter, place: str, text: str, colour: str) -> None:
        rect, size = self._renderer.rect(place), 11.5 * self._pixel
        paint_tag(painter, QPointF(rect.center().x(), rect.top() - size * 0.6), text, colour, self._theme.space, size)

    def _ghost(self, painter: QPainter, place: str, kind: str, facing: Facing, opacity: float = 0.75) -> None:
        painter.save()
        painter.setOpacity(opacity)
        self._renderer.paint_piece(painter, self._renderer.rect(place), {"kind": kind, "facing": facing})
        painter.restore()

    def _paint_facings(self, painter: QPainter, square: str) -> None:
        table, position = self._table, self._table.host.position
        towards = table.facing_to(square, table.pointer.point) if table.pointer else None
        counter = position["pieces"].get(square) or position["undeployed"][0]
        painter.fillRect(self._renderer.rect(square), QColor(self._theme.floor))
        self._ghost(painter, square, counter["kind"], towards or counter.get("facing", "N"), 1)
        self._frame(painter, self._renderer.rect(square), self._theme.selection, 2)
        for facing in FACINGS:
            painter.save()
            painter.translate(self._renderer.centre(beside(square, facing)))
            painter.rotate(ANGLES[facing])
            painter.setPen(QPen(QColor(self._theme.space), 2))
            painter.setBrush(QColor(self._theme.selection if facing == towards else self._theme.door))
            painter.drawPolygon(_ARROW)
            painter.restore()

    def _paint_offered(self, painter: QPainter) -> None:
        table, kind = self._table, self._table.decision["kind"]
        hovered = table.pointer.place if table.pointer else None
        for place in table.offered:
            self._frame(painter, self._renderer.rect(place), self._theme.door, 1.5, 0.45 if place == hovered else 0.2)
        for place in table.offered if kind == "reinforce" else ():
            if previews.must_wait(table.host.state, place[1:]):
                self._tag(painter, place, "waits a turn", self._theme.warning)
        if hovered in table.offered and kind != "reinforce":
            newcomer = table.host.position["undeployed"][0]["kind"] if kind == "deploy" else table.scenario.blips.become
            self._ghost(painter, hovered, newcomer, "N")

    def _paint_pieces(self, painter: QPainter) -> None:
        """Those that can still act on their own points are framed, and those that cannot are dimmed."""
        table = self._table
        lively = [f for f in table.ready if f.counter["ap"] or table.decision["kind"] != "act"]
        places = {figure.place for figure in lively}
        for place, counter in table.host.position["pieces"].items():
            if counter["side"] == table.decision["side"] and place not in places and table.ready:
                painter.fillRect(self._renderer.rect(place).adjusted(1, 1, -1, -1), faded(self._theme.floor, 0.45))
        for figure in lively:
            self._frame(painter, table.rect_of(figure), self._colour, 1)
        if square := table.decision["square"]:
            self._frame(painter, self._renderer.rect(square), self._theme.door, 2)

    def _paint_orders(self, painter: QPainter, orders: Orders) -> None:
        table, theme = self._table, self._theme
        if table.aiming:
            paint_area(painter, _squares(orders.flammable), theme.fire, 0.22, 2)
        else:
            self._paint_reach(painter, orders)
        self._frame(painter, table.rect_of(orders.figure), theme.selection, 2)
        order = table.order_at(table.pointer)
        if order and order.moves:
            self._paint_order(painter, orders, order)
        targets = orders.targets | orders.breakables
        for place in targets:
            self._frame(painter, self._renderer.rect(place), theme.error, 2)
        for place, target in targets.items():
            if target.odds is not None:
                self._tag(painter, place, percent(target.odds), theme.error)
        if order and order.moves and table.pointer and table.pointer.place:
            text = order.tag if order.odds is None else f"{order.tag} · {percent(order.odds)}"
            self._tag(painter, table.pointer.place, text, theme.text)

    def _paint_reach(self, painter: QPainter, orders: Orders) -> None:
        """Amber squares take CP; red figures mean overwatch on the way."""
        theme, knows_cp = self._theme, self._table.host.position["cp"] is not None
        furnished = {place_of(square) for square in self._renderer.furnishings.fixed_squares()}
        furnished |= {thing.get("at", "") for thing in self._table.host.position["objects"].values()}
        for place, route in orders.reach.squares.items():
            if knows_cp or not route.cp:
                colour, rect = theme.door if route.cp else self._colour, self._renderer.rect(place)
                painter.fillRect(rect.adjusted(1.5, 1.5, -1.5, -1.5), faded(colour, 0.26))
                ink = theme.error if route.shots else mixed(colour, theme.text, 0.6)
                size = min(UNIT * 0.7, max(20.0, 11 * self._pixel))
                if place in furnished:
                    paint_tag(
                        painter, part_of(rect, 0.78, 0.24, 0).center(), str(route.cost), ink, theme.space, size * 0.7
                    )
                else:
                    paint_text(painter, rect, str(route.cost), ink, size)
        for place, route in orders.reach.doors.items():
            if knows_cp or not route.cp:
                self._frame(painter, self._renderer.rect(place), theme.door if route.cp else self._colour, 1.5)

    def _paint_order(self, painter: QPainter, orders: Orders, order: Order) -> None:
        paint_area(painter, _squares(order.burns), self._theme.fire, 0.45, 3)
        assert self._table.pointer is not None and self._table.pointer.place is not None
        points = [self._table.rect_of(orders.figure).center(), *map(self._renderer.centre, order.path)]
        pen = QPen(QColor(self._theme.selection), 2 * self._pixel, c=Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.drawPolyline(points)
        if self._table.pointer.place not in order.path:
            pen.setStyle(Qt.PenStyle.DotLine)
            painter.setPen(pen)
            painter.drawLine(QLineF(points[-1], self._renderer.centre(self._table.pointer.place)))
        if order.path:
            counter = orders.figure.counter
            turns = [way for move in order.moves if move.startswith("turn ") for way in FACINGS if way == move[-1]]
            if self._table.scenario.rules.is_blip(counter["kind"]) or turns or "facing" in counter:
                self._ghost(
                    painter, order.path[-1], counter["kind"], turns[-1] if turns else counter.get("facing", "N")
                )
