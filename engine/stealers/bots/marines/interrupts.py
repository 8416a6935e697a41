"""How the Marines answer a Stealer's action (S29)."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.armoury import despite_psi
from engine.stealers.bots.geometry import LONGEST_RUN
from engine.stealers.bots.marines.burn_and_exit import burn_if_able
from engine.stealers.bots.marines.features import describe_attacker, describe_interrupt, describe_situation
from engine.stealers.bots.marines.shooting import deaths_in
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.orders import Order
from engine.stealers.rules import moves
from engine.stealers.rules.board import FAR, NONE, OBSTACLE
from engine.stealers.rules.directions import DIRECTIONS, FACINGS, opposite, turned
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.legal import may_interrupt
from engine.stealers.rules.moves import action
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import Piece
from engine.stealers.rules.shooting import sustained_bonus
from engine.stealers.rules.sight import in_arc

_LAST_MOMENT: Final[i64] = 2  # the AP from which a Stealer attacks with its next action but one
_POINTS: Final[i64] = 2  # for each part of `ONE` that an answer is worth
_UNWISE: Final[i64] = -256  # the worth of one that rules of thumb would not give


def _still_to_come(squad: Squad, stealer: Piece) -> i64:
    """How many other Stealers could yet attack a Marine in this phase."""
    position = squad.position
    coming: i64 = 0
    for piece in position.swarm:
        if piece is not stealer and not piece.finished and squad.gap(piece.square) <= piece.ap:
            coming += 2 if piece.is_blip else 1
    for piece in position.lurkers:
        if not piece.waiting and not piece.finished and squad.gap(squad.geometry.square_near(piece)) < piece.ap:
            coming += 2 if piece.is_blip else 1
    return coming


def _ap_to_attack(squad: Squad, stealer: Piece, square: i64) -> i64:
    """The least that it needs for one attack on a Marine who stands there."""
    walk, least = squad.geometry.walk_from(stealer.square), FAR
    for facing in range(FACINGS):
        least = min(least, i64(walk[squad.board.ahead(square, facing)]))
    return least * stealer.kind.step_costs[0] + squad.position.numbers.attack


def _strikes(squad: Squad, stealer: Piece) -> bool:
    """Whether it can still attack somebody, or get to a place that the Marines guard."""
    for marine in squad.position.marines:
        if _ap_to_attack(squad, stealer, marine.square) <= stealer.ap:
            return True
    for task in squad.agenda.guarded:
        if (
            squad.knowledge.terrain.plain.route(task, stealer.kind, 0, False).from_square(stealer.square)
            <= stealer.ap * 110
        ):
            return True
    return False


def _dodge(squad: Squad, order: Order, stealer: Piece) -> i64:
    """A step out of its reach. A holder keeps to his place."""
    marine, task = order.piece, order.task
    holds = order.runner is None and task.is_done_by_standing() and task.region[marine.square] == 1
    for direction in range(DIRECTIONS):
        square = squad.board.beside(marine.square, direction)
        if squad.position.holds(square, OBSTACLE) or (holds and not task.region[square]):
            continue
        if any(square in trap.squares for trap in squad.traps):
            continue
        if _ap_to_attack(squad, stealer, square) > stealer.ap and squad.can(marine, moves.MOVE, direction):
            return action(moves.MOVE, marine.number, direction)
    return NO_MOVE


@final
class _Answers:
    """Each is offered to the network with its worth by rules of thumb, on the scale of a chance to kill."""

    def __init__(self, squad: Squad, stealer: Piece) -> None:
        self.squad = squad
        self.stealer = stealer
        self.strikes = _strikes(squad, stealer)
        self.coming = _still_to_come(squad, stealer)
        self.offered = vec[i64]([moves.PASS])

    def _offer(self, order: Order, move: i64, worth: i64) -> None:
        squad, ranker = self.squad, self.squad.tools.interrupts
        if not squad.can(order.piece, moves.verb_of(move), moves.detail_of(move)):
            return
        if len(self.offered) == 1:
            squad.notice_threats(order.piece, 0)
            describe_situation(squad, order, ranker.situation)
            describe_attacker(squad, self.stealer, self.strikes, self.coming, ranker.situation)
            ranker.begin()
            describe_interrupt(squad, order, self.stealer, moves.PASS, 0, ranker.option)
            ranker.offer(0)
        describe_interrupt(squad, order, self.stealer, move, worth, ranker.option)
        ranker.offer(worth * _POINTS)
        self.offered = append(self.offered, move)

    def best(self) -> i64:
        squad = self.squad
        return self.offered[squad.tools.interrupts.choose(squad.seat.turn()) if len(self.offered) > 1 else i64(0)]

    def add_those_of(self, order: Order) -> None:
        squad, stealer, marine = self.squad, self.stealer, order.piece
        needs = _ap_to_attack(squad, stealer, marine.square)
        if needs <= stealer.ap and needs <= _LAST_MOMENT:
            step = _dodge(squad, order, stealer)
            if step != NO_MOVE:
                is_wise = self.coming == 0 or not marine.overwatch or needs == 1
                self._offer(order, step, squad.weights.dodge if is_wise else _UNWISE)
        if not in_arc(squad.board, marine.square, marine.facing, stealer.square):
            if needs <= stealer.ap:
                self._add_turn(order)
        elif squad.must_spare(stealer):
            return
        elif marine.weapon.burns:
            self._add_fire(order)
        elif squad.may_shoot(marine):
            self._add_gun(order)
        elif squad.position.ahead_of(marine) == stealer.square:
            wins = ONE - despite_psi(ONE - squad.odds(marine).attacks_kill(stealer.kind.number, 1, True), marine)
            loses = despite_psi(squad.odds(stealer).attacks_kill(marine.kind.number, 1, True), marine)
            self._offer(order, action(moves.ATTACK, marine.number, 0), wins - loses)

    def _add_turn(self, order: Order) -> None:
        squad, square, marine = self.squad, self.stealer.square, order.piece
        distance = squad.board.range_between(marine.square, square)
        if distance == squad.gap(square) and (distance == 1 or not marine.overwatch):
            facing = turned(marine.facing, 1)
            facing = facing if in_arc(squad.board, marine.square, facing, square) else opposite(facing)
            self._offer(order, action(moves.TURN, marine.number, facing), squad.weights.turn_to_face)

    def _add_gun(self, order: Order) -> None:
        squad, stealer, marine, coming = self.squad, self.stealer, order.piece, self.coming
        weights, distance = squad.weights, squad.board.range_between(marine.square, stealer.square)
        if marine.jammed:
            is_timely = squad.cp() > 1 or (coming == 0 and not self.strikes)
            self._offer(order, action(moves.UNJAM, marine.number, 0), weights.unjam if is_timely else i64(1))
            return
        odds = squad.odds_against(marine, stealer.kind.number)
        hits = ONE - odds.shots_miss(1, sustained_bonus(squad.position, marine, stealer.square))
        if marine.overwatch:
            # A paid shot ends overwatch, so he waits for the last moment.
            if not (self.strikes and squad.gap(stealer.square) == 1) and not (coming == 0 and stealer.ap == 0):
                return
            hits = _UNWISE if distance > 1 and coming > 0 else hits - ONE // 10
        elif squad.can_overwatch(marine) and distance > 1:
            is_a_wave = (coming + 1) * min(distance, LONGEST_RUN) >= weights.overwatch_again
            self._offer(order, action(moves.OVERWATCH, marine.number, 0), ONE // 2 if is_a_wave else i64(0))
        self._offer(order, action(moves.SHOOT, marine.number, stealer.square), hits)

    def _add_fire(self, order: Order) -> None:
        squad, square, flamer = self.squad, self.stealer.square, order.piece
        if squad.spare_fuel(flamer) > 0 and squad.can(flamer, moves.FLAME, square):
            deaths = deaths_in(squad, flamer, spread_from(squad.position, square))
            if deaths >= 0:
                self._offer(order, action(moves.FLAME, flamer.number, square), deaths + self.coming * ONE // 5)


def interrupt(squad: Squad) -> i64:
    """CP are lost at the end of the turn, so they are held back only for Stealers that are still to come."""
    position = squad.position
    if squad.cp() == 0:
        return moves.PASS
    stealer = position.pieces[position.actor]
    view = squad.geometry.view_from(stealer.square)
    watchers = [
        order
        for order in squad.orders
        if order.piece.square != NONE and view[order.piece.square] != 0 and may_interrupt(position, order.piece)
    ]
    for order in watchers:
        move = burn_if_able(squad, order)
        if move != NO_MOVE:
            return move
    answers = _Answers(squad, stealer)
    for order in watchers:
        answers.add_those_of(order)
    return answers.best()
