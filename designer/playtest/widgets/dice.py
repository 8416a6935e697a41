"""An event's dice in a row, each in the colour of the side that rolled it, with “vs” before a defender's."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.base.theme import Theme
from engine.core.events import Event

_PIPS = ((-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0))
_MOST_DICE = 10  # of each side
_PITCH = 1.17  # from one die to the next, in dice
_VERSUS = 22  # pixels


def _paint_die(painter: QPainter, rect: QRectF, face: int, colour: str, theme: Theme, *, hollow: bool) -> None:
    size = rect.width()
    painter.setPen(QPen(QColor(colour), size / 14))
    painter.setBrush(QColor(theme.field if hollow else colour))
    painter.drawRoundedRect(rect, size / 5, size / 5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour if hollow else theme.field))
    for x, y in (*_PIPS[: face // 2 * 2], *[(0, 0)] * (face % 2)):
        painter.drawEllipse(rect.center() + QPointF(x, y) * size * 0.25, size * 0.1, size * 0.1)


def dice_width(event: Event, size: float) -> float:
    return sum(len(dice[:_MOST_DICE]) * size * _PITCH for _, dice in event.rolls()) + _VERSUS * bool(
        event.defender_dice
    )


def paint_dice(painter: QPainter, first: QRectF, event: Event, theme: Theme) -> None:
    """`first` is the place of the first die. A defender's are hollow."""
    rect = QRectF(first)
    for is_defence, (side, dice) in enumerate(event.rolls()):
        if is_defence:
            painter.setPen(QColor(theme.muted))
            gap = QRectF(rect.left() - rect.width() * (_PITCH - 1), rect.top(), 0, rect.height())
            gap.setRight(rect.left() + _VERSUS)
            painter.drawText(gap, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, "vs")
            rect.translate(_VERSUS, 0)
        for face in dice[:_MOST_DICE]:
            _paint_die(painter, rect, face, theme.sides[side], theme, hollow=bool(is_defence))
            rect.translate(rect.width() * _PITCH, 0)
