"""Squads and named pieces: in conditions, in the bots' plans, in edits and through Tiled."""

import json

import pytest

from engine.core.edits import Refused
from engine.core.problems import errors_in
from engine.formats.exchange import exported_files, import_file
from engine.stealers.edits import clipboard, pieces, squads
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.selection import Selection
from engine.stealers.game import GAME
from engine.stealers.scenario.model import Squad
from engine.stealers.scenario.objectives import Count
from tests.engine.stealers.table import HIT, Table, gate, pictured

MARINES = [
    {"kind": "marine", "at": [0, 0], "facing": "W", "squad": "Red", "name": "Ash"},
    {"kind": "marine", "at": [0, 1], "facing": "W", "squad": "Blue"},
    {"kind": "marine", "at": [1, 0], "facing": "E", "squad": "Blue"},
]
STEALERS = [{"kind": "stealer", "at": [3, 0], "name": "Grendel"}, {"kind": "stealer", "at": [3, 1]}]


def mission(*effects, **count):
    won = {"name": "won", "condition": {"test": "count", **count}, "effects": [{"do": "marines-win"}]}
    events = [{"name": "help", "when": "turn-start", "turn": 2, "effects": list(effects)}] if effects else []
    return pictured(
        "....",
        "....",
        more=MARINES + STEALERS,
        squads=[{"name": "Red"}, {"name": "Blue", "marking": "square"}],
        exits=[gate("0,0", "W"), gate("0,1", "W")],
        objectives=[won, *events],
    )


@pytest.mark.parametrize(("count", "wins"), [({"squad": "Red"}, 1), ({"squad": "Blue"}, 0), ({"piece": "Ash"}, 1)])
def test_those_who_left_are_counted_by_squad_and_name(count, wins):
    assert Table(scenario=mission(where="exited", **count)).do("exit 0,0").state.is_over() == wins


@pytest.mark.parametrize(("target", "wins"), [("3,0", True), ("3,1", False)])
def test_the_dead_are_counted_by_name(target, wins):
    table = Table(scenario=mission(where="dead", piece="Grendel"))
    before = table.state.clone()
    assert table.do(f"shoot 1,0 {target}", *HIT).state.is_over() == wins
    before.play("exit 0,1")
    assert not before.is_over()


def test_a_marine_that_a_trigger_brings_joins_his_squad():
    table = Table(
        scenario=mission({"do": "bring-in", "kind": "marine", "at": [1, 1], "squad": "Red"}, squad="Red", n=2)
    )
    assert not Table(scenario=table.scenario).do("exit 0,1").state.is_over()
    assert table.do("end; end").state.is_over()


@pytest.mark.parametrize(
    ("count", "sentence"),
    [
        (Count(squad="Red", where="exited", n=2), "at least two Marines of Squad Red are out"),
        (Count(piece="Grendel", where="dead"), "Grendel is dead"),
        (Count(piece="Ash", where="alive", compare="at-most", n=0), "Ash is not alive"),
    ],
)
def test_conditions_name_them(count, sentence):
    assert count.sentence() == sentence


@pytest.mark.parametrize(
    ("count", "plan"),
    [
        ({"squad": "Blue", "where": "exited", "n": 2}, "Get 2 Marines of Squad Blue out"),
        ({"piece": "Grendel", "where": "dead"}, "Kill Grendel"),
        ({"squad": "Red", "where": "exited", "n": 2}, "There is no way to win"),
    ],
)
def test_the_planner_knows_who_is_meant(count, plan):
    setup = GAME.prepare(mission(**count))
    assert setup.outlines(GAME.sides)[0].sentences[0].startswith(plan)


@pytest.mark.parametrize("count", [{"squad": "Green"}, {"piece": "Nobody"}])
def test_an_unknown_squad_or_name_is_an_error(count):
    (problem,) = errors_in(GAME.check(mission(**count)))
    assert problem.where == f"objectives.0.condition.{next(iter(count))}"


def test_each_new_squad_has_its_own_name_and_marking():
    scenario = pictured("." * 12)
    for x in (4, 11):
        scenario = pieces.add_squad(scenario, (x, 0), "E").scenario
    assert scenario.squads == (Squad(name="Alpha"), Squad(name="Bravo", marking="square"))
    assert [piece.squad for piece in scenario.pieces] == ["Alpha"] * 5 + ["Bravo"] * 5
    assert [squad.marking for squad in squads.mark_squad(scenario, 0, "square").squads] == ["square", "circle"]


def test_objectives_follow_a_renamed_squad_or_piece():
    renamed = squads.rename_squad(mission(squad="Red", piece="Ash"), 0, "Anvil")
    renamed = pieces.change_pieces(renamed, [0], name="Birch").scenario
    assert renamed.objectives[0].condition == Count(squad="Anvil", piece="Birch")
    assert not errors_in(GAME.check(renamed))
    with pytest.raises(Refused, match="already"):
        squads.rename_squad(renamed, 0, "Blue")


def test_a_disbanded_squads_marines_stay_and_still_arrive():
    before = mission({"do": "bring-in", "kind": "marine", "at": [1, 1], "squad": "Red"}, squad="Blue")
    after = squads.disband_squad(before, 0)
    assert (len(after.pieces), after.pieces[0].squad, after.objectives[1].effects[0].squad) == (5, None, None)


def test_a_paste_into_another_scenario_brings_the_squad():
    clip = clipboard.copy(mission(), Selection(frozenset({(0, 1)})))
    assert clipboard.paste(pictured(".."), clip, Motion((0, 0))).scenario.squads == (mission().squads[1],)


def test_tiled_keeps_squads_and_forms_one_that_is_typed_in(tmp_path):
    scenario, path = mission(squad="Red"), tmp_path / "map.tmj"
    for file, content in exported_files(scenario, path).items():
        file.write_bytes(content)
    assert import_file(path).scenario == scenario
    drawn = json.loads(path.read_text())
    marines = next(layer for layer in drawn["layers"] if layer["name"] == "Pieces")["objects"]
    marines[1]["properties"][0]["value"] = "Green"
    marines[2]["x"] += drawn["tilewidth"]
    path.write_text(json.dumps(drawn))
    edited = import_file(path).scenario
    assert [piece.squad for piece in edited.pieces[:3]] == ["Red", "Green", "Blue"]
    assert edited.squads[2] == Squad(name="Green", marking="diamond")
