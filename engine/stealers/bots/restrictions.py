"""What a bot can be forbidden, to ask what a rule is worth."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.lore import Lore
from engine.stealers.rules import moves
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.legal import why_not_move
from engine.stealers.rules.position import Position


def any_marked(squares: vec[i64], marked: vec[i64]) -> bool:
    for square in squares:
        if marked[square]:
            return True
    return False


@final
class Restrictions:
    def __init__(self, lore: Lore, restrictions: list[str]) -> None:
        self.targets = lore.aims.targets
        self.any: bool = len(restrictions) > 0
        self.no_overwatch: bool = "no-overwatch" in restrictions
        self.no_cp: bool = "no-cp" in restrictions
        self.flame_objective_only: bool = "flame-objective-only" in restrictions
        self.barred_entries = vec[i64](
            [1 if f"no-entry:{entry.name}" in restrictions else 0 for entry in lore.tables.entries]
        )

    def permit(self, position: Position, move: i64) -> bool:
        """Of a legal move. A blip that has room only at a barred entry point must go there, but never enters."""
        verb, detail = moves.verb_of(move), moves.detail_of(move)
        if verb == moves.REINFORCE:
            return not self.barred_entries[detail]
        if not moves.is_action(move):
            return True
        piece = position.pieces[moves.piece_of(move)]
        if verb == moves.ENTER:
            return not self.barred_entries[piece.entry]
        if (self.no_overwatch and verb == moves.OVERWATCH) or (self.no_cp and why_not_move(position, 0, move)):
            return False
        if self.flame_objective_only and verb == moves.FLAME:
            return any_marked(spread_from(position, detail), self.targets)
        if self.flame_objective_only and verb == moves.SELF_DESTRUCT:
            return any_marked(position.board.sections[position.board.section_of[piece.square]], self.targets)
        return True
