"""Outlines and labels that tools and overlays lay over the plan."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.base.theme import faded
from designer.intruder.draw.art import paint_tag
from designer.intruder.draw.figures import HALF_HEIGHT, NAMES_FROM
from designer.intruder.draw.link_figures import LinkFigure
from designer.intruder.draw.renderer import ShipRenderer
from engine.intruder.edits.selection import Selection

_MOST_PIPS = 3


def screen_pen(colour: str | QColor, pixels: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """As wide on the screen at every zoom."""
    pen = QPen(QColor(colour), pixels, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


def mark_room(painter: QPainter, plan: ShipRenderer, room: str, colour: str, fill: float = 0.12) -> None:
    painter.setPen(screen_pen(colour, 2.5 if painter.worldTransform().m11() >= NAMES_FROM else 1))
    painter.setBrush(faded(colour, fill))
    painter.drawPath(plan.shape(room))


def mark_piece(painter: QPainter, square: QRectF, colour: str) -> None:
    painter.setPen(screen_pen(colour, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(square.adjusted(-1, -1, 1, 1), 7, 7)


def mark_cost(painter: QPainter, plan: ShipRenderer, room: str, points: int) -> None:
    """In pips, as the crew's cards show points, so that it is not taken for a crew member's number.

    It stands on the top wall, clear of the pieces and their odds.
    """
    theme, middle = plan.theme, plan.centre(room) + QPointF(0, -HALF_HEIGHT - 4)
    if points > _MOST_PIPS:
        paint_tag(painter, middle, f"{points} pt", 16, theme.sides[0], theme.field)
        return
    painter.setPen(screen_pen(theme.sides[0], 1))
    painter.setBrush(QColor(theme.field))
    painter.drawRoundedRect(QRectF(middle.x() - 7 * points - 4, middle.y() - 8, 14 * points + 8, 16), 8, 8)
    painter.setBrush(QColor(theme.sides[0]))
    for pip in range(points):
        painter.drawEllipse(middle + QPointF(14 * pip - 7 * (points - 1), 0), 4.2, 4.2)


def mark_selection(painter: QPainter, plan: ShipRenderer, selection: Selection, colour: str, fill: float = 0.1) -> None:
    for room in selection.rooms:
        mark_room(painter, plan, room, colour, fill)
    for index in selection.links & plan.routes.keys():
        points: list[QPointF] = LinkFigure(plan.routes[index], "door").visible_route()
        painter.setPen(QPen(faded(colour, 0.45), 34, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
    for family, indexes, rooms in (
        ("crew", selection.crew, [member.room for member in plan.scenario.crew]),
        ("item", selection.items, [item.room for item in plan.scenario.items]),
        ("counter", selection.counters, [counter.room for counter in plan.scenario.counters]),
    ):
        for room in {rooms[index] for index in indexes if index < len(rooms)}:
            for piece, square in plan.squares(room):
                if piece.look.family == family and indexes.intersection(piece.keys):
                    mark_piece(painter, square, colour)
