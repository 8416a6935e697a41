"""The expert's imagined games: on from this position in a candidate's style, or from the start of the mission."""

from collections.abc import Callable
from typing import Final, cast, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from engine.core.runtime.chance import MASK, Chance, Stream, bot_seed, derive
from engine.core.runtime.state import DRAW, NOBODY, State
from engine.core.search.calibration import correction, logistic
from engine.core.search.rollout import CommonRandomNumbers, rollout
from engine.core.search.successive_halving import ROLLOUT, WIN, Candidate, successive_halving
from engine.stealers.bots.geometry import filled
from engine.stealers.bots.memory import Memory
from engine.stealers.bots.standard import StandardBot, StandardMarines
from engine.stealers.bots.style import Style
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.interface import StealersSeat, StealersState
from engine.stealers.rules.position import SET_UP, TO_ACT, TO_DEPLOY, TO_REINFORCE
from engine.stealers.rules.tables import MARINES, STEALERS

_TURNS_AHEAD: Final[i64] = 3  # after one, the network has yet to see what comes of a position
_WHOLE_GAME: Final[i64] = 40  # turns
_USUAL_MOVES: Final[i64] = 110  # in a rollout
_FOR_A_TURN: Final[i64] = 4  # taken off a win, since a sooner one is surer
_FOR_A_DRAW: Final[i64] = 125
_USES: Final[i64] = 5
_GAMES_TO_SEE_A_SIEGE: Final[i64] = 4
_HEAD_START: Final[i64] = 3 * WIN  # for the ground that `standard` would choose


def turn_of(seat: StealersSeat) -> i64:
    """The set-up counts as turn 0."""
    return i64(0) if seat.position.phase == SET_UP else seat.turn()


def is_time_to_think(seat: StealersSeat, thought_in: i64) -> bool:
    """At a side's first decision of a turn that is no mere reaction."""
    decision = seat.position.decision
    return (decision == TO_ACT or decision == TO_REINFORCE or decision == TO_DEPLOY) and turn_of(seat) != thought_in


@final
class DiceByUse(CommonRandomNumbers):
    """A stream for each turn and use: the first close combat of a turn has the same luck, whatever shots came first."""

    def __init__(self, seed: i64) -> None:
        self.seed = seed
        self.turn: i64 = NONE
        self.positions = filled(_USES, 0)
        self.digest: i64 = 0  # of the moves so far

    def apply(self, world: State, move: i64) -> None:
        if world.turn != self.turn:
            self.turn = world.turn
            for use in range(_USES):
                self.positions[use] = derive(self.seed, (world.turn + 2) * _USES + use)
        verb = moves.verb_of(move)
        use = 0 if verb == moves.ATTACK else 1 if verb == moves.SHOOT else 2 if verb == moves.FLAME else 3
        use = 4 if verb == moves.END or verb == moves.REINFORCE else use
        self.digest = (self.digest * 31 + move) & (MASK >> 8)
        world.chance.dice.position = self.positions[use]
        world.apply(move)
        self.positions[use] = world.chance.dice.position


@final
class Simulator:
    """`double` plays the expert's side in imagined games, and one of `rivals` the other. `start` begins a new game."""

    def __init__(self, double: StandardBot, rivals: list[StandardBot], start: Callable[[Chance], State]) -> None:
        self.double = double
        self.rivals = rivals
        self._start = start
        self.ground: i64 = NONE  # the best, as `Style` counts them
        self._has_compared_ground = False
        self._is_calibrated = False
        self._correction: i64 = 0

    def rival(self, seed: i64) -> StandardBot:
        return self.rivals[seed % len(self.rivals)]

    def _marines(self, seed: i64) -> StandardMarines:
        return cast(StandardMarines, self.double if self.double.planner.side == MARINES else self.rival(seed))

    def _stealers(self, seed: i64) -> StandardBot:
        return self.rival(seed) if self.double.planner.side == MARINES else self.double

    def play_on(self, world: State, dice: DiceByUse, last_turn: i64) -> i64:
        """Once both bots are seated. Returns the number of moves."""
        return rollout(world, self._marines(dice.seed), self._stealers(dice.seed), dice, last_turn)

    def marines_chance(self, seed: i64) -> i64:
        """In parts of `WIN`, at the start of a turn of the game that was last played on."""
        return logistic(self._marines(seed).odds_of_winning() + self._correction)

    def new_game(self, seed: i64, ground: i64, memory: Memory) -> State:
        """From the start of the mission, with both bots seated. `ground` and `memory` are the Marines'."""
        world, marines = cast(StealersState, self._start(Chance(seed))), self._marines(seed)
        style = marines.usual_style(bot_seed(seed, MARINES))
        style.ground = ground
        marines.adopt(world.seat(MARINES), style, memory)
        self._stealers(seed).sit(world.seat(STEALERS), bot_seed(seed, STEALERS))
        return world

    def compare_ground(self, rollouts: i64) -> None:
        """Once, as `calibrate`. What comes of a strongpoint shows too late for the search of a turn."""
        if self._has_compared_ground:
            return
        self._has_compared_ground = True
        usual = GroundCandidate(self, NONE)
        for seed in range(_GAMES_TO_SEE_A_SIEGE):
            usual.roll_out(seed)
        if usual.has_chosen:
            usual.reward = _HEAD_START
            others = [GroundCandidate(self, ground) for ground in range(len(self.double.knowledge.strongpoints()) + 1)]
            self.ground = cast(GroundCandidate, successive_halving([usual, *others], rollouts, Stream(0))).ground

    def calibrate(self, rollouts: i64) -> None:
        """Once, on whole games from the start of the mission, so that no real game leaves a trace in it."""
        if self._is_calibrated:
            return
        self._is_calibrated = True
        logits, won, seed, spare = vec[i64](), i64(0), i64(0), rollouts * _USUAL_MOVES
        while spare > 0:
            seed += 1
            world, dice, course = self.new_game(seed, self.ground, Memory()), DiceByUse(seed), vec[i64]()
            moves = self.play_on(world, dice, 1)
            while world.winner == NOBODY and world.turn <= _WHOLE_GAME:
                course = append(course, self._marines(seed).odds_of_winning())
                moves += self.play_on(world, dice, world.turn)
            spare -= max(moves, _USUAL_MOVES)
            if world.winner != NOBODY:
                logits = extend(logits, course)
                won += len(course) if world.winner == MARINES else 0
        self._correction = correction(logits, won)


