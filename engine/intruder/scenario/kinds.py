"""Kinds of item (I25), roles (I26) and powers (I27) as data. The published ones are the default entries."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import Model
from engine.intruder.scenario.terms import Ability, Few, ItemId, Result, RoleId, Roll, RoomKind, Some

MAX_ITEM_KINDS = 40
MAX_ROLES = 20
MAX_POWERS = 40

Title = Annotated[str, Field(max_length=60)]
# One result for each face of the die.
Column = Annotated[tuple[Result, ...], Field(min_length=6, max_length=6)]
Roles = Annotated[tuple[RoleId, ...], Field(max_length=MAX_ROLES)]
RoomKinds = Annotated[tuple[RoomKind, ...], Field(max_length=10)]
Abilities = Annotated[tuple[Ability, ...], Field(max_length=20)]

ItemIcon = Literal[
    "crate",
    "dart",
    "blaster",
    "gas",
    "prod",
    "animal",
    "cage",
    "flamethrower",
    "caged-animal",
    "rifle",
    "knife",
    "grenade",
    "net",
    "scope",
    "tracker",
    "armour",
    "medkit",
    "torch",
]
RoleIcon = Literal["civilian", "command", "science", "engineer", "medic", "guard", "pilot", "android"]
BonusRoll = Literal["attack", "defence", "survival", "cage", "prod", "catch"]

_NO_RESULTS: Column = ("-",) * 6


class ItemType(Model):
    """It may do any number of these things, or none, as cargo does."""

    name: Title = Field("", title="Name", description="With none, it is called by its id.")
    icon: ItemIcon = Field("crate", title="Icon")
    size: Literal["small", "large"] = Field("small", title="Size")
    used_by: Roles = Field((), title="Used by", description="With none, anyone. Anyone may carry it.")
    uses: Some | None = Field(
        None, title="Uses", description="Each roll, scan, seal or rescue spends one. With none, it never runs out."
    )
    lethal: bool = Field(
        False,
        title="Lethal",
        description="Nobody attacks a young Intruder with it, and only those who take lethal weapons pick it up.",
    )
    fights_as: Literal["dart", "blaster", "gas", "improvised", "flamethrower", "own"] | None = Field(
        None, title="Combat column", description="One of the combat table’s, or its own. With none, it is no weapon."
    )
    crew_action: Column = Field(_NO_RESULTS, title="Own column: crew action")
    self_defence: Column = Field(_NO_RESULTS, title="Own column: self-defence")
    restrains_as: Literal["cage", "prod"] | None = Field(None, title="Restrains an Intruder as")
    bonus: int = Field(0, ge=0, le=5, title="Bonus", description="Of all that one holds, only the best counts.")
    bonus_to: BonusRoll = Field(
        "attack", title="Bonus to", description="Survival is against the Intruder’s roll to kill its holder."
    )
    scans: int = Field(
        0, ge=0, le=9, title="Scans rooms away", description="As an action, it turns up the counters this near."
    )
    saves: bool = Field(
        False, title="Saves its holder", description="From death in a fight: once, or as often as it has uses."
    )
    seals: bool = Field(False, title="Seals a door", description="Then nobody passes, crew or counter.")
    buildable: bool = Field(False, title="Can be built")
    built_by: Roles = Field((), title="Built by", description="With none, whoever builds.")
    build_turns: Some | None = Field(
        None, title="Turns of work", description="With none, as for a prod if small, and a flamethrower if large."
    )
    most_built: Few | None = Field(
        None, title="Most built", description="With none, as for a prod if small, and a flamethrower if large."
    )


class RoleType(Model):
    """Its switches are named after the values of `Ability`."""

    name: Title = Field("", title="Name", description="With none, it is called by its id.")
    icon: RoleIcon = Field("civilian", title="Icon")
    points: Some | None = Field(None, title="Points a turn", description="With none, as under Crew movement.")
    small: Few | None = Field(None, title="Small items", description="With none, as under Carrying.")
    small_with_large: Few | None = Field(None, title="Small items beside a large one")
    large: Few | None = Field(None, title="Large items")
    keys_of: Literal["command", "science", "engineer"] | None = Field(
        None, title="Has the keys of", description="A column of Locks. With none, only the locks that all three open."
    )
    unlocks: RoomKinds = Field((), title="Also unlocks")
    attack: bool = Field(True, title="Attacks")
    take_lethal: bool = Field(True, title="Takes lethal weapons")
    restrain: bool = Field(True, title="Cages and prods")
    carry: bool = Field(True, title="Carries an Intruder")
    catch: bool = Field(True, title="Catches animals")
    build: bool = Field(False, title="Builds")
    stow: bool = Field(False, title="Stows animals")
    inventory: bool = Field(False, title="Takes inventory")
    vent: bool = Field(True, title="Vents and freezes")
    arm: bool = Field(False, title="Starts the countdown")
    disarm: bool = Field(False, title="Stops the countdown")
    launch: bool = Field(True, title="Launches a shuttle")
    unlock: bool = Field(True, title="Unlocks")
    crawl: bool = Field(True, title="Uses crawlways")

    def abilities(self) -> set[str]:
        return {name for name, value in self if value is True}


class Differences(Model):
    """How one person differs from his role. What is left empty is the role's."""

    may: Abilities = Field((), title="May also")
    may_not: Abilities = Field((), title="May not")
    points: Some | None = Field(None, title="Points a turn")
    small: Few | None = Field(None, title="Small items")
    small_with_large: Few | None = Field(None, title="Small items beside a large one")
    large: Few | None = Field(None, title="Large items")
    unlocks: RoomKinds = Field((), title="Also unlocks")


