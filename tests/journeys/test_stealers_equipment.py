"""Objects, ladders, consoles and the later editions, from the editor through a playtest to paper."""

import pytest

from designer.base.theme import PAPER
from designer.printing.blocks import Item
from designer.stealers.draw.emblems import emblem_of
from designer.stealers.print.aid import aid_of
from designer.stealers.print.counters import tokens_of
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.scenario.editions import third_edition
from engine.stealers.scenario.ruleset import Rules, UnitKind
from tests.engine.stealers.table import gate, pictured
from tests.journeys.drawing import edit, field
from tests.journeys.playing import Gamer
from tests.journeys.test_playtest_stealers import resume
from tests.journeys.test_stages import add, open_objectives, sentences
from tools.driver import SHIFT


def decks(*pieces, **more):
    return pictured(">....##.....", ".....##..+..", more=list(pieces), entries=[gate("11,0", "E", "A")], **more)


def test_third_edition_from_the_start_page_and_later(user):
    user.press("New with Third edition rules")
    assert user.scenario.rules == third_edition(Rules())
    user.command("rules page")
    user.press("Reset all")
    assert user.scenario.rules == Rules()
    user.press("Apply a preset")
    user.pick_from_menu("Third edition")
    assert user.scenario.rules.guard


def test_furnishing_a_map(user):
    edit(user, decks())
    user.keys("H")
    user.click("4,0")
    user.click("7,0")
    user.drag("4,1", "7,1")
    assert user.scenario.ladders == (((4, 0), (7, 0)), ((4, 1), (7, 1)))
    user.keys("J")
    user.press("Crate")
    user.click("2,1")
    user.fill(field(user, "Hits"), 4)
    assert [(thing.id, thing.blocks, thing.hits) for thing in user.scenario.objects] == [("crate", True, 4)]
    user.view.setFocus()
    user.keys("W")
    user.click("8,0")
    user.fill(field(user, "AP"), 3)
    assert [(console.at, console.ap) for console in user.scenario.consoles()] == [((8, 0), 3)]
    user.view.setFocus()
    user.keys("D")
    user.click("9,1", SHIFT)
    assert user.scenario.locked_doors == ((9, 1),)
    user.keys("I")
    user.press("Decoy")
    user.click("10,1")
    user.press("Ambush")
    user.click("11,1")
    assert [(piece.kind, piece.value) for piece in user.scenario.pieces[1:]] == [("blip", 0), ("ambush", None)]
    user.keys("S")
    user.click("2,1")
    user.press("Start off the map")
    user.click("3,1")
    user.press("Put “crate” here")
    assert user.scenario.objects[0].at == (3, 1)


def test_a_zone_is_limited_and_deployed_at_random(user):
    edit(user, decks({"kind": "marine", "zone": "dock"}, zones=[{"name": "dock", "squares": [[2, 1], [3, 1]]}]))
    user.keys("S")
    user.click("2,1")
    user.fill(field(user, "In each section"), 2)
    user.choose(field(user, "All placed by"), "The draw: at random")
    assert (user.scenario.zones[0].per_section, user.scenario.pieces[-1].deployed_by) == (2, "random")


def test_only_a_console_shows_its_square_and_cost(user):
    page = open_objectives(user, decks())
    add(user, "A trigger of your own")
    form = page.cards[0].form
    assert form.field("ap").isHidden()
    user.choose(form.field("when").combo, "When a console is used")
    assert not form.field("ap").isHidden()


def test_the_templates_are_picked_on_the_map(user):
    page = open_objectives(user, decks(ladders=[[[4, 0], [7, 0]]]))
    add(user, "Use the console", "8,0")
    add(user, "Destroy an object", "3,1")
    add(user, "Carry an object out", "8,1", "0,1")
    add(user, "Protect an object", "8,1")
    assert [(thing.at, thing.hits) for thing in user.scenario.objects] == [((3, 1), 1), ((8, 1), 1)]
    assert [console.at for console in user.scenario.consoles()] == [(8, 0)] and user.scenario.exits[0].at == (0, 1)
    assert [line.split()[0] for line in sentences(page)] == ["Use", "Destroy", "Carry", "Protect"]


def test_carrying_climbing_and_using_by_keys_and_clicks(gamer):
    scenario = decks(
        {"kind": "marine", "at": [0, 1], "facing": "E"},
        objects=[{"id": "relic", "at": [0, 0]}],
        ladders=[[[1, 1], [7, 1]]],
        objectives=[{"name": "sealed", "when": "use", "at": [7, 1], "effects": [{"do": "marines-win"}]}],
        cp=6,
    )
    resume(gamer, scenario)
    gamer.tap("0,0")
    gamer.then("T", "Shift+T", "T", "J")
    assert gamer.moves == ["take 0,0 relic", "drop 0,0", "take 0,0 relic", "hand 0,0 0,1"]
    assert gamer.playing.table.panel().squad.topLevelItem(1).text(3) == "has relic"
    gamer.tap("0,1", "7,1")
    gamer.then("K", "K", "Shift+U")
    assert gamer.moves[4:] == ["move 0,1 1,1", "climb 1,1", "climb 7,1", "climb 1,1", "use 7,1"]
    assert gamer.session.state.is_over()


