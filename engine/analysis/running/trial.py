"""An endless series of games between two bots. Game i depends only on the trial and on i."""

import pickle
import threading
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from engine import build
from engine.analysis.running.course import NOTED, CourseNotes
from engine.analysis.running.summary import FOLLOWED, Ending, Played, Summary, summary_of
from engine.core.errors import DeckplanError, Unplayable
from engine.core.fields import default_of
from engine.core.game import BotSpec, Game, Setup
from engine.core.goals.outline import Outline
from engine.core.goals.progress import Progress
from engine.core.goals.runtime.ways import Preference
from engine.core.model import WORDS_ONLY, Scenario
from engine.core.preferences import NO_SHORTCUTS, Shortcuts
from engine.core.problems import errors_in
from engine.core.recording import Recording, Redeal, replay, scripts_of
from engine.core.runtime.chance import MASK, Chance, bot_seed, derive
from engine.core.runtime.state import NOBODY, Bot, State, play_out
from engine.core.runtime.tally import SLOTS_A_TRIGGER, Tally
from engine.core.search.trial_games import Outcomes
from engine.games import game_of
from engine.moments import position_at_end

Bots = tuple[BotSpec, BotSpec]
STANDARD_BOTS: Bots = (BotSpec(), BotSpec())

_TRIALS_KEPT = 6
_MOVES_A_CALL = 4000  # of trial games. Few, since a worker may be playing for a rival that is already beaten.


class GameFailed(DeckplanError):
    """The rules or a bot broke down in the middle of a game."""


def without_words(scenario: Scenario) -> Scenario:
    """Two scenarios that are equal after this play the same games."""
    return scenario.replace(**{name: default_of(type(scenario), name) for name in WORDS_ONLY})


def with_words_of(source: Scenario, scenario: Scenario) -> Scenario:
    """Words may have been edited while `scenario` was being studied."""
    return scenario.replace(**{name: words for name, words in source if name in WORDS_ONLY})


def check_playable(scenario: Scenario) -> None:
    if errors := errors_in(game_of(scenario).check_parts(scenario)):
        raise Unplayable("; ".join(f"{problem.where}: {problem.message}" for problem in errors))


def bots_named(game: Game[Any], names: Mapping[str, str]) -> Bots:
    """From side to bot, as in `{"marines": "expert+no-cp"}`. A side that is left out gets `standard`."""
    bots = list(STANDARD_BOTS)
    for side, name in names.items():
        number = game.side_number(side)
        bots[number] = BotSpec.parse(name)
        if not game.sides[number].decides and bots[number] != BotSpec():
            raise DeckplanError(f"the side “{side}” takes no bot: the rules move it")
    return bots[0], bots[1]


@dataclass(frozen=True)
class Trial:
    """With a `position`, each game goes on from the end of that recording, with fresh dice, and with all that the side
    `viewer` cannot see dealt again. `NOBODY` keeps every secret as it is. Where `scenario` is an edit of the
    recording's, the edit takes effect at that position.
    """

    scenario: Scenario
    bots: Bots = STANDARD_BOTS
    seed: int = 1
    position: Recording | None = None
    viewer: int = NOBODY
    shortcuts: Shortcuts = NO_SHORTCUTS

    @property
    def game(self) -> Game[Any]:
        return game_of(self.scenario)

    def check(self) -> None:
        self.check_playable()
        self.check_bots()

    def check_playable(self) -> None:
        check_playable(self.scenario)
        if self.position is not None:
            self.state_at(self.position, self.game.build(self.scenario))

    def is_edited_since(self, position: Recording) -> bool:
        return without_words(position.scenario) != without_words(self.scenario)

    def state_at(self, position: Recording, setup: Setup) -> State:
        """Raises Unplayable if the scenario has been edited in a way that the position cannot follow."""
        if position.scenario.game != self.scenario.game:
            raise Unplayable(f"the position is not one of {self.game.title}")
        state = position_at_end(position).as_seen_by(self.viewer)
        if self.is_edited_since(position):
            self.game.continuation(position.scenario).move_over(state, self.scenario, setup.start(Chance(0)))
        return state

    def check_bots(self) -> None:
        for side, bot in enumerate(self.bots):
            if bot.restrictions:
                self.game.check_bot(self.scenario, side, bot)

    def has_planning_bots(self) -> bool:
        return any(bot.name != "random" for side, bot in zip(self.game.sides, self.bots, strict=True) if side.decides)

    def seed_of(self, number: int) -> int:
        return derive(self.seed & int(MASK), number)

    def seats(self) -> dict[str, str]:
        return {side.id: str(bot) for side, bot in zip(self.game.sides, self.bots, strict=True) if side.decides}


