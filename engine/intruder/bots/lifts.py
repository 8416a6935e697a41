"""Triggers that carry whoever is in one room to another, again and again. Routes take them as links."""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.triggers import UNBOUNDED, AllHold, Test
from engine.intruder.rules.effects import MoveCrew
from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import ALWAYS, ANY_ROLE, AT_SETUP, NO_ONE, NOWHERE
from engine.intruder.rules.triggers import CrewIn


@final
class Lift:
    """Unless it `is_instant`, he must end a turn in its room."""

    def __init__(self, effect: MoveCrew, is_instant: bool) -> None:
        self.effect = effect
        self.start = effect.chosen.room
        self.end = effect.room
        self.is_instant = is_instant


def _asks_only_for_a_rider(test: Test, room: i64) -> bool:
    if isinstance(test, AllHold):
        return all(_asks_only_for_a_rider(part, room) for part in test.tests)
    return (
        isinstance(test, CrewIn)
        and test.room == room
        and test.role == ANY_ROLE
        and test.low == 1
        and test.high == UNBOUNDED
    )


def lifts_of(tables: Tables) -> list[Lift]:
    lifts: list[Lift] = []
    for moment, rules in enumerate(tables.triggers.by_moment):
        for rule in rules:
            for effect in rule.effects if moment != AT_SETUP and rule.mark < 0 and rule.turn == 0 else []:
                if isinstance(effect, MoveCrew) and _asks_only_for_a_rider(rule.test, effect.chosen.room):
                    chosen = effect.chosen
                    if (
                        chosen.room != NOWHERE
                        and chosen.person == NO_ONE
                        and chosen.beside == NO_ONE
                        and chosen.role == ANY_ROLE
                    ):
                        lifts.append(Lift(effect, moment == ALWAYS))
    return lifts
