"""What a verb declares: its notation, cost, test and effect. `moves` lists the verbs.

A move carries two numbers: `what` is a room, an item or a second crew member, and `target` is a counter. Throughout the
rules, a function named `why_not…` gives the reason why a move is not allowed, or None. `notation` fills in a reason's
words in braces.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import NO_ABILITY

# When a verb may be used.
TO_END_PHASE: Final[i64] = 0
UNDER_ATTACK: Final[i64] = 1
IN_MOVEMENT: Final[i64] = 2
IN_INTERACTION: Final[i64] = 3
IN_SECOND_INTERACTION: Final[i64] = 4
BEFORE_LAUNCH: Final[i64] = 5  # in the second interaction, without using an action

NOT_NEXT_TO: Final = "{who} is not next to {room}: no door joins the two rooms (I1)."
NOT_HELD: Final = "{who} does not hold {item}."
FULL_HANDS: Final = "Each carries at most {small} small items, or {beside} small and {large} large (I4)."

NOTHING: Final = vec[i64]()
_NO_WHAT: Final = vec[i64]([0])


def why_not_using(member: Member, item: i64) -> str:
    """For an item that he does not wield."""
    return "Only {users} may use {item} (I25)." if member.holds(item) else NOT_HELD


class Operand:
    """What a move's `what` may be. This base class is for a verb that has none."""

    def options(self, position: Position, member: Member) -> vec[i64]:
        """Those worth testing. Every legal one must be among them."""
        return _NO_WHAT


@final
class NextRoom(Operand):
    def options(self, position: Position, member: Member) -> vec[i64]:
        return position.tables.rooms[member.room].near


@final
class Weapon(Operand):
    def options(self, position: Position, member: Member) -> vec[i64]:
        return position.tables.weapons


class Verb:
    """`written` is its name, then any of CREW, COUNTER, and one of ROOM, ITEM, WEAPON and HELPER.

    Whether it is the time for it, whether he has the `ability` (I26), and paying, are seen to in `moves`.
    """

    def __init__(self, written: str, timing: i64, operand: Operand | None = None, ability: i64 = NO_ABILITY) -> None:
        self.written: str = written
        self.timing = timing
        self.operand = operand or Operand()
        self.ability = ability
        self.is_house_rule = False  # so that ships without any need not try it
        self.names_counter = "COUNTER" in written
        self.number: i64 = 0  # given by `moves`

    def cost(self, position: Position, member: Member, what: i64, /) -> i64:
        """In movement points."""
        return 0

    def why_not_paying(self, position: Position, member: Member, what: i64) -> str | None:
        is_too_dear = member.points < self.cost(position, member, what)
        return "That costs {cost}, and {who} has {points} left (I12)." if is_too_dear else None

    def why_not(self, position: Position, member: Member, what: i64, target: i64, /) -> str | None:
        return None

    def apply(self, state: GameState, member: Member, what: i64, target: i64, /) -> None:
        """Carry it out, and tell it to the log."""
        raise NotImplementedError
