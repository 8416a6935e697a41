"""Fluents, the numbers of a game that change in play, and atoms, which say that a fluent lies within bounds."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import UNBOUNDED, Test

# Costs are in hundredths of a turn and chances in thousandths, so that every machine plays the same games.
TURN: Final[i64] = 100
NEVER: Final[i64] = 100_000_000
CERTAIN: Final[i64] = 1000

# Who moves a fluent: a side's number, `NOBODY`, or this for both sides, the dice or the rules.
ANYONE: Final[i64] = 2
UNTRACKED: Final[i64] = -1


class Fluent:
    """A number that lies open on the table. Something true or false is 1 or 0.

    Equal keys mean the same fluent. It never leaves `least` to `most`, whatever the triggers do. `raised_by` and
    `lowered_by` say who can move it by play; with `NOBODY` only a trigger can, if anything.
    """

    def __init__(self, key: str, least: i64, most: i64, raised_by: i64, lowered_by: i64) -> None:
        self.key = key
        self.least = least
        self.most = most
        self.raised_by = raised_by
        self.lowered_by = lowered_by
        # Its value as the game begins. It is read only for a direction in which play cannot move it.
        self.start: i64 = most if raised_by == NOBODY and lowered_by != NOBODY else least
        self.gradual = False  # whether it moves by only 1 between two tests of the triggers
        self.is_an_action = False  # whether it is 1 only while the triggers that follow an action are tested
        self.is_gate = False  # whether it is 1 while a door, a link or an exit lets pieces through
        self.guess = ("", "")  # if it is 1 while somebody may be a secret person: his name, and that person's
        self.odds = CERTAIN  # of a die, which plans take to come up
        self.slot: i64 = UNTRACKED  # its place among the values that the planner tracks

    def value(self, state: State) -> i64:
        raise NotImplementedError

    def cost(self, state: State, side: i64, atom: "Atom") -> i64:
        """The time that `side` needs to make a false atom true, taking its precondition as met; or `NEVER`."""
        return TURN

    def cost_after(self, state: State, side: i64, atom: "Atom", previous: "Atom") -> i64:
        """The same for a later step, setting out from where `previous` was brought about."""
        return 0 if atom.holds(state) else self.cost(state, side, atom)

    def chance(self, state: State, side: i64, atom: "Atom") -> i64:
        """How likely `side` is to make the atom true, or to keep it so, given time enough."""
        return CERTAIN

    def chance_to_wait(self, side: i64, atom: "Atom", time: i64) -> i64:
        """How likely `side` is to keep the atom true for so long, because it is there before its step's turn."""
        return CERTAIN

    def earliest_turn(self, atom: "Atom") -> i64:
        """Before which no play and no luck can make the atom true. Unlike `cost`, it is never too high."""
        return 1

    def is_blocked(self, state: State, atom: "Atom") -> bool:
        """Whether a false atom's precondition still matters. A door does not, to one who has passed it."""
        return True

    def how_withheld(self, state: State, side: i64, atom: "Atom") -> str:
        """How `side` can be sure to keep a false atom so by doing nothing, if it can: "never coming in"."""
        return ""

    def clause(self, atom: "Atom") -> str:
        """The atom as a statement: "at least 3 Marines are out"."""
        return f"{self.key} is {atom.amount()}"

    def command(self, side: i64, atom: "Atom") -> str:
        """The atom as a task for `side`: "get 3 out by the exit"."""
        return f"see that {self.clause(atom)}"

    def is_played(self) -> bool:
        return self.raised_by != NOBODY or self.lowered_by != NOBODY


@final
class Atom(Test):
    """A fluent lies from `low` to `high`. In a plan, a bound that the fluent cannot pass is always `UNBOUNDED`."""

    def __init__(self, fluent: Fluent, low: i64, high: i64) -> None:
        self.fluent = fluent
        self.low = low
        self.high = high
        self.number: i64 = -1  # among the task's atoms, for a game's own tables
        self.precondition: list[list[Atom]] = [[]]  # alternatives
        # A counter that moves the bounds, by `slope` times its value. Bots get atoms that are already moved.
        self.head_start: Fluent | None = None
        self.slope: i64 = 0
        self.opposites: list[Atom] = []  # the values below it, and those above

    def admits(self, value: i64) -> bool:
        return self.low <= value and value <= self.high

    def holds(self, state: State) -> bool:
        return self.admits(self.fluent.value(state))

    def has_floor(self) -> bool:
        return self.low != -UNBOUNDED

    def has_ceiling(self) -> bool:
        return self.high != UNBOUNDED

    def mover(self, value: i64) -> i64:
        """Who can bring the fluent here from a value outside."""
        return self.fluent.raised_by if value < self.low else self.fluent.lowered_by

    def is_up_to(self, side: i64) -> bool:
        """Whether the play of `side` can make it true."""
        rises = self.fluent.raised_by == side or self.fluent.raised_by == ANYONE
        falls = self.fluent.lowered_by == side or self.fluent.lowered_by == ANYONE
        return (rises and self.has_floor()) or (falls and self.has_ceiling())

    def can_be_spoilt_by(self, side: i64) -> bool:
        """Whether the play of `side` can make it false."""
        return any(opposite.is_up_to(side) for opposite in self.opposites)

    def can_only_be_lost(self) -> bool:
        """Whether no play could make it true, were it false."""
        return not self.is_up_to(0) and not self.is_up_to(1)

    def implies(self, other: "Atom") -> bool:
        is_alike = self.fluent is other.fluent and self.head_start is other.head_start
        return is_alike and other.low <= self.low and self.high <= other.high

    def is_plural(self) -> bool:
        return (self.high if self.has_ceiling() else self.low) > 1

    def amount(self) -> str:
        if self.low == self.high:
            return f"exactly {self.low}"
        if self.has_floor() and self.has_ceiling():
            return f"from {self.low} to {self.high}"
        return f"at least {self.low}" if self.has_floor() else f"at most {self.high}"


def at_least(fluent: Fluent, low: i64) -> Atom:
    return Atom(fluent, low, UNBOUNDED)


def at_most(fluent: Fluent, high: i64) -> Atom:
    return Atom(fluent, -UNBOUNDED, high)


@final
class Change:
    """What an effect does to a fluent: it adds `amount`, or sets it to that."""

    def __init__(self, fluent: Fluent, amount: i64, adds: bool) -> None:
        self.fluent = fluent
        self.amount = amount
        self.adds = adds


@final
class Mark(Fluent):
    """One of the state's marks: a designer's counter, or the note that a trigger has fired."""

    def __init__(self, key: str, name: str, mark: i64) -> None:
        super().__init__(key, -UNBOUNDED, UNBOUNDED, NOBODY, NOBODY)
        self.start = 0
        self.name = name
        self.mark = mark

    def value(self, state: State) -> i64:
        return state.marks[self.mark]

    def clause(self, atom: Atom) -> str:
        return f"the counter “{self.name}” is {atom.amount()}"


@final
class Unblocked(Fluent):
    """1 while an atom has no need of its precondition."""

    def __init__(self, atom: Atom) -> None:
        super().__init__(f"unblocked {atom.fluent.key} {atom.amount()}", 0, 1, NOBODY, NOBODY)
        self.atom = atom

    def value(self, state: State) -> i64:
        return 1 if self.atom.holds(state) or not self.atom.fluent.is_blocked(state, self.atom) else 0
