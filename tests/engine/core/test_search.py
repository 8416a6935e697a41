import pytest

from engine.api import load_scenario
from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance
from engine.core.search.rollout import CommonRandomNumbers, rollout
from engine.games import game_named


@pytest.mark.parametrize("last_turn", [1, 2])
def test_a_rollout_stops_after_its_last_turn(last_turn):
    setup = game_named("intruder").prepare(load_scenario("intruder/the-draught"))
    state, bot = setup.start(Chance(1)), setup.bot(0, BotSpec("random"))
    bot.sit(state.seat(0), 1)
    assert rollout(state, bot, bot, CommonRandomNumbers(), last_turn) > 0
    assert state.turn == last_turn + 1 and not state.is_over()
