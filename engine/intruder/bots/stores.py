"""Items that the crew come by through a trigger: it brings them, or opens the way to where they lie."""

from typing import final

from engine.core.runtime.state import State
from engine.core.runtime.triggers import UNBOUNDED, AllHold, Rule, ShowMessage, Test
from engine.intruder.rules.effects import SetLinks
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import BARRED, NOWHERE
from engine.intruder.rules.triggers import BringItem, CrewIn


@final
class Store:
    """A `visit` to a room opens these `links`, or brings `items` once."""

    def __init__(self, rule: Rule, visit: CrewIn, links: list[int], items: list[int]) -> None:
        self.rule = rule
        self.visit = visit
        self.links = links
        self.items = items

    def is_shut(self, state: State, position: Position) -> bool:
        return not self.rule.has_fired(state) and all(position.links[link] == BARRED for link in self.links)


def _visit_in(test: Test) -> CrewIn | None:
    """If all that it asks is that someone be in a room."""
    if isinstance(test, AllHold) and len(test.tests) == 1:
        return _visit_in(test.tests[0])
    if isinstance(test, CrewIn) and test.room != NOWHERE and (test.low, test.high) == (1, UNBOUNDED):
        return test
    return None


def stores_of(rules: list[Rule], barred: list[tuple[int, list[list[int]]]]) -> list[Store]:
    """`barred` has each item with the bars before it. A trigger that does anything else may be a trap."""
    stores: list[Store] = []
    for rule in rules:
        links: list[int] = []
        items: list[int] = []
        visit = _visit_in(rule.test) if rule.turn == 0 else None
        for effect in rule.effects:
            if isinstance(effect, SetLinks) and effect.to != BARRED:
                links += effect.links
            elif isinstance(effect, BringItem) and rule.mark >= 0:
                items.append(effect.item)
            elif not isinstance(effect, ShowMessage):
                visit = None
        behind = [item for item, bars in barred if any(link in any_of for any_of in bars for link in links)]
        if visit is not None and (items or behind):
            stores.append(Store(rule, visit, [] if items else links, items + behind))
    return stores
