"""A page, its banner and its footer. Everything is in millimetres from the paper's top left corner."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPen, QPolygonF

from designer.base.theme import DARK, Theme
from designer.printing.options import Paper
from designer.printing.text import POINT, SMALLEST, Paragraph, Style, width_of, write

MARGIN = 12.0
PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}

Paint = Callable[[QPainter], None]


@dataclass(frozen=True)
class Page:
    """`title` names it in its footer and in the preview."""

    title: str
    size: QSizeF
    paint: Paint


def paper_size(paper: Paper) -> QSizeF:
    """As the PDF has it, in whole points: the counters' backs are mirrored about its very middle."""
    return QSizeF(QPageSize.sizePoints(PAPERS[paper])) * POINT


def body_of(size: QSizeF) -> QRectF:
    """All within the margins and above the footer."""
    return QRectF(MARGIN, MARGIN, size.width() - 2 * MARGIN, size.height() - 2 * MARGIN - 4)


def pen(colour: str, width: float, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin)


def rule(painter: QPainter, line: QLineF, colour: str, width: float = 0.2) -> None:
    painter.setPen(pen(colour, width))
    painter.drawLine(line)


def outline(painter: QPainter, box: QRectF, colour: str, width: float = 0.2) -> None:
    painter.setPen(pen(colour, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


def paint_footer(painter: QPainter, size: QSizeF, left: str, right: str, theme: Theme) -> None:
    style = Style(SMALLEST, theme.muted)
    box = QRectF(MARGIN, size.height() - MARGIN - 0.5, size.width() - 2 * MARGIN, 4)
    write(painter, box, right, style, "right")
    write(painter, box.adjusted(0, 0, -width_of(right, style) - 6, 0), left, style)


def _paint_plate(painter: QPainter, box: QRectF, theme: Theme) -> None:
    """A steel plate with a corner cut off, and hazard stripes along its foot."""
    cut, foot = 5.0, box.bottom() - 1.6
    corners = [box.topLeft(), QPointF(box.right() - cut, box.top()), QPointF(box.right(), box.top() + cut)]
    plate = QPolygonF([*corners, box.bottomRight(), box.bottomLeft()])
    painter.setPen(pen(theme.text, 0.3) if theme.saves_ink else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(theme.space if theme.saves_ink else DARK.panel))
    painter.drawPolygon(plate)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.text if theme.saves_ink else DARK.accent))
    if not theme.saves_ink:
        painter.drawRect(QRectF(box.left(), foot, box.width() - 43, 1.6))
    for stripe in range(10):
        x = box.right() - 41.4 + 4 * stripe
        slant = [(x + 1.6, foot), (x + 3.6, foot), (x + 2, box.bottom()), (x, box.bottom())]
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in slant]))


class Banner:
    """The head of a page: what it is, the scenario's title, and perhaps a few words under it."""

    def __init__(self, body: QRectF, theme: Theme, heading: str, title: str, note: str = "", size: float = 18) -> None:
        self._theme, self._heading, self._title = theme, heading, title
        self._ink = theme if theme.saves_ink else DARK
        self._style = Style(size, self._ink.text, bold=True, display=True)
        self._note = Paragraph(note[:1000], Style(9, self._ink.text, italic=True), body.width() - 12) if note else None
        note_height = min(self._note.lines, 3) * self._note.style.line_height if self._note else 0
        self.box = QRectF(body.left(), body.top(), body.width(), 12 + self._style.line_height + note_height)

    def paint(self, painter: QPainter, aside: str = "") -> None:
        _paint_plate(painter, self.box, self._theme)
        top = QRectF(self.box.left() + 6, self.box.top() + 3.2, self.box.width() - 13, 4)
        small = Style(9, self._ink.accent, bold=True, display=True)
        write(painter, top, self._heading.upper(), small)
        write(painter, top.adjusted(top.width() / 2, 0, 0, 0), aside, Style(8, self._ink.muted), "right")
        line = QRectF(top.left(), top.bottom() + 0.3, top.width(), self._style.line_height)
        write(painter, line, self._title, self._style, shrink=0.42)
        if self._note:
            self._note.paint(painter, line.left(), line.bottom(), most=3)


@dataclass(frozen=True)
class Frame:
    """What stands round the text of a part, such as the player aid."""

    title: str
    paper: QSizeF
    theme: Theme
    banner: Banner
