"""A game as its scenario, seed and moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.core.errors import DeckplanError, IllegalMove, ImpossibleDraw, MalformedMove
from engine.core.events import Event
from engine.core.game import Setup
from engine.core.model import FORMAT, AlwaysWritten, Format, Model, Scenario, Text
from engine.core.runtime.chance import MASK, Script, scripted
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.tally import Tally


class Note(Model):
    """A designer's remark, pinned to the position after `move` moves and perhaps to a place."""

    text: Text
    move: int = Field(0, ge=0)
    turn: int = Field(1, ge=1)
    place: str | None = None


class Redeal(Model):
    """After `move` moves, all that the side `viewer` cannot know is dealt again, and `seed` gives the dice to come."""

    move: int = Field(ge=0)
    viewer: int = Field(ge=NOBODY, le=1)
    seed: int = Field(ge=0, le=int(MASK))

    def of(self, state: State) -> State:
        twin = state.as_seen_by(self.viewer).resample(self.viewer, self.seed)
        twin.chance.dice_script, twin.chance.draw_script = (script.clone() for script in scripts_of(state))
        twin.tally = state.tally
        if state.log is not None:
            secrets = "" if self.viewer == NOBODY else ", and with the secrets dealt again"
            twin.log = [*state.log, Event("action", f"Bots play on from here with new dice{secrets}.", state.turn)]
        return twin


def scripts_of(state: State) -> tuple[Script, Script]:
    """The dice and the draws of a game that a recording started."""
    dice, draws = state.chance.dice_script, state.chance.draw_script
    assert dice is not None and draws is not None
    return dice, draws


def dealt_again(state: State, redeals: Sequence[Redeal], made: int) -> State:
    """The state in which the move after `made` others is played: nearly always `state` itself."""
    for redeal in redeals:
        if redeal.move == made:
            state = redeal.of(state)
    return state


class Recording(Model):
    """`dice` and `draws` are forced in order, and then the seed takes over. `seats` says who played each side."""

    format: Format = FORMAT
    scenario: Scenario
    seed: Annotated[int, AlwaysWritten()] = 1
    dice: Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], AlwaysWritten()] = ()
    draws: Annotated[tuple[Annotated[int, Field(ge=-(10**9), le=10**9)], ...], AlwaysWritten()] = ()
    redeals: tuple[Redeal, ...] = Field((), max_length=100)
    moves: Annotated[tuple[str, ...], AlwaysWritten()] = ()
    played: str = ""
    seats: dict[str, str] = Field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    def start(self, setup: Setup, *, logged: bool = False, tally: Tally | None = None) -> State:
        """The game before its first move."""
        return setup.start(scripted(self.seed, list(self.dice), list(self.draws)), logged=logged, tally=tally)

    def with_chance_of(self, state: State) -> "Recording":
        """This recording, listing every roll and draw that `state`, which it started, has used."""
        dice, draws = scripts_of(state)
        return self.replace(dice=tuple(dice.so_far()), draws=tuple(draws.so_far()))


class DamagedRecording(Recording):
    """What could be read of a damaged file. `cause` says what is wrong with the move after the last."""

    cause: str


@dataclass(frozen=True)
class Replay:
    """How far a recording played. `fault` names the move that stopped it, and says why."""

    state: State
    fault: DeckplanError | None = None


def replay(recording: Recording, setup: Setup, *, logged: bool = False, tally: Tally | None = None) -> Replay:
    state = recording.start(setup, logged=logged, tally=tally)
    for made, move in enumerate(recording.moves):
        state = dealt_again(state, recording.redeals, made)
        try:
            state.play(move)
        except (IllegalMove, MalformedMove, ImpossibleDraw) as failure:
            if isinstance(failure, ImpossibleDraw):  # it came up in the middle of the move
                state = replay(recording.replace(moves=recording.moves[:made]), setup, logged=logged).state
            return Replay(state, type(failure)(f"move {made + 1}, “{move}”: {failure}"))
    return Replay(state)
