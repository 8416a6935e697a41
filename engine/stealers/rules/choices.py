"""Giving a facing (S20, S21), passing (S21, S29, S37, S46) and ending a phase (S7)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.combat import facing_towards_attacker, spend_psi
from engine.stealers.rules.conversion import face_stealer
from engine.stealers.rules.movement import face
from engine.stealers.rules.narration import tell_secret
from engine.stealers.rules.position import (
    ENDING_PHASE,
    TO_ACT,
    TO_DEFEND,
    TO_FACE,
    TO_INTERRUPT,
    TO_REDRAW,
    TO_SHOOT_FREE,
    TO_SPEND_PSI,
    Position,
)
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES
from engine.stealers.rules.verb import (
    EVERY_FACING,
    Choice,
    Facing,
)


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
        super().__init__("pass", [TO_DEFEND, TO_INTERRUPT, TO_SHOOT_FREE, TO_SPEND_PSI, TO_REDRAW])

    def apply(self, state: GameState, decision: i64, detail: i64) -> None:
        if decision == TO_SPEND_PSI:
            spend_psi(state, 0)
        elif (decision == TO_INTERRUPT or decision == TO_SHOOT_FREE) and state.log is not None:
            tell_secret(state, MARINES, "the Marines pass")  # S29: an offer betrays that CP remain


@final
class End(Choice):
    def __init__(self) -> None:
        super().__init__("end", [TO_ACT])

    def apply(self, state: GameState, decision: i64, detail: i64) -> None:
        state.position.stage = ENDING_PHASE
