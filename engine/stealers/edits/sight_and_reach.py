"""What the overlays show, asked of the rules' own board and sight. The scenario may have errors."""

from dataclasses import dataclass
from functools import lru_cache

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import BLOCKED, FAR, OPAQUE, PIECE, WALL, Board
from engine.stealers.rules.sight import depth_and_breadth, in_arc, line_is_clear
from engine.stealers.scenario.lookup import board_with_ladders
from engine.stealers.scenario.model import Ladder, StealersScenario
from engine.stealers.scenario.sections import section_at
from engine.stealers.scenario.squares import CLOSED_DOOR, FACINGS, Facing, Square


@dataclass(frozen=True)
class Sight:
    seen: frozenset[Square]
    in_fire: frozenset[Square]


@lru_cache(maxsize=2)
def _board(rows: tuple[str, ...], ladders: tuple[Ladder, ...]) -> Board:
    return board_with_ladders(rows, [], ladders)


def _cells(scenario: StealersScenario, board: Board) -> vec[i64]:
    cells = board.cells[:]
    for thing in scenario.objects:
        if thing.blocks and thing.at in board.numbers:
            cells[board.numbers[thing.at]] |= BLOCKED
    return cells


def sight_from(scenario: StealersScenario, square: Square, facing: Facing, kind: str = "marine") -> Sight:
    """What a Marine of this kind on this floor square sees at set-up, and where he can shoot (S4, S5, S22, S27)."""
    board, heading = _board(scenario.rows, scenario.ladders), FACINGS.index(facing)
    cells, origin = _cells(scenario, board), board.numbers[square]
    for piece in scenario.pieces:
        if piece.at is not None and piece.at in board.numbers:
            cells[board.numbers[piece.at]] |= PIECE
    seen = {
        target: number
        for target, number in board.numbers.items()
        if number != origin
        and depth_and_breadth(board, origin, heading, number)[0] >= 0
        and line_is_clear(board, cells, origin, number, OPAQUE)
    }
    weapon = scenario.rules.weapon_of(kind)
    in_fire = {
        target
        for target, number in seen.items()
        if weapon
        and in_arc(board, origin, heading, number)
        and board.range_between(origin, number) <= (weapon.range or FAR)
    }
    if weapon and weapon.target == "section":
        in_fire = {at for at in in_fire.difference(section_at(scenario, square)) if scenario.tile(at) != CLOSED_DOOR}
    return Sight(frozenset(seen), frozenset(in_fire))


def steps_from(scenario: StealersScenario, square: Square) -> dict[Square, int]:
    """The distance of S15 to every square that can be reached."""
    board = _board(scenario.rows, scenario.ladders)
    if square not in board.numbers:
        return {}
    steps = board.steps_round(board.numbers[square], _cells(scenario, board), WALL | BLOCKED)
    return {target: int(steps[number]) for target, number in board.numbers.items() if int(steps[number]) != FAR}


def waiting_zones(scenario: StealersScenario) -> dict[str, frozenset[Square]]:
    """For each entry point, the squares on which a Marine makes its new blips wait (S15)."""
    reach = scenario.rules.lurking.wait_distance
    return {
        entry.id: frozenset(square for square, steps in steps_from(scenario, entry.at).items() if steps <= reach)
        for entry in scenario.entries
    }
