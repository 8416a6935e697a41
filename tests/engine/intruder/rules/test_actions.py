"""The crew's actions, the self-destruct and the end: I14, I17 to I19, I23, I24."""

import pytest

from tests.engine.intruder.table import TAME, WHOLE_TURN, Table


def first(*pieces, **more):
    return Table(*pieces, **{"rules": TAME} | more)


def second(*pieces, **more):
    return first(*pieces, **more).play("end, end")


def counting(box, *pieces, **more):
    fuse = {"name": "fuse", "when": "setup", "effects": [{"do": "start-countdown", "box": box}]}
    return second(*pieces, objectives=[fuse], **more)


@pytest.mark.parametrize(
    ("stage", "early", "weapons"),
    [(1, False, "dart"), (2, False, "dart"), (3, False, "dart gas improvised"), (1, True, "dart gas improvised")],
)
def test_i17_who_attacks_with_what(stage, early, weapons):
    rules = TAME | {"restrictions": {"no_early_lethal": not early}}
    table = first("engineer den dart gas prod, science den dart, command lab dart", start_stage=stage, rules=rules)
    assert table.offers("attack") == {f"attack c1 k1 {weapon}" for weapon in weapons.split()}


def test_i17_one_action_each_in_each_interaction():
    table = first("command den dart").play("attack c1 k1 dart", [6])
    assert "has had his" in table.refuses("attack c1 k1 dart")
    assert "not in crew movement" in table.play("end").refuses("attack c1 k1 dart")
    assert table.play("end").offers("attack")


def test_i17_a_caged_one_is_neither_caged_nor_prodded_again():
    table = first("science den cage, science den cage prod").play("cage c1 k1", [1])
    assert (table["crew/c1/items"], table.state.legal_texts()) == ({}, ["end"])


def test_i17_an_animal_is_caught_caged_and_stowed():
    table = first("command lab dart, science lab cage, engineer lab dart dart", "intruder den, animal lab")
    assert table.offers("catch") == {"catch c1 k2"}
    assert table.play("catch c1 k2", [4])["counters/k2"]
    assert table.play("end, end, catch c1 k2", [3])["crew/c1/items"] == {"dart": 1, "animal": 1}
    table.play("end, cage-animal c1 c2")
    assert table["crew/c1/acted"] and table["crew/c2/acted"] and table["crew/c2/items"] == {"caged-animal": 1}
    table.play("end, end, stow c2")
    assert (table["stowed"], table["score"], table["crew/c2/items"]) == (1, 1, {"cage": 1})


def test_i17_some_actions_wait_for_the_second_interaction_and_the_right_hands():
    crew = "science lab caged-animal, command lab caged-animal, command core, science bridge, science shop"
    table = first(crew, pool={"intruder": 0, "animal": 1, "dummy": 0})
    assert table.state.legal_texts() == ["end"]
    assert set(table.play("end, end").state.legal_texts()) == {"stow c1", "inventory c1", "arm c3", "end"}
    table.play("inventory c1")
    assert (table["box"], table["inventoried"]) == (0, {"animal": 1})
    assert "empty" in table.play(WHOLE_TURN).refuses("inventory c1")


def test_i17_freezing():
    table = first("engineer hall, science cold dart", "intruder cold, animal cold, intruder den").play("freeze c1 cold")
    assert (list(table["counters"]), table["crew/c2/status"], table["score"]) == (["k3"], "dead", 8)
    assert table["items"] == {"cold": {"dart": 1}}


def test_i17_a_countdown_stopped_this_turn_is_not_armed_again():
    table = counting(2, "science core, command bridge, engineer bridge")
    assert (table.offers("disarm"), table.offers("arm")) == ({"disarm c1", "disarm c2"}, set())
    assert "stopped this turn" in table.play("disarm c1").refuses("arm c2")
    assert table.play(f"{WHOLE_TURN}, arm c2")["countdown"] == 0


def test_i18_all_inside_is_lost_but_the_shuttle():
    table = counting(4, "engineer hall, science bay animal dart", "intruder den, animal bay", "cage bay, cage lab")
    table.play("vent c1 bay")
    assert (list(table["counters"]), table["items"], table["deaths"]) == (["k1"], {"lab": {"cage": 1}}, 1)
    assert table.play("end, end, move c1 bay, end").offers("launch")


@pytest.mark.parametrize(("inside", "known"), [("intruder", {"fast-reflexes": True}), ("animal", {})])
def test_i18_powers_are_determined_only_for_an_intruder_inside(inside, known):
    table = first("engineer hall", f"{inside} lock, intruder den", powers=["fast-reflexes"]).play("vent c1 lock")
    assert (table["powers"], table["counters/k1/face_up"]) == (known, True if known else None)


def test_i18_one_that_multiplies_into_the_airlock_goes_too():
    table = first("engineer hall", "intruder lock", powers=["multiplies"]).play("vent c1 lock")
    assert (table.ending, table["score"]) == (("crew", "killed"), 10)


def test_i19_a_shuttle_takes_the_launcher_and_three_in_roster_order_once():
    crew = ",".join(["science bay"] * 6)
    assert "past box 3" in counting(3, crew).refuses("launch c5")
    table = counting(4, crew).play("launch c5", [2])
    assert [id for id, member in table["crew"].items() if member["status"] == "aboard"] == ["c4", "c6"]
    assert (table.offers("launch"), table["launched"], table["score"]) == (set(), ["bay"], 0)


