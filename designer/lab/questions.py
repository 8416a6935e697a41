"""The questions that Analyse mode answers. Each has its own options, its own games under way and its own report."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from designer.base import dialogs
from designer.base.context import Context
from designer.base.document import Document
from designer.base.widgets import button, column, icon_button, label, row
from designer.lab.experts import ExpertGames
from designer.lab.fields import field, target_fields
from designer.lab.lever_list import LeverList
from designer.lab.revisions import Revision, pin, revisions, told_apart
from designer.lab.runner import Job, Runner
from engine.analysis.findings.model import Finding, Report
from engine.analysis.findings.reports import report_of
from engine.analysis.findings.verdict import verdict_on
from engine.analysis.running.batch import Plan, Sample
from engine.analysis.running.trial import without_words
from engine.analysis.running.workers import Workers
from engine.analysis.studies.compare import comparing
from engine.analysis.studies.simulate import Simulation, simulating
from engine.analysis.studies.study import Answer, Study
from engine.analysis.studies.sweep import sweeping
from engine.analysis.studies.target import Target
from engine.analysis.studies.tune import Tuning, tuning
from engine.analysis.studies.what_matters import weighing
from engine.core.errors import DeckplanError, FileError
from engine.core.text import capital
from engine.formats.files import delete_file
from engine.formats.native.scenario_file import read_scenario

Asked = Callable[[Workers], Study[Any]]

_OTHER_BOTS_KEPT = 4


class Question(QWidget):
    """The widget is the question's options. `blurb` is shown until there is an answer."""

    title = ""
    blurb = ""
    verb = ""
    hint = "Point at a bar or a place for its figures. Click it to list its games, and watch one."
    # How much of the answer's width the map gets at first, where it is shown.
    map_share = 0.63
    # How much it plays unless the user says otherwise. None if he has no say.
    usual_amount: str | None = f"{Plan.games:,} games"

    changed = Signal()
    run_asked = Signal()

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__()
        self.context, self.document = context, document
        self.job: Job | None = None
        self.answer: Answer | None = None
        self.fault = ""
        self._report: Report | None = None
        self._began = 0.0
        self._lay_out()

    def _lay_out(self) -> None:
        pass

    def refresh(self) -> None:
        """The question has come to the front, or the scenario has changed."""

    def study(self, plan: Plan) -> Asked:
        """Raises DeckplanError for invalid options."""
        raise NotImplementedError

    @property
    def report(self) -> Report | None:
        if self._report is None and self.answer is not None and self.answer.games:
            self._report = report_of(self.answer)
        return self._report

    @property
    def findings(self) -> Sequence[Finding]:
        return self.report.findings if self.report else ()

    @property
    def is_applied(self) -> bool:
        """Whether the scenario has changed only by taking what the answer offers."""
        return False

    @property
    def is_running(self) -> bool:
        return self.job is not None and self.job.running

    @property
    def is_stale(self) -> bool:
        report = self.report
        return report is not None and without_words(report.trial.scenario) != without_words(self.document.scenario)

    def start(self, study: Asked, scheduler: str | None) -> None:
        self.cancel()
        self.job = self.context.service(Runner).start(study, scheduler=scheduler)
        self.job.progressed.connect(self._take)
        self.job.finished.connect(self._take)
        self.job.failed.connect(self.fail)
        self.fault, self._began = "", time.monotonic()
        self.changed.emit()

    def time_left(self) -> str:
        """For the end of the progress bar's text, once there is enough to go by."""
        spent, done = time.monotonic() - self._began, self.job.result.progress if self.job and self.job.result else 0
        if spent < 3 or not done:
            return ""
        left = spent * (1 - done) / done
        return f", {left / 60:.0f} min left" if left > 90 else f", {left:.0f} s left"

    def cancel(self) -> None:
        """What has been played is kept."""
        if self.job and self.job.running:
            self.job.cancel()
            self._take(self.job.result)

    def forget(self) -> None:
        self.cancel()
        self.job = self.answer = self._report = None
        self.fault = ""

    def fail(self, message: str) -> None:
        self.fault = capital(message.rstrip(".")) + "."
        self.changed.emit()

    def _take(self, answer: Answer | None) -> None:
        """The last answer stays until a new one has games."""
        if answer is not None and answer.games:
            self.answer, self._report = answer, None
        self.changed.emit()


