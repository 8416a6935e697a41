import pytest

from engine.core.edits import Refused
from engine.stealers.edits import clipboard, floor, furnishings, moving
from engine.stealers.edits.geometry import Motion
from engine.stealers.edits.pieces import undeployed
from engine.stealers.edits.removals import removals
from engine.stealers.edits.selection import Selection, Thing, things_in
from engine.stealers.scenario.model import Object
from tests.engine.stealers.table import pictured


def furnished():
    effects = [
        {"do": "lock-door", "at": [2, 0], "to": "unlocked"},
        {"do": "place-object", "object": "relic", "at": [1, 0]},
    ]
    return pictured(
        ">.+..",
        ".....",
        objects=[{"id": "relic", "at": [0, 0], "carried": True}, {"id": "crate", "at": [4, 0], "blocks": True}],
        ladders=[[[0, 1], [4, 1]]],
        locked_doors=[[2, 0]],
        objectives=[{"name": "key", "when": "use", "at": [1, 1], "effects": effects}],
        stages=[
            {"steps": [{"step": "use-console", "at": [3, 1]}]},
            {"steps": [{"step": "carry-out", "object": "relic"}]},
        ],
    )


def test_everything_follows_the_squares_when_they_are_renumbered():
    before = furnished()
    after = floor.paint(before, [(-1, 0)]).scenario
    assert set(things_in(after)) == {thing.moved(Motion((1, 0))) for thing in things_in(before)}
    assert after.locked_doors == ((3, 0),) and [effect.at for effect in after.objectives[0].effects] == [(3, 0), (2, 0)]
    assert after.objects[0].carried


def test_a_load_goes_with_its_marine_and_lies_loose_without_him():
    def relic(edited):
        return edited.scenario.objects[0].at, edited.scenario.objects[0].carried

    marine, step = Selection.of(Thing("piece", (0, 0))), Motion((1, 0))
    assert relic(moving.move(furnished(), marine, step)) == ((1, 0), True)
    assert relic(moving.move(furnished(), Selection.of(Thing("object", (0, 0))), step)) == ((1, 0), False)
    assert relic(floor.delete(furnished(), marine)) == ((0, 0), False)


def test_what_names_a_thing_follows_its_name_or_goes_with_it():
    renamed = furnishings.change_object(furnished(), 0, id="idol").scenario
    assert (renamed.objectives[0].effects[1].object, renamed.stages[1].steps[0].object) == ("idol", "idol")
    gone = floor.delete(furnished(), Selection.of_floor([(0, 0), (2, 0), (0, 1), (3, 1)])).scenario
    assert (gone.ladders, gone.locked_doors, gone.stages, [it.id for it in gone.objects]) == ((), (), (), ["crate"])


def test_a_copy_has_its_own_objects_and_its_console_works_on_them():
    scenario = furnished()
    after = clipboard.paste(scenario, clipboard.copy(scenario, Selection.everything(scenario)), Motion((0, 3))).scenario
    copy, original = after.objectives
    assert original == scenario.objectives[0] and (copy.at, copy.effects[0].at) == ((1, 4), (2, 3))
    assert copy.effects[1].object == after.objects[2].id != "relic" and after.objects[2].carried
    assert (after.ladders[1], after.locked_doors) == (((0, 4), (4, 4)), ((2, 0), (2, 3)))


@pytest.mark.parametrize(
    "edit",
    [
        lambda s: furnishings.add_object(s, Object(id="box", at=(0, 0), blocks=True)),
        lambda s: furnishings.add_object(s, Object(id="box", at=(9, 9))),
        lambda s: furnishings.change_object(s, 1, id="relic"),
        lambda s: furnishings.add_ladder(s, (0, 1), (1, 0)),
        lambda s: furnishings.set_lock(s, (1, 0), True),
        lambda s: moving.move(s, Selection.of(Thing("piece", (0, 0))), Motion((4, 0))),
    ],
)
def test_refusals(edit):
    with pytest.raises(Refused):
        edit(furnished())


def test_what_matters_tries_the_mission_without_each_thing_that_it_does_not_need():
    without = [
        (it.locked_doors, len(it.ladders), len(it.objectives), len(it.objects))
        for it in (each.scenario for each in removals(furnished()))
    ]
    lock = ((2, 0),)
    assert without == [((), 1, 1, 2), (lock, 0, 1, 2), (lock, 1, 0, 2), (lock, 1, 1, 1)]


def test_a_marine_to_be_deployed_is_shown_under_an_object_only_for_want_of_room():
    zone, marine = {"name": "hub", "squares": [[0, 0], [1, 0], [2, 0]]}, {"kind": "marine", "zone": "hub"}
    for marines, squares in ((2, [(0, 0), (2, 0)]), (3, [(0, 0), (2, 0), (1, 0)])):
        scenario = pictured("...", zones=[zone], more=[marine] * marines, objects=[{"id": "pump", "at": [1, 0]}])
        assert list(undeployed(scenario)) == squares
