"""What the Stealers' policy makes of small positions."""

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, scripted
from engine.stealers.game import GAME
from tests.engine.stealers.bots.games import STEALERS, table
from tests.engine.stealers.bots.puzzles import OUT, WIN, all_of, count, east, marines, when
from tests.engine.stealers.table import MISS, pictured

LAST_TURN = {"turn_limit": 1, "at_turn_limit": "marines"}


def their_phase(scenario, marines_moves=(), seed=1):
    """The Stealers' moves in their first phase, in which every shot misses, and the game after it."""
    setup = GAME.prepare(scenario)
    state, bot = setup.start(Chance(seed)), setup.bot(STEALERS, BotSpec())
    for move in (*marines_moves, "end"):
        state.play(move)
    bot.sit(state.seat(STEALERS), seed)
    made = []
    while state.to_move() == STEALERS and not any(move.startswith(("attack", "end")) for move in made):
        state.chance = scripted(1, list(MISS), [])
        made.append(state.move_text(bot.choose()))
        state.play(made[-1])
    return made, state


def test_a_stealer_turns_before_it_breaks_cover():
    made, _ = their_phase(pictured("###S", ">...", **LAST_TURN), ["overwatch 0,1"])
    assert made[-1].startswith("attack")
    assert not [move for move in made if move.startswith("turn") and ",1 " in move]


def test_it_goes_round_to_a_flank_rather_than_through_overwatch():
    made, _ = their_phase(pictured(">....", ".###.", "...W."), ["overwatch 0,0"])
    assert made[-1] == "attack 0,1"


def test_a_blip_that_is_far_from_the_marines_travels_as_it_is():
    made, _ = their_phase(pictured("<" + "." * 24 + "3."))
    assert made[0] == "move 25,0 24,0"


def test_a_blip_converts_in_time_to_attack():
    made, _ = their_phase(pictured("<...3."))
    assert made[0] == "convert 4,0"
    assert made[-1] == "attack 1,0"


def test_one_stealer_waits_out_of_sight_of_a_long_corridor():
    for seed in range(5):
        _, state = their_phase(pictured(">.........", "#########.", "#########N"), ["overwatch 0,0"], seed)
        assert [piece.square for piece in state.position.swarm if state.position.board.ys[piece.square] > 0]


def test_they_do_not_count_on_the_time_that_the_last_marines_need_to_leave():
    """Once two are out, to kill the rest would only hand the Marines their win."""

    def time_left(goal):
        games = table(
            marines(">>>>>" + "." * 20, "#" * 25, "N" + "#" * 24, exits=east(24), then=[when(goal, WIN)]).scenario
        )
        state = games.setup.start(Chance(0))
        games.bots[STEALERS].sit(state.seat(STEALERS), 0)
        strategy = games.bots[STEALERS].policy.swarm.strategy
        strategy.replan()
        return strategy.marines_agenda().time_to_win

    two_out = OUT | {"n": 2}
    assert time_left(all_of(two_out, count("board", side="marines", compare="at-most", n=0))) == time_left(two_out)
