"""All that a game tells the planner about one scenario."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from engine.core.goals.runtime.atoms import CERTAIN, TURN, Atom, Change
from engine.core.runtime.state import State
from engine.core.runtime.triggers import AllHold, RuleEffect, Test, Triggers

# When a trigger is tested, in the order in which these first come in a game.
SET_UP: Final[i64] = 0
TURN_START: Final[i64] = 1
ANY_TIME: Final[i64] = 2
MID_TURN: Final[i64] = 3
TURN_END: Final[i64] = 4

_TURNS_TO_EVEN_ODDS: Final[i64] = 20


@final
class Ending:
    """An ending of the rule book, tested at any time: after the triggers, unless it `comes_first`."""

    def __init__(self, reason: str, winner: i64, condition: Test, comes_first: bool = False) -> None:
        self.reason = reason
        self.winner = winner
        self.condition = condition
        self.comes_first = comes_first


@final
class Victims:
    """An effect befalls pieces of `side`, if `condition` holds. That is the place where they stand, if it `has_place`.

    Unless they `die`, it only sets them back. One that `is_an_alarm` does so by bringing more enemies.
    """

    def __init__(
        self, side: i64, condition: Test, has_place: bool, die: bool = True, is_an_alarm: bool = False
    ) -> None:
        self.side = side
        self.condition = condition
        self.has_place = has_place
        self.die = die
        self.is_an_alarm = is_an_alarm
        self.are_all = False  # it leaves the side no piece on the board
        self.changes: list[Change] = []  # that come about only if there are any


@mypyc_attr(allow_interpreted_subclasses=True)
class Domain:
    """`timings` has one of the above for each of the game's moments. Formulas are `AllHold`, `AnyHolds` and `Fails`
    over atoms. Only `landmarks` and `survival` are asked during a game."""

    def __init__(self, triggers: Triggers, timings: list[int], turn_limit: i64, at_turn_limit: i64) -> None:
        self.triggers = triggers
        self.timings = timings
        self.turn_limit = turn_limit
        self.at_turn_limit = at_turn_limit
        self.has_deployment = False  # the first side chooses where its pieces start, with an enemy to meet
        self.can_keep_calm = False  # the first side may panic, and has a means to stop that
        self.may_spare_escorts = False  # it may send one on an errand alone, with an enemy about

    def formula(self, test: Test) -> Test:
        """One of the game's own conditions, in atoms."""
        raise NotImplementedError

    def changes(self, effect: RuleEffect) -> list[Change]:
        """What one of the game's own effects does to the fluents of conditions and preconditions."""
        return []

    def victims(self, effect: RuleEffect) -> list[Victims]:
        return []

    def amounts_to(self, effect: RuleEffect) -> RuleEffect:
        """The ending that a trigger's only effect is sure to bring, or else the effect itself."""
        return effect

    def endings(self) -> list[Ending]:
        return []

    def precondition(self, atom: Atom) -> Test:
        """What must come first, before play can make the atom true: a door open, a piece brought in."""
        return AllHold([])

    def implied(self, atom: Atom) -> list[Atom]:
        """What is true of other fluents whenever the atom is: with 3 of 5 out, at most 2 are on the board."""
        return []

    def clash(self, atoms: list[Atom]) -> bool:
        """Whether they can never hold at once, though none implies that another is false."""
        return False

    def is_for_good(self, atom: Atom) -> bool:
        """Whether no play and no trigger can make it false, once it is true."""
        return False

    def landmarks(self, trigger: i64, atoms: list[Atom]) -> list[str]:
        """What sets a way to win apart, if a step of it makes these atoms true for the trigger of this order."""
        return [str(trigger)] if atoms else []

    def survival(self, state: State, side: i64, time: i64) -> i64:
        """The chance that `side` is still in the game after so long."""
        even = _TURNS_TO_EVEN_ODDS * TURN
        return CERTAIN * even // (even + time)
