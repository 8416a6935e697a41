"""What Design mode lays over the plan: the grid, the selection, chokepoints, and where the Intruder wanders."""

import math
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QSlider

from designer.base.forms.controls import switch
from designer.base.theme import mixed
from designer.base.widgets import column, icon_button, label, row
from designer.canvas.tool import Overlay, Pointer
from designer.intruder.draw import names
from designer.intruder.draw.art import font, paint_die, paint_tag
from designer.intruder.draw.figures import HALF_HEIGHT, NAMES_FROM, STEP
from designer.intruder.draw.heat import paint_heat, paint_heat_legend, percent
from designer.intruder.draw.marks import mark_selection, screen_pen
from designer.intruder.edit.map_editor import MapEditor
from engine.intruder.scenario.grid import CELL
from engine.intruder.scenario.wandering import chances_after, starting_chances
from engine.intruder.scenario.weaknesses import chokepoints

# Each overlay's title, key, icon and tip.
OVERLAYS = {
    "wandering": (
        "Wandering",
        "W",
        "mdi6.map-marker-path",
        "How likely the Intruder is to be in each room after some turns",
    ),
    "all-exits": (
        "All exits",
        "Shift+T",
        "mdi6.dice-multiple-outline",
        "Show every room’s exits as die faces by its doors",
    ),
    "chokepoints": (
        "Chokepoints",
        "K",
        "mdi6.timer-sand-empty",
        "Mark the rooms that are the only way between two large parts of the ship",
    ),
}


class DesignOverlay(Overlay):
    """The grid, the selection with its exits, and a word of welcome on an empty plan."""

    def __init__(self, editor: MapEditor) -> None:
        self.editor = editor

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        editor, plan = self.editor, self.editor.renderer
        if editor.view.zoom >= NAMES_FROM:
            self._paint_grid(painter, exposed)
        mark_selection(painter, plan, editor.selection, plan.theme.selection)
        room, shows_exits = editor.only_room, "all-exits" in editor.overlays_on
        if shows_exits and editor.view.zoom >= NAMES_FROM:
            plan.paint_exits(painter, exposed, room)
        tool, is_dragging = editor.view.tool.id, editor.is_previewing
        if room and not is_dragging and tool != "exits" and (tool == "select" or shows_exits):
            for face, square in plan.dice(room, 21).items():
                if plan.exits[room][face - 1]:
                    paint_die(painter, square, face, plan.theme.field, plan.theme.text)

    def _paint_grid(self, painter: QPainter, exposed: QRectF) -> None:
        """A cross at each corner of the cells that rooms snap to."""
        cell, plan = CELL * STEP, self.editor.renderer
        xs = range(math.floor(exposed.left() / cell) - 1, math.ceil(exposed.right() / cell))
        ys = range(math.floor(exposed.top() / cell) - 1, math.ceil(exposed.bottom() / cell))
        corners = [((x + 0.5) * cell, (y + 0.5) * cell) for x in xs for y in ys]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(screen_pen(mixed(plan.theme.space, plan.theme.seam, 0.45), 1))
        painter.drawLines(
            [line for x, y in corners for line in (QLineF(x - 5, y, x + 5, y), QLineF(x, y - 5, x, y + 5))]
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        if not self.editor.renderer.centres:
            drawing = self.editor.view.tool.id == "room"
            painter.setFont(font(17))
            painter.setPen(QColor(self.editor.theme.muted))
            text = (
                "Click anywhere to add the first room,\nor drag to lay a row of them."
                if drawing
                else "Press B to add rooms."
            )
            painter.drawText(viewport, Qt.AlignmentFlag.AlignCenter, text)


class Chokepoints(Overlay):
    def __init__(self, editor: MapEditor) -> None:
        self.editor = editor
        self.rooms = chokepoints(editor.scenario)

    def refresh(self) -> None:
        self.rooms = chokepoints(self.editor.scenario)
        self.editor.view.refresh()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        plan = self.editor.renderer
        for room in self.rooms if "chokepoints" in self.editor.overlays_on else ():
            if room in plan.centres and exposed.contains(centre := plan.centre(room)):
                paint_tag(
                    painter,
                    centre - QPointF(0, HALF_HEIGHT + 4),
                    "chokepoint",
                    13,
                    plan.theme.field,
                    plan.theme.warning,
                )

    def tip(self, pointer: Pointer) -> str | None:
        if "chokepoints" in self.editor.overlays_on and pointer.place in self.rooms:
            return "A chokepoint: the crew’s only way between two large parts of the ship."
        return None


class WanderCard(QFrame):
    """The controls of the wandering overlay, and its figures."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__()
        self.editor = editor
        self.chances: dict[str, float] = {}
        self.turns = QSlider(Qt.Orientation.Horizontal)
        self.turns.setRange(0, 60)
        self.turns.setValue(3)
        self.turns.setPageStep(5)
        self.turns.setAccessibleName("Turns")
        self.from_selection = switch("Start from the selected rooms")
        self._when, self._likeliest = label("", "strong"), label("", "muted", wrap=True)
        close = icon_button("mdi6.close", "Hide wandering (W)", partial(editor.flip_overlay, "wandering"))
        heading = row(label("Wandering", "heading"), None, close)
        self.setProperty("role", "card")
        self.setLayout(
            column(heading, self._when, self.turns, self.from_selection, self._likeliest, margin=8, spacing=3)
        )
        self.hide()
        self.turns.valueChanged.connect(self.refresh)
        self.from_selection.toggled.connect(self.refresh)
        editor.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(is_on := "wandering" in self.editor.overlays_on)
        if not is_on:
            self.chances = {}
            return
        scenario, turns = self.editor.scenario, self.turns.value()
        chosen = self.editor.selection.places(scenario) if self.from_selection.isChecked() else []
        start = dict.fromkeys(chosen, 1 / len(chosen)) if chosen else starting_chances(scenario)
        self.chances = chances_after(scenario, turns, start) if start else {}
        self._when.setText(f"After {names.counted(turns, 'turn')}" if turns else "At the start")
        titles = {room.id: room.title for room in scenario.rooms}
        best = [room for room in sorted(self.chances, key=lambda room: -self.chances[room])[:3] if self.chances[room]]
        self._likeliest.setText(
            f"Likeliest: {', '.join(f'{titles[room]} {percent(self.chances[room])}' for room in best)}. "
            "Exact for one roll a turn, with locks shut and no crew in its way."
            + " Stalking is left out: Analyse shows where it really goes."
            * bool(scenario.rules.stalking.prey)
            if best
            else "Place a hidden counter, or start from a selected room."
        )
        self.editor.view.refresh()


class Wandering(Overlay):
    def __init__(self, card: WanderCard) -> None:
        self.card = card

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        paint_heat(painter, exposed, self.card.editor.renderer, self.card.chances)

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        if self.card.chances:
            paint_heat_legend(painter, viewport, self.card.editor.theme, max(self.card.chances.values()))

    def tip(self, pointer: Pointer) -> str | None:
        if pointer.place not in self.card.chances:
            return None
        turns = names.counted(self.card.turns.value(), "turn")
        return f"Chance that the Intruder is here after {turns}: {self.card.chances[pointer.place]:.2%}"
