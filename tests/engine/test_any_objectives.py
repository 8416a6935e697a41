"""Whatever a designer makes of the cards, conditions and effects."""

import pytest

from engine import api
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.goals.runtime.ways import NO_PREFERENCE
from engine.core.preferences import Shortcuts
from engine.core.problems import errors_in
from engine.core.runtime.state import NOBODY
from engine.games import game_of
from engine.moments import position_at_end, snapshot
from engine.secrets import copies, known_to
from tests.engine.cards import drafts
from tests.engine.test_moments import played


@pytest.mark.parametrize("seed", range(16))
def test_it_can_be_checked_saved_played_and_taken_up_in_the_middle(seed, tmp_path):
    *faulty, scenario = drafts(seed)
    assert all(errors_in(api.check(draft)) for draft in faulty)
    for reader in copies(game_of(scenario)):
        assert all(problem.message.endswith((".", "”")) for problem in api.check(known_to(scenario, reader)))
    api.save_scenario(scenario, tmp_path / "mission.json")
    assert api.load_scenario(tmp_path / "mission.json") == scenario
    untried = Trial(scenario, shortcuts=Shortcuts(NO_PREFERENCE, is_rough=True))
    assert PreparedTrial(untried).play(range(3)).summary.games == 3
    state = position_at_end(played(scenario, 60, seed))
    assert state.is_over() or not errors_in(api.check(snapshot(scenario, state, NOBODY).scenario))
