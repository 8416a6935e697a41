"""Chooses what one blip or Stealer does in its phase: converts, or goes to a square and perhaps strikes from there."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.cover import Cover
from engine.stealers.bots.hive import Hive
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.prowl import AIMED_AT, ANY_FACING, SEEN, safety_of
from engine.stealers.bots.tactics import Tactics
from engine.stealers.rules.board import FAR, NONE, PIECE
from engine.stealers.rules.position import Piece
from engine.stealers.rules.tables import ENDLESS, Kind

_STALKS_WITHIN: Final[i64] = 6  # steps beyond its reach
_POISED: Final[i64] = 40  # for ending its move with no need to turn before the next


@final
class Pounce(Tactics):
    def __init__(self, hive: Hive, mood: Mood) -> None:
        super().__init__(hive)
        self.mood = mood
        self.cover = Cover(hive)
        # Of the search in hand.
        self.stalks = False
        self.score: i64 = 0
        self.life: i64 = 0
        self.momentum: i64 = 0  # for each step, even if it dies: those behind gain by the jams that it draws

    def _plan_from(self, start: i64, piece: Piece, is_sentry: bool, is_thwarted: bool) -> None:
        hive, position = self.hive, self.position
        gap = hive.gap(start)
        way = hive.way_for(start, is_sentry and gap > piece.ap)
        lifted = i64(0) if piece.square == NONE else PIECE
        position.cells[start] ^= lifted
        if not piece.is_blip or piece.has_stepped:
            self._search(piece, start, way, gap)
        elif is_thwarted:
            self.converts = True
        elif self._should_convert(piece, start, gap):
            self.converts = not self._keeps_pace(piece, start, way, gap)
        else:
            self._search(piece, start, way, gap)
            held_up = self.goal == NONE or i64(way[self.goal]) + 2 > i64(way[start])
            self.converts = held_up and hive.charging and i64(way[start]) > 2 and self._meets_sight()
        position.cells[start] ^= lifted
        if not self.converts and self.goal != NONE:
            self.path = (
                hive.stalk.path_to(self.goal * 4 + self.facing) if self.stalks else hive.prowl.path_to(self.goal)
            )

    def _meets_sight(self) -> bool:
        """Whether the last search came upon a square that a blip may not go to."""
        prowl = self.hive.prowl
        for index in range(prowl.count):
            if prowl.watch[prowl.squares[index]] & 7:
                return True
        return False

    def _should_convert(self, blip: Piece, start: i64, gap: i64) -> bool:
        """In time to attack, or before the Marines come and see it; but not where Stealers would be lost for room."""
        hive, position = self.hive, self.position
        if i64(hive.lore.to_sanctum[start]) <= blip.ap:
            return True
        if gap > hive.style.convert_range:
            return False
        if blip.square == NONE or gap <= 3:
            return True
        room: i64 = 1
        slot = start * 9
        while hive.links[slot] >= 0:
            square = hive.links[slot] >> 3
            slot += 1
            if position.is_clear(square) and hive.prowl.watch_on(position, square) & SEEN == 0:
                room += 1
        return room >= hive.seat.value_of(blip) or (gap <= blip.ap and room > 1)

    def _keeps_pace(self, blip: Piece, start: i64, way: vec[i16], gap: i64) -> bool:
        """Whether it gets as far unseen as its Stealers would. They travel closer together inside it."""
        hive = self.hive
        if hive.style.unveils_within == FAR or min(gap, i64(hive.lore.to_sanctum[start])) <= blip.ap:
            return False
        self._search(blip, start, way, gap)
        if self.goal == NONE or hive.gap(self.goal) <= hive.style.unveils_within:
            return False
        return i64(way[start]) - i64(way[self.goal]) >= self._points_of(blip) - 1

    def _points_of(self, piece: Piece) -> i64:
        return piece.ap - (self.position.numbers.enter if piece.square == NONE else i64(0))

    def _search(self, piece: Piece, start: i64, way: vec[i16], gap: i64) -> None:
        hive, position, style, prowl = self.hive, self.position, self.hive.style, self.hive.prowl
        kind, enters, points = piece.kind, piece.square == NONE, self._points_of(piece)
        facing = position.tables.entries[piece.entry].inward if enters else piece.facing
        prowl.cp_fear = style.cp_fear
        self.stalks = style.stalks and not kind.is_blip and gap <= points + _STALKS_WITHIN
        if self.stalks:
            hive.stalk.explore(position, piece, start * 4 + facing, points, hive.links)
        else:
            prowl.explore(position, kind, start, facing, points, enters, hive.links)
        if points < 0 or (enters and kind.is_blip and prowl.watch[start] & 7):
            return
        care = style.charge_care if hive.charging else i64(100)
        self.life = style.life * (2 if hive.kills_count else 1) * care // 100
        self.momentum = style.pace * (style.charge_pace + 50 * self.mood.idle_turns) // 100 if hive.charging else i64(0)
        self.score = -style.pace if enters else -ENDLESS  # a lurker may stay where it is
        self._weigh_squares(way, care)
        if gap <= points + 1 and not kind.is_blip:
            self._weigh_attacks(kind, points, way)

    def _weigh_squares(self, way: vec[i16], care: i64) -> None:
        hive, style, prowl = self.hive, self.hive.style, self.hive.prowl
        in_arc, in_sight = style.in_arc * care // 100, style.in_sight * care // 100
        squares, spent, alive, watch = prowl.squares, prowl.spent, prowl.alive, prowl.watch
        here = i64(way[squares[0]])
        if style.is_cunning:
            self.cover.survey()
        for index in range(prowl.count):
            square = squares[index]
            if not self.stalks and spent[square] == NONE:
                continue
            steps = here - i64(way[square])
            worth = steps * style.pace + hive.stream.below(style.whim)
            if watch[square] & SEEN:
                worth -= in_arc if watch[square] & AIMED_AT else in_sight
            if hive.lore.has_sanctum and hive.lore.sanctum[square]:
                worth += style.vital_prey
            if style.is_cunning:
                worth += self.cover.worth_of(square, watch[square])
            if self.stalks:
                self._weigh_facings(square, way, worth, steps)
            else:
                self._consider(square, ANY_FACING, worth, alive[square], steps)

    def _weigh_facings(self, square: i64, way: vec[i16], worth: i64, steps: i64) -> None:
        hive, stalk = self.hive, self.hive.stalk
        prey = hive.atlas.walk_from(hive.nearest_marine(square))
        for facing in range(i64(4)):
            if stalk.spent[square * 4 + facing] != NONE:
                ahead = self.position.board.beside(square, facing * 2)
                poise = (_POISED if prey[ahead] < prey[square] else 0) + (
                    _POISED >> 1 if way[ahead] < way[square] else 0
                )
                self._consider(square, facing, worth + poise, stalk.alive[square * 4 + facing], steps)

    def _consider(self, square: i64, facing: i64, worth: i64, alive: i64, steps: i64) -> None:
        score = ((worth * alive - self.life * (ONE - alive)) >> SHIFT) + steps * self.momentum
        if score > self.score:
            self.goal, self.facing, self.score = square, facing, score

    def _arrival(self, kind: Kind, square: i64, strike: i64) -> tuple[i64, i64]:
        """The AP spent to stand there with this facing, or `NONE`, and the chance to do so alive."""
        prowl, stalk = self.hive.prowl, self.hive.stalk
        if self.stalks:
            return stalk.spent[square * 4 + strike], stalk.alive[square * 4 + strike]
        spent, alive, facing = prowl.spent[square], prowl.alive[square], prowl.facings[square]
        if spent == NONE or facing == strike or facing == ANY_FACING:
            return spent, alive
        spent += kind.about_turn if facing == (strike + 2) & 3 else kind.turn
        return spent, alive * safety_of(prowl.watch[square]) >> SHIFT

    def _weigh_attacks(self, kind: Kind, points: i64, way: vec[i16]) -> None:
        hive, position, style = self.hive, self.position, self.hive.style
        prowess = hive.lore.prowess[kind.number]
        here = i64(way[hive.prowl.squares[0]])
        for order in hive.orders:
            marine = order.marine
            if marine.square == NONE:
                continue
            for side in range(i64(4)):
                square, strike = position.board.beside(marine.square, side * 2), (side + 2) & 3
                spent, alive = self._arrival(kind, square, strike)
                attacks = i64(0) if spent == NONE else (points - spent) // position.numbers.attack
                if attacks <= 0:
                    continue
                slays = alive * prowess.slays(marine.kind.number, attacks, side == marine.facing) >> SHIFT
                score = (slays * (style.vital_prey if order.vital else style.prey) - self.life * (ONE - alive)) >> SHIFT
                score += (here - i64(way[square])) * (style.pace * alive >> SHIFT) + hive.stream.below(style.whim)
                score += self.momentum * points
                if score > self.score:
                    self.goal, self.facing, self.score, self.strikes = square, strike, score, True
