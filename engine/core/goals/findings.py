"""What the analysis tells the designer: triggers that can never fire, and games that are decided before they begin."""

from collections.abc import Iterator, Sequence

from engine.core.expansion import OUT_OF_TIME
from engine.core.goals.causes import Cause, Diagnosis, Explainer
from engine.core.goals.reading import TURN_KEY, Rule
from engine.core.goals.runtime.atoms import TURN, Atom
from engine.core.goals.runtime.domain import MID_TURN, Domain
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.waiting import win_by_waiting
from engine.core.goals.runtime.ways import Way
from engine.core.model import Scenario
from engine.core.problems import Problem, warning
from engine.core.runtime import triggers as run
from engine.core.runtime.state import DRAW, NOBODY, State
from engine.core.text import capital


class ObjectiveCheck:
    """`starts` are a few games just after set-up. `results` says each winner's win: "the Marines win"."""

    def __init__(
        self, scenario: Scenario, domain: Domain, starts: Sequence[State], results: Sequence[str], explain: Explainer
    ) -> None:
        self.starts, self.results = starts, results
        self.diagnosis = Diagnosis(scenario, domain, starts, results, explain)
        self.goals, self.origins = self.diagnosis.goals, self.diagnosis.origins

    def problems(self) -> Iterator[Problem]:
        if early := next(self._decided_at_once(), None):
            yield early
        if all(start.is_over() for start in self.starts):
            return
        yield from self._won_by_waiting(self.diagnosis.live_start)
        flaws = {rule: self._flaws(rule, ends_at_once=early is not None) for rule in self.origins}
        # A fault in one step leaves every later one without a plan.
        is_explained = early or any(flaws[rule] for rule, origin in self.origins.items() if origin.stage is not None)
        for rule, origin in self.origins.items():
            needs_a_plan = origin.role == "written" or (origin.role in ("done", "all-done") and not is_explained)
            if needs_a_plan and not flaws[rule]:
                cause = self.diagnosis.why_no_plan(rule) or self.diagnosis.why_out_of_order(rule)
                flaws[rule] = [(f"objectives.{rule.number}", cause)] if cause else []
            for where, cause in flaws[rule]:
                yield warning(where, f"The objective “{origin.trigger.name}” {cause.text}.", *cause.places)

    def _flaws(self, rule: Rule, *, ends_at_once: bool) -> list[tuple[str, Cause]]:
        """Of the triggers that a card stands for, the designer knows only the card."""
        diagnosis, origin, path = self.diagnosis, self.origins[rule], f"objectives.{rule.number}"
        flaws = [] if origin.role == "lost" else list(diagnosis.flaws_in_condition(rule))
        if origin.role == "broken":
            causes = [] if diagnosis.can_fire(rule) else [cause for _, cause in flaws[:1]]
            return [(path, Cause(f"can never fail: that {cause.text}", cause.places)) for cause in causes]
        if not origin.trigger.effects:
            return [*flaws, (path, Cause("has no effect"))]
        if flaws or origin.role in ("lost", "counts"):
            return flaws
        if ends_at_once and (origin.role != "written" or rule in diagnosis.reachable.forestalled):
            return []  # that is the cause, and it has been told
        if diagnosis.can_fire(rule):
            cause = diagnosis.why_too_many(rule) or diagnosis.why_overdue(rule)
        else:
            cause = diagnosis.why_never(rule) if origin.role == "written" else diagnosis.why_never_done(rule)
        return [(path, cause)] if cause else []

    def _decided_at_once(self) -> Iterator[Problem]:
        """Only by a trigger: a game has its own words for a missing side."""
        endings = [self._ending_in_first_turn(start) for start in self.starts]
        for rule, origin in self.origins.items():
            is_a_deadline = origin.role == "lost" and rule.name == OUT_OF_TIME  # `why_overdue` is surer of those
            if rule.winner != NOBODY and not is_a_deadline and all(rule in ending for ending in endings):
                why = "is already met as the game begins" if origin.trigger.condition else "has no condition"
                if origin.role in ("lost", "broken"):
                    why = "has failed as the game begins"
                message = f"The objective “{rule.name}” {why}, so {self.results[rule.winner]} in the first turn."
                yield warning(f"objectives.{rule.number}", message)

    def _won_by_waiting(self, start: State) -> Iterator[Problem]:
        for side in (0, 1):
            if found := win_by_waiting(self.goals.situation_in(start), start, side):
                numbers = [rule.number for rule in self._named(side, found.goal.name)]
                message = (
                    f"{capital(self.results[side])} on time by {found.how}. Give the other side a second way to win, "
                    "such as lasting until then."
                )
                yield warning(f"objectives.{numbers[0]}" if numbers else "at_turn_limit", message)

    def _named(self, winner: int, name: str) -> list[Rule]:
        return [rule for rule in self.origins if (rule.winner, rule.name) == (winner, name)]

    def _ending_in_first_turn(self, start: State) -> list[Rule]:
        """The trigger, with any that the designer wrote under the same name. Different cards share names."""
        if start.is_over():
            tests = [rule.test for rule in self.goals.task.domain.triggers.rules]
            named = self._named(start.winner, start.reason)
            return [rule for rule in named if self._is_written(rule) or tests[rule.number or 0].holds(start)]
        plans = (plan for each in self.goals.situation_in(start).plans for plan in each)
        if not any(all(_is_met(step, start) for step in plan.steps) for plan in plans):
            return []  # weighing plans is slow on a large map
        planners = [Planner(self.goals, side) for side in (0, 1)]
        for planner in planners:
            planner.replan(start)
        unopposed = [way for way in planners[0].ways + planners[0].threats + planners[0].draws if way.is_unopposed]
        for way in sorted(unopposed, key=lambda way: (way.cost, way.plan.goal.order)):
            goal = way.plan.goal
            if way.cost < TURN and not self._can_be_answered(
                way, planners[0 if goal.winner == DRAW else 1 - goal.winner]
            ):
                named = self._named(goal.winner, goal.name)
                return [rule for rule in named if self._is_written(rule) or rule.order == goal.order]
        return []

    def _is_written(self, rule: Rule) -> bool:
        return self.origins[rule].role == "written"

    def _can_be_answered(self, way: Way, other: Planner) -> bool:
        """Whether it is a fair demand: to get somewhere before the turn ends, or to win in the one turn allowed."""
        goal, horizon = way.plan.goal, self.diagnosis.reachable.horizon.rule
        if not goal.atoms:
            is_timed = horizon.number is None or self.origins[horizon].trigger.turn is not None
            return horizon.timing >= MID_TURN and (is_timed or _names_a_turn(horizon.condition)) and bool(other.ways)
        if goal.timing < MID_TURN or other.defence is None:
            return False
        return other.defence.slack >= -TURN and all(
            atom.has_floor() for step in other.defence.now for atom in step.atoms
        )


def _is_met(step: Step, start: State) -> bool:
    return step.first_turn <= 1 and all(atom.holds(start) for atom in step.atoms)


def _names_a_turn(formula: run.Test) -> bool:
    if isinstance(formula, run.AllHold | run.AnyHolds):
        return any(map(_names_a_turn, formula.tests))
    if isinstance(formula, run.Fails):
        return _names_a_turn(formula.test)
    return isinstance(formula, Atom) and formula.fluent.key == TURN_KEY