class Chunk(NamedTuple):
    """Some games in a row. Bit i of `won` says whether the first side won the ith of them."""

    summary: Summary
    won: int
    seconds: float
    compiled: bool


def _fired_before(position: Recording, names: list[str]) -> list[tuple[int, int, int]]:
    """What `Tally.add_firing` takes, for each of these triggers that has fired in the recording."""
    setup = game_of(position.scenario).prepare(position.scenario)
    tally = setup.new_tally()
    replay(position, setup, tally=tally)
    slots = {name: tally.first_trigger + SLOTS_A_TRIGGER * key for key, name in enumerate(setup.triggers.names)}
    return [
        (key, tally.totals[slots[name]], tally.totals[slots[name] + 1])
        for key, name in enumerate(names)
        if name in slots and tally.totals[slots[name]]
    ]


class PreparedTrial:
    """A trial, set up to play."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.setup = trial.game.prepare(trial.scenario, trial.shortcuts)
        self._position = None if trial.position is None else trial.state_at(trial.position, self.setup)
        self._fired = [] if trial.position is None else _fired_before(trial.position, self.setup.triggers.names)

    @cached_property
    def bots(self) -> dict[int, Bot]:
        sides = [number for number, side in enumerate(self.trial.game.sides) if side.decides]
        return {side: self.setup.bot(side, self.trial.bots[side]) for side in sides}

    def _seat_bots(self, state: State, seed: int) -> None:
        for side, bot in self.bots.items():
            bot.sit(state.seat(side), bot_seed(seed, side))

    def _start(self, seed: int, tally: Tally | None) -> State:
        if self._position is None:
            return self.setup.start(Chance(seed), tally=tally)
        state = self._position.resample(self.trial.viewer, seed)
        state.tally = tally
        if tally is not None:
            for firing in self._fired:  # or a stage that is done already would seem never to be
                tally.add_firing(*firing)
        return state

    @cached_property
    def _notes(self) -> CourseNotes:
        return CourseNotes(self.trial.game.observer(self.trial.scenario), self.setup.planner(0))

    def _follow(self, state: State, stalls: Counter[int] | None, notes: CourseNotes | None) -> int:
        """Finish a game as `play_out` does, but note its course, and count each side that stalls in it."""
        sides = {side: Progress(self.setup.goals, side) for side in self.bots if stalls is not None}
        moves, turn = 0, 0
        while not state.is_over():
            if state.turn != turn and state.phase_name() != "setup":
                turn = state.turn
                for progress in sides.values():
                    progress.look(state)
                if notes:
                    notes.look(state)
            state.apply(self.bots[state.to_move()].choose())
            moves += 1
        if stalls is not None:
            stalls.update(side for side, progress in sides.items() if progress.has_stalled(state))
        return moves

    def _outlines(self) -> tuple[Outline, ...]:
        if self._position is not None and self._position.is_over():
            return ()
        return self.setup.outlines(self.trial.game.sides, self._position and self._start(0, None))

    def play(self, numbers: range, *, tallied: bool = True, seconds: float = float("inf")) -> Chunk:
        """Play these games, but begin no further one after `seconds`."""
        first, second = self.bots[min(self.bots)], self.bots[max(self.bots)]
        began = time.perf_counter()
        tally = self.setup.new_tally() if tallied else None
        played, moves, won, unplayed = [], 0, 0, 0
        stalls: Counter[int] = Counter()
        courses = []
        for number in numbers:
            seed = self.trial.seed_of(number)
            if tally is not None:
                tally.begin(number)
            try:
                state = self._start(seed, tally)
                self._seat_bots(state, seed)
                while self._position is None and not state.is_over() and state.to_move() != 0:
                    state.apply(second.choose())
                    moves += 1
                unplayed += self._position is None and state.is_over()
                notes = self._notes if tallied and number < NOTED and self._position is None else None
                if notes or (number < FOLLOWED and self._position is None):
                    moves += self._follow(state, stalls if number < FOLLOWED else None, notes)
                moves += play_out(state, first, second)
            except Exception as failure:
                raise GameFailed(
                    f"game {number + 1:,} of seed {self.trial.seed} broke down, which is a fault in Deckplan "
                    f"({type(failure).__name__}: {failure})"
                ) from failure
            if tally is not None:
                tally.finish(state.winner == 0)
            won |= (state.winner == 0) << (number - numbers.start)
            played.append(Played(number, Ending(state.winner, state.reason, state.turn)))
            if notes:
                courses.append((played[-1], notes.finish()))
            if time.perf_counter() - began > seconds:
                break
        summary = summary_of(played, moves, {} if tally is None else tally.figures())
        summary = replace(summary, courses=tuple(courses))
        outlines = self._outlines() if 0 in numbers else ()
        first_turn = 1 if self._position is None else self._position.turn
        summary = replace(
            summary, first_turn=first_turn, unplayed=unplayed, outlines=outlines, stalls=(stalls[0], stalls[1])
        )
        return Chunk(summary, won, time.perf_counter() - began, build.is_compiled())

    def record(self, number: int) -> Recording:
        trial, seed = self.trial, self.trial.seed_of(number)
        if trial.position is None:
            recording = Recording(scenario=trial.scenario, seed=seed, seats=trial.seats())
            state = recording.start(self.setup)
        elif trial.is_edited_since(trial.position):
            raise DeckplanError("this game cannot be watched, since its scenario changes in the middle of it")
        else:
            state = replay(trial.position, self.setup).state
            for script in scripts_of(state):
                script.force([])
            redeal = Redeal(move=len(trial.position.moves), viewer=trial.viewer, seed=seed)
            recording = trial.position.replace(
                seats=trial.seats(), played="", redeals=(*trial.position.redeals, redeal)
            )
            state = redeal.of(state)
        self._seat_bots(state, seed)
        moves = list(recording.moves)
        while not state.is_over():
            move = self.bots[state.to_move()].choose()
            moves.append(state.move_text(move))
            state.apply(move)
        return recording.replace(moves=tuple(moves)).with_chance_of(state)


def record(trial: Trial, number: int) -> Recording:
    """Game `number` of a trial, move by move."""
    return PreparedTrial(trial).record(number)


@lru_cache(maxsize=_TRIALS_KEPT)
def _prepared(packed_trial: bytes, _thread: int) -> PreparedTrial:
    """Bots have memories, so the threads of a Dask worker cannot share a prepared trial."""
    return PreparedTrial(pickle.loads(packed_trial))


def play_chunk(
    packed_trial: bytes, preference: Preference | None, numbers: range, tallied: bool, seconds: float
) -> Chunk:
    """What a worker is asked to do. The trial comes pickled, so that a known one costs no time to read."""
    prepared = _prepared(packed_trial, threading.get_ident())
    if preference is not None:
        prepared.setup.remembered.preference = preference
    return prepared.play(numbers, tallied=tallied, seconds=seconds)


def play_trial_games(packed_trial: bytes, packed_outcomes: bytes, seeds: range) -> Preference | Outcomes:
    """What a worker is asked first, again and again. It answers with new outcomes, until they settle the matter."""
    setup = _prepared(packed_trial, threading.get_ident()).setup
    if setup.remembered.preference is not None:
        return setup.remembered.preference
    trials = setup.way_trials(pickle.loads(packed_outcomes))
    return trials.best_within(_MOVES_A_CALL, seeds) or trials.played
