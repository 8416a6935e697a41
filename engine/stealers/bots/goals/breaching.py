"""A locked door that the piece with the task cannot break, and that another must break for it."""

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.geometry import LINK_SLOTS, NO_LINK, filled, link_end, squares_of
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.tasks import STAND, Task, anyone
from engine.stealers.rules.board import CLOSED_DOOR, LOCKED, NONE
from engine.stealers.rules.position import Position


def _door_before(terrain: Terrain, position: Position, starts: vec[i64], task: Task) -> i64:
    """Of the locked doors that shut these squares off from the task's region, the nearest to it. `NONE` if none do."""
    geometry = terrain.geometry
    links, reached, doors, queue = geometry.links(0), filled(geometry.board.size + 1, 0), vec[i64](), starts[:]
    head: i64 = 0
    while head < len(queue):
        square = queue[head]
        head += 1
        if reached[square]:
            continue
        reached[square] = 1
        if position.holds(square, LOCKED) and position.holds(square, CLOSED_DOOR):
            doors = append(doors, square)
            continue
        if task.region[square]:
            return NONE
        slot = square * LINK_SLOTS
        while links[slot] != NO_LINK:
            queue = append(queue, link_end(links[slot]))
            slot += 1
    walk, nearest = geometry.walk_from_all(squares_of(task.region)), NONE
    for door in doors:
        nearest = door if nearest == NONE or walk[door] < walk[nearest] else nearest
    return nearest


def breach_for(terrain: Terrain, position: Position, task: Task) -> Task | None:
    """To get into the doorway. Routes take only one who can break the door there."""
    doers = [marine for marine in position.marines if task.suits(marine, position.tables.hidden)]
    if not doers or any(terrain.can_break_doors(marine.kind) for marine in doers):
        return None
    if not any(terrain.can_break_doors(marine.kind) for marine in position.marines):
        return None
    door = _door_before(terrain, position, vec[i64]([marine.square for marine in doers]), task)
    return None if door == NONE else task_at(terrain.geometry, STAND, door, anyone())
