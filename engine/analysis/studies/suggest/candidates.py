"""Edited scenarios to try: which edits there are, which are sound, and how well each has done."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import zip_longest
from typing import NamedTuple

from engine.analysis.quality.routes import is_cut_apart
from engine.analysis.running.batch import Batch, Sample
from engine.analysis.running.trial import Trial
from engine.analysis.statistics import Rate
from engine.analysis.studies.levers import favourite_paths, lever_title, present_value, values_near, with_values
from engine.analysis.studies.suggest.wish import Wish
from engine.analysis.studies.target import Target
from engine.core.changes import VALUE, Change
from engine.core.errors import DeckplanError
from engine.core.measures import Measure
from engine.core.model import Scenario
from engine.core.preferences import Shortcuts
from engine.core.problems import Problem
from engine.core.stages import mission_of

# Added to the seed for games that the race never saw.
_FRESH = 1_000_003
_NOTHING = Rate(0, 0)


class Score(NamedTuple):
    """The first side's `rate` of wins, and a `figure`: what the aim is about, or how near the side behind came."""

    rate: Rate
    figure: Rate


class Candidate:
    """Its `parent` after one more change, with its games in the `race`, on `fresh` seeds, and between `experts`."""

    def __init__(
        self,
        trial: Trial,
        parent: "Candidate | None" = None,
        change: Change[Scenario] | None = None,
        *,
        tallied: bool = False,
        first_chunk: int = 1,
    ) -> None:
        self.trial, self.parent = trial, parent
        self.changes: tuple[Change[Scenario], ...] = (*parent.changes, change) if parent and change else ()
        self.fresh = Batch(replace(trial, seed=trial.seed + _FRESH), tallied=tallied)
        self._unedited: Batch = parent._unedited if parent else self.fresh
        rough = replace(trial, shortcuts=Shortcuts(self._unedited.trial_games.preference, is_rough=True))
        self.race = Batch(rough, tallied=tallied, first_chunk=first_chunk)
        self.experts: Batch | None = None
        self._scores: dict[Batch, tuple[int, Score]] = {}  # with the games that each rests on

    @property
    def variety(self) -> tuple[str, str]:
        return self.changes[0].variety

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        return self.trial.game.prepare(self.trial.scenario).measures

    @cached_property
    def problems(self) -> list[Problem]:
        return self.trial.game.check(self.trial.scenario)

    def score(self, batch: Batch, target: Target, figure_of: Callable[["Candidate", Sample], Rate]) -> Score:
        summary = batch.summary
        if batch not in self._scores or self._scores[batch][0] != summary.games:
            figure = figure_of(self, batch.sample) if summary.courses else _NOTHING
            self._scores[batch] = summary.games, Score(target.rate(summary), figure)
        return self._scores[batch][1]


@dataclass(frozen=True, kw_only=True)
class _ValueChange(Change[Scenario]):
    title: str
    was: int
    value: int


def _value_change(title: str, was: int, value: int, make: Callable[[], Scenario]) -> _ValueChange:
    sentence = f"{'Raise' if value > was else 'Lower'} “{title}” from {was} to {value}."
    return _ValueChange(VALUE, sentence, make, title=title, was=was, value=value)


def in_fewest_steps(changes: Sequence[Change[Scenario]]) -> tuple[Change[Scenario], ...]:
    """A value that the search moved twice is told once."""
    steps: dict[int | str, Change[Scenario]] = {}
    for number, change in enumerate(changes):
        if not isinstance(change, _ValueChange):
            steps[number] = change
            continue
        was = earlier.was if isinstance(earlier := steps.pop(change.title, None), _ValueChange) else change.was
        if was != change.value:
            steps[change.title] = _value_change(change.title, was, change.value, change.make)
    return tuple(steps.values())


def _value_changes(scenario: Scenario) -> Iterator[Change[Scenario]]:
    for path in favourite_paths(scenario):
        present, title = present_value(scenario, path), lever_title(scenario, path)
        for value in values_near(scenario, path) if type(present) is int else ():
            if value != present:
                yield _value_change(title, present, value, partial(with_values, scenario, {path: value}))


def by_turns(changes: Sequence[Change[Scenario]], dice: random.Random) -> list[Change[Scenario]]:
    """Shuffled, with one of each variety in turn, so that no kind of edit crowds out the others by its numbers."""
    varieties: dict[tuple[str, str], list[Change[Scenario]]] = {}
    for change in dice.sample(changes, len(changes)):
        varieties.setdefault(change.variety, []).append(change)
    return [change for turn in zip_longest(*varieties.values()) for change in turn if change]


class Editor:
    """Makes the candidates of one search, each only once."""

    def __init__(self, base: Trial, wish: Wish) -> None:
        self._base, self._wish = base, wish
        self._problems = {problem.message for problem in base.game.check(base.scenario)}
        self._plan = base.game.floor_plan(base.scenario)
        self._seen = {base.scenario.model_dump_json()}

    def changes_after(self, parent: Candidate) -> list[Change[Scenario]]:
        """None touches a place again, which would undo or hide what was done there."""
        scenario, touched = parent.trial.scenario, {place for change in parent.changes for place in change.places}
        every = (*self._base.game.changes(scenario), *_value_changes(scenario))
        return [change for change in every if self._wish.permits(change) and touched.isdisjoint(change.places)]

    def edited(self, change: Change[Scenario]) -> Trial | None:
        """None if the edit cannot be made, is not new or not allowed, or plainly harms the scenario."""
        base, game = self._base, self._base.game
        try:
            trial = replace(base, scenario=change.make())
            trial.check_bots()
        except DeckplanError:
            return None
        scenario, text = trial.scenario, trial.scenario.model_dump_json()
        if text in self._seen:
            return None
        self._seen.add(text)
        is_sound = (
            mission_of(scenario) == mission_of(base.scenario)
            and all(problem.message in self._problems for problem in game.check_parts(scenario))
            and not is_cut_apart(self._plan, game.floor_plan(scenario))
        )
        return trial if is_sound and (self._wish.allows is None or self._wish.allows(scenario)) else None

    def adds_no_problem(self, candidate: Candidate) -> bool:
        """With the slow checks of the objectives, which `edited` leaves out."""
        return all(problem.message in self._problems for problem in candidate.problems)
