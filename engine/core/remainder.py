"""What is left of a mission's objectives in the middle of a game, for a scenario that starts there."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import ClassVar, Generic, NamedTuple, TypeVar

from engine.core.checklist import StepProgress, checklist
from engine.core.edits import unused_id
from engine.core.expansion import counters_in, done_counter, expand
from engine.core.model import Scenario
from engine.core.objectives import (
    AllOf,
    AnyOf,
    Compared,
    Condition,
    CounterIs,
    Effect,
    Not,
    SetCounter,
    Trigger,
    TurnIs,
)
from engine.core.runtime.state import State
from engine.core.runtime.triggers import Triggers
from engine.core.stages import Proviso, Stage, Step, Vocabulary, mission_of

S = TypeVar("S", bound=Scenario)

_MOST = 9999  # that a condition or a counter can be given


class Past(NamedTuple):
    """How much of a number came about before the new scenario, and the least and most that it can be in that."""

    amount: int = 0
    least: int = 0
    most: int = _MOST


class Remainder(ABC, Generic[S]):
    """The present turn becomes turn 1, and every number that counts from the start is lowered by what has been."""

    vocabulary: ClassVar[Vocabulary]

    def __init__(self, scenario: S, triggers: Triggers, state: State, moments_past: Collection[str]) -> None:
        """`moments_past` have come in the present turn already, and so must not set off a trigger again."""
        self.scenario, self.triggers, self.state = scenario, triggers, state
        self.mission, self.moments_past = mission_of(scenario), moments_past
        self.turns_past = state.turn - 1
        self.caveats: list[str] = []
        self._never_done: set[int] = set()  # the stages that are left, if one of them is hopeless
        self._stages = self._open_stages()

    @abstractmethod
    def past(self, condition: Compared) -> Past: ...

    @abstractmethod
    def step_left(self, step: Step, so_far: int, visited: Collection[int]) -> Step:
        """With `so_far` of its count taken off. `visited` are the numbers of the places that it needs no more."""

    @abstractmethod
    def proviso_left(self, proviso: Proviso) -> Proviso | None: ...

    def is_settled(self, step: Step) -> bool | None:
        """Whether a step that has yet to begin will be done at once (True) or never can be (False)."""
        goal = step.goal(self.scenario)
        left = None if goal.is_tally or goal.turns_held or not goal.condition else self._condition(goal.condition)
        return left if isinstance(left, bool) else None

    def verdict(self, condition: Condition) -> bool | None:
        """For a condition that is no number: whether it holds, if that can never change."""
        return None

    def applied_to(self, scenario: S, *at_set_up: Effect) -> S:
        """`scenario` with these objectives, and with a trigger that sets the counters and does `at_set_up`."""
        pairs = zip(self.mission.objectives, self.triggers.rules, strict=False)
        objectives = [left for trigger, rule in pairs if not rule.has_fired(self.state) for left in self._left(trigger)]
        stages = tuple(self._stages.values())
        if effects := (*self._counters(counters_in((*objectives, *stages))), *at_set_up):
            name = unused_id("so-far", [trigger.name for trigger in objectives])
            trigger = self.vocabulary.trigger
            objectives.insert(0, trigger.model_construct(name=name, when=trigger.set_up, effects=effects))
        provisos = ((old, self.proviso_left(old)) for old in self.mission.throughout)
        return scenario.replace(
            stages=stages,
            throughout=tuple(new if new == old else new.replace(words="") for old, new in provisos if new),
            objectives=tuple(objectives),
            turn_limit=dict(scenario)["turn_limit"] - self.turns_past,
        )

    def _counters(self, used: Collection[str]) -> Iterator[Effect]:
        done = list(map(done_counter, range(len(self.mission.stages))))
        for name, value in self.triggers.counter_values(self.state, True).items():
            if value and name in used and name not in done:
                secrecy = "secret" if name in self.triggers.secret_counters else "usual"
                yield SetCounter(counter=name, to=max(-_MOST, min(value, _MOST))).replace(secrecy=secrecy)

    # Stages

    def _open_stages(self) -> dict[int, Stage]:
        """By their old numbers."""
        lines = checklist(self.scenario, self.triggers, self.state)
        counters = self.triggers.counter_values(self.state, True)
        stages: dict[int, Stage] = {}
        for number, stage in enumerate(self.mission.stages):
            if counters.get(done_counter(number)):  # a trigger of the designer's may have skipped it
                continue
            own = list(zip(stage.steps, (line for line in lines if line.stage == number), strict=True))
            steps = [(step, line, self.is_settled(step)) for step, line in own if line.status in ("current", "later")]
            settled = [step for step, _, is_done in steps if is_done]
            if any(step.effects for step in settled):
                self.caveats.append(f"Stage {number + 1} is met already, so what it would have set off is left out.")
            left = (self._step(step, line) for step, line, is_done in steps if is_done is None)
            kept, done = tuple(filter(None, left)), sum(line.status == "done" for _, line in own)
            if len(kept) + len(settled) + done < (1 if stage.is_choice else len(own)):
                self.caveats.append(f"Stage {number + 1} can no longer be done, so all the stages are left out.")
                self._never_done = {*stages, *range(number, len(self.mission.stages))}
                return {}
            if kept and not (settled and stage.is_choice):
                stages[number] = stage.replace(steps=kept)
        return stages

    def _step(self, step: Step, line: StepProgress) -> Step | None:
        if step.by_turn and step.by_turn <= self.turns_past:
            return None
        goal, path = step.goal(self.scenario), f"stages.{line.stage}.steps.{line.index_in_stage}"
        running = zip(expand(self.scenario), self.triggers.rules, strict=True)
        visits = [rule for each, rule in running if goal.each and (each.path, each.role) == (path, "counts")]
        visited = [number for number, rule in enumerate(visits) if rule.has_fired(self.state)]
        so_far = line.so_far if goal.is_tally or goal.turns_held or goal.each else 0
        so_far = min(so_far, max(line.needed - 1, 0))  # its turns may be up while it waits for enough Marines
        left = self.step_left(step, so_far, visited) if so_far else step
        if so_far and left == step:
            self.caveats.append(f"“{line.words}” starts again from nothing.")
        elif so_far and goal.turns_held and goal.condition:
            self.caveats.append(f"“{line.words}” needs only the turns still missing, even if the hold is broken.")
        left = left.replace(by_turn=step.by_turn and step.by_turn - self.turns_past)
        return step if left == step else left.replace(words="")  # the designer's words would give the old numbers

    # Triggers

    def _left(self, trigger: Trigger) -> Iterator[Trigger]:
        turn = trigger.turn and trigger.turn - self.turns_past
        is_past = trigger.when in self.moments_past
        if (turn is not None and turn < 1 + is_past) or (is_past and trigger.when == trigger.set_up):
            return
        condition = self._condition(trigger.condition) if trigger.condition else True
        if condition is False:
            return
        parts = [TurnIs(n=2)] * (is_past and not turn) + ([] if condition is True else [condition])
        yield trigger.replace(turn=turn, condition=self._all(parts) if parts else None)

    def _all(self, parts: list[Condition]) -> Condition:
        return parts[0] if len(parts) == 1 else self.vocabulary.all_of.model_construct(of=tuple(parts))

    def _condition(self, condition: Condition) -> Condition | bool:
        """True or False where the past has settled it."""
        if isinstance(condition, Not):
            inner = self._condition(condition.of)
            return not inner if isinstance(inner, bool) else condition.replace(of=inner)
        if isinstance(condition, AllOf | AnyOf):
            parts, decides = list(map(self._condition, condition.of)), isinstance(condition, AnyOf)
            if any(part is decides for part in parts):
                return decides
            kept = tuple(part for part in parts if not isinstance(part, bool))
            return condition.replace(of=kept) if len(kept) > 1 else kept[0] if kept else not decides
        if isinstance(condition, CounterIs):
            return self._counter(condition)
        if isinstance(condition, Compared):
            past = Past(self.turns_past, 1) if isinstance(condition, TurnIs) else self.past(condition)
            return _lowered(condition, past)
        return condition if (verdict := self.verdict(condition)) is None else verdict

    def _counter(self, condition: CounterIs) -> Condition | bool:
        """One that tells when a stage is done follows that stage to its new number."""
        for number in range(len(self.mission.stages)):
            if condition.counter == done_counter(number):
                if number in self._never_done:
                    return _lowered(condition, Past(0, 0, 0))
                kept = sum(old <= number for old in self._stages)
                return condition.replace(counter=done_counter(kept - 1)) if kept else _lowered(condition, Past(1, 0, 0))
        return condition


def _lowered(condition: Compared, past: Past) -> Condition | bool:
    if not past.amount and past.least < past.most:
        return condition
    n = condition.n - past.amount
    low, high = -_MOST if condition.compare == "at-most" else n, _MOST if condition.compare == "at-least" else n
    if high < past.least or low > past.most:
        return False
    return (low <= past.least and past.most <= high) or condition.replace(n=n)
