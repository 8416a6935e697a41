"""Objects, consoles, ladders, locks, and the triggers that use them (S31, S38 to S42)."""

import pytest

from engine.core.problems import errors_in
from engine.secrets import known_to
from engine.stealers import walks
from engine.stealers.game import GAME
from tests.engine.stealers.table import HIT, MISS, STEALERS, Table, gate, pictured, run

FLAMER = {"kinds": {"0,0": "flamer"}, "sections": [run(0, 1), run(2, 5)]}
WIN, COUNT = [{"do": "marines-win"}], [{"do": "add-to-counter"}]


def thing(x, name="relic", y=0, **more):
    return {"id": name, "at": [x, y]} | more


def region(first, last):
    return [{"name": "target", "squares": run(first, last)}]


def console(x=0, effects=COUNT, **more):
    return {"name": "console", "when": "use", "at": [x, 0], "effects": effects} | more


def test_a_marine_takes_one_portable_object_from_his_own_square():
    table = Table(">.", objects=[thing(0), thing(0, "key"), thing(0, "altar", portable=False), thing(1, "far")])
    assert table.legal("take") == {"take 0,0 relic", "take 0,0 key"} and not table.legal("drop")
    assert not table.do("take 0,0 key").legal("take")
    assert table.do("move 0,0 1,0")["objects"]["key"] == {"is": "carried", "at": "1,0"}
    assert table.do("drop 1,0")["objects"]["key"] == {"is": "loose", "at": "1,0"} and table["1,0"]["ap"] == 2
    assert not Table("<.W", objects=[thing(2)]).do("end").legal("take")


def test_it_is_handed_edge_to_edge_to_a_marine_with_free_hands():
    table = Table("^^^", "N^^", "...", objects=[thing(1, y=1, carried=True), thing(1, "key", carried=True)])
    assert table.legal("hand 1,1") == {"hand 1,1 2,1"}


def test_it_falls_where_its_carrier_dies_and_is_safe_until_then():
    table = Table(">W#^", objects=[thing(0, carried=True, hits=2)]).do("end; attack 1,0", 6, 1, 1, 1)
    assert table["objects"]["relic"] == {"is": "loose", "at": "0,0", "hits": 2}
    assert table.do("attack 1,0", 6, 6, 6)["objects"]["relic"]["hits"] == 1


def test_toughness_is_the_score_for_a_hit_and_an_object_is_never_shot():
    table = Table(">.", kinds={"0,0": "sergeant"}, objects=[thing(1, hits=1, toughness=4)])
    assert not table.legal("shoot") and table.do("attack 0,0", 2)["objects"]["relic"]["hits"] == 1
    assert table.do("attack 0,0", 3)["objects"]["relic"] == {"is": "destroyed"} and not table.legal("attack")
    assert not Table(">.", objects=[thing(1)]).legal("attack")
    assert "shields" in Table(">>", objects=[thing(1, hits=1)]).state.refusal("attack 0,0")


def test_fire_destroys_what_has_hits_unless_it_is_carried():
    objects = [
        thing(2, hits=3),
        thing(2, "stone"),
        thing(3, "held", carried=True, hits=1),
        thing(4, "lost", carried=True, hits=1),
    ]
    table = Table(">..>>.", objects=objects, **FLAMER).do("flame 0,0 2,0", 1, 2)
    assert [it["is"] for it in table["objects"].values()] == ["destroyed", "loose", "carried", "destroyed"]
    assert table.do("drop 3,0")["objects"]["held"] == {"is": "destroyed"}


def test_a_crate_is_a_wall_until_it_is_destroyed():
    assert list(Table(">.....", objects=[thing(4, blocks=True)], **FLAMER).do("flame 0,0 2,0")["flames"]) == [
        "2,0",
        "3,0",
    ]
    assert not Table(">.", "#.", objects=[thing(1, blocks=True)]).can("move 0,0 1,1")
    table = Table(">..1", objects=[thing(1, blocks=True, hits=1)])
    assert table["3,0"]["kind"] == "blip" and table.do("attack 0,0", 6)["3,0"]["kind"] == "stealer"


