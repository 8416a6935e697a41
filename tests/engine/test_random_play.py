"""What every game must pass, under seeded random play on generated and bundled scenarios."""

import importlib
import json
from random import Random

import pytest

from engine.core.errors import IllegalMove, MalformedMove
from engine.core.recording import Recording, replay
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY
from engine.formats.native.recording_file import parse_recording, recording_text
from engine.formats.native.scenario_file import bundled, read_scenario
from engine.games import GAME_IDS, game_of

# Uniform play would end most games before it met most rules.
WEIGHTS = {"self-destruct": 0.02, "end": 0.3, "arm": 0.2, "drop": 0.1, "turn": 0.4}
MOST_MOVES = 60_000

SCENARIOS = [f"{game}:{seed}" for game in GAME_IDS for seed in range(25)] + list(bundled())


@pytest.fixture(params=SCENARIOS)
def scenario(request):
    game, generated, seed = request.param.partition(":")
    if generated:
        return importlib.import_module(f"tests.engine.{game}.generate").random_scenario(int(seed))
    return read_scenario(bundled()[request.param])


@pytest.fixture
def setup(scenario):
    return game_of(scenario).prepare(scenario)


def random_move(state, rng):
    texts = state.legal_texts()
    assert texts, "a dead end"
    assert len(set(texts)) == len(texts)
    return rng.choices(texts, [WEIGHTS.get(text.split()[0], 1) for text in texts])[0]


def positions(state, rng, most=MOST_MOVES):
    """Plays on, yielding each move before it is made."""
    for _ in range(most):
        if state.is_over():
            return
        move = random_move(state, rng)
        yield move
        state.play(move)


def summary(state):
    return state.turn, state.phase_name(), state.to_move(), state.winner, state.reason, state.view(NOBODY)


def test_a_game_ends_and_its_recording_replays_without_the_seed(scenario, setup):
    recording = Recording(scenario=scenario, seed=7)
    state = recording.start(setup, logged=True)
    moves = tuple(positions(state, Random(1)))
    assert state.is_over(), "an endless game"
    assert (state.to_move(), state.legal_texts()) == (NOBODY, [])
    assert state.turn <= scenario.turn_limit
    assert game_of(scenario).reason_text(scenario, state.reason)
    json.dumps(state.view(NOBODY))

    saved = recording_text(recording.replace(moves=moves, seed=99).with_chance_of(state))
    again = replay(parse_recording(saved.encode(), "saved"), setup, logged=True)
    assert again.fault is None
    assert summary(again.state) == summary(state)
    assert again.state.log == state.log


def test_events_and_tallies_change_no_game(setup):
    plain, watched = setup.start(Chance(3)), setup.start(Chance(3), logged=True, tally=setup.new_tally())
    for move in positions(plain, Random(2), 300):
        watched.play(move)
    assert summary(watched) == summary(plain)


def test_a_clone_is_independent_and_has_the_same_dice_to_come(setup):
    state = setup.start(Chance(4))
    for number, _ in enumerate(positions(state, Random(3), 200)):
        if number % 40 == 0:
            before, first, second = summary(state), state.clone(), state.clone()
            assert summary(first) == before
            for move in list(positions(first, Random(number), 40)):
                second.play(move)
            assert summary(first) == summary(second)
            assert summary(state) == before


def test_a_resampled_game_looks_the_same_to_its_player(setup):
    state = setup.start(Chance(5))
    for number, _ in enumerate(positions(state, Random(4), 300)):
        if number % 20 == 0:
            side = state.to_move()
            twin = state.resample(side, number)
            assert (twin.view(side), twin.legal_texts()) == (state.view(side), state.legal_texts())
            # Whatever the secrets were, dealing them again comes out the same.
            assert summary(twin.resample(side, 1)) == summary(state.resample(side, 1))


def test_a_refused_move_gives_a_reason_and_changes_nothing(setup):
    state, rng, made = setup.start(Chance(6)), Random(5), ["end"]
    for move in positions(state, rng, 60):
        before, legal = summary(state), state.legal_texts()
        words = rng.choice(made).split()
        words[rng.randrange(len(words))] = rng.choice([*rng.choice(made).split(), "", "-1,999", "9" * 30, "é#0"])
        for tried in (rng.choice(made), " ".join(filter(None, words))):
            if tried not in legal:
                with pytest.raises((IllegalMove, MalformedMove), match=r"\w+ \w+"):
                    state.play(tried)
        assert summary(state) == before
        made.append(move)
