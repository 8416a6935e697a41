"""Is it fair? One scenario, played many times."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from engine.analysis.running.batch import Batch, Plan, Sample, play, play_plan
from engine.analysis.running.summary import Count, Summary
from engine.analysis.running.trial import Bots, Trial, record
from engine.analysis.running.workers import Workers
from engine.analysis.skill import MOST_EXPERT_GAMES, MOST_MIXED_GAMES, shift_of, with_experts, with_one_side_changed
from engine.analysis.statistics import Rate
from engine.analysis.studies.funnel import Firings, StageFunnel, firings_of, funnel_of
from engine.analysis.studies.study import Answer, Study
from engine.core.measures import Measure, first_slots
from engine.core.model import Scenario
from engine.core.preferences import Shortcuts, remembered_of
from engine.core.recording import Recording
from engine.core.runtime.state import DRAW, NOBODY

# How many games the experts play between two looks at their result.
_LOOK = 10
_ROUGH_GAMES = 60  # for the gauge, while it waits for trial games


def wins_of(sample: Sample) -> dict[str, int]:
    return {sample.trial.game.winner_id(winner): sample.summary.rate(winner).count for winner in (0, 1, DRAW)}


@dataclass(frozen=True)
class Simulation(Answer):
    """`seconds` runs from the start of the first game to the end of the last.

    `other_bots` are the same scenario played by other bots, to see whether the result hangs on them.
    """

    sample: Sample
    measures: tuple[Measure, ...] = ()
    seconds: float = 0.0
    compiled: bool = False
    other_bots: tuple[Sample, ...] = ()

    @property
    def trial(self) -> Trial:
        return self.sample.trial

    @property
    def summary(self) -> Summary:
        return self.sample.summary

    @property
    def games(self) -> int:
        return self.summary.games

    @property
    def wins(self) -> dict[str, int]:
        """The games won by each side, and under `draw` the rest."""
        return wins_of(self.sample)

    @property
    def rate(self) -> Rate:
        """The first side's share of wins: the Marines' or the crew's."""
        return self.summary.rate(0)

    @property
    def plans(self) -> dict[str, tuple[str, ...]]:
        """What each side is trying to do, in sentences. One that makes no choices has its commonest win first."""
        sides = zip(self.trial.game.sides, self.summary.outlines, strict=False)
        reasons = self.summary.reasons()
        return {side.id: (plan if side.decides else plan.commonest_first(reasons)).sentences for side, plan in sides}

    @cached_property
    def firings(self) -> dict[str, Firings]:
        """By each trigger's name. Empty unless the games were tallied."""
        first_slot = sum(len(measure.labels) for measure in self.measures)
        return firings_of(self.trial.scenario, self.summary, first_slot) if self.measures and self.games else {}

    @property
    def triggers(self) -> dict[str, float]:
        """From each trigger's name to the share of games in which it fired."""
        return {name: firings.games / self.games for name, firings in self.firings.items()}

    @cached_property
    def stages(self) -> list[StageFunnel]:
        return funnel_of(self.trial.scenario, self.firings, self.games) if self.firings else []

    @cached_property
    def _first_slots(self) -> dict[str, int]:
        return first_slots(self.measures)

    def counts(self, measure: Measure) -> list[Count]:
        """One for each of the measure's labels."""
        first, nothing = self._first_slots[measure.id], Count()
        return [self.summary.slots.get(first + key, nothing) for key in range(len(measure.labels))]

    def recording(self, number: int) -> Recording:
        """One of the games, counted from 0, played again move by move."""
        return record(self.trial, number)


def simulating(scenario: Scenario, plan: Plan, workers: Workers, *, tallied: bool = True) -> Study[Simulation]:
    """Unless `tallied`, it has outcomes only, and so is quicker."""
    trial = plan.trial(scenario)
    trial.check_bots()  # the workers check the scenario, which spares a window's process the work
    measures = trial.game.prepare(trial.scenario).measures if tallied else ()
    batch = Batch(trial, tallied=tallied)

    def answer(progress: float) -> Simulation:
        return Simulation(batch.sample, measures, batch.seconds, batch.compiled, progress=progress)

    for progress in play_plan([batch], plan, workers, lambda batch: batch.summary.margin):
        yield answer(progress)
    yield replace(answer(1), finished=True)