class PowerType(Model):
    """The parts of all known powers add up. Of two rolls, the higher number counts."""

    name: Title = Field("", title="Name", description="With none, it is called by its id.")
    from_stage: int | None = Field(
        None, ge=1, le=9, title="Has it from stage", description="Without drawing. With none, only as a card."
    )
    immune_to: tuple[ItemId, ...] = Field(
        (),
        max_length=MAX_ITEM_KINDS,
        title="Immune to",
        description="It cancels all results but CK of these weapons, and of those that share their columns.",
    )
    immune_to_improvised: bool = Field(False, title="Immune to improvised weapons")
    resists_blasters: bool = Field(False, title="Resists blasters", description="They use the resistant column.")
    survives_venting: bool = Field(False, title="Survives venting")
    wounds: Few = Field(0, title="Wounds", description="So many IK results only wound it. The next one kills.")
    extra_moves: int = Field(
        0, ge=0, le=5, title="Extra moves", description="For face-down counters too, since any may be it."
    )
    extra_attacks: int = Field(0, ge=0, le=5, title="Extra attacks", description="Each has its own roll to attack.")
    extra_victims: int = Field(0, ge=0, le=5, title="Extra victims", description="Of each attack.")
    harms_on: Roll = Field(
        0, title="Kills whoever wounds or kills it on", description="With a weapon, as acid blood would."
    )
    breaks_locks_on: Roll = Field(0, title="Breaks a lock or seal on")
    multiplies: bool = Field(False, title="Multiplies")


ITEMS = {
    "dart": ItemType(name="Dart gun", icon="dart", fights_as="dart"),
    "blaster": ItemType(name="Blaster", icon="blaster", lethal=True, fights_as="blaster"),
    "gas": ItemType(name="Gas canister", icon="gas", lethal=True, fights_as="gas", uses=1),
    "prod": ItemType(name="Prod", icon="prod", restrains_as="prod", buildable=True),
    "animal": ItemType(name="Animal", icon="animal"),
    "cage": ItemType(name="Cage", icon="cage", size="large", restrains_as="cage"),
    "flamethrower": ItemType(
        name="Flamethrower", icon="flamethrower", size="large", lethal=True, fights_as="flamethrower", buildable=True
    ),
    "caged-animal": ItemType(name="Caged animal", icon="caged-animal", size="large"),
}
ROLES = {
    "command": RoleType(name="Command", icon="command", keys_of="command", arm=True, disarm=True),
    "science": RoleType(
        name="Science",
        icon="science",
        keys_of="science",
        attack=False,
        take_lethal=False,
        stow=True,
        inventory=True,
        disarm=True,
    ),
    "engineer": RoleType(name="Engineer", icon="engineer", keys_of="engineer", build=True),
}
POWERS = {
    "fast-reflexes": PowerType(name="Fast reflexes", survives_venting=True),
    "blaster-resistant": PowerType(name="Blaster-resistant", resists_blasters=True),
    "gas-immune": PowerType(name="Immune to gas", immune_to=("gas",)),
    "fire-immune": PowerType(name="Immune to fire", immune_to=("flamethrower",)),
    "multiplies": PowerType(name="Multiplies", multiplies=True),
    "dart-immune": PowerType(name="Immune to darts", immune_to=("dart",)),
}
# The card that gives no power, and the weapon that is no item. No entry may take these ids.
BLANK = "none"
IMPROVISED = "improvised"
