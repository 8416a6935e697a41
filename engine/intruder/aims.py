"""Reads from a scenario's triggers what the crew's bots should work towards, and what they must avoid."""

from collections.abc import Iterator
from typing import TypeGuard

from engine.core.expansion import triggers_of
from engine.core.objectives import AddToCounter, Compared, Condition, CounterIs, SetCounter, Trigger, TurnIs
from engine.intruder.bots.aims import Aims, Post, Task
from engine.intruder.flatten import room_numbers
from engine.intruder.rules import terms
from engine.intruder.rules.triggers import ANY_ROLE
from engine.intruder.scenario import objectives as words
from engine.intruder.scenario.model import Scenario

# However the triggers are tangled, reading them stays quick.
_MOST_WAYS = 4
_MOST_COUNTERS = 2


def _is_threshold(condition: Condition | None) -> TypeGuard[Compared]:
    """Whether it is a number that makes it hold by rising."""
    return isinstance(condition, Compared) and condition.compare != "at-most" and condition.n > 0


def _sufficient(condition: Condition | None) -> Iterator[Compared]:
    """The thresholds that make a condition hold with no other part."""
    if _is_threshold(condition):
        yield condition
    elif isinstance(condition, words.AnyOf) or (isinstance(condition, words.AllOf) and len(condition.of) == 1):
        for part in condition.of:
            yield from _sufficient(part)


def _ways_to(scenario: Scenario, condition: Condition | None, passed: frozenset[str]) -> list[list[Compared]]:
    """The first few ways to make a condition hold, each as the numbers that must all rise for it.

    A counter is followed by the conditions of a trigger that raises it, unless it has been `passed` on the way here.
    """
    ways: list[list[Compared]] = [[]]
    if isinstance(condition, words.AllOf):
        for part in condition.of:
            ways = [way + more for more in _ways_to(scenario, part, passed) for way in ways][:_MOST_WAYS]
    elif isinstance(condition, words.AnyOf):
        ways = [way for part in condition.of for way in _ways_to(scenario, part, passed)]
    elif _is_threshold(condition):
        ways = [[condition]]
        if isinstance(condition, CounterIs) and condition.counter not in passed and len(passed) < _MOST_COUNTERS:
            raisers = [each for each in triggers_of(scenario) if _raises(each, condition.counter)][:_MOST_WAYS]
            deeper = passed | {condition.counter}
            ways = [[condition, *way] for each in raisers for way in _ways_to(scenario, each.condition, deeper)]
    return ways[:_MOST_WAYS] or [[]]


def _raises(trigger: Trigger, counter: str) -> bool:
    return any(
        effect.counter == counter and (effect.to if isinstance(effect, SetCounter) else effect.amount) > 0
        for effect in trigger.effects
        if isinstance(effect, SetCounter | AddToCounter)
    )


def _to_win(aims: Aims, way: list[Compared], rooms: dict[str, int]) -> None:
    task = Task(any(isinstance(part, CounterIs | TurnIs) for part in way))
    for part in way:
        match part:
            case words.IntrudersBeaten(fate="frozen"):
                aims.captures = max(aims.captures, part.n)
            case words.Stowed():
                aims.animals = max(aims.animals, part.n)
            case words.Escaped():
                aims.escape = True
            case words.CrewIn(room=str(room)):
                task.visits.append(Post(rooms[room], terms.ROLES.index(part.role) if part.role else ANY_ROLE, part.n))
            case words.ItemIn(room=str(room)):
                task.deliveries.append(Post(rooms[room], terms.ITEMS.index(part.item), part.n))
    if task.visits or task.deliveries:
        aims.tasks.append(task)


def _to_avoid(aims: Aims, part: Compared, when: str) -> None:
    match part:
        case words.Deaths():
            aims.fatal_deaths = min(aims.fatal_deaths, part.n)
        case words.IntrudersBeaten(fate="killed"):
            aims.fatal_kills = min(aims.fatal_kills, part.n)
        case TurnIs():
            last_turn = part.n - (when != "turn-end")
            aims.lateness_loses |= last_turn <= aims.deadline
            aims.deadline = min(aims.deadline, last_turn)


def aims_of(scenario: Scenario) -> Aims:
    aims, rooms = Aims(scenario.turn_limit), room_numbers(scenario)
    for trigger in triggers_of(scenario):
        condition = trigger.condition or (TurnIs(n=trigger.turn) if trigger.turn else None)
        if any(isinstance(effect, words.Win) for effect in trigger.effects):
            for way in _ways_to(scenario, condition, frozenset()):
                _to_win(aims, way, rooms)
            aims.endure |= any(isinstance(part, TurnIs) for part in _sufficient(condition))
        elif any(isinstance(effect, words.Lose) for effect in trigger.effects):
            for part in _sufficient(condition):
                _to_avoid(aims, part, trigger.when)
    return aims
