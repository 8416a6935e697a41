"""All that follows from the tracked values alone. It is worked out when first needed, and kept for every game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, Atom, at_least, at_most
from engine.core.goals.runtime.clocks import next_turn, note_dues, note_lapses
from engine.core.goals.runtime.domain import ANY_TIME, TURN_END
from engine.core.goals.runtime.head_starts import shifted, shifts_in
from engine.core.goals.runtime.regression import Partial, Regression, apply, direct, key_of, progress, shuts_a_way
from engine.core.goals.runtime.task import Operator, Plan, Step, Task
from engine.core.runtime.state import DRAW, NOBODY, State

# What a hazard does, the mildest first.
HELPS_THE_ENEMY: Final[i64] = 0
UNDOES_PROGRESS: Final[i64] = 1
MAY_KILL: Final[i64] = 2  # by luck, only once, or a piece that is elsewhere
KILLS: Final[i64] = 3  # every piece that is caught, so that nothing is gained by trying
DRAWS: Final[i64] = 4
LOSES: Final[i64] = 5  # or leaves no way to win

_TRIFLING: Final[i64] = CERTAIN // 12  # a chance to be killed that is not worth a detour
_NO_PLAN: Final = 1_000_000
_MOST_SITUATIONS: Final = 20_000
_MOST_LOOKAHEADS: Final = 32


@final
class Hazard:
    """These atoms must not hold together at `timing`, in a turn from `first_turn` to `last_turn`."""

    def __init__(self, operator: Operator, harm: i64) -> None:
        self.operator = operator
        self.atoms = operator.played
        self.timing = operator.timing
        self.first_turn = operator.first_turn
        self.last_turn = operator.last_turn
        self.harm = harm
        step = Step(operator, 1, [])
        self.plan = Plan(operator, [step], [step])  # to ask for the defences against it

    def hangs_on(self, atom: Atom, state: State) -> bool:
        """Whether all its other atoms hold, so that this one would set it off."""
        for other in self.atoms:
            if other is not atom and not other.holds(state):
                return False
        return True

    def safeguard(self, atom: Atom, side: i64) -> Atom | None:
        """What `side` can bring about, and keep so, to make this atom harmless: someone on a plate, say."""
        if self.harm < KILLS or len(self.atoms) != 2 or not atom.has_floor():
            return None
        other = self.atoms[1] if self.atoms[0] is atom else self.atoms[0]
        for opposite in other.opposites:
            if opposite.has_floor() and opposite.is_up_to(side):
                return opposite
        return None


def _odds_of(killer: Operator) -> i64:
    odds = CERTAIN
    for atom in killer.atoms:
        die = atom.fluent.odds
        if die < CERTAIN:
            odds = odds * (die if atom.has_floor() else CERTAIN - die) // CERTAIN
    return odds


def deadliness(killer: Operator) -> i64:
    """One that fires once may be worth a life, to be rid of it; but not if it goes by the clock."""
    victims = killer.victims
    if victims is not None and not victims.die:
        return HELPS_THE_ENEMY if victims.is_an_alarm else UNDOES_PROGRESS
    is_timed = killer.first_turn > 1 or killer.first_turn == killer.last_turn
    is_sure = (killer.fired is None or is_timed) and _odds_of(killer) == CERTAIN
    return KILLS if is_sure and victims is not None and victims.has_place else MAY_KILL


@final
class Defence:
    """A plan that breaks a step of the enemy's. If it `lasts`, it need not be timed or held."""

    def __init__(self, plan: Plan, lasts: bool) -> None:
        self.plan = plan
        self.lasts = lasts


