"""Stealers' part of the rule in `engine.secrets`."""

from collections.abc import Collection

from engine.core.model import Model
from engine.core.references import references
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import Rules


def _named_only_by(whole: Model, known: Model, ref: str, usual: Collection[str] = ()) -> set[str]:
    return set(references(whole, ref)) - {*references(known, ref), *usual}


def without_traces(known: StealersScenario, whole: StealersScenario) -> StealersScenario:
    """Without what only secret triggers use: regions, objects yet to come, and the designer's kinds and weapons."""
    if (known.objectives, known.stages) == (whole.objectives, whole.stages):
        return known
    rules, usual = known.rules, Rules()
    regions = _named_only_by(whole, known, "region")
    objects = _named_only_by(whole, known, "object")
    kinds = _named_only_by(whole, known, "kind", usual.kinds)
    rules = rules.replace(kinds={name: kind for name, kind in rules.kinds.items() if name not in kinds})
    weapons = _named_only_by(whole, known.replace(rules=rules), "weapon", usual.weapons)
    return known.replace(
        regions=tuple(region for region in known.regions if region.name not in regions),
        objects=tuple(thing for thing in known.objects if thing.at or thing.id not in objects),
        rules=rules.replace(weapons={name: weapon for name, weapon in rules.weapons.items() if name not in weapons}),
    )
