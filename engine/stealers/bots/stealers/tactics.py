"""Chooses what one blip or Stealer does in its phase: converts, or goes to a square and perhaps attacks from there."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.board_copy import MARINE
from engine.stealers.bots.obstacles import can_work_doors
from engine.stealers.bots.orders import RUNNER
from engine.stealers.bots.routes import AP, UNREACHABLE
from engine.stealers.bots.stealers.exposure import NEAR, SEEN, safety_of
from engine.stealers.bots.stealers.features import describe_move, describe_piece, describe_situation
from engine.stealers.bots.stealers.scoring import Scoring
from engine.stealers.bots.stealers.shortlist import CONVERTS, SORTS, WRECKS
from engine.stealers.bots.stealers.swarm import Swarm
from engine.stealers.rules.blips import blips_lurking_at
from engine.stealers.rules.board import NONE
from engine.stealers.rules.directions import FACINGS, direction_of, has_facing, node_of, rotated
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import Piece
from engine.stealers.rules.tables import ENDLESS

_CONVERTS_WITHIN: Final[i64] = 8  # further out, only a blip that the Marines' sight holds up


@final
class Tactics:
    def __init__(self, swarm: Swarm) -> None:
        self.swarm: Final = swarm
        self.position: Final = swarm.position
        self.reach: Final = swarm.tools.reach
        self.shortlist: Final = swarm.tools.shortlist
        self.scoring: Final = Scoring(swarm)
        # The plan.
        self.converts = False
        self.goal: i64 = NONE  # `NONE` for a lurker that stays out
        self.facing: i64 = NONE  # at the goal, if it matters
        self.attacks = False
        self.wrecks = False  # the attack is on an object or a locked door
        self.path = vec[i64]()

    def plan(self, piece: Piece, is_thwarted: bool) -> None:
        """A blip converts if it `is_thwarted` in the plan that it had."""
        swarm, position, scoring = self.swarm, self.position, self.scoring
        self.converts = self.attacks = self.wrecks = False
        self.goal = self.facing = NONE
        self.path = vec[i64]()
        may_convert = piece.is_blip and not piece.has_stepped and not piece.kind.is_ambush
        if piece.square == NONE and (
            position.shut[piece.entry] or piece.waiting or not position.is_clear(swarm.geometry.square_near(piece))
        ):
            self.converts = may_convert and self._blocks_the_queue(piece)
            return
        if piece.is_blip and swarm.restrictions.no_blips_on_board:
            self.converts = may_convert
            return
        scoring.prepare(piece)
        self.shortlist.clear(SORTS)
        may_convert = may_convert and (scoring.count > 0 or scoring.order is not None)  # a decoy would vanish
        if not may_convert:
            scoring.search(piece, piece.kind)
        elif is_thwarted or self._must_convert(piece):
            self.converts = True
            return
        sort = self._best_sort(piece)
        option = self.shortlist.options[sort]
        self.converts = sort == CONVERTS or (may_convert and option.square == NONE and self._blocks_the_queue(piece))
        if not self.converts and option.square != NONE:
            self.goal, self.facing = option.square, option.facing
            self.attacks, self.wrecks = option.facing != NONE, sort == WRECKS
            if self.facing == NONE and not piece.is_blip:
                self.facing = self._poised_facing(piece)
            self.path = self.reach.path_to(self.goal, max(self.facing, 0))

    def _best_sort(self, piece: Piece) -> i64:
        """The network is asked for an ordinary piece near the Marines, where rules of thumb leave any doubt."""
        swarm, shortlist, scoring, ranker = self.swarm, self.shortlist, self.scoring, self.swarm.tools.moves
        best = shortlist.best()
        if not swarm.trusts_networks() or swarm.exposure.gaps[scoring.start] > swarm.weights.network_within:
            return best
        is_special = scoring.order is not None or scoring.is_vital or not can_work_doors(swarm.geometry, piece.kind)
        if is_special or best == WRECKS:
            return best
        scores, sorts = shortlist.scores, vec[i64]()
        for sort in range(SORTS):
            if scores[sort] >= scores[best] - swarm.weights.option_margin and sort != WRECKS:
                sorts = append(sorts, sort)
        if len(sorts) == 1:
            return best
        describe_situation(swarm, ranker.situation)
        describe_piece(swarm, piece, ranker.situation)
        ranker.begin()
        for sort in sorts:
            shortfall = scores[best] - scores[sort]
            describe_move(scoring, sort, shortfall, ranker.option)
            ranker.offer(-shortfall)
        return sorts[ranker.choose(swarm.seat.turn())]

    def _blocks_the_queue(self, blip: Piece) -> bool:
        """S14: blips that find no room are lost, and Stealers take none."""
        return (
            blips_lurking_at(self.position, blip.entry) + self.position.blips_per_turn
            > self.position.numbers.max_lurking
        )

    def _must_convert(self, blip: Piece) -> bool:
        """If it need not, the shortlist is left with the blip's own moves, and with converting if that might pay."""
        swarm, weights, scoring, shortlist = self.swarm, self.swarm.weights, self.scoring, self.shortlist
        order, start = scoring.order, scoring.start
        if (
            order is not None
            and order.role == RUNNER
            and (order.task.needed > 1 or not order.task.suits_kind(blip.kind))
        ):
            return True
        if swarm.exposure.gaps[start] > _CONVERTS_WITHIN and order is None and not scoring.may_wreck():
            scoring.search(blip, blip.kind)
            if not self._meets_sight():
                return False
        scoring.search(blip, self.position.tables.hidden)
        lost = i64(0) if blip.square == NONE else max(scoring.count - scoring.room_at(start), 0)
        best = shortlist.best()
        if best == WRECKS and lost == 0:
            return True
        option = shortlist.options[best]
        if option.square != NONE:
            bonus = weights.convert if option.facing == NONE else weights.convert_to_attack
            shortlist.keep_as_conversion(best, bonus - lost * weights.lost)
        scoring.search(blip, blip.kind)
        return False

    def _meets_sight(self) -> bool:
        """Whether the last search came upon a square that a blip may not go to."""
        reach = self.reach
        for index in range(reach.count):
            if reach.watch[reach.squares[index]] & SEEN:
                return True
        return self.swarm.knowledge.terrain.has_locks[self.position.tables.blip.side] == 1

    def _poised_facing(self, piece: Piece) -> i64:
        """The way on, if it can have that facing at no risk. A later turn might be under fire."""
        board, reach, goal, order = self.position.board, self.reach, self.goal, self.scoring.order
        spare = piece.ap - reach.spent[goal] - (self.position.numbers.enter if piece.square == NONE else i64(0))
        may_turn = safety_of(reach.watch[goal]) == ONE and (self.swarm.exposure.gaps[goal] < NEAR or order is not None)
        best, least = NONE, ENDLESS
        for facing in range(FACINGS):
            is_held = has_facing(reach.facings[goal], facing)
            if not is_held and (not may_turn or reach.facing_cost(goal, facing) > spare):
                continue
            if order is not None and order.siding == NONE:
                cost = order.route.togo[node_of(goal, facing)] * 4
            else:
                cost = UNREACHABLE
                for eighths in range(i64(-1), i64(2)):
                    onward = board.beside(goal, rotated(direction_of(facing), eighths))
                    if onward != board.wall:
                        cost = min(cost, self.scoring.togo(onward) + (i64(0) if eighths == 0 else AP // 2))
                if self.scoring.cells[board.ahead(goal, facing)] & MARINE:
                    cost = -AP
                cost *= 4
            if cost + i64(not is_held) < least:
                best, least = facing, cost + i64(not is_held)
        return best
