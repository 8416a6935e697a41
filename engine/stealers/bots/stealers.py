"""The standard Stealer player, for one game: the pieces nearest to the Marines go first."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from engine.stealers.bots.desk import NO_MOVE
from engine.stealers.bots.hive import Hive, turn_of
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.prowl import ANY_FACING, facing_for
from engine.stealers.bots.tactics import Tactics
from engine.stealers.rules import moves
from engine.stealers.rules.actions import why_not_action
from engine.stealers.rules.board import CLOSED_DOOR, FAR, NONE, PIECE
from engine.stealers.rules.combat import facing_towards_attacker
from engine.stealers.rules.conversion import why_not_placing
from engine.stealers.rules.moves import action, choice
from engine.stealers.rules.position import TO_ACT, TO_DEFEND, TO_DEPLOY, TO_FACE, TO_PLACE, Piece
from engine.stealers.rules.tables import ENDLESS, MARINES

_MOST_PLANS: Final[i64] = 4  # for one piece in one phase
_MOST_CUNNING_PLANS: Final[i64] = 8
_MOST_PIECES: Final[i64] = 3000  # in one phase, since a trigger may bring more after every action
_NUMBER: Final[i64] = (1 << 32) - 1


@final
class StealerPlayer:
    def __init__(self, hive: Hive, mood: Mood, tactics: Tactics) -> None:
        self.hive = hive
        self.position = hive.position
        self.mood = mood
        self.tactics = tactics
        self.surveyed_in: i64 = NONE  # the turn, or 0 for the set-up
        self.roused_in: i64 = NONE
        self.waiting = vec[i64]()  # pieces yet to act, each with its steps to the Marines in the upper bits
        self.passed_over = vec[i64]()  # those who found nothing to do, and so may still act
        self.may_retry = False  # another has acted since the first of them was passed over
        self.known: i64 = 0  # pieces from this number on are new
        self.handled: i64 = 0
        self.sentries = vec[i64]()
        self.current: Piece | None = None
        self.plans: i64 = 0
        self.planned_for: i64 = NONE  # `_situation` when the plan was made
        self.steps_left: i64 = 0

    def choose(self) -> i64:
        hive, position = self.hive, self.position
        decision = position.decision
        if decision == TO_FACE:
            return choice(moves.FACE, self._facing_to_prey(position.pieces[position.subject].square))
        if decision == TO_PLACE:
            return self._place()
        if decision == TO_DEFEND:
            return choice(moves.FACE, facing_towards_attacker(position))
        now = turn_of(hive.seat)
        if self.surveyed_in != now or decision == TO_DEPLOY:
            self.surveyed_in = NONE if decision == TO_DEPLOY else now
            hive.survey()
        if decision == TO_ACT:
            return self._act()
        return hive.deploy_marine() if decision == TO_DEPLOY else self.tactics.reinforce()

    def _facing_to_prey(self, square: i64) -> i64:
        hive, board = self.hive, self.position.board
        walk = hive.atlas.walk_from(hive.nearest_marine(square))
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
            if why_not_placing(position, direction) is None:
                square = position.board.beside(position.origin, direction)
                cost = hive.gap(square) * 64 + hive.stream.below(64)
                if cost < least:
                    best, least = square, cost
        return choice(moves.PLACE, best)

    def _enlist(self, piece: Piece) -> None:
        if piece.side == MARINES or piece.finished or (piece.square == NONE and piece.entry == NONE):
            return
        if piece.entry != NONE and (piece.waiting or self.hive.restrictions.barred_entries[piece.entry]):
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
        self.passed_over = vec[i64]()
        self.may_retry = False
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
        if len(self.waiting) == 0 and self.may_retry:
            for number in self.passed_over:
                self._enlist(pieces[number])
            self.passed_over = vec[i64]()
            self.may_retry = False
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
                self.planned_for = NONE
            if (piece.square != NONE or piece.entry != NONE) and not piece.finished:
                move = self._next_move(piece)
                if move != NO_MOVE:
                    self.may_retry = len(self.passed_over) > 0
                    return move
                if self.hive.style.is_cunning and piece.number != self.position.active:
                    self.passed_over = append(self.passed_over, piece.number)
            self.current = None

    def _allowed(self, piece: Piece, verb: i64, detail: i64) -> i64:
        return (
            action(verb, piece.number, detail)
            if why_not_action(self.position, piece, verb, detail, 0) is None
            else NO_MOVE
        )

    def _situation(self) -> i64:
        """Changes whenever a Marine dies. The cunning also notice when one moves, jams, or drops his guard."""
        mark: i64 = len(self.position.marines)
        if self.hive.style.is_cunning:
            for marine in self.position.marines:
                guard: i64 = 1 if marine.overwatch else 2 if marine.jammed else 0
                mark = (mark * 31 + marine.square * 16 + marine.facing * 4 + guard) & _NUMBER
        return mark

    def _plan(self, piece: Piece) -> None:
        self.plans += 1
        self.planned_for = self._situation()
        self.tactics.plan(piece, piece.number in self.sentries, self.plans > 1)
        self.steps_left = len(self.tactics.path)

    def _next_move(self, piece: Piece) -> i64:
        tactics = self.tactics
        most_plans = _MOST_CUNNING_PLANS if self.hive.style.is_cunning else _MOST_PLANS
        move = self._shoot(piece) if piece.ammo > 0 and piece.square != NONE else NO_MOVE
        while move == NO_MOVE:
            if self.planned_for != self._situation():
                if self.plans == most_plans or (piece.ap == 0 and not piece.is_blip):
                    return NO_MOVE
                self._plan(piece)
            move = self._carry_out(piece)
            if move == NO_MOVE:
                if self.steps_left == 0 and not (tactics.strikes or tactics.converts or tactics.goes_on):
                    return NO_MOVE
                if piece.is_blip and self.plans > 1:
                    return NO_MOVE
                self.planned_for = NONE  # something has come between
        return move

    def _shoot(self, piece: Piece) -> i64:
        """For a designer's own kinds that carry a weapon."""
        for marine in self.position.marines:
            move = self._allowed(piece, moves.FLAME if piece.kind.weapon.burns else moves.SHOOT, marine.square)
            if move != NO_MOVE:
                return move
        return NO_MOVE

    def _carry_out(self, piece: Piece) -> i64:
        position, tactics = self.position, self.tactics
        if tactics.converts:
            return self._allowed(piece, moves.CONVERT, 0)
        if piece.square == NONE:
            return NO_MOVE if tactics.goal == NONE else self._allowed(piece, moves.ENTER, 0)
        if self.steps_left > 0 and tactics.path[self.steps_left - 1] >> 3 == piece.square:
            self.steps_left -= 1
        if self.steps_left > 0:
            step = tactics.path[self.steps_left - 1]
            square = step >> 3
            direction = position.board.direction_to(piece.square, square)
            facing = facing_for(piece.facing, direction) if step & 7 == ANY_FACING else step & 7
            if not piece.is_blip and facing != piece.facing:
                return self._allowed(piece, moves.TURN, facing)
            return self._allowed(piece, moves.DOOR if position.holds(square, CLOSED_DOOR) else moves.MOVE, direction)
        if tactics.strikes and not position.holds(position.board.beside(piece.square, tactics.facing * 2), PIECE):
            return NO_MOVE
        if tactics.facing != ANY_FACING and tactics.facing != piece.facing:
            return self._allowed(piece, moves.TURN, tactics.facing)
        if tactics.door != NONE:
            direction, tactics.door = position.board.direction_to(piece.square, tactics.door), NONE
            return self._allowed(piece, moves.DOOR, direction)
        return self._allowed(piece, moves.ATTACK, 0) if tactics.strikes else NO_MOVE
