"""What a bot can be forbidden, to ask what a rule is worth."""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.state import Seat
from engine.core.search.random_bot import MoveFilter
from engine.intruder.rules import moves


@final
class Restrictions(MoveFilter):
    def __init__(self, names: list[str]) -> None:
        super().__init__(len(names) > 0)
        self.no_capture: bool = "no-capture" in names
        self.no_build: bool = "no-build" in names
        self.no_evacuate: bool = "no-evacuate" in names

    def permits(self, seat: Seat, move: i64) -> bool:
        """To capture is to cage, prod, carry or freeze. To evacuate is to arm the self-destruct or to launch."""
        verb = moves.verb_of(move)
        if verb == moves.CAGE_IT or verb == moves.PROD_IT or verb == moves.CARRY or verb == moves.FREEZE:
            return not self.no_capture
        if verb == moves.ARM or verb == moves.LAUNCH:
            return not self.no_evacuate
        return not (self.no_build and verb == moves.BUILD)
