"""The Generate dialog: choices on the left, and a gallery that fills as the bots balance each candidate."""

from collections import deque
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from designer.base.context import Context
from designer.base.widgets import button, clear, column, framed, label, row, scrolled, set_role
from designer.canvas.renderer import renderer_for
from designer.generate.request_form import RequestForm
from designer.lab.runner import Job, Runner
from designer.packs.balance import balance_bar
from designer.printing.picture_list import PictureList
from engine.analysis.studies.generate import Generated, Request, generating
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.stages import mission_of
from engine.core.text import as_sentence
from engine.games import game_of

CANDIDATES = 6
_FORM_WIDTH, _DETAILS_WIDTH = 270, 310
_PICTURE = QSize(258, 158)
_PROGRESS_STEPS = 100


class GenerateDialog(QDialog):
    """Closing it stops the work, but keeps the candidates for when it is opened again."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate a scenario")
        self.context = context
        self.candidates: list[tuple[Scenario, Generated]] = []
        self.job: Job | None = None
        self._waiting: deque[Request] = deque()
        self.form = RequestForm(context)
        self._start = button("Generate", self._begin, "mdi6.auto-fix", primary=True)
        self._start.setDefault(True)
        self._stop = button("Stop", self._halt, "mdi6.stop")
        choices = framed(column(self.form, self._start, self._stop, None, margin=12, spacing=10), "card")
        choices.setFixedWidth(_FORM_WIDTH)

        self.gallery = PictureList(_PICTURE, "Candidates")
        self.gallery.chosen.connect(self._show_details)
        self.gallery.doubleClicked.connect(lambda: self._open("design"))
        self._details = column(label("Choose what you would like, and press Generate.", "muted", wrap=True), spacing=8)
        editing = button("Open", partial(self._open, "design"), "mdi6.pencil-outline", primary=True)
        self._opening = framed(row(editing, button("Play", partial(self._open, "playtest"), "mdi6.play")))
        self._opening.hide()
        details = scrolled(framed(column(self._details, None)))
        side = framed(column(details, self._opening, margin=12, spacing=10), "card")
        side.setFixedWidth(_DETAILS_WIDTH)

        self.status = label("", "muted", wrap=True)
        self._progress = QProgressBar(maximum=CANDIDATES * _PROGRESS_STEPS, textVisible=False)
        self._progress.setFixedWidth(_FORM_WIDTH)
        foot = row(self._progress, self.status, button("Close", self.reject), spacing=10)
        foot.setStretchFactor(self.status, 1)
        whole = column(row(choices, self.gallery, side, spacing=10), foot, margin=14, spacing=10)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.resize(1220, 660)
        self._show_working(False)
        self.finished.connect(self._halt)
        context.theme_changed.connect(self._fill)

    def _say(self, text: str, *, bad: bool = False) -> None:
        self.status.setText(text)
        set_role(self.status, "error" if bad else "muted")

    def _show_working(self, is_working: bool) -> None:
        self._start.setVisible(not is_working)
        self._stop.setVisible(is_working)
        self._progress.setVisible(is_working)
        self.form.setEnabled(not is_working)

    def _begin(self) -> None:
        try:
            first = self.form.request()
        except DeckplanError as failure:
            self._say(str(failure), bad=True)
            return
        self._waiting = deque(replace(first, seed=first.seed + number) for number in range(CANDIDATES))
        self._show_working(True)
        self._next()

    def _next(self) -> None:
        if not self._waiting:
            self._halt()
            return
        request = self._waiting.popleft()
        self.form.seed.setValue(request.seed + 1)
        self.job = self.context.service(Runner).start(partial(generating, request))
        self.job.progressed.connect(self._show_progress)
        self.job.finished.connect(self._add)
        self.job.failed.connect(self._fail)
        self._show_progress(Generated(request=request))

    def _show_progress(self, answer: Generated) -> None:
        number = CANDIDATES - len(self._waiting)
        self._progress.setValue(round((number - 1 + answer.progress) * _PROGRESS_STEPS))
        self._say(f"The bots are balancing candidate {number} of {CANDIDATES}: {answer.games:,} games so far.")

    def _halt(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None
        self._show_working(False)
        self._say("Generate again to add more." if self.candidates else "")

    def _fail(self, message: str) -> None:
        self._halt()
        self._say(as_sentence(message), bad=True)

    def _add(self, answer: Generated) -> None:
        if answer.scenario:
            self.candidates.append((answer.scenario, answer))
            self._fill()
            if len(self._waiting) == CANDIDATES - 1:  # the first of a new lot
                self.gallery.setCurrentIndex(self.gallery.model().index(len(self.candidates) - 1, 0))
        self._next()

    def _fill(self) -> None:
        captions = [f"{scenario.title}  ·  {answer.rate.value:.0%}" for scenario, answer in self.candidates]
        self.gallery.fill(captions, self._picture, self.gallery.current)

    def _picture(self, number: int, size: QSize) -> QImage:
        return renderer_for(self.candidates[number][0], self.context.theme).picture(size)

    def _show_details(self, number: int) -> None:
        scenario, answer = self.candidates[number]
        game, mission = game_of(scenario), mission_of(scenario)
        wins, bar = {game.winner_id(winner): count for winner, count in enumerate(answer.summary.wins)}, label()
        bar.setPixmap(balance_bar(game, wins, self.context.theme, _DETAILS_WIDTH - 44, self.devicePixelRatioF()))
        clear(self._details)
        add = self._details.addWidget
        add(label(scenario.title, "title", wrap=True))
        add(label(f"{game.title}  ·  {answer.request.size}  ·  seed {answer.request.seed}", "muted"))
        add(label(scenario.summary, wrap=True))
        add(label("Balance", "heading"))
        add(bar)
        add(label(answer.sentence, wrap=True))
        add(label("Objectives", "heading"))
        lines = [f"{count}. {scenario.titled(stage).sentence()}." for count, stage in enumerate(mission.stages, 1)]
        lines += [f"{proviso.sentence()}." for proviso in mission.throughout]
        lines += [game.sentence(scenario, trigger) for trigger in mission.objectives]
        add(label("\n".join(lines), wrap=True))
        add(label("Briefing", "heading"))
        add(label(next(text for _side, text in dict(scenario)["briefing"]), wrap=True))
        self._opening.show()

    def _open(self, mode: str) -> None:
        self.accept()
        self.context.draft_asked.emit(self.candidates[self.gallery.current][0], mode)
