import pytest

from engine import api
from engine.stealers.setup import StealersSetup


def play_out(scenario, sides, seed):
    game = api.Playthrough(api.load_scenario(scenario), seed=3)
    bots = {side: game.bot(side, "standard", seed=seed) for side in sides}
    while side := game.position()["to_move"]:
        move = bots[side].choose()
        assert bots[side].choose() == move
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("scenario", "sides"), [("stealers/basic-training", ["marines", "stealers"]), ("intruder/first-watch", ["crew"])]
)
def test_seated_bots_finish_a_game_that_repeats_and_replays(scenario, sides):
    game = play_out(scenario, sides, seed=1)
    assert game.recording() == play_out(scenario, sides, seed=1).recording()
    assert api.Playthrough(game.recording()).position() == game.position()
    with pytest.raises(api.DeckplanError, match="over"):
        game.bot(sides[0]).choose()


def test_a_bot_that_is_overruled_still_gives_legal_moves():
    game = api.Playthrough(api.load_scenario("stealers/first-contact"), seed=5)
    bots = {side: game.bot(side) for side in ("marines", "stealers")}
    for number in range(150):
        position = game.position()
        if position["outcome"]:
            break
        move = bots[position["to_move"]].choose()
        assert move in position["legal"]
        game.play(move if number % 3 else position["legal"][number % len(position["legal"])])


def test_a_bot_that_cannot_be_seated_or_asked_says_why():
    game = api.Playthrough(api.load_scenario("stealers/first-contact"))
    waiting = "marines" if game.position()["to_move"] == "stealers" else "stealers"
    with pytest.raises(api.DeckplanError, match=f"not the turn of the {waiting}"):
        game.bot(waiting).choose()
    with pytest.raises(api.DeckplanError, match="no restriction"):
        game.bot("marines", "standard+no-luck")
    with pytest.raises(api.DeckplanError, match="takes no bot"):
        api.Playthrough(api.load_scenario("intruder/first-watch")).bot("intruder")


def test_games_of_one_scenario_share_its_trial_games(monkeypatch, tmp_path):
    path = tmp_path / "mission.json"
    api.save_scenario(api.load_scenario("stealers/first-contact").replace(turn_limit=77), path)
    asked, trial_games = [], StealersSetup.trial_games
    monkeypatch.setattr(StealersSetup, "trial_games", lambda setup: asked.append(setup) or trial_games(setup))
    for seed in range(3):
        play_out(path, ["marines", "stealers"], seed)
    assert len(asked) == 1
