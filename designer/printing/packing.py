"""Packs rectangles on pages, so that straight cuts part them: guillotine packing, first fit, largest first."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF


class Placing(NamedTuple):
    """A rectangle's top left corner. One that is `turned` lies on its side."""

    page: int
    x: float
    y: float
    turned: bool


class _Space(NamedTuple):
    page: int
    x: float
    y: float
    width: float
    height: float

    def without(self, width: float, height: float) -> list["_Space"]:
        """What is left beside and below a rectangle in its corner, cut so that the larger part stays whole."""
        beside = self._replace(x=self.x + width, width=self.width - width)
        below = self._replace(y=self.y + height, height=self.height - height)
        if beside.width * beside.height > below.width * below.height:
            return [beside, below._replace(width=width)]
        return [below, beside._replace(height=height)]


def packed(sizes: Sequence[QSizeF], area: QRectF, gap: float) -> list[Placing]:
    """Each size must fit `area` as it is."""
    padded = [(size.width() + gap, size.height() + gap) for size in sizes]
    narrowest = min(map(min, padded), default=0)
    free: list[_Space] = []
    placings: dict[int, Placing] = {}
    pages = 0
    for index in sorted(range(len(sizes)), key=lambda index: -padded[index][0] * padded[index][1]):
        ways = ((*padded[index], False), (*padded[index][::-1], True))
        fitting = (
            (space, width, height, turned)
            for space in free
            for width, height, turned in ways
            if width <= space.width and height <= space.height
        )
        if found := next(fitting, None):
            free.remove(found[0])
        else:
            found = _Space(pages, area.left(), area.top(), area.width() + gap, area.height() + gap), *ways[0]
            pages += 1
        space, width, height, turned = found
        placings[index] = Placing(space.page, space.x, space.y, turned)
        free += [part for part in space.without(width, height) if min(part.width, part.height) >= narrowest]
    return [placings[index] for index in range(len(sizes))]
