"""Whether Marines who need only hold out stay where they are, or fall back to a strongpoint."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.search.network import Inputs
from engine.stealers.bots.geometry import overlaps
from engine.stealers.bots.marines.features import describe_situation
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.obstacles import can_walk
from engine.stealers.bots.orders import FIGHTER, Order
from engine.stealers.bots.strongpoints import Strongpoint
from engine.stealers.rules.board import NONE
from engine.stealers.rules.tables import STEALERS

_FOR_STAYING: Final[i64] = 800  # points, against all the strongpoints together
_FOR_A_DEATH_TRAP: Final[i64] = -(1 << 24)
_FOR_EXPOSING_HIM: Final[i64] = -(1 << 17)  # more than the network ever gives
_NEAR: Final[i64] = 14  # steps
_FARTHEST: Final[i64] = 48


def _lead(squad: Squad, starts: vec[i64], source: i64, goal: i64) -> i64:
    """The steps by which the squad would beat a Stealer from `source` to where their ways to `goal` join."""
    to_goal, from_source = squad.geometry.walk_from(goal), squad.geometry.walk_from(source)
    least = _FARTHEST
    for start in starts:
        way, gap, theirs = i64(to_goal[start]), i64(from_source[start]), i64(from_source[goal])
        least = min(least, (gap + theirs - way) // 2 - (gap + way - theirs) * 3 // 4)
    return least


def _describe(squad: Squad, strongpoint: Strongpoint | None, inputs: Inputs) -> None:
    """`None` is for digging in where they stand."""
    geometry, position = squad.geometry, squad.position
    starts = vec[i64]([marine.square for marine in position.marines])
    for marine in position.undeployed:
        starts = append(starts, position.tables.recruits[marine.recruit].zone[0])
    square = starts[0] if strongpoint is None else strongpoint.square
    walk = geometry.walk_from(square)
    total: i64 = 0
    farthest: i64 = 0
    for start in starts:
        total += min(i64(walk[start]), _FARTHEST)
        farthest = max(farthest, min(i64(walk[start]), _FARTHEST))
    from_entries: i64 = 0
    near_entries: i64 = 0
    last_entry: i64 = 0
    on_entries = on_enemies = nearest = _NEAR
    for entry in geometry.entries:
        from_entries += min(i64(walk[entry]), _FARTHEST)
        near_entries += i64(i64(walk[entry]) < _NEAR)
        last_entry = max(last_entry, min(i64(walk[entry]), _FARTHEST))
        on_entries = min(on_entries, _lead(squad, starts, entry, square))
    for piece in position.swarm + position.lurkers:
        on_enemies = min(on_enemies, _lead(squad, starts, geometry.square_near(piece), square))
        nearest = min(nearest, i64(walk[geometry.square_near(piece)]) // 2)
    inputs.put("stays", i64(strongpoint is None))
    inputs.put("mean walk", total // len(starts))
    inputs.put("longest walk", farthest)
    inputs.put("from the nearest entry point", min(i64(geometry.from_entries[square]), 30))
    inputs.put("mean from the entry points", from_entries // max(len(geometry.entries), 1))
    inputs.put("from the farthest entry point", last_entry)
    inputs.put("entry points near", min(near_entries, 8))
    # Marines who stay may each go and stand on an entry square, where nothing can then come in.
    spare: i64 = len(starts) - len(geometry.entries)
    inputs.put("Marines beyond one an entry point", max(min(spare, 4), -4) if strongpoint is None else i64(0))
    inputs.put("entry points near, if they stay", min(near_entries, 8) if strongpoint is None else i64(0))
    inputs.put("from the nearest enemy", nearest)
    inputs.put("lead on the entry points", max(on_entries, -30))
    inputs.put("lead on the enemy", max(on_enemies, -30))
    inputs.put("one way in", i64(strongpoint is not None and strongpoint.ways_in == 1))
    inputs.put("ways in", i64(0) if strongpoint is None else min(strongpoint.ways_in, 5))
    inputs.put("approaches", i64(0) if strongpoint is None else min(strongpoint.approaches, 5))
    inputs.put("floor", i64(0) if strongpoint is None else min(strongpoint.floor, 16))
    inputs.put("room", i64(0) if strongpoint is None else min(strongpoint.room, 12))
    inputs.put("field of fire", i64(0) if strongpoint is None else min(strongpoint.field_of_fire, 14))


def _is_a_death_trap(squad: Squad, strongpoint: Strongpoint) -> bool:
    places = squad.agenda.deadly + [trap.squares for trap in squad.traps]
    return any(overlaps(squares, strongpoint.task.region) for squares in places)


def _vital_at_the_head(squad: Squad, deployed: list[Order]) -> i64:
    """The square of a vital Marine who stands in a corridor between the rest and the Stealers, or `NONE`.

    The network knows nothing of him. He is safest at the far end of a strongpoint that he is the first to get to.
    """
    head = min(deployed, key=lambda order: int(squad.from_entries[order.piece.square]))
    is_exposed = head.is_vital() and squad.geometry.narrow[head.piece.square] == 1
    return head.piece.square if is_exposed and any(not order.is_vital() for order in deployed) else NONE


def choose_ground(squad: Squad, memory: Memory) -> bool:
    """Once in a siege, when they need only hold out. True if they had better make for a strongpoint.

    They choose as soon as one is on the board, so that the rest deploy for the march.
    """
    if not squad.agenda.can_wait and squad.agenda.has_tasks():
        memory.has_chosen_ground, memory.strongpoint = False, None
    if memory.has_chosen_ground or not squad.agenda.can_wait or memory.hunting or squad.is_peaceful:
        return False
    deployed = [order for order in squad.orders if order.piece.square != NONE]
    if len(deployed) == 0 or any(order.role != FIGHTER for order in squad.orders):
        return False
    memory.has_chosen_ground = memory.was_besieged = True
    if not any(can_walk(kind) for kind in squad.knowledge.roster.kinds_of(STEALERS)):
        return False  # the network learnt against enemies that come
    strongpoints, ranker, leader = squad.knowledge.strongpoints(), squad.tools.strongpoints, deployed[0]
    squad.notice_threats(leader.piece, 0)
    squad.set_reserve(leader)
    describe_situation(squad, leader, ranker.situation)
    ranker.begin()
    _describe(squad, None, ranker.option)
    leading = _vital_at_the_head(squad, deployed)
    ranker.offer(_FOR_STAYING if leading == NONE else _FOR_STAYING + _FOR_EXPOSING_HIM)
    for strongpoint in strongpoints:
        _describe(squad, strongpoint, ranker.option)
        square = strongpoint.square
        exposes = leading != NONE and squad.gap(square) < squad.geometry.steps_between(square, leading)
        ranker.offer(_FOR_A_DEATH_TRAP if _is_a_death_trap(squad, strongpoint) else _FOR_EXPOSING_HIM * i64(exposes))
    chosen = ranker.choose(squad.seat.turn()) if squad.style.ground == NONE else squad.style.ground
    memory.strongpoint = strongpoints[chosen - 1] if chosen > 0 else None
    return chosen > 0
