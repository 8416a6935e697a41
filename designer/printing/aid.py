"""The player aid's pages."""

from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.printing.flow import paged
from designer.printing.page import Banner, Page
from designer.printing.sheets import Sheets

_SIZES = (8.5, 8.0, 7.5, 7.0)


def aid_pages(sheets: Sheets[Any]) -> list[Page]:
    """In the largest type that takes no more pages than the smallest."""
    banner = Banner(sheets.body, sheets.theme, f"{sheets.game.title} · Player aid", sheets.title)
    area, bands = QRectF(sheets.body), sheets.aid()
    area.setTop(banner.box.bottom() + 4)
    first, *others = min((paged(bands, area, sheets.body, size, sheets.theme) for size in _SIZES), key=len)

    def paint_first(painter: QPainter) -> None:
        banner.paint(painter)
        first.paint(painter)

    later = [Page("Player aid, continued", sheets.paper, page.paint) for page in others]
    return [Page("Player aid", sheets.paper, paint_first), *later]
