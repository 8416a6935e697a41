"""The standard Marine player, for one game: it takes the Marines front to back, and carries out each one's plan."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots import reactions
from engine.stealers.bots.aims import BURN
from engine.stealers.bots.briefing import brief
from engine.stealers.bots.desk import NO_MOVE, Desk
from engine.stealers.bots.flaming import best_fire, objective_in_reach
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.planner import BURN_TARGET, LEAVE, STAND_GUARD, Planner
from engine.stealers.bots.restrictions import any_marked
from engine.stealers.rules import moves
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, NONE, OPEN_DOOR, PIECE
from engine.stealers.rules.combat import facing_towards_attacker
from engine.stealers.rules.moves import action, choice
from engine.stealers.rules.position import TO_ACT, TO_DEFEND, TO_DEPLOY, TO_INTERRUPT, TO_PLACE, Piece
from engine.stealers.rules.shooting import has_free_shot, sustained_bonus
from engine.stealers.rules.tables import ENDLESS, MARINES

_MOST_PLANS: Final[i64] = 8  # for one Marine in one go
_MOST_BRIEFINGS: Final[i64] = 4  # in one turn


@final
class MarinePlayer:
    def __init__(self, desk: Desk, mood: Mood) -> None:
        self.desk = desk
        self.mood = mood
        self.planner = Planner(desk)
        self.briefed_in: i64 = 0  # the turn
        self.briefings: i64 = 0
        self.stale = False  # a task has been done since the briefing
        self.current: Order | None = None
        self.path = vec[i64]()
        self.steps_left: i64 = 0
        self.plans: i64 = 0
        self.planned_for: i64 = NONE  # `_situation` when the plan was made
        self.weighed_fire = False
        self.weighed_door = False

    def choose(self) -> i64:
        desk = self.desk
        position = desk.position
        decision = position.decision
        if decision == TO_DEFEND:
            return choice(moves.FACE, facing_towards_attacker(position))
        if decision == TO_PLACE:
            return reactions.place_seen_stealer(desk)
        if decision == TO_DEPLOY:
            brief(desk, Mood())
            for order in desk.orders:
                if order.marine.number == position.subject:
                    return reactions.deploy(desk, order)
        if self.briefed_in != desk.seat.turn():
            self.briefed_in = desk.seat.turn()
            self.briefings = 0
            self._brief()
        if decision == TO_ACT:
            return self._act()
        if decision == TO_INTERRUPT:
            return reactions.interrupt(desk)
        stepper = position.pieces[position.subject]
        target = reactions.best_target(desk, stepper) if stepper.kind.weapon.shoots else NONE
        return moves.PASS if target == NONE else action(moves.SHOOT, stepper.number, target)

    def _brief(self) -> None:
        brief(self.desk, self.mood)
        self.briefings += 1
        self.stale = False
        self.current = None
        for order in self.desk.orders:
            if order.marine.finished:
                order.visits = 1

    def _act(self) -> i64:
        if self.stale and self.briefings < _MOST_BRIEFINGS:
            self._brief()
        while True:
            order = self.current
            if order is None:
                order = self._next_order()
                if order is None:
                    return moves.END
                order.visits += 1
                self.current = order
                self.plans = 0
                self.planned_for = NONE
                self.weighed_fire = False
                self.weighed_door = False
            move = self._next_move(order) if order.marine.square != NONE else NO_MOVE
            if move != NO_MOVE:
                return move
            self.current = None

    def _next_order(self) -> Order | None:
        """The Marine who is acting, else the foremost who has not. Then a second round, for those who were blocked
        and for runners with CP to use."""
        desk = self.desk
        chosen: Order | None = None
        least = ENDLESS * 4
        for order in desk.orders:
            marine = order.marine
            if marine.square == NONE or order.visits > 1:
                continue
            key = order.turn_key
            if order.visits == 1:
                blocked = not marine.finished and marine.number != desk.position.active and marine.ap > 0
                if not blocked and (order.role != RUNNER or desk.cp() == 0 or order.rank == 0):
                    continue
                key = ENDLESS + (key if blocked else ENDLESS - key)
            elif marine.number == desk.position.active:
                key = -ENDLESS
            if key < least:
                chosen, least = order, key
        return chosen

    def _situation(self) -> i64:
        """Changes whenever a piece dies or appears, or fire is lit."""
        position = self.desk.position
        return position.kills + len(position.pieces) * 1000 + len(position.fires) * 1_000_000

    def _plan(self, order: Order) -> None:
        self.planned_for = self._situation()
        self.plans += 1
        self.planner.plan(order, self.desk.cp())
        self.path = self.planner.path
        self.steps_left = len(self.path)

    def _next_move(self, order: Order) -> i64:
        desk, marine = self.desk, order.marine
        move = self._reflex(order)
        if move != NO_MOVE:
            return move
        if self.planned_for != self._situation():
            if self.plans == _MOST_PLANS or marine.ap + desk.cp() == 0:
                return NO_MOVE
            self._plan(order)
        if self.steps_left > 0:
            return self._follow_path(marine)
        ending = self.planner.ending
        if ending == LEAVE:
            return self._allowed(marine, moves.EXIT, 0)
        if ending == BURN_TARGET:
            self.planned_for = NONE
            return self._allowed(marine, moves.DOOR, marine.facing * 2)
        move = self._fight(order)
        if move == NO_MOVE and not self.weighed_door:
            self.weighed_door = True
            move = self._shut_door(order)
        if move == NO_MOVE and self.planner.ending == STAND_GUARD and desk.can_overwatch(marine):
            return self._allowed(marine, moves.OVERWATCH, 0)
        return move

    def _allowed(self, marine: Piece, verb: i64, detail: i64) -> i64:
        return action(verb, marine.number, detail) if self.desk.can(marine, verb, detail) else NO_MOVE

    def _reflex(self, order: Order) -> i64:
        """What needs no plan: the free shot, clearing a jam, and burning the objective."""
        desk, marine = self.desk, order.marine
        weapon = marine.kind.weapon
        if marine.jammed:
            return self._allowed(marine, moves.UNJAM, 0)
        if weapon.shoots and has_free_shot(desk.position, marine):
            target = reactions.best_target(desk, marine) if self._may_fire(marine) else NONE
            if target == NONE and marine.ammo == ENDLESS:
                target = reactions.door_in_the_way(desk, order)
            return NO_MOVE if target == NONE else self._allowed(marine, moves.SHOOT, target)
        if order.role == RUNNER and order.task.what == BURN:
            target = objective_in_reach(desk, order, marine.square, marine.facing)
            if target != NONE and desk.can(marine, moves.FLAME, target):
                self.stale = True
                return action(moves.FLAME, marine.number, target)
            section = desk.board.sections[desk.board.section_of[marine.square]]
            if any_marked(section, order.task.region) and desk.can(marine, moves.SELF_DESTRUCT, 0):
                trial = desk.seat.imagine(0)
                trial.apply(action(moves.SELF_DESTRUCT, marine.number, 0))
                if trial.winner == MARINES:
                    return action(moves.SELF_DESTRUCT, marine.number, 0)
        return NO_MOVE

    def _may_fire(self, marine: Piece) -> bool:
        return marine.ammo > self.desk.lore.aims.keeps_a_shot[marine.kind.number]

    def _follow_path(self, marine: Piece) -> i64:
        position = self.desk.position
        node = self.path[self.steps_left - 1]
        if node >> 2 == marine.square:
            self.steps_left -= 1
            return self._allowed(marine, moves.TURN, node & 3)
        direction = position.board.direction_to(marine.square, node >> 2)
        if position.holds(node >> 2, CLOSED_DOOR):
            return self._allowed(marine, moves.DOOR, direction)
        self.steps_left -= 1
        return self._allowed(marine, moves.MOVE, direction)

    def _fight(self, order: Order) -> i64:
        """At the end of his path, with the points that the plan has left over."""
        desk, marine = self.desk, order.marine
        weapon = marine.kind.weapon
        if weapon.burns:
            if self.weighed_fire or desk.spare_fuel(marine) <= 0 or marine.ap + desk.cp() < weapon.ap:
                strikes = marine.ap > 0 and self._melee_edge(marine) > 0
                return self._allowed(marine, moves.ATTACK, 0) if strikes else NO_MOVE
            self.weighed_fire = True
            price = desk.fuel_price(marine) + desk.cp_price(order, max(weapon.ap - marine.ap, 0))
            target = best_fire(desk, marine, price)
            return self._fight(order) if target == NONE else self._allowed(marine, moves.FLAME, target)
        guards = self.planner.ending == STAND_GUARD
        if guards and marine.overwatch:
            return NO_MOVE
        spare = marine.ap - (desk.position.numbers.overwatch if guards else i64(0))
        prowess = desk.lore.prowess[marine.kind.number]
        target = reactions.best_target(desk, marine) if weapon.shoots and self._may_fire(marine) else NONE
        hits: i64 = 0
        if target != NONE:
            hits = ONE - prowess.misses_with(1, sustained_bonus(desk.position, marine, target))
        if spare > 0 and self._melee_edge(marine) > hits:
            return self._allowed(marine, moves.ATTACK, 0)
        if target == NONE:
            return NO_MOVE
        if spare < weapon.ap:
            if guards and hits * 2 > ONE and marine.ap >= weapon.ap and self.plans < _MOST_PLANS:
                self._plan(order)  # sustained fire may now be better than overwatch
                if self.steps_left > 0:
                    return self._follow_path(marine)
                return NO_MOVE if self.planner.ending == STAND_GUARD else self._allowed(marine, moves.SHOOT, target)
            # A Stealer that is next to him attacks before any interrupt.
            near = desk.board.range_between(marine.square, target) <= 1
            worth = (desk.kill + (order.life >> 1 if near else i64(0))) * hits >> SHIFT
            if guards or worth <= desk.cp_price(order, weapon.ap - marine.ap):
                return NO_MOVE
        return self._allowed(marine, moves.SHOOT, target)

    def _melee_edge(self, marine: Piece) -> i64:
        """By how much he is likelier to kill the Stealer ahead than to be killed by it. One that looks away cannot."""
        position, prowess = self.desk.position, self.desk.lore.prowess
        ahead = position.ahead_of(marine)
        if not position.holds(ahead, PIECE) or position.piece_on(ahead).side == MARINES:
            return 0
        enemy = position.piece_on(ahead)
        wins = prowess[marine.kind.number].slays(enemy.kind.number, 1, True)
        if enemy.facing != (marine.facing + 2) & 3:
            return wins
        return wins - (prowess[enemy.kind.number].slays(marine.kind.number, 1, True) >> 1) + self.desk.stalled * 64

    def _shut_door(self, order: Order) -> i64:
        """Where the AP that it costs the Stealers to open it again keeps them from a Marine."""
        desk, marine = self.desk, order.marine
        position, threats, cost = desk.position, desk.threats, desk.position.numbers.door
        guards = self.planner.ending == STAND_GUARD and desk.can_overwatch(marine)
        spare = marine.ap - (position.numbers.overwatch if guards else i64(0))
        if threats.flooding == 0 or order.hunts or marine.overwatch or spare + desk.cp() < cost:
            return NO_MOVE
        for eighths in range(i64(-1), i64(2)):
            direction = (marine.facing * 2 + eighths) & 7
            door = desk.board.beside(marine.square, direction)
            if position.cells[door] & (OPEN_DOOR | PIECE) == OPEN_DOOR:
                threats.notice(position, desk.style, marine.square, 3)
                threats.assess(position, desk.style, desk.orders, desk.cp())
                harm = threats.harm
                position.cells[door] ^= DOOR
                threats.assess(position, desk.style, desk.orders, desk.cp())
                position.cells[door] ^= DOOR
                price = desk.style.door * desk.urge // 100 + desk.cp_price(order, max(cost - spare, 0))
                if harm - threats.harm > price:
                    return self._allowed(marine, moves.DOOR, direction)
        return NO_MOVE
