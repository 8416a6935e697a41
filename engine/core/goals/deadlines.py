"""The earliest turn in which each trigger can fire, to tell the designer of a deadline that cannot be met."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import chain

from engine.core import stages
from engine.core.expansion import Expanded, done_counter
from engine.core.fields import walk
from engine.core.goals.reading import Rule
from engine.core.goals.runtime.situations import Situation
from engine.core.goals.runtime.task import Step
from engine.core.model import Scenario
from engine.core.objectives import AddToCounter, SetCounter
from engine.core.runtime.state import DRAW

Moment = tuple[int, bool]  # a turn, and whether its end has been counted for a step that is held
_START: Moment = (1, False)


class Deadlines:
    """Its earliest turns are never too late: they count only walks and turns held, stage after stage."""

    def __init__(self, scenario: Scenario, origins: Mapping[Rule, Expanded], start: Situation) -> None:
        self._origins = origins
        self._uses: dict[int, list[Step]] = defaultdict(list)  # by a rule's order, in either side's plans
        for plan in chain(*start.plans[:DRAW]):
            for step in plan.steps:
                self._uses[step.operator.order].append(step)
        self._earliest_turn = cache(lambda atom: atom.fluent.earliest_turn(atom))
        self._steps_done = self._earliest_steps(scenario)

    def _walk_ends(self, rule: Rule) -> int:
        steps = self._uses.get(rule.order, [])
        return min((max(map(self._earliest_turn, step.atoms), default=1) for step in steps), default=1)

    def walk_ends(self, path: str) -> int:
        """For a step or a written trigger. It needs each of its counts, and then any one trigger that completes it."""
        own = {rule: its.role for rule, its in self._origins.items() if its.path == path}
        counts = [self._walk_ends(rule) for rule, role in own.items() if role == "counts"]
        completions = [self._walk_ends(rule) for rule, role in own.items() if role in ("done", "written")]
        return max([*counts, min(completions, default=1)])

    def earliest(self, path: str) -> int:
        return self._steps_done.get(path) or self.walk_ends(path)

    def latest(self, rule: Rule) -> int | None:
        """After which it is of use to no plan. None if it is in none."""
        return max((min(step.last_turn, step.due) for step in self._uses.get(rule.order, [])), default=None)

    def _earliest_steps(self, scenario: Scenario) -> dict[str, int]:
        mission, found, opens = stages.mission_of(scenario), {}, _START
        parts = (part for _, part in walk((mission.objectives, mission.stages)))
        set_by_hand = {part.counter for part in parts if isinstance(part, SetCounter | AddToCounter)}
        for number, stage in enumerate(mission.stages):
            moments = []
            for index, step in enumerate(stage.steps):
                path = f"stages.{number}.steps.{index}"
                moments.append(self._earliest_step(path, step.goal(scenario).turns_held or 0, opens))
                found[path] = moments[-1][0]
            ends = (min if stage.is_choice else max)(moments, default=opens)
            opens = _START if done_counter(number) in set_by_hand else ends
        return found

    def _earliest_step(self, path: str, turns_held: int, opens: Moment) -> Moment:
        turn, is_counted = max(opens, (self.walk_ends(path), False))
        return (turn + is_counted + turns_held - 1, True) if turns_held else (turn, is_counted)
