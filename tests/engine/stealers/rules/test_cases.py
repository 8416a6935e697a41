import tomllib
from pathlib import Path

import pytest

from engine.core.runtime.chance import scripted
from engine.core.runtime.state import NOBODY
from engine.formats.native.scenario_file import scenario_from_data
from engine.stealers.game import GAME

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))


def look_up(value, path):
    for key in path.split("/"):
        keyed = {str(index): item for index, item in enumerate(value)} if isinstance(value, list) else value or {}
        value = keyed.get(key)
    return "none" if value is None else value


@pytest.mark.parametrize("case", CASES["case"], ids=lambda case: case["name"])
def test_worked_example(case):
    dice = case.get("dice", [])
    state = GAME.prepare(scenario_from_data(CASES["defaults"] | case["scenario"])).start(scripted(1, dice, []))
    for move in case.get("moves", []):
        state.play(move)
    facts = state.view(NOBODY) | {"turn": state.turn, "phase": state.phase_name()}
    if state.is_over():
        facts["outcome"] = {"winner": GAME.winner_id(state.winner), "reason": state.reason}
    else:
        facts["to_move"] = GAME.sides[state.to_move()].id
    expected, legal = case.get("expect", {}), set(state.legal_texts())
    assert {path: look_up(facts, path) for path in expected} == expected
    assert legal >= set(case.get("legal", []))
    assert legal.isdisjoint(case.get("illegal", []))
    assert state.chance.dice_script.used == len(dice)
