"""The earliest turn in which each trigger can fire, to tell the designer of a deadline that cannot be met."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from engine.core.expansion import Expanded, skippable_stages
from engine.core.goals.normal_form import Bounds
from engine.core.goals.reachability import Reachability
from engine.core.goals.reading import Rule
from engine.core.model import Scenario
from engine.core.stages import mission_of


class _Done(NamedTuple):
    """When a step or a stage is. One end of turn never counts for two stages, so a hold may have to start later."""

    turn: int = 1
    next_hold_starts: int = 1


class Deadlines:
    """Lower bounds, from walks and from turns held. Only the turns held add up from stage to stage."""

    def __init__(self, scenario: Scenario, origins: Mapping[Rule, Expanded], reachable: Reachability) -> None:
        self._reachable = reachable
        self._at_path: dict[str, list[tuple[Rule, Expanded]]] = defaultdict(list)
        for rule, origin in origins.items():
            self._at_path[origin.path].append((rule, origin))
        self._turn_for_bounds = cache(self._first_turn_within)
        self._steps_done = self._earliest_steps(scenario)

    def _first_turn_within(self, key: str, bounds: Bounds) -> int:
        atom = self._reachable.atom(key, bounds)
        return atom.fluent.earliest_turn(atom)

    def _first_turn_of(self, rule: Rule) -> int:
        clauses = [] if rule in self._reachable.cut_short else self._reachable.clauses[rule]
        return min((max((self._turn_for_bounds(*part) for part in each), default=1) for each in clauses), default=1)

    def walk_ends(self, path: str) -> int:
        """For a step or a written trigger. It needs each of its counts, and then any one trigger that completes it."""
        own = self._at_path[path]
        counts = [self._first_turn_of(rule) for rule, origin in own if origin.role == "counts"]
        completions = [self._first_turn_of(rule) for rule, origin in own if origin.role in ("done", "written")]
        return max([*counts, min(completions, default=1)])

    def earliest(self, path: str) -> int:
        return self._steps_done.get(path) or self.walk_ends(path)

    def _earliest_steps(self, scenario: Scenario) -> dict[str, int]:
        mission, before = mission_of(scenario), _Done()
        found: dict[str, int] = {}
        skippable = skippable_stages(scenario)
        for number, stage in enumerate(mission.stages):
            steps = {f"stages.{number}.steps.{index}": step for index, step in enumerate(stage.steps)}
            done = {path: self._done(path, step.goal(scenario).turns_held, before) for path, step in steps.items()}
            found |= {path: each.turn for path, each in done.items()}
            stage_done = (min if stage.is_choice else max)(done.values(), default=before)
            before = _Done() if number in skippable else stage_done
        return found

    def _done(self, path: str, turns_held: int, before: _Done) -> _Done:
        arrives = self.walk_ends(path)
        if not turns_held:
            return _Done(max(before.turn, arrives), max(before.next_hold_starts, arrives))
        last_held = max(before.next_hold_starts, arrives) + turns_held - 1
        return _Done(last_held, last_held + 1)
