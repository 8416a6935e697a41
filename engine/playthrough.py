"""One game, played move by move as text."""

from typing import Any

from engine.core.game import Game
from engine.core.model import Scenario
from engine.core.recording import Recording, replay
from engine.core.runtime.state import NOBODY, State
from engine.games import game_of


def position_json(game: Game[Any], state: State, side: int) -> dict[str, Any]:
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


class Playthrough:
    """A new game of a scenario, or a recording played to its end. Raises Unplayable, or the recording's fault."""

    def __init__(self, start: Scenario | Recording, seed: int = 1) -> None:
        self._start = start if isinstance(start, Recording) else Recording(scenario=start, seed=seed)
        self._game = game_of(self._start.scenario)
        played = replay(self._start, self._game.prepare(self._start.scenario))
        if played.fault:
            raise played.fault
        self._state, self._moves = played.state, list(self._start.moves)

    def play(self, move: str) -> None:
        """Raises IllegalMove or MalformedMove, and then nothing has changed."""
        after = self._state.clone()
        after.play(move)
        self._state = after
        self._moves.append(move)

    def position(self, side: str | None = None) -> dict[str, Any]:
        """What `deckplan replay --json` prints: everything, or only what `side` knows."""
        return position_json(self._game, self._state, NOBODY if side is None else self._game.side_number(side))

    def recording(self) -> Recording:
        return self._start.replace(moves=tuple(self._moves)).with_chance_of(self._state)
