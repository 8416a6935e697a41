"""The Edit menu's commands for the selection, the same for every game's editor."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QMimeData, QPointF
from PySide6.QtGui import QCursor, QGuiApplication

from designer.base.commands import Command
from designer.canvas.editor import AnyEditor
from engine.core.data import from_data, to_data
from engine.core.edits import Cut
from engine.core.errors import DeckplanError


class SelectionCommands:
    """`on_map` says whether the map is showing."""

    def __init__(self, editor: AnyEditor, on_map: Callable[[], bool]) -> None:
        self.editor = editor
        self.on_map = on_map
        self.mime_type = f"application/x-deckplan-{editor.document.game.id}"
        # Where the context menu was opened, since the mouse has moved on by the time that Paste is chosen.
        self.menu_point: QPointF | None = None
        # By what it put on the clipboard, which another tab or program may since have filled.
        self._last_cut: dict[bytes, Cut[Any, Any]] = {}

    def copy(self) -> bytes:
        data, copied = QMimeData(), json.dumps(to_data(self.editor.copy())).encode()
        data.setData(self.mime_type, copied)
        QGuiApplication.clipboard().setMimeData(data)
        return copied

    def cut(self) -> None:
        before, selection, copied = self.editor.scenario, self.editor.selection, self.copy()
        self.editor.delete("Cut")
        self._last_cut = {copied: Cut(before, selection, self.editor.scenario)}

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
        copied = bytes(data.data(self.mime_type).data())
        try:
            clip = from_data(type(self.editor.scenario), json.loads(copied))
            self.editor.paste(clip, self._paste_point(), self._last_cut.get(copied))
        except (DeckplanError, json.JSONDecodeError) as failure:
            self.editor.context.say(f"That cannot be pasted: {failure}")

    def all(self) -> list[Command]:
        editor, always = self.editor, self.on_map

        def selected() -> bool:
            return self.on_map() and bool(editor.selection)

        def command(
            name: str,
            text: str,
            run: Callable[[], object],
            keys: str,
            icon: str,
            group: str = "clipboard",
            enabled: Callable[[], bool] = selected,
        ) -> Command:
            return Command(name, text, run, "Edit", group, keys, f"mdi6.{icon}", enabled=enabled)

        turn = partial(command, group="turn", enabled=always)
        return [
            command("cut", "Cut", self.cut, "Ctrl+X", "content-cut"),
            command("copy", "Copy", self.copy, "Ctrl+C", "content-copy"),
            command("paste", "Paste", self.paste, "Ctrl+V", "content-paste", enabled=always),
            command("duplicate", "Duplicate", editor.duplicate, "Ctrl+D", "content-duplicate"),
            command("delete", "Delete", editor.delete, "Del | Backspace", "delete-outline"),
            turn("rotate", "Rotate right", lambda: editor.rotate(True), "Z", "rotate-right"),
            turn("rotate-left", "Rotate left", lambda: editor.rotate(False), "Shift+Z", "rotate-left"),
            turn("flip-x", "Flip horizontally", lambda: editor.flip(True), "X", "flip-horizontal"),
            turn("flip-y", "Flip vertically", lambda: editor.flip(False), "Y", "flip-vertical"),
            command("select-all", "Select all", editor.select_all, "Ctrl+A", "select-all", "select", always),
            command(
                "select-none", "Select none", lambda: editor.select_places(()), "Ctrl+Shift+A", "select-off", "select"
            ),
        ]
