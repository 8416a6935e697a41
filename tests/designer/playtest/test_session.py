from random import Random

import pytest

from designer.playtest.model.bot_player import BotPlayer, spec_in_playtest
from designer.playtest.model.session import PERSON, Session
from designer.playtest.storage.report import report_html
from engine import build
from engine.core.errors import IllegalMove
from engine.core.recording import Recording, replay
from engine.formats.native.recording_file import parse_recording, recording_text
from engine.games import game_of
from tests.designer.playtest.games import SCENARIOS, play_on, recorded, until_dice, whole
from tests.engine.stealers.table import gate, pictured

both_games = pytest.mark.parametrize("name", SCENARIOS)


def through_a_file(session):
    return Session(parse_recording(recording_text(session.recording()).encode(), "game.json"))


@both_games
def test_take_back_gives_exactly_the_state_that_was_there(name):
    session, were = Session(recorded(name, 0)), []
    for move in recorded(name, 80).moves:
        were.append(whole(session.state))
        session.play(move)
    were.append(whole(session.state))
    assert len(were) > 40
    for index in (*reversed(range(len(were))), 33, len(were) - 1):
        session.go_to(index)
        assert whole(session.state) == were[index]


@both_games
def test_a_resumed_game_goes_on_as_the_unbroken_one(name):
    line = recorded(name, 80)
    unbroken = Session(recorded(name, 0))
    for move in line.moves[:35]:
        unbroken.play(move)
    resumed = through_a_file(unbroken)
    assert whole(resumed.state) == whole(unbroken.state)
    for move in line.moves[35:]:
        assert resumed.play(move) == unbroken.play(move)
    assert whole(resumed.state) == whole(unbroken.state)


@both_games
def test_a_saved_game_lists_every_roll_and_so_does_not_need_its_seed(name):
    line = recorded(name, 80)
    assert Session(line.replace(seed=999)).state.log == Session(line).state.log


@both_games
@pytest.mark.parametrize("seed", [3, 999])
def test_playing_on_from_an_earlier_point_makes_a_line_that_replays(name, seed):
    session = Session(recorded(name, 80).replace(seed=seed))
    session.pin("late", None)
    session.go_to(5)
    play_on(session, 60, Random(2))
    assert session.at == len(session.steps) and session.notes[0].move == 5
    assert session.recording().moves[:20] != recorded(name, 80).moves[:20]
    assert whole(through_a_file(session).state) == whole(session.state)


def test_a_forced_draw_that_the_new_line_cannot_use_is_drawn_afresh():
    scenario = pictured(">...", entries=[gate("3,0", "E", "A")], blips={"per_turn": 1}, cp=1)
    session = Session(Recording(scenario=scenario, draws=(1, 5)))
    session.play("end")
    assert session.state.view(1)["drawn_blip"] == 2
    assert replay(session.recording(), session.setup).fault is None


@both_games
def test_typed_dice_are_asked_for_used_and_kept(name):
    session = Session(until_dice(name))
    move = session.steps[-1].move
    session.go_to(session.at - 1)
    typed = []
    while session.next_roll(move, typed) is not None:
        typed.append(1 + len(typed) % 2)
    assert typed and [die for event in session.play(move, dice=typed) for die in event.dice] == typed
    assert whole(through_a_file(session).state) == whole(session.state)
    after = whole(session.state)
    session.go_to(session.at - 1)
    session.play(move)
    assert whole(session.state) == after


@both_games
def test_a_refused_move_changes_nothing(name):
    session = Session(recorded(name, 80))
    session.go_to(10)
    before = session.recording(), whole(session.state)
    refused = next(move for move in recorded(name, 80).moves if move not in session.state.legal_texts())
    with pytest.raises(IllegalMove):
        session.play(refused, dice=[6, 6])
    assert (session.recording(), whole(session.state)) == before


@both_games
def test_a_bad_move_is_named_and_the_game_stands_before_it(name):
    line = recorded(name, 80)
    session = Session(line.replace(moves=(*line.moves[:12], "dance", *line.moves[12:])))
    assert str(session.fault).startswith("move 13, “dance”: ")
    assert session.state.log == Session(line).state_at(12).log


def test_the_stealers_timeline_has_no_stop_at_an_offer():
    moves = ("end", "move 6,0 5,0", "pass", "move 5,0 4,0")
    session = Session(Recording(scenario=pictured(">.....W", cp=2), moves=moves))
    assert session.stops(0) == session.stops(-1) == [0, 1, 2, 3, 4]
    assert session.stops(1) == [0, 1, 3, 4]


def test_seats_come_from_the_recording_and_take_back_skips_the_bots():
    moves = ("turn 0,0 N", "end", "move 6,0 5,0", "end")
    seats = {"marines": "Ann", "stealers": "expert@50"}
    session = Session(Recording(scenario=pictured(">.....W"), moves=moves, seats=seats))
    assert session.seats == [PERSON, "expert@50"]
    assert session.decisions() == [0, 1, 4]


@both_games
def test_a_bot_follows_a_game_through_a_take_back(name):
    session = Session(recorded(name, 80))
    player = BotPlayer(session.setup)
    for index in (30, 31, 7, 40):
        session.go_to(index)
        assert player.choose(session.recording(here=True), "standard") in session.state.legal_texts()


def test_the_report_tells_the_game_in_order_and_keeps_text_plain():
    session = Session(Recording(scenario=pictured(">.W", title="<b>A & B</b>")))
    session.play("shoot 0,0 2,0", dice=[1, 2])
    session.pin("<script>too easy</script>", "2,0")
    session.play("shoot 0,0 2,0", dice=[5, 2])
    page = report_html(session, {})
    assert "<script>" not in page and "&lt;b&gt;A &amp; B&lt;/b&gt;" in page
    assert page.index("misses") < page.rindex("too easy") < page.index("shot dead")
    assert '<span class="die side0">5</span>' in page and "Marines: person" in page


@both_games
@pytest.mark.parametrize("status", ["compiled", "missing"])
def test_the_expert_gets_more_rollouts_unless_told_or_slow(name, status, monkeypatch):
    monkeypatch.setattr(build, "is_compiled", lambda: status == "compiled")
    scenario = recorded(name, 0).scenario
    budgets = [spec_in_playtest(bot, scenario).budget for bot in ("expert", "expert@9", "standard")]
    assert budgets == [game_of(scenario).playtest_budget if status == "compiled" else None, 9, None]
