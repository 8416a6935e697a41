"""Errors and weaknesses in a scenario's own items, roles, powers, people, named counters and links."""

from collections import Counter
from collections.abc import Iterator

from engine.core.data import unknown
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.model import Model
from engine.core.problems import Problem, error, warning
from engine.core.references import references
from engine.intruder.scenario import kinds, model, roster, ship, wording
from engine.intruder.scenario.conditions import DieRoll, NamedIs, Unmasked
from engine.intruder.scenario.effects import AddCrew, LockLink, Unmask
from engine.intruder.scenario.model import MAX_PIECES, Scenario
from engine.intruder.scenario.objectives import BringCounter, BringItem
from engine.intruder.scenario.people import CrewMember, capabilities

# Finding the nearest name is slow, and a few hints are as good as a thousand.
HINTS = 10


def _trigger_parts(scenario: Scenario) -> Iterator[tuple[str, Model]]:
    return walk(triggers_of(scenario), "objectives")


def house_errors(scenario: Scenario) -> Iterator[Problem]:
    yield from _reserved_ids(scenario)
    yield from _missing_entries(scenario)
    yield from _overloaded_crew(scenario)
    yield from _doubled_people(scenario)
    yield from _bad_names(scenario)
    yield from _bad_triggers(scenario)


def _reserved_ids(scenario: Scenario) -> Iterator[Problem]:
    if kinds.IMPROVISED in scenario.rules.items:
        yield error(f"rules.items.{kinds.IMPROVISED}", "“improvised” means fighting with no item. Choose another id.")
    if kinds.BLANK in scenario.rules.powers:
        yield error(f"rules.powers.{kinds.BLANK}", "“none” is the card that gives no power. Choose another id.")


