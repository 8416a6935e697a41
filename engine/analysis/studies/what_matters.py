"""What matters? The scenario without each of its parts, and the bots under each restriction, on the same seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.analysis.running.batch import Batch, Plan, Sample, play_plan
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Difference
from engine.analysis.studies.study import Answer, Study
from engine.core.errors import DeckplanError, Unplayable
from engine.core.model import Scenario
from engine.core.text import capital


@dataclass(frozen=True)
class Effect:
    """`name` is "Door at 4,7" or "Marines: no overwatch". `title` begins a sentence: "Without the door at 4,7"."""

    name: str
    title: str
    places: tuple[str, ...]
    sample: Sample
    difference: Difference


@dataclass(frozen=True)
class Influence(Answer):
    """`effects` has the largest first. `skipped` are the parts without which the scenario cannot be played."""

    base: Sample
    effects: tuple[Effect, ...]
    skipped: tuple[str, ...] = ()

    @property
    def games(self) -> int:
        return self.base.summary.games + sum(effect.sample.summary.games for effect in self.effects)

    def is_clear(self, effect: Effect) -> bool:
        return effect.difference.is_clear(among=len(self.effects))


def _without(base: Trial, scenario: Scenario) -> Trial:
    """A restriction goes with the part that it is about."""
    known = {restriction.id for restriction in base.game.restrictions(scenario)}
    first, second = (
        replace(bot, restrictions=tuple(filter(known.__contains__, bot.restrictions))) for bot in base.bots
    )
    return replace(base, scenario=scenario, bots=(first, second))


def _restricted(base: Trial) -> Iterator[tuple[str, str, Trial]]:
    for restriction in base.game.restrictions(base.scenario):
        bots, side = list(base.bots), restriction.side
        if restriction.id not in bots[side].restrictions:
            bots[side] = replace(bots[side], restrictions=(*bots[side].restrictions, restriction.id))
            who, what = base.game.sides[side].title, restriction.title[:1].lower() + restriction.title[1:]
            yield f"{who}: {what}", f"With the {who} told “{what}”", replace(base, bots=(bots[0], bots[1]))


def weighing(
    scenario: Scenario, plan: Plan, workers: Workers, *, parts: bool = True, restrictions: bool = True
) -> Study[Influence]:
    """A plan's precision is that of each win rate."""
    trial = plan.trial(scenario)
    trial.check()
    base = Batch(trial, paired=True)
    variants: list[tuple[str, str, tuple[str, ...], Batch]] = []
    skipped = []
    for removal in trial.game.removals(scenario) if parts else ():
        try:
            _without(trial, removal.scenario).check_playable()
        except Unplayable:
            skipped.append(removal.title)
        else:
            batch = Batch(_without(trial, removal.scenario), paired=True)
            name = capital(removal.title.removeprefix("the "))
            variants.append((name, f"Without {removal.title}", removal.places, batch))
    if restrictions:
        variants += [(name, title, (), Batch(limited, paired=True)) for name, title, limited in _restricted(trial)]
    if not variants:
        raise DeckplanError("there is nothing here to remove or forbid")

    def answer(progress: float) -> Influence:
        effects = (
            Effect(name, title, places, batch.sample, batch.sample.difference_from(base.sample))
            for name, title, places, batch in variants
        )
        ranked = sorted(effects, key=lambda effect: (effect.difference.games == 0, -abs(effect.difference.value)))
        return Influence(base.sample, tuple(ranked), tuple(skipped), progress=progress)

    # Every pair needs its game of the base, whose own rate may settle sooner than a variant's.
    even = plan if plan.precision is None else replace(plan, games=round(1 / plan.precision**2), precision=None)
    batches = [base, *(batch for *_, batch in variants)]
    for progress in play_plan(batches, even, workers, lambda batch: batch.summary.margin, preview=True):
        yield answer(progress)
    yield replace(answer(1), finished=True)
