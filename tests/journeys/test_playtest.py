"""What Playtest mode does for either game."""

from functools import partial
from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from designer.canvas.tool import Pointer
from designer.playtest.model.bot_player import BotPlayer
from designer.playtest.model.session import Session
from designer.playtest.storage.store import PlaytestLibrary, saved_recordings, unfinished
from designer.playtest.widgets import odds
from engine.core.preferences import remembered_of
from engine.core.recording import Recording
from engine.formats.native.recording_file import load_recording, recording_text, save_recording
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.edits import floor
from tests.designer.playtest.games import SCENARIOS, recorded, until_dice, whole
from tests.engine.stealers.table import pictured
from tests.journeys.playing import Gamer
from tools.driver import LEFT, PLAIN, RIGHT

both_games = pytest.mark.parametrize("name", SCENARIOS)
AGAINST_A_BOT = {"marines": "person", "stealers": "standard", "crew": "person"}


def take_hints(gamer, count):
    for _ in range(count):
        gamer.then("Shift+H")
        assert gamer.prompt.heading.startswith("Hint: ")
        gamer.then("Return")


def watch(gamer, recording):
    gamer.window.open_scenario(recording.scenario).watch(recording)
    gamer.settle()


def write(text):
    def reply(dialog):
        QTest.keyClicks(dialog.findChild(QPlainTextEdit), text)
        dialog.accept()

    return reply


def kept(gamer):
    tree = gamer.panels.playtests.tree
    return [[tree.topLevelItem(row).text(n) for n in range(1, 5)] for row in range(tree.topLevelItemCount())]