def test_redraw_weapons_guard_and_a_crate(gamer):
    veteran = {"weapon": "cannon", "second_weapon": "flamer", "leader": True, "ap": 12}
    scenario = pictured(
        "...+.",
        more=[{"kind": "veteran", "at": [0, 0], "facing": "E"}],
        objects=[{"id": "crate", "at": [1, 0], "blocks": True, "portable": False, "hits": 1}],
        rules={"guard": True, "redraw_cp": True, "kinds": {"veteran": veteran}},
    )
    resume(gamer, scenario, dice=(6, 6, 6, 5))
    assert "CP?" in gamer.prompt.heading
    gamer.then("R")
    gamer.tap("0,0")
    assert "Attack the crate" in gamer.playing.table.orders.at("1,0").text
    gamer.tap("1,0")
    gamer.then("Shift+S", "Shift+R", "G", "W")
    assert gamer.moves == ["redraw", "attack 0,0", "full-auto 0,0", "reload 0,0", "guard 0,0", "switch 0,0"]
    assert "Flame…" in [choice.text for choice in gamer.playing.table.actions()[1]]


@pytest.mark.parametrize(("key", "move"), [("Return", "psi 3"), ("Shift+Return", "psi 4"), ("Backspace", "pass")])
def test_the_psi_prompt_says_what_each_amount_buys(gamer, key, move):
    pieces = [{"kind": "librarian", "at": [0, 0], "facing": "E"}, {"kind": "stealer", "at": [1, 0], "facing": "W"}]
    resume(gamer, pictured("...", more=pieces), dice=(1, 5, 1, 1), moves=("attack 0,0",))
    assert [choice.text for choice in gamer.prompt.choices] == ["Spend 3: tie", "Spend 4: kill", "Spend none: die"]
    gamer.then(key)
    assert gamer.moves == ["attack 0,0", move]


def test_a_marine_deployed_at_random_needs_only_a_facing(gamer):
    marine = {"kind": "marine", "zone": "dock", "deployed_by": "random"}
    resume(gamer, pictured("...", more=[marine], zones=[{"name": "dock", "squares": [[0, 0], [1, 0]]}]))
    square = gamer.playing.table.decision["square"]
    gamer.then("Esc", "Right")
    assert gamer.moves == [f"deploy {square} E"]


def test_emblems_go_by_ability():
    rules = Rules(kinds=Rules().kinds | {"gunner": UnitKind(), "duellist": UnitKind(parries=True)})
    assert emblem_of(rules, "gunner") == ("helmet", "Gu")
    assert emblem_of(rules, "duellist") == ("sword", "Du") and emblem_of(rules, "sword-sergeant") == ("sword", "")


def test_the_aid_and_the_counters_have_only_what_the_scenario_uses(qapp):
    def printed(scenario):
        leads = {block.lead for band in aid_of(scenario) for block in band.blocks if isinstance(block, Item)}
        return leads | {caption for token in tokens_of(scenario, PAPER) if token.count for caption in token.captions}

    equipped = decks(
        {"kind": "gunner", "at": [0, 1]},
        objects=[{"id": "relic", "at": [1, 0]}],
        ladders=[[[1, 1], [7, 1]]],
        ambush={"most": 2},
        rules={"guard": True},
    )
    extras = {"Cannon.", "Carrying.", "A ladder", "Guard.", "Ambush counters", "Relic", "On guard", "Real", "False"}
    assert extras <= printed(equipped) and not extras & printed(decks())
    assert not {"Harming an object.", "A console", "Librarian."} & printed(equipped)


def test_a_long_roster_leaves_the_actions_in_sight(window, qtbot):
    scenario = load_scenario("stealers/twin-fires")
    stages = pictured(
        ">", stages=[{"steps": [{"step": "kill-quota", "kills": kills}]} for kills in (2, 3, 4, 5)]
    ).stages
    gamer = Gamer(window, qtbot)
    gamer.begin(scenario.replace(stages=stages, rules=third_edition(scenario.rules)))
    gamer.then("Esc", "Return", "Tab")
    last = gamer.panels.pad.buttons[-1]
    qtbot.waitUntil(lambda: last.visibleRegion().boundingRect() == last.rect())
