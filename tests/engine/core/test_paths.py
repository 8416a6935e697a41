import pytest

from engine.core.errors import DataError
from engine.core.paths import default_at, look_up, source_at, with_setting, with_value
from engine.core.references import references, renamed
from engine.formats.native.presets import save_preset, with_preset, with_rules
from engine.formats.native.scenario_file import load_scenario


@pytest.fixture
def mission():
    return load_scenario("stealers/first-contact")


@pytest.fixture
def ship():
    return load_scenario("intruder/halcyon-station")


@pytest.fixture
def marksman(mission):
    rules = {"weapons": {"rifle": {"dice": 3}}, "kinds": {"marksman": {"weapon": "rifle"}}}
    return with_value(with_rules(mission, rules), "pieces.0.kind", "marksman")


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("blips.per_turn=3", 3),
        ("blips.bag.5 = 2", 2),
        ("blips.put_back=False", False),
        ("rules.kinds.stealer.ap=7", 7),
        ("rules.weapons.flamer.ammo=null", None),
        ("pieces.0.facing=s", "S"),
        ("title=1984", "1984"),
    ],
)
def test_a_setting_changes_that_value_and_no_other(mission, setting, value):
    path = setting.partition("=")[0].strip()
    changed = with_setting(mission, setting)
    assert look_up(changed, path)[0] == value
    if "bag" not in path:
        assert with_value(changed, path, look_up(mission, path)[0]) == mission


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("blips.per_trun=3", 'blips.per_trun: unknown key "per_trun"; the nearest known one is "per_turn"'),
        ("blips.per_turn=many", "blips.per_turn: .*many"),
        ("blips.per_turn=-1", "greater than or equal to 0"),
        ("blips.per_turn=true", "expected a whole number"),
        ("pieces.99.kind=marine", "numbered from 0"),
        ("turn_limit.x=1", "nothing inside"),
        ("turn_limit", "PATH=VALUE"),
    ],
)
def test_a_bad_setting_is_refused_by_name(mission, setting, message):
    with pytest.raises(DataError, match=message):
        with_setting(mission, setting)


def test_a_value_knows_its_default_and_its_source(ship, marksman):
    assert default_at(marksman, "rules.kinds.stealer.ap") == 6
    assert default_at(marksman, "rules.weapons.rifle.dice") == 2
    assert source_at(ship, "rules.stages.1.caged_asleep_on") == ("I6", "aid")
    assert source_at(ship, "rules.stages.2.caged_asleep_on") == ("I6", "house")
    assert source_at(ship, "rules.building.prod_turns") == ("I12", "reported")
    assert source_at(ship, "title") is None


def test_renaming_follows_every_reference(mission):
    assert "flamer" in references(mission, "kind")
    changed = renamed(mission, "kind", "flamer", "torch")
    assert references(changed, "kind") == [kind.replace("flamer", "torch") for kind in references(mission, "kind")]


def test_deleting_drops_what_needs_it_and_resets_the_rest(marksman):
    assert len(renamed(marksman, "kind", "marksman", None).pieces) == len(marksman.pieces) - 1
    assert renamed(marksman, "weapon", "rifle", None).rules.kinds["marksman"].weapon == "bolter"
    left = renamed(marksman, "region", references(marksman, "region")[0], None).stages
    assert len(left) == len(marksman.stages) - 1


def test_a_preset_brings_its_rules_and_keeps_the_kinds_in_use(mission, marksman, tmp_path):
    save_preset(with_setting(mission, "rules.command_points.max=9"), "Generous", tmp_path / "preset.json")
    rules = with_preset(marksman, tmp_path / "preset.json").rules
    assert (rules.command_points.max, rules.kinds["marksman"].weapon, rules.weapons["rifle"].dice) == (9, "rifle", 3)
