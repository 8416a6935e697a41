"""A position as a scenario, in the lab, and after an edit."""

import random
from functools import partial

import pytest

from engine import api
from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.errors import DeckplanError, Unplayable
from engine.core.game import BotSpec
from engine.core.objectives import TurnIs
from engine.core.problems import errors_in
from engine.core.recording import Recording
from engine.core.references import with_references
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY
from engine.games import game_of
from engine.moments import position_at_end, replay_on, scenario_from, snapshot
from engine.stealers.edits.geometry import Motion, reflection, rotation
from engine.stealers.edits.relocation import carried
from engine.stealers.edits.rows import rows_of, tiles_of
from engine.stealers.scenario import templates
from tests.engine.intruder import generate as ships
from tests.engine.intruder.table import TAME, scenario_of
from tests.engine.stealers import generate as boards
from tests.engine.stealers.table import HIT, gate, pictured

BOTH = ["stealers/first-contact", "intruder/the-draught"]
GENERATORS = [boards.random_scenario, partial(boards.random_scenario, is_equipped=True), ships.random_scenario]
RANDOM_BOTS = (BotSpec("random"), BotSpec("random"))


def played(scenario, moves, seed=1):
    """At random, stopping short of the end."""
    start, rng, made = Recording(scenario=scenario, seed=seed), random.Random(seed), []
    state = start.start(game_of(scenario).build(scenario))
    while len(made) < moves and not state.is_over():
        move = rng.choice(list(state.legal_moves()))
        made.append(state.move_text(move))
        state.apply(move)
    return start.replace(moves=tuple(made[:-1] if state.is_over() else made))


def on_the_table(state, with_ammo):
    """What a scenario of Stealers must carry."""
    view = state.view(NOBODY)
    keys = ("kind", "facing", "value", "name", "squad", "psi", *["ammo"] * with_ammo)
    pieces = {place: [piece.get(key) for key in keys] for place, piece in view["pieces"].items()}
    lurkers = {entry: [(one["kind"], one.get("value")) for one in queue] for entry, queue in view["lurking"].items()}
    return pieces, lurkers, view["doors"], view["shut"], view["blips_per_turn"], view["blips_to_come"]


@pytest.mark.parametrize("generate", GENERATORS)
@pytest.mark.parametrize("seed", range(12))
def test_any_position_makes_a_playable_scenario_that_tells_no_secret(generate, seed):
    scenario = generate(seed)
    game, state = game_of(scenario), position_at_end(played(scenario, 10 + 8 * seed, seed))
    if state.is_over():
        return
    assert snapshot(scenario, state, 0) == snapshot(scenario, state.resample(0, seed), 0)
    assert not errors_in(game.check_parts(snapshot(scenario, state, 0).scenario))
    whole = snapshot(scenario, state, NOBODY)
    begun = game.build(whole.scenario).start(Chance(1))
    if scenario.game == "stealers" and state.phase_name() == "marines" and state.view(0)["decision"]["kind"] == "act":
        with_ammo = "second weapons" not in " ".join(whole.caveats)
        assert state.view(0)["flames"] or on_the_table(begun, with_ammo) == on_the_table(state, with_ammo)


@pytest.mark.parametrize("generate", GENERATORS)
@pytest.mark.parametrize("seed", range(4))
def test_any_position_plays_on_alike_after_an_edit_that_changes_nothing(generate, seed):
    position = played(generate(seed), 20, seed)
    edited = position.scenario
    game, state, moved = game_of(edited), position_at_end(position), position_at_end(position)
    game.continuation(position.scenario).move_over(moved, edited, game.prepare(edited).start(Chance(0)))
    rng = random.Random(seed)
    for _ in range(60):
        assert (moved.view(NOBODY), moved.legal_texts()) == (state.view(NOBODY), state.legal_texts())
        if not state.is_over():
            move = rng.choice(state.legal_texts())
            state.play(move)
            moved.play(move)


