"""Marks on the plan for who is selected, where they can go, and the way there."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from designer.base.theme import faded
from designer.intruder.draw.marks import mark_cost, mark_piece, mark_room, screen_pen
from designer.intruder.draw.renderer import ShipRenderer
from designer.intruder.play.party import Party
from engine.intruder.rules.view import IntruderView
from engine.intruder.walks import Walks


def paint_options(
    painter: QPainter,
    plan: ShipRenderer,
    position: IntruderView,
    party: Party,
    reach: Mapping[str, int],
    goal: str | None,
) -> None:
    theme = plan.theme
    if defence := position["defence"]:
        mark_room(painter, plan, defence["room"], theme.error, 0.15)
    for room in reach:
        mark_room(painter, plan, room, theme.sides[0], 0.16)
    if goal and party.leader:
        _paint_way(painter, plan, party.walks(party.leader), position["crew"][party.leader]["room"], goal)
    for room, cost in reach.items():
        mark_cost(painter, plan, room, cost)
    chosen = {*party.members, party.load}
    for room in {position["crew"][crew_id]["room"] for crew_id in party.members}:
        for piece, square in plan.squares(room, position):
            if piece.look.family != "item" and chosen.intersection(piece.keys):
                mark_piece(painter, square, theme.selection)


def _paint_way(painter: QPainter, plan: ShipRenderer, walks: Walks, room: str, goal: str) -> None:
    """Solid as far as his points go, and dotted beyond."""
    for step in walks.to(goal):
        style = Qt.PenStyle.SolidLine if step.cost <= walks.points else Qt.PenStyle.DotLine
        painter.setPen(screen_pen(faded(plan.theme.selection, 0.8), 3, style))
        painter.drawPolyline([QPointF(*point) for point in plan.ways[room][step.room]])
        room = step.room
    if steps := walks.towards(goal):
        mark_room(painter, plan, steps[-1].room, plan.theme.selection, 0)
