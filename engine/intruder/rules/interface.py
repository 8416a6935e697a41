"""A game of Intruder as shared code plays it, and the crew's seat at it."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Chance, derive
from engine.core.runtime.state import NOBODY, Seat
from engine.intruder.rules import moves, notation, terms
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import CREW_SIDE
from engine.intruder.rules.turns import conclude
from engine.intruder.rules.view import IntruderView, view_of


@final
class IntruderState(GameState):
    def to_move(self) -> i64:
        return CREW_SIDE if self.winner == NOBODY else NOBODY

    def phase_name(self) -> str:
        return terms.PHASES[self.position.phase]

    def legal_moves(self) -> vec[i64]:
        return moves.legal_moves(self.position) if self.winner == NOBODY else vec[i64]()

    def apply(self, move: i64) -> None:
        moves.make(self, move)
        if self.winner != NOBODY:
            conclude(self)

    def move_text(self, move: i64) -> str:
        return notation.move_text(self.position, move)

    def refusal(self, text: str) -> str:
        return notation.refusal(self.position, text) if self.winner == NOBODY else "The game is over."

    def _twin(self, chance: Chance) -> "IntruderState":
        twin = IntruderState(chance, self.position.clone(), self.secrets.clone())
        self.copy_common(twin)
        return twin

    def clone(self) -> "IntruderState":
        return self._twin(self.chance.clone())

    def resample(self, side: i64, seed: i64) -> "IntruderState":
        twin = self._twin(Chance(seed))
        twin.log = None
        if side == CREW_SIDE:
            twin.secrets.deal_again(twin.position, Chance(derive(seed, 0)))
        return twin

    def view(self, side: i64) -> IntruderView:
        return view_of(self, side != CREW_SIDE)

    def intruder_chances(self) -> dict[str, float]:
        """Each face-down counter's exact chance of being an Intruder, from what the crew have seen."""
        position = self.position
        return {f"k{each.number}": position.intruder_chance(each) for each in position.counters if not each.face_up}

    def seat(self, side: i64) -> "IntruderSeat":
        return IntruderSeat(self, side)


@final
class IntruderSeat(Seat):
    def __init__(self, state: IntruderState, side: i64) -> None:
        super().__init__(state, side)
        self.position = state.position

    def turn(self) -> i64:
        return self._state.turn
