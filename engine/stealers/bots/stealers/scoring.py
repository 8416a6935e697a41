"""Scores every square in the reach of one blip or Stealer, and every attack that it could make.

A square counts by the ground gained, its cover against the Marines' next phase, the attack that the piece could make
then, and the chance to get there alive.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.armoury import despite_psi
from engine.stealers.bots.board_copy import NO_STOPPING, pieces_in
from engine.stealers.bots.geometry import LINK_SLOTS, NO_LINK, link_end
from engine.stealers.bots.obstacles import can_work_doors
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.routes import AP, UNREACHABLE
from engine.stealers.bots.stealers.exposure import AIMED_AT, BESIDE_MARINE, NEAR, SEEN, safety_of
from engine.stealers.bots.stealers.shortlist import (
    ATTACKS_FLANK,
    ATTACKS_FRONT,
    CONVERTS,
    STAYS,
    WRECKS,
    Option,
    sort_of_move,
)
from engine.stealers.bots.stealers.swarm import BY_TRAIL, GATE, MEETING_POINT, ON_TRAIL, Swarm
from engine.stealers.bots.stealers.wrecking import wrecks_for
from engine.stealers.bots.tasks import BURN, STRIKE, is_among
from engine.stealers.bots.traffic import room_left
from engine.stealers.rules.board import CLOSED_DOOR, FIRE, NONE, OBSTACLE, PIECE
from engine.stealers.rules.directions import EVERY_FACING, FACINGS, opposite, with_facing
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import sees
from engine.stealers.rules.tables import ENDLESS, Kind

_DECISIVE: Final[i64] = 1 << 24  # outweighs all else about a move
_ALONE_PACE: Final[i64] = 1000
_FLIGHT_PACE: Final[i64] = 200
_AMBUSH_WITHIN: Final[i64] = 4  # steps from where a runner is heading
_MOST_FOLLOWERS: Final[i64] = 6
_BUNCHED_WITHIN: Final[i64] = 9


@final
class Scoring:
    """Call `prepare` for each piece, and then `search`, which fills the shortlist."""

    def __init__(self, swarm: Swarm) -> None:
        self.swarm: Final = swarm
        self.position: Final = swarm.position
        self.reach: Final = swarm.tools.reach
        self.shortlist: Final = swarm.tools.shortlist
        # Of the piece in hand.
        self.cells = vec[i64]()
        self.order: Order | None = None  # if it has a place to go to
        self.start: i64 = NONE
        self.count: i64 = 1  # the Stealers in it
        self.is_vital = False  # the plan hangs on it
        self.flight = vec[i64]()  # if it flees, the field that it follows
        self.life: i64 = 0
        self.care: i64 = 0  # percent: how much cover counts
        self.pace: i64 = 0
        self.momentum: i64 = 0  # for each step, even if it dies: those behind gain by the jams that it draws
        self.post = vec[i16]()  # the walk to where it would cut the Marines off; empty if it would not
        self.post_pace: i64 = 0
        self.heading = vec[i16]()  # the walk to where they will be next

    def prepare(self, piece: Piece) -> None:
        swarm, weights = self.swarm, self.swarm.weights
        order = swarm.order_of(piece)
        self.start, self.cells = swarm.geometry.square_near(piece), swarm.cells_for(piece, order)
        has_errand = order is not None and (order.role == RUNNER or order.siding != NONE)
        self.order = order if has_errand else None
        self.count = swarm.seat.value_of(piece)
        self.life = swarm.by_zeal(weights.life, weights.charge_life)
        self.care = swarm.by_zeal(100, weights.charge_care)
        self.pace = swarm.by_zeal(weights.pace, weights.charge_pace)
        self.momentum = swarm.by_zeal(0, weights.momentum)
        if self.count == 0:
            self.life = self.life * weights.decoy_life // 100
        flees = not has_errand and swarm.must_flee(piece)
        self.flight = swarm.measure_flight() if flees else vec[i64]()
        vital = ONE if flees else swarm.agenda.vital(piece)
        self.is_vital = vital > 0
        if vital > 0:
            self.life += weights.vital_life * vital >> SHIFT
            self.care += weights.vital_life * vital // (weights.life + 1) * 100 >> SHIFT
            self.momentum = 0
        self.post = self.heading = vec[i16]()
        if order is not None and has_errand:
            pace = _ALONE_PACE if swarm.is_alone else max(self.pace, weights.runner_pace)
            self.pace = pace if order.waits_at == NONE else i64(0)
        elif swarm.is_alone:
            self.pace = self.momentum = 0  # it would only be in the way
        elif flees:
            self.pace = _FLIGHT_PACE
        elif vital == 0:
            self._choose_post()

    def _choose_post(self) -> None:
        swarm, weights = self.swarm, self.swarm.weights
        walk = swarm.geometry.walk_from(self.start)
        trail = swarm.forecast.trail_near(walk)
        if trail is None:
            return
        self.heading = swarm.geometry.walk_from(trail.heading)
        meeting = trail.meeting_point(walk, weights.marine_speed)
        if meeting == NONE:
            return
        if swarm.makes_for == GATE:
            self.post, self.post_pace = swarm.geometry.walk_from(trail.gate), weights.gate_pace
            self.pace //= 4
        elif swarm.makes_for == MEETING_POINT and swarm.exposure.gaps[self.start] > weights.cut_off:
            self.post = swarm.geometry.walk_from(trail.squares[min(meeting + weights.lead, len(trail.squares) - 1)])
            self.post_pace = weights.intercept
            self.pace = self.pace * weights.pace_when_intercepting // 100

    def may_wreck(self) -> bool:
        return len(self.swarm.book.barriers) + len(self.swarm.agenda.cargo.targets) > 0

    def room_at(self, square: i64) -> i64:
        """S20: the Stealers that would fit if a blip converted there."""
        links, cells, exposure = self.swarm.links, self.cells, self.swarm.exposure
        room: i64 = 1
        slot = square * LINK_SLOTS
        while links[slot] != NO_LINK and room < self.count:
            beside = link_end(links[slot])
            slot += 1
            if not cells[beside] & (OBSTACLE | FIRE) and not exposure.watch_on(self.position, cells, beside) & SEEN:
                room += 1
        return room

    def search(self, piece: Piece, kind: Kind) -> None:
        """As if the piece were of this kind."""
        swarm, position, reach, start = self.swarm, self.position, self.reach, self.start
        enters = piece.square == NONE
        points = piece.ap - (position.numbers.enter if enters else i64(0))
        facings = with_facing(0, position.tables.entries[piece.entry].inward if enters else piece.facing)
        reach.begin(
            position,
            self.cells,
            start,
            EVERY_FACING if kind.is_blip or (piece.is_blip and not enters) else facings,
            enters,
        )
        shortlist, exposure = self.shortlist, swarm.exposure
        shortlist.clear(CONVERTS)
        shortlist.admit(STAYS, self._worth_lurking() if enters else -ENDLESS, NONE, 0)
        if points < 0 or (enters and kind.is_blip and reach.watch[start] & (SEEN | BESIDE_MARINE)):
            return
        reach.explore(position, self.cells, kind, points, piece.just_turned, swarm.links)
        here = self.togo(start)
        whims = swarm.stream.bits() if here > 0 and self.pace > 0 else i64(0)
        for index in range(reach.count):
            square = reach.squares[index]
            if reach.spent[square] != NONE:
                gain = here - self.togo(square)
                worth = self._ground_gained(square, gain) + self._worth_of(square, kind.is_blip)
                if kind.is_ambush and reach.watch[square] & SEEN:
                    worth += self._worth_showing(square, points - reach.spent[square])
                if reach.before[square] != NONE:
                    worth += (whims >> index % 50) % 8 * swarm.weights.whim // 8 - 1
                survival = reach.survival[square]
                score = self._score(worth, survival, gain)
                sort = sort_of_move(survival, reach.watch[square], exposure.danger[square], exposure.gaps[square])
                sort = STAYS if square == start and not enters else sort
                if score > shortlist.scores[sort]:
                    self._admit(sort, score, square, gain, points)
        if not kind.is_blip:
            if swarm.exposure.gaps[start] <= points + 1:
                self._weigh_attacks(kind, points, here)
            if self.may_wreck():
                self._weigh_wrecking(kind, points, here)
            if not can_work_doors(swarm.geometry, kind):
                self._batter_door(kind)

    def _score(self, worth: i64, survival: i64, gain: i64) -> i64:
        """`worth` is had only by getting there alive."""
        return ((worth * survival - self.life * (ONE - survival)) >> SHIFT) + gain * self.momentum // AP

    def _admit(self, sort: i64, score: i64, square: i64, gain: i64, points: i64) -> Option:
        reach, option = self.reach, self.shortlist.admit(sort, score, square, gain)
        option.spare = points - reach.spent[square]
        option.survival, option.watch = reach.survival[square], reach.watch[square]
        return option

    def togo(self, square: i64) -> i64:
        order = self.order
        if order is None:
            togo = self.flight[square] if len(self.flight) > 0 else self.swarm.approach.togo[square]
            return togo if togo < UNREACHABLE else i64(0)
        if order.siding != NONE:
            return self.swarm.geometry.steps_between(order.siding, square) * AP
        return order.route.from_square(square)

    def _ground_gained(self, square: i64, gain: i64) -> i64:
        worth = gain * self.pace // AP
        if len(self.post) > 0:
            worth += (i64(self.post[self.start]) - i64(self.post[square])) * self.post_pace
        order = self.order
        if (
            order is not None
            and order.siding == NONE
            and order.task.purpose != BURN
            and order.task.purpose != STRIKE
            and order.task.region[square]
        ):
            worth += self.swarm.weights.vital_prey
            if order.shuns != NONE:
                worth += room_left(self.swarm.geometry, order, square) * self.pace // 4
        return worth

    def _worth_lurking(self) -> i64:
        """Nothing can touch a lurker, and it is a step behind the entry square."""
        weights = self.swarm.weights
        if len(self.flight) > 0:
            return _DECISIVE
        worth = self._worth_waiting(self.start, self.swarm.exposure.gaps[self.start] + 1) - self.pace - self.momentum
        return worth + weights.lurk * self.care // 100 if self.order is None else -ENDLESS

    def _worth_waiting(self, square: i64, gap: i64) -> i64:
        """For being unseen, and near enough to attack in the next turn."""
        weights = self.swarm.weights
        worth: i64 = 0
        if gap <= 8:
            worth = (
                weights.wait_at_8
                + (weights.wait_at_5 if gap <= 5 else i64(0))
                + (weights.wait_at_3 if gap <= 3 else i64(0))
            )
        if len(self.heading) > 0 and i64(self.heading[square]) <= _AMBUSH_WITHIN:
            worth += weights.ambush if self.swarm.trails[square] != ON_TRAIL else weights.in_their_path
        return worth

    def _worth_of(self, square: i64, is_blip: bool) -> i64:
        """Of ending its move there."""
        swarm, weights, exposure, watch = self.swarm, self.swarm.weights, self.swarm.exposure, self.reach.watch[square]
        gap, danger = exposure.gaps[square], exposure.danger[square]
        worth = -_DECISIVE if self.cells[square] & NO_STOPPING else i64(0)
        mark = swarm.trails[square]
        if mark == BY_TRAIL:
            worth += weights.by_trail
        elif mark == ON_TRAIL and swarm.geometry.narrow[square]:
            worth += weights.last_roadblock if swarm.forecast.is_last_dash else weights.roadblock
        for prize in swarm.prizes:
            worth += weights.on_prize * prize[square]
        if swarm.geometry.entry_squares[square]:
            worth -= weights.on_entry
        if gap == NEAR and danger == 0:
            return worth
        harm = danger * (weights.blip_exposed if is_blip else weights.exposed) >> SHIFT
        if danger > 0:
            harm += weights.exposed_at_all
        if watch & SEEN:
            harm += weights.in_arc if watch & AIMED_AT else weights.in_sight
        else:
            worth += self._worth_waiting(square, gap)
        if watch & BESIDE_MARINE:
            worth += weights.beside_marine
        section = self.position.board.section_of[square]
        if exposure.under_flame[section]:
            harm += weights.under_flame + weights.bunched * (
                pieces_in(self.position.board, self.cells, section) + (self.count - 1 if is_blip else i64(0))
            )
        if is_blip and self.count > 1 and gap <= _BUNCHED_WITHIN:
            worth -= (self.count - self.room_at(square)) * weights.cramped
        return worth - harm * self.care // 100

    def _weigh_attacks(self, kind: Kind, points: i64, here: i64) -> None:
        swarm, position, weights, reach = self.swarm, self.position, self.swarm.weights, self.reach
        odds = swarm.knowledge.odds[kind.number]
        wave = weights.attack + weights.follower * min(max(swarm.ready - 1, 0), _MOST_FOLLOWERS)
        for marine in position.marines:
            for side in range(FACINGS):
                square, facing = position.board.ahead(marine.square, side), opposite(side)
                if (
                    reach.spent[square] == NONE
                    or (self.cells[square] & NO_STOPPING and not swarm.may_die_for_a_kill())
                    or is_among(marine, swarm.agenda.spared)
                ):
                    continue
                turn, survival = reach.facing_cost(square, facing), reach.survival[square]
                attacks = (points - reach.spent[square] - max(turn, 0)) // position.numbers.attack
                if attacks <= 0:
                    continue
                if turn != NONE:
                    survival = survival * safety_of(reach.watch[square]) >> SHIFT
                is_front = side == marine.facing
                kills = despite_psi(odds.attacks_kill(marine.kind.number, attacks, is_front), marine)
                worth = kills * swarm.victim_worth(marine) >> SHIFT
                worth += weights.breaks_overwatch * i64(marine.overwatch) + weights.spare_ap * (attacks - 1)
                if is_front:
                    worth -= (
                        swarm.knowledge.odds[marine.kind.number].attacks_kill(kind.number, 1, True) * self.life >> SHIFT
                    )
                gain = here - self.togo(square)
                worth += gain * self.pace // AP - (self.life if self.cells[square] & NO_STOPPING else i64(0))
                score = self._score(worth, survival, gain) + wave
                sort = ATTACKS_FRONT if is_front else ATTACKS_FLANK
                if score > self.shortlist.scores[sort]:
                    option = self._admit(sort, score, square, gain, points)
                    option.facing, option.survival, option.kills = facing, survival, kills

    def _worth_showing(self, square: i64, points: i64) -> i64:
        """S43: a real ambush counter attacks with the AP that it has left. A false one draws fire, which may jam."""
        weights = self.swarm.weights
        if self.count > 0:
            return weights.spring if self.swarm.exposure.gaps[square] <= points else i64(0)
        watchers = [
            marine for marine in self.position.marines if marine.overwatch and sees(self.position, marine, square)
        ]
        return weights.decoy_draw * len(watchers) - self.life

    def _weigh_wrecking(self, kind: Kind, points: i64, here: i64) -> None:
        position, reach = self.position, self.reach
        for wreck in wrecks_for(self.swarm, kind):
            for side in range(i64(0) if self.cells[wreck.square] & PIECE else FACINGS):
                square, facing = position.board.ahead(wreck.square, side), opposite(side)
                if reach.spent[square] == NONE or self.cells[square] & NO_STOPPING:
                    continue
                if wreck.toll > 0 and self.togo(square) - self.togo(wreck.square) < wreck.toll:
                    continue  # its way does not lie through there
                spare = points - reach.spent[square] - max(reach.facing_cost(square, facing), 0)
                if spare < position.numbers.attack:
                    continue
                prize = (
                    self.swarm.weights.object_prey if wreck.toll == 0 else max(self.pace, 1) * (wreck.toll + AP) // AP
                )
                gain, survival = here - self.togo(square), reach.survival[square]
                worth = prize * wreck.share_done(spare // max(position.numbers.attack, 1)) >> SHIFT
                worth += self._ground_gained(square, gain) + self._worth_of(square, False) + 1
                score = self._score(worth, survival, gain)
                if score > self.shortlist.scores[WRECKS]:
                    self._admit(WRECKS, score, square, gain, points).facing = facing

    def _batter_door(self, kind: Kind) -> None:
        """One that it cannot work, and that lies on its way from its best square."""
        best = self.shortlist.best()
        option = self.shortlist.options[best]
        if option.square == NONE or option.facing != NONE:
            return
        for facing in range(FACINGS if self.swarm.knowledge.odds[kind.number].breaks_door > 0 else i64(0)):
            door = self.position.board.ahead(option.square, facing)
            if self.cells[door] & CLOSED_DOOR and self.togo(door) < self.togo(option.square):
                option.facing = facing
                self.shortlist.scores[best] += self.pace