def test_objects_stay_with_their_carriers_and_one_that_is_out_counts_as_out():
    out = [{"test": "object", "object": name, "is": "exited"} for name in ("core", "log")]
    scenario = pictured(
        "<.<",
        objects=[{"id": "core", "at": [0, 0], "carried": True}, {"id": "log", "at": [2, 0], "carried": True}],
        exits=[gate("0,0", "W")],
        objectives=[{"name": "won", "condition": {"test": "all", "of": out}, "effects": [{"do": "marines-win"}]}],
    )
    game = api.Playthrough(scenario_from(Recording(scenario=scenario, moves=("exit 0,0", "move 2,0 1,0"))).scenario)
    for move in ("move 1,0 0,0", "exit 0,0"):
        game.play(move)
    assert game.position()["outcome"] == {"winner": "marines", "reason": "won"}


def test_the_ship_is_carried_over_with_the_intruders_stage_and_powers():
    scenario = api.load_scenario(BOTH[1])
    game = PreparedTrial(Trial(scenario, RANDOM_BOTS, 3)).record(0)
    recording = game.replace(moves=game.moves[:-3])
    before, made = position_at_end(recording).view(NOBODY), scenario_from(recording, "designer").scenario
    assert before["stage"] > 1 and before["powers"]
    aboard = {name: (one["room"], one["items"]) for name, one in before["crew"].items() if "room" in one}
    assert {one.id: (one.room, {item: one.items.count(item) for item in one.items}) for one in made.crew} == aboard
    assert [(one.kind, one.room) for one in made.counters] == [
        (c["kind"], c["room"]) for c in before["counters"].values()
    ]
    alone = made.replace(crew=made.crew[:1], counters=(), pool=made.pool.replace(intruder=0))
    begun = game_of(made).prepare(alone).start(Chance(1)).view(NOBODY)
    keys = ("stage", "powers", "unknown_powers", "deck", "countdown")
    assert [begun[key] for key in keys] == [before[key] for key in keys]


def staged():
    shout = {"do": "add-to-counter", "counter": "noise"}
    lose = [{"do": "stealers-win"}]
    return pictured(
        "<.>.+N",
        "<.>..N",
        regions=[{"name": "room", "squares": [[1, 0]]}],
        exits=[gate("0,0", "W"), gate("0,1", "W")],
        stages=[
            {"steps": [{"step": "reach", "region": "room"}]},
            {"steps": [{"step": "escape", "marines": 3, "by_turn": 6, "words": "Three out by six."}]},
        ],
        objectives=[
            {"name": "first", "once": True, "effects": [shout]},
            {"name": "each", "when": "turn-start", "effects": [shout]},
            {"name": "past", "when": "turn-end", "turn": 1, "effects": [shout]},
            {"name": "late", "when": "turn-end", "turn": 9, "effects": lose},
            {"name": "loud", "condition": {"test": "counter", "counter": "noise", "n": 20}, "effects": lose},
            {"name": "bloody", "condition": {"test": "kills", "n": 2}, "effects": lose},
        ],
    )


def test_finished_stages_and_spent_triggers_go_and_deadlines_and_counts_move():
    moves = ("exit 0,1", "move 2,0 1,0", "exit 0,0", "shoot 2,1 5,1", "end", "end", "end", "end")
    made = scenario_from(Recording(scenario=staged(), dice=HIT, moves=moves)).scenario
    assert [stage.steps for stage in made.stages] == [(templates.Escape(marines=2, by_turn=4),)]
    triggers = {trigger.name: trigger for trigger in made.objectives}
    assert list(triggers) == ["so-far", "each", "late", "loud", "bloody"]
    assert (triggers["late"].turn, triggers["bloody"].condition.n, made.turn_limit) == (7, 1, 28)
    assert triggers["each"].condition == TurnIs(n=2)
    assert api.Playthrough(made).position()["state"]["counters"] == {"noise": 5}


