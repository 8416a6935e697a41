"""What to print, and how. No Qt here, so that the command line can read it cheaply."""

from dataclasses import dataclass
from typing import Any, Literal

from engine.core.game import Game

Paper = Literal["a4", "letter"]

PARTS = {
    "mission": "Mission sheet",
    "aid": "Player aid",
    "counters": "Counters, with backs",
    "board": "Board at playing size",
}
PLAYERS, DESIGNER = "players", "designer"
SMALLEST_SQUARE, LARGEST_SQUARE, WIDEST_OVERLAP = 10, 80, 30
PIXELS_PER_SQUARE = 96


@dataclass(frozen=True)
class Options:
    """`copy` says whom it is for; see `copies`. `square` and `overlap` are in millimetres."""

    parts: tuple[str, ...] = tuple(PARTS)
    paper: Paper = "a4"
    ink_saving: bool = False
    copy: str = PLAYERS
    square: float = 30
    overlap: float = 10


def copies(game: Game[Any]) -> dict[str, str]:
    """Each copy's title. Where two play, each side can have its own, with only what that side knows."""
    sides = game.sides if all(side.decides for side in game.sides) else ()
    return {PLAYERS: "Players’ copy", **{s.id: f"{s.title}’ copy" for s in sides}, DESIGNER: "Designer’s copy"}
