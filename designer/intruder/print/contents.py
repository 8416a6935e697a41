"""What a game of a scenario can use, so that the sheets print that and no more."""

from collections import Counter

from engine.intruder.scenario import roster
from engine.intruder.scenario.effects import GrantPower, LockLink
from engine.intruder.scenario.model import Counter as ShipCounter
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringItem


def buildable(scenario: Scenario) -> list[str]:
    has_workshop = any(room.kind == "workshop" for room in scenario.rooms)
    return [item for item in scenario.rules.items if has_workshop and scenario.rules.work_for(item)[1]]


def items_of(scenario: Scenario) -> Counter[str]:
    """The most of each that there can be."""
    items = Counter(item.kind for item in scenario.items)
    items.update(item for member in roster.everyone(scenario) for item in member.items)
    items.update(effect.item for effect in roster.effects_of(scenario) if isinstance(effect, BringItem))
    items.update({item: scenario.rules.work_for(item)[1] for item in buildable(scenario)})
    return Counter({item: count for item, count in items.items() if item in scenario.rules.items})


def roles_of(scenario: Scenario) -> list[str]:
    cast = {member.role for member in roster.everyone(scenario)}
    return [role for role in scenario.rules.roles if role in cast]


def powers_of(scenario: Scenario) -> list[str]:
    """Those that the Intruder can come to have."""
    granted = (effect.power for effect in roster.effects_of(scenario) if isinstance(effect, GrantPower))
    named = {*scenario.powers, *scenario.known_powers, *granted}
    return [power for power, entry in scenario.rules.powers.items() if power in named or entry.from_stage]


def link_states(scenario: Scenario) -> set[str]:
    """Those, other than open, that a link can come to be in."""
    states: set[str] = {link.state for link in scenario.links}
    states |= {effect.state for effect in roster.effects_of(scenario) if isinstance(effect, LockLink)}
    states |= {"sealed" for item in items_of(scenario) if scenario.rules.items[item].seals}
    return states - {"open"}


def lettered(scenario: Scenario) -> dict[str, ShipCounter]:
    """The face-down counters that are placed, not dealt. A letter lets a player place one without seeing what it is."""
    placed = (counter for counter in scenario.counters if counter.kind and not counter.face_up)
    return {chr(ord("A") + n % 26) + str(n // 26 or ""): counter for n, counter in enumerate(placed)}