class Fairness(Question):
    title = "Is it fair?"
    blurb = "Bots play your scenario many times. You see who wins, why, and where on the map it happens."
    verb = "Run"
    usual_amount = "±2 points"  # the gauge's own games, so that the two give one verdict

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__(context, document)
        self._experts = context.service(ExpertGames)
        self._experts.changed.connect(self._add_experts)

    def _add_experts(self) -> None:
        if isinstance(self.answer, Simulation) and self._with_experts(self.answer).other_bots != self.answer.other_bots:
            self._take(self.answer)

    def _with_experts(self, answer: Simulation) -> Simulation:
        """For each pairing of bots, the most games that either this page or the gauge has played."""
        samples = {sample.trial.bots: sample for sample in answer.other_bots}
        for sample in self._experts.beside(answer.trial):
            samples[sample.trial.bots] = max(
                samples.get(sample.trial.bots, sample), sample, key=lambda s: s.summary.games
            )
        return replace(answer, other_bots=tuple(samples.values()))

    def _take(self, answer: Answer | None) -> None:
        if isinstance(answer, Simulation):
            answer = self._with_experts(answer)
        super()._take(answer)
        if isinstance(answer, Simulation) and verdict_on(answer).range:
            self._experts.remember(answer)

    def study(self, plan: Plan) -> Asked:
        scenario = self.document.scenario
        others = self._with_other_bots(plan)
        return lambda workers: (replace(a, other_bots=others) for a in simulating(scenario, plan, workers))

    def _with_other_bots(self, plan: Plan) -> tuple[Sample, ...]:
        """Earlier runs of this scenario show whether its result hangs on the bots."""
        if not isinstance(self.answer, Simulation) or self.is_stale:
            return ()
        samples = {sample.trial.bots: sample for sample in (*self.answer.other_bots, self.answer.sample)}
        return tuple(sample for bots, sample in samples.items() if bots != plan.bots)[-_OTHER_BOTS_KEPT:]


class WhatMatters(Question):
    title = "What matters?"
    blurb = (
        "Takes away each part, piece, trigger and rule in turn, and forbids the bots each tactic in turn, "
        "then ranks them by how far the result moves."
    )
    verb = "Rank"
    map_share = 0.5

    def _lay_out(self) -> None:
        self._parts, self._restrictions = QCheckBox("Take away each part and rule"), QCheckBox("Forbid each tactic")
        for box in (self._parts, self._restrictions):
            box.setChecked(True)
        self.setLayout(column(self._parts, self._restrictions))

    def study(self, plan: Plan) -> Asked:
        parts, restrictions = self._parts.isChecked(), self._restrictions.isChecked()
        return partial(weighing, self.document.scenario, plan, parts=parts, restrictions=restrictions)


