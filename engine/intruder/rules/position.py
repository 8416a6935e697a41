"""All that lies open on the table, and what the crew can work out from it. No secret can be reached from here."""

from typing import Final, final

from librt.vecs import append, remove, vec
from mypy_extensions import i64

from engine.intruder.rules.kinds import Profile, Traits, has_bit
from engine.intruder.rules.tables import Stage, Tables
from engine.intruder.rules.terms import (
    ABOARD,
    COUNTER_MOVEMENT,
    IMPROVISED,
    INTRUDER,
    ITEM_KINDS,
    MOST_ITEMS,
    NO_NAME,
    NO_ONE,
    NOWHERE,
    OFF,
    UNKNOWN,
)

NO_STACK: Final[i64] = -1
_COUNT_BITS: Final[i64] = 7
_COUNT_MASK: Final[i64] = 127
_ONE: Final[i64] = 1
_NO_TRAITS: Final = Traits()


@final
class Member:
    """One of the crew. `number` is his place in the roster."""

    def __init__(self, number: i64, profile: Profile, room: i64) -> None:
        self.number = number
        self.profile = profile
        self.role = profile.role
        self.room = room
        self.status: i64 = ABOARD
        self.points: i64 = 0
        self.acted = False
        self.has_boarded = False
        self.has_prodded = False  # ever: until then no move of his can set an Intruder free
        # How many he holds of each published item, packed into one number so that a clone allocates nothing for it.
        self.load: i64 = 0
        # The scenario's own items that he holds. Clones share it, so it is replaced and never changed.
        self.own_items = vec[i64]()
        self.small: i64 = 0
        self.large: i64 = 0

    def count(self, item: i64) -> i64:
        if item < ITEM_KINDS:
            return (self.load >> (item * _COUNT_BITS)) & _COUNT_MASK
        found: i64 = 0
        for held in self.own_items:
            found += 1 if held == item else 0
        return found

    def holds(self, item: i64) -> bool:
        return self.count(item) > 0

    def wields(self, item: i64) -> bool:
        """Whether he holds it, and may use it (I25)."""
        return item == IMPROVISED or (self.holds(item) and self.profile.may_use(item))

    def gain(self, item: i64, amount: i64) -> None:
        """`amount` is 1 or -1."""
        if item < ITEM_KINDS:
            self.load += amount * (_ONE << (item * _COUNT_BITS))
        else:
            self.own_items = append(self.own_items[:], item) if amount > 0 else remove(self.own_items[:], item)
        if self.profile.items[item].is_large:
            self.large += amount
        else:
            self.small += amount

    def lose(self, item: i64) -> None:
        self.gain(item, -1)

    def clone(self) -> "Member":
        twin = Member(self.number, self.profile, self.room)
        twin.status = self.status
        twin.points = self.points
        twin.acted = self.acted
        twin.has_boarded = self.has_boarded
        twin.has_prodded = self.has_prodded
        twin.load = self.load
        twin.own_items = self.own_items
        twin.small = self.small
        twin.large = self.large
        return twin


@final
class Counter:
    """`k1` has the number 1. Its `kind` is what the crew know it to be; while that is `UNKNOWN`, its `stack` names the
    counters with which it was shuffled."""

    def __init__(self, number: i64, room: i64) -> None:
        self.number = number
        self.room = room
        self.kind: i64 = UNKNOWN
        self.stack: i64 = NO_STACK
        self.face_up = False
        self.asleep = False
        self.caged = False
        self.prodder: i64 = NO_ONE
        self.name: i64 = NO_NAME  # as far as the crew know
        self.wounds: i64 = 0
        self.has_fought = False  # in this interaction

    def shows(self, kind: i64) -> bool:
        return self.face_up and self.kind == kind

    def is_controlled(self) -> bool:
        """I9"""
        return self.asleep or self.caged or self.prodder != NO_ONE

    def clone(self) -> "Counter":
        twin = Counter(self.number, self.room)
        twin.kind = self.kind
        twin.stack = self.stack
        twin.face_up = self.face_up
        twin.asleep = self.asleep
        twin.caged = self.caged
        twin.prodder = self.prodder
        twin.name = self.name
        twin.wounds = self.wounds
        twin.has_fought = self.has_fought
        return twin


@final
class Tag:
    """Marks one item, which has a `holder` or lies in a `room`. It is never changed. See `belongings`."""

    def __init__(self, holder: i64, room: i64, item: i64, spent: i64, name: i64) -> None:
        self.holder = holder
        self.room = room
        self.item = item
        self.spent = spent
        self.name = name


_NO_TAGS: Final[list[Tag]] = []


def placed(room: i64, item: i64) -> i64:
    """An item in a room, as one number."""
    return room * MOST_ITEMS + item


def room_of(placed_item: i64) -> i64:
    return placed_item // MOST_ITEMS


def item_of(placed_item: i64) -> i64:
    return placed_item % MOST_ITEMS


