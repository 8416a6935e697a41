"""Everyone and every named counter that a game can see, those that triggers bring included."""

from engine.core.expansion import triggers_of
from engine.core.objectives import Effect
from engine.core.references import references
from engine.intruder.rules import terms
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.numbering import Numbering, numbered
from engine.intruder.scenario.objectives import BringCounter
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.wording import person_title


def effects_of(scenario: Scenario) -> list[Effect]:
    return [effect for trigger in triggers_of(scenario) for effect in trigger.effects]


def everyone(scenario: Scenario) -> list[CrewMember]:
    return [*scenario.crew, *scenario.newcomers()]


def person_titles(scenario: Scenario) -> dict[str, str]:
    """By id, the secret person last."""
    titles = {person.id: person_title(scenario.rules, person) for person in everyone(scenario)}
    return titles | ({secret.id: secret.name} if (secret := scenario.secret_person) else {})


def counter_names(scenario: Scenario) -> list[str]:
    """Sorted, so that the order tells nothing of where each lies."""
    brought = (effect.name for effect in effects_of(scenario) if isinstance(effect, BringCounter))
    placed = (counter.name for counter in scenario.counters)
    return sorted({*placed, *scenario.named_animals, *brought} - {""})


def numbering_of(scenario: Scenario) -> Numbering:
    """The published items, roles and powers keep their numbers, so that old recordings draw the same cards."""
    rules, secret = scenario.rules, scenario.secret_person
    links: dict[frozenset[str], list[int]] = {}
    for number, link in enumerate(scenario.links):
        links.setdefault(frozenset(link.between), []).append(number)
    asked_for = [name for trigger in triggers_of(scenario) for name in references(trigger, "named")]
    return Numbering(
        rooms=numbered(room.id for room in scenario.rooms),
        items=numbered([*terms.ITEMS, *rules.items]),
        roles=numbered([*terms.ROLES, *rules.roles]),
        powers=numbered([*terms.POWERS, *rules.powers]),
        people=numbered(person.id for person in everyone(scenario)) | ({secret.id: terms.THE_DRAWN} if secret else {}),
        names=numbered([*counter_names(scenario), *asked_for]),
        links=links,
    )
