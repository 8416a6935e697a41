"""Missions of sulkweb, the browser port of Sulk. They can be imported, and not exported."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from engine.core.data import from_data, shown, to_data, unknown
from engine.core.edits import Refused
from engine.core.errors import DataError, FileError
from engine.core.objectives import CounterIs, Draw, SetCounter
from engine.core.stages import MAX_STEPS
from engine.formats.files import read_bytes
from engine.formats.foreign import ForeignFormat, Imported
from engine.formats.json_text import parse_json
from engine.formats.sulkweb.model import EntryOrExit, Mission, Point, known_keys_only
from engine.stealers.edits.entries_and_exits import unused_entry_id
from engine.stealers.edits.squads import with_squads
from engine.stealers.scenario import templates
from engine.stealers.scenario.equipment_objectives import ActionWas, object_is
from engine.stealers.scenario.model import Ambush, Blips, Entry, Exit, Object, Piece, Region, Squad, StealersScenario
from engine.stealers.scenario.objectives import AllOf, BlipsToCome, Burns, Count, Trigger
from engine.stealers.scenario.squares import (
    AHEAD,
    CLOSED_DOOR,
    FLOOR,
    OPEN_DOOR,
    WALL,
    Facing,
    Square,
    place_of,
    reading_order,
)

_FACINGS: dict[str, Facing] = {"up": "N", "right": "E", "down": "S", "left": "W"}
_KINDS = {
    "storm_bolter": "marine",
    "sergeant": "sergeant",
    "heavy_flamer": "flamer",
    "assault_cannon": "gunner",
    "chain_fist": "chain-fist",
    "sergeant_sword": "sword-sergeant",
}
# The port has no turn limit. Ours is far enough off that a mission ends by its own objectives.
_TURN_LIMIT = 100


class _Conversion:
    def __init__(self, mission: Mission, title: str) -> None:
        self.mission = mission
        self.warnings: list[str] = []
        self.scenario = StealersScenario(title=mission.name.strip() or title, rows=self._rows())
        self._change(
            squads=self._squads(),
            sections=self._sections(),
            entries=self._entries(),
            exits=tuple(Exit(at=point.square, side=self._side(point)) for point in mission.exitPoints),
            blips=Blips(start=mission.initialBlips, per_turn=mission.blipsPerTurn, total=mission.totalBlips),
            ambush=Ambush() if mission.useAmbushCounters else None,
            turn_limit=_TURN_LIMIT,
        )
        self._add_marines()
        _OBJECTIVES[mission.objective](self)

    def _change(self, **changes: object) -> None:
        self.scenario = self.scenario.replace(**changes)

    def _rows(self) -> tuple[str, ...]:
        squares = self.mission.squares
        width = max(self.mission.width, *(square.x + 1 for square in squares))
        height = max(self.mission.height, *(square.y + 1 for square in squares))
        grid = [[WALL] * width for _ in range(height)]
        for square in squares:
            if grid[square.y][square.x] != WALL:
                self.warnings.append(f"square {place_of(square.square)} is listed twice; the first is used")
            else:
                grid[square.y][square.x] = CLOSED_DOOR if square.doorFacing else FLOOR
        for marine in self.mission.marineDeployment:
            if marine.y < height and marine.x < width and grid[marine.y][marine.x] == CLOSED_DOOR:
                grid[marine.y][marine.x] = OPEN_DOOR
                self.warnings.append(f"the door at {place_of(marine.square)} starts open, since a Marine stands on it")
        return tuple(map("".join, grid))

    def _squads(self) -> tuple[Squad, ...]:
        try:
            return with_squads((), (marine.squad.strip() for marine in self.mission.marineDeployment))
        except Refused as refusal:
            raise DataError("marineDeployment", str(refusal)) from None

    def _sections(self) -> tuple[tuple[Square, ...], ...]:
        numbers = {square.square: square.section for square in reversed(self.mission.squares)}
        sections: dict[int, list[Square]] = {}
        for square in sorted(numbers, key=reading_order):
            if (number := numbers[square]) is not None:
                sections.setdefault(number, []).append(square)
        return tuple(tuple(sections[number]) for number in sorted(sections))

    def _entries(self) -> tuple[Entry, ...]:
        entries: dict[str, Entry] = {}
        for point in self.mission.entryPoints:
            name = unused_entry_id(entries)
            entries[name] = Entry(id=name, at=point.square, side=self._side(point))
        return tuple(entries.values())

    def _side(self, point: EntryOrExit) -> Facing:
        """With no facing given: a side that is wall, if possible one with floor opposite."""
        if point.facing:
            return _FACINGS[point.facing]

        def is_wall(side: Facing, steps: int) -> bool:
            return self.scenario.tile((point.x + steps * AHEAD[side][0], point.y + steps * AHEAD[side][1])) == WALL

        return max(AHEAD, key=lambda side: (is_wall(side, 1), not is_wall(side, -1)))

    def _add_marines(self) -> None:
        weapons = dict(self.scenario.rules.weapons)
        if self.mission.flamerAmmo is not None:
            weapons["flamer"] = weapons["flamer"].replace(ammo=self.mission.flamerAmmo)
        pieces = tuple(
            Piece(
                kind=_KINDS[marine.type],
                at=marine.square,
                facing=_FACINGS[marine.facing],
                squad=marine.squad.strip() or None,
            )
            for marine in self.mission.marineDeployment
        )
        self._change(pieces=pieces, rules=self.scenario.rules.replace(weapons=weapons))

    def _region(self, name: str, *points: Point) -> str:
        region = Region(name=name, squares=tuple(point.square for point in points))
        self._change(regions=(*self.scenario.regions, region))
        return name

    def _add(self, *triggers: Trigger) -> None:
        self._change(objectives=(*self.scenario.objectives, *triggers))

    def _use(self, *steps: templates.AnyStep, needs: Literal["any", "all"] = "any") -> None:
        self._change(stages=(templates.Stage(steps=steps, needs=needs),))

    def _lacks(self, key: str) -> DataError:
        return DataError("objective", f"{shown(self.mission.objective)} needs the key {shown(key)}, which is missing")

    def flame(self) -> None:
        mission = self.mission
        one, several = (mission.objectivePoint,) if mission.objectivePoint else (), mission.objectivePoints
        is_single = mission.objective == "flame-objective"
        points = (one or several) if is_single else (several or one)
        if not points:
            raise self._lacks("objectivePoint" if is_single else "objectivePoints")
        if len(points) == 1:
            self._use(templates.BurnTarget(region=self._region("target", *points)))
            return
        names = [self._region(f"target {number}", point) for number, point in enumerate(points, 1)]
        if len(names) <= MAX_STEPS:
            self._use(*(templates.BurnTarget(region=name) for name in names), needs="all")
            return
        for name in names:
            noted = (SetCounter(counter=f"{name} burnt", to=1),)
            self._add(Trigger(name=f"{name} burns", once=True, condition=Burns(region=name), effects=noted))
        all_burnt = AllOf(of=tuple(CounterIs(counter=f"{name} burnt") for name in names))
        self._add(templates.marines_win("targets-burnt", all_burnt), templates.no_flamer_left(self.scenario))

    def kill_quota(self) -> None:
        blockade = [templates.Blockading()] if self.scenario.entries else []
        self._use(templates.KillQuota(kills=self.mission.killQuota), *blockade)

    def escape(self) -> None:
        self._use(templates.Escape(marines=self.mission.escapeQuota))

    def exterminate(self) -> None:
        none_left = Count(side="stealers", where="alive", compare="at-most", n=0)
        kinds = ("blip", "stealer") if self.scenario.ambush else (None,)  # ambush counters never stop coming
        cleared = AllOf(of=(*(none_left.replace(kind=kind) for kind in kinds), BlipsToCome(compare="at-most", n=0)))
        if self.mission.initialBlips or (self.mission.blipsPerTurn and self.mission.totalBlips != 0):
            self._add(templates.marines_win("exterminated", cleared))
            self._add(templates.marines_win("exterminated", cleared, "turn-end"))
        else:
            self.warnings.append("exterminating is left out: the mission has no blips, so it would be won at once")
        if self.mission.objective == "exterminate-or-exit":
            self._use(templates.Escape(marines=1))
        elif self.mission.blipsPerTurn and self.mission.totalBlips is None:
            self.warnings.append("the Marines must kill every Stealer, but with no totalBlips the blips never end")

    def defend(self) -> None:
        mission = self.mission
        if mission.roomSquares:
            room = self._region("room", *mission.roomSquares)
            self._add(templates.stealers_win("room-burnt", Burns(region=room)))
            self._add(templates.stealers_win("flamer-fired-in-room", ActionWas(action="flame", region=room)))
        ducts = [
            Object(id=f"duct-{number}", name="ducting", at=point.square, portable=False, hits=1)
            for number, point in enumerate(mission.ductingSquares, 1)
        ]
        if ducts:
            lost = templates.any_of([object_is(duct.id, "destroyed") for duct in ducts])
            self._add(templates.stealers_win("ducting-lost", lost))
        self._change(objects=tuple(ducts), turn_limit=mission.turnLimit)
        self._use(templates.Survive(turns=mission.turnLimit))

    def download(self) -> None:
        if self.mission.downloadPoint is None:
            raise self._lacks("downloadPoint")
        region = self._region("download", self.mission.downloadPoint)
        kinds = dict.fromkeys(piece.kind for piece in self.scenario.pieces)
        leaders = [kind for kind in kinds if self.scenario.rules.kinds[kind].leader] or ["sergeant"]
        there = templates.any_of([Count(kind=kind, where="region", region=region) for kind in leaders])
        gone = templates.all_of([Count(kind=kind, compare="at-most", n=0) for kind in leaders])
        self._change(turn_limit=min(_TURN_LIMIT + self.mission.downloadTurns, 9999))
        self._add(*templates.holding(there, 1 + self.mission.downloadTurns))
        self._add(templates.stealers_win("no-sergeant-left", gone))

    def escort(self) -> None:
        if self.mission.catStart is None:
            raise self._lacks("catStart")
        self._change(objects=(Object(id="drone", at=self.mission.catStart.square, hits=2, wanders=3),))
        damaged = AllOf(of=(object_is("drone", "exited"), object_is("drone", "harmed")))
        self._add(Trigger(name="carried-out-harmed", condition=damaged, effects=(Draw(),)))
        self._use(templates.CarryOut(object="drone"))


_OBJECTIVES: dict[str, Callable[[_Conversion], None]] = {
    "flame-objective": _Conversion.flame,
    "flame-objectives": _Conversion.flame,
    "kill-quota": _Conversion.kill_quota,
    "escape-count": _Conversion.escape,
    "reach-exit": _Conversion.escape,
    "exterminate": _Conversion.exterminate,
    "exterminate-or-exit": _Conversion.exterminate,
    "defend": _Conversion.defend,
    "download": _Conversion.download,
    "escort-cat": _Conversion.escort,
}


def read_mission(path: Path, _floor_layer: str | None = None) -> Imported:
    unknown_keys: dict[str, list[str]] = {}
    try:
        data = known_keys_only(parse_json(read_bytes(path), path), Mission, unknown_keys)
        conversion = _Conversion(from_data(Mission, data), path.stem)
        scenario = from_data(StealersScenario, to_data(conversion.scenario))
    except DataError as failure:
        raise FileError(path, failure) from None
    left_out = [f"left out the {unknown('key', key, known)}" for key, known in unknown_keys.items()]
    return Imported(scenario, (*conversion.warnings, *left_out))


FORMAT = ForeignFormat(
    name="sulkweb mission",
    game="stealers",
    suffixes=(".json",),
    recognises=lambda data: isinstance(data, dict) and "squares" in data and "format" not in data,
    read=read_mission,
)