def _named_entries(scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    """Each place that names an item, role, power or person: its path, which of these, and the name."""
    for index, member in enumerate(scenario.crew):
        yield f"crew.{index}.role", "role", member.role
        yield from ((f"crew.{index}.items.{slot}", "item", item) for slot, item in enumerate(member.items))
    yield from ((f"items.{index}.kind", "item", item.kind) for index, item in enumerate(scenario.items))
    for index, link in enumerate(scenario.links):
        yield from ((f"links.{index}.unlocked_by", "role", role) for role in link.unlocked_by)
    for key, powers in (("powers", scenario.powers), ("known_powers", scenario.known_powers)):
        yield from ((f"{key}.{index}", "power", power) for index, power in enumerate(powers) if power != kinds.BLANK)
    for key, entry in scenario.rules.items.items():
        yield from ((f"rules.items.{key}", "role", role) for role in entry.used_by + entry.built_by)
    for key, power in scenario.rules.powers.items():
        yield from ((f"rules.powers.{key}.immune_to", "item", item) for item in power.immune_to)
    for index, trigger in enumerate(triggers_of(scenario)):
        for what in ("item", "role", "power", "person"):
            yield from ((f"objectives.{index}", what, name) for name in dict.fromkeys(references(trigger, what)))


def _missing_entries(scenario: Scenario) -> Iterator[Problem]:
    rules, people = scenario.rules, roster.person_titles(scenario)
    known = {
        "item": rules.items.keys(),
        "role": rules.roles.keys(),
        "power": rules.powers.keys(),
        "person": people.keys(),
    }
    missing = [named for named in _named_entries(scenario) if named[2] not in known[named[1]]]
    for count, (path, what, name) in enumerate(missing):
        yield error(path, f"This names an {unknown(what, name, known[what] if count < HINTS else ())}.")
    crew = {member.id for member in scenario.crew}
    for person in scenario.secret_person.among if scenario.secret_person else ():
        if person not in crew:
            yield error("secret_person.among", f"“{person}” is not one of those who start aboard (I32).")


def _people(scenario: Scenario) -> Iterator[tuple[str, CrewMember]]:
    yield from ((f"crew.{index}", member) for index, member in enumerate(scenario.crew))
    yield from (
        (f"{path}.newcomer", part.newcomer) for path, part in _trigger_parts(scenario) if isinstance(part, AddCrew)
    )


def _overloaded_crew(scenario: Scenario) -> Iterator[Problem]:
    for path, member in _people(scenario):
        if not member.items:
            continue
        can, large = (
            capabilities(scenario.rules, member.role, member.differs),
            sum(map(scenario.rules.is_large, member.items)),
        )
        if not can.can_hold(len(member.items) - large, large):
            yield error(
                f"{path}.items",
                f"{member.name or member.id} holds too much: the most is {can.small} small items, "
                f"or {can.small_with_large} small and {can.large} large (I4).",
                member.room,
            )


def _doubled_people(scenario: Scenario) -> Iterator[Problem]:
    """Several triggers may bring the same newcomer, if they agree on who he is."""
    crew = {member.id for member in scenario.crew}
    newcomers: dict[str, CrewMember] = {}
    for path, person in _people(scenario):
        if not path.startswith("crew."):
            first = newcomers.setdefault(person.id, person)
            if person.id in crew or first.replace(room=person.room, items=person.items) != person:
                yield error(f"{path}.id", f"Another crew member already has the id “{person.id}”.")
    if secret := scenario.secret_person:
        if secret.id in crew or secret.id in newcomers:
            yield error("secret_person.id", f"A crew member already has the id “{secret.id}”.")
        if not crew:
            yield error("secret_person", f"There is no crew to draw {secret.name} from.")
    if len(crew) + len(newcomers) > MAX_PIECES:
        yield error("crew", f"With those that triggers bring there are more than {MAX_PIECES:,} crew.")


def _bad_names(scenario: Scenario) -> Iterator[Problem]:
    brought = [(path, part) for path, part in _trigger_parts(scenario) if isinstance(part, BringCounter)]
    placed = [(f"counters.{index}", counter) for index, counter in enumerate(scenario.counters)]
    counters: list[tuple[str, model.Counter | BringCounter]] = [*placed, *brought]
    for path, each in counters:
        if each.name and not each.kind:
            advice = "Give it one, or name an animal of the pool"
            yield error(f"{path}.name", f"“{each.name}” has a name but no kind (I31). {advice}.", each.room)
    aboard = Counter([*scenario.named_animals, *(counter.name for counter in scenario.counters if counter.name)])
    aboard.update({counter.name for _, counter in brought if counter.name})
    for name in [name for name, count in aboard.items() if count > 1]:
        yield error("counters", f"More than one counter is called “{name}” (I31).")


def _bad_triggers(scenario: Scenario) -> Iterator[Problem]:
    joined = {frozenset(link.between) for link in scenario.links}
    for path, part in _trigger_parts(scenario):
        if isinstance(part, LockLink) and frozenset((part.one, part.other)) not in joined:
            one, other = (ship.room_title(scenario, end) for end in (part.one, part.other))
            yield error(path, f"No link joins {one} and {other}.", part.one, part.other)
        if isinstance(part, Unmask | Unmasked) and not scenario.secret_person:
            yield error(path, "This needs a secret person, and the scenario draws none (I32).")


def house_weaknesses(scenario: Scenario) -> Iterator[Problem]:
    yield from _idle_items(scenario)
    yield from _odd_decks(scenario)
    names = roster.counter_names(scenario)
    for path, part in _trigger_parts(scenario):
        if isinstance(part, NamedIs) and part.name not in names:
            yield warning(path, f"No counter is called “{part.name}”, so this never holds.")
    for index, trigger in enumerate(triggers_of(scenario)):
        if trigger.when == "always" and isinstance(trigger.condition, DieRoll):
            message = f"“{trigger.name}” rolls a die after every single move. Try it once a turn instead."
            yield warning(f"objectives.{index}", message)
    if (secret := scenario.secret_person) and not any(
        secret.id in references(trigger, "person") for trigger in triggers_of(scenario)
    ):
        yield warning("secret_person", f"No trigger names {secret.name}, so the draw changes nothing.")


def _idle_items(scenario: Scenario) -> Iterator[Problem]:
    rules, people = scenario.rules, roster.everyone(scenario)
    roles = {person.role for person in people}
    aboard = {item.kind for item in scenario.items}.union(*(person.items for person in people))
    aboard |= {effect.item for effect in roster.effects_of(scenario) if isinstance(effect, BringItem)}
    for key, item in rules.items.items():
        title = wording.item_title(rules, key)
        if item.fights_as == "own" and set(item.crew_action + item.self_defence) == {"-"}:
            yield warning(f"rules.items.{key}", f"“{title}” has a combat column of its own, but no result in it.")
        if key in aboard and roles and item.used_by and not roles.intersection(item.used_by):
            yield warning(f"rules.items.{key}.used_by", f"Nobody in the crew may use “{title}”.")
        if item.buildable and roles and item.built_by and not roles.intersection(item.built_by):
            yield warning(f"rules.items.{key}.built_by", f"Nobody in the crew may build “{title}”.")


def _odd_decks(scenario: Scenario) -> Iterator[Problem]:
    decks = {room.id: room.deck for room in scenario.rooms if room.deck}
    for index, link in enumerate(scenario.links):
        one, other = link.between
        if link.kind == "door" and one in decks and other in decks and decks[one] != decks[other]:
            message = f"This door joins {decks[one]} to {decks[other]}. Between decks, the crew expect a ladder."
            yield warning(f"links.{index}", message, one, other)
