"""What the Stealer player asks of its tactics: where a new blip goes, and a plan for the piece in hand."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.hive import Hive
from engine.stealers.bots.prowl import ANY_FACING
from engine.stealers.rules.board import NONE
from engine.stealers.rules.position import Piece


class Tactics:
    def __init__(self, hive: Hive) -> None:
        self.hive = hive
        self.position = hive.position
        self.converts = False
        self.path = vec[i64]()
        self.goal: i64 = NONE
        self.facing = ANY_FACING  # at the goal
        self.strikes = False
        self.door: i64 = NONE  # to open or close there
        self.goes_on = False  # it wants another plan after this one

    def plan(self, piece: Piece, is_sentry: bool, is_thwarted: bool) -> None:
        """A blip converts if it `is_thwarted` in the plan that it had."""
        self.converts = self.strikes = self.goes_on = False
        self.goal, self.facing, self.door = NONE, ANY_FACING, NONE
        self.path = vec[i64]()
        start = self.hive.square_of(piece)
        if piece.square != NONE or (not self.position.shut[piece.entry] and self.position.is_clear(start)):
            self._plan_from(start, piece, is_sentry, is_thwarted)

    def _plan_from(self, start: i64, piece: Piece, is_sentry: bool, is_thwarted: bool) -> None:
        raise NotImplementedError

    def reinforce(self) -> i64:
        return self.hive.reinforce()
