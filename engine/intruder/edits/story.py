"""The pool's named animals (I31) and the secret person (I32). Objectives follow what they name."""

from engine.core.edits import Refused, checked, unused_id, unused_name
from engine.core.references import renamed
from engine.intruder.scenario import roster
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import SecretPerson


def add_animal(scenario: Scenario) -> Scenario:
    name = unused_name("the cat", roster.counter_names(scenario))
    return checked(scenario, named_animals=(*scenario.named_animals, name))


def rename_animal(scenario: Scenario, index: int, name: str) -> Scenario:
    animals = list(scenario.named_animals)
    old, animals[index] = animals[index], name
    after = checked(scenario, named_animals=animals)
    new = after.named_animals[index]
    if new != old and new in roster.counter_names(scenario):
        raise Refused(f"Another counter is already called “{new}”.")
    return renamed(after, "named", old, new)


def remove_animal(scenario: Scenario, index: int) -> Scenario:
    animals = list(scenario.named_animals)
    name = animals.pop(index)
    return renamed(scenario.replace(named_animals=tuple(animals)), "named", name, None)


def set_secret_person(scenario: Scenario, is_drawn: bool) -> Scenario:
    secret = scenario.secret_person
    if is_drawn:
        new = SecretPerson(id=unused_id(SecretPerson().id, roster.person_titles(scenario)))
        return scenario.replace(secret_person=secret or new)
    return renamed(scenario.replace(secret_person=None), "person", secret.id, None) if secret else scenario


def change_secret_person(scenario: Scenario, **values: object) -> Scenario:
    return scenario.replace(secret_person=checked(scenario.secret_person or SecretPerson(), **values))
