"""Leads a newcomer from an empty plan to a ship that can be played, one step at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import networkx as nx
from PySide6.QtWidgets import QFrame

from designer.base.keys import native
from designer.base.widgets import button, clear, column, icon_button, label, row
from designer.intruder.edit.map_editor import MapEditor, ShipEdit
from engine.intruder.edits import pieces
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario


@dataclass(frozen=True)
class Step:
    """`tool` does it by hand, and `shortcut` in one click."""

    title: str
    text: str
    is_done: Callable[[Scenario], bool]
    tool: tuple[str, str]
    shortcut: tuple[str, ShipEdit] | None = None


STEPS = (
    Step(
        "Draw a few rooms",
        "Click the plan to add a room, or drag to lay a row. Five make a first ship.",
        lambda scenario: len(scenario.rooms) >= 5 or bool(scenario.rooms and scenario.crew),
        ("Add rooms (B)", "room"),
    ),
    Step(
        "Join them",
        "Some rooms are cut off from the rest. Drag from one room to another to make a door.",
        lambda scenario: nx.is_connected(ship.graph(scenario)),
        ("Doors (D)", "door"),
    ),
    Step(
        "Bring the crew aboard",
        "The usual crew is nine. One click on a room places them all.",
        lambda scenario: bool(scenario.crew),
        ("Whole crew (Shift+C)", "whole-crew"),
    ),
    Step(
        "Hide some counters",
        "They wander face down. One is the Intruder, and the others are animals or nothing.",
        lambda scenario: bool(scenario.counters),
        ("By hand (H)", "counter"),
        ("Scatter counters", pieces.scatter_counters),
    ),
    Step(
        "Give the crew a chance",
        "They need darts and cages to take it alive, and blasters for when it has grown.",
        lambda scenario: bool(scenario.items) or any(member.items for member in scenario.crew),
        ("By hand (I)", "item"),
        ("Add the usual items", pieces.add_usual_items),
    ),
)
_READY = "A freezer lets the crew take the Intruder alive. A command room and a shuttle bay let them flee."


class Guide(QFrame):
    """Shown for a ship that was opened unfinished, until it is closed."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__()
        self.editor = editor
        self._shown: int | None = None
        self._closed = self._step_number() == len(STEPS)
        self._body = column(margin=8, spacing=4)
        self.setProperty("role", "card")
        self.setLayout(self._body)
        self.hide()
        editor.document.changed.connect(self.refresh)

    def _step_number(self) -> int:
        return next((number for number, step in enumerate(STEPS) if not step.is_done(self.editor.scenario)), len(STEPS))

    def _close(self) -> None:
        self._closed = True
        self.hide()

    def refresh(self) -> None:
        if self._closed or (number := self._step_number()) == self._shown:
            return
        self._shown = number
        clear(self._body)
        step = STEPS[number] if number < len(STEPS) else None
        title = f"{number + 1} of {len(STEPS)}: {step.title}" if step else "Ready to play"
        self._body.addLayout(
            row(label(title, "strong"), None, icon_button("mdi6.close", "Hide these steps", self._close))
        )
        self._body.addWidget(label(step.text if step else _READY, "muted", wrap=True))
        if step and number:
            buttons = [
                button(step.tool[0], partial(self.editor.tool_asked.emit, step.tool[1]), primary=not step.shortcut)
            ]
            if step.shortcut:
                buttons.insert(0, button(step.shortcut[0], partial(self._take, *step.shortcut), primary=True))
            self._body.addLayout(row(*buttons, None))
        elif step is None:
            play, analyse = (partial(self.editor.page_asked.emit, mode) for mode in ("playtest", "analyse"))
            self._body.addLayout(
                row(
                    button(native("Play it (F5)"), play, primary=True),
                    button(native("Is it fair? (F6)"), analyse),
                    None,
                )
            )
        self.show()

    def _take(self, text: str, edit: ShipEdit) -> None:
        self.editor.view.setFocus()
        self.editor.apply(text, edit)
