"""What the crew make of the position, and the orders that each has been given this turn."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.intruder.bots.aims import Aims, Task
from engine.intruder.bots.odds import CERTAIN, Odds, as_strength, blend, both, on
from engine.intruder.bots.restrictions import Restrictions
from engine.intruder.bots.routes import FAR, Routes
from engine.intruder.bots.style import Style
from engine.intruder.rules import terms
from engine.intruder.rules.intruders import grows_on
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.terms import ABOARD, CAGE, IMPROVISED, INTRUDER, NOWHERE, PROD, SCIENCE, UNKNOWN

# An errand is an item to take, or one of these.
FREE: Final[i64] = -1
GO: Final[i64] = -2
BUILD_PROD: Final[i64] = -3
BUILD_FLAMETHROWER: Final[i64] = -4

# A sleeping or prodded Intruder cannot strike back, and stays for the next attack.
_HELD_FOR_THE_KILL: Final[i64] = 450
# Even empty hands draw an attack away from those who are armed.
BODY: Final[i64] = 40
# What the cautious will take on, as `risk` counts it, to get one room farther.
_RISK_FOR_A_STEP: Final[i64] = 30
_WEARY: Final[i64] = 10  # idle turns


def suspicion(position: Position, counter: Counter) -> i64:
    """The chance that it is an Intruder."""
    if counter.kind != UNKNOWN:
        return CERTAIN if counter.kind == INTRUDER else 0
    intruders = position.stack_intruders[counter.stack]
    return 0 if intruders == 0 else max(1, CERTAIN * intruders // position.stack_sizes[counter.stack])


@final
class Council:
    def __init__(
        self, position: Position, routes: Routes, aims: Aims, restrictions: Restrictions, style: Style, luck: Stream
    ) -> None:
        self.position = position
        self.routes = routes
        self.aims = aims
        self.restrictions = restrictions
        self.style = style
        self.luck = luck
        self.turn: i64 = 0
        # Turns since the crew last searched a room or carried an Intruder.
        self.idle: i64 = 0
        self.evacuating = False
        # What the objectives ask, if that can still be done.
        self.task: Task | None = None
        self.crew: list[Member] = []

        self.appraised: i64 = -1
        self.now = Odds(position, position.stage)
        self.grown = self.now
        self.adult = self.now
        # By item: see `supply.worths`.
        self.worth = vec[i64]()

        # By crew member.
        self.goals = vec[i64]([NOWHERE] * len(position.crew))
        self.errands = vec[i64]([FREE] * len(position.crew))
        self.keys = vec[i64]([0] * len(position.crew))
        self.strengths = vec[i64]([0] * len(position.crew))
        # The rooms that may hold an Intruder, and for every room how likely that is.
        self.suspects = vec[i64]()
        self.threat = vec[i64]([0] * routes.size)

    def _known(self) -> i64:
        return (self.position.stage << 24) | (self.position.unknown_powers << 8) | self.position.powers

    def is_appraised(self) -> bool:
        return self.appraised == self._known()

    def appraise(self) -> None:
        """Work out the odds again, if the Intruder has changed."""
        position = self.position
        if not self.is_appraised():
            self.appraised = self._known()
            self.now = Odds(position, position.stage)
            self.grown = Odds(position, position.stage + 1)
            stage = max(position.stage + 1, position.numbers.lethal_from_stage)
            while self._is_shy_at(stage):
                stage += 1
            self.adult = self.grown if stage == position.stage + 1 else Odds(position, stage)

    def convene(self, turn: i64) -> None:
        """Begin a turn's planning: nobody has orders."""
        self.turn = turn
        self.appraise()
        self.crew = [member for member in self.position.crew if member.status == ABOARD]
        for member in self.crew:
            self.order(member, member.room, FREE)
        self.take_stock()

    def take_stock(self) -> None:
        position = self.position
        growth = on(grows_on(position))
        for member in self.crew:
            keys: i64 = 1 << member.role
            if position.crowd[member.room] > 1:
                for other in self.crew:
                    if other.room == member.room:
                        keys |= 1 << other.role
            self.keys[member.number] = keys
            chance = blend(self.prowess(member, self.now), self.prowess(member, self.grown), growth)
            self.strengths[member.number] = as_strength(chance) + BODY
        for room in self.suspects:
            self.threat[room] = 0
        self.suspects = vec[i64](capacity=len(position.counters))
        for counter in position.counters:
            chance = suspicion(position, counter)
            if chance > 0:
                if self.threat[counter.room] == 0:
                    self.suspects = append(self.suspects, counter.room)
                self.threat[counter.room] += chance

    def cargo(self, item: i64) -> i64:
        """How many of an item the task wants brought somewhere."""
        wanted: i64 = 0
        task = self.task
        if task is not None:
            for post in task.deliveries:
                wanted += post.count if post.what == item else 0
        return wanted

    def must_spare(self) -> bool:
        """Whether one more kill would lose the game, or leave nothing to capture."""
        position, aims = self.position, self.aims
        return position.killed + 1 >= aims.fatal_kills or 0 < position.intruders <= aims.captures - position.frozen

    def _is_shy_at(self, stage: i64) -> bool:
        """Once it multiplies, each stage waited for is one more Intruder."""
        position = self.position
        is_too_late = position.has_power(terms.MULTIPLIES) and (
            stage == 1 or stage >= position.numbers.lethal_from_stage
        )
        return (self.style.shy >> stage) & 1 != 0 and not is_too_late

    def is_biding_time(self) -> bool:
        if not self._is_shy_at(self.position.stage) or grows_on(self.position) == 0:
            return False
        return self.turns_left() > 2 * (len(self.suspects) + self.position.intruders)

    def is_weary(self) -> bool:
        """They have got nowhere for so long that they drop their errands, and kill what they cannot carry off."""
        return self.idle >= _WEARY

    def wants_calm(self) -> bool:
        """Whether to have the countdown running, only so that the next death starts no panic (I20)."""
        position = self.position
        may_panic = position.numbers.panic and position.deaths + 1 < self.aims.fatal_deaths
        return self.style.keeps_calm and may_panic and not self.restrictions.evacuate and not self.is_biding_time()

    def turns_left(self) -> i64:
        return self.aims.deadline - self.turn + 1

    def may_capture(self) -> bool:
        return not self.restrictions.capture

    def control_worth(self, odds: Odds) -> i64:
        if self.must_spare():
            return CERTAIN
        if odds.lethal:
            return _HELD_FOR_THE_KILL
        return self.style.zeal if self.may_capture() else 0

    def prowess(self, member: Member, odds: Odds) -> i64:
        """The worth of his best action against an Intruder, where a sure kill is 1000."""
        control: i64 = 0
        kill: i64 = 0
        if member.role != SCIENCE:
            kill = odds.kills[IMPROVISED]
        if member.load != 0:
            if member.role != SCIENCE:
                for weapon in range(terms.FLAMETHROWER + 1):
                    if member.holds(weapon):
                        kill = max(kill, odds.kills[weapon])
                        control = max(control, odds.sleeps[weapon])
            if member.holds(PROD) and self.may_capture():
                control = max(control, on(odds.row.prodded_on))
            if member.holds(CAGE) and self.may_capture():
                control = max(control, on(2 * odds.row.caged_awake_on + odds.row.caged_asleep_on) // 3)
        return max(0 if self.must_spare() else kill, both(control, self.control_worth(odds)))

    def order(self, member: Member, goal: i64, errand: i64) -> None:
        self.goals[member.number] = goal
        self.errands[member.number] = errand

    def is_free(self, member: Member) -> bool:
        return self.errands[member.number] == FREE

    def steps(self, member: Member, room: i64) -> i64:
        return self.routes.to(room, self.keys[member.number])[member.room]

    def reaches(self, member: Member, room: i64) -> bool:
        """This turn."""
        return self.steps(member, room) * self.position.numbers.move_cost <= member.points

    def turns_for(self, steps: i64) -> i64:
        pace = self.position.numbers.points // self.position.numbers.move_cost
        return 0 if steps == 0 else FAR if steps >= FAR or pace == 0 else (steps + pace - 1) // pace

    def can_open(self, keys: i64, room: i64) -> bool:
        return not self.position.is_locked(room) or self.routes.rooms[room].keys & keys != 0

    def all_keys(self) -> i64:
        keys: i64 = 0
        for member in self.crew:
            keys |= 1 << member.role
        return keys

    def nearest(self, member: Member, kind: i64) -> i64:
        """The nearest room of a kind that he can get into, or `NOWHERE`."""
        best, least = NOWHERE, FAR
        for room in self.routes.of_kind[kind]:
            steps = self.steps(member, room)
            if steps < least and (steps == 0 or self.can_open(self.keys[member.number], room)):
                best, least = room, steps
        return best

    def head_for(self, member: Member, goal: i64, errand: i64 = GO) -> None:
        """Send him as far towards a room as he gets without stopping where an Intruder may be."""
        room = stop = member.room
        keys = self.keys[member.number]
        least = self.risk(room) if self.style.is_cautious else 0
        for _ in range(member.points // self.position.numbers.move_cost):
            room = self.routes.step(room, goal, keys)
            if room == NOWHERE:
                break
            least += _RISK_FOR_A_STEP
            if self.threat[room] == 0:
                risk = self.risk(room) if self.style.is_cautious else 0
                if risk <= least:
                    stop, least = room, risk
        if self.threat[stop] > 0:
            stop = self.safest_near(member)
        self.order(member, stop, errand if stop == goal else GO)

    def risk(self, room: i64) -> i64:
        """Six times the chance of an Intruder there, now or after the counters have moved."""
        risk = 6 * self.threat[room]
        locks = self.routes.rooms[room].locks
        for suspect in self.suspects:
            source = self.routes.rooms[suspect]
            for face in range(6):
                if source.exits[face] == room and (source.by_duct[face] or not locks):
                    risk += self.threat[suspect]
        return risk

    def safest_near(self, member: Member) -> i64:
        """His own room, or one next to it."""
        best, least = member.room, self.risk(member.room)
        if least > 0:
            for room in self.routes.rooms[member.room].doors:
                risk = self.risk(room)
                if risk < least and self.can_open(self.keys[member.number], room):
                    best, least = room, risk
        return best
