"""The house rules' conditions and effects (I24), in the planner's atoms."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Change, at_least
from engine.core.goals.runtime.domain import Victims
from engine.core.runtime.triggers import UNBOUNDED, AllHold, AnyHolds, RuleEffect, Test
from engine.intruder.bots.goals import facts
from engine.intruder.bots.goals.hunt import LifeStage
from engine.intruder.bots.goals.landings import landings_by
from engine.intruder.bots.goals.tallies import Deaths, Score
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules import conditions, effects, terms
from engine.intruder.rules import triggers as run
from engine.intruder.rules.conditions import ANY_NUMBER, PersonIs
from engine.intruder.rules.terms import ABOARD, ANY_ROLE, NOWHERE, THE_DRAWN

# With more, a condition on the secret person would have too many cases to plan for.
_MOST_SUSPECTS: Final = 12


def _crew_in(room: i64, role: i64, least: i64, most: i64) -> Test:
    count = run.CrewIn(room, role)
    count.low, count.high = least, most
    return count


@final
class HouseAtoms:
    def __init__(self, ship: ShipKnowledge) -> None:
        self.ship = ship
        self._dice: i64 = 0

    def formula(self, test: Test) -> Test:
        """It may be in terms of other conditions, which the planner then asks about in turn."""
        if isinstance(test, conditions.Deduction):
            return test.test
        if isinstance(test, PersonIs):
            return self._of_the_drawn(test) if test.person == THE_DRAWN else self._of_person(test)
        if isinstance(test, conditions.NamedIs):
            return at_least(facts.NamedFact(self.ship, test), 1)
        if isinstance(test, conditions.HasPower):
            return at_least(facts.KnownPower(self.ship, test.power), 1)
        if isinstance(test, conditions.DieRoll):
            self._dice += 1
            return at_least(facts.Luck(self._dice, test.needed), 1)
        return at_least(facts.StowedAway() if isinstance(test, conditions.Stowaway) else facts.Unmasked(self.ship), 1)

    def _of_person(self, test: PersonIs) -> Test:
        any_company = test.least == 0 and test.most == ANY_NUMBER
        if test.status != ABOARD or (test.room == NOWHERE and not any_company):
            return at_least(facts.PersonFact(self.ship, test), 1)
        is_there = _crew_in(test.room, run.as_role(test.person), 1, UNBOUNDED)
        most = UNBOUNDED if test.most == ANY_NUMBER else test.most + 1
        return is_there if any_company else AllHold([is_there, _crew_in(test.room, ANY_ROLE, test.least + 1, most)])

    def _of_the_drawn(self, test: PersonIs) -> Test:
        suspects = self.ship.start.suspects
        if len(suspects) > _MOST_SUSPECTS:
            return at_least(facts.PersonFact(self.ship, test), 1)
        cases: list[Test] = []
        for suspect in suspects:
            of_him = PersonIs(suspect, test.status, test.room, test.least, test.most)
            cases.append(AllHold([at_least(facts.Suspected(self.ship, suspect), 1), of_him]))
        return AnyHolds(cases)

    def changes(self, effect: RuleEffect) -> list[Change]:
        ship = self.ship
        if isinstance(effect, effects.SetLinks):
            return [Change(facts.WayOpen(ship, link), i64(effect.to != terms.BARRED), False) for link in effect.links]
        if isinstance(effect, effects.AddCrew):
            return [Change(facts.Arrived(ship, effect.person), 1, False)]
        if isinstance(effect, effects.MoveCrew) and not self.victims(effect):
            return self._landings(effect)
        if isinstance(effect, effects.Unmask):
            return [Change(facts.Unmasked(ship), 1, False)]
        if isinstance(effect, effects.GrantPower):
            return [Change(facts.KnownPower(ship, effect.power), 1, False)]
        if isinstance(effect, effects.Grow):
            return [Change(LifeStage(ship), effect.stages, True)]
        if isinstance(effect, effects.AddScore):
            return [Change(Score(ship), effect.amount, True)]
        return [Change(Deaths(ship), 1, True)] if isinstance(effect, effects.KillCrew) else []

    def victims(self, effect: RuleEffect) -> list[Victims]:
        """Nobody can keep clear of a secret person."""
        is_a_fine = isinstance(effect, effects.AddScore) and effect.amount < 0
        # One that never grows by itself may be meant to, until it can be killed.
        is_harmful = (
            isinstance(effect, effects.Grow) and self.ship.tables.stages[self.ship.start.stage - 1].grows_on > 0
        )
        if is_a_fine or is_harmful or isinstance(effect, effects.GrantPower):
            return [Victims(terms.CREW_SIDE, AllHold([]), False, False)]
        if not isinstance(effect, (effects.KillCrew, effects.MoveCrew)):
            return []
        if any(lift.effect is effect and lift.is_instant for lift in self.ship.routes.lifts):
            return []  # the routes know where it leads
        chosen = effect.chosen
        if THE_DRAWN in (chosen.person, chosen.beside):
            return []
        role = chosen.role if chosen.person == terms.NO_ONE else run.as_role(chosen.person)
        has_place = chosen.room != NOWHERE and chosen.beside == terms.NO_ONE
        is_there = AllHold([]) if chosen.room == NOWHERE else _crew_in(chosen.room, role, 1, UNBOUNDED)
        victims = Victims(terms.CREW_SIDE, is_there, has_place, isinstance(effect, effects.KillCrew))
        victims.are_all = victims.die and chosen.takes_all(len(self.ship.start.crew))
        victims.changes = self._landings(effect)
        return [victims]

    def _landings(self, effect: RuleEffect) -> list[Change]:
        return [each for lift in self.ship.lifts if lift.effect is effect for each in landings_by(self.ship, lift)]
