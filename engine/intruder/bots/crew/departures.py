"""Where a launch belongs in a plan. Those who have left can do no more, and the last to leave end the game."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, Atom
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.task import Plan, Step
from engine.core.runtime.state import State
from engine.intruder.bots.abilities import DISARMS, anyone_can
from engine.intruder.bots.goals.enablers import is_an_escape
from engine.intruder.bots.goals.facts import NamedFact
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.places import CrewIn
from engine.intruder.bots.goals.tallies import Countdown, CrewAboard
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import NO_ONE, OFF


def _is_an_escape(ship: ShipKnowledge, atom: Atom, state: State) -> bool:
    """An animal is rescued by shuttle once nobody is left to stow it."""
    fluent = atom.fluent
    return is_an_escape(ship, atom) or (isinstance(fluent, NamedFact) and fluent.is_for_shuttle(state))


def asks_to_leave(ship: ShipKnowledge, atom: Atom, state: State) -> bool:
    return atom.has_floor() and _is_an_escape(ship, atom, state)


def is_departure(ship: ShipKnowledge, step: Step, state: State) -> bool:
    return any(asks_to_leave(ship, atom, state) for atom in step.atoms)


def is_work_aboard(ship: ShipKnowledge, step: Step, state: State) -> bool:
    takes_time = len(step.atoms) > 0 or step.turns_held() > 0
    return takes_time and not any(_is_an_escape(ship, atom, state) for atom in step.atoms)


def lead_time(ship: ShipKnowledge) -> i64:
    """The turns from starting the countdown to a launch."""
    return ship.numbers.launch_past + 1


def cannot_be_stopped(ship: ShipKnowledge, position: Position) -> bool:
    """Whether the countdown is running, with no console or nobody to disarm it."""
    return position.countdown != OFF and not (ship.consoles and anyone_can(position, DISARMS))


def holder_of(animal: NamedFact, state: State) -> i64:
    for tag in position_of(state).tags:
        if tag.name == animal.test.name:
            return tag.holder
    return NO_ONE


def _comes_after_launch(ship: ShipKnowledge, atom: Atom) -> bool:
    """The countdown stopped, or run out: neither can be so at a launch."""
    return isinstance(atom.fluent, Countdown) and (atom.high < lead_time(ship) or atom.low >= ship.numbers.explodes_at)


def outlasts_launch(ship: ShipKnowledge, step: Step, state: State) -> bool:
    """Whether it is a departure that counts only later, so that the game must not end with it."""
    is_later = step.timing != ANY_TIME or any(_comes_after_launch(ship, atom) for atom in step.atoms)
    return is_later and is_departure(ship, step, state)


def present_atoms(ship: ShipKnowledge, step: Step, state: State) -> list[Atom]:
    """Without those that must wait for its launch."""
    if any(asks_to_leave(ship, atom, state) and not atom.holds(state) for atom in step.atoms):
        return [atom for atom in step.atoms if not _comes_after_launch(ship, atom)]
    return step.atoms


def _is_a_chore(ship: ShipKnowledge, atom: Atom, state: State) -> bool:
    fluent = atom.fluent
    if atom.holds(state) or isinstance(fluent, (Countdown, CrewAboard, CrewIn)):
        return False
    return not _is_an_escape(ship, atom, state) or (
        isinstance(fluent, NamedFact) and holder_of(fluent, state) == NO_ONE
    )


def chores_of(ship: ShipKnowledge, step: Step, state: State) -> list[Atom]:
    """What a departure needs done aboard that may take longer than the countdown, such as catching the cat."""
    return [atom for atom in step.atoms if _is_a_chore(ship, atom, state)] if is_departure(ship, step, state) else []


def _can_wait_for(departure: Step, work: Step, turn: i64) -> bool:
    """Whether the departure's deadline allows the work to be done first."""
    last = departure.due_by(departure.last_turn, turn)
    return work.due_by(work.last_turn, turn) <= last and work.first_turn + work.turns_held() <= last


def turns_of_work_first(ship: ShipKnowledge, departure: Step, plan: Plan, state: State) -> i64:
    """Until the steps that could be done in any order with it are over. `NEVER` while one needs more than time."""
    turns: i64 = 0
    for step in plan.steps:
        if is_work_aboard(ship, step, state) and _can_wait_for(departure, step, state.turn):
            if step in plan.ready:
                return NEVER
            if len(step.atoms) == 0 and all(atom.holds(state) for atom in step.needs):
                turns = max(turns, max(step.first_turn - state.turn, 0) + step.turns_held())
    return turns


def next_departures(ship: ShipKnowledge, plan: Plan, state: State) -> list[Step]:
    """Of later stages, that can share the shuttle of the present one: whoever has got away stays so."""
    found: list[Step] = []
    for step in plan.later if all(is_departure(ship, step, state) for step in plan.ready) else []:
        counts = all(asks_to_leave(ship, atom, state) and atom.head_start is None for atom in step.atoms)
        if is_work_aboard(ship, step, state) or not counts or step.first_turn > state.turn:
            break
        found += [step] if step.atoms else []
    return found


def chores_first(ship: ShipKnowledge, departure: Step, plan: Plan, state: State) -> list[Atom]:
    """Its own, and those of the departures that can share its shuttle."""
    return [
        atom
        for step in plan.ready + next_departures(ship, plan, state)
        if step is departure or _can_wait_for(departure, step, state.turn)
        for atom in chores_of(ship, step, state)
    ]


def _leaves_first(departure: Step, work: Step, plan: Plan, turn: i64) -> bool:
    follows = plan.steps.index(departure) < plan.steps.index(work) and work not in plan.ready
    return follows or (departure in plan.ready and not _can_wait_for(departure, work, turn))


def leaving_before(ship: ShipKnowledge, work: Step, plan: Plan, state: State) -> i64:
    """How many have yet to leave before this step of the plan can be done."""
    leaving: i64 = 0
    for step in plan.steps:
        for atom in step.atoms:
            if asks_to_leave(ship, atom, state) and _leaves_first(step, work, plan, state.turn):
                leaving += max(atom.low - atom.fluent.value(state), 0)
    return leaving
