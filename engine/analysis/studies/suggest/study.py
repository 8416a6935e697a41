"""Suggest, as a study."""

from contextlib import closing
from dataclasses import dataclass, replace

from engine.analysis.running.batch import Plan, Sample
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Difference, Rate
from engine.analysis.studies.study import Answer, Study
from engine.analysis.studies.suggest.candidates import Candidate, in_fewest_steps
from engine.analysis.studies.suggest.judge import Judge
from engine.analysis.studies.suggest.search import Search
from engine.analysis.studies.suggest.wish import BALANCE, Wish
from engine.core.changes import Change
from engine.core.errors import DeckplanError
from engine.core.model import Scenario


@dataclass(frozen=True)
class Suggestion:
    """`sample` has its games on seeds that the search never saw. `figure` is what an aim other than balance measures.

    `expert_shift` is what the edits do to the rate between `experts`. They `object` if it clearly goes the wrong way.
    """

    edits: tuple[Change[Scenario], ...]
    sample: Sample
    rate: Rate
    figure: Rate | None
    reached: bool
    experts: Sample | None = None
    expert_shift: Difference | None = None
    experts_object: bool = False

    @property
    def changes(self) -> list[str]:
        return [edit.sentence for edit in self.edits]

    @property
    def scenario(self) -> Scenario:
        return self.sample.trial.scenario


@dataclass(frozen=True)
class Suggestions(Answer):
    """The best come first. `present` is the scenario as it is. `out_of_time` says that the clock cut it short."""

    base: Trial
    wish: Wish
    present: Suggestion
    suggestions: tuple[Suggestion, ...]
    stage: str
    tried: int
    played: int
    out_of_time: bool

    @property
    def games(self) -> int:
        return self.played


def _suggestion(candidate: Candidate, judge: Judge | None, wish: Wish) -> Suggestion:
    sample, experts = candidate.fresh.sample, candidate.experts
    rate = wish.target.rate(sample.summary)
    if judge is None:
        return Suggestion((), sample, rate, None, False)
    return Suggestion(
        in_fewest_steps(candidate.changes),
        sample,
        rate,
        None if wish.aim == BALANCE else judge.fresh(candidate).figure,
        judge.has_arrived(candidate) and sample.summary.games > 0,
        experts.sample if experts and experts.summary.games else None,
        judge.expert_shift(candidate),
        judge.experts_object(candidate),
    )


def suggesting(scenario: Scenario, wish: Wish, plan: Plan, workers: Workers) -> Study[Suggestions]:
    """The plan gives the bots and the seed. How much to play is part of the wish."""
    trial = plan.trial(scenario)
    if trial.position is not None:
        raise DeckplanError("Suggest edits the start of a scenario, so it cannot begin from a position")
    trial.check()
    wish.check(scenario)
    search = Search(trial, replace(wish, lock=frozenset(wish.lock)), workers)

    def answer() -> Suggestions:
        judge, games = search.judge, search.games
        offers = judge.offers(search.confirmed) if judge else []
        present, *offered = (_suggestion(each, judge, wish) for each in (search.base, *offers))
        expert_games = sum(each.experts.summary.games for each in (present, *offered) if each.experts)
        done = 0.7 * min(1, games / search.budget) + 0.3 * expert_games / max(1, wish.expert_games * (len(offers) + 1))
        return Suggestions(
            trial,
            wish,
            present,
            tuple(offered),
            search.stage,
            len(search.tried),
            games + expert_games,
            search.out_of_time,
            progress=min(1, max(done, search.time_used)),
        )

    with closing(search.run()) as steps:
        for _ in steps:
            yield answer()
    yield replace(answer(), progress=1, finished=True)
