"""The panel beside the plan: the guide, the commonest commands, and the page that fits the selection."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from designer.base.commands import Actions, Command
from designer.base.widgets import column, row
from designer.intruder.edit import pages, piece_pages
from designer.intruder.edit.guide import Guide
from designer.intruder.edit.map_editor import MapEditor
from designer.intruder.edit.ship_page import ship_page

_BUTTONS = {"lay-out": "Lay out", "overlay-wandering": "Wandering", "overlay-all-exits": "All exits"}


class IntruderInspector(pages.Panel):
    def __init__(self, editor: MapEditor, wandering: QWidget, commands: Sequence[Command]) -> None:
        super().__init__(editor)
        # Design mode holds the keys of these commands, and a second holder would make each ambiguous.
        self._actions = Actions(
            self, [replace(one, text=_BUTTONS[one.id], keys="") for one in commands if one.id in _BUTTONS]
        )
        shortcuts = row(*(self._actions.button(name, text=True) for name in _BUTTONS), None, spacing=0)
        self.setLayout(column(guide := Guide(editor), shortcuts, wandering, self.body, spacing=8))
        guide.refresh()
        self.follow()

    def follow(self) -> None:
        self._actions.refresh()
        super().follow()

    def pages(self) -> list[QWidget]:
        selection = self.editor.selection
        if not selection:
            return [ship_page(self)]
        if self.editor.only_room:
            return [pages.room_page(self)]
        for part, make in (
            (selection.links, pages.link_page),
            (selection.crew, piece_pages.crew_page),
            (selection.items, piece_pages.item_page),
            (selection.counters, piece_pages.counter_page),
        ):
            if len(part) == len(selection):
                return [make(self)]
        return [piece_pages.mixture_page(self)]
