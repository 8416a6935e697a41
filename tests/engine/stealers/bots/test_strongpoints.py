"""Marines who need only hold out look for a better place than the one where they stand."""

from statistics import fmean

from engine.core.search.network import OUTPUT, UNITS
from engine.core.weights import fitted_networks, fitted_weights
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.bots.rollouts import GroundCandidate
from engine.stealers.game import GAME
from engine.stealers.generate.missions import mission
from engine.stealers.rules.board import NONE
from engine.stealers.scenario.model import Blips, Piece, Region
from engine.stealers.scenario.templates import KillQuota, Reach, Stage, Survive, UseConsole
from tests.engine.stealers.bots.games import MARINES, STEALERS, summary, table
from tests.engine.stealers.table import gate, pictured
from tools.fit.episodes import score_with
from tools.fit.matches import Match
from tools.rewording import objectives_of, trigger, with_objectives

NETWORKS = fitted_networks("stealers", "marines")
ALWAYS_STAYING = NETWORKS | {"strongpoints": {**NETWORKS["strongpoints"], OUTPUT: [0] * UNITS}}
LONG_WATCH = load_scenario("stealers/long-watch")
# Without its entry point and its back door, the fuel store is a dead end, far from the rest.
SAFE_STORE = LONG_WATCH.replace(
    rows=(*LONG_WATCH.rows[:5], *(row[:22] + "#" * 6 for row in LONG_WATCH.rows[5:9]), *LONG_WATCH.rows[9:]),
    entries=LONG_WATCH.entries[:-1],
    objectives=LONG_WATCH.objectives[:1],
)


def games_with_a_step_into_the_store(scenario):
    games = table(scenario)
    return sum("move 24,10 25," in " ".join(games.record(number).moves) for number in range(20))


def test_a_dead_end_is_found_first_and_has_one_way_in():
    rows = (*["####.###############"] * 6, "####.############...", "................+...", "####.############...")
    entries = [gate("4,0", "N") | {"id": "A"}, gate("0,7", "W") | {"id": "B"}]
    knowledge = GAME.prepare(pictured(*rows, "####^" + "#" * 15, entries=entries)).knowledge
    first, *others = knowledge.strongpoints()
    assert knowledge.tables.board.xs[first.square] == 19
    assert (first.ways_in, first.approaches, first.room) == (1, 1, 9)
    assert max(other.ways_in for other in others) == 2


def test_they_fall_back_to_a_safe_dead_end():
    assert games_with_a_step_into_the_store(SAFE_STORE) >= 15


def test_they_fall_back_although_another_stage_follows():
    followed = SAFE_STORE.replace(stages=(*SAFE_STORE.stages, Stage(steps=[KillQuota(kills=1)])), turn_limit=15)
    assert games_with_a_step_into_the_store(followed) >= 15


def test_they_give_up_their_strongpoint_once_the_siege_is_over():
    after = (KillQuota(kills=1), Reach(region="sickbay"))
    scenario = SAFE_STORE.replace(
        stages=(*SAFE_STORE.stages, *(Stage(steps=[step]) for step in after)),
        regions=(*SAFE_STORE.regions, Region(name="sickbay", squares=SAFE_STORE.zones[0].squares)),
        blips=SAFE_STORE.blips.replace(total=10),
        turn_limit=30,
    )
    games, left = table(scenario), []
    for number in range(20):
        games.record(number)
        policy = games.bots[MARINES].policy
        if policy.squad.agenda.has_tasks():
            left.append((policy.memory.was_besieged, policy.memory.has_chosen_ground, policy.memory.strongpoint))
    assert set(left) == {(True, False, None)}


def test_they_do_not_fall_back_to_a_room_that_will_be_vented():
    vent = {"name": "vented", "when": "turn-start", "turn": 9, "effects": [{"do": "kill", "region": "fuel store"}]}
    assert games_with_a_step_into_the_store(with_objectives(SAFE_STORE, [*objectives_of(SAFE_STORE), vent])) <= 2


def test_the_choice_does_not_hang_on_which_marine_is_asked_or_on_the_points_that_he_has_left():
    network = NETWORKS["strongpoints"]
    assert not any(any(network[name]) for name in ("AP", "CP", "flamer", "second go"))
    sergeant, *others = LONG_WATCH.pieces
    placed = LONG_WATCH.replace(pieces=(sergeant.replace(zone=None, at=(9, 7)), *others))
    with_console = placed.replace(stages=(Stage(steps=[UseConsole(at=(9, 7), ap=1)]), *placed.stages))
    games = table(with_console)
    for number in range(10):
        games.record(number)
        assert games.bots[MARINES].policy.memory.has_chosen_ground
        assert games.bots[MARINES].policy.memory.strongpoint is None


def test_a_way_for_the_stealers_through_that_place_does_not_teach_the_marines_to_go_there():
    scenario = SAFE_STORE.replace(blips=SAFE_STORE.blips.replace(per_turn=2))
    gathered = {"test": "count", "side": "stealers", "where": "region", "region": "fuel store", "n": 4}
    extra = {"name": "gathered"} | trigger(gathered, {"do": "stealers-win"})
    also = with_objectives(scenario, [*objectives_of(scenario), extra])
    assert summary(also, 300).rate(STEALERS).value > summary(scenario, 300).rate(STEALERS).value - 0.04


def test_on_missions_that_they_never_met_they_win_more_than_by_staying():
    marines, stealers = (fitted_weights("stealers", side) for side in ("marines", "stealers"))
    sieges = range(4 + 19 * 500, 4 + 19 * 508, 19)
    matches = [Match("stealers", MARINES, [marines], stealers, number, number, 25, 0) for number in sieges]
    choosing, stayed = (fmean(score_with(each, match) for match in matches) for each in (NETWORKS, ALWAYS_STAYING))
    assert choosing > stayed + 0.02


def test_they_do_not_give_up_the_boarding_tube_for_a_worse_place():
    siege = {"stages": (Stage(steps=[Survive(turns=9)]),), "blips": Blips(start=2, per_turn=2)}
    boards = [mission(seed, "burn", "small").replace(**siege) for seed in range(11, 17)]
    assert fmean(summary(board, 20).rate(MARINES).value for board in boards) > 0.75


def test_the_expert_finds_better_ground_than_a_poor_network_and_goes_there():
    games = table(SAFE_STORE.replace(blips=SAFE_STORE.blips.replace(per_turn=2)), "expert@40")
    simulator = games.bots[MARINES].simulator
    simulator.double = games.setup.standard_bot(MARINES, fitted_weights("stealers", "marines"), ALWAYS_STAYING)
    games.record(0)
    assert games.bots[MARINES].memory.strongpoint is games.setup.knowledge.strongpoints()[simulator.ground - 1]
    usual, found = GroundCandidate(simulator, NONE), GroundCandidate(simulator, simulator.ground)
    for seed in range(1000, 1100):
        usual.roll_out(seed)
        found.roll_out(seed)
    assert found.losses < usual.losses - 15


def test_they_do_not_walk_away_from_enemies_that_cannot_come():
    rooted = SAFE_STORE.rules.kinds["stealer"].replace(ap=0)
    rules = SAFE_STORE.rules.replace(kinds=SAFE_STORE.rules.kinds | {"rooted": rooted})
    pieces = (*SAFE_STORE.pieces, Piece(kind="rooted", at=(7, 1), facing="S"))
    assert (
        games_with_a_step_into_the_store(SAFE_STORE.replace(rules=rules, pieces=pieces, blips=Blips(per_turn=0))) == 0
    )
