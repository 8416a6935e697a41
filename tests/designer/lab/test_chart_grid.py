from PySide6.QtWidgets import QApplication

from designer.base.theme import LIGHT
from designer.lab.chart_grid import ChartGrid
from engine.analysis.findings.model import Figure, Mark, Series


def bars(name, count):
    marks = tuple(Mark(str(number), 0.5, "") for number in range(count))
    return Figure(name, name, "bars", (Series("", marks),), "share", "Share", note="A note")


def test_a_card_shrinks_with_its_chart(qtbot):
    grid = ChartGrid()
    qtbot.addWidget(grid)
    grid.resize(460, 540)
    grid.show()
    for count in (46, 12):
        grid.set_figures([bars("parts", count), bars("tactics", 6)], LIGHT, stale=False, final=False)
        qtbot.waitUntil(lambda: len(grid.cards) == 2)
        QApplication.processEvents()
    card = grid.cards["parts"]
    qtbot.waitUntil(lambda: card.height() < card.chart.height() + 100)
