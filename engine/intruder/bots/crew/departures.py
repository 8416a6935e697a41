"""Where a launch belongs in a plan. Those who have left can do no more, and the last to leave end the game."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, Atom
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State
from engine.intruder.bots.goals.enablers import is_an_escape
from engine.intruder.bots.knowledge import ShipKnowledge


def _asks_to_leave(ship: ShipKnowledge, atom: Atom) -> bool:
    return atom.has_floor() and is_an_escape(ship, atom)


def is_departure(ship: ShipKnowledge, step: Step) -> bool:
    return any(_asks_to_leave(ship, atom) for atom in step.atoms)


def is_work_aboard(ship: ShipKnowledge, step: Step) -> bool:
    takes_time = len(step.atoms) > 0 or step.turns_held() > 0
    return takes_time and not any(is_an_escape(ship, atom) for atom in step.atoms)


def lead_time(ship: ShipKnowledge) -> i64:
    """The turns from starting the countdown to a launch."""
    return ship.numbers.launch_past + 1


def _can_wait_for(departure: Step, work: Step, turn: i64) -> bool:
    """Whether the departure's deadline allows the work to be done first."""
    last = departure.due_by(departure.last_turn, turn)
    return work.due_by(work.last_turn, turn) <= last and work.first_turn + work.turns_held() <= last


def turns_of_work_first(ship: ShipKnowledge, departure: Step, plan: Plan, state: State) -> i64:
    """Until the steps that could be done in any order with it are over. `NEVER` while one needs more than time."""
    turns: i64 = 0
    for step in plan.steps:
        if is_work_aboard(ship, step) and _can_wait_for(departure, step, state.turn):
            if step in plan.ready:
                return NEVER
            if len(step.atoms) == 0 and all(atom.holds(state) for atom in step.needs):
                turns = max(turns, max(step.first_turn - state.turn, 0) + step.turns_held())
    return turns


def _leaves_first(departure: Step, work: Step, plan: Plan, turn: i64) -> bool:
    follows = plan.steps.index(departure) < plan.steps.index(work) and work not in plan.ready
    return follows or (departure in plan.ready and not _can_wait_for(departure, work, turn))


def leaving_before(ship: ShipKnowledge, work: Step, plan: Plan, state: State) -> i64:
    """How many have yet to leave before this step of the plan can be done."""
    leaving: i64 = 0
    for step in plan.steps:
        for atom in step.atoms:
            if _asks_to_leave(ship, atom) and _leaves_first(step, work, plan, state.turn):
                leaving += max(atom.low - atom.fluent.value(state), 0)
    return leaving
