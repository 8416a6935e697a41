"""The scenarios on which the crew's weights are fitted: generated ships, with varied Intruders, arms and objectives."""

import random

from engine.core.objectives import AddToCounter, CounterIs
from engine.intruder.generate.ships import open_rooms, ordinary_scenario
from engine.intruder.scenario import objectives as words
from engine.intruder.scenario.model import Pool, Scenario
from engine.intruder.scenario.objectives import Condition, Trigger, Win
from engine.intruder.scenario.templates import ClearShip, KillNone, LoseNoMore, Stage

_FIRST_SEED = 10_000  # so that the ships of the tests and benchmarks are never among them
_LOADS: tuple[tuple[str, ...], ...] = (("blaster",), ("blaster", "gas"), ("flamethrower",), ("dart",), ())
_TOOLS: tuple[tuple[str, ...], ...] = (("dart",), ("cage",), ("prod",), ())


def _vary_the_intruder(scenario: Scenario, luck: random.Random) -> Scenario:
    """Half keep every power. A few ships are overrun, and are boarded by an armed party."""
    if luck.random() < 0.5:
        scenario = scenario.replace(powers=tuple(power if luck.random() < 0.6 else "none" for power in scenario.powers))
    is_overrun = luck.random() < 0.25
    if is_overrun:
        pool = Pool(intruder=luck.randint(1, 3))
        scenario = scenario.replace(pool=pool, start_stage=luck.choice((2, 3, 3, 4, 5)))
    if is_overrun or luck.random() < 0.25:
        loads = _LOADS if is_overrun else _TOOLS
        crew = (each.replace(items=luck.choice(_TOOLS if each.role == "science" else loads)) for each in scenario.crew)
        scenario = scenario.replace(crew=tuple(crew))
    return scenario


def _add_a_limit(scenario: Scenario, luck: random.Random) -> Scenario:
    kind = luck.randrange(8)
    if kind < 2:
        return scenario.replace(throughout=(LoseNoMore(deaths=luck.randint(1, 4)),))
    if kind == 2:
        return scenario.replace(stages=(Stage(steps=(ClearShip(by_turn=luck.randint(8, 25)),)),))
    return scenario.replace(throughout=(KillNone(),)) if kind == 3 and scenario.start_stage == 1 else scenario


def _winning(condition: Condition) -> Trigger:
    return Trigger(name="another-way", when="turn-end", condition=condition, effects=(Win(),))


def _another_way(scenario: Scenario, luck: random.Random) -> tuple[Trigger, ...]:
    """To get away, to last, or to hold a room, which may draw more Intruders."""
    kind = luck.randrange(6)
    if kind == 0:
        return (_winning(words.Escaped(n=luck.randint(2, len(scenario.crew)))),)
    if kind == 1:
        return (Trigger(name="another-way", when="turn-end", turn=luck.randint(15, 45), effects=(Win(),)),)
    room, lair = luck.sample(open_rooms(scenario.rooms), 2)
    held = words.CrewIn(room=room, role=luck.choice((None, "engineer", "science")))
    effects: tuple[words.AnyEffect, ...] = (AddToCounter(),)
    if kind > 3:
        effects += (words.BringCounter(room=lair, kind="intruder", face_up=True),)
    turns = luck.randint(3, 6) if kind > 3 else luck.randint(4, 16)
    return Trigger(name="holding", when="turn-end", condition=held, effects=effects), _winning(CounterIs(n=turns))


def training_scenario(number: int) -> Scenario:
    luck = random.Random(f"training {number}")
    scenario = _add_a_limit(_vary_the_intruder(ordinary_scenario(_FIRST_SEED + number), luck), luck)
    if luck.random() < 0.25:
        return scenario.replace(objectives=(*scenario.objectives, *_another_way(scenario, luck)))
    return scenario
