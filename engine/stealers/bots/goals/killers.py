"""What a side does about the places in which a trigger kills, or loses the game: it keeps out, or makes them safe."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN, Atom
from engine.core.goals.runtime.domain import ANY_TIME, TURN_END
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.situations import KILLS, MAY_KILL, Hazard
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.stealers.bots.geometry import overlaps, squares_of
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.places import InRegion, Place
from engine.stealers.bots.roster import pieces_in_play
from engine.stealers.bots.routes import SHORTEST, UNREACHABLE
from engine.stealers.bots.tasks import Trap
from engine.stealers.rules.board import FAR
from engine.stealers.rules.tables import MARINES

_STEPS_A_TURN: Final[i64] = 2  # that a squad can count on, in single file and under attack
_STEALERS_STEPS: Final[i64] = 4


def _place_of(hazard: Hazard, side: i64) -> InRegion | None:
    """Where it strikes."""
    victims = hazard.operator.victims
    for atom in hazard.atoms if victims is None else [victims.condition]:
        if isinstance(atom, Atom) and atom.low == 1:
            place = atom.fluent
            if isinstance(place, InRegion) and place.group.side == side:
                return place
    return None


def _places_in(step: Step) -> list[Place]:
    """Those that someone must get to."""
    fluents = [atom.fluent for atom in step.atoms if atom.has_floor()]
    return [fluent for fluent in fluents if isinstance(fluent, Place)]


def _trap_at(place: InRegion, may_be_crossed: bool) -> Trap:
    trap = Trap(place.task.number, place.group.selection, place.squares, may_be_crossed, False)
    trap.kills = True
    return trap


def _is_sprung_in(place: InRegion, atom: Atom) -> bool:
    other = atom.fluent
    return isinstance(other, InRegion) and atom.has_floor() and overlaps(place.squares, other.task.region)


def _turns_to_leave(place: InRegion) -> i64:
    """From the deepest square that has a way out."""
    geometry, region = place.terrain.geometry, place.task.region
    walk = geometry.walk_from_all(vec[i64]([square for square in range(geometry.board.size) if not region[square]]))
    deepest: i64 = max([0] + [int(walk[square]) for square in place.squares if i64(walk[square]) < FAR])
    return 1 + deepest // (_STEPS_A_TURN if place.group.side == MARINES else _STEALERS_STEPS)


def _warning(hazard: Hazard, place: InRegion, state: State) -> i64:
    """The turns before it strikes from which to keep out. The Stealers stay with the Marines until their last phase."""
    if place.group.side != MARINES and any(place.task.region[each.square] for each in position_of(state).marines):
        return i64(hazard.timing != TURN_END)
    return _turns_to_leave(place)


def heed_killers(planner: Planner, agenda: Agenda, state: State) -> None:
    """After `follow`. They keep out of where one may strike, now or soon, unless they have a task there.

    Marines do not run from one that would strike after their plan has won.
    """
    tasks = [task for step in agenda.steps for task in step]
    for hazard in planner.hazards + planner.killers_to_come(state):
        place = _place_of(hazard, agenda.side) if hazard.operator.victims is not None else None
        if place is None:
            continue
        others = [atom for atom in hazard.atoms if atom.fluent is not place and not atom.holds(state)]
        turns = hazard.first_turn - state.turn
        if agenda.side == MARINES and turns > 0:
            if len(others) == 0 and place.value(state) == len(position_of(state).marines):  # then it is a deadline
                agenda.slack = min(agenda.slack, max((turns + 1) * TURN - agenda.time_to_win, 0))
            if turns > agenda.turns_left():
                continue
        if any(overlaps(place.squares, task.region) for task in tasks):
            continue
        agenda.deadly.append(place.squares)
        if all(atom.is_up_to(agenda.side) for atom in others) and (
            turns <= 0 or turns <= _warning(hazard, place, state)
        ):
            is_sprung = turns <= 0 and hazard.timing == ANY_TIME and all(_is_sprung_in(place, atom) for atom in others)
            agenda.traps.append(_trap_at(place, not is_sprung))
    for step in planner.steps:
        if step.timing == ANY_TIME:
            _let_runners_in(step, agenda.traps)


def _let_runners_in(step: Step, traps: list[Trap]) -> None:
    """A moment in the place is enough, and may be worth his life. A trap with the number of his task is none to him."""
    takes_one = sum([int(atom.low) for atom in step.atoms if isinstance(atom.fluent, Place) and atom.has_floor()]) == 1
    for goal in _places_in(step):
        for trap in traps:
            if trap.kills and trap.may_be_crossed and overlaps(trap.squares, goal.task.region):
                trap.number = goal.task.number
                trap.is_visited = takes_one


def _bars(place: InRegion, goal: Place, state: State) -> bool:
    """Whether nobody can get to the goal without setting foot in the place."""
    position, task = position_of(state), goal.task
    if all(place.task.region[square] for square in squares_of(task.region)):
        return True
    book = place.terrain.book(position, goal.group.side, [_trap_at(place, False)], True)
    return all(
        book.route(task, piece.kind, SHORTEST, True).for_piece(piece) >= UNREACHABLE
        for piece in pieces_in_play(position, goal.group.side)
        if task.suits(piece, position.tables.hidden)
    )


def _is_worth_disarming(hazard: Hazard, place: InRegion, way: Way, time: i64, state: State) -> bool:
    """One that strikes only now and then can be run through, if that is much quicker than the `time` to the switch."""
    for step in way.plan.steps:
        for goal in _places_in(step):
            if goal.group.side == place.group.side and _bars(place, goal, state):
                must_stay = step.turns_held() > 0 and overlaps(place.squares, goal.task.region)
                is_sure = hazard.harm >= KILLS and hazard.timing == ANY_TIME
                if is_sure or must_stay or time <= (_turns_to_leave(place) + 1) * TURN:
                    return True
    return False


def steps_to_disarm(planner: Planner, way: Way | None, state: State) -> list[Step]:
    """Towards the switch for a deadly place on the way, unless the plan has that already."""
    for hazard in planner.hazards:
        place = _place_of(hazard, planner.side) if hazard.harm >= MAY_KILL else None
        if place is None or way is None:
            continue
        planned = [step.operator for step in way.plan.steps]
        steps = [step for step in planner.disarming(hazard, state) if step.atoms and step.operator not in planned]
        time: i64 = max(
            [0] + [int(atom.fluent.cost(state, planner.side, atom)) for step in steps for atom in step.atoms]
        )
        if steps and time < way.slack + way.cost and _is_worth_disarming(hazard, place, way, time, state):
            return steps
    return []
