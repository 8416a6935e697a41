"""Which emblem a kind's counter bears. It goes by what the kind can do, so a designer's own kinds get theirs too."""

from typing import NamedTuple

from engine.stealers.scenario.ruleset import BLIP, Rules, UnitKind, Weapon

# The emblems of kinds with no special ability.
PLAIN = ("helmet", "carapace")


class Emblem(NamedTuple):
    """`initials` tell apart kinds whose abilities earn the same `art`."""

    art: str
    initials: str = ""


def _initials(kind: str) -> str:
    words = kind.replace("-", " ").replace("_", " ").split()
    return (words[0][0] + words[1][0]).upper() if len(words) > 1 else kind[:2].capitalize()


def _art(name: str, kind: UnitKind, weapon: Weapon | None) -> str:
    if name == BLIP:
        return "blip"
    if kind.ambush:
        return "ambush"
    if kind.side == "stealers":
        return "horns" if kind.adds_lowest_die or kind.fireproof or kind.dice_to_kill > 1 else "carapace"
    earned = {
        "flame": weapon and weapon.target == "section",
        "cannon": weapon and (weapon.full_auto or weapon.dice > Weapon().dice),
        "psi": kind.psi,
        "crown": kind.extra_cp,
        "sword": kind.parries,
        "claws": weapon is None and kind.combat_dice > 1,
        "saw": kind.cuts_doors,
        "star": kind.leader,
    }
    return next((art for art, has in earned.items() if has), "helmet")


def emblem_of(rules: Rules, name: str, in_hand: str | None = None) -> Emblem:
    """The first kind in the rules' table to earn an emblem bears it alone. `in_hand` is one of two weapons."""
    if name not in rules.kinds:
        return Emblem("blip") if name == BLIP else Emblem("helmet", _initials(name))
    art = _art(name, rules.kinds[name], rules.weapons.get(in_hand or "") or rules.weapon_of(name))
    owners = (other for other, kind in rules.kinds.items() if _art(other, kind, rules.weapon_of(other)) == art)
    return Emblem(art, "" if next(owners, name) == name else _initials(name))


def abilities_of(rules: Rules, name: str) -> list[str]:
    """What sets a kind apart, in a few words each."""
    if name not in rules.kinds or rules.is_blip(name):
        return []
    kind = rules.kinds[name]
    has = {
        " and ".join(filter(None, [kind.weapon, kind.second_weapon])): kind.weapon,
        f"{kind.combat_dice} dice in close combat": kind.combat_dice > 1,
        f"{kind.combat_bonus:+} in close combat": kind.combat_bonus,
        "cuts through doors": kind.cuts_doors,
        "parries": kind.parries,
        f"{kind.extra_cp} more CP": kind.extra_cp,
        f"{kind.psi} psi": kind.psi,
        "adds its lowest die": kind.adds_lowest_die,
        "fireproof": kind.fireproof,
        f"shot only by {kind.dice_to_kill} dice": kind.dice_to_kill > 1,
    }
    return [words for words, value in has.items() if value]