@final
class GroundCandidate(Candidate):
    """Where Marines who need only hold out dig in."""

    def __init__(self, simulator: Simulator, ground: i64) -> None:
        super().__init__()
        self.simulator = simulator
        self.ground = ground
        self.has_chosen = False  # it came to that choice in some game

    def roll_out(self, seed: i64) -> i64:
        memory = Memory()
        world = self.simulator.new_game(seed, self.ground, memory)
        moves = self.simulator.play_on(world, DiceByUse(seed), _WHOLE_GAME)
        self.has_chosen = self.has_chosen or memory.was_besieged
        self.record(WIN * i64(world.winner == MARINES), world.winner == MARINES)
        return moves * ROLLOUT // _USUAL_MOVES


@final
class StyleCandidate(Candidate):
    """A style for this turn, after which the side goes back to its `usual` one."""

    def __init__(self, simulator: Simulator, seat: StealersSeat, memory: Memory, style: Style, usual: Style) -> None:
        super().__init__()
        self.simulator = simulator
        self.seat = seat
        self.memory = memory
        self.style = style
        self.usual = usual
        self.moves: i64 = 0  # of the last imagined game

    def _play(self, dice: DiceByUse, turns: i64) -> StealersState:
        seat, double, rival = self.seat, self.simulator.double, self.simulator.rival(dice.seed)
        world, memory = cast(StealersState, seat.imagine(dice.seed)), self.memory.clone()
        double.adopt(world.seat(seat.side), self.style, memory)
        rival.adopt(world.seat(1 - seat.side), rival.usual_style(derive(dice.seed, 0)), Memory())
        self.moves = self.simulator.play_on(world, dice, seat.turn())
        if turns > 1 and world.winner == NOBODY:
            if self.usual is not self.style:
                double.adopt(world.seat(seat.side), self.usual, memory)
            self.moves += self.simulator.play_on(world, dice, seat.turn() + turns - 1)
        return world

    def opening(self, seed: i64) -> i64:
        """The same for two candidates that play the rest of this turn alike."""
        dice = DiceByUse(seed)
        self._play(dice, 1)
        return dice.digest

    def wins(self, seed: i64) -> bool:
        """In a game that is played out."""
        return self._play(DiceByUse(seed), _WHOLE_GAME).winner == self.seat.side

    def roll_out(self, seed: i64) -> i64:
        """It is cut short where the Marines' network can judge the position, which is wherever there is a fight."""
        seat, simulator = self.seat, self.simulator
        is_a_fight = simulator.double.knowledge.roster.can_fight(seat.position)
        world = self._play(DiceByUse(seed), _TURNS_AHEAD if is_a_fight else _WHOLE_GAME)
        if world.winner == NOBODY and is_a_fight:
            chance = simulator.marines_chance(seed)
            self.record(chance if seat.side == MARINES else WIN - chance, False)
        elif world.winner == seat.side:
            self.record(WIN - (world.turn - seat.turn()) * _FOR_A_TURN, True)
        else:
            self.record(_FOR_A_DRAW if world.winner == DRAW or world.winner == NOBODY else i64(0), False)
        return self.moves * ROLLOUT // _USUAL_MOVES
