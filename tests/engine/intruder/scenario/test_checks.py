import pytest

from engine.core.data import from_data, to_data
from engine.core.errors import DataError, Unplayable
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.intruder.game import GAME
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.weaknesses import chokepoints

HALCYON = load_scenario("intruder/halcyon-station")


def changed(edit):
    data = to_data(HALCYON, whole=True)
    edit(data)
    return from_data(Scenario, data)


def one_way_into(data, room):
    unlink(data, room)
    data["links"].append(link("hub", room) | {"one_way": True})


def unlink(data, room):
    data["links"] = [link for link in data["links"] if room not in link["between"]]


def link(one, other, kind="door"):
    return {"between": [one, other], "kind": kind}


@pytest.mark.parametrize("name", [name for name in bundled() if name.startswith("intruder/")])
def test_no_bundled_scenario_has_a_problem(name):
    assert GAME.check(load_scenario(name)) == []


@pytest.mark.parametrize(
    ("edit", "where", "words"),
    [
        (lambda d: d["links"].insert(0, link("lab", "labb")), "links.0.between.1", 'nearest known one is "lab"'),
        (lambda d: d["links"].insert(0, link("lab", "lab")), "links.0", "itself"),
        (lambda d: d["rooms"].append({"id": "lab"}), "rooms.33.id", "already"),
        (lambda d: d["crew"][1].update(id="c1"), "crew.1.id", "already"),
        (lambda d: d["crew"][0].update(room="moon"), "crew.0.room", "moon"),
        (lambda d: d["crew"][0].update(items=["cage", "cage"]), "crew.0.items", "too much"),
        (lambda d: d["rooms"][0].update(exits=["nw"]), "rooms.0.exits", "six"),
        (lambda d: d["rooms"][0].update(exits=["nw"] * 5 + ["lab"]), "rooms.0.exits.5", "no door or duct"),
        (lambda d: d["pool"].update(intruder=10), "pool.intruder", "must be dealt"),
        (lambda d: d["pool"].update(dummy=0), "pool", "too few"),
        (lambda d: d.update(start_stage=6), "start_stage", "last stage is 5"),
        (lambda d: d["rules"]["stages"].update({"7": {}}), "rules.stages", "gap"),
        (
            lambda d: d.update(objectives=[{"name": "x", "condition": {"test": "crew", "room": "moon"}}]),
            "objectives.0.condition.room",
            "moon",
        ),
    ],
)
def test_an_error_still_loads_and_stops_the_game(edit, where, words):
    scenario = changed(edit)
    [problem] = [problem for problem in GAME.check(scenario) if problem.severity == "error"]
    assert problem.where == where and words in problem.message
    with pytest.raises(Unplayable):
        GAME.prepare(scenario)


@pytest.mark.parametrize(
    ("edit", "words", "places"),
    [
        (lambda d: unlink(d, "infirmary") or d["crew"].pop(4), "cannot reach Infirmary", ("infirmary",)),
        (lambda d: d.update(crew=d["crew"][3:]), "cannot reach Arms Room", ("arms",)),
        (lambda d: d.update(crew=d["crew"][3:]), "No shuttle can ever launch", ("bay-west", "bay-east")),
        (lambda d: unlink(d, "freezer"), "No freezer", ("freezer",)),
        (lambda d: unlink(d, "bay-west") or unlink(d, "bay-east"), "No shuttle is", ("bay-west", "bay-east")),
        (lambda d: d["rooms"][4].update(exits=[None] * 6), "Observation Dome is trapped", ("dome",)),
        (lambda d: d["links"].extend(link("hub", x, "duct") for x in ("lab", "nw", "se")), "six links", ("hub",)),
        (lambda d: d["links"].append(link("hub", "fore")), "already joins", ("hub", "fore")),
        (lambda d: one_way_into(d, "infirmary"), "get into Infirmary, but no way leads back", ("infirmary",)),
        (lambda d: d["crew"][3].update(items=["gas"]), "Science never", ("mess",)),
        (lambda d: d.update(crew=[]), "no crew", ()),
        (lambda d: d["pool"].update(intruder=0), "no Intruder", ()),
    ],
)
def test_a_poor_design_is_a_warning_and_still_plays(edit, words, places):
    scenario = changed(edit)
    assert [(p.severity, p.places) for p in GAME.check(scenario) if words in p.message] == [("warning", places)]
    GAME.prepare(scenario)


def test_a_chokepoint_parts_large_wings_and_a_dead_ends_doorstep_does_not():
    links = [link(*pair) for pair in ("ab", "bc", "cd", "da", "ax", "bx", "xe", "xf", "ef", "fg", "gh", "he", "hz")]
    assert chokepoints(from_data(Scenario, {"rooms": [{"id": id} for id in "abcdxefghz"], "links": links})) == ["x"]


def test_the_largest_ship_is_checked_and_a_larger_one_refused():
    rooms = [{"id": f"r{n}"} for n in range(1001)]
    ring = from_data(Scenario, {"rooms": rooms[:-1], "links": [link(f"r{n}", f"r{n + 1}") for n in range(999)]})
    assert len(chokepoints(ring)) == 500 and GAME.check(ring)
    with pytest.raises(DataError, match="limit is 1,000"):
        from_data(Scenario, {"rooms": rooms})


def test_every_removal_takes_one_thing_away_and_leaves_no_error():
    scenario = changed(lambda d: d["rooms"][0].update(exits=["nw"] * 6) or d["crew"][0].update(items=["dart"]))
    removals = GAME.removals(scenario)
    assert len({removal.scenario.model_dump_json() for removal in removals}) == len(removals)
    assert len(removals) > len(scenario.links) + 4 + 1 + len(set(scenario.powers))
    assert any(removal.title.endswith("’s dart gun") for removal in removals)
    for removal in removals:
        assert removal.scenario != scenario
        GAME.prepare(removal.scenario)


def test_those_who_get_away_in_all_stages_share_the_shuttles_eight_seats():
    def leaving(*numbers):
        stages = [{"steps": [{"step": "evacuate", "crew": number}]} for number in numbers]
        return [problem.message for problem in GAME.check(changed(lambda data: data.update(stages=stages)))]

    assert leaving(4, 4) == []
    assert leaving(5, 4)[0].endswith("makes 9 with the earlier stages, but that number never gets above 8.")
