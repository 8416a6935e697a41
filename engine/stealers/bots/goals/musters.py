"""Where Marines wait for a step that time will open: at its exit, or at the last door before its place."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom
from engine.core.runtime.state import State
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.places import Exited, Place
from engine.stealers.bots.routes import SHORTEST, UNREACHABLE, task_at
from engine.stealers.bots.tasks import GUARD, STAND, Task
from engine.stealers.rules.board import NONE
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.tables import MARINES


def post_to_wait_at(place: Place, atom: Atom, state: State) -> Task | None:
    """None if nothing keeps them from the step itself. One who leaves before its stage begins does not count.

    Under attack one goes and the rest escort him. With no enemy, each who is needed must be sent.
    """
    position, task, terrain = position_of(state), place.task, place.terrain
    is_for_a_later_stage = isinstance(place, Exited) and atom.head_start is not None
    is_blocked = place.is_blocked(state, atom)
    if not is_for_a_later_stage and not is_blocked:
        return None
    post = Task(task.number, GUARD, task.region, task.selection, 1) if is_for_a_later_stage else None
    for marine in position.marines if is_blocked else []:
        square = _nearest_to(place, marine, position) if task.suits(marine, position.tables.hidden) else NONE
        if square != NONE:
            post = task_at(terrain.geometry, GUARD, square, task.selection)
            break
    if post is not None:
        post.mustered = place.pieces_needed(state, atom)
        post.needed = i64(1) if terrain.roster.can_fight(position) else post.mustered
    return post


def _nearest_to(place: Place, marine: Piece, position: Position) -> i64:
    """Of the squares that he can walk to now. `NONE` if he could not get there with every way open either."""
    terrain = place.terrain
    once_open = terrain.book(position, MARINES, [], True).route(place.task, marine.kind, SHORTEST, True)
    here = task_at(terrain.geometry, STAND, marine.square, place.task.selection)
    back, walk = terrain.book(position, MARINES, []).route(here, marine.kind, SHORTEST, True), UNREACHABLE
    nearest = NONE
    for square in range(position.board.size):
        if once_open.from_square(square) < walk and back.from_square(square) < UNREACHABLE:
            nearest, walk = square, once_open.from_square(square)
    return nearest
