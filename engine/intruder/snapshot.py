"""A position of Intruder as the set-up of a new scenario."""

from collections.abc import Collection, Iterator
from typing import get_args

from engine.core.continuation import Snapshot
from engine.core.objectives import Compared
from engine.core.remainder import Past, Remainder
from engine.core.stages import Proviso, Step
from engine.core.text import listed
from engine.intruder.rules import terms
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.position import Position, item_of, room_of
from engine.intruder.scenario import objectives, templates
from engine.intruder.scenario.model import Counter, CrewMember, Item, Pool, Scenario
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.terms import CounterKind, ItemKind, Power

ITEMS: tuple[ItemKind, ...] = get_args(ItemKind)
_KINDS: tuple[CounterKind, ...] = get_args(CounterKind)
_POWERS: tuple[Power, ...] = get_args(Power)
_LOWEST_SCORE = -9999


class _Remainder(Remainder[Scenario]):
    vocabulary = templates.Step.vocabulary
    set_up = "setup"

    def __init__(self, scenario: Scenario, state: IntruderState) -> None:
        self._position = state.position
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
            case objectives.ScoreIs():
                return Past(position.score(), _LOWEST_SCORE)
        return Past()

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


def _crew(scenario: Scenario, position: Position) -> Iterator[CrewMember]:
    for before, member in zip(scenario.crew, position.crew, strict=True):
        if member.status == terms.ABOARD:
            items = tuple(item for number, item in enumerate(ITEMS) for _ in range(member.count(number)))
            yield before.replace(room=scenario.rooms[member.room].id, items=items)


def _counters(scenario: Scenario, state: IntruderState, is_dealt_again: bool) -> tuple[tuple[Counter, ...], Pool]:
    """Those that the crew suspect are dealt from the pool. Any other is what it is in `state`."""
    position, secrets = state.position, state.secrets
    counters, pool = [], ["animal"] * secrets.box.animals + ["dummy"] * secrets.box.dummies
    for counter in position.counters:
        kind = _KINDS[secrets.kinds[counter.number]]
        is_dealt = is_dealt_again and counter.kind == terms.UNKNOWN and position.intruder_chance(counter) > 0
        pool += [kind] * is_dealt
        room = scenario.rooms[counter.room].id
        counters.append(Counter(room=room, kind=None if is_dealt else kind, face_up=counter.face_up))
    return tuple(counters), Pool(
        intruder=pool.count("intruder"), animal=pool.count("animal"), dummy=pool.count("dummy")
    )


def _rules(rules: Rules, position: Position) -> Rules:
    """A scenario begins with the new powers of every stage so far, so those stages now bring just the unknown ones."""
    stages = {
        number: stage.replace(new_powers=position.unknown_powers * (int(number) == position.stage))
        if int(number) <= position.stage
        else stage
        for number, stage in rules.stages.items()
    }
    building, beaten = rules.building, position.killed + position.frozen
    return rules.replace(
        stages=stages,
        intruders=rules.intruders.replace(most=max(1, rules.intruders.most - beaten)),
        building=building.replace(
            most_prods=building.most_prods - position.built[terms.PROD],
            most_flamethrowers=building.most_flamethrowers - position.built[terms.FLAMETHROWER],
        ),
    )


def _caveats(position: Position, is_dealt_again: bool) -> Iterator[str]:
    yield "The turn begins again with the counters' movement, and the crew have all their points."
    lost = {
        "an Intruder's being asleep, caged or prodded": any(counter.is_controlled() for counter in position.counters),
        "the attack under way": position.victim != terms.NO_ONE,
        "the panic to come": position.shaken,
        "unfinished work on weapons": len(position.work) > 0,
        "rooms unlocked this turn": len(position.unlocked) > 0,
        "the score so far": position.score() != 0,
    }
    if things := [thing for thing, is_lost in lost.items() if is_lost]:
        yield f"Left out: {listed(things)}."
    if position.escaped:
        yield "Those who got away are left out, so the crew lose if all the others die."
    if position.has_power(terms.MULTIPLIES) or position.deck[terms.MULTIPLIES]:
        yield "If it multiplies, the new Intruder appears where a counter lies now."
    if is_dealt_again and any(counter.kind == terms.UNKNOWN for counter in position.counters):
        yield "The face-down counters are dealt again, with an Intruder only where the crew could suspect one."


def snapshot_of(scenario: Scenario, state: IntruderState, viewer: int) -> Snapshot[Scenario]:
    is_dealt_again = viewer == terms.CREW_SIDE
    if is_dealt_again:
        state = state.resample(terms.CREW_SIDE, 0)
    position, rooms = state.position, scenario.rooms
    counters, pool = _counters(scenario, state, is_dealt_again)
    ship = scenario.replace(
        rooms=tuple(room.replace(kind="room") if n in position.launched else room for n, room in enumerate(rooms)),
        crew=tuple(_crew(scenario, position)),
        items=tuple(Item(kind=ITEMS[item_of(item)], room=rooms[room_of(item)].id) for item in position.lying),
        counters=counters,
        pool=pool,
        start_stage=position.stage,
        known_powers=tuple(power for number, power in enumerate(_POWERS) if position.has_power(number)),
        powers=tuple(power for power, cards in zip(_POWERS, position.deck, strict=True) for _ in range(cards)),
        rules=_rules(scenario.rules, position),
    )
    countdown = [] if position.countdown == terms.OFF else [objectives.StartCountdown(box=position.countdown)]
    remainder = _Remainder(scenario, state)
    made = remainder.applied_to(ship, *countdown)
    return Snapshot(made, (*_caveats(position, is_dealt_again), *remainder.caveats))
