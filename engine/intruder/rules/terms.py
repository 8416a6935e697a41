"""The game's words as numbers. Each tuple spells the constants above it, in order."""

from typing import Final

from mypy_extensions import i64

NOWHERE: Final[i64] = -1
NO_ONE: Final[i64] = -1
THE_DRAWN: Final[i64] = -2  # as a person: the one who is secretly drawn (I32)
NO_NAME: Final[i64] = -1
NO_ITEM: Final[i64] = -1
ANY_ROLE: Final[i64] = -1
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

DOOR: Final[i64] = 0
DUCT: Final[i64] = 1
CRAWLWAY: Final[i64] = 2
LADDER: Final[i64] = 3
SHAFT: Final[i64] = 4
LINK_KINDS: Final = ("door", "duct", "crawlway", "ladder", "shaft")

# From `LOCKED` on, a link is shut. One that is `UNLOCKED` locks again at the end of the turn.
OPEN: Final[i64] = 0
UNLOCKED: Final[i64] = 1
LOCKED: Final[i64] = 2
SEALED: Final[i64] = 3
BARRED: Final[i64] = 4
LINK_STATES: Final = ("open", "unlocked", "locked", "sealed", "barred")

# The published roles, items and powers keep these numbers. A scenario's own come after them.
COMMAND: Final[i64] = 0
SCIENCE: Final[i64] = 1
ENGINEER: Final[i64] = 2
ROLES: Final = ("command", "science", "engineer")
MOST_ROLES: Final[i64] = 20

NO_ABILITY: Final[i64] = -1
MAY_ATTACK: Final[i64] = 0
MAY_TAKE_LETHAL: Final[i64] = 1
MAY_RESTRAIN: Final[i64] = 2
MAY_CARRY: Final[i64] = 3
MAY_CATCH: Final[i64] = 4
MAY_BUILD: Final[i64] = 5
MAY_STOW: Final[i64] = 6
MAY_TAKE_INVENTORY: Final[i64] = 7
MAY_VENT: Final[i64] = 8
MAY_ARM: Final[i64] = 9
MAY_DISARM: Final[i64] = 10
MAY_LAUNCH: Final[i64] = 11
MAY_UNLOCK: Final[i64] = 12
MAY_CRAWL: Final[i64] = 13
ABILITIES: Final = (
    "attack",
    "take_lethal",
    "restrain",
    "carry",
    "catch",
    "build",
    "stow",
    "inventory",
    "vent",
    "arm",
    "disarm",
    "launch",
    "unlock",
    "crawl",
)

ABOARD: Final[i64] = 0
DEAD: Final[i64] = 1
ESCAPED: Final[i64] = 2
ABSENT: Final[i64] = 3  # until a trigger brings him
STATUSES: Final = ("aboard", "dead", "escaped", "absent")

# `IMPROVISED` is a weapon, but no item.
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
MOST_ITEMS: Final[i64] = 64

NO_RESTRAINT: Final[i64] = -1
AS_CAGE: Final[i64] = 0
AS_PROD: Final[i64] = 1
RESTRAINTS: Final = ("cage", "prod")

NO_ROLL: Final[i64] = -1
TO_ATTACK: Final[i64] = 0
TO_DEFEND: Final[i64] = 1
TO_SURVIVE: Final[i64] = 2
TO_CAGE: Final[i64] = 3
TO_PROD: Final[i64] = 4
TO_CATCH: Final[i64] = 5
ROLLS: Final = ("attack", "defence", "survival", "cage", "prod", "catch")

UNKNOWN: Final[i64] = -1
INTRUDER: Final[i64] = 0
ANIMAL: Final[i64] = 1
DUMMY: Final[i64] = 2
COUNTER_KINDS: Final = ("intruder", "animal", "dummy")

# What has become of a named counter.
AT_LARGE: Final[i64] = 0
STOWED: Final[i64] = 1
CARRIED_OFF: Final[i64] = 2
GONE: Final[i64] = 3
NOT_YET: Final[i64] = 4  # until a trigger brings it

NO_PREY: Final[i64] = -1
NEAREST: Final[i64] = 0
LONELIEST: Final[i64] = 1
PREY: Final = ("nearest", "loneliest")

FAST_REFLEXES: Final[i64] = 0
BLASTER_RESISTANT: Final[i64] = 1
GAS_IMMUNE: Final[i64] = 2
FIRE_IMMUNE: Final[i64] = 3
MULTIPLIES: Final[i64] = 4
DART_IMMUNE: Final[i64] = 5
NO_POWER: Final[i64] = 6
POWERS: Final = ("fast-reflexes", "blaster-resistant", "gas-immune", "fire-immune", "multiplies", "dart-immune", "none")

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
BLASTER_RESISTED: Final[i64] = 64
COLUMNS: Final[i64] = 65

# The means of beating an Intruder are the weapons, and these.
VENTED: Final[i64] = 64
FROZEN: Final[i64] = 65

BY_INTRUDER: Final[i64] = 0
BY_OWN_WEAPON: Final[i64] = 1
BY_VENTING: Final[i64] = 2
BY_FREEZING: Final[i64] = 3
BY_EXPLOSION: Final[i64] = 4
BY_HARMING_IT: Final[i64] = 5
BY_EVENT: Final[i64] = 6
CAUSES: Final = (
    "Killed by an Intruder",
    "Killed in combat (CK)",
    "Vented",
    "Frozen",
    "The explosion",
    "Killed by wounding it",
    "Killed by a trigger",
)

ALWAYS: Final[i64] = 0
AT_SETUP: Final[i64] = 1
AT_TURN_START: Final[i64] = 2
AT_TURN_END: Final[i64] = 3
MOMENTS: Final = ("always", "setup", "turn-start", "turn-end")
