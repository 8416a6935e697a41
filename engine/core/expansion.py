"""The one place where stages and provisos become triggers, for the rules, the bots, the checks and the lab."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, Literal

from engine.core.edits import unused_id, unused_name
from engine.core.fields import walk
from engine.core.model import Scenario
from engine.core.objectives import (
    AddToCounter,
    Compared,
    Condition,
    CounterIs,
    Effect,
    NoteNumber,
    SetCounter,
    Since,
    Trigger,
    TurnIs,
    Wiring,
)
from engine.core.problems import Problem
from engine.core.runtime import triggers as run
from engine.core.stages import Failure, Goal, Mission, Objective, Stage, Step, Vocabulary, mission_of

Role = Literal[
    "written",  # by the designer
    "counts",  # keeps a step's count, such as of turns held
    "done",  # a step is done
    "all-done",  # so is every step of a stage that needs them all
    "lost",  # a stage can no longer be done
    "broken",  # a proviso is
]
TURN_START, TURN_END = "turn-start", "turn-end"  # moments of both games
OUT_OF_TIME = "out-of-time"
_NAME_PART = 100  # of a trigger's name, that goes into a counter's


@dataclass(frozen=True)
class Expanded:
    """A trigger, with the `path`, `source` and `stage` (from 0) that it comes from."""

    trigger: Trigger
    role: Role
    path: str
    source: Objective | None = None
    stage: int | None = None


def done_counter(stage: int) -> str:
    """It is 1 once that stage, numbered from 0, is done. A designer's own triggers may test it."""
    return f"stage {stage + 1} done"


def counters_in(value: Any) -> list[str]:
    named = (part.counter for _, part in walk(value) if isinstance(part, CounterIs | SetCounter | AddToCounter))
    return list(dict.fromkeys(named))


def _own_counters(scenario: Scenario) -> list[str]:
    mission = mission_of(scenario)
    return counters_in((*mission.objectives, *mission.stages))


def counter_choices(scenario: Scenario) -> list[str]:
    """The designer's own counters, and those that tell when a stage is done."""
    done = map(done_counter, range(len(mission_of(scenario).stages) - 1))
    return list(dict.fromkeys([*_own_counters(scenario), *done]))


def skippable_stages(scenario: Scenario) -> set[int]:
    """Those that an effect of the designer's can mark as done, whatever their steps say."""
    mission = mission_of(scenario)
    parts = (part for _, part in walk((mission.objectives, mission.stages)))
    changed = {part.counter for part in parts if isinstance(part, SetCounter | AddToCounter)}
    return {number for number in range(len(mission.stages)) if done_counter(number) in changed}


def _is_set(counter: str) -> Condition:
    return CounterIs(counter=counter)


def _is_unset(counter: str) -> Condition:
    return CounterIs(counter=counter, compare="at-most", n=0)


