"""The symbols that a map uses, each painted as the map paints it."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.canvas.renderer import Symbol
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, item_look, kind_colour, paint_glyph, paint_piece, role_look
from designer.intruder.draw.figures import STEP
from designer.intruder.draw.link_figures import LinkFigure
from engine.intruder.scenario import ship, wording
from engine.intruder.scenario.model import Scenario

_ROUTE = ((-STEP, 0), (STEP, 0))
_ONLY = {"duct": ": counters only", "shaft": ": Intruders only"}


def _paint_link(link: LinkFigure, theme: Theme, painter: QPainter, square: QRectF) -> None:
    painter.save()
    painter.setClipRect(square)
    painter.translate(square.center())
    painter.scale(square.width() / 36, square.height() / 36)
    link.paint(painter, theme, 1)
    painter.restore()


def legend_of(scenario: Scenario, theme: Theme) -> list[Symbol]:
    rules = scenario.rules
    kinds = {room.kind for room in scenario.rooms}
    items = {item.kind for item in scenario.items} | {item for member in scenario.crew for item in member.items}
    roles = {member.role for member in scenario.crew}
    glyphs = [
        (title, f"room-{kind}", kind_colour(kind, theme)) for kind, title in names.ROOM_KINDS.items() if kind in kinds
    ]
    glyphs += [("Locked room", "locked", theme.accent)] * bool(ship.locked_rooms(scenario))
    looks = [(wording.role_title(rules, role), role_look(rules, role)) for role in rules.roles if role in roles]
    looks += [("Face-down counter", Look("counter", "", face_up=False)), ("Intruder", Look("counter", "intruder"))]
    looks += [(wording.item_title(rules, item), item_look(rules, item)) for item in rules.items if item in items]
    links = {
        names.LINK_KINDS[link.kind] + _ONLY.get(link.kind, ""): LinkFigure(_ROUTE, link.kind) for link in scenario.links
    }
    locked = set(ship.locked_rooms(scenario))
    for link in scenario.links:
        if link.kind == "door" and not locked.isdisjoint(link.between):
            links["Door of a locked room"] = LinkFigure(_ROUTE, "door", barred=True)
        if link.one_way:
            links["One way"] = LinkFigure(_ROUTE, "door", one_way=True)
        if link.state != "open":
            links[f"{names.LINK_STATES[link.state]} way"] = LinkFigure(_ROUTE, "door", state=link.state)
    return [
        *(Symbol(title, partial(paint_glyph, name=name, colour=colour)) for title, name, colour in glyphs),
        *(Symbol(title, partial(_paint_link, link, theme)) for title, link in links.items()),
        *(Symbol(title, partial(paint_piece, look=look, theme=theme)) for title, look in looks),
    ]
