"""The scales of a figure, the same in the window and in the HTML report."""

from itertools import pairwise
from math import ceil, floor, log10

from engine.analysis.findings.model import Figure
from engine.analysis.findings.wording import amount, percent, signed

Ticks = list[tuple[float, str]]

_LEAST_SHARE = 0.05  # that an axis spans, or the interval of something that never happened would fill the chart


def value_text(figure: Figure, value: float) -> str:
    return percent(value) if figure.unit == "share" else signed(value) if figure.unit == "points" else amount(value)


def _round_numbers(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    rough = max((high - low) / max(1, most), least_step, 1e-9)
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def stacked_tops(figure: Figure) -> list[float]:
    """Where each of `figure.marks` ends, when the columns of all series stand on each other."""
    heights: dict[float, float] = {}
    tops = []
    for mark in figure.marks:
        heights[mark.x] = heights.get(mark.x, 0) + mark.value
        tops.append(heights[mark.x])
    return tops


def value_range(figure: Figure) -> tuple[float, float]:
    """It always takes in 0, so that no difference looks larger than it is."""
    values = stacked_tops(figure) if figure.kind == "columns" else [mark.value for mark in figure.marks]
    values += [end for mark in figure.marks for end in mark.interval or ()]
    low, high = min([0, *values]), max([figure.reference or 0, *values])
    if figure.unit == "share" and figure.reference is not None:
        return 0, 1
    if figure.unit == "points":
        reach = max(0.02, high - low)
        return low - 0.05 * reach, max(high, low + reach) + 0.05 * reach
    top = high * 1.08 or 1
    if figure.unit == "share":
        top = min(1, max(top, _LEAST_SHARE))
    return 0, top


def value_ticks(figure: Figure, most: int = 5) -> Ticks:
    numbers = _round_numbers(*value_range(figure), most)
    if figure.unit == "share":
        return [(n, f"{n * 100:g}%") for n in numbers]
    if figure.unit == "points":
        return [(n, f"{n * 100:+g}".replace("-", "−") if n else "0") for n in numbers]
    return [(n, f"{n:,g}") for n in numbers]


def column_width(figure: Figure) -> float:
    xs = sorted({mark.x for mark in figure.marks})
    gaps = [later - earlier for earlier, later in pairwise(xs)]
    return 1 if figure.x_labels or any(mark.label.isdecimal() for mark in figure.marks) else min(gaps, default=1)


def x_range(figure: Figure) -> tuple[float, float]:
    xs = [0, len(figure.x_labels) - 1] if figure.x_labels else [mark.x for mark in figure.marks] or [0]
    low, high = min(xs), max(xs)
    spare = 0.5 if figure.kind == "grid" else 0.7 * column_width(figure) if figure.kind == "columns" else 0
    spare = spare or 0.04 * (high - low) or 1
    return low - spare, high + spare


def thinned(labels: tuple[str, ...], most: int) -> Ticks:
    return [(n, labels[n]) for n in range(0, len(labels), ceil(len(labels) / max(1, most)))]


def x_ticks(figure: Figure, room: int) -> Ticks:
    """`room` is how many characters fit along the axis."""
    if figure.x_labels:
        return thinned(figure.x_labels, room // (max(map(len, figure.x_labels)) + 2))
    low, high = x_range(figure)
    whole = all(mark.x == int(mark.x) for mark in figure.marks)
    numbers = _round_numbers(low, high, room // (len(f"{high:,.0f}") + 4), 1 if whole else 0)
    return [(n, f"{n:,.10g}") for n in numbers]
