"""Chains backwards from a goal, through the triggers' effects, to atoms that play can bring about.

An atom that needs triggers is solved on its fluent's domain transition graph, and each transition's own conditions
in turn, as in the causal graph heuristic (Helmert, 2004). The tracked values are carried along, so a plan's steps
never undo what a later one needs.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import UNTRACKED, Atom
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.task import Operator, Plan, Step, Task
from engine.core.runtime.state import NOBODY

MOST_PLANS: Final = 24  # for one goal, and for each of its subgoals
MOST_STEPS: Final = 100
# Firings tried for one goal. Each looks through every operator, so a large task is allowed fewer.
_MOST_FIRINGS: Final = 4000
_MOST_LOOKS: Final = 500_000


@final
class Partial:
    """The first steps of a plan, and the tracked values after them."""

    def __init__(self, values: vec[i64], steps: list[Step]) -> None:
        self.values = values
        self.steps = steps
        self.set_off: list[Operator] = []  # all that the last of them fires

    def meets(self, atom: Atom) -> bool:
        return atom.admits(self.values[atom.fluent.slot])

    def times(self, operator: Operator) -> i64:
        times: i64 = 0
        for step in self.steps:
            if step.operator is operator:
                times += step.times
        return times

    def is_part_of(self, other: "Partial") -> bool:
        given = [step.operator for step in other.steps if step.is_given]
        return all(
            self.times(step.operator) <= other.times(step.operator) and step.is_given == (step.operator in given)
            for step in self.steps
        )


def key_of(values: vec[i64]) -> tuple[int, ...]:
    return tuple([int(value) for value in values])


def apply(operator: Operator, times: i64, values: vec[i64]) -> None:
    for change in operator.changes:
        fluent = change.fluent
        value = values[fluent.slot] + change.amount * times if change.adds else change.amount
        values[fluent.slot] = max(fluent.least, min(value, fluent.most))
    fired = operator.fired
    if fired is not None:
        values[fired.slot] = 1


def _comes_with(other: Operator, cause: Operator, values: vec[i64]) -> bool:
    """Whether `other` is sure to fire when `cause` does."""
    if other.timing != ANY_TIME and other.timing != cause.timing:
        return False
    if other.first_turn > cause.first_turn or other.last_turn < cause.last_turn or other.is_spent(values):
        return False
    for atom in other.atoms:
        if atom.fluent.is_played():
            if not any(known.implies(atom) for known in cause.played + cause.implied):
                return False
        elif not atom.admits(values[atom.fluent.slot]):
            return False
    return True


def _fired_just_before(cause: Operator, before: Partial) -> list[int]:
    """The orders of the triggers that a wait ends with, if that is in the very moment in which `cause` is tested."""
    if not before.steps or cause.timing == ANY_TIME or not cause.played:
        return []
    wait = before.steps[-1]
    if wait.atoms or wait.timing != cause.timing or wait.operator.order >= cause.order:
        return []
    return [int(each.order) for each in before.set_off if each.order < cause.order]


def progress(task: Task, cause: Operator, times: i64, after: Partial, fired: list[int]) -> Operator | None:
    """Change `after` as the operator does, with all that it sets off. Returns the ending that this brings, if any.

    `fired` has the orders of the triggers that have fired in this moment already.
    """
    values = after.values
    done = [int(cause.order), *fired]
    if cause.order < 0:
        return _first_ending(task, cause, values)
    for other in task.in_firing_order:
        if (other is cause or int(other.order) not in done) and _comes_with(other, cause, values):
            if other.winner != NOBODY:
                return other
            repeats = other.timing == cause.timing and other.fired is None and len(other.atoms) == len(other.played)
            apply(other, times if other is cause or repeats else 1, values)
            done.append(other.order)
            after.set_off.append(other)
    return _first_ending(task, cause, values)


def _first_ending(task: Task, cause: Operator, values: vec[i64]) -> Operator | None:
    for goal in task.in_firing_order:
        if goal.winner != NOBODY and _comes_with(goal, cause, values):
            return goal
    return None


def _minimal(partials: list[Partial]) -> list[Partial]:
    """Without those that only add steps to another."""
    if len(partials) < 2:
        return partials
    kept: list[Partial] = []
    for partial in sorted(partials, key=lambda each: len(each.steps)):
        if len(kept) < MOST_PLANS and not any(other.is_part_of(partial) for other in kept):
            kept.append(partial)
    return kept


def _interleaved(groups: list[list[Partial]]) -> list[Partial]:
    """The first of each group, then the second of each, so that a cut leaves the most variety."""
    longest = max([0] + [len(group) for group in groups])
    return [group[rank] for rank in range(longest) for group in groups if rank < len(group)]


def _is_open(atom: Atom, values: vec[i64]) -> bool:
    """By its precondition proper: the first alternative says only that a piece is past it, as things stand."""
    for option in atom.precondition[1:]:
        if all(needed.admits(values[needed.fluent.slot]) for needed in option):
            return True
    return False


def shuts_a_way(operator: Operator, steps: list[Step], before: vec[i64], after: vec[i64]) -> bool:
    """Whether another's step loses its precondition. That may do no harm, as when a door shuts behind a piece."""
    for step in steps:
        for atom in step.atoms if step.operator is not operator else []:
            if _is_open(atom, before) and not _is_open(atom, after):
                return True
    return False


