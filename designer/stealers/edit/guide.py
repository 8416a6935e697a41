"""Leads a newcomer from an empty board to a mission that can be played."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from designer.base.forms.controls import action, note
from designer.base.icons import icon
from designer.base.keys import native
from designer.base.widgets import column, label
from designer.canvas.inspector import page
from designer.stealers.edit.map_editor import MapEditor


def link_button(text: str, run: Callable[[], object], icon_name: str, colour: str | None = None) -> QWidget:
    made = action(text, run)
    made.setIcon(icon(icon_name, colour))
    made.setStyleSheet("text-align: left; padding: 4px 8px")
    return made


def guide(editor: MapEditor) -> QWidget:
    scenario = editor.scenario
    sides = {scenario.rules.side_of(piece.kind) for piece in scenario.pieces}
    tool, go_to = editor.tool_asked.emit, editor.page_asked.emit
    steps: list[tuple[str, str, object, Callable[[], None]]] = [
        (
            "Draw the floor  (B)",
            "Drag on the map for corridors; Rectangle (P) makes rooms, and Door (D) closes them.",
            scenario.rows,
            partial(tool, "brush"),
        ),
        (
            "Place a squad  (Q)",
            "One click on the floor places five Marines.",
            "marines" in sides,
            partial(tool, "squad"),
        ),
        (
            "Add entry points  (N)",
            "Click the ends of corridors. Blips come in there each turn.",
            scenario.entries or "stealers" in sides,
            partial(tool, "entry"),
        ),
        (
            "Choose an objective",
            "How do the Marines win? Pick a ready-made objective, such as burning a room.",
            scenario.stages or scenario.objectives,
            partial(go_to, "objectives"),
        ),
    ]
    advice = next((advice for _, advice, done, _ in steps if not done), None)
    if advice is None:
        play = link_button(native("Play it  (F5)"), partial(go_to, "playtest"), "mdi6.play", editor.theme.good)
        return page("Nothing selected", note("Click anything with Select (R) to change it."), play)
    lines = []
    for number, (text, words, done, run) in enumerate(steps, 1):
        picture = "mdi6.check-circle" if done else f"mdi6.numeric-{number}-circle-outline"
        lines.append(link_button(text, run, picture, editor.theme.good if done else editor.theme.accent))
        if words is advice:
            lines.append(label(words, wrap=True))
    return page("Four steps to a mission", column(*lines, spacing=4))
