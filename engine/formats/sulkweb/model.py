"""The shape of a sulkweb mission file. The fields are spelt as its keys are."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.fields import shapes
from engine.core.model import Model
from engine.stealers.scenario.model import MAX_OBJECTS
from engine.stealers.scenario.squares import MAX_FLOOR, MAX_PIECES, MAX_SIDE, Square

Direction = Literal["up", "right", "down", "left"]
_Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
_Turns = Annotated[int, Field(ge=1, le=9999)]


class Point(Model):
    x: _Coordinate
    y: _Coordinate

    @property
    def square(self) -> Square:
        return self.x, self.y


class FloorSquare(Point):
    kind: str = ""
    section: int | None = None
    doorFacing: Direction | None = None


class EntryOrExit(Point):
    facing: Direction | None = None


class Marine(Point):
    facing: Direction = "down"
    type: Literal["storm_bolter", "sergeant", "heavy_flamer", "assault_cannon", "chain_fist", "sergeant_sword"] = (
        "storm_bolter"
    )
    squad: str = Field("", max_length=200)


class Mission(Model):
    name: str = ""
    width: int = Field(0, ge=0, le=MAX_SIDE)
    height: int = Field(0, ge=0, le=MAX_SIDE)
    squares: tuple[FloorSquare, ...] = Field(min_length=1, max_length=MAX_FLOOR)
    entryPoints: tuple[EntryOrExit, ...] = Field((), max_length=1000)
    exitPoints: tuple[EntryOrExit, ...] = Field((), max_length=1000)
    marineDeployment: tuple[Marine, ...] = Field((), max_length=MAX_PIECES)
    initialBlips: int = Field(0, ge=0, le=99)
    blipsPerTurn: int = Field(0, ge=0, le=99)
    totalBlips: int | None = Field(None, ge=0, le=9999)
    flamerAmmo: int | None = Field(None, ge=0, le=999)
    objective: Literal[
        "exterminate",
        "exterminate-or-exit",
        "reach-exit",
        "escape-count",
        "flame-objective",
        "flame-objectives",
        "kill-quota",
        "defend",
        "download",
        "escort-cat",
    ] = "exterminate"
    objectivePoint: Point | None = None
    objectivePoints: tuple[Point, ...] = Field((), max_length=100)
    killQuota: int = Field(30, ge=1, le=9999)
    escapeQuota: int = Field(1, ge=1, le=99)
    turnLimit: _Turns = 16
    roomSquares: tuple[Point, ...] = Field((), max_length=MAX_FLOOR)
    ductingSquares: tuple[Point, ...] = Field((), max_length=MAX_OBJECTS)
    downloadPoint: Point | None = None
    downloadTurns: int = Field(4, ge=0, le=9998)
    catStart: Point | None = None
    useAmbushCounters: bool = False


def known_keys_only(data: object, model: type[Model], unknown_keys: dict[str, list[str]]) -> object:
    """`data` without nulls and unknown keys. `unknown_keys` gains each of the latter, with the known keys there."""
    if not isinstance(data, dict):
        return data
    known = shapes(model)
    kept: dict[str, object] = {}
    for key, value in data.items():
        if key not in known:
            unknown_keys.setdefault(key, list(known))
        elif known[key].form == "list" and isinstance(value, list):
            kept[key] = [known_keys_only(item, known[key].parts[0].options[0], unknown_keys) for item in value]
        elif value is not None:
            is_model = known[key].form == "model"
            kept[key] = known_keys_only(value, known[key].options[0], unknown_keys) if is_model else value
    return kept
