"""The map in Analyse mode: a choice of heat maps, and a click for the games behind a place."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from designer.base.theme import Theme
from designer.base.widgets import ElidedLabel, column, icon_button, label, row
from designer.canvas.mode import StartingPoint
from designer.canvas.renderer import renderer_for
from designer.canvas.tool import Pointer, Tool
from designer.canvas.view import MapView
from designer.lab.effects import EffectOverlay
from designer.lab.fields import field
from designer.lab.heat import LEGEND_HEIGHT, HeatOverlay
from engine.analysis.findings.model import Games, HeatMap, Mark, Report
from engine.core.model import Scenario
from engine.games import game_of
from engine.secrets import DESIGNER, reader_of


class _Pick(Tool):
    def __init__(self, picked: Callable[[Pointer], None]) -> None:
        self._picked = picked

    def release(self, pointer: Pointer) -> None:
        self._picked(pointer)


class MapPanel(QWidget):
    games_asked = Signal(object, QPoint)  # Games, and where on the screen
    save_asked = Signal()

    def __init__(self, view: MapView) -> None:
        super().__init__()
        self.view = view
        view.foot = LEGEND_HEIGHT - 8
        self.report: Report | None = None
        self.stale = False
        self._reader = DESIGNER
        self._drawn: Scenario | None = None
        self._effects = EffectOverlay((), view.renderer)
        self.choice = field(QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), "Heat map")
        self.choice.setMaxVisibleItems(16)
        self.choice.currentIndexChanged.connect(self._show_heat)
        save = icon_button("mdi6.tray-arrow-down", "Save this heat map as a picture", self.save_asked.emit)
        self._bar = QWidget()
        hint = ElidedLabel("Click a place to see its games", "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        bar = row(label("  Heat map"), self.choice, hint, save, margin=4)
        bar.setStretchFactor(hint, 1)
        self._bar.setLayout(bar)
        self._bar.hide()
        self.setLayout(column(self._bar, view, spacing=0))
        self.pick_tool = _Pick(self._picked)
        view.set_tool(self.pick_tool)

    @property
    def heat(self) -> HeatMap | None:
        maps = self.report.maps if self.report else ()
        return next((heat for heat in maps if heat.id == self.choice.currentData()), None)

    def show_position(self, start: StartingPoint | None) -> None:
        """None shows the set-up."""
        renderer = self.view.renderer
        self._reader = DESIGNER if start is None else reader_of(game_of(renderer.scenario), start.viewer)
        self._drawn = None
        self.view.set_position(start.position if start else None)

    def set_report(self, scenario: Scenario, report: Report | None, theme: Theme, *, stale: bool) -> None:
        """Heat is shown on the map that was played, so a report's scenario comes before the document's."""
        self.report, self.stale = report, stale
        scenario = report.trial.scenario if report else scenario
        if self._drawn is not scenario or self.view.renderer.theme is not theme:
            self._drawn = scenario
            self.view.set_renderer(renderer_for(scenario, theme, self._reader))
        maps = report.maps if report else ()
        if maps and [heat.id for heat in maps] != [self.choice.itemData(i) for i in range(self.choice.count())]:
            self.choice.clear()
            for heat in maps:
                self.choice.addItem(heat.title, heat.id)
        self._bar.setVisible(bool(maps))
        self._show_heat()

    def choose(self, heat_id: str) -> None:
        if (index := self.choice.findData(heat_id)) >= 0:
            self.choice.setCurrentIndex(index)

    def _show_heat(self) -> None:
        heat = self.heat
        figures = self.report.figures if self.report and not self.stale else ()
        marks = [mark for figure in figures if figure.unit == "points" for mark in figure.marks]
        self._effects = EffectOverlay(marks, self.view.renderer)
        self.view.overlays = [HeatOverlay(heat, self.view.renderer, stale=self.stale)] if heat else []
        self.view.overlays.append(self._effects)
        self.view.refresh()

    def point_at(self, mark: Mark | None) -> None:
        """Light up the places of the mark that the mouse is over in a chart."""
        was, self._effects.pointed = self._effects.pointed, mark
        if (was.places if was else ()) != (mark.places if mark else ()):
            self.view.refresh()

    def _picked(self, pointer: Pointer) -> None:
        heat = self.heat
        if self.report and heat and pointer.place and pointer.place in heat.counts and not heat.unused:
            trial = self.report.trial
            title = f"{heat.title}: {trial.game.place_name(trial.scenario, pointer.place)}"
            where = self.view.viewport().mapToGlobal(self.view.mapFromScene(pointer.point))
            self.games_asked.emit(Games.of(title, trial, heat.counts[pointer.place]), where)
