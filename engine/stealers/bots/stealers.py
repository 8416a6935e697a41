"""The standard Stealer player, for one game: the pieces nearest to the Marines go first."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i16, i64

from engine.stealers.bots.desk import NO_MOVE
from engine.stealers.bots.hive import Hive
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.prowl import AIMED_AT, ANY_FACING, SEEN, facing_for, safety_of
from engine.stealers.rules import moves
from engine.stealers.rules.actions import bars_action
from engine.stealers.rules.board import CLOSED_DOOR, FAR, NONE, PIECE
from engine.stealers.rules.combat import facing_towards_attacker
from engine.stealers.rules.conversion import bars_placing
from engine.stealers.rules.mission import ENDLESS, MARINES, Kind
from engine.stealers.rules.moves import action, choice
from engine.stealers.rules.position import TO_ACT, TO_DEFEND, TO_DEPLOY, TO_FACE, TO_PLACE, Piece

_MOST_PLANS: Final[i64] = 4  # for one piece in one phase
_MOST_PIECES: Final[i64] = 3000  # in one phase, since a trigger may bring more after every action
_NUMBER: Final[i64] = (1 << 32) - 1


@final
class StealerPlayer:
    def __init__(self, hive: Hive, mood: Mood) -> None:
        self.hive = hive
        self.position = hive.position
        self.mood = mood
        self.surveyed_in: i64 = NONE  # the turn, or 0 for the set-up
        self.roused_in: i64 = NONE
        self.waiting = vec[i64]()  # pieces yet to act, each with its steps to the Marines in the upper bits
        self.known: i64 = 0  # pieces from this number on are new
        self.handled: i64 = 0
        self.sentries = vec[i64]()
        self.current: Piece | None = None
        self.plans: i64 = 0
        self.marines_then: i64 = NONE  # how many there were when the plan was made
        self.path = vec[i64]()
        self.steps_left: i64 = 0
        self.goal: i64 = NONE  # the best end of the last search, its score, and the facing to attack in from there
        self.score: i64 = 0
        self.strike: i64 = NONE
        self.converts = False

    def choose(self) -> i64:
        hive, position = self.hive, self.position
        decision = position.decision
        if decision == TO_FACE:
            return choice(moves.FACE, self._facing_to_prey(position.pieces[position.subject].square))
        if decision == TO_PLACE:
            return self._place()
        if decision == TO_DEFEND:
            return choice(moves.FACE, facing_towards_attacker(position))
        now = hive.seat.turn() if position.phase > 0 else i64(0)
        if self.surveyed_in != now or decision == TO_DEPLOY:
            self.surveyed_in = NONE if decision == TO_DEPLOY else now
            hive.survey()
        if decision == TO_ACT:
            return self._act()
        return hive.deploy_marine() if decision == TO_DEPLOY else hive.reinforce()

    def _facing_to_prey(self, square: i64) -> i64:
        hive, board = self.hive, self.position.board
        walk = hive.atlas.walk_from(square)
        nearest, least = square, FAR
        for marine in self.position.marines:
            if i64(walk[marine.square]) < least:
                nearest, least = marine.square, i64(walk[marine.square])
        walk = hive.atlas.walk_from(nearest)
        best, least = i64(0), ENDLESS
        for facing in range(i64(4)):
            ahead = i64(walk[board.beside(square, facing * 2)])
            left, right = board.beside(square, (facing * 2 - 1) & 7), board.beside(square, facing * 2 + 1)
            cost = min(ahead * 2, min(i64(walk[left]), i64(walk[right])) * 2 + 1) * 64 + hive.stream.below(64)
            if cost < least:
                best, least = facing, cost
        return best

    def _place(self) -> i64:
        hive, position = self.hive, self.position
        best, least = NONE, ENDLESS
        for direction in range(i64(8)):
            if bars_placing(position, direction) is None:
                square = position.board.beside(position.origin, direction)
                cost = hive.gap(square) * 64 + hive.stream.below(64)
                if cost < least:
                    best, least = square, cost
        return choice(moves.PLACE, best)

    def _enlist(self, piece: Piece) -> None:
        if piece.side == MARINES or piece.finished or (piece.square == NONE and piece.entry == NONE):
            return
        if piece.entry != NONE and (piece.waiting or self.hive.limits.barred_entries[piece.entry]):
            return
        key = self.hive.gap(self.hive.square_of(piece)) * 2 + (1 if piece.entry != NONE else 0)
        self.waiting = append(
            self.waiting, (i64(0) if piece.number == self.position.active else key + 1) << 32 | piece.number
        )

    def _begin_phase(self) -> None:
        hive, position = self.hive, self.position
        self.roused_in = hive.seat.turn()
        hive.rouse(self.mood)
        self.waiting = vec[i64]()
        self.current = None
        self.handled = 0
        self.known = len(position.pieces)
        self.sentries = vec[i64]()
        everyone = position.swarm + position.lurkers
        for piece in everyone:
            self._enlist(piece)
        for _ in range(hive.style.sentries if hive.gate != NONE else i64(0)):
            walk = hive.atlas.walk_from(hive.gate)
            nearest, least = NONE, FAR
            for piece in everyone:
                square = hive.square_of(piece)
                if i64(walk[square]) < least and piece.number not in self.sentries and hive.can_guard_gate(square):
                    nearest, least = piece.number, i64(walk[square])
            self.sentries = append(self.sentries, nearest)

    def _next_piece(self) -> Piece | None:
        pieces = self.position.pieces
        while self.known < len(pieces):
            self._enlist(pieces[self.known])
            self.known += 1
        waiting = self.waiting
        self.handled += 1
        if len(waiting) == 0 or self.handled > _MOST_PIECES:
            return None
        first: i64 = 0
        for index in range(1, len(waiting)):
            if waiting[index] < waiting[first]:
                first = index
        self.waiting, entry = pop(waiting, first)
        return pieces[entry & _NUMBER]

    def _act(self) -> i64:
        if self.roused_in != self.hive.seat.turn():
            self._begin_phase()
        while True:
            piece = self.current
            if piece is None:
                piece = self._next_piece()
                if piece is None:
                    return moves.END
                self.current = piece
                self.plans = 0
                self.marines_then = NONE
            if (piece.square != NONE or piece.entry != NONE) and not piece.finished:
                move = self._next_move(piece)
                if move != NO_MOVE:
                    return move
            self.current = None

    def _allowed(self, piece: Piece, verb: i64, detail: i64) -> i64:
        return (
            action(verb, piece.number, detail)
            if bars_action(self.position, piece, verb, detail, 0) is None
            else NO_MOVE
        )

    def _next_move(self, piece: Piece) -> i64:
        move = self._shoot(piece) if piece.ammo > 0 and piece.square != NONE else NO_MOVE
        while move == NO_MOVE:
            if self.marines_then != len(self.position.marines):
                if self.plans == _MOST_PLANS or (piece.ap == 0 and not piece.is_blip):
                    return NO_MOVE
                self._plan(piece)
            move = self._carry_out(piece)
            if move == NO_MOVE:
                if self.steps_left == 0 and self.strike == NONE and not self.converts:
                    return NO_MOVE
                if piece.is_blip and self.plans > 1:
                    return NO_MOVE
                self.marines_then = NONE  # something has come between
        return move

    def _shoot(self, piece: Piece) -> i64:
        """For a designer's own kinds that carry a weapon."""
        for marine in self.position.marines:
            move = self._allowed(piece, moves.FLAME if piece.kind.weapon.burns else moves.SHOOT, marine.square)
            if move != NO_MOVE:
                return move
        return NO_MOVE

    def _carry_out(self, piece: Piece) -> i64:
        position = self.position
        if self.converts:
            return self._allowed(piece, moves.CONVERT, 0)
        if piece.square == NONE:
            return NO_MOVE if self.goal == NONE else self._allowed(piece, moves.ENTER, 0)
        if self.steps_left > 0 and self.path[self.steps_left - 1] == piece.square:
            self.steps_left -= 1
        if self.steps_left > 0:
            square = self.path[self.steps_left - 1]
            direction = position.board.direction_to(piece.square, square)
            if not piece.is_blip and facing_for(piece.facing, direction) != piece.facing:
                return self._allowed(piece, moves.TURN, facing_for(piece.facing, direction))
            return self._allowed(piece, moves.DOOR if position.holds(square, CLOSED_DOOR) else moves.MOVE, direction)
        if self.strike != NONE:
            if not position.holds(position.board.beside(piece.square, self.strike * 2), PIECE):
                return NO_MOVE
            if self.strike != piece.facing:
                return self._allowed(piece, moves.TURN, self.strike)
            return self._allowed(piece, moves.ATTACK, 0)
        return NO_MOVE

    def _plan(self, piece: Piece) -> None:
        hive, position = self.hive, self.position
        self.plans += 1
        self.marines_then = len(position.marines)
        self.converts = False
        self.steps_left = 0
        self.goal = self.strike = NONE
        start = hive.square_of(piece)
        if piece.square == NONE and (position.shut[piece.entry] or not position.is_clear(start)):
            return
        gap = hive.gap(start)
        way = hive.way_for(start, piece.number in self.sentries and gap > piece.ap)
        lifted = i64(0) if piece.square == NONE else PIECE
        position.cells[start] ^= lifted
        may_convert = piece.is_blip and not piece.has_stepped
        if may_convert and (self.plans > 1 or self._should_convert(piece, start, gap)):
            self.converts = True
        else:
            self._search(piece, piece.kind, start, way, gap)
            held_up = self.goal == NONE or i64(way[self.goal]) + 2 > i64(way[start])
            if may_convert and held_up and hive.charging and i64(way[start]) > 2 and self._meets_sight():
                self.converts = True
        position.cells[start] ^= lifted
        if not self.converts and self.goal != NONE:
            self.path = hive.prowl.path_to(self.goal)
            self.steps_left = len(self.path)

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

    def _search(self, piece: Piece, kind: Kind, start: i64, way: vec[i16], gap: i64) -> None:
        hive, position, style, prowl = self.hive, self.position, self.hive.style, self.hive.prowl
        enters = piece.square == NONE
        points = piece.ap - (position.numbers.enter if enters else i64(0))
        facing = position.mission.entries[piece.entry].inward if enters else piece.facing
        prowl.cp_fear = style.cp_fear
        prowl.explore(position, kind, start, facing, points, enters, hive.links)
        if points < 0 or (enters and kind.is_blip and prowl.watch[start] & 7):
            return
        life = style.life * (2 if hive.kills_count else 1)
        in_arc, in_sight = style.in_arc, style.in_sight
        momentum: i64 = 0  # for each step, even if it dies: those behind gain by the jams that it draws
        if hive.charging:
            care = style.charge_care
            life, in_arc, in_sight = life * care // 100, in_arc * care // 100, in_sight * care // 100
            momentum = style.pace * (style.charge_pace + 50 * self.mood.idle_turns) // 100
        here = i64(way[start])
        self.score = -style.pace if enters else -ENDLESS  # a lurker may stay where it is
        squares, spent, alive, watch = prowl.squares, prowl.spent, prowl.alive, prowl.watch
        for index in range(prowl.count):
            square = squares[index]
            if spent[square] == NONE:
                continue
            score = (here - i64(way[square])) * style.pace + hive.stream.below(style.whim)
            if watch[square] & SEEN:
                score -= in_arc if watch[square] & AIMED_AT else in_sight
            if hive.lore.has_sanctum and hive.lore.sanctum[square]:
                score += style.vital_prey
            score = (score * alive[square] - life * (ONE - alive[square])) >> SHIFT
            score += (here - i64(way[square])) * momentum
            if score > self.score:
                self.goal, self.score = square, score
        if gap <= points + 1 and not kind.is_blip:
            self._weigh_attacks(kind, points, life, way, momentum)

    def _weigh_attacks(self, kind: Kind, points: i64, life: i64, way: vec[i16], momentum: i64) -> None:
        hive, position, style, prowl = self.hive, self.position, self.hive.style, self.hive.prowl
        prowess = hive.lore.prowess[kind.number]
        here = i64(way[prowl.squares[0]])
        for order in hive.orders:
            marine = order.marine
            if marine.square == NONE:
                continue
            for side in range(i64(4)):
                square = position.board.beside(marine.square, side * 2)
                if prowl.spent[square] == NONE:
                    continue
                strike, facing = (side + 2) & 3, prowl.facings[square]
                left, alive = points - prowl.spent[square], prowl.alive[square]
                if facing != strike and facing != ANY_FACING:
                    left -= kind.about_turn if facing == side else kind.turn
                    alive = alive * safety_of(prowl.watch[square]) >> SHIFT
                attacks = left // position.numbers.attack
                if attacks <= 0:
                    continue
                slays = alive * prowess.slays(marine.kind.number, attacks, side == marine.facing) >> SHIFT
                score = (slays * (style.vital_prey if order.vital else style.prey) - life * (ONE - alive)) >> SHIFT
                score += (here - i64(way[square])) * (style.pace * alive >> SHIFT) + hive.stream.below(style.whim)
                score += momentum * points
                if score > self.score:
                    self.goal, self.score, self.strike = square, score, strike