class _Expansion:
    def __init__(self, scenario: Scenario, words: Vocabulary) -> None:
        self.scenario, self.mission, self.words = scenario, mission_of(scenario), words
        self.names = {trigger.name for trigger in self.mission.objectives}
        self.counters = set(counter_choices(scenario))
        # By a step's path, the counter that tells when it is done, if its stage needs all of them.
        self.done_marks: dict[str, str] = {}
        # By the number of a written trigger, the counter that tells when it has fired, if a failure waits for that.
        self.fired_marks: dict[int, str] = {}
        # By a step's path, the counter that notes its tally as its stage begins.
        self.head_starts: dict[str, NoteNumber] = {}
        for number, stage in list(enumerate(self.mission.stages))[1:]:
            for path, step in _steps(number, stage):
                goal = step.goal(scenario)
                if goal.is_tally and isinstance(goal.condition, Compared):
                    self.head_starts[path] = NoteNumber(of=goal.condition, counter=self._counter("head start"))

    def _counter(self, wanted: str) -> str:
        self.counters.add(counter := unused_name(wanted, self.counters))
        return counter

    def _name(self, wanted: str) -> str:
        self.names.add(name := unused_id(wanted, self.names))
        return name

    def _all(self, parts: Sequence[Condition]) -> Condition:
        return parts[0] if len(parts) == 1 else self.words.all_of.model_construct(of=tuple(parts))

    def _any(self, parts: Sequence[Condition]) -> Condition:
        return parts[0] if len(parts) == 1 else self.words.any_of.model_construct(of=tuple(parts))

    def _trigger(self, name: str, when: str, parts: Sequence[Condition], *effects: Effect) -> Trigger:
        condition = self._all(parts) if parts else None
        return self.words.trigger.model_construct(name=name, when=when, condition=condition, effects=effects)

    def noted(self, number: int, written: Trigger) -> Trigger:
        """After `triggers`."""
        if number not in self.fired_marks:
            return written
        return written.replace(effects=(*written.effects, SetCounter(counter=self.fired_marks[number], to=1)))

    def triggers(self) -> Iterator[Expanded]:
        """A broken proviso loses before a step can win, and a step is done before it can be too late."""
        for index, proviso in enumerate(self.mission.throughout):
            if failure := proviso.failure(self.scenario):
                trigger = self._trigger(failure.reason, self.words.trigger.always, [failure.condition], self.words.lose)
                yield Expanded(trigger, "broken", f"throughout.{index}", proviso)
        made = [each for number, stage in enumerate(self.mission.stages) for each in self._stage(number, stage)]
        # Counts come first, so that one end of turn never counts for two stages.
        yield from sorted(made, key=lambda each: (each.role != "counts") + (each.role == "lost"))

    def _stage(self, number: int, stage: Stage) -> Iterator[Expanded]:
        is_last = number == len(self.mission.stages) - 1
        unfinished = [] if is_last else [_is_unset(done_counter(number))]
        notes = (note for path, note in self.head_starts.items() if path.startswith(f"stages.{number + 1}."))
        finish = (self.words.win,) if is_last else (SetCounter(counter=done_counter(number), to=1), *notes)
        if stage.is_choice:
            for path, step in _steps(number, stage):
                yield from self._step(number, path, step, unfinished, finish)
            yield from self._losses(number, list(_steps(number, stage)), unfinished)
            return
        marks = [self._counter(f"stage {number + 1}{letter} done") for letter in ascii_lowercase[: len(stage.steps)]]
        self.done_marks |= {path: mark for (path, _), mark in zip(_steps(number, stage), marks, strict=True)}
        for (path, step), mark in zip(_steps(number, stage), marks, strict=True):
            yield from self._step(number, path, step, [_is_unset(mark)], (SetCounter(counter=mark, to=1),))
            yield from self._losses(number, [(path, step)], [_is_unset(mark)])
        name = self._name("mission-complete" if is_last else f"stage-{number + 1}-done")
        trigger = self._trigger(name, self.words.trigger.always, list(map(_is_set, marks)), *finish)
        yield Expanded(trigger.replace(once=True), "all-done", f"stages.{number}", stage=number)

    def _step(
        self, number: int, path: str, step: Step, unfinished: list[Condition], finish: tuple[Effect, ...]
    ) -> Iterator[Expanded]:
        """What the checklist counts is the last part of the condition that completes the step."""
        goal, name = step.goal(self.scenario), self._name(step.reason)
        is_open = [_is_set(done_counter(number - 1))] * (number > 0) + unfinished
        if step.by_turn and self.mission.stages[number].is_choice and len(self.mission.stages[number].steps) > 1:
            is_open.append(TurnIs(compare="at-most", n=step.by_turn))
        met, turn = goal.condition, None
        counts: list[Trigger] = []
        if goal.turns_held and met is None and number == 0 and not self._may_recover(number, path, step):
            turn = goal.turns_held
        elif goal.turns_held:
            met, counts = self._holding(goal, is_open)
        elif goal.each:
            met, counts = self._visiting(goal, is_open)
        elif path in self.head_starts and isinstance(met, Compared):
            met = Since(of=met, counter=self.head_starts[path].counter)
        yield from (Expanded(trigger, "counts", path, step, number) for trigger in counts)
        for when in (TURN_END,) if goal.turns_held else goal.moments or (self.words.trigger.always,):
            done = self._trigger(name, when, [*is_open, *filter(None, [goal.provided, met])], *step.effects, *finish)
            yield Expanded(done.replace(once=True, turn=turn, **goal.details), "done", path, step, number)

    def _holding(self, goal: Goal, is_open: list[Condition]) -> tuple[Condition, list[Trigger]]:
        counter, when, held = self._counter("turns held"), TURN_END, goal.condition
        parts = [*is_open, *filter(None, [held])]
        counts = [self._trigger(self._name("holding"), when, parts, AddToCounter(counter=counter))]
        if held:
            broken = self.words.negation.model_construct(of=held)
            counts.append(self._trigger(self._name("hold-broken"), when, [broken], SetCounter(counter=counter)))
        return CounterIs(counter=counter, n=goal.turns_held), counts

    def _visiting(self, goal: Goal, is_open: list[Condition]) -> tuple[Condition, list[Trigger]]:
        counter, when = self._counter("places visited"), self.words.trigger.always
        visits = (
            self._trigger(self._name("visit"), when, [*is_open, place], AddToCounter(counter=counter))
            for place in goal.each
        )
        return CounterIs(counter=counter, n=len(goal.each)), [visit.replace(once=True) for visit in visits]

    def _spent(self, number: int, trigger: Trigger) -> Condition:
        """When a written trigger, which has a turn or fires only once, can fire no more."""
        is_single = trigger.once or trigger.when in (TURN_START, TURN_END)
        if is_single and number not in self.fired_marks:
            self.fired_marks[number] = self._counter(f"{trigger.name[:_NAME_PART]} fired")
        cases = [_is_set(self.fired_marks[number])] if is_single else []
        return self._any(cases + ([TurnIs(n=trigger.turn + 1)] if trigger.turn else []))

    def _no_remedy(self, number: int, path: str, failure: Failure) -> list[Condition] | None:
        """When all that could undo the failure is past. None if it never is."""

        def helps(source: Step | Trigger) -> bool:
            return any(map(failure.is_remedy, source.effects))

        written = {
            n: each for n, each in enumerate(self.mission.objectives) if each.when != each.set_up and helps(each)
        }
        if not all(trigger.once or trigger.turn for trigger in written.values()):
            return None
        stages = self.mission.stages
        earlier = [done_counter(n) for n in range(number) if any(map(helps, stages[n].steps))]
        beside = [other for other, step in _steps(number, stages[number]) if other != path and helps(step)]
        counters = earlier[-1:] + [self.done_marks[other] for other in beside if other in self.done_marks]
        return [*map(_is_set, counters), *(self._spent(n, trigger) for n, trigger in written.items())]

    def _may_recover(self, number: int, path: str, step: Step) -> bool:
        """Too few at the end of one turn may be enough at the end of a later one."""
        failure = step.failure(self.scenario)
        return failure is not None and self._no_remedy(number, path, failure) != []

    def _failed(self, number: int, path: str, failure: Failure) -> Condition:
        now = failure.condition
        if failure.includes_tally and path in self.head_starts and isinstance(now, Compared):
            now = Since(of=now, counter=self.head_starts[path].counter)
        beforehand = failure.beforehand or failure.condition
        if number == 0 or beforehand == now:
            return now
        begun = done_counter(number - 1)
        return self._any([self._all([_is_set(begun), now]), self._all([_is_unset(begun), beforehand])])

    def _hopeless(self, number: int, path: str, failure: Failure) -> Condition | None:
        waits = self._no_remedy(number, path, failure)
        cases = [] if waits is None else [self._all([*waits, self._failed(number, path, failure)])]
        if waits != [] and failure.worse:
            cases += filter(None, [self._hopeless(number, path, failure.worse)])
        return self._any(cases) if cases else None

    def _losses(self, number: int, steps: list[tuple[str, Step]], unfinished: list[Condition]) -> Iterator[Expanded]:
        """The game is lost once each of these alternatives is hopeless or overdue."""
        failures = {path: failure for path, step in steps if (failure := step.failure(self.scenario))}
        hopeless = {path: when for path, each in failures.items() if (when := self._hopeless(number, path, each))}
        if not steps or not all(path in hopeless or step.by_turn for path, step in steps):
            return
        first, source = steps[0]

        def loss(name: str, when: str, parts: list[Condition], turn: int | None = None) -> Expanded:
            trigger = self._trigger(name, when, [*unfinished, *parts], self.words.lose).replace(turn=turn)
            return Expanded(trigger, "lost", first, source, number)

        def none_left(turns_of_grace: int) -> list[Condition]:
            overdue = {path: TurnIs(n=step.by_turn + turns_of_grace) for path, step in steps if step.by_turn}
            return [self._any([*filter(None, [hopeless.get(path), overdue.get(path)])]) for path, _ in steps]

        always, is_alone = self.words.trigger.always, len(steps) == 1
        if hopeless and is_alone:
            yield loss(failures[first].reason, always, [hopeless[first]])
        elif hopeless:
            yield loss("no-way-left", always, none_left(1))
        if source.by_turn and is_alone:
            yield loss(OUT_OF_TIME, TURN_END, [], source.by_turn)
        elif any(step.by_turn for _, step in steps):
            yield loss(OUT_OF_TIME, TURN_END, none_left(0))


