"""What holds for every bot: it knows no secret, keeps to the rules and its restrictions, and repeats."""

import pytest

from engine.api import load_scenario
from engine.core.runtime.chance import Chance
from engine.intruder.game import GAME
from engine.intruder.generate.ships import ordinary_scenario
from tests.engine.intruder.bots.playing import moves_of, seated, verbs
from tests.engine.intruder.generate import random_scenario

BOTS = ["random", "standard", "expert@30"]
HALCYON = load_scenario("intruder/halcyon-station")
SHIPS = [HALCYON, load_scenario("intruder/bad-air"), ordinary_scenario(1), *map(random_scenario, range(5))]
BANNED = {"no-capture": {"cage", "prod", "carry", "freeze"}, "no-build": {"build"}, "no-evacuate": {"arm", "launch"}}


class Blindfolded:
    """Lets a bot think only while the hidden counters and the dice to come are those of another game."""

    def __init__(self, state, bot):
        self.state, self.bot = state, bot
        self.decisions = self.swapped = 0

    def choose(self):
        state = self.state
        self.decisions += 1
        secrets, chance = state.secrets, state.chance
        other = state.resample(0, self.decisions)
        self.swapped += list(other.secrets.kinds) != list(secrets.kinds)
        state.secrets, state.chance = other.secrets, Chance(self.decisions)
        move = self.bot.choose()
        state.secrets, state.chance = secrets, chance
        return move


@pytest.mark.parametrize("name", BOTS)
def test_resampling_what_the_crew_cannot_see_never_changes_a_move(name):
    swapped = 0
    for scenario in SHIPS:
        setup = GAME.prepare(scenario)
        for seed in range(3):
            state, bot = seated(setup, name, seed)
            blind = Blindfolded(state, bot)
            assert moves_of(state, blind) == moves_of(*seated(setup, name, seed))
            swapped += blind.swapped
    assert swapped > 500


@pytest.mark.parametrize("name", BOTS)
def test_thinking_changes_neither_the_dice_nor_the_table(name):
    def everything():
        return state.chance.dice.position, state.chance.draws.position, state.fate, state.view(-1)

    for scenario in SHIPS[:4]:
        state, bot = seated(GAME.prepare(scenario), name, 4)
        while not state.is_over():
            before = everything()
            move = bot.choose()
            assert everything() == before
            state.apply(move)


@pytest.mark.parametrize("name", BOTS)
def test_a_game_repeats_whatever_the_bot_played_before(name):
    setup = GAME.prepare(HALCYON)
    state, veteran = seated(setup, name, 1)
    other = moves_of(state, veteran)
    assert moves_of(*seated(setup, name, 2, veteran)) == moves_of(*seated(GAME.prepare(HALCYON), name, 2)) != other


@pytest.mark.parametrize(("name", "games"), [("random", 40), ("standard", 100), ("expert@10", 30)])
@pytest.mark.parametrize("restriction", BANNED)
def test_a_restriction_holds(name, games, restriction):
    scenario = load_scenario("intruder/the-draught")
    assert BANNED[restriction] & verbs(scenario, name, games).keys()
    assert not BANNED[restriction] & verbs(scenario, f"{name}+{restriction}", games).keys()


@pytest.mark.parametrize("seed", range(40))
def test_a_bot_takes_over_any_game_at_any_point_and_ends_it_legally(seed):
    setup = GAME.prepare(random_scenario(seed))
    for name in BOTS[1:]:
        state, fool = seated(setup, "random", seed)
        for _ in range(seed * 2):
            if not state.is_over():
                state.apply(fool.choose())
        _, bot = seated(setup, name, seed)
        bot.sit(state.seat(0), seed)
        moves_of(state, bot)
        assert state.reason
