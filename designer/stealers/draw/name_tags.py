"""Where the words on the map stand. A region's name goes beside it, clear of all that matters in play."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from designer.base.text import one_line
from designer.stealers.draw.art import UNIT, square_at, tag_rect
from engine.stealers.edits.selection import AreaKind
from engine.stealers.scenario.model import Label, Region, StealersScenario
from engine.stealers.scenario.squares import FLOOR, WALL, Square

LABEL_SIZE, NAME_SIZE = 21.0, 20.0
_FURTHEST = 3  # squares that a tag may stray from its best place, each way
# What covering a square costs, in squares of straying.
_FLOOR_COST, _TAKEN_COST = 1.2, 100.0


class NameTag(NamedTuple):
    kind: AreaKind
    name: str
    centre: QPointF
    text: str
    colour: str

    def rect(self) -> QRectF:
        return tag_rect(self.centre, self.text, NAME_SIZE)


def squares_under(rect: QRectF) -> Iterator[Square]:
    inside = rect.adjusted(0.5, 0.5, -0.5, -0.5)
    (left, top), (right, bottom) = square_at(inside.topLeft()), square_at(inside.bottomRight())
    return product(range(left, right + 1), range(top, bottom + 1))


class TagPlacer:
    """Places one tag after another, clear of doors, of the `taken` squares and of the tags before it."""

    def __init__(self, scenario: StealersScenario, taken: Iterable[Square]) -> None:
        self._scenario, self._taken = scenario, set(taken)

    def _cost(self, square: Square, floor_cost: float) -> float:
        tile = self._scenario.tile(square)
        if square in self._taken or tile not in (WALL, FLOOR):
            return _TAKEN_COST
        return floor_cost if tile == FLOOR else 0

    def place(self, region: Region, text: str, *, above: bool) -> QPointF:
        """The tag's centre: by preference over the middle of the region's top edge, or else under its bottom edge."""
        return self._settle(tag_rect(QPointF(), text, NAME_SIZE), _spots(region, -1 if above else 1), _FLOOR_COST)

    def place_label(self, label: Label) -> QRectF:
        """On its own square, unless it would hide something there."""
        shape, (x, y) = tag_rect(QPointF(), one_line(label.text), LABEL_SIZE), label.at
        near = product(range(-2 * _FURTHEST, 2 * _FURTHEST + 1), range(-_FURTHEST, _FURTHEST + 1))
        spots = ((abs(halves) / 2 + abs(rows), x + halves / 2, y + rows) for halves, rows in near)
        return shape.translated(self._settle(shape, spots, 0))

    def _settle(self, shape: QRectF, spots: Iterable[tuple[float, float, float]], floor_cost: float) -> QPointF:
        best, least = QPointF(), float("inf")
        for straying, x, y in sorted(spots):
            if straying >= least:
                break
            centre = QPointF((x + 0.5) * UNIT, (y + 0.5) * UNIT)
            cost = straying + sum(self._cost(square, floor_cost) for square in squares_under(shape.translated(centre)))
            if cost < least:
                best, least = centre, cost
        self._taken.update(squares_under(shape.translated(best)))
        return best


def _spots(region: Region, first: int) -> Iterator[tuple[float, float, float]]:
    """How far each strays, and its x and y in squares. `first` is -1 to prefer the top edge, and 1 the bottom."""
    for step in (first, -first):
        y = step * max(step * y for _, y in region.squares)
        edge = [x for x, row in region.squares if row == y]
        middle = (min(edge) + max(edge)) / 2
        for halves, rows in product(range(-2 * _FURTHEST, 2 * _FURTHEST + 1), range(-1, _FURTHEST)):
            straying = abs(halves) / 2 + 1.5 * abs(rows) + (0.1 if step != first else 0)
            yield straying, middle + halves / 2, y + step * (0.8 + rows)
