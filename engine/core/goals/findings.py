"""What the analysis tells the designer: triggers that can never fire, and games that are decided before they begin."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from engine.core import objectives as models
from engine.core.expansion import OUT_OF_TIME, Expanded
from engine.core.goals.grounding import ground
from engine.core.goals.outline import unplanned
from engine.core.goals.reachability import Reachability
from engine.core.goals.reading import TURN_KEY, TURN_LIMIT, Reading, Rule
from engine.core.goals.runtime.atoms import TURN, Atom, Mark
from engine.core.goals.runtime.domain import MID_TURN, SET_UP, Domain
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.waiting import win_by_waiting
from engine.core.goals.runtime.ways import Way
from engine.core.problems import Problem, warning
from engine.core.runtime import triggers as run
from engine.core.runtime.state import DRAW, NOBODY, State
from engine.core.text import capital


class Cause(NamedTuple):
    """Why a condition never changes, to follow the objective's name: "needs a flamer, but nobody has one"."""

    text: str
    places: tuple[str, ...] = ()


Explainer = Callable[[models.Condition], Cause | None]


class _Leaf(NamedTuple):
    path: str
    model: models.Condition
    formula: run.Test  # as the trigger needs it: turned round if it stands under a `not`


class ObjectiveCheck:
    """`starts` are a few games just after set-up. `results` says each winner's win: "the Marines win"."""

    def __init__(
        self,
        expanded: Sequence[Expanded],
        domain: Domain,
        starts: Sequence[State],
        results: Sequence[str],
        explain: Explainer,
    ) -> None:
        self.objectives, self.roles = [each.trigger for each in expanded], [each.role for each in expanded]
        self.starts, self.results, self.explain = starts, results, explain
        self.reachable = Reachability(Reading(domain))
        self.goals = ground(self.reachable)
        triggers = [rule for rule in self.reachable.reading.rules if rule.number is not None]
        self.rules = sorted(triggers, key=lambda rule: rule.number or 0)

    def problems(self) -> Iterator[Problem]:
        if early := next(self._decided_at_once(), None):
            yield early
        if all(start.is_over() for start in self.starts):
            return
        yield from self._won_by_waiting(self._live_start())
        without_plan = {goal.name for goal in unplanned(self.goals, self._live_start())}
        overdue = self._overdue()
        for rule, trigger, role in zip(self.rules, self.objectives, self.roles, strict=True):
            path = f"objectives.{rule.number}"
            flaws = list(self._flaws(rule, trigger, path))
            if not trigger.effects:
                flaws.append((path, Cause("has no effect")))
            elif not flaws and not self.reachable.clauses[rule] and not (early and rule in self.reachable.forestalled):
                flaws += [(path, cause) for cause in self._why_never(rule, trigger)]
            elif not flaws and rule.winner != NOBODY and rule.name in without_plan:
                flaws.append((path, self._why_no_plan(rule)))
            elif not flaws and rule.order in overdue and not early:
                flaws.append((path, overdue[rule.order]))
            # The designer knows this trigger by the proviso whose failure it is.
            subject = "Failing the objective" if role == "broken" else "The objective"
            for where, cause in flaws:
                yield warning(where, f"{subject} “{trigger.name}” {cause.text}.", *cause.places)

    def _live_start(self) -> State:
        return next(start for start in self.starts if not start.is_over())

    def _decided_at_once(self) -> Iterator[Problem]:
        """Only by a trigger: a game has its own words for a missing side."""
        endings = [self._ending_in_first_turn(start) for start in self.starts]
        for rule, trigger, role in zip(self.rules, self.objectives, self.roles, strict=True):
            if rule.winner != NOBODY and all(ending == (rule.winner, rule.name) for ending in endings):
                why = "is already met as the game begins" if trigger.condition else "has no condition"
                if role in ("lost", "broken"):  # the designer knows this trigger by the step whose failure it is
                    why = "leaves too little time" if rule.name == OUT_OF_TIME else "has failed as the game begins"
                message = f"The objective “{trigger.name}” {why}, so {self.results[rule.winner]} in the first turn."
                yield warning(f"objectives.{rule.number}", message)

    def _overdue(self) -> dict[int, Cause]:
        """By the order of its rule, each step that is too far away for its deadline in every plan that has it."""
        uses: dict[int, list[Step]] = defaultdict(list)
        for plan in chain(*self.goals.situation_in(self._live_start()).plans[:DRAW]):
            for step in plan.steps:
                uses[step.operator.order].append(step)
        earliest_turn = cache(lambda atom: atom.fluent.earliest_turn(atom))
        found = {}
        for order, steps in uses.items():
            soonest = min(max(map(earliest_turn, step.atoms), default=1) for step in steps)
            if soonest > (deadline := max(min(step.last_turn, step.due) for step in steps)):
                found[order] = Cause(f"must be met by turn {deadline}, but at best the walk takes until turn {soonest}")
        return found

    def _won_by_waiting(self, start: State) -> Iterator[Problem]:
        for side in (0, 1):
            if found := win_by_waiting(self.goals.situation_in(start), start, side):
                numbers = [rule.number for rule in self.rules if (rule.winner, rule.name) == (side, found.goal.name)]
                message = (
                    f"{capital(self.results[side])} on time by {found.how}. Give the other side a second way to win, "
                    "such as lasting until then."
                )
                yield warning(f"objectives.{numbers[0]}" if numbers else "at_turn_limit", message)

    def _ending_in_first_turn(self, start: State) -> tuple[int, str] | None:
        if start.is_over():
            return start.winner, start.reason
        plans = (plan for each in self.goals.situation_in(start).plans for plan in each)
        if not any(all(_is_met(step, start) for step in plan.steps) for plan in plans):
            return None  # weighing plans is slow on a large map
        planners = [Planner(self.goals, side) for side in (0, 1)]
        for planner in planners:
            planner.replan(start)
        unopposed = [way for way in planners[0].ways + planners[0].threats + planners[0].draws if way.is_unopposed]
        for way in sorted(unopposed, key=lambda way: (way.cost, way.plan.goal.order)):
            goal = way.plan.goal
            if way.cost < TURN and not self._can_be_answered(
                way, planners[0 if goal.winner == DRAW else 1 - goal.winner]
            ):
                return goal.winner, goal.name
        return None

    def _can_be_answered(self, way: Way, other: Planner) -> bool:
        """Whether it is a fair demand: to get somewhere before the turn ends, or to win in the one turn allowed."""
        goal, horizon = way.plan.goal, self.reachable.horizon.rule
        if not goal.atoms:
            is_timed = horizon.number is None or self.objectives[horizon.number].turn is not None
            return horizon.timing >= MID_TURN and (is_timed or _names_a_turn(horizon.condition)) and bool(other.ways)
        if goal.timing < MID_TURN or other.defence is None:
            return False
        return other.defence.slack >= -TURN and all(
            atom.has_floor() for step in other.defence.now for atom in step.atoms
        )

    def _flaws(self, rule: Rule, trigger: models.Trigger, path: str) -> Iterator[tuple[str, Cause]]:
        """The parts of its condition that can never be as it needs them."""
        if trigger.condition is None:
            return
        assert isinstance(rule.condition, run.AllHold)
        for leaf in _leaves(f"{path}.condition", trigger.condition, rule.condition.tests[0], negated=False):
            if not self.reachable.can_hold(leaf.formula):
                yield leaf.path, self.explain(leaf.model) or self._out_of_range(leaf)
            elif not self.reachable.can_hold(run.Fails(leaf.formula)):
                causes = self.explain(leaf.model), self._idle_counter(leaf.formula)
                yield from [(leaf.path, cause) for cause in causes if cause][:1]

    def _idle_counter(self, formula: run.Test) -> Cause | None:
        atom = formula.test if isinstance(formula, run.Fails) else formula
        if (
            isinstance(atom, Atom)
            and isinstance(atom.fluent, Mark)
            and self.reachable.ranges[atom.fluent.key] == (0, 0)
        ):
            return Cause(f"tests the counter “{atom.fluent.name}”, which nothing ever changes")
        return None

    def _out_of_range(self, leaf: _Leaf) -> Cause:
        atom, asked = leaf.formula, leaf.model.sentence()
        if cause := self._idle_counter(atom):
            return cause
        if isinstance(atom, run.Fails):
            return Cause(f"waits until {leaf.model.denial()}, but that can never be so")
        if isinstance(atom, Atom) and atom.fluent.key == TURN_KEY and atom.low > 1:
            return self._too_late(atom.low)
        if isinstance(atom, Atom) and isinstance(leaf.model, models.Compared) and atom.low == leaf.model.n:
            whole = self.reachable.ranges[atom.fluent.key]
            if atom.low > whole.high:
                return Cause(f"waits until {asked}, but that number never gets above {whole.high}")
        return Cause(f"waits until {asked}, but that can never be so")

    def _too_late(self, turn: int) -> Cause:
        horizon = self.reachable.horizon
        if horizon.rule.name == TURN_LIMIT:
            return Cause(f"waits for turn {turn}, but the game ends with turn {horizon.turn}")
        return Cause(f"comes too late: “{horizon.rule.name}” always ends the game first, in turn {horizon.turn}")

    def _why_never(self, rule: Rule, trigger: models.Trigger) -> Iterator[Cause]:
        first = self.reachable.forestalled.get(rule)
        if rule.timing == SET_UP and trigger.turn and trigger.turn > 1:
            yield Cause(f"waits for the set-up of turn {trigger.turn}, but set-up is part of turn 1")
        elif trigger.turn and trigger.turn > self.reachable.horizon.turn:
            yield self._too_late(trigger.turn)
        elif first is None:
            if not self.reachable.was_cut:
                yield Cause("can never fire: its conditions cannot all hold at once")
        elif first.winner != rule.winner:  # a second way of saying the same thing does no harm
            ending = f"“{first.name}”" if first.number is not None else f"the rule “{first.name.replace('-', ' ')}”"
            yield Cause(f"can never fire: {ending} always comes first, and {self.results[first.winner]}")

    def _why_no_plan(self, rule: Rule) -> Cause:
        if rule.name in self.goals.task.cut_short:
            return Cause("has too many alternatives for the bots, which follow only the simplest")
        if any(goal.name == rule.name for goal in self.goals.situation_in(self._live_start()).too_hard):
            return Cause("takes too many steps for the bots to plan")
        return Cause("seems impossible: the bots find no order of steps that meets it without losing first")