def test_blips_that_have_come_this_turn_do_not_come_twice():
    scenario = pictured(">.+......", entries=[gate("8,0", "E", "A")], blips={"per_turn": 2})
    game = api.Playthrough(scenario_from(Recording(scenario=scenario, moves=("end", "reinforce A"))).scenario)
    for move in ("end", "reinforce A", "end"):
        game.play(move)
    state = game.position()["state"]
    assert (len(state["lurking"]["A"]), state["blips_per_turn"]) == (2, 2)


def test_a_bag_that_has_run_out_is_no_error():
    blips = {"per_turn": 1, "bag": {"1": 1}, "put_back": False}
    scenario = pictured(">.+......", entries=[gate("8,0", "E", "A")], blips=blips)
    made = scenario_from(Recording(scenario=scenario, moves=("end", "reinforce A"))).scenario
    assert not errors_in(api.check(made)) and not made.objectives


def test_the_rest_of_a_converting_blip_is_kept():
    made = scenario_from(Recording(scenario=pictured(">..3.", "##...")), "designer").scenario
    assert [piece["kind"] for piece in api.Playthrough(made).position()["state"]["pieces"].values()].count(
        "stealer"
    ) == 3


def test_a_ship_keeps_its_score_its_traitor_its_worn_items_and_the_fate_of_its_people():
    dead = {"test": "all", "of": [{"test": "person", "person": "c3", "status": "dead"}, {"test": "turn", "n": 5}]}
    effects = [{"do": "kill-crew", "person": "c3"}, {"do": "unmask"}]
    scenario = scenario_of(
        "command bridge tracker, science lab, engineer lab",
        secret_person={"among": ["c1", "c2"]},
        rules=TAME | {"items": {"tracker": {"uses": 4, "scans": 2}}},
        objectives=[
            {"name": "mishap", "when": "setup", "effects": effects},
            {"name": "mourned", "condition": dead, "effects": [{"do": "win"}]},
        ],
    )
    recording = Recording(scenario=scenario, moves=("scan c1 tracker",))
    made = scenario_from(recording)
    before, after = (api.Playthrough(start).position()["state"] for start in (recording, made.scenario))
    assert (after["score"], after["secret_person"]) == (-2, before["secret_person"])
    assert (made.scenario.rules.items["tracker"].uses, made.scenario.objectives[-1].condition) == (3, TurnIs(n=5))
    assert not any("left out" in caveat.lower() for caveat in made.caveats)


def test_somebody_who_can_no_longer_come_is_named_nowhere_and_is_never_aboard():
    joins = {"do": "add-crew", "newcomer": {"id": "late", "role": "science", "room": "lab"}}
    aboard = {"test": "all", "of": [{"test": "person", "person": "late"}, {"test": "turn", "n": 5}]}
    scenario = scenario_of(
        "command bridge",
        rules=TAME,
        throughout=[{"proviso": "protect", "person": "late"}],
        objectives=[
            {"name": "missed", "when": "setup", "condition": {"test": "deaths", "n": 1}, "effects": [joins]},
            {"name": "met", "condition": aboard, "effects": [{"do": "win"}]},
        ],
    )
    made = scenario_from(Recording(scenario=scenario)).scenario
    assert not errors_in(api.check(made))
    assert (made.objectives, made.throughout) == ((), ())


def test_a_choice_to_survive_whose_turn_has_gone_by_is_missed():
    too_few = templates.Survive(turns=1, marines=2)
    scenario = pictured(">..", exits=[gate("2,0", "E")])
    scenario = scenario.replace(stages=(templates.Stage(steps=(too_few, templates.Escape(marines=1))),))
    game = api.Playthrough(scenario)
    while game.position()["turn"] < 4:
        game.play("end")
    assert scenario_from(game.recording()).scenario.stages[0].steps == (templates.Escape(marines=1),)


