"""A position of Intruder as the set-up of a new scenario."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from engine.core.continuation import Snapshot
from engine.core.objectives import Compared, Condition, Effect
from engine.core.references import references, with_references
from engine.core.remainder import Past, Remainder
from engine.core.stages import Proviso, Step, with_effects
from engine.core.text import listed
from engine.intruder.rules import terms
from engine.intruder.rules.conditions import room_of_named
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.position import Position, item_of, room_of
from engine.intruder.scenario import objectives, roster, templates
from engine.intruder.scenario.conditions import NamedIs, PersonIs
from engine.intruder.scenario.effects import AddCrew, AddScore, Unmask
from engine.intruder.scenario.model import Counter, Item, Link, Pool, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.terms import CounterKind, LinkState, RoomKind

_KINDS: tuple[CounterKind, ...] = get_args(CounterKind)
# By a link's state in the game. One that is unlocked would lock again.
_LINK_STATES: tuple[LinkState, ...] = ("open", "locked", "locked", "sealed", "barred")
_MOST_POINTS = 999  # that one effect can add to the score
_FATES = {terms.STOWED: ("stowed", "rescued"), terms.CARRIED_OFF: ("escaped", "rescued"), terms.GONE: ("gone",)}


_Name = tuple[str, str]  # "person" or "named", and which


def _names_in(scenario: Scenario) -> set[_Name]:
    people = {("person", person.id) for person in roster.everyone(scenario)}
    return people | {("named", name) for name in roster.counter_names(scenario)}


def _yet_to_come(position: Position) -> set[_Name]:
    tables = position.tables
    people = {("person", tables.crew_ids[member.number]) for member in position.crew if member.status == terms.ABSENT}
    fates = zip(tables.names, position.fates, strict=True)
    return people | {("named", name) for name, fate in fates if fate == terms.NOT_YET}


class _Remainder(Remainder[Scenario]):
    vocabulary = templates.Step.vocabulary

    def __init__(self, scenario: Scenario, state: IntruderState, never: Collection[_Name]) -> None:
        self._position, self._never = state.position, never
        super().__init__(scenario, state.position.tables.triggers, state, ("setup", "turn-start"))

    def past(self, condition: Compared) -> Past:
        position = self._position
        match condition:
            case objectives.Deaths():
                return Past(position.deaths)
            case objectives.Escaped():
                return Past(position.escaped)
            case objectives.Stowed():
                return Past(position.stowed)
            case objectives.IntrudersBeaten(fate=fate):
                return Past(position.killed * ("killed" in fate) + position.frozen * ("frozen" in fate))
        return Past()

    def verdict(self, condition: Condition) -> bool | None:
        """What has become of a person or a named counter for good."""
        position, tables = self._position, self._position.tables
        if isinstance(condition, PersonIs) and ("person", condition.person) in self._never:
            return False
        if isinstance(condition, NamedIs):
            if ("named", condition.name) in self._never:
                return False
            fate = position.fates[tables.names.index(condition.name)]
            return condition.state in _FATES[fate] if fate in _FATES else None
        if isinstance(condition, PersonIs) and condition.person in tables.crew_ids:
            status = position.crew[tables.crew_ids.index(condition.person)].status
            return terms.STATUSES[status] == condition.status if status in (terms.DEAD, terms.ESCAPED) else None
        return None

    def step_left(self, step: Step, so_far: int, visited: Collection[int]) -> Step:
        match step:
            case templates.Rescue():
                return step.replace(animals=step.animals - so_far)
            case templates.TakeItAlive():
                return step.replace(intruders=step.intruders - so_far)
            case templates.Evacuate():
                return step.replace(crew=step.crew - so_far)
            case templates.HoldRoom() | templates.Survive():
                return step.replace(turns=step.turns - so_far)
            case templates.Visit():
                rooms = enumerate(dict.fromkeys(step.rooms))
                return step.replace(rooms=tuple(room for number, room in rooms if number not in visited))
        return step

    def proviso_left(self, proviso: Proviso) -> Proviso:
        if isinstance(proviso, templates.LoseNoMore):
            return proviso.replace(deaths=max(0, proviso.deaths - self._position.deaths))
        return proviso


def _items(position: Position, numbers: Iterable[int], holder: int, room: int) -> tuple[str, ...]:
    """Less the named animals, since only a counter can have a name. Each leaves its cage behind."""
    items = [position.tables.items[number].name for number in numbers]
    for tag in position.tags:
        if tag.name != terms.NO_NAME and (tag.holder, tag.room) == (holder, room):
            items.remove(position.tables.items[tag.item].name)
            items += ["cage"] * (tag.item == terms.CAGED_ANIMAL)
    return tuple(items)


def _lying(scenario: Scenario, position: Position) -> Iterator[Item]:
    for room in dict.fromkeys(map(room_of, position.lying)):
        numbers = [item_of(item) for item in position.lying if room_of(item) == room]
        yield from (
            Item(kind=kind, room=scenario.rooms[room].id) for kind in _items(position, numbers, terms.NO_ONE, room)
        )


def _links(scenario: Scenario, position: Position) -> tuple[Link, ...]:
    return tuple(
        link.replace(state=_LINK_STATES[state]) for link, state in zip(scenario.links, position.links, strict=True)
    )


def _crew(scenario: Scenario, position: Position) -> Iterator[CrewMember]:
    for before, member in zip(roster.everyone(scenario), position.crew, strict=True):
        if member.status == terms.ABOARD:
            held = [item for item in position.tables.real_items for _ in range(member.count(item))]
            items = _items(position, held, member.number, terms.NOWHERE)
            yield before.replace(room=scenario.rooms[member.room].id, items=items)


def _counters(scenario: Scenario, state: IntruderState, is_dealt_again: bool) -> Scenario:
    """Those that the crew suspect are dealt from the pool. Any other is what it is in `state`."""
    position, secrets = state.position, state.secrets
    counters, pool = [], ["animal"] * secrets.box.animals + ["dummy"] * secrets.box.dummies
    names, named_animals = position.tables.names, []
    for counter in position.counters:
        kind, number = _KINDS[secrets.kinds[counter.number]], secrets.name_of(counter)
        name = "" if number == terms.NO_NAME else names[number]
        is_dealt = is_dealt_again and counter.kind == terms.UNKNOWN and position.intruder_chance(counter) > 0
        is_dealt = is_dealt and not (name and kind != "animal")
        if is_dealt and name:
            named_animals.append(name)
        elif is_dealt:
            pool.append(kind)
        room = scenario.rooms[counter.room].id
        counters.append(
            Counter(room=room, face_up=counter.face_up).replace(**{} if is_dealt else {"kind": kind, "name": name})
        )
    for caught in (tag.name for tag in position.tags if tag.name != terms.NO_NAME):
        room = scenario.rooms[room_of_named(position, caught, True)].id
        counters.append(Counter(room=room, kind="animal", face_up=True, name=names[caught]))
    return scenario.replace(
        counters=tuple(counters),
        pool=Pool(intruder=pool.count("intruder"), animal=pool.count("animal"), dummy=pool.count("dummy")),
        named_animals=tuple(named_animals),
    )


def _without_the_past(made: Scenario, state: IntruderState, is_dealt_again: bool) -> Scenario:
    """Nobody and no named counter is brought a second time, and nothing names one who will not be there."""
    position, tables = state.position, state.position.tables
    arrived = {tables.crew_ids[member.number] for member in position.crew if member.status != terms.ABSENT}
    seen = {name for name, fate in zip(tables.names, position.fates, strict=True) if fate != terms.NOT_YET}

    def is_to_come(effect: Effect) -> bool:
        if isinstance(effect, AddCrew):
            return effect.newcomer.id not in arrived
        return not (isinstance(effect, objectives.BringCounter) and effect.name in seen)

    triggers = [each.replace(effects=tuple(filter(is_to_come, each.effects))) for each in made.objectives]
    made = made.replace(
        objectives=tuple(
            new for new, old in zip(triggers, made.objectives, strict=True) if new.effects or not old.effects
        ),
        stages=with_effects(made.stages, lambda effects: tuple(filter(is_to_come, effects))),
    )
    gone = set(tables.crew_ids) - {person.id for person in roster.everyone(made)}
    if secret := made.secret_person:
        suspects = position.suspects if is_dealt_again else [state.secrets.drawn]
        among = tuple(person for suspect in suspects if (person := tables.crew_ids[suspect]) not in gone)
        made = made.replace(secret_person=secret.replace(among=among))
        if not among:
            gone.add(secret.id)
    return with_references(made, "person", lambda person: None if person in gone else person) if gone else made


def _with_wounds(rules: Rules, position: Position) -> Rules:
    """The wounds of a lone Intruder come off its known powers."""
    left = max((position.wounds_of(each) for each in position.counters), default=0) if position.intruders == 1 else 0
    powers = dict(rules.powers)
    for number, power in enumerate(position.tables.powers):
        if position.has_power(number) and (taken := min(left, power.traits.wounds)):
            powers[power.name] = powers[power.name].replace(wounds=power.traits.wounds - taken)
            left -= taken
    return rules.replace(powers=powers)


def _worn_alike(scenario: Scenario, position: Position) -> dict[str, int]:
    """The uses spent, of each kind of item whose every one has spent as many, and of which no more can come."""
    coming = {item for effect in roster.effects_of(scenario) for item in references(effect, "item")}
    worn = {}
    for number in {tag.item for tag in position.tags if tag.spent}:
        name, spent = position.tables.items[number].name, [tag.spent for tag in position.tags if tag.item == number]
        count = sum(member.count(number) for member in position.crew if member.status == terms.ABOARD)
        count += sum(item_of(item) == number for item in position.lying)
        if spent == spent[:1] * count and name not in coming and not scenario.rules.items[name].buildable:
            worn[name] = spent[0]
    return worn


def _broken_kinds(scenario: Scenario, position: Position) -> set[RoomKind]:
    """The kinds of room whose every lock is broken."""
    broken = set(position.broken)
    whole = {room.kind for number, room in enumerate(scenario.rooms) if number not in broken}
    return {scenario.rooms[number].kind for number in broken} - whole


def _with_wear(scenario: Scenario, position: Position) -> Rules:
    rules, broken = scenario.rules, _broken_kinds(scenario, position)
    worn = {
        name: rules.items[name].replace(uses=(rules.items[name].uses or 0) - spent)
        for name, spent in _worn_alike(scenario, position).items()
    }
    locks = {kind: lock.replace(locked=False) if kind in broken else lock for kind, lock in rules.locks.items()}
    return rules.replace(items=rules.items | worn, locks=locks)


def _so_far(position: Position) -> Iterator[Effect]:
    """What only a trigger can set up."""
    if position.countdown != terms.OFF:
        yield objectives.StartCountdown(box=position.countdown)
    if position.unmasked != terms.NO_ONE and position.crew[position.unmasked].status == terms.ABOARD:
        yield Unmask()
    score = position.score()
    while score:
        yield AddScore(amount=(points := max(-_MOST_POINTS, min(score, _MOST_POINTS))))
        score -= points


def _rules(rules: Rules, position: Position) -> Rules:
    """A scenario begins with the new powers of every stage so far, so those stages now bring just the unknown ones."""
    stages = {
        number: stage.replace(new_powers=position.unknown_powers * (int(number) == position.stage))
        if int(number) <= position.stage
        else stage
        for number, stage in rules.stages.items()
    }
    building, beaten = rules.building, position.killed + position.frozen
    built = {item.name: count for item, count in zip(position.tables.items, position.built, strict=True)}
    usual = {item for item in ("prod", "flamethrower") if rules.items[item].most_built is None}
    items = {
        key: item.replace(most_built=rules.work_for(key)[1] - built[key])
        if item.buildable and key not in usual
        else item
        for key, item in rules.items.items()
    }
    return _with_wounds(rules, position).replace(
        items=items,
        stages=stages,
        intruders=rules.intruders.replace(most=max(1, rules.intruders.most - beaten)),
        building=building.replace(
            most_prods=max(0, building.most_prods - position.built[terms.PROD]),
            most_flamethrowers=max(0, building.most_flamethrowers - position.built[terms.FLAMETHROWER]),
        ),
    )


def _caveats(scenario: Scenario, position: Position, is_dealt_again: bool) -> Iterator[str]:
    worn, broken, items = _worn_alike(scenario, position), _broken_kinds(scenario, position), position.tables.items
    yield "The turn begins again with the counters' movement, and the crew have all their points."
    lost = {
        "an Intruder's being asleep, caged or prodded": any(counter.is_controlled() for counter in position.counters),
        "the attack under way": position.victim != terms.NO_ONE,
        "the panic to come": position.shaken,
        "unfinished work on weapons": len(position.work) > 0,
        "rooms unlocked this turn": len(position.unlocked) > len(position.broken),
        "the rooms' broken locks": any(scenario.rooms[room].kind not in broken for room in position.broken),
        "the uses that items have spent": any(tag.spent and items[tag.item].name not in worn for tag in position.tags),
        "a named animal's being caught": any(tag.name != terms.NO_NAME for tag in position.tags),
        "the wounds of several Intruders": position.intruders > 1 and any(map(position.wounds_of, position.counters)),
        "the secret person's being unmasked": position.unmasked != terms.NO_ONE and Unmask() not in _so_far(position),
    }
    if things := [thing for thing, is_lost in lost.items() if is_lost]:
        yield f"Left out: {listed(things)}."
    if position.escaped:
        yield "Those who got away are left out, so the crew lose if all the others die."
    if any(
        power.traits.multiplies and (position.has_power(number) or position.deck[number])
        for number, power in enumerate(position.tables.powers)
    ):
        yield "If it multiplies, the new Intruder appears where a counter lies now."
    if is_dealt_again and any(counter.kind == terms.UNKNOWN for counter in position.counters):
        yield "The face-down counters are dealt again, with an Intruder only where the crew could suspect one."


def snapshot_of(scenario: Scenario, state: IntruderState, viewer: int) -> Snapshot[Scenario]:
    is_dealt_again = viewer == terms.CREW_SIDE
    if is_dealt_again:
        state = state.resample(terms.CREW_SIDE, 0)
    position, rooms = state.position, scenario.rooms
    powers = [power.name for power in position.tables.powers]
    ship = _counters(scenario, state, is_dealt_again).replace(
        rooms=tuple(room.replace(kind="room") if n in position.launched else room for n, room in enumerate(rooms)),
        crew=tuple(_crew(scenario, position)),
        items=tuple(_lying(scenario, position)),
        links=_links(scenario, position),
        start_stage=position.stage,
        known_powers=tuple(power for number, power in enumerate(powers) if position.has_power(number)),
        powers=tuple(power for power, cards in zip(powers, position.deck, strict=True) for _ in range(cards)),
        rules=_rules(_with_wear(scenario, position), position),
    )
    # Who may yet come depends on which triggers are left, and that in turn on who may come.
    never: set[_Name] = set()
    while True:
        remainder = _Remainder(scenario, state, never)
        made = remainder.applied_to(ship, *_so_far(position))
        if (left_out := _yet_to_come(position) - _names_in(made)) <= never:
            break
        never = never | left_out
    tidied = _without_the_past(made, state, is_dealt_again)
    caveats = [*_caveats(scenario, position, is_dealt_again), *remainder.caveats]
    if len(references(tidied.replace(secret_person=None), "person")) < len(
        references(made.replace(secret_person=None), "person")
    ):
        caveats.append("The parts of objectives that name someone who is dead, gone or never to come are left out.")
    return Snapshot(tidied, tuple(caveats))
