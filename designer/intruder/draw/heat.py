"""Shades rooms by a chance."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from designer.base.theme import Theme, faded, mixed
from designer.intruder.draw.art import font, paint_tag
from designer.intruder.draw.figures import HALF_HEIGHT, NAMES_FROM, STEP
from designer.intruder.draw.renderer import ShipRenderer

_DEEPEST = 0.5
_UNDER_PIECES = QPointF(0, HALF_HEIGHT + 4)  # and over a door to the south


def percent(chance: float) -> str:
    """Never rounds a doubt to a certainty."""
    if 0 < chance < 0.0995:
        return "<0.1%" if chance < 0.0005 else f"{chance:.1%}"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def shade_room(painter: QPainter, plan: ShipRenderer, room: str, depth: float) -> None:
    """Tints the floor, and leaves what is written or lies on it as it is."""
    theme, modes = plan.theme, QPainter.CompositionMode
    painter.setCompositionMode(modes.CompositionMode_Lighten if theme.is_dark else modes.CompositionMode_Darken)
    painter.fillPath(plan.shape(room), QColor(mixed(theme.floor, theme.sides[1], depth)))
    painter.setCompositionMode(modes.CompositionMode_SourceOver)


def paint_heat(painter: QPainter, exposed: QRectF, plan: ShipRenderer, chances: Mapping[str, float]) -> None:
    most, theme = max(chances.values(), default=0), plan.theme
    near = exposed.adjusted(-STEP, -STEP, STEP, STEP)
    for room, chance in chances.items():
        if chance and room in plan.centres and near.contains(centre := plan.centre(room)):
            shade_room(painter, plan, room, _DEEPEST * chance / most)
            if painter.worldTransform().m11() >= NAMES_FROM:
                paint_tag(painter, centre + _UNDER_PIECES, percent(chance), 15, theme.text, theme.field)


def paint_heat_legend(painter: QPainter, viewport: QRectF, theme: Theme, most: float) -> None:
    card = QRectF(viewport.left() + 8, viewport.bottom() - 62, 168, 54)
    painter.setPen(QColor(theme.border))
    painter.setBrush(QColor(theme.panel))
    painter.drawRoundedRect(card, 6, 6)
    inside = card.adjusted(8, 5, -8, -4)
    bar = QRectF(inside.left(), inside.top() + 18, inside.width(), 10)
    shades = QLinearGradient(bar.topLeft(), bar.topRight())
    shades.setColorAt(0, faded(theme.sides[1], 0))
    shades.setColorAt(1, faded(theme.sides[1], _DEEPEST))
    painter.fillRect(bar, QColor(theme.floor))
    painter.fillRect(bar, shades)
    painter.setFont(font(11))
    painter.setPen(QColor(theme.text))
    align = Qt.AlignmentFlag
    painter.drawText(inside, align.AlignTop | align.AlignLeft, "The Intruder is here")
    painter.drawText(inside, align.AlignBottom | align.AlignLeft, "0%")
    painter.drawText(inside, align.AlignBottom | align.AlignRight, percent(most))
