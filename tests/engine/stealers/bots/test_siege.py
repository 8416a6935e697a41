"""The expert Stealers' instinct for sieges, on boards that it did not learn on."""

import json
from statistics import mean

import pytest

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.bots.schemes import PLAIN, SIEGE
from engine.stealers.bots.siege import cues
from engine.stealers.bots.siege.instinct import FULL, HEAVIEST, NEURONS, VOICES
from engine.stealers.bots.siege.lines import FLAME, LANE, LINE, WATCHERS, Lines
from engine.stealers.game import GAME
from engine.stealers.setup import INSTINCT
from tests.engine.stealers.bots.games import STEALERS, seated, stealers_moves, table, wins, written
from tests.engine.stealers.missions import assorted, mirrored
from tests.engine.stealers.table import pictured

LONG_WATCH = load_scenario("stealers/long-watch")


def test_there_is_a_weight_within_bounds_for_every_cue_and_neuron():
    weights = json.loads(INSTINCT.read_text(encoding="utf-8"))
    assert list(weights) == [*cues.NAMES, VOICES]
    assert len(weights[VOICES]) == NEURONS
    assert {len(weights[name]) for name in cues.NAMES} == {NEURONS + 1}
    assert max(abs(weight) for name in cues.NAMES for weight in weights[name][:-1]) <= HEAVIEST
    loudest = max(sum(abs(weights[name][neuron]) for name in cues.NAMES) for neuron in range(NEURONS))
    assert loudest * 2 * FULL < 2**20, "a neuron's sum could spill into the next one's bits"


def test_with_no_search_it_beats_standard_stealers():
    boards = [LONG_WATCH, *(board for name, board in assorted([4, 5]).items() if name.startswith("survive"))]
    assert mean(wins(board, 100, posture=SIEGE) - wins(board, 100, posture=PLAIN) for board in boards) > 0.1


def test_it_plays_a_mirrored_board_as_well():
    drawn, turned = (wins(board, 150, posture=SIEGE) for board in (LONG_WATCH, mirrored(LONG_WATCH)))
    assert drawn == pytest.approx(turned, abs=0.12)


@pytest.mark.parametrize(("name", "trusts_it"), [("stealers/long-watch", True), ("stealers/first-contact", False)])
def test_the_expert_calls_on_it_only_when_the_marines_win_by_time(name, trusts_it):
    setup = GAME.prepare(load_scenario(name))
    state, expert = setup.start(Chance(1)), setup.bot(STEALERS, BotSpec.parse("expert@2"))
    marines = setup.bot(1 - STEALERS, BotSpec())
    marines.sit(state.seat(1 - STEALERS), 1)
    expert.sit(state.seat(STEALERS), 1)
    for turn, _ in stealers_moves(state, [marines, expert]):
        if turn == 2:
            break
    assert (expert.called_for == SIEGE) == trusts_it


def test_a_siege_repeats_whatever_was_played_before():
    used = table(LONG_WATCH, stealers="expert@2")
    used.play(range(2))
    assert used.record(7).moves == table(LONG_WATCH, stealers="expert@2").record(7).moves


def test_it_keeps_out_of_an_entry_point_that_is_barred():
    def entries(bot):
        return {move.split()[1] for move in written(LONG_WATCH, ("standard", bot), [1]) if move.startswith("reinforce")}

    favourite = min(entries("expert@2"))
    assert favourite not in entries(f"expert@2+no-entry:{favourite}")


def surveyed(*rows, moves=(), **keys):
    """The lines, and a function from a column of the top row to its square."""
    setup = GAME.prepare(pictured(*rows, **keys))
    state, bots = seated(setup, 1, posture=SIEGE)
    for move in (*moves, "end"):
        state.play(move)
    lines = Lines(setup.lore)
    lines.survey(bots[STEALERS].stealers.hive)
    return lines, lambda x: setup.tables.board.numbers[x, 0]


def test_the_way_to_a_blow_counts_a_closed_door_and_ignores_other_stealers():
    lines, at = surveyed(">.W+..W")
    assert [lines.reach(at(x)) for x in range(1, 7)] == [1, 2, 3, 5, 6, 7]


def test_overwatch_makes_a_gauntlet_of_a_corridor_but_not_of_the_way_behind():
    lines, at = surveyed("E...>....W", moves=["overwatch 4,0"])
    assert (lines.gauntlet(at(9)), lines.gauntlet(at(0))) == (5, 0)
    assert lines.bearing_on(at(7)) & (LANE | LINE | WATCHERS) == LANE | LINE | WATCHERS
    assert lines.bearing_on(at(2)) & (LANE | LINE | WATCHERS) == LINE


def test_a_flamer_bears_on_the_sections_that_he_points_at():
    sections = [[[0, 0], [1, 0]], [[2, 0], [3, 0]], [[4, 0], [5, 0]]]
    lines, at = surveyed("E.>..W", kinds={"2,0": "flamer"}, sections=sections)
    assert [bool(lines.bearing_on(at(x)) & FLAME) for x in (1, 3, 4, 5)] == [False, False, True, True]
