"""Deploying (S7), giving a facing (S20, S21), passing (S21, S29) and ending a phase (S7)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import FACING_NAMES, OBSTACLE
from engine.stealers.rules.combat import facing_towards_attacker
from engine.stealers.rules.conversion import face_stealer
from engine.stealers.rules.directions import facing_of, node_of, square_of
from engine.stealers.rules.movement import face
from engine.stealers.rules.narration import COMPASS, name_of, place, tell, tell_secret
from engine.stealers.rules.position import (
    ENDING_PHASE,
    TO_ACT,
    TO_DEFEND,
    TO_DEPLOY,
    TO_FACE,
    TO_INTERRUPT,
    TO_SHOOT_FREE,
    Position,
)
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES
from engine.stealers.rules.verb import (
    EVERY_FACING,
    NODE_PATTERN,
    Choice,
    Facing,
    Operand,
    read_facing,
    read_square,
)


@final
class _Node(Operand):
    pattern = NODE_PATTERN

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return f"{position.board.places[square_of(detail)]} {FACING_NAMES[facing_of(detail)]}"

    def read(self, position: Position, origin: i64, text: str) -> i64:
        square, facing = text.split()
        return node_of(read_square(position, square), read_facing(facing))


def _zone(position: Position) -> vec[i64]:
    return position.tables.recruits[position.pieces[position.subject].recruit].zone


@final
class Deploy(Choice):
    def __init__(self) -> None:
        super().__init__("deploy 3,4 N", [TO_DEPLOY], _Node())

    def options(self, position: Position) -> vec[i64]:
        return vec[i64]([node_of(square, facing) for square in _zone(position) for facing in EVERY_FACING])

    def why_not(self, position: Position, node: i64) -> str | None:
        if square_of(node) not in _zone(position):
            return "A Marine is deployed in his own zone (S7)."
        return "A Marine is deployed on a free square (S7)." if position.holds(square_of(node), OBSTACLE) else None

    def apply(self, state: GameState, decision: i64, node: i64) -> None:
        marine, square = state.position.undeployed.pop(0), square_of(node)
        marine.facing = facing_of(node)
        state.bring_on(marine, square)
        if state.log is not None:
            text = f"{name_of(state, marine)} is deployed on {place(state, square)}, facing {COMPASS[marine.facing]}"
            tell(state, "action", text, state.position.decider, [square])


@final
class Face(Choice):
    """For a new Stealer, or a defender who was attacked from the side or behind."""

    def __init__(self) -> None:
        super().__init__("face E", [TO_FACE, TO_DEFEND], Facing())

    def options(self, position: Position) -> vec[i64]:
        return EVERY_FACING

    def why_not(self, position: Position, facing: i64) -> str | None:
        if position.decision == TO_DEFEND and facing != facing_towards_attacker(position):
            return "A defender turns only to the attacker (S21)."
        return None

    def apply(self, state: GameState, decision: i64, facing: i64) -> None:
        if decision == TO_DEFEND:
            face(state, state.position.pieces[state.position.subject], facing)
        else:
            face_stealer(state, facing)


@final
class Pass(Choice):
    def __init__(self) -> None:
        super().__init__("pass", [TO_DEFEND, TO_INTERRUPT, TO_SHOOT_FREE])

    def apply(self, state: GameState, decision: i64, detail: i64) -> None:
        if decision != TO_DEFEND and state.log is not None:
            tell_secret(state, MARINES, "the Marines pass")  # S29: an offer betrays that CP remain


@final
class End(Choice):
    def __init__(self) -> None:
        super().__init__("end", [TO_ACT])

    def apply(self, state: GameState, decision: i64, detail: i64) -> None:
        state.position.stage = ENDING_PHASE
