"""What an edit did to the objectives, in the words on their cards."""

from difflib import SequenceMatcher
from typing import NamedTuple

from engine.core.briefing import words_of
from engine.core.fields import walk
from engine.core.model import Model, Scenario
from engine.core.stages import mission_of


class _Card(NamedTuple):
    kind: str  # a trigger's name or a template's label, which no move or rename on the map changes
    words: str
    size: int  # how many conditions, effects and places it has


def _size(part: Model) -> int:
    return sum(len(value) for _, inner in walk(part) for _, value in inner if isinstance(value, tuple))


def _cards(scenario: Scenario) -> list[_Card]:
    mission = mission_of(scenario)
    templates = (*(step for stage in mission.stages for step in stage.steps), *mission.throughout)
    return [
        *(_Card(each.name, each.name, _size(each)) for each in mission.objectives),
        *(_Card(each.label, words_of(scenario, each), _size(each)) for each in templates),
    ]


def lost_and_come(before: Scenario, after: Scenario) -> tuple[list[str], list[str]]:
    """A card that reads differently now is taken for the most similar one of its kind."""
    old, changed = _cards(before), []
    for card in _cards(after):
        if card in old:
            old.remove(card)
        else:
            changed.append(card)
    cut, come = [], []
    for card in changed:
        if alike := [each for each in old if each.kind == card.kind]:
            was = max(alike, key=lambda each: SequenceMatcher(None, each.words, card.words).ratio())
            old.remove(was)
            cut += [f"part of “{was.words}”"] * (card.size < was.size)
        else:
            come.append(f"“{card.words}”")
    return [*(f"“{card.words}”" for card in old), *cut], come
