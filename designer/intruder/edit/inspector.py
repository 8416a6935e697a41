"""Shows the page that fits the selection."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.base.commands import Actions, Command
from designer.base.widgets import column, row
from designer.intruder.edit.bench import Bench
from designer.intruder.edit.fields import Page
from designer.intruder.edit.guide import Guide
from designer.intruder.edit.pages import CounterPage, CrewPage, ItemPage, LinkPage, MixturePage, RoomPage
from designer.intruder.edit.ship_page import ShipPage

_BUTTONS = {"lay-out": "Lay out", "wandering": "Wandering", "all-exits": "All exits"}
_PAGES: dict[str, type[Page]] = {"links": LinkPage, "crew": CrewPage, "items": ItemPage, "counters": CounterPage}


class Inspector(QWidget):
    def __init__(self, bench: Bench, wandering: QWidget, commands: Sequence[Command]) -> None:
        super().__init__()
        self.bench = bench
        self.guide = Guide(bench)
        # Design mode holds the keys of these commands, and a second holder would make each ambiguous.
        self._actions = Actions(
            self, [replace(one, text=_BUTTONS[one.id], keys="") for one in commands if one.id in _BUTTONS]
        )
        shortcuts = row(*(self._actions.button(name, text=True) for name in _BUTTONS), None, spacing=0)
        self._pages: dict[type[Page], Page] = {}
        self._body = column(self.guide, shortcuts, wandering, spacing=8)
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
        self._actions.refresh()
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
