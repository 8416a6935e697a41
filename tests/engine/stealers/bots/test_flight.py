"""A Stealer whom the Marines must kill keeps away from them, if that can win."""

import pytest

from engine.stealers.generate.missions import mission
from engine.stealers.scenario.model import Blips, Piece
from engine.stealers.scenario.templates import KillPiece, KillQuota, Reach, Stage
from tests.engine.stealers.bots.games import STEALERS, summary, table

BOARDS = [mission(seed, "burn", size) for seed, size in enumerate(["small", "medium"] * 3)]


def hunt(board, step, blips, stealers=1):
    lair = board.regions[0].squares
    pieces = [Piece(kind="stealer", at=square, name="Boss" * (square == lair[0])) for square in lair[:stealers]]
    return board.replace(
        pieces=(*board.pieces, *pieces),
        stages=(Stage(steps=[step]),),
        objectives=(),
        throughout=(),
        blips=Blips(start=blips, per_turn=blips),
    )


@pytest.mark.parametrize(
    ("step", "blips", "stealers", "least"),
    [
        (KillPiece(piece="Boss", by_turn=4), 0, 1, 0.3),
        (KillPiece(piece="Boss"), 1, 1, 0.4),
        (KillQuota(kills=5, by_turn=6), 0, 8, 0.3),
    ],
    ids=["the clock wins", "others can fight", "some must be left"],
)
def test_the_hunted_keep_away(step, blips, stealers, least):
    shares = [summary(hunt(board, step, blips, stealers), 25).rate(STEALERS).value for board in BOARDS]
    assert sum(shares) / len(shares) > least


def test_alone_and_with_no_clock_he_attacks():
    scenario = hunt(BOARDS[0], KillPiece(piece="Boss"), 0)
    hunted = hunt(BOARDS[0], KillPiece(piece="Boss", by_turn=20), 0)
    assert summary(scenario, 20).mean_turns < summary(hunted, 20).mean_turns


def test_he_keeps_away_while_an_earlier_stage_lasts():
    scenario = hunt(BOARDS[0], KillPiece(piece="Boss"), 1)
    first = Stage(steps=[Reach(region=scenario.regions[1].name)])
    prepared = table(scenario.replace(stages=(first, *scenario.stages)))
    state, bot = prepared.setup.after_set_up(1), prepared.bots[STEALERS]
    bot.sit(state.seat(STEALERS), 1)
    bot.policy.swarm.survey()
    assert bot.policy.swarm.must_flee(state.position.swarm[0])
