"""What matters? The scenario without each part or rule, and the bots under each restriction, on the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.analysis.quality.routes import is_cut_apart
from engine.analysis.running.batch import Batch, Plan, Sample, play_plan
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import Difference
from engine.analysis.studies.levers import lever_paths, lever_title, present_value, with_values
from engine.analysis.studies.study import Answer, Study
from engine.core.briefing import words_of
from engine.core.errors import DeckplanError, Unplayable
from engine.core.game import Removal
from engine.core.goals.outline import Outline
from engine.core.goals.runtime.ways import Preference
from engine.core.model import Scenario
from engine.core.observer import FloorPlan
from engine.core.paths import default_at
from engine.core.preferences import Shortcuts
from engine.core.stages import mission_of
from engine.core.text import capital, uncapital

_FIRST_LOOK = 100


@dataclass(frozen=True)
class Effect:
    """`name` is "Door at 4,7" or "Marines: no overwatch". `title` begins a sentence: "Without the door at 4,7".

    It is either about a choice of the designer's, or `is_tactic`: about one of the players'.
    """

    name: str
    title: str
    places: tuple[str, ...]
    sample: Sample
    difference: Difference
    is_tactic: bool = False


@dataclass(frozen=True)
class Influence(Answer):
    """`effects` has the largest first. `skipped` are the parts without which the scenario cannot be played
    or won, or its map falls apart. The `idle` rules and cards changed nothing at all in the first games."""

    base: Sample
    effects: tuple[Effect, ...]
    skipped: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()

    @property
    def games(self) -> int:
        return self.base.summary.games + sum(effect.sample.summary.games for effect in self.effects)

    def is_clear(self, effect: Effect) -> bool:
        return effect.difference.is_clear(among=len(self.effects))


class _Variant(NamedTuple):
    name: str
    title: str
    places: tuple[str, ...]
    batch: Batch
    is_tactic: bool


def _margin(batch: Batch) -> float:
    return batch.summary.margin


def _without(base: Trial, tactics: Preference | None, scenario: Scenario) -> Trial:
    """A restriction goes with the part that it is about.

    The same mission keeps its `tactics`, or a close choice that fell the other way would be put down to the part.
    """
    known = {restriction.id for restriction in base.game.restrictions(scenario)}
    first, second = (
        replace(bot, restrictions=tuple(filter(known.__contains__, bot.restrictions))) for bot in base.bots
    )
    shortcuts = Shortcuts(tactics if mission_of(scenario) == mission_of(base.scenario) else None)
    return replace(base, scenario=scenario, bots=(first, second), shortcuts=shortcuts)


def _still_a_game(plan: FloorPlan, outlines: Sequence[Outline], rest: Trial) -> bool:
    """`plan` and `outlines` are those of the whole scenario. If it is none, its result would only restate the rules."""
    game = rest.game
    try:
        rest.check()
    except Unplayable:
        return False
    if is_cut_apart(plan, game.floor_plan(rest.scenario)):
        return False
    after = game.build(rest.scenario).outlines(game.sides)
    return all(new.ways or not old.ways for old, new in zip(outlines, after, strict=True))


def _choices(base: Trial) -> Iterator[tuple[str, str, tuple[str, ...], Scenario]]:
    """The name, title, places and scenario of each of the designer's choices, when it is taken back."""
    scenario, mission = base.scenario, mission_of(base.scenario)
    removals = list(base.game.removals(scenario))
    for trigger in mission.objectives:
        rest = scenario.replace(objectives=tuple(other for other in mission.objectives if other is not trigger))
        if all(removal.scenario != rest for removal in removals):  # the game may have a better name for it
            removals.append(Removal(f"the trigger “{trigger.title()}”", (), rest))
    for proviso in mission.throughout:
        rest = scenario.replace(throughout=tuple(other for other in mission.throughout if other is not proviso))
        removals.append(Removal(f"“{words_of(scenario, proviso)}”", (), rest))
    for removal in removals:
        yield capital(removal.title.removeprefix("the ")), f"Without {removal.title}", removal.places, removal.scenario
    for path in lever_paths(scenario):
        value = present_value(scenario, path) if path.startswith("rules.") else None
        if value is True or (value is False and default_at(scenario, path) is True):
            name = f"{lever_title(scenario, path)}: {'off' if value else 'on'}"
            yield name, f"With “{name}”", (), with_values(scenario, {path: not value})


def _restricted(base: Trial) -> Iterator[tuple[str, str, Trial]]:
    for restriction in base.game.restrictions(base.scenario):
        bots, side = list(base.bots), restriction.side
        if restriction.id not in bots[side].restrictions:
            bots[side] = replace(bots[side], restrictions=(*bots[side].restrictions, restriction.id))
            who, what = base.game.sides[side].title, uncapital(restriction.title)
            yield f"{who}: {what}", f"With the {who} told “{what}”", replace(base, bots=(bots[0], bots[1]))


def weighing(
    scenario: Scenario, plan: Plan, workers: Workers, *, parts: bool = True, restrictions: bool = True
) -> Study[Influence]:
    """A plan's precision is that of each win rate."""
    trial = plan.trial(scenario)
    trial.check()
    base = Batch(trial, paired=True)
    variants: list[_Variant] = []
    idle: list[_Variant] = []
    skipped: list[str] = []

    def answer(progress: float) -> Influence:
        effects = (
            Effect(name, title, places, batch.sample, batch.sample.difference_from(base.sample), is_tactic)
            for name, title, places, batch, is_tactic in variants
        )
        ranked = sorted(effects, key=lambda effect: (effect.difference.games == 0, -abs(effect.difference.value)))
        return Influence(
            base.sample, tuple(ranked), tuple(skipped), tuple(each.name for each in idle), progress=progress
        )

    for _ in play_plan([base], Plan(1), workers, _margin):  # and so its trial games
        yield answer(0)
    floor_plan, outlines = trial.game.floor_plan(scenario), trial.game.build(scenario).outlines(trial.game.sides)
    for name, title, places, changed in _choices(trial) if parts else ():
        if _still_a_game(floor_plan, outlines, rest := _without(trial, base.trial_games.preference, changed)):
            variants.append(_Variant(name, title, places, Batch(rest, paired=True), False))
        else:
            skipped.append(title.partition(" ")[2])
        yield answer(0)  # so that checking many does not hold up a cancel
    for name, title, limited in _restricted(trial) if restrictions else ():
        variants.append(_Variant(name, title, (), Batch(limited, paired=True), True))
    if not variants:
        raise DeckplanError("there is nothing here to remove or forbid")

    # Every pair needs its game of the base, whose own rate may settle sooner than a variant's.
    even = plan if plan.precision is None else replace(plan, games=round(1 / plan.precision**2), precision=None)
    first_look = replace(even, games=min(even.games, _FIRST_LOOK))
    for _ in play_plan([base, *(each.batch for each in variants)], first_look, workers, _margin):
        yield answer(0)
    if first_look.games == _FIRST_LOOK:  # or the rules for things that are not in the scenario would fill the chart
        idle += [
            each for each in variants if not (each.places or each.is_tactic) and each.batch.summary == base.summary
        ]
        variants = [each for each in variants if each not in idle]
    for progress in play_plan([base, *(each.batch for each in variants)], even, workers, _margin):
        yield answer(progress)
    yield replace(answer(1), finished=True)
