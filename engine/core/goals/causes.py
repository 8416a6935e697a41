"""Why a trigger can never fire, or a step never be done, in words that the designer knows."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from engine.core import objectives as models
from engine.core import stages
from engine.core.expansion import OUT_OF_TIME, Expanded, done_counter, expand
from engine.core.goals.deadlines import Deadlines
from engine.core.goals.for_good import ForGood
from engine.core.goals.grounding import ground
from engine.core.goals.outline import unplanned
from engine.core.goals.reachability import Reachability
from engine.core.goals.reading import TURN_KEY, TURN_LIMIT, Reading, Rule
from engine.core.goals.runtime.atoms import Atom, Mark
from engine.core.goals.runtime.domain import SET_UP, Domain
from engine.core.goals.tallies import tallied_before
from engine.core.model import Scenario
from engine.core.runtime import triggers as run
from engine.core.runtime.state import NOBODY, State


class Cause(NamedTuple):
    """Why a condition never changes, to follow the objective's name: "needs a flamer, but nobody has one"."""

    text: str
    places: tuple[str, ...] = ()


Explainer = Callable[[models.Condition], Cause | None]


class _Leaf(NamedTuple):
    path: str
    model: models.Condition
    formula: run.Test  # as the trigger needs it: turned round if it stands under a `not`