def _steps(number: int, stage: Stage) -> Iterator[tuple[str, Step]]:
    return ((f"stages.{number}.steps.{index}", step) for index, step in enumerate(stage.steps))


def _vocabulary(mission: Mission) -> Vocabulary | None:
    parts: list[Objective] = [*mission.throughout, *(step for stage in mission.stages for step in stage.steps)]
    return parts[0].vocabulary if parts else None


def expand(scenario: Scenario) -> list[Expanded]:
    """The designer's own triggers keep their numbers, and those of the provisos and stages follow."""
    mission = mission_of(scenario)
    written, made = mission.objectives, []
    if words := _vocabulary(mission):
        expansion = _Expansion(scenario, words)
        made = list(expansion.triggers())
        written = [expansion.noted(number, trigger) for number, trigger in enumerate(written)]
    return [Expanded(trigger, "written", f"objectives.{n}") for n, trigger in enumerate(written)] + made


def triggers_of(scenario: Scenario) -> tuple[Trigger, ...]:
    return tuple(each.trigger for each in expand(scenario))


def trigger_names(scenario: Scenario) -> list[str]:
    """Each once, in the order in which a tally counts them."""
    return list(dict.fromkeys(trigger.name for trigger in triggers_of(scenario)))


def traced(problems: Iterable[Problem], scenario: Scenario) -> list[Problem]:
    """Problems that were found in `triggers_of`, each laid at the step that its trigger comes from, and told once."""
    expanded = expand(scenario)
    found: list[Problem] = []
    for problem in problems:
        where = re.match(r"objectives\.(\d+)", problem.where)
        if where and (origin := expanded[int(where[1])]).role != "written":
            words = scenario.titled(origin.source).sentence() if origin.source else f"Stage {(origin.stage or 0) + 1}"
            message = problem.message.replace(f"“{origin.trigger.name}”", f"“{words}”", 1)
            problem = replace(problem, where=origin.path, message=message, fix=None)
            if problem in found:
                continue
        found.append(problem)
    return found


