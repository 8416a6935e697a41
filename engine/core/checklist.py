"""How far a game has got through its stages."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engine.core.briefing import words_of
from engine.core.expansion import Expanded, expand
from engine.core.model import Scenario
from engine.core.runtime.state import State
from engine.core.runtime.triggers import AllHold, AnyHolds, Quantity, Rule, Test, Triggers
from engine.core.stages import Step, mission_of

# A step is `missed` when its last turn has passed, an alternative was done instead, or the game is over.
Status = Literal["done", "current", "later", "missed"]


class StepProgress(NamedTuple):
    """`stage` counts from 0. A current step has `places` on the map, and may count: `so_far` of `needed`."""

    stage: int
    index_in_stage: int
    words: str
    status: Status
    so_far: int = 0
    needed: int = 0
    unit: str = ""
    places: tuple[str, ...] = ()

    @property
    def count_text(self) -> str:
        """As in "2 of 3 out". Empty where there is nothing to count."""
        return f"{self.so_far} of {self.needed} {self.unit}".strip() if self.needed > 1 else ""


def _parts(test: Test) -> Iterator[Test]:
    """All that a condition asks for, and nothing that it forbids."""
    if isinstance(test, AllHold | AnyHolds):
        for part in test.tests:
            yield from _parts(part)
    else:
        yield test


def _count(rule: Rule, state: State) -> tuple[int, int]:
    if rule.turn:  # to survive from the start
        return min(state.turn - 1, rule.turn), rule.turn
    last = [*_parts(rule.test)][-1:]
    if last and isinstance(last[0], Quantity):
        return max(0, min(last[0].counted(state), last[0].low)), last[0].low
    return 0, 0


def _current(step: Step, line: StepProgress, own: Sequence[tuple[Expanded, Rule]], state: State) -> StepProgress:
    _, completion = own[-1]
    last_turns = filter(None, [step.by_turn, completion.turn])  # to survive from the start is tested in one turn only
    if state.is_over() or any(state.turn > turn for turn in last_turns):
        line = line._replace(status="missed")
    else:
        open_parts = (part for _, rule in own if not rule.has_fired(state) for part in _parts(rule.test))
        line = line._replace(places=tuple(dict.fromkeys(place for part in open_parts for place in part.places(state))))
    count, needed = _count(completion, state) if step.unit else (0, 0)
    return line._replace(so_far=count, needed=needed, unit=step.unit)


def checklist(scenario: Scenario, triggers: Triggers, state: State) -> list[StepProgress]:
    """A line for each step. It tells only what lies open on the table."""
    running = list(zip(expand(scenario), triggers.rules, strict=True))
    lines: list[StepProgress] = []
    has_begun = True
    for number, stage in enumerate(mission_of(scenario).stages):
        paths = [f"stages.{number}.steps.{index}" for index in range(len(stage.steps))]
        rules = [[pair for pair in running if pair[0].path == path and pair[0].role != "lost"] for path in paths]
        done = [any(each.role == "done" and rule.has_fired(state) for each, rule in own) for own in rules]
        is_finished = any(done) if stage.is_choice else all(done)
        for index, step in enumerate(stage.steps):
            line = StepProgress(number, index, words_of(scenario, step), "current")
            if done[index] or is_finished or not has_begun:
                lines.append(line._replace(status="done" if done[index] else "missed" if is_finished else "later"))
            else:
                lines.append(_current(step, line, rules[index], state))
        has_begun = is_finished
    return lines
