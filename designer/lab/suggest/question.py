"""Suggest's options, and what its page shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout

from designer.base.context import Context
from designer.base.document import Document
from designer.base.home import saved_box
from designer.base.widgets import button, column, label, row
from designer.canvas.renderer import renderer_for
from designer.canvas.view import MapView
from designer.lab.fields import field, target_fields
from designer.lab.questions import Asked, Question
from designer.lab.suggest.cards import SuggestionList
from designer.lab.suggest.ghosts import GhostOverlay
from designer.lab.suggest.locks import Locks, LockTool
from engine import api
from engine.analysis.findings.model import Finding
from engine.analysis.findings.verdict import Verdict
from engine.analysis.findings.wording import counted
from engine.analysis.quality.measures import AIMS
from engine.analysis.running.batch import Plan
from engine.analysis.running.trial import with_words_of, without_words
from engine.analysis.studies.suggest.study import Suggestion, Suggestions, suggesting
from engine.analysis.studies.suggest.wish import BALANCE, SECONDS, Wish, kinds_of
from engine.analysis.studies.target import Target
from engine.core.model import Scenario

# How many times the usual games and seconds each search gets.
_EFFORTS = {"Search for a minute": 1, "Search for 5 minutes": 5, "Search for 20 minutes": 20}


class Suggest(Question):
    title = "Suggest"
    blurb = (
        "Bots play hundreds of small edits of your scenario, and you are offered the few that work. "
        "Click or drag on the map to lock what must stay as it is."
    )
    verb = "Suggest"
    hint = "Click a suggestion to see it on the map. Click or drag on the map to lock places."
    map_share = 0.6
    usual_amount = None

    def __init__(self, context: Context, document: Document[Any], view: MapView) -> None:
        self.locks = Locks(context, document)
        super().__init__(context, document)
        self._view = view
        self._chosen: list[str] = []
        self.lock_tool = LockTool(view, self.locks, self.refresh)
        document.file_changed.connect(self._keep_locks)
        self.list = SuggestionList()
        self.list.chosen.connect(self._choose)
        self.list.apply_asked.connect(self._apply)

    def _lay_out(self) -> None:
        self.aim = field(QComboBox(), "Aim")
        self.aim.addItem("A win rate", BALANCE)
        for aim in AIMS.values():
            self.aim.addItem(aim.title, aim.id)
        self.target, self.ignores_draws = target_fields()
        self.kinds = {kind.id: QCheckBox(kind.title) for kind in kinds_of(self.document.scenario)}
        grid = QGridLayout()
        grid.setSpacing(2)
        for index, (kind, box) in enumerate(self.kinds.items()):
            box.setChecked(kind not in self.locks.kinds)
            box.toggled.connect(self._keep_locks)
            grid.addWidget(box, *divmod(index, 2))
        self.within_box = QCheckBox("Stay within my box")
        self.within_box.setToolTip("No edit may need a tile or door that your box lacks, beyond those needed now")
        grid.addWidget(self.within_box, grid.rowCount(), 0, 1, 2)
        if self.document.scenario.game != "stealers":
            self.within_box.hide()
        self._locks = label(role="muted", wrap=True)
        self._unlock = button("Unlock all", self._unlock_all)
        self.effort = field(QComboBox(), "How long to search")
        self.effort.addItems(list(_EFFORTS))
        aim_row = row(label("Aim"), self.aim)
        aim_row.setStretch(1, 1)
        target = row(label(f"with {self.document.game.sides[0].title} winning"), self.target, None)
        locks = row(self._locks, self._unlock)
        self.setLayout(
            column(aim_row, target, self.ignores_draws, label("These may change:", "muted"), grid, locks, self.effort)
        )

    @property
    def locked(self) -> set[str]:
        """The locked places that the scenario has now."""
        scenario = self.document.scenario
        places = self.locks.places_on(scenario)
        return set(places.intersection(renderer_for(scenario, self.context.theme).places())) if places else set()

    def _keep_locks(self) -> None:
        self.locks.kinds = {kind for kind, box in self.kinds.items() if not box.isChecked()}
        self.locks.keep()

    def _unlock_all(self) -> None:
        self.locks.set_places(self.document.scenario, frozenset())
        self.locks.keep()
        self.refresh()
        self._view.refresh()

    def refresh(self) -> None:
        count = len(self.locked)
        self._locks.setText(
            f"{counted(count, 'place')} locked" if count else "Click or drag on the map to lock places."
        )
        self._unlock.setVisible(count > 0)

    def aim_at(self, aim: str, verdict: Verdict | None = None) -> None:
        """Where skill moves the result, the standard bots and the experts are to lie evenly about the target."""
        self.aim.setCurrentIndex(self.aim.findData(aim))
        if aim == BALANCE and verdict:
            self.ignores_draws.setChecked(True)
            self.target.setValue(round(100 * (0.5 - verdict.shift / 2)))
            if verdict.shift:
                self.context.say(
                    f"{verdict.brief}, so the aim is {self.target.value()}%: experts then lie as near to even."
                )

    def _within_box(self, scenario: Scenario) -> Callable[[Scenario], bool] | None:
        if not self.within_box.isChecked():
            return None
        return api.stays_within(api.load_box(saved_box(self.context.home)), scenario)

    def study(self, plan: Plan) -> Asked:
        scenario, effort = self.document.scenario, _EFFORTS[self.effort.currentText()]
        wish = Wish(
            Target(self.target.value() / 100, self.ignores_draws.isChecked()),
            self.aim.currentData(),
            lock=self.locked | self.locks.kinds.intersection(self.kinds),
            allows=self._within_box(scenario),
            games=effort * self.document.game.suggest_games,
            seconds=effort * SECONDS,
            expert_games=effort * Wish.expert_games,
        )
        return partial(suggesting, scenario, wish, plan)

    @property
    def _offered(self) -> tuple[Suggestion, ...]:
        return self.answer.suggestions if isinstance(self.answer, Suggestions) else ()

    @property
    def findings(self) -> Sequence[Finding]:
        """The first are the suggestions, which have their cards."""
        return super().findings[len(self._offered) :]

    @property
    def _applied(self) -> int | None:
        now = without_words(self.document.scenario)
        return next((n for n, offer in enumerate(self._offered) if without_words(offer.scenario) == now), None)

    @property
    def is_applied(self) -> bool:
        return self._applied is not None

    def show_answer(self) -> None:
        """Call it once the view has the answer's map."""
        if isinstance(self.answer, Suggestions):
            offered, theme = self._offered, self.context.theme
            chosen = next((n for n, offer in enumerate(offered) if offer.changes == self._chosen), 0)
            self.list.set_answer(
                self.answer, chosen, self._applied, theme, running=self.is_running, stale=self.is_stale
            )
            if offered:
                self._view.overlays.append(GhostOverlay(self._view, offered, chosen))

    def _choose(self, suggestion: Suggestion) -> None:
        self._chosen = suggestion.changes
        self._view.keep_in_sight([place for edit in suggestion.edits for place in edit.places])
        self.changed.emit()

    def _apply(self, suggestion: Suggestion) -> None:
        self._chosen, text = suggestion.changes, " ".join(suggestion.changes)
        self.cancel()
        if self.document.edit(with_words_of(self.document.scenario, suggestion.scenario), text.removesuffix(".")):
            self.context.say(f"{text} Edit > Undo takes it back.")
