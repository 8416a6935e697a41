"""The live gauge in the status bar: who wins the scenario as it is now, and what the last edit did to that."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.document import Document
from designer.base.widgets import icon_button, plain_tip, row
from designer.lab.experts import ExpertGames
from designer.lab.runner import Job, Runner
from designer.lab.shares import paint_shares, shares_tip
from engine.analysis.findings.verdict import Verdict, doubt_about, unplayed_text, verdict_on
from engine.analysis.findings.wording import (
    basis,
    bots_text,
    counted,
    percent,
    plus_minus,
    points_with_span,
    side_title,
    signed,
    with_span,
)
from engine.analysis.running.batch import Plan, Sample
from engine.analysis.running.trial import without_words
from engine.analysis.statistics import Difference, is_enough
from engine.analysis.studies.simulate import Simulation, checking_skill, gauging
from engine.core.problems import errors_in
from engine.core.runtime.state import DRAW

PLAN = Plan(precision=0.02)

_MOST_WIDTH, _BAR_WIDTH, _GAP, _BUTTON = 620, 76, 8, 24
# An estimate from fewer games only flickers.
_FIRST_ESTIMATE = 20
_SETTLED = 200
# A tab that has just come to the front paints first.
_AFTER_OPENING_MS = 300
# Edits that follow one another this quickly start no games.
_AFTER_EDIT_MS = 30
# The experts begin when the figure has stood this long, and stop at the latest after their patience.
_PAUSE_MS, _EXPERTS_PATIENCE_MS = 1500, 600_000
_REPAINT_MS = 120
# The interpreted engine would keep every core busy for minutes after each edit.
_PATIENCE_MS = 30_000
_REMEMBERED = 24


class Gauge(QWidget):
    """`sample` is what it shows, which is `stale` unless it is of the document's present scenario."""

    clicked = Signal()
    suggest_asked = Signal(object)  # Verdict

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.document: Document[Any] | None = None
        self.sample: Sample | None = None
        self.stale = False
        self.job: Job | None = None
        self.experts_job: Job | None = None
        self._experts = context.service(ExpertGames)
        self._experts.changed.connect(self._show)
        self._before: Sample | None = None
        self._fault = ""
        # Finished samples, so that an undo or a change of tab costs no games.
        self._known: list[Sample] = []
        self._start_timer = QTimer(self, singleShot=True)
        self._start_timer.timeout.connect(self._start)
        self._repaint_timer = QTimer(self, singleShot=True, interval=_REPAINT_MS)
        self._repaint_timer.timeout.connect(self._show)
        self._patience_timer = QTimer(self, singleShot=True)
        self._patience_timer.timeout.connect(self._give_up)
        self._pause_timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause_timer.timeout.connect(self._start_experts)
        self.suggest_button = icon_button("mdi6.lightbulb-on-outline", "Suggest what to change", self._ask_suggest)
        self.suggest_button.setFixedSize(_BUTTON, _BUTTON)
        self.setLayout(row(None, self.suggest_button))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.hide()
        context.theme_changed.connect(self.update)
        context.service(Runner).closing.connect(lambda: self.follow(None))

    def is_on(self) -> bool:
        return self.context.setting("gauge", True)

    def commands(self) -> list[Command]:
        tip = "Let bots play the scenario in the background after each edit, and show who wins in the status bar"
        return [Command("gauge", "Live balance gauge", self._flip, "View", "gauge", tip=tip, checked=self.is_on)]

    def _flip(self) -> None:
        self.context.settings.setValue("gauge", not self.is_on())
        self.follow(self.document)

    def follow(self, document: Document[Any] | None) -> None:
        self._stop()
        if self.document is not None:
            self.document.changed.disconnect(self._edited)
            self.document.checked.disconnect(self._look_for_errors)
        self.document, self.sample, self._before, self.stale, self._fault = document, None, None, False, ""
        if document is not None:
            document.changed.connect(self._edited)
            document.checked.connect(self._look_for_errors)
            self._start_timer.start(_AFTER_OPENING_MS)
        self._show()

    @property
    def change(self) -> Difference | None:
        """In the first side's share since before the edit, over the same seeds."""
        return self.sample.difference_from(self._before) if self.sample and self._before and not self.stale else None

    @property
    def verdict(self) -> Verdict | None:
        if self.sample is None or self.stale or self._fault:
            return None
        return verdict_on(Simulation(self.sample, other_bots=self._experts.beside(self.sample.trial)))

    def _ask_suggest(self) -> None:
        self.suggest_asked.emit(self.verdict)

    def _is_current(self, sample: Sample | None) -> bool:
        if sample is None or self.document is None:
            return False
        return without_words(sample.trial.scenario) == without_words(self.document.scenario)

    def _stop(self) -> None:
        for timer in (self._start_timer, self._patience_timer, self._pause_timer):
            timer.stop()
        for job in (self.job, self.experts_job):
            if job:
                job.cancel()
        self.job = self.experts_job = None

    def _edited(self) -> None:
        if not self.stale and self._is_current(self.sample):  # only words have changed
            return
        self._stop()
        if not self.stale and self.sample and (self.sample.summary.games >= _SETTLED or not self._before):
            self._before = self.sample
        self.stale, self._fault = self.sample is not None, ""
        self._start_timer.start(_AFTER_EDIT_MS)
        self._show()

    def _look_for_errors(self) -> None:
        """The games do not wait for the document's check. Their workers refuse a scenario that cannot be played."""
        if self.document and (errors := errors_in(self.document.problems)):
            self._failed(errors[0].message)

    def _start(self) -> None:
        if self.document is None or self.job or not self.is_on() or (self.sample and not self.stale):
            return
        scenario = self.document.scenario
        if known := next(filter(self._is_current, self._known), None):
            self.sample, self.stale = known, False
            self._pause_timer.start()
            self._show()
        else:
            before = self._before.trial.scenario if self._before else None
            self.job = self.context.service(Runner).start(partial(gauging, scenario, before, PLAN))
            self.job.progressed.connect(self._take)
            self.job.finished.connect(self._take)
            self.job.failed.connect(self._failed)
            self._patience_timer.start(_PATIENCE_MS)

    def _start_experts(self) -> None:
        if self.sample is None or doubt_about(self.sample.trial.game, self.sample.summary):
            return
        simulation = Simulation(self.sample, other_bots=self._experts.beside(self.sample.trial))
        self.experts_job = self.context.service(Runner).start(partial(checking_skill, simulation), idle=True)
        self.experts_job.progressed.connect(self._experts.remember)
        self.experts_job.finished.connect(self._experts.remember)
        for ended in (self.experts_job.finished, self.experts_job.failed):
            ended.connect(self._give_up)
        self._patience_timer.start(_EXPERTS_PATIENCE_MS)
        self._show()

    def _take(self, simulation: Simulation) -> None:
        if simulation.games < _FIRST_ESTIMATE:
            return
        if simulation.summary.is_unplayed:
            self.sample = self._before = None
            self.stale = False
            self._failed(unplayed_text(simulation.trial.game))
            return
        is_first = self.stale or self.sample is None
        self.sample, self.stale = simulation.sample, False
        if simulation.finished:
            self._stop()
            self._known = [simulation.sample, *self._known[: _REMEMBERED - 1]]
            self._pause_timer.start()
        if is_first or simulation.finished:
            self._show()
        elif not self._repaint_timer.isActive():
            self._repaint_timer.start()

    def _give_up(self) -> None:
        if self.sample and not self.stale:
            self._stop()
            self._show()
        else:
            self._failed("its games are too slow for a live figure; play them in Analyse mode")

    def _failed(self, message: str) -> None:
        self._stop()
        self._fault = message
        self._show()

    def words(self) -> list[tuple[str, str]]:
        """The gauge's text, in pieces, each with its colour."""
        theme = self.context.theme
        if self._fault or self.sample is None:
            return [("Balance: cannot be measured" if self._fault else "Balance: playing…", theme.muted)]
        game, summary, pieces = self.sample.trial.game, self.sample.summary, []
        verdict = self.verdict
        if verdict and doubt_about(game, summary):
            return [(verdict.brief, theme.warning)]
        for winner in (0, 1):
            text = f"{side_title(game, winner)} {percent(summary.rate(winner).value)}"
            pieces.append((text, theme.muted if self.stale else theme.sides[winner]))
        if verdict is None:
            return [*pieces, ("out of date", theme.warning)]
        if summary.rate(DRAW).value >= 0.005:
            pieces.append((f"Draw {percent(summary.rate(DRAW).value)}", theme.muted))
        pieces.append((plus_minus(summary.margin), theme.muted))
        if verdict.range and (self.experts_job or verdict.experts_agree is not None):
            low, high = verdict.range  # of the first side's share, so it stands beside that
            going_on = "…" if self.experts_job else ""
            span = "the same with more" if percent(low) == percent(high) else f"{percent(low)[:-1]}–{percent(high)} by"
            pieces.insert(1, (f"({span} skill{going_on})", theme.muted))
        elif not self.job:
            pieces.append(("checking skill…" if self.experts_job else "skill not checked", theme.muted))
        if (change := self.change) and change.is_clear():
            arrow = "▲" if change.value > 0 else "▼"
            pieces.insert(1, (f"{arrow} {signed(change.value, int(abs(change.value) < 0.01))}", theme.text))
        elif change and is_enough(change.games, change.margin, finished=self.job is None):
            pieces.append(("no clear change", theme.muted))
        if self.job:  # the word would flicker
            return pieces
        return [(verdict.brief, {"good": theme.good, "warning": theme.warning, "": theme.text}[verdict.tone]), *pieces]

    def _widths(self, pieces: list[tuple[str, str]]) -> list[int]:
        return [self.fontMetrics().horizontalAdvance(text) + _GAP for text, _ in pieces]

    def words_within(self, room: float) -> list[tuple[str, str]]:
        """The verdict shrinks to its word before a figure is left out. The tooltip has the rest."""
        pieces, verdict = self.words(), self.verdict
        if verdict and sum(self._widths(pieces)) > room:
            pieces = [(verdict.word if text == verdict.brief else text, colour) for text, colour in pieces]
        while sum(self._widths(pieces)) > room and len(pieces) > 1:
            pieces.pop()
        return pieces

    def _tip(self) -> str:
        lines = [f"No figure for the scenario as it is now: {self._fault}"] if self._fault else []
        if self.sample and not self._fault:
            trial, summary = self.sample.trial, self.sample.summary
            lines += ["From before your edit. New games are being played."] if self.stale else []
            lines += [verdict.text] if (verdict := self.verdict) else []
            lines += [shares_tip(trial.game, summary), basis(trial, counted(summary.games, "game"))]
            for other in self._experts.beside(trial):
                rate = other.summary.rate(0)
                share = f"{trial.game.sides[0].wins} {with_span(rate)} of {counted(rate.games, 'game')}"
                lines.append(f"With {bots_text(other.trial)}, {share}.")
            if change := self.change:
                luck = "" if change.is_clear() else ", which may be luck"
                lines.append(f"Since before your edit: {trial.game.sides[0].title} {points_with_span(change)}{luck}.")
        return "\n".join([*lines, "Click to analyse. The View menu switches this gauge off."])

    def _show(self) -> None:
        self.suggest_button.setVisible(bool((verdict := self.verdict) and not verdict.is_fair and not self.job))
        self.setToolTip(plain_tip(self._tip()))
        self.setAccessibleName(" ".join(text for text, _ in self.words()))
        self.setVisible(self.document is not None and self.is_on() and self.parentWidget() is not None)
        self.update()

    def sizeHint(self) -> QSize:
        """Always the same, so that the bar stays put while the figures change."""
        return QSize(_MOST_WIDTH, max(_BUTTON, self.fontMetrics().height() + 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        sample = None if self._fault else self.sample
        summary = sample.summary if sample and not doubt_about(sample.trial.game, sample.summary) else None
        with QPainter(self) as painter:
            bar = QRectF(self.width() - _BAR_WIDTH - _BUTTON - 4, self.height() / 2 - 5, _BAR_WIDTH, 10)
            paint_shares(painter, bar, summary, self.context.theme, stale=self.stale)
            if (verdict := self.verdict) and verdict.range:
                low, high = (bar.left() + bar.width() * end for end in verdict.range)
                painter.fillRect(QRectF(low, bar.bottom() + 1, max(1, high - low), 2), QColor(self.context.theme.text))
            pieces = self.words_within(bar.left())
            widths = self._widths(pieces)
            left = bar.left() - sum(widths)
            for (text, colour), width in zip(pieces, widths, strict=True):
                painter.setPen(QColor(colour))
                painter.drawText(QRectF(left, 0, width, self.height()), Qt.AlignmentFlag.AlignVCenter, text)
                left += width

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()
