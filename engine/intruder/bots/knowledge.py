"""What any player knows of a scenario before it begins. One serves all its bots and games."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, NEVER, TURN
from engine.intruder.bots.abilities import STOWS, anyone_can, is_at_hand, key_of
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.lifts import lifts_of
from engine.intruder.bots.matchups import Matchups
from engine.intruder.bots.routes import FAR, HOPEFUL, NO_TRAPS, Routes, Traps, access_of
from engine.intruder.bots.stores import stores_of
from engine.intruder.rules import terms
from engine.intruder.rules.conditions import ESCAPED, NamedIs, parts_of
from engine.intruder.rules.effects import AddCrew, AddScore, GrantPower, Grow, MoveCrew, SetLinks
from engine.intruder.rules.position import Member, Position, item_of, room_of
from engine.intruder.rules.setting_up import Opening
from engine.intruder.rules.terms import ABOARD, FACES, NOWHERE
from engine.intruder.rules.triggers import BringCounter, BringItem, StartCountdown

_NO_LINK: Final[i64] = -1
_MOST_LAYOUTS: Final = 200
_MOST_BARS: Final = 24  # with more, finding those that matter would take too long


def keys_aboard(position: Position) -> i64:
    keys: i64 = 0
    for member in position.crew:
        if is_at_hand(member):
            keys |= key_of(member)
    return keys


def may_multiply(position: Position) -> bool:
    if position.traits.multiplies:
        return True
    powers = position.tables.powers
    for power in range(len(powers)):
        if powers[power].traits.multiplies and (position.deck[power] > 0 or powers[power].from_stage > 0):
            return True
    return False


def offspring_left(position: Position) -> i64:
    """The most Intruders that multiplying can still add (I8)."""
    so_far = position.intruders + position.killed + position.frozen
    return max(0, position.numbers.most_intruders - so_far) if may_multiply(position) else i64(0)


@final
class ShipKnowledge:
    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.start = opening.position  # the crew, life stage and powers as the game begins; no items or counters
        self.tables = tables = self.start.tables
        self.numbers = tables.numbers
        rules = [rule for of_moment in tables.triggers.by_moment for rule in of_moment]
        effects = [effect for rule in rules for effect in rule.effects]
        openings = [effect for effect in effects if isinstance(effect, SetLinks) and effect.to != terms.BARRED]
        self.most_points: i64 = max([int(member.profile.points) for member in self.start.crew] or [0])
        openable = [link for effect in openings for link in effect.links]
        self._trap_sets = Traps()
        # As the links begin. For a distance during a game, ask `routes_in`.
        self.routes = Routes(tables, self.most_points, openable, self.start.links, self._trap_sets)
        self._layouts: dict[tuple[int, ...], Routes] = {}
        self._last_links, self._last_routes = self.start.links, self.routes
        barrings = [effect for effect in effects if isinstance(effect, SetLinks) and effect.to == terms.BARRED]
        self._barrable = sorted({link for effect in barrings for link in effect.links})
        self.matchups = Matchups()
        self.pace: i64 = self.most_points // self.numbers.move_cost  # rooms a turn
        # Whether counters move by the exit tables alone, which never change.
        changes_moves = any(each.traits.extra_moves + each.traits.breaks_locks_on > 0 for each in tables.powers)
        self.is_stalked = self.numbers.prey != terms.NO_PREY
        self.only_wanders = not (self.is_stalked or changes_moves or tables.has_house_links)

        self.newcomers = [effect for effect in effects if isinstance(effect, AddCrew)]
        self.lifts = lifts_of(tables)
        self.landings = sorted({int(lift.end) for lift in self.lifts})
        self.awards = [(rule, each) for rule in rules for each in rule.effects if isinstance(each, AddScore)]
        # The names of the animals that a stage wants taken away by shuttle.
        self.flown_names = [
            int(part.name)
            for rule in rules
            if not rule.is_written and not rule.fails_a_stage
            for part in parts_of(rule.test)
            if isinstance(part, NamedIs) and part.wanted == ESCAPED
        ]
        self.forces_growth = any(isinstance(effect, Grow) for effect in effects)
        self.grants_multiplying = any(
            isinstance(effect, GrantPower) and tables.powers[effect.power].traits.multiplies for effect in effects
        )
        self.brought_items = [effect for effect in effects if isinstance(effect, BringItem)]
        self.brought_items += [BringItem(effect.room, item) for effect in self.newcomers for item in effect.items]
        self.brought_counters = [effect for effect in effects if isinstance(effect, BringCounter)]
        self.started_countdowns = [effect for effect in effects if isinstance(effect, StartCountdown)]
        self.starts_countdown = len(self.started_countdowns) > 0

        switched = [terms.FREEZER, terms.AIRLOCK, terms.SHUTTLE_ROOM]
        self._switches = vec[bool]([room.kind in switched for room in tables.rooms])

        # Where each face of the die takes a counter while all doors are locked, by room * FACES + face.
        self.wanders = vec[i64]()
        for number, room in enumerate(tables.rooms):
            for face in range(FACES):
                is_barred = tables.rooms[room.exits[face]].locks and not room.by_duct[face]
                self.wanders = append(self.wanders, number if is_barred else room.exits[face])

        # By room: whether the crew can ever get in, and whether a counter there can ever come within their reach.
        self.is_walkable = vec[bool]([False] * len(tables.rooms))
        self.is_in_range = vec[bool]([False] * len(tables.rooms))
        self._starts = [int(member.room) for member in self.start.crew if member.status == ABOARD]
        self._starts += [int(effect.room) for effect in effects if isinstance(effect, (AddCrew, MoveCrew))]
        for start in self._starts:
            self._explore_from(start)
        sources = [int(each.room) for each in opening.placings] + [int(each.room) for each in self.brought_counters]
        if self.numbers.panic and tables.panic_room != NOWHERE and any(self.is_in_range[room] for room in sources):
            self._explore_from(tables.panic_room)
        self.area: i64 = max(1, len([room for room in range(self.routes.size) if self.is_walkable[room]]))
        self.mean_haul = self._mean_steps_to(self.walkable(terms.FREEZER) or self.walkable(terms.AIRLOCK))
        self.consoles = self.walkable(terms.COMMAND_ROOM) + self.walkable(terms.COMPUTER_ROOM)
        bars = {room: self.bars_before(room) for room in {int(room_of(each)) for each in opening.items}}
        self.stores = stores_of(rules, [(int(item_of(each)), bars[room_of(each)]) for each in opening.items])

        # The rooms that walking times go round. A bot sets it while its planner weighs the ways to win.
        self.traps = NO_TRAPS

    def routes_in(self, position: Position) -> Routes:
        if not self.routes.is_plain and position.links != self._last_links:
            self._last_links, self._last_routes = position.links, self._routes_with(position.links)
        return self._last_routes

    def _routes_with(self, links: vec[i64]) -> Routes:
        layout = tuple([int(terms.LOCKED if state == terms.UNLOCKED else state) for state in links])
        if layout not in self._layouts:
            if len(self._layouts) >= _MOST_LAYOUTS:
                self._layouts.clear()
            self._layouts[layout] = Routes(self.tables, self.most_points, self.routes.openable, links, self._trap_sets)
        return self._layouts[layout]

    def _explore_from(self, start: i64) -> None:
        if self.is_walkable[start] and self.routes.is_plain:
            return
        keys = keys_aboard(self.start)
        steps = self.routes.to(start, keys if self.routes.is_plain else keys | HOPEFUL)
        for room in range(self.routes.size):
            if steps[room] < FAR:
                is_open = room == start or self.routes.opens(room, keys | HOPEFUL)
                self.is_walkable[room] = self.is_walkable[room] or is_open
                self.is_in_range[room] = self.is_in_range[room] or is_open or self.has_switch(room)
        has_grown = True
        while has_grown:
            has_grown = False
            for room in range(self.routes.size):
                for other in self._exits(room):
                    if not self.is_in_range[room] and self.is_in_range[other]:
                        self.is_in_range[room] = has_grown = True

    def _mean_steps_to(self, goals: list[int]) -> i64:
        """In thousandths, to the nearest of them from the rooms that the crew can get into. `NEVER` with none."""
        fields = [self.routes.to(goal, keys_aboard(self.start) | HOPEFUL) for goal in goals]
        nearest = [min([int(FAR)] + [int(steps[room]) for steps in fields]) for room in range(self.routes.size)]
        walks = [steps for steps in nearest if steps < FAR]
        return CERTAIN * sum(walks) // len(walks) if walks else NEVER

    def _exits(self, room: i64) -> vec[i64]:
        """A stalker may take any way out."""
        found = self.tables.rooms[room]
        return vec[i64]([passage.to for passage in found.passages]) if self.is_stalked else found.exits

    def _reaches(self, goal: i64, opened: list[int], barred: i64 = _NO_LINK) -> bool:
        """Whether any of the crew can get there, if triggers open just these links, and bar that one."""
        links = vec[i64]([terms.BARRED if link.number == barred else link.start for link in self.tables.links])
        routes, keys = Routes(self.tables, self.most_points, opened, links, Traps()), keys_aboard(self.start) | HOPEFUL
        return any(routes.to(start, keys)[goal] < FAR for start in set(self._starts))

    def bars_before(self, room: i64) -> list[list[int]]:
        """The barred links that triggers must open before anyone gets to a room: one from each list."""
        openable = self.routes.openable
        bars = sorted({link for link in openable if self.tables.links[link].start == terms.BARRED})
        if not bars or len(bars) > _MOST_BARS or self._reaches(room, [each for each in openable if each not in bars]):
            return []
        needed = [[bar] for bar in bars if not self._reaches(room, [each for each in openable if each != bar])]
        return needed or [bars]

    def bridges_to(self, room: i64) -> list[int]:
        """The links without which nobody gets to a room, of those that a trigger may bar."""
        openable, links = self.routes.openable, self._barrable
        if len(links) > _MOST_BARS or not self.is_walkable[room]:
            return []
        return [link for link in links if not self._reaches(room, [each for each in openable if each != link], link)]

    def can_stow(self, position: Position) -> bool:
        """It takes two to cage an animal."""
        has_cage = self.stock(position, position.lying, terms.CAGE) > 0 and position.aboard() > 1
        has_cage = has_cage or self.stock(position, position.lying, terms.CAGED_ANIMAL) > 0
        return has_cage and len(self.walkable(terms.LAB)) > 0 and anyone_can(position, STOWS)

    def has_switch(self, room: i64) -> bool:
        """Whether it can be vented or frozen from next door."""
        return self._switches[room]

    def wanders_into(self) -> set[int]:
        """The rooms in which a counter may ever be, unless it is carried."""
        found = {int(each.room) for each in self.opening.placings} | {int(each.room) for each in self.brought_counters}
        frontier = list(found)
        while frontier:
            room = frontier.pop()
            ahead = self.wanders[room * FACES : (room + 1) * FACES] if self.only_wanders else self._exits(room)
            fresh = {int(other) for other in ahead} - found
            found |= fresh
            frontier += fresh
        return found

    def walkable(self, kind: i64) -> list[int]:
        return [room for room in self.routes.of_kind[kind] if self.is_walkable[room]]

    def turns_for(self, steps: i64) -> i64:
        if steps == 0:
            return 0
        return FAR if steps >= FAR or self.pace == 0 else (steps + self.pace - 1) // self.pace

    def pace_of(self, member: Member) -> i64:
        return max(1, member.profile.points // self.numbers.move_cost)

    def at_pace(self, member: Member, steps: i64) -> i64:
        """The steps that the fastest of the crew would take while he takes these."""
        is_slow = member.profile.points < self.most_points and self.pace > 0
        return steps * self.pace // self.pace_of(member) if is_slow and steps < FAR // 2 else steps

    def steps_between(self, position: Position, start: i64, goal: i64) -> i64:
        """With the keys of all who are aboard, since they can open doors for each other."""
        routes = self.routes_in(position)
        access = access_of(keys_aboard(position), self.traps) | (0 if routes.is_plain else HOPEFUL)
        return routes.to(start, access)[goal] if start == goal or routes.opens(goal, access) else FAR

    def steps_with_lifts(self, position: Position, start: i64, goal: i64) -> i64:
        """The way to a lift's trigger is a step of its own in a plan, so it is not counted."""
        steps = self.steps_between(position, start, goal)
        for landing in self.landings if steps >= FAR else []:
            steps = min(steps, 1 + self.steps_between(position, landing, goal))
        return steps

    def time_for(self, steps: i64) -> i64:
        """In the planner's hundredths of a turn."""
        if steps == 0:
            return 0
        return NEVER if steps >= FAR or self.pace == 0 else steps * TURN // self.pace

    def walking_time(self, position: Position, member: Member, room: i64) -> i64:
        """From the start of this turn's movement."""
        steps = self.steps_with_lifts(position, member.room, room)
        if steps > 0 and position.phase >= terms.CREW_MOVEMENT:
            steps += self.pace_of(member) - member.points // self.numbers.move_cost
        return self.time_for(self.at_pace(member, steps))

    def intruders_in_range(self, position: Position) -> i64:
        """In thousandths, as far as the crew can tell."""
        expected: i64 = 0
        for counter in position.counters:
            if self.is_in_range[counter.room]:
                expected += suspicion(position, counter)
        return expected

    def _has_builder(self, position: Position, item: i64) -> bool:
        for member in position.crew:
            if (
                is_at_hand(member)
                and member.profile.may_build(item)
                and member.profile.points >= self.numbers.build_cost
            ):
                return True
        return False

    def buildable(self, position: Position, item: i64) -> i64:
        """How many more of an item the crew can build."""
        left = self.numbers.most_built[item] - position.built[item]
        if left <= 0 or not self._has_builder(position, item):
            return 0
        for room in self.routes.of_kind[terms.WORKSHOP]:
            if self.is_walkable[room]:
                return left
        return 0

    def stock(self, position: Position, lying: vec[i64], item: i64) -> i64:
        """How many of an item the crew hold, or can fetch from among those `lying`."""
        found: i64 = 0
        for each in lying:
            if item_of(each) == item and self.is_walkable[room_of(each)]:
                found += 1
        for member in position.crew:
            if member.status == ABOARD:
                found += member.count(item)
        return found
