import pytest

from engine.core.objectives import SetCounter
from engine.stealers.game import GAME
from engine.stealers.generate.missions import assorted
from engine.stealers.scenario.model import Blips
from engine.stealers.scenario.objectives import MarinesWin
from engine.stealers.scenario.templates import (
    BurnTarget,
    CarryOut,
    Escape,
    HoldPlace,
    KeepOut,
    Reach,
    Stage,
    UseConsole,
)
from tests.engine.stealers.bots.games import decisions, summary
from tests.engine.stealers.table import gate, pictured


def corridor(*stages, cp=0, **keys):
    """The far end is 24 steps from the first Marine, and 25 from the second."""
    places = [{"name": "far end", "squares": [[25, 0]]}, {"name": "start", "squares": [[0, 0]]}]
    made = pictured(">>" + "." * 24, cp=cp, exits=[gate("25,0", "E")], regions=places, **keys)
    return made.replace(stages=tuple(stage if isinstance(stage, Stage) else Stage(steps=(stage,)) for stage in stages))


def told(scenario):
    return {problem.where: problem.message for problem in GAME.check(scenario) if problem.where != "entries"}


@pytest.mark.parametrize(
    "step",
    [
        Reach(region="far end"),
        Escape(marines=1),
        HoldPlace(region="far end", turns=1),
        UseConsole(at=(25, 0)),
        CarryOut(object="box"),
    ],
    ids=lambda step: step.step,
)
def test_a_deadline_that_is_too_near_for_the_walk_is_named(step):
    box = [{"id": "box", "at": [3, 0]}]
    ((where, message),) = told(corridor(step.replace(by_turn=5), objects=box)).items()
    assert where == "stages.0.steps.0"
    assert message.endswith("must be met by turn 5, but at best the walk takes until turn 6.")
    assert told(corridor(step.replace(by_turn=6), objects=box)) == {}


@pytest.mark.parametrize(("cp", "first_turn"), [(0, 6), (2, 4), (4, 3)])
def test_the_first_deadline_that_passes_is_one_that_can_be_met(cp, first_turn):
    assert told(corridor(Reach(region="far end", by_turn=first_turn - 1), cp=cp))
    just_enough = corridor(Reach(region="far end", by_turn=first_turn), cp=cp)
    assert told(just_enough) == {}
    assert summary(just_enough, 5).rate().value == 1


def test_marines_share_their_command_points():
    assert told(corridor(Escape(marines=1, by_turn=4), cp=4)) == {}
    assert "until turn 5" in told(corridor(Escape(marines=2, by_turn=4), cp=4))["stages.0.steps.0"]


@pytest.mark.parametrize(
    "help_",
    [
        {"kinds": {"0,0": "captain"}},
        {"ladders": [[[2, 0], [24, 0]]]},
        {"zones": [{"name": "all", "squares": [[3, 0], [20, 0]]}], "more": [{"kind": "marine", "zone": "all"}]},
        {
            "objectives": [
                {
                    "name": "relief",
                    "when": "turn-start",
                    "turn": 2,
                    "effects": [{"do": "bring-in", "kind": "marine", "at": [22, 0], "facing": "E"}],
                }
            ]
        },
    ],
    ids=["a captain's CP", "a ladder", "a zone", "a newcomer"],
)
def test_whatever_shortens_the_walk_counts(help_):
    assert told(corridor(Reach(region="far end", by_turn=4), **help_)) == {}


def test_what_is_done_from_afar_needs_no_walk_to_it():
    assert told(corridor(BurnTarget(region="far end", by_turn=4), kinds={"1,0": "flamer"})) == {}


def test_the_turn_limit_and_a_later_stage_are_deadlines_too():
    assert list(told(corridor(Escape(marines=1), turn_limit=3))) == ["stages.0.steps.0"]
    assert "stages.0.steps.0" in told(corridor(Reach(region="far end"), UseConsole(at=(2, 0), by_turn=3)))


