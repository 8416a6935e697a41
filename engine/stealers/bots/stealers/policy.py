"""The Stealers' policy for one game: the pieces with the best way in go first, and each carries out its plan."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from engine.stealers.bots.errands import finish_errand
from engine.stealers.bots.geometry import climbs_to, overlaps
from engine.stealers.bots.marking_time import MarkingTime
from engine.stealers.bots.orders import RUNNER
from engine.stealers.bots.reflexes import reflex
from engine.stealers.bots.routes import AP, UNREACHABLE
from engine.stealers.bots.stealers import placing
from engine.stealers.bots.stealers.swarm import Swarm
from engine.stealers.bots.stealers.tactics import Tactics
from engine.stealers.bots.stealers.zeal import rouse
from engine.stealers.bots.tasks import BURN, is_among
from engine.stealers.rules import moves
from engine.stealers.rules.actions import why_not_action
from engine.stealers.rules.board import CLOSED_DOOR, NONE
from engine.stealers.rules.combat import facing_towards_attacker, is_target
from engine.stealers.rules.directions import FACINGS, facing_of, node_of, square_of
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.moves import action, choice
from engine.stealers.rules.objects import breakable_on
from engine.stealers.rules.position import SET_UP, TO_ACT, TO_DEFEND, TO_DEPLOY, TO_FACE, TO_PLACE, Piece
from engine.stealers.rules.tables import MARINES

NO_MOVE: Final[i64] = -1

_MOST_PLANS: Final[i64] = 8  # for one piece in one go
_MOST_PIECES: Final[i64] = 3000  # in one phase, since a trigger may bring more after every action
_MOST_SURVEYS: Final[i64] = 16
_PIECES: Final[i64] = 1 << 32  # more than a game ever has


@final
class StealerPolicy:
    def __init__(self, swarm: Swarm) -> None:
        self.swarm: Final = swarm
        self.position: Final = swarm.position
        self.tactics: Final = Tactics(swarm)
        self.surveyed_in: i64 = NONE  # the turn, or 0 for the set-up
        self.roused_in: i64 = NONE
        self.surveys: i64 = 0
        # Of the phase.
        self.waiting = vec[i64]()  # pieces yet to act: each one's rank times `_PIECES`, plus its number
        self.passed_over = vec[i64]()  # those that found nothing to do, and so may still act
        self.may_retry = False  # another has acted since the first of them was passed over
        self.known: i64 = 0  # pieces from this number on are new
        self.handled: i64 = 0
        self.marking_time = MarkingTime(swarm.seat, swarm.restrictions)
        self.marines: i64 = 0  # how many there were when the maps were made
        self.places: i64 = 0  # and a digest of their squares
        # Of the piece in hand.
        self.current: Piece | None = None
        self.plans: i64 = 0
        self.planned_for: i64 = NONE  # `_situation` when the plan was made
        self.steps_left: i64 = 0

    def choose(self) -> i64:
        swarm, position = self.swarm, self.position
        decision = position.decision
        move = reflex(swarm.seat, swarm.agenda) if decision != TO_ACT else NONE
        if move != NONE:
            return move
        if decision == TO_FACE:
            return placing.face_stealer(swarm)
        if decision == TO_DEFEND:
            return choice(moves.FACE, facing_towards_attacker(position))
        now = i64(0) if position.phase == SET_UP else swarm.seat.turn()
        if self.surveyed_in != now or decision == TO_DEPLOY:
            self.surveyed_in = NONE if decision == TO_DEPLOY else now
            swarm.survey()
        if decision == TO_ACT:
            return self._act()
        if decision == TO_PLACE:
            return placing.place_stealer(swarm)
        return placing.deploy_marine(swarm) if decision == TO_DEPLOY else placing.reinforce(swarm)

    def _enlist(self, piece: Piece) -> None:
        swarm = self.swarm
        if piece.side == MARINES or piece.finished or (piece.square == NONE and piece.entry == NONE):
            return
        if piece.entry != NONE and (
            swarm.stays_out or swarm.restrictions.barred_entries[piece.entry] or (piece.waiting and not piece.is_blip)
        ):
            return
        rank = (
            2 * UNREACHABLE
            + swarm.approach.togo[swarm.geometry.square_near(piece)]
            + AP // 2 * i64(piece.entry != NONE)
        )
        order = swarm.order_of(piece)
        if order is not None and order.siding != NONE:
            rank = 1 + swarm.geometry.steps_between(order.siding, piece.square)
        elif order is not None and order.role == RUNNER and swarm.is_alone:
            rank = UNREACHABLE + order.rank
        self.waiting = append(
            self.waiting, (i64(0) if piece.number == self.position.active else rank) * _PIECES + piece.number
        )

    def _muster(self) -> None:
        position = self.position
        self.waiting = vec[i64]()
        self.passed_over = vec[i64]()
        self.may_retry = False
        self.current = None
        self.known = len(position.pieces)
        for piece in position.swarm + position.lurkers:
            self._enlist(piece)

    def _begin_phase(self) -> None:
        swarm = self.swarm
        self.roused_in = swarm.seat.turn()
        self.handled = self.surveys = 0
        self.marking_time = MarkingTime(swarm.seat, swarm.restrictions)
        if len(swarm.orders) > 0 or swarm.agenda.has_tasks():
            swarm.give_orders()  # to the new blips too
        rouse(swarm)
        swarm.exposure.look_ahead(self.position, swarm.weights)
        self.marines, self.places = len(self.position.marines), self._places()
        self._muster()

    def _next_piece(self) -> Piece | None:
        pieces = self.position.pieces
        if self.known < len(pieces) and len(self.swarm.orders) > 0:
            self.swarm.give_orders()
        while self.known < len(pieces):
            self._enlist(pieces[self.known])
            self.known += 1
        if len(self.waiting) == 0 and self.may_retry:
            if len(self.swarm.orders) > 0:
                self.swarm.give_orders()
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
        return pieces[entry % _PIECES]

    def _act(self) -> i64:
        swarm = self.swarm
        if self.roused_in != swarm.seat.turn():
            self._begin_phase()
        elif len(swarm.orders) > 0 and self.surveys < _MOST_SURVEYS and swarm.strategy.is_stale(swarm.agenda):
            self.surveys += 1
            swarm.survey()
            self._muster()
        while True:
            piece = self.current
            if piece is None:
                piece = self._next_piece()
                if piece is None:
                    return self.marking_time.last_move(swarm.agenda)
                self.current = piece
                self.plans = 0
                self.planned_for = NONE
            if (piece.square != NONE or piece.entry != NONE) and not piece.finished:
                move = self._next_move(piece)
                if move != NO_MOVE:
                    self.may_retry = len(self.passed_over) > 0
                    return move
                if piece.number != self.position.active and self._may_be_let_on(piece):
                    self.passed_over = append(self.passed_over, piece.number)
            self.current = None

    def _may_be_let_on(self, piece: Piece) -> bool:
        """Whether what the others do could give it something to do: a way made, a jam, a death."""
        swarm = self.swarm
        return len(swarm.orders) > 0 or (
            not piece.waiting and swarm.exposure.gaps[swarm.geometry.square_near(piece)] <= piece.ap
        )

    def _if_allowed(self, piece: Piece, verb: i64, detail: i64) -> i64:
        if len(self.swarm.agenda.cargo.forbidden) > 0 and self.swarm.agenda.cargo.forbids(piece, verb):
            return NO_MOVE
        return (
            action(verb, piece.number, detail)
            if why_not_action(self.position, piece, verb, detail, 0) is None
            else NO_MOVE
        )

    def _places(self) -> i64:
        digest: i64 = 0
        for marine in self.position.marines:
            digest = (digest * 31 + marine.square) % _PIECES
        return digest

    def _situation(self) -> i64:
        """Changes whenever a Marine dies, moves, jams or drops his guard, and when fire is lit."""
        digest: i64 = len(self.position.fires)
        for marine in self.position.marines:
            guard: i64 = 1 if marine.overwatch else 2 if marine.jammed else 0
            digest = (digest * 31 + node_of(marine.square, marine.facing) * FACINGS + guard) % _PIECES
        return digest

    def _plan(self, piece: Piece) -> None:
        swarm, position = self.swarm, self.position
        if self._places() != self.places:
            self.places = self._places()
            swarm.exposure.note_marines(position)
            if len(position.marines) != self.marines:
                self.marines = len(position.marines)
                swarm.measure_approach()
                swarm.exposure.look_ahead(position, swarm.weights)
        swarm.exposure.note_fears(position, swarm.weights)
        self.plans += 1
        self.planned_for = self._situation()
        self.tactics.plan(piece, self.plans > 1)
        self.steps_left = len(self.tactics.path)

    def _next_move(self, piece: Piece) -> i64:
        tactics = self.tactics
        move = self._shoot(piece) if piece.ammo > 0 and piece.square != NONE else NO_MOVE
        if move == NO_MOVE and self.swarm.knowledge.has_equipment:
            move = self._use_equipment(piece)
        while move == NO_MOVE:
            if self.planned_for != self._situation():
                if self.plans == _MOST_PLANS or (piece.ap == 0 and not piece.is_blip):
                    return NO_MOVE
                self._plan(piece)
            move = self._carry_out(piece)
            if move == NO_MOVE:
                is_done = self.steps_left == 0 and not tactics.attacks and not tactics.converts
                if (is_done and (piece.square != NONE or tactics.goal == NONE)) or (piece.is_blip and self.plans > 1):
                    return NO_MOVE
                self.planned_for = NONE  # something has come between
        return move

    def _use_equipment(self, piece: Piece) -> i64:
        """The last action of its errand, or a fresh weapon for one that is empty."""
        order, stowed = self.swarm.order_of(piece), piece.stowed
        move = NO_MOVE if order is None else finish_errand(self.swarm.seat, order)
        if move == NO_MOVE and piece.ammo == 0 and stowed is not None and stowed.ammo > 0:
            move = self._if_allowed(piece, moves.SWITCH, 0)
        if move == NO_MOVE and piece.ammo == 0 and piece.reloads > 0:
            move = self._if_allowed(piece, moves.RELOAD, 0)
        if move != NO_MOVE:
            self.planned_for = NONE
        return move

    def _shoot(self, piece: Piece) -> i64:
        """For a designer's own kinds that carry a weapon."""
        order = self.swarm.order_of(piece)
        if order is not None and order.role == RUNNER and order.task.purpose == BURN:
            for target in order.route.aim_points:
                move = self._if_allowed(piece, moves.FLAME, target)
                if move != NO_MOVE and overlaps(spread_from(self.position, target), order.task.region):
                    return move
            return NO_MOVE
        for marine in self.position.marines:
            move = self._if_allowed(piece, moves.FLAME if piece.weapon.burns else moves.SHOOT, marine.square)
            if move != NO_MOVE and not is_among(marine, self.swarm.agenda.spared):
                return move
        return NO_MOVE

    def _carry_out(self, piece: Piece) -> i64:
        position, tactics = self.position, self.tactics
        if tactics.converts:
            return self._if_allowed(piece, moves.CONVERT, 0)
        if piece.square == NONE:
            return NO_MOVE if tactics.goal == NONE else self._if_allowed(piece, moves.ENTER, 0)
        if self.steps_left > 0 and square_of(tactics.path[self.steps_left - 1]) == piece.square:
            self.steps_left -= 1
        if self.steps_left > 0:
            step = tactics.path[self.steps_left - 1]
            if not piece.is_blip and facing_of(step) != piece.facing:
                return self._if_allowed(piece, moves.TURN, facing_of(step))
            if climbs_to(position.board, piece, square_of(step)):
                return self._if_allowed(piece, moves.CLIMB, 0)
            verb = moves.DOOR if position.holds(square_of(step), CLOSED_DOOR) else moves.MOVE
            return self._if_allowed(piece, verb, position.board.direction_to(piece.square, square_of(step)))
        if tactics.attacks:
            ahead = position.board.ahead(piece.square, tactics.facing)
            if not is_target(position, piece, ahead) and not (
                tactics.wrecks and breakable_on(position, ahead) is not None
            ):
                return NO_MOVE
        if tactics.facing != NONE and tactics.facing != piece.facing:
            return self._if_allowed(piece, moves.TURN, tactics.facing)
        return self._if_allowed(piece, moves.ATTACK, 0) if tactics.attacks else NO_MOVE