def _is_met(step: Step, start: State) -> bool:
    return step.first_turn <= 1 and all(atom.holds(start) for atom in step.atoms)


def _names_a_turn(formula: run.Test) -> bool:
    if isinstance(formula, run.AllHold | run.AnyHolds):
        return any(map(_names_a_turn, formula.tests))
    if isinstance(formula, run.Fails):
        return _names_a_turn(formula.test)
    return isinstance(formula, Atom) and formula.fluent.key == TURN_KEY


def _leaves(path: str, model: models.Condition, formula: run.Test, *, negated: bool) -> Iterator[_Leaf]:
    """A condition and its formula have the same shape, down to the game's own conditions."""
    if isinstance(model, models.Not) and isinstance(formula, run.Fails):
        yield from _leaves(f"{path}.of", model.of, formula.test, negated=not negated)
    elif isinstance(model, models.AllOf | models.AnyOf) and isinstance(formula, run.AllHold | run.AnyHolds):
        for index, (part, its_formula) in enumerate(zip(model.of, formula.tests, strict=True)):
            yield from _leaves(f"{path}.of.{index}", part, its_formula, negated=negated)
    elif isinstance(model, models.Since):
        yield from _leaves(path, model.of, formula, negated=negated)
    else:
        yield _Leaf(path, model, run.Fails(formula) if negated else formula)
