"""Shows on the map, and says beside it, how the scenario can be laid from the designer's box."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from designer.base import dialogs
from designer.base.commands import Command
from designer.base.forms.controls import action, note
from designer.base.widgets import column, label, plain_tip, row, set_role
from designer.canvas.tool import Overlay, Pointer
from designer.stealers.draw.tiles import paint_layout
from designer.stealers.edit.box_dialog import BoxDialog, MyBox
from designer.stealers.edit.map_editor import MapEditor
from engine.core.errors import FileError
from engine.core.text import capital
from engine.stealers.box.layout import Layout, follows_sections, lay_out, with_tiles_as_sections
from engine.stealers.box.tiles import KINDS
from engine.stealers.scenario.model import StealersScenario

_OVERLAY = "tiles"
_SPECIAL = (
    "A special tile is a shape that no box has. Rooms must be 3×3, with exits in the middle of their sides, and the "
    "corridor between two rooms, junctions or corners cannot be a single square."
)
# The search is interpreted and bounded, so a thread is enough to keep the window alive.
_SEARCHER = ThreadPoolExecutor(1, "deckplan-box")


class BoxLayout(Overlay):
    """`layout` is None while the overlay is off, or the search is under way."""

    def __init__(self, editor: MapEditor) -> None:
        self.editor = editor
        self.layout: Layout | None = None
        self.switch = editor.overlay_switch(
            _OVERLAY, "Tiles from my box", "5", "mdi6.puzzle-outline", "Whether your cardboard tiles can lay this map"
        )
        self.command = Command(
            "my-box", "My box…", self.edit_box, "Edit", "box", icon="mdi6.package-variant", tip="The tiles that you own"
        )
        self._my_box = editor.context.service(MyBox)
        self._asked: StealersScenario | None = None
        self._search: Future[Layout] | None = None
        self._timer = QTimer(editor, interval=15)
        self._timer.timeout.connect(self._take_answer)
        self._make_panel()
        editor.changed.connect(self._follow)
        self._again = QTimer(editor, singleShot=True, interval=0)  # its parent ends the connection with the tab
        self._again.timeout.connect(partial(self._follow, again=True))
        self._my_box.changed.connect(self._again.start)
        editor.view.overlays.insert(0, self)

    def _make_panel(self) -> None:
        self.verdict, self._advice = label(wrap=True), note(_SPECIAL)
        self._adopt = action("Use as sections", self._use_as_sections)
        self._adopt.setToolTip(
            plain_tip("Makes each tile a section, so that fire fills a tile as it does on the table")
        )
        buttons = row(action(self.command.text, self.edit_box, "mdi6.package-variant"), self._adopt)
        self.panel = QFrame()
        self.panel.setLayout(column(label("Tiles from my box", "heading"), self.verdict, self._advice, buttons))
        self.panel.hide()

    def edit_box(self) -> None:
        if dialogs.run_dialog(BoxDialog(self.editor.view, self.editor.context)) and not self._is_on:
            self.switch.run()

    @property
    def _is_on(self) -> bool:
        return _OVERLAY in self.editor.overlays_on

    def _follow(self, *, again: bool = False) -> None:
        wanted = self.editor.scenario if self._is_on else None
        if wanted is self._asked and not again:
            return
        if self._search:
            self._search.cancel()
        self._timer.stop()
        self._asked, self._search, self.layout = wanted, None, None
        self.panel.setVisible(self._is_on)
        self._adopt.setEnabled(False)
        if wanted is not None:
            try:
                self._search = _SEARCHER.submit(lay_out, wanted, self._my_box.load())
            except FileError as failure:
                self._say(str(failure), "error")
                self._advice.hide()
            else:
                self._timer.start()

    def _say(self, text: str, role: str) -> None:
        self.verdict.setText(text)
        set_role(self.verdict, role)

    def _take_answer(self) -> None:
        assert self._search is not None
        if not self._search.done():
            if self._search.running():
                set_role(self.verdict, "muted")  # the last answer may no longer hold
            return
        self._timer.stop()
        self.layout = layout = self._search.result()
        if layout.tiles:
            self._say(layout.sentence, "good" if layout.fits else "warning")
        else:
            self._say("Draw some floor first.", "muted")
        self._advice.setVisible("special" in layout.short)
        self._adopt.setEnabled(not follows_sections(self.editor.scenario, layout))
        self.editor.view.refresh()

    def _use_as_sections(self) -> None:
        if self.layout is not None:
            self.editor.run("Use tiles as sections", partial(with_tiles_as_sections, layout=self.layout))

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.layout is not None and not self.editor.is_previewing:
            paint_layout(painter, self.layout, self.editor.theme)

    def tip(self, pointer: Pointer) -> str | None:
        square = self.editor.square(pointer)
        for tile in self.layout.tiles if self.layout else ():
            if square in tile.squares:
                name = KINDS[tile.kind].noun if tile.kind else "special tile"
                return capital(name) + ", not in your box" * tile.short
        return None
