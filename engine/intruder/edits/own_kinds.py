"""Adding and deleting the designer's own items (I25), roles (I26) and powers (I27)."""

import re
from typing import Literal

from engine.core.edits import checked, unused_id
from engine.core.references import renamed
from engine.intruder.scenario import kinds
from engine.intruder.scenario.kinds import ItemType, PowerType, RoleType
from engine.intruder.scenario.model import Scenario

Kind = Literal["item", "role", "power"]
Entry = ItemType | RoleType | PowerType


def entries(scenario: Scenario, kind: Kind) -> dict[str, Entry]:
    return dict(dict(scenario.rules)[f"{kind}s"])


def _with_entries(scenario: Scenario, kind: Kind, table: dict[str, Entry]) -> Scenario:
    return scenario.replace(rules=checked(scenario.rules, **{f"{kind}s": table}))


def add(scenario: Scenario, kind: Kind, entry: Entry) -> Scenario:
    """It comes last, with an id made from its name. A power that has to be drawn gets a card in the deck."""
    table = entries(scenario, kind)
    key = unused_id("-".join(re.findall(r"\w+", entry.name.lower())) or kind, {*table, kinds.BLANK, kinds.IMPROVISED})
    scenario = _with_entries(scenario, kind, table | {key: entry})
    if isinstance(entry, PowerType) and not entry.from_stage:
        return checked(scenario, powers=(*scenario.powers, key))
    return scenario


def delete(scenario: Scenario, kind: Kind, key: str) -> Scenario:
    """The pieces and objectives that need it go too."""
    table = {other: entry for other, entry in entries(scenario, kind).items() if other != key}
    return renamed(_with_entries(scenario, kind, table), kind, key, None)
