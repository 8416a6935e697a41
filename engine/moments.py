"""Testing any moment of a game: a scenario that starts there, and the same moves on an edited map."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

from engine.core.continuation import Snapshot
from engine.core.data import from_data, to_data
from engine.core.errors import DeckplanError, IllegalMove, ImpossibleDraw, MalformedMove
from engine.core.model import Scenario
from engine.core.recording import Recording, dealt_again, replay, scripts_of
from engine.core.runtime.state import NOBODY, State
from engine.games import game_of

DESIGNER_VIEW = "designer"
_PASS = "pass"
_MOST_SHIFT = 200  # by which an edit may have moved a square in the list that it is drawn from


def position_at_end(recording: Recording) -> State:
    """Raises Unplayable, or the recording's fault."""
    played = replay(recording, game_of(recording.scenario).prepare(recording.scenario))
    if played.fault:
        raise played.fault
    return played.state


def viewer_at_end(recording: Recording, view: str | None) -> int:
    """The number of the side `view`, which by default is the one to move, or NOBODY for the designer."""
    state, game = position_at_end(recording), game_of(recording.scenario)
    if state.is_over():
        raise DeckplanError("the recorded game is over, so there is nothing to play on from its end")
    return state.to_move() if view is None else NOBODY if view.lower() == DESIGNER_VIEW else game.side_number(view)


def snapshot(scenario: Scenario, state: State, viewer: int) -> Snapshot[Scenario]:
    """The caveats are also kept in the designer's notes. Raises DataError if the position passes a limit of files."""
    made = game_of(scenario).continuation(scenario).snapshot(state.as_seen_by(viewer), viewer)
    caveats = list(made.caveats)
    if state.turn > 1:
        caveats.insert(0, f"Turn {state.turn} is now turn 1. Deadlines and counts in the objectives move with it.")
    if made.scenario.summary or any(text for _, text in dict(scenario)["briefing"]):
        caveats.append("The summary and briefing still tell of the whole mission.")
    notes = "\n".join([f"Made from turn {state.turn} of a game of {scenario.title}.", *caveats])
    titled = made.scenario.replace(
        title=f"{scenario.title}, from turn {state.turn}", notes=f"{notes}\n\n{scenario.notes}".strip()
    )
    return Snapshot(from_data(type(titled), to_data(titled)), tuple(caveats))


def scenario_from(recording: Recording, view: str | None = None) -> Snapshot[Scenario]:
    """The end of a recording as a `scenario`, with `caveats`. What the side `view` cannot know is dealt again."""
    return snapshot(recording.scenario, position_at_end(recording), viewer_at_end(recording, view))


@dataclass(frozen=True)
class Rerun:
    """`made` of the old moves are in `recording`. `obstacle` says why no more are, if any are left."""

    recording: Recording
    made: int
    obstacle: str = ""


def _after(state: State, move: str, dice: list[int], draws: list[int]) -> State:
    """The move gets these dice, and these draws if they can come up."""
    twin = state.clone()
    for script, results in zip(scripts_of(twin), (dice, draws), strict=True):
        script.force(results)
    try:
        twin.play(move)
    except ImpossibleDraw:
        return _after(state, move, dice, draws[:-1])
    return twin


def _near_draws(draws: list[int]) -> Iterator[list[int]]:
    """These first, and then with one of them moved by more and more."""
    yield draws
    for shift, sign, index in product(range(1, _MOST_SHIFT), (1, -1), range(len(draws))):
        yield [*draws[:index], draws[index] + sign * shift, *draws[index + 1 :]]


def _matching(state: State, move: str) -> list[str]:
    """An offer that the edit has brought about is passed, and one that it has done away with needs no answer."""
    legal = state.legal_texts()
    if move in legal:
        return [move]
    return [] if move == _PASS else [_PASS] * (_PASS in legal) + [move]


def _opening(old: State, start: Callable[[list[int], list[int]], State]) -> State:
    dice, draws = (script.so_far() for script in scripts_of(old))
    try:
        return start(dice, draws)
    except ImpossibleDraw:
        return start(dice, [])


def replay_on(recording: Recording, edited: Scenario) -> Rerun:
    """Both sides' moves again, in `edited`, as far as they stay legal. Each gets the dice that it had.

    A piece whose square was drawn comes on the same square, if it still can.
    """
    game = game_of(recording.scenario)
    if edited.game != game.id:
        raise DeckplanError(f"this recording is of {game.title}, and the scenario is for {game_of(edited).title}")
    setup, continuation = game.prepare(edited), game.continuation(recording.scenario)
    translated, renamed = continuation.translation(edited), continuation.places_in(edited)
    rerun = Recording(scenario=edited, seed=recording.seed, seats=recording.seats)
    old = recording.start(game.prepare(recording.scenario))
    new = _opening(old, lambda dice, draws: rerun.replace(dice=tuple(dice), draws=tuple(draws)).start(setup))
    moves: list[str] = []
    made, obstacle = 0, ""
    for move in recording.moves:
        used = [script.used for script in scripts_of(old)]
        old = dealt_again(old, recording.redeals, made)
        taken = continuation.drawn_places(old)
        old.play(move)
        drawn = set(map(renamed, continuation.drawn_places(old) - taken))
        dice, draws = (script.so_far()[first:] for script, first in zip(scripts_of(old), used, strict=True))
        try:
            for step in _matching(new, translated(move)):
                twins = (_after(new, step, dice, each) for each in _near_draws(draws))
                alike = (twin for twin in twins if drawn <= continuation.drawn_places(twin))
                new = next(alike, None) or _after(new, step, dice, draws)
                moves.append(step)
        except (IllegalMove, MalformedMove) as refusal:
            obstacle = f"In turn {new.turn}, “{translated(move)}” is not possible. {refusal}"
            break
        made += 1
    return Rerun(rerun.replace(moves=tuple(moves)).with_chance_of(new), made, obstacle)
