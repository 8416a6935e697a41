"""The kinds of tile, and a box of them. Tiles join only at their open ends; an open end may also face nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import AlwaysWritten, Model
from engine.stealers.scenario.squares import FLOOR, WALL, Square

MAX_COUNT = 999

Shape = tuple[str, ...]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
TileId = Literal[
    "straight-1",
    "straight-2",
    "straight-3",
    "straight-4",
    "straight-5",
    "straight-6",
    "corner",
    "t-junction",
    "crossroads",
    "dead-end",
    "room-1",
    "room-2-adjacent",
    "room-2-opposite",
    "room-3",
    "room-4",
]


@dataclass(frozen=True)
class TileKind:
    noun: str
    plural: str
    rows: Shape

    @property
    def squares(self) -> list[Square]:
        return [(x, y) for y, row in enumerate(self.rows) for x, tile in enumerate(row) if tile == FLOOR]

    def counted(self, count: int) -> str:
        return f"{count} {self.noun if count == 1 else self.plural}"


def _room(exits: str, *rows: str) -> TileKind:
    return TileKind(f"room with {exits}", f"rooms with {exits}", rows)


STRAIGHTS: dict[int, TileId] = {
    1: "straight-1",
    2: "straight-2",
    3: "straight-3",
    4: "straight-4",
    5: "straight-5",
    6: "straight-6",
}
KINDS: dict[TileId, TileKind] = {
    **{tile: TileKind(f"straight of {n}", f"straights of {n}", (FLOOR * n,)) for n, tile in STRAIGHTS.items()},
    "corner": TileKind("corner", "corners", ("..", "#.")),
    "t-junction": TileKind("T-junction", "T-junctions", ("...", "#.#")),
    "crossroads": TileKind("crossroads", "crossroads", ("#.#", "...", "#.#")),
    "dead-end": TileKind("dead end", "dead ends", (".",)),
    "room-1": _room("1 exit", "#...", "....", "#..."),
    "room-2-adjacent": _room("2 adjacent exits", "#...", "....", "#...", "##.#"),
    "room-2-opposite": _room("2 opposite exits", "#...#", ".....", "#...#"),
    "room-3": _room("3 exits", "#...#", ".....", "#...#", "##.##"),
    "room-4": _room("4 exits", "##.##", "#...#", ".....", "#...#", "##.##"),
}


class Box(Model):
    """A kind of tile that is left out counts as none."""

    tiles: Annotated[dict[TileId, Count], AlwaysWritten()] = Field(default_factory=dict, title="Tiles")
    doors: Annotated[Count, AlwaysWritten()] = Field(default=0, title="Doors")

    def count(self, tile: TileId) -> int:
        return self.tiles.get(tile, 0)


# A lower bound on what the first edition's box holds.
STARTING_BOX = Box(
    tiles={
        "straight-2": 4,
        "straight-3": 6,
        "straight-4": 4,
        "straight-5": 4,
        "corner": 5,
        "t-junction": 8,
        "crossroads": 6,
        "room-1": 1,
        "room-2-adjacent": 3,
        "room-3": 2,
    },
    doors=19,
)


def shape_of(squares: Iterable[Square]) -> Shape:
    """As rows. It is the same however the squares are turned, and lies on its long side."""
    turns, turned = [], set(squares)
    for _ in range(4):
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*turned, strict=True))
        turns.append(tuple("".join(FLOOR if (x, y) in turned else WALL for x in xs) for y in ys))
        turned = {(-y, x) for x, y in turned}
    return max(turns, key=lambda rows: (len(rows[0]), rows))
