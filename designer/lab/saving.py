"""Asks where to put a report or a picture, and writes it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.base import dialogs
from designer.base.commands import Command
from designer.base.context import Context
from designer.lab.chart import Chart
from designer.lab.exports import PICTURE_FILTERS, heat_drawing, illustrated_html, paint_heat_map, save_picture
from engine.analysis.findings.exports import export_report
from engine.analysis.findings.model import Figure, HeatMap, Report
from engine.core.errors import DeckplanError
from engine.formats.files import file_stem, write_atomically

_CHART_SIZE = QSize(720, 380)
_MAP_WIDTH = 900


class Exporter:
    """`shown` gives the report on the screen, and `current` all that belong on one page with it."""

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        shown: Callable[[], Report | None],
        current: Callable[[], Sequence[Report]],
    ) -> None:
        self._parent, self._context, self._shown, self._current = parent, context, shown, current

    def commands(self) -> list[Command]:
        table: list[tuple[str, str, Callable[[], None], str]] = [
            ("html", "Export the report (HTML)…", self._page, "file-chart-outline"),
            ("csv", "Export the figures (CSV)…", partial(self._data, ".csv"), "table"),
            ("json", "Export the figures (JSON)…", partial(self._data, ".json"), "code-json"),
        ]
        return [
            Command(f"lab-{name}", text, run, "Lab", "export", icon=f"mdi6.{icon}", enabled=lambda: bool(self._shown()))
            for name, text, run, icon in table
        ]

    def _save(self, report: Report, what: str, suffix: str, filters: str, write: Callable[[Path], None]) -> None:
        name = f"{file_stem(report.trial.scenario.title)}-{file_stem(what)}{suffix}"
        if path := dialogs.file_to_save(self._parent, self._context, "Export", name, filters):
            try:
                write(path)
            except DeckplanError as failure:
                dialogs.tell(self._parent, "It could not be exported.", failure)
            else:
                self._context.say(f"Exported {path.name}")

    def _page(self) -> None:
        reports = self._current()

        def write(path: Path) -> None:
            write_atomically(path, illustrated_html(*reports))

        self._save(reports[0], "balance report", ".html", "Web page (*.html)", write)

    def _data(self, suffix: str) -> None:
        if (report := self._shown()) is None:
            return
        filters = {".csv": "Spreadsheet (*.csv)", ".json": "JSON (*.json)"}[suffix]
        self._save(report, report.title, suffix, filters, lambda path: export_report(report, path, paint_heat_map))

    def heat_map(self, heat: HeatMap | None) -> None:
        if (report := self._shown()) is None or heat is None:
            return
        theme, title = self._context.theme, f"{report.trial.scenario.title}: {heat.title}"

        def write(path: Path) -> None:
            save_picture(path, title, report.basis, theme, *heat_drawing(report, heat, theme, _MAP_WIDTH))

        self._save(report, heat.title, ".png", PICTURE_FILTERS, write)

    def chart(self, figure: Figure) -> None:
        if (report := self._shown()) is None:
            return
        theme, title = self._context.theme, f"{report.trial.scenario.title}: {figure.title}"

        def write(path: Path) -> None:
            chart = Chart(figure, theme)  # a copy, since the one in the window may be narrow
            chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            chart.resize(_CHART_SIZE.width(), chart.minimumHeight() if figure.kind == "bars" else _CHART_SIZE.height())
            chart.show()
            chart.grab()  # pyqtgraph lays a chart out as it first paints it

            def draw(painter: QPainter, area: QRectF) -> None:
                chart.render(painter, area, chart.viewport().rect())

            try:
                save_picture(path, title, report.basis, theme, chart.size(), draw)
            finally:
                chart.hide()
                chart.deleteLater()

        self._save(report, figure.title, ".png", PICTURE_FILTERS, write)