def test_each_step_of_a_wanderer_is_drawn_from_the_free_squares_in_reading_order():
    rows = ("...#^", "...##", ".+.##")
    for draw, place in enumerate(("1,0", "0,1", "2,1")):
        table = Table(*rows, objects=[thing(1, y=1, wanders=1)], draws=[0, draw])
        assert table.do("end; end")["objects"]["relic"]["at"] == place
    for still in (thing(0, wanders=1, carried=True), thing(2, wanders=1, hits=2, hits_taken=1)):
        assert Table("^...", objects=[still]).do("end; end")["objects"]["relic"]["at"] == f"{still['at'][0]},0"


def test_a_console_needs_its_side_its_square_and_its_condition():
    assert Table(">>W", objectives=[console(1)]).legal("use") == {"use 1,0"}
    assert not Table("<.W", objectives=[console(2)]).do("end").legal("use")
    assert Table("<.W", objectives=[console(2, side="stealers")]).do("end").can("use 2,0")
    table = Table(">", objectives=[console(ap=2, once=True, condition={"test": "turn", "n": 2})])
    assert not table.can("use 0,0") and table.do("end; end; use 0,0")["counters"] == {"count": 1}
    assert table["0,0"]["ap"] == 2 and not table.can("use 0,0")


def test_a_consoles_die_is_rolled_when_it_is_used():
    table = Table(">", objectives=[console(effects=WIN, condition={"test": "roll", "n": 5})])
    assert table.do("use 0,0", 4).outcome is None and table.do("use 0,0", 5).outcome == ("marines", "console")


def test_a_die_is_rolled_once_a_moment_whatever_else_fires():
    triggers = [{"name": "luck", "condition": {"test": "roll"}, "effects": WIN}, {"name": "other", "effects": COUNT}]
    assert Table(">", objectives=triggers).do("turn 0,0 N", 3).outcome is None


def test_the_players_see_a_console_but_not_its_secret_nor_an_object_that_only_it_brings():
    secret = [{"do": "place-object", "object": "spare", "at": [1, 0], "secrecy": "secret"}]
    known = known_to(pictured(">.", objects=[{"id": "spare"}], objectives=[console(effects=secret)]), "marines")
    assert ([(it.at, it.effects) for it in known.consoles()], known.objects) == ([((0, 0), ())], ())


def test_a_climb_is_a_step_but_earns_no_free_shot():
    ladder = {"ladders": [[[0, 0], [2, 0]]]}
    assert Table(">#...W", **ladder).do("climb 0,0; shoot 2,0 5,0", *MISS)["2,0"]["ap"] == 1
    assert not Table(">#N", **ladder).legal("climb") and not Table(">#+", **ladder).legal("climb")
    assert Table("N#..<", **ladder).do("overwatch 4,0; end; climb 0,0", *HIT)["kills"] == 1
    assert Table("N#..<", cp=1, **ladder).do("end; climb 0,0")["decision"]["kind"] == "interrupt"
    assert "see it" in Table("1#..<", **ladder).do("end").state.refusal("climb 0,0")
    blip = Table("1#..>", **ladder).do("end; climb 0,0")
    assert blip["2,0"]["ap"] == 5 and not blip.legal("convert")
    table = Table(">#...", **ladder)
    assert walks.reach_of(table.state, 0, 0).squares["3,0"].moves == ("climb 0,0", "move 2,0 3,0")


def test_a_ladder_is_one_step_for_waiting_and_a_crate_a_wall():
    def waits(row, **keys):
        table = Table(row, entries=[gate("6,0", "E", "A")], blips={"per_turn": 1}, **keys)
        return table.do("end; reinforce A").lurking("A", "waiting")

    assert waits("<#.....", ladders=[[[0, 0], [2, 0]]]) == [True] and waits("<#.....") == [False]
    assert waits("<......") == [True] and waits("<......", objects=[thing(3, blocks=True)]) == [False]


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ({"test": "object", "object": "relic", "is": "harmed"}, 1),
        ({"test": "object", "object": "relic", "is": "loose"}, 1),
        ({"test": "object", "object": "relic", "is": "carried"}, 3),
        ({"test": "object", "object": "relic", "is": "region", "region": "target"}, 4),
        ({"test": "action", "action": "move"}, 2),
        ({"test": "action", "action": "move", "region": "target"}, 4),
        ({"test": "action", "action": "exit", "region": "target", "side": "marines"}, 5),
    ],
)
def test_conditions_hold_when_they_should(condition, moves):
    triggers = [{"name": "met", "condition": condition, "effects": WIN}]
    table = Table(
        ">..", cp=1, objects=[thing(1, hits=2)], regions=region(2, 2), exits=[gate("2,0", "E")], objectives=triggers
    )
    script = ["attack 0,0", "move 0,0 1,0", "take 1,0 relic", "move 1,0 2,0", "exit 2,0"]
    assert table.do(";".join(script[:moves]), 6).outcome == ("marines", "met")


