"""Analyse mode: ask a question on the left, and read its answer in charts and on the map."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabBar, QWidget

from designer.base.commands import Command, popup_menu, undo_commands
from designer.base.context import Context
from designer.base.document import Document
from designer.base.icons import icon
from designer.base.widgets import button, column, framed, row, scrolled
from designer.canvas.mode import Mode, StartingPoint
from designer.lab.banner import Banner, Placeholder
from designer.lab.chart_grid import ChartGrid
from designer.lab.findings import FindingList
from designer.lab.map_panel import MapPanel
from designer.lab.plan_form import PlanForm
from designer.lab.plans import PlanList
from designer.lab.questions import Compare, Fairness, Question, Sweep, Tune, WhatMatters
from designer.lab.run_bar import RunBar
from designer.lab.saving import Exporter
from designer.lab.starting_point import StartingPointStrip
from designer.lab.suggest.question import Suggest
from designer.lab.watching import ReplayMenu
from engine.analysis.findings.model import Finding, Mark, Report
from engine.analysis.findings.verdict import Verdict, verdict_on
from engine.analysis.studies.levers import lengthening, lever_title, present_value, value_text, with_values
from engine.analysis.studies.simulate import Simulation, checking_skill
from engine.analysis.studies.suggest.wish import BALANCE
from engine.analysis.studies.tune import Tuning
from engine.core.errors import DeckplanError
from engine.core.problems import errors_in

_PANEL_WIDTH = 316
_REDRAW_MS = 300
# A batch that was quicker than this is simply played again when the scenario has changed.
_QUICK_SECONDS = 5


def _below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(widget.rect().bottomLeft())


class AnalyseMode(Mode):
    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__(context, document)
        self.fairness, self.compare = Fairness(context, document), Compare(context, document)
        self.suggest = Suggest(context, document, self.view)
        # Each tab's title, its icon, its question, and whether it shows the map.
        self._pages: list[tuple[str, str, Question, bool]] = [
            (Fairness.title, "scale-balance", self.fairness, True),
            ("All charts", "view-dashboard-outline", self.fairness, False),
            (WhatMatters.title, "sort-descending", WhatMatters(context, document), True),
            (Compare.title, "compare-horizontal", self.compare, False),
            (Sweep.title, "chart-bell-curve-cumulative", Sweep(context, document), False),
            (Tune.title, "tune", Tune(context, document), False),
            (Suggest.title, "lightbulb-on-outline", self.suggest, True),
        ]
        self.questions = list(dict.fromkeys(question for _, _, question, _ in self._pages))
        self.start: StartingPoint | None = None
        self._start_strip = StartingPointStrip()
        self._run_bar = RunBar(context)
        self._exporter = Exporter(self, context, lambda: self.report, self._current_reports)
        self._replay_menu = ReplayMenu(self, context)
        self._redraw_timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw_timer.timeout.connect(self._redraw)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        for title, icon_name, _, _ in self._pages:
            self.tabs.addTab(icon(f"mdi6.{icon_name}"), title)
        self.commands.add(self._commands())
        self._lay_out()
        self._connect()
        self._turn_page()

    @property
    def question(self) -> Question:
        return self._pages[self.tabs.currentIndex()][2]

    @property
    def report(self) -> Report | None:
        return self.question.report

    def _commands(self) -> list[Command]:
        def lab(name: str, text: str, run: Any, group: str, icon_name: str, **more: Any) -> Command:
            return Command(name, text, run, "Lab", group, icon=f"mdi6.{icon_name}", **more)

        experts_tip = "Let expert bots play each other and the standard bots, until it is clear whether they agree"
        return [
            *undo_commands(self.document.undo_stack),
            lab("lab-run", "Run", self.run, "run", "play", keys="Ctrl+R | Ctrl+Return"),
            lab("lab-cancel", "Cancel the run", self.cancel, "run", "stop", keys="Esc", enabled=self._is_running),
            lab(
                "lab-experts",
                "Try expert bots",
                self._try_experts,
                "run",
                "school-outline",
                tip=experts_tip,
                enabled=self._can_try_experts,
            ),
            *(
                lab(
                    f"lab-page-{index}",
                    title,
                    partial(self.tabs.setCurrentIndex, index),
                    "pages",
                    icon_name,
                    keys=f"Ctrl+{index + 1}",
                )
                for index, (title, icon_name, _, _) in enumerate(self._pages)
            ),
            lab("lab-pin", "Pin this revision", self.compare.pin, "pin", "pin-outline"),
            *self._exporter.commands(),
            lab("lab-cluster", "Play on a Dask cluster…", self._run_bar.choose_cluster, "cluster", "server-network"),
        ]

    def _lay_out(self) -> None:
        self.plan_form, self.plans, self.findings = PlanForm(self.document), PlanList(), FindingList()
        self.run_button = self._run_bar.run_button
        asking = QWidget()
        parts = self.plan_form, self._run_bar, self.plans, self.findings
        asking.setLayout(column(*self.questions, *parts, None, margin=10, spacing=10))
        scroller = scrolled(asking)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        panel = framed(column(scroller), "panel")
        panel.setFixedWidth(max(_PANEL_WIDTH, self.plan_form.minimumSizeHint().width() + 44))

        self.apply_button = button("Apply this change", self._apply_tuning, "mdi6.check", primary=True)
        self.suggest_button = button("Suggest a change", self._suggest_for_verdict, "mdi6.lightbulb-on-outline")
        self.banner = Banner(self.context, self.apply_button, self.suggest_button)
        self.map, self.charts = MapPanel(self.view), ChartGrid()
        self._placeholder = Placeholder()
        self._answers = QStackedWidget()
        self._answers.addWidget(self._placeholder)
        self._answers.addWidget(self.charts)
        self._answers.addWidget(self.suggest.list)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(self.map)
        self._splitter.addWidget(self._answers)
        self._splitter.splitterMoved.connect(self._remember_split)

        self._watch_button = button("Watch a game", self._offer_picks, "mdi6.play-outline")
        self._export_button = button("Export", self._offer_exports, "mdi6.tray-arrow-down")
        top = row(
            self.tabs, None, self.commands.button("lab-experts", text=True), self._watch_button, self._export_button
        )
        top.setContentsMargins(4, 2, 8, 2)
        answer = column(self.banner, self._splitter, spacing=0)
        answer.setStretch(1, 1)
        self.setLayout(column(framed(top, "panel"), self._start_strip, row(panel, answer, spacing=0), spacing=1))

    def _connect(self) -> None:
        self.tabs.currentChanged.connect(self._turn_page)
        for question in self.questions:
            question.changed.connect(self._answer_changed)
            question.run_asked.connect(self.run)
        self._start_strip.left.connect(lambda: self.start_from(None))
        self.banner.run_asked.connect(self.run)
        self._run_bar.run_asked.connect(self.run)
        self._run_bar.cancel_asked.connect(self.cancel)
        self.findings.chosen.connect(self._show_finding)
        self.findings.games_asked.connect(self._replay_menu.list_games)
        self.findings.aim_asked.connect(self.suggest_for)
        self.map.games_asked.connect(self._replay_menu.list_games)
        self.map.save_asked.connect(lambda: self._exporter.heat_map(self.map.heat))
        self.charts.picked.connect(self._mark_picked)
        self.charts.pointed.connect(self.map.point_at)
        self._replay_menu.fetched.connect(self.watch_asked)
        self._replay_menu.failed.connect(lambda message: self.question.fail(message))
        self.charts.save_asked.connect(self._exporter.chart)
        self.document.changed.connect(self._scenario_changed)
        self.document.undo_stack.indexChanged.connect(self._refresh_commands)
        self.context.theme_changed.connect(self._scenario_changed)

    def entered(self) -> None:
        self._turn_page()
        answer, question = self.fairness.answer, self.question
        was_quick = isinstance(answer, Simulation) and answer.finished and answer.seconds < _QUICK_SECONDS
        is_wanted = question.job is None or (question.is_stale and was_quick)
        if question is self.fairness and is_wanted and self.context.setting("gauge", True):
            self.run()

    def start_from(self, start: StartingPoint | None) -> None:
        self.start = start
        for question in self.questions:
            question.forget()
        self._start_strip.describe(start)
        self.map.show_position(start)
        self.tabs.setCurrentIndex(0)
        self.run()

    def left(self) -> None:
        self._replay_menu.cancel()

    def shut_down(self) -> None:
        self._redraw_timer.stop()
        self._replay_menu.cancel()
        for question in self.questions:
            if question.job:
                question.job.cancel()

    # Running

    def _is_running(self) -> bool:
        return self.question.is_running

    def run(self) -> None:
        try:
            if errors := errors_in(self.document.problems):
                raise DeckplanError(f"no game can start until this is mended in Design mode: {errors[0].message}")
            plan = self.plan_form.plan()
            if self.start is not None:
                plan = replace(plan, position=self.start.recording, viewer=self.start.viewer)
            self.question.start(self.question.study(plan), self._run_bar.scheduler)
        except DeckplanError as failure:
            self.question.fail(str(failure))

    def cancel(self) -> None:
        self.question.cancel()

    def _can_try_experts(self) -> bool:
        return isinstance(self.question.answer, Simulation) and not (self.question.is_running or self.question.is_stale)

    def _try_experts(self) -> None:
        if isinstance(answer := self.fairness.answer, Simulation):
            self.fairness.start(partial(checking_skill, answer), self._run_bar.scheduler)

    def _verdict(self) -> Verdict | None:
        answer = self.question.answer
        return verdict_on(answer) if isinstance(answer, Simulation) and self.start is None else None

    def _suggest_for_verdict(self) -> None:
        self.suggest_for(BALANCE, self._verdict())

    def suggest_for(self, aim: str, verdict: Verdict | None = None) -> None:
        if self.start is not None:
            self.start_from(None)
        self.suggest.aim_at(aim, verdict)
        self.tabs.setCurrentIndex(self.tabs.count() - 1)
        self.run()

    # Showing

    def _turn_page(self) -> None:
        for question in self.questions:
            question.setVisible(question is self.question and question.layout() is not None)
        self.map.setVisible(self._pages[self.tabs.currentIndex()][3])
        share = self.context.setting(self._split_key(), self.question.map_share, lambda share: 0 < share < 1)
        self._splitter.setSizes([round(10_000 * share), round(10_000 * (1 - share))])
        self.set_hint(self.question.hint)
        self.question.refresh()
        self.plan_form.refresh()
        self.plan_form.ask_amount(self.question.usual_amount)
        self.view.set_tool(self.suggest.lock_tool if self.question is self.suggest else self.map.pick_tool)
        self._redraw()

    def _split_key(self) -> str:
        return f"layout/analyse-{self.tabs.currentIndex()}"

    def _remember_split(self) -> None:
        self.context.settings.setValue(self._split_key(), self.map.width() / self._splitter.width())

    def _scenario_changed(self) -> None:
        if self.isVisible():  # otherwise `entered` will see to it, and editing is spared the work
            self._turn_page()

    def _refresh_commands(self) -> None:
        if self.isVisible():
            self.commands.refresh()

    def _answer_changed(self) -> None:
        """While games come in, the charts follow a few times a second."""
        if self.sender() is not self.question or not self.isVisible():
            return
        job = self.question.job
        if not (job and job.running and job.result):
            self._redraw()
        elif not self._redraw_timer.isActive():
            self._redraw_timer.start()

    def _redraw(self) -> None:
        self._redraw_timer.stop()
        question, report, theme = self.question, self.report, self.context.theme
        answer, running = question.answer, question.is_running
        is_applied = question.is_applied
        stale = question.is_stale and not is_applied
        self.banner.show_question(question, stale=stale)
        self.plans.set_plans(report.plans if report else (), theme, stale=stale)
        self.findings.set_findings(question.findings, report.basis if report else "", theme, stale=stale)
        self.map.set_report(self.document.scenario, report, theme, stale=stale)
        self._placeholder.describe(self._pages[self.tabs.currentIndex()][1], question.blurb, theme)
        # Chosen once: hiding the list even for a moment moves the focus to a card, which asks for a redraw.
        answers = self.suggest.list if question is self.suggest else self.charts
        self._answers.setCurrentWidget(answers if report else self._placeholder)
        if question is self.suggest and report:
            self.suggest.show_answer()
        verdict = self._verdict()
        self.suggest_button.setVisible(verdict is not None and not verdict.is_fair and not running)
        self.charts.set_figures(report.figures if report else (), theme, stale=stale, final=not running)
        self.apply_button.setVisible(isinstance(answer, Tuning) and answer.finished and bool(answer.changes))
        self.apply_button.setText("Applied" if is_applied else "Apply this change")
        self.apply_button.setEnabled(not question.is_stale)
        self._watch_button.setEnabled(bool(report and report.picks))
        self._export_button.setEnabled(report is not None)
        self._run_bar.show_question(question)
        self.commands.refresh()

    def _show_finding(self, finding: Finding) -> None:
        if finding.places and not self.map.isVisible():
            self.tabs.setCurrentIndex(0)
        self.map.choose(finding.figure)
        self.charts.reveal(finding.figure)
        self.view.show_places(finding.places)

    # From a figure to a game

    def _mark_picked(self, mark: Mark, where: QPoint) -> None:
        self.view.show_places(mark.places)
        if mark.games:
            can_use = mark.values and (
                self._mean_the_same(mark.values) if self.question.is_stale else not mark.is_present
            )
            self._replay_menu.list_games(mark.games, where, partial(self._use_values, mark.values) if can_use else None)

    def _offer_picks(self) -> None:
        if self.report:
            self._replay_menu.list_picks(self.report.picks, _below(self._watch_button))

    # Changing the scenario

    def _mean_the_same(self, values: Mapping[str, Any]) -> bool:
        """As when they were tried. A path counts places in lists, and an edit may have moved or removed those."""
        assert self.report is not None
        try:
            then, now = (with_values(each, values) for each in (self.report.trial.scenario, self.document.scenario))
        except DeckplanError:
            return False
        return all(lever_title(then, path) == lever_title(now, path) for path in values)

    def _use_values(self, values: Mapping[str, Any]) -> None:
        scenario = self.document.scenario
        try:
            changed = with_values(scenario, values)
        except DeckplanError as failure:
            self.question.fail(str(failure))
            return
        new = {path: value for path, value in values.items() if value != present_value(scenario, path)}
        what = ", ".join(f"“{lever_title(scenario, path)}” to {value_text(value)}" for path, value in new.items())
        longer = lengthening(scenario, changed, values)
        if new and self.document.edit(changed, f"Set {what}"):
            self.context.say(f"Set {what}{f', so {longer}' if longer else ''}. Edit > Undo takes it back.")

    def _apply_tuning(self) -> None:
        if isinstance(answer := self.question.answer, Tuning):
            self._use_values(answer.values)  # not only the changes: a turn limit that was held must not grow

    # Exports

    def _offer_exports(self) -> None:
        menu = popup_menu(self, [], *(entry for entry in self.commands if entry[0].group == "export"))
        menu.popup(_below(self._export_button))

    def _current_reports(self) -> list[Report]:
        """This answer, and every other that is up to date."""
        wanted = [question for question in self.questions if question is self.question or not question.is_stale]
        return [question.report for question in wanted if question.report]


PART = AnalyseMode
