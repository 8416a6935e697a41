"""A figure as SVG for the HTML report, which must be written without a display. Its colours are the page's."""

from collections.abc import Iterator
from html import escape

from engine.analysis.findings import axes
from engine.analysis.findings.model import Figure, Mark

_WIDTH, _HEIGHT = 520, 250
_ROW, _LETTER = 24, 6.4
_LONGEST_LABEL = 42


def _text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}"{more}>{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _colour(side: int | None) -> str:
    return "plain" if side is None else f"side{side}"


def _box(xs: tuple[float, float], ys: tuple[float, float], mark: Mark, side: int | None, opacity: float = 1) -> str:
    return (
        f'<rect class="{_colour(side)}" x="{min(xs):.1f}" y="{min(ys):.1f}" width="{abs(xs[1] - xs[0]):.1f}" '
        f'height="{abs(ys[1] - ys[0]):.1f}" opacity="{opacity * (0.45 if mark.faint else 1):.2f}">'
        f"<title>{escape(mark.tip)}</title></rect>"
    )


class _Scale:
    def __init__(self, values: tuple[float, float], start: float, end: float) -> None:
        self.values, self.start, self.end = values, start, end

    def __call__(self, value: float) -> float:
        low, high = self.values
        return self.start + (self.end - self.start) * (value - low) / (high - low)


def _bars(figure: Figure) -> Iterator[str]:
    marks = figure.marks
    labels = [m.label if len(m.label) <= _LONGEST_LABEL else m.label[: _LONGEST_LABEL - 1] + "…" for m in marks]
    x = _Scale(axes.value_range(figure), 12 + _LETTER * max(map(len, labels)), _WIDTH - 56)
    bottom = _ROW * len(marks)
    for value, words in axes.value_ticks(figure):
        yield _line(x(value), 0, x(value), bottom, "grid") + _text(x(value), bottom + 12, words)
    for index, (mark, label) in enumerate(zip(marks, labels, strict=True)):
        y = _ROW * (index + 0.5)
        yield _text(x.start - 8, y, label, "end") + _box((x(0), x(mark.value)), (y - 8, y + 8), mark, mark.side)
        if mark.interval:
            yield _line(x(mark.interval[0]), y, x(mark.interval[1]), y, "whisker")
        yield _text(_WIDTH - 4, y, axes.value_text(figure, mark.value), "end", ' class="value"')
    if figure.reference is not None:
        yield _line(x(figure.reference), 0, x(figure.reference), bottom, "reference")
    yield _text(x.end, bottom + 30, figure.value_title, "end")


def _curve(marks: tuple[Mark, ...], side: int | None, x: _Scale, y: _Scale) -> Iterator[str]:
    band = [(mark.x, mark.interval[0]) for mark in marks if mark.interval]
    band += [(mark.x, mark.interval[1]) for mark in reversed(marks) if mark.interval]
    line = [(mark.x, mark.value) for mark in marks]
    band_points, line_points = (" ".join(f"{x(a):.1f},{y(b):.1f}" for a, b in points) for points in (band, line))
    yield f'<polygon class="{_colour(side)}" opacity="0.25" points="{band_points}"/>'
    yield f'<polyline class="{_colour(side)}" points="{line_points}"/>'
    for mark in marks:
        yield (
            f'<circle class="{_colour(side)}" cx="{x(mark.x):.1f}" cy="{y(mark.value):.1f}" r="4" '
            f'opacity="{int(len(marks) <= 30)}"><title>{escape(mark.tip)}</title></circle>'
        )


def _plot(figure: Figure) -> Iterator[str]:
    is_grid = figure.kind == "grid"
    x = _Scale(axes.x_range(figure), 60, _WIDTH - 14)
    y = _Scale((-0.5, len(figure.y_labels) - 0.5) if is_grid else axes.value_range(figure), _HEIGHT - 42, 10)
    for value, words in axes.thinned(figure.y_labels, 12) if is_grid else axes.value_ticks(figure):
        yield _text(x.start - 6, y(value), words, "end")
        yield "" if is_grid else _line(x.start, y(value), x.end, y(value), "grid")
    for value, words in axes.x_ticks(figure, int((x.end - x.start) / _LETTER)):
        yield _text(x(value), y.start + 12, words)
    yield _text((x.start + x.end) / 2, y.start + 30, figure.x_title)
    yield _text(-(y.start + y.end) / 2, 8, figure.y_title or figure.value_title, more=' transform="rotate(-90)"')
    if is_grid:
        for mark in figure.marks:
            xs, ys = (x(mark.x - 0.49), x(mark.x + 0.49)), (y(mark.y - 0.48), y(mark.y + 0.48))
            yield _box(xs, ys, mark, int(mark.value < 0.5), 0.05 + 1.3 * abs(mark.value - 0.5))
            if xs[1] - xs[0] > 32 and ys[0] - ys[1] > 12:
                yield _text(x(mark.x), y(mark.y), axes.value_text(figure, mark.value), more=' class="value"')
        return
    if figure.kind == "columns":
        half = 0.42 * axes.column_width(figure)
        for mark, top in zip(figure.marks, axes.stacked_tops(figure), strict=True):
            yield _box((x(mark.x - half), x(mark.x + half)), (y(top - mark.value), y(top)), mark, mark.side)
    else:
        for series in figure.series:
            yield from _curve(series.marks, series.side, x, y)
    if figure.reference is not None:
        yield _line(x.start, y(figure.reference), x.end, y(figure.reference), "reference")


def figure_svg(figure: Figure) -> str:
    """For a figure that has marks."""
    height = _ROW * len(figure.marks) + 40 if figure.kind == "bars" else _HEIGHT
    shapes = "".join(_bars(figure) if figure.kind == "bars" else _plot(figure))
    return f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(figure.title)}">{shapes}</svg>'
