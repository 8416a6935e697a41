"""The Marines' policy for one game: it takes the Marines front to back, and carries out each one's plan."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.errands import finish_errand
from engine.stealers.bots.geometry import climbs_to
from engine.stealers.bots.goals.strategy import Strategy
from engine.stealers.bots.marines import placing
from engine.stealers.bots.marines.briefing import brief
from engine.stealers.bots.marines.burn_and_exit import burn_if_able, leave
from engine.stealers.bots.marines.dashes import must_dash, would_be_caught
from engine.stealers.bots.marines.digging_in import choose_ground
from engine.stealers.bots.marines.features import describe_situation
from engine.stealers.bots.marines.gear import go_on_guard, use_gear
from engine.stealers.bots.marines.handing import hand, hand_over
from engine.stealers.bots.marines.interrupts import interrupt
from engine.stealers.bots.marines.positioning import Positioning
from engine.stealers.bots.marines.shooting import best_target, door_in_the_way, force_way, melee_edge
from engine.stealers.bots.marines.shortlist import BURN_TARGET, HAND_OVER, LEAVE_BOARD, STAND_GUARD
from engine.stealers.bots.marines.spending import best_fire, shot_on_cp, shut_door
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.marking_time import MarkingTime
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.orders import ESCORT, Order
from engine.stealers.bots.reflexes import reflex
from engine.stealers.rules import moves
from engine.stealers.rules.board import CLOSED_DOOR, LOCKED, NONE
from engine.stealers.rules.combat import facing_towards_attacker
from engine.stealers.rules.directions import direction_of, facing_of, square_of
from engine.stealers.rules.moves import action, choice
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import TO_ACT, TO_DEFEND, TO_DEPLOY, TO_INTERRUPT, TO_PLACE, Piece
from engine.stealers.rules.shooting import has_free_shot, sustained_bonus
from engine.stealers.rules.tables import ENDLESS

_MOST_PLANS: Final[i64] = 8  # for one Marine in one go
_MOST_BRIEFINGS: Final[i64] = 16  # in one turn
_CP_AT_A_TIME: Final[i64] = 2  # when several runners share them


@final
class MarinePolicy:
    def __init__(self, squad: Squad, strategy: Strategy, memory: Memory) -> None:
        self.squad: Final = squad
        self.strategy: Final = strategy
        self.memory: Final = memory
        self.positioning: Final = Positioning(squad)
        self.briefed_in: i64 = 0  # the turn
        self.briefings: i64 = 0
        self.marking_time = MarkingTime(squad.seat, squad.restrictions)
        self.has_made_way = False  # somebody has gone to a siding since the briefing
        # Of the Marine in hand.
        self.current: Order | None = None
        self.path = vec[i64]()
        self.steps_left: i64 = 0
        self.plans: i64 = 0
        self.planned_for: i64 = NONE  # `_situation` when the plan was made
        self.has_acted = False
        self.weighed_fire = False
        self.weighed_door = False

    def choose(self) -> i64:
        squad = self.squad
        position = squad.position
        decision = position.decision
        move = reflex(squad.seat, squad.agenda) if decision != TO_ACT else NONE
        if move != NONE:
            return move
        if decision == TO_DEFEND:
            return choice(moves.FACE, facing_towards_attacker(position))
        if decision == TO_PLACE:
            return placing.place_seen_stealer(squad)
        if decision == TO_DEPLOY:
            self._give_orders(self.memory.clone())  # the set-up is no turn, so its progress is not noted
            for order in squad.orders:
                if order.piece.number == position.subject:
                    return placing.deploy(squad, order)
        if self.briefed_in != squad.seat.turn():
            self.briefed_in = squad.seat.turn()
            self.briefings = 0
            self.marking_time = MarkingTime(squad.seat, squad.restrictions)
            self._brief()
        if decision == TO_ACT:
            return self._act()
        if decision == TO_INTERRUPT:
            return interrupt(squad)
        stepper = position.pieces[position.subject]
        target = best_target(squad, stepper) if squad.may_shoot(stepper) else NONE
        return moves.PASS if target == NONE else action(moves.SHOOT, stepper.number, target)

    def _give_orders(self, memory: Memory) -> None:
        self.squad.agenda = self.strategy.replan()
        brief(self.squad, memory)
        if choose_ground(self.squad, self.memory):
            memory.strongpoint = self.memory.strongpoint
            brief(self.squad, memory)

    def _brief(self) -> None:
        self._give_orders(self.memory)
        self.briefings += 1
        self.has_made_way = False
        self.current = None
        for order in self.squad.orders:
            order.visits = i64(order.piece.finished)

    def _act(self) -> i64:
        if self.briefings < _MOST_BRIEFINGS and self.strategy.is_stale(self.squad.agenda):
            self._brief()
        while True:
            order = self.current
            if order is None:
                move = self._hand_over()
                if move != NO_MOVE:
                    return move
                order = self._next_order()
                if order is None:
                    return self.marking_time.last_move(self.squad.agenda)
                if self.has_made_way and order.siding == NONE and self.briefings < _MOST_BRIEFINGS:
                    self._brief()
                    continue
                self._take_up(order)
            move = self._next_move(order) if order.piece.square != NONE else NO_MOVE
            if move != NO_MOVE:
                self.has_acted = True
                return move
            self._put_down(order)

    def _hand_over(self) -> i64:
        """Between one Marine's go and the next."""
        squad, assignment = self.squad, self.squad.assignment
        if not squad.agenda.has_errands or assignment is None or self.briefings >= _MOST_BRIEFINGS:
            return NO_MOVE
        return hand_over(squad, assignment)

    def _take_up(self, order: Order) -> None:
        order.visits += 1
        self.current = order
        self.plans = 0
        self.planned_for = NONE
        self.has_acted = self.weighed_fire = self.weighed_door = False

    def _put_down(self, order: Order) -> None:
        self.current = None
        self.has_made_way = self.has_made_way or (self.has_acted and order.siding != NONE)
        if self.has_acted and self.squad.is_peaceful:
            for other in self.squad.orders:
                other.visits = min(other.visits, 1)  # his move may have let any of them on

    def _next_order(self) -> Order | None:
        """The Marine who is acting, else the foremost who has not.

        Then comes a second round, for those who were blocked, and for runners with CP to use, the hindmost first.
        CP that are still left, with no attack to fear, go to the escorts.
        """
        squad = self.squad
        chosen: Order | None = None
        least = ENDLESS * 4
        for order in squad.orders:
            marine = order.piece
            if marine.square == NONE or order.visits > 1:
                continue
            key = order.sequence
            if order.visits == 1:
                was_blocked = not marine.finished and marine.number != squad.position.active and marine.ap > 0
                if not was_blocked and squad.cp() == 0:
                    continue
                if was_blocked or order.siding != NONE:
                    key += ENDLESS
                elif not order.is_under_way():
                    if order.role != ESCORT or squad.attackers > 0 or squad.is_peaceful:
                        continue
                    key += 3 * ENDLESS
                else:
                    key = 2 * ENDLESS - (order.route.for_piece(marine) if squad.is_peaceful else key)
            elif marine.number == squad.position.active:
                key = -ENDLESS
            if key < least:
                chosen, least = order, key
        return chosen

    def _situation(self) -> i64:
        """Changes whenever a piece dies or appears, or fire is lit."""
        position = self.squad.position
        return position.kills + len(position.pieces) * 1000 + len(position.fires) * 1_000_000

    def _cp_for(self, order: Order) -> i64:
        """With no enemy, several runners first use their own AP, and then share the CP a little at a time."""
        squad, cp = self.squad, self.squad.cp()
        if not squad.is_peaceful or must_dash(squad, order) or squad.stands_in_a_trap(order.piece):
            return cp
        for other in squad.orders:
            if other is not order and other.is_under_way() and order.siding == NONE:
                return min(cp, _CP_AT_A_TIME) if order.visits > 1 else i64(0)
        return cp

    def _plan(self, order: Order, may_burn: bool) -> None:
        self.planned_for = self._situation()
        self.plans += 1
        self.positioning.plan(order, self._cp_for(order), may_burn)
        self.path = self.positioning.path
        self.steps_left = len(self.path)

    def _next_move(self, order: Order) -> i64:
        squad, marine = self.squad, order.piece
        move = self._reflex(order)
        if move != NO_MOVE:
            return move
        if self.planned_for != self._situation():
            if self.plans >= _MOST_PLANS or marine.ap + squad.cp() == 0:
                return NO_MOVE
            self._plan(order, True)
        if self.steps_left == 0 and self.positioning.ending == BURN_TARGET:
            if squad.position.holds(squad.position.ahead_of(marine), CLOSED_DOOR):
                self.planned_for = NONE
                if squad.position.holds(squad.position.ahead_of(marine), LOCKED):
                    return squad.if_allowed(marine, moves.ATTACK, 0)
                return squad.if_allowed(marine, moves.DOOR, direction_of(marine.facing))
            self._plan(order, False)  # he has the shot, but his own men are in the way of it
        if self.steps_left > 0:
            return self._follow_path(marine)
        if self.positioning.ending == LEAVE_BOARD:
            return leave(squad, order)
        taker = order.taker
        if self.positioning.ending == HAND_OVER and taker is not None:
            return hand(squad, marine, taker)
        move = self._fight(order)
        if move == NO_MOVE and not self.weighed_door:
            self.weighed_door = True
            move = shut_door(squad, order, self._spare_ap(marine))
        return self._stand(order) if move == NO_MOVE else move

    def _stand(self, order: Order) -> i64:
        """With what is left at the end of his path: he breaks what bars his way, or goes on guard or overwatch."""
        squad, marine, terrain = self.squad, order.piece, self.squad.knowledge.terrain
        watches = self.positioning.ending == STAND_GUARD and squad.can_overwatch(marine)
        is_pressed = watches and squad.threats.flooding > 0 and squad.stalled == 0
        if (terrain.has_barriers and not is_pressed) or (terrain.has_locks[marine.side] and not watches):
            move = force_way(squad, order) if self.plans < _MOST_PLANS else NO_MOVE
            if move != NO_MOVE:
                self.planned_for = NONE
                return move
        move = go_on_guard(squad, order, watches) if squad.position.numbers.has_guard else NO_MOVE
        return (
            squad.if_allowed(marine, moves.OVERWATCH, 0) if move == NO_MOVE and watches and not marine.guard else move
        )

    def _reflex(self, order: Order) -> i64:
        """What needs no plan: the free shot, clearing a jam, and burning the objective."""
        squad, marine = self.squad, order.piece
        if marine.jammed:
            return squad.if_allowed(marine, moves.UNJAM, 0)
        if marine.weapon.shoots and has_free_shot(squad.position, marine):
            target = best_target(squad, marine) if squad.may_shoot(marine) else NONE
            if target == NONE and marine.ammo == ENDLESS and squad.style.comes_up(squad.weights.shoots_doors, 4):
                target = door_in_the_way(squad, order)
            if target != NONE:
                return squad.if_allowed(marine, moves.SHOOT, target)
        move = self._use_equipment(order) if squad.knowledge.has_equipment else NO_MOVE
        return burn_if_able(squad, order) if move == NO_MOVE else move

    def _use_equipment(self, order: Order) -> i64:
        squad = self.squad
        move = finish_errand(squad.seat, order)
        if (
            move == NONE
            or not squad.can(order.piece, moves.verb_of(move), moves.detail_of(move))
            or would_be_caught(squad, order)
        ):
            move = use_gear(squad, order)
        if move != NO_MOVE:
            self.planned_for = NONE
        return move

    def _follow_path(self, marine: Piece) -> i64:
        squad, node = self.squad, self.path[self.steps_left - 1]
        if square_of(node) == marine.square:
            self.steps_left -= 1
            return squad.if_allowed(marine, moves.TURN, facing_of(node))
        if climbs_to(squad.board, marine, square_of(node)):
            self.steps_left -= 1
            return squad.if_allowed(marine, moves.CLIMB, 0)
        direction = squad.board.direction_to(marine.square, square_of(node))
        if squad.position.holds(square_of(node), CLOSED_DOOR):
            return squad.if_allowed(marine, moves.DOOR, direction)
        self.steps_left -= 1
        return squad.if_allowed(marine, moves.MOVE, direction)

    def _fight_with_fire(self, order: Order) -> i64:
        squad, marine = self.squad, order.piece
        cost = marine.weapon.ap
        if not self.weighed_fire and squad.spare_fuel(marine) > 0 and marine.ap + squad.cp() >= cost:
            move = best_fire(squad, order)
            if move != NO_MOVE:
                return move
            self.weighed_fire = True
        return squad.if_allowed(marine, moves.ATTACK, 0) if marine.ap > 0 and melee_edge(squad, marine) > 0 else NO_MOVE

    def _fight(self, order: Order) -> i64:
        """At the end of his path, with the points that the plan has left over."""
        squad, marine = self.squad, order.piece
        weapon = marine.weapon
        if weapon.burns:
            return self._fight_with_fire(order)
        guards = self.positioning.ending == STAND_GUARD
        if guards and marine.overwatch:
            return NO_MOVE
        spare = marine.ap - (squad.position.numbers.overwatch if guards else i64(0))
        target = best_target(squad, marine) if squad.may_shoot(marine) else NONE
        hits: i64 = 0
        if target != NONE:
            odds = squad.odds_against(marine, squad.position.piece_on(target).kind.number)
            hits = ONE - odds.shots_miss(1, sustained_bonus(squad.position, marine, target))
        if spare > 0 and melee_edge(squad, marine) > hits:
            return squad.if_allowed(marine, moves.ATTACK, 0)
        if target == NONE:
            return NO_MOVE
        if spare < weapon.ap:
            if guards and hits * 2 > ONE and marine.ap >= weapon.ap and self.plans < _MOST_PLANS:
                self._plan(order, True)  # sustained fire may now be better than overwatch
                if self.steps_left > 0:
                    return self._follow_path(marine)
                if self.positioning.ending == STAND_GUARD:
                    return NO_MOVE
            else:
                return NO_MOVE if guards else shot_on_cp(squad, order, target, hits)
        return squad.if_allowed(marine, moves.SHOOT, target)

    def _spare_ap(self, marine: Piece) -> i64:
        """Beyond those for overwatch, if he means to go on it."""
        guards = self.positioning.ending == STAND_GUARD and self.squad.can_overwatch(marine)
        return marine.ap - (self.squad.position.numbers.overwatch if guards else i64(0))

    def odds_of_winning(self) -> i64:
        """At the start of a turn, by the network: their logarithm, in parts of `LOGIT`."""
        squad, ranker = self.squad, self.squad.tools.value
        self._brief()
        order = self._next_order()
        assert order is not None
        order.visits = 1
        squad.notice_threats(order.piece, order.piece.ap + min(squad.cp(), 1))
        squad.set_reserve(order)
        describe_situation(squad, order, ranker.situation)
        ranker.begin()
        return ranker.value()
