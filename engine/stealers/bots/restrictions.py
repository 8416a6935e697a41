"""What a bot can be forbidden, to ask what a rule is worth."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.state import Seat
from engine.core.search.random_bot import MoveFilter
from engine.stealers.bots.geometry import overlaps
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.rules import moves
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.legal import why_not_move


@final
class Restrictions(MoveFilter):
    def __init__(self, knowledge: MissionKnowledge, names: list[str]) -> None:
        super().__init__(len(names) > 0)
        self.targets = knowledge.targets
        self.no_overwatch: bool = "no-overwatch" in names
        self.no_cp: bool = "no-cp" in names
        self.flame_objective_only: bool = "flame-objective-only" in names
        self.no_blips_on_board: bool = "no-blips-on-board" in names
        self.barred_entries = vec[i64]([i64(f"no-entry:{entry.name}" in names) for entry in knowledge.tables.entries])

    def permits(self, seat: Seat, move: i64) -> bool:
        """A blip that has room only at a barred entry point must go there, but never enters."""
        position = cast(StealersSeat, seat).position
        verb, detail = moves.verb_of(move), moves.detail_of(move)
        if verb == moves.REINFORCE:
            return not self.barred_entries[detail]
        if not moves.is_action(move):
            return True
        piece = position.pieces[moves.piece_of(move)]
        if self.no_blips_on_board and piece.is_blip:
            return verb == moves.CONVERT
        if verb == moves.ENTER:
            return not self.barred_entries[piece.entry]
        if (self.no_overwatch and verb == moves.OVERWATCH) or (self.no_cp and why_not_move(position, 0, move)):
            return False
        if self.flame_objective_only and verb == moves.FLAME:
            return overlaps(spread_from(position, detail), self.targets)
        if self.flame_objective_only and verb == moves.SELF_DESTRUCT:
            return overlaps(position.board.sections[position.board.section_of[piece.square]], self.targets)
        return True
