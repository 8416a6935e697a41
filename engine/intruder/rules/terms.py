"""The game's words as numbers. Each tuple spells the constants above it, in order."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

NOWHERE: Final[i64] = -1
NO_ONE: Final[i64] = -1
OFF: Final[i64] = -1
FACES: Final[i64] = 6

CREW_SIDE: Final[i64] = 0
INTRUDER_SIDE: Final[i64] = 1

ROOM: Final[i64] = 0
CORRIDOR: Final[i64] = 1
COMMAND_ROOM: Final[i64] = 2
LAB: Final[i64] = 3
WORKSHOP: Final[i64] = 4
ARMS_ROOM: Final[i64] = 5
COMPUTER_ROOM: Final[i64] = 6
FREEZER: Final[i64] = 7
AIRLOCK: Final[i64] = 8
SHUTTLE_ROOM: Final[i64] = 9
ROOM_KINDS: Final = (
    "room",
    "corridor",
    "command",
    "lab",
    "workshop",
    "arms",
    "computer",
    "freezer",
    "airlock",
    "shuttle",
)

COMMAND: Final[i64] = 0
SCIENCE: Final[i64] = 1
ENGINEER: Final[i64] = 2
ROLES: Final = ("command", "science", "engineer")

ABOARD: Final[i64] = 0
DEAD: Final[i64] = 1
ESCAPED: Final[i64] = 2
STATUSES: Final = ("aboard", "dead", "escaped")

# Small items come before large ones. `IMPROVISED` is a weapon, but no item.
DART: Final[i64] = 0
BLASTER: Final[i64] = 1
GAS: Final[i64] = 2
PROD: Final[i64] = 3
HELD_ANIMAL: Final[i64] = 4
CAGE: Final[i64] = 5
FLAMETHROWER: Final[i64] = 6
CAGED_ANIMAL: Final[i64] = 7
IMPROVISED: Final[i64] = 8
ITEM_KINDS: Final[i64] = 8
ITEMS: Final = ("dart", "blaster", "gas", "prod", "animal", "cage", "flamethrower", "caged-animal", "improvised")

UNKNOWN: Final[i64] = -1
INTRUDER: Final[i64] = 0
ANIMAL: Final[i64] = 1
DUMMY: Final[i64] = 2
COUNTER_KINDS: Final = ("intruder", "animal", "dummy")

FAST_REFLEXES: Final[i64] = 0
BLASTER_RESISTANT: Final[i64] = 1
GAS_IMMUNE: Final[i64] = 2
FIRE_IMMUNE: Final[i64] = 3
MULTIPLIES: Final[i64] = 4
DART_IMMUNE: Final[i64] = 5
NO_POWER: Final[i64] = 6
POWERS: Final = ("fast-reflexes", "blaster-resistant", "gas-immune", "fire-immune", "multiplies", "dart-immune", "none")
# By item: the power that resists it as a weapon.
RESISTED_BY: Final = vec[i64](
    [DART_IMMUNE, BLASTER_RESISTANT, GAS_IMMUNE, NO_POWER, NO_POWER, NO_POWER, FIRE_IMMUNE, NO_POWER, NO_POWER]
)

COUNTER_MOVEMENT: Final[i64] = 0
FIRST_INTERACTION: Final[i64] = 1
CREW_MOVEMENT: Final[i64] = 2
METAMORPHOSIS: Final[i64] = 3
SECOND_INTERACTION: Final[i64] = 4
SELF_DESTRUCT: Final[i64] = 5
PHASES: Final = ("counters", "first-interaction", "crew", "metamorphosis", "second-interaction", "self-destruct")

# A result of the combat table is a set of these bits.
KILLED: Final[i64] = 1
ASLEEP: Final[i64] = 2
COWERS: Final[i64] = 4
CREW_KILLED: Final[i64] = 8

# The columns of the combat table are the weapons, and this one.
BLASTER_RESISTED: Final[i64] = 9
COLUMNS: Final[i64] = 10

# The means of beating an Intruder are the weapons, and these.
VENTED: Final[i64] = 9
FROZEN: Final[i64] = 10

BY_INTRUDER: Final[i64] = 0
BY_OWN_WEAPON: Final[i64] = 1
BY_VENTING: Final[i64] = 2
BY_FREEZING: Final[i64] = 3
BY_EXPLOSION: Final[i64] = 4
CAUSES: Final = ("Killed by an Intruder", "Killed in combat (CK)", "Vented", "Frozen", "The explosion")

ALWAYS: Final[i64] = 0
AT_SETUP: Final[i64] = 1
AT_TURN_START: Final[i64] = 2
AT_TURN_END: Final[i64] = 3
MOMENTS: Final = ("always", "setup", "turn-start", "turn-end")


def is_large(item: i64) -> bool:
    return item >= CAGE


def is_lethal(item: i64) -> bool:
    return item == BLASTER or item == GAS or item == FLAMETHROWER


def is_weapon(item: i64) -> bool:
    """A prod is none (I15)."""
    return item == DART or item == IMPROVISED or is_lethal(item)
