"""Nobody is in two places at once, and neither is a named counter."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Fluent, at_least, at_most
from engine.intruder.bots.abilities import is_at_hand
from engine.intruder.bots.goals.facts import NamedFact, PersonFact
from engine.intruder.bots.goals.places import CrewIn
from engine.intruder.bots.goals.supplies import ItemSupply
from engine.intruder.bots.goals.tallies import CrewAboard, Escaped
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules import terms
from engine.intruder.rules.conditions import CAUGHT, ESCAPED, RESCUED, STOWED, NamedIs, PersonIs
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import ABOARD, ANY_ROLE, NOWHERE, THE_DRAWN
from engine.intruder.rules.triggers import as_role, has_role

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


def _holder(ship: ShipKnowledge, test: NamedIs) -> list[Atom]:
    """With no cage, an animal stays caught only in someone's hands (I12)."""
    if test.wanted != CAUGHT or test.room == NOWHERE:
        return []
    has_cage = any(ItemSupply(ship, item).ever() > 0 for item in (terms.CAGE, terms.CAGED_ANIMAL))
    return [] if has_cage else [at_least(CrewIn(ship, test.room, ANY_ROLE), 1)]


def ruled_out(ship: ShipKnowledge, atom: Atom, others: list[Fluent]) -> list[Atom]:
    """The bounds that an atom's floor sets on other fluents."""
    fluent = atom.fluent
    if atom.low <= 0:
        return []
    if isinstance(fluent, NamedFact):
        named = [each for each in others if isinstance(each, NamedFact)]
        rescues = [at_least(each, 1) for each in named if _is_a_rescue(fluent.test, each.test)]
        return (
            rescues
            + _holder(ship, fluent.test)
            + [at_most(each, 0) for each in named if _named_clash(fluent.test, each.test)]
        )
    own = {int(test.person): test for test in _counted_by(ship, fluent)}
    ceilings: list[Atom] = []
    for other in others if own else []:
        theirs = _counted_by(ship, other)
        torn = [test for test in theirs if int(test.person) in own and _people_clash(own[test.person], test)]
        taken: i64 = atom.low - (len(own) - len(torn))  # of those who could count for either, but not for both
        if torn and taken > 0:
            ceilings.append(at_most(other, len(theirs) - taken))
    return ceilings


def company_clashes(atoms: list[Atom]) -> bool:
    """Whether someone is to be in a room whose crowd is not the company that he is to have."""
    counts = [(atom.fluent, atom) for atom in atoms if isinstance(atom.fluent, CrewIn)]
    for atom in atoms:
        person = atom.fluent
        if isinstance(person, PersonFact) and atom.has_floor() and person.test.person != THE_DRAWN:
            test = person.test
            rooms = [int(each.room) for each, its in counts if each.role == as_role(test.person) and its.has_floor()]
            crowds = [its for each, its in counts if each.role == ANY_ROLE and int(each.room) in rooms]
            if any(crowd.low > test.most + 1 or crowd.high < test.least + 1 for crowd in crowds):
                return True
    return False


def can_be_staffed(atoms: list[Atom], position: Position) -> bool:
    """Whether there are enough of the crew, and of each role, to be in all their rooms, and away, at once."""
    spare = [0] * len(position.tables.role_ids)
    for member in position.crew:
        spare[member.role] += 1 if is_at_hand(member) else 0
    # By room and role: how many are asked for by name, and how many in all.
    named: dict[tuple[int, int], int] = {}
    wanted: dict[tuple[int, int], int] = {}
    anyone: dict[int, int] = {}  # by room: how many more than those of the roles that are asked for
    for atom in [each for each in atoms if each.has_floor()]:
        fluent = atom.fluent
        if isinstance(fluent, Escaped):
            anyone[NOWHERE] = atom.low - position.escaped
        elif isinstance(fluent, CrewIn) and fluent.role == ANY_ROLE:
            anyone[fluent.room] = atom.low
        elif isinstance(fluent, CrewIn):
            person = fluent.role - as_role(0)
            post = int(fluent.room), int(fluent.role if person < 0 else position.crew[person].role)
            named[post] = named.get(post, 0) + (0 if person < 0 else 1)
            wanted[post] = max(wanted.get(post, 0), named[post], int(atom.low))
    for (room, role), amount in wanted.items():
        spare[role] -= amount
        anyone[room] = anyone.get(room, 0) - amount
    return min(spare) >= 0 and sum([max(0, each) for each in anyone.values()]) <= sum(spare)
