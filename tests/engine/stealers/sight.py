"""A slow, exact reading of S5, to hold the engine against."""

from fractions import Fraction
from itertools import pairwise


def reference_sight(start, end, blockers):
    """S5 in exact fractions: which open squares the line cuts, and which corners it meets."""
    (x0, y0), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    cuts = {Fraction(2 * i + 1, 2 * abs(d)) for d in (dx, dy) for i in range(abs(d))}
    times = [0, *sorted(cuts), 1]
    middles = [(a + b) / 2 for a, b in pairwise(times)]
    crossed = [(round(x0 + dx * t), round(y0 + dy * t)) for t in middles]
    corners = [{(a[0], b[1]), (b[0], a[1])} for a, b in pairwise(crossed)]
    return blockers.isdisjoint(crossed[1:-1]) and not any(pair <= blockers - {start, end} for pair in corners)
