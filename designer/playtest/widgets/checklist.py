"""How far the game has got through its stages: a checklist, and the current step marked on the map."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QLabel, QWidget

from designer.base.icons import icon
from designer.base.theme import Theme, faded
from designer.base.widgets import clear, column, label, row
from designer.canvas.tool import Overlay, Pointer
from designer.canvas.view import MapView
from designer.playtest.model.controller import GameController
from engine.core.checklist import StepProgress, checklist
from engine.core.stages import mission_of

_ICON = 16
_ICONS = {
    "done": "mdi6.checkbox-marked",
    "current": "mdi6.arrow-right-bold-box",
    "later": "mdi6.checkbox-blank-outline",
    "missed": "mdi6.close-box-outline",
}


class StepMarks(Overlay):
    """A dashed outline round the places of each current step."""

    def __init__(self, view: MapView) -> None:
        self._view = view
        self.steps: Sequence[StepProgress] = ()

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        renderer = self._view.renderer
        painter.setPen(QPen(QColor(renderer.theme.good), 3 / self._view.zoom, Qt.PenStyle.DashLine))
        painter.setBrush(faded(renderer.theme.good, 0.14))
        for step in self.steps:
            area = QPainterPath()
            area.setFillRule(Qt.FillRule.WindingFill)
            for place in step.places:
                area.addPath(renderer.shape(place))
            painter.drawPath(area.simplified())

    def tip(self, pointer: Pointer) -> str | None:
        return "\n".join(f"To do now: {step.words}" for step in self.steps if pointer.place in step.places) or None


class Checklist(QWidget):
    """Hidden in a scenario without stages."""

    def __init__(self, view: MapView) -> None:
        super().__init__()
        self.marks = StepMarks(view)
        self.lines: list[StepProgress] = []
        self._view = view
        self._theme: Theme | None = None
        self._rows = column(spacing=3)
        self.setLayout(self._rows)

    def follow(self, playing: GameController | None) -> None:
        session, theme = playing.session if playing else None, self._view.renderer.theme
        stages = mission_of(session.scenario).stages if session else ()
        lines = (
            checklist(session.scenario, session.setup.triggers, playing.state) if playing and session and stages else []
        )
        self.setVisible(bool(lines))
        if (lines, theme) == (self.lines, self._theme):
            return
        self.lines, self._theme, self.marks.steps = lines, theme, [line for line in lines if line.places]
        self._view.refresh()
        clear(self._rows)
        for line in lines:
            joint = "" if not line.index_in_stage else "Or: " if stages[line.stage].is_choice else "And: "
            self._add(line, joint, theme)

    def _add(self, line: StepProgress, joint: str, theme: Theme) -> None:
        colour = {"done": theme.good, "current": theme.accent}.get(line.status, theme.muted)
        tick = QLabel()
        tick.setPixmap(icon(_ICONS[line.status], colour).pixmap(_ICON))
        tick.setAccessibleName(line.status)
        words = label(joint + line.words, "strong" if line.status == "current" else "muted", wrap=True)
        parts = row(tick, words, *[label(line.count_text, "badge")] * bool(line.count_text))
        parts.setStretch(1, 1)
        self._rows.addLayout(parts)
