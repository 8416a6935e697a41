"""One renderer for each game draws the screen, thumbnails and print."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform
from typing_extensions import TypeVar

from designer.base.lazy import load_part
from designer.base.theme import Theme
from designer.canvas.rulers import Grid
from engine.core.model import Scenario
from engine.core.runtime.state import View
from engine.secrets import DESIGNER, known_to

S = TypeVar("S", bound=Scenario)
# What the game's `State.view` gives. A renderer never meets a state, so it cannot draw a secret.
V = TypeVar("V", bound=View, default=Any)

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing


@dataclass(frozen=True)
class Symbol:
    """An entry of the map's legend, which paints itself into a square."""

    title: str
    paint: Callable[[QPainter, QRectF], None]


class Renderer(ABC, Generic[S, V]):
    """Draws one scenario, errors and all, in vectors. One is made for every edit, so making one must be cheap.

    It draws all that it is given; `renderer_for` gives it what a reader may know. Places are the game's own strings.
    """

    # Scene units to a square, or to a step of the rooms' grid. Zoom 1 shows a unit as a pixel.
    UNIT: ClassVar[float] = 48.0

    def __init__(self, scenario: S, theme: Theme) -> None:
        self.scenario = scenario
        self.theme = theme

    @abstractmethod
    def bounds(self) -> QRectF:
        """All that is drawn. Never empty, even for an empty scenario."""

    @abstractmethod
    def paint(self, painter: QPainter, exposed: QRectF, position: V | None = None) -> None:
        """The map with the pieces of `position`, or else of the set-up. What lies outside `exposed` may be skipped."""

    @abstractmethod
    def paint_board(self, painter: QPainter, exposed: QRectF) -> None:
        """The map with no pieces, as it is printed to play on."""

    @abstractmethod
    def places(self) -> Sequence[str]:
        """Every square or room."""

    @abstractmethod
    def shape(self, place: str) -> QPainterPath:
        """Empty for a place that is not on the map."""

    @abstractmethod
    def place_at(self, point: QPointF) -> str | None: ...

    @abstractmethod
    def describe(self, place: str, position: V | None = None) -> str:
        """Plain text for a tooltip."""

    @abstractmethod
    def legend(self) -> Sequence[Symbol]:
        """The symbols that this map uses."""

    @abstractmethod
    def label_rects(self) -> Sequence[QRectF]:
        """Where words stand on the map of the set-up, for an overlay to leave clear."""

    def grid(self) -> Grid | None:
        """None for a map whose places have names, and so need no coordinates."""
        return None

    def centre(self, place: str) -> QPointF:
        return self.shape(place).boundingRect().center()

    def fitting(self, target: QRectF) -> QTransform:
        """Makes the whole map as large as fits in the middle of `target`."""
        bounds = self.bounds()
        scale = min(target.width() / bounds.width(), target.height() / bounds.height())
        transform = QTransform.fromTranslate(target.center().x(), target.center().y()).scale(scale, scale)
        return transform.translate(-bounds.center().x(), -bounds.center().y())

    def paint_fitted(self, painter: QPainter, target: QRectF, position: V | None = None) -> None:
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.setTransform(self.fitting(target), True)
        self.paint(painter, self.bounds(), position)
        painter.restore()

    def picture(self, size: QSize, margin: int = 8) -> QImage:
        image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(QColor(self.theme.space))
        with QPainter(image) as painter:
            self.paint_fitted(painter, QRectF(image.rect()).adjusted(margin, margin, -margin, -margin))
        return image


def renderer_for(scenario: Scenario, theme: Theme, reader: str = DESIGNER) -> Renderer[Any]:
    kind = load_part(f"designer.{scenario.game}.draw.renderer", Renderer)
    if reader != DESIGNER:  # the rules stay whole, to draw a piece of a secret kind once it has arrived
        scenario = known_to(scenario, reader).replace(rules=dict(scenario)["rules"])
    return kind(scenario, theme)
