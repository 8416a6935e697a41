"""The experts' games of recent scenarios, which the gauge, the lab and the pack builder share."""

from PySide6.QtCore import Signal

from designer.base.context import Context, Service
from engine.analysis.running.batch import Sample
from engine.analysis.running.trial import STANDARD_BOTS, Trial, without_words
from engine.analysis.studies.simulate import Simulation
from engine.core.model import Scenario

_REMEMBERED = 24


def _is_usual(trial: Trial) -> bool:
    return trial.bots == STANDARD_BOTS and trial.position is None


class ExpertGames(Service):
    """They are slow, so they outlast an edit that is undone, and a check that was dropped goes on where it stopped."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._known: list[tuple[Scenario, tuple[Sample, ...]]] = []

    def beside(self, trial: Trial) -> tuple[Sample, ...]:
        """What is known of the same scenario, if this trial is of whole games between standard bots."""
        if not _is_usual(trial):
            return ()
        scenario = without_words(trial.scenario)
        return next((samples for known, samples in self._known if known == scenario), ())

    def remember(self, checked: Simulation) -> None:
        games = [sum(each.summary.games for each in some) for some in (checked.other_bots, self.beside(checked.trial))]
        if _is_usual(checked.trial) and games[0] > games[1]:
            scenario = without_words(checked.trial.scenario)
            others = [entry for entry in self._known if entry[0] != scenario]
            self._known = [(scenario, checked.other_bots), *others[: _REMEMBERED - 1]]
            self.changed.emit()
