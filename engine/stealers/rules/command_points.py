"""Drawing the turn's command points (S7), with a captain's bonus (S37) and a leader's second draw (S46)."""

from typing import final

from mypy_extensions import i64

from engine.stealers.rules.narration import tell, tell_secret
from engine.stealers.rules.position import TO_REDRAW, Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES
from engine.stealers.rules.verb import Choice


def draw_command_points(state: GameState) -> None:
    position = state.position
    position.extra_cp = 0
    for marine in position.marines:
        position.extra_cp += marine.kind.extra_cp
    drawn = state.chance.between(position.numbers.fewest_cp, position.numbers.most_cp)
    state.cp = drawn + position.extra_cp
    if state.log is not None:
        extra = f", and get {position.extra_cp} more" if position.extra_cp > 0 else ""
        tell_secret(state, MARINES, f"the Marines draw {drawn} CP{extra}")


def may_redraw(position: Position) -> bool:
    return position.numbers.redraw_cp and any(marine.kind.leader for marine in position.marines)


@final
class Redraw(Choice):
    def __init__(self) -> None:
        super().__init__("redraw", [TO_REDRAW])

    def apply(self, state: GameState, decision: i64, detail: i64) -> None:
        if state.log is not None:
            tell(state, "action", "the Marines draw their CP again", MARINES, [])
        draw_command_points(state)
