"""A mode is one of a tab's three pages over the same map: Design, Playtest, Analyse."""

from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.base.commands import Actions
from designer.base.context import Context
from designer.base.document import Document
from designer.canvas.renderer import renderer_for
from designer.canvas.view import MapView
from engine.analysis.findings.verdict import Verdict
from engine.core.recording import Recording
from engine.core.runtime.state import View


class StartingPoint(NamedTuple):
    """The end of a recording, in `turn`, to be analysed as the side `viewer` knows it. `position` is what he sees."""

    recording: Recording
    viewer: int
    position: View
    turn: int


class Mode(QWidget):
    """Made when first entered. It lays out `view`, keeps its renderer current, and adds its commands to `commands`.

    While the mode shows, the window lists those in its palette and menus: File, Edit, View, Map, Tools, Game, Lab.
    """

    # What the status line should say from now on.
    hint_changed = Signal(str)
    # Open this Recording in Playtest mode.
    watch_asked = Signal(object)
    # Open this StartingPoint in Analyse mode.
    analysis_asked = Signal(object)
    # Switch to "design", "playtest" or "analyse".
    mode_asked = Signal(str)

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__()
        self.context = context
        self.document = document
        self.view = MapView(renderer_for(document.scenario, context.theme), self)
        self.commands = Actions(self)
        self.hint = ""

    def set_hint(self, hint: str) -> None:
        self.hint = hint
        self.hint_changed.emit(hint)

    def entered(self) -> None:
        """The mode has come to the front, by a change of mode or of tab."""

    def left(self) -> None:
        pass

    def open_recording(self, recording: Recording) -> None:
        """Only Playtest mode is asked to."""
        raise NotImplementedError

    def start_from(self, start: StartingPoint | None) -> None:
        """Only Analyse mode is asked to. None stands for the start of the game."""
        raise NotImplementedError

    def suggest_for(self, aim: str, verdict: Verdict | None = None) -> None:
        """Only Analyse mode is asked to."""
        raise NotImplementedError

    def shut_down(self) -> None:
        """The tab is closing: stop timers and work, and keep what should be kept."""
