"""Bots that follow a playtest from its recording. No Qt here: slow ones think in a worker process."""

from dataclasses import dataclass, replace

from engine import build
from engine.core.game import BotSpec, Setup
from engine.core.model import Scenario
from engine.core.recording import Recording, dealt_again, scripts_of
from engine.core.runtime.chance import MASK, bot_seed
from engine.core.runtime.state import Bot, State
from engine.games import game_of


@dataclass
class _SeatedBot:
    """`chosen` is its answer to the decision at hand, if it has been asked."""

    bot: Bot
    chosen: str | None = None


@dataclass
class _MirroredGame:
    recording: Recording
    state: State
    bots: dict[tuple[int, str], _SeatedBot]


class BotPlayer:
    """Keeps its own game in step with the recordings that it is shown, so that a bot's plans last between moves."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._mirror: _MirroredGame | None = None

    def _follow(self, recording: Recording) -> _MirroredGame:
        known = self._mirror
        if known is None or not _continues(recording, known):
            known = _MirroredGame(recording.replace(moves=()), recording.start(self._setup), {})
        self._mirror = None  # so that a move that raises leaves no half-updated game
        for script, results in zip(scripts_of(known.state), (recording.dice, recording.draws), strict=True):
            script.force(list(results[script.used :]))
        for made, move in list(enumerate(recording.moves))[len(known.recording.moves) :]:
            if (state := dealt_again(known.state, recording.redeals, made)) is not known.state:
                known.state, known.bots = state, {}
            for (side, name), seated in list(known.bots.items()):
                if side == known.state.to_move() and seated.chosen != move:  # its plan no longer fits the game
                    del known.bots[side, name]
                seated.chosen = None
            known.state.play(move)
        known.recording = recording.with_chance_of(known.state)
        self._mirror = known
        return known

    def choose(self, recording: Recording, bot: str) -> str:
        """The move that `bot` would make at the end of `recording`."""
        game = self._follow(recording)
        side = game.state.to_move()
        if (side, bot) not in game.bots:
            newcomer = self._setup.bot(side, spec_in_playtest(bot, recording.scenario))
            newcomer.sit(game.state.seat(side), bot_seed(recording.seed & int(MASK), side))
            game.bots[side, bot] = _SeatedBot(newcomer)
        seated = game.bots[side, bot]
        seated.chosen = seated.chosen or game.state.move_text(seated.bot.choose())
        return seated.chosen


def spec_in_playtest(bot: str, scenario: Scenario) -> BotSpec:
    """The expert thinks for longer than in a batch, unless the engine is slow."""
    spec = BotSpec.parse(bot)
    if spec.name == "expert" and spec.budget is None and build.is_compiled():
        return replace(spec, budget=game_of(scenario).playtest_budget)
    return spec


def _continues(recording: Recording, known: _MirroredGame) -> bool:
    old = known.recording
    pairs = ((recording.moves, old.moves), (recording.dice, old.dice), (recording.draws, old.draws))
    is_same_game = (recording.seed, recording.redeals) == (old.seed, old.redeals)
    return is_same_game and all(new[: len(start)] == start for new, start in pairs)


_players: list[tuple[Scenario, BotPlayer]] = []


def choose(recording: Recording, bot: str) -> str:
    """What a worker process is asked. It keeps the player of the scenario that it met last."""
    scenario = recording.scenario
    if not _players or _players[0][0] != scenario:
        _players[:] = [(scenario, BotPlayer(game_of(scenario).prepare(scenario)))]
    return _players[0][1].choose(recording, bot)
