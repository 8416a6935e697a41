"""Objectives in words, and edits of stages."""

from typing import get_args

import pytest

from engine.analysis.studies.levers import lever_title
from engine.core import stage_edits
from engine.core.briefing import Wording, small_print, ways_to_lose, words_of
from engine.core.objectives import AllOf, AnyOf, Not
from engine.core.references import renamed
from engine.formats.native.scenario_file import bundled, load_scenario
from engine.intruder.scenario import objectives as ships
from engine.secrets import PLAYERS, hidden_triggers, known_to, secret_notes
from engine.stealers.game import GAME
from engine.stealers.scenario import objectives as boards
from tests.engine.stealers.table import pictured

THERE = {"test": "count", "side": "marines", "where": "region", "region": "Control room"}
OUT = {"test": "count", "n": 3, "side": "marines", "where": "exited"}
CODES = {"test": "counter", "counter": "codes"}
WIN = [{"do": "marines-win"}]
AMBUSH = {"do": "bring-in", "count": 3, "entry": "E"}
BY_HAND = pictured(
    ">",
    objectives=[
        {"name": "escaped", "condition": {"test": "all", "of": [OUT, CODES]}, "effects": WIN},
        {"name": "late", "when": "turn-end", "turn": 9, "effects": [{"do": "stealers-win"}]},
        {
            "name": "Codes taken",
            "once": True,
            "condition": THERE,
            "effects": [{"do": "set-counter", "counter": "codes", "to": 1}, AMBUSH],
        },
    ],
)
STAGED = pictured(
    ">",
    stages=[
        {"steps": [{"step": "reach", "region": "Control room", "words": "Take the codes", "effects": [AMBUSH]}]},
        {"steps": [{"step": "escape", "by_turn": 12}, {"step": "burn", "region": "Deck 2", "by_turn": 12}]},
    ],
    objectives=[{"name": "alarm", "condition": {"test": "counter", "counter": "stage 1 done"}, "effects": WIN}],
)


def test_triggers_are_told_without_the_counter_that_links_them():
    assert [line.text for line in Wording(BY_HAND).lines()] == [
        "The Marines win as soon as at least three Marines are out and a Marine has been in the Control room.",
        "The Stealers win at the end of turn 9.",
        "The first time that a Marine is in the Control room, three Stealers come to lurk at entry point E.",
    ]


def no(condition):
    return {"test": "not", "of": condition}


FIRE = {"test": "burns", "region": "Deck 2"}


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ({"test": "kills", "n": 3}, "at least three Stealers have been killed"),
        (no({"test": "kills", "compare": "exactly", "n": 0}), "a Stealer has been killed"),
        (no({"test": "object", "object": "core", "is": "exited"}), "the core has not been carried out"),
        (no({"test": "action", "action": "shoot", "side": "marines"}), "no Marine has just shot"),
        (no({"test": "all", "of": [FIRE, OUT]}), "Deck 2 is not burning or fewer than three Marines are out"),
        (no({"test": "any", "of": [no(FIRE), THERE]}), "Deck 2 burns and no Marine is in the Control room"),
        (
            {"test": "all", "of": [no({"test": "all", "of": [FIRE, no(OUT)]}), THERE]},
            "either Deck 2 is not burning or at least three Marines are out, and a Marine is in the Control room",
        ),
        (
            {"test": "all", "of": [no(OUT | {"compare": "exactly"}), FIRE]},
            "not exactly three Marines are out and Deck 2 burns",
        ),
    ],
)
def test_a_condition_reads_in_one_way_only(condition, words):
    scenario = pictured(">", objectives=[{"name": "won", "condition": condition, "effects": WIN}])
    assert Wording(scenario).lines()[0].text == f"The Marines win as soon as {words}."


@pytest.mark.parametrize("words", [boards.Condition, get_args(ships.Condition)[0]])
def test_every_condition_has_words_for_its_opposite(words):
    for kind in get_args(words):
        if not issubclass(kind, AllOf | AnyOf | Not):
            denial = Not(of=kind()).sentence()
            assert denial != kind().sentence() and "true" not in denial and "so that" not in denial


def test_a_counter_that_can_be_reset_is_not_explained_away():
    reset = BY_HAND.objectives[2].replace(effects=(BY_HAND.objectives[2].effects[0].replace(to=0),))
    lines = Wording(BY_HAND.replace(objectives=(*BY_HAND.objectives, reset))).lines()
    assert all("the counter “codes”" in lines[number].text for number in (0, 2, 3))


@pytest.mark.parametrize("name", bundled())
def test_no_bundled_objective_reads_like_code(name):
    for line in Wording(load_scenario(name)).lines():
        assert "After every action, if" not in line.text and "the counter “" not in line.text


def test_stages_read_as_orders():
    first, second = STAGED.stages
    assert words_of(STAGED, second) == "Get three Marines out by turn 12, or burn Deck 2 by turn 12"
    assert small_print(STAGED, first.steps[0]) == [
        "Reach the Control room.",
        "Then three Stealers come to lurk at entry point E.",
    ]
    assert small_print(STAGED, second.steps[0], 1) == ["Count only from when stage 1 is done."]
    assert small_print(STAGED, first.steps[0], among_others=True) == [
        "“Take the codes” means: reach the Control room.",
        "When “Take the codes” is done, three Stealers come to lurk at entry point E.",
    ]
    assert ways_to_lose(STAGED) == ["no way is left to finish stage 2"]
    assert GAME.reason_text(STAGED, "escaped") == "“Get three Marines out by turn 12” is done."
    assert Wording(STAGED).lines()[0].text == "The Marines win as soon as stage 1 is done."


def test_tune_lists_values_in_the_same_words():
    assert lever_title(STAGED, "stages.0.steps.0.by_turn") == "Take the codes › By turn"
    assert lever_title(BY_HAND, "objectives.0.condition.of.0.n") == "Escaped › At least three Marines are out › Number"


def test_a_secret_effect_of_a_step_is_kept_from_the_players():
    known = known_to(STAGED, PLAYERS)
    assert small_print(known, known.stages[0].steps[0]) == ["Reach the Control room."]
    (card,) = hidden_triggers(STAGED, PLAYERS)
    assert (
        card.sentence() == "The first time that “Take the codes” is done, three Stealers come to lurk at entry point E."
    )


def test_the_designer_is_told_which_effects_are_secret_and_from_whom():
    won, _late, taken = (trigger.effects for trigger in BY_HAND.objectives)
    assert secret_notes(BY_HAND, won) == []
    assert secret_notes(BY_HAND, [won[0].replace(secrecy="secret")]) == ["Secret from the players."]
    assert secret_notes(BY_HAND, taken) == ["Secret from the Marines: three Stealers come to lurk at entry point E."]


def test_a_trigger_follows_the_stage_that_it_waits_for():
    assert stage_edits.move_stage_up(STAGED, 1).objectives[0].condition.counter == "stage 2 done"
    after = stage_edits.change_objective(STAGED, "stages.0.steps.0", None)
    assert (after.stages, after.objectives) == (STAGED.stages[1:], ())


def test_a_step_goes_with_its_place_and_a_stage_with_its_last_step():
    assert renamed(STAGED, "region", "Deck 2", None).stages[1].steps == STAGED.stages[1].steps[:1]
    assert renamed(STAGED, "region", "Control room", None).stages == STAGED.stages[1:]
