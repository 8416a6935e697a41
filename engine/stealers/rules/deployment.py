"""Deploying the Marines (S7), within a zone's limits, by turns, or by lot (S45)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import FACING_NAMES, NONE, OBSTACLE
from engine.stealers.rules.directions import facing_of, node_of, square_of
from engine.stealers.rules.narration import COMPASS, name_of, place, tell
from engine.stealers.rules.position import PLACING_BLIPS, TO_DEPLOY, Piece, Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import ENDLESS, MARINES, Recruit
from engine.stealers.rules.verb import EVERY_FACING, NODE_PATTERN, Choice, Operand, read_facing, read_square


def _section_is_full(position: Position, recruit: Recruit, square: i64) -> bool:
    section_of = position.board.section_of
    there = [marine for marine in position.marines if section_of[marine.square] == section_of[square]]
    return len(there) >= recruit.per_section


def zone_of(position: Position, marine: Piece) -> vec[i64]:
    """The squares of his zone that its limit and the lot leave him, free or not."""
    recruit = position.tables.recruits[marine.recruit]
    if position.drawn_square != NONE and marine.number == position.subject:
        return vec[i64]([position.drawn_square])
    if recruit.per_section == ENDLESS:
        return recruit.zone
    return vec[i64]([square for square in recruit.zone if not _section_is_full(position, recruit, square)])


def call_next_marine(state: GameState) -> None:
    """S7: one at a time in the order listed, each by the side that the scenario names."""
    position = state.position
    if len(position.undeployed) == 0:
        position.stage = PLACING_BLIPS
        return
    marine = position.undeployed[0]
    recruit = position.tables.recruits[marine.recruit]
    free = vec[i64]([square for square in zone_of(position, marine) if not position.holds(square, OBSTACLE)])
    if len(free) > 0:
        if recruit.deploys_at_random:
            position.drawn_square = free[state.chance.between(0, len(free) - 1)]
        position.ask(recruit.deployed_by, TO_DEPLOY, marine.number)
        return
    position.undeployed.pop(0)
    if state.log is not None:
        tell(state, "action", f"{name_of(state, marine)} finds no room in his zone, and stays behind", MARINES, [])


@final
class _Node(Operand):
    pattern = NODE_PATTERN

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return f"{position.board.places[square_of(detail)]} {FACING_NAMES[facing_of(detail)]}"

    def read(self, position: Position, origin: i64, text: str) -> i64:
        square, facing = text.split()
        return node_of(read_square(position, square), read_facing(facing))


@final
class Deploy(Choice):
    def __init__(self) -> None:
        super().__init__("deploy 3,4 N", [TO_DEPLOY], _Node())

    def options(self, position: Position) -> vec[i64]:
        zone = zone_of(position, position.pieces[position.subject])
        return vec[i64]([node_of(square, facing) for square in zone for facing in EVERY_FACING])

    def why_not(self, position: Position, node: i64) -> str | None:
        square, recruit = square_of(node), position.tables.recruits[position.pieces[position.subject].recruit]
        if square not in recruit.zone:
            return "A Marine is deployed in his own zone (S7)."
        if position.drawn_square != NONE and square != position.drawn_square:
            return f"The lot has put this Marine on {position.board.places[position.drawn_square]} (S45)."
        if position.holds(square, OBSTACLE):
            return "A Marine is deployed on a free square (S7)."
        if recruit.per_section != ENDLESS and _section_is_full(position, recruit, square):
            return "That section holds as many Marines as the zone allows (S45)."
        return None

    def apply(self, state: GameState, decision: i64, node: i64) -> None:
        marine, square = state.position.undeployed.pop(0), square_of(node)
        marine.facing = facing_of(node)
        state.position.drawn_square = NONE
        state.bring_on(marine, square)
        if state.log is not None:
            text = f"{name_of(state, marine)} is deployed on {place(state, square)}, facing {COMPASS[marine.facing]}"
            tell(state, "action", text, state.position.decider, [square])
