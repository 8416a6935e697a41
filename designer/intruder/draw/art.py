"""The counters, icons and dice. Everything paints itself into a square, in vectors."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from designer.base.assets import RESOURCES
from designer.base.theme import Theme, mixed
from designer.canvas.renderer import SMOOTH
from engine.intruder.scenario.kinds import ItemType, RoleType
from engine.intruder.scenario.ruleset import Rules

Family = Literal["crew", "counter", "item", "more"]

# A counter is drawn in a square of this side about the origin.
_SIDE = 40.0
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
_CONTROL_GLYPHS = {"caged": "cage", "asleep": "asleep", "prodded": "prodded"}


class Look(NamedTuple):
    """All that shows on a counter. `kind` is a role's or an item's icon, or a counter's kind: "" if not known."""

    family: Family
    kind: str
    face_up: bool = True
    control: str = ""
    mark: str = ""
    number: int = 1
    holds: int = 0
    wounds: int = 0


def role_look(rules: Rules, role: str) -> Look:
    """A role that the rules do not have looks plain, as does such an item."""
    return Look("crew", rules.roles.get(role, RoleType()).icon)


def item_look(rules: Rules, item: str) -> Look:
    return Look("item", rules.items.get(item, ItemType()).icon)


@lru_cache(maxsize=512)
def _glyph(name: str, colour: str) -> QSvgRenderer:
    drawing = (RESOURCES / "intruder" / f"{name}.svg").read_bytes()
    return QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))


def paint_glyph(painter: QPainter, square: QRectF, name: str, colour: str) -> None:
    """`name` is a file's in resources/intruder."""
    _glyph(name, colour).render(painter, square)


def square_at(x: float, y: float, side: float) -> QRectF:
    return QRectF(x - side / 2, y - side / 2, side, side)


@cache
def font(size: int, weight: QFont.Weight = QFont.Weight.DemiBold) -> QFont:
    """Unhinted, so that it scales evenly with the map."""
    made = QFont()
    made.setPixelSize(size)
    made.setWeight(weight)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    path.closeSubpath()
    return path


@cache
def _outline(name: str) -> QPainterPath:
    path = QPainterPath()
    match name:
        case "command":
            return polygon((-16, -17), (16, -17), (16, 7), (0, 19), (-16, 7))
        case "engineer":
            return polygon((-19, 0), (-10, -17), (10, -17), (19, 0), (10, 17), (-10, 17))
        case "science":
            path.addEllipse(QPointF(), 17.5, 17.5)
        case "medic":
            return polygon((-8, -18), (8, -18), (18, -8), (18, 8), (8, 18), (-8, 18), (-18, 8), (-18, -8))
        case "guard":
            return polygon((0, -20), (17, -9), (17, 17), (-17, 17), (-17, -9))
        case "pilot":
            return polygon((-12, -17), (12, -17), (19, 17), (-19, 17))
        case "android":
            path.addRect(square_at(0, 0, 33))
        case "civilian":
            path.addRoundedRect(QRectF(-15, -19, 30, 38), 13, 13)
        case "intruder":
            return polygon(
                *((-20, -20), (-7, -16), (0, -20), (7, -16), (20, -20), (16, -7), (20, 0), (16, 7)),
                *((20, 20), (7, 16), (0, 20), (-7, 16), (-20, 20), (-16, 7), (-20, 0), (-16, -7)),
            )
        case _:
            path.addRoundedRect(square_at(0, 0, 34), 6, 6)
    return path


def _ink_on(theme: Theme) -> str:
    """What reads on a side's colour."""
    return theme.space if theme.is_dark else theme.field


def _paint_plate(painter: QPainter, outline: str, colour: str, theme: Theme) -> str:
    """Gives the colour in which to draw on it."""
    painter.setPen(QPen(QColor(colour if theme.saves_ink else _ink_on(theme)), 2))
    painter.setBrush(QColor(theme.field if theme.saves_ink else colour))
    painter.drawPath(_outline(outline))
    return colour if theme.saves_ink else _ink_on(theme)


def paint_tag(painter: QPainter, centre: QPointF, text: str, size: int, ink: str, paper: str) -> None:
    """A few letters on a pill."""
    painter.setFont(font(size, QFont.Weight.Bold))
    height = size * 1.25
    width = max(height, QFontMetricsF(painter.font()).horizontalAdvance(text) + size * 0.5)
    pill = QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(paper))
    painter.drawRoundedRect(pill, height / 2, height / 2)
    painter.setPen(QColor(ink))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _paint_crew(painter: QPainter, look: Look, theme: Theme, small: bool) -> None:
    ink = _paint_plate(painter, look.kind, theme.sides[0], theme)
    if small and look.mark:
        painter.setPen(QColor(ink))
        painter.setFont(font(26 if len(look.mark) == 1 else 17, QFont.Weight.Bold))
        painter.drawText(square_at(0, -1, _SIDE), Qt.AlignmentFlag.AlignCenter, look.mark)
    else:
        paint_glyph(painter, square_at(0, -2, 22), look.kind, ink)
        if look.mark:
            paint_tag(painter, QPointF(11, 12), look.mark, 15, theme.text, theme.field)
    painter.setPen(QPen(QColor(theme.field), 1.5))
    painter.setBrush(QColor(theme.door))
    for index in range(min(look.holds, 3)):
        painter.drawEllipse(QPointF(-15, 14 - 8 * index), 4, 4)


