"""Locking places and kinds of thing, so that Suggest leaves them as they are."""

import json
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from designer.base.context import Context
from designer.base.document import Document
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.lab.revisions import file_key
from designer.lab.suggest.ghosts import outline_of
from engine.core.data import from_data, to_data
from engine.core.errors import DeckplanError
from engine.core.model import Model, Scenario
from engine.formats.files import read_bytes, write_atomically
from engine.formats.json_text import parse_json
from engine.formats.native.scenario_file import parse_scenario, scenario_text


class _Kept(Model):
    kinds: tuple[str, ...]
    places: tuple[str, ...]
    scenario: str


class Locks:
    """They follow their places when squares are renumbered or rooms renamed, and their file from one day to the next.

    Places are kept as they were called in the revision on which they were last changed, so undo brings them back.
    """

    def __init__(self, context: Context, document: Document[Any]) -> None:
        self._context, self._document = context, document
        self.kinds: set[str] = set()
        self._places: frozenset[str] = frozenset()
        self._revision: Scenario = document.scenario
        self._latest: tuple[Scenario, frozenset[str]] | None = None
        if path := self._path():
            with suppress(DeckplanError):  # there are none yet, or they are damaged
                kept = from_data(_Kept, parse_json(read_bytes(path), path))
                if (revision := parse_scenario(kept.scenario.encode(), path)).game == document.game.id:
                    self.kinds, self._places, self._revision = set(kept.kinds), frozenset(kept.places), revision

    def _path(self) -> Path | None:
        return self._document.path and self._context.home / "locks" / f"{file_key(self._document.path)}.json"

    def places_on(self, scenario: Scenario) -> frozenset[str]:
        """Including any that are not on its map."""
        if scenario is self._revision or not self._places:
            return self._places
        if self._latest is None or self._latest[0] is not scenario:
            renamed = self._document.game.continuation(self._revision).places_in(scenario)
            self._latest = scenario, frozenset(map(renamed, self._places))
        return self._latest[1]

    def set_places(self, scenario: Scenario, places: frozenset[str]) -> None:
        self._revision, self._places, self._latest = scenario, places, None

    def keep(self) -> None:
        path = self._path()
        if path and (self.kinds or self._places or path.exists()):
            kinds, places = tuple(sorted(self.kinds)), tuple(sorted(self._places))
            kept = _Kept(kinds=kinds, places=places, scenario=scenario_text(self._revision))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, json.dumps(to_data(kept)))
            except (OSError, DeckplanError):
                self._context.say(f"The locks will be forgotten when this tab closes: {path} cannot be written.")


class LockTool(Tool):
    """A stroke locks what it crosses, or unlocks it if it begins on a locked place."""

    def __init__(self, view: MapView, locks: Locks, changed: Callable[[], None]) -> None:
        self._view, self._locks, self._changed = view, locks, changed
        self._is_locking = True
        self._last = QPointF()

    @property
    def _locked(self) -> frozenset[str]:
        return self._locks.places_on(self._view.renderer.scenario)

    def press(self, pointer: Pointer) -> None:
        self._is_locking, self._last = pointer.place not in self._locked, pointer.point
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if pointer.held and (crossed := self._crossed_to(pointer)):
            places = self._locked | crossed if self._is_locking else self._locked - crossed
            self._locks.set_places(self._view.renderer.scenario, places)
            self._changed()

    def _crossed_to(self, pointer: Pointer) -> set[str]:
        """A quick mouse is reported only every few places."""
        way, self._last = QLineF(self._last, pointer.point), pointer.point
        pixels = ceil(self._view.viewportTransform().map(way).length())
        between = (self._view.renderer.place_at(way.pointAt(step / pixels)) for step in range(1, pixels))
        return set(filter(None, [*between, pointer.place]))

    def release(self, pointer: Pointer) -> None:
        self._locks.keep()

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        renderer = self._view.renderer
        colour = QColor(renderer.theme.warning)
        painter.setPen(QPen(colour, 1.5))
        painter.setBrush(QBrush(colour, Qt.BrushStyle.BDiagPattern))
        outline = outline_of(renderer, sorted(self._locked.intersection(renderer.places())))
        painter.drawPath(self._view.viewportTransform().map(outline))

    def tip(self, pointer: Pointer) -> str | None:
        if pointer.place is None:
            return None
        return "Locked. Click to unlock it." if pointer.place in self._locked else "Click or drag to lock it."
