"""Whole missions, made with the window alone."""

from pathlib import Path

import pytest

from designer.playtest import mode as playtest
from engine.formats.exchange import import_file
from engine.formats.native.scenario_file import read_scenario
from engine.stealers.edits.geometry import beyond
from engine.stealers.scenario.sections import sections_of
from engine.stealers.scenario.squares import FACINGS
from tests.engine.stealers.test_edits import EMPTY
from tests.journeys.drawing import at, edit, field

SAMPLE = Path(__file__).parents[3] / "shared/samples/sulkweb/space_hulk_1.json"


def add_burn_objective(user, spot):
    user.press("Add an objective")
    user.pick_from_menu("Burn a target")
    user.click(spot)


def test_a_newcomer_draws_saves_reopens_plays_and_simulates(user, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(playtest, "new_seed", lambda: 1)
    user.window.context.settings.setValue("playtest/speed", "Instant")
    user.keys("Ctrl+N")
    user.drag(at(0, 4), at(12, 4))
    user.drag(at(9, 4), at(9, 0))
    user.keys("P")
    user.drag(at(13, 3), at(15, 5))
    user.keys("D")
    user.click(at(12, 4))
    user.press("Place a squad  (Q)")
    user.click(at(4, 4))
    user.press("Add entry points  (N)")
    user.click(at(9, 0))
    user.press("Choose an objective")
    add_burn_objective(user, at(14, 4))
    drawn, file = user.scenario, tmp_path / "first.json"
    assert not user.document.problems and drawn.stages

    with user.answering(file):
        user.keys("Ctrl+S")
    user.keys("Ctrl+W")
    with user.answering(file):
        user.keys("Ctrl+O")
    assert user.scenario == read_scenario(file) == drawn

    user.press("Play it  (F5)")
    playing = user.mode.playing
    for spot in ("4,4", "5,4"):
        qtbot.waitUntil(lambda: playing.is_idle)
        user.click(spot)
    qtbot.waitUntil(lambda: playing.is_idle)
    user.keys("Ctrl+Return")
    while playing.session.state.turn < 2:
        qtbot.waitUntil(lambda: playing.is_idle, timeout=30_000)
        user.keys("Return")
    assert [step.move for step in playing.session.steps[:2]] == ["move 4,4 5,4", "end"]

    user.keys("F6")
    lab = user.mode
    user.fill(lab.plan_form.amount.lineEdit(), "8 games")
    user.press("Run")
    qtbot.waitUntil(lambda: not lab.question.is_running and bool(lab.charts.cards), timeout=120_000)
    assert lab.question.answer.games == 8
    qtbot.waitUntil(lambda: any(card.chart.isVisible() for card in lab.charts.cards.values()))


def walk_through(squares):
    """A trail over all the squares that never leaves them."""
    left, trail = set(squares), []

    def visit(square):
        left.remove(square)
        trail.append(square)
        for side in FACINGS:
            if (near := beyond(square, side)) in left:
                visit(near)
                trail.extend([square] if left else [])

    visit(squares[0])
    return [at(*square) for square in trail]


@pytest.mark.skipif(not SAMPLE.exists(), reason="the sample mission is absent")
def test_a_real_mission_is_rebuilt(user):
    wanted = import_file(SAMPLE).scenario
    edit(user, EMPTY, centre=(11, 13), zoom=0.33)
    for key in "BC":
        user.keys(key)
        for section in wanted.sections:
            if key == "B" or section not in sections_of(user.scenario):
                user.drag(*walk_through(section))
    user.keys("D")
    for door in wanted.doors():
        user.click(at(*door))
    user.keys("N")
    for entry in wanted.entries:
        user.click(at(*entry.at))
    user.keys("M")
    for piece in wanted.pieces:
        user.press(piece.kind.capitalize())
        user.click(at(*piece.at))
    user.keys("R")
    user.click(at(*wanted.regions[0].squares[0]))
    user.press("Make a region")
    user.fill(field(user, "Name"), wanted.regions[0].name)
    user.press("Use it in an objective…")
    add_burn_objective(user, at(*wanted.regions[0].squares[0]))
    user.keys("Ctrl+2")
    user.fill(user.mode.pages["scenario"].fields["blips.start"].spin, wanted.blips.start)

    built = user.scenario
    wanted = wanted.replace(
        turn_limit=built.turn_limit, squads=(), pieces=tuple(piece.replace(squad=None) for piece in wanted.pieces)
    )
    assert set(sections_of(built)) == set(sections_of(wanted))
    assert dict(built.replace(title=wanted.title, notes=wanted.notes, sections=wanted.sections)) == dict(wanted)
