"""Nobody is in two places at once, and neither is a named counter."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Fluent, at_least, at_most
from engine.intruder.bots.goals.facts import NamedFact, PersonFact
from engine.intruder.bots.goals.places import CrewIn
from engine.intruder.bots.goals.tallies import CrewAboard
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules import terms
from engine.intruder.rules.conditions import ESCAPED, RESCUED, STOWED, NamedIs, PersonIs
from engine.intruder.rules.terms import ABOARD, NOWHERE, THE_DRAWN
from engine.intruder.rules.triggers import has_role

# By `NAMED_STATES`.
_FATES: Final[list[set[int]]] = [
    {terms.AT_LARGE},
    {terms.AT_LARGE},
    {terms.STOWED},
    {terms.CARRIED_OFF},
    {terms.STOWED, terms.CARRIED_OFF},
    {terms.GONE},
]


def _rooms_differ(one: i64, other: i64) -> bool:
    return one != other and one != NOWHERE and other != NOWHERE


def _named_clash(one: NamedIs, other: NamedIs) -> bool:
    fates_differ = _FATES[one.wanted].isdisjoint(_FATES[other.wanted])
    return one.name == other.name and (fates_differ or _rooms_differ(one.room, other.room))


def _is_a_rescue(one: NamedIs, other: NamedIs) -> bool:
    return one.name == other.name and one.wanted in (STOWED, ESCAPED) and other.wanted == RESCUED


def _people_clash(one: PersonIs, other: PersonIs) -> bool:
    """Whether no one person could fit both."""
    company_differs = one.least > other.most or other.least > one.most
    return one.status != other.status or company_differs or _rooms_differ(one.room, other.room)


def _counted_by(ship: ShipKnowledge, fluent: Fluent) -> list[PersonIs]:
    """It is the number of these that hold. Empty if it does not count the crew."""
    if isinstance(fluent, PersonFact):
        return [] if fluent.test.person == THE_DRAWN else [fluent.test]
    if isinstance(fluent, (CrewIn, CrewAboard)):
        people = [member.number for member in ship.start.crew if has_role(member, fluent.role)]
        return [PersonIs(person, ABOARD, fluent.room, 0, len(ship.start.crew)) for person in people]
    return []


def ruled_out(ship: ShipKnowledge, atom: Atom, others: list[Fluent]) -> list[Atom]:
    """The bounds that an atom's floor sets on other fluents."""
    fluent = atom.fluent
    if atom.low <= 0:
        return []
    if isinstance(fluent, NamedFact):
        named = [each for each in others if isinstance(each, NamedFact)]
        rescues = [at_least(each, 1) for each in named if _is_a_rescue(fluent.test, each.test)]
        return rescues + [at_most(each, 0) for each in named if _named_clash(fluent.test, each.test)]
    own = {int(test.person): test for test in _counted_by(ship, fluent)}
    ceilings: list[Atom] = []
    for other in others if own else []:
        theirs = _counted_by(ship, other)
        torn = [test for test in theirs if int(test.person) in own and _people_clash(own[test.person], test)]
        taken: i64 = atom.low - (len(own) - len(torn))  # of those who could count for either, but not for both
        if torn and taken > 0:
            ceilings.append(at_most(other, len(theirs) - taken))
    return ceilings
