"""Conditions on a person, a named counter, a die, a power and a stowaway, as they run (I24)."""

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.state import State
from engine.core.runtime.triggers import AllHold, AnyHolds, Fails, Test
from engine.intruder.rules import house_narration, terms
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import NO_ONE, NOWHERE, THE_DRAWN

ANY_NUMBER: Final[i64] = 1 << 20
# By a person's company: the fewest and the most others who are with him.
COMPANIES: Final = {"any": (0, ANY_NUMBER), "alone": (0, 0), "one-other": (1, 1), "not-alone": (1, ANY_NUMBER)}

FOUND: Final[i64] = 0
CAUGHT: Final[i64] = 1
STOWED: Final[i64] = 2
ESCAPED: Final[i64] = 3
RESCUED: Final[i64] = 4
GONE: Final[i64] = 5
NAMED_STATES: Final = ("found", "caught", "stowed", "escaped", "rescued", "gone")


def company_words(least: i64, most: i64) -> str:
    """For one of the `COMPANIES`. Empty if any will do."""
    if most == ANY_NUMBER:
        return "with others" if least > 0 else ""
    return "alone" if most == 0 else "with just one other"


def parts_of(test: Test) -> list[Test]:
    """The conditions that `all`, `any` and `not` are made of."""
    if isinstance(test, AllHold):
        return [part for each in test.tests for part in parts_of(each)]
    if isinstance(test, AnyHolds):
        return [part for each in test.tests for part in parts_of(each)]
    if isinstance(test, Fails):
        return parts_of(test.test)
    return parts_of(test.test) if isinstance(test, Deduction) else [test]


@final
class PersonIs(Test):
    """He has from `least` to `most` others with him."""

    def __init__(self, person: i64, status: i64, room: i64, least: i64, most: i64) -> None:
        self.person = person
        self.status = status
        self.room = room
        self.least = least
        self.most = most

    def fits(self, position: Position, member: Member) -> bool:
        if member.status != self.status or (self.room != NOWHERE and member.room != self.room):
            return False
        return member.status != terms.ABOARD or self.least <= position.crowd[member.room] - 1 <= self.most

    def holds(self, state: State) -> bool:
        game = cast(GameState, state)
        return self.fits(game.position, game.person(self.person))

    def places(self, state: State) -> list[str]:
        return [] if self.room == NOWHERE else [cast(GameState, state).position.tables.rooms[self.room].name]


@final
class Unmasked(Test):
    def holds(self, state: State) -> bool:
        return cast(GameState, state).position.unmasked != NO_ONE


def room_of_named(position: Position, name: i64, only_caught: bool) -> i64:
    """Where it is caught or face up, or `NOWHERE`."""
    for tag in position.tags:
        if tag.name == name:
            return tag.room if tag.holder == NO_ONE else position.crew[tag.holder].room
    if not only_caught:
        for counter in position.counters:
            if counter.name == name and counter.face_up:
                return counter.room
    return NOWHERE


@final
class NamedIs(Test):
    def __init__(self, name: i64, wanted: i64, room: i64) -> None:
        self.name = name
        self.wanted = wanted
        self.room = room

    def is_so(self, position: Position) -> bool:
        if self.wanted == FOUND or self.wanted == CAUGHT:
            room = room_of_named(position, self.name, self.wanted == CAUGHT)
            return room != NOWHERE and (self.room == NOWHERE or room == self.room)
        fate = position.fates[self.name]
        if self.wanted == GONE:
            return fate == terms.GONE
        return (fate == terms.STOWED and self.wanted != ESCAPED) or (
            fate == terms.CARRIED_OFF and self.wanted != STOWED
        )

    def holds(self, state: State) -> bool:
        return self.is_so(cast(GameState, state).position)

    def places(self, state: State) -> list[str]:
        position = cast(GameState, state).position
        rooms = [room_of_named(position, self.name, False), self.room]
        return [position.tables.rooms[room].name for room in rooms if room != NOWHERE]


@final
class DieRoll(Test):
    def __init__(self, needed: i64) -> None:
        self.needed = needed
        self.rolled: i64 = 0  # set only while a `Deduction` tests it

    def roll(self, state: GameState) -> i64:
        die = state.chance.roll()
        house_narration.event_roll(state, die, self.needed)
        return die

    def holds(self, state: State) -> bool:
        return (self.rolled if self.rolled > 0 else self.roll(cast(GameState, state))) <= self.needed


@final
class HasPower(Test):
    def __init__(self, power: i64) -> None:
        self.power = power

    def holds(self, state: State) -> bool:
        return cast(GameState, state).position.has_power(self.power)


@final
class Stowaway(Test):
    def holds(self, state: State) -> bool:
        return cast(GameState, state).position.stowaway


@final
class Deduction(Test):
    """A trigger's whole condition, where that names the secret person (I32).

    Whether it holds tells something of who he is, so it keeps as suspects only those for whom it would come out the
    same. Its dice are rolled only if some suspect would need them, so that the rolling tells nothing.
    """

    def __init__(self, test: Test) -> None:
        self.test = test
        self.dice = [part for part in parts_of(test) if isinstance(part, DieRoll)]

    def holds(self, state: State) -> bool:
        game = cast(GameState, state)
        position, drawn = game.position, game.secrets.drawn
        if self.dice:
            is_open = self._hangs_on_dice(game)
            for die in self.dice:
                die.rolled = die.roll(game) if is_open else 1
        outcome = self.test.holds(game)
        suspects = vec[i64]()
        for suspect in position.suspects:
            game.secrets.drawn = suspect
            if self.test.holds(game) == outcome:
                suspects = append(suspects, suspect)
        position.suspects, game.secrets.drawn = suspects, drawn
        return outcome

    def _hangs_on_dice(self, game: GameState) -> bool:
        drawn, found = game.secrets.drawn, False
        for suspect in game.position.suspects:
            game.secrets.drawn = suspect
            found = found or _without_dice(self.test, game) == _UNDECIDED
        game.secrets.drawn = drawn
        return found


# Kleene's three-valued logic, in which `all` is the least of its parts and `any` the greatest.
_FALSE: Final[i64] = -1
_UNDECIDED: Final[i64] = 0
_TRUE: Final[i64] = 1


def _without_dice(test: Test, state: State) -> i64:
    if isinstance(test, DieRoll):
        return _UNDECIDED
    if isinstance(test, Fails):
        return -_without_dice(test.test, state)
    if isinstance(test, AllHold):
        return min([_TRUE] + [_without_dice(each, state) for each in test.tests])
    if isinstance(test, AnyHolds):
        return max([_FALSE] + [_without_dice(each, state) for each in test.tests])
    return _TRUE if test.holds(state) else _FALSE


def names_the_drawn(test: Test) -> bool:
    return any(isinstance(part, PersonIs) and part.person == THE_DRAWN for part in parts_of(test))
