"""What the Marines make of steps that may come by themselves: a quota of kills, and the end of a siege."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.task import Plan, Step
from engine.core.goals.runtime.ways import Preference, Way, is_a_hunt, wins_by_time_or_kills
from engine.core.runtime.state import State
from engine.stealers.bots.goals.forces import Casualties, Kills
from engine.stealers.bots.goals.objects import Whereabouts
from engine.stealers.bots.goals.places import Place
from engine.stealers.bots.tasks import LEAVE
from engine.stealers.rules.position import EXITED
from engine.stealers.rules.tables import MARINES

_SLACK_FOR_A_QUOTA: Final[i64] = 2 * TURN


def needs_an_exit(steps: list[Step]) -> bool:
    for step in steps:
        for atom in step.atoms:
            fluent = atom.fluent
            is_leaving = isinstance(fluent, Place) and fluent.task.purpose == LEAVE
            if is_leaving or (isinstance(fluent, Whereabouts) and fluent.test.status == EXITED):
                return True
    return False


def _is_a_quota(step: Step) -> bool:
    return all(isinstance(atom.fluent, Kills) and atom.has_floor() for atom in step.atoms) and len(step.atoms) > 0


def _has_prey(step: Step) -> bool:
    """Whether it asks only for the death of Stealers that must be sought out."""
    for atom in step.atoms:
        fluent = atom.fluent
        if not isinstance(fluent, Casualties) or fluent.group.side == MARINES or fluent.group.has_blips:
            return False
    return len(step.atoms) > 0


def steps_that_can_wait(way: Way, preferred: Preference, turn: i64) -> list[Step]:
    """A hunt sends nobody to a place, so the other steps would begin beside it even where it is put first."""
    if len(way.now) < 2:
        return []
    first = way.now[0]
    if int(first.operator.order) in preferred.first and _has_prey(first):
        return [step for step in way.now[1:] if not _has_prey(step)]
    return _quotas_that_can_wait(way, turn)


def _quotas_that_can_wait(way: Way, turn: i64) -> list[Step]:
    """Kills come by themselves during other work, and Marines who seek them too only risk that work."""
    others = [step for step in way.now if len(step.atoms) > 0 and step.first_turn <= turn and not _is_a_quota(step)]
    if len(others) == 0 or needs_an_exit(way.now):
        return []
    due = others[0].due_by(way.deadline, turn)
    return [
        step
        for step in way.now
        if _is_a_quota(step) and (way.slack >= _SLACK_FOR_A_QUOTA or step.due_by(way.deadline, turn) > due)
    ]


def _running_waits(plan: Plan, state: State) -> list[Step]:
    """The steps that time alone completes, and whose time is already passing."""
    waits: list[Step] = []
    for place, step in enumerate(plan.steps):
        if step.only_waits() and (place == len(waits) or all(atom.holds(state) for atom in step.needs)):
            waits.append(step)
    return waits


def _counts_only_later(way: Way, waits: list[Step]) -> bool:
    """Whether all that follows the waits is a quota that begins afresh."""
    work = [step for step in way.plan.steps if len(step.atoms) > 0 and step not in waits]
    coming = [step for step in work if step in way.now] or work[:1]
    return way.plan.steps[0] in waits and all(
        _is_a_quota(step) and step.atoms[0].head_start is not None for step in coming
    )


def part_to_follow(way: Way | None, planner: Planner, state: State) -> Way | None:
    """All of the Marines' way, or just its siege if they dig in for that and the rest can be left for later."""
    if way is None or way.plan.only_waits:
        return way
    waits = _running_waits(way.plan, state)
    if len(waits) == 0 or not (planner.preferred.digs_in or _counts_only_later(way, waits)):
        return way
    siege = planner.part_of(way, waits, state, MARINES)
    if siege is None:
        return way
    ends = state.turn + siege.cost // TURN
    return way if any(state.turn <= step.due <= ends for step in way.now if step not in waits) else siege


def has_chosen_time_or_kills(ways: list[Way], planner: Planner) -> bool:
    """Whether either would win, and the Marines go for one alone."""
    return (planner.preferred.hunts or planner.preferred.digs_in) and wins_by_time_or_kills(ways, planner.task.domain)


def open_to_marines(ways: list[Way], planner: Planner) -> list[Way]:
    """Those who hunt do so to the end, since it is too late by then to dig in."""
    if not has_chosen_time_or_kills(ways, planner):
        return ways
    if planner.preferred.hunts:
        return [way for way in ways if not way.plan.only_waits]
    return [way for way in ways if not is_a_hunt(way, planner.task.domain)]
