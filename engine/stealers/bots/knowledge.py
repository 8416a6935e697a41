"""All that the bots of one mission share. It depends on the mission alone, so no game can leave a trace in it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.situations import Goals
from engine.stealers.bots.geometry import filled, squares_of
from engine.stealers.bots.goals.errands import Acted
from engine.stealers.bots.goals.places import Burning
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.roster import Roster
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.strongpoints import Strongpoint, strongpoints_of
from engine.stealers.bots.tasks import STAND, WAIT, Task, anyone
from engine.stealers.bots.traffic import dead_end_at
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.tables import Tables


def _blip_strength(tables: Tables) -> i64:
    bag = tables.numbers.bag
    blips: i64 = 0
    stealers: i64 = 0
    for value in range(len(bag)):
        blips += bag[value]
        stealers += bag[value] * value
    return 2 * ONE if blips == 0 else ONE * stealers // blips


def _targets(goals: Goals, squares: i64) -> vec[i64]:
    targets = filled(squares, 0)
    for atom in goals.atoms:
        if isinstance(atom.fluent, Burning):
            for square in squares_of(atom.fluent.task.region):
                targets[square] = 1
    return targets


@final
class MissionKnowledge:
    def __init__(self, roster: Roster, terrain: Terrain, goals: Goals) -> None:
        tables = roster.tables
        self.tables: Final = tables
        self.roster: Final = roster
        self.terrain: Final = terrain
        self.geometry: Final = terrain.geometry
        self.odds: Final = terrain.odds
        self.armoury: Final = terrain.armoury
        self.goals: Final = goals
        self.blip_strength = _blip_strength(tables)  # the Stealers in an average blip, in parts of `ONE`
        self.targets: Final = _targets(goals, tables.board.size + 1)  # the squares whose burning a trigger cares about
        self.has_equipment: bool = tables.has_equipment or any(isinstance(atom.fluent, Acted) for atom in goals.atoms)
        self.waiting: Final = Task(0, WAIT, vec[i64](), anyone(), 0)
        self._dead_ends: dict[tuple[int, int, bool], vec[i64]] = {}
        self._strongpoints: list[Strongpoint] | None = None

    def strongpoints(self) -> list[Strongpoint]:
        if self._strongpoints is None:
            self._strongpoints = strongpoints_of(self.geometry)
        return self._strongpoints

    def dead_end(self, task: Task, is_out_of_bounds: bool) -> vec[i64]:
        key = int(task.number), int(task.needed), is_out_of_bounds
        if key not in self._dead_ends:
            self._dead_ends[key] = dead_end_at(self.geometry, task, is_out_of_bounds)
        return self._dead_ends[key]

    def going_to(self, square: i64) -> Task:
        return task_at(self.geometry, STAND, square, anyone())
