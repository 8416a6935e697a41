"""Fluents of rooms: the crew and the items that are in them."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, NEVER, TURN, Atom, at_least
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import AllHold, Test
from engine.intruder.bots.abilities import BUILDS, could_carry
from engine.intruder.bots.goals.fluent import COUNTLESS, ShipFluent, counted, position_of
from engine.intruder.bots.goals.supplies import AnimalSupply, ItemSupply, Supply
from engine.intruder.bots.knowledge import ShipKnowledge, keys_aboard
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import terms
from engine.intruder.rules import triggers as run
from engine.intruder.rules.position import Member, Position, item_of, room_of
from engine.intruder.rules.terms import ABOARD, CREW_SIDE, NOWHERE
from engine.intruder.rules.triggers import ANY_ROLE, as_role, has_role


def crew_words(ship: ShipKnowledge, role: i64) -> str:
    return "of the crew" if role == ANY_ROLE else f"of the {ship.tables.role_titles[role]} crew"


def person_words(ship: ShipKnowledge, role: i64) -> str:
    """Empty unless the role stands for one person."""
    return ship.tables.crew_titles[role - as_role(0)] if role >= as_role(0) else ""


def is_animal(item: i64) -> bool:
    return item == terms.HELD_ANIMAL or item == terms.CAGED_ANIMAL


def _nth_least(times: list[int], rank: i64) -> i64:
    return sorted(times)[rank - 1] if rank <= len(times) else NEVER


def _leg(ship: ShipKnowledge, position: Position, previous: Atom, room: i64) -> i64:
    """The walk from where an earlier step was done, or `NEVER` if that has no place."""
    before = previous.fluent
    if not isinstance(before, ShipFluent) or before.room == NOWHERE or room == NOWHERE:
        return NEVER
    return ship.time_for(ship.steps_between(position, before.room, room))


@final
class CrewIn(ShipFluent):
    def __init__(self, ship: ShipKnowledge, room: i64, role: i64) -> None:
        most = len([member for member in ship.start.crew if has_role(member, role)]) if ship.is_walkable[room] else 0
        super().__init__(ship, run.CrewIn(room, role), f"crew {role} in {room}", most, CREW_SIDE, CREW_SIDE)
        self.room = room
        self.role = role

    def share_of(self, member: Member) -> i64:
        return 1 if has_role(member, self.role) else 0

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        times = [
            int(self.ship.walking_time(position, member, self.room))
            for member in position.crew
            if member.status == ABOARD and member.room != self.room and has_role(member, self.role)
        ]
        for effect in self.ship.newcomers:
            member = position.crew[effect.person]
            if member.status == terms.ABSENT and has_role(member, self.role):
                times.append(self.ship.time_for(self.ship.steps_between(position, effect.room, self.room)))
        return _nth_least(times, amount)

    def time_to_lower(self, position: Position, amount: i64) -> i64:
        return self.ship.time_for(1)

    def is_blocked(self, state: State, atom: Atom) -> bool:
        position = position_of(state)
        routes = self.ship.routes_in(position)
        walkers = [member for member in position.crew if member.status == ABOARD and has_role(member, self.role)]
        keys = keys_aboard(position)
        return len([each for each in walkers if routes.to(each.room, keys)[self.room] < FAR]) < atom.low

    def cost_after(self, state: State, side: i64, atom: Atom, previous: Atom) -> i64:
        """Whoever did the last step walks on, unless there is another who is nearer."""
        position = position_of(state)
        direct = super().cost_after(state, side, atom, previous)
        leg = _leg(self.ship, position, previous, self.room)
        is_left_behind = leg == NEVER and isinstance(previous.fluent, CrewIn) and not self.ship.landings
        if is_left_behind and atom.has_floor() and position.aboard() + position.absent < previous.low + atom.low:
            return NEVER
        if not atom.has_floor() or leg == NEVER or direct == NEVER:
            return direct
        return leg if position.aboard() <= atom.low else min(leg, direct)

    def implied(self, atom: Atom) -> list[Atom]:
        is_narrow = atom.low > 0 and self.role != ANY_ROLE
        return [at_least(CrewIn(self.ship, self.room, ANY_ROLE), atom.low)] if is_narrow else []

    def clause(self, atom: Atom) -> str:
        if person := person_words(self.ship, self.role):
            return f"{person} is {'' if atom.has_floor() else 'not '}{self.where()}"
        amount = "none" if atom.high == 0 else atom.amount()
        return f"{amount} {crew_words(self.ship, self.role)} {'are' if atom.is_plural() else 'is'} {self.where()}"

    def task_for_crew(self, atom: Atom) -> str:
        if person := person_words(self.ship, self.role):
            return f"get {person} {'to' if atom.has_floor() else 'out of'} {self.room_title()}"
        if atom.has_ceiling():
            return (
                f"have {'none' if atom.high == 0 else atom.amount()} {crew_words(self.ship, self.role)} {self.where()}"
            )
        if atom.low == 1 and self.role == ANY_ROLE:
            return f"reach {self.room_title()}"
        return f"get {atom.low} {crew_words(self.ship, self.role)} to {self.room_title()}"


@final
class ItemIn(ShipFluent):
    """In a room that nobody can get into, only triggers change it."""

    def __init__(self, ship: ShipKnowledge, room: i64, item: i64) -> None:
        self.item = item
        self.supply: Supply = AnimalSupply(ship) if is_animal(item) else ItemSupply(ship, item)
        sealed = [room_of(each) for each in ship.opening.items if item_of(each) == item]
        sealed = [each for each in sealed if not ship.is_walkable[each] and (room == NOWHERE or each == room)]
        self.sealed: i64 = len(sealed)
        is_open = room == NOWHERE or ship.is_walkable[room]
        is_brought = any(effect.item == item for effect in ship.brought_items)
        most = COUNTLESS if is_brought else self.sealed + (self.supply.ever() if is_open else 0)
        raised_by = CREW_SIDE if is_open else NOBODY
        lowered_by = ANYONE if is_open or ship.is_in_range[room] else NOBODY
        key = f"{ship.tables.items[item].name} in {room}"
        super().__init__(ship, run.ItemIn(room, item), key, most, raised_by, lowered_by)
        self.room = room
        self.start = self.sealed

    def share_of(self, member: Member) -> i64:
        return member.count(self.item)

    def implied(self, atom: Atom) -> list[Atom]:
        """An animal that is put down is a counter again (I12)."""
        is_in_hand = self.item == terms.HELD_ANIMAL and self.room != NOWHERE and atom.low > 0
        return [at_least(CrewIn(self.ship, self.room, ANY_ROLE), 1)] if is_in_hand else []

    def precondition(self, atom: Atom) -> Test:
        return AllHold([]) if self.raised_by == NOBODY else self.supply.at_least(atom.low - self.sealed)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        needed = atom.low - self.sealed - self._cages_to_empty(position_of(state))
        return super().cost(state, side, atom) if self.supply.may_reach(state, needed) else NEVER

    def _cages_to_empty(self, position: Position) -> i64:
        """Stowing an animal gives its cage back (I17)."""
        if self.item != terms.CAGE or not self.ship.can_stow(position):
            return 0
        return self.ship.stock(position, position.lying, terms.CAGED_ANIMAL)

    def _onward(self, position: Position, room: i64) -> i64:
        """To pick one up there, and bring it here."""
        return self.ship.time_for(
            1 + (0 if self.room == NOWHERE else self.ship.steps_with_lifts(position, room, self.room))
        )

    def _fetching_time(self, position: Position, room: i64) -> i64:
        least = NEVER
        for member in position.crew:
            if member.status == ABOARD and could_carry(position, member, self.item):
                least = min(least, self.ship.walking_time(position, member, room))
        return least + self._onward(position, room)

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        ship, item = self.ship, self.item
        times: list[int] = []
        if self.room != NOWHERE:
            for member in position.crew:
                if member.status == ABOARD and member.room != self.room and member.holds(item):
                    times += [int(ship.walking_time(position, member, self.room))] * member.count(item)
            for lying in position.lying:
                if item_of(lying) == item and room_of(lying) != self.room:
                    times.append(self._fetching_time(position, room_of(lying)))
        for built in range(ship.buildable(position, item)):
            shops = ship.walkable(terms.WORKSHOP)
            work = (built + 1) * ship.numbers.turns_to_build[item] * TURN
            times.append(self.time_to_reach(position, BUILDS, shops) + work + self._onward(position, shops[0]))
        for effect in ship.brought_items:
            if effect.item == item:
                times += [int(min(self._onward(position, effect.room), FAR * TURN))] * amount
        times += [int(2 * TURN)] * self._cages_to_empty(position)
        if is_animal(item):
            times += [int(catching_time(ship, position) + TURN)] * amount
        return _nth_least(times, amount)

    def time_to_lower(self, position: Position, amount: i64) -> i64:
        """Items leave the ship only through an airlock."""
        if self.room != NOWHERE:
            return self._fetching_time(position, self.room) + self.ship.time_for(amount)
        return (2 + amount) * TURN if self.ship.walkable(terms.AIRLOCK) else NEVER

    def clause(self, atom: Atom) -> str:
        name = self.ship.tables.items[self.item].noun
        return f"{counted(atom, f'{name} is', f'{name}s are')} {self.where()}"

    def task_for_crew(self, atom: Atom) -> str:
        if not atom.has_floor():
            return f"see that {self.clause(atom)}"
        what = (
            self.ship.tables.items[self.item].words
            if atom.low == 1
            else f"{atom.low} {self.ship.tables.items[self.item].noun}s"
        )
        return f"get {what}" if self.room == NOWHERE else f"bring {what} to {self.room_title()}"


def catching_time(ship: ShipKnowledge, position: Position) -> i64:
    """To get to an animal, and to roll until it is caught."""
    if ship.numbers.catch_on == 0:
        return NEVER
    least = 3 * TURN  # to turn one up
    for counter in position.counters:
        for member in position.crew:
            if counter.kind == terms.ANIMAL and member.status == ABOARD:
                least = min(least, ship.walking_time(position, member, counter.room))
    return least + terms.FACES * TURN // ship.numbers.catch_on
