"""What every part of one window shares."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal
from PySide6.QtWidgets import QSplitter

from designer.base.document import Document
from designer.base.settings import V, read_setting
from designer.base.theme import DARK, LIGHT, Theme


class Service(QObject):
    """Something of which a window has one, such as its pool of workers. See `Context.service`."""

    def __init__(self, context: "Context") -> None:
        super().__init__(context)
        self.context = context

    def shut_down(self) -> None:
        """The window is closing."""


T = TypeVar("T", bound=Service)


class Context(QObject):
    theme_changed = Signal()
    # A passing message for the status line.
    said = Signal(str)
    # Open this scenario as an untitled copy, in the mode "design" or "playtest".
    scenario_asked = Signal(object, str)
    # The same, for one that has just been made and is kept nowhere else.
    draft_asked = Signal(object, str)
    # Open this path: a scenario, a recording, a pack or something to import.
    file_asked = Signal(object)
    # What the start page lists has changed.
    library_changed = Signal()

    def __init__(self, home: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.home = home
        self.settings = QSettings(str(home / "settings.ini"), QSettings.Format.IniFormat, self)
        self.theme: Theme = LIGHT if self.setting("theme", DARK.name) == LIGHT.name else DARK
        self.documents: list[Document[Any]] = []
        self.current: Document[Any] | None = None
        self._services: dict[type[Service], Any] = {}

    @property
    def scenario_documents(self) -> list[Document[Any]]:
        """Without the tabs that only show a recording."""
        return [document for document in self.documents if not document.is_recording]

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.settings.setValue("theme", theme.name)
        self.theme_changed.emit()

    def say(self, text: str) -> None:
        self.said.emit(text)

    def setting(self, key: str, default: V, fits: Callable[[V], bool] | None = None) -> V:
        """Every setting is read here. A missing or bad one is its default."""
        return read_setting(self.settings, key, default, fits)

    def remember_sizes(self, splitter: QSplitter, key: str) -> None:
        """Give a filled splitter the sizes that the user last left it at."""
        splitter.restoreState(self.setting(f"layout/{key}", QByteArray()))
        splitter.setHandleWidth(1)
        splitter.setChildrenCollapsible(False)
        splitter.splitterMoved.connect(lambda: self.settings.setValue(f"layout/{key}", splitter.saveState()))

    def service(self, kind: type[T]) -> T:
        """Made when first asked for."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        found: T = self._services[kind]
        return found

    def shut_down(self) -> None:
        for service in reversed(self._services.values()):
            service.shut_down()
        self._services.clear()
        self.settings.sync()
