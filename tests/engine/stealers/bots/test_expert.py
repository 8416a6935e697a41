"""What the experts have that the standard bots lack."""

from statistics import mean

import pytest

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, Stream, scripted
from engine.core.runtime.state import play_out
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.bots.hunch import Hunch
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.schemes import AMBUSH, DUG_IN, PLAIN, SIEGE, STARVE, STORM, Scheme
from engine.stealers.game import GAME
from engine.stealers.rules import moves
from tests.engine.stealers.bots.games import MARINES, STEALERS, seated, stealers_moves, wins
from tests.engine.stealers.generate import random_scenario
from tests.engine.stealers.missions import assorted
from tests.engine.stealers.table import MISS, pictured

FIRST_CONTACT = load_scenario("stealers/first-contact")
CORRIDOR = assorted([0])["survive-0"]
CUNNING = (AMBUSH, STORM, STARVE, SIEGE)


def test_cunning_alone_is_worth_points():
    assert wins(FIRST_CONTACT, 400, posture=AMBUSH) > wins(FIRST_CONTACT, 400, posture=PLAIN) + 0.07


def test_starving_the_marines_of_kills_beats_attacking_them():
    quota = assorted([0])["kill-0"]
    assert wins(quota, 150, posture=STARVE) > wins(quota, 150, posture=PLAIN) + 0.1


def test_marines_who_need_only_last_do_better_dug_in():
    def lasted(posture):
        won = 0
        for seed in range(400):
            state, bots = seated(setup, seed)
            scheme = Scheme(seed, 20)
            scheme.posture = posture
            bots[MARINES].adopt(state.seat(MARINES), scheme, Mood())
            play_out(state, *bots)
            won += state.winner == MARINES
        return won

    setup = GAME.prepare(assorted([21])["survive-21"])
    assert setup.lore.aims.need_only_last()
    assert not GAME.prepare(FIRST_CONTACT).lore.aims.need_only_last()
    assert lasted(DUG_IN) > lasted(PLAIN) + 20


@pytest.mark.parametrize(("posture", "turns_under_fire"), [(PLAIN, 1), (AMBUSH, 0)])
def test_a_cunning_stealer_turns_before_it_breaks_cover(posture, turns_under_fire):
    state, bots = seated(GAME.prepare(pictured("###S", ">...")), 1, posture=posture)
    state.play("overwatch 0,1")
    state.play("end")
    bots[STEALERS].stealers.hive.style.rush_pack = 0
    made = []
    while not made or not made[-1].startswith("attack"):
        state.chance = scripted(1, list(MISS), [])
        made.append(state.move_text(bots[STEALERS].choose()))
        state.play(made[-1])
    assert len([move for move in made if move.startswith("turn") and ",1 " in move]) == turns_under_fire


def test_they_hold_back_until_their_zero_hour():
    def lost_by_turn_4(zero_hour):
        setup, kills = GAME.prepare(CORRIDOR), []
        for seed in range(30):
            state, bots = seated(setup, seed, posture=STORM, zero_hour=zero_hour)
            for turn, _ in stealers_moves(state, bots):
                if turn == 4:
                    break
            kills.append(state.position.kills)
        return mean(kills)

    assert lost_by_turn_4(4) < lost_by_turn_4(1) * 0.6


def test_they_keep_to_a_favourite_entry_point_while_it_has_room():
    state, bots = seated(GAME.prepare(CORRIDOR), 1, posture=STORM, entry=2)
    placed = [text for _, text in stealers_moves(state, bots) if text.startswith("reinforce")]
    assert placed[:4] == ["reinforce C"] * 3 + ["reinforce B"]


def test_a_blip_that_keeps_pace_travels_unconverted():
    def first_move(**traits):
        state, bots = seated(GAME.prepare(pictured("<.........3.")), 1, posture=STORM, **traits)
        state.play("end")
        return state.move_text(bots[STEALERS].choose())

    assert (first_move(), first_move(unveils_within=0)) == ("convert 10,0", "move 10,0 9,0")


@pytest.mark.parametrize("posture", CUNNING)
def test_every_cunning_move_is_legal_in_any_scenario(posture):
    for number, scenario in enumerate([*map(random_scenario, range(25)), *assorted([1]).values()]):
        state, bots = seated(GAME.prepare(scenario), number, posture=posture, unveils_within=number % 8)
        list(stealers_moves(state, bots))
        assert state.is_over()


def test_the_likeliest_marines_go_on_to_play_more_like_the_real_ones():
    setup, likely, others = GAME.prepare(FIRST_CONTACT), 0, 0
    for seed in range(30):
        state, bots = seated(setup, seed)
        seat = state.seat(STEALERS)
        hunch = Hunch(setup.bot(MARINES, BotSpec()), setup.bot(STEALERS, BotSpec()))
        hunch.reset(40, Stream(seed))
        for _, text in stealers_moves(state, bots):
            picked, before = hunch.likeliest, {suspect: suspect.misses for suspect in hunch.suspects}
            hunch.review(seat, seed)
            if picked:
                likely += mean(suspect.misses - before[suspect] for suspect in picked)
                others += mean(suspect.misses - before[suspect] for suspect in hunch.suspects)
            if text == "end":
                hunch.remember(seat)
    assert likely < others * 0.95


def siege_by_expert(seed, meddle):
    """The expert's moves, and the most searches in a turn. With `meddle`, every secret is false while it thinks."""
    setup = GAME.prepare(CORRIDOR)
    state, bots = setup.start(Chance(seed)), [setup.bot(0, BotSpec()), setup.bot(1, BotSpec.parse("expert@20"))]
    for side, bot in enumerate(bots):
        bot.sit(state.seat(side), seed)
    made, searches = [], 0
    while not state.is_over():
        side, cp, chance = state.to_move(), state.cp, state.chance
        if meddle and side == STEALERS:
            state.cp, state.chance = (cp + 1) % 3, Chance(len(made))
        made.append(bots[side].choose())
        state.cp, state.chance = cp, chance
        state.apply(made[-1])
        searches = max(searches, bots[STEALERS].searches)
    assert made.count(moves.END) > 4
    return made, searches


def test_nothing_that_it_learns_in_a_whole_siege_comes_from_a_secret():
    assert siege_by_expert(2, meddle=True) == siege_by_expert(2, meddle=False)


def test_it_thinks_again_when_the_defence_gives_way():
    assert siege_by_expert(2, meddle=False)[1] > 1
