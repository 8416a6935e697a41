"""Shapes of squares, and the ways of moving them about."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from engine.stealers.scenario.squares import AHEAD, FACINGS, Facing, Square

_FACING_OF = {step: facing for facing, step in AHEAD.items()}


def beyond(square: Square, side: Facing, steps: int = 1) -> Square:
    return square[0] + AHEAD[side][0] * steps, square[1] + AHEAD[side][1] * steps


def turned(facing: Facing, quarters: int) -> Facing:
    return FACINGS[(FACINGS.index(facing) + quarters) % 4]


def side_toward(dx: float, dy: float) -> Facing:
    return max(FACINGS, key=lambda side: AHEAD[side][0] * dx + AHEAD[side][1] * dy)


def box_of(squares: Iterable[Square]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, all inclusive, of at least one square."""
    listed = list(squares)  # zip(*squares) would make an iterator for each, and so set off the garbage collector
    xs, ys = {x for x, _ in listed}, {y for _, y in listed}
    return min(xs), min(ys), max(xs), max(ys)


def line(start: Square, end: Square) -> list[Square]:
    """Squares that touch edge to edge, since nothing can step between two corners of wall (S3)."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    squares = [start]
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        squares.append((x, y))
    return squares


def rectangle(start: Square, end: Square, *, hollow: bool = False) -> Iterator[Square]:
    left, top, right, bottom = box_of((start, end))
    for y in range(top, bottom + 1):
        for x in {left, right} if hollow and top < y < bottom else range(left, right + 1):
            yield x, y


def within(squares: Iterable[Square], start: Square, end: Square) -> list[Square]:
    left, top, right, bottom = box_of((start, end))
    return [(x, y) for x, y in squares if left <= x <= right and top <= y <= bottom]


def parts_of(squares: Iterable[Square]) -> Iterator[list[Square]]:
    """The groups that touch edge to edge."""
    left = set(squares)
    while left:
        part = [min(left)]
        left.remove(part[0])
        for square in part:
            touching = [near for side in FACINGS if (near := beyond(square, side)) in left]
            left.difference_update(touching)
            part += touching
        yield part


@dataclass(frozen=True)
class Motion:
    """Where a step `east` and a step `south` point afterwards, and where the square 0,0 goes."""

    offset: Square = (0, 0)
    east: Square = (1, 0)
    south: Square = (0, 1)

    def _step(self, x: int, y: int) -> Square:
        return x * self.east[0] + y * self.south[0], x * self.east[1] + y * self.south[1]

    def __call__(self, square: Square) -> Square:
        x, y = self._step(*square)
        return x + self.offset[0], y + self.offset[1]

    def face(self, facing: Facing) -> Facing:
        return _FACING_OF[self._step(*AHEAD[facing])]

    def then(self, other: "Motion") -> "Motion":
        return Motion(other(self.offset), other._step(*self.east), other._step(*self.south))

    def centred(self, squares: Collection[Square], on: Square) -> "Motion":
        """The same turn or flip, but bringing the middle of `squares` to `on`."""
        x, y = middle_square(map(replace(self, offset=(0, 0)), squares))
        return replace(self, offset=(on[0] - x, on[1] - y))

    def in_place(self, squares: Collection[Square]) -> "Motion":
        """About their middle, rounded so that four turns, or two flips, bring them home."""
        return self.centred(squares, middle_square(squares))


def middle_square(squares: Iterable[Square]) -> Square:
    left, top, right, bottom = box_of(squares)
    return (left + right) // 2, (top + bottom) // 2


def rotation(clockwise: bool) -> Motion:
    return Motion(east=(0, 1), south=(-1, 0)) if clockwise else Motion(east=(0, -1), south=(1, 0))


def reflection(horizontally: bool) -> Motion:
    return Motion(east=(-1, 0)) if horizontally else Motion(south=(0, -1))
