"""The Stealers' view of a turn: whom to hunt, where to cut the Marines off, and where new blips should come in."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i16, i64

from engine.core.runtime.chance import Stream, derive
from engine.stealers.bots.aims import BURN, ESCAPE
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.orders import RUNNER, Order, Staff, node_of
from engine.stealers.bots.prowl import SEEN
from engine.stealers.bots.restrictions import Restrictions
from engine.stealers.bots.stalk import Stalk
from engine.stealers.bots.style import StealerStyle
from engine.stealers.bots.task_routes import SHORTEST, UNREACHABLE
from engine.stealers.rules import moves
from engine.stealers.rules.blips import blips_to_come, must_wait, why_not_reinforcing
from engine.stealers.rules.board import FAR, NONE, OBSTACLE
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.legal import zone_of
from engine.stealers.rules.moves import choice, deployment
from engine.stealers.rules.position import SET_UP, Piece

_LONGEST_TRAIL: Final[i64] = 80
_TRAILS: Final[i64] = _LONGEST_TRAIL + 1
_PACK_WITHIN: Final[i64] = 10
_FAVOUR: Final[i64] = 10_000


def turn_of(seat: StealersSeat) -> i64:
    """The set-up counts as turn 0."""
    return i64(0) if seat.position.phase == SET_UP else seat.turn()


@final
class Hive:
    def __init__(
        self,
        lore: Lore,
        restrictions: Restrictions,
        stalk: Stalk,
        seat: StealersSeat,
        style: StealerStyle,
        stream: Stream,
    ) -> None:
        self.lore = lore
        self.atlas = lore.atlas
        self.restrictions = restrictions
        self.stalk = stalk
        self.prowl = stalk.prowl
        self.seat = seat
        self.position = seat.position
        self.style = style
        self.stream = stream
        self.links = lore.atlas.links(style.symmetry)
        self.orders: list[Order] = []  # as the Marines would give them
        self.trail = vec[i64]()  # the squares that their chief runner will cross
        self.gate: i64 = NONE  # where a body bars him from his goal
        self.kills_count = False
        self.charging = False
        self.restless = False  # the Marines do not come, so there is no use in lying in wait

    def survey(self) -> None:
        staff = Staff(self.lore, self.seat, SHORTEST, 0)
        staff.make_orders()
        self.orders = staff.orders
        self.kills_count = staff.must_kill()
        self.trail = vec[i64]()
        self.gate = NONE
        chief: Order | None = None
        for order in self.orders:
            under_way = order.role == RUNNER and order.rank > 0 and order.marine.square != NONE
            if under_way and (chief is None or (order.vital and not chief.vital)):
                chief = order
        if chief is None:
            return
        node = node_of(chief.marine)
        while node != NONE and len(self.trail) < _LONGEST_TRAIL:
            square = node >> 2
            if len(self.trail) == 0 or self.trail[len(self.trail) - 1] != square:
                self.trail = append(self.trail, square)
                if self.atlas.narrow[square] and (chief.task.what != BURN or not chief.task.region[square]):
                    self.gate = square
            node = chief.march.onward(node, self.style.symmetry)
        if chief.task.what == ESCAPE or self.gate == NONE:
            self.gate = self.trail[len(self.trail) - 1]

    def do_they_wait(self) -> bool:
        """Whether the Marines need only hold out."""
        return (len(self.trail) == 0 or self.lore.has_sanctum) and not self.kills_count

    def rouse(self, mood: Mood) -> None:
        """They charge through fire when there are enough of them, or when waiting has brought nothing."""
        pack: i64 = 0
        for piece in self.position.swarm:
            if self.gap(piece.square) <= _PACK_WITHIN:
                pack += self.seat.value_of(piece)
        for piece in self.position.lurkers:
            if not piece.waiting and self.gap(self.square_of(piece)) < _PACK_WITHIN:
                pack += self.seat.value_of(piece)
        deaths = self.position.kills * 1000 + len(self.position.marines)
        mark = deaths * _TRAILS + len(self.trail)
        closing = pack == 0 and (len(self.trail) == 0 or mark < mood.mark - 1)
        mood.note(self.seat.turn(), mark, deaths != mood.mark // _TRAILS or closing)
        self.restless = mood.idle_turns > self.style.patience
        they_wait, style = self.do_they_wait(), self.style
        enough = style.rush_pack if they_wait else style.quota_pack if self.kills_count else style.pack
        patience = style.rush_patience if they_wait else style.quota_patience if self.kills_count else style.patience
        if blips_to_come(self.position) == 0:
            patience >>= 1
        late = they_wait and self.lore.aims.deadline - self.seat.turn() < style.last_turns
        self.charging = pack >= enough or mood.idle_turns >= patience or late
        if style.zero_hour > 0:
            self.charging = self.seat.turn() >= style.zero_hour

    def square_of(self, piece: Piece) -> i64:
        return piece.square if piece.square != NONE else self.position.tables.entries[piece.entry].square

    def gap(self, square: i64) -> i64:
        """The steps to the nearest Marine."""
        return self.atlas.steps_to_nearest(square, self.position.marines)

    def nearest_marine(self, square: i64) -> i64:
        """His square, or this one if none can be reached."""
        walk = self.atlas.walk_from(square)
        nearest, least = square, FAR
        for marine in self.position.marines:
            if i64(walk[marine.square]) < least:
                nearest, least = marine.square, i64(walk[marine.square])
        return nearest

    def prey_for(self, square: i64) -> i64:
        """The square of the Marine that a piece there should go for, or `NONE`."""
        walk = self.atlas.walk_from(square)
        prey, least = NONE, FAR - 100
        for order in self.orders:
            if order.marine.square != NONE:
                steps = i64(walk[order.marine.square]) - (self.style.vital_pull if order.vital else i64(0))
                if steps < least:
                    prey, least = order.marine.square, steps
        return prey

    def meeting_point(self, square: i64) -> i64:
        """The first place on the trail that a piece there reaches no later than the Marines, or `NONE`."""
        walk, trail = self.atlas.walk_from(square), self.trail
        for index in range(len(trail)):
            if (i64(walk[trail[index]]) - 6) * self.style.marine_speed <= index * 100:
                return index
        return NONE

    def way_for(self, square: i64, sentry: bool) -> vec[i16]:
        """The steps to where a piece on this square is bound."""
        if self.lore.has_sanctum and i64(self.lore.to_sanctum[square]) < min(self.gap(square) + 8, FAR):
            return self.lore.to_sanctum
        if sentry and not self.restless:
            return self.atlas.walk_from(self.gate)
        meeting = self.meeting_point(square) if self.gap(square) > self.style.cut_off and not self.restless else NONE
        goal = self.trail[meeting] if meeting > 0 else self.prey_for(square)
        return self.atlas.walk_from(square if goal == NONE else goal)

    def can_guard_gate(self, square: i64) -> bool:
        if self.gate == NONE or len(self.trail) < 8:
            return False
        return i64(self.atlas.walk_from(self.gate)[square]) * self.style.marine_speed <= len(self.trail) * 100

    def _entry_cost(self, entry: i64) -> i64:
        position, style = self.position, self.style
        square = position.tables.entries[entry].square
        delay: i64 = 6 if position.phase != SET_UP and must_wait(position, entry) else 0
        meeting = self.meeting_point(square)
        if meeting != NONE:
            cost = (i64(self.atlas.walk_from(square)[self.trail[meeting]]) + delay) * 100
            if meeting > 0 or self.can_guard_gate(square):
                cost -= style.entry_ahead
        else:
            cost = (min(self.gap(square), i64(self.lore.to_sanctum[square])) + delay) * 100
            if len(self.trail) > 0:
                cost += cost >> 1  # they walk away from it
        for lurker in position.lurkers:
            if lurker.entry == entry:
                cost += style.entry_queue
        if position.holds(square, OBSTACLE) or self.prowl.watch_on(position, square) & SEEN:
            cost += style.entry_watched
        if entry == style.favourite_entry:
            cost -= _FAVOUR
        liking = derive(style.leaning, entry) % (style.entry_whim + 1)
        return cost + liking + self.stream.below(style.entry_whim + 1)

    def reinforce(self) -> i64:
        best, least = NONE, UNREACHABLE * 100
        for entry in range(i64(len(self.position.tables.entries))):
            if why_not_reinforcing(self.position, entry) is None:
                cost = UNREACHABLE * 10 if self.restrictions.barred_entries[entry] else self._entry_cost(entry)
                if cost < least:
                    best, least = entry, cost
        return choice(moves.REINFORCE, best)

    def deploy_marine(self) -> i64:
        """Far from his goal, near an entry point, and looking the wrong way."""
        position = self.position
        best, most = NONE, -UNREACHABLE * 10
        for order in self.orders:
            if order.marine.number != position.subject:
                continue
            for square in zone_of(position, order.marine):
                if position.holds(square, OBSTACLE):
                    continue
                walk = self.atlas.walk_from(square)
                nearest: i64 = 40
                for entry in position.tables.entries:
                    nearest = min(nearest, i64(walk[entry.square]))
                for node in range(square * 4, square * 4 + 4):
                    worth = order.march.togo[node] - nearest * 50 + self.stream.below(self.style.whim * 4)
                    if worth > most:
                        best, most = node, worth
        return deployment(best >> 2, best & 3)