def _interferes(step: Step, earlier: Step) -> bool:
    for change in step.operator.changes:
        if any(atom.fluent is change.fluent for atom in earlier.needs):
            return True
        for other in earlier.operator.changes:
            if other.fluent is change.fluent and not (other.adds and change.adds):
                return True
    return False


@final
class Regression:
    """One search, from the tracked values `start`, for plans that do not end the game against `winner`."""

    def __init__(self, task: Task, start: vec[i64], winner: i64) -> None:
        self.task = task
        self.start = start
        self.winner = winner
        self._open: list[Operator] = []
        self._firings_left: i64 = min(_MOST_FIRINGS, 2 + _MOST_LOOKS // (len(task.in_firing_order) * len(task.goals)))
        self.gave_up = False

    def plans(self, goal: Operator) -> list[Plan]:
        partials = _minimal(self._fire(goal, 1, Partial(self.start, [])))
        return [self._plan(goal, partial.steps) for partial in partials]

    def _plan(self, goal: Operator, steps: list[Step]) -> Plan:
        """Time passes by itself, so a step that has no need of a wait goes before it."""
        ready, start = self._ready(steps), Partial(self.start, [])
        waits = steps[: steps.index(ready[0])] if ready else []
        is_free = len(waits) > 0 and all(start.meets(atom) for atom in ready[0].needs)
        if is_free and not any(_interferes(ready[0], wait) for wait in waits):
            steps = [ready[0], *waits, *steps[len(waits) + 1 :]]
        return Plan(goal, steps, ready)

    def _ready(self, steps: list[Step]) -> list[Step]:
        unaided = Partial(self.start[:], [])
        ready: list[Step] = []
        for step in steps:
            is_free = all(unaided.meets(atom) for atom in step.needs)
            if step.atoms:
                waits = not is_free or any(_interferes(step, earlier) for earlier in unaided.steps)
                if not unaided.steps or not waits:
                    ready.append(step)
                unaided.steps.append(step)
            elif is_free:
                apply(step.operator, step.times, unaided.values)
        return [step for step in ready if not self._shuts_a_way(step, steps)] or ready

    def _shuts_a_way(self, step: Step, steps: list[Step]) -> bool:
        after = self.start[:]
        apply(step.operator, step.times, after)
        return shuts_a_way(step.operator, steps, self.start, after)

    def _fire(self, operator: Operator, times: i64, partial: Partial) -> list[Partial]:
        """The ways to go on from `partial` until the operator has fired."""
        if self._firings_left <= 0 or len(self._open) >= MOST_STEPS or len(partial.steps) >= MOST_STEPS:
            self.gave_up = True
            return []
        self._firings_left -= 1
        self._open.append(operator)
        found: list[Partial] = []
        for needs in self._needs(operator, partial):
            found += self._fire_after(needs, operator, times, partial)
        self._open.pop()
        return found

    def _fire_after(self, needs: list[Atom], operator: Operator, times: i64, partial: Partial) -> list[Partial]:
        """If the step would set off a loss, that loss's own conditions may first be made false (confrontation)."""
        found: list[Partial] = []
        for before in self._meet_all(needs, partial):
            after = Partial(before.values[:], _extended(before.steps, Step(operator, times, needs)))
            if before is not partial and operator in before.set_off:
                found.append(before if operator.winner == NOBODY else after)
                continue
            if operator.is_spent(before.values):
                continue
            ending = progress(self.task, operator, times, after, _fired_just_before(operator, before))
            if ending is None and operator.winner != NOBODY:  # what it set off took the goal away: try once more
                if self._firings_left > 0 and not before.times(operator):
                    found += self._fire_after(needs, operator, times, after)
                continue
            if ending is None or ending.winner == self.winner:
                found.append(after)
                if ending is not None:
                    after.set_off.append(ending)
                continue
            for atom in ending.atoms:
                if not atom.fluent.is_played() and self._firings_left > 0:
                    self._firings_left -= 1
                    for opposite in atom.opposites:
                        if opposite not in needs and not before.meets(opposite):
                            found += self._fire_after([*needs, opposite], operator, times, partial)
        return found

    def _needs(self, operator: Operator, partial: Partial) -> list[list[Atom]]:
        """The alternative sets of tracked atoms that must hold before the operator's own step can be played."""
        choices: list[list[Atom]] = [[]]
        for atom in operator.atoms:
            options = atom.precondition
            by_triggers: list[list[Atom]] = []
            if not atom.fluent.is_played():
                options = [[atom]]
            elif atom.fluent.slot != UNTRACKED and not partial.meets(atom):
                by_play = atom.mover(partial.values[atom.fluent.slot]) != NOBODY
                if not by_play:
                    options = [[atom]]
                elif operator.order >= 0 and self.task.achievers[atom.fluent.slot]:
                    by_triggers = [[atom]]
            for option in options:
                if all(partial.meets(needed) for needed in option):
                    options = [option]
                    break
            choices = [choice + option for choice in choices for option in options + by_triggers][:MOST_PLANS]
        return choices

    def _meet_all(self, atoms: list[Atom], partial: Partial) -> list[Partial]:
        """Meeting one atom may undo another, or bar it. The order is then changed; as a last resort, go round twice."""
        order = atoms
        for attempt in range(len(atoms) + 1):
            partials = [partial]
            met: list[Partial] = []
            for atom in order + order if attempt == len(atoms) else order:
                partials = _minimal(_interleaved([self._meet(atom, each) for each in partials]))
                met += [each for each in partials if each is not partial and self._is_fired_by(each)]
                partials = [each for each in partials if each not in met]
            met += [each for each in partials if all(each.meets(atom) for atom in atoms)]
            if met or len(atoms) == 1:
                return met
            undone = [atom for atom in order if not partials[0].meets(atom)] if partials else order[:1]
            order = [atom for atom in order if atom not in undone] + undone
        return []

    def _meet(self, atom: Atom, partial: Partial) -> list[Partial]:
        if partial.meets(atom):
            return [partial]
        found = self._meet_by_play(atom, partial)
        seen = {key_of(partial.values)}
        frontier = [partial]
        while frontier and len(found) < MOST_PLANS:
            reached = _interleaved([self._transitions(atom, each) for each in frontier])
            frontier = []
            for each in reached:
                if each.meets(atom) or self._is_fired_by(each):
                    found.append(each)
                elif len(frontier) < MOST_PLANS and key_of(each.values) not in seen:
                    seen.add(key_of(each.values))
                    frontier.append(each)
        return _minimal(found)

    def _is_fired_by(self, partial: Partial) -> bool:
        """Whether the operator whose needs are being met has already fired, along with the last step."""
        return self._open[-1] in partial.set_off

    def _meet_by_play(self, atom: Atom, partial: Partial) -> list[Partial]:
        """A precondition that needs no trigger, such as picking something up, is a step of its own."""
        value = partial.values[atom.fluent.slot]
        if atom.mover(value) == NOBODY or any(atom in operator.played for operator in self._open):
            return []
        found = self._fire(direct(atom, 1, self.task.last_turn, ANY_TIME), 1, partial)
        for each in found:
            each.values[atom.fluent.slot] = atom.low if value < atom.low else atom.high
        return found

    def _transitions(self, atom: Atom, partial: Partial) -> list[Partial]:
        fluent = atom.fluent
        value = partial.values[fluent.slot]
        found: list[Partial] = []
        for operator in self.task.achievers[fluent.slot]:
            if self._firings_left <= 0:
                self.gave_up = True
                break
            if operator.is_spent(partial.values) or operator in self._open:
                continue
            if all(guard.admits(value) for guard in operator.atoms if guard.fluent is fluent):
                times = self._repeats(operator, atom, value)
                reached = self._fire(operator, times, partial) if times > 0 else []
                if times > 1 and not any(each.meets(atom) for each in reached):  # other triggers may add to it too
                    is_narrow = atom.has_floor() and atom.has_ceiling()  # only a mix of them may land on it
                    reached += [each for each in self._fire(operator, 1, partial) if is_narrow or each.meets(atom)]
                found += reached
        return found

    def _repeats(self, operator: Operator, atom: Atom, value: i64) -> i64:
        """How often it must fire to take the fluent across the next bound that anything tests: 0 if it never does."""
        gain: i64 = 0
        for change in operator.changes + operator.alongside:
            if change.fluent is atom.fluent:
                if not change.adds:
                    return 0 if change.amount == value else 1
                gain += change.amount
        gap: i64 = 0
        for other in [atom, *self.task.bounds[atom.fluent.slot]]:
            if gain > 0:
                ahead = other.low - value if value < other.low else other.high + 1 - value if other.has_ceiling() else 0
            else:
                ahead = value - other.high if value > other.high else value + 1 - other.low if other.has_floor() else 0
            if ahead > 0 and (gap == 0 or ahead < gap):
                gap = ahead
        if gap == 0 or gain == 0:
            return 0
        stride = gain if gain > 0 else -gain
        times: i64 = 1 if operator.fired is not None else (gap + stride - 1) // stride
        return times if operator.timing == ANY_TIME else min(times, operator.last_turn - operator.first_turn + 1)


def direct(atom: Atom, first_turn: i64, last_turn: i64, timing: i64) -> Operator:
    """An operator that stands for no trigger, and only asks for an atom."""
    return Operator("", -1, timing, first_turn, last_turn, [atom])


def _extended(steps: list[Step], step: Step) -> list[Step]:
    if steps and steps[-1].operator is step.operator:
        return [*steps[:-1], Step(step.operator, steps[-1].times + step.times, steps[-1].needs)]
    return [*steps, step]
