"""What to print, and how. No Qt here, so that the command line can read it cheaply."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from engine.secrets import PLAYERS

Paper = Literal["a4", "letter"]

PARTS = {
    "mission": "Mission sheet",
    "briefings": "Each side’s own briefing",
    "aid": "Player aid",
    "counters": "Counters, with backs",
    "board": "Board at playing size",
    "cards": "Secret cards and counters",
}
SMALLEST_SQUARE, LARGEST_SQUARE, WIDEST_OVERLAP = 10, 80, 30
SMALLEST_FITTED_SQUARE, MOST_BOARD_PAGES = 3, 999
PIXELS_PER_SQUARE = 96


@dataclass(frozen=True)
class Options:
    """`copy` says whom it is for; see `engine.secrets`. `square` and `overlap` are in millimetres.

    With `board_pages` the squares shrink until the board fits on so many. Without a `box_file` the tiles to build a map
    come from the starting box.
    """

    parts: tuple[str, ...] = tuple(PARTS)
    paper: Paper = "a4"
    ink_saving: bool = False
    copy: str = PLAYERS
    square: float = 30
    overlap: float = 10
    board_pages: int | None = None
    box_file: Path | None = field(default=None, repr=False)
