"""What a bot can be forbidden, to ask what a rule is worth."""

from typing import final

from mypy_extensions import i64

from engine.intruder.rules import moves


@final
class Restrictions:
    def __init__(self, capture: bool, build: bool, evacuate: bool) -> None:
        self.capture = capture
        self.build = build
        self.evacuate = evacuate

    def forbid(self, move: i64) -> bool:
        """To capture is to cage, prod, carry or freeze. To evacuate is to arm the self-destruct or to launch."""
        verb = moves.verb_of(move)
        if verb == moves.CAGE_IT or verb == moves.PROD_IT or verb == moves.CARRY or verb == moves.FREEZE:
            return self.capture
        if verb == moves.ARM or verb == moves.LAUNCH:
            return self.evacuate
        return self.build and verb == moves.BUILD
