from itertools import islice

import pytest

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY
from engine.formats.native.scenario_file import load_scenario
from engine.stealers.game import GAME
from engine.stealers.generate.missions import assorted
from tests.engine.stealers.bots.games import BOTS, MARINES, STEALERS, decisions, facing, table, written
from tests.engine.stealers.generate import random_scenario

MISSIONS = assorted([1])
FIRST_CONTACT = load_scenario("stealers/first-contact")

each_bot = pytest.mark.parametrize("name", BOTS)
each_side = pytest.mark.parametrize("side", [MARINES, STEALERS])


def moves_alike(setup, name, side, state, twin):
    """Plays both games on for as long as they look the same to `side`. Returns how many of its moves were compared."""
    one, other, opponent = (
        setup.bot(seat, BotSpec.parse(bot)) for seat, bot in ((side, name), (side, name), (1 - side, "standard"))
    )
    one.sit(state.seat(side), 5)
    other.sit(twin.seat(side), 5)
    opponent.sit(state.seat(1 - side), 6)
    compared = 0
    while compared < 25 and not state.is_over():
        if state.to_move() != twin.to_move() or state.view(side) != twin.view(side):
            break
        if state.to_move() == side:
            move = one.choose()
            assert twin.move_text(other.choose()) == state.move_text(move)
            compared += 1
        elif (move := opponent.choose()) not in twin.legal_moves():
            break
        state.apply(move)
        twin.apply(move)
    return compared


@each_bot
@each_side
def test_what_a_side_cannot_see_never_changes_its_move(name, side):
    compared = 0
    for scenario in (FIRST_CONTACT, MISSIONS["kill-1"], MISSIONS["escape-1"]):
        setup = GAME.prepare(scenario)
        own = (state for state, _ in decisions(scenario, ("standard", "standard"), range(2)) if state.to_move() == side)
        for seed, state in enumerate(islice(own, 0, None, 17)):
            twin = state.resample(side, seed)
            twin.chance = state.chance.clone()
            if twin.view(NOBODY) != state.view(NOBODY):
                compared += moves_alike(setup, name, side, state.clone(), twin)
    assert compared > 50


@each_bot
@each_side
def test_the_dice_to_come_never_change_a_move(name, side):
    bot = GAME.prepare(FIRST_CONTACT).bot(side, BotSpec.parse(name))
    own = (state for state, _ in decisions(FIRST_CONTACT, ("standard", "standard"), [3]) if state.to_move() == side)
    choices = []
    for state in islice(own, 0, None, 7):
        choices.append(set())
        for seed in range(3):
            bot.sit(state.resample(NOBODY, seed).seat(side), 5)
            choices[-1].add(bot.choose())
    assert {len(moves) for moves in choices} == {1}


@each_bot
def test_thinking_changes_neither_the_dice_nor_the_game(name):
    """The same moves, made with no bot at the table, give the same game at every step."""
    for scenario in (FIRST_CONTACT, MISSIONS["hold-1"]):
        unwatched = GAME.prepare(scenario).start(Chance(4))
        for state, move in decisions(scenario, (name, name), [4]):
            assert state.chance.dice.position == unwatched.chance.dice.position
            assert state.chance.draws.position == unwatched.chance.draws.position
            assert state.view(NOBODY) == unwatched.view(NOBODY)
            unwatched.apply(move)
        assert unwatched.is_over()


@each_side
@pytest.mark.parametrize("name", BOTS[1:])
def test_a_game_repeats_whatever_was_played_before(name, side):
    bots = facing(side, name)
    used = table(FIRST_CONTACT, *bots)
    used.play(range(3))
    assert used.record(7).moves == table(FIRST_CONTACT, *bots).record(7).moves


def test_the_experts_budget_changes_its_play():
    assert written(FIRST_CONTACT, ("expert@8", "standard"), [1]) != written(
        FIRST_CONTACT, ("expert@50", "standard"), [1]
    )


@pytest.mark.parametrize("names", [("standard", "standard"), ("standard", "random"), ("random", "standard")])
def test_every_move_is_legal_in_any_scenario(names):
    for scenario in [*map(random_scenario, range(25)), *MISSIONS.values()]:
        for state, move in decisions(scenario, names, [1]):
            assert state.refusal(state.move_text(move)) == ""


def test_every_move_of_the_expert_is_legal():
    for scenario in map(random_scenario, range(25, 37)):
        for state, move in decisions(scenario, ("expert@2", "expert@2"), [1]):
            assert state.refusal(state.move_text(move)) == ""
