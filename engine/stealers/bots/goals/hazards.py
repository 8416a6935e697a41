"""What harmful triggers put on a side's agenda: traps, plates that disarm them, and actions to do without."""

from engine.core.goals.runtime.atoms import Atom
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.situations import KILLS, MAY_KILL, Hazard
from engine.stealers.bots.geometry import squares_of
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.goals.errands import Acted
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.objects import AboutObject, Whereabouts
from engine.stealers.bots.goals.places import InRegion
from engine.stealers.bots.goals.steps import tasks_at, tasks_with
from engine.stealers.bots.tasks import Task, Trap
from engine.stealers.rules import moves


def heed_hazards(agenda: Agenda, hazards: list[Hazard]) -> None:
    for hazard in hazards:
        for atom in hazard.atoms if hazard.harm != MAY_KILL else []:
            if len(hazard.atoms) > 1 or (isinstance(atom.fluent, InRegion) and atom.low > 1):
                agenda.watched.append(atom)
            if hazard.hangs_on(atom, agenda.state):
                _heed_hazard(agenda, hazard, atom)
            if len(hazard.atoms) > 1 and hazard.timing == ANY_TIME:
                _note_plate(agenda, atom, hazard.safeguard(atom, agenda.side))


def _note_plate(agenda: Agenda, atom: Atom, safeguard: Atom | None) -> None:
    place = atom.fluent
    if safeguard is None or not isinstance(place, InRegion) or place.group.side != agenda.side or atom.low > 1:
        return
    plate = safeguard.fluent
    tasks: list[Task] = []
    if isinstance(plate, InRegion) and not atom.holds(agenda.state):  # or the hazard itself keeps him there
        tasks = tasks_at(agenda, plate, safeguard, False)
    elif isinstance(plate, AboutObject) and not safeguard.holds(agenda.state):
        tasks = tasks_with(agenda, plate, safeguard)
    trap = Trap(place.task.number, place.group.selection, place.squares, False, True)
    agenda.plates += [(trap, task) for task in tasks]


def _heed_hazard(agenda: Agenda, hazard: Hazard, atom: Atom) -> None:
    place, is_fatal = atom.fluent, hazard.harm >= KILLS
    if isinstance(place, Whereabouts) and atom.has_floor():
        agenda.traps += agenda.cargo.keep_from(position_of(agenda.state), place, hazard.timing != ANY_TIME, is_fatal)
    elif isinstance(place, Acted) and hazard.operator.is_an_alarm() and place.test.verb != moves.MOVE:
        _keep_quiet(agenda, place)
    elif not isinstance(place, InRegion) or place.group.side != agenda.side:
        agenda.avoid(atom, False, is_fatal)
    elif atom.has_floor():
        if place.value(agenda.state) + 1 >= atom.low:
            trap = Trap(place.task.number, place.group.selection, place.squares, hazard.timing != ANY_TIME, is_fatal)
            trap.kills = hazard.harm == KILLS
            trap.is_full = atom.low > 1 and not atom.holds(agenda.state)
            agenda.traps.append(trap)
    elif is_fatal and not atom.holds(agenda.state):
        task = place.task
        agenda.steps.append([Task(task.number, task.purpose, task.region, task.selection, atom.high + 1)])
        agenda.required += 1


def _keep_quiet(agenda: Agenda, act: Acted) -> None:
    """They go round a door or a ladder if they can, and do without anything else until the enemy is there."""
    task = act.task
    if act.test.verb == moves.DOOR or act.test.verb == moves.CLIMB:
        agenda.traps.append(Trap(task.number, task.selection, squares_of(task.region), False, False))
    elif len(position_of(agenda.state).swarm) == 0:
        agenda.forbid(act)