@final
class Position:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.numbers = tables.numbers
        self.phase: i64 = COUNTER_MOVEMENT

        self.crew: list[Member] = []
        # How many of the crew are in each room.
        self.crowd = vec[i64]()
        self.deaths: i64 = 0
        self.escaped: i64 = 0

        # On the map, in the order of their ids.
        self.counters: list[Counter] = []
        self.next_number: i64 = 1
        self.box: i64 = 0
        self.inventoried: i64 = 0
        self.inventoried_animals: i64 = 0
        # For each stack, how many of its counters are still unseen, and how many of those are Intruders.
        self.stack_sizes = vec[i64]()
        self.stack_intruders = vec[i64]()

        self.stage: i64 = 1
        self.powers: i64 = 0
        self.unknown_powers: i64 = 0
        # How many cards of each power are left.
        self.deck = vec[i64]()
        self.intruders: i64 = 0
        self.killed: i64 = 0
        self.frozen: i64 = 0
        self.stowed: i64 = 0

        # Both hold `placed` numbers: one for each item, and one for each turn of work.
        self.lying = vec[i64]()
        self.work = vec[i64]()
        self.built = vec[i64]()
        self.unlocked = vec[i64]()
        self.launched = vec[i64]()
        self.countdown: i64 = OFF
        self.disarmed = False
        self.ship_lost = False
        self.stowaway = False

        # How far the interaction has come (I15): the room, the last Intruder met there, and whom that one attacks.
        self.meeting_room: i64 = NOWHERE
        self.met: i64 = 0
        self.victim: i64 = NO_ONE
        self.first_newcomer: i64 = 0
        self.shaken = False
        # What that Intruder has left of its extra attacks, and of this attack's extra victims (I27).
        self.attacks_left: i64 = 0
        self.victims_left: i64 = 0

        self.absent: i64 = 0
        self.extra_score: i64 = 0
        self.unmasked: i64 = NO_ONE
        # These seldom change, so clones share them. Each is replaced, and never changed in place.
        self.traits = _NO_TRAITS  # of all the known powers
        self.tags = _NO_TAGS
        self.links = vec[i64]()  # the state of each
        self.broken = vec[i64]()  # rooms whose lock is broken
        self.fates = vec[i64]()  # by a counter's name
        self.stack_wounds = vec[i64]()  # of the Intruder hidden in each stack, up to the last that has any
        self.struck = vec[i64]()  # the victims of this attack so far
        self.suspects = vec[i64]()  # who may be the secret person, by all that has happened

    def life_stage(self) -> Stage:
        return self.tables.stages[self.stage - 1]

    def has_power(self, power: i64) -> bool:
        return has_bit(self.powers, power)

    def kind_of(self, room: i64) -> i64:
        return self.tables.rooms[room].kind

    def is_locked(self, room: i64) -> bool:
        return self.tables.rooms[room].locks and room not in self.unlocked

    def is_next_to(self, room: i64, other: i64) -> bool:
        """Joined by a door (I1)."""
        return other in self.tables.rooms[room].doors

    def aboard(self) -> i64:
        return len(self.crew) - self.deaths - self.escaped - self.absent

    def set_link(self, link: i64, state: i64) -> None:
        if self.links[link] != state:
            self.links = self.links[:]
            self.links[link] = state

    def set_fate(self, name: i64, fate: i64) -> None:
        if name != NO_NAME:
            self.fates = self.fates[:]
            self.fates[name] = fate

    def wounds_of(self, counter: Counter) -> i64:
        """Those that it has if it is an Intruder."""
        is_hidden = counter.kind == UNKNOWN and counter.stack < len(self.stack_wounds)
        return self.stack_wounds[counter.stack] if is_hidden else counter.wounds

    def counter(self, number: i64) -> Counter:
        for counter in self.counters:
            if counter.number == number:
                return counter
        raise KeyError(number)

    def intruder_chance(self, counter: Counter) -> float:
        """Exact, from all that the crew have seen: every order of a stack's unseen counters is as likely as another."""
        if counter.kind != UNKNOWN:
            return 1.0 if counter.kind == INTRUDER else 0.0
        return float(self.stack_intruders[counter.stack]) / float(self.stack_sizes[counter.stack])

    def score(self) -> i64:
        """I23"""
        numbers = self.numbers
        return (
            self.frozen * numbers.frozen_score
            + self.killed * numbers.killed_score
            + self.stowed * numbers.stowed_score
            + self.deaths * numbers.death_score
            + (numbers.ship_lost_score if self.ship_lost else 0)
            + self.extra_score
        )

    def clone(self) -> "Position":
        twin = Position(self.tables)
        twin.phase = self.phase
        twin.crew = [member.clone() for member in self.crew]
        twin.crowd = self.crowd[:]
        twin.deaths = self.deaths
        twin.escaped = self.escaped
        twin.counters = [counter.clone() for counter in self.counters]
        twin.next_number = self.next_number
        twin.box = self.box
        twin.inventoried = self.inventoried
        twin.inventoried_animals = self.inventoried_animals
        twin.stack_sizes = self.stack_sizes[:]
        twin.stack_intruders = self.stack_intruders[:]
        twin.stage = self.stage
        twin.powers = self.powers
        twin.unknown_powers = self.unknown_powers
        twin.deck = self.deck[:]
        twin.intruders = self.intruders
        twin.killed = self.killed
        twin.frozen = self.frozen
        twin.stowed = self.stowed
        twin.lying = self.lying[:]
        twin.work = self.work[:]
        twin.built = self.built[:]
        twin.unlocked = self.unlocked[:]
        twin.launched = self.launched[:]
        twin.countdown = self.countdown
        twin.disarmed = self.disarmed
        twin.ship_lost = self.ship_lost
        twin.stowaway = self.stowaway
        twin.meeting_room = self.meeting_room
        twin.met = self.met
        twin.victim = self.victim
        twin.first_newcomer = self.first_newcomer
        twin.shaken = self.shaken
        twin.attacks_left = self.attacks_left
        twin.victims_left = self.victims_left
        twin.absent = self.absent
        twin.extra_score = self.extra_score
        twin.unmasked = self.unmasked
        twin.traits = self.traits
        twin.tags = self.tags
        twin.links = self.links
        twin.broken = self.broken
        twin.fates = self.fates
        twin.stack_wounds = self.stack_wounds
        twin.struck = self.struck
        twin.suspects = self.suspects
        return twin
