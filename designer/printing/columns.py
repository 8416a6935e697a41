"""Lays slices out in columns and on pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from designer.base.theme import Theme
from designer.printing.blocks import Block, Column, Slice
from designer.printing.page import Frame, Page, body_of

GUTTER = 7.0
_TALLEST_GROUP = 90.0
_HEADING_SLACK = 20.0  # mm by which columns may grow so that each begins with a heading


@dataclass(frozen=True)
class Band:
    """Blocks that run across the page, in so many columns."""

    blocks: Sequence[Block]
    columns: int = 2


@dataclass
class Placed:
    """Slices and where they stand. `end` is the number of the first slice that did not fit."""

    placed: list[tuple[QPointF, Slice]] = field(default_factory=list)
    end: int = 0

    @property
    def bottom(self) -> float:
        return max((at.y() + part.height for at, part in self.placed), default=0)

    def paint(self, painter: QPainter) -> None:
        for at, part in self.placed:
            painter.save()
            painter.translate(at)
            part.paint(painter)
            painter.restore()


def sliced(blocks: Iterable[Block], column: Column) -> list[Slice]:
    return [part for block in blocks for part in block.slices(column)]


def columns_of(area: QRectF, count: int) -> list[QRectF]:
    width = (area.width() - GUTTER * (count - 1)) / count
    return [QRectF(area.left() + n * (width + GUTTER), area.top(), width, area.height()) for n in range(count)]


def _group_height(slices: Sequence[Slice], start: int) -> float:
    """The height of a slice together with those that must follow it in its column."""
    height, last = slices[start].height, start
    while slices[last].keep_with_next and last + 1 < len(slices) and height < _TALLEST_GROUP:
        last += 1
        height += slices[last].gap + slices[last].height
    return height


def fill(slices: Sequence[Slice], frames: Iterable[QRectF], start: int = 0) -> Placed:
    filled = Placed(end=start)
    for frame in frames:
        y = frame.top()
        while filled.end < len(slices):
            part = slices[filled.end]
            header = part.header if y == frame.top() else None
            gap = part.gap if y > frame.top() else header.height if header else 0
            if y + gap + _group_height(slices, filled.end) > frame.bottom():
                break
            if header:
                filled.placed.append((frame.topLeft(), header))
            filled.placed.append((QPointF(frame.left(), y + gap), part))
            y += gap + part.height
            filled.end += 1
    return filled


def _shortest(slices: Sequence[Slice], area: QRectF, columns: int, start: int) -> Placed:
    best = fill(slices, columns_of(area, columns), start)
    low, high = 0.0, area.height()
    while best.end == len(slices) and high - low > 0.5:
        middle = (low + high) / 2
        tried = fill(slices, columns_of(QRectF(area.left(), area.top(), area.width(), middle), columns), start)
        if tried.end == len(slices):
            best, high = tried, middle
        else:
            low = middle
    return best


def fill_balanced(slices: Sequence[Slice], area: QRectF, columns: int, start: int = 0) -> Placed:
    """Columns of even height, if everything fits. They may be a little uneven, so that each begins with a heading."""
    even = _shortest(slices, area, columns, start)
    if even.end < len(slices) or columns == 1:
        return even
    glued = [replace(part, keep_with_next=not after.is_heading) for part, after in pairwise(slices)]
    tidy = _shortest([*glued, *slices[-1:]], area, columns, start)
    is_whole = tidy.end == len(slices) and all(part.is_heading for at, part in tidy.placed if at.y() == area.top())
    return tidy if is_whole and tidy.bottom <= even.bottom + _HEADING_SLACK else even


def paged(bands: Iterable[Band], first: QRectF, later: QRectF, size: float, theme: Theme) -> list[Placed]:
    """One band under another, on as many pages as they take."""
    pages, area = [Placed()], QRectF(first)
    for band in bands:
        slices, start = sliced(band.blocks, Column(columns_of(area, band.columns)[0].width(), size, theme)), 0
        while start < len(slices):
            filled = fill_balanced(slices, area, band.columns, start)
            pages[-1].placed += filled.placed
            start = filled.end
            if start < len(slices):
                pages.append(Placed())
                area = QRectF(later)
            else:
                area.setTop(min(filled.bottom + 4.5, area.bottom()))
    return pages


def titled_pages(frame: Frame, bands: Sequence[Band], sizes: Iterable[float]) -> list[Page]:
    """Bands under a banner, in the first of these sizes of type that takes the fewest pages."""
    body, banner = body_of(frame.paper), frame.banner
    area = QRectF(body)
    area.setTop(banner.box.bottom() + 4)
    first, *others = min((paged(bands, area, body, size, frame.theme) for size in sizes), key=len)

    def paint_first(painter: QPainter) -> None:
        banner.paint(painter)
        first.paint(painter)

    later = [Page(f"{frame.title}, continued", frame.paper, page.paint) for page in others]
    return [Page(frame.title, frame.paper, paint_first), *later]
