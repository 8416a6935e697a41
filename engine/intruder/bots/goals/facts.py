"""Fluents of what is either so or not: of a person, a named counter, a link, a die, a power or a stowaway."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, Fluent, at_least
from engine.core.goals.runtime.task import Step
from engine.core.runtime.state import NOBODY, State
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.goals.fluent import position_of
from engine.intruder.bots.goals.hunt import Beaten, InSight, LifeStage
from engine.intruder.bots.goals.places import CrewIn, catching_time
from engine.intruder.bots.goals.tallies import Escaped, Stowed
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import conditions as run
from engine.intruder.rules import terms
from engine.intruder.rules.intruders import cards_left
from engine.intruder.rules.terms import CREW_SIDE, NO_ONE, NOWHERE, THE_DRAWN

_BY_CHANCE: Final[i64] = 6 * TURN  # for what nobody can bring about on purpose
_TO_COME_OUT: Final[i64] = 20 * TURN


class Fact(Fluent):
    """1 while `words` is true, as far as the crew know. "Not" goes between their two halves."""

    def __init__(self, key: str, words: tuple[str, str], raised_by: i64, lowered_by: i64) -> None:
        super().__init__(key, 0, 1, raised_by, lowered_by)
        self.words = words
        self.start = 0

    def is_so(self, state: State) -> bool:
        raise NotImplementedError

    def value(self, state: State) -> i64:
        return 1 if self.is_so(state) else 0

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        return _BY_CHANCE

    def clause(self, atom: Atom) -> str:
        return (" " if atom.admits(1) else " not ").join(self.words)


@final
class Luck(Fact):
    """A trigger's die. It will come up sooner or later, so plans take it to hold."""

    def __init__(self, number: i64, faces: i64) -> None:
        super().__init__(f"die {number}", ("a die has", "come up right"), ANYONE, ANYONE)
        self.odds = CERTAIN * faces // terms.FACES

    def is_so(self, state: State) -> bool:
        return True


