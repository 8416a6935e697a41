"""Intruder played through the window, with real mouse and key events."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from designer.intruder.play.motion import wound_back
from designer.intruder.play.panel import Panel
from engine.core.data import from_data
from engine.core.recording import Recording
from engine.formats.native.scenario_file import load_scenario, read_scenario
from engine.intruder.scenario.model import Scenario
from tests.journeys.shipyard import at, opened
from tools.driver import RIGHT, SHIFT

ROOMS = {
    "bridge": ("command", 0, 0),
    "hall": ("corridor", 2, 0),
    "lab": ("lab", 4, 0),
    "shop": ("workshop", 6, 0),
    "bay": ("shuttle", 0, 2),
    "cold": ("freezer", 2, 2),
    "lock": ("airlock", 4, 2),
    "arms": ("arms", 6, 2),
}
DOORS = ["bridge hall", "hall lab", "lab shop", "bridge bay", "hall cold", "lab lock", "shop arms"]


def ship(crew, counters, **more):
    """Crew are "role room items…" and counters "kind room". Counters stay where they are, but each rolls a die."""
    members = [line.split() for line in crew]
    data = {
        "rooms": [{"id": name, "kind": kind, "at": at, "exits": [None] * 6} for name, (kind, *at) in ROOMS.items()],
        "links": [{"between": pair.split()} for pair in DOORS],
        "crew": [
            {"id": f"c{n}", "role": role, "room": room, "items": held}
            for n, (role, room, *held) in enumerate(members, 1)
        ],
        "counters": [dict(zip(("kind", "room"), line.split(), strict=True)) for line in counters],
        "pool": {"intruder": 0},
        "powers": [],
    }
    return from_data(Scenario, data | more)


class Player:
    def __init__(self, user):
        self.user = user
        self.refusals = []
        user.window.context.settings.setValue("playtest/speed", "Instant")

    def start(self, scenario, dice=()):
        self.user.window.open_scenario(scenario).watch(
            Recording(scenario=scenario, dice=dice, seats={"crew": "person"})
        )
        self.playing.refused.connect(self.refusals.append)
        self.settle()

    @property
    def playing(self):
        return self.user.mode.playing

    @property
    def position(self):
        return self.playing.position

    @property
    def prompt(self):
        return self.user.mode.panels.strip.prompt

    def offered(self):
        return {choice.text: choice.refusal or choice.detail for choice in self.user.mode.panels.pad.choices}

    def crew(self, key):
        return [member.get(key) for member in self.position["crew"].values()]

    def settle(self):
        while QApplication.processEvents() or not self.playing.is_idle:
            pass
        self.user.view.viewport().repaint()

    def keys(self, *keys):
        for key in keys:
            self.user.keys(key)
            self.settle()

    def press(self, text):
        self.user.press(text)
        self.settle()

    def click(self, spot, *more, **options):
        """A room, away from its pieces, or a piece by its id or kind."""
        plan = self.user.view.renderer
        lying = (
            square.center()
            for room in plan.places()
            for piece, square in plan.squares(room, self.position)
            if spot in piece.keys
        )
        self.user.click(plan.centre(spot) - QPointF(0, 36) if spot in plan.centres else next(lying), *more, **options)
        self.settle()


@pytest.fixture
def player(user):
    return Player(user)


def test_a_whole_game_from_an_attack_to_a_capture(player):
    scenario = ship(
        ["command lab dart", "science lab cage"], ["intruder lab"], rules={"stages": {"1": {"grows_on": 0}}}
    )
    player.start(scenario.replace(crew=(scenario.crew[0], scenario.crew[1].replace(room="hall"))), (1, 1, 1, 1))
    assert player.prompt.heading == "Command c1 is attacked!"
    assert "attacks Command c1" in player.playing.table.recap.text.text()
    assert [(one.text, one.detail) for one in player.prompt.choices] == [
        ("Dart gun", "58% lives"),
        ("Improvised", "58% lives"),
    ]
    assert player.offered()["Dart gun"] == "58% lives, 33% sleep"
    player.press("Dart gun")
    assert player.position["counters"]["k1"]["control"] == "asleep"
    assert player.offered()["Attack: improvised"].startswith("Before stage 3")
    player.keys("Return")
    player.click("k1")
    assert player.prompt.heading == "Carry the Intruder"
    player.click("hall")
    player.keys("C")
    player.click("cold")
    assert (player.crew("room"), player.position["counters"]["k1"]["room"]) == (["hall", "hall"], "cold")
    player.keys("Return")
    assert player.offered()["Switch on cold"] == "captures it"
    player.keys("F")
    assert (player.playing.state.reason, player.position["score"]) == ("captured", 10)


def test_walking_alone_and_together_through_locks(player):
    items = [{"kind": "blaster", "room": "arms"}]
    player.start(ship(["science lab", "command lab", "engineer bridge"], ["intruder cold"], items=items), (1,))
    assert player.position["phase"] == "crew", "the quiet first interaction closed itself"
    player.click("arms")
    assert player.refusals == ["Only Command may unlock arms (I2)."]
    player.click("c2", SHIFT)
    player.click("arms")
    assert (player.crew("room"), player.crew("points")) == (["arms", "arms", "bridge"], [1, 1, 3])
    player.click("c1")
    player.click("blaster")
    assert player.refusals[-1] == "Science never picks up a lethal weapon (I4)."
    player.keys("2", "T")
    assert player.crew("items")[1] == {"blaster": 1}
    player.press("crew-c3")
    player.keys("Right")
    player.click("arms")
    assert player.crew("room")[2] == "shop", "he goes as far as his points take him"
    player.click("c3")
    player.click("lab")
    assert player.refusals[-1] == "That costs 1 point, and Engineer c3 has none left (I12)."


def test_an_order_given_during_a_walk_waits_for_its_end(player):
    player.start(ship(["science bridge", "command bridge"], ["animal arms", "intruder cold"]), (1, 1))
    player.keys("G")
    player.user.click(player.user.view.renderer.centre("lab"))
    assert player.playing.is_moving
    player.user.keys("Return")
    player.settle()
    assert player.crew("room") == ["lab", "lab"] and player.position["phase"] == "second-interaction"


def test_building_prodding_and_venting(player):
    rules = {"building": {"prod_turns": 1}, "costs": {"points": 5}, "stages": {"1": {"grows_on": 0}}}
    player.start(ship(["engineer shop"], ["intruder lab"], rules=rules), (1, 6, 1))
    player.keys("B", "T", "Left", "Return")
    assert player.offered()["Prod it"] == "67%"
    player.keys("R", "Return", "Return", "C", "Down", "Return")
    player.click("lock", button=RIGHT)
    player.user.pick_from_menu("Vent lock  (100%)\tX")
    player.settle()
    assert player.playing.state.reason == "killed"


def test_catching_caging_and_stowing_an_animal_and_taking_inventory(player):
    player.start(ship(["engineer lab", "science lab cage"], ["animal lab", "intruder bay"]), (1, 1, 1, 6, 1, 6, 1, 6))
    assert player.offered()["Catch the animal"] == "50%"
    player.click("k1")
    player.keys("Return", "Return", "1")
    player.press("Cage the animal with Science c2")
    player.keys("Return", "Ctrl+Return", "2", "S")
    assert (player.position["stowed"], player.crew("items")) == (1, [{}, {"cage": 1}])
    player.keys("Return", "Ctrl+Return", "I")
    assert player.position["box"] == 13


def test_a_death_a_panic_and_the_flight_in_a_shuttle(player):
    rules = {"self_destruct": {"launch_past": 0, "stowaway_on": 0}, "intruders": {"hides_among": 0}}
    player.start(ship(["command hall", "science shop"], ["intruder shop"], rules=rules), (1, 1, 6, 1))
    player.keys("1")
    assert "will panic" in player.prompt.text
    player.keys("Return")
    assert player.crew("room") == ["bridge", None]
    player.press("crew-c2")
    assert player.refusals[-1] == "Science c2 is no longer aboard."
    player.keys("Return", "M", "Return", "Down", "Return")
    assert player.playing.table.aid.countdown.marked == 1
    player.press("Launch the shuttle")
    assert player.playing.state.reason == "evacuated"


def test_the_aid_and_nine_crew_are_in_sight_in_the_smallest_window_and_suspects_are_shown(player):
    player.user.window.resize(1280, 720)
    player.start(load_scenario("intruder/halcyon-station"), (1,) * 9)
    player.keys("Escape")  # the briefing
    aid = player.playing.table.aid
    for part in (aid.phases, aid.stages, aid.countdown, aid.powers, aid.box, *aid.cards.values()):
        assert part.visibleRegion().boundingRect() == part.rect()
    player.keys("O")
    counters = player.position["counters"]
    assert all(counter["kind"] is None for counter in counters.values())
    chance = f"{player.user.scenario.pool.intruder / len(counters):.1%}"
    assert f"k1 is an Intruder: {chance}" in player.user.view.tip_at(QPointF(player.user.pixel(counters["k1"]["room"])))


def test_counters_are_shown_moving_one_after_another(player):
    player.start(load_scenario("intruder/halcyon-station"), (1,) * 9)
    player.keys("Ctrl+Return")
    before, told = player.position, len(player.playing.events)
    player.keys("Return")
    moves = [event for event in player.playing.events[told:] if event.kind == "move"]
    shown = wound_back(moves[0], player.playing.events, before, player.position)["counters"]
    assert len(shown) == len(before["counters"]) - 1
    assert all(counter == before["counters"][key] for key, counter in shown.items())


def test_a_five_room_ship_from_nothing_to_an_ending_and_a_simulation(player, tmp_path, qtbot):
    user, path = player.user, tmp_path / "first.json"
    opened(user, Scenario())
    for key, spot in zip("32480", [(0, 0), (2, 0), (4, 0), (2, 2), (0, 2)], strict=True):
        user.keys(key)
        user.click(at(*spot))
    user.press("Whole crew (Shift+C)")
    user.click(at(0, 0))
    user.press("Scatter counters")
    user.press("Add the usual items")
    built = user.scenario
    assert [len(part) for part in (built.rooms, built.links, built.crew, built.counters)] == [5, 4, 9, 3]
    with user.answering(path):
        user.keys("Ctrl+S")
    user.keys("Ctrl+W")
    with user.answering(path):
        user.keys("Ctrl+O")
    assert user.scenario == read_scenario(path) == built
    user.keys("F5")
    user.mode.new_game(seed=1)
    player.settle()
    while not player.playing.state.is_over():
        player.keys("1" if player.position["defence"] else "Ctrl+Return")
    assert player.playing.state.reason == "crew-lost"
    user.keys("F6")
    user.fill(user.mode.plan_form.amount.lineEdit(), 20)
    user.keys("Ctrl+R")
    qtbot.waitUntil(lambda: user.mode.report is not None and not user.mode.question.is_running, timeout=120_000)
    assert (user.mode.question.answer.games, user.mode.report.trial.scenario) == (20, built)


def test_every_selected_engineer_builds(player):
    crew = ["science shop", "engineer shop", "engineer shop"]
    player.start(ship(crew, ["intruder cold"], rules={"building": {"prod_turns": 2}}), (1,))
    player.keys("G", "B")
    assert player.position["items"]["shop"] == {"prod": 1}


def test_an_item_keeps_its_key_when_another_runs_out(player):
    items = [{"kind": kind, "room": "lab"} for kind in ("dart", "cage")]
    player.start(ship(["command lab"], ["intruder cold"], items=items), (1,))
    player.keys("T", "T")
    assert len(player.crew("items")[0]) == 1
    player.keys("Shift+T")
    assert player.crew("items")[0] == {"dart": 1, "cage": 1}


def test_an_enter_meant_for_an_empty_interaction_does_not_end_the_movement(player):
    player.start(ship(["command lab"], ["intruder cold"]), (1,))
    player.keys("Return", "Return")
    assert (player.position["turn"], player.position["phase"]) == (1, "crew")
    assert "Ctrl+Enter" in player.refusals[-1]
    player.keys("Ctrl+Return")
    assert (player.position["turn"], player.position["phase"]) != (1, "crew")


def test_lately_tells_that_the_intruder_grew_and_woke(player):
    player.start(ship(["command lab dart"], ["intruder lab"], rules={"stages": {"1": {"grows_on": 6}}}), (1,) * 5)
    player.press("Dart gun")
    player.keys("Return", "Ctrl+Return")
    lately = player.playing.table.recap.text.text()
    assert "grows to stage 2" in lately and "wakes" in lately


def test_the_turn_counts_towards_a_deadline_that_comes_before_the_turn_limit(user):
    reach = [{"steps": [{"step": "reach", "room": "arms", "by_turn": 4}]}]
    Player(user).start(ship(["command bridge"], ["intruder lock"], stages=reach))
    assert user.mode.findChild(Panel).turn.text() == "Turn 1 of 4"
