"""Games that one side wins by taking no part: time is on its side, and the other can do nothing without it."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.situations import Situation
from engine.core.goals.runtime.task import Operator, Plan
from engine.core.runtime.state import State


@final
class WinByWaiting:
    """`goal` comes about by itself, and `how` is in the words of `Fluent.how_withheld`."""

    def __init__(self, goal: Operator, how: str) -> None:
        self.goal = goal
        self.how = how


def _how_thwarted(plan: Plan, state: State, side: i64) -> str:
    for step in plan.steps:
        for atom in step.atoms:
            how = atom.fluent.how_withheld(state, side, atom)
            if how:
                return how
    return ""


def win_by_waiting(situation: Situation, state: State, side: i64) -> WinByWaiting | None:
    rivals = situation.plans[1 - side]
    for plan in situation.plans[side]:
        if plan.length == 0 and len(rivals) > 0 and state.turn <= plan.goal.last_turn:
            answers = rivals + [defence.plan for defence in situation.defences(1 - side, plan)]
            if all(_how_thwarted(answer, state, side) for answer in answers):
                return WinByWaiting(plan.goal, _how_thwarted(rivals[0], state, side))
    return None