def test_a_stage_that_can_no_longer_be_done_does_not_become_a_free_one():
    arrives = {"do": "bring-in", "kind": "stealer", "at": [1, 0], "name": "Grendel"}
    missed = {"name": "wakes", "when": "turn-start", "turn": 1, "condition": {"test": "kills", "n": 1}}
    scenario = pictured(
        ">..",
        exits=[gate("2,0", "E")],
        objectives=[{**missed, "effects": [arrives]}],
        stages=[{"steps": [{"step": "kill", "piece": "Grendel"}]}, {"steps": [{"step": "escape", "marines": 1}]}],
    )
    made = scenario_from(Recording(scenario=scenario, moves=("end",) * 2))
    assert made.scenario.stages == ()
    assert "Stage 1 can no longer be done, so all the stages are left out." in made.caveats


def test_survivors_who_wait_for_reinforcements_still_do():
    arrives = {"do": "bring-in", "kind": "marine", "at": [1, 0]}
    scenario = pictured(
        ">..",
        objectives=[{"name": "relief", "when": "turn-start", "turn": 5, "effects": [arrives]}],
        stages=[{"steps": [{"step": "survive", "turns": 2, "marines": 2}]}],
    )
    made = scenario_from(Recording(scenario=scenario, moves=("end",) * 6)).scenario
    assert made.stages[0].steps == (templates.Survive(turns=1, marines=2),)


def test_a_stage_that_a_trigger_has_skipped_is_done():
    skips = {"name": "skip", "when": "set-up", "effects": [{"do": "set-counter", "counter": "stage 1 done", "to": 1}]}
    escape = {"steps": [{"step": "escape", "marines": 1}]}
    stages = [{"steps": [{"step": "survive", "turns": 9}]}, escape]
    scenario = pictured(">..", exits=[gate("2,0", "E")], objectives=[skips], stages=stages)
    assert scenario_from(Recording(scenario=scenario)).scenario.stages == scenario.stages[1:]


def test_a_condition_about_a_named_piece_that_has_died_is_settled():
    dead = {"test": "count", "piece": "Grendel", "where": "dead"}
    won = {"test": "all", "of": [dead, {"test": "turn", "n": 3}]}
    scenario = pictured(
        ">..",
        more=[{"kind": "stealer", "at": [2, 0], "name": "Grendel"}],
        objectives=[{"name": "won", "condition": won, "effects": [{"do": "marines-win"}]}],
    )
    made = scenario_from(Recording(scenario=scenario, dice=HIT, moves=("shoot 0,0 2,0", "overwatch 0,0")))
    assert made.scenario.objectives[0].condition == TurnIs(n=3)
    assert "Left out: overwatch." in made.caveats


@pytest.mark.parametrize("name", BOTH)
def test_a_game_from_a_position_can_be_watched_and_ends_as_it_was_counted(name, tmp_path):
    position = played(api.load_scenario(name), 25)
    prepared = PreparedTrial(Trial(position.scenario, RANDOM_BOTS, 1, position, 0))
    (counted,) = prepared.play(range(2, 3)).summary.endings
    api.save_recording(prepared.record(2), tmp_path / "game.json")
    recording = api.load_recording(tmp_path / "game.json")
    end = position_at_end(recording)
    assert recording.moves[: len(position.moves)] == position.moves
    assert (end.winner, end.reason, end.turn) == counted


@pytest.mark.parametrize("name", BOTH)
def test_an_edit_that_changes_nothing_in_play_gives_the_same_games_from_a_position(name):
    position = played(api.load_scenario(name), 25)
    edited = position.scenario.replace(turn_limit=position.scenario.turn_limit + 500)
    first, second = (
        PreparedTrial(Trial(scenario, seed=1, position=position, viewer=0)).play(range(3), tallied=False).summary
        for scenario in (position.scenario, edited)
    )
    assert (first.endings, first.moves) == (second.endings, second.moves)