@both_games
def test_take_back_redo_scrub_and_play_on(gamer, name):
    gamer.begin(load_scenario(name))
    were = []
    for _ in range(4):
        were.append(whole(gamer.session.state))
        take_hints(gamer, 1)
    latest = whole(gamer.session.state)
    gamer.then("Ctrl+Z", "Ctrl+Z")
    assert whole(gamer.session.state) == were[2]
    gamer.then("Ctrl+Y", "Ctrl+Y")
    assert whole(gamer.session.state) == latest
    timeline = gamer.panels.timeline
    QTest.mouseClick(timeline, LEFT, PLAIN, QPoint(2, 20))
    assert gamer.session.at == 0 and len(gamer.log) < len(latest[4])
    gamer.then("P")
    assert whole(gamer.session.state) == latest
    gamer.then("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    take_hints(gamer, 1)
    assert not gamer.playing.in_past and len(gamer.session.decisions()) == 3


@both_games
def test_a_person_hands_his_seat_to_a_bot_and_watches_to_the_end(gamer, name):
    gamer.begin(load_scenario(name).replace(turn_limit=2))
    take_hints(gamer, 1)
    gamer.choose(gamer.panels.seats.seats[0], "Standard bot")
    gamer.settle()
    assert gamer.prompt.heading == "Paused"
    gamer.press("Go on")
    gamer.settle()
    assert gamer.session.state.is_over() and gamer.playing.viewer == -1
    assert gamer.panels.card.prompt.text == gamer.session.game.reason_text(gamer.scenario, gamer.session.state.reason)
    # Playing on from an earlier point keeps the finished game too.
    gamer.mode.autosave.write()
    gamer.then("Ctrl+Home", ".", ".")
    gamer.choose(gamer.panels.seats.seats[0], "Person")
    take_hints(gamer, 1)
    gamer.mode.autosave.write()
    assert sorted(line[2].startswith("Unfinished") for line in kept(gamer)) == [False, True]


def skirmish():
    moves = "turn 0,2 E; flame 0,2 3,2; door 0,4 1,4; face W; move 0,0 1,0; attack 1,0; shoot 1,0 2,0"
    scenario = pictured(">.W#", "####", "^..W", "####", ">+.1", kinds={"0,2": "flamer"}, sections=[[[3, 2]]])
    return Recording(scenario=scenario, dice=(6, 1, 1, 1, 1, 6, 6), moves=tuple(moves.split("; ")))


@pytest.mark.parametrize(("game", "kinds"), [(skirmish, 7), (partial(recorded, SCENARIOS[1], 80), 3)])
def test_every_kind_of_event_is_animated_and_leaves_the_true_position(gamer, game, kinds):
    recording = game()
    watch(gamer, recording.replace(seats=dict.fromkeys(AGAINST_A_BOT, "standard")))
    gamer.choose(gamer.panels.speed, "Slow")
    session, playing, painted = gamer.session, gamer.playing, set()
    for index in range(len(session.steps)):
        events = session.tip.log[session.events_at(index) : session.events_at(index + 1)]
        kinds_here = {event.kind for event in events if event.places} - {"message"}
        if kinds_here - painted:
            painted |= kinds_here
            playing.go_to(index + 1)
            still = gamer.view.grab().toImage()
            playing.animator.start(events, session.state_at(index).view(-1), playing.position, 1)
            frames = []
            while playing.animator.is_running:
                clock = playing.animator._clock
                clock.setCurrentTime(clock.duration() // 3)
                frames.append(gamer.view.grab().toImage())
                clock.setCurrentTime(clock.duration())
            assert any(frame != still for frame in frames) and gamer.view.position == playing.position
    assert len(painted) >= kinds and not session.fault


@both_games
def test_dice_from_a_real_table(gamer, name):
    line = until_dice(name)
    watch(gamer, line.replace(dice=(), draws=(), moves=line.moves[:-1]))
    gamer.then("V", "F8")
    gamer.playing.play(line.moves[-1])
    assert gamer.prompt.heading.startswith("Type ") and gamer.session.at == len(line.moves) - 1
    typed, known = [], len(gamer.log)
    while gamer.session.at < len(line.moves):
        typed.append(1 + len(typed) % 2)
        gamer.keys(str(typed[-1]))
    assert [die for event in gamer.panels.log.events[known:] for die in event.dice] == typed


@both_games
def test_the_log_points_at_the_map_and_leads_back(gamer, name):
    watch(gamer, recorded(name, 30).replace(seats=AGAINST_A_BOT))
    log = gamer.panels.log
    row, event = [(row, event) for row, event in enumerate(log.events) if event.kind == "move"][-3]
    gamer.view.look_at(QPointF(-5000, -5000), 1)
    log.scrollTo(index := log.model().index(row, 0))
    QTest.mouseClick(log.viewport(), LEFT, PLAIN, log.visualRect(index).center())
    assert gamer.view.viewport().rect().contains(gamer.pixel(event.places[-1]))
    QTest.mouseDClick(log.viewport(), LEFT, PLAIN, log.visualRect(index).center())
    session = gamer.session
    line = next(line for line, logged in enumerate(session.tip.log) if logged is event)  # others may read the same
    assert gamer.playing.in_past and session.events_at(session.at - 1) <= line
    assert event in log.events


@both_games
def test_notes_and_playtests_follow_the_scenario(gamer, name, tmp_path, open_window, qtbot):
    gamer.begin(load_scenario(name))
    gamer.keys("Esc")
    place = gamer.view.renderer.places()[3]
    gamer.click(place, button=RIGHT)
    with gamer.answering(write("Too <i>narrow</i> here")):
        gamer.pick_from_menu("Pin a note here…")
    qtbot.waitUntil(lambda: bool(kept(gamer)))
    assert kept(gamer)[0][::3] == ["Current", "Turn 1: Too <i>narrow</i> here"]
    gamer.keys("F4")
    assert "turn 1: Too <i>narrow</i> here" in gamer.view.tip_at(QPointF(gamer.pixel(place)))
    gamer.document.edit(gamer.scenario.replace(turn_limit=9), "Shorten")
    with gamer.answering(path := tmp_path / "mine.json"):
        gamer.keys("Ctrl+S")
    gamer.window.shut_down()

    later = Gamer(open_window(), qtbot)
    later.window.open_file(path)
    assert "narrow" in later.view.tip_at(QPointF(later.pixel(place)))
    later.then("F5")
    assert [line[0] for line in kept(later)] == ["Older"]
    [(_, file)] = saved_recordings(later.window.context, later.scenario, path)
    assert load_recording(file).scenario == load_scenario(name)
    later.panels.tabs.setCurrentIndex(2)
    later.press("Open")
    assert later.session.notes and "older revision" in later.panels.banner_text.text()


def test_a_pin_keeps_to_its_square_as_the_board_grows_north_and_west(gamer, tmp_path, open_window, qtbot):
    gamer.begin(load_scenario("stealers/first-contact"))
    gamer.keys("Esc")
    x, y = next(gamer.scenario.floor())
    gamer.click(f"{x},{y}", button=RIGHT)
    with gamer.answering(write("Narrow")):
        gamer.pick_from_menu("Pin a note here…")
    qtbot.waitUntil(lambda: bool(kept(gamer)))
    gamer.keys("F4")
    gamer.document.edit(floor.paint(gamer.scenario, [(-3, -2)]).scenario, "Draw")
    assert "Narrow" in gamer.view.tip_at(QPointF(gamer.pixel(f"{x + 3},{y + 2}")))
    with gamer.answering(path := tmp_path / "grown.json"):
        gamer.keys("Ctrl+S")
    gamer.keys("Ctrl+Z")
    assert "Narrow" in gamer.view.tip_at(QPointF(gamer.pixel(f"{x},{y}")))
    later = Gamer(open_window(), qtbot)
    later.window.open_file(path)
    assert "Narrow" in later.view.tip_at(QPointF(later.pixel(f"{x + 3},{y + 2}")))


@both_games
def test_an_unfinished_game_survives_a_crash(gamer, name, open_window, qtbot):
    gamer.begin(load_scenario(name))
    take_hints(gamer, 3)
    file = gamer.window.context.home / "playtests" / f"{gamer.session.id}.json"
    qtbot.waitUntil(lambda: file.exists() and list(load_recording(file).moves) == gamer.moves)
    assert not unfinished(gamer.window.context)
    # The first window is never told to close.
    later = Gamer(open_window(), qtbot)
    [(title, path)] = unfinished(later.window.context)
    assert title.startswith(gamer.scenario.title)
    later.window.open_file(path)
    later.settle()
    assert whole(later.session.state) == whole(gamer.session.state) and later.playing.legal
    take_hints(later, 1)
    later.then("Shift+F5")
    assert not unfinished(later.window.context) and len(kept(later)) == 1


@both_games
def test_a_recording_and_a_report_are_written(gamer, name, tmp_path):
    watch(gamer, recorded(name, 30).replace(seats=AGAINST_A_BOT))
    with gamer.answering(tmp_path / "game.json", tmp_path / "game.html"):
        gamer.keys("Ctrl+E")
        gamer.window.activateWindow()
        gamer.press("report")
    assert whole(Session(load_recording(tmp_path / "game.json")).state) == whole(gamer.session.state)
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    seen = [event for event in gamer.session.tip.log if event.is_seen_by(gamer.playing.viewer)]
    assert page.count("data:image/png;base64,iVBOR") == 2
    assert page.count('class="line') == len(seen) < len(gamer.session.tip.log)


@both_games
@pytest.mark.parametrize("damage", ["illegal", "cut short"])
def test_a_damaged_recording_opens_up_to_its_bad_move(gamer, name, damage, tmp_path):
    line, path = recorded(name, 30), tmp_path / "game.json"
    sound = Session(line).state_at(12)
    if damage == "illegal":
        bad = next(move for move in line.moves if move not in sound.legal_texts())
        save_recording(line.replace(moves=(*line.moves[:12], bad, *line.moves[12:])), path)
        expected = f"move 13, “{bad}”: {sound.refusal(bad)}"
    else:
        text = recording_text(line)
        start = text.index('"moves"')
        path.write_text(text[:start] + "\n".join(text[start:].splitlines()[:14])[:-3], encoding="utf-8")
        expected = "move 13: line"
    content = path.read_bytes()
    gamer.window.open_file(path)
    gamer.settle()
    assert expected in gamer.panels.banner_text.text() and gamer.panels.banner.isVisible()
    assert gamer.session.state.view(-1) == sound.view(-1) and path.read_bytes() == content


@both_games
def test_an_edit_is_pointed_out_and_loses_no_game(gamer, name):
    gamer.begin(load_scenario(name))
    gamer.keys("F4")
    gamer.document.edit(gamer.scenario.replace(turn_limit=9), "Shorten")
    gamer.then("F5")
    assert gamer.session.scenario.turn_limit == 9 and not gamer.panels.banner.isVisible()
    take_hints(gamer, 2)
    moves = gamer.moves
    gamer.keys("F4")
    assert gamer.view.position is None and gamer.document.undo_stack.count() == 1
    gamer.document.edit(gamer.scenario.replace(turn_limit=8), "Shorten")
    gamer.then("F5")
    assert gamer.moves == moves and gamer.panels.banner.isVisible()
    gamer.press("Play the new revision")
    assert gamer.session.scenario.turn_limit == 8 and not gamer.panels.banner.isVisible()
    assert [line[0] for line in kept(gamer)] == ["Older"]


def test_a_scenario_with_errors_says_so_and_leads_back(gamer):
    sound = pictured(">..")
    gamer.begin(sound.replace(pieces=sound.pieces * 2))
    assert gamer.playing is None and gamer.document.problems[0].message in gamer.panels.card.prompt.text
    gamer.keys("H", "Ctrl+Z", "N")
    gamer.press("Back to Design")
    assert gamer.window.workspace.mode_id == "design"
    gamer.document.edit(sound, "Mend")
    gamer.then("F5")
    assert gamer.playing.legal


def test_a_game_that_cannot_be_kept_says_so_and_plays_on(gamer):
    said = []
    gamer.window.context.said.connect(said.append)
    gamer.window.context.service(PlaytestLibrary).folder.write_text("in the way")
    gamer.begin(pictured(">..."))
    gamer.then("Tab", "Right")
    gamer.qtbot.waitUntil(lambda: bool(said))
    gamer.then("Right")
    assert "not being kept" in said[0] and len(gamer.moves) == 2


def test_the_crew_sees_the_same_wherever_the_intruder_hides(gamer):
    scenario, seen = load_scenario(SCENARIOS[1]), []
    for kinds in (("intruder", "dummy"), ("dummy", "intruder")):
        counters = tuple(scenario.counters[0].replace(kind=kind) for kind in kinds)
        watch(gamer, Recording(scenario=scenario.replace(counters=counters + scenario.counters[2:])))
        gamer.keys("Esc")
        tips = [gamer.view.tip_at(QPointF(gamer.pixel(place))) for place in gamer.view.renderer.places()]
        seen.append((gamer.session.state.view(-1), gamer.log, gamer.playing.legal, tips, gamer.picture()))
    assert seen[0][0] != seen[1][0] and seen[0][1:] == seen[1][1:]


def test_the_expert_and_the_odds_work_outside_the_window(gamer, qtbot, monkeypatch):
    monkeypatch.setattr(odds, "_GAMES", 20)
    gamer.begin(pictured(">.+..W", turn_limit=2), stealers="expert")
    gamer.keys("F7")
    qtbot.waitUntil(lambda: not gamer.panels.odds.job.running, timeout=120_000)
    assert gamer.panels.odds.job.result.games == 20 and gamer.panels.odds.bar.accessibleName().startswith("Marines 0%")
    gamer.keys("H")
    assert "thinking" in gamer.prompt.heading
    gamer.settle()
    assert gamer.playing.hint.move in gamer.playing.legal
    gamer.keys("Esc", "Esc", "Ctrl+Return")
    assert not gamer.panels.odds.isVisible()
    gamer.settle()
    assert gamer.session.steps[1].side == 1


@pytest.mark.parametrize(("name", "is_apart"), [("first-contact", False), ("twin-fires", True)])
def test_a_bot_that_first_plays_trial_games_thinks_outside_the_window(gamer, monkeypatch, name, is_apart):
    asked_here, choose = [], BotPlayer.choose
    monkeypatch.setattr(BotPlayer, "choose", lambda *question: asked_here.append(question) or choose(*question))
    scenario = load_scenario(f"stealers/{name}")
    remembered_of(scenario).preference = None  # another test may have played them
    gamer.begin(scenario, marines="person", stealers="standard")
    assert gamer.session.steps[0].side == 1
    assert (not asked_here) == is_apart


def fumble(gamer, luck, steps):
    """Clicks and keys at random, as from somebody who has not read the manual."""
    keys = [*"QERDASFOUCXBIMVLP123456,.", "Tab", "Esc", "Return", "Up", "Down", "Left", "Right", "Shift+Up", "F8", "F2"]
    keys += ["Ctrl+Z", "Ctrl+Y", "Ctrl+Return", "Ctrl+Return", "Return", "Return", "Shift+H", "Shift+Return"]
    for _ in range(steps):
        playing, roll = gamer.playing, luck.random()
        advised = playing.table.describe_move(luck.choice(playing.legal))[1] if playing.legal else ()
        gamer.view.setFocus()
        if roll < 0.45:
            for place in advised or [luck.choice(gamer.view.renderer.places())]:
                gamer.click(place)
        elif roll < 0.55:
            gamer.click(place := luck.choice(gamer.view.renderer.places()))
            gamer.view.tip_at(QPointF(gamer.pixel(place)))
            if playing.legal:
                playing.table.menu_at(Pointer(gamer.view.renderer.centre(place), place))
        elif roll < 0.57:
            gamer.choose(luck.choice(list(gamer.panels.seats.seats.values())), luck.choice(["Person", "Standard bot"]))
        elif roll < 0.58 or playing.state.is_over():
            gamer.keys(luck.choice(["Ctrl+Home", "Ctrl+End", "Shift+F5"]))
        else:
            gamer.keys(luck.choice(keys))
        QApplication.processEvents()


@both_games
def test_random_clicks_and_keys_leave_a_game_that_replays(gamer, name):
    gamer.begin(load_scenario(name))
    fumble(gamer, Random(5), 50)
    assert gamer.session.steps and whole(Session(gamer.session.recording()).state) == whole(gamer.session.tip)
