"""The command palette: find any command by typing part of its name."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from designer.base.commands import Command
from designer.base.widgets import column

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _rank(command: Command, query: str) -> int | None:
    """Lower is better; None is no match."""
    text = command.text.lower()
    fields = (text, f"{command.menu.lower()} {text}", f"{command.menu} {text} {command.tip}".lower())
    if text.startswith(query):
        return 0
    return next((1 + n for n, field in enumerate(fields) if all(word in field for word in query.split())), None)


class CommandPalette(QFrame):
    def __init__(self, window: QWidget, entries: Iterable[tuple[Command, QAction]]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "card")
        self._entries = [entry for entry in entries if entry[1].isEnabled()]
        self._listed: list[QAction] = []
        self.query = QLineEdit(placeholderText="Type a command…", clearButtonEnabled=True)
        self.matches = QTreeWidget(columnCount=3)
        self.matches.setHeaderHidden(True)
        self.matches.setRootIsDecorated(False)
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.matches.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.query, self.matches, margin=8))
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._run)
        self.query.installEventFilter(self)
        self.matches.itemClicked.connect(self._run)
        self._search("")
        self.resize(600, 380)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 60)))
        self.query.setFocus()

    def _search(self, query: str) -> None:
        ranked = [
            (rank, entry) for entry in self._entries if (rank := _rank(entry[0], query.lower().strip())) is not None
        ]
        self.matches.clear()
        self._listed = []
        for _, (command, action) in sorted(ranked, key=lambda match: match[0]):
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            item = QTreeWidgetItem(self.matches, [command.text, command.menu.replace("/", " › "), keys])
            item.setIcon(0, action.icon())
            item.setForeground(1, self.palette().placeholderText())
            self._listed.append(action)
        if first := self.matches.topLevelItem(0):
            self.matches.setCurrentItem(first)

    def _run(self) -> None:
        index = self.matches.currentIndex().row()
        if index >= 0:
            action = self._listed[index]
            self.close()
            QTimer.singleShot(
                0, action, action.trigger
            )  # later, or a dialog's event loop deletes this widget mid-event

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.matches, event)
            return True
        return False
