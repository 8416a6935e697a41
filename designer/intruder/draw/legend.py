"""The symbols that a map uses, each painted as the map paints it."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.canvas.renderer import Symbol
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, kind_colour, paint_glyph, paint_piece
from designer.intruder.draw.figures import STEP, LinkFigure
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario


def _paint_link(kind: str, theme: Theme, painter: QPainter, square: QRectF) -> None:
    painter.save()
    painter.setClipRect(square)
    painter.translate(square.center())
    painter.scale(square.width() / 36, square.height() / 36)
    LinkFigure(((-STEP, 0), (STEP, 0)), kind).paint(painter, theme, 1)
    painter.restore()


def legend_of(scenario: Scenario, theme: Theme) -> list[Symbol]:
    kinds = {room.kind for room in scenario.rooms}
    items = {item.kind for item in scenario.items} | {item for member in scenario.crew for item in member.items}
    roles = {member.role for member in scenario.crew}
    glyphs = [
        (title, f"room-{kind}", kind_colour(kind, theme)) for kind, title in names.ROOM_KINDS.items() if kind in kinds
    ]
    glyphs += [("Locked room", "locked", theme.accent)] * bool(ship.locked_rooms(scenario))
    looks = [(title, Look("crew", role)) for role, title in names.ROLES.items() if role in roles]
    looks += [("Face-down counter", Look("counter", "", face_up=False)), ("Intruder", Look("counter", "intruder"))]
    looks += [(title, Look("item", kind)) for kind, title in names.ITEMS.items() if kind in items]
    links = dict.fromkeys(link.kind for link in scenario.links)
    return [
        *(Symbol(title, partial(paint_glyph, name=name, colour=colour)) for title, name, colour in glyphs),
        *(
            Symbol("Door" if kind == "door" else "Duct: counters only", partial(_paint_link, kind, theme))
            for kind in links
        ),
        *(Symbol(title, partial(paint_piece, look=look, theme=theme)) for title, look in looks),
    ]