class Compare(Question):
    title = "Compare"
    blurb = (
        "Did a change help? Pin the scenario, edit it, and come back: both are played with the same dice, "
        "and you are told whether the difference is more than luck."
    )
    verb = "Compare"

    def _lay_out(self) -> None:
        self._files: list[Revision] = []
        self._revisions: list[Revision] = []
        self.other = field(QComboBox(), "Compare with")
        self.other.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._unpin = icon_button("mdi6.pin-off-outline", "Forget this pinned revision", self._forget)
        self.other.currentIndexChanged.connect(self._offer_unpin)
        buttons = row(button("Pin as it is now", self.pin, "mdi6.pin-outline"), button("A file…", self._pick_file))
        self.setLayout(column(label("Compare the scenario (B) with (A)"), row(self.other, self._unpin), buttons))
        self._is_chosen = False
        self.other.activated.connect(self._keep_choice)

    def _keep_choice(self) -> None:
        self._is_chosen = True

    def _chosen(self) -> Revision | None:
        return self._revisions[self.other.currentIndex()] if self.other.currentIndex() >= 0 else None

    def _offer_unpin(self) -> None:
        self._unpin.setVisible(bool((chosen := self._chosen()) and chosen.pin))

    def refresh(self) -> None:
        was = self.other.currentText() if self._is_chosen else ""
        self.other.clear()
        self._revisions = told_apart(revisions(self.context, self.document) + self._files)
        self.other.addItems([capital(revision.name) for revision in self._revisions])
        self.other.setCurrentIndex(max(0, self.other.findText(was)))
        self._offer_unpin()

    def pin(self) -> None:
        try:
            pin(self.context, self.document)
        except FileError as failure:
            dialogs.tell(self, "The revision could not be pinned.", failure)
            return
        self._is_chosen = False
        self.refresh()
        self.context.say("Pinned. Edit the scenario, then compare it with this revision.")

    def _forget(self) -> None:
        chosen = self._chosen()
        if chosen and chosen.pin and dialogs.ask(self, f"Forget {chosen.name}?", "This cannot be undone.", ["Forget"]):
            try:
                delete_file(chosen.pin)
            except DeckplanError as failure:
                dialogs.tell(self, "The revision is still pinned.", failure)
            self.refresh()

    def _pick_file(self) -> None:
        for path in dialogs.files_to_open(self, self.context, "Compare with", "Scenarios (*.json);;All files (*)")[:1]:
            self._files.append(Revision(f"the file {path.name}", partial(read_scenario, path)))
            self.refresh()
            self.other.setCurrentIndex(self.other.count() - 1)
            self._keep_choice()

    def study(self, plan: Plan) -> Asked:
        if (other := self._chosen()) is None:
            raise DeckplanError("there is nothing to compare with yet; pin a revision or pick a file")
        names = other.name, "the scenario as it is now"
        return partial(comparing, other.load(), self.document.scenario, plan, names=names)


class Sweep(Question):
    title = "Sweep"
    blurb = "What if? Tries a range of one value and draws a curve, or of two values and draws a grid."
    verb = "Sweep"

    def _lay_out(self) -> None:
        self.levers = LeverList(self.document, at_first=1, most=2)
        self.levers.entered.connect(self.run_asked)
        self.setLayout(column(self.levers))

    def refresh(self) -> None:
        self.levers.refresh()

    def study(self, plan: Plan) -> Asked:
        return partial(sweeping, self.document.scenario, self.levers.levers(), plan)


class Tune(Question):
    title = "Tune"
    blurb = (
        "Say what win rate you want, and which values may change. Deckplan finds the smallest change that comes "
        "closest, checks it on fresh games, and lets you apply it."
    )
    verb = "Tune"

    def _lay_out(self) -> None:
        self.target, self.ignores_draws = target_fields()
        self.levers = LeverList(self.document, at_first=2, most=4)  # one alone is often too coarse
        self.levers.entered.connect(self.run_asked)
        aim = row(label(f"Aim: {self.document.game.sides[0].wins}"), self.target, None)
        self.setLayout(column(aim, self.ignores_draws, label("These may change:", "muted"), self.levers))

    def refresh(self) -> None:
        self.levers.refresh()

    @property
    def is_applied(self) -> bool:
        answer = self.answer
        if not isinstance(answer, Tuning) or not answer.changes:
            return False
        return without_words(answer.scenario) == without_words(self.document.scenario)

    def study(self, plan: Plan) -> Asked:
        target = Target(self.target.value() / 100, self.ignores_draws.isChecked())
        return partial(tuning, self.document.scenario, self.levers.levers(), target, plan)