@final
class Situation:
    def __init__(self, goals: "Goals", task: Task, values: vec[i64]) -> None:
        self.goals = goals
        self.task = task
        self.values = values
        self.plans: list[list[Plan]] = [[], [], []]  # by winner
        self.too_hard: list[Operator] = []  # the goals for which the search gave up
        self._lengths: dict[Operator, int] = {}
        self._hazards: list[dict[Operator | None, list[Hazard]]] = [{}, {}]
        self._defences: list[dict[Plan, list[Defence]]] = [{}, {}]
        for goal in self.task.goals:
            regression = Regression(self.task, values, goal.winner)
            plans = regression.plans(goal)
            if regression.gave_up and not plans:
                self.too_hard.append(goal)
            for plan in plans:
                note_lapses(task, plan, values)
                note_dues(task, plan, values)
            self.plans[goal.winner] += plans
            self._lengths[goal] = min([_NO_PLAN] + [int(plan.length) for plan in plans])

    def hazards(self, side: i64, goal: Operator | None) -> list[Hazard]:
        """What `side` could set off now to its own harm, while it works towards `goal`. The worst come first."""
        known = self._hazards[side].get(goal)
        if known is None:
            near = [each for each in self.task.goals if each.winner != side and self._can_set_off(side, each)]
            single = [each for each in self.task.operators if not each.alongside]
            near += [each for each in single if self._can_set_off(side, each)][:_MOST_LOOKAHEADS]
            hazards = [Hazard(operator, self._harm(side, goal, operator)) for operator in near]
            hazards += [Hazard(each, deadliness(each)) for each in self._killers(side) if self._can_set_off(side, each)]
            known = sorted([each for each in hazards if each.harm != NOBODY], key=lambda each: -each.harm)
            self._hazards[side][goal] = known
        return known

    def _killers(self, side: i64) -> list[Operator]:
        own = [each for each in self.task.killers if each.victims is not None and each.victims.side == side]
        own = [each for each in own if any(atom.fluent.raised_by == side for atom in each.played)]
        return [each for each in own if _odds_of(each) > _TRIFLING]

    def _can_set_off(self, side: i64, operator: Operator) -> bool:
        return operator.is_armed(self.values) and any(atom.is_up_to(side) for atom in operator.played)

    def coming_hazards(self, side: i64, turn: i64) -> list[Hazard]:
        """Losses that are armed as the next turn begins, and so catch what this turn leaves as it is."""
        found: list[Hazard] = []
        after = next_turn(self.task, self.values, turn) if len(self.task.between_turns) > 0 else self.values
        for loss in self.task.goals + self._killers(side) if len(self.task.killers) > 0 else self.task.goals:
            if loss.timing != ANY_TIME or loss.winner == side or loss.first_turn > turn + 1 or loss.last_turn <= turn:
                continue
            is_new = loss.first_turn > turn or (len(self.task.between_turns) > 0 and not loss.is_armed(self.values))
            if is_new and loss.is_armed(after) and any(atom.is_up_to(side) for atom in loss.played):
                hazard = Hazard(
                    loss, deadliness(loss) if loss.winner == NOBODY else DRAWS if loss.winner == DRAW else LOSES
                )
                hazard.timing, hazard.first_turn = TURN_END, turn
                found.append(hazard)
        return found

    def _harm(self, side: i64, goal: Operator | None, operator: Operator) -> i64:
        """`NOBODY` if there is none."""
        outcome = Partial(self.values[:], [])
        ending = progress(self.task, operator, 1, outcome, [])
        if ending is not None:
            if ending is not operator and self._can_set_off(side, ending):
                return NOBODY  # the ending is a hazard of its own
            return NOBODY if ending.winner == side else DRAWS if ending.winner == DRAW else LOSES
        after = self.goals.situation(outcome.values)
        if after.too_hard:
            return NOBODY
        if self.plans[side] and not after.plans[side]:
            return LOSES
        if goal is not None and after._lengths[goal] > self._lengths[goal]:
            return UNDOES_PROGRESS
        plans = [plan for plan in self.plans[side] if plan.goal is goal]
        if any(step.operator is operator for plan in plans for step in plan.ready):
            return NOBODY
        if any(shuts_a_way(operator, plan.steps, self.values, outcome.values) for plan in plans):
            return UNDOES_PROGRESS
        if any(step.operator is operator for plan in plans for step in plan.steps):
            return NOBODY
        for other in self.task.goals:
            if other.winner == 1 - side and after._lengths[other] < self._lengths[other]:
                return HELPS_THE_ENEMY
        return NOBODY

    def defences(self, side: i64, threat: Plan) -> list[Defence]:
        """The ways in which `side` can stop or put off a plan that is not its own."""
        known = self._defences[side].get(threat)
        if known is None:
            known = []
            for step in threat.steps:
                for atom in step.operator.atoms:
                    found = self._defences_against(side, step, atom)
                    known += [each for each in found if not self._does_its_work(each.plan, step, threat)]
            self._defences[side][threat] = known
        return known

    def can_put_off(self, side: i64, threat: Plan, turn: i64) -> bool:
        """Now, or in the next turn: a clock that has yet to tick cannot be wound back."""
        if len(self.defences(side, threat)) > 0:
            return True
        later = self.goals.situation(next_turn(self.task, self.values, turn))
        plans = [plan for plan in later.plans[threat.goal.winner] if plan.goal.order == threat.goal.order]
        return len(plans) > 0 and len(later.defences(side, plans[0])) > 0

    def _does_its_work(self, defence: Plan, step: Step, threat: Plan) -> bool:
        """A stage can no longer be done once it is done, so to complete it would pass for stopping it."""
        after = self.values[:]
        for own in defence.steps:
            if 0 <= own.operator.order == step.operator.order:
                return True
            apply(own.operator, own.times, after)
        changed = [change.fluent for change in step.operator.changes]
        later = threat.steps[threat.steps.index(step) + 1 :]
        supplied = [atom for each in later for atom in each.needs if atom.fluent in changed]
        return len(supplied) > 0 and all(atom.admits(after[atom.fluent.slot]) for atom in supplied)

    def _defences_against(self, side: i64, step: Step, atom: Atom) -> list[Defence]:
        fluent = atom.fluent
        opposites = atom.opposites
        lasts = not fluent.is_played()
        if fluent.is_played():
            opposites = [opposite for opposite in opposites if opposite.is_up_to(side)]
        elif not atom.admits(self.values[fluent.slot]):  # a clock that is running: it can only be wound back
            value = self.values[fluent.slot]
            opposites = [at_most(fluent, value - 1) if value < atom.low else at_least(fluent, value + 1)]
            lasts = False
        found: list[Defence] = []
        for opposite in opposites:
            goal = direct(opposite, 1, step.last_turn, step.timing if fluent.is_played() else ANY_TIME)
            plans = Regression(self.task, self.values, side).plans(goal)
            for plan in plans:
                for own in plan.steps:
                    own.last_turn = min(own.last_turn, step.last_turn)
            found += [Defence(plan, lasts) for plan in plans if plan.ready]
        return found


@final
class Goals:
    """A scenario's task with the situations met so far. One serves all its bots."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.atoms = task.atoms
        self._situations: dict[tuple[int, ...], Situation] = {}
        self._shifted: dict[tuple[int, ...], Task] = {(): task}

    def situation(self, values: vec[i64]) -> Situation:
        key = key_of(values)
        known = self._situations.get(key)
        if known is None:
            if len(self._situations) >= _MOST_SITUATIONS:
                self._situations.clear()
            known = Situation(self, self._task_with(values), values)
            self._situations[key] = known
        return known

    def _task_with(self, values: vec[i64]) -> Task:
        shifts = shifts_in(self.task, values)
        if tuple(shifts) not in self._shifted:
            self._shifted[tuple(shifts)] = shifted(self.task, shifts)
        return self._shifted[tuple(shifts)]

    def situation_in(self, state: State) -> Situation:
        return self.situation(vec[i64]([fluent.value(state) for fluent in self.task.tracked]))
