"""Shows the page that fits the selection."""

from PySide6.QtWidgets import QWidget

from designer.intruder.design.bench import Bench
from designer.intruder.design.fields import Page
from designer.intruder.design.guide import Guide
from designer.intruder.design.pages import CounterPage, CrewPage, ItemPage, LinkPage, MixturePage, RoomPage
from designer.intruder.design.ship_page import ShipPage
from designer.shell.widgets import column

_PAGES: dict[str, type[Page]] = {"links": LinkPage, "crew": CrewPage, "items": ItemPage, "counters": CounterPage}


class Inspector(QWidget):
    def __init__(self, bench: Bench, wandering: QWidget) -> None:
        super().__init__()
        self.bench = bench
        self.guide = Guide(bench)
        self._pages: dict[type[Page], Page] = {}
        self._body = column(self.guide, wandering, spacing=10)
        self.setLayout(self._body)
        self.guide.refresh()
        self.refresh()
        bench.changed.connect(self.refresh)
        bench.naming_asked.connect(self._begin_naming)

    def _page_kind(self) -> type[Page]:
        chosen = [name for name, part in self.bench.selection.parts().items() if part]
        if self.bench.only_room:
            return RoomPage
        if len(chosen) == 1:
            return _PAGES.get(chosen[0], MixturePage)
        return MixturePage if chosen else ShipPage

    def refresh(self) -> None:
        kind = self._page_kind()
        if kind not in self._pages:
            self._pages[kind] = kind(self.bench)
            self._body.addWidget(self._pages[kind])
        self.page = self._pages[kind]
        for page in self._pages.values():
            if page is not self.page:
                page.hide()
        self.page.fill()
        self.page.show()

    def _begin_naming(self) -> None:
        self.page.begin_naming()
