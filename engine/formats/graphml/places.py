"""From other tools' coordinates to the rooms' grid."""

import math
import statistics
from collections.abc import Callable
from itertools import pairwise

from engine.formats.graphml.graph import Point
from engine.formats.graphml.writer import STEP
from engine.intruder.scenario.grid import CELL, Spot, tidy

_FARTHEST = 50_000  # steps
_SAME_PLACE = 0.2  # pixels


def in_steps(point: Point) -> Spot:
    """For a graph that Deckplan wrote."""
    return tidy(point[0] / STEP, point[1] / STEP)


def is_same_place(one: Point, other: Point) -> bool:
    return math.dist(one, other) < _SAME_PLACE


def fitted(points: dict[str, Point]) -> dict[str, Spot]:
    """For any other graph: scaled so that most rooms clear their nearest neighbour."""
    spots = set(points.values())
    if len(spots) < 2:
        return {}
    gaps = [min(max(abs(x - a), abs(y - b)) for a, b in spots if (a, b) != (x, y)) for x, y in spots]
    left, top = min(x for x, _ in spots), min(y for _, y in spots)
    extent = max(max(x - left, y - top) for x, y in spots)
    unit = max(max(min(gaps), statistics.median(gaps) / 2) / CELL, extent / _FARTHEST)
    return {node: tidy((x - left) / unit, (y - top) / unit) for node, (x, y) in points.items()}


def unscaling(pairs: list[tuple[Point, Point]]) -> Callable[[Point], Point]:
    """Gephi centres and scales a graph as it opens it. This undoes that, if it puts most rooms back where they were.

    `pairs` are the rooms' places now and in the export.
    """
    ratios = [math.dist(a[1], b[1]) / gap for a, b in pairwise(pairs) if (gap := math.dist(a[0], b[0])) > 0]
    if len(ratios) < 2:
        return lambda point: point
    scale = statistics.median(ratios)
    dx, dy = (statistics.median(then[axis] - scale * now[axis] for now, then in pairs) for axis in (0, 1))

    def restored(point: Point) -> Point:
        return scale * point[0] + dx, scale * point[1] + dy

    put_back = sum(is_same_place(restored(now), then) for now, then in pairs)
    return restored if put_back > max(2, len(pairs) / 2) else lambda point: point
