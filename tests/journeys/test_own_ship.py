"""A ship's own items, people, links and powers: made in the forms, played in the window, and printed."""

import random

import pytest

from designer.intruder.draw.figures import HALF_HEIGHT, HALF_WIDTH
from designer.printing.options import Options
from designer.printing.sheets import sheets_for
from engine.formats.native.scenario_file import load_scenario
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario import kinds
from tests.designer.printing.test_secrets import pages_of
from tests.engine.intruder.generate import random_scenario
from tests.engine.intruder.small_ship import SHIP
from tests.journeys.drawing import field
from tests.journeys.shipyard import at, opened
from tests.journeys.test_intruder_play import Player, ship

KIT = {
    "tracker": {"name": "Motion tracker", "icon": "tracker", "scans": 2, "uses": 2},
    "torch": {"icon": "torch", "seals": True},
}


def test_stalker_is_offered_for_a_new_ship(user):
    user.press("New with Stalker rules")
    assert user.scenario.rules.stalking.prey == "loneliest"


def test_an_item_is_made_in_its_form_placed_and_deleted(user):
    opened(user, SHIP).keys("I")
    user.press("Items of your own…")
    user.press("New item")
    user.pick_from_menu("Motion tracker")
    card = user.mode.pages["rules"].fields["rules.items"]
    user.qtbot.wait(20)
    assert not card.summary.visibleRegion().isEmpty()
    user.fill(card.fields["name"].line, "Sniffer")
    assert not card.fields["crew_action"].isVisible()
    user.choose(card.fields["fights_as"].combo, "Own")
    user.choose(card.fields["crew_action"].boxes[1], "IS")
    user.press(card.fields["used_by"].ticks.boxes["science"])
    made = user.scenario.rules.items["motion-tracker"]
    assert (made.name, made.scans, made.crew_action[:3], made.used_by) == ("Sniffer", 2, ("-", "IS", "-"), ("science",))
    user.mode.show_page("map")
    user.keys("9")
    user.click(at(0, 0))
    assert user.scenario.items[-1].kind == "motion-tracker"
    user.mode.show_page("rules")
    with user.answering("Delete"):
        user.press("Delete", card)
    assert user.scenario == SHIP


def test_the_inspector_gives_a_link_a_lock_a_person_his_ways_and_the_ship_a_traitor(user):
    editor = opened(user, SHIP).mode.editor
    user.press("One of the crew is secretly drawn")
    user.press("Add a named animal")
    user.fill(field(user, "Animal’s name"), "Jones")
    editor.select(Selection.of(links=[0]))
    user.press("One way")
    user.press("Reverse")
    user.choose(field(user, "Starts"), "Locked")
    user.press("Engineer")
    editor.select(Selection.of(crew=[0]))
    user.press("Change…")
    user.press("Catch animals")
    editor.select(Selection.of(rooms=[room.id for room in SHIP.rooms[:2]]))
    user.fill(field(user, "Deck"), "Upper")
    made, link = user.scenario, user.scenario.links[0]
    assert (made.secret_person.name, made.named_animals) == ("the traitor", ("Jones",))
    assert (link.between[::-1], link.state, link.unlocked_by) == (SHIP.links[0].between, "locked", ("engineer",))
    assert made.crew[0].differs == kinds.Differences(may_not=("catch",))
    assert [(label.title, len(rooms)) for label, rooms in user.view.renderer.decks.items()] == [("Upper", 2)]


def test_the_crew_scan_seal_and_pass_a_links_own_lock_together(user):
    crew = ["engineer bridge tracker torch", "command bridge"]
    scenario, player = ship(crew, ["intruder lab"], rules={"items": KIT}), Player(user)
    player.start(scenario.replace(links=(scenario.links[0].replace(state="locked"), *scenario.links[1:])), [6] * 9)
    player.keys("Q")
    assert player.position["counters"]["k1"]["face_up"]
    assert "Motion tracker: 1 use left" in player.playing.table.aid.cards["c1"].toolTip()
    player.keys("Return", "1", "G")
    player.click("hall")
    assert player.crew("room") == ["hall", "hall"]
    player.press("Seal the way to lab")
    assert {"link": 1, "between": ["hall", "lab"], "state": "sealed"} in player.position["links"]
    assert player.refusals == []


def test_the_player_chooses_who_boards(user):
    shuttles = {"choose_passengers": True, "shuttle_seats": 2, "launch_past": 0, "stowaway_on": 0}
    start = {"name": "go", "when": "setup", "effects": [{"do": "start-countdown", "box": 2}]}
    crew, player = ["command bay", "science bay", "engineer bay"], Player(user)
    player.start(ship(crew, ["intruder shop"], rules={"self_destruct": shuttles}, objectives=[start]), [6] * 9)
    player.keys("Ctrl+Return", "1")

    def swap(dialog):
        assert not dialog.ticks["c3"].isEnabled()
        user.press(dialog.ticks["c2"])
        user.press(dialog.ticks["c3"])
        user.press("Launch", dialog)

    with user.answering(swap):
        player.keys("L")
    assert player.crew("status") == ["escaped", "aboard", "escaped"]


@pytest.mark.parametrize("seed", [1, 3])
def test_on_a_ship_of_random_house_rules_every_legal_action_has_a_button(user, seed):
    player, luck = Player(user), random.Random(seed)
    player.start(random_scenario(seed))
    for _ in range(25):
        table = player.playing.table
        if not (legal := table.host.legal):
            break
        move = luck.choice([*legal, *["end"] * 4 * ("end" in legal)])
        verb, *rest = move.split()
        if verb not in ("end", "move", "carry", "defend"):
            table.select(rest[0])
            assert table.offers.offer(move).text in [choice.text for choice in table.actions()[1] if not choice.refusal]
        assert player.prompt.choices
        assert all(table.plan.describe(room, player.position) for room in table.plan.places())
        table.host.play(move)
        player.settle()


@pytest.mark.usefixtures("qapp")
def test_the_aid_has_house_rules_only_where_they_are_used():
    def aid(name):
        return "".join(pages_of(load_scenario(f"intruder/{name}"), parts=("aid",)).values())

    plain, own = aid("halcyon-station"), aid("nine-lives")
    for rule in ("houserulesofthisship", "stalking.", "slippingaway.", "motiontracker.", "aladder"):
        assert rule in own
        assert rule not in plain
    for needed in ("onlyacontrolledone", "whileitisasleep", "carrierstaysoutside", "not-usedbox(", "permanentcages("):
        assert needed in plain


@pytest.mark.usefixtures("qapp")
def test_a_printed_room_holds_twelve_counters_under_its_name():
    sheets = sheets_for(SHIP, Options())
    side = sheets.token_side * sheets.board.UNIT / Options.square
    name = sheets.board._board[-1].name_rect()
    assert 2 * HALF_WIDTH // side == 4
    assert (sheets.board.centre(SHIP.rooms[-1].id).y() + HALF_HEIGHT - name.bottom()) // side == 3


@pytest.mark.usefixtures("qapp")
def test_the_mission_sheet_groups_the_crew_and_points_to_house_rules():
    def sheet(scenario):
        return "".join(pages_of(scenario, parts=("mission",)).values())

    plain = sheet(ship(["science lab", "science hall", "science lab"], ["intruder shop"]))
    assert "#1and#3inlab;#2inhall" in plain
    assert "houserules" not in plain
    assert "houserules" in sheet(load_scenario("intruder/nine-lives"))
