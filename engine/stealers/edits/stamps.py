"""Ready-made sections."""

from engine.stealers.edits.rows import BLANK
from engine.stealers.scenario.model import StealersScenario


def _stamp(*rows: str) -> StealersScenario:
    board = BLANK.replace(rows=rows)
    return board.replace(sections=(tuple(board.floor()),))


STAMPS = {
    "Corridor of 1": _stamp("."),
    "Corridor of 2": _stamp(".."),
    "Corridor of 3": _stamp("..."),
    "Corridor of 4": _stamp("...."),
    "Corridor of 5": _stamp("....."),
    "Corridor with a door": _stamp(".+."),
    "Corner": _stamp("..", "#."),
    "Long corner": _stamp("...", "##."),
    "Dog-leg": _stamp("..#", "#.."),
    "T-junction": _stamp("...", "#.#"),
    "Crossroads": _stamp("#.#", "...", "#.#"),
    "Small room": _stamp("..", ".."),
    "Room": _stamp("...", "...", "..."),
    "Room with one door": _stamp("#...", "+...", "#..."),
    "Room with two doors": _stamp("#...#", "+...+", "#...#"),
    "Corner room": _stamp("#...", "+...", "#...", "##+#"),
    "Room with three doors": _stamp("#...#", "+...+", "#...#", "##+##"),
    "Room with four doors": _stamp("##+##", "#...#", "+...+", "#...#", "##+##"),
    "Hall": _stamp(".....", ".....", "....."),
    "Hall with a pillar": _stamp(".....", ".....", "..#..", ".....", "....."),
}
