"""The expert crew: each turn it drafts many plans, and plays them out in games that it imagines."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import MASK, Stream, derive
from engine.core.runtime.state import DRAW, NOBODY, Bot, Seat
from engine.intruder.bots.council import Council
from engine.intruder.bots.standard import StandardCrew
from engine.intruder.bots.style import Style, doctrines, for_one_turn
from engine.intruder.rules import moves
from engine.intruder.rules.board import Board
from engine.intruder.rules.moves import END
from engine.intruder.rules.state import IntruderState, TableSeat
from engine.intruder.rules.terms import CREW_MOVEMENT, CREW_SIDE, PHASES

# Rollouts for each turn.
DEFAULT_BUDGET: Final = 500


@final
class Plan:
    """This turn's movement, the position that it leads to, and the style in which the crew would go on from there."""

    def __init__(self, steps: vec[i64], after: IntruderState, style: Style, council: Council) -> None:
        self.steps = steps
        self.after = after
        self.style = style
        self.idle = council.idle
        self.is_waiting = council.is_biding_time()
        self.worth: i64 = 0
        self.tries: i64 = 0


@final
class Fortune:
    """Keeps the luck of one imagined game the same under every plan, although the plans roll different numbers of dice:
    the same growth in the same turn, and the same rolls in the first defence, the second, and so on."""

    def __init__(self, seed: i64) -> None:
        self.seed = seed
        self.defences: i64 = 0
        self.actions: i64 = 0

    def load_dice(self, world: IntruderState, move: i64) -> None:
        verb = moves.verb_of(move)
        if verb == END:
            occasion = 3 * (len(PHASES) * world.turn + world.board.phase)
            world.chance.draws.position = derive(self.seed, -1 - self.defences)
        elif verb == moves.DEFEND:
            self.defences += 1
            occasion = 3 * self.defences + 1
        elif verb >= moves.ATTACK:
            self.actions += 1
            occasion = 3 * self.actions + 2
        else:
            return
        world.chance.dice.position = derive(self.seed, occasion)


def _fingerprint(board: Board) -> i64:
    """The same for two positions that differ only in which of two like crew members went where."""
    mark: i64 = len(board.work) + len(board.lying)
    for member in board.crew:
        mark = (mark + derive(member.load, 3 * member.room + member.role)) & MASK
    for counter in board.counters:
        mark = derive(mark, counter.room)
    return mark


@final
class ExpertCrew(Bot):
    """`hands` makes the moves that need no search, and `scout` plays the imagined games."""

    def __init__(self, hands: StandardCrew, scout: StandardCrew, budget: i64) -> None:
        self.hands = hands
        self.scout = scout
        self.budget = budget
        self.seat: TableSeat | None = None
        self.luck = Stream(0)
        self.style = Style()
        self.idle: i64 = 0
        self.planned_turn: i64 = 0
        self.steps = vec[i64]()
        self.made: i64 = 0
        self.per_plan: i64 = 60
        self.first: i64 = 300
        self.later: i64 = 100
        self.situation: i64 = -1
        self.prior: i64 = 3000
        self.draw: i64 = 60
        self.lives: i64 = 150
        self.kills: i64 = 150
        self.usual = Style()

    def sit(self, seat: Seat, seed: i64) -> None:
        assert isinstance(seat, TableSeat)
        self.seat = seat
        self.luck = Stream(seed)
        self.style = self.usual.clone()
        self.idle = 0
        self.situation = -1
        self.planned_turn = 0
        self.hands.sit_with(seat, self.style, Stream(seed), 0)

    def choose(self) -> i64:
        seat = self.seat
        assert seat is not None
        if seat.board.phase != CREW_MOVEMENT:
            return self.hands.choose()
        if self.planned_turn != seat.turn():
            self._review_doctrine(seat)
            plan = self._plan_turn(seat)
            self.planned_turn, self.steps, self.made = seat.turn(), plan.steps, 0
            self.idle = plan.idle
        while self.made < len(self.steps):
            self.made += 1
            if not moves.why_not(seat.board, self.steps[self.made - 1]):
                return self.steps[self.made - 1]
        self.hands.sit_with(seat, self.style, self.luck, self.idle)
        return END

    def _draft(self, seat: TableSeat, style: Style, later: Style) -> Plan:
        world = seat.imagine(self.luck.bits())
        assert isinstance(world, IntruderState)
        council = self.scout.sit_with(world.seat(CREW_SIDE), style, Stream(self.luck.bits()), self.idle)
        steps = vec[i64]()
        while world.winner == NOBODY:
            move = self.scout.choose()
            if move == END:
                break
            steps = append(steps, move)
            world.apply(move)
        return Plan(steps, world, later, council)

    def _review_doctrine(self, seat: TableSeat) -> None:
        """Choose again how to play the rest of the game, whenever the Intruders or the odds have changed."""
        board = seat.board
        situation = derive(board.stage, derive(board.powers, 1024 * board.intruders + board.deaths))
        if situation != self.situation:
            is_first = self.planned_turn == 0
            styles = doctrines(board.stage, len(board.tables.stages))
            plans = [self._draft(seat, style, style) for style in (styles if is_first else [self.style, *styles])]
            self.style = self._best(plans, self.budget * (self.first if is_first else self.later) // 100).style
            self.situation = situation

    def _plan_turn(self, seat: TableSeat) -> Plan:
        plans = [self._draft(seat, self.style, self.style)]
        if plans[0].is_waiting:
            return plans[0]
        seen = vec[i64]([_fingerprint(plans[0].after.board)])
        wanted = 1 + self.budget // self.per_plan
        for _ in range(4 * wanted):
            plan = self._draft(seat, for_one_turn(self.style, self.luck), self.style)
            mark = _fingerprint(plan.after.board)
            if mark not in seen:
                seen = append(seen, mark)
                plans.append(plan)
            if len(plans) > wanted:
                break
        return self._best(plans, self.budget * len(plans) // (wanted + 1))

    def _best(self, plans: list[Plan], budget: i64) -> Plan:
        """Successive halving, in which the first plan starts ahead. All are tried in the same imagined games."""
        plans[0].worth = self.prior
        rounds: i64 = 0
        while (1 << rounds) < len(plans):
            rounds += 1
        seed = self.luck.bits()
        while len(plans) > 1:
            games = max(1, budget // (rounds * len(plans)))
            for plan in plans:
                for _ in range(games):
                    plan.worth += self._play_out(plan, derive(seed, plan.tries))
                    plan.tries += 1
            plans = sorted(plans, key=_demerit)[: (len(plans) + 1) // 2]
        return plans[0]

    def _play_out(self, plan: Plan, seed: i64) -> i64:
        world = plan.after.resample(CREW_SIDE, seed)
        self.scout.sit_with(world.seat(CREW_SIDE), plan.style, Stream(seed), plan.idle)
        fortune = Fortune(seed)
        move = END
        while world.winner == NOBODY:
            fortune.load_dice(world, move)
            world.apply(move)
            move = self.scout.choose() if world.winner == NOBODY else END
        board = world.board
        if world.winner == CREW_SIDE:
            return 1000 - self.lives * board.deaths // len(board.crew)
        return (self.draw if world.winner == DRAW else 0) + self.kills // (1 + board.intruders)


def _demerit(plan: Plan) -> int:
    return -plan.worth
