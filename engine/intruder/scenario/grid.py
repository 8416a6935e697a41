"""The grid that rooms stand on. A room fills a cell of two steps by two."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count

Spot = tuple[float, float]

CELL = 2
# Two rooms overlap when they are nearer than this both ways.
_CLEARANCE = 1.75
_EDGE = 100_000


def tidy(x: float, y: float) -> Spot:
    """A spot that a file can hold, in whole numbers where it can be."""
    x, y = (round(min(_EDGE, max(-_EDGE, value)), 2) for value in (x, y))
    return (int(x) if x == int(x) else x, int(y) if y == int(y) else y)


def snapped(spot: Spot, step: float = CELL) -> Spot:
    return tidy(round(spot[0] / step) * step, round(spot[1] / step) * step)


def rings() -> Iterator[tuple[int, int]]:
    """Every offset in cells, ring by ring, beginning with none."""
    yield 0, 0
    for far in count(1):
        for side in sorted(range(-far + 1, far + 1), key=abs):
            yield from ((far, side), (-side, far), (-far, -side), (side, -far))


class Deck:
    """The spots that rooms have taken."""

    def __init__(self, spots: Iterable[Spot] = ()) -> None:
        self._cells: dict[tuple[int, int], list[Spot]] = {}
        for spot in spots:
            self.take(spot)

    def take(self, spot: Spot) -> None:
        self._cells.setdefault((int(spot[0] // CELL), int(spot[1] // CELL)), []).append(spot)

    def is_free(self, spot: Spot) -> bool:
        x, y = spot
        if max(abs(x), abs(y)) > _EDGE:
            return False
        for column in range(int((x - _CLEARANCE) // CELL), int((x + _CLEARANCE) // CELL) + 1):
            for row in range(int((y - _CLEARANCE) // CELL), int((y + _CLEARANCE) // CELL) + 1):
                for other_x, other_y in self._cells.get((column, row), ()):
                    if abs(other_x - x) < _CLEARANCE and abs(other_y - y) < _CLEARANCE:
                        return False
        return True

    def free_near(self, spot: Spot) -> Spot:
        near = ((spot[0] + CELL * right, spot[1] + CELL * down) for right, down in rings())
        return tidy(*next(filter(self.is_free, near)))

    def has_room_for(self, spots: Iterable[Spot], shift: Spot) -> bool:
        return all(self.is_free((x + shift[0], y + shift[1])) for x, y in spots)


def are_apart(spots: Collection[Spot]) -> bool:
    """Asked at every step of a drag, so rooms that sit squarely in their cells take the quick way."""
    square = {spot for spot in spots if not (spot[0] % CELL or spot[1] % CELL)}
    if len(square) == len(spots):
        return True
    askew = [spot for spot in spots if spot not in square]
    deck = Deck(square)
    for spot in askew:
        if not deck.is_free(spot):
            return False
        deck.take(spot)
    return len(square) + len(askew) == len(spots)
