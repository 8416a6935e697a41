"""Each face-down counter's chance of being an Intruder, from what the crew have seen."""

from typing import cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from designer.canvas.tool import Overlay, Pointer
from designer.canvas.view import MapView
from designer.intruder.draw.art import paint_tag
from designer.intruder.draw.heat import percent, shade_room
from designer.intruder.draw.pieces import Piece
from designer.intruder.draw.renderer import ShipRenderer
from engine.intruder.rules.view import IntruderView


class Suspicion(Overlay):
    def __init__(self, view: MapView, visible: bool) -> None:
        self.view = view
        self.visible = visible
        self.chances: dict[str, float] = {}

    @property
    def _position(self) -> IntruderView | None:
        """What the map shows, which lags behind the game during an animation."""
        return cast("IntruderView | None", self.view.position)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        plan, position = self.view.renderer, self._position
        if not self.visible or position is None or not isinstance(plan, ShipRenderer):
            return
        theme = plan.theme
        for room in {counter["room"] for counter in position["counters"].values()}:
            lying = ((self._chance_in(piece), square) for piece, square in plan.squares(room, position))
            chances = [(chance, square) for chance, square in lying if chance is not None]
            if most := max((chance for chance, _ in chances), default=0):
                shade_room(painter, plan, room, 0.1 + 0.35 * most)
            for chance, square in chances:
                ink, paper = (theme.field, theme.sides[1]) if chance else (theme.muted, theme.field)
                size = 16 if square.width() > 40 and len(chances) == 1 else 12
                paint_tag(painter, QPointF(square.center().x(), square.bottom()), percent(chance), size, ink, paper)

    def _chance_in(self, piece: Piece) -> float | None:
        """Of a stack's likeliest counter."""
        if piece.look.family != "counter" or piece.look.face_up:
            return None
        return max((self.chances[str(key)] for key in piece.keys if key in self.chances), default=None)

    def tip(self, pointer: Pointer) -> str | None:
        counters = self._position["counters"] if self._position and self.visible else {}
        here = [key for key, counter in counters.items() if counter["room"] == pointer.place and key in self.chances]
        return "\n".join(f"Chance that {key} is an Intruder: {self.chances[key]:.1%}" for key in here[:12]) or None
