"""What a scenario's items, roles, powers and people are called, and what each does, in words."""

from collections.abc import Iterator

from engine.core.text import capital, in_words, listed
from engine.intruder.scenario import kinds
from engine.intruder.scenario.kinds import ItemType, PowerType
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.ruleset import Rules

_BONUSES = {
    "attack": "takes {} off its holder’s die in an attack",
    "defence": "takes {} off its holder’s die in self-defence",
    "survival": "takes {} off the number on which an Intruder kills its holder",
    "cage": "adds {} to the number on which its holder cages an Intruder",
    "prod": "adds {} to the number on which its holder prods an Intruder",
    "catch": "adds {} to the number on which its holder catches an animal",
}
_PUBLISHED_POWERS = {
    "fast-reflexes": "it has fast reflexes",
    "blaster-resistant": "it resists blasters",
    "gas-immune": "it is immune to gas",
    "fire-immune": "it is immune to fire",
    "multiplies": "it multiplies",
    "dart-immune": "it is immune to darts",
}


def _from_id(key: str) -> str:
    return capital(key.replace("-", " "))


def item_title(rules: Rules, item: str) -> str:
    """Like all here, it takes an id that the rules do not have."""
    if item == kinds.IMPROVISED:
        return "Improvised weapon"
    return (item in rules.items and rules.items[item].name) or _from_id(item)


def item_noun(rules: Rules, item: str) -> str:
    """Within a sentence: "dart gun", but "EMP grenade"."""
    title = item_title(rules, item)
    return title if title[1:2].isupper() else title[0].lower() + title[1:]


def role_title(rules: Rules, role: str) -> str:
    return (role in rules.roles and rules.roles[role].name) or _from_id(role)


def power_title(rules: Rules, power: str) -> str:
    if power == kinds.BLANK:
        return "No power"
    return (power in rules.powers and rules.powers[power].name) or _from_id(power)


def person_title(rules: Rules, person: CrewMember) -> str:
    return person.name or f"{role_title(rules, person.role)} {person.id}"


def item_parts(item: ItemType) -> Iterator[str]:
    """What it does, as clauses that follow "It"."""
    if item.fights_as:
        column = "its own column" if item.fights_as == "own" else f"the {item.fights_as} column"
        yield f"is a {'lethal ' * item.lethal}weapon, and rolls in {column}"
    if item.restrains_as:
        yield f"{item.restrains_as}s an Intruder"
    if item.bonus:
        yield _BONUSES[item.bonus_to].format(item.bonus)
    if item.scans:
        yield f"turns up the counters within {in_words(item.scans, 'room', one='one')}, as an action"
    if item.saves:
        yield "saves its holder from death in a fight" + ("" if item.uses else ", once")
    if item.seals:
        yield "seals a door"
    if item.uses:
        yield f"has {in_words(item.uses, 'use', one='one')}"


def power_parts(rules: Rules, power: PowerType) -> Iterator[str]:
    """What it does, as clauses that follow "It"."""
    weapons = [*power.immune_to, *[kinds.IMPROVISED] * power.immune_to_improvised]
    if weapons:
        yield f"is immune to {listed([item_noun(rules, weapon) + 's' for weapon in weapons])}"
    if power.resists_blasters:
        yield "resists blasters"
    if power.survives_venting:
        yield "survives venting"
    if power.wounds:
        yield f"survives {in_words(power.wounds, 'more wound', one='one')}"
    if power.extra_moves:
        yield f"makes {in_words(power.extra_moves, 'more move', one='one')}"
    if power.extra_attacks:
        yield f"makes {in_words(power.extra_attacks, 'more attack', one='one')}"
    if power.extra_victims:
        yield f"strikes at {in_words(power.extra_victims, 'more victim', one='one')} in each attack"
    if power.harms_on:
        yield f"kills whoever wounds or kills it, on {power.harms_on}"
    if power.breaks_locks_on:
        yield f"breaks locks and seals, on {power.breaks_locks_on}"
    if power.multiplies:
        yield "multiplies"


def power_words(rules: Rules, power: str) -> str:
    """As the log tells of it."""
    if power == kinds.BLANK:
        return "it is a blank"
    if rules.powers[power] == kinds.POWERS.get(power):
        return _PUBLISHED_POWERS[power]
    parts = list(power_parts(rules, rules.powers[power]))
    return power_title(rules, power) + (f" (it {'; it '.join(parts)})" if parts else "")
