"""Playing Stealers in the window."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from designer.playtest.model.bot_player import BotPlayer
from designer.stealers.play.panel import Corner
from engine.core.recording import Recording, replay
from engine.formats.native.scenario_file import load_scenario
from tests.engine.analysis.rigs import lottery
from tests.engine.stealers.table import gate, pictured
from tools.driver import RIGHT


def resume(gamer, scenario, dice=(), moves=(), marines="person", stealers="person", draws=()):
    seats = {"marines": marines, "stealers": stealers}
    recording = Recording(scenario=scenario, dice=dice, draws=draws, moves=moves, seats=seats)
    gamer.window.open_scenario(scenario).watch(recording)
    gamer.settle()
    if gamer.playing.hands_over:
        gamer.then("Return")


@pytest.mark.parametrize("side", ["marines", "stealers"])
def test_a_whole_game_by_hand_against_a_bot(gamer, side):
    scenario = load_scenario("stealers/first-contact")
    scenario = scenario.replace(turn_limit=3, blips=type(scenario.blips)(per_turn=1))
    gamer.begin(scenario, **{"marines": "standard", "stealers": "standard", side: "person"})
    assert getattr(scenario.briefing, side) in gamer.panels.card.prompt.text
    gamer.keys("Esc")
    gamer.play_out()
    end, game = gamer.session.state, gamer.session.game
    assert gamer.panels.card.prompt.text.startswith(game.reason_text(scenario, end.reason))
    assert gamer.panels.card.prompt.heading in ("The Marines win", "The Stealers win", "A draw")
    assert replay(gamer.session.recording(), gamer.session.setup).state.view(-1) == end.view(-1)


def test_every_kind_of_prompt_in_hot_seat(gamer):
    scenario = pictured(
        "....+2..",
        "#####..#",
        more=[{"kind": "marine", "zone": "dock"}],
        zones=[{"name": "dock", "squares": [[2, 0], [3, 0]]}],
        entries=[gate("7,0", "E", "A")],
        blips={"per_turn": 1},
        cp=6,
    )
    resume(gamer, scenario, dice=(1, 1, 1, 6, 1, 2, 1, 1, 1, 1))
    asked = []

    def answer(*spots, keys=()):
        asked.append(gamer.prompt.heading)
        gamer.tap(*spots)
        gamer.then(*keys)

    answer("3,0")
    answer(gamer.view.renderer.centre("4,0"))
    answer(keys=["Return"])
    answer("3,0", "4,0")
    answer(keys=["Return"])
    answer("5,1")
    answer(keys=["Up"])
    answer(keys=["Up", "Ctrl+Return"])
    answer(keys=["Return"])
    answer("@A")
    answer("5,0", "4,0")
    answer(keys=["Return"])
    answer("3,0")
    answer(keys=["Return"])
    answer("2,0")
    answer("4,0")
    answer("3,0")
    answer(keys=["Shift+Return"])
    assert asked == [
        "Deploy the Marine",
        "Which way does the Marine face?",
        "Hand over: Marines to play",
        "Turn 1: the Marines' phase",
        "Which way does the Stealer face?",
        "Place the next Stealer",
        "Which way does the Stealer face?",
        "Turn 1: the Marines' phase",
        "Hand over: Stealers to play",
        "Place a new blip of 2",
        "Turn 1: the Stealers' phase",
        "Interrupt the Stealer at 4,0?",
        "Turn 1: the Stealers' phase",
        "The Marine at 3,0 has fought off the attack",
        "Interrupt the Stealer at 4,0?",
        "The Marine at 2,0 has a free shot",
        "Turn 1: the Stealers' phase",
        "Interrupt the Stealer at 3,0?",
    ]
    gamer.then("A")
    assert gamer.moves[-2:] == ["attack 3,0", "pass"] and gamer.playing.viewer == 1
    gamer.then("Ctrl+Return", "Return", "Ctrl+Return", "Return", "1")
    gamer.tap("5,1", "5,0")
    gamer.tap("3,0")
    assert "Turn 2" in " ".join(gamer.log) and gamer.playing.table.standing_answer(gamer.session.state) is None


def test_a_walk_shows_its_cost_and_stops_when_a_blip_is_seen(gamer):
    resume(gamer, pictured(">......", "###.###", "###1###", cp=2), stealers="standard")
    gamer.tap("0,0")
    assert "Go here: 4 AP + 2 CP" in gamer.view.tip_at(QPointF(gamer.pixel("6,0")))
    gamer.tap("6,0")
    assert gamer.moves[:3] == ["move 0,0 1,0", "move 1,0 2,0", "move 2,0 3,0"]
    assert gamer.playing.position["pieces"]["3,0"]["ap"] == 1 and len(gamer.moves) == 4


def test_picking_a_marine_on_a_tiny_map_closes_in_on_him(gamer):
    resume(gamer, pictured(">" + "." * 90), stealers="random")
    zoom, pixel = gamer.view.zoom, gamer.pixel("0,0")
    gamer.tap("0,0")
    assert gamer.view.zoom > 2 * zoom and (gamer.pixel("0,0") - pixel).manhattanLength() <= 4 and not gamer.moves


def test_a_stealer_walks_up_and_attacks_unless_overwatch_fires(gamer):
    resume(gamer, pictured(">....W"), dice=(1, 2), moves=("overwatch 0,0", "end"), marines="standard")
    gamer.tap("5,0")
    assert "4 overwatch shots: wins 66.0% (95 in 144)" in gamer.view.tip_at(QPointF(gamer.pixel("0,0")))
    gamer.tap("0,0")
    assert gamer.moves[2:] == ["move 5,0 4,0"] and gamer.mode.feedback.roll.dice == (1, 2)
    resume(gamer, pictured(">....W"), dice=(6, 1, 1, 1), moves=("end",), marines="standard")
    gamer.tap("5,0", "0,0")
    assert gamer.moves[-1] == "attack 1,0" and gamer.prompt.heading == "The Stealers win in turn 1"


def test_targets_show_their_odds_and_refusals_cite_the_rule(gamer):
    resume(gamer, pictured("..>..W", "##.###", "##N###"), dice=(1, 2), stealers="standard")
    gamer.tap("2,0")
    assert "hits 30.6% (11 in 36)" in gamer.view.tip_at(QPointF(gamer.pixel("5,0")))
    gamer.tap("2,2")
    assert gamer.mode.feedback.refusal == "The target is outside the fire arc, which is the front quarter (S4)."
    gamer.then("Shift+Down")
    assert gamer.mode.feedback.refusal == "A Marine never steps sideways (S11)."
    gamer.press("Attack")
    assert "(S21)" in gamer.mode.feedback.refusal and not gamer.moves
    gamer.click("5,0", button=RIGHT)
    gamer.pick_from_menu("Shoot: 1 AP  (31%)")
    assert [choice.detail for choice in gamer.panels.pad.choices if choice.key == "S"] == ["56% · 1 AP"]


def all_that_shows(gamer):
    places = gamer.view.renderer.places()
    tips = [gamer.view.tip_at(QPointF(gamer.pixel(place))) for place in places]
    buttons = [(choice.text, choice.detail, choice.refusal, choice.tip) for choice in gamer.panels.choices()]
    told = gamer.log, list(gamer.playing.legal), gamer.playing.position, gamer.panels.timeline.maximum()
    return told, tips, buttons, gamer.picture()


def test_the_marines_see_the_same_whatever_the_blips_hide(gamer):
    seen = []
    for value in (1, 3):
        scenario = pictured(
            f">..+.{value}.", entries=[gate("6,0", "E", "A")], blips={"per_turn": 1, "bag": {"1": 1, "3": 1}}
        )
        moves = ("end", "reinforce A", "move 5,0 4,0", "enter A#1", "end")
        resume(gamer, scenario, moves=moves, draws=(0, value), stealers="standard")
        gamer.tap("0,0")
        seen.append(all_that_shows(gamer))
        gamer.then("V")
        seen.append(all_that_shows(gamer))
    assert seen[0] == seen[2]
    assert all(first != second for first, second in zip(seen[1][::3], seen[3][::3], strict=True))


def test_the_stealers_see_the_same_whatever_cp_the_marines_have(gamer):
    scenario = pictured(">.....W", rules={"command_points": {"min": 0, "max": 6}})
    first, second, third = "move 6,0 5,0", "move 5,0 4,0", "move 4,0 3,0"
    seen = []
    for cp, moves in ((0, (first, second, third)), (5, (first, "pass", second, "pass", third))):
        resume(gamer, scenario, moves=("end", *moves), draws=(cp,))
        gamer.choose(gamer.panels.seats.viewer, "Stealers only")
        gamer.tap("3,0")
        seen.append(all_that_shows(gamer))
    assert gamer.session.state.to_move() == 0
    assert seen[0] == seen[1]


def test_hidden_cp_do_not_show_in_reach_buttons_or_log(gamer):
    scenario = pictured(">.........", rules={"command_points": {"min": 0, "max": 6}})
    seen = []
    for cp in (0, 5):
        resume(gamer, scenario, moves=("overwatch 0,0", "turn 0,0 N", "turn 0,0 E"), draws=(cp,), stealers="random")
        gamer.tap("0,0")
        gamer.then("M")
        (log, _, position, _), *rest = all_that_shows(gamer)
        seen.append((log, position, rest))
    assert seen[0] == seen[1]
    gamer.then("M")
    assert "The Marines draw 5 CP." in gamer.log


def test_a_hand_over_hides_every_secret_until_the_next_player_is_ready(gamer):
    resume(gamer, pictured(">.+.3.", entries=[gate("5,0", "E", "A")], blips={"per_turn": 1}, cp=4))

    def secrets():
        position = gamer.playing.position
        return position["cp"], position["pieces"]["4,0"].get("value"), position["drawn_blip"]

    assert secrets() == (4, None, None)
    gamer.then("Ctrl+Return", "B")
    assert secrets() == (None, None, None) and not gamer.playing.legal
    assert not [line for line in gamer.log if "CP" in line or "hides" in line]
    gamer.press("Ready")
    assert secrets() == (None, 3, 2)
    gamer.then("B")
    assert secrets() == (None, None, 2)
    gamer.press("reinforcements")
    assert secrets() == (None, None, None)


def test_the_clock_pauses_and_ends_the_phase(gamer):
    resume(gamer, pictured(">>..", kinds={"0,0": "sergeant"}), stealers="random")
    gamer.keys("Esc", "F9")
    watch = gamer.mode.stopwatch
    assert watch.is_going and 140 < watch.left() <= 150
    gamer.then("P")
    left = watch.left()
    watch.spend(500)
    assert watch.left() == left and gamer.panels.strip.clock.text().startswith("Paused")
    gamer.then("P")
    watch.spend(500)
    gamer.settle()
    assert gamer.moves == ["end", "end"] and watch.left() > 140
    gamer.then("Ctrl+Z")
    assert not gamer.moves and watch.left() == 150


def test_a_scenarios_messages_are_shown_until_they_are_read(gamer):
    def message(text, **when):
        return {"name": text, "once": True, "effects": [{"do": "message", "text": text}]} | when

    objectives = [message("<b>Step</b> forward.", when="set-up"), message("Well done.")]
    gamer.begin(pictured(">...", objectives=objectives, briefing={"marines": "Welcome."}))
    assert gamer.panels.card.prompt.text == "Welcome.\n\n<b>Step</b> forward."
    gamer.then("Tab", "Right")
    assert gamer.panels.card.prompt.text == "Well done."
    gamer.press("Got it")
    assert not gamer.panels.card.isVisible()
    gamer.then("F2")
    assert gamer.panels.card.prompt.text == "Welcome."


def test_on_a_large_board_even_the_standard_bot_plays_in_a_worker(user, monkeypatch):
    monkeypatch.setattr(BotPlayer, "choose", None)  # only in the window's process
    hall = lottery(rows=["." * 21] * 21, entries=[{"id": "A", "at": [20, 20], "side": "E"}], blips={"start": 1})
    user.window.open_scenario(hall.replace(pieces=hall.pieces[:1])).show_mode("playtest")
    user.qtbot.waitUntil(lambda: bool(user.mode.playing.session.steps), timeout=60_000)
    assert user.mode.playing.session.steps[0].move == "reinforce A"


def test_set_up_lists_those_to_deploy_and_counts_no_cp(gamer):
    gamer.begin(load_scenario("stealers/long-watch"))
    table = gamer.playing.table
    roster = table.panel().squad
    assert [roster.topLevelItem(row).text(3) for row in range(roster.topLevelItemCount())] == ["to deploy"] * 5
    QTest.mouseClick(
        roster.viewport(), Qt.MouseButton.LeftButton, pos=roster.visualItemRect(roster.topLevelItem(0)).center()
    )
    assert table.overlays()[-1].lines()[:2] == ["Set-up", "CP not yet drawn"]


def test_the_turn_counts_towards_a_deadline_that_comes_before_the_turn_limit(gamer):
    escape = [{"steps": [{"step": "escape", "marines": 1, "by_turn": 4}]}]
    resume(gamer, pictured("<..", exits=[{"at": [2, 0], "side": "E"}], stages=escape, turn_limit=9))
    (corner,) = (overlay for overlay in gamer.view.overlays if isinstance(overlay, Corner))
    assert corner.lines()[0] == "Turn 1 of 4"