def _is_retested(each: Expanded, mission: Mission) -> bool:
    if each.role == "written":
        return mission.retest_triggers and each.trigger.condition is not None
    return each.role != "lost" and (each.role != "counts" or each.trigger.once)


def build_triggers(scenario: Scenario, moments: Sequence[str], tables: Any) -> run.Triggers:
    """`tables` are the game's own, for `Wiring`."""
    expanded, wiring, rules = expand(scenario), Wiring(tables), []
    for number, each in enumerate(expanded):
        trigger = each.trigger
        wiring.trigger_name = trigger.name
        test = trigger.condition.build(wiring) if trigger.condition else run.AllHold([])
        rules.append(run.Rule(trigger.turn or 0, -1, test, [effect.build(wiring) for effect in trigger.effects]))
        rules[-1].number, rules[-1].fails_a_stage = number, each.role == "lost"
        rules[-1].is_written = each.role == "written"
        if each.role == "done" and isinstance(each.source, Step):
            rules[-1].needs_a_survivor = bool(each.source.goal(scenario).turns_held)
    mission, marks = mission_of(scenario), len(wiring.counters)
    by_moment: list[list[run.Rule]] = [[] for _ in moments]
    retested: list[list[run.Rule]] = [[] for _ in moments]
    failures: list[list[run.Rule]] = [[] for _ in moments]
    names: dict[str, int] = {}
    for each, rule in zip(expanded, rules, strict=True):
        trigger = each.trigger
        rule.name_number = names.setdefault(trigger.name, len(names))
        if trigger.once:
            rule.mark, marks = marks, marks + 1
        by_moment[moments.index(trigger.when)].append(rule)
        if each.role in ("broken", "lost") and trigger.when == trigger.always:
            for moment in set(moments) - {trigger.when}:
                failures[moments.index(moment)].append(rule)
        if _is_retested(each, mission):
            cannot_wait = trigger.when == trigger.always and (trigger.winner() is not None or each.role != "written")
            for moment in moments if cannot_wait else [trigger.when]:
                retested[moments.index(moment)].append(rule)
    effects = [effect for each in expanded for effect in each.trigger.effects if effect.secrecy == "secret"]
    triggers = run.Triggers(by_moment, wiring.counters, marks, counters_in(tuple(effects)))
    own = _own_counters(scenario)
    triggers.rules, triggers.retested, triggers.failures, triggers.names = rules, retested, failures, list(names)
    triggers.stage_counters = [counter for counter in wiring.counters if counter not in own]
    return triggers
