"""A door or an exit that shuts when nobody stands in some place: one Marine stays there until the rest are through."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.task import Operator
from engine.core.runtime.state import State
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.locks import DoorOpen, Unlocked
from engine.stealers.bots.goals.places import InRegion
from engine.stealers.bots.tasks import Trap, anyone
from engine.stealers.rules.board import LOCKED_EXIT


def _ways_shut(operator: Operator, plate: InRegion) -> vec[i64]:
    """But for those that each opens for himself: an exit on the plate, or a door beside it."""
    walk, squares = plate.terrain.geometry.walk_from_all(plate.squares), []
    for change in operator.changes:
        gate = change.fluent
        if change.amount == 0 and isinstance(gate, (DoorOpen, Unlocked)):
            square = gate.square if isinstance(gate, Unlocked) else gate.door
            if i64(walk[square]) > (0 if isinstance(gate, Unlocked) and gate.lock == LOCKED_EXIT else 1):
                squares.append(square)
    return vec[i64](squares)


def note_plates(planner: Planner, agenda: Agenda, state: State) -> None:
    """After `follow`. The assignment mans a plate only while some task lies beyond what it holds open."""
    for operator in planner.task.operators:
        if not operator.shuts_a_gate or len(operator.played) != 1 or operator.fired is not None:
            continue
        empty = operator.played[0]
        plate = empty.fluent
        if not isinstance(plate, InRegion) or plate.group.side != agenda.side or empty.high != 0:
            continue
        is_armed = operator.first_turn <= state.turn <= operator.last_turn and all(
            atom is empty or atom.fluent.is_gate or atom.holds(state) for atom in operator.atoms
        )
        needed = [int(task.needed) for tasks in [*agenda.steps, agenda.leaving] for task in tasks]
        squares = _ways_shut(operator, plate)
        if is_armed and len(squares) > 0 and len(position_of(state).marines) > max([0, *needed]):
            number = plate.task.number + 1 + operator.order  # routes are kept under it, so each trigger has its own
            agenda.plates.append((Trap(number, anyone(), squares, False, True), plate.task))
