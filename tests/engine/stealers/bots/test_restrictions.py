import pytest

from engine.formats.native.scenario_file import load_scenario
from engine.stealers.rules.moves import piece_of
from tests.engine.stealers.bots.games import BOTS, MARINES, STEALERS, decisions, facing

FIRST_CONTACT = load_scenario("stealers/first-contact")


def goes_on_overwatch(state, text):
    return text.startswith("overwatch")


def has_spent_cp(state, text):
    return state.position.cp_spent > 0


def burns_what_is_not_the_nest(state, text):
    if not text.startswith(("flame", "self-destruct")):
        return False
    after = state.clone()
    after.play(text)
    return after.reason != "target-burnt"


def comes_in_by_b(state, text):
    return text.startswith("enter B")


def moves_a_blip(state, text):
    if state.to_move() != STEALERS or not text.startswith(("enter", "move")):
        return False
    return state.position.pieces[piece_of(state.legal_move(text))].is_blip


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize(
    ("side", "restriction", "breaks_it"),
    [
        (MARINES, "no-overwatch", goes_on_overwatch),
        (MARINES, "no-cp", has_spent_cp),
        (MARINES, "flame-objective-only", burns_what_is_not_the_nest),
        (STEALERS, "no-entry:B", comes_in_by_b),
        (STEALERS, "no-blips-on-board", moves_a_blip),
    ],
)
def test_a_restriction_stops_what_the_bot_would_do_without_it(name, side, restriction, breaks_it):
    def is_broken_by(bot):
        games = decisions(FIRST_CONTACT, facing(side, bot), range(8))
        return any(breaks_it(state, state.move_text(move)) for state, move in games)

    assert is_broken_by(name)
    assert not is_broken_by(f"{name}+{restriction}")


@pytest.mark.parametrize("name", BOTS)
def test_with_every_entry_point_barred_blips_are_placed_but_stay_out(name):
    barred = name + "".join(f"+no-entry:{entry.id}" for entry in FIRST_CONTACT.entries)
    verbs = {state.move_text(move).split()[0] for state, move in decisions(FIRST_CONTACT, ("standard", barred), [1])}
    assert "reinforce" in verbs
    assert "enter" not in verbs
