"""A step's deadlines: a loss that comes at a set turn without it, or a counter that runs past what it needs."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, Atom, Fluent
from engine.core.goals.runtime.domain import ANY_TIME, TURN_END, TURN_START
from engine.core.goals.runtime.regression import Partial, apply, progress
from engine.core.goals.runtime.task import Operator, Plan, Step, Task


def note_dues(task: Task, plan: Plan, values: vec[i64]) -> None:
    """A deadline is a loss that needs no play. It binds the step that averts it, and those that lead up to that.

    A trigger that kills the whole side counts as one, and binds the last step if none averts it.
    """
    fatal = [killer for killer in task.killers if killer.kills_all_of(plan.goal.winner) and not killer.played]
    losses = [goal for goal in task.goals if goal.winner != plan.goal.winner and not goal.played and goal.atoms] + fatal
    after = Partial(values[:], [])
    for place, step in enumerate(plan.steps if losses else []):
        armed = [loss for loss in losses if loss.is_armed(values) and loss.is_armed(after.values)]
        progress(task, step.operator, step.times, after, [])
        for loss in armed:
            if not loss.is_armed(after.values) or (loss in fatal and step is plan.steps[-1]):
                _bind(plan.steps[: place + 1], loss.first_turn - i64(loss.timing != TURN_END))


def _bind(steps: list[Step], turn: i64) -> None:
    """The last step, and each that supplies what a bound one needs."""
    needed: list[Fluent] = []
    for step in reversed(steps):
        if step is steps[-1] or any(change.fluent in needed for change in step.operator.changes):
            step.due = min(step.due, turn)
            needed += [atom.fluent for atom in step.needs]


def note_lapses(task: Task, plan: Plan, values: vec[i64]) -> None:
    for step in plan.steps:
        for atom in step.operator.atoms if step.atoms else []:
            if not atom.fluent.is_played():
                step.lapses_in = min(step.lapses_in, _turns_to_pass(task, step, atom, values))


def next_turn(task: Task, values: vec[i64], turn: i64) -> vec[i64]:
    """The tracked values as the next turn's play begins, if no piece changes them."""
    after = values[:]
    done: list[int] = []
    for operator in task.between_turns:
        when = turn + i64(operator.timing == TURN_START)
        is_due = operator.first_turn <= when and when <= operator.last_turn and int(operator.order) not in done
        if is_due and operator.is_armed(after):
            apply(operator, 1, after)
            done.append(operator.order)
    return after


def _is_running(task: Task, operator: Operator, values: vec[i64]) -> bool:
    """Whether it fires in every turn from now on, whatever the pieces do."""
    if operator.played or operator.timing == ANY_TIME or operator.fired is not None:
        return False
    if operator.first_turn > 1 or operator.last_turn < task.last_turn - 1:
        return False
    for atom in operator.atoms:
        slot = atom.fluent.slot
        if not atom.admits(values[slot]) or not all(other.keeps(atom) for other in task.achievers[slot]):
            return False
    return True


def _turns_to_pass(task: Task, step: Step, atom: Atom, values: vec[i64]) -> i64:
    """For how many turns after this one the step may find the atom true. `NEVER` if a trigger can wind it back."""
    value = values[atom.fluent.slot]
    turns = NEVER
    rises = falls = False
    for operator in task.achievers[atom.fluent.slot]:
        for change in operator.changes:
            if change.fluent is not atom.fluent or (change.amount == 0 and change.adds):
                continue
            if not change.adds:
                return NEVER
            is_rise = change.amount > 0
            rises, falls = rises or is_rise, falls or not is_rise
            if (atom.has_ceiling() if is_rise else atom.has_floor()) and _is_running(task, operator, values):
                ticks = (atom.high - value) // change.amount if is_rise else (value - atom.low) // -change.amount
                turns = min(turns, ticks - _ticks_before(operator, step))
    return NEVER if rises and falls else turns


def _ticks_before(clock: Operator, step: Step) -> i64:
    """How often it fires between now and the step's moment in this turn."""
    is_earlier = clock.timing < step.timing or (clock.timing == step.timing and clock.order < step.operator.order)
    return i64(is_earlier) - i64(clock.timing == TURN_START)
