"""Lifts: every `move-crew` effect, as the routes, the planner and the crew all read it."""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.triggers import UNBOUNDED, AllHold, Rule, Test
from engine.intruder.rules.effects import MoveCrew
from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import ALWAYS, ANY_ROLE, AT_SETUP, NO_ONE, NOWHERE, THE_DRAWN
from engine.intruder.rules.triggers import CrewIn, as_role


@final
class Lift:
    """It takes up to `seats` of a `role` from `start`, which is `NOWHERE` if that is no one room, to `end`.

    One that runs for any rider, again and again, `is_link`. Unless it `is_instant`, he must end a turn in its room.
    """

    def __init__(self, effect: MoveCrew, rule: Rule, moment: i64) -> None:
        chosen = effect.chosen
        self.effect = effect
        self.start = chosen.room
        self.end = effect.room
        self.seats = chosen.count
        self.role = chosen.role if chosen.person in (NO_ONE, THE_DRAWN) else as_role(chosen.person)
        self.is_instant = moment == ALWAYS
        repeats = moment != AT_SETUP and rule.mark < 0 and rule.turn == 0
        takes_anyone = chosen.takes_anyone()
        self.is_link = repeats and takes_anyone and self.start != NOWHERE and _needs_only_a_rider(rule.test, self.start)


def _needs_only_a_rider(test: Test, room: i64) -> bool:
    if isinstance(test, AllHold):
        return all(_needs_only_a_rider(part, room) for part in test.tests)
    return isinstance(test, CrewIn) and (test.room, test.role, test.low, test.high) == (room, ANY_ROLE, 1, UNBOUNDED)


def lifts_of(tables: Tables) -> list[Lift]:
    return [
        Lift(effect, rule, moment)
        for moment, rules in enumerate(tables.triggers.by_moment)
        for rule in rules
        for effect in rule.effects
        if isinstance(effect, MoveCrew)
    ]