class Diagnosis:
    """`origins` has the scenario's triggers in order. Each cause follows the name of the objective."""

    def __init__(
        self, scenario: Scenario, domain: Domain, starts: Sequence[State], results: Sequence[str], explain: Explainer
    ) -> None:
        self._scenario, self._starts, self._results, self._explain = scenario, starts, results, explain
        self.reachable = Reachability(Reading(domain))
        self.goals = ground(self.reachable)
        triggers = [rule for rule in self.reachable.reading.rules if rule.number is not None]
        triggers.sort(key=lambda rule: rule.number or 0)
        self.origins: dict[Rule, Expanded] = dict(zip(triggers, expand(scenario), strict=True))

    @cached_property
    def live_start(self) -> State:
        return next(start for start in self._starts if not start.is_over())

    def can_fire(self, rule: Rule) -> bool:
        return bool(self.reachable.clauses[rule])

    # Conditions

    def flaws_in_condition(self, rule: Rule) -> Iterator[tuple[str, Cause]]:
        """The parts that can never be as it needs them. The counters and turns that run the stages are left out."""
        origin = self.origins[rule]
        if origin.trigger.condition is None:
            return
        path = f"objectives.{rule.number}.condition"
        for leaf in _leaves(path, origin.trigger.condition, rule.as_written, negated=False):
            if origin.role != "written" and isinstance(leaf.model, models.CounterIs | models.TurnIs):
                continue
            if not self.reachable.can_hold(leaf.formula):
                yield leaf.path, self._explain(leaf.model) or self._out_of_range(leaf)
            elif not self.reachable.can_hold(run.Fails(leaf.formula)):
                causes = self._explain(leaf.model), self._idle_counter(leaf.formula)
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
        atom, model = leaf.formula, self._scenario.titled(leaf.model)
        if cause := self._idle_counter(atom):
            return cause
        if isinstance(atom, run.Fails):
            return Cause(f"waits until {model.denial()}, but that can never be so")
        if isinstance(atom, Atom) and atom.fluent.key == TURN_KEY and atom.low > 1:
            return self._too_late(atom.low)
        if isinstance(atom, Atom) and isinstance(model, models.Compared) and atom.low == model.n:
            whole = self.reachable.ranges[atom.fluent.key]
            if atom.low > whole.high:
                return Cause(f"waits until {model.sentence()}, but that number never gets above {whole.high}")
        return Cause(f"waits until {model.sentence()}, but that can never be so")

    # Triggers and steps that can never fire

    def _title(self, ending: Rule) -> str:
        if (origin := self.origins.get(ending)) is None:
            return "the turn limit" if ending.name == TURN_LIMIT else f"the rule “{ending.name.replace('-', ' ')}”"
        stage = f"stage {(origin.stage or 0) + 1}"
        if origin.role == "lost":
            return f"the deadline of {stage}" if ending.name == OUT_OF_TIME else f"failing {stage}"
        if origin.role == "all-done":
            return f"finishing {stage}"
        name = self._scenario.titled(origin.source).sentence() if origin.source else ending.name
        return f"failing “{name}”" if origin.role == "broken" else f"“{name}”"

    def _too_late(self, turn: int) -> Cause:
        horizon = self.reachable.horizon
        if horizon.rule.name == TURN_LIMIT:
            return Cause(f"waits for turn {turn}, but the game ends with turn {horizon.turn}")
        return Cause(f"comes too late: {self._title(horizon.rule)} always ends the game first, in turn {horizon.turn}")

    def _forestalled(self, rule: Rule, first: Rule, never: str) -> Cause | None:
        if first.winner == rule.winner:  # a second way of saying the same thing does no harm
            return None
        return Cause(f"{never}: {self._title(first)} always comes first, and {self._results[first.winner]}")

    def why_never(self, rule: Rule) -> Cause | None:
        """Of a written trigger."""
        turn = self.origins[rule].trigger.turn
        if rule.timing == SET_UP and turn and turn > 1:
            return Cause(f"waits for the set-up of turn {turn}, but set-up is part of turn 1")
        if turn and turn > self.reachable.horizon.turn:
            return self._too_late(turn)
        if first := self.reachable.forestalled.get(rule):
            return self._forestalled(rule, first, "can never fire")
        return None if self.reachable.was_cut else Cause("can never fire: its conditions cannot all hold at once")

    def why_never_done(self, rule: Rule) -> Cause | None:
        """Of a step. None where the fault lies with an earlier stage, or is told of another of its triggers."""
        origin, horizon = self.origins[rule], self.reachable.horizon
        own = [other for other, its in self.origins.items() if its.path == origin.path and its.role != "lost"]
        if not isinstance(origin.source, stages.Step):
            return None
        if origin.stage and not self._can_begin(origin.stage):
            return self._why_not_begun(origin.stage)
        if any(self.origins[other].role == "done" and self.can_fire(other) for other in own):
            return None
        if any(chain(*map(self.flaws_in_condition, own))):
            return None
        if (first := self.reachable.forestalled.get(rule)) and first is not horizon.rule:
            return self._forestalled(rule, first, "can never be done")
        if not first and not origin.source.goal(self._scenario).turns_held:
            return None if self.reachable.was_cut else Cause("can never be done")
        if origin.source.by_turn and origin.source.by_turn <= horizon.turn:
            return Cause("takes more turns than its deadline leaves")
        return Cause(f"cannot be done before {self._title(horizon.rule)} ends the game, in turn {horizon.turn}")

    def _can_begin(self, stage: int) -> bool:
        marks = (fluent for fluent in self.reachable.reading.fluents.values() if isinstance(fluent, Mark))
        opened = (mark for mark in marks if mark.name == done_counter(stage - 1))
        return any(self.reachable.ranges[mark.key].high > 0 for mark in opened)

    def _why_not_begun(self, stage: int) -> Cause | None:
        """None where a step of an earlier stage can never be done, which is told there."""
        before = (rule for rule, origin in self.origins.items() if (origin.stage, origin.role) == (stage - 1, "done"))
        ends_the_game = any(rule.winner != NOBODY and self.can_fire(rule) for rule in before)
        return Cause("never comes up: a step of the stage before it ends the game") if ends_the_game else None

    # Those that could fire, but for the plan or the time

    @cached_property
    def _unplanned(self) -> set[str]:
        return {goal.name for goal in unplanned(self.goals, self.live_start)}

    def why_no_plan(self, rule: Rule) -> Cause | None:
        if rule.winner == NOBODY or not self.can_fire(rule) or rule.name not in self._unplanned:
            return None
        if rule.name in self.goals.task.cut_short:
            return Cause("has too many alternatives for the bots, which follow only the simplest")
        if any(goal.name == rule.name for goal in self.goals.situation_in(self.live_start).too_hard):
            return Cause("takes too many steps for the bots to plan")
        return Cause("seems impossible: the bots find no order of steps that meets it without losing first")

    @cached_property
    def _for_good(self) -> ForGood:
        return ForGood(self.reachable)

    def why_out_of_order(self, rule: Rule) -> Cause | None:
        if (atom := self._for_good.obstacle_to(rule)) is None:
            return None
        return Cause(f"can never be met: it has to wait until {atom.fluent.clause(atom)}, and then it is too late")

    def why_too_many(self, rule: Rule) -> Cause | None:
        """Of a step that counts afresh, where the earlier stages leave too few."""
        origin = self.origins[rule]
        if origin.role != "done" or not isinstance(origin.source, stages.Step) or not origin.trigger.condition:
            return None
        before = tallied_before(self._scenario, origin.stage or 0, origin.source)
        *_, (_, tally, atom) = _leaves("", origin.trigger.condition, rule.as_written, negated=False)
        if not before or not isinstance(tally, models.Compared) or not isinstance(atom, Atom) or atom.low != tally.n:
            return None
        if (total := before + tally.n) <= (most := atom.fluent.most):
            return None
        return Cause(f"makes {total} with the earlier stages, but that number never gets above {most}")

    @cached_property
    def _deadlines(self) -> Deadlines:
        return Deadlines(self._scenario, self.origins, self.reachable)

    def why_overdue(self, rule: Rule) -> Cause | None:
        """It cannot fire by its deadline, or the game ends before that."""
        origin, horizon, deadlines = self.origins[rule], self.reachable.horizon, self._deadlines
        by_turn = origin.source.by_turn if isinstance(origin.source, stages.Step) else None
        earliest = deadlines.earliest(origin.path)
        last_turn = max(self.reachable.turns(rule, clause).high for clause in self.reachable.clauses[rule])
        latest = min(last_turn, by_turn or last_turn)
        if earliest > latest:
            whole = "all the stages so far take" if origin.stage else "it takes"
            what = "the walk takes" if deadlines.walk_ends(origin.path) == earliest else whole
            return Cause(f"must be met by turn {latest}, but at best {what} until turn {earliest}")
        if by_turn and horizon.rule.name == TURN_LIMIT and by_turn > horizon.turn:
            return Cause(f"has until turn {by_turn}, but the game ends with turn {horizon.turn}")
        return None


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
