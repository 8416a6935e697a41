"""How the forms for an item, a role and a power are laid out, and what a new one may begin as."""

from typing import NamedTuple

from designer.intruder.draw import names
from engine.intruder.edits.own_kinds import Entry, Kind
from engine.intruder.scenario.kinds import ItemType, PowerType, RoleType


class Form(NamedTuple):
    """`sections` name the fields under each heading. The first of `starters` does nothing."""

    about: str
    sections: dict[str, tuple[str, ...]]
    starters: tuple[Entry, ...]


FORMS: dict[Kind, Form] = {
    "item": Form(
        "Items of your own, and changes to the published ones, are house rules. The Item tool places them.",
        {
            "": ("name", "icon", "size", "uses", "used_by"),
            "As a weapon": ("fights_as", "lethal", "crew_action", "self_defence"),
            "What else it does": ("restrains_as", "bonus", "bonus_to", "scans", "saves", "seals"),
            "Building": ("buildable", "build_turns", "most_built", "built_by"),
        },
        (
            ItemType(name="Cargo"),
            ItemType(name="Motion tracker", icon="tracker", scans=2),
            ItemType(name="Welding torch", icon="torch", seals=True, uses=3),
            ItemType(name="Armour", icon="armour", saves=True),
            ItemType(name="Rifle", icon="rifle", size="large", lethal=True, fights_as="blaster", bonus=1),
            ItemType(name="Net", icon="net", restrains_as="cage"),
        ),
    ),
    "role": Form(
        "Roles of your own, and changes to the published ones, are house rules. To make one person differ from his "
        "role, select him on the map.",
        {
            "": ("name", "icon", "points"),
            "May": tuple(names.ABILITIES),
            "Carries": ("small", "small_with_large", "large"),
            "Locks": ("keys_of", "unlocks"),
        },
        (
            RoleType(name="Crewman"),
            RoleType(name="Medic", icon="medic", keys_of="science", attack=False, stow=True),
            RoleType(name="Guard", icon="guard", small=4, unlocks=("arms",)),
            RoleType(name="Pilot", icon="pilot", points=4, arm=True, disarm=True),
        ),
    ),
    "power": Form(
        "Powers of your own, and changes to the published ones, are house rules. The parts of all known powers add up.",
        {
            "": ("name", "from_stage"),
            "Defence": (
                "wounds",
                "harms_on",
                "resists_blasters",
                "survives_venting",
                "immune_to_improvised",
                "immune_to",
            ),
            "Attack": ("extra_attacks", "extra_victims"),
            "Moving and breeding": ("extra_moves", "breaks_locks_on", "multiplies"),
        },
        (
            PowerType(name="New power"),
            PowerType(name="Acid blood", harms_on=2),
            PowerType(name="Thick hide", wounds=1),
            PowerType(name="Swift", extra_moves=1),
            PowerType(name="Breaks doors", breaks_locks_on=3),
        ),
    ),
}


def idle_fields(entry: Entry) -> set[str]:
    """Those that mean nothing until another is set, and so are hidden."""
    if not isinstance(entry, ItemType):
        return set()
    needs = {
        ("crew_action", "self_defence"): entry.fights_as == "own",
        ("lethal",): entry.fights_as or entry.lethal,
        ("bonus_to",): entry.bonus,
        ("build_turns", "most_built", "built_by"): entry.buildable,
    }
    return {field for fields, is_met in needs.items() if not is_met for field in fields}
