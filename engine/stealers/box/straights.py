"""Fills straight corridors from a stock of tiles, with the fewest missing: a cutting-stock problem.

Dynamic programming over what is left in stock, one corridor at a time. It runs as a beam search that widens until its
answer is proved or its steps are spent. Steps are counted, not timed, so every machine gives the same answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from engine.stealers.box.tiles import STRAIGHTS, Box, TileId

MAX_STEPS = 60_000

# Longest first, which is the order in which they are tried.
LENGTHS: dict[TileId, int] = {**{tile: length for length, tile in reversed(STRAIGHTS.items())}, "dead-end": 1}
_SIZES = tuple(LENGTHS.values())
_LONGEST_MISSING = 5  # a missing tile is a straight of 2 to 5: never a single square
_BEAM_WIDTHS = (1, 16, MAX_STEPS)
_FEWEST_FILLINGS = 12  # tried for a corridor even when the steps are spent

Stock = tuple[int, ...]  # a count for each of LENGTHS


class Corridor(NamedTuple):
    """At least 2 long. A dead end may cap each of its `closed_ends`. `preferred` is the filling to keep if possible."""

    length: int
    closed_ends: int = 0
    preferred: tuple[int, ...] = ()


class Filling(NamedTuple):
    taken: Stock
    missing: tuple[int, ...]

    def from_stock(self) -> list[TileId]:
        return [tile for tile, count in zip(LENGTHS, self.taken, strict=True) for _ in range(count)]


@dataclass(frozen=True)
class _Partial:
    """The fillings so far, as a linked list. `cost` counts missing tiles, then changed corridors, then tiles."""

    cost: tuple[int, int, int] = (0, 0, 0)
    last: Filling | None = None
    before: "_Partial | None" = None


def stock_of(box: Box) -> Stock:
    return tuple(map(box.count, LENGTHS))


def fill(corridors: Sequence[Corridor], stock: Stock) -> tuple[list[Filling], bool]:
    """A filling for each corridor, and whether it is proved that no others lack fewer tiles."""
    order = sorted(range(len(corridors)), key=lambda index: corridors[index].length)  # the short have least choice
    search = _Search([corridors[index] for index in order], stock)
    best, proved = search.run()
    fillings: dict[int, Filling] = {}
    for index in reversed(order):
        assert best.last is not None and best.before is not None
        fillings[index], best = best.last, best.before
    return [fillings[index] for index in range(len(corridors))], proved


def _fewest_missing(length: int, stock: Stock) -> int:
    """A lower bound, from the squares alone."""
    lacking = length - sum(count * size for count, size in zip(stock, _SIZES, strict=True))
    return max(0, -(-lacking // _LONGEST_MISSING))


def _missing(length: int) -> tuple[int, ...]:
    count = -(-length // _LONGEST_MISSING)
    return tuple((length + index) // count for index in range(count))


def _takings(length: int, stock: Stock, taken: Stock = ()) -> Iterator[Filling]:
    if length == 0:
        yield Filling(taken + (0,) * (len(stock) - len(taken)), ())
    elif len(taken) < len(stock):
        size = _SIZES[len(taken)]
        for count in range(min(stock[len(taken)], length // size), -1, -1):
            yield from _takings(length - count * size, stock, (*taken, count))
    elif length > 1:
        yield Filling(taken, _missing(length))


class _Search:
    def __init__(self, corridors: Sequence[Corridor], stock: Stock) -> None:
        self.corridors = corridors
        self.stock = stock
        self.length = sum(corridor.length for corridor in corridors)
        self.steps_left = MAX_STEPS

    def run(self) -> tuple[_Partial, bool]:
        found: list[_Partial] = []
        for width in _BEAM_WIDTHS:
            result, exhaustive = self._sweep(width)
            found.append(result)
            best = min(found, key=lambda partial: partial.cost)
            if exhaustive or best.cost[0] == _fewest_missing(self.length, self.stock):
                return best, True
        return best, False

    def _sweep(self, width: int) -> tuple[_Partial, bool]:
        """The best of a beam of this width, and whether the beam left nothing out."""
        beam, ahead, exhaustive = {self.stock: _Partial()}, self.length, True
        for done, corridor in enumerate(self.corridors):
            ahead -= corridor.length
            allowed = max(_FEWEST_FILLINGS, min(width * 100, self.steps_left // min(4, len(self.corridors) - done)))
            grown: dict[Stock, _Partial] = {}
            for stock, partial in beam.items():
                for filling, changed in islice(self._fillings(corridor, stock), allowed):
                    allowed -= 1
                    self.steps_left -= 1
                    left = tuple(have - used for have, used in zip(stock, filling.taken, strict=True))
                    missing, changes, tiles = partial.cost
                    cost = (missing + len(filling.missing), changes + changed, tiles + sum(filling.taken))
                    if left not in grown or cost < grown[left].cost:
                        grown[left] = _Partial(cost, filling, partial)
            exhaustive = exhaustive and allowed > 0 and len(grown) <= width
            rank = {left: (p.cost[0] + _fewest_missing(ahead, left), p.cost) for left, p in grown.items()}
            beam = {left: grown[left] for left in sorted(rank, key=rank.__getitem__)[:width]}
        return next(iter(beam.values())), exhaustive

    def _fillings(self, corridor: Corridor, stock: Stock) -> Iterator[tuple[Filling, bool]]:
        """Each with whether it departs from the preferred one."""
        *straights, dead_ends = stock
        preferred = (*(corridor.preferred.count(size) for size in _SIZES[:-1]), 0)
        is_whole = sum(count * size for count, size in zip(preferred, _SIZES, strict=True)) == corridor.length
        if is_whole and all(used <= have for used, have in zip(preferred, stock, strict=True)):
            yield Filling(preferred, ()), False
        for filling in _takings(corridor.length, (*straights, min(dead_ends, corridor.closed_ends))):
            yield filling, True