def test_effects_place_remove_lock_and_kill():
    effects = [
        {"do": "place-object", "object": "crate", "at": [0, 0]},
        {"do": "remove-object", "object": "relic"},
        {"do": "lock-door", "at": [2, 0]},
        {"do": "kill", "region": "target"},
    ]
    objects = [thing(0, carried=True), {"id": "crate", "blocks": True}]
    table = Table(">.+3>N", objects=objects, regions=region(3, 4), objectives=[console(effects=effects)]).do("use 0,0")
    assert table["objects"] == {"crate": {"is": "loose", "at": "1,0"}} and table["locked"] == ["2,0"]
    assert (set(table["pieces"]), table["kills"], table["marines_dead"]) == ({"0,0", "5,0"}, 3, 1)


def test_a_locked_door_is_broken_or_unlocked_but_not_opened():
    keys = {
        "locked_doors": [[1, 0]],
        "objectives": [console(effects=[{"do": "lock-door", "at": [1, 0], "to": "unlocked"}])],
    }
    assert "locked" in Table(">+", **keys).state.refusal("door 0,0 1,0")
    assert (
        Table(">+", **keys).do("use 0,0").can("door 0,0 1,0")
        and Table(">+", **keys).do("attack 0,0", 6)["locked"] == []
    )


def test_the_stage_templates():
    steps = [
        {"step": "destroy", "object": "duct"},
        {"step": "use-console", "at": [0, 0], "ap": 1},
        {"step": "carry-out", "object": "relic"},
    ]
    keys = {
        "objects": [thing(0, hits=1), thing(1, "duct", hits=1, portable=False)],
        "exits": [gate("0,0", "E")],
        "stages": [{"steps": [step]} for step in steps],
    }
    table = Table(">.", **keys)
    assert not table.can("use 0,0") and not table.do("attack 0,0; use 0,0", 6).can("use 0,0")
    assert table.do("take 0,0 relic; exit 0,0").outcome == ("marines", "carried-out")
    assert Table(".<", **keys).do("attack 1,0", 6).outcome == ("stealers", "object-lost")
    protect = [{"proviso": "protect-object", "object": "relic", "unharmed": True}]
    assert Table(">.", objects=[thing(1, hits=2)], throughout=protect).do("attack 0,0", 6).state.winner == STEALERS


@pytest.mark.parametrize(
    ("keys", "where"),
    [
        ({"objects": [thing(9)]}, "objects.0.at"),
        ({"objects": [thing(1), thing(1)]}, "objects.1.id"),
        ({"objects": [thing(1, carried=True)]}, "objects.0.carried"),
        ({"objects": [thing(0, carried=True), thing(0, "key", carried=True)]}, "objects.1.carried"),
        ({"objects": [thing(0, blocks=True)]}, "objects.0.blocks"),
        ({"objects": [thing(1, hits=1, hits_taken=1)]}, "objects.0.hits_taken"),
        ({"ladders": [[[0, 0], [9, 0]]]}, "ladders.0"),
        ({"ladders": [[[0, 0], [1, 0]], [[1, 0], [2, 0]]]}, "ladders.1"),
        ({"locked_doors": [[1, 0]]}, "locked_doors.0"),
        ({"objectives": [console(9)]}, "objectives.0.at"),
        ({"objectives": [console(at=None)]}, "objectives.0.at"),
        ({"objectives": [console(effects=[{"do": "remove-object"}])]}, "objectives.0.effects.0.object"),
        ({"more": [{"kind": "ambush", "at": [2, 0], "value": 2}]}, "pieces.1.value"),
    ],
)
def test_what_cannot_be_played_is_an_error(keys, where):
    assert [problem.where for problem in errors_in(GAME.check(pictured("<..", **keys)))] == [where]
