"""A game of Stealers as the rest of Deckplan meets it, and a player's seat at it."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import IllegalMove
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY, Seat
from engine.stealers.rules.legal import legal_moves, why_not_move
from engine.stealers.rules.moves import PASS
from engine.stealers.rules.notation import move_text, read_move
from engine.stealers.rules.position import PHASE_NAMES, TO_INTERRUPT, TO_SHOOT_FREE, Piece
from engine.stealers.rules.secrets import redraw_blips, redraw_command_points
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.rules.turns import make_move
from engine.stealers.rules.view import StealersView, view_of


@final
class StealersState(GameState):
    def to_move(self) -> i64:
        return self.position.decider if self.winner == NOBODY else NOBODY

    def phase_name(self) -> str:
        return PHASE_NAMES[self.position.phase]

    def legal_moves(self) -> vec[i64]:
        return legal_moves(self.position, self.cp) if self.winner == NOBODY else vec[i64]()

    def apply(self, move: i64) -> None:
        make_move(self, move)

    def move_text(self, move: i64) -> str:
        return move_text(self.position, move)

    def legal_move(self, text: str) -> i64:
        """Raises MalformedMove or IllegalMove."""
        if self.winner != NOBODY:
            raise IllegalMove("The game is over.")
        move = read_move(self.position, text)
        reason = why_not_move(self.position, self.cp, move)
        if reason is not None:
            raise IllegalMove(reason)
        return move

    def play(self, text: str) -> None:
        self.apply(self.legal_move(text))

    def refusal(self, text: str) -> str:
        """Empty for a move that is legal."""
        try:
            self.legal_move(text)
        except IllegalMove as refused:
            return str(refused)
        return ""

    def _twin(self, chance: Chance) -> "StealersState":
        twin = StealersState(self.position.clone(), chance)
        self.copy_common(twin)
        twin.cp = self.cp
        twin.values = self.values[:]
        twin.preset_values = self.preset_values
        twin.bag = self.bag[:]
        twin.lost_values = self.lost_values[:]
        return twin

    def clone(self) -> "StealersState":
        return self._twin(self.chance.clone())

    def _hides_offer_from(self, side: i64) -> bool:
        """S29: an offer betrays that CP remain."""
        decision = self.position.decision
        return side == STEALERS and (decision == TO_INTERRUPT or decision == TO_SHOOT_FREE)

    def as_seen_by(self, side: i64) -> "StealersState":
        if not self._hides_offer_from(side):
            return self
        twin = self.clone()
        twin.apply(PASS)
        return twin

    def resample(self, side: i64, seed: i64) -> "StealersState":
        twin = self._twin(Chance(seed))
        twin.log = None
        if self._hides_offer_from(side):
            twin.apply(PASS)
        if side == MARINES:
            redraw_blips(twin)
        elif side == STEALERS:
            redraw_command_points(twin)
        return twin

    def view(self, side: i64) -> StealersView:
        return view_of(self.as_seen_by(side), side)

    def seat(self, side: i64) -> "StealersSeat":
        return StealersSeat(self, side)


@final
class StealersSeat(Seat):
    """The position holds no secret and leads to none. Each side's own secret is handed out here."""

    def __init__(self, state: StealersState, side: i64) -> None:
        super().__init__(state, side)
        self._game = state
        self.position = state.position

    def turn(self) -> i64:
        return self._game.turn

    def mark(self, number: i64) -> i64:
        """A counter, or whether a trigger that fires once has fired."""
        return self._game.marks[number]

    def command_points(self) -> i64:
        """0 for the Stealers."""
        return self._game.cp if self.side == MARINES else i64(0)

    def value_of(self, blip: Piece) -> i64:
        """0 for the Marines."""
        return self._game.values[blip.number] if self.side == STEALERS else i64(0)

    def allows(self, move: i64) -> bool:
        """Ask at this side's own decision."""
        return why_not_move(self.position, self.command_points(), move) is None