@pytest.mark.parametrize(("die", "ending"), [(1, ("intruder", "stowaway")), (2, ("draw", "evacuated"))])
def test_i19_the_stowaway(die, ending):
    table = counting(4, "science bay").play("launch c1", [die])
    assert (table.ending, table["score"]) == (ending, -10)


@pytest.mark.parametrize(("die", "ending"), [(1, ("intruder", "stowaway")), (2, ("crew", "away"))])
def test_i24_a_stowaway_comes_before_the_triggers_and_they_before_the_other_endings(die, ending):
    away = {"name": "away", "condition": {"test": "escaped"}, "effects": [{"do": "win"}]}
    fuse = {"name": "fuse", "when": "setup", "effects": [{"do": "start-countdown", "box": 4}]}
    table = second("science bay", objectives=[fuse, away])
    assert table.play("launch c1", [die]).ending == ending


def test_i19_no_roll_for_a_controlled_intruder_but_a_prodder_who_leaves_frees_it():
    assert counting(4, "science bay, science den prod").play("prod c2 k1, launch c1", [1]).ending is None
    table = counting(4, "science bay, science bay prod", "intruder bay").play("prod c2 k1, launch c1", [1, 1])
    assert table.ending == ("intruder", "stowaway")
    counting(4, "science bay", rules=TAME | {"restrictions": {"stowaways": False}}).play("launch c1", [])


def test_i14_i23_the_explosion_kills_all_aboard_and_removes_no_intruder():
    table = counting(6, "command lab, science lab").play("end")
    assert (table["countdown"], table.ending) == (7, None)
    table.play(WHOLE_TURN)
    assert (table.ending, table["score"], list(table["counters"])) == (("intruder", "crew-lost"), -14, ["k1"])


def test_i14_the_turn_limit():
    table = first("command lab", turn_limit=2).play(WHOLE_TURN)
    assert table.ending is None
    assert (table.play(WHOLE_TURN).ending, table["turn"]) == (("draw", "turn-limit"), 2)


def test_i23_the_last_of_the_crew_dying_with_it_is_a_loss():
    assert Table("command den gas", dice=[1, 1]).play("defend c1 gas", [1]).ending == ("intruder", "crew-lost")


def test_i23_one_frozen_makes_it_a_capture():
    table = first("engineer hall, science hall", "intruder cold, intruder lock").play("freeze c1 cold, vent c2 lock")
    assert (table.ending, table["score"]) == (("crew", "captured"), 15)


def test_i24_triggers_are_tested_before_the_endings():
    trigger = {"name": "wasted", "condition": {"test": "intruders", "fate": "killed"}, "effects": [{"do": "lose"}]}
    table = first("engineer hall", "intruder lock", objectives=[trigger])
    assert table.play("vent c1 lock").ending == ("intruder", "wasted")


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ({"test": "turn", "n": 2}, WHOLE_TURN),
        ({"test": "deaths"}, "vent c1 bay"),
        ({"test": "score", "compare": "at-most", "n": -2}, "vent c1 bay"),
        ({"test": "intruders", "fate": "frozen"}, "vent c1 lock, end, end, freeze c1 cold"),
        ({"test": "stowed"}, "end, end, stow c3"),
        ({"test": "countdown", "compare": "at-most", "n": 0}, "end, move c1 bridge, end, arm c1"),
        ({"test": "crew", "room": "lab", "role": "command"}, "end, move c1 lab"),
        ({"test": "item", "item": "dart", "room": "lab", "n": 2}, "end, move c1 lab"),
        ({"test": "in-sight", "room": "den"}, "end, move c1 den, end, attack c1 k1 dart"),
        ({"test": "not", "of": {"test": "crew", "room": "hall"}}, "end, move c1 lab"),
    ],
)
def test_i24_each_condition_holds_just_when_it_should(condition, moves):
    crew, counters = (
        "command hall dart, science bay, science lab caged-animal",
        "intruder den, intruder cold, intruder lock",
    )
    table = first(
        crew, counters, "dart lab", objectives=[{"name": "it", "condition": condition, "effects": [{"do": "win"}]}]
    )
    assert table.play(moves).ending == ("crew", "it")  # any earlier, and the last move would be refused


def test_i24_effects():
    effects = [
        {"do": "bring-counter", "room": "shop", "kind": "intruder", "face_up": True},
        {"do": "bring-counter", "room": "bay"},
        {"do": "bring-counter", "room": "bay"},
        {"do": "bring-item", "room": "lab", "item": "gas"},
        {"do": "add-to-counter", "counter": "waves", "amount": 3},
        {"do": "message", "text": "It grows."},
    ]
    trigger = {"name": "wave", "once": True, "condition": {"test": "stage", "n": 2}, "effects": effects}
    table = Table("command lab", objectives=[trigger], pool={"intruder": 0, "animal": 1, "dummy": 0})
    table.play("end, end, end", [1, 1, 1, 1])
    assert [counter["kind"] for counter in table["counters"].values()] == ["intruder", "intruder", "animal"]
    assert (table["items"], table["trigger_counters"], table["box"]) == ({"lab": {"gas": 1}}, {"waves": 3}, 0)
    assert [event.text for event in table.state.log if event.kind == "message"] == ["It grows."]
