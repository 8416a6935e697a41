"""A game of the first release's bots on each of its scenarios. The recordings hold a seed and no dice."""

import pytest

from engine.formats.native.recording_file import load_recording
from tools.transcripts import GAMES, golden_file, transcript


def test_every_scenario_of_the_release_has_a_game():
    assert len(GAMES) == 12


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.stem)
def test_a_game_of_the_release_plays_as_it_did(game):
    recording = load_recording(game)
    assert not recording.dice and not recording.draws
    assert transcript(recording).splitlines() == golden_file(game).read_text(encoding="utf-8").splitlines()