def gauging(scenario: Scenario, before: Scenario | None, plan: Plan, workers: Workers) -> Study[Simulation]:
    """A paired simulation of outcomes only. While trial games go on, it borrows the tactics from `before` the edit."""
    trial, tactics = plan.trial(scenario), remembered_of(before).preference if before else None
    batch = Batch(trial, paired=True)
    rough = Batch(replace(trial, shortcuts=Shortcuts(tactics, is_rough=True)), paired=True)
    for progress in play_plan([batch], plan, workers, lambda batch: batch.summary.margin):
        if tactics is not None and batch.trial_games.are_long():
            rough.goal = _ROUGH_GAMES
            for _ in play([rough], workers):
                yield Simulation(rough.sample, progress=0)
        yield Simulation(max(batch, rough, key=lambda each: each.summary.games).sample, progress=progress)
    yield Simulation(batch.sample, progress=1, finished=True)


def simulating_from(position: Recording, plan: Plan, workers: Workers, *, viewer: int = NOBODY) -> Study[Simulation]:
    """Games that go on from the end of a recording. All that the side `viewer` cannot see is dealt again for each."""
    return simulating(position.scenario, replace(plan, position=position, viewer=viewer), workers, tallied=False)


def _other_batches(simulation: Simulation) -> dict[Bots, Batch]:
    """Expert on each side in turn, then on both. Games that the simulation holds already are not played again."""
    known = {sample.trial.bots: sample for sample in simulation.other_bots}
    trials = [*with_one_side_changed(simulation.trial), with_experts(simulation.trial)]
    return {
        trial.bots: Batch.continuing(known[trial.bots]) if trial.bots in known else Batch(trial)
        for trial in trials
        if trial.bots != simulation.trial.bots
    }


def _with_others(simulation: Simulation, batches: Iterable[Batch]) -> Simulation:
    others = tuple(batch.sample for batch in batches if batch.summary.games)
    return replace(simulation, other_bots=others, finished=False)


def checking_bots(simulation: Simulation, games: int, workers: Workers) -> Study[Simulation]:
    """Does the result hang on the bots? Adds `games` with expert on each side in turn, and as many on both."""
    batches = list(_other_batches(simulation).values())
    for progress in play_plan(batches, Plan(games), workers, lambda batch: batch.summary.margin):
        yield replace(_with_others(simulation, batches), progress=progress)
    yield replace(_with_others(simulation, batches), progress=1, finished=True)


def checking_skill(simulation: Simulation, workers: Workers) -> Study[Simulation]:
    """As `checking_bots`, but the experts play only until it is clear whether they agree.

    The test looks after every few games and answers change only then, so that no result depends on the workers.
    """
    batches, experts = _other_batches(simulation), with_experts(simulation.trial).bots
    most = {bots: MOST_EXPERT_GAMES if bots == experts else MOST_MIXED_GAMES for bots in batches}
    while True:
        answer = _with_others(simulation, batches.values())
        if experts in batches and shift_of(simulation.summary.wins, batches[experts].summary.wins) != "unchecked":
            most[experts] = batches[experts].summary.games
        for bots, batch in batches.items():
            batch.goal = min(most[bots], batch.summary.games + (_LOOK if bots == experts else _LOOK // 2))
        if not any(batch.has_games_to_deal() for batch in batches.values()):
            break
        for _ in play(list(batches.values()), workers):
            played = sum(min(most[bots], batch.summary.games) for bots, batch in batches.items())
            yield replace(answer, progress=played / sum(most.values()))
    yield replace(answer, progress=1, finished=True)


def judging(scenario: Scenario, plan: Plan, workers: Workers, *, tallied: bool = True) -> Study[Simulation]:
    """A simulation, and then the check of skill: all that a full verdict takes."""
    for answer in simulating(scenario, plan, workers, tallied=tallied):
        yield replace(answer, finished=False)
    yield from checking_skill(answer, workers)
