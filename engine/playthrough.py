"""One game, played move by move as text."""

from collections.abc import Mapping
from typing import Any, TypedDict

from engine.core.errors import DeckplanError
from engine.core.game import BotSpec, Game
from engine.core.model import Scenario
from engine.core.recording import Recording, replay
from engine.core.runtime.chance import MASK
from engine.core.runtime.state import NOBODY, Bot, State
from engine.games import game_of


class Outcome(TypedDict):
    winner: str
    reason: str


class PositionJson(TypedDict):
    turn: int
    phase: str
    to_move: str | None
    outcome: Outcome | None
    legal: list[str]
    dice_left: int
    state: Mapping[str, Any]  # the game's own view


def position_json(game: Game[Any], state: State, side: int) -> PositionJson:
    state = state if side == NOBODY else state.as_seen_by(side)
    over, dice = state.is_over(), state.chance.dice_script
    return {
        "turn": state.turn,
        "phase": state.phase_name(),
        "to_move": None if over else game.sides[state.to_move()].id,
        "outcome": {"winner": game.winner_id(state.winner), "reason": state.reason} if over else None,
        "legal": state.legal_texts() if side in (NOBODY, state.to_move()) else [],
        "dice_left": dice.left() if dice else 0,
        "state": state.view(side),
    }


class SeatedBot:
    """A bot at one side of a `Playthrough`. It sees only what that side knows, and plays nothing by itself."""

    def __init__(self, bot: Bot, state: State, side: int, title: str, seed: int) -> None:
        self._bot, self._state, self._side, self._title, self._seed = bot, state, side, title, seed & int(MASK)
        self._choice: str | None = None
        self._is_seated = False

    def choose(self) -> str:
        """Its move, as text for `play`. It gives the same one until a move is played."""
        if self._state.is_over():
            raise DeckplanError("the game is over")
        if self._state.to_move() != self._side:
            raise DeckplanError(f"it is not the turn of the {self._title} to decide")
        if not self._is_seated:
            self._bot.sit(self._state.seat(self._side), self._seed)
            self._is_seated = True
        if self._choice is None:
            self._choice = self._state.move_text(self._bot.choose())
        return self._choice

    def _notice(self, side: int, move: str) -> None:
        """A bot counts on its own moves being made, so after any other it starts afresh."""
        if side == self._side and move.split() != (self._choice or "").split():
            self._is_seated = False
        self._choice = None


class Playthrough:
    """A new game of a scenario, or a recording played to its end. Raises Unplayable, or the recording's fault."""

    def __init__(self, start: Scenario | Recording, seed: int = 1) -> None:
        self._start = start if isinstance(start, Recording) else Recording(scenario=start, seed=seed)
        self._game = game_of(self._start.scenario)
        self._setup = self._game.prepare(self._start.scenario)
        played = replay(self._start, self._setup)
        if played.fault:
            raise played.fault
        self._state, self._moves = played.state, list(self._start.moves)
        self._bots: list[SeatedBot] = []

    def play(self, move: str) -> None:
        """Raises IllegalMove or MalformedMove, and then nothing has changed."""
        if self._state.chance.dice_script or self._state.chance.draw_script:
            self._state.clone().play(move)  # a recording's own dice may fail half-way through a move
        side = self._state.to_move()
        self._state.play(move)
        self._moves.append(move)
        for bot in self._bots:
            bot._notice(side, move)

    def bot(self, side: str, name: str = "standard", seed: int = 1) -> SeatedBot:
        """Seat a bot, named as on the command line. It follows this game through every later `play`."""
        number, spec = self._game.side_number(side), BotSpec.parse(name)
        if not self._game.sides[number].decides:
            raise DeckplanError(f"the rules move the {self._game.sides[number].title}, so it takes no bot")
        self._game.check_bot(self._start.scenario, number, spec)
        seated = SeatedBot(self._setup.bot(number, spec), self._state, number, self._game.sides[number].id, seed)
        self._bots.append(seated)
        return seated

    def position(self, side: str | None = None) -> PositionJson:
        """What `deckplan replay --json` prints: everything, or only what `side` knows."""
        return position_json(self._game, self._state, NOBODY if side is None else self._game.side_number(side))

    def recording(self) -> Recording:
        return self._start.replace(moves=tuple(self._moves)).with_chance_of(self._state)
