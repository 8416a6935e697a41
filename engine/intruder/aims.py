"""Reads from a scenario's triggers what the crew's bots should work towards, and what they must avoid."""

from collections.abc import Iterator

from engine.core.objectives import Compared, Condition, TurnIs
from engine.intruder import objectives as words
from engine.intruder.bots.aims import Aims, Post
from engine.intruder.flatten import room_numbers
from engine.intruder.rules import terms
from engine.intruder.rules.triggers import ANY_ROLE
from engine.intruder.scenario import Scenario


def _thresholds(condition: Condition | None, *, alone: bool) -> Iterator[Compared]:
    """The numbers that make a condition hold by rising. With `alone`, only those that need no other part."""
    if isinstance(condition, Compared) and condition.compare != "at-most" and condition.n > 0:
        yield condition
    elif isinstance(condition, words.AnyOf) or (
        isinstance(condition, words.AllOf) and (not alone or len(condition.of) == 1)
    ):
        for part in condition.of:
            yield from _thresholds(part, alone=alone)


def _to_win(aims: Aims, part: Compared, rooms: dict[str, int]) -> None:
    match part:
        case words.IntrudersBeaten(fate="frozen"):
            aims.captures = max(aims.captures, part.n)
        case words.Stowed():
            aims.animals = max(aims.animals, part.n)
        case words.Escaped():
            aims.escape = True
        case words.CrewIn(room=str(room)):
            aims.visits = [
                *aims.visits,
                Post(rooms[room], terms.ROLES.index(part.role) if part.role else ANY_ROLE, part.n),
            ]
        case words.ItemIn(room=str(room)):
            aims.deliveries = [*aims.deliveries, Post(rooms[room], terms.ITEMS.index(part.item), part.n)]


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
    for trigger in scenario.objectives:
        condition = trigger.condition or (TurnIs(n=trigger.turn) if trigger.turn else None)
        if any(isinstance(effect, words.Win) for effect in trigger.effects):
            for part in _thresholds(condition, alone=False):
                _to_win(aims, part, rooms)
            aims.endure |= any(isinstance(part, TurnIs) for part in _thresholds(condition, alone=True))
        elif any(isinstance(effect, words.Lose) for effect in trigger.effects):
            for part in _thresholds(condition, alone=True):
                _to_avoid(aims, part, trigger.when)
    return aims