def _paint_counter(painter: QPainter, look: Look, theme: Theme) -> None:
    alien = theme.sides[1]
    if not look.face_up:
        painter.setPen(QPen(QColor(alien), 2.2, Qt.PenStyle.DotLine if look.kind else Qt.PenStyle.SolidLine))
        painter.setBrush(QColor(mixed(theme.field, alien, 0 if theme.saves_ink else 0.2)))
        painter.drawPath(_outline("counter"))
        paint_glyph(painter, square_at(0, 0, 23), look.kind or "hidden", alien)
    elif look.kind == "intruder":
        paint_glyph(painter, square_at(0, 0, 26), "intruder", _paint_plate(painter, "intruder", alien, theme))
    else:
        ink = _paint_plate(painter, "counter", theme.good if look.kind == "animal" else theme.sides[2], theme)
        paint_glyph(painter, square_at(0, 0, 23), look.kind or "hidden", ink)
    if look.control:
        painter.setPen(QPen(QColor(theme.text), 1.2))
        painter.setBrush(QColor(theme.field))
        painter.drawEllipse(QPointF(12, 12), 11, 11)
        paint_glyph(painter, square_at(12, 12, 15), _CONTROL_GLYPHS[look.control], theme.text)
    if look.mark:
        paint_tag(painter, QPointF(0, -16), look.mark, 12, theme.text, theme.field)
    if look.wounds:
        paint_tag(painter, QPointF(-13, 7), str(look.wounds), 15, theme.field, theme.error)


def paint_piece(painter: QPainter, square: QRectF, look: Look, theme: Theme, *, small: bool = False) -> None:
    """One counter of any sort, such as `Look("crew", "science", mark="4")`, `Look("item", "dart")`,
    `Look("counter", "intruder")` or the common back, `Look("counter", "", face_up=False)`.

    A `small` one leaves out what could not be read.
    """
    painter.save()
    painter.translate(square.center())
    painter.scale(square.width() / _SIDE, square.height() / _SIDE)
    if look.family == "crew":
        _paint_crew(painter, look, theme, small)
    elif look.family == "counter":
        _paint_counter(painter, look, theme)
    elif look.family == "item":
        paint_glyph(painter, square_at(0, 0, 30), look.kind, theme.accent)
    else:
        paint_tag(painter, QPointF(), f"+{look.number}", 18, theme.text, theme.field)
    if look.number > 1 and look.family != "more":
        paint_tag(painter, QPointF(10, 12), f"×{look.number}", 16 if small else 14, theme.text, theme.field)
    painter.restore()


def paint_die(painter: QPainter, square: QRectF, face: int, ink: str, paper: str) -> None:
    side = square.width()
    painter.setPen(QPen(QColor(ink), side / 16))
    painter.setBrush(QColor(paper))
    painter.drawRoundedRect(square, side / 5, side / 5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    for pip in map(int, _PIPS[face - 1]):
        painter.drawEllipse(square.center() + QPointF(pip % 3 - 1, pip // 3 - 1) * side * 0.26, side / 10, side / 10)


def kind_colour(kind: str, theme: Theme) -> str:
    return {
        "command": theme.sides[0],
        "computer": mixed(theme.sides[0], theme.sides[1], 0.5),
        "freezer": mixed(theme.sides[0], theme.good, 0.45),
        "lab": theme.good,
        "workshop": theme.accent,
        "arms": theme.error,
        "airlock": theme.fire,
        "shuttle": mixed(theme.good, theme.accent, 0.5),
    }.get(kind, theme.seam)


@lru_cache(maxsize=256)
def icon_of(subject: Look | str | int, theme: Theme) -> QIcon:
    """A counter, a kind of room or a die's face, for a button or a list."""
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    square = QRectF(picture.rect()).adjusted(4, 4, -4, -4)
    with QPainter(picture) as painter:
        painter.setRenderHints(SMOOTH)
        if isinstance(subject, Look):
            paint_piece(painter, square, subject, theme)
        elif isinstance(subject, int):
            paint_die(painter, square, subject, theme.text, theme.field)
        else:
            paint_glyph(painter, square, f"room-{subject}", kind_colour(subject, theme))
    return QIcon(picture)
