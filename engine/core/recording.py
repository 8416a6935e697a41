"""A game as its scenario, seed and moves."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.core.errors import DeckplanError, IllegalMove, ImpossibleDraw, MalformedMove
from engine.core.game import Setup
from engine.core.model import FORMAT, AlwaysWritten, Format, Model, Scenario, Text
from engine.core.runtime.chance import scripted
from engine.core.runtime.state import State


class Note(Model):
    """A designer's remark, pinned to the position after `move` moves and perhaps to a place."""

    text: Text
    move: int = Field(0, ge=0)
    turn: int = Field(1, ge=1)
    place: str | None = None


class Recording(Model):
    """`dice` and `draws` are forced in order, and then the seed takes over. `seats` says who played each side."""

    format: Format = FORMAT
    scenario: Scenario
    seed: Annotated[int, AlwaysWritten()] = 1
    dice: Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], AlwaysWritten()] = ()
    draws: Annotated[tuple[Annotated[int, Field(ge=-(10**9), le=10**9)], ...], AlwaysWritten()] = ()
    moves: Annotated[tuple[str, ...], AlwaysWritten()] = ()
    played: str = ""
    seats: dict[str, str] = Field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    def start(self, setup: Setup, *, logged: bool = False) -> State:
        """The game before its first move."""
        return setup.start(scripted(self.seed, list(self.dice), list(self.draws)), logged=logged)

    def with_chance_of(self, state: State) -> "Recording":
        """This recording, listing every roll and draw that `state`, which it started, has used."""
        dice, draws = state.chance.dice_script, state.chance.draw_script
        assert dice is not None and draws is not None
        return self.replace(dice=tuple(dice.so_far()), draws=tuple(draws.so_far()))


class DamagedRecording(Recording):
    """What could be read of a damaged file. `cause` says what is wrong with the move after the last."""

    cause: str


@dataclass(frozen=True)
class Replay:
    """How far a recording played. `fault` names the move that stopped it, and says why."""

    state: State
    fault: DeckplanError | None = None


def replay(recording: Recording, setup: Setup, *, logged: bool = False) -> Replay:
    state = recording.start(setup, logged=logged)
    for made, move in enumerate(recording.moves):
        try:
            state.play(move)
        except (IllegalMove, MalformedMove, ImpossibleDraw) as failure:
            if isinstance(failure, ImpossibleDraw):  # it came up in the middle of the move
                state = replay(recording.replace(moves=recording.moves[:made]), setup, logged=logged).state
            return Replay(state, type(failure)(f"move {made + 1}, “{move}”: {failure}"))
    return Replay(state)
