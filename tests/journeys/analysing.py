"""What the journeys in Analyse mode share."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from engine.analysis.running.summary import Ending
from engine.core.recording import replay
from tools.driver import LEFT, PLAIN

PATIENCE = 60_000


class Lab:
    def __init__(self, user, qtbot):
        self.user, self.qtbot = user, qtbot

    def open(self, scenario, games):
        self.user.window.open_scenario(scenario)
        self.user.keys("F6")
        self.user.fill(self.user.mode.plan_form.amount.lineEdit(), games)
        return self.user.mode

    def turn_to(self, title):
        tabs = self.user.mode.tabs
        index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(index).center())

    def run(self):
        self.user.press(self.user.mode.run_button)
        self.wait()

    def wait(self):
        mode = self.user.mode
        self.qtbot.waitUntil(lambda: not mode.question.is_running, timeout=PATIENCE)
        self.qtbot.waitUntil(lambda: len(mode.charts.cards) == len(mode.report.figures if mode.report else ()))

    def click_mark(self, figure, index):
        chart = self.user.mode.charts.cards[figure].chart
        self.user.reach(chart)
        chart.grab()  # it is laid out as it is painted
        spot = chart.area_of(index).center().toPoint()
        QTest.mouseMove(chart.viewport(), spot)
        tip = QToolTip.text()
        QTest.mouseClick(chart.viewport(), LEFT, PLAIN, spot)
        return chart.figure.marks[index], tip

    def watch(self, entry):
        """Pick an entry of the open menu, and return the end of the game that Playtest then holds."""
        self.user.pick_from_menu(QApplication.activePopupWidget().actions()[entry].text())
        self.qtbot.waitUntil(lambda: self.user.window.workspace.mode_id == "playtest", timeout=PATIENCE)
        recording = self.user.mode.playing.session.recording()
        state = replay(recording, self.user.document.game.prepare(recording.scenario), logged=True).state
        self.user.keys("F6")
        return Ending(state.winner, state.reason, state.turn), state.log
