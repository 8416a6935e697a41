"""Bots that follow a playtest from its recording. Run as a program, this is the process in which slow ones think."""

import json
import signal
import sys
from dataclasses import dataclass

from engine.core.errors import DeckplanError
from engine.core.game import BotSpec, Setup
from engine.core.recording import Recording
from engine.core.runtime.chance import MASK, bot_seed
from engine.core.runtime.state import Bot, State
from engine.formats.recording_file import recording_from_data
from engine.games import game_of


@dataclass
class _Followed:
    recording: Recording
    state: State
    bots: dict[tuple[int, str], Bot]


class Player:
    """Keeps a game of its own in step with the recordings that it is shown, so that a bot's plans last between moves."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._followed: _Followed | None = None

    def _follow(self, recording: Recording) -> _Followed:
        known = self._followed
        if known is None or not _continues(recording, known):
            known = _Followed(recording.replace(moves=()), recording.start(self._setup), {})
        self._followed = None  # until the state is whole again
        chance = known.state.chance
        for script, results in ((chance.dice_script, recording.dice), (chance.draw_script, recording.draws)):
            assert script is not None
            script.force(list(results[script.used :]))
        for move in recording.moves[len(known.recording.moves) :]:
            known.state.play(move)
        known.recording = recording.with_chance_of(known.state)
        self._followed = known
        return known

    def choose(self, recording: Recording, bot: str) -> str:
        """The move that `bot` would make at the end of `recording`."""
        game = self._follow(recording)
        side = game.state.to_move()
        if (side, bot) not in game.bots:
            game.bots[side, bot] = self._setup.bot(side, BotSpec.parse(bot))
            game.bots[side, bot].sit(game.state.seat(side), bot_seed(recording.seed & int(MASK), side))
        return game.state.move_text(game.bots[side, bot].choose())


def _continues(recording: Recording, known: _Followed) -> bool:
    old = known.recording
    pairs = ((recording.moves, old.moves), (recording.dice, old.dice), (recording.draws, old.draws))
    return recording.seed == old.seed and all(new[: len(start)] == start for new, start in pairs)


def serve() -> None:
    """A line of JSON comes in for each decision, and one goes out. The end of the input, as in a crash, ends it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Ctrl-C in the terminal is the window's to answer
    player, scenario = None, None
    for line in sys.stdin.buffer:
        question = json.loads(line)
        try:
            recording = recording_from_data(question["recording"])
            if player is None or recording.scenario != scenario:
                scenario = recording.scenario
                player = Player(game_of(scenario).prepare(scenario))
            answer = {"move": player.choose(recording, question["bot"])}
        except DeckplanError as failure:
            answer = {"failure": str(failure)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve()