@final
class KnownPower(Fact):
    def __init__(self, ship: ShipKnowledge, power: i64) -> None:
        rules = ship.tables.powers[power]
        raised_by = ANYONE if ship.start.deck[power] > 0 or rules.from_stage > 0 else NOBODY
        super().__init__(f"power {power}", ("it is", f"known that {rules.words}"), raised_by, NOBODY)
        self.ship = ship
        self.power = power
        self.last_stage = LifeStage(ship).most
        self.start = 1 if ship.start.has_power(power) else 0

    def means(self, state: State, atom: Atom) -> Atom | None:
        """A meeting determines the unknown powers (I15), so they go to an Intruder in sight, or else search for one."""
        position = position_of(state)
        if not atom.has_floor() or position.unknown_powers == 0 or position.deck[self.power] == 0:
            return None
        for counter in position.counters:
            if counter.shows(terms.INTRUDER) and self.ship.is_walkable[counter.room]:
                return at_least(CrewIn(self.ship, counter.room, terms.ANY_ROLE), 1)
        return at_least(InSight(self.ship, NOWHERE, False), 1)

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        """That it is among the cards still to be drawn (I7)."""
        position, stages = position_of(state), self.ship.tables.stages
        if not atom.has_floor() or self.is_so(state) or self.ship.tables.powers[self.power].from_stage > 0:
            return CERTAIN
        to_come: i64 = sum([int(stage.new_powers) for stage in stages[position.stage : self.last_stage]])
        copies = (position.unknown_powers + to_come) * position.deck[self.power]
        return min(CERTAIN, CERTAIN * copies // max(1, cards_left(position)))

    def is_so(self, state: State) -> bool:
        return position_of(state).has_power(self.power)


@final
class StowedAway(Fact):
    def __init__(self) -> None:
        super().__init__("stowaway", ("an Intruder has", "stowed away"), terms.INTRUDER_SIDE, NOBODY)

    def is_so(self, state: State) -> bool:
        return position_of(state).stowaway


@final
class Unmasked(Fact):
    def __init__(self, ship: ShipKnowledge) -> None:
        super().__init__("unmasked", (f"{ship.tables.secret_person} is", "unmasked"), NOBODY, NOBODY)

    def is_so(self, state: State) -> bool:
        return position_of(state).unmasked != NO_ONE


@final
class Suspected(Fact):
    """Plans take every suspect for the secret person: they beware of each, and try each in turn."""

    def __init__(self, ship: ShipKnowledge, person: i64) -> None:
        words = (f"{ship.tables.crew_titles[person]} is", ship.tables.secret_person)
        super().__init__(f"suspect {person}", words, NOBODY, ANYONE)
        self.person = person
        self.start = 1
        self.guess = (ship.tables.crew_titles[person], ship.tables.secret_person)

    def is_so(self, state: State) -> bool:
        return self.person in position_of(state).suspects

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        return NEVER if atom.admits(1) else _BY_CHANCE

    def command(self, side: i64, atom: Atom) -> str:
        return f"find that {self.clause(atom)}"


@final
class Arrived(Fact):
    def __init__(self, ship: ShipKnowledge, person: i64) -> None:
        words = (f"{ship.tables.crew_titles[person]} has", "joined the crew")
        super().__init__(f"arrived {person}", words, NOBODY, NOBODY)
        self.person = person

    def is_so(self, state: State) -> bool:
        return position_of(state).crew[self.person].status != terms.ABSENT


@final
class WayOpen(Fact):
    """A link is not barred."""

    def __init__(self, ship: ShipKnowledge, number: i64) -> None:
        link, rooms = ship.tables.links[number], ship.tables.rooms
        words = (f"the way between {rooms[link.one].title} and {rooms[link.other].title} is", "open")
        super().__init__(f"link {number}", words, NOBODY, NOBODY)
        self.start = i64(link.start != terms.BARRED)
        self.is_gate = True
        self.number = number

    def is_so(self, state: State) -> bool:
        return position_of(state).links[self.number] != terms.BARRED


@final
class InReach(Fact):
    """An Intruder may be where the crew can walk, as the links now are."""

    def __init__(self, ship: ShipKnowledge) -> None:
        super().__init__("in reach", ("an Intruder is", "within the crew’s reach"), ANYONE, ANYONE)
        self.ship = ship

    def is_so(self, state: State) -> bool:
        position = position_of(state)
        routes = self.ship.routes_in(position)
        keys = keys_aboard(position)
        fields = [routes.to(member.room, keys) for member in position.crew if member.status == terms.ABOARD]
        suspects = [counter for counter in position.counters if suspicion(position, counter) > 0]
        return not suspects or any(steps[counter.room] < FAR for steps in fields for counter in suspects)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        """One may come out by a duct, but to open the way is nearly always quicker."""
        has_duct = any(not link.is_door and link.start != terms.BARRED for link in self.ship.tables.links)
        return _TO_COME_OUT if has_duct or self.ship.brought_counters else NEVER

    def command(self, side: i64, atom: Atom) -> str:
        return f"wait until {self.clause(atom)}"


@final
class PersonFact(Fact):
    """What `CrewIn` and `CrewAboard` cannot say: that he is dead or away, or what company he has."""

    def __init__(self, ship: ShipKnowledge, test: run.PersonIs) -> None:
        who = ship.tables.secret_person if test.person == THE_DRAWN else ship.tables.crew_titles[test.person]
        company = run.company_words(test.least, test.most) or "aboard"
        verb, rest = [("is", company), ("is", "dead"), ("has", "got away")][test.status]
        words = (f"{who} {verb}", rest)
        key = f"person {test.person} {test.status} {test.room} {test.least} {test.most}"
        raised_by = CREW_SIDE if test.status == terms.ESCAPED else ANYONE
        super().__init__(key, words, raised_by, ANYONE if test.status == terms.ABOARD else NOBODY)
        self.test = test
        self.who = who
        self.escaped = Escaped(ship)
        if test.status == terms.ESCAPED and self.escaped.most == 0:
            self.most = 0

    def is_so(self, state: State) -> bool:
        position, test = position_of(state), self.test
        if test.person == THE_DRAWN:
            return all(test.fits(position, position.crew[each]) for each in position.suspects)
        return test.fits(position, position.crew[test.person])

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position, test = position_of(state), self.test
        if test.person != THE_DRAWN and position.crew[test.person].status in (terms.DEAD, terms.ESCAPED):
            return NEVER
        return self.escaped.time_to_raise(position, 1) if test.status == terms.ESCAPED else _BY_CHANCE

    def command(self, side: i64, atom: Atom) -> str:
        is_escape = side == CREW_SIDE and atom.admits(1) and self.test.status == terms.ESCAPED
        return f"get {self.who} away in a shuttle" if is_escape else super().command(side, atom)


@final
class NamedFact(Fact):
    def __init__(self, ship: ShipKnowledge, test: run.NamedIs) -> None:
        self.name = ship.tables.names[test.name]
        where = "" if test.room == NOWHERE else f" in {ship.tables.rooms[test.room].title}"
        state = ("found", "caught", "stowed", "got away", "rescued", "gone")[test.wanted]
        words = (f"{self.name} {'has' if test.wanted == run.ESCAPED else 'is'}", state + where)
        is_for_good = test.wanted != run.FOUND and test.wanted != run.CAUGHT
        key = f"named {test.name} {test.wanted} {test.room}"
        super().__init__(key, words, CREW_SIDE, NOBODY if is_for_good else ANYONE)
        self.ship = ship
        self.test = test
        self.escaped = Escaped(ship)
        names = [each.name for each in ship.opening.placings if each.kind == terms.INTRUDER]
        names += [each.name for each in ship.brought_counters if each.kind == terms.INTRUDER]
        self.beaten = Beaten(ship, True, True) if test.wanted == run.GONE and test.name in names else None
        can_be_lost = self.beaten is not None or any(ship.has_switch(room) for room in range(ship.routes.size))
        if test.wanted == run.GONE and not can_be_lost:
            self.most = 0

    def means(self, state: State, atom: Atom) -> Atom | None:
        """To be rid of a named Intruder, they hunt one after another until it was the one."""
        beaten = self.beaten
        return at_least(beaten, beaten.value(state) + 1) if beaten is not None and atom.has_floor() else None

    def is_so(self, state: State) -> bool:
        return self.test.is_so(position_of(state))

    def is_for_lab(self, state: State) -> bool:
        """Whether to stow it, which is safer than taking it away where either will do."""
        wanted = self.test.wanted
        has_choice = wanted == run.RESCUED and int(self.test.name) not in self.ship.flown_names
        return wanted == run.STOWED or (has_choice and self.ship.can_stow(position_of(state)))

    def is_for_shuttle(self, state: State) -> bool:
        return self.test.wanted in (run.ESCAPED, run.RESCUED) and not self.is_for_lab(state)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position, test = position_of(state), self.test
        if position.fates[test.name] not in (terms.AT_LARGE, terms.NOT_YET):
            return NEVER
        if test.wanted == run.GONE or not atom.admits(1):
            return _BY_CHANCE
        is_caught = run.room_of_named(position, test.name, True) != NOWHERE
        time = TURN if is_caught else catching_time(self.ship, position)
        if self.is_for_lab(state):
            return min(NEVER, time + 2 * TURN) if self.ship.can_stow(position) else NEVER
        return min(NEVER, time + self.escaped.time_to_raise(position, 1)) if self.is_for_shuttle(state) else time

    def command(self, side: i64, atom: Atom) -> str:
        if side != CREW_SIDE or not atom.admits(1) or self.test.room != NOWHERE:
            return super().command(side, atom)
        return f"{('find', 'catch', 'stow', 'fly off with', 'rescue', 'get rid of')[self.test.wanted]} {self.name}"


def is_a_guess(step: Step, state: State) -> bool:
    """Whether it takes one of several suspects for the secret person."""
    return len(position_of(state).suspects) > 1 and any(isinstance(atom.fluent, Suspected) for atom in step.atoms)


def is_stowing(atom: Atom, state: State) -> bool:
    """Whether it waits for an animal to be stowed."""
    fluent = atom.fluent
    is_for_lab = isinstance(fluent, Stowed) or (isinstance(fluent, NamedFact) and fluent.is_for_lab(state))
    return is_for_lab and fluent.value(state) < atom.low
