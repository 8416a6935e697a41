"""Turns a scenario's items, roles and powers into the rules' tables."""

from collections.abc import Callable, Mapping, Sequence
from typing import get_args

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.text import in_words
from engine.intruder.rules import terms
from engine.intruder.rules.combat import cell_of
from engine.intruder.rules.kinds import ItemRules, PowerRules, Profile, Traits, bit, role_key, room_key
from engine.intruder.rules.tables import Tables
from engine.intruder.scenario import kinds, wording
from engine.intruder.scenario.kinds import Differences, ItemType, PowerType
from engine.intruder.scenario.numbering import Numbering
from engine.intruder.scenario.people import Capabilities, capabilities
from engine.intruder.scenario.ruleset import CombatRow, Face, Rules
from engine.intruder.scenario.terms import Result

_RESULTS = {"-": 0, "IK": terms.KILLED, "IS": terms.ASLEEP, "IC": terms.COWERS, "CK": terms.CREW_KILLED}
_BARE_HANDS = ItemType(lethal=True, fights_as="improvised")


def _entry(rules: Rules, item: str) -> ItemType:
    return _BARE_HANDS if item == kinds.IMPROVISED else rules.items[item]


def combat_table(
    rules: Rules, numbers: Numbering, rows: Mapping[Face, CombatRow], own: Callable[[ItemType], Sequence[Result]]
) -> vec[i64]:
    """A column for each item. `own` gives an item's own."""
    printed = {name: [dict(rows[die])[name] for die in get_args(Face)] for name in CombatRow.model_fields}
    columns: dict[int, Sequence[Result]] = {terms.BLASTER_RESISTED: printed["blaster_resistant"]}
    for item, number in numbers.items.items():
        if column := (entry := _entry(rules, item)).fights_as:
            columns[number] = own(entry) if column == "own" else printed[column]
    cells = [0] * (terms.COLUMNS * terms.FACES)
    for number, results in columns.items():
        for die, result in enumerate(results, 1):
            cells[cell_of(number, die)] = sum(_RESULTS[part] for part in result.split("+"))
    return vec[i64](cells)


def _item(rules: Rules, numbers: Numbering, name: str) -> ItemRules:
    entry, noun = _entry(rules, name), wording.item_noun(rules, name)
    item = ItemRules(name, noun, in_words(1, noun))
    item.is_large, item.is_lethal, item.is_weapon = entry.size == "large", entry.lethal, bool(entry.fights_as)
    item.uses = (name in rules.items and rules.uses_of(name)) or 0
    item.scans, item.saves, item.seals = entry.scans, entry.saves, entry.seals
    if entry.restrains_as:
        item.restrains = terms.RESTRAINTS.index(entry.restrains_as)
    if entry.bonus:
        item.bonus, item.bonus_to = entry.bonus, terms.ROLLS.index(entry.bonus_to)
    for key, power in rules.powers.items():
        weapons = {*power.immune_to, *[kinds.IMPROVISED] * power.immune_to_improvised}
        if name in weapons or (entry.fights_as != "own" and entry.fights_as in weapons):
            item.immunities |= bit(numbers.powers[key])
        if power.resists_blasters and entry.fights_as == "blaster":
            item.resistances |= bit(numbers.powers[key])
    return item


def _power(rules: Rules, name: str) -> PowerRules:
    entry, traits = PowerType() if name == kinds.BLANK else rules.powers[name], Traits()
    traits.wounds, traits.extra_moves = entry.wounds, entry.extra_moves
    traits.extra_attacks, traits.extra_victims = entry.extra_attacks, entry.extra_victims
    traits.harms_on, traits.breaks_locks_on = entry.harms_on, entry.breaks_locks_on
    traits.survives_venting, traits.multiplies = entry.survives_venting, entry.multiplies
    return PowerRules(name, wording.power_words(rules, name), traits, entry.from_stage or 0)


def fill_kinds(tables: Tables, rules: Rules, numbers: Numbering) -> None:
    items = [_item(rules, numbers, name) for name in numbers.items]

    def those(test: Callable[[ItemRules], bool]) -> vec[i64]:
        return vec[i64]([number for number, item in enumerate(items) if test(item)])

    tables.items = vec[ItemRules](items)
    tables.real_items = those(lambda item: item.name != kinds.IMPROVISED)
    tables.weapons = those(lambda item: item.is_weapon)
    tables.buildable_items = those(lambda item: _entry(rules, item.name).buildable)
    tables.restraining_items = those(lambda item: item.restrains != terms.NO_RESTRAINT)
    tables.bonus_items = those(lambda item: item.bonus > 0)
    tables.saving_items = those(lambda item: item.saves)
    tables.scanning_items = those(lambda item: item.scans > 0)
    tables.sealing_items = those(lambda item: item.seals)
    work = [rules.work_for(name) if name in rules.items else (0, 0) for name in numbers.items]
    tables.numbers.turns_to_build = vec[i64]([turns for turns, _ in work])
    tables.numbers.most_built = vec[i64]([most for _, most in work])

    powers = [_power(rules, name) for name in numbers.powers]
    tables.powers = vec[PowerRules](powers)
    tables.staged_powers = vec[i64]([number for number, power in enumerate(powers) if power.from_stage])
    tables.role_ids = list(numbers.roles)
    tables.role_titles = [wording.role_title(rules, role) for role in numbers.roles]


class Profiles:
    """Gives people who are alike the same profile."""

    def __init__(self, tables: Tables, rules: Rules, numbers: Numbering) -> None:
        self._tables, self._rules, self._numbers = tables, rules, numbers
        self._known: dict[tuple[str, Differences], Profile] = {}

    def of(self, role: str, own: Differences) -> Profile:
        if (role, own) not in self._known:
            self._known[role, own] = self._profile(role, own, capabilities(self._rules, role, own))
        return self._known[role, own]

    def _profile(self, role: str, own: Differences, can: Capabilities) -> Profile:
        numbers = self._numbers
        profile = Profile(len(self._known), numbers.roles[role], self._tables.items)
        profile.abilities = sum(bit(terms.ABILITIES.index(ability)) for ability in can.abilities)
        profile.points, profile.large_items = can.points, can.large
        profile.small_items, profile.small_with_large = can.small, can.small_with_large
        if "unlock" in can.abilities:
            own_keys = sum(room_key(terms.ROOM_KINDS.index(kind)) for kind in set(own.unlocks))
            profile.keys = role_key(profile.role) | own_keys
        for name, item in self._rules.items.items():
            if not item.used_by or role in item.used_by:
                profile.usable |= bit(numbers.items[name])
            builds = role in item.built_by if item.built_by else "build" in can.abilities
            if item.buildable and builds and "build" not in own.may_not:
                profile.buildable |= bit(numbers.items[name])
        return profile
