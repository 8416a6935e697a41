"""Did the change help? Two scenarios, played on the same seeds."""

from dataclasses import dataclass, replace

from engine.analysis.running.batch import Batch, Plan, Sample, play_plan
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Difference
from engine.analysis.studies.study import Answer, Study
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.games import game_of


@dataclass(frozen=True)
class Comparison(Answer):
    a: Sample
    b: Sample
    names: tuple[str, str]

    @property
    def games(self) -> int:
        return self.a.summary.games + self.b.summary.games

    @property
    def difference(self) -> Difference:
        """B minus A, in the first side's share of wins."""
        return self.b.difference_from(self.a)


def comparing(
    a: Scenario, b: Scenario, plan: Plan, workers: Workers, names: tuple[str, str] | None = None
) -> Study[Comparison]:
    """A plan's precision is that of the difference."""
    names = names or (a.title, b.title)
    if a.game != b.game:
        raise DeckplanError(
            f"{names[0]} is for {game_of(a).title} and {names[1]} for {game_of(b).title}, so they cannot be compared"
        )
    batches = [Batch(plan.trial(scenario), paired=True) for scenario in (a, b)]
    for name, batch in zip(names, batches, strict=True):
        try:
            batch.sample.trial.check()
        except DeckplanError as failure:
            raise type(failure)(f"{name}: {failure}") from None

    def answer(progress: float = 1) -> Comparison:
        return Comparison(batches[0].sample, batches[1].sample, names, progress=progress)

    for progress in play_plan(batches, plan, workers, lambda _: answer().difference.margin):
        yield answer(progress)
    yield replace(answer(), finished=True)