def test_an_edit_takes_effect_at_the_position():
    scenario = pictured(">.+......", entries=[gate("8,0", "E", "A"), gate("7,0", "N", "B")], blips={"per_turn": 1})
    position = Recording(scenario=scenario, moves=("end", "reinforce B", "end", "move 0,0 1,0"))
    edited = api.with_value(api.with_value(scenario, "blips.per_turn", 3), "rules.kinds.marine.ap", 6)
    edited = edited.replace(entries=edited.entries[1:], rows=(".........",))
    view = Trial(edited).state_at(position, game_of(edited).prepare(edited)).view(NOBODY)
    assert (view["blips_per_turn"], view["pieces"]["1,0"]["ap"], view["doors"]) == (3, 5, {})
    assert {entry: len(queue) for entry, queue in view["lurking"].items()} == {"B": 1}
    with pytest.raises(Unplayable, match="the starting blips cannot be changed"):
        Trial(api.with_value(scenario, "blips.start", 2), position=position).check()


def test_the_api_plays_on_from_a_recording():
    position = Recording(
        scenario=staged(),
        moves=(
            "exit 0,1",
            "exit 0,0",
        ),
    )
    with pytest.raises(DeckplanError, match="over"):
        api.simulate(position, games=5, jobs=1)
    late = Recording(scenario=staged(), moves=("move 2,0 1,0", "exit 0,0", "exit 0,1", "end", "end"))
    result = api.simulate(late, games=5, jobs=1)
    assert (result.summary.first_turn, result.stages[0].done.games, result.stages[0].done.mean_turn) == (2, 5, 1)


@pytest.mark.parametrize("way", [Motion(), rotation(True), reflection(True)])
def test_moves_follow_a_board_that_is_renumbered(way):
    scenario = api.load_scenario(BOTH[0])
    # Fire rolls for its victims in reading order, which a flip reverses.
    scenario = scenario.replace(pieces=tuple(piece.replace(kind="marine") for piece in scenario.pieces), objectives=())
    recording, motion = played(scenario, 60), way.then(Motion((60, 61)))
    tiles = {motion(at): tile for at, tile in tiles_of(scenario).items()}
    edited = carried(scenario, None, motion).replace(rows=rows_of(tiles))
    rerun = replay_on(recording, edited)
    assert (rerun.made, rerun.obstacle, rerun.recording.dice) == (len(recording.moves), "", recording.dice)


def test_an_ambush_counter_comes_on_the_same_square_when_the_map_has_grown():
    scenario = api.load_scenario("stealers/black-box")
    recording, tiles = PreparedTrial(Trial(scenario)).record(0), tiles_of(scenario)
    first = min(tiles, key=lambda at: at[::-1])
    apart = next(
        (x, first[1]) for x in range(scenario.width) if all(max(abs(x - a), b - first[1]) > 1 for a, b in tiles)
    )
    rerun = replay_on(recording, scenario.replace(rows=rows_of(tiles | {apart: "."})))
    assert (rerun.made, rerun.obstacle) == (len(recording.moves), "") and rerun.recording.draws != recording.draws


def test_a_replay_stops_at_the_first_move_that_the_edit_forbids():
    recording = Recording(scenario=pictured(">..."), moves=("move 0,0 1,0", "move 1,0 2,0", "end"))
    rerun = replay_on(recording, pictured("#####", "#>.+."))
    assert rerun.recording.moves == ("move 1,1 2,1",) and "“move 2,1 3,1” is not possible" in rerun.obstacle


def test_moves_follow_rooms_to_their_new_ids():
    scenario = api.load_scenario(BOTH[1])
    edited = with_references(scenario, "room", lambda room: f"new-{room}")
    edited = edited.replace(rooms=tuple(room.replace(id=f"new-{room.id}") for room in edited.rooms))
    recording = played(scenario, 40)
    rerun = replay_on(recording, edited)
    assert (rerun.made, rerun.obstacle) == (len(recording.moves), "") and "new-" in " ".join(rerun.recording.moves)
