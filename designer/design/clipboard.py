"""The Edit menu's commands for the selection, the same for every game's editor."""

import json
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QMimeData, QPointF
from PySide6.QtGui import QCursor, QGuiApplication

from designer.base.commands import Command
from designer.canvas.editor import Editor
from engine.core.errors import DeckplanError


class SelectionCommands:
    """`on_map` says whether the map is showing."""

    def __init__(self, editor: Editor[Any], on_map: Callable[[], bool]) -> None:
        self.editor = editor
        self.on_map = on_map
        self.mime_type = f"application/x-deckplan-{editor.document.game.id}"
        # Where the context menu was opened, since the mouse has moved on by the time that Paste is chosen.
        self.menu_point: QPointF | None = None

    def copy(self) -> None:
        data = QMimeData()
        data.setData(self.mime_type, json.dumps(self.editor.copy()).encode())
        QGuiApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        self.copy()
        self.editor.delete("Cut")

    def _paste_point(self) -> QPointF:
        view = self.editor.view
        mouse = view.viewport().mapFromGlobal(QCursor.pos())
        if self.menu_point is not None:
            return self.menu_point
        return view.to_scene(QPointF(mouse)) if view.viewport().rect().contains(mouse) else view.middle()

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data is None or not data.hasFormat(self.mime_type):
            self.editor.context.say(f"The clipboard holds no part of a map for {self.editor.document.game.title}.")
            return
        try:
            self.editor.paste(json.loads(bytes(data.data(self.mime_type).data())), self._paste_point())
        except (DeckplanError, json.JSONDecodeError) as failure:
            self.editor.context.say(f"That cannot be pasted: {failure}")

    def all(self) -> list[Command]:
        editor, always = self.editor, self.on_map

        def selected() -> bool:
            return self.on_map() and editor.has_selection()

        table: list[tuple[str, str, Callable[[], object], str, str, str, Callable[[], bool]]] = [
            ("cut", "Cut", self.cut, "clipboard", "Ctrl+X", "content-cut", selected),
            ("copy", "Copy", self.copy, "clipboard", "Ctrl+C", "content-copy", selected),
            ("paste", "Paste", self.paste, "clipboard", "Ctrl+V", "content-paste", always),
            ("duplicate", "Duplicate", editor.duplicate, "clipboard", "Ctrl+D", "content-duplicate", selected),
            (
                "delete",
                "Delete",
                lambda: editor.delete("Delete"),
                "clipboard",
                "Del | Backspace",
                "delete-outline",
                selected,
            ),
            ("rotate", "Rotate right", lambda: editor.rotate(True), "turn", "Z", "rotate-right", always),
            ("rotate-left", "Rotate left", lambda: editor.rotate(False), "turn", "Shift+Z", "rotate-left", always),
            ("flip-x", "Flip horizontally", lambda: editor.flip(True), "turn", "X", "flip-horizontal", always),
            ("flip-y", "Flip vertically", lambda: editor.flip(False), "turn", "Y", "flip-vertical", always),
            ("select-all", "Select all", editor.select_all, "select", "Ctrl+A", "select-all", always),
            (
                "select-none",
                "Select none",
                lambda: editor.select_places(()),
                "select",
                "Ctrl+Shift+A",
                "select-off",
                selected,
            ),
        ]
        return [
            Command(name, text, run, "Edit", group, keys, f"mdi6.{icon}", enabled=enabled)
            for name, text, run, group, keys, icon, enabled in table
        ]
