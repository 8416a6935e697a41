"""Intruder's conditions, effects and endings, as the planner wants them."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Change, Fluent, at_least, at_most
from engine.core.goals.runtime.domain import ANY_TIME, SET_UP, TURN_END, TURN_START, Domain, Ending, Victims
from engine.core.runtime.state import DRAW, NOBODY
from engine.core.runtime.triggers import AllHold, EndGame, Quantity, RuleEffect, Test
from engine.intruder.bots.goals.enablers import enablers_of
from engine.intruder.bots.goals.exclusions import can_be_staffed, company_clashes, ruled_out
from engine.intruder.bots.goals.fluent import ShipFluent
from engine.intruder.bots.goals.house import HouseAtoms
from engine.intruder.bots.goals.hunt import Beaten, InSight, IntrudersLeft, LifeStage
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.goals.supplies import (
    AnimalSupply,
    CountdownStarted,
    IntruderSupply,
    ItemSupply,
    WeaponSupply,
    can_harm,
)
from engine.intruder.bots.goals.tallies import Countdown, CrewAboard, Deaths, Escaped, Score, Stowed
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules import triggers as run
from engine.intruder.rules.effects import AddCrew, KillCrew
from engine.intruder.rules.terms import ANIMAL, CREW_SIDE, INTRUDER, INTRUDER_SIDE, NOWHERE, UNKNOWN


@final
class IntruderDomain(Domain):
    def __init__(self, ship: ShipKnowledge) -> None:
        timings: list[int] = [ANY_TIME, SET_UP, TURN_START, TURN_END]
        super().__init__(ship.tables.triggers, timings, ship.tables.turn_limit, DRAW)
        self.ship = ship
        self._read: dict[str, Fluent] = {}  # by the conditions
        self._house = HouseAtoms(ship)
        self.can_keep_calm = ship.numbers.panic and ship.numbers.countdown_stops_panic and len(ship.consoles) > 0
        self.may_spare_escorts = True

    def formula(self, test: Test) -> Test:
        formula = self._formula(test)
        if isinstance(formula, Atom):
            self._read[formula.fluent.key] = formula.fluent
        return formula

    def _formula(self, test: Test) -> Test:
        if not isinstance(test, Quantity):
            return self._house.formula(test)
        if isinstance(test, run.Countdown):  # no comparison holds while it is off
            return Atom(Countdown(self.ship), max(0, test.low), test.high)
        return Atom(self._fluent_of(test), test.low, test.high)

    def _fluent_of(self, test: Quantity) -> ShipFluent:
        ship = self.ship
        if isinstance(test, run.CrewIn):
            return CrewAboard(ship, test.role) if test.room == NOWHERE else CrewIn(ship, test.room, test.role)
        if isinstance(test, run.ItemIn):
            return ItemIn(ship, test.room, test.item)
        if isinstance(test, run.InSight):
            return InSight(ship, test.room, test.controlled)
        if isinstance(test, run.Beaten):
            return Beaten(ship, test.killed, test.frozen)
        if isinstance(test, run.IntrudersLeft):
            return IntrudersLeft(ship)
        if isinstance(test, run.LifeStage):
            return LifeStage(ship)
        if isinstance(test, run.Deaths):
            return Deaths(ship)
        if isinstance(test, run.Escaped):
            return Escaped(ship)
        if isinstance(test, run.Stowed):
            return Stowed(ship)
        assert isinstance(test, run.Score)
        return Score(ship)

    def changes(self, effect: RuleEffect) -> list[Change]:
        if isinstance(effect, run.BringItem):
            return self._item_appears(effect.room, effect.item)
        if isinstance(effect, AddCrew):
            return self._house.changes(effect) + [
                each for item in effect.items for each in self._item_appears(effect.room, item)
            ]
        if isinstance(effect, run.BringCounter):
            return self._counter_appears(effect.room, effect.kind)
        return (
            [Change(CountdownStarted(), 1, False)]
            if isinstance(effect, run.StartCountdown)
            else self._house.changes(effect)
        )

    def _item_appears(self, room: i64, item: i64) -> list[Change]:
        ship = self.ship
        if not ship.is_walkable[room]:
            return [Change(ItemIn(ship, room, item), 1, True), Change(ItemIn(ship, NOWHERE, item), 1, True)]
        changes = [Change(ItemSupply(ship, item), 1, True)]
        if is_animal(item):
            changes.append(Change(AnimalSupply(ship), 1, True))
        if can_harm(ship, item):
            changes.append(Change(WeaponSupply(ship), 1, True))
        return changes

    def _counter_appears(self, room: i64, kind: i64) -> list[Change]:
        ship = self.ship
        if kind == INTRUDER:
            more = [Change(IntruderSupply(ship), 1, True)] if ship.is_in_range[room] else []
            return [Change(IntrudersLeft(ship), 1, True), *more]
        return [Change(AnimalSupply(ship), 1, True)] if kind == ANIMAL or kind == UNKNOWN else []

    def victims(self, effect: RuleEffect) -> list[Victims]:
        return self._house.victims(effect)

    def amounts_to(self, effect: RuleEffect) -> RuleEffect:
        start = self.ship.start
        if isinstance(effect, KillCrew) and start.absent == 0 and effect.chosen.takes_all(len(start.crew)):
            return EndGame(INTRUDER_SIDE, "crew-lost")  # a draw, if some have escaped; never a win
        return effect

    def endings(self) -> list[Ending]:
        """I23. The stowaway is no ending here, but a chance that an escape fails."""
        ship = self.ship
        deaths = Deaths(ship)
        all_gone = AllHold([at_most(CrewAboard(ship, run.ANY_ROLE), 0), at_least(Escaped(ship), 1)])
        endings = [
            Ending("crew-lost", INTRUDER_SIDE, at_least(deaths, deaths.most)),
            *([] if ship.tables.has_stages else [Ending("killed", CREW_SIDE, at_most(IntrudersLeft(ship), 0))]),
            Ending("evacuated", DRAW, all_gone),
        ]
        if ship.starts_countdown:  # so that the crew beware of the trigger that starts it
            explodes = at_least(Countdown(ship), ship.numbers.explodes_at)
            parts: list[Test] = [at_least(CountdownStarted(), 1), explodes, at_most(Escaped(ship), 0)]
            endings.append(Ending("crew-lost", INTRUDER_SIDE, AllHold(parts)))
        return endings

    def precondition(self, atom: Atom) -> Test:
        fluent = atom.fluent
        own = fluent.precondition(atom) if isinstance(fluent, ShipFluent) else AllHold([])
        enablers = enablers_of(self.ship, atom)
        return AllHold([own, *enablers]) if enablers else own

    def implied(self, atom: Atom) -> list[Atom]:
        fluent = atom.fluent
        known = fluent.implied(atom) if isinstance(fluent, ShipFluent) else []
        return known + ruled_out(self.ship, atom, list(self._read.values()))

    def clash(self, atoms: list[Atom]) -> bool:
        return len(atoms) > 1 and (company_clashes(atoms) or not can_be_staffed(atoms, self.ship.start))

    def is_for_good(self, atom: Atom) -> bool:
        fluent = atom.fluent
        if isinstance(fluent, IntrudersLeft):  # it takes one to multiply (I8)
            return atom.high == 0 and not any(effect.kind == INTRUDER for effect in self.ship.brought_counters)
        return fluent.is_played() and fluent.lowered_by == NOBODY and not atom.has_ceiling()
