"""All that is not on the map can be edited without touching JSON."""

import pytest
from PySide6.QtWidgets import QApplication

from designer.base.forms.form import editable_fields
from engine.core.fields import shapes
from engine.core.stages import OBJECTIVE_FIELDS
from engine.formats.native.scenario_file import bundled, load_scenario, parse_scenario, scenario_text
from engine.games import all_games

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)


def open_page(user, name, page):
    user.window.open_scenario(load_scenario(name))
    user.command(f"{page} page")
    return user.mode.pages[page]


def first_of(game):
    return next(name for name in bundled() if name.startswith(game.id))


def named(user, name):
    return lambda dialog: (user.fill(dialog.line, name), user.press("OK", dialog))


@GAMES
def test_every_field_is_on_the_map_or_on_a_page(user, game):
    bound = set(open_page(user, first_of(game), "scenario").fields)
    user.keys("Ctrl+4")
    rules = {path.split(".")[1] for path in user.mode.pages["rules"].fields}
    covered = {path.split(".")[0] for path in bound} | {
        "rules",
        "retest_triggers",
        *OBJECTIVE_FIELDS,
        *user.mode.editor.map_fields,
    }
    assert covered >= set(editable_fields(game.scenario_type))
    assert rules == set(shapes(type(user.scenario.rules)))


def test_typing_is_one_undo_step_and_the_keyboard_undoes_it_from_inside_the_field(user):
    page = open_page(user, "stealers/first-contact", "scenario")
    first = user.scenario
    user.fill(page.fields["briefing.marines"].text, "Burn <it> all")
    user.fill(page.fields["blips.bag"].counts[3].spin, 12)
    assert (user.scenario.briefing.marines, user.scenario.blips.bag[3]) == ("Burn <it> all", 12)
    page.fields["title"].line.setFocus()
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (user.scenario, user.document.is_modified) == (first, False)
    assert page.fields["briefing.marines"].text.toPlainText() == first.briefing.marines


def test_a_table_cell_is_changed_and_reset(user):
    page = open_page(user, "intruder/halcyon-station", "rules")
    user.choose(page.fields["rules.crew_action.4.gas"].combo, "IK")
    user.fill(page.fields["rules.stages.2.kills_on"].spin, 1)
    assert (user.scenario.rules.crew_action["4"].gas, user.scenario.rules.stages["2"].kills_on) == ("IK", 1)
    assert page.tally.text().startswith("2 values")
    user.press(page.resets["rules.stages.2.kills_on"])
    assert user.scenario.rules.stages["2"].kills_on == 5


def test_a_rifle_and_its_marksman_become_a_preset_for_another_scenario(user):
    page = open_page(user, "stealers/first-contact", "rules")
    with user.answering(named(user, "Canon")):
        user.press("New weapon…")
    user.fill(page.fields["rules.weapons.canon.dice"].spin, 3)
    user.fill(page.fields["rules.weapons.canon.ammo"].spin, 10)
    with user.answering(named(user, "marksman")):
        user.press("New unit kind…")
    user.choose(page.fields["rules.kinds.marksman.weapon"].combo, "canon")
    with user.answering(named(user, "rifle")):
        user.press("Rename canon")
    rules = user.scenario.rules
    assert (rules.weapon_of("marksman").dice, rules.weapon_of("marksman").ammo, "canon" in rules.weapons) == (
        3,
        10,
        False,
    )

    with user.answering(lambda dialog: (dialog.setTextValue("Big guns"), dialog.accept())):
        user.press("Save as a preset…")
    user.keys("Ctrl+N", "Ctrl+4")
    user.press("Apply a preset")
    user.pick_from_menu("Big guns")
    assert user.scenario.rules == rules
    with user.answering("Delete"):
        user.press("Delete rifle")
    assert user.scenario.rules.kinds["marksman"].weapon == "bolter"


@GAMES
def test_every_condition_and_effect_can_be_chosen_and_saved(user, game):
    page = open_page(user, first_of(game), "objectives")
    user.press("Add an objective")
    user.pick_from_menu("A trigger of your own")
    form = page.cards[-1].form
    user.press("Add", form.field("effects"))
    for chooser, held in ((form.field("condition"), "condition"), (form.field("effects").items[0], "effects")):
        for model in chooser.shape.options:
            user.choose(chooser.combo, model.label)
            chosen = getattr(user.scenario.objectives[-1], held)
            assert type(chosen[0] if held == "effects" else chosen) is model
            assert parse_scenario(scenario_text(user.scenario).encode(), "saved") == user.scenario
            game.check(user.scenario)


def test_a_trigger_is_built_with_a_square_picked_on_the_map(user):
    page = open_page(user, "stealers/first-contact", "objectives")
    user.press("Add an objective")
    user.pick_from_menu("A trigger of your own")
    form = page.cards[-1].form
    user.choose(form.field("condition").combo, "Stealers killed")
    user.fill(form.field("condition").inner.fields["n"].spin, 5)
    user.press("Add", form.field("effects"))
    user.choose(form.field("effects").items[0].combo, "Open or close a door")
    user.press("Click the square on the map")
    x, y = next(user.scenario.doors())
    user.click(f"{x},{y}")
    QApplication.processEvents()
    sentence = f"Whenever at least five Stealers have been killed, the door at {x},{y} opens."
    assert page.cards[-1].sentence.text() == sentence

    form.field("name").line.setFocus()
    user.keys("Ctrl+A", "Backspace")
    assert form.complaint.isVisible()
    assert user.scenario.objectives[-1].name == "trigger-1"
