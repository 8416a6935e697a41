"""Items (I25), people (I26) and powers (I27) as the rules run on them. `engine.intruder.flatten` fills them in."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules.terms import MOST_ROLES, NO_RESTRAINT, NO_ROLL

_ONE: Final[i64] = 1


def bit(number: i64) -> i64:
    """Sets of powers, items, abilities and keys are each one number, with a bit for each member."""
    return _ONE << number


def has_bit(bits: i64, number: i64) -> bool:
    return bits & bit(number) != 0


def role_key(role: i64) -> i64:
    """The key that all of a role hold."""
    return bit(role)


def room_key(kind: i64) -> i64:
    """A key to one kind of room, which a person holds beyond his role's."""
    return bit(MOST_ROLES + kind)


@final
class ItemRules:
    def __init__(self, name: str, noun: str, words: str) -> None:
        self.name = name  # as moves write it
        self.noun = noun
        self.words = words  # with its article
        self.is_large = False
        self.is_lethal = False
        self.is_weapon = False
        self.uses: i64 = 0  # 0 if it never runs out
        # The powers that cancel its results, and those that send it to the resistant column.
        self.immunities: i64 = 0
        self.resistances: i64 = 0
        self.restrains: i64 = NO_RESTRAINT
        self.bonus: i64 = 0
        self.bonus_to: i64 = NO_ROLL
        self.scans: i64 = 0
        self.saves = False
        self.seals = False


@final
class Profile:
    """What one of the crew can do. People who are alike share one, and its `number`."""

    def __init__(self, number: i64, role: i64, items: vec[ItemRules]) -> None:
        self.number = number
        self.role = role
        self.items = items
        self.abilities: i64 = 0
        self.usable: i64 = 0
        self.buildable: i64 = 0
        self.keys: i64 = 0
        self.points: i64 = 0
        self.small_items: i64 = 0
        self.small_with_large: i64 = 0
        self.large_items: i64 = 0

    def may(self, ability: i64) -> bool:
        return has_bit(self.abilities, ability)

    def may_use(self, item: i64) -> bool:
        return has_bit(self.usable, item)

    def may_build(self, item: i64) -> bool:
        return has_bit(self.buildable, item)


@final
class Traits:
    """The parts of one power, or of all that are known. Immunities are kept with the items."""

    def __init__(self) -> None:
        self.wounds: i64 = 0
        self.extra_moves: i64 = 0
        self.extra_attacks: i64 = 0
        self.extra_victims: i64 = 0
        self.harms_on: i64 = 0
        self.breaks_locks_on: i64 = 0
        self.survives_venting = False
        self.multiplies = False

    def plus(self, other: "Traits") -> "Traits":
        both = Traits()
        both.wounds = self.wounds + other.wounds
        both.extra_moves = self.extra_moves + other.extra_moves
        both.extra_attacks = self.extra_attacks + other.extra_attacks
        both.extra_victims = self.extra_victims + other.extra_victims
        both.harms_on = max(self.harms_on, other.harms_on)
        both.breaks_locks_on = max(self.breaks_locks_on, other.breaks_locks_on)
        both.survives_venting = self.survives_venting or other.survives_venting
        both.multiplies = self.multiplies or other.multiplies
        return both


@final
class PowerRules:
    def __init__(self, name: str, words: str, traits: Traits, from_stage: i64) -> None:
        self.name = name
        self.words = words
        self.traits = traits
        self.from_stage = from_stage  # 0 if it comes only as a card
