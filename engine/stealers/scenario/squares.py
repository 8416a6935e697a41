"""Squares and facings as a scenario writes them (S1), and as places on the map."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import Ref

MAX_SIDE = 256
MAX_FLOOR = 5000
MAX_PIECES = 1000

WALL, FLOOR, CLOSED_DOOR, OPEN_DOOR = "#", ".", "+", "/"

Facing = Literal["N", "E", "S", "W"]
SideId = Literal["marines", "stealers"]

# A square off the board still loads: it is an error of the design, not of the file.
_Coordinate = Annotated[int, Field(ge=-9999, le=9999)]
Square = Annotated[tuple[_Coordinate, _Coordinate], Ref("square")]

FACINGS: tuple[Facing, ...] = ("N", "E", "S", "W")
AHEAD: dict[Facing, Square] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def place_of(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def lurking_place(entry: str) -> str:
    return f"@{entry}"


def square_of(place: str) -> Square | None:
    """None for a lurking area, or for text that is no place."""
    x, _, y = place.partition(",")
    try:
        return int(x), int(y)
    except ValueError:
        return None


def reading_order(square: Square) -> tuple[int, int]:
    return square[1], square[0]
