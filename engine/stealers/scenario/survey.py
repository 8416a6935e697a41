"""What can be told of a scenario without playing it: who takes part, and where they can go. It may have errors."""

from functools import cached_property, lru_cache

from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.model import Model
from engine.core.objectives import Trigger
from engine.stealers.scenario.model import Ladder, Object, Piece, StealersScenario
from engine.stealers.scenario.objectives import BringIn, SetBlipsPerTurn
from engine.stealers.scenario.ruleset import AMBUSH, BLIP
from engine.stealers.scenario.squares import AHEAD, CLOSED_DOOR, WALL, Square


@lru_cache(maxsize=8)
def _areas(rows: tuple[str, ...], ladders: tuple[Ladder, ...]) -> dict[Square, Square]:
    """Each floor square's area, named by its first square. No step, climb or line of sight leaves an area."""
    floor = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != WALL]
    left, areas = set(floor), {}
    far_ends = dict(ladders) | {second: first for first, second in ladders}
    for first in floor:
        if first in left:
            left.remove(first)
            area = [first]
            for x, y in area:
                touching = left.intersection(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), far_ends.get((x, y))))
                left -= touching
                area += touching
            areas.update(dict.fromkeys(area, first))
    return areas


class Survey:
    def __init__(self, scenario: StealersScenario) -> None:
        self.scenario = scenario
        self.areas = _areas(scenario.rows, scenario.ladders)
        self.regions = {region.name: region.squares for region in scenario.regions}
        self.zones = {zone.name: zone.squares for zone in scenario.zones}
        # Every condition and effect, with its path and its trigger.
        self.parts: list[tuple[str, Trigger, Model]] = [
            (path, trigger, part)
            for index, trigger in enumerate(triggers_of(scenario))
            for path, part in walk(trigger, f"objectives.{index}")
        ]
        self.arrivals = [part for _, _, part in self.parts if isinstance(part, BringIn)]
        self.marines = [piece for piece in scenario.pieces if self.is_marine(piece.kind)]

    def is_marine(self, kind: str) -> bool:
        return self.scenario.rules.side_of(kind) == "marines"

    @cached_property
    def standing(self) -> dict[Square, Piece]:
        return {piece.at: piece for piece in self.scenario.pieces if piece.at}

    @cached_property
    def loads(self) -> dict[Square, Object]:
        """The first object that starts carried on each square."""
        return {thing.at: thing for thing in reversed(self.scenario.objects) if thing.at and thing.carried}

    @cached_property
    def crates(self) -> set[Square]:
        return {thing.at for thing in self.scenario.objects if thing.at and thing.blocks}

    @cached_property
    def ways(self) -> dict[Square, str]:
        """The squares that pieces must be able to stand on, and why."""
        scenario = self.scenario
        ways = {end: "a ladder" for ladder in scenario.ladders for end in ladder}
        ways |= {console.at: "a console" for console in scenario.consoles() if console.at}
        ways |= {way.at: "an exit" for way in scenario.exits}
        return ways | {entry.at: f"entry point {entry.id}" for entry in scenario.entries}

    @cached_property
    def reinforces(self) -> bool:
        blips = self.scenario.blips
        raised = any(isinstance(part, SetBlipsPerTurn) and part.n > 0 for _, _, part in self.parts)
        return blips.total != 0 and (blips.per_turn > 0 or raised)

    @property
    def draws_blips(self) -> bool:
        return self.scenario.blips.start > 0 or self.reinforces

    @cached_property
    def kinds(self) -> set[str]:
        """Every kind that may ever be in play."""
        kinds = {piece.kind for piece in self.scenario.pieces} | {effect.kind for effect in self.arrivals}
        kinds |= {BLIP} if self.draws_blips else set()
        kinds |= {AMBUSH} if self.scenario.ambush else set()
        return kinds | {self.scenario.blips.become} if any(map(self.scenario.rules.is_blip, kinds)) else kinds

    @cached_property
    def marine_areas(self) -> dict[str, set[Square]]:
        """Where the Marines of each kind can walk, doors aside."""
        found: dict[str, set[Square]] = {}
        starts = {(piece.kind, piece.at, piece.zone) for piece in self.marines}
        starts |= {(effect.kind, effect.at, None) for effect in self.arrivals if self.is_marine(effect.kind)}
        for kind, at, zone in starts:
            squares = self.zones.get(zone or "", ()) if at is None else (at,)
            found.setdefault(kind, set()).update(self.areas[square] for square in squares if square in self.areas)
        return found

    def marines_reach(self, square: Square, kind: str | None = None) -> bool:
        area = self.areas.get(square)
        return any(area in areas for theirs, areas in self.marine_areas.items() if kind in (None, theirs))

    def watcher_of(self, square: Square) -> Square | None:
        """The square of a Marine who sees this one before anything has moved."""
        for at, (dx, dy) in self._lookouts:
            in_front = (square[0] - at[0]) * dx + (square[1] - at[1]) * dy >= 0
            if in_front and at != square and _in_line(square, at, self._see_through):
                return at
        return None

    @cached_property
    def _lookouts(self) -> list[tuple[Square, Square]]:
        return [(marine.at, AHEAD[marine.facing]) for marine in self.marines if marine.at]

    @cached_property
    def _see_through(self) -> set[Square]:
        rows, occupied = self.scenario.rows, {*self.standing, *self.crates}
        return {(x, y) for x, y in self.areas if rows[y][x] != CLOSED_DOOR and (x, y) not in occupied}


def _in_line(start: Square, end: Square, clear: set[Square]) -> bool:
    """S5 on plain squares: the rules' own sight needs tables, which a scenario with errors cannot have."""
    (x, y), width, height = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    dx, dy = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    while True:
        lead = (2 * abs(x - start[0]) + 1) * height - (2 * abs(y - start[1]) + 1) * width
        if lead == 0 and (x + dx, y) not in clear and (x, y + dy) not in clear:
            return False
        x, y = x + dx * (lead <= 0), y + dy * (lead >= 0)
        if (x, y) == end or (x, y) not in clear:
            return (x, y) == end
