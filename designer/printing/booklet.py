"""All the pages of one scenario, and the PDF of them."""

import uuid
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QHashSeed, QIODevice, QMarginsF, QSize, Qt, QUuid
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter

from designer.base.text import one_line
from designer.canvas.renderer import SMOOTH
from designer.printing.aid import aid_pages
from designer.printing.board import board_pages
from designer.printing.cards import briefing_pages, card_pages
from designer.printing.counter_sheet import counter_pages, secret_counter_pages
from designer.printing.mission import mission_pages
from designer.printing.options import PARTS, Options
from designer.printing.page import PAPERS, Page, paint_footer
from designer.printing.pdf_file import finished
from designer.printing.sheets import sheets_for
from engine.core.errors import DeckplanError
from engine.core.model import Scenario

_MAKERS = {
    "mission": [mission_pages],
    "briefings": [briefing_pages],
    "aid": [aid_pages],
    "counters": [counter_pages],
    "board": [board_pages],
    "cards": [card_pages, secret_counter_pages],
}
_DOTS_PER_MM = 50


class Booklet:
    """Pages are laid out at once, and drawn when asked for. Raises DeckplanError."""

    def __init__(self, scenario: Scenario, options: Options) -> None:
        self.sheets = sheets_for(scenario, options)
        self.pages: list[Page] = [
            page for part in PARTS if part in options.parts for make in _MAKERS[part] for page in make(self.sheets)
        ]
        if not self.pages:
            cause = ": the board is empty" if "board" in options.parts else ": this copy has no such pages"
            raise DeckplanError("there is nothing to print" + (cause if options.parts else ""))

    def _paint(self, painter: QPainter, number: int, scale: float) -> None:
        page, sheets = self.pages[number], self.sheets
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        page.paint(painter)
        place = f"{sheets.copy_title} · {page.title} · {number + 1} of {len(self.pages)}"
        paint_footer(painter, page.size, f"Unofficial, made with Deckplan · {sheets.title}", place, sheets.theme)
        painter.restore()

    def picture(self, number: int, within: QSize) -> QImage:
        size = self.pages[number].size
        scale = min(within.width() / size.width(), within.height() / size.height())
        image = QImage((size * scale).toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            self._paint(painter, number, scale)
        return image

    def _layout(self, page: Page) -> QPageLayout:
        wide = page.size.width() > page.size.height()
        turned = QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait
        return QPageLayout(QPageSize(PAPERS[self.sheets.options.paper]), turned, QMarginsF())

    def pdf(self, on_page: Callable[[int], None] = lambda _done: None) -> bytes:
        """The same bytes for the same pages and fonts. `on_page` may raise, to give up."""
        QHashSeed.setDeterministicGlobalSeed()  # Qt writes the fonts in the order of a hash table
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        name = repr((self.sheets.title, self.sheets.options))
        writer.setDocumentId(QUuid(str(uuid.uuid5(uuid.NAMESPACE_OID, name))))
        writer.setResolution(round(_DOTS_PER_MM * 25.4))
        writer.setPageLayout(self._layout(self.pages[0]))
        with QPainter(writer) as painter:
            for number, page in enumerate(self.pages):
                if number:
                    writer.setPageLayout(self._layout(page))
                    writer.newPage()
                self._paint(painter, number, _DOTS_PER_MM)
                on_page(number + 1)
        return finished(bytes(buffer.data().data()), self.sheets.title, one_line(self.sheets.scenario.author))
