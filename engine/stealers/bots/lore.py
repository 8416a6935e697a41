"""All that the bots of one mission share. It depends on the mission alone, so no game can leave a trace in it."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.aims import GUARD, Aims, Task
from engine.stealers.bots.atlas import Atlas, filled
from engine.stealers.bots.odds import Prowess
from engine.stealers.bots.siege.instinct import Instinct
from engine.stealers.bots.task_routes import ROUTES, Route, dead_end_at, plan_route, squares_of
from engine.stealers.rules.tables import Kind, Tables


def _sanctum(aims: Aims) -> vec[i64]:
    inside = filled(aims.tables.board.size + 1, 0)
    for task in aims.guarded:
        if task.what == GUARD:
            for square in squares_of(task.region):
                inside[square] = 1
    return inside


def _blip_strength(tables: Tables) -> i64:
    bag = tables.numbers.bag
    blips: i64 = 0
    stealers: i64 = 0
    for value in range(len(bag)):
        blips += bag[value]
        stealers += bag[value] * value
    return 200 if blips == 0 else 100 * stealers // blips


@final
class Lore:
    def __init__(self, tables: Tables, instinct: Instinct) -> None:
        aims = Aims(tables)
        aims.read()
        atlas = Atlas(tables)
        sanctum = _sanctum(aims)
        self.tables = tables
        self.instinct = instinct
        self.aims = aims
        self.atlas = atlas
        self.prowess = [Prowess(kind, tables.kinds) for kind in tables.kinds]
        self.blip_strength = _blip_strength(tables)  # the Stealers in an average blip, in hundredths
        self.sanctum = sanctum  # 1 for each square that the Stealers win by reaching
        self.has_sanctum: bool = 1 in sanctum
        self.to_sanctum: vec[i16] = atlas.walk_from_all(squares_of(sanctum))
        self._routes: dict[int, Route] = {}
        self._dead_ends = vec[vec[i64]]([vec[i64]() for _ in range(aims.tasks)])
        self._gaits = vec[i64]([_first_with_gait(tables.kinds, kind) for kind in tables.kinds])

    def route(self, task: Task, kind: Kind, which: i64, for_runner: bool) -> Route:
        gait = self._gaits[kind.number]
        key = int(((task.number * 256 + gait) * ROUTES + which) * 2 + (1 if for_runner else 0))
        route = self._routes.get(key)
        if route is None:
            route = plan_route(self.atlas, task, self.tables.kinds[gait], which, for_runner)
            self._routes[key] = route
        return route

    def dead_end(self, task: Task) -> vec[i64]:
        if len(self._dead_ends[task.number]) == 0:
            self._dead_ends[task.number] = dead_end_at(self.atlas, task)
        return self._dead_ends[task.number]


def _gait(kind: Kind) -> list[int]:
    return [int(cost) for cost in kind.step_costs] + [kind.turn, kind.about_turn, kind.weapon.range]


def _first_with_gait(kinds: list[Kind], kind: Kind) -> i64:
    """Kinds that move and reach alike share their routes."""
    return [_gait(other) for other in kinds].index(_gait(kind))