def test_only_the_late_one_of_two_choices_is_named():
    choice = Stage(steps=(Escape(marines=1), Reach(region="far end", by_turn=2)))
    assert list(told(corridor(choice))) == ["stages.0.steps.1"]


def test_a_step_that_fails_at_once_is_not_called_met():
    later = Reach(region="far end", by_turn=1), Escape(marines=1)
    assert "“Reach the far end by turn 1” must be met by turn 1" in told(corridor(*later))["stages.0.steps.0"]
    inside = corridor(Escape(marines=1), more=[{"kind": "stealer", "at": [25, 0], "facing": "W"}])
    broken = told(inside.replace(throughout=(KeepOut(region="far end"),)))
    assert "has failed as the game begins" in broken["throughout.0"]


def test_of_cards_that_fail_alike_the_one_at_fault_is_named():
    steps = Reach(region="start", by_turn=20), Reach(region="far end", by_turn=1), Escape(marines=1)
    assert list(told(corridor(*steps))) == ["stages.1.steps.0"]
    inside = corridor(Escape(marines=1), more=[{"kind": "stealer", "at": [25, 0], "facing": "W"}])
    provisos = KeepOut(region="start"), KeepOut(region="far end")
    assert list(told(inside.replace(throughout=provisos))) == ["throughout.1"]


def test_a_loss_that_can_be_put_off_in_another_way_is_no_deadline():
    safe = SetCounter(counter="safe", to=1)
    snooze = {"name": "snooze", "when": "use", "at": [2, 0], "effects": [safe.model_dump()]}
    unsafe = {"test": "counter", "counter": "safe", "compare": "at-most", "n": 0}
    boom = {"name": "boom", "when": "turn-end", "turn": 3, "condition": unsafe, "effects": [{"do": "stealers-win"}]}
    assert told(corridor(Reach(region="far end", effects=(safe,)), Escape(marines=1), objectives=[snooze, boom])) == {}


def test_the_first_action_of_the_turn_that_loses_may_still_win():
    there = {"test": "count", "side": "marines", "where": "region", "region": "far end"}
    won = {"name": "won", "condition": there, "effects": [{"do": "marines-win"}]}

    def lost_in(turn):
        late = {"name": "late", "condition": {"test": "turn", "n": turn}, "effects": [{"do": "stealers-win"}]}
        return corridor(objectives=[won, late])

    assert (list(told(lost_in(5))), told(lost_in(6))) == (["objectives.0"], {})


def test_a_stage_after_one_that_ends_the_game_is_named():
    ends = Reach(region="far end", effects=(MarinesWin(),))
    assert "a step of the stage before it ends the game" in told(corridor(ends, Escape(marines=1)))["stages.1.steps.0"]


def test_a_proviso_that_cannot_fail_is_told_as_such():
    safe = corridor(Escape(marines=1)).replace(throughout=(KeepOut(region="start"),))
    assert told(safe)["throughout.0"].count("out of the start” can never fail: that waits until a Stealer") == 1


def test_no_game_makes_anything_true_before_its_earliest_turn():
    """With the most CP and no Stealers, where Marines are at their quickest."""
    just_in_time = 0
    for scenario in assorted(range(3)).values():
        cp = scenario.rules.command_points
        scenario = scenario.replace(
            blips=Blips(start=0, per_turn=0),
            pieces=tuple(piece for piece in scenario.pieces if scenario.rules.side_of(piece.kind) == "marines"),
            rules=scenario.rules.replace(command_points=cp.replace(min=cp.max)),
        )
        earliest = {atom: atom.fluent.earliest_turn(atom) for atom in GAME.build(scenario).goals.task.atoms}
        for state, _ in decisions(scenario, ("standard", "standard"), range(2)):
            for atom in [atom for atom, turn in earliest.items() if turn > 1 and atom.holds(state)]:
                assert state.turn >= earliest[atom]
                just_in_time += state.turn == earliest[atom]
    assert just_in_time
